//! An opponent that answers in batches is asked only about what play can lead to. Any other position needs a second
//! solver, which is made when one is first set up. So does a reply to such a reply.

use std::sync::{Arc, OnceLock};

use super::{MatchSolver, Opponent};
use crate::batched::{BoundToPlay, Coverage, HAS_BATCHES, PART_ASKING, batched, bound_to_play};
use crate::error::Result;
use crate::flow::Seats;
use crate::position::Position;
use crate::strategy::{BuiltIn, Strategy};
use crate::work::Work;

pub(super) struct BeyondPlay {
    /// As the caller gave it.
    opponent: Opponent,
    /// With no way to the second.
    first: MatchSolver,
    second: OnceLock<MatchSolver>,
}

impl BeyondPlay {
    fn second(&self) -> Result<&MatchSolver> {
        if let Some(solver) = self.second.get() {
            return Ok(solver);
        }
        let MatchSolver { start, .. } = self.first;
        let solved = MatchSolver::reply(start, &self.opponent, Coverage::Every, &mut Work::new())?;
        Ok(self.second.get_or_init(|| solved))
    }
}

impl BoundToPlay for BeyondPlay {
    fn within_play(&self, _: &Position) -> Result<&dyn Strategy> {
        Ok(&self.first)
    }

    fn beyond_play(&self) -> Result<Arc<dyn Strategy>> {
        Ok(Arc::new(self.second()?.clone()))
    }
}

impl MatchSolver {
    pub(super) fn reply_within_play(start: Position, opponent: Opponent, work: &mut Work<'_>) -> Result<Self> {
        let first = Self::reply(start, &opponent, Coverage::Played, work)?;
        if batched(&*opponent.strategy).is_none() && bound_to_play(&*opponent.strategy).is_none() {
            return Ok(first);
        }
        let beyond_play = BeyondPlay { opponent, first: first.clone(), second: OnceLock::new() };
        Ok(Self { beyond_play: Some(Arc::new(beyond_play)), ..first })
    }

    fn reply(
        start: Position,
        &Opponent { ref strategy, replier }: &Opponent,
        coverage: Coverage,
        work: &mut Work<'_>,
    ) -> Result<Self> {
        let rivals = start.flow().seats().without(Seats::only(replier));
        let (strategy, done) = match (batched(&**strategy), bound_to_play(&**strategy)) {
            (Some(batched), _) => {
                (work.stage(0.0, PART_ASKING, |work| batched.tabulate(&start, rivals, coverage, work))?, PART_ASKING)
            }
            (None, Some(bound)) if coverage == Coverage::Every => (bound.beyond_play()?, 0.0),
            (None, _) => (
                crate::batched::held_steady(*start.rules(), Arc::clone(strategy))?.unwrap_or(Arc::clone(strategy)),
                0.0,
            ),
        };
        let opponent = Some(Opponent { strategy, replier });
        work.stage(done, 1.0, |work| Self::solve(*start.rules(), start.format(), opponent, work))
    }

    /// The solver that covers every position.
    pub(crate) fn completed(&self) -> Result<&Self> {
        self.beyond_play.as_ref().map_or(Ok(self), |it| it.second())
    }

    /// The solver that knows what its opponent does from `position` on.
    pub(crate) fn covering(&self, position: &Position) -> Result<&Self> {
        self.check_position(position)?;
        if HAS_BATCHES && !self.covers(position) { self.completed() } else { Ok(self) }
    }
}

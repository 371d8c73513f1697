//! The true values of a task.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::task::{Reward, Task};
use super::view::{Moment, Observation};
use crate::batched::{BoundToPlay, bound_to_play};
use crate::error::Result;
use crate::estimate::Estimate;
use crate::format::Format;
use crate::plan::Method;
use crate::position::Position;
use crate::solver::{MatchSolver, Objective, Solver};
use crate::strategy::{BuiltIn, Policy, Sealed, Sight, Strategy};
use crate::work::Work;

/// The optimal Q and V of a task, undiscounted: alone, or as the best reply to an opponent.
///
/// It is a strategy too. In another seat of a match it plays the best reply from there, which it solves when needed.
#[derive(Clone, Debug)]
pub struct Optimal {
    task: Task,
    solved: Solved,
}

#[derive(Clone, Debug)]
enum Solved {
    Turn(Solver),
    Match(MatchSolver, Arc<OtherSeats>),
}

struct OtherSeats {
    opponent: Arc<dyn Strategy>,
    solvers: [OnceLock<MatchSolver>; Format::MAX_PLAYERS as usize],
    /// Whether those must cover every position.
    are_complete: bool,
}

impl fmt::Debug for OtherSeats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.solvers.fmt(f)
    }
}

impl Optimal {
    /// Solves the task. Observations hold leads and not totals, so an opponent must not depend on more.
    ///
    /// # Errors
    /// As [`MatchSolver::best_reply`].
    pub fn new(task: Task, opponent: Option<Arc<dyn Strategy>>, work: &mut Work<'_>) -> Result<Self> {
        task.check_opponent(opponent.as_ref())?;
        let objective = match task.target() {
            Some(target) => Objective::Target(target),
            None if task.reward == Reward::Shut => Objective::Shut,
            None => Objective::Score,
        };
        let solved = match opponent {
            None => Solved::Turn(Solver::with(*task.rules(), objective, work)?),
            Some(opponent) => {
                Estimate::check_ground_truth(task.rules(), task.format())?;
                let solver = best_reply(&task, &opponent, task.seat, work)?;
                Solved::Match(
                    solver,
                    Arc::new(OtherSeats { opponent, solvers: Default::default(), are_complete: false }),
                )
            }
        };
        Ok(Self { task, solved })
    }

    /// The task that was solved.
    pub const fn task(&self) -> &Task {
        &self.task
    }

    /// The expected return of an episode.
    ///
    /// # Errors
    /// The opponent's.
    pub fn value(&self) -> Result<f64> {
        Ok(self.as_return(match &self.solved {
            Solved::Turn(solver) => solver.before_roll(self.task.rules().tiles()),
            Solved::Match(solver, _) => solver.value_for(self.task.seat, &self.task.start)?,
        }))
    }

    /// The number of each legal action, rising, with its Q. Once the game is over that is pass, with the last reward.
    ///
    /// # Errors
    /// If no agent can be shown this observation; the opponent's errors.
    pub fn q(&self, observation: Observation<'_>) -> Result<Vec<(i64, f64)>> {
        let view = self.task.read(observation)?;
        if let Moment::Over(ending) = self.task.moment(&view) {
            let share = match ending {
                super::view::Ending::Neither if self.task.format().players() > 2 => {
                    self.task.to_position(observation)?.winning_seats().share_of(view.seat)
                }
                super::view::Ending::Neither => 0.5,
                ending => f64::from(ending == super::view::Ending::Won),
            };
            return Ok(vec![(self.task.pass_action(), self.task.pay(|| self.task.graph.score(view.open), share))]);
        }
        let position = self.task.position(&view)?;
        let valued = match &self.solved {
            Solved::Turn(solver) => solver.value_actions(&position)?,
            Solved::Match(solver, _) => solver.covering(&position)?.value_actions(self.task.seat, &position)?,
        };
        valued.into_iter().map(|(action, value)| Ok((self.task.to_number(action)?, self.as_return(value)))).collect()
    }

    fn solver_for(&self, position: &Position) -> Result<&dyn Strategy> {
        let OtherSeats { opponent, solvers, are_complete } = match &self.solved {
            Solved::Turn(solver) => return Ok(solver),
            Solved::Match(solver, _) if position.player() == self.task.seat => return Ok(solver),
            Solved::Match(_, other_seats) => &**other_seats,
        };
        self.task.check(position)?;
        let solver = &solvers[usize::from(position.player())];
        if let Some(solver) = solver.get() {
            return Ok(solver);
        }
        let solved = best_reply(&self.task, opponent, position.player(), &mut Work::new())?;
        let solved = if *are_complete { solved.completed()? } else { &solved };
        Ok(solver.get_or_init(|| solved.clone()))
    }

    fn as_return(&self, value: f64) -> f64 {
        match self.task.reward {
            Reward::Score => 0.0 - value,
            Reward::Shut | Reward::Target => value,
            Reward::Result => 2.0 * value - 1.0,
        }
    }
}

/// A return is twice the share less 1.
fn best_reply(task: &Task, opponent: &Arc<dyn Strategy>, seat: u8, work: &mut Work<'_>) -> Result<MatchSolver> {
    MatchSolver::best_reply(*task.rules(), task.format(), Arc::clone(opponent), seat, work)
}

impl Strategy for Optimal {
    fn policy(&self, position: &Position) -> Result<Policy> {
        self.solver_for(position)?.policy(position)
    }

    fn name(&self) -> String {
        match &self.solved {
            Solved::Turn(solver) => solver.name(),
            Solved::Match(solver, _) => solver.name(),
        }
    }

    fn objective(&self) -> Option<&Objective> {
        if let Solved::Turn(solver) = &self.solved { Some(solver.objective()) } else { None }
    }

    fn sight(&self) -> Sight {
        match &self.solved {
            Solved::Turn(solver) => solver.sight(),
            Solved::Match(solver, _) => solver.sight(),
        }
    }

    fn is_callback(&self) -> bool {
        matches!(&self.solved, Solved::Match(_, other_seats) if other_seats.opponent.is_callback())
    }

    fn built_in(&self, _: Sealed) -> Option<&dyn BuiltIn> {
        Some(self)
    }
}

impl BuiltIn for Optimal {
    fn method(&self, situation: &Position) -> Result<Method<'_>> {
        Method::of(self.solver_for(situation)?, situation)
    }

    fn goes_by_result(&self) -> bool {
        matches!(&self.solved, Solved::Match(solver, _) if solver.goes_by_result())
    }

    /// Play leads to the same positions whichever seat replies.
    fn covers(&self, position: &Position) -> bool {
        !matches!(&self.solved, Solved::Match(solver, _) if !solver.covers(position))
    }

    fn bound_to_play(&self) -> Option<&dyn BoundToPlay> {
        matches!(&self.solved, Solved::Match(solver, _) if solver.bound_to_play().is_some()).then_some(self)
    }
}

impl BoundToPlay for Optimal {
    fn within_play(&self, position: &Position) -> Result<&dyn Strategy> {
        let solver = self.solver_for(position)?;
        bound_to_play(solver).map_or(Ok(solver), |it| it.within_play(position))
    }

    fn beyond_play(&self) -> Result<Arc<dyn Strategy>> {
        let mut complete = self.clone();
        if let Solved::Match(solver, other_seats) = &mut complete.solved {
            let opponent = Arc::clone(&other_seats.opponent);
            *other_seats = Arc::new(OtherSeats { opponent, solvers: Default::default(), are_complete: true });
            *solver = solver.completed()?.clone();
        }
        Ok(Arc::new(complete))
    }
}

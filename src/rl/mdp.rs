//! A solo task as an explicit decision process.

use super::reach::Reach;
use super::task::Task;
use super::view::{Rivals, View};
use crate::batched::Coverage;
use crate::error::{Result, refuse};
use crate::graph::{SHUT, Stage};
use crate::memory;
use crate::watch;
use crate::work::Work;

const MOST_TILES: usize = 14;

/// A solo task as sparse lists, in its own state and action numbers.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mdp {
    /// Each state that an episode can start in, with its probability.
    pub start: Vec<(i64, f64)>,
    /// What each legal action leads to, from each state that can be reached.
    pub transitions: Vec<Transition>,
}

/// One way that an action can go.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Transition {
    /// From where.
    pub state: i64,
    /// By which action.
    pub action: i64,
    /// To where.
    pub next_state: i64,
    /// How likely that is, given the state and the action.
    pub probability: f64,
    /// What it pays.
    pub reward: f64,
    /// Whether it ends the episode.
    pub done: bool,
}

/// A state that the agent can meet next.
#[derive(Clone, Copy)]
struct Arrival {
    open: usize,
    stage: Stage,
    probability: f64,
}

/// Is told a state, an action that is legal there, and all that it can lead to.
type Visit<'a> = dyn FnMut(usize, Stage, usize, &[Arrival]) + 'a;

impl Task {
    /// The whole decision process of a solo task.
    ///
    /// # Errors
    /// [`InvalidFormat`](crate::ErrorCode::InvalidFormat) for a match; [`TooLarge`](crate::ErrorCode::TooLarge) above
    /// 14 tiles, or if there is no memory for the transitions.
    pub fn mdp(&self) -> Result<Mdp> {
        let work = &mut Work::new();
        let mut transitions = memory::with_room(self.count_transitions(work)?)?;
        let start = self.list_transitions(work, &mut |transition| transitions.push(transition))?;
        Ok(Mdp { start, transitions })
    }

    /// How many transitions [`mdp`](Self::mdp) has. Counting takes a small part of the time that listing them does.
    #[doc(hidden)]
    pub fn count_transitions(&self, work: &mut Work<'_>) -> Result<u64> {
        let mut count = 0;
        self.visit_actions(work, &mut |_, _, _, arrivals| count += arrivals.len() as u64).map(|()| count)
    }

    /// Gives `take` each transition of [`mdp`](Self::mdp), and returns its start.
    #[doc(hidden)]
    pub fn list_transitions(&self, work: &mut Work<'_>, take: &mut dyn FnMut(Transition)) -> Result<Vec<(i64, f64)>> {
        let index = |open, stage| {
            self.index_of(&View { seat: 0, open, moment: self.moments.number(stage), rivals: Rivals::None })
        };
        self.visit_actions(work, &mut |open, stage, action, arrivals| {
            for next in arrivals {
                let (state, next_state, done) =
                    (index(open, stage), index(next.open, next.stage), next.stage == Stage::OVER);
                let reward = if done { self.pay(|| self.graph.score(next.open), 0.0) } else { 0.0 };
                take(Transition {
                    state,
                    action: action as i64,
                    next_state,
                    probability: next.probability,
                    reward,
                    done,
                });
            }
        })?;
        Ok(self.arrivals_at(self.graph.full()).iter().map(|it| (index(it.open, it.stage), it.probability)).collect())
    }

    fn visit_actions(&self, work: &mut Work<'_>, visit: &mut Visit<'_>) -> Result<()> {
        if self.format().players() > 1 {
            refuse!(InvalidFormat, "the transitions are listed for solo only");
        }
        if self.rules().box_count() > 1 << MOST_TILES {
            refuse!(
                TooLarge,
                "the transitions are listed for up to {MOST_TILES} tiles, or two rows of 8; the optimal values cover more"
            );
        }
        let graph = &self.graph;
        let mut by_box = memory::with_room(graph.len() as u64)?;
        for open in 0..graph.len() {
            watch::check()?;
            by_box.push(self.arrivals_at(open));
        }
        if let Some(&blocked) = by_box[graph.full()].iter().find(|it| it.stage == Stage::OVER) {
            visit(blocked.open, blocked.stage, graph.pass(), &[Arrival { probability: 1.0, ..blocked }]);
        }
        let reach = Reach::new(graph, Coverage::Played, &mut Work::new())?;
        reach.boxes_in_play().try_for_each(|open| {
            self.stages(graph, open).for_each(|stage| match stage.outcome() {
                Some(outcome) => graph
                    .moves(open, outcome)
                    .for_each(|it| visit(open, stage, it.number.into(), &by_box[it.after(open)])),
                None => graph
                    .dice_actions()
                    .zip(graph.dice(open))
                    .for_each(|(action, &dice)| visit(open, stage, action, &self.arrivals_by(open, dice))),
            });
            work.report(1.0 - open as f64 / graph.len() as f64)
        })
    }

    /// The states that the agent meets next, once it has got to a box.
    fn arrivals_at(&self, open: usize) -> Vec<Arrival> {
        match *self.graph.dice(open) {
            _ if open == SHUT => vec![Arrival { open, stage: Stage::OVER, probability: 1.0 }],
            [only] => self.arrivals_by(open, only),
            _ => vec![Arrival { open, stage: Stage::UNDECIDED, probability: 1.0 }],
        }
    }

    fn arrivals_by(&self, open: usize, dice: u8) -> Vec<Arrival> {
        let (odds, mut arrivals) = (self.graph.odds(), Vec::<Arrival>::new());
        for outcome in odds.range(dice) {
            let stage = if self.graph.is_blocked(open, outcome) { Stage::OVER } else { Stage::rolled(outcome) };
            let probability = odds.all()[outcome].probability;
            match arrivals.iter_mut().find(|it| stage == Stage::OVER && it.stage == stage) {
                Some(blocked) => blocked.probability += probability,
                None => arrivals.push(Arrival { open, stage, probability }),
            }
        }
        arrivals
    }
}

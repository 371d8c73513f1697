//! A solo task as an explicit decision process.

use super::observation::Observed;
use super::task::Task;
use crate::base::error::{Result, refuse};
use crate::base::work::Work;
use crate::base::{memory, watch};
use crate::game::action::Action;
use crate::model::SHUT;
use crate::model::phase::PhaseNumber;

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
    phase: PhaseNumber,
    probability: f64,
}

/// Is told a state, an action that is legal there, and all that it can lead to.
type Visit<'a> = dyn FnMut(usize, PhaseNumber, usize, &[Arrival]) + 'a;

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
        let index =
            |open, phase| self.index_of(&Observed { open, phase: self.layout.place_of(phase), ..Observed::default() });
        self.visit_actions(work, &mut |open, phase, action, arrivals| {
            for next in arrivals {
                let (state, next_state, done) =
                    (index(open, phase), index(next.open, next.phase), next.phase == PhaseNumber::OVER);
                let reward = if done { self.payer.pay(self.model.score(next.open), 0.0) } else { 0.0 };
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
        Ok(self.arrivals_at(self.model.full()).iter().map(|it| (index(it.open, it.phase), it.probability)).collect())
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
        let model = &self.model;
        let mut by_box = memory::with_room(model.box_count() as u64)?;
        for open in 0..model.box_count() {
            watch::check()?;
            by_box.push(self.arrivals_at(open));
        }
        if let Some(&blocked) = by_box[model.full()].iter().find(|it| it.phase == PhaseNumber::OVER) {
            visit(blocked.open, blocked.phase, model.pass(), &[Arrival { probability: 1.0, ..blocked }]);
        }
        let mut is_reached = memory::filled(false, model.box_count())?;
        is_reached[model.full()] = true;
        for open in (SHUT + 1..model.box_count()).rev() {
            // One die and all can show the same total, which is one state.
            let mut is_listed = vec![!is_reached[open]; self.layout.phases.len()];
            for phase in
                model.decisions(open).filter(|&it| !std::mem::replace(&mut is_listed[self.layout.place_of(it)], true))
            {
                for number in model.legal(open, phase).iter() {
                    if let Some(Action::Roll(dice)) = model.action(number) {
                        visit(open, phase, number, &self.arrivals_by(open, dice));
                    } else {
                        is_reached[model.after(open, number)] = true;
                        visit(open, phase, number, &by_box[model.after(open, number)]);
                    }
                }
            }
            work.report(1.0 - open as f64 / model.box_count() as f64)?;
        }
        Ok(())
    }

    /// The states that the agent meets next, once it has got to a box.
    fn arrivals_at(&self, open: usize) -> Vec<Arrival> {
        match *self.model.dice(open) {
            _ if open == SHUT => vec![Arrival { open, phase: PhaseNumber::OVER, probability: 1.0 }],
            [only] => self.arrivals_by(open, only),
            _ => vec![Arrival { open, phase: PhaseNumber::BEFORE_ROLL, probability: 1.0 }],
        }
    }

    fn arrivals_by(&self, open: usize, dice: u8) -> Vec<Arrival> {
        let (odds, mut arrivals) = (self.model.odds(), Vec::<Arrival>::new());
        for outcome in odds.range(dice) {
            let phase = if self.model.is_blocked(open, PhaseNumber::rolled(outcome)) {
                PhaseNumber::OVER
            } else {
                PhaseNumber::rolled(outcome)
            };
            let probability = odds.all()[outcome].probability;
            match arrivals.iter_mut().find(|it| phase == PhaseNumber::OVER && it.phase == phase) {
                Some(blocked) => blocked.probability += probability,
                None => arrivals.push(Arrival { open, phase, probability }),
            }
        }
        arrivals
    }
}

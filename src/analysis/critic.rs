//! Holding each action of a turn against best play.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::base::error::{Result, refuse};
use crate::base::memory;
use crate::base::work::Work;
use crate::game::action::Action;
use crate::game::position::Position;
use crate::model::phase::PhaseNumber;
use crate::model::{ANY_DICE, SHUT};
use crate::policy::choice::loss;
use crate::policy::forward::Branch;
use crate::policy::plan::Plan;
use crate::solve::turn::Solver;

/// A decision that a strategy gets wrong. It adds `probability * loss` to the regret.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mistake {
    /// Where.
    pub position: Position,
    /// What the strategy does.
    pub action: Action,
    /// What it should do.
    pub best: Action,
    /// How much that costs by the objective, each time.
    pub loss: f64,
    /// The chance that a turn gets here and does this.
    pub probability: f64,
}

/// A mistake in few bytes, since most make way for a worse one before the end. The milder of two is the greater.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Slip {
    /// What it adds to the regret. Positive floats are in the order of their bits.
    regret_bits: Reverse<u64>,
    /// Of two that add as much, the earlier counts as worse.
    number: u64,
    open: u32,
    phase: PhaseNumber,
    answer: u32,
    chance_bits: u64,
    loss_bits: u64,
}

/// Is told each action of a turn, and keeps the worst mistakes.
pub(super) struct Critic<'a> {
    plan: &'a Plan<'a>,
    solver: &'a Solver,
    greatest_loss: f64,
    /// The mildest is on top, to make way for a worse one.
    kept: BinaryHeap<Slip>,
    most_kept: usize,
    /// What a mistake must add to the regret to be kept.
    least_kept: f64,
    ever_kept: u64,
    is_out_of_memory: bool,
    /// The roll that the last move has answered, and the cost after its best answer.
    last: (usize, PhaseNumber, f64),
}

impl<'a> Critic<'a> {
    pub fn new(plan: &'a Plan<'a>, solver: &'a Solver, most_kept: usize) -> Self {
        let (greatest_loss, last) = (solver.objective().cost_range(solver.rules()), (SHUT, PhaseNumber::OVER, 0.0));
        let kept = BinaryHeap::new();
        Self {
            plan,
            solver,
            greatest_loss,
            kept,
            most_kept,
            least_kept: 0.0,
            ever_kept: 0,
            is_out_of_memory: false,
            last,
        }
    }

    #[inline]
    pub fn see(&mut self, branch: Branch) {
        // Most branches are too unlikely to be among the worst, whatever they lose.
        if branch.chance * self.greatest_loss > self.least_kept {
            let loss = self.loss(branch);
            if branch.chance * loss > self.least_kept {
                self.keep(branch, loss);
            }
        }
    }

    pub const fn has_seen_a_mistake(&self) -> bool {
        self.ever_kept > 0
    }

    /// The mistakes that it has kept, the worst first.
    pub fn into_mistakes(mut self, work: &mut Work<'_>) -> Result<Vec<Mistake>> {
        let count = self.kept.len();
        if self.is_out_of_memory {
            refuse!(TooLarge, "there is no memory for the mistakes beyond {count}; ask for fewer");
        }
        let mut mistakes = memory::with_room(count as u64)?;
        while let Some(Slip { open, phase, answer, chance_bits, loss_bits, .. }) = self.kept.pop() {
            let position = self.plan.position(open as usize, phase);
            let (action, best) =
                (self.plan.model.answer(open as usize, phase, answer as usize), self.solver.hint(&position)?[0].action);
            mistakes.push(Mistake {
                position,
                action,
                best,
                loss: f64::from_bits(loss_bits),
                probability: f64::from_bits(chance_bits),
            });
            work.report_now_and_then(mistakes.len(), count)?;
        }
        mistakes.reverse();
        Ok(mistakes)
    }

    fn loss(&mut self, Branch { open, phase, answer, .. }: Branch) -> f64 {
        let (model, costs) = (self.plan.model, self.solver.costs());
        let Some(outcome) = phase.outcome() else {
            let ranked = (model.forced_dice(open) == ANY_DICE).then(|| self.solver.rank_dice(model.tiles(open)).ok());
            let chosen = ranked.flatten().into_iter().flatten().find(|it| it.action == Action::Roll(answer as u8));
            return chosen.map_or(0.0, |it| it.loss);
        };
        if (self.last.0, self.last.1) != (open, phase) {
            self.last =
                (open, phase, model.next_boxes(open, outcome).map(costs.reader()).fold(f64::INFINITY, f64::min));
        }
        loss(costs.reader()(answer), self.last.2)
    }

    fn keep(&mut self, Branch { open, phase, answer, chance }: Branch, loss: f64) {
        self.ever_kept += 1;
        if self.kept.len() == self.most_kept {
            self.kept.pop();
        }
        self.is_out_of_memory = self.kept.try_reserve(1).is_err();
        if self.most_kept == 0 || self.is_out_of_memory {
            self.least_kept = f64::INFINITY;
            return;
        }
        let (regret_bits, chance_bits, loss_bits) =
            (Reverse((chance * loss).to_bits()), chance.to_bits(), loss.to_bits());
        let (open, answer) = (open as u32, answer as u32);
        self.kept.push(Slip { regret_bits, number: self.ever_kept, open, phase, answer, chance_bits, loss_bits });
        if self.kept.len() == self.most_kept {
            self.least_kept = self.kept.peek().map_or(0.0, |mildest| f64::from_bits(mildest.regret_bits.0));
        }
    }
}

//! Holding each action of a turn against best play.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use crate::action::Action;
use crate::choice::loss;
use crate::error::{Result, refuse};
use crate::forward::Observer;
use crate::graph::{SHUT, Stage};
use crate::memory;
use crate::plan::{Branch, Plan};
use crate::position::Position;
use crate::solver::Solver;
use crate::work::Work;

const MISTAKES_A_REPORT: usize = 1024;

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

/// Keeps the worst mistakes.
pub(super) struct Critic<'a, C> {
    plan: &'a Plan<'a>,
    solver: &'a Solver,
    /// Gives the solver's cost of a box.
    cost_of: C,
    /// No box costs less than this, and no action loses more than that.
    least_cost: f64,
    greatest_loss: f64,
    /// The mildest is on top, to make way for a worse one.
    kept: BinaryHeap<Slip>,
    most_kept: usize,
    /// What a mistake must add to the regret to be kept.
    least_kept: f64,
    ever_kept: u64,
    /// The roll that the last move has answered, and the cost after its best answer.
    last: (usize, Stage, f64),
}

impl<'a, C> Critic<'a, C> {
    pub fn new(plan: &'a Plan<'a>, solver: &'a Solver, cost_of: C, most_kept: usize) -> Self {
        let (least_cost, greatest_cost) = solver.objective().cost_bounds(solver.rules());
        Self {
            plan,
            solver,
            cost_of,
            least_cost,
            greatest_loss: greatest_cost - least_cost,
            kept: BinaryHeap::new(),
            most_kept,
            least_kept: 0.0,
            ever_kept: 0,
            last: (SHUT, Stage::OVER, 0.0),
        }
    }

    pub const fn has_seen_a_mistake(&self) -> bool {
        self.ever_kept > 0
    }

    /// The mistakes that it has kept, the worst first.
    pub fn into_mistakes(mut self, work: &mut Work<'_>) -> Result<Vec<Mistake>> {
        let count = self.kept.len();
        let mut mistakes = memory::with_room(count as u64)?;
        while let Some(Slip { branch: branch @ Branch { open, stage, action, chance, .. }, loss, .. }) = self.kept.pop()
        {
            let (position, best) = (self.plan.position(open, stage), self.choices(branch)?.0);
            mistakes.push(Mistake { position, action, best, loss, probability: chance });
            if mistakes.len() % MISTAKES_A_REPORT == 0 {
                work.report(mistakes.len() as f64 / count as f64)?;
            }
        }
        mistakes.reverse();
        work.report(1.0).map(|()| mistakes)
    }

    /// The best action where a branch starts, and the loss of the one that it takes.
    #[cold]
    fn choices(&self, Branch { open, stage, action, .. }: Branch) -> Result<(Action, f64)> {
        let ranked = self.solver.hint(&self.plan.position(open, stage))?;
        Ok((ranked[0].action, ranked.iter().find(|it| it.action == action).map_or(0.0, |it| it.loss)))
    }

    #[cold]
    fn keep(&mut self, branch: Branch, loss: f64) -> Result<()> {
        self.ever_kept += 1;
        if self.most_kept == 0 {
            self.least_kept = f64::INFINITY;
            return Ok(());
        }
        if self.kept.len() == self.most_kept {
            self.kept.pop();
        } else if self.kept.try_reserve(1).is_err() {
            refuse!(TooLarge, "there is no memory for the mistakes beyond {}; ask for fewer", self.kept.len());
        }
        self.kept.push(Slip { branch, loss, number: self.ever_kept });
        if self.kept.len() == self.most_kept {
            self.least_kept = self.kept.peek().map_or(0.0, Slip::regret);
        }
        Ok(())
    }
}

impl<C: Fn(usize) -> f64> Observer for Critic<'_, C> {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn see(&mut self, Branch { open, stage, action, next, chance }: Branch) -> Result<()> {
        let is_harmless = self.ignores(chance)
            || (stage.outcome().is_some() && chance * ((self.cost_of)(next) - self.least_cost) <= self.least_kept);
        if is_harmless { Ok(()) } else { self.judge(open, stage, action, next, chance) }
    }

    /// Most branches are too unlikely to be among the worst, whatever they lose.
    #[inline(always)]
    fn ignores(&self, chance: f64) -> bool {
        chance * self.greatest_loss <= self.least_kept
    }
}

impl<C: Fn(usize) -> f64> Critic<'_, C> {
    /// It takes a branch in parts, which the hot loop then need not store.
    #[inline(never)]
    fn judge(&mut self, open: usize, stage: Stage, action: Action, next: usize, chance: f64) -> Result<()> {
        let branch = Branch { open, stage, action, next, chance };
        let loss = match stage.outcome() {
            Some(outcome) => {
                if (self.last.0, self.last.1) != (open, stage) {
                    let moves = self.plan.graph.moves(open, outcome);
                    if !moves.has_choice() {
                        return Ok(());
                    }
                    let costs = moves.map(|it| (self.cost_of)(it.after(open)));
                    self.last = (open, stage, costs.fold(f64::INFINITY, |best, it| if it < best { it } else { best }));
                }
                loss((self.cost_of)(next), self.last.2)
            }
            None if self.plan.graph.dice(open).len() > 1 => self.choices(branch)?.1,
            None => return Ok(()),
        };
        if chance * loss > self.least_kept { self.keep(branch, loss) } else { Ok(()) }
    }
}

/// A mistake in few bytes, since most make way for a worse one before the end.
struct Slip {
    branch: Branch,
    loss: f64,
    /// Of two that add as much to the regret, the earlier counts as worse.
    number: u64,
}

impl Slip {
    fn regret(&self) -> f64 {
        self.branch.chance * self.loss
    }

    /// Positive floats are in the order of their bits.
    fn mildness(&self) -> (Reverse<u64>, u64) {
        (Reverse(self.regret().to_bits()), self.number)
    }
}

impl Ord for Slip {
    fn cmp(&self, other: &Self) -> Ordering {
        self.mildness().cmp(&other.mildness())
    }
}

impl PartialOrd for Slip {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Slip {
    fn eq(&self, other: &Self) -> bool {
        self.mildness() == other.mildness()
    }
}

impl Eq for Slip {}

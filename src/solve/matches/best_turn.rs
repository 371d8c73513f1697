//! Best play within one turn, from the table of one standing, as a strategy that the forward pass can follow.

use super::boxes::Boxes;
use crate::base::error::Result;
use crate::game::action::Action;
use crate::game::position::Position;
use crate::policy::answer::Policy;
use crate::policy::choice::first_best;
use crate::policy::costs::{Costs, Spacing, Store};
use crate::policy::plan::Method;
use crate::policy::strategy::{BuiltIn, Sealed, Strategy};
use crate::solve::lanes::{LANES, Lanes};
use crate::solve::scalar::mean_after_roll;

pub(super) struct BestTurn<'a> {
    pub boxes: &'a Boxes,
    /// By box: its cost before a roll.
    pub costs: &'a [Lanes],
    /// By the rank of a score: the cost of ending with it.
    pub final_costs: &'a [Lanes],
    /// The lane of the standing.
    pub lane: usize,
}

/// A plan takes the moves from the `method`, and asks the `policy` only how many dice to roll.
impl Strategy for BestTurn<'_> {
    fn policy(&self, position: &Position) -> Result<Policy> {
        let (model, lane) = (&self.boxes.model, self.lane);
        let open = model.number(position.open());
        let blocked = self.final_costs[self.boxes.by_score.ranks[open]][lane];
        let [one, all] = [1, model.rules().dice()].map(|dice| {
            let cost = mean_after_roll(model, open, dice, |next| self.costs[next][lane], blocked);
            (Action::Roll(dice), cost)
        });
        Ok(first_best([one, all].into_iter(), false).into())
    }

    fn built_in(&self, _: Sealed) -> Option<&dyn BuiltIn> {
        Some(self)
    }
}

impl BuiltIn for BestTurn<'_> {
    fn method(&self, _: &Position) -> Result<Method<'_>> {
        Ok(Method::Cheapest(Costs::new(Store::Borrowed(self.costs.as_flattened()), Spacing::by_box(self.lane, LANES))))
    }
}

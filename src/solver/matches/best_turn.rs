//! Best play within one turn, from the table of one standing, as a strategy that the forward pass can follow.

use super::boxes::Boxes;
use crate::action::Action;
use crate::choice::first_best;
use crate::costs::{Costs, Table};
use crate::error::Result;
use crate::plan::Method;
use crate::position::Position;
use crate::solver::kernel::mean_after_roll;
use crate::solver::lanes::{LANES, Lanes};
use crate::strategy::{BuiltIn, Policy, Sealed, Strategy};

pub(super) struct BestTurn<'a> {
    pub boxes: &'a Boxes,
    /// By box, and by the rank of a score.
    pub costs: &'a [Lanes],
    pub final_costs: &'a [Lanes],
    pub lane: usize,
}

/// A plan asks it about the dice only.
impl Strategy for BestTurn<'_> {
    fn policy(&self, position: &Position) -> Result<Policy> {
        let (graph, lane) = (&self.boxes.graph, self.lane);
        let open = graph.number(position.open());
        let blocked = self.final_costs[self.boxes.by_score.ranks[open]][lane];
        let [one, all] = [1, graph.rules().dice()].map(|dice| {
            let cost = mean_after_roll(graph, open, dice, |next| self.costs[next][lane], blocked);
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
        Ok(Method::Cheapest(Costs::by_box(Table::Borrowed(self.costs.as_flattened()), self.lane, LANES)))
    }
}

//! The boxes of one turn for the match solvers, where each lane has a payoff of its own: that of a standing or,
//! in a duel, of the other player's box.

use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f64x8};

use crate::base::work::Instructions;
use crate::model::{ByScore, Model};
use crate::solve::kernel::{DiceChoice, Edges, Kernel};
use crate::solve::lanes::{Lanes, load};

pub(super) struct Boxes {
    pub model: Arc<Model>,
    pub instructions: Instructions,
    pub edges: Edges,
    pub by_score: ByScore,
}

impl Boxes {
    pub fn new(model: Arc<Model>, instructions: Instructions) -> Self {
        let edges = Edges::of_boxes(&model);
        Self { by_score: model.by_score(), model, instructions, edges }
    }

    #[inline(always)]
    pub fn kernel<S: Simd>(&self, simd: S) -> Kernel<S> {
        Kernel::new(simd, self.model.rules(), self.model.odds())
    }

    #[inline(always)]
    pub fn dice_choice(&self, open: usize) -> Option<DiceChoice> {
        let options = self.model.dice(open);
        DiceChoice::new(self.model.rules(), |_| options)
    }

    /// The lowest expected cost of every box, given the cost of ending with each score, by the rank of that score.
    ///
    /// A move leads into `after` if that is given, and else into the table itself.
    pub fn sweep(&self, final_costs: &[Lanes], after: Option<&[Lanes]>, costs: &mut [Lanes]) {
        dispatch!(self.instructions, simd => self.sweep_with(simd, final_costs, after, costs));
    }

    #[inline(always)]
    fn sweep_with<S: Simd>(&self, simd: S, final_costs: &[Lanes], after: Option<&[Lanes]>, costs: &mut [Lanes]) {
        let mut kernel = self.kernel(simd);
        costs[0] = final_costs[0];
        for open in 1..self.model.box_count() {
            kernel.clear();
            kernel.offer_all(&self.edges, open, after.unwrap_or(costs));
            let blocked: f64x8<S> = load(simd, &final_costs[self.by_score.ranks[open]]);
            costs[open] = kernel.expect(kernel.head(0, blocked), blocked, self.dice_choice(open).as_ref()).into();
        }
    }
}

//! The boxes of one turn for the match solvers, where a lane is a payoff: a lead, or the other player's box.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f64x8};

use crate::graph::{ByScore, Graph};
use crate::rules::Rules;
use crate::solver::kernel::{DiceChoice, Edges, Kernel};
use crate::solver::lanes::{Lanes, load};
use crate::work::Instructions;

pub(super) struct Boxes {
    pub graph: Graph,
    pub instructions: Instructions,
    pub edges: Edges,
    pub by_score: ByScore,
    /// By box. Every sweep needs them.
    dice: Vec<&'static [u8]>,
}

impl Boxes {
    pub fn new(rules: Rules, instructions: Instructions) -> Self {
        let graph = Graph::new(rules);
        let edges = Edges::of_boxes(&graph);
        let dice = (0..graph.len()).map(|open| graph.dice(open)).collect();
        Self { by_score: graph.by_score(), graph, instructions, edges, dice }
    }

    #[inline(always)]
    pub fn kernel<S: Simd>(&self, simd: S) -> Kernel<S> {
        Kernel::new(simd, self.graph.rules(), self.graph.odds())
    }

    #[inline(always)]
    pub fn dice_choice(&self, open: usize) -> Option<DiceChoice> {
        let options = self.dice[open];
        DiceChoice::new(self.graph.rules(), |_| options)
    }

    /// The lowest expected cost of every box, given the cost of ending with each score.
    ///
    /// A move leads into `after` if that is given, and else into the table itself.
    pub fn sweep(&self, final_costs: &[Lanes], after: Option<&[Lanes]>, costs: &mut [Lanes]) {
        dispatch!(self.instructions, simd => self.sweep_with(simd, final_costs, after, costs));
    }

    #[inline(always)]
    fn sweep_with<S: Simd>(&self, simd: S, final_costs: &[Lanes], after: Option<&[Lanes]>, costs: &mut [Lanes]) {
        let mut kernel = self.kernel(simd);
        costs[0] = final_costs[0];
        for open in 1..self.graph.len() {
            kernel.clear();
            kernel.offer_all(&self.edges, open, after.unwrap_or(costs));
            let blocked: f64x8<S> = load(simd, &final_costs[self.by_score.ranks[open]]);
            costs[open] = kernel.expect(kernel.head(0, blocked), blocked, self.dice_choice(open).as_ref()).into();
        }
    }
}

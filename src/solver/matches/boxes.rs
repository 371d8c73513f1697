//! The boxes of one turn for the match solvers, where a lane is a payoff: a lead, or the other player's box.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x8};

use crate::rules::{Odds, Rules};
use crate::solver::kernel::{DiceChoice, Edge, Edges, Kernel};
use crate::solver::lanes::{Lanes, load};
use crate::tiles::Tiles;

pub(super) struct Boxes {
    pub rules: Rules,
    pub odds: Odds,
    pub level: Level,
    pub edges: Edges,
    /// One box for each score, by rising score.
    pub by_score: Vec<Tiles>,
    /// For each box, the place of its score in `by_score`.
    pub score_place: Vec<usize>,
}

impl Boxes {
    pub fn new(rules: Rules, level: Level) -> Self {
        let odds = Odds::new(rules);
        let edges = Edges::new(&Edge::all(&rules, &odds), rules.tiles().len());
        let scores = rules.scores();
        let score_place: Vec<_> =
            rules.boxes().map(|open| scores.partition_point(|&it| it < rules.score_of(open))).collect();
        let mut by_score = vec![Tiles::NONE; scores.len()];
        rules.boxes().zip(&score_place).for_each(|(open, &place)| by_score[place] = open);
        Self { rules, odds, level, edges, by_score, score_place }
    }

    pub fn index(&self, open: Tiles) -> usize {
        open.index_in(self.rules.tiles())
    }

    #[inline(always)]
    pub fn dice_choice(&self, index: usize) -> Option<DiceChoice> {
        let options = self.rules.dice_for(self.rules.tiles().subset(index));
        DiceChoice::new(&self.rules, |_| options)
    }

    /// The lowest expected cost of every box, given the cost of ending with each score.
    ///
    /// A move leads into `after` if that is given, and else into the table itself.
    pub fn sweep(&self, final_costs: &[Lanes], after: Option<&[Lanes]>, costs: &mut [Lanes]) {
        dispatch!(self.level, simd => self.sweep_with(simd, final_costs, after, costs));
    }

    #[inline(always)]
    fn sweep_with<S: Simd>(&self, simd: S, final_costs: &[Lanes], after: Option<&[Lanes]>, costs: &mut [Lanes]) {
        let mut kernel = Kernel::new(simd, &self.rules, &self.odds);
        costs[0] = final_costs[0];
        for index in 1..self.score_place.len() {
            let source = after.unwrap_or(costs);
            kernel.clear();
            for edge in self.edges.legal(index, None) {
                kernel.offer(edge, load(simd, &source[index ^ edge.tiles as usize]));
            }
            let blocked: f64x8<S> = load(simd, &final_costs[self.score_place[index]]);
            costs[index] = kernel.expect(kernel.head(0, blocked), blocked, self.dice_choice(index).as_ref()).into();
        }
    }
}

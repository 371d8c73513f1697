//! The backward sweep over every box of one turn. Rules that [suit](suits_vectors) it are solved eight boxes at a time,
//! and others by the [scalar] step.
//!
//! A box's number splits into three parts. Its highest three tiles pick the lane, since few moves use them; the lowest
//! ten pick the row within a block that stays in cache; those between pick the block, which is one thread's job.
//!
//! ```text
//!   tile    24 23 22 | 21 20 ... 12 11 | 10 9 ... 2 1
//!             lane   |      block      |     row
//!
//!                     block 0b01                 block 0b11
//!                    lanes 0 .. 7               lanes 0 .. 7
//!                  +--------------+           +--------------+
//!       row 0b001  | .  .  .  F  .|           | .  S  .  N  .|     A move only clears bits. From the box at X:
//!          ...     |              |           |              |     near      row bits only                  to N
//!       row 0b101  | .  .  .  .  .|           | .  W  .  X  .|     far       block bits, and any row bits   to F
//!                  +--------------+           +--------------+     slanted   lane bits and any others       to S
//!                                                                  sideways  lane bits only                 to W
//! ```
//!
//! Near and far moves keep their lane, so one load serves all eight boxes of a row. A slanted move shifts the lanes of
//! what it loads. A sideways one needs the very row that is being solved, which therefore takes a pass for each lane bit.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f64x8};

use super::kernel::{DiceChoice, Edge, Edges, Kernel, NO_MOVE};
use super::lanes::{LANE_BITS, LANES, LaneTable, Lanes, lanes, load, max};
use super::scalar;
use super::waves::fill_in_waves;
use crate::base::error::Result;
use crate::base::work::Work;
use crate::game::rules::{Odds, Rules};
use crate::game::tiles::Tiles;
use crate::model::Model;
use crate::policy::costs::{Costs, Spacing, Store};

const MOST_ROW_BITS: usize = 10;
/// With fewer tiles, starting threads costs more than they save.
const FEWEST_TILES_TO_SHARE: usize = 17;

/// Whether a box's number has a bit for each tile, and no move needs more than that its own tiles are open.
pub(super) fn suits_vectors(rules: &Rules, odds: &Odds) -> bool {
    let mut moves = odds.all().iter().flat_map(|outcome| rules.all_moves(outcome.faces));
    rules.box_count() == 1 << rules.tiles().len() && moves.all(|tiles| rules.can_reach(rules.tiles(), tiles))
}

/// The lowest expected cost of every box.
#[derive(Debug)]
pub(super) struct Swept {
    pub rows: LaneTable,
    pub spacing: Spacing,
}

impl Swept {
    /// Solves for `final_cost`, the finite cost of ending the turn with a box.
    pub fn solve(
        rules: &Rules,
        odds: &Odds,
        final_cost: &(dyn Fn(Tiles) -> f64 + Sync),
        work: &mut Work<'_>,
    ) -> Result<Self> {
        if !suits_vectors(rules, odds) {
            let mut rows = LaneTable::zeroed(rules.box_count().div_ceil(LANES))?;
            scalar::sweep(&Model::new(*rules), final_cost, rows.as_flattened_mut(), work)?;
            return Ok(Self { rows, spacing: Spacing::by_box(0, 1) });
        }
        let lane_shift = rules.tiles().len().saturating_sub(LANE_BITS);
        let spacing = Spacing { first: 0, stride: LANES, row_bits: lane_shift };
        let mut swept = Self { rows: LaneTable::zeroed(1 << lane_shift)?, spacing };
        let (sweep, instructions) = (Sweep::new(rules, odds, final_cost), work.instructions());
        let in_parallel = rules.tiles().len() >= FEWEST_TILES_TO_SHARE;
        fill_in_waves(
            &mut swept.rows,
            1 << sweep.row_bits,
            1,
            &|block| block.count_ones() as usize,
            in_parallel,
            work,
            &|blocks, finished| {
                let (block, rows) = &mut blocks[0];
                dispatch!(instructions, simd => sweep.fill(simd, *block, rows, finished));
                Ok(())
            },
        )?;
        // No move leads to the full box, so no other depends on a rule for the first move.
        swept.set(rules.box_count() - 1, swept.cost_by_rules(rules, odds, final_cost, rules.tiles())?);
        Ok(swept)
    }

    /// The step for a single box, whose moves are asked of the rules.
    fn cost_by_rules(&self, rules: &Rules, odds: &Odds, final_cost: &dyn Fn(Tiles) -> f64, open: Tiles) -> Result<f64> {
        let blocked = final_cost(open);
        let after_roll = |_, faces| {
            let costs = rules.each_legal_move(open, faces).map(|tiles| self.get(rules.index_of(open.without(tiles))));
            Ok(costs.reduce(f64::min).unwrap_or(blocked))
        };
        match *rules.dice_options(open)? {
            [] => Ok(blocked),
            [only] => odds.mean(only, after_roll),
            [one, .., all] => Ok(odds.mean(one, after_roll)?.min(odds.mean(all, after_roll)?)),
        }
    }

    #[inline]
    pub fn get(&self, index: usize) -> f64 {
        self.rows.as_ref()[self.spacing.place(index)]
    }

    fn set(&mut self, index: usize, cost: f64) {
        self.rows.as_flattened_mut()[self.spacing.place(index)] = cost;
    }

    pub fn costs(&self) -> Costs<'_> {
        Costs::new(Store::Borrowed(self.rows.as_ref()), self.spacing)
    }
}

struct Sweep<'a> {
    rules: &'a Rules,
    odds: &'a Odds,
    final_cost: &'a (dyn Fn(Tiles) -> f64 + Sync),
    row_bits: usize,
    lane_shift: usize,
    /// Moves to another row of the same block.
    near: Edges,
    /// Moves to another block.
    far: Edges,
    /// Moves to another row and another lane.
    slanted: Edges,
    /// Moves to another lane of the same row.
    sideways: Vec<Edge>,
}

impl<'a> Sweep<'a> {
    fn new(rules: &'a Rules, odds: &'a Odds, final_cost: &'a (dyn Fn(Tiles) -> f64 + Sync)) -> Self {
        let lane_shift = rules.tiles().len().saturating_sub(LANE_BITS);
        let row_bits = lane_shift.min(MOST_ROW_BITS);
        let [mut near, mut far, mut slanted, mut sideways] = [const { Vec::new() }; 4];
        for edge in Edge::all(rules, odds) {
            let (lane_bits, lower_bits) = (edge.tiles >> lane_shift, edge.tiles % (1 << lane_shift));
            match (lane_bits != 0, lower_bits >> row_bits != 0) {
                (false, false) => near.push(edge),
                (false, true) => far.push(edge),
                (true, _) if lower_bits == 0 => sideways.push(edge),
                (true, _) => slanted.push(edge),
            }
        }
        let [near, far, slanted] = [near, far, slanted].map(|edges| Edges::new(&edges, row_bits));
        Self { rules, odds, final_cost, row_bits, lane_shift, near, far, slanted, sideways }
    }

    #[inline(always)]
    fn fill<S: Simd>(&self, simd: S, block: usize, rows: &mut [Lanes], finished: &[&[Lanes]]) {
        let (row_mask, block_mask) = ((1 << self.row_bits) - 1, (1 << (self.lane_shift - self.row_bits)) - 1);
        let block_of = |edge: Edge| edge.tiles as usize >> self.row_bits & block_mask;
        let [far, slanted] = [&self.far, &self.slanted].map(|edges| edges.select(|edge| block_of(edge) & !block == 0));
        let lane_tiles: [Tiles; LANES] = std::array::from_fn(|lane| self.rules.tiles().subset(lane << self.lane_shift));
        let first_sideways = self.sideways.iter().map(|edge| edge.outcome as usize).min();
        let mut kernel = Kernel::new(simd, self.rules, self.odds);

        // Before each pass, `NO_MOVE` in the lanes whose cost is not final yet.
        let unsettled: [Lanes; LANE_BITS] = std::array::from_fn(|pass| {
            lanes(|lane| if lane.count_ones() as usize > pass { NO_MOVE } else { -NO_MOVE })
        });
        let passes = if first_sideways.is_some() { &unsettled[..] } else { &[] };

        for row in 0..rows.len() {
            let low_tiles = self.rules.tiles().subset(block << self.row_bits | row);
            let final_costs = lanes(|lane| (self.final_cost)(low_tiles.union(lane_tiles[lane])));
            let choice = DiceChoice::new(self.rules, |lane| self.rules.dice_for(low_tiles.union(lane_tiles[lane])));
            let row_after = |edge: Edge| row ^ edge.tiles as usize & row_mask;

            kernel.clear();
            for edge in self.far.legal(row, Some(&far)) {
                kernel.offer(edge, load(simd, &finished[block ^ block_of(edge)][row_after(edge)]));
            }
            for edge in self.slanted.legal(row, Some(&slanted)) {
                let source = if block_of(edge) == 0 { &*rows } else { finished[block ^ block_of(edge)] };
                kernel.offer(edge, self.across_lanes(edge, load(simd, &source[row_after(edge)])));
            }
            for edge in self.near.legal(row, None) {
                kernel.offer(edge, load(simd, &rows[row_after(edge)]));
            }

            // Each pass settles the lanes with one more tile open, whose costs the next pass needs.
            let blocked = load(simd, &final_costs);
            let (head, mut passes) = (kernel.head(first_sideways.unwrap_or(0), blocked), passes.iter());
            rows[row] = loop {
                let mut costs = kernel.expect(head, blocked, choice.as_ref());
                if low_tiles.is_empty() {
                    // A shut box does not roll.
                    costs = load(simd, &unsettled[0]).simd_lt(0.0).select(blocked, costs);
                }
                let Some(unsettled) = passes.next() else { break costs.into() };
                let settled = max(costs, load(simd, unsettled));
                for &edge in &self.sideways {
                    kernel.offer(edge, self.across_lanes(edge, settled));
                }
            };
        }
    }

    /// For each lane, the cost in the lane that `edge` leads to.
    #[inline(always)]
    fn across_lanes<S: Simd>(&self, edge: Edge, mut costs: f64x8<S>) -> f64x8<S> {
        const X: f64 = NO_MOVE;
        let (tiles, simd) = (edge.tiles >> self.lane_shift, costs.simd);
        if tiles & 1 != 0 {
            costs = max(costs.slide::<7>(costs), load(simd, &[X, -X, X, -X, X, -X, X, -X]));
        }
        if tiles & 2 != 0 {
            costs = max(costs.slide::<6>(costs), load(simd, &[X, X, -X, -X, X, X, -X, -X]));
        }
        if tiles & 4 != 0 {
            costs = max(costs.slide::<4>(costs), load(simd, &[X, X, X, X, -X, -X, -X, -X]));
        }
        costs
    }
}

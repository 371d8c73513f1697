//! The backward sweep for rules that go by column, a [block](Blocks) of boxes at a time.
//!
//! Most moves lead to an earlier block. Each of those is offered to all boxes of the block at once, as the costs that lie
//! so far before them. The few moves that stay within the block then go box by box.

use fearless_simd::dispatch;

use super::kernel::NO_MOVE;
use crate::error::Result;
use crate::graph::{Blocks, Graph, SHUT};
use crate::tiles::Tiles;
use crate::work::Work;

const BLOCKS_A_REPORT: usize = 1 << 9;
/// A block, filled up to whole vectors.
const WIDTH: usize = Blocks::SIZE.next_multiple_of(4);
/// The room that the costs need at either end, for what is read in vain.
pub(super) const MARGIN: usize = WIDTH;

type ByPlace = [f64; WIDTH];

/// Fills in the lowest expected cost of each box but the full one, to which no move leads.
pub(super) fn sweep(
    graph: &Graph,
    blocks: Blocks<'_>,
    final_cost: &dyn Fn(Tiles) -> f64,
    costs: &mut [f64],
    work: &mut Work<'_>,
) -> Result<()> {
    let mut sweep = Sweep::new(graph, blocks, costs);
    for (done, first) in (0..graph.len()).step_by(Blocks::SIZE).enumerate() {
        let dice: [_; Blocks::SIZE] = std::array::from_fn(|place| graph.dice(first + place));
        let fewest_dice = dice.iter().map(|options| options[0]).fold(u8::MAX, u8::min);
        dispatch!(work.instructions(), _simd => sweep.offer_earlier_blocks(first, fewest_dice));
        (0..Blocks::SIZE)
            .for_each(|place| sweep.settle(first, place, dice[place], final_cost(graph.tiles(first + place))));
        if done % BLOCKS_A_REPORT == 0 {
            work.report(first as f64 / graph.len() as f64)?;
        }
    }
    Ok(())
}

struct Sweep<'a> {
    graph: &'a Graph,
    blocks: Blocks<'a>,
    costs: &'a mut [f64],
    /// By the number of a move: `NO_MOVE` at each place that does not allow it, and else the lowest number.
    bars: Vec<ByPlace>,
    /// By place: the outcome and the drop of each move that stays within the block.
    within: [Vec<(usize, usize)>; Blocks::SIZE],
    /// By outcome: the cost after its best answer so far.
    best: Vec<ByPlace>,
}

impl<'a> Sweep<'a> {
    fn new(graph: &'a Graph, blocks: Blocks<'a>, costs: &'a mut [f64]) -> Self {
        let outcomes = graph.odds().all().len();
        let (bars, best) = (vec![[NO_MOVE; _]; graph.action_count()], vec![[NO_MOVE; _]; outcomes]);
        let mut sweep = Self { graph, blocks, costs, bars, within: [const { Vec::new() }; _], best };
        for (place, outcome) in (0..Blocks::SIZE).flat_map(|place| (0..outcomes).map(move |it| (place, it))) {
            for it in blocks.allowed_at(place, outcome) {
                sweep.bars[usize::from(it.number)][place] = -NO_MOVE;
                if it.drop() < Blocks::SIZE {
                    sweep.within[place].push((outcome, it.drop()));
                }
            }
        }
        sweep
    }

    #[inline(always)]
    fn offer_earlier_blocks(&mut self, first: usize, fewest_dice: u8) {
        for outcome in self.graph.odds().range(fewest_dice).start..self.best.len() {
            let mut best = [NO_MOVE; WIDTH];
            for it in self.blocks.allowed_from(first, outcome) {
                if it.drop() >= Blocks::SIZE {
                    let costs = &self.costs[MARGIN + first - it.drop()..][..WIDTH];
                    for ((best, &cost), &bar) in best.iter_mut().zip(costs).zip(&self.bars[usize::from(it.number)]) {
                        *best = lower(*best, if cost > bar { cost } else { bar });
                    }
                }
            }
            self.best[outcome] = best;
        }
    }

    /// Gives a box its cost, once all before it have theirs.
    #[inline(always)]
    fn settle(&mut self, first: usize, place: usize, dice: &[u8], blocked: f64) {
        let (odds, open) = (self.graph.odds(), first + place);
        for &(outcome, drop) in &self.within[place] {
            self.best[outcome][place] = lower(self.best[outcome][place], self.costs[MARGIN + open - drop]);
        }
        let mean = |&dice: &u8| {
            let each = self.best[odds.range(dice)].iter().zip(odds.of(dice));
            let weighted = each.map(|(best, it)| f64::from(it.ways) * or_if_none(best[place], blocked));
            weighted.fold(0.0, |sum, it| sum + it) / f64::from(odds.cells(dice))
        };
        self.costs[MARGIN + open] = match dice {
            _ if open == SHUT => blocked,
            [only] => mean(only),
            _ => dice.iter().map(mean).fold(NO_MOVE, lower),
        };
    }
}

#[inline(always)]
fn lower(one: f64, other: f64) -> f64 {
    if one < other { one } else { other }
}

#[inline(always)]
fn or_if_none(cost: f64, blocked: f64) -> f64 {
    f64::from_bits(std::hint::select_unpredictable(cost == NO_MOVE, blocked.to_bits(), cost.to_bits()))
}

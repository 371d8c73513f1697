//! The forward pass through a match in which the dice pass after every roll.

use crate::error::Result;
use crate::flow::Seats;
use crate::forward::{Follower, TurnEnd, winners_by_boxes};
use crate::graph::{ByScore, Graph, SHUT};
use crate::memory;
use crate::plan::Plan;
use crate::position::Position;
use crate::strategy::{Sight, Strategy};
use crate::work::{HAS_EVERY_SHORTCUT, Work};

/// The part of the progress that goes to the time in which both players are in play.
const PART_TOGETHER: f64 = 0.8;
/// Their plans fit in the first cache.
const RIVALS_AT_ONCE: usize = 256;

/// Is told the winners of each way that the match can end, with its chance.
pub(super) type Count<'a> = dyn FnMut(Seats, f64) + 'a;

/// Where neither player looks at the other, their turns might as well be played one after the other.
pub(super) fn separate_turns(start: &Position, [first, second]: [&[TurnEnd]; 2], count: &mut Count<'_>) {
    for first in first {
        let halfway = start.with_open(first.open).after_turn();
        second
            .iter()
            .for_each(|it| count(halfway.with_open(it.open).after_turn().winning_seats(), first.chance * it.chance));
    }
}

/// Goes through the boxes of seat 0 from the full one down, and for each through those of seat 1.
pub(super) fn roll_by_roll(
    graph: &Graph,
    start: &Position,
    seats: [&dyn Strategy; 2],
    count: &mut Count<'_>,
    work: &mut Work<'_>,
) -> Result<()> {
    let by_score = graph.by_score();
    let [mut first_alone, mut second_alone] =
        [0, 1].map(|seat| Alone::new(graph, &by_score, seat, seats[usize::from(seat)]));
    let followers = seats.map(|strategy| Follower::new(graph, strategy));
    let facing = |seat, other| move || start.facing(seat, graph.tiles(other), false);

    // By the box of seat 0 and then that of seat 1. A row is made when play first gets there, and dropped once it is done.
    let mut second_to_roll = vec![Vec::new(); graph.len()];
    let mut first_to_roll = memory::zeroed(graph.len())?;
    first_to_roll[graph.full()] = 1.0;
    for first in (SHUT + 1..graph.len()).rev() {
        for (second, chance) in reached(&std::mem::take(&mut second_to_roll[first])) {
            let moved = |next, share| first_to_roll[next] += chance * share;
            first_alone.add(second, first, chance * followers[1].step(second, facing(1, first), moved)?)?;
        }
        first_alone.add(SHUT, first, std::mem::take(&mut first_to_roll[SHUT]))?;
        if reached(&first_to_roll).next().is_some() {
            for next in graph.next_boxes(first) {
                make_row(&mut second_to_roll[next], graph)?;
            }
        }
        let waiting: Vec<_> = reached(&first_to_roll).collect();
        for waiting in waiting.chunks(RIVALS_AT_ONCE) {
            let situations = waiting.iter().map(|&(second, _)| facing(0, second)());
            let moved = |at: usize, next: usize, share| second_to_roll[next][waiting[at].0] += waiting[at].1 * share;
            let for_all = if HAS_EVERY_SHORTCUT { followers[0].step_in_each(first, situations, moved)? } else { None };
            for &(second, chance) in waiting {
                let moved = |next: usize, share| second_to_roll[next][second] += chance * share;
                let blocked = for_all.map_or_else(|| followers[0].step(first, facing(0, second), moved), Ok)?;
                second_alone.add(first, second, chance * blocked)?;
            }
        }
        first_to_roll.fill(0.0);
        work.report(PART_TOGETHER * (1.0 - first as f64 / graph.len() as f64))?;
    }
    reached(&second_to_roll[SHUT]).try_for_each(|(second, chance)| second_alone.add(SHUT, second, chance))?;

    let halfway = (PART_TOGETHER + 1.0) / 2.0;
    work.stage(PART_TOGETHER, halfway, |work| first_alone.play_out(start, count, work))?;
    work.stage(halfway, 1.0, |work| second_alone.play_out(start, count, work))
}

/// Each box that has a chance, with it.
fn reached(chances: &[f64]) -> impl Iterator<Item = (usize, f64)> {
    chances.iter().copied().enumerate().filter(|&(_, chance)| chance > 0.0)
}

fn make_row(row: &mut Vec<f64>, graph: &Graph) -> Result<()> {
    if row.is_empty() {
        *row = memory::zeroed(graph.len())?;
    }
    Ok(())
}

/// The games in which one player goes on alone.
struct Alone<'a> {
    graph: &'a Graph,
    seat: u8,
    strategy: &'a dyn Strategy,
    /// The rank of each box's score, unless the player tells apart final boxes with the same score.
    ranks: Option<&'a [usize]>,
    /// For each end of its rival that it tells apart: one such box, and the chance of each box of its own.
    rows: Vec<(usize, Vec<f64>)>,
}

impl<'a> Alone<'a> {
    fn new(graph: &'a Graph, by_score: &'a ByScore, seat: u8, strategy: &'a dyn Strategy) -> Self {
        let ranks = (strategy.sight() < Sight::Everything).then_some(&by_score.ranks[..]);
        let ends = if ranks.is_some() { by_score.examples.len() } else { graph.len() };
        Self { graph, seat, strategy, ranks, rows: vec![(SHUT, Vec::new()); ends] }
    }

    #[inline]
    fn add(&mut self, rivals_end: usize, open: usize, chance: f64) -> Result<()> {
        if chance > 0.0 {
            let (example, row) = &mut self.rows[self.ranks.map_or(rivals_end, |ranks| ranks[rivals_end])];
            make_row(row, self.graph)?;
            (*example, row[open]) = (rivals_end, row[open] + chance);
        }
        Ok(())
    }

    fn play_out(self, start: &Position, count: &mut Count<'_>, work: &mut Work<'_>) -> Result<()> {
        let ends = self.rows.len() as f64;
        for (done, (rivals_end, mut chances)) in
            self.rows.into_iter().enumerate().filter(|(_, (_, row))| !row.is_empty())
        {
            let situation = start.facing(self.seat, self.graph.tiles(rivals_end), true);
            let plan = Plan::new(self.graph, self.strategy, &situation)?;
            work.stage(done as f64 / ends, (done + 1) as f64 / ends, |work| {
                plan.play_out(&mut chances, &mut (), work)
            })?;
            reached(&chances).for_each(|(open, chance)| {
                count(winners_by_boxes(self.graph, start.flow(), self.seat, open, rivals_end), chance)
            });
        }
        work.report(1.0)
    }
}

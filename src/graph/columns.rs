//! Legal moves from bit masks, for rules under which each column allows or bars its part of a move, the full box aside.
//!
//! As in [`masks`](super::masks), but a box's number is in base 3, and a group is three columns.

use std::ops::Range;

use super::{Graph, Legal, LegalMoves, Move};
use crate::tiles::Tiles;

const GROUP_COLUMNS: u32 = 3;
const GROUP_VALUES: usize = 3usize.pow(GROUP_COLUMNS);
const GROUPS: usize = 4;

#[derive(Clone, Debug)]
pub(super) struct Columns {
    full: usize,
    /// By outcome: what is legal in the full box.
    openings: Vec<Legal>,
    /// By the outcome, the group and the group's digits: the candidates that are not ruled out.
    allowed: Vec<[[Legal; GROUP_VALUES]; GROUPS]>,
}

impl Columns {
    pub fn new(graph: &Graph) -> Self {
        let mut allowed = vec![[[Legal::NONE; GROUP_VALUES]; GROUPS]; graph.candidates.len()];
        for (candidates, allowed) in graph.candidates.iter().zip(&mut allowed) {
            for (group, allowed) in (0..).zip(allowed) {
                let [low, middle, high] =
                    [0, 1, 2].map(|at| allowed_by_column(graph, candidates, group * GROUP_COLUMNS + at));
                *allowed = std::array::from_fn(|digits| low[digits % 3] & middle[digits / 3 % 3] & high[digits / 9]);
            }
        }
        let openings = (0..allowed.len()).map(|outcome| graph.ask_rules(graph.full, outcome)).collect();
        Self { full: graph.full, openings, allowed }
    }

    /// Tells `take` what is legal for each of some outcomes, in turn.
    #[inline(always)]
    pub fn each_legal(&self, open: usize, outcomes: Range<usize>, mut take: impl FnMut(Legal)) {
        if open == self.full {
            return self.openings[outcomes].iter().copied().for_each(take);
        }
        let ([first, second, third, fourth], has_fourth) = (digits_by_group(open), self.full >= GROUP_VALUES.pow(3));
        for allowed in &self.allowed[outcomes] {
            let legal = allowed[0][first] & allowed[1][second] & allowed[2][third];
            take(if has_fourth { legal & allowed[3][fourth] } else { legal });
        }
    }
}

/// For each digit of a column: the candidates that it does not rule out.
fn allowed_by_column(graph: &Graph, candidates: &[Move], column: u32) -> [Legal; 3] {
    let boxes = [0, 1, 2].map(|digit| graph.tiles(digit * 3usize.pow(column) % graph.len()));
    let [shut, back, both] = boxes;
    // A move takes one of four parts of a column, so the rules are asked about those alone.
    let parts = [shut, both.without(back), back, both];
    let allows = parts.map(|part| boxes.map(|open| graph.rules.can_reach(open, part)));
    let mut with_part = [Legal::NONE; 4];
    for (place, candidate) in candidates.iter().enumerate() {
        let takes = |tile: Tiles| usize::from(candidate.tiles.0 & tile.0 != 0);
        let part = takes(parts[1]) + 2 * takes(back);
        with_part[part].insert(place);
    }
    let allowed =
        |digit: usize| (0..4).filter(|&part| allows[part][digit]).fold(Legal::NONE, |all, part| all | with_part[part]);
    [allowed(0), allowed(1), allowed(2)]
}

#[inline(always)]
fn digits_by_group(open: usize) -> [usize; GROUPS] {
    let of_group = |group| (open as u32 / GROUP_VALUES.pow(group) as u32) as usize % GROUP_VALUES;
    [of_group(0), of_group(1), of_group(2), of_group(3)]
}

/// A *block* is the boxes that differ in the first group only. In each but the full box, a move is legal if both its
/// block and its place within the block allow it.
#[derive(Clone, Copy)]
pub(crate) struct Blocks<'a> {
    pub(super) candidates: &'a [Vec<Move>],
    pub(super) columns: &'a Columns,
}

impl<'a> Blocks<'a> {
    /// How many boxes a block has.
    pub const SIZE: usize = GROUP_VALUES;

    /// The answers to an outcome that are allowed at this place within a block.
    pub fn allowed_at(self, place: usize, outcome: usize) -> LegalMoves<'a> {
        LegalMoves::new(&self.candidates[outcome], self.columns.allowed[outcome][0][place])
    }

    /// Those that are allowed in the block whose first box is `first`.
    #[inline(always)]
    pub fn allowed_from(self, first: usize, outcome: usize) -> LegalMoves<'a> {
        let (allowed, [_, second, third, fourth]) = (&self.columns.allowed[outcome], digits_by_group(first));
        LegalMoves::new(&self.candidates[outcome], allowed[1][second] & allowed[2][third] & allowed[3][fourth])
    }
}

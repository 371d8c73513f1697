//! What each box costs one who chooses its moves by a solver's table.

use std::sync::Arc;

use crate::choice::first_cheapest;
use crate::graph::{LegalMoves, Move};
use crate::tiles::Tiles;

/// A cost for each box, read in place from a solver's table.
pub struct Costs<'a> {
    pub(crate) table: Table<'a>,
    pub(crate) spacing: Spacing,
    pub(crate) floor: Floor,
}

/// No cost counts as lower, which rounding could make it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Floor(pub f64);

impl Floor {
    pub const NONE: Self = Self(f64::NEG_INFINITY);

    #[inline(always)]
    pub fn raise(self, cost: f64) -> f64 {
        if cost < self.0 { self.0 } else { cost }
    }
}

/// Where in a table the cost of each box is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spacing {
    /// Where that of the shut box is.
    pub first: usize,
    /// The lowest `row_bits` of a box's number count this far each, and the higher ones 1 each.
    pub stride: usize,
    pub row_bits: usize,
}

impl Spacing {
    /// In the order of their boxes, `stride` apart.
    pub const fn by_box(first: usize, stride: usize) -> Self {
        Self { first, stride, row_bits: Tiles::HIGHEST as usize }
    }

    #[inline(always)]
    pub const fn place(self, open: usize) -> usize {
        self.first + (open & ((1 << self.row_bits) - 1)) * self.stride + (open >> self.row_bits)
    }
}

pub(crate) enum Table<'a> {
    Borrowed(&'a [f64]),
    Shared(Arc<dyn AsRef<[f64]>>),
}

impl Table<'_> {
    #[inline(always)]
    fn as_slice(&self) -> &[f64] {
        match self {
            Self::Borrowed(table) => table,
            Self::Shared(table) => (**table).as_ref(),
        }
    }
}

impl<'a> Costs<'a> {
    /// Costs that lie in the order of their boxes, `stride` apart.
    pub(crate) const fn by_box(table: Table<'a>, first: usize, stride: usize) -> Self {
        Self { table, spacing: Spacing::by_box(first, stride), floor: Floor::NONE }
    }

    /// The costs by box, if they lie so and have no floor. A hot loop then need not work out places.
    #[inline(always)]
    pub(crate) fn in_order(&self) -> Option<&[f64]> {
        let Spacing { first, stride, row_bits } = self.spacing;
        let is_in_order = (stride, row_bits, self.floor) == (1, Tiles::HIGHEST.into(), Floor::NONE);
        is_in_order.then(|| &self.table.as_slice()[first..])
    }

    #[inline]
    pub(crate) fn reader(&self) -> impl Fn(usize) -> f64 + Copy {
        let (cell, floor) = (self.cells(), self.floor);
        #[inline(always)]
        move |open| floor.raise(*cell(open))
    }

    /// Gives where the cost of a box is, which may be below the floor.
    #[inline(always)]
    pub(crate) fn cells<'c>(&'c self) -> impl Fn(usize) -> &'c f64 + Copy {
        let (spacing, table) = (self.spacing, self.table.as_slice());
        #[inline(always)]
        move |open| &table[spacing.place(open)]
    }
}

/// The first of some moves from `open` that leads to the cheapest box.
#[inline(always)]
pub(crate) fn cheapest_move(open: usize, moves: LegalMoves<'_>, cost: impl Fn(usize) -> f64) -> Move {
    first_cheapest(
        moves,
        #[inline(always)]
        |it| cost(it.after(open)),
    )
}

//! Choosing moves by a solver's table of costs. A cost is a value, negated if higher is better.

use std::hint::select_unpredictable;
use std::sync::Arc;

use super::choice::{first_best, ties};
use crate::game::tiles::Tiles;
use crate::model::Model;
use crate::model::phase::PhaseNumber;

/// A cost for each box, read in place from a solver's table.
pub struct Costs<'a> {
    pub(crate) store: Store<'a>,
    pub(crate) spacing: Spacing,
    /// No cost counts as lower than this, which rounding could make it.
    pub(crate) least: f64,
}

pub(crate) enum Store<'a> {
    Borrowed(&'a [f64]),
    Shared(Arc<dyn AsRef<[f64]>>),
}

/// Where in a table the cost of each box is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spacing {
    /// The place of the shut box's cost.
    pub first: usize,
    /// The lowest `row_bits` of a box's number are its row, and rows are `stride` apart. The higher bits are its place
    /// in the row.
    pub stride: usize,
    pub row_bits: usize,
}

impl Spacing {
    /// In the order of their boxes, `stride` apart.
    pub const fn by_box(first: usize, stride: usize) -> Self {
        Self { first, stride, row_bits: Tiles::HIGHEST as usize }
    }

    pub const fn place(self, open: usize) -> usize {
        self.first + (open & ((1 << self.row_bits) - 1)) * self.stride + (open >> self.row_bits)
    }
}

impl<'a> Costs<'a> {
    pub(crate) const fn new(store: Store<'a>, spacing: Spacing) -> Self {
        Self { store, spacing, least: f64::NEG_INFINITY }
    }

    /// The first next box whose cost ties with the lowest, or the box itself if the roll blocks. The loop has no branch on
    /// the costs, which are as random as the dice.
    #[inline(always)] // Evaluations are a quarter slower with a call for each roll.
    pub(crate) fn cheapest_box(&self, model: &Model, open: usize, outcome: usize) -> usize {
        let legal = model.legal(open, PhaseNumber::rolled(outcome));
        // Most rolls leave no choice, and then no cost has to be fetched.
        if let Some(next) = legal.forced_box() {
            return next;
        }
        let (cost_of, none) = (self.reader(), (open, f64::INFINITY, f64::INFINITY.to_bits()));
        let (cheapest, lowest, lowest_before_it) = legal.fold_boxes(none, |(cheapest, lowest, before_it), next| {
            let cost = cost_of(next);
            let (cheapest, before_it) = (
                select_unpredictable(cost < lowest, next, cheapest),
                select_unpredictable(cost < lowest, lowest.to_bits(), before_it),
            );
            (cheapest, if cost < lowest { cost } else { lowest }, before_it)
        });
        // An earlier box that ties but for rounding comes first. That is rare, and so may take a second loop.
        if !ties(f64::from_bits(lowest_before_it), lowest) {
            return cheapest;
        }
        model.next_boxes(open, outcome).find(|&next| ties(cost_of(next), lowest)).unwrap_or(cheapest)
    }

    /// Gives the cost of a box.
    #[inline]
    pub(crate) fn reader(&self) -> impl Fn(usize) -> f64 + Copy {
        let Self { spacing, least, .. } = *self;
        let costs = match &self.store {
            Store::Borrowed(costs) => costs,
            Store::Shared(costs) => (**costs).as_ref(),
        };
        move |open| {
            let cost = costs[spacing.place(open)];
            if cost < least { least } else { cost }
        }
    }
}

/// The cheapest of one or more `boxes` by the `costs`. Of those that tie, it is the first that is cheapest by the costs
/// `for_ties`.
pub(super) fn cheapest_then(
    boxes: impl Iterator<Item = usize> + Clone,
    costs: &Costs<'_>,
    for_ties: &Costs<'_>,
) -> usize {
    let (cost_of, second_cost_of) = (costs.reader(), for_ties.reader());
    let lowest = boxes.clone().map(cost_of).fold(f64::INFINITY, f64::min);
    first_best(boxes.filter(|&open| ties(cost_of(open), lowest)).map(|open| (open, second_cost_of(open))), false)
}

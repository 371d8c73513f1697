//! A strategy's answers over the graph, in one situation: all but the mover's box and roll stays as it is.

use std::sync::Arc;

use crate::action::Action;
use crate::choice::first_best;
use crate::error::Result;
use crate::graph::{Graph, LegalMoves, Move, Stage};
use crate::position::Position;
use crate::strategy::{Policy, Sealed, Strategy};

/// How a strategy chooses among the moves of the graph. Each way gives what its `policy` would.
pub enum Method<'a> {
    /// By being asked about a position.
    Ask,
    /// Any move, equally likely.
    Uniform,
    /// The first in canonical order.
    First,
    /// The first of those that lead to the cheapest box.
    Cheapest(Costs<'a>),
}

/// A cost for each box, read in place from a solver's table.
pub struct Costs<'a> {
    pub(crate) table: Table<'a>,
    /// Where the cost of the shut box is.
    pub(crate) first: usize,
    /// The lowest `row_bits` of a box's number count this far each, and the higher ones 1 each.
    pub(crate) stride: usize,
    pub(crate) row_bits: usize,
    /// No cost counts as lower, which rounding could make it.
    pub(crate) floor: f64,
}

pub(crate) enum Table<'a> {
    Borrowed(&'a [f64]),
    Shared(Arc<dyn AsRef<[f64]>>),
}

impl Costs<'_> {
    #[inline]
    fn reader(&self) -> impl Fn(usize) -> f64 + Copy {
        let Self { first, stride, row_bits, floor, .. } = *self;
        let table = match &self.table {
            Table::Borrowed(table) => table,
            Table::Shared(table) => (**table).as_ref(),
        };
        move |open| {
            let cost = table[first + (open & ((1 << row_bits) - 1)) * stride + (open >> row_bits)];
            if cost < floor { floor } else { cost }
        }
    }
}

pub(crate) struct Plan<'a> {
    pub graph: &'a Graph,
    strategy: &'a dyn Strategy,
    situation: &'a Position,
    method: Method<'a>,
}

impl<'a> Plan<'a> {
    #[inline]
    pub fn new(graph: &'a Graph, strategy: &'a dyn Strategy, situation: &'a Position) -> Result<Self> {
        let method = strategy.built_in(Sealed).map_or(Ok(Method::Ask), |built_in| built_in.method(situation))?;
        Ok(Self { graph, strategy, situation, method })
    }

    /// How many dice it rolls with this box.
    #[inline]
    pub fn dice(&self, open: usize) -> Result<Policy> {
        match *self.graph.dice(open) {
            [only] => Ok(Action::Roll(only).into()),
            _ => self.position(open, Stage::UNDECIDED).ask(self.strategy),
        }
    }

    /// How it answers an outcome; none if that blocks.
    #[inline]
    pub fn answer(&self, open: usize, outcome: usize) -> Result<Option<Policy>> {
        let moves = self.graph.moves(open, outcome);
        Ok(Some(match (self.sure_move(open, moves.clone()), &self.method) {
            (Some(sure), _) => Action::Shut(sure.tiles).into(),
            (None, _) if moves.is_empty() => return Ok(None),
            (None, Method::Uniform) => Policy::uniform(moves.map(|it| Action::Shut(it.tiles))),
            (None, _) => self.position(open, Stage::rolled(outcome)).ask(self.strategy)?,
        }))
    }

    /// The one of these moves that it takes, if there is one and that is known with no question and no draw.
    #[inline(always)]
    pub fn sure_move(&self, open: usize, mut moves: LegalMoves<'_>) -> Option<Move> {
        match &self.method {
            Method::Ask => None,
            Method::Uniform if moves.has_choice() => None,
            Method::Cheapest(costs) if moves.has_choice() => {
                let cost = costs.reader();
                Some(first_best(moves.map(|it| (it, cost(it.after(open)))), false))
            }
            Method::First | Method::Uniform | Method::Cheapest(_) => moves.next(),
        }
    }

    /// What it does in the situation itself, which is at this box and stage. If it is asked, it sees the very faces.
    pub fn here(&self, open: usize, stage: Stage) -> Result<Policy> {
        if self.asks() { self.situation.ask(self.strategy) } else { self.decide(open, stage) }
    }

    /// What it does with this box, before the roll or after an outcome that has an answer.
    #[inline]
    pub fn decide(&self, open: usize, stage: Stage) -> Result<Policy> {
        match stage.outcome() {
            Some(outcome) => self.answer(open, outcome).map(|answer| answer.expect("the outcome has an answer")),
            None => self.dice(open),
        }
    }

    /// Whether the strategy sees positions, and so could tell the faces of an outcome apart.
    #[inline]
    pub const fn asks(&self) -> bool {
        matches!(self.method, Method::Ask)
    }

    pub fn position(&self, open: usize, stage: Stage) -> Position {
        self.situation.at(self.graph, open, stage)
    }
}

//! A strategy's answers over the graph, in one situation: all but the mover's box and roll stays as it is.

use std::sync::Arc;

use crate::action::Action;
use crate::choice::first_cheapest;
use crate::error::Result;
use crate::graph::{Graph, LegalMoves, Move, Stage};
use crate::policies::Policies;
use crate::position::Position;
use crate::strategy::{Policy, Sealed, Strategy};
use crate::tiles::Tiles;

/// How a strategy chooses among the moves of the graph. Each way gives what its `policy` would.
pub enum Method<'a> {
    /// By being asked about a position.
    Ask,
    /// Any move, equally likely.
    Uniform,
    /// The first in canonical order.
    First,
    /// As a table has it for the turn with this number.
    Listed(&'a Policies, usize),
    /// The first of those that lead to the cheapest box.
    Cheapest(Costs<'a>),
}

impl<'a> Method<'a> {
    #[inline]
    pub(crate) fn of(strategy: &'a dyn Strategy, situation: &Position) -> Result<Self> {
        strategy.built_in(Sealed).map_or(Ok(Self::Ask), |built_in| built_in.method(situation))
    }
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

impl<'a> Costs<'a> {
    /// Costs that lie in the order of their boxes, `stride` apart.
    pub(crate) const fn by_box(table: Table<'a>, first: usize, stride: usize) -> Self {
        Self { table, first, stride, row_bits: Tiles::HIGHEST as usize, floor: f64::NEG_INFINITY }
    }

    /// The first of some moves from `open` that leads to the cheapest box.
    #[inline(always)]
    pub(crate) fn cheapest(&self, open: usize, moves: LegalMoves<'_>) -> Move {
        let cost = self.reader();
        first_cheapest(
            moves,
            #[inline(always)]
            |it| cost(it.after(open)),
        )
    }

    #[inline]
    pub(crate) fn reader(&self) -> impl Fn(usize) -> f64 + Copy {
        let Self { first, stride, row_bits, floor, .. } = *self;
        let table = match &self.table {
            Table::Borrowed(table) => table,
            Table::Shared(table) => (**table).as_ref(),
        };
        #[inline(always)]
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
        Ok(Self { graph, strategy, situation, method: Method::of(strategy, situation)? })
    }

    /// How many dice it rolls with this box.
    #[inline]
    pub fn dice(&self, open: usize) -> Result<Policy> {
        match (self.graph.dice(open), &self.method) {
            (&[only], _) => Ok(Action::Roll(only).into()),
            (_, &Method::Listed(table, turn)) => Ok(Policy::listed(table.get(turn, open, None))),
            _ => self.position(open, Stage::UNDECIDED).ask(self.strategy),
        }
    }

    /// Tells `take` each of its answers to an outcome, with the box that this leads to and its probability. Returns
    /// false if the outcome blocks.
    #[inline(always)]
    pub fn each_answer(
        &self,
        open: usize,
        outcome: usize,
        mut take: impl FnMut(Action, usize, f64) -> Result<()>,
    ) -> Result<bool> {
        let mut moves = self.graph.moves(open, outcome);
        if moves.is_empty() {
            return Ok(false);
        }
        let asked;
        let actions = match (self.sure_move(open, moves.clone()), &self.method) {
            (Some(sure), _) => return take(Action::Shut(sure.tiles), sure.after(open), 1.0).map(|()| true),
            (None, Method::Uniform) => {
                let share = 1.0 / moves.len() as f64;
                return moves.try_for_each(|it| take(Action::Shut(it.tiles), it.after(open), share)).map(|()| true);
            }
            (None, &Method::Listed(table, turn)) => table.get(turn, open, Some(outcome)),
            (None, _) => {
                asked = self.position(open, Stage::rolled(outcome)).ask(self.strategy)?;
                asked.actions()
            }
        };
        actions.iter().try_for_each(|&(it, share)| take(it, self.graph.after(open, it.tiles()), share)).map(|()| true)
    }

    /// The one of these moves that it takes, if there is one and that is known with no question and no draw.
    #[inline(always)]
    pub fn sure_move(&self, open: usize, mut moves: LegalMoves<'_>) -> Option<Move> {
        match &self.method {
            Method::Ask | Method::Listed(..) => None,
            Method::Uniform if moves.has_choice() => None,
            Method::Cheapest(costs) if moves.has_choice() => Some(costs.cheapest(open, moves)),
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
        let Some(outcome) = stage.outcome() else { return self.dice(open) };
        let moves = self.graph.moves(open, outcome);
        Ok(match (self.sure_move(open, moves.clone()), &self.method) {
            (Some(sure), _) => Action::Shut(sure.tiles).into(),
            (None, Method::Uniform) => Policy::uniform(moves.map(|it| Action::Shut(it.tiles))),
            (None, &Method::Listed(table, turn)) => Policy::listed(table.get(turn, open, Some(outcome))),
            (None, _) => self.position(open, stage).ask(self.strategy)?,
        })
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

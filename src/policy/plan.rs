//! A strategy's answers over the model, in one *situation*: all of a position but the mover's box and roll.

use super::costs::{Costs, cheapest_then};
use super::strategy::{Sealed, Strategy};
use super::table::Table;
use crate::base::error::Result;
use crate::base::work::Work;
use crate::game::position::Position;
use crate::model::phase::PhaseNumber;
use crate::model::{ANY_DICE, Model, SHUT};

/// How a strategy chooses among the moves of the model. Each way gives what its `policy` would.
pub enum Method<'a> {
    /// By being asked about a position.
    Ask,
    /// Any move, equally likely.
    Uniform,
    /// The first in canonical order.
    First,
    /// The first of those that lead to the cheapest box.
    Cheapest(Costs<'a>),
    /// Of those that tie by the first costs, the first that is cheapest by the second.
    CheapestThen(Costs<'a>, Costs<'a>),
    /// As a table has it.
    Listed(&'a Table),
}

impl<'a> Method<'a> {
    pub(crate) fn of(strategy: &'a dyn Strategy, situation: &Position) -> Result<Self> {
        strategy.built_in(Sealed).map_or(Ok(Self::Ask), |built_in| built_in.method(situation))
    }
}

/// A strategy with the quickest way to its answers in one situation.
pub(crate) struct Plan<'a> {
    pub model: &'a Model,
    method: Method<'a>,
    strategy: &'a dyn Strategy,
    pub situation: Position,
}

impl<'a> Plan<'a> {
    pub fn new(model: &'a Model, strategy: &'a dyn Strategy, situation: Position) -> Result<Self> {
        Ok(Self { model, method: Method::of(strategy, &situation)?, strategy, situation })
    }

    /// For a strategy whose answers in this situation are those of the `table`.
    pub fn by_table(model: &'a Model, strategy: &'a dyn Strategy, situation: Position, table: &'a Table) -> Self {
        Self { model, method: Method::Listed(table), strategy, situation }
    }

    /// Tells `take` each number of dice that the strategy may roll with this box, and how likely that is.
    #[inline]
    pub fn dice(&self, open: usize, mut take: impl FnMut(u8, f64)) -> Result<()> {
        match (self.model.forced_dice(open), &self.method) {
            (ANY_DICE, Method::Listed(table)) => {
                table.each(open, PhaseNumber::BEFORE_ROLL, |dice, probability| take(dice as u8, probability));
            }
            (ANY_DICE, Method::Uniform) => self.model.dice(open).iter().for_each(|&dice| take(dice, 0.5)),
            (ANY_DICE, _) => {
                let policy = self.position(open, PhaseNumber::BEFORE_ROLL).ask_for_good(self.strategy)?;
                policy.actions().iter().for_each(|&(action, probability)| take(action.dice(), probability));
            }
            (forced, _) => take(forced, 1.0),
        }
        Ok(())
    }

    /// Tells `take` each box that the strategy may move to after an outcome, and how likely that is. If the roll blocks,
    /// that is the box itself.
    #[inline]
    pub fn moves(&self, open: usize, outcome: usize, mut take: impl FnMut(usize, f64)) -> Result<()> {
        let (model, phase) = (self.model, PhaseNumber::rolled(outcome));
        match &self.method {
            Method::Listed(table) => table.each(open, phase, take),
            Method::Cheapest(costs) => take(costs.cheapest_box(model, open, outcome), 1.0),
            _ if model.is_blocked(open, phase) => take(open, 1.0),
            Method::CheapestThen(costs, for_ties) => {
                take(cheapest_then(model.next_boxes(open, outcome), costs, for_ties), 1.0)
            }
            Method::First => take(model.after(open, model.legal(open, phase).nth(0)), 1.0),
            Method::Uniform => {
                let probability = 1.0 / f64::from(model.legal(open, phase).len());
                model.legal(open, phase).fold_boxes((), |(), next| take(next, probability));
            }
            Method::Ask => {
                for &(action, probability) in self.position(open, phase).ask_for_good(self.strategy)?.actions() {
                    take(open - model.number(action.tiles()), probability);
                }
            }
        }
        Ok(())
    }

    /// Whether the strategy may play at random.
    pub fn may_draw(&self) -> bool {
        match self.method {
            Method::Ask | Method::Uniform => true,
            Method::First | Method::Cheapest(_) | Method::CheapestThen(..) => false,
            Method::Listed(table) => table.draws(),
        }
    }

    pub fn position(&self, open: usize, phase: PhaseNumber) -> Position {
        let faces = phase.outcome().map(|outcome| self.model.odds().all()[outcome].faces);
        self.situation.with_open(self.model.tiles(open)).with_faces(faces)
    }

    /// All of the plan as a table.
    pub fn tabulate(&self, work: &mut Work<'_>) -> Result<Table> {
        let (model, mut options) = (self.model, Vec::new());
        let mut table = Table::new(model)?;
        for open in SHUT + 1..model.box_count() {
            for phase in model.decisions(open) {
                options.clear();
                match phase.outcome() {
                    None => self.dice(open, |dice, probability| options.push((dice.into(), probability))),
                    Some(outcome) => self.moves(open, outcome, |next, probability| options.push((next, probability))),
                }?;
                table.set(open, phase, options.iter().copied())?;
            }
            work.report_now_and_then(open, model.box_count())?;
        }
        Ok(table)
    }
}

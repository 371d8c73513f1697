//! A strategy as a table.

use crate::action::Action;
use crate::error::{Result, refuse};
use crate::format::Format;
use crate::memory;
use crate::plan::Method;
use crate::position::Position;
use crate::rules::{Odds, Rules};
use crate::strategy::{BuiltIn, Policy, Sealed, Sight, Strategy};

const MOST_ENTRIES: usize = 1 << 20;

/// A strategy that sees its own box only, asked once about every box and roll. It then runs as fast as a bot.
#[derive(Clone, Debug)]
pub struct Tabulated {
    rules: Rules,
    odds: Odds,
    seed: Option<u64>,
    /// For each box, the policy after each outcome and then the one before the roll.
    policies: Vec<Policy>,
}

impl Tabulated {
    /// Whether the table for `rules` is small enough: up to 15 tiles with two dice.
    pub fn supports(rules: Rules) -> bool {
        Odds::new(rules).positions_in_a_turn() <= MOST_ENTRIES as f64
    }

    /// Asks `strategy` about every position of a solo game.
    ///
    /// # Errors
    /// As [`Position::ask`]; [`TooLarge`](crate::ErrorCode::TooLarge) unless [`supports`](Self::supports).
    pub fn new(rules: Rules, strategy: &dyn Strategy) -> Result<Self> {
        if !Self::supports(rules) {
            refuse!(
                TooLarge,
                "a table holds {MOST_ENTRIES} positions, and these rules have more; use the strategy itself"
            );
        }
        let odds = Odds::new(rules);
        let width = odds.all().len() + 1;
        let mut policies = memory::filled(Action::Roll(rules.dice()).into(), rules.box_count() * width)?;
        for (open, row) in rules.boxes().zip(policies.chunks_mut(width)).skip(1) {
            let position = Position::start(rules, Format::SOLO).with_open(open);
            row[width - 1] = position.ask(strategy)?;
            for place in position.dice_options().iter().flat_map(|&dice| odds.range(dice)) {
                let rolled = position.after_roll(odds.all()[place].faces);
                if !rolled.is_over() {
                    row[place] = rolled.ask(strategy)?;
                }
            }
        }
        Ok(Self { rules, odds, seed: strategy.seed(), policies })
    }

    /// The policy for a box, by its number, after an outcome or before the roll.
    #[inline]
    pub(crate) fn get(&self, open: usize, outcome: Option<usize>) -> &Policy {
        let outcomes = self.odds.all().len();
        &self.policies[open * (outcomes + 1) + outcome.unwrap_or(outcomes)]
    }
}

impl Strategy for Tabulated {
    fn policy(&self, position: &Position) -> Result<Policy> {
        position.check_made_for("table", &self.rules, None)?;
        position.check_not_over()?;
        Ok(self
            .get(position.open().index_in(self.rules.tiles()), position.faces().map(|faces| self.odds.place(faces)))
            .clone())
    }

    fn sight(&self) -> Sight {
        Sight::OwnBox
    }

    fn is_callback(&self) -> bool {
        false
    }

    fn built_in(&self, _: Sealed) -> Option<&dyn BuiltIn> {
        Some(self)
    }

    fn seed(&self) -> Option<u64> {
        self.seed
    }
}

impl BuiltIn for Tabulated {
    fn method(&self, situation: &Position) -> Result<Method<'_>> {
        situation.check_made_for("table", &self.rules, None).map(|()| Method::Listed(self))
    }
}

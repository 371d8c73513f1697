//! A strategy as a table.

use crate::error::{Result, refuse};
use crate::format::Format;
use crate::plan::Method;
use crate::policies::Policies;
use crate::position::Position;
use crate::rules::{Odds, Rules};
use crate::steady::AskedTwice;
use crate::strategy::{BuiltIn, Policy, Sealed, Sight, Strategy};

const MOST_ENTRIES: usize = 1 << 20;

/// A strategy that sees its own box only, asked once about every box and roll. It then runs as fast as a bot.
#[derive(Clone, Debug)]
pub struct Tabulated {
    rules: Rules,
    odds: Odds,
    seed: Option<u64>,
    name: String,
    policies: Policies,
}

impl Tabulated {
    /// Whether the table for `rules` is small enough: up to 15 tiles with two dice.
    pub fn supports(rules: Rules) -> bool {
        Odds::new(rules).positions_in_a_turn() <= MOST_ENTRIES as f64
    }

    pub(crate) fn suits(rules: Rules, strategy: &dyn Strategy) -> bool {
        let is_own = strategy.built_in(Sealed).is_none() && strategy.in_batches(Sealed).is_none();
        is_own && strategy.sight() == Sight::OwnBox && Self::supports(rules)
    }

    /// Asks `strategy` twice about every position of a solo game.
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
        let mut policies = Policies::new(&odds, rules.box_count(), 1)?;
        // The forward pass goes in this order too, and so reads the table from its start to its end.
        for (number, open) in rules.boxes().enumerate().rev().filter(|(_, open)| !open.is_empty()) {
            let (position, options) = (Position::start(rules, Format::SOLO).with_open(open), rules.dice_options(open)?);
            let outcomes = options.iter().flat_map(|&dice| odds.range(dice));
            for outcome in [None].into_iter().chain(outcomes.map(Some)) {
                let position = outcome.map_or(position, |outcome| position.after_roll(odds.all()[outcome].faces));
                if !position.is_over() {
                    let policy = policies.add(&rules, position.ask(&AskedTwice(strategy))?.actions())?;
                    policies.set(0, number, outcome, policy);
                }
            }
        }
        Ok(Self { rules, odds, seed: strategy.seed(), name: strategy.name(), policies })
    }
}

impl Strategy for Tabulated {
    fn policy(&self, position: &Position) -> Result<Policy> {
        position.check_made_for("table", &self.rules, None)?;
        position.check_not_over()?;
        let outcome = position.faces().map(|faces| self.odds.place(faces));
        Ok(Policy::listed(self.policies.get(0, self.rules.index_of(position.open()), outcome)))
    }

    fn name(&self) -> String {
        self.name.clone()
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
        situation.check_made_for("table", &self.rules, None).map(|()| Method::Listed(&self.policies, 0))
    }
}

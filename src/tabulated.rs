//! A strategy as a table.

use crate::action::Action;
use crate::error::{Result, refuse};
use crate::format::Format;
use crate::memory;
use crate::plan::Method;
use crate::position::Position;
use crate::rules::{Odds, Outcome, Rules};
use crate::strategy::{BuiltIn, Policy, Sealed, Sight, Strategy};

const MOST_ENTRIES: usize = 1 << 20;

/// A strategy that sees its own box only, asked once about every box and roll. It then runs as fast as a bot.
#[derive(Clone, Debug)]
pub struct Tabulated {
    rules: Rules,
    odds: Odds,
    seed: Option<u64>,
    /// For each box, the policy after each outcome and then the one before the roll: where it starts in `weighted`.
    starts: Vec<u32>,
    weighted: Vec<(Action, f64)>,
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
        let (odds, mut weighted) = (Odds::new(rules), Vec::new());
        let mut starts = memory::with_room(odds.positions_in_a_turn() as u64 + 1)?;
        let mut add = |policy: Option<Policy>| {
            let actions = policy.as_ref().map_or(&[][..], Policy::actions);
            starts.push(weighted.len() as u32);
            memory::reserve(&mut weighted, actions.len()).map(|()| weighted.extend(actions))
        };
        for open in rules.boxes() {
            let (position, options) = (Position::start(rules, Format::SOLO).with_open(open), rules.dice_options(open)?);
            let before_roll = (!open.is_empty()).then(|| position.ask(strategy)).transpose()?;
            for &Outcome { faces, .. } in odds.all() {
                let rolled = options.contains(&faces.dice()).then(|| position.after_roll(faces));
                add(rolled.filter(|it| !it.is_over()).map(|it| it.ask(strategy)).transpose()?)?;
            }
            add(before_roll)?;
        }
        add(None)?;
        Ok(Self { rules, odds, seed: strategy.seed(), starts, weighted })
    }

    /// The actions for a box, by its number, after an outcome or before the roll, each with its probability.
    #[inline]
    pub(crate) fn get(&self, open: usize, outcome: Option<usize>) -> &[(Action, f64)] {
        let outcomes = self.odds.all().len();
        let entry = open * (outcomes + 1) + outcome.unwrap_or(outcomes);
        &self.weighted[self.starts[entry] as usize..self.starts[entry + 1] as usize]
    }
}

impl Strategy for Tabulated {
    fn policy(&self, position: &Position) -> Result<Policy> {
        position.check_made_for("table", &self.rules, None)?;
        position.check_not_over()?;
        let outcome = position.faces().map(|faces| self.odds.place(faces));
        Ok(Policy::listed(self.get(position.open().index_in(self.rules.tiles()), outcome)))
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

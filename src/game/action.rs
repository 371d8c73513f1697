//! What a player can do.

use std::fmt;

use super::dice::Faces;
use super::tiles::Tiles;
use crate::base::error::{ErrorCode, Result, given_in_range};
use crate::base::reason::Reason;

/// A decision. Actions compare in canonical order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Action {
    /// Roll this many dice.
    Roll(u8),
    /// Shut these tiles.
    Shut(Tiles),
}

impl Action {
    /// Rolling `dice` dice, for a number that has not been checked yet.
    ///
    /// # Errors
    /// [`ErrorCode::InvalidRoll`] outside 1 to 4.
    pub fn roll(dice: impl Into<i64>) -> Result<Self> {
        given_in_range(
            dice.into(),
            1..=Faces::MAX_DICE,
            "the number of dice",
            ErrorCode::InvalidRoll,
            Reason::WrongNumberOfDice,
        )
        .map(Self::Roll)
    }

    /// How many dice it rolls; 0 if it does something else.
    pub const fn dice(self) -> u8 {
        if let Self::Roll(dice) = self { dice } else { 0 }
    }

    /// The tiles that it shuts; none if it does something else.
    pub const fn tiles(self) -> Tiles {
        if let Self::Shut(tiles) = self { tiles } else { Tiles::NONE }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Roll(1) => f.write_str("roll 1 die"),
            Self::Roll(dice) => write!(f, "roll {dice} dice"),
            Self::Shut(tiles) => write!(f, "shut {tiles}"),
        }
    }
}

//! Seats, and whose turn it is.

use serde::{Deserialize, Serialize};

/// The most seats at a table.
pub(crate) const MOST_SEATS: usize = 8;

/// Each seat's total over its finished turns. Seats that the format lacks have 0.
pub(crate) type Totals = [u64; MOST_SEATS];

/// A set of seats: bit n stands for seat n.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Seats(pub u8);

impl Seats {
    pub const NONE: Self = Self(0);

    pub const fn only(seat: u8) -> Self {
        Self(1 << seat)
    }

    pub const fn contains(self, seat: u8) -> bool {
        self.0 & Self::only(seat).0 != 0
    }

    pub const fn with(self, seat: u8) -> Self {
        Self(self.0 | Self::only(seat).0)
    }

    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// What a win by these seats pays to `seat`: among k winners, 1/k.
    pub fn share_of(self, seat: u8) -> f64 {
        f64::from(self.contains(seat)) / f64::from(self.len().max(1))
    }

    pub fn iter(self) -> impl Iterator<Item = u8> + Clone {
        (0..u8::BITS - self.0.leading_zeros()).map(|seat| seat as u8).filter(move |&seat| self.contains(seat))
    }
}

/// Whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Turn {
    /// Counted from 1.
    pub round: u32,
    /// The seat to move or, once the game is over, the one that moved last.
    pub player: u8,
    /// The seats that the dice pass over: those who are finished in a duel, or knocked out before this round.
    pub skipped: Seats,
    pub is_over: bool,
}

impl Turn {
    pub const FIRST: Self = Self::new(0, 1, Seats::NONE);

    pub const fn new(player: u8, round: u32, skipped: Seats) -> Self {
        Self { round, player, skipped, is_over: false }
    }

    pub const fn over(self) -> Self {
        Self { is_over: true, ..self }
    }
}

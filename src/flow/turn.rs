//! Seats, and whose turn it is.

use std::hint::select_unpredictable;

/// A set of seats: bit n stands for seat n.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub(crate) struct Seats(pub u8);

impl Seats {
    pub const NONE: Self = Self(0);

    #[inline(always)]
    pub const fn only(seat: u8) -> Self {
        Self(1 << (seat % 8))
    }

    #[inline(always)]
    pub const fn contains(self, seat: u8) -> bool {
        self.0 & Self::only(seat).0 != 0
    }

    #[inline(always)]
    pub const fn with(self, seat: u8) -> Self {
        Self(self.0 | Self::only(seat).0)
    }

    #[inline(always)]
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline(always)]
    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// The part of a win by these seats that goes to `seat`: among k winners, 1/k.
    #[inline(always)]
    pub fn share_of(self, seat: u8) -> f64 {
        f64::from(self.contains(seat)) / f64::from(self.len())
    }

    pub fn iter(self) -> impl Iterator<Item = u8> {
        (0..8).filter(move |&seat| self.contains(seat))
    }
}

/// Whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub(crate) struct Turn {
    /// The seat to move or, once the game is over, the one that moved last.
    pub player: u8,
    /// From 1, with [`OVER`] added once the game is.
    round: u8,
    /// The seats that the dice pass over: those who are finished in a duel, or knocked out before this round.
    pub skipped: Seats,
}

const OVER: u8 = 1 << 7;

impl Turn {
    pub const FIRST: Self = Self::new(0, 1, Seats::NONE);

    #[inline(always)]
    pub const fn new(player: u8, round: u8, skipped: Seats) -> Self {
        Self { player, round, skipped }
    }

    #[inline(always)]
    pub const fn round(self) -> u8 {
        self.round & !OVER
    }

    #[inline(always)]
    pub const fn is_over(self) -> bool {
        self.round & OVER != 0
    }

    #[inline(always)]
    pub const fn over(self) -> Self {
        self.over_if(true)
    }

    #[inline(always)]
    pub(super) const fn over_if(self, is_over: bool) -> Self {
        Self { round: self.round | (OVER * is_over as u8), ..self }
    }

    #[inline(always)]
    pub const fn with_player(self, player: u8) -> Self {
        Self { player, ..self }
    }

    #[inline(always)]
    pub const fn with_skipped(self, skipped: Seats) -> Self {
        Self { skipped, ..self }
    }

    /// The first seat after the mover that is not skipped, going round the table; the mover again if there is none.
    #[inline(always)]
    pub(super) fn next_seat(self, players: u8) -> u8 {
        let ahead = |steps| round_the_table(self.player + steps, players);
        (1..players)
            .rev()
            .map(ahead)
            .fold(self.player, |later, seat| select_unpredictable(self.skipped.contains(seat), later, seat))
    }
}

/// The seat that a count below twice the `players` gets to.
#[inline(always)]
pub(crate) const fn round_the_table(count: u8, players: u8) -> u8 {
    if players == 2 {
        count % 2
    } else if count < players {
        count
    } else {
        count - players
    }
}

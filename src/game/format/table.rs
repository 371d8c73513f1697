//! The options of formats, with their defaults in rounds. A new one goes last.

use super::Format;
use super::builder::FormatBuilder;
use super::handicap::Handicap;
use crate::game::options::option_table;

option_table! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub(crate) struct Options, read by Format(self) as self.options, set by FormatBuilder, refused as InvalidFormat;

    /// How many turns each player has, from 1 to 50. Left out, it is 5, or with a limit as many as it takes.
    count: optional_number(u8) = Some(5), c 0, called "the number of rounds", within |_| 1..=Format::MAX_ROUNDS.into();
    /// How many seats there are, up to 8.
    players: number(u8) = 2, c 1, called "the number of players", within |_| 1..=Format::MAX_PLAYERS.into();
    /// Whether whoever shuts the box wins alone and at once.
    shut_wins: flag(bool) = true, c 2;
    /// The game ends after the first round that leaves any total at or above this.
    limit: optional_number(u32) = None, c 3, within |_| 1..=1_000_000_000;
    /// Whether seats at or above the limit drop out instead, until fewer than two are left.
    knockout: flag(bool) = false, c 4;
    /// Whether each round starts one seat later than the one before.
    rotate: flag(bool) = false, c 5;
    /// Each seat's total at the start, from 0 up and below any limit.
    handicap: table(Handicap) = Handicap(None), c 6, called "a handicap", within |_| 0..=1_000_000_000;
}

impl Options {
    pub(super) const fn one_round(players: u8) -> Self {
        Self { count: Some(1), players, shut_wins: false, ..Self::USUAL }
    }
}

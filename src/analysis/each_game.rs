//! The result of each game of a simulation.

use crate::base::error::{Result, refuse};
use crate::base::memory;
use crate::game::format::Format;
use crate::model::state::State;

/// Games times seats. Each takes 9 bytes, so this is 900 MB.
const MOST_ENTRIES: u64 = 100_000_000;

/// How each game of a run ended. Both lists go by game and then by seat.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EachGame {
    /// How many entries each game has.
    pub players: u8,
    /// The final totals.
    pub scores: Vec<u64>,
    /// Whether the seat won, or shares the win. A single player wins nothing.
    pub winners: Vec<bool>,
}

impl EachGame {
    pub(super) fn with_room(format: Format, games: u64) -> Result<Self> {
        let players = format.players();
        let entries = games.saturating_mul(players.into());
        if entries > MOST_ENTRIES {
            refuse!(
                TooLarge,
                "one run keeps the results of up to {} games of this format, not {games}; play them in parts",
                MOST_ENTRIES / u64::from(players)
            );
        }
        Ok(Self { players, scores: memory::zeroed(entries as usize)?, winners: memory::zeroed(entries as usize)? })
    }

    #[inline(never)]
    pub(super) fn note(&mut self, game: usize, format: Format, end: &State) {
        let winners = end.winners(format);
        for (at, seat) in (game * usize::from(self.players)..).zip(0..self.players) {
            (self.scores[at], self.winners[at]) = (end.totals[usize::from(seat)], winners.contains(seat));
        }
    }

    /// Copies in the games of a `part` of the run, which starts at the game numbered `first` here.
    pub(super) fn take_in(&mut self, first: usize, part: &Self) {
        let entries = first * usize::from(self.players)..;
        self.scores[entries.clone()][..part.scores.len()].copy_from_slice(&part.scores);
        self.winners[entries][..part.winners.len()].copy_from_slice(&part.winners);
    }
}

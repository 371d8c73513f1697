//! Lists of games, by their place in the stepper, that are filled with no branch. One would be as random as the dice.

use crate::base::error::Result;
use crate::base::memory;
use crate::game::format::turn::{MOST_SEATS, Turn};

/// Tables play so many games at a time. With half as many, simulations take 3% longer.
pub(crate) const SIDE_BY_SIDE: usize = 512;

/// The games in which each seat is to move, and those that are over. No game is in two of them.
#[derive(Clone, Debug)]
pub(super) struct Queues {
    /// Each queue has room for so many.
    room: usize,
    places: Vec<u32>,
    /// By queue: where its next game goes among the `places`.
    ends: [usize; MOST_SEATS + 1],
}

const OVER: usize = 0;

impl Queues {
    pub fn new(players: u8, room: usize) -> Result<Self> {
        let places = memory::zeroed((1 + usize::from(players)) * room)?;
        Ok(Self { room, places, ends: std::array::from_fn(|queue| queue * room) })
    }

    /// Puts a game that has come to this `turn` where it belongs.
    #[inline]
    pub fn push(&mut self, place: u32, turn: &Turn) {
        let queue = std::hint::select_unpredictable(turn.is_over, OVER, 1 + usize::from(turn.player) % MOST_SEATS);
        let end = self.ends[queue];
        (self.places[end], self.ends[queue]) = (place, end + 1);
    }

    pub fn has_movers(&self) -> bool {
        (1..=MOST_SEATS).any(|queue| self.ends[queue] > queue * self.room)
    }

    pub fn take_movers(&mut self, seat: usize) -> &[u32] {
        self.take(1 + seat)
    }

    pub fn take_over(&mut self) -> &[u32] {
        self.take(OVER)
    }

    pub fn clear(&mut self) {
        self.ends = std::array::from_fn(|queue| queue * self.room);
    }

    fn take(&mut self, queue: usize) -> &[u32] {
        let start = queue * self.room;
        &self.places[start..std::mem::replace(&mut self.ends[queue], start)]
    }
}

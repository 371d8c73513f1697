//! A game without its history, for a binding whose host keeps that.

use serde::{Deserialize, Serialize};

use super::game::Game;
use super::position::Position;
use crate::base::error::{Result, refuse};

/// All that a game needs to go on, beside its position. Nothing checks that the parts belong together.
#[doc(hidden)]
#[derive(Serialize, Deserialize)]
pub struct Parts {
    /// As digits, since JavaScript rounds large numbers.
    seed: String,
    index: u64,
    rolls: u32,
    moves: u32,
}

#[doc(hidden)]
impl Game {
    pub fn parts(&self) -> Parts {
        let Self { index, rolls, moves, .. } = *self;
        Parts { seed: self.seed().to_string(), index, rolls, moves }
    }

    /// A game whose history starts here, with no move to take back.
    pub fn from_parts(position: Position, Parts { seed, index, rolls, moves }: Parts) -> Result<Self> {
        let Ok(seed) = seed.parse() else { refuse!(InvalidArgument, "the seed is no whole number below 2^64") };
        let mut game = Self::new(*position.rules(), position.format(), seed);
        (game.position, game.index, game.rolls, game.moves) = (position, index, rolls, moves);
        Ok(game)
    }
}

//! A game without its history, for a binding whose host keeps that.

use super::{Game, Meta};
use crate::position::Position;

/// All that a game needs to go on. Nothing checks that the parts belong together.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Parts {
    pub position: Position,
    pub seed: u64,
    pub index: u64,
    pub rolls: u32,
    pub moves: u32,
    pub before_move: Option<Position>,
}

#[doc(hidden)]
impl Game {
    pub fn parts(&self) -> Parts {
        let Self { position, seed, index, rolls, moves, before_move, .. } = *self;
        Parts { position, seed, index, rolls, moves, before_move }
    }

    /// A game whose history starts here.
    pub fn from_parts(Parts { position, seed, index, rolls, moves, before_move }: Parts) -> Self {
        Self { position, seed, index, rolls, moves, before_move, history: Vec::new(), meta: Meta::default() }
    }
}

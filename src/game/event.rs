//! What happens in a game.

use super::dice::Faces;
use super::tiles::Tiles;

/// One entry of a game's history.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Event {
    /// The seat that it happened to.
    pub player: u8,
    /// The round that it happened in.
    pub round: u32,
    /// That seat's open tiles afterwards.
    pub open: Tiles,
    /// What happened.
    pub kind: EventKind,
}

/// What happened in an [`Event`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EventKind {
    /// Dice were rolled.
    #[non_exhaustive]
    Roll {
        /// What they showed.
        roll: Roll,
        /// Whether the caller gave the faces, in place of the seed.
        supplied: bool,
    },
    /// Tiles were shut.
    #[non_exhaustive]
    Shut {
        /// Which ones.
        tiles: Tiles,
    },
    /// The turn ended, blocked or with the box shut.
    #[non_exhaustive]
    TurnEnd {
        /// Its score.
        score: u64,
    },
}

/// A roll in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Roll {
    /// What the dice show.
    pub faces: Faces,
    /// The faces added up.
    pub total: u8,
    /// Whether the roll has no answer, and so ended the turn.
    pub blocked: bool,
}

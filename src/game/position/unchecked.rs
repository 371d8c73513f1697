//! Changing a position with no checks, for solvers and the stepper, whose millions of them are valid by construction.

use super::Position;
use crate::game::dice::Faces;
use crate::game::format::turn::{Totals, Turn};
use crate::game::tiles::Tiles;

impl Position {
    pub(crate) const fn set_box(&mut self, seat: u8, open: Tiles) {
        self.boxes[seat as usize] = open;
    }

    pub(crate) const fn with_open(mut self, open: Tiles) -> Self {
        self.set_box(self.player(), open);
        self
    }

    pub(crate) const fn with_faces(self, faces: Option<Faces>) -> Self {
        Self { faces, ..self }
    }

    /// The same position with other faces that the rules cannot tell from its own, if there are any.
    /// Which those are varies with the box.
    pub(crate) fn with_like_roll(self) -> Self {
        self.with_faces(self.faces.map(|faces| self.rules.roll_like(faces, self.open().sum())))
    }

    pub(crate) const fn with_turn(self, turn: Turn, totals: Totals) -> Self {
        Self { turn, scores: totals, ..self }
    }

    /// From the start of a duel of two: `player` is to roll, and its rival has the `other` box.
    pub(crate) fn facing(mut self, player: u8, other: Tiles, other_is_finished: bool) -> Self {
        self.set_box(1 - player, other);
        self.turn.player = if other_is_finished { 1 - player } else { player };
        if other_is_finished { self.after_turn() } else { self }
    }
}

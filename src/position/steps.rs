//! The only transition function: what is legal, and where it leads in every format.

use super::Position;
use crate::action::Action;
use crate::dice::Faces;
use crate::error::{Result, refuse};
use crate::format::FormatKind;
use crate::tiles::Tiles;

impl Position {
    /// The position after the mover rolls `faces`. A roll without an answer ends the turn.
    ///
    /// # Errors
    /// [`WrongPhase`](crate::ErrorCode::WrongPhase), or [`InvalidRoll`](crate::ErrorCode::InvalidRoll) for dice that
    /// may not be rolled here.
    pub fn roll(&self, faces: Faces) -> Result<Self> {
        self.check_roll(faces.dice().into())?;
        self.rules.check_faces(faces)?;
        Ok(self.after_roll(faces))
    }

    /// The position after the mover shuts `tiles`.
    ///
    /// # Errors
    /// [`WrongPhase`](crate::ErrorCode::WrongPhase), [`InvalidTiles`](crate::ErrorCode::InvalidTiles) for a tile that
    /// the box never had, or [`IllegalMove`](crate::ErrorCode::IllegalMove) with the reason.
    pub fn shut(&self, tiles: Tiles) -> Result<Self> {
        self.check(Action::Shut(tiles)).map(|()| self.after_shut(tiles))
    }

    /// Refuses an action that is not legal here, with the reason.
    #[inline]
    pub fn check(&self, action: Action) -> Result<()> {
        match (action, self.faces) {
            (Action::Roll(dice), _) => self.check_roll(dice.into()).map(drop),
            (Action::Shut(tiles), Some(faces)) => self.rules.check_move(self.open, faces, tiles),
            (Action::Shut(_), None) => {
                self.check_not_over()?;
                refuse!(WrongPhase, "there is no roll to answer; roll first")
            }
        }
    }

    #[inline]
    pub(crate) fn check_roll(&self, dice: i64) -> Result<u8> {
        self.check_not_over()?;
        match self.faces {
            Some(faces) => refuse!(WrongPhase, "the roll of {} must be answered first; shut tiles", faces.total()),
            None => self.rules.check_dice_for(self.open, dice),
        }
    }

    #[inline]
    pub(crate) fn check_not_over(&self) -> Result<()> {
        if self.over {
            refuse!(WrongPhase, "the game is over");
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn after_roll(mut self, faces: Faces) -> Self {
        if self.rules.is_blocked(self.open, faces) {
            return self.after_turn();
        }
        self.faces = Some(faces);
        self
    }

    #[inline]
    pub(crate) fn after_shut(mut self, tiles: Tiles) -> Self {
        self.open = self.open.without(tiles);
        self.faces = None;
        if self.open.is_empty() {
            return self.after_turn();
        }
        if self.format.kind() == FormatKind::Duel && !self.waiting_finished {
            self.pass_dice();
        }
        self
    }

    /// The position once the mover's turn has ended with the tiles that are open now.
    #[inline]
    pub(crate) fn after_turn(mut self) -> Self {
        self.scores[usize::from(self.player)] += self.rules.score_of(self.open);
        if self.format.kind() == FormatKind::Duel {
            self.over = self.waiting_finished;
            if !self.over {
                self.pass_dice();
                self.waiting_finished = true;
            }
        } else {
            let last_seat = self.player + 1 == self.format.players();
            self.over = self.won_by_shutting() || (last_seat && self.round == self.format.count());
            if !self.over {
                (self.player, self.round) = if last_seat { (0, self.round + 1) } else { (self.player + 1, self.round) };
                self.open = self.rules.tiles();
            }
        }
        self
    }

    fn pass_dice(&mut self) {
        self.player = 1 - self.player;
        std::mem::swap(&mut self.open, &mut self.waiting);
    }
}

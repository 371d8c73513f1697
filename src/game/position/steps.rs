//! The only transition function: what is legal, and where it leads in every format.

use super::Position;
use crate::base::error::{Result, refuse};
use crate::game::action::Action;
use crate::game::dice::Faces;
use crate::game::format::Format;
use crate::game::format::order::Pace;
use crate::game::tiles::Tiles;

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

    /// The position after `action`. A roll needs the `faces` that its dice show, and a move takes none.
    ///
    /// # Errors
    /// As [`roll`](Self::roll) and [`shut`](Self::shut).
    pub fn apply(&self, action: Action, faces: Option<Faces>) -> Result<Self> {
        self.check(action)?;
        match (action, faces) {
            (Action::Shut(tiles), None) => Ok(self.after_shut(tiles)),
            (Action::Shut(_), Some(_)) => refuse!(InvalidArgument, "faces go with a roll, and not with a move"),
            (Action::Roll(dice), Some(faces)) if faces.dice() == dice => self.roll(faces),
            (Action::Roll(_), Some(faces)) => {
                refuse!(InvalidRoll, because WrongNumberOfDice(faces.dice()), "the action is to {action}, but the faces are {faces}")
            }
            (Action::Roll(_), None) => {
                refuse!(InvalidArgument, "a position has no dice, so give the faces of the roll")
            }
        }
    }

    /// The mover's turn as a solo game, from its box and roll. A game that is over is refused.
    pub(crate) fn turn_alone(&self) -> Result<Self> {
        self.check_not_over()?;
        Ok(Self::start(self.rules, Format::SOLO).with_open(self.open()).with_faces(self.faces))
    }

    /// Refuses an action that is not legal here, with the reason.
    #[inline]
    pub fn check(&self, action: Action) -> Result<()> {
        match (action, self.faces) {
            (Action::Roll(dice), _) => self.check_roll(dice.into()).map(drop),
            (Action::Shut(tiles), Some(faces)) => self.rules.check_move(self.open(), faces, tiles),
            (Action::Shut(_), None) => {
                self.check_not_over()?;
                refuse!(WrongPhase, because RollFirst(), "there is no roll to answer; roll first")
            }
        }
    }

    #[inline]
    pub(crate) fn check_roll(&self, dice: i64) -> Result<u8> {
        self.check_not_over()?;
        match self.faces {
            Some(faces) => {
                refuse!(WrongPhase, because AnswerFirst(faces.total()), "the roll of {} must be answered first; shut tiles", faces.total())
            }
            None => self.rules.check_dice_for(self.open(), dice),
        }
    }

    #[inline]
    pub(crate) fn check_not_over(&self) -> Result<()> {
        if self.is_over() {
            refuse!(WrongPhase, because GameOver(), "the game is over");
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn after_roll(mut self, faces: Faces) -> Self {
        if self.rules.is_blocked(self.open(), faces) {
            return self.after_turn();
        }
        self.faces = Some(faces);
        self
    }

    #[inline]
    pub(crate) fn after_shut(self, tiles: Tiles) -> Self {
        let moved = Self { faces: None, ..self.with_open(self.open().without(tiles)) };
        if moved.open().is_empty() {
            moved.after_turn()
        } else {
            Self { turn: self.format.after_move(self.turn), ..moved }
        }
    }

    /// The position once the mover's turn has ended with the tiles that are open now.
    #[inline]
    pub(crate) fn after_turn(mut self) -> Self {
        let (mover, open) = (usize::from(self.player()), self.open());
        self.scores[mover] += self.rules.score_of(open);
        self.turn = self.format.after_turn(self.turn, open.is_empty(), &self.scores);
        self.boxes[mover] = match self.format.pace() {
            Pace::WholeTurns if !self.is_over() => self.rules.tiles(),
            Pace::WholeTurns | Pace::RollByRoll => open,
        };
        self
    }
}

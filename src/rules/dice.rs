//! How many dice may be rolled, and what they can show.

use super::{MoveRule, OneDie, Rules};
use crate::dice::{Faces, Throw};
use crate::error::{ErrorCode, Result, in_range, refuse};
use crate::tiles::Tiles;

impl Rules {
    /// The numbers of dice that may be rolled with `open` tiles, fewer first. A shut box has none.
    ///
    /// # Errors
    /// [`ErrorCode::InvalidTiles`] if a tile is not in this box; likewise for every method that takes open tiles.
    pub fn dice_options(&self, open: Tiles) -> Result<&'static [u8]> {
        self.check_tiles(open)?;
        Ok(if open.is_empty() { &[] } else { self.dice_for(open) })
    }

    #[inline]
    pub(crate) fn dice_for(&self, open: Tiles) -> &'static [u8] {
        static ONE_OR_ALL: [[u8; 2]; Faces::MAX_DICE as usize] = [[1, 1], [1, 2], [1, 3], [1, 4]];
        let both = &ONE_OR_ALL[usize::from(self.dice - 1)];
        let one_allowed = match self.one_die {
            OneDie::Never => false,
            OneDie::HighShut => open.highest() <= self.sides,
            OneDie::LowTotal => open.sum() <= self.sides.into(),
        };
        match (one_allowed && self.dice > 1, self.one_die_forced) {
            (false, _) => &both[1..],
            (true, true) => &both[..1],
            (true, false) => both,
        }
    }

    /// Refuses a number of dice that may not be rolled with `open` tiles.
    #[inline]
    pub(crate) fn check_dice_for(&self, open: Tiles, dice: i64) -> Result<u8> {
        if let Some(&allowed) = self.dice_for(open).iter().find(|&&allowed| i64::from(allowed) == dice) {
            return Ok(allowed);
        }
        let sides = self.sides;
        match (self.check_dice(dice)?, self.one_die) {
            (1, OneDie::LowTotal) => {
                refuse!(InvalidRoll, "one die is allowed once the open tiles add up to {sides} or less")
            }
            (1, _) => refuse!(InvalidRoll, "one die is allowed once no open tile is above {sides}"),
            _ => refuse!(InvalidRoll, "one die is forced with {open:#} open; roll one"),
        }
    }

    pub(crate) fn fewest_dice(&self) -> u8 {
        self.dice_for(Tiles::NONE)[0]
    }

    /// Refuses a number of dice that no box may roll.
    pub(super) fn check_dice(&self, dice: i64) -> Result<u8> {
        match (self.fewest_dice(), self.dice) {
            (fewest, all) if dice == i64::from(fewest) || dice == i64::from(all) => Ok(dice as u8),
            (1, 1) => refuse!(InvalidRoll, "these rules roll 1 die, not {dice}"),
            (1, all) => refuse!(InvalidRoll, "these rules roll 1 die or {all} dice, not {dice}"),
            (_, all) => refuse!(InvalidRoll, "these rules always roll {all} dice, not {dice}"),
        }
    }

    #[inline]
    pub(crate) fn check_faces(&self, faces: Faces) -> Result<()> {
        self.check_dice(faces.dice().into())?;
        let check = |&face: &u8| in_range(face.into(), 1..=self.sides, "a face", ErrorCode::InvalidRoll).map(drop);
        faces.iter().try_for_each(check)
    }

    /// Faces that stand for `throw`. Where only the total matters, that is one die that shows it.
    pub(super) fn faces_of(&self, throw: Throw) -> Result<Faces> {
        match (throw, self.moves) {
            (Throw::Faces(faces), _) => self.check_faces(faces).map(|()| faces),
            (Throw::Total(total), MoveRule::Sum) => {
                let totals = self.fewest_dice()..=self.dice * self.sides;
                in_range(total, totals, "the total", ErrorCode::InvalidRoll).map(|total| Faces::from_fn(1, || total))
            }
            (Throw::Total(total), MoveRule::FaceOrSum) => {
                refuse!(InvalidRoll, "under face_or_sum the faces matter: give each die, not the total {total}")
            }
        }
    }
}

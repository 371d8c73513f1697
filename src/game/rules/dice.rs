//! How many dice may be rolled, and what they can show.

use super::table::{OneDie, Rules};
use crate::base::error::{ErrorCode, Result, given_in_range, refuse};
use crate::base::reason::Reason;
use crate::game::dice::{Faces, Throw};
use crate::game::tiles::Tiles;

#[inline]
pub(crate) fn one_die_and_all(dice: u8) -> &'static [u8; 2] {
    static ONE_AND_ALL: [[u8; 2]; Faces::MAX_DICE as usize] = [[1, 1], [1, 2], [1, 3], [1, 4]];
    &ONE_AND_ALL[usize::from(dice - 1)]
}

impl Rules {
    /// The numbers of dice that may be rolled with `open` tiles, fewer first. A shut box has none.
    ///
    /// # Errors
    /// [`ErrorCode::InvalidTiles`] if a tile is not in this box, or is shut behind an open one;
    /// likewise for every method that takes open tiles.
    pub fn dice_options(&self, open: Tiles) -> Result<&'static [u8]> {
        self.check_box(open)?;
        Ok(if open.is_empty() { &[] } else { self.dice_for(open) })
    }

    #[inline]
    pub(crate) fn dice_for(&self, open: Tiles) -> &'static [u8] {
        let both = one_die_and_all(self.dice);
        let one_allowed = match self.one_die {
            OneDie::Never => false,
            OneDie::HighShut if !self.one_die_after.0.is_empty() => open.0 & self.one_die_after.0.0 == 0,
            OneDie::HighShut => {
                let (front, back) = self.numbers(self.unhidden(open));
                front.union(back).is_subset(Tiles::up_to(self.sides))
            }
            // The front row is always in view, and mostly settles it.
            OneDie::LowTotal if self.front(open).sum() > self.low_total() => false,
            OneDie::LowTotal => self.total_of(self.unhidden(open)) <= self.low_total(),
        };
        match (one_allowed && self.dice > 1, self.one_die_forced) {
            (false, _) => &both[1..],
            (true, true) => &both[..1],
            (true, false) => both,
        }
    }

    #[inline]
    fn low_total(&self) -> u32 {
        self.one_die_limit.unwrap_or(self.sides.into())
    }

    /// Refuses a number of dice that may not be rolled with `open` tiles.
    #[inline]
    pub(crate) fn check_dice_for(&self, open: Tiles, dice: i64) -> Result<u8> {
        if let Some(&allowed) = self.dice_for(open).iter().find(|&&allowed| i64::from(allowed) == dice) {
            return Ok(allowed);
        }
        match self.check_dice(dice)? {
            1 => refuse!(InvalidRoll, because OneDieNotAllowed(open), "one die is allowed {}", self.when_one_die()),
            _ => {
                refuse!(InvalidRoll, because OneDieForced(open), "one die is forced with {:#} open; roll one", self.named(open))
            }
        }
    }

    fn when_one_die(&self) -> String {
        let (tile, tiles) =
            if self.back_row.is_some() { ("tile in view", "tiles in view") } else { ("open tile", "open tiles") };
        match (self.one_die, self.plainest().one_die_after.0) {
            (OneDie::LowTotal, _) => format!("once the {tiles} add up to {} or less", self.low_total()),
            (_, Tiles::NONE) => format!("once no {tile} is above {}", self.sides),
            (_, after) => format!("once {:#} {} shut", self.named(after), if after.len() == 1 { "is" } else { "are" }),
        }
    }

    pub(super) fn dice_in_words(&self) -> String {
        let dice = format!("{} {} with {} sides", self.dice, if self.dice == 1 { "die" } else { "dice" }, self.sides);
        if self.fewest_dice() == self.dice {
            return dice;
        }
        format!("{dice}; one die is {} {}", if self.one_die_forced { "forced" } else { "allowed" }, self.when_one_die())
    }

    pub(super) fn settle_dice(&self) -> Result<()> {
        let (dice, sides, after) = (self.dice, self.sides, self.one_die_after.0);
        if dice * sides > Tiles::HIGHEST {
            refuse!(InvalidRules, because OptionConflict("sides"), "dice times sides must be at most {}, not {dice} x {sides}", Tiles::HIGHEST);
        }
        if !after.is_empty() && self.one_die != OneDie::HighShut {
            refuse!(InvalidRules, because OptionConflict("one_die_after"), "one_die_after goes with one_die high_shut, not {}", self.one_die);
        }
        if self.one_die_limit.is_some() && self.one_die != OneDie::LowTotal {
            refuse!(InvalidRules, because OptionConflict("one_die_limit"), "one_die_limit goes with one_die low_total, not {}", self.one_die);
        }
        self.check_tiles(after).map_err(|error| error.within(ErrorCode::InvalidRules, format_args!("one_die_after")))
    }

    pub(super) fn drop_restated_dice_options(&mut self) {
        self.one_die_limit = self.one_die_limit.filter(|&limit| limit != u32::from(self.sides));
        if self.back_row.is_none() && self.one_die_after.0 == self.tiles.without(Tiles::up_to(self.sides)) {
            self.one_die_after.0 = Tiles::NONE;
        }
    }

    pub(crate) fn fewest_dice(&self) -> u8 {
        self.dice_for(Tiles::NONE)[0]
    }

    /// Refuses a number of dice that no box may roll.
    pub(super) fn check_dice(&self, dice: i64) -> Result<u8> {
        match (self.fewest_dice(), self.dice) {
            (fewest, all) if dice == i64::from(fewest) || dice == i64::from(all) => Ok(dice as u8),
            (1, 1) => refuse!(InvalidRoll, because WrongNumberOfDice(dice), "these rules roll 1 die, not {dice}"),
            (1, all) => {
                refuse!(InvalidRoll, because WrongNumberOfDice(dice), "these rules roll 1 die or {all} dice, not {dice}")
            }
            (_, all) => {
                refuse!(InvalidRoll, because WrongNumberOfDice(dice), "these rules always roll {all} dice, not {dice}")
            }
        }
    }

    #[inline]
    pub(crate) fn check_faces(&self, faces: Faces) -> Result<()> {
        self.check_dice(faces.dice().into())?;
        self.check_sides(faces)
    }

    pub(super) fn check_sides(&self, faces: Faces) -> Result<()> {
        let check = |&face: &u8| {
            given_in_range(face.into(), 1..=self.sides, "a face", ErrorCode::InvalidRoll, Reason::NoSuchFace).map(drop)
        };
        faces.iter().try_for_each(check)
    }

    /// Faces that stand for `throw`. Where only the total matters, that is one die that shows it.
    pub(super) fn faces_of(&self, throw: Throw) -> Result<Faces> {
        match throw {
            Throw::Faces(faces) => self.check_faces(faces).map(|()| faces),
            Throw::Total(total) if self.faces_matter() => {
                let cause = if self.answers.0.is_some() { "these answers" } else { self.moves.name() };
                refuse!(InvalidRoll, because FacesNeeded(total), "under {cause} the faces matter: give each die, not the total {total}")
            }
            Throw::Total(total) => {
                let totals = self.fewest_dice()..=self.dice * self.sides;
                given_in_range(total, totals, "the total", ErrorCode::InvalidRoll, Reason::NoSuchTotal)
                    .map(|total| Faces::from_fn(1, || total))
            }
        }
    }
}

//! Which dice, which rolls with what odds, which moves, what score.
//!
//! Tables elsewhere rely on a few properties that every rule must keep; docs/architecture.md lists them.

mod builder;
mod moves;
mod odds;
mod preset;

pub use builder::RulesBuilder;
pub use moves::Moves;
pub(crate) use odds::Odds;
pub use odds::Outcome;
pub use preset::Preset;

use crate::dice::{Faces, Throw};
use crate::error::{ErrorCode, Result, in_range, refuse};
use crate::json;
use crate::names::named_enum;
use crate::tiles::Tiles;

named_enum! {
    /// What the open tiles cost at the end of a turn. A shut box is 0.
    pub enum Scoring parse("scoring", InvalidRules) {
        /// The tiles added up.
        Sum = "sum",
        /// How many there are.
        Count = "count",
        /// The tiles in rising order, read as one number: 2, 3, 6 is 236.
        Digits = "digits",
    }
}

named_enum! {
    /// When one die may be rolled in place of all.
    pub enum OneDie parse("one_die rule", InvalidRules) {
        /// Never.
        Never = "never",
        /// Once no open tile is above the number of sides.
        HighShut = "high_shut",
        /// Once the open tiles add up to the number of sides or less.
        LowTotal = "low_total",
    }
}

named_enum! {
    /// Which tiles answer a roll.
    pub enum MoveRule parse("moves rule", InvalidRules) {
        /// Any open tiles that add up to the total.
        Sum = "sum",
        /// Exactly one tile, equal to one die or to the total.
        FaceOrSum = "face_or_sum",
    }
}

/// The rules of one turn. The default is the classic game: nine tiles, two dice, the open tiles added up.
///
/// ```
/// use shutthebox::{Rules, Scoring, Tiles};
///
/// let rules = Rules::builder().tile_count(12).scoring(Scoring::Digits).build()?;
/// let moves = rules.legal_moves(Tiles::new([1, 2, 3, 5])?, 5)?;
/// assert_eq!(*moves, [Tiles::new([5])?, Tiles::new([2, 3])?]);
/// assert_eq!(rules.score(Tiles::new([3, 10, 12])?)?, 31012);
/// # Ok::<(), shutthebox::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "RulesBuilder")]
pub struct Rules {
    tiles: Tiles,
    scoring: Scoring,
    one_die: OneDie,
    one_die_forced: bool,
    dice: u8,
    sides: u8,
    moves: MoveRule,
    max_tiles: Option<u8>,
    // Totals span 1 to 24 as tiles do, so the same set serves.
    losing_totals: Tiles,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            tiles: Tiles::up_to(9),
            scoring: Scoring::Sum,
            one_die: OneDie::HighShut,
            one_die_forced: false,
            dice: 2,
            sides: 6,
            moves: MoveRule::Sum,
            max_tiles: None,
            losing_totals: Tiles::NONE,
        }
    }
}

impl Rules {
    /// Starts from the classic rules.
    pub fn builder() -> RulesBuilder {
        Self::default().to_builder()
    }

    /// The tiles that start open.
    pub const fn tiles(&self) -> Tiles {
        self.tiles
    }

    /// What open tiles cost.
    pub const fn scoring(&self) -> Scoring {
        self.scoring
    }

    /// When one die may be rolled.
    pub const fn one_die(&self) -> OneDie {
        self.one_die
    }

    /// Whether one die, where allowed, is the only choice.
    pub const fn one_die_forced(&self) -> bool {
        self.one_die_forced
    }

    /// How many dice there are.
    pub const fn dice(&self) -> u8 {
        self.dice
    }

    /// How many sides each die has.
    pub const fn sides(&self) -> u8 {
        self.sides
    }

    /// Which tiles answer a roll.
    pub const fn moves(&self) -> MoveRule {
        self.moves
    }

    /// The most tiles in one move, if there is a limit.
    pub const fn max_tiles(&self) -> Option<u8> {
        self.max_tiles
    }

    /// The totals that block whatever is open, in rising order.
    pub fn losing_totals(&self) -> Vec<u8> {
        self.losing_totals.iter().collect()
    }

    /// The numbers of dice that may be rolled with `open` tiles, fewer first. A shut box has none.
    ///
    /// # Errors
    /// [`ErrorCode::InvalidTiles`] if a tile is not in this box; likewise for every method that takes open tiles.
    pub fn dice_options(&self, open: Tiles) -> Result<&'static [u8]> {
        self.check_tiles(open)?;
        Ok(if open.is_empty() { &[] } else { self.dice_for(open) })
    }

    /// The score of a turn that ends with `open` tiles.
    pub fn score(&self, open: Tiles) -> Result<u64> {
        self.check_tiles(open).map(|()| self.score_of(open))
    }

    /// How many different boxes there are: two to the power of the number of tiles.
    pub const fn box_count(&self) -> usize {
        1 << self.tiles.len()
    }

    /// The place of a box in a table of values: bit i is set if the i-th lowest tile of the rules is open.
    pub fn index(&self, open: Tiles) -> Result<usize> {
        self.check_tiles(open).map(|()| open.index_in(self.tiles))
    }

    /// Every box, in the order of [`index`](Self::index): the shut one first, the full one last.
    pub fn boxes(&self) -> impl ExactSizeIterator<Item = Tiles> + DoubleEndedIterator + use<> {
        let tiles = self.tiles;
        (0..self.box_count()).map(move |index| tiles.subset(index))
    }

    /// The rules as JSON, with every field.
    pub fn to_json(&self) -> String {
        json::write(self)
    }

    /// Reads rules from JSON. A field that is left out has its default.
    ///
    /// # Errors
    /// [`ErrorCode::InvalidRules`], with the place, for broken JSON, an unknown field or a bad value.
    pub fn from_json(text: &str) -> Result<Self> {
        json::read(text, "rules", ErrorCode::InvalidRules)
    }

    #[inline]
    pub(crate) fn dice_for(&self, open: Tiles) -> &'static [u8] {
        static ONE_OR_ALL: [[u8; 2]; Faces::MOST as usize] = [[1, 1], [1, 2], [1, 3], [1, 4]];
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

    #[inline]
    pub(crate) fn score_of(&self, open: Tiles) -> u64 {
        match self.scoring {
            Scoring::Sum => open.sum().into(),
            Scoring::Count => open.len() as u64,
            Scoring::Digits => {
                open.iter().fold(0, |number, tile| number * if tile < 10 { 10 } else { 100 } + u64::from(tile))
            }
        }
    }

    /// Every score that a box can have, rising.
    pub(crate) fn scores(&self) -> Vec<u64> {
        let mut scores = Vec::new();
        for score in self.boxes().map(|open| self.score_of(open)) {
            if let Err(at) = scores.binary_search(&score) {
                scores.insert(at, score);
            }
        }
        scores
    }

    /// The score of the full box. No box scores more.
    pub fn worst_score(&self) -> u64 {
        self.score_of(self.tiles)
    }

    #[inline]
    pub(crate) fn check_tiles(&self, open: Tiles) -> Result<()> {
        match open.without(self.tiles).iter().next() {
            None => Ok(()),
            Some(tile) => refuse!(InvalidTiles, "tile {tile} is not in this box, which has {:#}", self.tiles),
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

    fn fewest_dice(&self) -> u8 {
        self.dice_for(Tiles::NONE)[0]
    }

    /// Refuses a number of dice that no box may roll.
    fn check_dice(&self, dice: i64) -> Result<u8> {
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
    fn faces_of(&self, throw: Throw) -> Result<Faces> {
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

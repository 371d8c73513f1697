//! Which dice, which rolls with what odds, which moves, what score.
//!
//! The bit masks of the graph and the solvers' sweeps rely on properties of these rules; docs/architecture.md lists them.

mod builder;
mod dice;
mod moves;
mod odds;
mod preset;
mod score;

pub use builder::RulesBuilder;
pub use moves::{Moves, MovesIter};
pub(crate) use odds::Odds;
pub use odds::Outcome;
pub use preset::Preset;

use crate::error::{ErrorCode, Result, refuse};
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
    pub(crate) fn check_tiles(&self, open: Tiles) -> Result<()> {
        match open.without(self.tiles).iter().next() {
            None => Ok(()),
            Some(tile) => refuse!(InvalidTiles, "tile {tile} is not in this box, which has {:#}", self.tiles),
        }
    }
}

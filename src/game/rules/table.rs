//! The options of the rules. A new one goes last, and so does a new value of an enum, whose place is its number in C.

use super::answers::Answers;
use super::builder::RulesBuilder;
use super::points::Points;
use crate::base::names::named_enum;
use crate::game::dice::Faces;
use crate::game::options::{NumberSet, name_fields, option_table};
use crate::game::tiles::Tiles;

const HIGHEST: i64 = Tiles::HIGHEST as i64;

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
        /// The one tile equal to the total, or one tile for each die. Equal faces leave only the total.
        FacesOrTotal = "faces_or_total",
    }
}

named_enum! {
    /// How a second row stands behind the front row 1 to n.
    pub enum BackRow parse("back row", InvalidRules) {
        /// From 1 to n.
        Same = "same",
        /// From n to 1.
        Reversed = "reversed",
    }
}

name_fields!(Scoring, OneDie, MoveRule, BackRow);

option_table! {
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
    #[derive(Clone, Copy, Debug)]
    pub struct Rules, read by Rules(&self) as self, set by RulesBuilder, refused as InvalidRules;

    /// The tiles that start open: a count, for tiles 1 to n, or a list. Each is from 1 to 24.
    tiles: tiles(Tiles) = Tiles::up_to(9), c 1, within |_| 1..=HIGHEST;
    /// What open tiles cost: their `sum`, their `count`, or their `digits` (2, 3, 6 is 236).
    scoring: name(Scoring) = Scoring::Sum, c 2;
    /// When one die may be rolled: `never`, once no open tile is above the sides (`high_shut`), or once their sum is
    /// not (`low_total`).
    one_die: name(OneDie) = OneDie::HighShut, c 3;
    /// Whether one die, where allowed, is the only choice.
    one_die_forced: flag(bool) = false, c 4;
    /// How many dice there are, from 1 to 4.
    dice: number(u8) = 2, c 5, within |_| 1..=Faces::MAX_DICE.into();
    /// How many sides a die has: 2 or more, with dice times sides at most 24.
    sides: number(u8) = 6, c 6, within |_| 2..=HIGHEST;
    /// Which tiles answer a roll: any that add up to the total (`sum`), one equal to a die or to the total
    /// (`face_or_sum`), or the one equal to the total or else one for each die (`faces_or_total`).
    moves: name(MoveRule) = MoveRule::Sum, c 7;
    /// The most tiles in one move, if there is a limit.
    max_tiles: optional_number(u8) = None, c 8, within |_| 1..=HIGHEST;
    /// The totals that block whatever is open.
    losing_totals: numbers(u8) = NumberSet(Tiles::NONE), c 9, called "a losing total",
        within |it| 1..=HIGHEST.min((it.dice * it.sides).into());
    /// Under `high_shut`: one die is allowed once these tiles are shut, whatever else is open.
    one_die_after: numbers(u8) = NumberSet(Tiles::NONE), c 10, called "a one_die_after tile",
        within |_| 1..=HIGHEST;
    /// A second row behind the front row 1 to n: the `same`, or `reversed`. The back tile painted n is tile 12 + n.
    back_row: optional_name(BackRow) = None, c 11;
    /// With a back row: how many times an open front tile counts in the score, from 1 to 9.
    front_weight: number(u8) = 1, c 12, within |_| 1..=9;
    /// Under `low_total`: one die is allowed once the open tiles add up to this or less, in place of the sides.
    one_die_limit: optional_number(u32) = None, c 13, within |_| 1..=300;
    /// The first move of a turn must include this tile. A first roll with no such move blocks.
    first_tile: optional_number(u8) = None, c 14, within |_| 1..=HIGHEST;
    /// With one row: for each of some rolls, given by its faces, what answers it. An entry is a number, for any open
    /// tiles that add up to it, or a list, for exactly those tiles. Any other roll keeps the answers of `moves`.
    answers: table(Answers) = Answers(None), c 15;
    /// Under `sum` scoring: for each of some tiles, what it costs in place of its number, from 1 to 10,000.
    points: table(Points) = Points(None), c 16, called "the points of a tile", within |_| 1..=10_000;
}

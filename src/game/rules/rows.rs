//! Where the tiles stand, in one row or two, and so which boxes there are and how they are numbered.
//!
//! ```text
//!   back, reversed   4  3  2  1   are the tiles  16 15 14 13
//!   front            1  2  3  4                   1  2  3  4
//! ```
//!
//! A box's index has a digit for each column, the first lowest: how many of its tiles are open. So it is in base 2 with
//! one row, and in base 3 with two, where no front tile is open while the one behind it is shut.

use std::fmt;

use super::table::{BackRow, MoveRule, Rules};
use crate::base::error::{ErrorCode, Result, given_in_range, refuse};
use crate::base::reason::Reason;
use crate::game::action::Action;
use crate::game::tiles::Tiles;

/// Also how much higher a back tile is than its paint.
pub(super) const MOST_COLUMNS: u8 = 12;
const FRONT_ROW: Tiles = Tiles::up_to(MOST_COLUMNS);

/// An index in base 3 is converted in two halves.
const HALF: u32 = MOST_COLUMNS as u32 / 2;
const HALF_BOXES: usize = 3usize.pow(HALF);

/// By a set of columns: the number with a digit 1 for each.
static ONES: [u16; 1 << HALF] = {
    let (mut ones, mut columns) = ([0; _], 1);
    while columns < ones.len() {
        ones[columns] = 3 * ones[columns >> 1] + (columns & 1) as u16;
        columns += 1;
    }
    ones
};

/// By a set of columns: its mirror image. Many processors have no instruction for that.
static MIRRORED: [u8; 1 << HALF] = {
    let (mut mirrored, mut columns) = ([0; _], 0);
    while columns < mirrored.len() {
        mirrored[columns] = (columns as u8).reverse_bits() >> (u8::BITS - HALF);
        columns += 1;
    }
    mirrored
};

/// By a number: the columns whose digit is 2, and those whose digit is not 0.
static COLUMNS: [[u8; 2]; HALF_BOXES] = {
    let (mut columns, mut number) = ([[0; 2]; _], 1);
    while number < HALF_BOXES {
        let [front, back] = columns[number / 3];
        columns[number] = [front << 1 | (number % 3 == 2) as u8, back << 1 | (number % 3 != 0) as u8];
        number += 1;
    }
    columns
};

impl Rules {
    /// How many different boxes there are: 2 to the power of the tiles or, with two rows, 3 to that of the columns.
    pub const fn box_count(&self) -> usize {
        if self.back_row.is_some() { 3usize.pow(self.columns()) } else { 1 << self.tiles.len() }
    }

    /// The place of a box in a table of values: bit i is set if the i-th lowest tile of the rules is open. With two
    /// rows, digit i in base 3 is the number of open tiles in column i.
    pub fn index(&self, open: Tiles) -> Result<usize> {
        self.check_box(open).map(|()| self.index_of(open))
    }

    /// Every box, in the order of [`index`](Self::index): the shut one first, the full one last.
    pub fn boxes(&self) -> impl ExactSizeIterator<Item = Tiles> + DoubleEndedIterator + use<> {
        let rules = *self;
        (0..self.box_count()).map(move |index| rules.nth_box(index))
    }

    /// The number that is painted on a tile: the tile itself, or 12 less in a back row.
    ///
    /// # Errors
    /// [`ErrorCode::InvalidTiles`] if it is not in this box.
    pub fn number(&self, tile: impl Into<i64>) -> Result<u8> {
        let tile =
            given_in_range(tile.into(), 1..=Tiles::HIGHEST, "a tile", ErrorCode::InvalidTiles, Reason::NoSuchTile)?;
        self.check_tiles(Tiles::single(tile)).map(|()| self.total_of(Tiles::single(tile)) as u8)
    }

    /// The open tiles that no other hides: those in front, and each back tile whose front tile is shut.
    pub fn in_view(&self, open: Tiles) -> Result<Tiles> {
        self.check_box(open).map(|()| self.unhidden(open))
    }

    /// Each column from left to right, with its tiles from the front to the back.
    pub fn layout(&self) -> Vec<Vec<u8>> {
        let column = |tile| Tiles::single(tile).union(self.behind(Tiles::single(tile))).iter().collect();
        self.front(self.tiles).iter().map(column).collect()
    }

    /// An action in words, which name a back tile as "back 7".
    pub fn describe_action(&self, action: Action) -> String {
        match action {
            Action::Shut(tiles) => format!("shut {}", self.named(tiles)),
            Action::Roll(_) => action.to_string(),
        }
    }

    /// A move lowers the index of any box by its own.
    #[inline]
    pub(crate) fn index_of(&self, tiles: Tiles) -> usize {
        if self.back_row.is_none() {
            return tiles.index_in(self.tiles);
        }
        let ones = |columns: u32| {
            let of_half = |half: u32| usize::from(ONES[half as usize % ONES.len()]);
            of_half(columns) + HALF_BOXES * of_half(columns >> HALF)
        };
        ones(self.front(tiles).0) + ones(self.mirrored(tiles.0 >> MOST_COLUMNS))
    }

    #[inline]
    pub(crate) fn nth_box(&self, index: usize) -> Tiles {
        if self.back_row.is_none() {
            return self.tiles.subset(index);
        }
        let (low, high) = (COLUMNS[index % HALF_BOXES], COLUMNS[index / HALF_BOXES % HALF_BOXES]);
        let row = |row: usize| Tiles(u32::from(low[row]) | u32::from(high[row]) << HALF);
        row(0).union(self.behind(row(1)))
    }

    /// For each column from the left, and each digit that it can have in an index: its open tiles.
    pub(crate) fn columns_by_digit(&self) -> Vec<Vec<Tiles>> {
        let by_digit = |front| match self.behind(front) {
            Tiles::NONE => vec![Tiles::NONE, front],
            back => vec![Tiles::NONE, back, back.union(front)],
        };
        self.front(self.tiles).iter().map(Tiles::single).map(by_digit).collect()
    }

    const fn columns(&self) -> u32 {
        (self.tiles.0 & FRONT_ROW.0).trailing_ones()
    }

    #[inline]
    pub(super) const fn front(&self, tiles: Tiles) -> Tiles {
        if self.back_row.is_some() { Tiles(tiles.0 & FRONT_ROW.0) } else { tiles }
    }

    /// The numbers on the front tiles, and those on the back tiles.
    #[inline]
    pub(super) const fn numbers(&self, tiles: Tiles) -> (Tiles, Tiles) {
        (self.front(tiles), Tiles(tiles.without(self.front(tiles)).0 >> MOST_COLUMNS))
    }

    /// The numbers on the tiles, added up.
    #[inline]
    pub(crate) fn total_of(&self, tiles: Tiles) -> u32 {
        if self.back_row.is_none() {
            return tiles.sum();
        }
        let (front, back) = self.numbers(tiles);
        front.sum() + back.sum()
    }

    /// From columns to the numbers at their backs, and the other way.
    #[inline]
    fn mirrored(&self, columns: u32) -> u32 {
        match self.back_row {
            None => 0,
            Some(BackRow::Same) => columns,
            Some(BackRow::Reversed) => {
                let of_half = |half: u32| u32::from(MIRRORED[half as usize % MIRRORED.len()]);
                (of_half(columns) << HALF | of_half(columns >> HALF)) >> (2 * HALF - self.columns())
            }
        }
    }

    /// The back tiles that these tiles stand in front of.
    #[inline]
    pub(super) fn behind(&self, tiles: Tiles) -> Tiles {
        Tiles(self.mirrored(self.front(tiles).0) << MOST_COLUMNS)
    }

    #[inline]
    pub(super) fn unhidden(&self, open: Tiles) -> Tiles {
        open.without(self.behind(open))
    }

    /// Refuses tiles that these rules do not have.
    #[inline]
    pub(super) fn check_tiles(&self, tiles: Tiles) -> Result<()> {
        match tiles.without(self.tiles).iter().next() {
            None => Ok(()),
            Some(tile) => {
                refuse!(InvalidTiles, because NoSuchTile(tile), "tile {tile} is not in this box, which has {:#}", self.tiles)
            }
        }
    }

    /// Whether some tiles of these rules can be the open ones.
    pub(crate) fn is_box(&self, open: Tiles) -> bool {
        self.behind(open).is_subset(open)
    }

    /// Refuses tiles that cannot be the open ones.
    #[inline]
    pub(crate) fn check_box(&self, open: Tiles) -> Result<()> {
        self.check_tiles(open)?;
        match self.behind(open).without(open) {
            Tiles::NONE => Ok(()),
            shut => {
                refuse!(InvalidTiles, because HiddenTile(shut.highest()), "{:#} cannot be shut behind a tile that is open", self.named(shut))
            }
        }
    }

    /// Adds the back row, unless the tiles list it. `is_counted` means that they were given as a count, of columns.
    pub(super) fn settle_rows(&mut self, is_counted: bool) -> Result<()> {
        if self.back_row.is_none() {
            return Ok(());
        }
        let front = self.front(self.tiles);
        let is_row = front.starts_at_one_without_gaps() && !front.is_empty();
        if !is_row || (self.tiles != front && (is_counted || self.tiles != front.union(self.behind(front)))) {
            refuse!(InvalidRules, because OptionConflict("back_row"), "back_row needs tiles 1 to n in front, with n at most {MOST_COLUMNS}");
        }
        if self.moves != MoveRule::Sum {
            refuse!(InvalidRules, because OptionConflict("back_row"), "back_row goes with sum moves, not {}", self.moves);
        }
        if self.dice * self.sides > MOST_COLUMNS {
            refuse!(InvalidRules, because OptionConflict("back_row"), "back_row takes totals up to {MOST_COLUMNS}, not {} x {}", self.dice, self.sides);
        }
        self.tiles = front.union(self.behind(front));
        Ok(())
    }

    /// Displays as [`Tiles`] do, but a back tile as "back 7".
    pub(crate) const fn named(&self, tiles: Tiles) -> Named {
        let (front, back) = self.numbers(tiles);
        Named { front, back }
    }

    pub(super) fn tiles_in_words(&self) -> String {
        let (mut runs, mut rest) = (String::new(), self.front(self.tiles));
        while let Some(first) = rest.iter().next() {
            let last = (first..).take_while(|&tile| rest.contains(tile)).last().filter(|&it| it > first + 1);
            runs += if runs.is_empty() { "" } else { ", " };
            runs += &last.map_or(first.to_string(), |last| format!("{first}-{last}"));
            rest = rest.without(Tiles::up_to(last.unwrap_or(first)));
        }
        match self.back_row {
            None => runs,
            Some(BackRow::Same) => runs + " in front, and the same behind them",
            Some(BackRow::Reversed) => runs + " in front, and the same in reverse behind them",
        }
    }
}

pub(crate) struct Named {
    front: Tiles,
    back: Tiles,
}

impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (separator, mut is_first) = (if f.alternate() { ", " } else { "+" }, self.front.is_empty());
        if !is_first || self.back.is_empty() {
            self.front.fmt(f)?;
        }
        let mut before = || if std::mem::take(&mut is_first) { "" } else { separator };
        self.back.iter().try_for_each(|number| write!(f, "{}back {number}", before()))
    }
}

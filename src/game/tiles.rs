//! A set of tiles.

use std::cmp::Ordering;
use std::fmt;

use crate::base::error::{ErrorCode, Result, given_in_range, join, refuse};
use crate::base::reason::{Fact, Reason};

/// A set of tiles, each from 1 to 24: the open ones in a box, or the ones that a move shuts.
///
/// Sets compare in canonical order: fewest tiles first, then the larger highest tile, then the larger next highest.
///
/// ```
/// use shutthebox::Tiles;
///
/// let tiles = Tiles::new([5, 3])?;
/// assert_eq!((tiles.sum(), tiles.to_string()), (8, "3+5".to_owned()));
/// assert!(Tiles::new([1, 7])? < tiles);
/// # Ok::<(), shutthebox::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Tiles(pub(crate) u32);

/// The sum of the tiles in each of a set's three bytes.
static BYTE_SUMS: [[u8; 256]; 3] = {
    let mut sums = [[0; 256]; 3];
    let mut at = 0;
    while at < 3 * 256 {
        let (byte, bits) = (at / 256, at % 256);
        if bits > 0 {
            sums[byte][bits] = sums[byte][bits & (bits - 1)] + (8 * byte as u32 + bits.trailing_zeros() + 1) as u8;
        }
        at += 1;
    }
    sums
};

impl Tiles {
    /// No tile: a shut box.
    pub const NONE: Self = Self(0);
    /// The highest tile that a box can have.
    pub const HIGHEST: u8 = 24;

    /// The set of these tiles, given in any order.
    ///
    /// # Errors
    /// [`ErrorCode::InvalidTiles`] for a number outside 1 to 24, or one given twice.
    pub fn new(tiles: impl IntoIterator<Item: Into<i64>>) -> Result<Self> {
        tiles.into_iter().try_fold(Self::NONE, |set, tile| set.with_new(tile.into()))
    }

    #[inline]
    fn with_new(self, tile: i64) -> Result<Self> {
        let tile = given_in_range(tile, 1..=Self::HIGHEST, "a tile", ErrorCode::InvalidTiles, Reason::NoSuchTile)?;
        if self.contains(tile) {
            refuse!(InvalidTiles, because RepeatedTile(tile), "tile {tile} is given twice; a box has one of each");
        }
        Ok(self.union(Self::single(tile)))
    }

    /// The set whose tile n is bit n of `bits`.
    ///
    /// # Errors
    /// [`ErrorCode::InvalidTiles`] if bit 0 or a bit above 24 is set.
    #[inline]
    pub fn from_bits(bits: u32) -> Result<Self> {
        match bits & !Self::up_to(Self::HIGHEST).to_bits() {
            0 => Ok(Self(bits >> 1)),
            stray => Self::new([stray.trailing_zeros()]),
        }
    }

    /// The set as a word in which bit n stands for tile n.
    #[inline]
    pub const fn to_bits(self) -> u32 {
        self.0 << 1
    }

    pub(crate) const fn up_to(highest: u8) -> Self {
        Self((1 << highest) - 1)
    }

    pub(crate) const fn single(tile: u8) -> Self {
        Self(1 << (tile - 1))
    }

    /// Whether `tile` is in the set.
    #[inline]
    pub const fn contains(self, tile: u8) -> bool {
        tile >= 1 && tile <= Self::HIGHEST && self.0 & Self::single(tile).0 != 0
    }

    /// Whether every tile of this set is in `other`.
    #[inline]
    pub const fn is_subset(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }

    /// The tiles that are not in `other`.
    #[inline]
    #[must_use]
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// The tiles in either set.
    #[inline]
    #[must_use]
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// How many tiles there are.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there is no tile.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The tiles added up.
    #[inline(always)]
    pub fn sum(self) -> u32 {
        let sum_of = |byte: usize| u32::from(BYTE_SUMS[byte][(self.0 >> (8 * byte)) as usize % 256]);
        sum_of(0) + sum_of(1) + sum_of(2)
    }

    /// The highest tile, or 0 if there is none.
    #[inline]
    pub(crate) const fn highest(self) -> u8 {
        (u32::BITS - self.0.leading_zeros()) as u8
    }

    /// The tiles in rising order.
    #[inline]
    pub const fn iter(self) -> TilesIter {
        TilesIter(self)
    }

    /// The number of this subset among all subsets of `all`: bit i stands for the i-th lowest tile of `all`.
    #[inline(always)]
    pub(crate) fn index_in(self, all: Self) -> usize {
        if all.starts_at_one_without_gaps() {
            return self.0 as usize;
        }
        self.index_among_gaps(all)
    }

    #[inline]
    fn index_among_gaps(self, all: Self) -> usize {
        all.iter().enumerate().map(|(bit, tile)| usize::from(self.contains(tile)) << bit).sum()
    }

    /// The inverse of [`index_in`](Self::index_in). Bits beyond the last tile are ignored.
    #[inline(always)]
    pub(crate) fn subset(self, index: usize) -> Self {
        if self.starts_at_one_without_gaps() {
            return Self(index as u32 & self.0);
        }
        self.subset_among_gaps(index)
    }

    #[inline]
    fn subset_among_gaps(self, index: usize) -> Self {
        Self(self.iter().enumerate().map(|(bit, tile)| (index as u32 >> bit & 1) << (tile - 1)).sum())
    }

    #[inline]
    pub(crate) const fn starts_at_one_without_gaps(self) -> bool {
        self.0 & (self.0 + 1) == 0
    }
}

impl IntoIterator for Tiles {
    type Item = u8;
    type IntoIter = TilesIter;

    fn into_iter(self) -> TilesIter {
        self.iter()
    }
}

/// Yields [`Tiles`] in rising order.
#[derive(Clone, Debug)]
pub struct TilesIter(Tiles);

impl Iterator for TilesIter {
    type Item = u8;

    #[inline]
    fn next(&mut self) -> Option<u8> {
        let Self(Tiles(rest)) = self;
        let lowest = std::num::NonZero::new(*rest)?.trailing_zeros() as u8 + 1;
        *rest &= *rest - 1;
        Some(lowest)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl ExactSizeIterator for TilesIter {}

impl Ord for Tiles {
    fn cmp(&self, other: &Self) -> Ordering {
        self.len().cmp(&other.len()).then(other.0.cmp(&self.0))
    }
}

impl PartialOrd for Tiles {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// `3+5`, as a move is written; with `{:#}`, `3, 5`, as a box is.
impl fmt::Display for Tiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() { f.write_str("none") } else { join(f, self.iter(), if f.alternate() { ", " } else { "+" }) }
    }
}

impl fmt::Debug for Tiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

impl serde::Serialize for Tiles {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de> serde::Deserialize<'de> for Tiles {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(Vec::<i64>::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

impl From<Tiles> for Fact {
    fn from(tiles: Tiles) -> Self {
        Self::Numbers(tiles.iter().collect())
    }
}

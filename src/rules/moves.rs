//! Which tiles answer a roll.

use std::ops::Deref;

use arrayvec::ArrayVec;

use super::{MoveRule, Rules};
use crate::dice::{Faces, Throw};
use crate::error::{Result, refuse};
use crate::tiles::Tiles;

/// 24 is the sum of distinct tiles in this many ways, and no smaller total in more.
const MOST_MOVES: usize = 122;
/// Seven distinct tiles add up to more than 24.
const MOST_TILES: u8 = 6;

/// Legal moves in canonical order. Derefs to a slice.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Moves(ArrayVec<Tiles, MOST_MOVES>);

impl Deref for Moves {
    type Target = [Tiles];

    #[inline]
    fn deref(&self) -> &[Tiles] {
        &self.0
    }
}

impl IntoIterator for Moves {
    type Item = Tiles;
    type IntoIter = MovesIter;

    fn into_iter(self) -> MovesIter {
        MovesIter(self.0.into_iter())
    }
}

impl<'a> IntoIterator for &'a Moves {
    type Item = &'a Tiles;
    type IntoIter = std::slice::Iter<'a, Tiles>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

/// Yields [`Moves`] in canonical order.
#[derive(Clone, Debug)]
pub struct MovesIter(arrayvec::IntoIter<Tiles, MOST_MOVES>);

impl Iterator for MovesIter {
    type Item = Tiles;

    fn next(&mut self) -> Option<Tiles> {
        self.0.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl ExactSizeIterator for MovesIter {}

/// Every set of tiles that adds up to 24 or less, by sum and then in canonical order.
struct Sums {
    sets: [Tiles; 761],
    len: usize,
    ends: [usize; Tiles::HIGHEST as usize + 1],
}

static SUMS: Sums = {
    let mut sums = Sums { sets: [Tiles::NONE; _], len: 0, ends: [0; _] };
    let mut total = 1;
    while total <= Tiles::HIGHEST {
        let mut count = 1;
        while count <= MOST_TILES {
            sums.add(Tiles::NONE, count, total, total);
            count += 1;
        }
        sums.ends[total as usize] = sums.len;
        total += 1;
    }
    sums
};

impl Sums {
    /// Adds each way to extend `chosen` by `count` tiles, none above `highest`, that add up to `rest`.
    const fn add(&mut self, chosen: Tiles, count: u8, rest: u8, highest: u8) {
        if count == 0 && rest == 0 {
            self.sets[self.len] = chosen;
            self.len += 1;
        }
        let mut tile = if highest < rest { highest } else { rest };
        while count > 0 && tile > 0 {
            self.add(chosen.union(Tiles::single(tile)), count - 1, rest - tile, tile - 1);
            tile -= 1;
        }
    }

    #[inline]
    fn of(&self, total: u8) -> &[Tiles] {
        &self.sets[self.ends[usize::from(total) - 1]..self.ends[usize::from(total)]]
    }
}

/// Each tile alone, the highest first.
static SINGLES: [Tiles; Tiles::HIGHEST as usize] = {
    let mut singles = [Tiles::NONE; _];
    let mut at = 0;
    while at < Tiles::HIGHEST {
        singles[at as usize] = Tiles::single(Tiles::HIGHEST - at);
        at += 1;
    }
    singles
};

impl Rules {
    /// Every way to answer a roll, given as a total or as [`Faces`], in canonical order. None means blocked.
    ///
    /// # Errors
    /// [`ErrorCode::InvalidRoll`](crate::ErrorCode::InvalidRoll) for a roll that these dice cannot show, and for a bare
    /// total under [`MoveRule::FaceOrSum`].
    pub fn legal_moves(&self, open: Tiles, roll: impl Into<Throw>) -> Result<Moves> {
        self.check_tiles(open)?;
        self.faces_of(roll.into()).map(|faces| self.moves_for(open, faces))
    }

    #[inline]
    pub(crate) fn moves_for(&self, open: Tiles, faces: Faces) -> Moves {
        Moves(self.answers(open, faces).collect())
    }

    /// The legal moves in canonical order. This is the rule: all else asks here.
    #[inline]
    pub(crate) fn answers(&self, open: Tiles, faces: Faces) -> impl Iterator<Item = Tiles> + Clone + use<> {
        let total = faces.total();
        let (candidates, usable) = match self.moves {
            _ if self.losing_totals.contains(total) => (&[][..], open),
            MoveRule::Sum => (SUMS.of(total), open),
            MoveRule::FaceOrSum => {
                let shown = faces.iter().fold(Tiles::single(total), |shown, &face| shown.union(Tiles::single(face)));
                (&SINGLES[usize::from(Tiles::HIGHEST - total)..], Tiles(open.0 & shown.0))
            }
        };
        let few_enough = match self.max_tiles {
            Some(most) => candidates.partition_point(|tiles| tiles.len() <= most.into()),
            None => candidates.len(),
        };
        candidates[..few_enough].iter().copied().filter(move |tiles| tiles.is_subset(usable))
    }

    #[inline]
    pub(crate) fn is_blocked(&self, open: Tiles, faces: Faces) -> bool {
        self.answers(open, faces).next().is_none()
    }

    /// Refuses `tiles`, with the reason, unless they answer a roll that is not blocked.
    #[inline]
    pub(crate) fn check_move(&self, open: Tiles, faces: Faces, tiles: Tiles) -> Result<()> {
        if self.answers(open, faces).any(|answer| answer == tiles) { Ok(()) } else { self.explain(open, faces, tiles) }
    }

    #[cold]
    fn explain(&self, open: Tiles, faces: Faces, tiles: Tiles) -> Result<()> {
        self.check_tiles(tiles)?;
        let (total, count) = (faces.total(), tiles.len());
        if let Some(tile) = tiles.without(open).iter().next() {
            refuse!(IllegalMove, "tile {tile} is already shut; the open tiles are {open:#}");
        }
        match (self.moves, self.max_tiles) {
            _ if count == 0 => refuse!(IllegalMove, "the roll of {total} has an answer, so shut at least one tile"),
            (MoveRule::FaceOrSum, _) => {
                refuse!(IllegalMove, "shut one tile equal to a face of {faces} or to the total {total}, not {tiles}")
            }
            (_, Some(most)) if count > most.into() => {
                refuse!(IllegalMove, "{tiles} is {count} tiles, but a move may shut at most {most}")
            }
            _ if count == 1 => refuse!(IllegalMove, "tile {tiles} does not match the roll of {total}"),
            _ => refuse!(IllegalMove, "tiles {tiles} add up to {}, but the roll is {total}", tiles.sum()),
        }
    }
}

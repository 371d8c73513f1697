//! Which tiles answer a roll.

use std::ops::Deref;

use arrayvec::ArrayVec;

use super::sums::{OF_ONE_ROW, OF_TWO_ROWS, SINGLES};
use super::table::{MoveRule, Rules};
use crate::base::error::{ErrorCode, Result, refuse};
use crate::game::dice::{Faces, Throw};
use crate::game::tiles::Tiles;

/// For one roll. Built-in rules have up to 122, and `arithmetic` with twelve tiles has 137.
pub(super) const MOST_MOVES: usize = 256;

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

impl Rules {
    /// Every way to answer a roll, given as a total or as [`Faces`], in canonical order. None means blocked.
    ///
    /// # Errors
    /// [`ErrorCode::InvalidRoll`] for a roll that these dice cannot show, and for a bare
    /// total where the [faces matter](Self::faces_matter).
    pub fn legal_moves(&self, open: Tiles, roll: impl Into<Throw>) -> Result<Moves> {
        self.check_box(open)?;
        self.faces_of(roll.into()).map(|faces| self.moves_for(open, faces))
    }

    #[inline]
    pub(crate) fn moves_for(&self, open: Tiles, faces: Faces) -> Moves {
        Moves(self.each_legal_move(open, faces).collect())
    }

    /// Whether rolls with the same total can have different answers.
    pub const fn faces_matter(&self) -> bool {
        match self.moves {
            MoveRule::Sum => self.answers.0.is_some(),
            MoveRule::FaceOrSum | MoveRule::FacesOrTotal => true,
        }
    }

    /// The moves that may answer a roll in some box, in canonical order.
    #[inline]
    pub(crate) fn all_moves(&self, faces: Faces) -> impl Iterator<Item = Tiles> + Clone + use<> {
        self.moves_among(self.tiles, faces)
    }

    /// The legal moves in canonical order. This is the rule: all else asks here.
    #[inline]
    pub(crate) fn each_legal_move(&self, open: Tiles, faces: Faces) -> impl Iterator<Item = Tiles> + Clone + use<> {
        let (rules, required) = (*self, self.required(open));
        self.moves_among(open, faces).filter(move |&tiles| rules.uncovers(open, tiles) && required.is_subset(tiles))
    }

    /// Whether these tiles are open, and so placed that one move can shut them. Each column decides that for its part.
    #[inline]
    pub(crate) fn can_reach(&self, open: Tiles, tiles: Tiles) -> bool {
        tiles.is_subset(open) && self.uncovers(open, tiles)
    }

    /// Whether each of the tiles that is hidden comes with the one in front of it.
    #[inline]
    fn uncovers(&self, open: Tiles, tiles: Tiles) -> bool {
        match Tiles(tiles.0 & self.behind(open).0) {
            Tiles::NONE => true,
            hidden => hidden.is_subset(self.behind(tiles)),
        }
    }

    /// What a move must include. Every move shuts a tile, so a turn's first is the one in the full box.
    #[inline]
    fn required(&self, open: Tiles) -> Tiles {
        self.first_tile.filter(|_| open == self.tiles).map_or(Tiles::NONE, Tiles::single)
    }

    pub(super) fn settle_moves(&self) -> Result<()> {
        let within = |error: crate::Error| error.within(ErrorCode::InvalidRules, format_args!("first_tile"));
        self.check_tiles(self.required(self.tiles)).map_err(within)
    }

    /// The sets of these tiles that fit a roll, wherever they stand.
    #[inline]
    fn moves_among(&self, tiles: Tiles, faces: Faces) -> impl Iterator<Item = Tiles> + Clone + use<> {
        let total = faces.total();
        let shown = || faces.iter().fold(Tiles::single(total), |shown, &face| shown.union(Tiles::single(face)));
        let (candidates, usable) = match (self.moves, self.own_row(faces)) {
            _ if self.losing_totals.0.contains(total) => (&[][..], tiles),
            (_, Some(row)) => (&row.moves[..], tiles),
            (MoveRule::Sum, _) if self.back_row.is_some() => (OF_TWO_ROWS.of(total), tiles),
            (MoveRule::Sum, _) => (OF_ONE_ROW.of(total), tiles),
            (MoveRule::FaceOrSum, _) => (&SINGLES[usize::from(Tiles::HIGHEST - total)..], Tiles(tiles.0 & shown().0)),
            // Faces add up to the total only if each die has a tile of its own.
            (MoveRule::FacesOrTotal, _) => (OF_ONE_ROW.of(total), Tiles(tiles.0 & shown().0)),
        };
        let few_enough = match self.max_tiles {
            Some(most) => candidates.partition_point(|tiles| tiles.len() <= most.into()),
            None => candidates.len(),
        };
        candidates[..few_enough].iter().copied().filter(move |tiles| tiles.is_subset(usable))
    }

    #[inline]
    pub(crate) fn is_blocked(&self, open: Tiles, faces: Faces) -> bool {
        self.each_legal_move(open, faces).next().is_none()
    }

    /// Refuses `tiles`, with the reason, unless they answer a roll that is not blocked.
    #[inline]
    pub(crate) fn check_move(&self, open: Tiles, faces: Faces, tiles: Tiles) -> Result<()> {
        if self.each_legal_move(open, faces).any(|answer| answer == tiles) {
            Ok(())
        } else {
            self.explain(open, faces, tiles)
        }
    }

    #[cold]
    fn explain(&self, open: Tiles, faces: Faces, tiles: Tiles) -> Result<()> {
        self.check_tiles(tiles)?;
        let (total, count, named) = (faces.total(), tiles.len(), self.named(tiles));
        let (sum, first) =
            (self.total_of(tiles), |tiles: Tiles| tiles.iter().next().map(|it| (it, self.named(Tiles::single(it)))));
        if let Some((tile, named)) = first(tiles.without(open)) {
            refuse!(IllegalMove, because AlreadyShut(tile), "tile {named} is already shut; the open tiles are {:#}", self.named(open));
        }
        if let Some((tile, named)) = first(Tiles(tiles.0 & self.behind(open.without(tiles)).0)) {
            refuse!(IllegalMove, because HiddenTile(tile), "tile {named} is behind an open tile; shut that first, or in the same move");
        }
        match (self.moves, self.max_tiles) {
            _ if count == 0 => {
                refuse!(IllegalMove, because NoTiles(total), "the roll of {total} has an answer, so shut at least one tile")
            }
            _ if !self.required(open).is_subset(tiles) => {
                refuse!(IllegalMove, because FirstTileMissing(self.required(open).highest()), "the first move of a turn must include tile {}", self.named(self.required(open)))
            }
            (_, most) if most.is_none_or(|most| count <= most.into()) && self.own_row(faces).is_some() => {
                refuse!(IllegalMove, because NotAnAnswer(tiles, faces, total), "{named} does not answer {faces}, which takes {}", self.own_answers_in_words(faces))
            }
            (MoveRule::FaceOrSum, _) if self.own_row(faces).is_none() => {
                refuse!(IllegalMove, because NotFaceOrSum(tiles, faces, total), "shut one tile equal to a face of {faces} or to the total {total}, not {tiles}")
            }
            (_, Some(most)) if count > most.into() => {
                refuse!(IllegalMove, because TooManyTiles(tiles, most), "{named} is {count} tiles, but a move may shut at most {most}")
            }
            (MoveRule::FacesOrTotal, _) => {
                refuse!(
                    IllegalMove, because NotFacesOrTotal(tiles, faces, total),
                    "shut the tile equal to the total {total} or one for each face of {faces}, not {tiles}"
                )
            }
            _ if count == 1 => {
                refuse!(IllegalMove, because WrongSum(tiles, sum, total), "tile {named} does not match the roll of {total}")
            }
            _ => {
                refuse!(IllegalMove, because WrongSum(tiles, sum, total), "tiles {named} add up to {sum}, but the roll is {total}")
            }
        }
    }

    pub(super) fn moves_in_words(&self) -> String {
        let mut words = match (self.moves, self.max_tiles) {
            (MoveRule::FaceOrSum, _) => "one tile, equal to a face or to the total".to_owned(),
            (_, Some(1)) => "one tile, equal to the total".to_owned(),
            (MoveRule::FacesOrTotal, Some(most)) if most < self.dice => "one tile, equal to the total".to_owned(),
            (MoveRule::FacesOrTotal, _) => {
                "one tile equal to the total, or one for each die if they all differ".to_owned()
            }
            (MoveRule::Sum, Some(most)) => format!("up to {most} tiles that add up to the total"),
            (MoveRule::Sum, None) => "any tiles that add up to the total".to_owned(),
        };
        if self.answers.0.is_some() {
            words = self.own_moves_in_words(&words);
        }
        if self.back_row.is_some() {
            words += "; a back tile once the one in front of it is shut, or together with that";
        }
        if self.first_tile.is_some() {
            words += &format!("; the first of a turn must include {}", self.named(self.required(self.tiles)));
        }
        if !self.losing_totals.0.is_empty() {
            words += &format!("; a total of {} ends the turn", self.losing_totals.0.to_string().replace('+', " or "));
        }
        words
    }
}

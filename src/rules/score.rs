//! What open tiles cost.

use super::{Rules, Scoring};
use crate::error::Result;
use crate::tiles::Tiles;

impl Rules {
    /// The score of a turn that ends with `open` tiles.
    pub fn score(&self, open: Tiles) -> Result<u64> {
        self.check_tiles(open).map(|()| self.score_of(open))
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
}

//! What open tiles cost.

use std::collections::BTreeSet;

use super::table::{Rules, Scoring};
use crate::base::error::{Result, refuse};
use crate::game::tiles::Tiles;

/// With more, a score would not be exact as a float.
const HIGHEST_DIGITS_TILE: u8 = 12;

impl Rules {
    /// The score of a turn that ends with `open` tiles.
    pub fn score(&self, open: Tiles) -> Result<u64> {
        self.check_box(open).map(|()| self.score_of(open))
    }

    #[inline]
    pub(crate) fn score_of(&self, open: Tiles) -> u64 {
        if let Some(table) = self.points.0 {
            return self.score_by_points(&table, open);
        }
        if self.back_row.is_none() {
            return self.score_of_row(open);
        }
        let (front, back) = self.numbers(open);
        u64::from(self.front_weight) * self.score_of_row(front) + self.score_of_row(back)
    }

    #[inline]
    fn score_of_row(&self, open: Tiles) -> u64 {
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
        if self.scoring == Scoring::Digits {
            return BTreeSet::from_iter(self.boxes().map(|open| self.score_of(open))).into_iter().collect();
        }
        // Under the other scorings each column adds its own part, so the boxes need not be gone through.
        let add_column = |sums: Vec<u64>, column: Vec<Tiles>| {
            let mut sums: Vec<_> =
                column.iter().flat_map(|&open| sums.iter().map(move |sum| sum + self.score_of(open))).collect();
            sums.sort_unstable();
            sums.dedup();
            sums
        };
        self.columns_by_digit().into_iter().fold(vec![0], add_column)
    }

    /// The score of the full box. No box scores more.
    pub fn worst_score(&self) -> u64 {
        self.score_of(self.tiles)
    }

    pub(super) fn settle_score(&self) -> Result<()> {
        let highest = self.tiles.highest();
        match (self.scoring, self.back_row) {
            (_, None) if self.front_weight != 1 => {
                refuse!(InvalidRules, because OptionConflict("front_weight"), "front_weight needs a back_row")
            }
            (Scoring::Digits, Some(_)) => {
                refuse!(InvalidRules, because OptionConflict("back_row"), "back_row goes with sum or count scoring, not digits")
            }
            (Scoring::Digits, None) if highest > HIGHEST_DIGITS_TILE => {
                refuse!(InvalidRules, because OptionConflict("scoring"), "digits scoring takes tiles up to {HIGHEST_DIGITS_TILE}, not {highest}")
            }
            _ => Ok(()),
        }
    }

    pub(super) fn score_in_words(&self) -> String {
        let words = match self.scoring {
            Scoring::Sum => "the open tiles are added up",
            Scoring::Count => "the open tiles are counted",
            Scoring::Digits => "the open tiles are read as one number",
        };
        match self.front_weight {
            1 => format!("{words}{}", self.points_in_words()),
            weight => format!("{words}, those in front {weight} times{}", self.points_in_words()),
        }
    }
}

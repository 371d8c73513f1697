//! The totals that one seat may have, each with its chance, and what another turn makes of them.

use crate::base::error::Result;
use crate::base::memory;
use crate::policy::forward::TurnEnd;

/// So many places of scratch for each sum are still quicker than sorting the sums.
const PLACES_A_SUM: u64 = 16;

/// Rising totals with their chances. These add up to less than 1 where other things can happen too.
pub(super) type Spread = Vec<(u64, f64)>;

/// The totals that are told apart: each is rounded to so many leading bits. With 3 bits they are
/// 0, 1, ... 7, 8, 10, 12, 14, 16, 20, 24 and so on. It is all done in integers, so every platform gets the same.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Grid {
    pub bits: u32,
}

impl Grid {
    /// No total has so many bits.
    pub const EXACT: Self = Self { bits: 63 };

    /// The place of the nearest total of the grid.
    #[inline]
    fn place(self, total: u64) -> u64 {
        let dropped_bits = (u64::BITS - total.leading_zeros()).saturating_sub(self.bits);
        (u64::from(dropped_bits) << (self.bits - 1)) + ((total + (1 << dropped_bits >> 1)) >> dropped_bits)
    }

    fn total(self, place: u64) -> u64 {
        let dropped_bits = (place >> (self.bits - 1)).saturating_sub(1);
        (place - (dropped_bits << (self.bits - 1))) << dropped_bits
    }

    #[inline]
    pub fn round(self, total: u64) -> u64 {
        if self == Self::EXACT { total } else { self.total(self.place(total)) }
    }

    /// The totals after one more turn, which has these `ends`.
    pub fn add(self, spread: &[(u64, f64)], ends: &[TurnEnd]) -> Result<Spread> {
        let (Some(lowest), Some(highest)) = (spread.first().zip(ends.first()), spread.last().zip(ends.last())) else {
            return Ok(Spread::new());
        };
        let [first, last] = [lowest, highest].map(|(&(total, _), end)| self.place(total + end.score));
        if last - first > PLACES_A_SUM * (spread.len() * ends.len()) as u64 {
            return self.add_by_sorting(spread, ends);
        }
        let mut chances = memory::zeroed::<f64>((last - first + 1) as usize)?;
        for end in ends {
            for &(total, chance) in spread {
                let place = if self == Self::EXACT { total + end.score } else { self.place(total + end.score) };
                chances[(place - first) as usize] += chance * end.chance;
            }
        }
        let mut sums = memory::with_room(chances.iter().filter(|&&chance| chance > 0.0).count() as u64)?;
        sums.extend(
            (first..)
                .zip(chances)
                .filter(|&(_, chance)| chance > 0.0)
                .map(|(place, chance)| (self.total(place), chance)),
        );
        Ok(sums)
    }

    fn add_by_sorting(self, spread: &[(u64, f64)], ends: &[TurnEnd]) -> Result<Spread> {
        let mut sums: Spread = memory::with_room((spread.len() * ends.len()) as u64)?;
        for end in ends {
            sums.extend(spread.iter().map(|&(total, chance)| (self.round(total + end.score), chance * end.chance)));
        }
        // Sorted by the chances too, so that the order in which they are added up is fixed.
        sums.sort_unstable_by_key(|&(total, chance)| (total, chance.to_bits()));
        sums.dedup_by(|later, earlier| {
            let is_same = later.0 == earlier.0;
            earlier.1 += if is_same { later.1 } else { 0.0 };
            is_same
        });
        Ok(sums)
    }
}

/// The chance of any of these totals.
pub(super) fn chance_of_any(spread: &[(u64, f64)]) -> f64 {
    spread.iter().fold(0.0, |sum, (_, chance)| sum + chance)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn totals_are_rounded_to_their_leading_bits() {
        let grid = Grid { bits: 3 };
        assert_eq!(
            (0..13).map(|place| grid.total(place)).collect::<Vec<_>>(),
            [0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16]
        );
        assert_eq!([7, 9, 15, 17, 18, 1000].map(|total| grid.round(total)), [7, 10, 16, 16, 20, 1024]);
    }

    #[test]
    fn both_ways_to_add_agree() {
        let ends = [(0, 0.5), (3, 0.25), (9, 0.25)].map(|(score, chance)| TurnEnd { score, chance });
        let spread = [(1, 0.5), (4, 0.5)];
        assert_eq!(
            Grid::EXACT.add(&spread, &ends).unwrap(),
            [(1, 0.25), (4, 0.375), (7, 0.125), (10, 0.125), (13, 0.125)]
        );
        for grid in [Grid::EXACT, Grid { bits: 2 }] {
            assert_eq!(grid.add(&spread, &ends).unwrap(), grid.add_by_sorting(&spread, &ends).unwrap());
        }
    }
}

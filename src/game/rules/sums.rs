//! Every set of tiles with each total, in canonical order.

use super::rows::MOST_COLUMNS;
use crate::game::tiles::Tiles;

/// Seven distinct tiles add up to more than 24, and seven of two rows to more than 12.
const MOST_TILES: u8 = 6;

pub(super) static OF_ONE_ROW: Sums<761> = Sums::new(Tiles::HIGHEST);
pub(super) static OF_TWO_ROWS: Sums<597> = Sums::new(MOST_COLUMNS);

pub(super) struct Sums<const SETS: usize> {
    sets: [Tiles; SETS],
    len: usize,
    /// By total.
    ends: [usize; Tiles::HIGHEST as usize + 1],
    /// The highest total, and the highest number on a tile. Higher tiles are numbered from 1 again.
    row: u8,
}

impl<const SETS: usize> Sums<SETS> {
    const fn new(row: u8) -> Self {
        let mut sums = Self { sets: [Tiles::NONE; _], len: 0, ends: [0; _], row };
        let mut total = 1;
        while total <= row {
            let mut count = 1;
            while count <= MOST_TILES {
                sums.add(Tiles::NONE, count, total, Tiles::HIGHEST);
                count += 1;
            }
            sums.ends[total as usize] = sums.len;
            total += 1;
        }
        assert!(sums.len == SETS);
        sums
    }

    /// Adds each way to extend `chosen` by `count` tiles, none above `highest`, whose numbers add up to `rest`.
    const fn add(&mut self, chosen: Tiles, count: u8, rest: u8, highest: u8) {
        if count == 0 && rest == 0 {
            self.sets[self.len] = chosen;
            self.len += 1;
        }
        let mut tile = highest;
        while count > 0 && rest > 0 && tile > 0 {
            if let Some(rest) = rest.checked_sub((tile - 1) % self.row + 1) {
                self.add(chosen.union(Tiles::single(tile)), count - 1, rest, tile - 1);
            }
            tile -= 1;
        }
    }

    #[inline]
    pub fn of(&self, total: u8) -> &[Tiles] {
        &self.sets[self.ends[usize::from(total) - 1]..self.ends[usize::from(total)]]
    }
}

/// Each tile alone, the highest first.
pub(super) static SINGLES: [Tiles; Tiles::HIGHEST as usize] = {
    let mut singles = [Tiles::NONE; _];
    let mut at = 0;
    while at < Tiles::HIGHEST {
        singles[at as usize] = Tiles::single(Tiles::HIGHEST - at);
        at += 1;
    }
    singles
};

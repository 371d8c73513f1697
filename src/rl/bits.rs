//! Rows of 0 and 1 for a whole batch, written from bits by vector code.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i8x64, mask8x64};

use crate::base::work::Instructions;

pub(super) const WORD: usize = u64::BITS as usize;
/// A word and a short tail. That holds the actions of one row with two six-sided dice and the usual moves, and is
/// written a quarter sooner than two words.
pub(super) const WIDE: usize = WORD + u16::BITS as usize;

/// Writes an entry for each bit of each of the `words`, the lowest first, from the place that comes with it and as far
/// as there is room. The places must rise: a word that has too many bits is overwritten by the next.
pub(super) fn write_words(instructions: Instructions, words: impl Iterator<Item = (usize, u64)>, entries: &mut [i8]) {
    dispatch!(instructions, simd => for (place, word) in words {
        put(&mut entries[place..], spread(simd, word));
    });
}

/// As [`write_words`], for the first [`WIDE`] bits of two words.
pub(super) fn write_wide(
    instructions: Instructions,
    rows: impl Iterator<Item = (usize, [u64; 2])>,
    entries: &mut [i8],
) {
    dispatch!(instructions, simd => for (place, [word, tail]) in rows {
        let mut bits = [0; WIDE];
        bits[..WORD].copy_from_slice(&spread(simd, word));
        bits[WORD..].copy_from_slice(&spread(simd, tail)[..WIDE - WORD]);
        put(&mut entries[place..], bits);
    });
}

#[inline(always)] // As all vector code.
fn spread(simd: impl Simd, word: u64) -> [i8; WORD] {
    mask8x64::from_bitmask(simd, word).select(i8x64::splat(simd, 1), i8x64::splat(simd, 0)).into()
}

#[inline(always)]
fn put<const COUNT: usize>(entries: &mut [i8], bits: [i8; COUNT]) {
    match entries.first_chunk_mut() {
        Some(room) => *room = bits,
        None => entries.iter_mut().zip(bits).for_each(|(entry, bit)| *entry = bit),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_of_every_width_follow_each_other() {
        let rows = || (1..=70u64).map(|row| [row, row + 99].map(|it| it.wrapping_mul(0x9e37_79b9_7f4a_7c15)));
        for width in 1..=WIDE {
            let expected =
                rows().flat_map(|row| (0..width).map(move |bit| (row[bit / WORD] >> (bit % WORD) & 1) as i8));
            let mut entries = vec![7; 70 * width];
            write_wide(Instructions::new(), (0..).step_by(width).zip(rows()), &mut entries);
            assert!(entries.into_iter().eq(expected));
        }
    }
}

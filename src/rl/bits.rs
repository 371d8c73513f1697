//! Rows of 0 and 1 for a whole batch, written from bits by vector code.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i8x64, mask8x64};

use crate::base::work::Instructions;

pub(super) const WORD: usize = u64::BITS as usize;

/// Writes `width` entries for each of the `rows`, whose words hold the lowest bit first. It may write past the last row.
pub(super) fn write_rows<'a>(
    instructions: Instructions,
    rows: impl Iterator<Item = &'a [u64]>,
    width: usize,
    entries: &mut [i8],
) {
    dispatch!(instructions, simd => write_with(simd, rows, width, entries));
}

#[inline(always)] // As all vector code.
fn write_with<'a>(simd: impl Simd, rows: impl Iterator<Item = &'a [u64]>, width: usize, mut entries: &mut [i8]) {
    let [ones, zeros] = [i8x64::splat(simd, 1), i8x64::splat(simd, 0)];
    for words in rows {
        // Whole vectors are written where there is room, and the next row overwrites what is too much.
        match (entries.as_chunks_mut::<WORD>().0, words) {
            // With two dice, the usual boxes have masks of two words. Without a loop it takes a third less time.
            ([first, second, ..], &[low, high]) => {
                *first = mask8x64::from_bitmask(simd, low).select(ones, zeros).into();
                *second = mask8x64::from_bitmask(simd, high).select(ones, zeros).into();
            }
            (vectors, _) if vectors.len() >= words.len() => {
                for (vector, &word) in vectors.iter_mut().zip(words) {
                    *vector = mask8x64::from_bitmask(simd, word).select(ones, zeros).into();
                }
            }
            _ => {
                for (entries, &word) in entries[..width].chunks_mut(WORD).zip(words) {
                    let bits: [i8; WORD] = mask8x64::from_bitmask(simd, word).select(ones, zeros).into();
                    entries.copy_from_slice(&bits[..entries.len()]);
                }
            }
        }
        entries = &mut entries[width..];
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_of_every_width_follow_each_other() {
        for width in 1..=3 * WORD {
            let words_a_row = width.div_ceil(WORD);
            let words: Vec<_> =
                (1..=70 * words_a_row as u64).map(|it| it.wrapping_mul(0x9e37_79b9_7f4a_7c15)).collect();
            let rows = || words.chunks(words_a_row);
            let expected = rows().flat_map(|row| (0..width).map(|bit| (row[bit / WORD] >> (bit % WORD) & 1) as i8));
            let mut entries = vec![7; 70 * width];
            write_rows(Instructions::new(), rows(), width, &mut entries);
            assert!(entries.into_iter().eq(expected));
        }
    }
}

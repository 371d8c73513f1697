//! Rows of 0 and 1 for a whole batch, written from bits by vector code.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i8x64, mask8x64};

use crate::base::work::Instructions;

pub(super) const WORD: usize = u64::BITS as usize;

/// Writes an entry for each bit of each of the `pieces`, the lowest first, from the place that comes with it and as far as
/// there is room. The places must rise: a piece that has too many bits is overwritten by the next.
pub(super) fn write_bits<const WORDS: usize>(
    instructions: Instructions,
    pieces: impl Iterator<Item = (usize, [u64; WORDS])>,
    entries: &mut [i8],
) {
    dispatch!(instructions, simd => write_with(simd, pieces, entries));
}

#[inline(always)] // As all vector code.
fn write_with<const WORDS: usize>(
    simd: impl Simd,
    pieces: impl Iterator<Item = (usize, [u64; WORDS])>,
    entries: &mut [i8],
) {
    for (place, words) in pieces {
        let rest = &mut entries[place..];
        match rest.as_chunks_mut().0.first_chunk_mut() {
            Some(room) => *room = spread(simd, words),
            None => rest.copy_from_slice(&spread(simd, words).as_flattened()[..rest.len()]),
        }
    }
}

#[inline(always)]
fn spread<const WORDS: usize>(simd: impl Simd, words: [u64; WORDS]) -> [[i8; WORD]; WORDS] {
    let ([ones, zeros], mut bits) = ([i8x64::splat(simd, 1), i8x64::splat(simd, 0)], [[0; WORD]; WORDS]);
    for (bits, word) in bits.iter_mut().zip(words) {
        *bits = mask8x64::from_bitmask(simd, word).select(ones, zeros).into();
    }
    bits
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_of_every_width_follow_each_other() {
        let rows = || (1..=70u64).map(|row| [row, row + 99].map(|it| it.wrapping_mul(0x9e37_79b9_7f4a_7c15)));
        for width in 1..=2 * WORD {
            let expected =
                rows().flat_map(|row| (0..width).map(move |bit| (row[bit / WORD] >> (bit % WORD) & 1) as i8));
            let mut entries = vec![7; 70 * width];
            write_bits(Instructions::new(), (0..).step_by(width).zip(rows()), &mut entries);
            assert!(entries.into_iter().eq(expected));
        }
    }
}

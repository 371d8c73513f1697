//! Rows of bits written out as rows of bytes, at the speed of memory.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i8x32, mask8x32};

use crate::work::Instructions;

/// The bits of one word become one vector of bytes.
const WORD: usize = u32::BITS as usize;
/// Enough for any observation and any mask.
pub(super) const MOST_WORDS: usize = 32;

pub(super) const fn words_for(bits: usize) -> usize {
    bits.div_ceil(WORD)
}

/// Gives the bits of each row, the first entry lowest. It may work them out in `scratch`, which is as long as they are.
pub(super) trait Source: Copy {
    fn bits<'a>(&'a self, row: usize, scratch: &'a mut [u32]) -> &'a [u32];
}

/// Fills `rows`, each of `width` entries, with 0 and 1.
#[inline]
pub(super) fn write(instructions: Instructions, source: impl Source, width: usize, rows: &mut [i8]) {
    // With a number that the compiler knows, the usual rows take no inner loop.
    dispatch!(instructions, simd => match words_for(width) {
        1 => write_words(simd, source, width, 1, rows),
        2 => write_words(simd, source, width, 2, rows),
        3 => write_words(simd, source, width, 3, rows),
        words => write_words(simd, source, width, words, rows),
    });
}

/// A row is written with its padding, which the next row overwrites. The last ones have no room for that.
#[inline(always)]
fn write_words<S: Simd>(simd: S, source: impl Source, width: usize, words: usize, rows: &mut [i8]) {
    let scratch = &mut [0; MOST_WORDS][..words];
    let with_room = (rows.len() + width).saturating_sub(words * WORD) / width;
    let mut rest = &mut *rows;
    for row in 0..with_room {
        for (entries, &word) in
            rest[..words * WORD].as_chunks_mut().0.iter_mut().zip(&source.bits(row, scratch)[..words])
        {
            *entries = expand(simd, word);
        }
        rest = &mut rest[width.min(words * WORD)..];
    }
    for (row, entries) in (with_room..).zip(rows[with_room * width..].chunks_mut(width)) {
        for (entries, &word) in entries.chunks_mut(WORD).zip(source.bits(row, scratch)) {
            entries.copy_from_slice(&expand(simd, word)[..entries.len()]);
        }
    }
}

#[inline(always)]
fn expand<S: Simd>(simd: S, word: u32) -> [i8; WORD] {
    mask8x32::from_bitmask(simd, word.into()).select(i8x32::splat(simd, 1), i8x32::splat(simd, 0)).into()
}

/// Appends a field to the `filled` bits of a row whose words were all 0.
#[inline(always)]
pub(super) fn append(words: &mut [u32], filled: &mut usize, width: usize, field: u64) {
    let shifted = u128::from(field) << (*filled % WORD);
    for (place, word) in words.iter_mut().skip(*filled / WORD).take(3).enumerate() {
        *word |= (shifted >> (place * WORD)) as u32;
    }
    *filled += width;
}

/// Rows whose bits lie one after the other.
#[derive(Clone, Copy)]
pub(super) struct Packed<'a>(pub &'a [u32]);

impl Source for Packed<'_> {
    #[inline(always)]
    fn bits<'a>(&'a self, row: usize, scratch: &'a mut [u32]) -> &'a [u32] {
        &self.0[row * scratch.len()..][..scratch.len()]
    }
}

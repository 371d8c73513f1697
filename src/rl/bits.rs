//! Rows of bits written out as rows of bytes, at the speed of memory.

use arrayvec::ArrayVec;
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i8x32, mask8x32};

use crate::work::Instructions;

/// The bits of one word become one vector of bytes.
const WORD: usize = u32::BITS as usize;
/// A row that goes on this far beyond whole words has those entries looked up. The classic mask has 65.
const TAIL: usize = u8::BITS as usize;
/// By a byte: its bits, as entries.
static TAILS: [[i8; TAIL]; 1 << TAIL] = {
    let (mut tails, mut at) = ([[0; _]; _], 0);
    while at < TAIL << TAIL {
        tails[at / TAIL][at % TAIL] = ((at / TAIL) >> (at % TAIL) & 1) as i8;
        at += 1;
    }
    tails
};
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
        1 => write_padded(simd, source, width, WORD, rows),
        2 => write_padded(simd, source, width, 2 * WORD, rows),
        3 if width <= 2 * WORD + TAIL => write_padded(simd, source, width, 2 * WORD + TAIL, rows),
        3 => write_padded(simd, source, width, 3 * WORD, rows),
        words => write_padded(simd, source, width, words * WORD, rows),
    });
}

/// A row is written as `padded` entries, and the next overwrites what is too much. The last ones have no room for that.
#[inline(always)]
fn write_padded<S: Simd>(simd: S, source: impl Source, width: usize, padded: usize, rows: &mut [i8]) {
    let scratch = &mut [0; MOST_WORDS][..words_for(padded)];
    let (mut row, mut rest) = (0, rows);
    while let Some(entries) = rest.get_mut(..padded) {
        write_row(simd, source.bits(row, scratch), entries);
        (row, rest) = (row + 1, &mut rest[width.min(padded)..]);
    }
    let spare: &mut ArrayVec<_, { MOST_WORDS * WORD }> = &mut ArrayVec::new();
    spare.try_extend_from_slice(&[0; MOST_WORDS * WORD][..padded]).expect("no row is longer");
    while !rest.is_empty() {
        write_row(simd, source.bits(row, scratch), spare);
        rest[..width].copy_from_slice(&spare[..width]);
        (row, rest) = (row + 1, &mut rest[width..]);
    }
}

#[inline(always)]
fn write_row<S: Simd>(simd: S, words: &[u32], entries: &mut [i8]) {
    let words = &words[..words_for(entries.len())];
    let (whole, tail) = entries.as_chunks_mut();
    for (entries, &word) in whole.iter_mut().zip(words) {
        *entries = expand(simd, word);
    }
    if !tail.is_empty() {
        tail.copy_from_slice(&TAILS[words[whole.len()] as usize % TAILS.len()]);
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

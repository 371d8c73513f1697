//! Rows of 0 and 1 for a whole batch: packed into bits with no gaps, and then spread out by vector code.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i8x64, mask8x64};

use crate::base::work::Instructions;

pub(super) const WORD: usize = u64::BITS as usize;
/// The longest row takes a few dozen.
const WORDS_AT_A_TIME: usize = 256;

/// Lays fields of bits end to end, the lowest bit first.
pub(super) struct Packer<'a> {
    /// With a spare one, for the empty word that may follow the last row.
    words: &'a mut [u64; WORDS_AT_A_TIME + 1],
    /// The word that is not yet full, and how many bits there are in all.
    last: u64,
    bits: usize,
}

impl Packer<'_> {
    /// Adds a field of up to a word.
    #[inline(always)]
    pub fn push(&mut self, width: usize, field: u64) {
        let filled = self.bits % WORD;
        self.last |= field << filled;
        if filled + width >= WORD {
            self.write_last();
            // What the shift has dropped starts the next word.
            self.last = field.rotate_left(filled as u32) ^ field << filled;
        }
        self.bits += width;
    }

    /// Must follow the last field.
    #[inline(always)]
    pub fn write_last(&mut self) {
        self.words[self.bits / WORD] = self.last;
    }
}

/// Fills the `entries` with a row of this `width` for each of the `items`. `pack` is given some of those at a time.
pub(super) fn write_rows<T>(
    instructions: Instructions,
    items: &[T],
    width: usize,
    entries: &mut [i8],
    pack: impl Fn(&[T], Packer<'_>),
) {
    let (mut words, rows) = ([0; _], WORDS_AT_A_TIME * WORD / width);
    for (items, entries) in items.chunks(rows).zip(entries.chunks_mut(rows * width)) {
        pack(items, Packer { words: &mut words, last: 0, bits: 0 });
        spread(instructions, &words, entries);
    }
}

fn spread(instructions: Instructions, words: &[u64], entries: &mut [i8]) {
    let (whole, rest) = entries.as_chunks_mut::<WORD>();
    dispatch!(instructions, simd => for (entries, &word) in whole.iter_mut().zip(words) {
        *entries = mask8x64::from_bitmask(simd, word).select(i8x64::splat(simd, 1), i8x64::splat(simd, 0)).into();
    });
    (0..).zip(rest).for_each(|(bit, entry)| *entry = (words[whole.len()] >> bit & 1) as i8);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fields_of_every_width_follow_each_other() {
        for width in 1..=WORD {
            let fields: Vec<_> =
                (1..=700u64).map(|row| row.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (WORD - width)).collect();
            let mut entries = vec![7; fields.len() * width];
            write_rows(Instructions::new(), &fields, width, &mut entries, |fields, mut packer| {
                fields.iter().for_each(|&field| packer.push(width, field));
                packer.write_last();
            });
            let expected = fields.iter().flat_map(|field| (0..width).map(move |bit| (field >> bit & 1) as i8));
            assert!(entries.into_iter().eq(expected));
        }
    }
}

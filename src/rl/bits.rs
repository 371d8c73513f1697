//! Rows of 0 and 1 for a whole batch, written from bits by vector code.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i8x64, mask8x64};

use crate::base::work::Instructions;

const WORD: usize = u64::BITS as usize;
/// The longest row takes a few dozen.
const WORDS_AT_A_TIME: usize = 256;
/// A word and a short tail. That holds the actions of a single row of tiles with two six-sided dice and the usual
/// moves, and is written a quarter sooner than two words.
pub(super) const WIDE: usize = WORD + u16::BITS as usize;

/// Fills the `entries` with rows of this `width`, up to [`WIDE`], from two words each. What is written past the end of a
/// row is overwritten by the next.
pub(super) fn write_wide(
    instructions: Instructions,
    rows: impl Iterator<Item = [u64; 2]>,
    width: usize,
    entries: &mut [i8],
) {
    dispatch!(instructions, simd => {
        // Copies stay in registers, while what the closure borrows is read again after each store.
        let (mut rest, width) = (entries, width);
        for [word, tail] in rows {
            let mut row = [0; WIDE];
            row[..WORD].copy_from_slice(&spread(simd, word));
            row[WORD..].copy_from_slice(&spread(simd, tail)[..WIDE - WORD]);
            match rest.first_chunk_mut() {
                Some(room) => *room = row,
                None => rest.iter_mut().zip(row).for_each(|(entry, bit)| *entry = bit),
            }
            rest = &mut rest[width..];
        }
    });
}

/// Fills the `entries` with a row of any `width` for each of the `items`. `pack` is given some of those at a time.
pub(super) fn write_packed<T>(
    instructions: Instructions,
    items: &[T],
    width: usize,
    entries: &mut [i8],
    pack: impl Fn(&[T], Packer<'_>),
) {
    let (mut words, rows) = ([0; _], WORDS_AT_A_TIME * WORD / width);
    for (items, entries) in items.chunks(rows).zip(entries.chunks_mut(rows * width)) {
        pack(items, Packer { words: &mut words, packed: 0, last: 0, joined: (0, 0) });
        spread_all(instructions, &words, entries);
    }
}

/// Lays fields of bits end to end, the lowest bit first.
pub(super) struct Packer<'a> {
    /// With a spare one, for the empty word that may follow the last row.
    words: &'a mut [u64; WORDS_AT_A_TIME + 1],
    /// How many bits there are so far, and the word that they do not fill.
    packed: usize,
    last: u64,
    /// The width and the bits of the latest fields of a row. They are joined first, since those shifts are the same in
    /// every row.
    joined: (usize, u64),
}

impl Packer<'_> {
    /// Adds a field of up to a word. No bit may be set beyond its `width`.
    #[inline(always)]
    pub fn push(&mut self, width: usize, field: u64) {
        if self.joined.0 + width >= WORD {
            self.pack_joined();
        }
        self.joined = (self.joined.0 + width, self.joined.1 | field << self.joined.0);
    }

    /// The next row then joins its fields as this one did.
    #[inline(always)]
    pub fn end_row(&mut self) {
        self.pack_joined();
    }

    #[inline(always)]
    fn pack_joined(&mut self) {
        let ((width, bits), filled) = (std::mem::take(&mut self.joined), self.packed % WORD);
        self.last |= bits << filled;
        if filled + width >= WORD {
            // What the shift has dropped starts the next word.
            let dropped = bits.rotate_left(filled as u32) ^ bits << filled;
            self.words[self.packed / WORD] = std::mem::replace(&mut self.last, dropped);
        }
        self.packed += width;
    }

    /// Must follow the last row.
    #[inline(always)]
    pub fn finish(self) {
        self.words[self.packed / WORD] = self.last;
    }
}

fn spread_all(instructions: Instructions, words: &[u64], entries: &mut [i8]) {
    let (whole, rest) = entries.as_chunks_mut::<WORD>();
    dispatch!(instructions, simd => for (entries, &word) in whole.iter_mut().zip(words) {
        *entries = spread(simd, word);
    });
    (0..).zip(rest).for_each(|(bit, entry)| *entry = (words[whole.len()] >> bit & 1) as i8);
}

#[inline(always)] // As all vector code.
fn spread(simd: impl Simd, word: u64) -> [i8; WORD] {
    mask8x64::from_bitmask(simd, word).select(i8x64::splat(simd, 1), i8x64::splat(simd, 0)).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows() -> Vec<[u64; 2]> {
        (1..=700u64).map(|row| [row, row + 999].map(|it| it.wrapping_mul(0x9e37_79b9_7f4a_7c15))).collect()
    }

    fn bits(width: usize, field: u64) -> impl Iterator<Item = i8> {
        (0..width).map(move |bit| (field >> bit & 1) as i8)
    }

    #[test]
    fn wide_rows_of_every_width_follow_each_other() {
        for width in 1..=WIDE {
            let mut entries = vec![7; rows().len() * width];
            write_wide(Instructions::new(), rows().into_iter(), width, &mut entries);
            let row_of = |row: [u64; 2]| row.into_iter().flat_map(|word| bits(WORD, word)).take(width);
            assert!(entries.into_iter().eq(rows().into_iter().flat_map(row_of)));
        }
    }

    #[test]
    fn packed_fields_of_every_width_follow_each_other() {
        for widths in (1..=WORD).flat_map(|first| [1, 13, WORD].map(|second| [first, second])) {
            let fields = |row: [u64; 2]| widths.into_iter().zip(row).map(|(width, it)| (width, it >> (WORD - width)));
            let mut entries = vec![7; rows().len() * (widths[0] + widths[1])];
            write_packed(Instructions::new(), &rows(), widths[0] + widths[1], &mut entries, |rows, mut packer| {
                for &row in rows {
                    fields(row).for_each(|(width, field)| packer.push(width, field));
                    packer.end_row();
                }
                packer.finish();
            });
            let expected = rows().into_iter().flat_map(fields).flat_map(|(width, field)| bits(width, field));
            assert!(entries.into_iter().eq(expected));
        }
    }
}

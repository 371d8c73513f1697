//! Rows of 0 and 1 for a whole batch. They are gathered as one stream of bits, which vector code turns into bytes.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i8x64, mask8x64};

use crate::base::error::Result;
use crate::base::memory;
use crate::base::work::Instructions;

pub(super) const WORD: usize = u64::BITS as usize;

pub(super) struct BitStream<'a> {
    words: &'a mut [u64],
    /// The word that is being filled.
    last: u64,
    len: usize,
}

impl BitStream<'_> {
    /// Appends a field of up to 64 bits, the lowest first.
    #[inline(always)] // The stream must stay in registers.
    pub fn push(&mut self, width: usize, field: u64) {
        let filled = self.len % WORD;
        let (word, overflow) = (self.last | field << filled, field >> 1 >> (WORD - 1 - filled));
        self.words[self.len / WORD] = word;
        self.last = select_unpredictable(filled + width < WORD, word, overflow);
        self.len += width;
    }
}

/// Fills `entries` with the bits that `write` pushes.
#[inline(always)] // So that `write` is compiled for the newer instructions too, which shift by a variable in one step.
pub(super) fn write_bits(
    instructions: Instructions,
    entries: &mut [i8],
    write: impl FnOnce(&mut BitStream<'_>),
) -> Result<()> {
    let words = &mut memory::zeroed(entries.len() / WORD + 1)?[..];
    dispatch!(instructions, simd => {
        let mut stream = BitStream { words, last: 0, len: 0 };
        write(&mut stream);
        stream.push(0, 0);
        let (ones, zeros, (whole, rest)) = (i8x64::splat(simd, 1), i8x64::splat(simd, 0), entries.as_chunks_mut::<WORD>());
        for (entries, &word) in whole.iter_mut().zip(&*words) {
            *entries = mask8x64::from_bitmask(simd, word).select(ones, zeros).into();
        }
        rest.iter_mut().enumerate().for_each(|(place, entry)| *entry = (words[whole.len()] >> place & 1) as i8);
    });
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fields_of_every_width_follow_each_other() {
        let field = |width: usize| 0x9e37_79b9_7f4a_7c15u64.checked_shr((WORD - width) as u32).unwrap_or(0);
        let widths = || (0..=WORD).chain([WORD, WORD, 3]);
        let expected: Vec<_> =
            widths().flat_map(|width| (0..width).map(move |it| (field(width) >> it & 1) as i8)).collect();
        let mut entries = vec![7; expected.len()];
        write_bits(Instructions::new(), &mut entries, |bits| widths().for_each(|it| bits.push(it, field(it)))).unwrap();
        assert_eq!(entries, expected);
    }
}

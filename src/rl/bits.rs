//! Rows of 0 and 1 for a whole batch, written from bits by vector code.

use fearless_simd::prelude::*;
use fearless_simd::{i8x64, mask8x64};

pub(super) const WORD: usize = u64::BITS as usize;

/// The entries that are left to fill.
pub(super) struct BitWriter<'a, S> {
    pub simd: S,
    pub entries: &'a mut [i8],
}

impl<S: Simd> BitWriter<'_, S> {
    /// Appends a field of up to 64 bits, the lowest first.
    #[inline(always)] // As all vector code.
    pub fn push(&mut self, width: usize, field: u64) {
        self.push_words(width, [field].into_iter());
    }

    /// Appends a field of any width, from the words that hold it.
    #[inline(always)]
    pub fn push_words(&mut self, width: usize, words: impl ExactSizeIterator<Item = u64>) {
        // Whole vectors are written where there is room, and the next field overwrites what is too much.
        match self.entries.as_chunks_mut::<WORD>().0.get_mut(..words.len()) {
            Some(vectors) => {
                let [ones, zeros] = [i8x64::splat(self.simd, 1), i8x64::splat(self.simd, 0)];
                for (vector, word) in vectors.iter_mut().zip(words) {
                    *vector = mask8x64::from_bitmask(self.simd, word).select(ones, zeros).into();
                }
            }
            None => write_one_by_one(&mut self.entries[..width], words),
        }
        self.entries = &mut std::mem::take(&mut self.entries)[width..];
    }
}

#[cold]
fn write_one_by_one(entries: &mut [i8], words: impl Iterator<Item = u64>) {
    for (entries, word) in entries.chunks_mut(WORD).zip(words) {
        entries.iter_mut().enumerate().for_each(|(place, entry)| *entry = (word >> place & 1) as i8);
    }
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
        fearless_simd::dispatch!(fearless_simd::Level::new(), simd => {
            let mut writer = BitWriter { simd, entries: &mut entries };
            widths().for_each(|width| writer.push(width, field(width)));
        });
        assert_eq!(entries, expected);
    }
}

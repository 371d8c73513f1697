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
        // A whole vector is written where there is room, and the next field overwrites what is too much.
        match self.entries.first_chunk_mut::<WORD>() {
            Some(entries) => {
                let [ones, zeros] = [i8x64::splat(self.simd, 1), i8x64::splat(self.simd, 0)];
                *entries = mask8x64::from_bitmask(self.simd, field).select(ones, zeros).into();
            }
            None => write_one_by_one(&mut self.entries[..width], field),
        }
        self.entries = &mut std::mem::take(&mut self.entries)[width.min(WORD)..];
    }
}

#[cold]
fn write_one_by_one(entries: &mut [i8], field: u64) {
    entries.iter_mut().enumerate().for_each(|(place, entry)| *entry = (field >> place & 1) as i8);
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

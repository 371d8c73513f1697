//! Observations and masks of a solo task, written at the speed of memory.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i8x32};

use crate::stream::Stream;

const CHUNK: usize = 32;
/// The widest row.
pub(super) const WIDEST: usize = 4 * CHUNK;

/// Where an environment is: the index of its box and the number of its moment.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spot {
    pub open: u16,
    pub moment: u8,
}

/// One environment.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lane {
    pub dice: Stream,
    pub rolls: u32,
    pub spot: Spot,
}

/// Aligned, so that no load spans two lines of the cache.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
struct Chunk([i8; CHUNK]);

/// Rows of bits for every state, each the AND of a row for its box and one for its moment. That fits in cache.
#[derive(Debug)]
pub(super) struct Rows {
    width: usize,
    chunks: usize,
    by_box: Vec<Chunk>,
    by_moment: Vec<Chunk>,
}

impl Rows {
    pub fn new(width: usize, boxes: usize, moments: usize) -> Self {
        let chunks = width.div_ceil(CHUNK);
        let [by_box, by_moment] = [boxes, moments].map(|rows| vec![Chunk::default(); rows * chunks]);
        Self { width, chunks, by_box, by_moment }
    }

    pub fn set(&mut self, open: usize, moment: usize, at: usize) {
        self.by_box[open * self.chunks + at / CHUNK].0[at % CHUNK] = 1;
        self.by_moment[moment * self.chunks + at / CHUNK].0[at % CHUNK] = 1;
    }

    pub fn write(&self, lanes: &[Lane], rows: &mut [i8]) {
        dispatch!(Level::new(), simd => match self.chunks {
            1 => self.write_padded::<_, 1>(simd, lanes, rows),
            2 => self.write_padded::<_, 2>(simd, lanes, rows),
            3 => self.write_padded::<_, 3>(simd, lanes, rows),
            _ => self.write_padded::<_, 4>(simd, lanes, rows),
        });
    }

    /// A row is written with its padding, which the next row overwrites: a fixed size needs no call to copy.
    #[inline(always)]
    fn write_padded<S: Simd, const CHUNKS: usize>(&self, simd: S, lanes: &[Lane], rows: &mut [i8]) {
        let [by_box, by_moment] = [&self.by_box, &self.by_moment].map(|all| all.as_chunks::<CHUNKS>().0);
        let (width, mut last) = (self.width, [0; WIDEST]);
        let with_room = (rows.len() + width).saturating_sub(CHUNKS * CHUNK) / width;
        let mut rest = &mut *rows;
        for Lane { spot, .. } in &lanes[..with_room] {
            let padded = &mut rest[..CHUNKS * CHUNK];
            write_and(simd, padded, &by_box[usize::from(spot.open)], &by_moment[usize::from(spot.moment)]);
            rest = &mut rest[width.min(CHUNKS * CHUNK)..];
        }
        for (Lane { spot, .. }, row) in lanes[with_room..].iter().zip(rows[with_room * width..].chunks_mut(width)) {
            write_and(simd, &mut last, &by_box[usize::from(spot.open)], &by_moment[usize::from(spot.moment)]);
            row.copy_from_slice(&last[..width]);
        }
    }
}

#[inline(always)]
fn write_and<S: Simd>(simd: S, row: &mut [i8], left: &[Chunk], right: &[Chunk]) {
    for ((bits, left), right) in row.as_chunks_mut().0.iter_mut().zip(left).zip(right) {
        *bits = (i8x32::simd_from(simd, left.0) & i8x32::simd_from(simd, right.0)).into();
    }
}

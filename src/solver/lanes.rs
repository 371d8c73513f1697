//! Eight values side by side.

use fearless_simd::{Simd, SimdFrom, f64x8};

use crate::error::Result;
use crate::memory;

pub(super) const LANE_BITS: usize = 3;
pub(super) const LANES: usize = 1 << LANE_BITS;

/// One cache line of values.
pub(super) type Lanes = [f64; LANES];

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, lanes: &Lanes) -> f64x8<S> {
    f64x8::simd_from(simd, *lanes)
}

#[inline(always)]
pub(super) fn lanes(mut value: impl FnMut(usize) -> f64) -> Lanes {
    // A plain loop, since `array::from_fn` is not always inlined into vector code.
    let mut all = [0.0; LANES];
    for (lane, slot) in all.iter_mut().enumerate() {
        *slot = value(lane);
    }
    all
}

/// Rows of lanes that start on a cache line.
#[derive(Debug)]
pub(super) struct LaneTable {
    values: Vec<f64>,
    start: usize,
}

impl LaneTable {
    pub fn zeroed(rows: usize) -> Result<Self> {
        // Aligned by hand: the allocator then hands out untouched pages, which each thread faults in for itself.
        let mut values = memory::zeroed::<f64>((rows + 1) * LANES)?;
        let start = values.as_ptr().align_offset(size_of::<Lanes>()).min(LANES);
        values.truncate(start + rows * LANES);
        Ok(Self { values, start })
    }
}

impl AsRef<[f64]> for LaneTable {
    #[inline]
    fn as_ref(&self) -> &[f64] {
        &self.values[self.start..]
    }
}

impl std::ops::Deref for LaneTable {
    type Target = [Lanes];

    #[inline]
    fn deref(&self) -> &[Lanes] {
        self.values[self.start..].as_chunks().0
    }
}

impl std::ops::DerefMut for LaneTable {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Lanes] {
        self.values[self.start..].as_chunks_mut().0
    }
}

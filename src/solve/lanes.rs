//! Eight values side by side.
//!
//! Vector code must be inlined into the function that `dispatch!` compiles for each set of instructions, or it runs with
//! the oldest set. That is the reason for each `inline(always)` in this folder.

use fearless_simd::f64x8;
use fearless_simd::prelude::*;

use crate::base::error::Result;
use crate::base::memory;

pub(super) const LANE_BITS: usize = 3;
pub(super) const LANES: usize = 1 << LANE_BITS;

/// One cache line of values.
pub(super) type Lanes = [f64; LANES];

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, lanes: &Lanes) -> f64x8<S> {
    f64x8::simd_from(simd, *lanes)
}

/// The lower of each pair. WebAssembly's own `min` takes many steps to look for NaN, which no cost is. Elsewhere a
/// selection may compile to a masked store, which halves the solvers' speed on AMD's Zen 3.
#[inline(always)]
pub(super) fn min<S: Simd>(one: f64x8<S>, other: f64x8<S>) -> f64x8<S> {
    if cfg!(target_family = "wasm") { one.simd_lt(other).select(one, other) } else { one.min(other) }
}

/// The higher of each pair, as [`min`].
#[inline(always)]
pub(super) fn max<S: Simd>(one: f64x8<S>, other: f64x8<S>) -> f64x8<S> {
    if cfg!(target_family = "wasm") { other.simd_lt(one).select(one, other) } else { one.max(other) }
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

//! Eight values side by side, and the choice of vector instructions for them.

use crate::error::{Result, refuse};
use crate::work::Work;

pub(super) const LANE_BITS: usize = 3;
pub(super) const LANES: usize = 1 << LANE_BITS;

/// One cache line of values. Plain loops over it compile to whatever vectors the caller was compiled for.
pub(super) type Lanes = [f64; LANES];

#[inline(always)]
pub(super) fn lanes(mut value: impl FnMut(usize) -> f64) -> Lanes {
    let mut all = [0.0; LANES];
    for (lane, slot) in all.iter_mut().enumerate() {
        *slot = value(lane);
    }
    all
}

/// A bare comparison, since `f64::min` pays to handle NaN, which never gets here.
#[inline(always)]
pub(super) fn lower(a: &Lanes, b: &Lanes) -> Lanes {
    lanes(|lane| if a[lane] < b[lane] { a[lane] } else { b[lane] })
}

#[inline(always)]
pub(super) fn higher(a: &Lanes, b: &Lanes) -> Lanes {
    lanes(|lane| if a[lane] > b[lane] { a[lane] } else { b[lane] })
}

/// Rows of lanes that start on a cache line.
#[derive(Debug)]
pub(super) struct Rows {
    values: Vec<f64>,
    start: usize,
}

impl Rows {
    pub fn zeroed(rows: usize) -> Result<Self> {
        // Aligned by hand: the allocator then hands out untouched pages, which each thread faults in for itself.
        let Ok(mut values) = bytemuck::allocation::try_zeroed_vec::<f64>((rows + 1) * LANES) else {
            refuse!(TooLarge, "there is no memory for a table of {} MiB", (rows * size_of::<Lanes>()) >> 20)
        };
        let start = values.as_ptr().align_offset(size_of::<Lanes>()).min(LANES);
        values.truncate(start + rows * LANES);
        Ok(Self { values, start })
    }
}

impl std::ops::Deref for Rows {
    type Target = [Lanes];

    #[inline]
    fn deref(&self) -> &[Lanes] {
        self.values[self.start..].as_chunks().0
    }
}

impl std::ops::DerefMut for Rows {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Lanes] {
        self.values[self.start..].as_chunks_mut().0
    }
}

/// The widest instructions that the processor has and the caller allows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Vectors {
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    most_bits: u32,
}

impl Vectors {
    pub fn allowed_by(work: &Work<'_>) -> Self {
        Self { most_bits: work.vector_bits }
    }

    /// Runs `job`, which must be `#[inline(always)]` to be compiled anew for each instruction set.
    ///
    /// Rust never fuses a multiplication with an addition, so all of them give the same bits.
    #[allow(unsafe_code)]
    #[inline(always)]
    pub fn run<T>(self, job: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        {
            #[target_feature(enable = "avx512f,bmi1")]
            fn avx512<T>(job: impl FnOnce() -> T) -> T {
                job()
            }

            #[target_feature(enable = "avx2,bmi1")]
            fn avx2<T>(job: impl FnOnce() -> T) -> T {
                job()
            }

            if self.most_bits >= 256 && is_x86_feature_detected!("bmi1") {
                if self.most_bits >= 512 && is_x86_feature_detected!("avx512f") {
                    // SAFETY: the processor has just reported both features.
                    return unsafe { avx512(job) };
                }
                if is_x86_feature_detected!("avx2") {
                    // SAFETY: likewise.
                    return unsafe { avx2(job) };
                }
            }
        }
        job()
    }
}

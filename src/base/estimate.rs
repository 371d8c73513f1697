//! What a job costs in time and memory, known before any of it is done.

use std::hint::black_box;
use std::ops::Add;

use super::error::Result;
use super::memory;

/// Making one item of a list takes about as long as a bot's decision.
const SECONDS_AN_ITEM: f64 = 20e-9;

/// The cost of a job. Times are rough: they serve to share out progress, and to tell a moment from a minute.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// About how long it takes on one core.
    pub seconds: f64,
    /// The most that its tables take at once.
    pub bytes: f64,
}

impl Add for Estimate {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { seconds: self.seconds + other.seconds, bytes: self.bytes + other.bytes }
    }
}

impl Estimate {
    pub(crate) const NOTHING: Self = Self { seconds: 0.0, bytes: 0.0 };

    /// Making a list of so many items.
    pub fn of_list(items: u64, bytes_each: usize) -> Self {
        Self { seconds: items as f64 * SECONDS_AN_ITEM, bytes: items as f64 * bytes_each as f64 }
    }

    /// Refuses a job whose memory the system would not give.
    ///
    /// # Errors
    /// [`ErrorCode::TooLarge`](crate::ErrorCode::TooLarge).
    pub fn check_memory(self) -> Result<()> {
        // Nothing is written, so this takes no time. The compiler must not drop it for that.
        black_box(memory::with_room::<u8>(self.bytes as u64)?);
        Ok(())
    }
}

//! A phase in the model's numbers.

/// A [`Phase`](crate::Phase) with the outcome that waits for its answer, if there is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub(crate) struct PhaseNumber(u8);

impl PhaseNumber {
    pub const BEFORE_ROLL: Self = Self(0);
    pub const OVER: Self = Self(1);
    const FIRST_OUTCOME: usize = 2;

    /// The first so many, in the order of their places.
    pub fn all(count: usize) -> impl Iterator<Item = Self> {
        (0..count as u8).map(Self)
    }

    pub const fn rolled(outcome: usize) -> Self {
        Self((Self::FIRST_OUTCOME + outcome) as u8)
    }

    pub const fn outcome(self) -> Option<usize> {
        self.index().checked_sub(Self::FIRST_OUTCOME)
    }

    /// Its place in a table by phase.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

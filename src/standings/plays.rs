//! The standings, numbered by how a strategy plays a whole turn from them.

use std::sync::Arc;

use super::{Found, Standings};
use crate::error::Result;
use crate::flow::Turn;
use crate::position::Position;

/// From all standings with the same number, a turn goes alike for all dice.
pub struct Plays {
    standings: Arc<Standings>,
    /// By turn and place.
    numbers: Vec<Vec<u32>>,
    count: usize,
}

impl Plays {
    /// `numbers` go by turn and place, and are below `count`.
    pub(crate) const fn new(standings: Arc<Standings>, numbers: Vec<Vec<u32>>, count: usize) -> Self {
        Self { standings, numbers, count }
    }

    /// Where none are known to be alike.
    pub(crate) fn all_different(standings: Arc<Standings>) -> Self {
        let before = |turn| standings.count_before(turn) as u32;
        let numbers = (0..standings.turns()).map(|turn| (before(turn)..before(turn + 1)).collect()).collect();
        Self { count: standings.count_before(standings.turns()), standings, numbers }
    }

    pub(crate) const fn count(&self) -> usize {
        self.count
    }

    /// The number for a turn that starts with these totals, and a way to get a position that has it.
    #[inline]
    pub(crate) fn find(&self, turn: Turn, totals: &[u64]) -> Result<(usize, impl FnOnce() -> Position)> {
        let Found { turn, place, .. } = self.standings.find(turn, totals)?;
        Ok((self.numbers[turn][place] as usize, move || self.standings.position(turn, place)))
    }
}

//! Tables for the inside of a turn, solved again on demand: keeping all would take gigabytes.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::error::Result;
use crate::solver::lanes::LaneTable;

/// With more tables than this, some share a slot.
const MOST_SLOTS: usize = 1 << 12;

/// A table and its number.
type Slot = Option<(usize, Arc<LaneTable>)>;

/// Each slot has a lock of its own, so threads that find their tables do not wait for each other.
pub(super) struct Cache {
    slots: Vec<Mutex<Slot>>,
    /// The slots that hold a table, the oldest first.
    filled: Mutex<VecDeque<usize>>,
    most_kept: usize,
}

impl Cache {
    pub fn new(tables: usize, most_kept: usize) -> Self {
        let slots = (0..tables.clamp(1, MOST_SLOTS)).map(|_| Mutex::new(None)).collect();
        Self { slots, filled: Mutex::default(), most_kept }
    }

    pub fn get_or_solve(&self, number: usize, solve: impl FnOnce() -> Result<LaneTable>) -> Result<Arc<LaneTable>> {
        let at = number % self.slots.len();
        if let Some((_, table)) = lock(&self.slots[at]).as_ref().filter(|(held, _)| *held == number) {
            return Ok(Arc::clone(table));
        }
        let table = Arc::new(solve()?);
        let mut filled = lock(&self.filled);
        if lock(&self.slots[at]).replace((number, Arc::clone(&table))).is_none() {
            filled.push_back(at);
        }
        if filled.len() > self.most_kept
            && let Some(oldest) = filled.pop_front()
        {
            *lock(&self.slots[oldest]) = None;
        }
        Ok(table)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

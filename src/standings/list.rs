//! The standings of one turn, numbered in rising order and found by hashing.

use crate::error::Result;
use crate::memory;

/// Rows of numbers, all of one width.
pub(super) struct List {
    width: usize,
    rows: Vec<u64>,
    /// At most half of them hold a row's place plus 1, and the rest 0.
    slots: Vec<u32>,
}

impl List {
    pub fn new(width: usize) -> Self {
        Self { width, rows: Vec::new(), slots: vec![0; 4] }
    }

    pub fn has_rows_of(&self, other: &Self) -> bool {
        self.rows == other.rows
    }

    pub fn len(&self) -> usize {
        self.rows.len() / self.width
    }

    #[inline(always)]
    pub fn row(&self, place: usize) -> &[u64] {
        &self.rows[place * self.width..][..self.width]
    }

    /// The place of a row, or else the free slot for it.
    #[inline(always)]
    pub fn find(&self, row: &[u64]) -> Result<usize, usize> {
        let hash = row.iter().fold(0u64, |hash, &it| (hash.rotate_left(23) ^ it).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let mut slot = (hash >> 32) as usize;
        loop {
            slot &= self.slots.len() - 1;
            match self.slots[slot].checked_sub(1) {
                None => return Err(slot),
                Some(place) if self.row(place as usize).iter().zip(row).all(|(a, b)| a == b) => {
                    return Ok(place as usize);
                }
                Some(_) => slot += 1,
            }
        }
    }

    #[inline(always)]
    pub fn insert(&mut self, row: &[u64]) -> Result<()> {
        self.find(row).map_or_else(|slot| self.add(slot, row), |_| Ok(()))
    }

    #[inline(never)]
    fn add(&mut self, slot: usize, row: &[u64]) -> Result<()> {
        memory::reserve(&mut self.rows, row.len())?;
        self.rows.extend(row);
        self.slots[slot] = self.len() as u32;
        if 2 * self.len() > self.slots.len() { self.rehash(2 * self.slots.len()) } else { Ok(()) }
    }

    fn rehash(&mut self, slots: usize) -> Result<()> {
        self.slots = memory::zeroed(slots)?;
        for place in 0..self.len() {
            let (Ok(slot) | Err(slot)) = self.find(self.row(place));
            self.slots[slot] = place as u32 + 1;
        }
        Ok(())
    }

    /// Neighbours then lead to neighbours, and sums over them do not depend on how they were found.
    pub fn sort(&mut self) -> Result<()> {
        let (mut rows, mut sorted) =
            (memory::with_room(self.len() as u64)?, memory::with_room(self.rows.len() as u64)?);
        rows.extend(self.rows.chunks(self.width));
        std::collections::BinaryHeap::from(rows).into_sorted_vec().into_iter().for_each(|row| sorted.extend(row));
        self.rows = sorted;
        self.rehash(self.slots.len())
    }
}

//! A table that never draws, in its fastest form: 16 bits for each box and each equally likely roll. That of the
//! classic game stays in the first cache.

use super::table::TurnTable;
use crate::error::Result;
use crate::memory;

/// Twelve tiles with two dice. Beyond this, the larger rows cost more than the look-ups that they save.
const MOST_ENTRIES: usize = 36 << 12;

/// In the row of a box that the strategy itself never leads to.
const UNKNOWN: i16 = i16::MIN;

/// Where one roll and its answer lead: the next box or, if negative, the complement of the box that the turn ends with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Next(pub i32);

impl Next {
    #[inline(always)]
    pub const fn new(open: u32, has_ended: bool) -> Self {
        Self(open as i32 ^ -(has_ended as i32))
    }

    #[inline(always)]
    pub const fn has_ended(self) -> bool {
        self.0 < 0
    }

    #[inline(always)]
    pub const fn open(self) -> u32 {
        (self.0 ^ self.0 >> 31) as u32
    }
}

pub(crate) struct Flat {
    entries: Vec<i16>,
    cells: usize,
}

impl Flat {
    /// Whether a graph of this size can have one.
    pub(super) const fn fits(boxes: usize, cells: usize) -> bool {
        boxes * cells <= MOST_ENTRIES && boxes < i16::MAX as usize
    }

    pub(super) fn new(table: &TurnTable, boxes: usize) -> Result<Option<Self>> {
        let cells = table.cells();
        if table.draws() || !Self::fits(boxes, cells) {
            return Ok(None);
        }
        let mut entries = memory::filled(UNKNOWN, boxes * cells)?;
        for (open, row) in entries.chunks_mut(cells).enumerate() {
            let Some(link) = table.start(open) else { continue };
            row.iter_mut()
                .enumerate()
                .for_each(|(cell, entry)| *entry = table.next(table.follow(link, cell, None)).0 as i16);
        }
        Ok(Some(Self { entries, cells }))
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.entries[..])
    }

    /// The entry at `open * cells + cell`, for a box that the strategy leads to.
    #[inline(always)]
    pub fn at(&self, place: usize) -> Next {
        Next(self.entries[place].into())
    }

    /// None from a box that the strategy itself never leads to.
    #[inline(always)]
    pub fn step(&self, open: u32, cell: usize) -> Option<Next> {
        Some(self.at(open as usize * self.cells + cell)).filter(|next| next.0 != i32::from(UNKNOWN))
    }
}

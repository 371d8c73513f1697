//! A table that never draws, in the form that plays whole turns fastest: 16 bits for each node and each equally likely
//! roll. That of the classic game stays in the first cache.

use super::table::TurnTable;

/// Beyond this, its larger rows cost more than the look-up of a column that they save.
const MOST_ENTRIES: usize = 1 << 17;

/// An entry is the number of the next row or, if negative, the complement of the last box.
pub(crate) struct Flat {
    entries: Vec<i16>,
}

impl Flat {
    /// Row 0 is that of the full box.
    pub(super) fn new(table: &TurnTable, boxes: usize) -> Option<Self> {
        if table.draws() || boxes > 1 << 15 || table.node_count() * table.cells() > MOST_ENTRIES {
            return None;
        }
        // A table that never draws has one node for each box, so rows are numbered by box.
        let (mut nodes, mut rows, mut entries) = (vec![table.full_box()], vec![0; boxes], Vec::new());
        while let Some(&node) = nodes.get(entries.len() / table.cells()) {
            for next in (0..table.cells()).map(|cell| table.follow(node, cell, None)) {
                let open = table.open(next) as usize;
                if !next.has_ended() && rows[open] == 0 {
                    rows[open] = nodes.len() as i16;
                    nodes.push(next);
                }
                entries.push(if next.has_ended() { !(open as i16) } else { rows[open] });
            }
        }
        Some(Self { entries })
    }

    /// The entry at `row * cells + cell`, with its sign extended.
    #[inline(always)]
    pub fn get(&self, place: u32) -> i32 {
        self.entries[place as usize].into()
    }
}

//! One roll and its answer from a table, in many games at once.
//!
//! It is two loops: vector code throws the dice, and plain code looks up where they lead. No branch depends on a roll.

use fearless_simd::dispatch;

use crate::compiled::{Link, Next, TurnTable};
use crate::stream::Stream;
use crate::work::Instructions;

/// So many games fit in the first cache, beside the table.
pub(crate) const MOST_TURNS: usize = 512;
/// One word has a flag for each of so many games.
pub(super) const GROUP: usize = u64::BITS as usize;

/// Where a turn is in its table: a link, or an entry of a flat table. Either has its highest bit set once it has ended.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cursor(u32);

impl Cursor {
    pub const NOWHERE: Self = Self(0);

    /// At a box that the table [knows](TurnTable::start).
    #[inline(always)]
    pub fn at(table: &TurnTable, open: u32) -> Self {
        Self(if table.flat().is_some() { open } else { table.start(open as usize).map_or(0, |link| link.0) })
    }

    #[inline(always)]
    pub fn at_full_box(table: &TurnTable) -> Self {
        Self(if table.flat().is_some() { table.next(table.full_box()).open() } else { table.full_box().0 })
    }

    #[inline(always)]
    pub const fn has_ended(self) -> bool {
        Link(self.0).has_ended()
    }

    /// The box that the turn has ended with, in a table that `is_flat` or not.
    #[inline(always)]
    pub const fn last_box(self, is_flat: bool) -> u32 {
        if is_flat { Next(self.0 as i32).open() } else { Link(self.0).rest() as u32 }
    }
}

/// Room for what the first loop hands to the second.
#[derive(Clone, Debug)]
pub(super) struct Roller {
    cells: [u32; MOST_TURNS],
    tickets: [u64; MOST_TURNS],
}

impl Roller {
    pub const fn new() -> Self {
        Self { cells: [0; _], tickets: [0; _] }
    }

    /// Moves each cursor on by the roll that comes after so many `rolls` of its `dice`, each of which has had its move.
    /// Returns a flag for each turn that has ended; the lowest of a group is that of its last game.
    #[inline(never)]
    pub fn roll(
        &mut self,
        instructions: Instructions,
        table: &TurnTable,
        cursors: &mut [Cursor],
        dice: &[Stream; MOST_TURNS],
        draws: &[Stream; MOST_TURNS],
        rolls: u64,
    ) -> [u64; MOST_TURNS / GROUP] {
        let (cells, tickets, mut flags) = (&mut self.cells[..cursors.len()], &mut self.tickets, [0; _]);
        // In a flat table, the vector code goes all the way to the place of the entry.
        let (count, row_length) = (table.cells() as u32, table.flat().map_or(0, |_| table.cells() as u32));
        dispatch!(instructions, _simd => for ((cell, dice), cursor) in cells.iter_mut().zip(dice).zip(&*cursors) {
            *cell = cursor.0 * row_length + dice.below_in_lanes(rolls, count);
        });
        let (for_dice, for_move) = (2 * rolls, 2 * rolls + 1);
        if table.draws() {
            dispatch!(instructions, _simd => for (ticket, draws) in tickets[..cursors.len()].iter_mut().zip(draws) {
                *ticket = draws.ticket(for_move);
            });
        }
        match table.flat() {
            Some(flat) => follow(cursors, cells, &mut flags, |_, place, _| flat.at(place as usize).0 as u32),
            None if !table.draws() => {
                follow(cursors, cells, &mut flags, |link, cell, _| table.follow(link, cell as usize, None).0)
            }
            None => follow(cursors, cells, &mut flags, |link, cell, at| {
                let for_dice = || draws[at % MOST_TURNS].ticket(for_dice);
                table.follow_drawing(link, cell as usize, for_dice, tickets[at % MOST_TURNS]).0
            }),
        }
        flags
    }
}

#[inline(always)]
fn follow(cursors: &mut [Cursor], cells: &[u32], flags: &mut [u64], next: impl Fn(Link, u32, usize) -> u32) {
    let groups = cursors.chunks_mut(GROUP).zip(cells.chunks(GROUP)).zip(flags);
    for (group, ((cursors, cells), flags)) in groups.enumerate() {
        let mut ended = 0;
        for (at, (cursor, &cell)) in cursors.iter_mut().zip(cells).enumerate() {
            *cursor = Cursor(next(Link(cursor.0), cell, group * GROUP + at));
            ended = ended << 1 | u64::from(cursor.has_ended());
        }
        *flags = ended;
    }
}

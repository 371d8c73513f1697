//! Whole turns from one table, side by side. After each roll, the last game takes the place of each that has ended.

use fearless_simd::dispatch;

use super::roller::{Cursor, GROUP, MOST_TURNS, Roller};
use crate::compiled::TurnTable;
use crate::stream::Stream;
use crate::work::Instructions;

/// The turns that still go on, packed.
#[derive(Clone, Debug)]
pub(crate) struct Turns {
    /// Where each was among those that began together.
    places: [u16; MOST_TURNS],
    cursors: [Cursor; MOST_TURNS],
    dice: [Stream; MOST_TURNS],
    draws: [Stream; MOST_TURNS],
    roller: Roller,
}

/// A turn that has ended.
#[derive(Clone, Copy, Default)]
pub(crate) struct Ended {
    pub open: u32,
    pub rolls: u16,
}

impl Turns {
    pub fn new() -> Box<Self> {
        let (cursors, streams) = ([Cursor::NOWHERE; _], [Stream(0); _]);
        Box::new(Self { places: [0; _], cursors, dice: streams, draws: streams, roller: Roller::new() })
    }

    /// Begins up to [`MOST_TURNS`] turns from the full box, with the `dice` and the `draws` for each place.
    #[inline(always)]
    pub fn begin(
        &mut self,
        instructions: Instructions,
        table: &TurnTable,
        count: usize,
        dice: impl Fn(usize) -> Stream,
        draws: impl Fn(usize) -> Stream,
    ) {
        dispatch!(instructions, _simd => {
            for (place, (stream, own_place)) in self.dice[..count].iter_mut().zip(&mut self.places).enumerate() {
                (*stream, *own_place) = (dice(place), place as u16);
            }
            self.cursors[..count].fill(Cursor::at_full_box(table));
            if table.draws() {
                self.draws[..count].iter_mut().enumerate().for_each(|(place, it)| *it = draws(place));
            }
        });
    }

    /// Lets a turn go on from another box, which the table must [know](TurnTable::start).
    #[inline(always)]
    pub fn resume(&mut self, table: &TurnTable, place: usize, open: u32) {
        self.cursors[place] = Cursor::at(table, open);
    }

    /// Plays the `count` turns that have begun, and tells `end` of each with its place.
    #[inline(always)]
    pub fn finish(
        &mut self,
        instructions: Instructions,
        table: &TurnTable,
        count: usize,
        mut end: impl FnMut(usize, Ended),
    ) {
        let Self { places, cursors, dice, draws, roller } = self;
        let (mut live, mut rolls, is_flat, has_draws) = (count, 0u16, table.flat().is_some(), table.draws());
        while live > 0 {
            let flags = roller.roll(instructions, table, &mut cursors[..live], dice, draws, rolls.into());
            rolls += 1;
            // From the last, so that a turn which takes the place of another is one that goes on.
            for (group, &flags) in flags[..live.div_ceil(GROUP)].iter().enumerate().rev() {
                let (last, mut flags) = (live.min((group + 1) * GROUP) - 1, flags);
                while flags != 0 {
                    live -= 1;
                    let (at, from) = ((last - flags.trailing_zeros() as usize) % MOST_TURNS, live % MOST_TURNS);
                    end(places[at].into(), Ended { open: cursors[at].last_box(is_flat), rolls });
                    (places[at], cursors[at], dice[at]) = (places[from], cursors[from], dice[from]);
                    if has_draws {
                        draws[at] = draws[from];
                    }
                    flags &= flags - 1;
                }
            }
        }
    }
}

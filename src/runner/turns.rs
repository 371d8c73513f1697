//! Whole turns from one table, side by side.
//!
//! Each roll is two loops over the turns that still go on: vector code throws the dice, and plain code looks up where
//! they lead. The last turn then takes the place of each that has ended. No branch depends on a single roll.

use fearless_simd::dispatch;

use crate::compiled::{Link, Next, TurnTable};
use crate::stream::Stream;
use crate::work::Instructions;

/// So many turns fit in the first cache, beside the table.
pub(crate) const MOST_TURNS: usize = 512;
/// One word has a flag for each of these.
const GROUP: usize = u64::BITS as usize;

/// A turn that has ended.
#[derive(Clone, Copy)]
pub(crate) struct Ended {
    /// Its place among the turns that began together.
    pub place: usize,
    pub open: usize,
    pub rolls: u16,
}

/// The turns in play, packed.
#[derive(Clone, Debug)]
pub(crate) struct Turns {
    places: [u16; MOST_TURNS],
    /// Links, or entries of a flat table. Either has its highest bit set once the turn has ended.
    links: [u32; MOST_TURNS],
    dice: [Stream; MOST_TURNS],
    cells: [u32; MOST_TURNS],
    draws: [Stream; MOST_TURNS],
    tickets: [u64; MOST_TURNS],
}

impl Turns {
    pub fn new() -> Box<Self> {
        let streams = [Stream(0); _];
        Box::new(Self { places: [0; _], links: [0; _], dice: streams, cells: [0; _], draws: streams, tickets: [0; _] })
    }

    /// Begins up to [`MOST_TURNS`] turns from the full box, each with the dice and the draws for its place.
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
            if table.draws() {
                self.draws[..count].iter_mut().enumerate().for_each(|(place, stream)| *stream = draws(place));
            }
        });
        self.links[..count].fill(if table.flat().is_some() {
            table.next(table.full_box()).open()
        } else {
            table.full_box().0
        });
    }

    /// Lets a turn that has begun go on from another box, which the table must [know](TurnTable::start).
    #[inline(always)]
    pub fn resume(&mut self, table: &TurnTable, place: usize, open: u32) {
        self.links[place] =
            if table.flat().is_some() { open } else { table.start(open as usize).map_or(0, |link| link.0) };
    }

    /// Plays the `count` turns that have begun, and tells `end` of each.
    #[inline(always)]
    pub fn finish(&mut self, instructions: Instructions, table: &TurnTable, count: usize, mut end: impl FnMut(Ended)) {
        let (mut live, mut rolls, is_flat, draws) = (count, 0, table.flat().is_some(), table.draws());
        let last_box = |link: u32| if is_flat { Next(link as i32).open() as usize } else { Link(link).rest() };
        while live > 0 {
            let flags = self.roll(instructions, table, live, rolls);
            rolls += 1;
            // From the last, so that a turn which takes the place of another is one that goes on.
            for (group, &flags) in flags[..live.div_ceil(GROUP)].iter().enumerate().rev() {
                let (last, mut flags) = (live.min((group + 1) * GROUP) - 1, flags);
                while flags != 0 {
                    let at = (last - flags.trailing_zeros() as usize) % MOST_TURNS;
                    end(Ended { place: self.places[at].into(), open: last_box(self.links[at]), rolls });
                    live -= 1;
                    let from = live % MOST_TURNS;
                    (self.places[at], self.links[at], self.dice[at]) =
                        (self.places[from], self.links[from], self.dice[from]);
                    if draws {
                        self.draws[at] = self.draws[from];
                    }
                    flags &= flags - 1;
                }
            }
        }
    }

    /// One roll of the first `live` turns, after so many `rolls`. Each group's last turn has its lowest flag, which is
    /// set if it has ended.
    #[inline(never)]
    fn roll(
        &mut self,
        instructions: Instructions,
        table: &TurnTable,
        live: usize,
        rolls: u16,
    ) -> [u64; MOST_TURNS / GROUP] {
        let (Self { links, dice, cells, draws, tickets, .. }, rolls) = (self, u64::from(rolls));
        let mut flags = [0; _];
        // In a flat table, the vector code goes all the way to the place of the entry.
        let (count, row_length) = (table.cells() as u32, table.flat().map_or(0, |_| table.cells() as u32));
        dispatch!(instructions, _simd => for ((cell, dice), &link) in cells[..live].iter_mut().zip(&*dice).zip(&*links) {
            *cell = link * row_length + dice.below_in_lanes(rolls, count);
        });
        if table.draws() {
            dispatch!(instructions, _simd => for (ticket, draws) in tickets[..live].iter_mut().zip(&*draws) {
                *ticket = draws.ticket(2 * rolls + 1);
            });
        }
        let (links, cells) = (&mut links[..live], &cells[..live]);
        match table.flat() {
            Some(flat) => follow(links, cells, &mut flags, |_, place, _| flat.at(place as usize).0 as u32),
            None if !table.draws() => {
                follow(links, cells, &mut flags, |link, cell, _| table.follow(link, cell as usize, None).0)
            }
            None => follow(links, cells, &mut flags, |link, cell, at| {
                let for_dice = || draws[at % MOST_TURNS].ticket(2 * rolls);
                table.follow_drawing(link, cell as usize, for_dice, tickets[at % MOST_TURNS]).0
            }),
        }
        flags
    }
}

#[inline(always)]
fn follow(links: &mut [u32], cells: &[u32], flags: &mut [u64], next: impl Fn(Link, u32, usize) -> u32) {
    for (group, ((links, cells), flags)) in links.chunks_mut(GROUP).zip(cells.chunks(GROUP)).zip(flags).enumerate() {
        let mut ended = 0;
        for (at, (link, &cell)) in links.iter_mut().zip(cells).enumerate() {
            *link = next(Link(*link), cell, group * GROUP + at);
            ended = ended << 1 | u64::from(Link(*link).has_ended());
        }
        *flags = ended;
    }
}

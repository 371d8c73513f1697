//! Turns from tables, side by side, until each game has one that ends.
//!
//! Each roll is two loops over the games that still go on: vector code throws the dice, and plain code looks up where
//! they lead. The last game then takes the place of each that has ended. No branch depends on a single roll.

use fearless_simd::dispatch;

use crate::compiled::{Link, Next, TurnTable};
use crate::stream::Stream;
use crate::work::Instructions;

/// So many games fit in the first cache, beside the table.
pub(crate) const MOST_TURNS: usize = 512;
/// One word has a flag for each of these.
const GROUP: usize = u64::BITS as usize;

/// The games in play, packed, with a turn under way for each of `HANDS` players who roll one after the other.
#[derive(Clone, Debug)]
pub(crate) struct Turns<const HANDS: usize> {
    /// Where each game was among those that began together.
    places: [u16; MOST_TURNS],
    dice: [Stream; MOST_TURNS],
    hands: [Hand; HANDS],
    cells: [u32; MOST_TURNS],
    tickets: [u64; MOST_TURNS],
}

#[derive(Clone, Copy, Debug)]
struct Hand {
    /// Links, or entries of a flat table. Either has its highest bit set once the turn has ended.
    links: [u32; MOST_TURNS],
    draws: [Stream; MOST_TURNS],
}

/// A game in which a turn has ended.
#[derive(Clone, Copy)]
pub(crate) struct Ended<const HANDS: usize> {
    pub place: usize,
    /// Whose turn it was.
    pub hand: usize,
    pub boxes: [u32; HANDS],
    /// Of all hands together.
    pub rolls: u16,
}

impl<const HANDS: usize> Turns<HANDS> {
    pub fn new() -> Box<Self> {
        let (dice, hand) = ([Stream(0); _], Hand { links: [0; _], draws: [Stream(0); _] });
        Box::new(Self { places: [0; _], dice, hands: [hand; _], cells: [0; _], tickets: [0; _] })
    }

    /// Begins up to [`MOST_TURNS`] games from full boxes, with the `dice` for each place and its `draws` for each hand.
    #[inline(always)]
    pub fn begin(
        &mut self,
        instructions: Instructions,
        tables: [&TurnTable; HANDS],
        count: usize,
        dice: impl Fn(usize) -> Stream,
        draws: impl Fn(usize, usize) -> Stream,
    ) {
        dispatch!(instructions, _simd => {
            for (place, (stream, own_place)) in self.dice[..count].iter_mut().zip(&mut self.places).enumerate() {
                (*stream, *own_place) = (dice(place), place as u16);
            }
            for (number, (hand, table)) in self.hands.iter_mut().zip(tables).enumerate() {
                hand.links[..count].fill(link_to(table, table.next(table.full_box()).open()));
                if table.draws() {
                    hand.draws[..count].iter_mut().enumerate().for_each(|(place, it)| *it = draws(place, number));
                }
            }
        });
    }

    /// Lets the first hand go on from another box, which its table must [know](TurnTable::start).
    #[inline(always)]
    pub fn resume(&mut self, table: &TurnTable, place: usize, open: u32) {
        self.hands[0].links[place] = link_to(table, open);
    }

    /// Plays the `count` games that have begun, and tells `end` of each.
    #[inline(always)]
    pub fn finish(
        &mut self,
        instructions: Instructions,
        tables: [&TurnTable; HANDS],
        count: usize,
        mut end: impl FnMut(Ended<HANDS>),
    ) {
        let (mut live, mut rolls) = (count, 0);
        let (is_flat, draws) = (tables.map(|it| it.flat().is_some()), tables.map(TurnTable::draws));
        while live > 0 {
            let hand = usize::from(rolls) % HANDS;
            let Self { dice, hands, cells, tickets, .. } = self;
            let flags = hands[hand].roll(instructions, tables[hand], &dice[..live], rolls.into(), cells, tickets);
            rolls += 1;
            // From the last, so that a game which takes the place of another is one that goes on.
            for (group, &flags) in flags[..live.div_ceil(GROUP)].iter().enumerate().rev() {
                let (last, mut flags) = (live.min((group + 1) * GROUP) - 1, flags);
                while flags != 0 {
                    live -= 1;
                    let (at, from, mut boxes) =
                        ((last - flags.trailing_zeros() as usize) % MOST_TURNS, live % MOST_TURNS, [0; HANDS]);
                    for (number, hand) in self.hands.iter_mut().enumerate() {
                        let link = hand.links[at];
                        boxes[number] =
                            if is_flat[number] { Next(link as i32) } else { tables[number].next(Link(link)) }.open();
                        hand.links[at] = hand.links[from];
                        if draws[number] {
                            hand.draws[at] = hand.draws[from];
                        }
                    }
                    end(Ended { place: self.places[at].into(), hand, boxes, rolls });
                    (self.places[at], self.dice[at]) = (self.places[from], self.dice[from]);
                    flags &= flags - 1;
                }
            }
        }
    }
}

#[inline(always)]
fn link_to(table: &TurnTable, open: u32) -> u32 {
    if table.flat().is_some() { open } else { table.start(open as usize).map_or(0, |link| link.0) }
}

impl Hand {
    /// One roll in each game that has `dice`, after so many `rolls`. Each group's last game has its lowest flag, which
    /// is set if the turn has ended.
    #[inline(never)]
    fn roll(
        &mut self,
        instructions: Instructions,
        table: &TurnTable,
        dice: &[Stream],
        rolls: u64,
        cells: &mut [u32; MOST_TURNS],
        tickets: &mut [u64; MOST_TURNS],
    ) -> [u64; MOST_TURNS / GROUP] {
        let (links, cells, draws, mut flags) =
            (&mut self.links[..dice.len()], &mut cells[..dice.len()], &self.draws, [0; _]);
        // In a flat table, the vector code goes all the way to the place of the entry.
        let (count, row_length) = (table.cells() as u32, table.flat().map_or(0, |_| table.cells() as u32));
        dispatch!(instructions, _simd => for ((cell, dice), &link) in cells.iter_mut().zip(dice).zip(&*links) {
            *cell = link * row_length + dice.below_in_lanes(rolls, count);
        });
        // Each roll so far has had its move, and each of them has used a word of the draws.
        let (for_dice, for_move) = (2 * rolls, 2 * rolls + 1);
        if table.draws() {
            dispatch!(instructions, _simd => for (ticket, draws) in tickets[..dice.len()].iter_mut().zip(draws) {
                *ticket = draws.ticket(for_move);
            });
        }
        match table.flat() {
            Some(flat) => follow(links, cells, &mut flags, |_, place, _| flat.at(place as usize).0 as u32),
            None if !table.draws() => {
                follow(links, cells, &mut flags, |link, cell, _| table.follow(link, cell as usize, None).0)
            }
            None => follow(links, cells, &mut flags, |link, cell, at| {
                let for_dice = || draws[at % MOST_TURNS].ticket(for_dice);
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

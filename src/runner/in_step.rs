//! Matches in which every seat plays from one table. They all go round the seats in step, so none needs a queue.
//!
//! A match that passes over a seat plays a turn or a roll for it all the same, and ignores it.

use std::hint::select_unpredictable;

use fearless_simd::dispatch;

use super::roller::{Cursor, MOST_TURNS, Roller};
use super::{Ended, Queue, Turns};
use crate::compiled::TurnTable;
use crate::flow::{Flow, Pace, Seats, Turn, for_each_flow};
use crate::graph::{Graph, SHUT};
use crate::stream::Stream;
use crate::work::Instructions;

/// A value for each match in play. They are packed: the last takes the place of one that is over.
type ByMatch<T> = [T; MOST_TURNS];

#[derive(Clone, Copy)]
pub(crate) struct Seated<'a> {
    pub table: &'a TurnTable,
    /// Those of all games.
    pub draws: Stream,
}

pub(crate) struct InStep<'a> {
    pub graph: &'a Graph,
    pub flow: Flow,
    pub instructions: Instructions,
    pub seats: Vec<Seated<'a>>,
    /// Those of all games.
    pub dice: Stream,
}

/// What is left of the randomness of each match.
struct Streams {
    indices: ByMatch<u64>,
    dice: ByMatch<Stream>,
    /// A word of the draws for each roll and each move so far, as in a `Game`.
    words_used: ByMatch<u64>,
}

impl Streams {
    #[inline(always)]
    fn new(dice: Stream, first: u64) -> Self {
        let mut streams = Self { indices: [0; _], dice: [dice; _], words_used: [0; _] };
        for (at, (index, own_dice)) in streams.indices.iter_mut().zip(&mut streams.dice).enumerate() {
            (*index, *own_dice) = (first + at as u64, dice.branch(first + at as u64));
        }
        streams
    }

    #[inline(always)]
    fn draws(&self, seated: Seated<'_>, at: usize) -> Stream {
        seated.draws.branch(self.indices[at]).skip(self.words_used[at])
    }

    #[inline(always)]
    fn use_up(&mut self, at: usize, rolls: u64, is_blocked: bool) {
        self.dice[at] = self.dice[at].skip(rolls);
        self.words_used[at] += 2 * rolls - u64::from(is_blocked);
    }

    #[inline(always)]
    fn replace(&mut self, at: usize, by: usize) {
        (self.indices[at], self.dice[at], self.words_used[at]) = (self.indices[by], self.dice[by], self.words_used[by]);
    }
}

impl InStep<'_> {
    /// Plays up to [`MOST_TURNS`] matches from the index `first` on, and counts each under its set of winners.
    pub fn play(&self, first: u64, count: usize, by_winners: &mut [u64]) {
        let streams = &mut dispatch!(self.instructions, _simd => Streams::new(self.dice, first));
        match self.flow.pace() {
            Pace::WholeTurns => self.play_whole_turns(streams, count, by_winners),
            Pace::RollByRoll => self.play_roll_by_roll(streams, count, by_winners),
        }
    }

    fn play_whole_turns(&self, streams: &mut Streams, mut live: usize, by_winners: &mut [u64]) {
        let Self { graph, flow, instructions, .. } = *self;
        let (mut turns, mut over, mut number) = (Turns::new(), Queue::new(MOST_TURNS), 0);
        let (mut next_turns, mut ends) = ([Turn::FIRST; MOST_TURNS], [Ended::default(); MOST_TURNS]);
        let mut totals = vec![[0; MOST_TURNS]; self.seats.len()];
        while live > 0 {
            let now @ Turn { player: seat, .. } = flow.nth_turn(number);
            let seated @ Seated { table, .. } = self.seats[usize::from(seat)];
            turns.begin(instructions, table, live, |at| streams.dice[at], |at| streams.draws(seated, at));
            turns.finish(instructions, table, live, |at, ended| ends[at % MOST_TURNS] = ended);
            for_each_flow!(flow => {
                let mut ended_now = over.tail();
                for (at, (next, &Ended { open, rolls })) in next_turns[..live].iter_mut().zip(&ends).enumerate() {
                    let turn = if flow.passes_over_seats() { *next } else { now };
                    if turn.player == seat {
                        let is_shut = open as usize == SHUT;
                        streams.use_up(at, rolls.into(), !is_shut);
                        totals[usize::from(seat)][at] += graph.score(open as usize);
                        *next = flow.after_turn(turn, is_shut, |seat| totals[usize::from(seat)][at]);
                        ended_now.push_if(at, next.is_over());
                    }
                }
                drop(ended_now);
                for at in over.drain().rev() {
                    let total_of = |seat| totals[usize::from(seat)][at];
                    by_winners[usize::from(flow.winners(next_turns[at], ends[at].open as usize == SHUT, total_of).0)] += 1;
                    live -= 1;
                    streams.replace(at, live);
                    next_turns[at] = next_turns[live];
                    totals.iter_mut().for_each(|totals| totals[at] = totals[live]);
                }
            });
            number += 1;
        }
    }

    fn play_roll_by_roll(&self, streams: &mut Streams, mut live: usize, by_winners: &mut [u64]) {
        let Self { graph, flow, instructions, .. } = *self;
        let mut hands: Vec<_> = self.seats.iter().map(|it| Hand::new(it.table)).collect();
        let (mut roller, mut over) = (Roller::new(), Queue::new(MOST_TURNS));
        let (mut draws, mut finished) = ([Stream(0); MOST_TURNS], [Seats::NONE; MOST_TURNS]);
        while live > 0 {
            for (seat, (hand, &seated)) in (0..).zip(hands.iter_mut().zip(&self.seats)) {
                if seated.table.draws() {
                    dispatch!(instructions, _simd => for (at, draws) in draws[..live].iter_mut().enumerate() {
                        *draws = streams.draws(seated, at);
                    });
                }
                roller.roll(instructions, seated.table, &mut hand.cursors[..live], &streams.dice, &draws, 0);
                dispatch!(instructions, _simd => hand.note_rolls(seated.table, seat, &mut finished[..live], streams));
            }
            let mut ended_now = over.tail();
            finished[..live].iter().enumerate().for_each(|(at, &seats)| ended_now.push_if(at, seats == flow.seats()));
            drop(ended_now);
            for_each_flow!(flow => for at in over.drain().rev() {
                // No box wins at once at this pace, so it does not matter who moved last.
                let total_of = |seat| graph.score(hands[usize::from(seat)].last_boxes[at] as usize);
                by_winners[usize::from(flow.winners(Turn::FIRST.over(), false, total_of).0)] += 1;
                live -= 1;
                streams.replace(at, live);
                finished[at] = finished[live];
                for Hand { cursors, last_boxes } in &mut hands {
                    (cursors[at], last_boxes[at]) = (cursors[live], last_boxes[live]);
                }
            });
        }
    }
}

/// The turns of one seat, where each seat has a box in play.
struct Hand {
    cursors: ByMatch<Cursor>,
    /// Of the turns that have ended.
    last_boxes: ByMatch<u32>,
}

impl Hand {
    fn new(table: &TurnTable) -> Self {
        Self { cursors: [Cursor::at_full_box(table); _], last_boxes: [0; _] }
    }

    /// Counts the last roll in each match where `seat` was not `finished`. A turn that has ended starts again, in vain.
    #[inline(always)]
    fn note_rolls(&mut self, table: &TurnTable, seat: u8, finished: &mut [Seats], streams: &mut Streams) {
        let (again, is_flat) = (Cursor::at_full_box(table), table.flat().is_some());
        for (at, ((cursor, last_box), finished)) in
            self.cursors.iter_mut().zip(&mut self.last_boxes).zip(finished).enumerate()
        {
            let counts = !finished.contains(seat);
            let (ends, open) = (counts & cursor.has_ended(), cursor.last_box(is_flat));
            streams.use_up(at, counts.into(), ends & (open as usize != SHUT));
            *last_box = select_unpredictable(ends, open, *last_box);
            *finished = select_unpredictable(ends, finished.with(seat), *finished);
            *cursor = select_unpredictable(cursor.has_ended(), again, *cursor);
        }
    }
}

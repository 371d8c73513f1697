//! The stepper's one fast path: turns from tables, many side by side.
//!
//! Each pass plays one roll in every turn that goes on. Vector code throws the dice, and plain code looks up where they
//! lead. No branch depends on a roll, since the processor would guess it wrong once in every turn.

use fearless_simd::dispatch;

use super::queues::{Queues, SIDE_BY_SIDE};
use super::running::{Origin, Running};
use super::setting::Setting;
use super::throws::Throws;
use crate::game::format::Format;
use crate::game::format::order::Pace;
use crate::game::stream::Stream;
use crate::model::phase::PhaseNumber;
use crate::model::{Model, SHUT};
use crate::policy::table::{Entry, Table};

type ByTurn<T> = [T; SIDE_BY_SIDE];

/// A turn after some rolls, in one word, since a pass stores it twice.
#[derive(Clone, Copy, Debug, Default)]
struct Progress(u64);

impl Progress {
    const fn new(answer: Entry, place: usize) -> Self {
        Self((place as u64) << u32::BITS | answer.0 as u64)
    }

    /// The latest answer, whose value is the box.
    const fn answer(self) -> Entry {
        Entry(self.0 as u32)
    }

    /// Where the turn was among those that began together.
    const fn place(self) -> usize {
        (self.0 >> u32::BITS) as usize
    }
}

/// Room for up to [`SIDE_BY_SIDE`] turns. Those that go on are packed at the front.
#[derive(Clone, Debug)]
pub(super) struct Turns {
    going_on: ByTurn<Progress>,
    throws: Throws,
    draws: ByTurn<Stream>,
    /// For the present pass: the ticket for each answer, and the turns that have ended.
    tickets: ByTurn<u64>,
    ended: ByTurn<Progress>,
}

/// Some games that are before a roll, and what their mover plays by.
pub(super) struct Group<'a, F> {
    /// At most [`SIDE_BY_SIDE`].
    pub moving: &'a [u32],
    /// Gives the table for a place among them.
    pub table_of: F,
    /// Whether any of the tables plays at random, and the strategy's own seed for that.
    pub draws: bool,
    pub own_seed: Option<u64>,
}

/// Solo games that all start before a roll, and what their player plays by.
pub(super) struct SoloGames<'a> {
    /// The first game. The others follow it, and are at most [`SIDE_BY_SIDE`] in all.
    pub first: Origin,
    pub count: usize,
    /// The box that they start from.
    pub open: usize,
    pub table: &'a Table,
    pub own_seed: Option<u64>,
}

impl Turns {
    pub fn new() -> Box<Self> {
        let turns = [Progress::default(); _];
        Box::new(Self { going_on: turns, throws: Throws::new(), draws: [Stream(0); _], tickets: [0; _], ended: turns })
    }

    /// Plays on in each game of a group until the dice may pass.
    pub fn play<'a>(
        &mut self,
        setting: &Setting,
        Group { moving, table_of, draws, own_seed }: Group<'_, impl Fn(usize) -> &'a Table>,
        games: &mut [Running],
        queues: &mut Queues,
    ) {
        for (at, &place) in moving.iter().take(SIDE_BY_SIDE).enumerate() {
            let game = &games[place as usize];
            self.throws.dice[at] = game.dice;
            self.going_on[at] = Progress::new(Entry::new(game.state.open as usize, false), at);
        }
        if draws {
            self.draws.iter_mut().zip(moving).for_each(|(draws, &it)| *draws = games[it as usize].draws(own_seed));
        }
        let (model, format) = (&*setting.model, setting.start.format());
        let (mut live, mut rolls) = (moving.len(), 0);
        while live > 0 {
            let going_on = self.roll(setting, &table_of, draws, live, rolls);
            rolls += 1;
            write_back::<true>(model, format, &self.ended[..live - going_on], rolls, moving, games, queues);
            if format.pace() == Pace::RollByRoll {
                return write_back::<false>(model, format, &self.going_on[..going_on], rolls, moving, games, queues);
            }
            live = going_on;
        }
    }

    /// Plays solo games to their ends, and tells `ended` the place and the final box of each. With no game to set up
    /// and bring up to date, this takes little more than half the time.
    pub fn play_alone(
        &mut self,
        setting: &Setting,
        SoloGames { first, count, open, table, own_seed }: SoloGames<'_>,
        mut ended: impl FnMut(usize, usize),
    ) {
        let Self { going_on, throws, draws, .. } = self;
        let branch_each = |streams: &mut [Stream], of_seed: Stream| {
            dispatch!(setting.instructions, _simd => for (at, stream) in streams.iter_mut().enumerate() {
                *stream = of_seed.skip(first.index).branch(at as u64);
            })
        };
        branch_each(&mut throws.dice[..count], Stream::dice(first.seed));
        if table.draws() {
            branch_each(&mut draws[..count], Stream::draws(first.seed, own_seed));
        }
        (0..).zip(going_on).for_each(|(place, turn)| *turn = Progress::new(Entry::new(open, false), place));
        let (mut live, mut rolls) = (count, 0);
        while live > 0 {
            let going_on = self.roll(setting, &|_| table, table.draws(), live, rolls);
            self.ended[..live - going_on].iter().for_each(|turn| ended(turn.place(), turn.answer().value()));
            (live, rolls) = (going_on, rolls + 1);
        }
    }

    /// Plays one roll in each of the `live` turns, which have had so many `rolls`, and tells how many go on.
    fn roll<'a>(
        &mut self,
        setting: &Setting,
        table_of: &impl Fn(usize) -> &'a Table,
        draws: bool,
        live: usize,
        rolls: u32,
    ) -> usize {
        self.throws.throw(setting, live, rolls);
        if !draws {
            return self.answer::<false>(&setting.model, table_of, live, rolls);
        }
        // Each earlier roll has had its move, and each of the two has a word of the draws.
        let Self { tickets, draws, .. } = self;
        dispatch!(setting.instructions, _simd => for at in 0..live.next_multiple_of(16).min(SIDE_BY_SIDE) {
            tickets[at] = draws[at].ticket(2 * u64::from(rolls) + 1);
        });
        self.answer::<true>(&setting.model, table_of, live, rolls)
    }

    /// Answers each roll, moves the turns that end with it to their own list, and tells how many go on.
    #[inline(never)]
    fn answer<'a, const DRAWS: bool>(
        &mut self,
        model: &Model,
        table_of: &impl Fn(usize) -> &'a Table,
        live: usize,
        rolls: u32,
    ) -> usize {
        let mut ended = 0;
        for at in 0..live.min(SIDE_BY_SIDE) {
            let (turn, kept) = (self.going_on[at], (at - ended) % SIDE_BY_SIDE);
            let (table, open) = (table_of(turn.place()), turn.answer().value());
            let mut dice = table.get(open, PhaseNumber::BEFORE_ROLL);
            if DRAWS && dice.is_mixed() {
                dice = table.draw(dice, self.draws[at].ticket(2 * u64::from(rolls)));
            }
            let mut answer = table.get(open, model.throw(dice.value() as u8, self.throws.cells[at]));
            if DRAWS {
                answer = table.draw(answer, self.tickets[at]);
                self.draws[kept] = self.draws[at];
            }
            let turn = Progress::new(answer, turn.place());
            (self.going_on[kept], self.throws.dice[kept]) = (turn, self.throws.dice[at]);
            self.ended[ended % SIDE_BY_SIDE] = turn;
            ended += usize::from(answer.ends_turn());
        }
        live - ended
    }
}

/// Brings the games of some `turns` up to date after so many `rolls`, and queues them.
#[inline(never)]
fn write_back<const HAVE_ENDED: bool>(
    model: &Model,
    format: Format,
    turns: &[Progress],
    rolls: u32,
    moving: &[u32],
    games: &mut [Running],
    queues: &mut Queues,
) {
    format.specialise(
        #[inline(always)]
        |format| {
            for turn in turns {
                let (place, open) = (moving[turn.place()], turn.answer().value());
                let (game, moves) = (&mut games[place as usize], rolls - u32::from(HAVE_ENDED & (open != SHUT)));
                game.dice = game.dice.skip(rolls.into());
                game.steps = game.steps.wrapping_add((rolls + moves).into());
                game.state.open = open as u32;
                if HAVE_ENDED {
                    game.state.end_turn(model, format)
                } else {
                    game.state.end_move(format)
                }
                queues.push(place, &game.state.turn);
            }
        },
    );
}

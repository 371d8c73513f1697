//! The stepper's one fast path: turns from tables, many side by side.
//!
//! Each pass plays one roll in every turn that goes on. Vector code throws the dice, and plain code looks up where they
//! lead. No branch depends on a roll, since the processor would guess it wrong once in every turn.

use fearless_simd::dispatch;

use super::queues::{Queues, SIDE_BY_SIDE};
use super::running::Running;
use super::stepper::Setting;
use crate::base::work::Instructions;
use crate::game::format::order::Pace;
use crate::game::stream::Stream;
use crate::model::phase::PhaseNumber;
use crate::model::{Model, SHUT};
use crate::policy::table::{Entry, Table};

type ByTurn<T> = [T; SIDE_BY_SIDE];

/// Room for up to [`SIDE_BY_SIDE`] turns. Those that go on are packed at the front.
#[derive(Clone, Debug)]
pub(super) struct Turns {
    /// Where each was among those that began together.
    places: ByTurn<u8>,
    dice: ByTurn<Stream>,
    draws: ByTurn<Stream>,
    /// For the present pass: the roll, and the ticket for its answer.
    cells: ByTurn<u32>,
    tickets: ByTurn<u64>,
    /// By place: the latest answer, whose value is the box, and after how many rolls.
    ends: ByTurn<(Entry, u32)>,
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

impl Turns {
    pub fn new() -> Box<Self> {
        let (streams, answer) = ([Stream(0); _], Entry::default());
        Box::new(Self {
            places: [0; _],
            dice: streams,
            draws: streams,
            cells: [0; _],
            tickets: [0; _],
            ends: [(answer, 0); _],
        })
    }

    /// Plays on in each game of a group until the dice may pass.
    pub fn play<'a>(
        &mut self,
        setting: &Setting,
        Group { moving, table_of, draws, own_seed }: Group<'_, impl Fn(usize) -> &'a Table>,
        games: &mut [Running],
        queues: &mut Queues,
    ) {
        self.begin(games, moving, draws.then_some(own_seed));
        match draws {
            true => self.finish::<true>(setting, table_of, moving.len()),
            false => self.finish::<false>(setting, table_of, moving.len()),
        }
        self.write_back(setting, &setting.model, games, moving, queues);
    }

    fn begin(&mut self, games: &[Running], moving: &[u32], seed_if_drawing: Option<Option<u64>>) {
        for (at, &place) in moving.iter().take(SIDE_BY_SIDE).enumerate() {
            let game = &games[place as usize];
            (self.places[at], self.dice[at]) = (at as u8, game.dice);
            self.ends[at] = (Entry::new(game.state.open as usize, false), 0);
            if let Some(own_seed) = seed_if_drawing {
                self.draws[at] = game.draws(own_seed);
            }
        }
    }

    fn finish<'a, const DRAWS: bool>(
        &mut self,
        setting: &Setting,
        table_of: impl Fn(usize) -> &'a Table,
        count: usize,
    ) {
        let most_rolls = match setting.start.format().pace() {
            Pace::WholeTurns => u32::MAX,
            Pace::RollByRoll => 1,
        };
        let (mut live, mut rolls) = (count, 0);
        while live > 0 && rolls < most_rolls {
            self.throw::<DRAWS>(setting.instructions, setting.model.cell_count(), live, rolls);
            live = self.answer::<DRAWS>(&setting.model, &table_of, live, rolls);
            rolls += 1;
        }
    }

    /// Each of the earlier `rolls` of a turn that goes on has had its move, and each of the two has a word of the draws.
    fn throw<const DRAWS: bool>(&mut self, instructions: Instructions, cell_count: u32, live: usize, rolls: u32) {
        dispatch!(instructions, _simd => for at in 0..live.next_multiple_of(8).min(SIDE_BY_SIDE) {
            self.cells[at] = self.dice[at].below(rolls.into(), cell_count);
            if DRAWS {
                self.tickets[at] = self.draws[at].ticket(2 * u64::from(rolls) + 1);
            }
        });
    }

    /// Answers each roll, drops the turns that end with it, and tells how many go on.
    #[inline(never)]
    fn answer<'a, const DRAWS: bool>(
        &mut self,
        model: &Model,
        table_of: &impl Fn(usize) -> &'a Table,
        live: usize,
        rolls: u32,
    ) -> usize {
        let mut going_on = 0;
        for at in 0..live.min(SIDE_BY_SIDE) {
            let (place, kept) = (self.places[at], going_on % SIDE_BY_SIDE);
            let (table, end) = (table_of(place.into()), &mut self.ends[usize::from(place)]);
            let open = end.0.value();
            let mut dice = table.get(open, PhaseNumber::BEFORE_ROLL);
            if DRAWS && dice.is_mixed() {
                dice = table.draw(dice, self.draws[at].ticket(2 * u64::from(rolls)));
            }
            let mut answer = table.get(open, model.throw(dice.value() as u8, self.cells[at]));
            if DRAWS {
                answer = table.draw(answer, self.tickets[at]);
                self.draws[kept] = self.draws[at];
            }
            (*end, self.places[kept], self.dice[kept]) = ((answer, rolls + 1), place, self.dice[at]);
            going_on += usize::from(!answer.ends_turn());
        }
        going_on
    }

    #[inline(never)]
    fn write_back(&self, setting: &Setting, model: &Model, games: &mut [Running], moving: &[u32], queues: &mut Queues) {
        setting.start.format().specialise(
            #[inline(always)]
            |format| {
                for (&place, &(last, rolls)) in moving.iter().zip(&self.ends) {
                    let game = &mut games[place as usize];
                    let moves = rolls - u32::from(last.ends_turn() & (last.value() != SHUT));
                    game.dice = game.dice.skip(rolls.into());
                    game.steps = game.steps.wrapping_add((rolls + moves).into());
                    game.state.open = last.value() as u32;
                    match format.pace() == Pace::WholeTurns || last.ends_turn() {
                        true => game.state.end_turn(model, format),
                        false => game.state.end_move(format),
                    }
                    queues.push(place, &game.state.turn);
                }
            },
        );
    }
}

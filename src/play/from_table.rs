//! The stepper's one fast path: turns from a table, many side by side.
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

/// The turns that go on, packed at the front.
struct Turns {
    /// Where each was among those that began together.
    places: ByTurn<u8>,
    boxes: ByTurn<u32>,
    dice: ByTurn<Stream>,
    draws: ByTurn<Stream>,
    /// For the present pass: the roll, and the ticket for its answer.
    cells: ByTurn<u32>,
    tickets: ByTurn<u64>,
    /// By place: the last answer so far, and after how many rolls.
    ends: ByTurn<(Entry, u32)>,
}

/// Plays on until the dice may pass, in each of the `moving` games, all of which are before a roll.
pub(super) fn play_from_table(
    setting: &Setting,
    table: &Table,
    own_seed: Option<u64>,
    games: &mut [Running],
    moving: &[u32],
    queues: &mut Queues,
) {
    let (model, format, streams) = (&*setting.model, setting.start.format(), [Stream(0); _]);
    let turns = &mut Turns {
        places: [0; _],
        boxes: [0; _],
        dice: streams,
        draws: streams,
        cells: [0; _],
        tickets: [0; _],
        ends: [(Entry::default(), 0); _],
    };
    let most_rolls = match format.pace() {
        Pace::WholeTurns => u32::MAX,
        Pace::RollByRoll => 1,
    };
    for moving in moving.chunks(SIDE_BY_SIDE) {
        for (place, &game) in moving.iter().enumerate() {
            let game = &games[game as usize];
            (turns.places[place], turns.boxes[place], turns.dice[place]) = (place as u8, game.state.open, game.dice);
            if table.draws() {
                turns.draws[place] = game.draws(own_seed);
            }
        }
        match table.draws() {
            true => turns.finish::<true>(setting.instructions, model, table, moving.len(), most_rolls),
            false => turns.finish::<false>(setting.instructions, model, table, moving.len(), most_rolls),
        }
        format.specialise(
            #[inline(always)]
            |format| {
                for (&place, &(last, rolls)) in moving.iter().zip(&turns.ends) {
                    let game = &mut games[place as usize];
                    let moves = rolls - u32::from(last.ends_turn() & (last.value() != SHUT));
                    (game.dice, game.steps) =
                        (game.dice.skip(rolls.into()), game.steps.wrapping_add((rolls + moves).into()));
                    game.state.open = last.value() as u32;
                    match format.pace() == Pace::WholeTurns || last.ends_turn() {
                        true => game.state.end_turn(model, format),
                        false => game.state.end_move(format),
                    }
                    queues.push(place, game.state.turn);
                }
            },
        );
    }
}

impl Turns {
    fn finish<const DRAWS: bool>(
        &mut self,
        instructions: Instructions,
        model: &Model,
        table: &Table,
        mut live: usize,
        most_rolls: u32,
    ) {
        let (cell_count, mut rolls) = (model.cell_count(), 0u32);
        while live > 0 && rolls < most_rolls {
            // Each earlier roll of a turn that goes on has had its move, and each of the two has a word of the draws.
            let (for_dice, for_move) = (2 * u64::from(rolls), 2 * u64::from(rolls) + 1);
            dispatch!(instructions, _simd => for at in 0..live.next_multiple_of(8).min(SIDE_BY_SIDE) {
                self.cells[at] = self.dice[at].below(rolls.into(), cell_count);
                if DRAWS {
                    self.tickets[at] = self.draws[at].ticket(for_move);
                }
            });
            rolls += 1;
            let mut going_on = 0;
            for at in 0..live.min(SIDE_BY_SIDE) {
                let open = self.boxes[at] as usize;
                let mut dice = table.get(open, PhaseNumber::BEFORE_ROLL);
                if DRAWS && dice.is_mixed() {
                    dice = table.draw(dice, self.draws[at].ticket(for_dice));
                }
                let mut answer = table.get(open, model.throw(dice.value() as u8, self.cells[at]));
                let (place, kept) = (self.places[at], going_on % SIDE_BY_SIDE);
                if DRAWS {
                    answer = table.draw(answer, self.tickets[at]);
                    self.draws[kept] = self.draws[at];
                }
                self.ends[usize::from(place)] = (answer, rolls);
                (self.places[kept], self.boxes[kept], self.dice[kept]) = (place, answer.value() as u32, self.dice[at]);
                going_on += usize::from(!answer.ends_turn());
            }
            live = going_on;
        }
    }
}

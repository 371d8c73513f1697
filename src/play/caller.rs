//! The seats of the caller: taking its actions, and rolling for it up to its next decision.

use fearless_simd::dispatch;

use super::queues::{Picked, Queues, SIDE_BY_SIDE};
use super::running::Running;
use super::stepper::Setting;
use crate::game::format::Format;
use crate::game::format::turn::Seats;
use crate::game::stream::Stream;
use crate::model::Model;

/// The caller's actions for up to [`SIDE_BY_SIDE`] games in a row.
pub(super) struct Actions<'a> {
    /// The place of the first game.
    pub first: usize,
    pub numbers: &'a [i64],
    /// The games that are to stay as they are, whatever their action.
    pub idle: &'a [bool],
    /// The caller's seats.
    pub seats: Seats,
}

/// Takes each action, and rolls at once where the caller keeps the dice. A game that is idle or does not allow its
/// action goes to `refused`.
pub(super) fn act(
    setting: &Setting,
    actions: &Actions<'_>,
    games: &mut [Running],
    queues: &mut Queues,
    refused: &mut Vec<u32>,
) {
    let Actions { first, numbers, idle, seats } = *actions;
    let (model, mut blocked) = (&*setting.model, Picked::new());
    let cells = next_cells(setting, games[first..][..numbers.len()].iter());
    setting.start.format().specialise(
        #[inline(always)]
        |format| {
            let each = games[first..].iter_mut().zip(numbers).zip(idle).zip(&cells);
            for (place, (((game, &number), &is_idle), &cell)) in (first as u32..).zip(each) {
                // A negative number turns into one that is too large.
                let number = usize::try_from(number as u64).unwrap_or(usize::MAX);
                if is_idle || !game.state.legal(model).contains(number) {
                    refused.push(place);
                } else if number < model.move_count() {
                    game.move_to(model, format, model.after(game.state.open as usize, number));
                    match !game.state.turn.is_over && (format.players() == 1 || seats.contains(game.state.turn.player))
                    {
                        true => {
                            blocked.push_if(place, game.throw(model, model.forced_dice(game.state.open as usize), cell))
                        }
                        false => queues.push(place, game.state.turn),
                    }
                } else {
                    match model.action(number) {
                        Some(roll) => blocked.push_if(place, game.throw(model, roll.dice(), cell)),
                        None => queues.push(place, game.state.turn),
                    }
                }
            }
            end_turns(model, format, games, blocked.take(), queues);
        },
    );
}

/// Rolls in each of the `moving` games, unless the caller has a choice of dice.
pub(super) fn roll_for_caller(setting: &Setting, games: &mut [Running], moving: &[u32], queues: &mut Queues) {
    let (model, mut blocked) = (&*setting.model, Picked::new());
    for moving in moving.chunks(SIDE_BY_SIDE) {
        let cells = next_cells(setting, moving.iter().map(|&place| &games[place as usize]));
        for (&place, &cell) in moving.iter().zip(&cells) {
            let game = &mut games[place as usize];
            blocked.push_if(place, game.throw(model, model.forced_dice(game.state.open as usize), cell));
        }
        setting.start.format().specialise(
            #[inline(always)]
            |format| end_turns(model, format, games, blocked.take(), queues),
        );
    }
}

#[inline(always)]
fn end_turns(model: &Model, format: Format, games: &mut [Running], blocked: &[u32], queues: &mut Queues) {
    for &place in blocked {
        let state = &mut games[place as usize].state;
        state.end_turn(model, format);
        queues.push(place, state.turn);
    }
}

/// What the dice show next in each of some games, from vector code.
fn next_cells<'a>(setting: &Setting, games: impl ExactSizeIterator<Item = &'a Running>) -> [u32; SIDE_BY_SIDE] {
    let (mut dice, mut cells, count) = ([Stream(0); SIDE_BY_SIDE], [0; SIDE_BY_SIDE], games.len().next_multiple_of(8));
    dice.iter_mut().zip(games).for_each(|(dice, game)| *dice = game.dice);
    let cell_count = setting.model.cell_count();
    dispatch!(setting.instructions, _simd => for (cell, dice) in cells.iter_mut().zip(&dice[..count]) {
        *cell = dice.below(0, cell_count);
    });
    cells
}

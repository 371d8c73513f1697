//! The seats of the caller: taking its actions, and rolling for it up to its next decision.

use super::queues::{Picked, Queues, SIDE_BY_SIDE};
use super::running::Running;
use super::setting::Setting;
use super::throws::Throws;
use crate::game::format::Format;
use crate::game::format::turn::Seats;
use crate::model::{Model, SHUT};

/// The caller's actions for up to [`SIDE_BY_SIDE`] games in a row.
pub(super) struct Actions<'a> {
    /// The place of the first game.
    pub first: usize,
    pub numbers: &'a [i64],
    /// The games that are to stay as they are, whatever their action.
    pub idle: &'a [bool],
    /// The next roll of each.
    pub cells: &'a [u32],
    /// The caller's seats.
    pub seats: Seats,
}

/// Takes each action, and rolls at once where the caller keeps the dice. A game that is idle or does not allow its
/// action goes to `refused`.
#[inline(never)]
pub(super) fn act(
    model: &Model,
    format: Format,
    actions: &Actions<'_>,
    games: &mut [Running],
    queues: &mut Queues,
    refused: &mut Vec<u32>,
) {
    let Actions { first, numbers, idle, cells, seats } = *actions;
    let mut blocked = Picked::new();
    format.specialise(
        #[inline(always)]
        |format| {
            let count = numbers.len();
            let (each, idle, cells) = (&mut games[first..][..count], &idle[..count], &cells[..count]);
            for at in 0..count {
                let (game, number, is_idle) = (&mut each[at], numbers[at], idle[at]);
                // A negative number turns into one that is too large.
                let (place, number) = ((first + at) as u32, usize::try_from(number as u64).unwrap_or(usize::MAX));
                if is_idle || !game.state.legal(model).contains(number) {
                    refused.push(place);
                    continue;
                }
                let dice = if number < model.move_count() {
                    let next = model.after(game.state.open as usize, number);
                    game.move_to(model, format, next);
                    let is_callers = format.players() == 1 || seats.contains(game.state.turn.player);
                    (is_callers && next != SHUT).then(|| model.forced_dice(game.state.open as usize))
                } else {
                    model.action(number).map(|roll| roll.dice())
                };
                match dice {
                    Some(dice) => blocked.push_if(place, game.throw(model, dice, cells[at])),
                    None => queues.push(place, &game.state.turn),
                }
            }
        },
    );
    end_turns(model, format, games, blocked.take(), queues);
}

/// Rolls in each of the `moving` games, unless the caller has a choice of dice.
pub(super) fn roll_for_caller(
    setting: &Setting,
    throws: &mut Throws,
    games: &mut [Running],
    moving: &[u32],
    queues: &mut Queues,
) {
    let mut blocked = Picked::new();
    for moving in moving.chunks(SIDE_BY_SIDE) {
        let cells = throws.next(setting, moving.iter().map(|&place| games[place as usize].dice));
        throw_each(&setting.model, games, moving, cells, &mut blocked);
        end_turns(&setting.model, setting.start.format(), games, blocked.take(), queues);
    }
}

#[inline(never)]
fn throw_each(model: &Model, games: &mut [Running], moving: &[u32], cells: &[u32], blocked: &mut Picked) {
    for (&place, &cell) in moving.iter().zip(cells) {
        let game = &mut games[place as usize];
        blocked.push_if(place, game.throw(model, model.forced_dice(game.state.open as usize), cell));
    }
}

#[inline(never)]
fn end_turns(model: &Model, format: Format, games: &mut [Running], blocked: &[u32], queues: &mut Queues) {
    format.specialise(
        #[inline(always)]
        |format| {
            for &place in blocked {
                let state = &mut games[place as usize].state;
                state.end_turn(model, format);
                queues.push(place, &state.turn);
            }
        },
    );
}

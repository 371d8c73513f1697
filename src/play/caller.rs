//! The seats of the caller: taking its actions, and rolling for it up to its next decision.

use super::queues::{Picked, Queues, SIDE_BY_SIDE};
use super::running::Running;
use crate::game::format::Format;
use crate::game::format::turn::Seats;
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
#[inline(never)]
pub(super) fn act(
    model: &Model,
    format: Format,
    actions: &Actions<'_>,
    games: &mut [Running],
    queues: &mut Queues,
    refused: &mut Vec<u32>,
) {
    let Actions { first, numbers, idle, seats } = *actions;
    let mut blocked = Picked::new();
    format.specialise(
        #[inline(always)]
        |format| {
            for (at, ((game, &number), &is_idle)) in games[first..].iter_mut().zip(numbers).zip(idle).enumerate() {
                // A negative number turns into one that is too large.
                let (place, number) = ((first + at) as u32, usize::try_from(number as u64).unwrap_or(usize::MAX));
                if is_idle || !game.state.legal(model).contains(number) {
                    refused.push(place);
                    continue;
                }
                let dice = if number < model.move_count() {
                    game.move_to(model, format, model.after(game.state.open as usize, number));
                    let is_callers = format.players() == 1 || seats.contains(game.state.turn.player);
                    (is_callers && !game.state.turn.is_over).then(|| model.forced_dice(game.state.open as usize))
                } else {
                    model.action(number).map(|roll| roll.dice())
                };
                match dice {
                    Some(dice) => blocked.push_if(place, game.throw(model, dice)),
                    None => queues.push(place, &game.state.turn),
                }
            }
        },
    );
    end_turns(model, format, games, blocked.take(), queues);
}

/// Rolls in each of the `moving` games, unless the caller has a choice of dice.
#[inline(never)]
pub(super) fn roll_for_caller(
    model: &Model,
    format: Format,
    games: &mut [Running],
    moving: &[u32],
    queues: &mut Queues,
) {
    let mut blocked = Picked::new();
    for moving in moving.chunks(SIDE_BY_SIDE) {
        for &place in moving {
            let game = &mut games[place as usize];
            blocked.push_if(place, game.throw(model, model.forced_dice(game.state.open as usize)));
        }
        end_turns(model, format, games, blocked.take(), queues);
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

//! The seats of the caller: taking its actions, and rolling for it up to its next decision.
//!
//! Each stage has a short loop of its own, out of line. The processor then works on many games at once, and takes a
//! quarter less time than with one long loop.

use super::queues::Queues;
use super::running::Running;
use crate::game::format::Format;
use crate::game::format::turn::Seats;
use crate::model::legal::Menu;
use crate::model::{Model, SHUT};

/// So many games stay in the first cache from one stage to the next.
pub(super) const AT_A_TIME: usize = 128;

/// The caller's actions for up to [`AT_A_TIME`] games in a row.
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
    model: &Model,
    format: Format,
    actions: &Actions<'_>,
    games: &mut [Running],
    menus: &mut [Menu],
    queues: &mut Queues,
    refused: &mut Vec<u32>,
) {
    let places = actions.first..actions.first + actions.numbers.len();
    take_each(model, format, actions, &mut games[places.clone()], &menus[places.clone()], queues, refused);
    end_blocked_turns(model, format, places, games, menus, queues);
}

/// Rolls in each of the `moving` games, unless the caller has a choice of dice.
#[inline(never)]
pub(super) fn roll_for_caller(
    model: &Model,
    format: Format,
    moving: &[u32],
    games: &mut [Running],
    menus: &mut [Menu],
    queues: &mut Queues,
) {
    for moving in moving.chunks(AT_A_TIME) {
        let places = moving.iter().map(|&place| place as usize);
        for place in places.clone() {
            let game = &mut games[place];
            game.throw(model, model.forced_dice(game.state.open as usize));
        }
        end_blocked_turns(model, format, places, games, menus, queues);
    }
}

#[inline(never)]
fn take_each(
    model: &Model,
    format: Format,
    &Actions { first, numbers, idle, seats }: &Actions<'_>,
    games: &mut [Running],
    menus: &[Menu],
    queues: &mut Queues,
    refused: &mut Vec<u32>,
) {
    format.specialise(
        #[inline(always)]
        |format| {
            let each = games.iter_mut().zip(menus).zip(numbers.iter().zip(idle));
            for (place, ((game, &menu), (&number, &is_idle))) in (first as u32..).zip(each) {
                // A negative number turns into one that is too large.
                let number = usize::try_from(number as u64).unwrap_or(usize::MAX);
                if is_idle || !game.state.legal_on(model, menu).contains(number) {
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
                    Some(dice) => game.throw(model, dice),
                    None => queues.push(place, &game.state.turn),
                }
            }
        },
    );
}

/// Notes the menu of each of up to [`AT_A_TIME`] games, and ends the turns whose menu is empty.
#[inline(never)]
fn end_blocked_turns(
    model: &Model,
    format: Format,
    places: impl Iterator<Item = usize>,
    games: &mut [Running],
    menus: &mut [Menu],
    queues: &mut Queues,
) {
    let (mut blocked, mut count, menus) = ([0; AT_A_TIME], 0, &mut menus[..games.len()]);
    // Each game is written down, and kept if it is blocked. A branch on that would be as random as the dice.
    for place in places {
        menus[place] = games[place].state.menu(model);
        blocked[count % AT_A_TIME] = place as u32;
        count += usize::from(menus[place] == Menu::EMPTY);
    }
    end_turns(model, format, games, &blocked[..count], queues);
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

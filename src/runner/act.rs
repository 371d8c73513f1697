//! Taking the caller's actions. Most games wait for the caller again after one more roll, or after one of a rival and
//! one of the caller. These loops over all games play those rolls at once, and leave the queues to the rest.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x64};

use super::loops::{AT_ONCE, end_moves};
use super::rolls::{Answer, Rival};
use super::{Games, Origin, Queue, Queues, Slot};
use crate::flow::{Flow, Pace, Seats, for_each_flow, round_the_table};
use crate::graph::{Menus, SHUT, Stage};
use crate::work::Instructions;

/// The caller's actions for some games in a row.
#[derive(Clone, Copy)]
pub(crate) struct Actions<'a> {
    /// The first of the games.
    pub first: usize,
    pub numbers: &'a [i64],
    /// The games that are to stay as they are, whatever their action.
    pub idle: &'a [bool],
    pub are_for_all_seats: bool,
}

// What an action leaves to do, as flags in a byte that vector code can look for.
const END_TURN: u8 = 1;
const PASS_DICE: u8 = 2;
const ROLL: u8 = 4;

/// For each game, the cells that its dice show next and after that.
pub(super) type Cells = [[u32; AT_ONCE]; 2];

pub(super) fn act(
    instructions: Instructions,
    menus: impl Menus,
    rival: impl Answer,
    actions: Actions<'_>,
    games: &mut Games,
    queues: &mut Queues,
    refused: &mut Queue,
) {
    let (flow, already_pending, cells) = (games.start.flow(), queues.pending.as_slice().len(), &mut *queues.cells);
    for (numbers, done) in actions.numbers.chunks(AT_ONCE).zip((0..).step_by(AT_ONCE)) {
        let (first, mut left) = (actions.first + done, [0; AT_ONCE]);
        let (actions, slots) = (
            Actions { first, numbers, idle: &actions.idle[done..], ..actions },
            &mut games.slots[first..][..numbers.len()],
        );
        let set_aside = [&mut queues.over, &mut *refused];
        match flow.pace() {
            Pace::WholeTurns => {
                throw::<1>(instructions, slots, menus.cells(), cells);
                take_actions::<true>(menus, actions, slots, &cells[0], &mut left, set_aside);
            }
            Pace::RollByRoll if actions.are_for_all_seats => {
                throw::<1>(instructions, slots, menus.cells(), cells);
                take_actions::<false>(menus, actions, slots, &cells[0], &mut left, set_aside);
                pass_dice(flow, slots, &mut games.boxes[Games::seats(flow, first).start..], &left);
                roll_again(menus, slots, &cells[0], &mut left);
            }
            Pace::RollByRoll => {
                throw::<2>(instructions, slots, menus.cells(), cells);
                take_actions::<false>(menus, actions, slots, &cells[0], &mut left, set_aside);
                let boxes = &mut games.boxes[Games::seats(flow, first).start..];
                play_rival(flow, rival, slots, &games.origins[first..], boxes, cells, &mut left);
                roll_again(menus, slots, &cells[0], &mut left);
                sort_out(
                    instructions,
                    first,
                    &left[..numbers.len().next_multiple_of(64)],
                    PASS_DICE,
                    &mut queues.pending,
                );
            }
        }
        sort_out(instructions, first, &left[..numbers.len().next_multiple_of(64)], END_TURN, &mut queues.stopped);
    }
    if flow.pace() == Pace::RollByRoll {
        end_moves(&queues.pending.as_slice()[already_pending..], games);
    }
}

// Each loop is short, so that the processor has several games in hand while it waits for a table.

#[inline(never)]
fn throw<const ROLLS: usize>(instructions: Instructions, slots: &[Slot], count: usize, [next, later]: &mut Cells) {
    dispatch!(instructions, _simd => for ((next, later), slot) in next.iter_mut().zip(later).zip(slots) {
        *next = slot.dice_to_come().below_in_lanes(0, count as u32);
        if ROLLS > 1 {
            *later = slot.dice_to_come().below_in_lanes(1, count as u32);
        }
    });
}

/// A caller who `KEEPS_DICE` also rolls again at once.
#[inline(never)]
fn take_actions<const KEEPS_DICE: bool>(
    menus: impl Menus,
    actions: Actions<'_>,
    slots: &mut [Slot],
    cells: &[u32],
    left: &mut [u8],
    [over, refused]: [&mut Queue; 2],
) {
    let each = slots.iter_mut().zip(actions.numbers).zip(actions.idle).zip(cells).zip(left);
    for (at, ((((slot, &number), &idle), &cell), left)) in each.enumerate() {
        match menus.order(slot.menu, number) {
            Some(effect) if !idle && effect.stage != Stage::OVER => {
                *left = match slot.take(effect) {
                    true => END_TURN,
                    false if KEEPS_DICE => END_TURN * u8::from(slot.roll_cell(menus, cell as usize)),
                    false => ROLL,
                }
            }
            Some(_) if !idle => over.push_rarely(actions.first + at),
            _ => refused.push_rarely(actions.first + at),
        }
    }
}

/// Passes the dice after each move, from one of the caller's seats to another.
#[inline(never)]
fn pass_dice(flow: Flow, slots: &mut [Slot], boxes: &mut [u32], left: &[u8]) {
    for_each_flow!(flow => {
        let games = slots.iter_mut().zip(boxes.chunks_exact_mut(flow.players().into())).zip(left);
        for ((slot, boxes), _) in games.filter(|&(_, &left)| left == ROLL) {
            let next = select_unpredictable(slot.stage == Stage::UNDECIDED, flow.after_move(slot.turn), slot.turn);
            slot.pass_dice(flow, boxes, next);
        }
    })
}

/// Plays the rival's roll and move wherever the dice pass to it and straight back, which uses up a cell. Where it has
/// to be asked, the dice are left to be passed.
#[inline(never)]
fn play_rival(
    flow: Flow,
    rival: impl Answer,
    slots: &mut [Slot],
    origins: &[Origin],
    boxes: &mut [u32],
    [next_cells, later_cells]: &mut Cells,
    left: &mut [u8; AT_ONCE],
) {
    let count = slots.len().min(AT_ONCE);
    let Some(caller) = slots.iter().zip(&*left).find(|(_, left)| **left == ROLL).map(|(it, _)| it.turn.player) else {
        return;
    };
    for_each_flow!(flow => {
        let players = usize::from(flow.players());
        let (origins, boxes) = (&origins[..count], &mut boxes[..count * players]);
        for at in 0..count {
            if left[at] != ROLL {
                continue;
            }
            let slot = &mut slots[at];
            let ours = slot.turn.with_player(round_the_table(caller, flow.players()));
            let (turn, origin) = (flow.in_seat_after(ours), &origins[at]);
            let open = &mut boxes[at * players + usize::from(turn.player)];
            let about_to_roll = Rival { turn, open: *open, other: slot.open, slot, origin };
            let passes = (slot.stage == Stage::UNDECIDED) & (flow.after_move(ours).player != ours.player);
            let Some(next) = rival.answer(about_to_roll, next_cells[at] as usize).filter(|_| players == 2) else {
                left[at] = select_unpredictable(passes, PASS_DICE, ROLL);
                continue;
            };
            let (has_ended, is_shut) = (passes & next.has_ended(), next.open() as usize == SHUT);
            slot.rolls += u16::from(passes);
            *open = select_unpredictable(passes, next.open(), *open);
            slot.blocks += u16::from(has_ended & !is_shut);
            // The caller is still in play, so the dice come back to it either way.
            let rival_ended = flow.after_turn(turn.with_skipped(Seats::NONE), is_shut, |_| 0).skipped;
            slot.turn.skipped = select_unpredictable(has_ended, rival_ended, ours.skipped);
            next_cells[at] = select_unpredictable(passes, later_cells[at], next_cells[at]);
        }
    })
}

#[inline(never)]
fn roll_again(menus: impl Menus, slots: &mut [Slot], cells: &[u32], left: &mut [u8]) {
    for ((slot, &cell), left) in slots.iter_mut().zip(cells).zip(left).filter(|(_, left)| **left == ROLL) {
        *left = END_TURN * u8::from(slot.roll_cell(menus, cell as usize));
    }
}

/// Queues the games that have this `task` left.
#[inline(never)]
fn sort_out(instructions: Instructions, first: usize, left: &[u8], task: u8, queue: &mut Queue) {
    let mut queue = queue.tail();
    dispatch!(instructions, simd => for (group, &left) in left.as_chunks::<64>().0.iter().enumerate() {
        let mut games = (u8x64::simd_from(simd, left) & task).simd_eq(task).to_bitmask();
        while games != 0 {
            queue.push_if(first + 64 * group + games.trailing_zeros() as usize, true);
            games &= games - 1;
        }
    });
}

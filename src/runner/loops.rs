//! The runner's loops. Each is a function of its own, so that the compiler knows that no store changes a table.

use arrayvec::ArrayVec;

use super::{Ended, Games, Queue, Queues, Slot, Turns};
use crate::compiled::{ByStanding, TurnTable};
use crate::error::Result;
use crate::flow::{Flow, Seats, for_each_flow};
use crate::graph::{Effect, Graph, Menus, Stage};
use crate::strategy::Strategy;
use crate::work::Instructions;

/// So many games are stepped before they are sorted.
pub(super) const AT_ONCE: usize = 256;
/// So many games that read from large tables go on side by side, and wait for memory together.
pub(super) const READING_TOGETHER: usize = 64;

/// Steps each game, and then sorts them by what their steps gave. In one loop, the place of each store to a queue
/// would wait for the step before it, and hold up the steps after it.
#[inline(always)]
pub(super) fn sift<T: Copy + Default>(games: &Queue, mut step: impl FnMut(usize) -> T, mut sort: impl FnMut(usize, T)) {
    let mut results = [T::default(); AT_ONCE];
    for games in games.as_slice().chunks(AT_ONCE) {
        results.iter_mut().zip(games).for_each(|(result, &game)| *result = step(game as usize));
        results.iter().zip(games).for_each(|(&result, &game)| sort(game as usize, result));
    }
}

#[inline(never)]
pub(super) fn take_movers(slots: &[Slot], seats: Seats, pending: &mut Queue, moving: &mut Queue) {
    pending.split_off(moving, |game| seats.contains(slots[game].turn.player));
}

/// Leaves in `moving` the games whose mover keeps the dice, and has a box that its table knows.
#[inline(never)]
pub(super) fn take_passing(table: &TurnTable, games: &Games, moving: &mut Queue, passing: &mut Queue) {
    let flow = games.start.flow();
    for_each_flow!(flow => moving.split_off(passing, #[inline(always)] |game| {
        let Slot { turn, open, .. } = games.slots[game];
        (flow.after_move(turn).player != turn.player) | table.start(open as usize).is_none()
    }))
}

/// Takes a move or a choice of dice.
#[inline(always)]
pub(super) fn apply(flow: Flow, game: usize, effect: Effect, games: &mut Games, queues: &mut Queues) {
    if games.slots[game].take(effect) {
        return queues.stopped.push_rarely(game);
    }
    if effect.stage == Stage::UNDECIDED {
        games.end_move(flow, game);
    }
    queues.pending.push(game);
}

#[inline(never)]
pub(super) fn roll(menus: impl Menus, moving: &Queue, slots: &mut [Slot], stopped: &mut Queue) {
    let mut stopped = stopped.tail();
    sift(moving, |game| slots[game].roll(menus), |game, blocked| stopped.push_if(game, blocked));
}

#[inline(never)]
pub(super) fn end_turns(graph: &Graph, games: &mut Games, queues: &mut Queues) {
    let flow = games.start.flow();
    let (mut over, mut pending) = (queues.over.tail(), queues.pending.tail());
    for_each_flow!(flow => for game in queues.stopped.drain() {
        let is_over = games.end_turn(graph, flow, game);
        over.push_if(game, is_over);
        pending.push_if(game, !is_over);
    })
}

/// Plays the whole turns that have begun, one in each of the `moving` games.
#[inline(never)]
pub(super) fn finish_turns(
    instructions: Instructions,
    table: &TurnTable,
    turns: &mut Turns,
    moving: &[u32],
    slots: &mut [Slot],
    stopped: &mut Queue,
) {
    let mut stopped = stopped.tail();
    turns.finish(instructions, table, moving.len(), |place, Ended { open, rolls }| {
        let game = moving[place] as usize;
        (slots[game].open, slots[game].rolls) = (open, slots[game].rolls + rolls);
        stopped.push_if(game, true);
    });
}

#[inline(never)]
pub(super) fn end_moves(moved: &[u32], games: &mut Games) {
    let flow = games.start.flow();
    for_each_flow!(flow => moved.iter().for_each(|&game| games.end_move(flow, game as usize)));
}

/// A whole turn in each game, from the table for its standing.
#[inline(never)]
pub(super) fn play_by_standing(
    graph: &Graph,
    tables: &ByStanding,
    strategy: &dyn Strategy,
    moving: &Queue,
    games: &mut Games,
    queues: &mut Queues,
) -> Result<()> {
    let (flow, own_seed) = (games.start.flow(), strategy.seed());
    for moving in moving.as_slice().chunks(READING_TOGETHER) {
        let mut turns = ArrayVec::<_, READING_TOGETHER>::new();
        for game in moving.iter().map(|&game| game as usize) {
            let Slot { turn, open, stage, .. } = games.slots[game];
            let is_fresh = open as usize == graph.full() && stage == Stage::UNDECIDED;
            match tables.table(graph, strategy, turn, games.totals_of(flow, game))?.filter(|_| is_fresh) {
                Some(table) => turns.push((game, table, table.full_box())),
                None => queues.to_ask.push(game),
            }
        }
        while !turns.is_empty() {
            for (game, table, link) in &mut turns {
                let draws = table.draws().then(|| games.draws_to_come(*game, own_seed));
                let slot = &mut games.slots[*game];
                *link = table.follow(*link, slot.dice_to_come().below(0, table.cells()), draws);
                slot.rolls += 1;
            }
            let mut going_on = 0;
            for at in 0..turns.len() {
                let turn @ (game, _, link) = turns[at];
                // It is the last box only if the turn has ended, but until then nothing reads it.
                (turns[going_on], games.slots[game].open) = (turn, link.rest() as u32);
                going_on += usize::from(!link.has_ended());
                queues.stopped.push_if(game, link.has_ended());
            }
            turns.truncate(going_on);
        }
    }
    Ok(())
}

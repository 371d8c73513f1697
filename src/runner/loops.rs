//! The runner's loops. Each is a function of its own, so that the compiler knows that no store changes a table.

use arrayvec::ArrayVec;
use fearless_simd::dispatch;

use super::{Games, Origin, Queue, Queues, Slot, Turns};
use crate::compiled::{ByStanding, TurnTable};
use crate::error::Result;
use crate::flow::{Flow, Seats, for_each_flow};
use crate::graph::{Effect, Graph, Menus, SHUT, Stage};
use crate::strategy::Strategy;
use crate::stream::Stream;
use crate::work::Instructions;

/// So many games are stepped before they are sorted.
pub(super) const AT_ONCE: usize = 256;
/// So many turns by standing go on side by side, and wait for memory together.
const TURNS_BY_STANDING: usize = 64;

/// Steps each game, and then sorts them by what their steps gave. In one loop, the place of each store to a queue
/// would wait for the step before it, and hold up the steps after it.
#[inline(always)]
fn sift<T: Copy + Default>(games: &Queue, mut step: impl FnMut(usize) -> T, mut sort: impl FnMut(usize, T)) {
    let mut results = [T::default(); AT_ONCE];
    for games in games.as_slice().chunks(AT_ONCE) {
        results.iter_mut().zip(games).for_each(|(result, &game)| *result = step(game as usize));
        results.iter().zip(games).for_each(|(&result, &game)| sort(game as usize, result));
    }
}

#[inline(never)]
pub(super) fn begin(
    graph: &Graph,
    flow: Flow,
    each: impl Iterator<Item = usize>,
    origin: impl Fn(usize, Origin) -> Origin,
    games: &mut Games,
    pending: &mut Queue,
) {
    let mut pending = pending.tail();
    let (mut seed, mut dice) = (0, Stream::dice(0));
    for_each_flow!(flow => for game in each {
        let origin = origin(game, games.origins[game]);
        if origin.seed != seed {
            (seed, dice) = (origin.seed, Stream::dice(origin.seed));
        }
        games.begin(graph, flow, game, origin, dice.branch(origin.index));
        pending.push_if(game, true);
    })
}

#[inline(never)]
pub(super) fn take_movers(slots: &[Slot], seats: Seats, pending: &mut Queue, moving: &mut Queue) {
    pending.split_off(moving, |game| seats.contains(slots[game].turn.player));
}

/// The cell that the dice of each game show next, in vector code.
#[inline(never)]
pub(super) fn throw(instructions: Instructions, slots: &[Slot], count: usize, cells: &mut [u32]) {
    dispatch!(instructions, _simd => for (cell, slot) in cells.iter_mut().zip(slots) {
        *cell = slot.dice_to_come().below_in_lanes(0, count as u32);
    });
}

/// Takes the actions of a caller who keeps the dice, so that its next roll need not wait in a queue.
#[inline(never)]
#[allow(clippy::too_many_arguments, reason = "references in a struct would not tell the compiler that they are apart")]
pub(super) fn act_and_roll(
    menus: impl Menus,
    first: usize,
    actions: &[i64],
    idle: &[bool],
    cells: &[u32],
    slots: &mut [Slot],
    queues: &mut Queues,
    refused: &mut Queue,
) {
    let mut ends = [false; AT_ONCE];
    let each = slots.iter_mut().zip(actions).zip(idle).zip(cells).zip(&mut ends);
    for (at, ((((slot, &action), &idle), &cell), ends)) in each.enumerate() {
        match menus.order(slot.menu, action) {
            Some(effect) if !idle && effect.stage != Stage::OVER => {
                *ends = slot.act_and_throw(menus, effect, cell as usize)
            }
            Some(_) if !idle => queues.over.push_rarely(first + at),
            _ => refused.push_rarely(first + at),
        }
    }
    let mut stopped = queues.stopped.tail();
    ends[..actions.len()].iter().enumerate().for_each(|(at, &ends)| stopped.push_if(first + at, ends));
}

/// Takes the actions of a caller who passes the dice after a move.
#[inline(never)]
pub(super) fn act_and_pass(
    menus: impl Menus,
    first: usize,
    actions: &[i64],
    idle: &[bool],
    games: &mut Games,
    queues: &mut Queues,
    refused: &mut Queue,
) {
    let flow = games.start.flow();
    for_each_flow!(flow => for (at, (&action, &idle)) in actions.iter().zip(idle).enumerate() {
        match menus.order(games.slots[first + at].menu, action) {
            Some(effect) if !idle && effect.stage != Stage::OVER => apply(flow, first + at, effect, games, queues),
            Some(_) if !idle => queues.over.push_rarely(first + at),
            _ => refused.push_rarely(first + at),
        }
    })
}

/// Takes a move or a choice of dice.
#[inline(always)]
pub(super) fn apply(flow: Flow, game: usize, effect: Effect, games: &mut Games, queues: &mut Queues) {
    let slot = &mut games.slots[game];
    (slot.open, slot.stage) = (effect.after(slot.open), effect.stage);
    if slot.open as usize == SHUT {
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
    turns.finish(instructions, table, moving.len(), |ended| {
        let game = moving[ended.place] as usize;
        (slots[game].open, slots[game].rolls) = (ended.open as u32, slots[game].rolls + ended.rolls);
        stopped.push_if(game, true);
    });
}

/// One roll and its answer in each game.
#[inline(always)]
pub(super) fn play_rolls(
    table: &TurnTable,
    own_seed: Option<u64>,
    moving: &Queue,
    games: &mut Games,
    queues: &mut Queues,
) {
    let already_pending = queues.pending.as_slice().len();
    if table.draws() {
        follow_table::<true>(table, own_seed, moving, games, queues);
    } else {
        follow_table::<false>(table, own_seed, moving, games, queues);
    }
    end_moves(&queues.pending.as_slice()[already_pending..], games);
}

#[inline(never)]
fn follow_table<const DRAWS: bool>(
    table: &TurnTable,
    own_seed: Option<u64>,
    moving: &Queue,
    games: &mut Games,
    queues: &mut Queues,
) {
    let (mut stopped, mut pending) = (queues.stopped.tail(), queues.pending.tail());
    let step = |game| {
        let draws = DRAWS.then(|| games.draws_to_come(game, own_seed));
        let slot = &mut games.slots[game];
        let link = table.follow(table.start(slot.open as usize)?, slot.dice_to_come().below(0, table.cells()), draws);
        (slot.open, slot.rolls) = (table.open(link), slot.rolls + 1);
        Some(link.has_ended())
    };
    sift(moving, step, |game, has_ended| match has_ended {
        Some(has_ended) => {
            stopped.push_if(game, has_ended);
            pending.push_if(game, !has_ended);
        }
        None => queues.to_ask.push_rarely(game),
    });
}

#[inline(never)]
fn end_moves(moved: &[u32], games: &mut Games) {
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
    for moving in moving.as_slice().chunks(TURNS_BY_STANDING) {
        let mut turns = ArrayVec::<_, TURNS_BY_STANDING>::new();
        for game in moving.iter().map(|&game| game as usize) {
            let Slot { turn, open, stage, .. } = games.slots[game];
            let is_fresh = open as usize == graph.full() && stage == Stage::UNDECIDED;
            match tables.table(graph, strategy, turn, games.totals(flow, game))?.filter(|_| is_fresh) {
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

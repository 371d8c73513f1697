//! Single rolls from a table, where the dice pass after each.

use std::hint::select_unpredictable;

use super::loops::sift;
use super::{Games, Origin, Queue, Queues, Slot};
use crate::compiled::{ByRivalsBox, Facing, Flat, Next, TurnTable};
use crate::flow::{Flow, Turn, for_each_flow, round_the_table};
use crate::graph::Graph;

/// A strategy that is about to roll.
#[derive(Clone, Copy)]
pub(super) struct Rival<'a> {
    pub turn: Turn,
    pub open: u32,
    /// The box of the seat before it.
    pub other: u32,
    /// Its game, for the draws.
    pub slot: &'a Slot,
    pub origin: &'a Origin,
}

impl<'a> Rival<'a> {
    #[inline(always)]
    pub fn to_move(flow: Flow, games: &'a Games, game: usize) -> Self {
        let (slot, seats) = (&games.slots[game], Games::seats(flow, game));
        let other = games.boxes
            [seats.start + usize::from(round_the_table(slot.turn.player + flow.players() - 1, flow.players()))];
        Self { turn: slot.turn, open: slot.open, other, slot, origin: &games.origins[game] }
    }

    /// In a match of two.
    #[inline(always)]
    pub fn facing(self) -> Facing {
        Facing {
            player: self.turn.player,
            rivals_box: self.other as usize,
            rival_is_finished: self.turn.skipped.contains(self.turn.player ^ 1),
        }
    }
}

/// One form of a compiled strategy.
pub(super) trait Answer: Copy {
    /// Where the roll of `cell` and its answer lead; none if the strategy has to be asked.
    fn answer(self, rival: Rival<'_>, cell: usize) -> Option<Next>;
}

/// Compiles a hot loop once for each form of a compiled strategy, with `$answer` as its [`Answer`].
macro_rules! with_answer {
    ($player:expr, $answer:ident => $loop:expr) => {{
        use $crate::runner::rolls::{NoTable, Nodes};
        let player: Option<&Player<'_>> = $player;
        match player.map(|it| (it.compiled, it.strategy.seed())) {
            Some((Compiled::Table(table), own_seed)) => match table.flat() {
                Some($answer) => $loop,
                None => {
                    let $answer = Nodes { table, own_seed };
                    $loop
                }
            },
            Some((Compiled::ByRivalsBox($answer), _)) => $loop,
            Some((Compiled::ByStanding(_) | Compiled::Nothing, _)) | None => {
                let $answer = NoTable;
                $loop
            }
        }
    }};
}
pub(super) use with_answer;

#[derive(Clone, Copy)]
pub(super) struct NoTable;

impl Answer for NoTable {
    #[inline(always)]
    fn answer(self, _: Rival<'_>, _: usize) -> Option<Next> {
        None
    }
}

impl Answer for &Flat {
    #[inline(always)]
    fn answer(self, rival: Rival<'_>, cell: usize) -> Option<Next> {
        self.step(rival.open, cell)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Nodes<'a> {
    pub table: &'a TurnTable,
    pub own_seed: Option<u64>,
}

impl Answer for Nodes<'_> {
    #[inline(always)]
    fn answer(self, rival: Rival<'_>, cell: usize) -> Option<Next> {
        let draws = self.table.draws().then(|| rival.slot.draws_to_come(*rival.origin, self.own_seed));
        self.table.step(rival.open, cell, draws)
    }
}

impl Answer for &ByRivalsBox {
    #[inline(always)]
    fn answer(self, rival: Rival<'_>, cell: usize) -> Option<Next> {
        self.get(rival.facing())?.step(rival.open, cell)
    }
}

/// One roll and its answer in each of the `moving` games.
#[inline(never)]
pub(super) fn play(graph: &Graph, table: impl Answer, moving: &Queue, games: &mut Games, queues: &mut Queues) {
    let flow = games.start.flow();
    let cells = graph.odds().cells(graph.rules().dice()) as usize;
    let (mut stopped, mut pending) = (queues.stopped.tail(), queues.pending.tail());
    for_each_flow!(flow => sift(moving, #[inline(always)] |game| {
        let rival = Rival::to_move(flow, games, game);
        let next = table.answer(rival, rival.slot.dice_to_come().below(0, cells))?;
        let (turn, slot) = (rival.turn, &mut games.slots[game]);
        (slot.open, slot.rolls) = (next.open(), slot.rolls + 1);
        games.pass_dice(flow, game, select_unpredictable(next.has_ended(), turn, flow.after_move(turn)));
        Some(next.has_ended())
    }, #[inline(always)] |game, has_ended| match has_ended {
        Some(has_ended) => {
            stopped.push_if(game, has_ended);
            pending.push_if(game, !has_ended);
        }
        None => queues.to_ask.push_rarely(game),
    }));
}

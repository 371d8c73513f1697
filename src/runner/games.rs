//! The state of many games, a few words each, and the steps of one. Each step is `Position`'s, over the graph.

use std::hint::select_unpredictable;
use std::ops::Range;

use crate::batched::Question;
use crate::error::Result;
use crate::flow::{Detail, Flow, Pace, Seats, Totals, Turn, for_each_flow, round_the_table};
use crate::graph::{Effect, Graph, Menu, Menus, SHUT, Stage};
use crate::memory;
use crate::position::Position;
use crate::stream::Stream;

/// Which game it is, as [`Game::with_index`](crate::Game::with_index) names it.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Origin {
    pub seed: u64,
    pub index: u64,
}

/// What every step of a game touches.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    pub(super) dice: Stream,
    /// The mover's box.
    pub open: u32,
    /// Kept up wherever the game waits or is over.
    pub menu: Menu,
    /// The longest game has 9,600 rolls.
    pub(super) rolls: u16,
    /// The rolls that had no answer.
    pub(super) blocks: u16,
    pub turn: Turn,
    pub stage: Stage,
}

impl Slot {
    #[inline(always)]
    fn start(graph: &Graph, dice: Stream) -> Self {
        let open = graph.full() as u32;
        Self { dice, open, menu: Menu::BLOCKED, rolls: 0, blocks: 0, turn: Turn::FIRST, stage: Stage::UNDECIDED }
    }

    /// The dice from the next roll on.
    #[inline(always)]
    pub(super) fn dice_to_come(&self) -> Stream {
        self.dice.skip(self.rolls.into())
    }

    /// Rolls, unless the mover has yet to choose its dice. Tells whether the roll blocks.
    #[inline(always)]
    pub(super) fn roll(&mut self, menus: impl Menus) -> bool {
        self.roll_cell(menus, self.next_cell(menus))
    }

    /// As [`roll`](Self::roll), for a caller that has worked out which `cell` the dice show next.
    #[inline(always)]
    pub(super) fn roll_cell(&mut self, menus: impl Menus, cell: usize) -> bool {
        self.throw(menus, cell);
        self.menu = menus.menu(self.open as usize, self.stage);
        self.menu == Menu::BLOCKED
    }

    /// As [`roll_cell`](Self::roll_cell) for a mover that goes straight on, and so needs no menu.
    #[inline(always)]
    pub(super) fn throw(&mut self, menus: impl Menus, cell: usize) {
        self.stage = menus.throw(self.open as usize, self.stage, cell);
        self.rolls += u16::from(self.stage != Stage::UNDECIDED);
    }

    #[inline(always)]
    pub(super) fn next_cell(&self, menus: impl Menus) -> usize {
        self.dice_to_come().below(0, menus.cells())
    }

    /// Takes a move or a choice of dice. Tells whether it has shut the box.
    #[inline(always)]
    pub(super) fn take(&mut self, effect: Effect) -> bool {
        (self.open, self.stage) = (effect.after(self.open), effect.stage);
        self.open as usize == SHUT
    }

    /// Puts the mover's box among the `boxes` of its game, and takes that of the `next`.
    #[inline(always)]
    pub(super) fn pass_dice(&mut self, flow: Flow, boxes: &mut [u32], next: Turn) {
        boxes[usize::from(round_the_table(self.turn.player, flow.players()))] = self.open;
        (self.turn, self.open) = (next, boxes[usize::from(round_the_table(next.player, flow.players()))]);
    }

    /// The draws of a strategy from its next decision on: a word for each roll and each move, as in a `Game`.
    #[inline(always)]
    pub(super) fn draws_to_come(&self, Origin { seed, index }: Origin, own_seed: Option<u64>) -> Stream {
        let moves = self.rolls - self.blocks - u16::from(self.stage.outcome().is_some());
        Stream::draws(seed, own_seed).branch(index).skip(u64::from(self.rolls) + u64::from(moves))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Games {
    pub(super) start: Position,
    pub(super) slots: Vec<Slot>,
    pub(super) origins: Vec<Origin>,
    /// By game and seat, unless they follow from the boxes.
    pub(super) totals: Vec<u64>,
    /// By game and seat. Roll by roll: the seat's box; the mover's is stale until the game is over, since its slot has it.
    /// In whole turns: the box that its last turn ended with, kept only where a shut box does not end the game.
    pub(super) boxes: Vec<u32>,
}

impl Games {
    pub(super) fn new(graph: &Graph, start: Position, count: usize) -> Result<Self> {
        let flow = start.flow();
        Ok(Self {
            start,
            slots: memory::filled(Slot::start(graph, Stream(0)), count)?,
            origins: memory::filled(Origin::default(), count)?,
            totals: memory::zeroed(count * Self::totals_kept(flow))?,
            boxes: memory::zeroed(count * Self::boxes_kept(flow))?,
        })
    }

    /// Becomes a copy of as many other games, with no allocation.
    pub fn copy_from(&mut self, other: &Self) {
        self.slots.copy_from_slice(&other.slots);
        self.origins.copy_from_slice(&other.origins);
        self.totals.copy_from_slice(&other.totals);
        self.boxes.copy_from_slice(&other.boxes);
    }

    pub fn bytes_each(flow: Flow) -> usize {
        let by_seat = Self::totals_kept(flow) * size_of::<u64>() + Self::boxes_kept(flow) * size_of::<u32>();
        size_of::<Slot>() + size_of::<Origin>() + by_seat
    }

    /// None where every turn leaves its last box on the table.
    #[inline(always)]
    fn totals_kept(flow: Flow) -> usize {
        match (flow.pace(), flow.players(), flow.rounds()) {
            (Pace::RollByRoll, ..) | (Pace::WholeTurns, 1, 1) => 0,
            (Pace::WholeTurns, players, _) => players.into(),
        }
    }

    #[inline(always)]
    fn boxes_kept(flow: Flow) -> usize {
        match flow.pace() {
            Pace::WholeTurns if flow.players() > 1 && !flow.shut_wins() => flow.players().into(),
            Pace::WholeTurns => 0,
            Pace::RollByRoll => flow.players().into(),
        }
    }

    #[inline(always)]
    pub fn slots(&self) -> &[Slot] {
        &self.slots
    }

    /// Where the seats of a game are, in a list by game and seat.
    #[inline(always)]
    pub(super) fn seats(flow: Flow, game: usize) -> Range<usize> {
        let players = usize::from(flow.players());
        game * players..(game + 1) * players
    }

    #[inline(always)]
    pub fn total(&self, graph: &Graph, flow: Flow, game: usize, seat: u8) -> u64 {
        if Self::totals_kept(flow) > 0 {
            return self.totals[Self::seats(flow, game).start + usize::from(seat)];
        }
        let slot = &self.slots[game];
        u64::from(flow.turns_ended(slot.turn, seat)) * graph.score(self.box_of(graph, flow, game, slot, seat))
    }

    /// By seat, in a match at the pace of whole turns.
    #[inline(always)]
    pub(super) fn totals_of(&self, flow: Flow, game: usize) -> &[u64] {
        &self.totals[Self::seats(flow, game)]
    }

    #[inline(always)]
    pub fn box_of(&self, graph: &Graph, flow: Flow, game: usize, slot: &Slot, seat: u8) -> usize {
        select_unpredictable(seat == slot.turn.player, slot.open as usize, self.waiting_box(graph, flow, game, seat))
    }

    /// The box of a seat that is not to move.
    #[inline(always)]
    pub fn waiting_box(&self, graph: &Graph, flow: Flow, game: usize, seat: u8) -> usize {
        match flow.pace() {
            Pace::WholeTurns => graph.full(),
            Pace::RollByRoll => self.boxes[Self::seats(flow, game).start + usize::from(seat)] as usize,
        }
    }

    /// As [`total`](Self::total), in a game that is over.
    #[inline(always)]
    pub fn final_total(&self, graph: &Graph, flow: Flow, game: usize, seat: u8) -> u64 {
        match (Self::totals_kept(flow), flow.pace()) {
            (1.., _) => self.total(graph, flow, game, seat),
            (0, Pace::WholeTurns) => graph.score(self.slots[game].open as usize),
            // The last turn has put its box back with the others.
            (0, Pace::RollByRoll) => graph.score(self.waiting_box(graph, flow, game, seat)),
        }
    }

    /// Of a game that is over.
    #[inline(always)]
    pub fn winners(&self, graph: &Graph, flow: Flow, game: usize) -> Seats {
        let slot = &self.slots[game];
        flow.winners(
            slot.turn.over(),
            slot.open as usize == SHUT,
            #[inline(always)]
            |seat| self.final_total(graph, flow, game, seat),
        )
    }

    /// Whether the last turn of `seat` has shut the box, in a game that is over.
    #[inline(always)]
    pub fn has_shut(&self, flow: Flow, game: usize, seat: u8) -> bool {
        match Self::boxes_kept(flow) {
            0 => (self.slots[game].turn.player == seat) & (self.slots[game].open as usize == SHUT),
            _ => self.boxes[Self::seats(flow, game).start + usize::from(seat)] as usize == SHUT,
        }
    }

    /// Games that are equal in this are alike to a strategy that sees so much `detail`.
    #[inline(always)]
    pub(super) fn standing(&self, graph: &Graph, game: usize, detail: Detail) -> (Turn, Totals) {
        let (flow, turn, mut totals) = (self.start.flow(), self.slots[game].turn, Totals::default());
        for_each_flow!(flow => {
            (0..flow.players()).for_each(|seat| totals[usize::from(seat)] = self.total(graph, flow, game, seat));
            flow.make_alike(detail, turn, &mut totals);
        });
        (turn, totals)
    }

    /// The turn, and then the mover's lead over the next seat. Games that are close in this use the same tables.
    pub(super) fn standing_in_brief(&self, graph: &Graph, game: usize) -> i64 {
        let (flow, turn) = (self.start.flow(), self.slots[game].turn);
        let [own, next] = [turn, flow.in_seat_after(turn)].map(|it| self.total(graph, flow, game, it.player) as i64);
        ((flow.turn_number(turn) as i64) << 48).wrapping_add(own.wrapping_sub(next))
    }

    /// The decision that `game` waits for.
    #[inline(always)]
    pub(super) fn question(&self, graph: &Graph, flow: Flow, game: usize) -> Question {
        let Slot { turn, open, stage, .. } = self.slots[game];
        let (mut boxes, mut totals) = ([0; _], [0; _]);
        for seat in 0..flow.players() {
            boxes[usize::from(seat)] = self.waiting_box(graph, flow, game, seat) as u32;
            totals[usize::from(seat)] = self.total(graph, flow, game, seat);
        }
        Question { turn, open, stage, boxes, totals }
    }

    /// Turns a position of the same rules and format into that of `game`, which is quicker than making a new one.
    #[inline]
    pub(super) fn write_position(&self, graph: &Graph, game: usize, position: &mut Position) {
        let (slot, flow) = (&self.slots[game], self.start.flow());
        let faces = slot.stage.outcome().map(|outcome| {
            let dice = graph.odds().all()[outcome].faces.dice();
            slot.dice.faces(slot.rolls.wrapping_sub(1).into(), dice, graph.rules().sides())
        });
        let seat =
            |seat| (graph.tiles(self.box_of(graph, flow, game, slot, seat)), self.total(graph, flow, game, seat));
        position.set(slot.turn, faces, seat);
    }

    #[inline(always)]
    pub(super) fn draws_to_come(&self, game: usize, own_seed: Option<u64>) -> Stream {
        self.slots[game].draws_to_come(self.origins[game], own_seed)
    }

    #[inline(always)]
    pub(super) fn begin(&mut self, graph: &Graph, flow: Flow, game: usize, dice: Stream) -> &mut Slot {
        if Self::totals_kept(flow) > 0 {
            fill_seats(&mut self.totals[Self::seats(flow, game)], 0);
        }
        if Self::boxes_kept(flow) > 0 {
            fill_seats(&mut self.boxes[Self::seats(flow, game)], graph.full() as u32);
        }
        self.slots[game] = Slot::start(graph, dice);
        &mut self.slots[game]
    }

    /// After a move that leaves tiles open.
    #[inline(always)]
    pub(super) fn end_move(&mut self, flow: Flow, game: usize) {
        match flow.pace() {
            Pace::WholeTurns => {}
            Pace::RollByRoll => self.pass_dice(flow, game, flow.after_move(self.slots[game].turn)),
        }
    }

    /// After a roll that blocks or a move that shuts the box. Tells whether the game is over.
    #[inline(always)]
    pub(super) fn end_turn(&mut self, graph: &Graph, flow: Flow, game: usize) -> bool {
        let slot = &mut self.slots[game];
        let (open, mover) = (slot.open as usize, usize::from(slot.turn.player));
        let first_seat = Self::seats(flow, game).start;
        if Self::totals_kept(flow) > 0 {
            self.totals[first_seat + mover] += graph.score(open);
        }
        // A game that keeps no totals ends by its turns alone.
        let next = flow.after_turn(slot.turn, open == SHUT, |seat| self.totals[first_seat + usize::from(seat)]);
        slot.blocks += u16::from(open != SHUT);
        (slot.stage, slot.menu) = (select_unpredictable(next.is_over(), Stage::OVER, Stage::UNDECIDED), Menu::PASS);
        match flow.pace() {
            Pace::WholeTurns => {
                if Self::boxes_kept(flow) > 0 {
                    self.boxes[Self::seats(flow, game).start + mover] = open as u32;
                }
                (slot.turn, slot.open) = (next, select_unpredictable(next.is_over(), open, graph.full()) as u32)
            }
            Pace::RollByRoll => self.pass_dice(flow, game, next),
        }
        next.is_over()
    }

    #[inline(always)]
    pub(super) fn pass_dice(&mut self, flow: Flow, game: usize, next: Turn) {
        self.slots[game].pass_dice(flow, &mut self.boxes[Self::seats(flow, game)], next);
    }
}

/// For two seats, a call to fill memory would cost more than all else in starting a game.
#[inline(always)]
fn fill_seats<T: Copy>(seats: &mut [T], value: T) {
    match seats {
        [first, second] => (*first, *second) = (value, value),
        _ => seats.fill(value),
    }
}

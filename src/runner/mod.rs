//! Many games side by side, with no history and no allocation.
//!
//! A game at rest is over, or waits for a decision by the caller. One that is begun or acted in is *pending* until
//! [`Runner::settle`] has brought it to rest. That goes round the players, and each does one plain loop over all the
//! games in which it is to move:
//!
//! ```text
//! begin, act --> pending --> moving --+-- a move, or a turn that another follows --> pending
//!                                     +-- the last turn --> over
//!                                     +-- a roll for the caller to answer --> at rest
//! ```

mod act;
mod ask;
mod begin;
mod cheapest;
mod games;
mod in_step;
mod loops;
mod queue;
mod roller;
mod rolls;
mod saved;
mod set_up;
mod turns;

use std::sync::Arc;

pub(crate) use act::Actions;
use begin::Starters;
pub(crate) use cheapest::may_read_costs;
pub(crate) use games::{Games, Origin, Slot};
pub(crate) use in_step::{InStep, Seated};
pub(crate) use queue::Queue;
pub(crate) use roller::MOST_TURNS;
use rolls::{Nodes, Rival, with_answer};
pub(crate) use saved::Saved;
pub(crate) use turns::{Ended, Turns};

use crate::compiled::{Compiled, TurnTable};
use crate::error::Result;
use crate::flow::{Flow, Pace, Seats};
use crate::graph::{Graph, Menus, with_menus};
use crate::position::Position;
use crate::strategy::Strategy;
use crate::work::{HAS_EVERY_SHORTCUT, Instructions};

/// The most games that may be pending at once.
pub(crate) const MOST_PENDING: usize = 1 << 14;

/// A strategy and its seats. Any seat without one is the caller's.
#[derive(Clone, Copy)]
pub(crate) struct Player<'a> {
    pub seats: Seats,
    pub strategy: &'a dyn Strategy,
    pub compiled: &'a Compiled,
}

#[derive(Clone, Debug)]
pub(crate) struct Runner {
    graph: Arc<Graph>,
    instructions: Instructions,
    games: Games,
    /// The games in which the present player is to move.
    moving: Queue,
    /// Those of them in which it passes the dice after one roll.
    passing: Queue,
    queues: Queues,
    starters: Box<Starters>,
    /// Made when a table first plays whole turns.
    turns: Option<Box<Turns>>,
}

/// Where a loop sends the games that it has stepped.
#[derive(Clone, Debug)]
struct Queues {
    pending: Queue,
    /// The turn has ended, and its score is not counted yet.
    stopped: Queue,
    /// No table has the mover's answers.
    to_ask: Queue,
    over: Queue,
    /// Room for the dice of the games that [`Runner::act`] is at.
    cells: Box<act::Cells>,
}

impl Runner {
    /// Room for `count` games from `start`, none of them begun.
    pub fn new(graph: Arc<Graph>, start: Position, count: usize, instructions: Instructions) -> Result<Self> {
        let queue = || Queue::new(count.min(MOST_PENDING));
        let queues =
            Queues { pending: queue(), stopped: queue(), to_ask: queue(), over: queue(), cells: [[0; _]; _].into() };
        let games = Games::new(&graph, start, count)?;
        Ok(Self {
            graph,
            instructions,
            games,
            moving: queue(),
            passing: queue(),
            queues,
            starters: Starters::new().into(),
            turns: None,
        })
    }

    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// Goes on with the same graph in another form.
    pub fn set_graph(&mut self, graph: Graph) {
        for slot in &mut self.games.slots {
            slot.menu = with_menus!(graph, menus => menus.menu(slot.open as usize, slot.stage));
        }
        self.graph = graph.into();
    }

    pub const fn games(&self) -> &Games {
        &self.games
    }

    /// Goes back to a copy of its own games, made since the graph last changed its form.
    pub fn set_games(&mut self, games: Games) {
        self.games = games;
    }

    pub const fn instructions(&self) -> Instructions {
        self.instructions
    }

    const fn flow(&self) -> Flow {
        self.games.start.flow()
    }

    pub fn position(&self, game: usize) -> Position {
        let mut position = self.games.start;
        self.games.write_position(&self.graph, game, &mut position);
        position
    }

    /// Starts each of these games anew, as the one that `origin` names, given which it has been.
    #[inline]
    pub fn begin(
        &mut self,
        mut each: impl Iterator<Item = usize>,
        origin: impl Fn(usize, Origin) -> Origin,
        players: &[Player<'_>],
    ) {
        let caller_starts = self.callers(players).contains(self.games.start.player());
        let Self { graph, instructions, games, queues, starters, .. } = self;
        while starters.take(&mut each, &mut games.origins, &origin) {
            with_menus!(graph, menus => {
                starters.throw(*instructions, menus.cells());
                starters.begin(graph, menus, caller_starts, games, queues);
            });
        }
        self.end_turns();
    }

    fn callers(&self, players: &[Player<'_>]) -> Seats {
        players.iter().fold(self.flow().seats(), |seats, player| seats.without(player.seats))
    }

    /// Takes the caller's actions, against a `rival` in every other seat if there is one. A game that is idle or does not
    /// allow its action stays as it is, and goes to `refused`.
    pub fn act(&mut self, actions: Actions<'_>, rival: Option<&Player<'_>>, refused: &mut Queue) {
        let Self { graph, instructions, games, queues, .. } = self;
        let rival = rival.filter(|_| games.start.flow().pace() == Pace::RollByRoll);
        with_menus!(graph, menus => with_answer!(rival, rival => act::act(*instructions, menus, rival, actions, games, queues, refused)));
        self.end_turns();
    }

    /// Plays on until no game is pending, and tells `over` each game that has ended since the last call.
    ///
    /// # Errors
    /// A strategy's. The games that were pending are then left half played, and must be restored or begun anew.
    #[inline]
    pub fn settle(&mut self, players: &[Player<'_>], over: impl FnOnce(&Games, &[u32])) -> Result<()> {
        let played = self.play_on(players).map(|()| over(&self.games, self.queues.over.as_slice()));
        let Queues { pending, stopped, to_ask, over, .. } = &mut self.queues;
        [pending, stopped, to_ask, over].into_iter().for_each(Queue::clear);
        played
    }

    fn play_on(&mut self, players: &[Player<'_>]) -> Result<()> {
        while !self.queues.pending.is_empty() {
            let callers = self.callers(players);
            for player in players {
                self.take_pending(player.seats);
                self.play(player)?;
                self.end_turns();
            }
            if callers != Seats::NONE {
                self.take_pending(callers);
                let Self { graph, moving, games, queues, .. } = self;
                with_menus!(graph, menus => loops::roll(menus, moving, &mut games.slots, &mut queues.stopped));
                self.end_turns();
            }
        }
        Ok(())
    }

    /// Finds the pending games in which one of `seats` is to move.
    fn take_pending(&mut self, seats: Seats) {
        if seats == self.flow().seats() {
            self.moving.clear();
            std::mem::swap(&mut self.moving, &mut self.queues.pending);
        } else {
            loops::take_movers(&self.games.slots, seats, &mut self.queues.pending, &mut self.moving);
        }
    }

    fn play(&mut self, player: &Player<'_>) -> Result<()> {
        match (player.compiled, self.flow().pace()) {
            (Compiled::Table(table), Pace::WholeTurns) => self.play_turns(table, player.strategy.seed()),
            (Compiled::Table(table), Pace::RollByRoll) => {
                let Self { graph, games, moving, passing, queues, .. } = self;
                loops::take_passing(table, games, moving, passing);
                match table.flat() {
                    Some(flat) => rolls::play(graph, flat, passing, games, queues),
                    None => {
                        rolls::play(graph, Nodes { table, own_seed: player.strategy.seed() }, passing, games, queues)
                    }
                }
                self.play_turns(table, player.strategy.seed());
            }
            (Compiled::ByRivalsBox(_), _) if !HAS_EVERY_SHORTCUT => unreachable!(),
            (Compiled::ByRivalsBox(tables), _) => {
                let Self { graph, games, moving, queues, .. } = self;
                let facing = |game| Rival::to_move(games.start.flow(), games, game).facing();
                moving.iter().try_for_each(|game| tables.make(graph, player.strategy, facing(game)))?;
                rolls::play(graph, tables, moving, games, queues);
            }
            (Compiled::ByStanding(tables), _) => {
                let Self { graph, games, moving, queues, .. } = self;
                loops::play_by_standing(graph, tables, player.strategy, moving, games, queues)?;
            }
            (Compiled::Nothing, _) => std::mem::swap(&mut self.moving, &mut self.queues.to_ask),
        }
        self.moving.clear();
        self.ask(player.strategy)
    }

    /// Plays the mover's turn to its end in each moving game.
    fn play_turns(&mut self, table: &TurnTable, own_seed: Option<u64>) {
        let Self { instructions, games, moving, queues, turns, .. } = self;
        for moving in moving.as_slice().chunks(MOST_TURNS) {
            let (turns, slot) =
                (turns.get_or_insert_with(Turns::new), |place: usize| &games.slots[moving[place] as usize]);
            let draws = |place: usize| games.draws_to_come(moving[place] as usize, own_seed);
            turns.begin(*instructions, table, moving.len(), |place| slot(place).dice_to_come(), draws);
            if games.start.flow().pace() == Pace::RollByRoll {
                (0..moving.len()).for_each(|place| turns.resume(table, place, slot(place).open));
            }
            loops::finish_turns(*instructions, table, turns, moving, &mut games.slots, &mut queues.stopped);
        }
    }

    #[inline]
    fn end_turns(&mut self) {
        if !self.queues.stopped.is_empty() {
            loops::end_turns(&self.graph, &mut self.games, &mut self.queues);
        }
    }
}

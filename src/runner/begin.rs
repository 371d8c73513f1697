//! Starting games anew.

use fearless_simd::dispatch;

use super::{Games, Origin, Queues};
use crate::flow::{Flow, for_each_flow};
use crate::graph::{Graph, Menus};
use crate::stream::Stream;
use crate::work::{HAS_EVERY_SHORTCUT, Instructions};

const AT_ONCE: usize = 64;

/// Some games that are about to begin, field by field, so that vector code can find their dice.
#[derive(Clone, Debug)]
pub(super) struct Starters {
    count: usize,
    games: [u32; AT_ONCE],
    seeds: [u64; AT_ONCE],
    indices: [u64; AT_ONCE],
    dice: [Stream; AT_ONCE],
    first_cells: [u32; AT_ONCE],
}

impl Starters {
    pub const fn new() -> Self {
        Self { count: 0, games: [0; _], seeds: [0; _], indices: [0; _], dice: [Stream(0); _], first_cells: [0; _] }
    }

    /// Takes on the next few `games`, each with its new `origin`. Tells whether there were any.
    #[inline(never)]
    pub fn take(
        &mut self,
        games: &mut impl Iterator<Item = usize>,
        origins: &mut [Origin],
        origin: &impl Fn(usize, Origin) -> Origin,
    ) -> bool {
        let mut count = 0;
        for (at, game) in (0..AT_ONCE).zip(games) {
            let new @ Origin { seed, index } = origin(game, origins[game]);
            (origins[game], self.games[at], self.seeds[at], self.indices[at]) = (new, game as u32, seed, index);
            count = at + 1;
        }
        self.count = count;
        count > 0
    }

    #[inline(never)]
    pub fn throw(&mut self, instructions: Instructions, cells: usize) {
        // Whole vectors leave no rest for plain code.
        let count = self.count.next_multiple_of(8).min(AT_ONCE);
        dispatch!(instructions, _simd => {
            if HAS_EVERY_SHORTCUT && self.have_one_seed() {
                self.dice.fill(Stream::dice(self.seeds[0]));
            } else {
                (0..count).for_each(|at| self.dice[at] = Stream::dice(self.seeds[at]));
            }
            for at in 0..count {
                self.dice[at] = self.dice[at].branch(self.indices[at]);
                self.first_cells[at] = self.dice[at].below_in_lanes(0, cells as u32);
            }
        });
    }

    /// The games of a batch mostly do, but Gymnasium gives each its own.
    #[inline(always)]
    fn have_one_seed(&self) -> bool {
        self.seeds[..self.count.min(AT_ONCE)].iter().fold(0, |differences, it| differences | (it ^ self.seeds[0])) == 0
    }

    /// If the `caller_starts`, it rolls at once. Else the games are pending.
    #[inline(never)]
    pub fn begin(&self, graph: &Graph, menus: impl Menus, caller_starts: bool, games: &mut Games, queues: &mut Queues) {
        let flow = games.start.flow();
        for_each_flow!(flow => for at in 0..self.count.min(AT_ONCE) {
            let game = self.games[at] as usize;
            let slot = games.begin(graph, flow, game, self.dice[at]);
            if !caller_starts {
                queues.pending.push(game);
            } else if slot.roll_cell(menus, self.first_cells[at] as usize) {
                queues.stopped.push_rarely(game);
            }
        })
    }
}

//! What the environments of a batch show.

use fearless_simd::dispatch;

use super::BatchEnv;
use crate::error::Result;
use crate::flow::{Flow, for_each_flow, round_the_table};
use crate::graph::{Menus, Stage, with_menus};
use crate::position::Position;
use crate::rl::bits::{self, Source};
use crate::rl::task::Task;
use crate::rl::view::{Ending, Scene, View};
use crate::runner::{Games, Slot};
use crate::work::Instructions;

impl BatchEnv {
    /// The position of one environment.
    pub fn position(&self, env: usize) -> Result<Position> {
        self.check_env(env).map(|env| self.runner.position(env))
    }

    /// Writes each observation as a vector.
    pub fn write_vectors(&self, vectors: &mut [i8]) -> Result<()> {
        let width = self.task.observation_size();
        self.check_length("observations", vectors.len(), width)?;
        let (task, games, instructions) = (&self.task, self.runner.games(), self.runner.instructions());
        if let Some(rows) = task.patterns.solo_rows() {
            bits::write(instructions, SoloRows { rows, slots: games.slots() }, width, vectors);
            return Ok(());
        }
        let pack = if self.is_self_play { pack::<true> } else { pack::<false> };
        task.write_vectors(instructions, vectors, |first, packed| pack(instructions, task, games, first, packed));
        Ok(())
    }

    /// Writes each observation as a state index.
    pub fn write_indices(&self, states: &mut [i64]) -> Result<()> {
        self.check_length("observations", states.len(), 1)?;
        self.task.num_states()?;
        let (task, games, flow) = (&self.task, self.runner.games(), self.task.format().flow());
        for_each_flow!(flow => for (env, (state, slot)) in states.iter_mut().zip(games.slots()).enumerate() {
            *state = task.index_of(&view(task, flow, self.seat(slot), games, env, slot));
        });
        Ok(())
    }

    /// Writes whose observation each environment shows. In self-play that is the mover, or the seat that moved last.
    pub fn write_players(&self, players: &mut [i64]) -> Result<()> {
        self.check_length("players", players.len(), 1)?;
        players.iter_mut().zip(self.runner.games().slots()).for_each(|(player, slot)| *player = self.seat(slot).into());
        Ok(())
    }

    /// Writes the agent's total, and whether its last turn shut the box, wherever an episode has [`ended`](Self::ended).
    /// One that was not played to the end has the worst total. The other entries stay as they are.
    pub fn write_results(&mut self, totals: &mut [i64], shut: &mut [bool]) -> Result<()> {
        self.check_length("totals", totals.len(), 1).and(self.check_length("shut", shut.len(), 1))?;
        self.flags.list_ended();
        let (graph, games, flow) = (&*self.task.graph, self.runner.games(), self.task.format().flow());
        let unfinished = (self.task.longest_lead() as i64, false);
        for_each_flow!(flow => for env in self.flags.ended_envs.iter() {
            let (slot, is_illegal) = (&games.slots()[env], self.flags.illegal[env]);
            (totals[env], shut[env]) = match slot.turn.is_over() && !is_illegal {
                true => (games.final_total(graph, flow, env, self.seat(slot)) as i64, games.has_shut(flow, env, self.seat(slot))),
                false => unfinished,
            };
        });
        Ok(())
    }

    #[inline(always)]
    pub(super) const fn seat(&self, slot: &Slot) -> u8 {
        if self.is_self_play { slot.turn.player } else { self.task.seat }
    }

    /// Writes 1 for each legal action and 0 for the others. No row is empty.
    pub fn write_masks(&self, masks: &mut [i8]) -> Result<()> {
        let (width, runner, slots) = (self.task.num_actions(), &self.runner, self.runner.games().slots());
        self.check_length("masks", masks.len(), width)?;
        with_menus!(runner.graph(), menus => bits::write(runner.instructions(), Masks { menus, slots }, width, masks));
        Ok(())
    }
}

#[inline(always)]
fn view(task: &Task, flow: Flow, seat: u8, games: &Games, env: usize, slot: &Slot) -> View {
    let (Slot { turn, stage, .. }, graph) = (*slot, &*task.graph);
    // Until a match is over, the agent is the mover. Once it is, every box is back among those that wait.
    let (open, ending) = match flow.players() > 1 && stage == Stage::OVER {
        true => (games.box_of(graph, flow, env, slot, seat), Ending::of(seat, games.winners(graph, flow, env))),
        false => (slot.open as usize, Ending::Neither),
    };
    task.see(
        flow,
        Scene { seat, turn, open, stage, ending },
        #[inline(always)]
        |seat| games.total(graph, flow, env, seat),
        #[inline(always)]
        |seat| games.waiting_box(graph, flow, env, seat),
    )
}

/// The rows from the `first`, as the mover sees them or else as the task's seat does.
#[inline(never)]
fn pack<const OF_MOVER: bool>(
    instructions: Instructions,
    task: &Task,
    games: &Games,
    first: usize,
    packed: &mut [u32],
) {
    let flow = task.format().flow();
    // The newer instructions shift by a variable in one step.
    dispatch!(instructions, _simd => for_each_flow!(flow => {
        // Copies stay in registers, while the closure's captures are read again after each store.
        let (slots, own_seat) = (&games.slots()[first..], task.seat);
        task.layout.pack(flow, &task.patterns, packed, #[inline(always)] |at| {
            let seat = if OF_MOVER { slots[at].turn.player } else { own_seat };
            view(task, flow, round_the_table(seat, flow.players()), games, first + at, &slots[at])
        })
    }))
}

#[derive(Clone, Copy)]
struct SoloRows<'a> {
    /// By stage, without the box.
    rows: &'a [u32; 256],
    slots: &'a [Slot],
}

impl Source for SoloRows<'_> {
    #[inline(always)]
    fn bits<'a>(&'a self, row: usize, scratch: &'a mut [u32]) -> &'a [u32] {
        scratch[0] = self.slots[row].open | self.rows[self.slots[row].stage.index()];
        scratch
    }
}

#[derive(Clone, Copy)]
struct Masks<'a, M> {
    menus: M,
    slots: &'a [Slot],
}

impl<M: Menus> Source for Masks<'_, M> {
    #[inline(always)]
    fn bits<'a>(&'a self, row: usize, scratch: &'a mut [u32]) -> &'a [u32] {
        self.menus.bits(self.slots[row].menu, scratch)
    }
}

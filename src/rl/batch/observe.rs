//! What the environments of a batch show.

use fearless_simd::dispatch;

use super::BatchEnv;
use super::bits::{self, Source};
use crate::error::Result;
use crate::flow::{Flow, for_each_flow};
use crate::graph::{Menus, Stage, with_menus};
use crate::position::Position;
use crate::rl::task::Task;
use crate::rl::vector::{Layout, Patterns};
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
        write_vectors(self, &self.task, self.runner.games(), vectors);
        Ok(())
    }

    /// Writes each observation as a state index.
    pub fn write_indices(&self, states: &mut [i64]) -> Result<()> {
        self.check_length("observations", states.len(), 1)?;
        self.task.num_states()?;
        let (task, games, flow, seat) = (&self.task, self.runner.games(), self.task.format().flow(), self.task.seat);
        for_each_flow!(flow => for (env, (state, slot)) in states.iter_mut().zip(games.slots()).enumerate() {
            *state = task.index_of(&view(task, flow, seat, games, env, slot));
        });
        Ok(())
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
        false => (slot.open as usize, Ending::Level),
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

/// So many words are filled with the bits of rows, and then written out.
const WORDS_AT_ONCE: usize = 256;

fn write_vectors(batch: &BatchEnv, task: &Task, games: &Games, vectors: &mut [i8]) {
    let (width, words) = (task.observation_size(), bits::words_for(task.observation_size()));
    let mut packed = [0; WORDS_AT_ONCE];
    let rows_at_once = packed.len() / words;
    for (part, vectors) in vectors.chunks_mut(rows_at_once * width).enumerate() {
        let packed = &mut packed[..vectors.len() / width * words];
        pack(batch.runner.instructions(), task, games, part * rows_at_once, words, packed);
        bits::write(batch.runner.instructions(), Packed(packed), width, vectors);
    }
}

#[inline(never)]
fn pack(instructions: Instructions, task: &Task, games: &Games, first: usize, words: usize, packed: &mut [u32]) {
    let (flow, slots) = (task.format().flow(), &games.slots()[first..][..packed.len() / words]);
    // The newer instructions shift by a variable in one step.
    dispatch!(instructions, _simd => for_each_flow!(flow => {
        // Copies stay in registers, while the closure's captures are read again after each store.
        let (layout, patterns, seat) = (task.layout, &task.patterns, task.seat % flow.players());
        match words {
            1 => for (at, (slot, word)) in slots.iter().zip(packed).enumerate() {
                *word = short_row(layout, patterns, flow, &view(task, flow, seat, games, first + at, slot)) as u32;
            },
            2 => for (at, (slot, words)) in slots.iter().zip(packed.as_chunks_mut().0).enumerate() {
                let row = short_row(layout, patterns, flow, &view(task, flow, seat, games, first + at, slot));
                *words = [row as u32, (row >> u32::BITS) as u32];
            },
            _ => for (at, row) in packed.chunks_mut(words).enumerate() {
                let mut filled = 0;
                row.fill(0);
                layout.write(flow, patterns, &view(task, flow, seat, games, first + at, &slots[at]), |width, field| bits::append(row, &mut filled, width, field));
            },
        }
    }))
}

/// A row of up to 64 entries is put together in a register.
#[inline(always)]
fn short_row(layout: Layout, patterns: &Patterns, flow: Flow, view: &View) -> u64 {
    let (mut row, mut filled) = (0, 0);
    layout.write(flow, patterns, view, |width, field| (row, filled) = (row | field << filled, filled + width));
    row
}

#[derive(Clone, Copy)]
struct Packed<'a>(&'a [u32]);

impl Source for Packed<'_> {
    #[inline(always)]
    fn bits<'a>(&'a self, row: usize, scratch: &'a mut [u32]) -> &'a [u32] {
        &self.0[row * scratch.len()..][..scratch.len()]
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

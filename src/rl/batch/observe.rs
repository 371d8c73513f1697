//! What the environments of a batch show.

use super::BatchEnv;
use super::bits::{self, Source};
use crate::error::Result;
use crate::flow::{Flow, Seats, for_each_flow};
use crate::graph::{Menus, Stage, with_menus};
use crate::position::Position;
use crate::rl::task::Task;
use crate::rl::view::{Scene, View};
use crate::runner::{Games, Slot};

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
        let (task, games, flow) = (&self.task, self.runner.games(), self.task.format().flow());
        for_each_flow!(flow => for (env, (state, slot)) in states.iter_mut().zip(games.slots()).enumerate() {
            *state = task.index_of(&view(task, flow, games, env, slot));
        });
        Ok(())
    }

    /// Writes 1 for each legal action and 0 for the others. No row is empty.
    pub fn write_masks(&self, masks: &mut [i8]) -> Result<()> {
        let (width, runner, slots) = (self.task.num_actions(), &self.runner, self.runner.games().slots());
        self.check_length("masks", masks.len(), width)?;
        with_menus!(runner.graph(), menus => bits::write(runner.instructions(), &Masks { menus, slots }, width, masks));
        Ok(())
    }
}

#[inline(always)]
fn view(task: &Task, flow: Flow, games: &Games, env: usize, slot: &Slot) -> View {
    let Slot { turn, stage, .. } = *slot;
    let winners = if flow.players() > 1 && stage == Stage::OVER { games.winners(flow, env) } else { Seats::NONE };
    let box_of = |seat| games.box_of(&task.graph, flow, env, slot, seat);
    task.see(flow, Scene { turn, stage, winners, total_of: |seat| games.totals(flow, env)[usize::from(seat)], box_of })
}

/// So many words are filled with the bits of rows, and then written out.
const WORDS_AT_ONCE: usize = 256;

fn write_vectors(batch: &BatchEnv, task: &Task, games: &Games, vectors: &mut [i8]) {
    let (width, words) = (task.observation_size(), bits::words_for(task.observation_size()));
    let mut packed = [0; WORDS_AT_ONCE];
    let rows_at_once = packed.len() / words;
    for (part, vectors) in vectors.chunks_mut(rows_at_once * width).enumerate() {
        let packed = &mut packed[..vectors.len() / width * words];
        pack(task, games, part * rows_at_once, words, packed);
        bits::write(batch.runner.instructions(), &Packed(packed), width, vectors);
    }
}

#[inline(never)]
fn pack(task: &Task, games: &Games, first: usize, words: usize, packed: &mut [u32]) {
    let flow = task.format().flow();
    for_each_flow!(flow => match words {
        1 => pack_words(task, flow, games, first, 1, packed),
        2 => pack_words(task, flow, games, first, 2, packed),
        _ => pack_words(task, flow, games, first, words, packed),
    })
}

#[inline(always)]
fn pack_words(task: &Task, flow: Flow, games: &Games, first: usize, words: usize, packed: &mut [u32]) {
    let slots = &games.slots()[first..][..packed.len() / words];
    for (at, slot) in slots.iter().enumerate() {
        let row = &mut packed[at * words..][..words];
        let (view, mut filled) = (view(task, flow, games, first + at, slot), 0);
        row.fill(0);
        task.layout.write(&view, |width, field| bits::append(row, &mut filled, width, field));
    }
}

struct Packed<'a>(&'a [u32]);

impl Source for Packed<'_> {
    #[inline(always)]
    fn bits<'a>(&'a self, row: usize, scratch: &'a mut [u32]) -> &'a [u32] {
        &self.0[row * scratch.len()..][..scratch.len()]
    }
}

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

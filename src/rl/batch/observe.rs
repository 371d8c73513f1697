//! What the environments of a batch show.

use super::{BatchEnv, Engine};
use crate::error::Result;
use crate::position::Position;

impl BatchEnv {
    /// The position of one environment. Its faces may be others that the rules cannot tell from those rolled.
    pub fn position(&self, env: usize) -> Result<Position> {
        let env = self.check_env(env)?;
        match &self.engine {
            Engine::Table(table, lanes) => table.position(&self.task, lanes[env].spot),
            Engine::Games(games) => Ok(*games.games[env].position()),
        }
    }

    /// Writes each observation as a vector.
    pub fn write_vectors(&self, vectors: &mut [i8]) -> Result<()> {
        let width = self.task.observation_size();
        self.check_length("observations", vectors.len(), width)?;
        match &self.engine {
            Engine::Table(table, lanes) => table.vectors.write(lanes, vectors),
            Engine::Games(games) => {
                for (game, vector) in games.games.iter().zip(vectors.chunks_mut(width)) {
                    self.task.write_view(&self.task.view(game)?, vector);
                }
            }
        }
        Ok(())
    }

    /// Writes each observation as a state index.
    pub fn write_indices(&self, states: &mut [i64]) -> Result<()> {
        self.check_length("observations", states.len(), 1)?;
        self.task.num_states()?;
        for (env, state) in states.iter_mut().enumerate() {
            *state = match &self.engine {
                Engine::Table(table, lanes) => table.state(lanes[env].spot) as i64,
                Engine::Games(games) => self.task.index_of(&self.task.view(&games.games[env])?),
            };
        }
        Ok(())
    }

    /// Writes 1 for each legal action and 0 for the others. No row is empty.
    pub fn write_masks(&self, masks: &mut [i8]) -> Result<()> {
        let width = self.task.num_actions();
        self.check_length("masks", masks.len(), width)?;
        match &self.engine {
            Engine::Table(table, lanes) => table.masks.write(lanes, masks),
            Engine::Games(games) => {
                for (game, mask) in games.games.iter().zip(masks.chunks_mut(width)) {
                    self.task.write_mask(game, mask)?;
                }
            }
        }
        Ok(())
    }
}

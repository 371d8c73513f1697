//! What the environments of a batch show.

use super::BatchEnv;
use crate::base::error::Result;
use crate::game::position::Position;
use crate::model::SHUT;
use crate::model::state::State;

impl BatchEnv {
    /// The position of one environment.
    pub fn position(&self, env: usize) -> Result<Position> {
        self.check_env(env).map(|env| self.stepper.position(env))
    }

    /// Writes each observation as a vector.
    pub fn write_vectors(&self, vectors: &mut [i8]) -> Result<()> {
        self.check_length("observations", vectors.len(), self.task.observation_size())?;
        let seat = (!self.is_self_play()).then_some(self.task.seat);
        self.task.write_vectors(self.stepper.setting.instructions, self.stepper.games(), seat, vectors);
        Ok(())
    }

    /// Writes each observation as a state index.
    pub fn write_indices(&self, indices: &mut [i64]) -> Result<()> {
        self.check_length("observations", indices.len(), 1)?;
        self.task.num_states()?;
        for (index, (seat, state)) in indices.iter_mut().zip(self.seated_states()) {
            *index = self.task.index_of(&self.task.observe(seat, state));
        }
        Ok(())
    }

    /// Writes 1 for each legal action and 0 for the others. No row is empty.
    pub fn write_masks(&self, masks: &mut [i8]) -> Result<()> {
        self.check_length("masks", masks.len(), self.task.num_actions())?;
        self.task.write_masks(self.stepper.setting.instructions, self.stepper.games(), self.stepper.menus(), masks);
        Ok(())
    }

    /// Writes whose observation each environment shows. In self-play that is the mover, or the seat that moved last.
    pub fn write_players(&self, players: &mut [i64]) -> Result<()> {
        self.check_length("players", players.len(), 1)?;
        players.iter_mut().zip(self.seated_states()).for_each(|(player, (seat, _))| *player = seat.into());
        Ok(())
    }

    /// Writes the agent's total, and whether its last turn shut the box, wherever an episode has [`ended`](Self::ended).
    /// One that was not played to the end has the worst total. The other entries stay as they are.
    pub fn write_results(&mut self, totals: &mut [i64], shut: &mut [bool]) -> Result<()> {
        self.check_length("totals", totals.len(), 1).and(self.check_length("shut", shut.len(), 1))?;
        for env in self.ended_envs()?.into_iter().map(|env| env as usize) {
            let state = &self.stepper.games()[env].state;
            let seat = usize::from(self.seat(state));
            (totals[env], shut[env]) = match state.turn.is_over && !self.illegal[env] {
                true => (state.totals[seat] as i64, state.left[seat] as usize == SHUT),
                false => (self.task.layout.highest_total as i64, false),
            };
        }
        Ok(())
    }

    /// The seat whose observation a state shows.
    #[inline]
    pub(super) fn seat(&self, state: &State) -> u8 {
        if self.is_self_play() { state.turn.player } else { self.task.seat }
    }

    #[inline]
    fn seated_states(&self) -> impl Iterator<Item = (u8, &State)> {
        self.stepper.games().iter().map(|game| (self.seat(&game.state), &game.state))
    }
}

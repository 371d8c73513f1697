//! Starting episodes.

use super::BatchEnv;
use crate::base::error::Result;
use crate::base::memory;
use crate::game::position::Position;
use crate::play::player::Player;
use crate::play::running::Origin;
use crate::play::stepper::{MOST_AT_ONCE, Stepper};

/// Environment i of a seed plays its games from index i times this.
const GAMES_AN_ENV: u64 = 1 << 32;

impl BatchEnv {
    /// Starts over. Episode e of environment i is game `i * 2^32 + e` of `seed`, whatever the size of the batch.
    pub fn reseed(&mut self, seed: u64) -> Result<()> {
        self.restart_each(&self.every_env()?, |env, _| first_origin(seed, env))?;
        self.sampler = (seed, 0);
        Ok(())
    }

    /// Starts one environment on its next episode or, given a seed, on game 0 of that.
    pub fn restart(&mut self, env: usize, seed: Option<u64>) -> Result<()> {
        let origin = |env, now| seed.map_or(next_origin(env, now), |seed| Origin { seed, index: 0 });
        self.restart_each(&[self.check_env(env)? as u32], origin)
    }

    /// Starts every environment on its next episode.
    pub fn restart_all(&mut self) -> Result<()> {
        self.restart_each(&self.every_env()?, next_origin)
    }

    /// Starts the next episode wherever one has ended.
    pub fn restart_ended(&mut self) -> Result<()> {
        self.restart_each(&self.ended_envs()?, next_origin)
    }

    /// Lets each of these environments play its present episode anew, from a position of the task's game.
    ///
    /// # Errors
    /// [`InvalidPosition`](crate::ErrorCode::InvalidPosition) for a position of another game, or one that is over.
    /// After any error, no environment has moved.
    pub fn set_up(&mut self, starts: &[(usize, Position)]) -> Result<()> {
        starts.iter().try_for_each(|(env, start)| self.check_env(*env).and_then(|_| self.task.check_start(start)))?;
        self.all_or_nothing(starts.iter().map(|&(env, _)| env), |stepper, players| {
            starts.iter().try_for_each(|(env, start)| stepper.set_up(*env, start, players))
        })?;
        starts.iter().for_each(|&(env, _)| self.ended[env] = false);
        Ok(())
    }

    /// Ends the episode wherever `cut` is set, as a limit on its length does.
    pub fn truncate(&mut self, cut: &[bool]) -> Result<()> {
        self.check_length("the flags", cut.len(), 1)?;
        self.ended.iter_mut().zip(cut).for_each(|(ended, &cut)| *ended |= cut);
        Ok(())
    }

    /// Where the episode has ended. The list is made with no branch on the flags, which are as random as the dice.
    pub(super) fn ended_envs(&self) -> Result<Vec<u32>> {
        let (mut envs, mut count) = (memory::zeroed(self.num_envs())?, 0);
        for (env, &has_ended) in (0..).zip(&self.ended) {
            envs[count] = env;
            count += usize::from(has_ended);
        }
        envs.truncate(count);
        Ok(envs)
    }

    pub(super) fn every_env(&self) -> Result<Vec<u32>> {
        let mut envs = memory::with_room(self.num_envs() as u64)?;
        envs.extend(0..self.num_envs() as u32);
        Ok(envs)
    }

    fn restart_each(&mut self, envs: &[u32], origin: impl Fn(usize, Origin) -> Origin) -> Result<()> {
        let at_risk = if self.play_may_fail() { envs } else { &[] };
        self.all_or_nothing(at_risk.iter().map(|&env| env as usize), |stepper, players| {
            envs.chunks(MOST_AT_ONCE).try_for_each(|envs| begin(stepper, players, envs, &origin))
        })?;
        envs.iter().for_each(|&env| self.ended[env as usize] = false);
        Ok(())
    }
}

/// A game that is over before the agent's first decision is paid only once the agent passes.
pub(super) fn begin(
    stepper: &mut Stepper,
    players: &[Option<Player<'_>>],
    envs: &[u32],
    origin: impl Fn(usize, Origin) -> Origin,
) -> Result<()> {
    stepper.begin(envs.iter().copied(), origin);
    stepper.settle(players).map(drop)
}

pub(super) fn first_origin(seed: u64, env: usize) -> Origin {
    Origin { seed, index: env as u64 * GAMES_AN_ENV }
}

pub(super) fn next_origin(_env: usize, now: Origin) -> Origin {
    Origin { index: now.index + 1, ..now }
}

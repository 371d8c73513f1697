//! Starting episodes.

use std::ops::Range;

use super::{BatchEnv, Opponent};
use crate::batched::bound_to_play;
use crate::error::Result;
use crate::position::Position;
use crate::runner::{MOST_PENDING, Origin};
use crate::strategy::Sealed;

/// Environment i of a seed plays its games from index i times this.
const GAMES_AN_ENV: u64 = 1 << 32;

impl BatchEnv {
    /// Starts over. Episode e of environment i is game `i * 2^32 + e` of `seed`, whatever the size of the batch.
    pub fn reseed(&mut self, seed: u64) -> Result<()> {
        self.restart_range(0..self.num_envs(), |env, _| first_origin(seed, env))?;
        self.sampler = (seed, 0);
        Ok(())
    }

    /// Starts one environment on its next episode or, given a seed, on game 0 of that.
    pub fn restart(&mut self, env: usize, seed: Option<u64>) -> Result<()> {
        let env = self.check_env(env)?;
        self.restart_range(env..env + 1, |env, now| {
            seed.map_or(next_origin(env, now), |seed| Origin { seed, index: 0 })
        })
    }

    /// Starts every environment on its next episode.
    pub fn restart_all(&mut self) -> Result<()> {
        self.restart_range(0..self.num_envs(), next_origin)
    }

    /// Starts the next episode wherever one has ended.
    pub fn restart_ended(&mut self) -> Result<()> {
        self.flags.list_ended();
        let mut envs = std::mem::take(&mut self.flags.ended_envs);
        let restarted = self.restart_each(envs.iter(), next_origin);
        if restarted.is_ok() {
            self.flags.ended.fill(false);
            envs.clear();
        }
        self.flags.ended_envs = envs;
        restarted
    }

    /// Lets each of these environments play its present episode anew, from a position of the task's game.
    ///
    /// # Errors
    /// [`InvalidPosition`](crate::ErrorCode::InvalidPosition) for a position of another game, or one that is over.
    /// After any error, no environment has moved.
    pub fn set_up(&mut self, starts: &[(usize, Position)]) -> Result<()> {
        starts.iter().try_for_each(|(env, start)| self.check_env(*env).and_then(|_| self.task.check_start(start)))?;
        self.cover(starts.iter().map(|&(_, start)| start))?;
        let saved = self.runner.save(starts.iter().map(|&(env, _)| env))?;
        let (runner, rival) = (&mut self.runner, self.opponent.as_ref().map(|it| it.player(&self.task)));
        let each = starts.iter().try_for_each(|(env, start)| runner.set_up(*env, start, rival));
        each.inspect_err(|_| self.runner.restore(&saved))?;
        self.was_set_up |= !starts.is_empty();
        starts.iter().for_each(|&(env, _)| self.flags.ended[env] = false);
        self.flags.list_is_stale = true;
        Ok(())
    }

    /// Replaces an opponent whose tables are not for all of these positions.
    pub(super) fn cover(&mut self, mut positions: impl Iterator<Item = Position>) -> Result<()> {
        let Some(Opponent { strategy, .. }) = &self.opponent else { return Ok(()) };
        let (Some(bound), Some(built_in)) = (bound_to_play(&**strategy), strategy.built_in(Sealed)) else {
            return Ok(());
        };
        if positions.any(|it| !built_in.covers(&it)) {
            self.opponent = Some(Opponent::new(bound.beyond_play()?));
            self.steps_foreseen = 0.0;
        }
        Ok(())
    }

    /// Ends the episode wherever `cut` is set, as a limit on its length does.
    pub fn truncate(&mut self, cut: &[bool]) -> Result<()> {
        self.check_length("the flags", cut.len(), 1)?;
        self.flags.ended.iter_mut().zip(cut).for_each(|(ended, &cut)| *ended |= cut);
        self.flags.list_is_stale = true;
        Ok(())
    }

    fn restart_range(&mut self, envs: Range<usize>, origin: impl Fn(usize, Origin) -> Origin) -> Result<()> {
        self.restart_each(envs.clone(), origin)?;
        self.flags.list_is_stale |= self.flags.ended[envs.clone()].contains(&true);
        self.flags.ended[envs].fill(false);
        Ok(())
    }

    fn restart_each(&mut self, envs: impl Envs, origin: impl Fn(usize, Origin) -> Origin) -> Result<()> {
        let saved = self.opponent_may_fail().then(|| self.runner.save(envs.clone())).transpose()?;
        self.begin(envs, origin, |_| Ok(())).inspect_err(|_| saved.iter().for_each(|it| self.runner.restore(it)))
    }

    pub(super) fn begin(
        &mut self,
        mut envs: impl Envs,
        origin: impl Fn(usize, Origin) -> Origin,
        mut report: impl FnMut(f64) -> Result<()>,
    ) -> Result<()> {
        let (count, player) = (envs.len(), self.opponent.as_ref().map(|it| it.player(&self.task)));
        while envs.len() > 0 {
            self.runner.begin(envs.clone().take(MOST_PENDING), &origin, player.as_slice());
            self.runner.settle(player.as_slice(), |_, _| {})?;
            envs.nth(MOST_PENDING - 1);
            report(1.0 - envs.len() as f64 / count as f64)?;
        }
        Ok(())
    }
}

/// Some environments, by number.
pub(super) trait Envs: ExactSizeIterator<Item = usize> + Clone {}

impl<T: ExactSizeIterator<Item = usize> + Clone> Envs for T {}

pub(super) fn first_origin(seed: u64, env: usize) -> Origin {
    Origin { seed, index: env as u64 * GAMES_AN_ENV }
}

pub(super) fn next_origin(_env: usize, now: Origin) -> Origin {
    Origin { index: now.index + 1, ..now }
}

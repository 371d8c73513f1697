//! Many environments that step together.

mod observe;
mod snapshot;

use std::fmt;
use std::sync::Arc;

use super::games::Games;
use super::rows::Lane;
use super::solo_table::SoloTable;
use super::task::Task;
use crate::error::ErrorCode::IllegalMove;
use crate::error::{Result, refuse};
use crate::game::Game;
use crate::names::named_enum;
use crate::strategy::Strategy;
use crate::stream::Stream;

/// Environment i of a seed plays its games from index i times this.
const GAMES_AN_ENV: u64 = 1 << 32;

named_enum! {
    /// What an illegal action does.
    pub enum OnIllegal parse("way to treat an illegal action", InvalidArgument) {
        /// It ends the episode with the worst reward.
        End = "end",
        /// The step is refused before any environment has moved.
        Raise = "raise",
    }
}

/// Many environments of one [`Task`], each with dice of its own.
///
/// An episode that ends stays as it ended until [`restart_ended`](Self::restart_ended) or the next step, so that every
/// way of resetting can be built on it. Every slice has one entry, or one row, for each environment.
///
/// ```
/// use shutthebox::rl::{BatchEnv, OnIllegal, Task};
/// use shutthebox::{Format, Rules};
///
/// let task = Task::new(Rules::default(), Format::SOLO, 0, None)?;
/// let mut env = BatchEnv::new(task, None, 4, 7)?;
/// let (mut actions, mut rewards) = ([0; 4], [0.0; 4]);
/// env.sample(&mut actions)?;
/// env.step(&actions, OnIllegal::Raise, &mut rewards)?;
/// env.restart_ended()?;
/// # Ok::<(), shutthebox::Error>(())
/// ```
#[derive(Clone)]
pub struct BatchEnv {
    task: Task,
    engine: Engine,
    episodes: Vec<Episodes>,
    ended: Vec<bool>,
    illegal: Vec<bool>,
    sampler: (u64, u64),
}

#[derive(Clone)]
enum Engine {
    Table(Arc<SoloTable>, Vec<Lane>),
    Games(Games),
}

/// The games that one environment plays, and the one that it is at.
#[derive(Clone, Copy)]
struct Episodes {
    seed: u64,
    dice: Stream,
    index: u64,
}

impl Episodes {
    /// Moves on to the next game, and returns its dice.
    #[inline]
    fn advance(&mut self) -> Stream {
        self.index += 1;
        self.dice.branch(self.index)
    }
}

impl BatchEnv {
    /// The most environments in a batch.
    pub const MAX_ENVS: usize = 1 << 20;

    /// `num_envs` environments at the start of their first episodes. An `opponent` plays every other seat.
    ///
    /// # Errors
    /// [`InvalidArgument`](crate::ErrorCode::InvalidArgument) for a size out of range, or an opponent that the format
    /// lacks or needs; the opponent's own errors, here and wherever it plays.
    pub fn new(task: Task, opponent: Option<Arc<dyn Strategy>>, num_envs: i64, seed: u64) -> Result<Self> {
        task.check_opponent(opponent.as_ref())?;
        let size = match usize::try_from(num_envs) {
            Ok(size @ 1..=Self::MAX_ENVS) => size,
            _ => refuse!(InvalidArgument, "a batch has from 1 to {} environments, not {num_envs}", Self::MAX_ENVS),
        };
        let dice = Stream::dice(seed);
        let engine = match SoloTable::new(&task)?.map(Arc::new) {
            Some(table) => Engine::Table(Arc::clone(&table), vec![table.start(dice); size]),
            None => Engine::Games(Games { opponent, games: vec![Game::new(*task.rules(), task.format(), seed); size] }),
        };
        let (episodes, flags) = (vec![Episodes { seed, dice, index: 0 }; size], vec![false; size]);
        let mut batch = Self { task, engine, episodes, ended: flags.clone(), illegal: flags, sampler: (seed, 0) };
        batch.reseed(seed).map(|()| batch)
    }

    /// What the agent is to learn.
    pub const fn task(&self) -> &Task {
        &self.task
    }

    /// How many environments there are.
    pub fn num_envs(&self) -> usize {
        self.episodes.len()
    }

    /// Starts over. Episode e of environment i is game `i * 2^32 + e` of `seed`, whatever the size of the batch.
    pub fn reseed(&mut self, seed: u64) -> Result<()> {
        self.sampler = (seed, 0);
        (0..self.num_envs()).try_for_each(|env| self.begin(env, seed, env as u64 * GAMES_AN_ENV))
    }

    /// Starts one environment on its next episode or, given a seed, on game 0 of that.
    pub fn restart(&mut self, env: usize, seed: Option<u64>) -> Result<()> {
        let now = self.episodes[self.check_env(env)?];
        self.begin(env, seed.unwrap_or(now.seed), if seed.is_some() { 0 } else { now.index + 1 })
    }

    /// Starts the next episode wherever one has ended.
    pub fn restart_ended(&mut self) -> Result<()> {
        let Engine::Table(table, lanes) = &mut self.engine else {
            return (0..self.num_envs())
                .try_for_each(|env| if self.ended[env] { self.restart(env, None) } else { Ok(()) });
        };
        // Flags are read 64 at a time, since a branch on each would be as random as the dice.
        for (group, ended) in self.ended.chunks_mut(64).enumerate() {
            let mut left = pack_flags(ended);
            while left != 0 {
                let env = group * 64 + left.trailing_zeros() as usize;
                lanes[env] = table.start(self.episodes[env].advance());
                left &= left - 1;
            }
            ended.fill(false);
        }
        Ok(())
    }

    /// Takes one action in each environment and writes the rewards. Where the episode had already ended, the action is
    /// ignored and the next episode starts.
    ///
    /// # Errors
    /// With [`OnIllegal::Raise`], [`IllegalMove`] and the reason. After any error, no environment has moved.
    pub fn step(&mut self, actions: &[i64], on_illegal: OnIllegal, rewards: &mut [f64]) -> Result<()> {
        self.check_length("actions", actions.len(), 1)?;
        self.check_length("rewards", rewards.len(), 1)?;
        if on_illegal == OnIllegal::Raise {
            self.refuse_illegal(actions)?;
        }
        let worst = self.task.worst_reward();
        match &mut self.engine {
            Engine::Table(table, lanes) => {
                self.illegal.fill(false);
                let mut env = 0;
                loop {
                    env += table.step_while_plain(
                        &mut lanes[env..],
                        &actions[env..],
                        &mut rewards[env..],
                        &mut self.ended[env..],
                    );
                    let Some(ended) = self.ended.get_mut(env) else { break };
                    if *ended {
                        lanes[env] = table.start(self.episodes[env].advance());
                    }
                    (rewards[env], self.illegal[env], *ended) =
                        if *ended { (0.0, false, false) } else { (worst, true, true) };
                    env += 1;
                }
            }
            Engine::Games(games) => {
                let next = |env: usize| match self.task.checked_action(&games.games[env], actions[env]) {
                    _ if self.ended[env] => {
                        games.start(&self.task, self.episodes[env].seed, self.episodes[env].index + 1).map(Some)
                    }
                    Ok(action) => games.after(&self.task, env, action).map(Some),
                    Err(_) => Ok(None),
                };
                for (env, next) in (0..actions.len()).map(next).collect::<Result<Vec<_>>>()?.into_iter().enumerate() {
                    self.illegal[env] = next.is_none();
                    (rewards[env], self.ended[env]) = match &next {
                        None => (worst, true),
                        Some(_) if self.ended[env] => (0.0, false),
                        Some(game) => (self.task.payoff(game)?, game.is_over()),
                    };
                    if let Some(game) = next {
                        (self.episodes[env].index, games.games[env]) = (game.index(), game);
                    }
                }
            }
        }
        Ok(())
    }

    /// Where the episode has ended and the next has not started.
    pub fn ended(&self) -> &[bool] {
        &self.ended
    }

    /// Where the last step's action was illegal.
    pub fn illegal(&self) -> &[bool] {
        &self.illegal
    }

    /// Writes a random legal action for each environment. It draws from a stream of its own, not from the dice.
    pub fn sample(&mut self, actions: &mut [i64]) -> Result<()> {
        self.check_length("actions", actions.len(), 1)?;
        let draws = Stream::samples(self.sampler.0).branch(self.sampler.1);
        self.sampler.1 += 1;
        match &self.engine {
            Engine::Table(table, lanes) => table.sample(lanes, draws, actions),
            Engine::Games(games) => {
                for ((action, game), env) in actions.iter_mut().zip(&games.games).zip(0..) {
                    let legal = self.task.legal(game)?;
                    *action = legal[draws.half_below(env, legal.len() as u32)];
                }
            }
        }
        Ok(())
    }

    fn begin(&mut self, env: usize, seed: u64, index: u64) -> Result<()> {
        let dice = Stream::dice(seed);
        match &mut self.engine {
            Engine::Table(table, lanes) => lanes[env] = table.start(dice.branch(index)),
            Engine::Games(games) => games.games[env] = games.start(&self.task, seed, index)?,
        }
        (self.episodes[env], self.ended[env]) = (Episodes { seed, dice, index }, false);
        Ok(())
    }

    fn refuse_illegal(&self, actions: &[i64]) -> Result<()> {
        for (env, &action) in actions.iter().enumerate().filter(|&(env, _)| !self.ended[env]) {
            if !matches!(&self.engine, Engine::Table(table, lanes) if table.is_legal(lanes[env].spot, action)) {
                let checked = self.task.checked_action(&self.position(env)?, action);
                checked
                    .map_err(|error| error.within(IllegalMove, format_args!("action {action} in environment {env}")))?;
            }
        }
        Ok(())
    }

    fn check_env(&self, env: usize) -> Result<usize> {
        if env >= self.num_envs() {
            refuse!(InvalidArgument, "the environment must be from 0 to {}, not {env}", self.num_envs() - 1);
        }
        Ok(env)
    }

    fn check_length(&self, what: &str, length: usize, width: usize) -> Result<()> {
        if length != self.num_envs() * width {
            refuse!(
                InvalidArgument,
                "{what} must have {} entries for this batch, not {length}",
                self.num_envs() * width
            );
        }
        Ok(())
    }
}

impl fmt::Debug for BatchEnv {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BatchEnv").field("num_envs", &self.num_envs()).field("task", &self.task).finish_non_exhaustive()
    }
}

/// Up to 64 flags as bits.
fn pack_flags(flags: &[bool]) -> u64 {
    let (words, rest) = flags.as_chunks::<8>();
    // The product gathers the lowest bit of each byte in the highest byte.
    let byte = |word: &[bool; 8]| u64::from_le_bytes(word.map(u8::from)).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    words
        .iter()
        .rfold(rest.iter().rfold(0, |bits, &flag| bits << 1 | u64::from(flag)), |bits, word| bits << 8 | byte(word))
}

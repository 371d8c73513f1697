//! Many environments that step together.

mod bits;
mod observe;
mod snapshot;

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::task::Task;
use super::view::Ending;
use crate::compiled::Compiled;
use crate::error::ErrorCode::IllegalMove;
use crate::error::{Result, refuse};
use crate::estimate::Estimate;
use crate::flow::{Flow, Seats, for_each_flow};
use crate::graph::{Graph, Menus, with_menus};
use crate::memory;
use crate::names::named_enum;
use crate::runner::{Actions, Games, MOST_PENDING, Origin, Player, Queue, Runner, Slot};
use crate::strategy::Strategy;
use crate::stream::Stream;
use crate::work::Work;

/// Environment i of a seed plays its games from index i times this.
const GAMES_AN_ENV: u64 = 1 << 32;
/// A new batch gets the tables that pay within so many steps.
const STEPS_FORESEEN: f64 = 512.0;
/// Once it has taken them, it gets those that pay within this many times more, and so on.
const FORESIGHT_GROWTH: f64 = 4.0;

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
    runner: Runner,
    opponent: Option<Opponent>,
    flags: Flags,
    /// The batch before the last step, if the opponent may fail.
    backup: Option<Backup>,
    /// Room for the environments whose action a step has not taken.
    refused: Queue,
    /// The seed of `sample`, and how often it has drawn.
    sampler: (u64, u64),
    /// Counted over all environments: the steps so far, and those that the tables were chosen for.
    steps: f64,
    steps_foreseen: f64,
}

#[derive(Clone)]
struct Opponent {
    strategy: Arc<dyn Strategy>,
    compiled: Arc<Compiled>,
}

#[derive(Clone)]
struct Flags {
    ended: Vec<bool>,
    illegal: Vec<bool>,
    /// Where `ended` is set, unless the list is stale.
    ended_envs: Queue,
    list_is_stale: bool,
}

#[derive(Clone)]
struct Backup {
    games: Games,
    ended: Vec<bool>,
    illegal: Vec<bool>,
}

impl Flags {
    fn list_ended(&mut self) {
        self.ended_envs.clear();
        self.ended.iter().enumerate().for_each(|(env, &ended)| self.ended_envs.push_if(env, ended));
        self.list_is_stale = false;
    }
}

impl Opponent {
    fn player(&self, task: &Task) -> Player<'_> {
        let seats = task.format().flow().seats().without(Seats::only(task.seat));
        Player { seats, strategy: &*self.strategy, compiled: &self.compiled }
    }

    /// Any but one that has all of its answers in a table may fail.
    fn may_fail(&self) -> bool {
        !matches!(*self.compiled, Compiled::Table(_))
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
        Self::with(task, opponent, num_envs, seed, &mut Work::new())
    }

    /// As [`new`](Self::new), with a say in threads, vector instructions and progress.
    pub fn with(
        task: Task,
        opponent: Option<Arc<dyn Strategy>>,
        num_envs: i64,
        seed: u64,
        work: &mut Work<'_>,
    ) -> Result<Self> {
        task.check_opponent(opponent.as_ref())?;
        let size = match usize::try_from(num_envs) {
            Ok(size @ 1..=Self::MAX_ENVS) => size,
            _ => refuse!(InvalidArgument, "a batch has from 1 to {} environments, not {num_envs}", Self::MAX_ENVS),
        };
        let estimate = Estimate::of_list(size as u64, Games::bytes_each(task.format().flow()));
        estimate.run(opponent.as_deref().as_slice(), work, |work| {
            let (ended, illegal) = (memory::filled(false, size)?, memory::filled(false, size)?);
            let mut batch = Self {
                runner: Runner::new(Arc::clone(&task.graph), task.start, size, work.instructions())?,
                task,
                opponent: opponent.clone().map(|strategy| Opponent { strategy, compiled: Compiled::Nothing.into() }),
                flags: Flags { ended, illegal, ended_envs: Queue::new(size), list_is_stale: false },
                backup: None,
                refused: Queue::new(size.min(MOST_PENDING)),
                sampler: (seed, 0),
                steps: 0.0,
                steps_foreseen: 0.0,
            };
            work.stage(0.0, 0.5, |work| batch.foresee(STEPS_FORESEEN * size as f64, work))?;
            work.stage(0.5, 1.0, |work| batch.begin(0..size, |env, _| first_origin(seed, env), work))?;
            Ok(batch)
        })
    }

    /// What the agent is to learn.
    pub const fn task(&self) -> &Task {
        &self.task
    }

    /// How many environments there are.
    pub fn num_envs(&self) -> usize {
        self.flags.ended.len()
    }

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
        if self.flags.list_is_stale {
            self.flags.list_ended();
        }
        let mut envs = std::mem::take(&mut self.flags.ended_envs);
        let restarted = self.restart_each(envs.iter(), next_origin);
        if restarted.is_ok() {
            self.flags.ended.fill(false);
            envs.clear();
        }
        self.flags.ended_envs = envs;
        restarted
    }

    fn restart_range(&mut self, envs: Range<usize>, origin: impl Fn(usize, Origin) -> Origin) -> Result<()> {
        self.restart_each(envs.clone(), origin)?;
        self.flags.list_is_stale |= self.flags.ended[envs.clone()].contains(&true);
        self.flags.ended[envs].fill(false);
        Ok(())
    }

    fn restart_each(&mut self, envs: impl Envs, origin: impl Fn(usize, Origin) -> Origin) -> Result<()> {
        let saved =
            self.opponent.as_ref().filter(|it| it.may_fail()).map(|_| self.runner.save(envs.clone())).transpose()?;
        self.begin(envs, origin, &mut Work::new()).inspect_err(|_| saved.iter().for_each(|it| self.runner.restore(it)))
    }

    fn begin(
        &mut self,
        mut envs: impl Envs,
        origin: impl Fn(usize, Origin) -> Origin,
        work: &mut Work<'_>,
    ) -> Result<()> {
        let (count, player) = (envs.len(), self.opponent.as_ref().map(|it| it.player(&self.task)));
        while envs.len() > 0 {
            self.runner.begin(envs.clone().take(MOST_PENDING), &origin, player.as_slice());
            self.runner.settle(player.as_slice(), |_, _| {})?;
            envs.nth(MOST_PENDING - 1);
            work.report(1.0 - envs.len() as f64 / count as f64)?;
        }
        Ok(())
    }

    /// Makes the tables that pay within so many `steps`, counted over all environments. None changes a result.
    fn foresee(&mut self, steps: f64, work: &mut Work<'_>) -> Result<()> {
        if let Some(dense) = self.runner.graph().tabulated(steps) {
            self.runner.set_graph(dense);
        }
        if let Some(opponent) = self.opponent.as_mut().filter(|it| matches!(*it.compiled, Compiled::Nothing)) {
            let rolls = steps * f64::from(self.task.format().players() - 1);
            opponent.compiled =
                Compiled::new(&self.task.graph, &self.task.start, &*opponent.strategy, rolls, work)?.into();
        }
        self.backup = None;
        self.steps_foreseen = if Compiled::may_grow_after(steps) { steps } else { f64::INFINITY };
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
        if self.steps >= self.steps_foreseen {
            self.foresee(FORESIGHT_GROWTH * self.steps, &mut Work::new())?;
        }
        self.steps += actions.len() as f64;
        if self.opponent.as_ref().is_some_and(Opponent::may_fail) {
            self.back_up()?;
        }
        self.flags.illegal.fill(false);
        self.flags.ended_envs.clear();
        self.flags.list_is_stale = false;
        let mut parts = actions.chunks(MOST_PENDING).zip(rewards.chunks_mut(MOST_PENDING)).enumerate();
        let stepped =
            parts.try_for_each(|(part, (actions, rewards))| self.step_from(part * MOST_PENDING, actions, rewards));
        if let Some(backup) = self.backup.take_if(|_| stepped.is_err()) {
            self.runner.set_games(backup.games);
            (self.flags.ended, self.flags.illegal, self.flags.list_is_stale) = (backup.ended, backup.illegal, true);
        }
        stepped
    }

    fn back_up(&mut self) -> Result<()> {
        let (games, Flags { ended, illegal, .. }) = (self.runner.games(), &self.flags);
        let Some(backup) = &mut self.backup else {
            Estimate::of_list(ended.len() as u64, Games::bytes_each(self.task.format().flow())).check_memory()?;
            self.backup = Some(Backup { games: games.clone(), ended: ended.clone(), illegal: illegal.clone() });
            return Ok(());
        };
        backup.games.copy_from(games);
        backup.ended.copy_from_slice(ended);
        backup.illegal.copy_from_slice(illegal);
        Ok(())
    }

    /// Steps as many environments from the `first` as there are actions.
    fn step_from(&mut self, first: usize, actions: &[i64], rewards: &mut [f64]) -> Result<()> {
        let Self { task, runner, opponent, flags, refused, .. } = self;
        refused.clear();
        rewards.fill(0.0);
        let player = opponent.as_ref().map(|it| it.player(task));
        runner.act(Actions { first, numbers: actions, idle: &flags.ended[first..] }, player.as_ref(), refused);
        if !refused.is_empty() {
            runner.begin(refused.iter().filter(|&env| flags.ended[env]), next_origin, player.as_slice());
        }
        runner.settle(player.as_slice(), |games, over| pay(task, &task.graph, games, over, first, rewards, flags))?;
        let worst = task.worst_reward();
        for env in refused.iter() {
            let was_illegal = !flags.ended[env];
            (flags.ended[env], flags.illegal[env]) = (was_illegal, was_illegal);
            flags.ended_envs.push_if(env, was_illegal);
            rewards[env - first] = if was_illegal { worst } else { 0.0 };
        }
        Ok(())
    }

    /// Where the episode has ended and the next has not started.
    pub fn ended(&self) -> &[bool] {
        &self.flags.ended
    }

    /// Where the last step's action was illegal.
    pub fn illegal(&self) -> &[bool] {
        &self.flags.illegal
    }

    /// Writes a random legal action for each environment. It draws from a stream of its own, not from the dice.
    pub fn sample(&mut self, actions: &mut [i64]) -> Result<()> {
        self.check_length("actions", actions.len(), 1)?;
        let draws = Stream::samples(self.sampler.0).branch(self.sampler.1);
        self.sampler.1 += 1;
        with_menus!(self.runner.graph(), menus => sample(menus, self.runner.games().slots(), draws, actions));
        Ok(())
    }

    fn refuse_illegal(&self, actions: &[i64]) -> Result<()> {
        for (env, (&action, slot)) in actions.iter().zip(self.runner.games().slots()).enumerate() {
            if with_menus!(self.runner.graph(), menus => menus.order(slot.menu, action)).is_none()
                && !self.flags.ended[env]
            {
                let checked = self.task.checked_action(&self.runner.position(env), action);
                checked.map_err(|it| it.within(IllegalMove, format_args!("action {action} in environment {env}")))?;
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

/// Some environments, by number.
trait Envs: ExactSizeIterator<Item = usize> + Clone {}

impl<T: ExactSizeIterator<Item = usize> + Clone> Envs for T {}

fn first_origin(seed: u64, env: usize) -> Origin {
    Origin { seed, index: env as u64 * GAMES_AN_ENV }
}

fn next_origin(_env: usize, now: Origin) -> Origin {
    Origin { index: now.index + 1, ..now }
}

/// Ends the episodes whose games are `over`. One that is flagged as ended has only just begun, and waits for its pass.
#[inline(never)]
fn pay(task: &Task, graph: &Graph, games: &Games, over: &[u32], first: usize, rewards: &mut [f64], flags: &mut Flags) {
    let (flow, mut ended_envs) = (task.format().flow(), flags.ended_envs.tail());
    for_each_flow!(flow => for env in over.iter().map(|&env| env as usize) {
        let ending = Ending::of(task.seat, games.winners(graph, flow, env));
        rewards[env - first] = task.pay(#[inline(always)] || games.final_total(graph, flow, env, task.seat), ending);
        ended_envs.push_if(env, !std::mem::replace(&mut flags.ended[env], true));
    })
}

#[inline(never)]
fn sample(menus: impl Menus, slots: &[Slot], draws: Stream, actions: &mut [i64]) {
    let pick = |env: usize, slot: &Slot| menus.pick(slot.menu, |count| draws.half_below(env as u64, count)) as i64;
    // In pairs, which share a word.
    let ((pairs, last), slot_pairs) = (actions.as_chunks_mut::<2>(), slots.as_chunks::<2>().0);
    for (pair, (actions, [first, second])) in pairs.iter_mut().zip(slot_pairs).enumerate() {
        *actions = [pick(2 * pair, first), pick(2 * pair + 1, second)];
    }
    last.iter_mut().zip(slots.last()).for_each(|(action, slot)| *action = pick(slots.len() - 1, slot));
}

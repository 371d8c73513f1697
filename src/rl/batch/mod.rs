//! Many environments that step together.

mod observe;
mod restart;
mod self_play;
mod snapshot;

use std::fmt;
use std::sync::Arc;

use restart::{first_origin, next_origin};
pub use self_play::SelfPlayEnv;

use super::task::Task;
use crate::compiled::Compiled;
use crate::error::ErrorCode::IllegalMove;
use crate::error::{Result, refuse};
use crate::estimate::Estimate;
use crate::flow::{Flow, Pace, Seats, for_each_flow};
use crate::graph::{Graph, Menus, with_menus};
use crate::memory;
use crate::names::named_enum;
use crate::runner::{Actions, Games, MOST_PENDING, Player, Queue, Runner, Slot};
use crate::strategy::Strategy;
use crate::stream::Stream;
use crate::work::Work;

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
    is_self_play: bool,
    /// Whether any episode has started from a position of the caller's.
    was_set_up: bool,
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
    /// Ends the episodes whose games are `over`. One that is flagged as ended has only just begun, and waits for its pass.
    #[inline(never)]
    fn end(&mut self, over: &[u32]) {
        let (ended, mut ended_envs) = (&mut self.ended[..], self.ended_envs.tail());
        for env in over.iter().map(|&env| env as usize) {
            ended_envs.push_if(env, !std::mem::replace(&mut ended[env], true));
        }
    }

    fn list_ended(&mut self) {
        if !self.list_is_stale {
            return;
        }
        self.ended_envs.clear();
        self.ended.iter().enumerate().for_each(|(env, &ended)| self.ended_envs.push_if(env, ended));
        self.list_is_stale = false;
    }
}

impl Opponent {
    fn new(strategy: Arc<dyn Strategy>) -> Self {
        Self { strategy, compiled: Compiled::Nothing.into() }
    }

    fn player(&self, task: &Task) -> Player<'_> {
        let seats = task.format().flow().seats().without(Seats::only(task.seat));
        Player { seats, strategy: &*self.strategy, compiled: &self.compiled }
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
        Self::make(task, opponent, num_envs, seed, work)
    }

    /// In a match without an opponent, the caller plays every seat.
    fn make(
        task: Task,
        opponent: Option<Arc<dyn Strategy>>,
        num_envs: i64,
        seed: u64,
        work: &mut Work<'_>,
    ) -> Result<Self> {
        let size = match usize::try_from(num_envs) {
            Ok(size @ 1..=Self::MAX_ENVS) => size,
            _ => refuse!(InvalidArgument, "a batch has from 1 to {} environments, not {num_envs}", Self::MAX_ENVS),
        };
        let estimate = Estimate::of_list(size as u64, Games::bytes_each(task.format().flow()));
        estimate.run(opponent.as_deref().as_slice(), work, |work| {
            let (ended, illegal) = (memory::filled(false, size)?, memory::filled(false, size)?);
            let mut batch = Self {
                runner: Runner::new(Arc::clone(&task.graph), task.start, size, work.instructions())?,
                is_self_play: opponent.is_none() && task.format().players() > 1,
                was_set_up: false,
                task,
                opponent: opponent.clone().map(Opponent::new),
                flags: Flags { ended, illegal, ended_envs: Queue::new(size), list_is_stale: false },
                backup: None,
                refused: Queue::new(size.min(MOST_PENDING)),
                sampler: (seed, 0),
                steps: 0.0,
                steps_foreseen: 0.0,
            };
            work.stage(0.0, 0.5, |work| batch.foresee(STEPS_FORESEEN * size as f64, work))?;
            work.stage(0.5, 1.0, |work| {
                batch.begin(0..size, |env, _| first_origin(seed, env), |done| work.report(done))
            })?;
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

    /// How many rewards an environment pays at each step: one or, in self-play, one for each seat.
    #[doc(hidden)]
    pub fn rewards_each(&self) -> usize {
        if self.is_self_play { self.task.format().players().into() } else { 1 }
    }

    /// Makes the tables that pay within so many `steps`, counted over all environments. None changes a result.
    fn foresee(&mut self, steps: f64, work: &mut Work<'_>) -> Result<()> {
        self.backup = None;
        if let Some(dense) = self.runner.graph().tabulated(steps)? {
            self.runner.set_graph(dense);
        }
        if let Some(opponent) = self.opponent.as_mut().filter(|it| matches!(*it.compiled, Compiled::Nothing)) {
            let rolls = steps * f64::from(self.task.format().players() - 1);
            opponent.compiled =
                Compiled::new(&self.task.graph, &self.task.start, &*opponent.strategy, rolls, work)?.into();
        }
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
        self.check_length("rewards", rewards.len(), self.rewards_each())?;
        if on_illegal == OnIllegal::Raise {
            self.refuse_illegal(actions)?;
        }
        if self.steps >= self.steps_foreseen {
            self.foresee(FORESIGHT_GROWTH * self.steps, &mut Work::new())?;
        }
        self.steps += actions.len() as f64;
        if self.opponent_may_fail() {
            self.back_up()?;
        }
        self.flags.illegal.fill(false);
        self.flags.ended_envs.clear();
        self.flags.list_is_stale = false;
        let mut parts =
            actions.chunks(MOST_PENDING).zip(rewards.chunks_mut(MOST_PENDING * self.rewards_each())).enumerate();
        let stepped =
            parts.try_for_each(|(part, (actions, rewards))| self.step_from(part * MOST_PENDING, actions, rewards));
        if let Some(backup) = self.backup.take_if(|_| stepped.is_err()) {
            self.runner.set_games(backup.games);
            (self.flags.ended, self.flags.illegal, self.flags.list_is_stale) = (backup.ended, backup.illegal, true);
        }
        stepped
    }

    /// Any may, unless it has all of its answers in a table. That lacks the boxes which only a set-up leaves it with.
    fn opponent_may_fail(&self) -> bool {
        let keeps_odd_boxes = self.was_set_up && self.task.format().flow().pace() == Pace::RollByRoll;
        self.opponent.as_ref().is_some_and(|it| keeps_odd_boxes || !matches!(*it.compiled, Compiled::Table(_)))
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
        let (rewards_each, are_for_all_seats) = (self.rewards_each(), self.is_self_play);
        let Self { task, runner, opponent, flags, refused, .. } = self;
        refused.clear();
        rewards.fill(0.0);
        let player = opponent.as_ref().map(|it| it.player(task));
        runner.act(
            Actions { first, numbers: actions, idle: &flags.ended[first..], are_for_all_seats },
            player.as_ref(),
            refused,
        );
        if !refused.is_empty() {
            runner.begin(refused.iter().filter(|&env| flags.ended[env]), next_origin, player.as_slice());
        }
        let pay = if are_for_all_seats { pay::<true> } else { pay::<false> };
        runner.settle(player.as_slice(), |games, over| {
            pay(task, &task.graph, games, over, first, rewards);
            flags.end(over);
        })?;
        let worst = task.worst_reward();
        for env in refused.iter() {
            let was_illegal = !flags.ended[env];
            (flags.ended[env], flags.illegal[env]) = (was_illegal, was_illegal);
            flags.ended_envs.push_if(env, was_illegal);
            let rewards = &mut rewards[(env - first) * rewards_each..][..rewards_each];
            rewards.fill(0.0);
            if was_illegal {
                rewards[if are_for_all_seats { runner.games().slots()[env].turn.player.into() } else { 0 }] = worst;
            }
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

/// Writes the rewards of the games that are `over`.
#[inline(never)]
fn pay<const ALL_SEATS: bool>(
    task: &Task,
    graph: &Graph,
    games: &Games,
    over: &[u32],
    first: usize,
    rewards: &mut [f64],
) {
    let flow = task.format().flow();
    for_each_flow!(flow => for env in over.iter().map(|&env| env as usize) {
        let (winners, columns) = (games.winners(graph, flow, env), if ALL_SEATS { flow.players() } else { 1 });
        for column in 0..columns {
            let seat = if ALL_SEATS { column } else { task.seat };
            rewards[(env - first) * usize::from(columns) + usize::from(column)] =
                task.pay(#[inline(always)] || games.final_total(graph, flow, env, seat), winners.share_of(seat));
        }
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

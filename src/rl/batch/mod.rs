//! Many environments that step together.

mod observe;
mod restart;
mod self_play;
mod snapshot;

use std::fmt;
use std::sync::Arc;

use arrayvec::ArrayVec;
use fearless_simd::dispatch;
use restart::{begin, first_origin, next_origin};
pub use self_play::SelfPlayEnv;

use super::reward::Payer;
use super::task::Task;
use crate::base::error::ErrorCode::IllegalMove;
use crate::base::error::{Error, Result, refuse};
use crate::base::estimate::Estimate;
use crate::base::memory;
use crate::base::names::named_enum;
use crate::base::work::Work;
use crate::game::format::Format;
use crate::game::format::turn::MOST_SEATS;
use crate::game::stream::Stream;
use crate::model::Model;
use crate::model::legal::Menu;
use crate::model::state::State;
use crate::play::player::Player;
use crate::play::running::Running;
use crate::play::setting::Setting;
use crate::play::stepper::{MOST_AT_ONCE, PASSES_A_CHECK, Stepper};
use crate::play::tables::Tables;
use crate::policy::strategy::{Strategy, run_prepared};

/// The model and the opponent get tables if those pay within so many steps.
const STEPS_FORESEEN: f64 = 4096.0;
/// What a step takes for each of the environments that it steps together.
const BYTES_A_STEP: usize = 512;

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
    stepper: Stepper,
    opponent: Option<Opponent>,
    ended: Vec<bool>,
    illegal: Vec<bool>,
    /// The seed of `sample`, and how often it has drawn.
    sampler: (u64, u64),
}

#[derive(Clone)]
struct Opponent {
    strategy: Arc<dyn Strategy>,
    tables: Option<Arc<Tables>>,
}

impl Opponent {
    fn player(&self) -> Player<'_> {
        Player { strategy: &*self.strategy, tables: self.tables.as_deref() }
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
        let steps = Estimate::of_list(size.min(MOST_AT_ONCE) as u64, BYTES_A_STEP);
        let estimate =
            steps + Estimate::of_list(size as u64, size_of::<Running>() + size_of::<Menu>() + size_of::<u64>());
        run_prepared(estimate, opponent.as_deref().as_slice(), work, |work| {
            let model = Arc::new(Model::clone(&task.model).tabulated(STEPS_FORESEEN * size as f64)?);
            let (start, task) = (task.start, Task { model: Arc::clone(&model), ..task });
            let with_tables = |strategy: Arc<dyn Strategy>| {
                let tables = work.stage(0.0, 0.5, |work| {
                    Tables::new(&model, &start, &*strategy, STEPS_FORESEEN * size as f64, work)
                })?;
                Ok::<_, Error>(Opponent { strategy, tables: tables.map(Arc::new) })
            };
            let opponent = opponent.clone().map(with_tables).transpose()?;
            let stepper = Stepper::new(Setting { model, start, instructions: work.instructions() }, size)?;
            let (ended, illegal) = (memory::filled(false, size)?, memory::filled(false, size)?);
            let mut batch = Self { task, stepper, opponent, ended, illegal, sampler: (seed, 0) };
            let envs = batch.every_env()?;
            batch.all_or_nothing(0..0, |stepper, players| {
                for (done, envs) in envs.chunks(MOST_AT_ONCE).enumerate() {
                    begin(stepper, players, envs, |env, _| first_origin(seed, env))?;
                    work.report(0.5 + 0.5 * (done * MOST_AT_ONCE + envs.len()) as f64 / size as f64)?;
                }
                Ok(())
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
        self.stepper.games().len()
    }

    /// How many rewards an environment pays at each step: one or, in self-play, one for each seat.
    #[doc(hidden)]
    pub fn rewards_each(&self) -> usize {
        if self.is_self_play() { self.task.format().players().into() } else { 1 }
    }

    #[inline]
    fn is_self_play(&self) -> bool {
        self.opponent.is_none() && self.task.format().players() > 1
    }

    /// Any opponent may fail, unless a table has all of its answers. Ctrl-C may stop any match that goes on and on.
    fn play_may_fail(&self) -> bool {
        // A round takes at most two passes of the stepper.
        let may_go_on = self.task.format().most_rounds() as usize >= PASSES_A_CHECK / 2;
        let has_all = |it: &Opponent| matches!(it.tables.as_deref(), Some(Tables::One(_)));
        may_go_on || self.opponent.as_ref().is_some_and(|it| !has_all(it))
    }

    /// Runs `steps` with the opponent in the other seats. If they fail, the games `at_risk` are put back as they were.
    fn all_or_nothing(
        &mut self,
        at_risk: impl ExactSizeIterator<Item = usize> + Clone,
        steps: impl FnOnce(&mut Stepper, &[Option<Player<'_>>]) -> Result<()>,
    ) -> Result<()> {
        let mut before = memory::with_room(at_risk.len() as u64)?;
        before.extend(at_risk.clone().map(|env| self.stepper.games()[env]));
        let player_in = |seat| self.opponent.as_ref().filter(|_| seat != self.task.seat).map(Opponent::player);
        let players: ArrayVec<_, MOST_SEATS> = (0..self.task.format().players()).map(player_in).collect();
        let stepped = steps(&mut self.stepper, &players);
        stepped.inspect_err(|_| at_risk.zip(before).for_each(|(env, game)| self.stepper.put(env, game)))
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
        rewards.fill(0.0);
        let (count, rewards_each, is_self_play) = (self.num_envs(), self.rewards_each(), self.is_self_play());
        let (mut ended, mut illegal) = (memory::filled(false, count)?, memory::filled(false, count)?);
        let (payer, had_ended) = (self.task.payer, std::mem::take(&mut self.ended));
        let (format, worst) = (self.task.format(), self.task.worst_reward());
        let paid_seat = (!is_self_play).then_some(self.task.seat);
        let stepped = self.all_or_nothing(0..if self.play_may_fail() { count } else { 0 }, |stepper, players| {
            for (first, actions) in (0..).step_by(MOST_AT_ONCE).zip(actions.chunks(MOST_AT_ONCE)) {
                let mut refused = Vec::new();
                stepper.act(first, actions, &had_ended[first..], players, &mut refused);
                pay(payer, format, paid_seat, stepper.settle(players)?, &mut ended, rewards);
                for env in refused.extract_if(.., |env| !had_ended[*env as usize]).map(|env| env as usize) {
                    (ended[env], illegal[env]) = (true, true);
                    let column = if is_self_play { stepper.games()[env].state.turn.player } else { 0 };
                    rewards[env * rewards_each + usize::from(column)] = worst;
                }
                begin(stepper, players, &refused, next_origin)?;
            }
            Ok(())
        });
        self.ended = had_ended;
        stepped.map(|()| (self.ended, self.illegal) = (ended, illegal))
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
        // Two neighbours share a random word. Its halves wait in the places of their actions.
        let (pairs, last) = actions.as_chunks_mut();
        dispatch!(self.stepper.setting.instructions, _simd => for (number, pair) in pairs.iter_mut().enumerate() {
            let word = draws.word(number as u64);
            *pair = [(word & 0xffff_ffff) as i64, (word >> 32) as i64];
        });
        last.fill((draws.word(pairs.len() as u64) & 0xffff_ffff) as i64);
        pick_legal(&self.task.model, self.stepper.games(), self.stepper.menus(), actions);
        Ok(())
    }

    fn refuse_illegal(&self, actions: &[i64]) -> Result<()> {
        for (env, (&action, game)) in actions.iter().zip(self.stepper.games()).enumerate() {
            if !self.ended[env] && !self.task.allows(&game.state, action) {
                let checked = self.task.checked_action(&self.stepper.position(env), action);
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

/// Notes that some environments have `ended`, and writes what that pays to one `seat`, or else to each.
#[inline(never)]
fn pay<'a>(
    payer: Payer,
    format: Format,
    seat: Option<u8>,
    ends: impl Iterator<Item = (usize, &'a State)>,
    ended: &mut [bool],
    rewards: &mut [f64],
) {
    format.specialise(
        #[inline(always)]
        |format| {
            for (env, end) in ends {
                ended[env] = true;
                match seat {
                    Some(seat) => rewards[env] = payer.pay_at(format, end, seat),
                    None => {
                        let of_seats = &mut rewards[env * usize::from(format.players())..];
                        (0..format.players())
                            .zip(of_seats)
                            .for_each(|(seat, it)| *it = payer.pay_at(format, end, seat));
                    }
                }
            }
        },
    );
}

/// Replaces each random number of 32 bits by one of the legal actions of its game.
#[inline(never)]
fn pick_legal(model: &Model, games: &[Running], menus: &[Menu], actions: &mut [i64]) {
    for (action, (game, &menu)) in actions.iter_mut().zip(games.iter().zip(menus)) {
        let legal = game.state.legal_on(model, menu);
        *action = legal.nth(((*action as u64 * u64::from(legal.len())) >> 32) as u32) as i64;
    }
}

impl fmt::Debug for BatchEnv {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BatchEnv").field("num_envs", &self.num_envs()).field("task", &self.task).finish_non_exhaustive()
    }
}

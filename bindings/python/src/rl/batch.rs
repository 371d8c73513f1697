//! The batch environment. It writes straight into NumPy's arrays.

use std::borrow::Cow;
use std::ops::Range;

use numpy::ndarray::IntoDimension;
use numpy::{Element, PyArray, PyArray1, PyArrayDyn, PyArrayMethods, PyReadwriteArrayDyn, PyUntypedArrayMethods};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use shutthebox::Error;
use shutthebox::ErrorCode::InvalidArgument;
use shutthebox::rl::{BatchEnv, OnIllegal, SelfPlayEnv};

use super::read_opponent;
use super::task::PyTask;
use crate::error::Result;
use crate::held::{Held, Visited};
use crate::position::PyPosition;
use crate::read::{self, Any};
use crate::work::{LongCall, interruptible};

/// For so few, a checked borrow costs more than a copy.
const MOST_ACTIONS_COPIED: usize = 512;

#[pyclass(name = "_RlBatch", module = "shutthebox._native")]
pub struct PyBatch {
    env: BatchEnv,
    on_illegal: OnIllegal,
    by_state: bool,
    /// Whether the opponent is the caller's code.
    calls_back: bool,
    held: Held,
}

/// A new array, all of which `fill` writes.
#[expect(unsafe_code, reason = "for a small batch, a checked borrow of each array would cost as much as the step")]
fn fresh<'py, T: Element + Copy, D: IntoDimension>(
    py: Python<'py>,
    shape: D,
    fill: impl FnOnce(&mut [T]) -> shutthebox::Result<()>,
) -> shutthebox::Result<Any<'py>> {
    // SAFETY: The entries are plain numbers, and only a filled array is returned.
    let array = unsafe { PyArray::<T, D::Dim>::new(py, shape, false) };
    // SAFETY: Nothing else refers to the array yet.
    fill(unsafe { array.as_slice_mut() }.expect("a new array is contiguous"))?;
    Ok(array.into_any())
}

/// A caller's array, checked before anything moves.
struct Buffer<'py, T: Element>(PyReadwriteArrayDyn<'py, T>);

impl<'py, T: Element> Buffer<'py, T> {
    fn new(array: &Any<'py>, what: &str, shape: &[usize]) -> Result<Self> {
        let fitting =
            array.cast::<PyArrayDyn<T>>().ok().filter(|array| array.shape() == shape && array.is_c_contiguous());
        match fitting.and_then(|array| array.try_readwrite().ok()).filter(|array| array.as_slice().is_ok()) {
            Some(array) => Ok(Self(array)),
            None => {
                let dtype = T::get_dtype(array.py());
                let message = format!(
                    "{what} must be a writable, contiguous {dtype} array of shape {shape:?} that overlaps no other"
                );
                Err(Error::new(InvalidArgument, message).into())
            }
        }
    }

    fn bytes(&self) -> Range<usize> {
        bytes_of(self.0.as_slice().unwrap_or_default())
    }

    fn slice(&mut self) -> &mut [T] {
        self.0.as_slice_mut().unwrap_or_default()
    }
}

fn bytes_of<T>(slice: &[T]) -> Range<usize> {
    slice.as_ptr().addr()..slice.as_ptr().addr() + size_of_val(slice)
}

/// Borrowing an array tells only of those with the same base object, which `as_strided` and `frombuffer` hide.
fn check_apart(arrays: &[(&str, Range<usize>)]) -> Result<()> {
    for (at, (name, bytes)) in arrays.iter().enumerate() {
        if let Some((other, _)) = arrays[..at].iter().find(|(_, it)| it.start < bytes.end && bytes.start < it.end) {
            return Err(
                Error::new(InvalidArgument, format!("{name} overlaps {other}; give each its own memory")).into()
            );
        }
    }
    Ok(())
}

enum Observations<'py> {
    Vectors(Buffer<'py, i8>),
    States(Buffer<'py, i64>),
}

/// Where to write what the environments show.
struct Shown<'py> {
    observations: Observations<'py>,
    masks: Buffer<'py, i8>,
    players: Option<Buffer<'py, i64>>,
}

#[pymethods]
impl PyBatch {
    /// In a match without an opponent, the caller plays every seat.
    #[new]
    fn new(
        task: &PyTask,
        opponent: &Any<'_>,
        size: &Any<'_>,
        seed: &Any<'_>,
        illegal: &Any<'_>,
        by_state: bool,
    ) -> Result<Self> {
        let (size, on_illegal) = (read::int(size, "num_envs", InvalidArgument)?, read::name(illegal, "illegal")?);
        if by_state {
            task.0.num_states()?;
        }
        let (seed, (opponent, held)) = (read::seed(seed.py(), Some(seed))?, read_opponent(opponent, &task.0)?);
        let (rules, format) = (*task.0.rules(), task.0.format());
        let calls_back = opponent.as_ref().is_some_and(|it| it.is_callback());
        let env = LongCall::default().run(illegal.py(), |work| match opponent {
            None if format.players() > 1 => SelfPlayEnv::with(rules, format, size, seed, work).map(BatchEnv::from),
            _ => BatchEnv::with(task.0.clone(), opponent, size, seed, work),
        })?;
        Ok(Self { env, on_illegal, by_state, calls_back, held })
    }

    fn __traverse__(&self, visit: pyo3::PyVisit<'_>) -> Visited {
        self.held.visit(&visit)
    }

    /// Starts every environment over from `seed`, or on its next episode.
    fn reset(this: &Bound<'_, Self>, seed: &Any<'_>) -> Result<()> {
        let batch = &mut *Self::take(this)?;
        let seed = read::optional(Some(seed), read::given_seed)?;
        Ok(interruptible(|| match seed {
            Some(seed) => batch.env.reseed(seed),
            None => batch.env.restart_all(),
        })?)
    }

    /// Starts one environment on game 0 of `seed`, or on its next episode.
    fn restart(this: &Bound<'_, Self>, env: usize, seed: &Any<'_>) -> Result<()> {
        let batch = &mut *Self::take(this)?;
        let seed = read::optional(Some(seed), read::given_seed)?;
        Ok(interruptible(|| batch.env.restart(env, seed))?)
    }

    fn restart_ended(this: &Bound<'_, Self>) -> Result<()> {
        let batch = &mut *Self::take(this)?;
        Ok(interruptible(|| batch.env.restart_ended())?)
    }

    fn set_up(this: &Bound<'_, Self>, starts: Vec<(usize, PyRef<'_, PyPosition>)>) -> Result<()> {
        let batch = &mut *Self::take(this)?;
        let starts: Vec<_> = starts.iter().map(|(env, start)| (*env, start.0)).collect();
        Ok(interruptible(|| batch.env.set_up(&starts))?)
    }

    fn truncate(this: &Bound<'_, Self>, cut: &Any<'_>) -> Result<()> {
        let batch = &mut *Self::take(this)?;
        Ok(batch.env.truncate(Buffer::new(cut, "the flags", &[batch.env.num_envs()])?.slice())?)
    }

    /// Where an episode has ended, writes the agent's total and whether it has shut the box.
    fn results(this: &Bound<'_, Self>, totals: &Any<'_>, shut: &Any<'_>) -> Result<()> {
        let batch = &mut *Self::take(this)?;
        let size = [batch.env.num_envs()];
        Ok(batch
            .env
            .write_results(Buffer::new(totals, "score", &size)?.slice(), Buffer::new(shut, "shut", &size)?.slice())?)
    }

    /// Steps, and observes after restarting the episodes that ended or, without `restart`, as they ended.
    ///
    /// Does nothing and returns false unless `actions` is a contiguous int64 array, which saves checking that twice.
    #[allow(clippy::too_many_arguments)]
    fn step(
        this: &Bound<'_, Self>,
        actions: &Any<'_>,
        restart: bool,
        observations: &Any<'_>,
        masks: &Any<'_>,
        rewards: &Any<'_>,
        done: &Any<'_>,
        players: Option<&Any<'_>>,
    ) -> Result<bool> {
        let batch = &mut *Self::take(this)?;
        let (size, actions) =
            ([batch.env.num_envs()], actions.cast::<PyArray1<i64>>().ok().and_then(|it| it.try_readonly().ok()));
        let Some(actions) = actions.as_ref().and_then(|it| it.as_slice().ok()) else { return Ok(false) };
        let shown = batch.buffers(observations, masks, players)?;
        let mut rewards = match batch.env.rewards_each() {
            1 => Buffer::new(rewards, "reward", &size)?,
            seats => Buffer::new(rewards, "rewards", &[size[0], seats])?,
        };
        let mut done = Buffer::new(done, "done", &size)?;
        let observations = match &shown.observations {
            Observations::Vectors(vectors) => vectors.bytes(),
            Observations::States(states) => states.bytes(),
        };
        check_apart(&[
            ("actions", bytes_of(actions)),
            ("obs", observations),
            ("mask", shown.masks.bytes()),
            ("player", shown.players.as_ref().map_or(0..0, Buffer::bytes)),
            ("reward", rewards.bytes()),
            ("done", done.bytes()),
        ])?;
        let actions = batch.kept_safe(actions);
        interruptible(|| batch.env.step(&actions, batch.on_illegal, rewards.slice()))?;
        done.slice().copy_from_slice(batch.env.ended());
        if restart {
            interruptible(|| batch.env.restart_ended())?;
        }
        batch.write(shown).map(|()| true)
    }

    /// A restarting `step` of a small batch that observes vectors, into fresh arrays; or nothing, as `step` returns false.
    fn step_small<'py>(
        this: &Bound<'_, Self>,
        actions: &Any<'py>,
    ) -> Result<Option<(Any<'py>, Any<'py>, Any<'py>, Any<'py>)>> {
        let batch = &mut *Self::take(this)?;
        let py = actions.py();
        let Ok(array) = actions.cast::<PyArray1<i64>>() else { return Ok(None) };
        let borrowed = (array.len() > MOST_ACTIONS_COPIED).then(|| array.try_readonly().ok()).flatten();
        let actions = match &borrowed {
            Some(borrowed) => borrowed.as_slice().map(|it| batch.kept_safe(it)),
            None => array.to_vec().map(Cow::from),
        };
        let (Ok(actions), on_illegal, env) = (actions, batch.on_illegal, &mut batch.env) else { return Ok(None) };
        let (size, vector_size, num_actions) =
            (env.num_envs(), env.task().observation_size(), env.task().num_actions());
        let (rewards, done) = interruptible(|| {
            let rewards = fresh(py, [size], |rewards| env.step(&actions, on_illegal, rewards))?;
            let done = PyArray1::from_slice(py, env.ended()).into_any();
            env.restart_ended().map(|()| (rewards, done))
        })?;
        let vectors = fresh(py, [size, vector_size], |vectors| env.write_vectors(vectors))?;
        Ok(Some((vectors, fresh(py, [size, num_actions], |masks| env.write_masks(masks))?, rewards, done)))
    }

    fn sample_small<'py>(this: &Bound<'_, Self>, py: Python<'py>) -> Result<Any<'py>> {
        let env = &mut Self::take(this)?.env;
        Ok(fresh(py, [env.num_envs()], |actions| env.sample(actions))?)
    }

    fn observe(
        this: &Bound<'_, Self>,
        observations: &Any<'_>,
        masks: &Any<'_>,
        players: Option<&Any<'_>>,
    ) -> Result<()> {
        let batch = &mut *Self::take(this)?;
        batch.write(batch.buffers(observations, masks, players)?)
    }

    fn sample(this: &Bound<'_, Self>, actions: &Any<'_>) -> Result<()> {
        let batch = &mut *Self::take(this)?;
        Ok(batch.env.sample(Buffer::new(actions, "actions", &[batch.env.num_envs()])?.slice())?)
    }

    fn ended<'py>(this: &Bound<'_, Self>, py: Python<'py>) -> Result<Bound<'py, PyArray1<bool>>> {
        let batch = &mut *Self::take(this)?;
        Ok(PyArray1::from_slice(py, batch.env.ended()))
    }

    fn illegal<'py>(this: &Bound<'_, Self>, py: Python<'py>) -> Result<Bound<'py, PyArray1<bool>>> {
        let batch = &mut *Self::take(this)?;
        Ok(PyArray1::from_slice(py, batch.env.illegal()))
    }

    fn position(this: &Bound<'_, Self>, env: &Any<'_>) -> Result<PyPosition> {
        let batch = &mut *Self::take(this)?;
        Ok(PyPosition(
            batch.env.position(usize::try_from(read::unsigned(env, "the environment")?).unwrap_or(usize::MAX))?,
        ))
    }

    fn snapshot(this: &Bound<'_, Self>) -> Result<String> {
        let batch = &mut *Self::take(this)?;
        Ok(batch.env.snapshot())
    }

    fn restore(this: &Bound<'_, Self>, snapshot: &str) -> Result<()> {
        let batch = &mut *Self::take(this)?;
        Ok(interruptible(|| batch.env.restore(snapshot))?)
    }
}

impl PyBatch {
    fn take<'py>(this: &Bound<'py, Self>) -> PyResult<PyRefMut<'py, Self>> {
        this.try_borrow_mut().map_err(|_| {
            PyRuntimeError::new_err(
                "this environment is in the middle of another call: its opponent cannot use it, and each thread needs \
                 one of its own, or a lock",
            )
        })
    }

    /// An opponent may write to the caller's actions while they are still being taken, as a reused buffer makes it.
    fn kept_safe<'a>(&self, actions: &'a [i64]) -> Cow<'a, [i64]> {
        if self.calls_back { actions.to_vec().into() } else { actions.into() }
    }

    fn buffers<'py>(
        &self,
        observations: &Any<'py>,
        masks: &Any<'py>,
        players: Option<&Any<'py>>,
    ) -> Result<Shown<'py>> {
        let (size, task) = (self.env.num_envs(), self.env.task());
        let observations = match self.by_state {
            true => Observations::States(Buffer::new(observations, "obs", &[size])?),
            false => Observations::Vectors(Buffer::new(observations, "obs", &[size, task.observation_size()])?),
        };
        let players = players.map(|players| Buffer::new(players, "player", &[size])).transpose()?;
        Ok(Shown { observations, masks: Buffer::new(masks, "mask", &[size, task.num_actions()])?, players })
    }

    fn write(&self, Shown { observations, mut masks, players }: Shown<'_>) -> Result<()> {
        players.into_iter().try_for_each(|mut players| self.env.write_players(players.slice()))?;
        match observations {
            Observations::Vectors(mut vectors) => self.env.write_vectors(vectors.slice())?,
            Observations::States(mut states) => self.env.write_indices(states.slice())?,
        }
        Ok(self.env.write_masks(masks.slice())?)
    }
}

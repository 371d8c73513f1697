//! The batch environment. It writes straight into NumPy's arrays.

use numpy::{PyArray1, PyArrayMethods};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyList;
use shutthebox::ErrorCode::{Cancelled, InvalidArgument, WrongPhase};
use shutthebox::rl::{BatchEnv, OnIllegal, SelfPlayEnv};
use shutthebox::{Error, with_room};

use super::arrays::Output;
use super::opponent;
use super::task::PyTask;
use crate::error::Result;
use crate::held::{Held, Visited};
use crate::position::PyPosition;
use crate::read::{self, Any};
use crate::work::{LongCall, interruptible};

#[pyclass(name = "_RlBatch", module = "shutthebox._native")]
pub struct PyBatch {
    env: BatchEnv,
    on_illegal: OnIllegal,
    by_state: bool,
    /// A copy of the caller's actions, since an opponent may write to their array while they are being taken.
    actions: Vec<i64>,
    /// Whether a step has moved environments and then failed, so that its rewards are lost.
    is_cut_short: bool,
    held: Held,
}

/// Observations, masks, rewards, and where episodes have ended.
type Step<T> = (T, T, T, T);

enum Observations<'py> {
    Vectors(Output<'py, i8>),
    States(Output<'py, i64>),
}

/// Where to write what the environments show.
struct Shown<'py> {
    observations: Observations<'py>,
    masks: Output<'py, i8>,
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
        let (seed, (opponent, held)) = (read::seed(seed.py(), Some(seed))?, opponent::read(opponent, &task.0)?);
        let (rules, format) = (*task.0.rules(), task.0.format());
        let env = LongCall::default().run(illegal.py(), |work| match opponent {
            None if format.players() > 1 => SelfPlayEnv::with(rules, format, size, seed, work).map(BatchEnv::from),
            _ => BatchEnv::with(task.0.clone(), opponent, size, seed, work),
        })?;
        let actions = with_room(env.num_envs() as u64)?;
        Ok(Self { env, on_illegal, by_state, actions, is_cut_short: false, held })
    }

    fn __traverse__(&self, visit: pyo3::PyVisit<'_>) -> Visited {
        self.held.visit(&visit)
    }

    /// Starts every environment over from `seed`, or on its next episode.
    fn reset(this: &Bound<'_, Self>, seed: &Any<'_>) -> Result<()> {
        let env = &mut Self::take(this)?.env;
        let seed = read::optional(Some(seed), read::given_seed)?;
        Ok(interruptible(|| match seed {
            Some(seed) => env.reseed(seed),
            None => env.restart_all(),
        })?)
    }

    /// Starts one environment on game 0 of `seed`, or on its next episode.
    fn restart(this: &Bound<'_, Self>, env: usize, seed: Option<u64>) -> Result<()> {
        let batch = &mut *Self::take(this)?;
        Ok(interruptible(|| batch.env.restart(env, seed))?)
    }

    fn restart_ended(this: &Bound<'_, Self>) -> Result<()> {
        Self::take(this)?.start_next_episodes()
    }

    /// The last part of every reset: sets up these pairs of an environment and a position, and allows steps again.
    fn finish_reset(this: &Bound<'_, Self>, pairs: &Bound<'_, PyList>) -> Result<()> {
        let batch = &mut *Self::take(this)?;
        let mut starts = with_room(pairs.len() as u64)?;
        for pair in pairs {
            let (env, start): (usize, PyRef<'_, PyPosition>) = pair.extract()?;
            starts.push((env, start.0));
        }
        interruptible(|| batch.env.set_up(&starts))?;
        batch.is_cut_short = false;
        Ok(())
    }

    fn truncate(this: &Bound<'_, Self>, cut: &Bound<'_, PyArray1<bool>>) -> Result<()> {
        Ok(Self::take(this)?.env.truncate(cut.readonly().as_slice().map_err(PyErr::from)?)?)
    }

    /// Where an episode has ended, writes the agent's total and whether it has shut the box.
    fn results(
        this: &Bound<'_, Self>,
        totals: &Bound<'_, PyArray1<i64>>,
        shut: &Bound<'_, PyArray1<bool>>,
    ) -> Result<()> {
        let (mut totals, mut shut) = (totals.readwrite(), shut.readwrite());
        let (totals, shut) = (totals.as_slice_mut().map_err(PyErr::from)?, shut.as_slice_mut().map_err(PyErr::from)?);
        Ok(Self::take(this)?.env.write_results(totals, shut)?)
    }

    /// Steps, and observes after restarting the episodes that ended or, without `restart`, as they ended. It fills the
    /// arrays that `out` has, and makes the others.
    ///
    /// Does nothing and returns None unless `actions` is a contiguous int64 array, which saves checking that twice.
    fn step<'py>(
        this: &Bound<'py, Self>,
        actions: &Any<'py>,
        restart: bool,
        out: Option<Step<Option<Any<'py>>>>,
    ) -> Result<Option<Step<Any<'py>>>> {
        let (py, batch) = (this.py(), &mut *Self::take(this)?);
        batch.check_whole()?;
        if batch.copy_actions(actions).is_none() {
            return Ok(None);
        }
        // Every array is there before any environment moves.
        let (observations, masks, rewards, done) = out.unwrap_or_default();
        let shown = batch.outputs(py, observations, masks)?;
        let rewards = match [batch.env.num_envs(), batch.env.rewards_each()] {
            [size, 1] => Output::new(py, rewards, &[size])?,
            for_all_seats => Output::new(py, rewards, &for_all_seats)?,
        };
        let done = Output::new(py, done, &[batch.env.num_envs()])?;

        let rewards = rewards.fill(|rewards| {
            let stepped = interruptible(|| batch.env.step(&batch.actions, batch.on_illegal, rewards));
            stepped.inspect_err(|error| batch.is_cut_short = error.code() == Cancelled)
        })?;
        let done = done.copy_from(batch.env.ended())?;
        if restart {
            batch.start_next_episodes()?;
        }
        let (observations, masks) = batch.write(shown)?;
        Ok(Some((observations, masks, rewards, done)))
    }

    fn observe<'py>(this: &Bound<'py, Self>) -> Result<(Any<'py>, Any<'py>)> {
        let batch = Self::take(this)?;
        batch.write(batch.outputs(this.py(), None, None)?)
    }

    fn players<'py>(this: &Bound<'py, Self>, out: Option<Any<'py>>) -> Result<Any<'py>> {
        let env = &Self::take(this)?.env;
        Output::new(this.py(), out, &[env.num_envs()])?.fill(|players| env.write_players(players))
    }

    fn sample<'py>(this: &Bound<'py, Self>, out: Option<Any<'py>>) -> Result<Any<'py>> {
        let env = &mut Self::take(this)?.env;
        Output::new(this.py(), out, &[env.num_envs()])?.fill(|actions| env.sample(actions))
    }

    fn ended<'py>(this: &Bound<'py, Self>) -> Result<Any<'py>> {
        let env = &Self::take(this)?.env;
        Output::new(this.py(), None, &[env.num_envs()])?.copy_from(env.ended())
    }

    fn illegal<'py>(this: &Bound<'py, Self>) -> Result<Any<'py>> {
        let env = &Self::take(this)?.env;
        Output::new(this.py(), None, &[env.num_envs()])?.copy_from(env.illegal())
    }

    fn position(this: &Bound<'_, Self>, env: &Any<'_>) -> Result<PyPosition> {
        let env = usize::try_from(read::unsigned(env, "the environment")?).unwrap_or(usize::MAX);
        Ok(PyPosition(Self::take(this)?.env.position(env)?))
    }

    fn snapshot(this: &Bound<'_, Self>) -> Result<String> {
        let batch = Self::take(this)?;
        batch.check_whole().map(|()| batch.env.snapshot())
    }

    fn restore(this: &Bound<'_, Self>, snapshot: &str) -> Result<()> {
        let env = &mut Self::take(this)?.env;
        Ok(interruptible(|| env.restore(snapshot))?)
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

    fn check_whole(&self) -> Result<()> {
        if self.is_cut_short {
            return Err(
                Error::new(WrongPhase, "the last step was cut short, and its rewards are lost; call reset").into()
            );
        }
        Ok(())
    }

    fn copy_actions(&mut self, actions: &Any<'_>) -> Option<()> {
        let array = actions.cast::<PyArray1<i64>>().ok()?.try_readonly().ok()?;
        let actions = array.as_slice().ok().filter(|actions| actions.len() == self.env.num_envs())?;
        actions.clone_into(&mut self.actions);
        Some(())
    }

    fn start_next_episodes(&mut self) -> Result<()> {
        Ok(interruptible(|| self.env.restart_ended()).inspect_err(|_| self.is_cut_short = true)?)
    }

    fn outputs<'py>(
        &self,
        py: Python<'py>,
        observations: Option<Any<'py>>,
        masks: Option<Any<'py>>,
    ) -> Result<Shown<'py>> {
        let (size, task) = (self.env.num_envs(), self.env.task());
        let observations = match self.by_state {
            true => Observations::States(Output::new(py, observations, &[size])?),
            false => Observations::Vectors(Output::new(py, observations, &[size, task.observation_size()])?),
        };
        Ok(Shown { observations, masks: Output::new(py, masks, &[size, task.num_actions()])? })
    }

    fn write<'py>(&self, shown: Shown<'py>) -> Result<(Any<'py>, Any<'py>)> {
        let observations = match shown.observations {
            Observations::Vectors(vectors) => vectors.fill(|vectors| self.env.write_vectors(vectors))?,
            Observations::States(states) => states.fill(|states| self.env.write_indices(states))?,
        };
        Ok((observations, shown.masks.fill(|masks| self.env.write_masks(masks))?))
    }
}

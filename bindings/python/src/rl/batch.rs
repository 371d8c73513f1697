//! The batch environment. It writes straight into NumPy's arrays.

use std::ops::Range;

use numpy::{PyArray1, PyArrayDescr, PyArrayMethods};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};
use shutthebox::ErrorCode::{Cancelled, InvalidArgument, WrongPhase};
use shutthebox::rl::{BatchEnv, OnIllegal, SelfPlayEnv};
use shutthebox::{Error, Estimate, with_room};

use super::opponent;
use super::output::{Output, check_apart};
use super::task::PyTask;
use crate::error::Result;
use crate::held::{Held, Visited};
use crate::position::PyPosition;
use crate::read::{self, Any};
use crate::work::{LongCall, interruptible};

/// More than one environment takes as text, and while that is read or written.
const SNAPSHOT_BYTES: usize = 1024;

#[pyclass(name = "_RlBatch", module = "shutthebox._native")]
pub struct PyBatch {
    env: BatchEnv,
    on_illegal: OnIllegal,
    by_state: bool,
    observation_type: Py<PyArrayDescr>,
    mask_type: Py<PyArrayDescr>,
    /// A copy of the caller's actions, since an opponent may write to their array while they are being taken.
    actions: Vec<i64>,
    /// Whether a step has moved environments and then failed, so that its rewards are lost.
    is_cut_short: bool,
    held: Held,
}

/// The caller's arrays: observations, masks, rewards and done. Then the players, which only self-play has, and the masks
/// in a dict of observations, which may be the same array as the others.
type Given<'py> = (Any<'py>, Any<'py>, Any<'py>, Any<'py>, Any<'py>, Any<'py>);

enum Observations<'py> {
    Vectors(Output<'py, i8>),
    States(Output<'py, i64>),
}

impl Observations<'_> {
    fn bytes(&self) -> Range<usize> {
        match self {
            Self::Vectors(vectors) => vectors.bytes(),
            Self::States(states) => states.bytes(),
        }
    }
}

#[pymethods]
impl PyBatch {
    /// In a match without an opponent, the caller plays every seat. `form` tells whether observations are state indices,
    /// and the types of observations and of masks.
    #[new]
    fn new(
        task: &PyTask,
        opponent: &Any<'_>,
        size: &Any<'_>,
        seed: &Any<'_>,
        illegal: &Any<'_>,
        form: (bool, Py<PyArrayDescr>, Py<PyArrayDescr>),
    ) -> Result<Self> {
        let (by_state, observation_type, mask_type) = form;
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
        Ok(Self { env, on_illegal, by_state, observation_type, mask_type, actions, is_cut_short: false, held })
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
        let batch = &mut *Self::take(this)?;
        Ok(interruptible(|| batch.env.restart_ended()).inspect_err(|_| batch.is_cut_short = true)?)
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

    /// Steps, and observes after restarting the episodes that ended or, without `restart`, as they ended. It returns
    /// observations, masks, rewards and done, and in self-play the players.
    ///
    /// Does nothing and returns None unless `actions` is a contiguous int64 array, which saves checking that twice.
    fn step<'py>(
        this: &Bound<'py, Self>,
        actions: &Any<'py>,
        restart: bool,
        out: Option<Given<'py>>,
    ) -> Result<Option<Bound<'py, PyTuple>>> {
        let (py, batch, out) = (this.py(), &mut *Self::take(this)?, out.as_ref());
        batch.check_whole()?;
        let Some(bytes_of_actions) = batch.copy_actions(actions) else { return Ok(None) };
        // Every array is there, and checked, before any environment moves.
        let (size, seats) = (batch.env.num_envs(), batch.env.rewards_each());
        let observations = batch.observations(py, out.map(|it| &it.0))?;
        let masks = batch.masks(py, out.map(|it| &it.1), "mask")?;
        let rewards = match seats {
            1 => Output::plain(py, out.map(|it| &it.2), "reward", &[size])?,
            _ => Output::plain(py, out.map(|it| &it.2), "rewards", &[size, seats])?,
        };
        let done = Output::plain(py, out.map(|it| &it.3), "done", &[size])?;
        let players = (seats > 1).then(|| Output::plain(py, out.map(|it| &it.4), "player", &[size])).transpose()?;
        let mut masks_in_dict = None;
        if let Some((_, given_masks, _, _, _, in_dict)) = out {
            let is_own = !in_dict.is(given_masks);
            masks_in_dict = is_own.then(|| batch.masks(py, Some(in_dict), "the action_mask in obs")).transpose()?;
            check_apart(&[
                ("actions", bytes_of_actions),
                ("obs", observations.bytes()),
                ("mask", masks.bytes()),
                ("reward", rewards.bytes()),
                ("done", done.bytes()),
                ("player", players.as_ref().map_or(0..0, Output::bytes)),
                ("the action_mask in obs", masks_in_dict.as_ref().map_or(0..0, Output::bytes)),
            ])?;
        }

        let rewards = rewards.fill(|rewards| {
            let stepped = interruptible(|| batch.env.step(&batch.actions, batch.on_illegal, rewards));
            stepped.inspect_err(|error| batch.is_cut_short = error.code() == Cancelled)
        })?;
        // Any failure from here on loses the rewards.
        batch.is_cut_short = true;
        let done = done.copy_from(batch.env.ended())?;
        if restart {
            interruptible(|| batch.env.restart_ended())?;
        }
        let players = players.map(|it| it.fill(|players| batch.env.write_players(players))).transpose()?;
        masks_in_dict.map(|it| it.fill(|masks| batch.env.write_masks(masks))).transpose()?;
        let (observations, masks) = batch.write(observations, masks)?;
        batch.is_cut_short = false;
        Ok(Some(match players {
            Some(players) => PyTuple::new(py, [observations, masks, rewards, done, players]),
            None => PyTuple::new(py, [observations, masks, rewards, done]),
        }?))
    }

    fn observe<'py>(this: &Bound<'py, Self>) -> Result<(Any<'py>, Any<'py>)> {
        let (py, batch) = (this.py(), Self::take(this)?);
        batch.write(batch.observations(py, None)?, batch.masks(py, None, "mask")?)
    }

    fn players<'py>(this: &Bound<'py, Self>) -> Result<Any<'py>> {
        let env = &Self::take(this)?.env;
        Output::plain(this.py(), None, "player", &[env.num_envs()])?.fill(|players| env.write_players(players))
    }

    fn sample<'py>(this: &Bound<'py, Self>, out: Option<&Any<'py>>) -> Result<Any<'py>> {
        let env = &mut Self::take(this)?.env;
        Output::plain(this.py(), out, "actions", &[env.num_envs()])?.fill(|actions| env.sample(actions))
    }

    fn ended<'py>(this: &Bound<'py, Self>) -> Result<Any<'py>> {
        let env = &Self::take(this)?.env;
        Output::plain(this.py(), None, "done", &[env.num_envs()])?.copy_from(env.ended())
    }

    fn illegal<'py>(this: &Bound<'py, Self>) -> Result<Any<'py>> {
        let env = &Self::take(this)?.env;
        Output::plain(this.py(), None, "illegal", &[env.num_envs()])?.copy_from(env.illegal())
    }

    fn position(this: &Bound<'_, Self>, env: &Any<'_>) -> Result<PyPosition> {
        let env = usize::try_from(read::unsigned(env, "the environment")?).unwrap_or(usize::MAX);
        Ok(PyPosition(Self::take(this)?.env.position(env)?))
    }

    fn snapshot(this: &Bound<'_, Self>) -> Result<String> {
        let batch = Self::take(this)?;
        batch.check_whole()?;
        Estimate::of_list(batch.env.num_envs() as u64, SNAPSHOT_BYTES).check_memory()?;
        Ok(batch.env.snapshot())
    }

    fn restore(this: &Bound<'_, Self>, snapshot: &str) -> Result<()> {
        let env = &mut Self::take(this)?.env;
        Estimate::of_list(env.num_envs() as u64, SNAPSHOT_BYTES).check_memory()?;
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

    /// Returns where the caller's actions lie in memory.
    #[expect(unsafe_code, reason = "a tracked borrow takes a twentieth of a small batch's step")]
    fn copy_actions(&mut self, actions: &Any<'_>) -> Option<Range<usize>> {
        let array = actions.cast::<PyArray1<i64>>().ok()?;
        // SAFETY: The entries are copied at once, with no call to Python between, and no array of ours is being written.
        let actions = unsafe { array.as_slice() }.ok().filter(|actions| actions.len() == self.env.num_envs())?;
        actions.clone_into(&mut self.actions);
        Some(actions.as_ptr_range().start.addr()..actions.as_ptr_range().end.addr())
    }

    fn observations<'py>(&self, py: Python<'py>, given: Option<&Any<'py>>) -> Result<Observations<'py>> {
        let (size, width) = (self.env.num_envs(), self.env.task().observation_size());
        let dtype = self.observation_type.bind(py).clone();
        Ok(match self.by_state {
            true => Observations::States(Output::new(given, "obs", &[size], dtype)?),
            false => Observations::Vectors(Output::new(given, "obs", &[size, width], dtype)?),
        })
    }

    fn masks<'py>(&self, py: Python<'py>, given: Option<&Any<'py>>, name: &str) -> Result<Output<'py, i8>> {
        let shape = [self.env.num_envs(), self.env.task().num_actions()];
        Output::new(given, name, &shape, self.mask_type.bind(py).clone())
    }

    fn write<'py>(&self, observations: Observations<'py>, masks: Output<'py, i8>) -> Result<(Any<'py>, Any<'py>)> {
        let observations = match observations {
            Observations::Vectors(vectors) => vectors.fill(|vectors| self.env.write_vectors(vectors))?,
            Observations::States(states) => states.fill(|states| self.env.write_indices(states))?,
        };
        Ok((observations, masks.fill(|masks| self.env.write_masks(masks))?))
    }
}

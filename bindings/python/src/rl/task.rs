//! A task's actions, observations and transitions.

use numpy::{IntoPyArray, PyArray1, PyArray2};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use shutthebox::ErrorCode::InvalidArgument;
use shutthebox::rl::{Tables, Task, Transition};
use shutthebox::{Estimate, Format, Work, with_room};

use super::arrays::{for_each_observation, matrix, room_for};
use crate::action::{self, PyAction};
use crate::error::Result;
use crate::format::{self, PyFormat};
use crate::position::{self, PyPosition};
use crate::read::{self, Any};
use crate::rules::{self, PyRules};
use crate::work::LongCall;

#[pyclass(name = "_RlTask", module = "shutthebox._native", frozen)]
pub struct PyTask(pub Task);

#[pymethods]
impl PyTask {
    #[new]
    fn new(rules: &Any<'_>, format: &Any<'_>, seat: &Any<'_>, reward: &Any<'_>, target: &Any<'_>) -> Result<Self> {
        // The first array would look this up, which runs Python code, and panic at a Ctrl-C in there.
        numpy::get_array_module(rules.py())?;
        let (rules, format) = (rules::read(Some(rules))?, format::read(Some(format), Format::SOLO)?);
        let reward = read::optional(Some(reward), |reward| read::name(reward, "reward"))?;
        let target = read::optional(Some(target), |target| read::unsigned(target, "the target"))?;
        Ok(Self(Task::with_target(rules, format, read::int(seat, "the seat", InvalidArgument)?, reward, target)?))
    }

    /// Rules, format, seat, reward and target, as they were understood.
    fn arguments(&self) -> (PyRules, PyFormat, u8, &'static str, Option<u64>) {
        (PyRules(*self.0.rules()), PyFormat(self.0.format()), self.0.seat(), self.0.reward().name(), self.0.target())
    }

    fn num_actions(&self) -> usize {
        self.0.num_actions()
    }

    fn observation_size(&self) -> usize {
        self.0.observation_size()
    }

    fn num_states(&self) -> Result<u64> {
        Ok(self.0.num_states()?)
    }

    fn worst_reward(&self) -> f64 {
        self.0.worst_reward()
    }

    fn highest_total(&self) -> u64 {
        self.0.highest_total()
    }

    fn to_action(&self, number: &Any<'_>) -> Result<Option<PyAction>> {
        Ok(self.0.to_action(read::int(number, "an action", InvalidArgument)?)?.map(PyAction))
    }

    fn to_number(&self, action: &Any<'_>) -> Result<i64> {
        Ok(self.0.to_number(action::read(action)?)?)
    }

    fn payoff(&self, game: &Any<'_>) -> Result<f64> {
        Ok(self.0.payoff(&position::read(game)?)?)
    }

    fn index(&self, game: &Any<'_>) -> Result<i64> {
        Ok(self.0.index(&position::read(game)?)?)
    }

    fn vector<'py>(&self, game: &Any<'py>) -> Result<Bound<'py, PyArray1<i8>>> {
        Ok(PyArray1::from_vec(game.py(), self.0.vector(&position::read(game)?)?))
    }

    fn mask<'py>(&self, game: &Any<'py>) -> Result<Bound<'py, PyArray1<i8>>> {
        Ok(PyArray1::from_vec(game.py(), self.0.mask(&position::read(game)?)?))
    }

    /// Observations of either kind as vectors.
    fn to_vectors<'py>(&self, observations: &Any<'py>) -> Result<Bound<'py, PyArray2<i8>>> {
        let mut vectors = room_for(observations, self.0.observation_size())?;
        for_each_observation(observations, |it| Ok(self.0.to_vector(it).map(|vector| vectors.extend(vector))?))?;
        Ok(matrix(observations.py(), vectors, self.0.observation_size())?)
    }

    /// Observations of either kind as state indices.
    fn to_indices<'py>(&self, observations: &Any<'py>) -> Result<Bound<'py, PyArray1<i64>>> {
        let mut states = room_for(observations, 1)?;
        for_each_observation(observations, |it| Ok(self.0.to_index(it).map(|state| states.push(state))?))?;
        Ok(PyArray1::from_vec(observations.py(), states))
    }

    fn to_positions(&self, observations: &Any<'_>) -> Result<Vec<PyPosition>> {
        let mut positions = room_for(observations, 1)?;
        for_each_observation(observations, |it| {
            Ok(self.0.to_position(it).map(|it| positions.push(PyPosition(it)))?)
        })?;
        Ok(positions)
    }

    /// The position of a game, if an episode can start from there.
    fn start_from(&self, game: &Any<'_>) -> Result<PyPosition> {
        let position = position::read(game)?;
        Ok(self.0.check_start(&position).map(|()| PyPosition(position))?)
    }

    /// The arrays of `rl.Tables` in the order of its fields, each in one dimension.
    fn tables<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyTuple>> {
        let tables = LongCall::default().run(py, |work| Tables::new(*self.0.rules(), work))?;
        let all = (
            tables.legal.into_pyarray(py),
            tables.next_box.into_pyarray(py),
            tables.roll_probability.into_pyarray(py),
            tables.dice_allowed.into_pyarray(py),
            tables.score.into_pyarray(py),
            tables.box_vector.into_pyarray(py),
            tables.roll_vector.into_pyarray(py),
        );
        Ok(all.into_pyobject(py)?)
    }

    /// Start states and probabilities; then state, action, next state, probability, reward and done.
    fn mdp<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyTuple>> {
        let call = LongCall::default();
        let (start, columns) = call.run(py, |work| {
            let mut columns = Columns::with_room(self.0.count_transitions(&mut Work::new())?)?;
            Ok((self.0.list_transitions(work, &mut |transition| columns.push(transition))?, columns))
        })?;
        let (start_state, start_probability): (Vec<_>, Vec<_>) = start.into_iter().unzip();
        let Columns { state, action, next_state, probability, reward, done } = columns;
        let all = (
            start_state.into_pyarray(py),
            start_probability.into_pyarray(py),
            state.into_pyarray(py),
            action.into_pyarray(py),
            next_state.into_pyarray(py),
            probability.into_pyarray(py),
            reward.into_pyarray(py),
            done.into_pyarray(py),
        );
        Ok(all.into_pyobject(py)?)
    }
}

/// Transitions as the lists that become NumPy's arrays.
struct Columns {
    state: Vec<i64>,
    action: Vec<i64>,
    next_state: Vec<i64>,
    probability: Vec<f64>,
    reward: Vec<f64>,
    done: Vec<bool>,
}

impl Columns {
    fn with_room(count: u64) -> shutthebox::Result<Self> {
        Estimate::of_list(count, 3 * size_of::<i64>() + 2 * size_of::<f64>() + size_of::<bool>()).check_memory()?;
        let (state, action, next_state) = (with_room(count)?, with_room(count)?, with_room(count)?);
        Ok(Self {
            state,
            action,
            next_state,
            probability: with_room(count)?,
            reward: with_room(count)?,
            done: with_room(count)?,
        })
    }

    fn push(&mut self, it: Transition) {
        self.state.push(it.state);
        self.action.push(it.action);
        self.next_state.push(it.next_state);
        self.probability.push(it.probability);
        self.reward.push(it.reward);
        self.done.push(it.done);
    }
}

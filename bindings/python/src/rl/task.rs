//! A task's actions, observations and transitions.

use numpy::{PyArray1, PyArray2};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use shutthebox::ErrorCode::InvalidArgument;
use shutthebox::Format;
use shutthebox::rl::{Task, Transition};

use super::{for_each_observation, matrix};
use crate::action::{self, PyAction};
use crate::error::Result;
use crate::format::{self, PyFormat};
use crate::position;
use crate::read::{self, Any};
use crate::rules::{self, PyRules};

#[pyclass(name = "_RlTask", module = "shutthebox._native", frozen)]
pub struct PyTask(pub Task);

#[pymethods]
impl PyTask {
    #[new]
    fn new(rules: &Any<'_>, format: &Any<'_>, seat: &Any<'_>, reward: &Any<'_>) -> Result<Self> {
        let (rules, format) = (rules::read(Some(rules))?, format::read(Some(format), Format::SOLO)?);
        let reward = read::optional(Some(reward), |reward| read::name(reward, "reward"))?;
        Ok(Self(Task::new(rules, format, read::int(seat, "the seat", InvalidArgument)?, reward)?))
    }

    /// Rules, format, seat and reward, as they were understood.
    fn arguments(&self) -> (PyRules, PyFormat, u8, &'static str) {
        (PyRules(*self.0.rules()), PyFormat(self.0.format()), self.0.seat(), self.0.reward().name())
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
        let mut vectors = Vec::new();
        for_each_observation(observations, |it| Ok(self.0.to_vector(it).map(|vector| vectors.extend(vector))?))?;
        Ok(matrix(observations.py(), vectors, self.0.observation_size())?)
    }

    /// Observations of either kind as state indices.
    fn to_indices<'py>(&self, observations: &Any<'py>) -> Result<Bound<'py, PyArray1<i64>>> {
        let mut states = Vec::new();
        for_each_observation(observations, |it| Ok(self.0.to_index(it).map(|state| states.push(state))?))?;
        Ok(PyArray1::from_vec(observations.py(), states))
    }

    /// Start states and probabilities; then state, action, next state, probability, reward and done.
    fn mdp<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyTuple>> {
        fn column<'py, T: numpy::Element>(
            py: Python<'py>,
            all: &[Transition],
            field: fn(&Transition) -> T,
        ) -> Any<'py> {
            PyArray1::from_iter(py, all.iter().map(field)).into_any()
        }
        let mdp = py.detach(|| self.0.mdp())?;
        let columns = [
            PyArray1::from_iter(py, mdp.start.iter().map(|&(state, _)| state)).into_any(),
            PyArray1::from_iter(py, mdp.start.iter().map(|&(_, probability)| probability)).into_any(),
            column(py, &mdp.transitions, |it| it.state),
            column(py, &mdp.transitions, |it| it.action),
            column(py, &mdp.transitions, |it| it.next_state),
            column(py, &mdp.transitions, |it| it.probability),
            column(py, &mdp.transitions, |it| it.reward),
            column(py, &mdp.transitions, |it| it.done),
        ];
        Ok(PyTuple::new(py, columns)?)
    }
}

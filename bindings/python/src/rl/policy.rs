//! Strategies as agents.

use numpy::PyArray1;
use pyo3::prelude::*;
use shutthebox::Game;
use shutthebox::rl::Task;

use super::arrays::{for_each_observation, matrix, room_for};
use super::task::PyTask;
use crate::error::Result;
use crate::held::Visited;
use crate::player::Player;
use crate::read::Any;
use crate::strategy;
use crate::work::LongCall;

/// A strategy's answers to observations.
#[pyclass(name = "_RlPolicy", module = "shutthebox._native", frozen)]
pub struct PyPolicy {
    task: Task,
    strategy: Player,
}

#[pymethods]
impl PyPolicy {
    #[new]
    fn new(task: &PyTask, strategy: &Any<'_>) -> Result<Self> {
        let (py, task) = (strategy.py(), task.0.clone());
        let strategy = strategy::read(strategy, *task.rules(), task.format())?;
        let (game, seats) = (Game::new(*task.rules(), task.format(), 0), task.format().players().into());
        LongCall::default().run(py, |work| game.prepare(&vec![&*strategy; seats], work))?;
        Ok(Self { task, strategy })
    }

    fn __traverse__(&self, visit: pyo3::PyVisit<'_>) -> Visited {
        self.strategy.held.visit(&visit)
    }

    fn name(&self) -> String {
        self.strategy.name()
    }

    /// An action for each observation. If the strategy mixes in any, or `as_rows`, a row of probabilities for each.
    fn answer<'py>(&self, observations: &Any<'py>, as_rows: bool) -> Result<Any<'py>> {
        let (py, count, width) = (observations.py(), observations.len()?, self.task.num_actions());
        let (mut weighted, mut row) = (room_for(observations, 1)?, 0);
        for_each_observation(observations, |observation| {
            weighted.extend(self.task.policy(&*self.strategy, observation)?.into_iter().map(|it| (row, it)));
            row += 1;
            Ok(())
        })?;
        if weighted.len() == count && !as_rows {
            return Ok(PyArray1::from_iter(py, weighted.iter().map(|&(_, (action, _))| action)).into_any());
        }
        let mut rows = room_for(observations, width)?;
        rows.resize(count * width, 0.0);
        weighted.iter().for_each(|&(row, (action, share))| rows[row * width + action as usize] += share);
        Ok(matrix(py, rows, width)?.into_any())
    }
}

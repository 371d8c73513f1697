//! True values, and the grade of an agent.

use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use shutthebox::rl::{Answers, Optimal, Task};
use shutthebox::{Error, ErrorCode, Position};

use super::task::PyTask;
use super::{for_each_observation, matrix, read_opponent, room_for};
use crate::error::{Failure, Result};
use crate::read::Any;
use crate::work::LongCall;

#[pyclass(name = "_RlOptimal", module = "shutthebox._native", frozen)]
pub struct PyOptimal(Optimal);

#[pymethods]
impl PyOptimal {
    #[new]
    fn new(task: &PyTask, opponent: &Any<'_>, threads: &Any<'_>, progress: &Any<'_>) -> Result<Self> {
        let (py, call) = (opponent.py(), LongCall::new(Some(threads), Some(progress))?);
        let opponent = read_opponent(Some(opponent), &task.0)?;
        call.run(py, |work| Optimal::new(task.0.clone(), opponent, work)).map(Self)
    }

    fn value(&self) -> Result<f64> {
        Ok(self.0.value()?)
    }

    /// Q for each observation, with minus infinity where an action is illegal.
    ///
    /// An observation that cannot occur is refused if `strict`, and else has no legal action.
    fn q<'py>(&self, observations: &Any<'py>, strict: bool) -> Result<Bound<'py, PyArray2<f64>>> {
        let width = self.0.task().num_actions();
        let mut rows = room_for(observations, width)?;
        for_each_observation(observations, |observation| {
            observations.py().check_signals()?;
            let start = rows.len();
            rows.resize(start + width, f64::NEG_INFINITY);
            match self.0.q(observation) {
                Ok(legal) => legal.into_iter().for_each(|(number, value)| rows[start + number as usize] = value),
                Err(error) if strict || error.code() == ErrorCode::StrategyFailed => return Err(error.into()),
                Err(_) => {}
            }
            Ok(())
        })?;
        Ok(matrix(observations.py(), rows, width)?)
    }

    /// Expected return, optimal return, regret and the number of states asked about.
    ///
    /// `agent(observations, masks)` gets state numbers if `by_state`, and else vectors. It returns a contiguous int64
    /// array of actions or a float64 one of probabilities.
    #[staticmethod]
    fn grade(
        task: &PyTask,
        opponent: &Any<'_>,
        agent: Py<PyAny>,
        by_state: bool,
        threads: &Any<'_>,
        progress: &Any<'_>,
    ) -> Result<(f64, f64, f64, u64)> {
        let (py, call) = (opponent.py(), LongCall::new(Some(threads), Some(progress))?);
        let opponent = read_opponent(Some(opponent), &task.0)?;
        let mut ask = |positions: &[Position]| {
            Python::attach(|py| ask(&task.0, agent.bind(py), by_state, positions)).map_err(|Failure(raised)| {
                Error::new(ErrorCode::StrategyFailed, "the agent raised").with_source(raised)
            })
        };
        let grade = call.run(py, |work| shutthebox::rl::evaluate(&task.0, opponent, &mut ask, work))?;
        Ok((grade.expected_return, grade.optimal_return, grade.regret, grade.states))
    }
}

fn ask(task: &Task, agent: &Any<'_>, by_state: bool, positions: &[Position]) -> Result<Answers> {
    let py = agent.py();
    let rows = |row: fn(&Task, &Position) -> shutthebox::Result<Vec<i8>>, width| -> Result<Any<'_>> {
        let rows = positions.iter().map(|position| row(task, position)).collect::<shutthebox::Result<Vec<_>>>()?;
        Ok(matrix(py, rows.concat(), width)?.into_any())
    };
    let observations = if by_state {
        let states = positions.iter().map(|position| task.index(position));
        PyArray1::from_vec(py, states.collect::<shutthebox::Result<_>>()?).into_any()
    } else {
        rows(Task::vector, task.observation_size())?
    };
    let answer = agent.call1((observations, rows(Task::mask, task.num_actions())?))?;
    Ok(match answer.cast::<PyArray1<i64>>() {
        Ok(actions) => Answers::Actions(actions.to_vec().map_err(PyErr::from)?),
        Err(_) => {
            Answers::Probabilities(answer.cast::<PyArray2<f64>>().map_err(PyErr::from)?.to_vec().map_err(PyErr::from)?)
        }
    })
}

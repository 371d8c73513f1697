//! True values.

use numpy::PyArray2;
use pyo3::prelude::*;
use shutthebox::rl::Optimal;
use shutthebox::{Error, ErrorCode};

use super::arrays::{for_each_observation, matrix, room_for};
use super::opponent;
use super::task::PyTask;
use crate::error::Result;
use crate::held::{Held, Visited};
use crate::player::Player;
use crate::read::Any;
use crate::work::LongCall;

#[pyclass(name = "_RlOptimal", module = "shutthebox._native", frozen)]
pub struct PyOptimal(Optimal, Held);

#[pymethods]
impl PyOptimal {
    #[new]
    fn new(task: &PyTask, opponent: &Any<'_>, threads: &Any<'_>, progress: &Any<'_>) -> Result<Self> {
        let (py, call) = (opponent.py(), LongCall::new(Some(threads), Some(progress))?);
        let (opponent, held) = opponent::read(opponent, &task.0)?;
        call.run(py, |work| Optimal::new(task.0.clone(), opponent, work)).map(|optimal| Self(optimal, held))
    }

    fn as_player(this: &Bound<'_, Self>) -> Player {
        let mut held = Held::default();
        held.hold(this);
        Player::new(this.get().0.clone(), held)
    }

    fn __traverse__(&self, visit: pyo3::PyVisit<'_>) -> Visited {
        self.1.visit(&visit)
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
            let start = rows.len();
            rows.resize(start + width, f64::NEG_INFINITY);
            match self.0.q(observation) {
                Ok(legal) => legal.into_iter().for_each(|(number, value)| rows[start + number as usize] = value),
                Err(error) if strict || !cannot_occur(&error) => return Err(error.into()),
                Err(_) => {}
            }
            Ok(())
        })?;
        Ok(matrix(observations.py(), rows, width)?)
    }
}

fn cannot_occur(error: &Error) -> bool {
    matches!(error.code(), ErrorCode::InvalidArgument | ErrorCode::InvalidPosition | ErrorCode::WrongPhase)
}

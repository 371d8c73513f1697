//! Arrays in and out of the core's environments. `shutthebox.rl` is its public face.

mod batch;
mod optimal;
mod task;

use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use shutthebox::rl::{Observation, Task};
use shutthebox::with_room;

use crate::error::Result;
use crate::read::Any;
use crate::strategy::{self, Player};

pub fn add_to(parent: &Bound<'_, PyModule>) -> PyResult<()> {
    parent.setattr("_RlTask", parent.py().get_type::<task::PyTask>())?;
    parent.setattr("_RlBatch", parent.py().get_type::<batch::PyBatch>())?;
    parent.setattr("_RlOptimal", parent.py().get_type::<optimal::PyOptimal>())
}

fn read_opponent(opponent: Option<&Any<'_>>, task: &Task) -> Result<Option<Player>> {
    crate::read::optional(opponent, |opponent| strategy::read(opponent, *task.rules(), task.format()))
}

/// An empty list with room for a row of `width` entries for each observation.
fn room_for<T>(observations: &Any<'_>, width: usize) -> Result<Vec<T>> {
    Ok(with_room(observations.len()? as u64 * width as u64)?)
}

/// Visits each of an int64 array of state indices, or each row of an int8 array of vectors.
fn for_each_observation(observations: &Any<'_>, mut visit: impl FnMut(Observation<'_>) -> Result<()>) -> Result<()> {
    // Each is copied, and the array is not held, since a visit may run Python code that writes to it.
    if let Ok(states) = observations.cast::<PyArray1<i64>>() {
        return (0..).map_while(|at| states.get_owned([at])).map(Observation::Index).try_for_each(visit);
    }
    let vectors = observations.cast::<PyArray2<i8>>().map_err(PyErr::from)?;
    (0..observations.len()?).try_for_each(|row| {
        visit(Observation::Vector(&(0..).map_while(|at| vectors.get_owned([row, at])).collect::<Vec<_>>()))
    })
}

fn matrix<T: numpy::Element>(py: Python<'_>, values: Vec<T>, width: usize) -> PyResult<Bound<'_, PyArray2<T>>> {
    let rows = values.len() / width;
    PyArray1::from_vec(py, values).reshape([rows, width])
}

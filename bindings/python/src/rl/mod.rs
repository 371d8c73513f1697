//! Arrays in and out of the core's environments. `shutthebox.rl` is its public face.

mod batch;
mod optimal;
mod task;

use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use shutthebox::rl::{Observation, Task};

use crate::error::Result;
use crate::read::Any;
use crate::strategy::{self, Player};
use crate::work::Runner;

pub fn add_to(parent: &Bound<'_, PyModule>) -> PyResult<()> {
    parent.setattr("_RlTask", parent.py().get_type::<task::PyTask>())?;
    parent.setattr("_RlBatch", parent.py().get_type::<batch::PyBatch>())?;
    parent.setattr("_RlOptimal", parent.py().get_type::<optimal::PyOptimal>())
}

fn read_opponent(opponent: Option<&Any<'_>>, task: &Task, runner: &Runner) -> Result<Option<Player>> {
    crate::read::optional(opponent, |opponent| strategy::read(opponent, *task.rules(), task.format(), runner))
}

/// Visits each of a contiguous int64 array of state indices, or each row of such an int8 array of vectors.
fn for_each_observation(observations: &Any<'_>, mut visit: impl FnMut(Observation<'_>) -> Result<()>) -> Result<()> {
    if let Ok(states) = observations.cast::<PyArray1<i64>>() {
        return states.to_vec().map_err(PyErr::from)?.into_iter().map(Observation::Index).try_for_each(visit);
    }
    // Copied, since a visit may run Python code that writes to the array.
    let vectors = observations.cast::<PyArray2<i8>>().map_err(PyErr::from)?.to_owned_array();
    vectors.rows().into_iter().try_for_each(|vector| visit(Observation::Vector(&vector.to_vec())))
}

fn matrix<T: numpy::Element>(py: Python<'_>, values: Vec<T>, width: usize) -> PyResult<Bound<'_, PyArray2<T>>> {
    let rows = values.len() / width;
    PyArray1::from_vec(py, values).reshape([rows, width])
}

//! Arrays in and out of the core's environments. `shutthebox.rl` is its public face.

pub mod agent;
mod batch;
mod optimal;
mod task;

use std::sync::Arc;

use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use shutthebox::rl::{Observation, Task};
use shutthebox::{Strategy, with_room};

use crate::error::Result;
use crate::held::Held;
use crate::read::Any;
use crate::strategy;
use crate::work::interruptible;

pub fn add_to(parent: &Bound<'_, PyModule>) -> PyResult<()> {
    parent.setattr("_RlTask", parent.py().get_type::<task::PyTask>())?;
    parent.setattr("_RlBatch", parent.py().get_type::<batch::PyBatch>())?;
    parent.setattr("_RlAgent", parent.py().get_type::<agent::PyAgent>())?;
    parent.setattr("_RlPolicy", parent.py().get_type::<agent::PyPolicy>())?;
    parent.setattr("_rl_exploitability", wrap_pyfunction!(agent::exploitability, parent)?)?;
    parent.setattr("_RlOptimal", parent.py().get_type::<optimal::PyOptimal>())
}

fn read_opponent(opponent: &Any<'_>, task: &Task) -> Result<(Option<Arc<dyn Strategy>>, Held)> {
    let player = crate::read::optional(Some(opponent), |it| strategy::read(it, *task.rules(), task.format()))?;
    Ok(player.map(|player| (Some(player.strategy), player.held)).unwrap_or_default())
}

/// An empty list with room for a row of `width` entries for each observation.
fn room_for<T>(observations: &Any<'_>, width: usize) -> Result<Vec<T>> {
    Ok(with_room(observations.len()? as u64 * width as u64)?)
}

/// Visits each of an int64 array of state indices, or each row of an int8 array of vectors.
fn for_each_observation(observations: &Any<'_>, mut visit: impl FnMut(Observation<'_>) -> Result<()>) -> Result<()> {
    let mut visit = |observation: Observation<'_>| {
        observations.py().check_signals()?;
        interruptible(|| visit(observation))
    };
    // The caller may hold the indices, and a visit may run Python code that writes to them. Vectors come as a copy.
    if let Ok(states) = observations.cast::<PyArray1<i64>>() {
        return (0..).map_while(|at| states.get_owned([at])).map(Observation::Index).try_for_each(visit);
    }
    let vectors = observations.cast::<PyArray2<i8>>().map_err(PyErr::from)?.readonly();
    let (entries, width) = (vectors.as_slice().map_err(PyErr::from)?, vectors.as_array().ncols());
    (0..observations.len()?).try_for_each(|row| visit(Observation::Vector(&entries[row * width..][..width])))
}

fn matrix<T: numpy::Element>(py: Python<'_>, values: Vec<T>, width: usize) -> PyResult<Bound<'_, PyArray2<T>>> {
    let rows = values.len() / width;
    PyArray1::from_vec(py, values).reshape([rows, width])
}

//! Batches of observations in, and rows of figures out.

use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use shutthebox::rl::Observation;
use shutthebox::with_room;

use crate::error::Result;
use crate::read::Any;
use crate::work::interruptible;

/// An empty list with room for a row of `width` entries for each observation.
pub fn room_for<T>(observations: &Any<'_>, width: usize) -> Result<Vec<T>> {
    Ok(with_room(observations.len()? as u64 * width as u64)?)
}

/// Visits each of an int64 array of state indices, or each row of an int8 array of vectors.
pub fn for_each_observation(
    observations: &Any<'_>,
    mut visit: impl FnMut(Observation<'_>) -> Result<()>,
) -> Result<()> {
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

pub fn matrix<T: numpy::Element>(py: Python<'_>, values: Vec<T>, width: usize) -> PyResult<Bound<'_, PyArray2<T>>> {
    let rows = values.len() / width;
    PyArray1::from_vec(py, values).reshape([rows, width])
}

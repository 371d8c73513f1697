//! The core's results as instances of the classes in `shutthebox.results`.
//!
//! A result crosses in its one form as data, and the class's own annotations say what Python makes of each field.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyTuple};
use pythonize::{PythonizeTypes, PythonizeUnnamedMappingAdapter, pythonize_custom};
use serde::Serialize;

use crate::run::{Any, Run};

/// Results are immutable, so their lists are tuples.
struct WithTuples;

impl PythonizeTypes for WithTuples {
    type Map = PyDict;
    type NamedMap = PythonizeUnnamedMappingAdapter<PyDict>;
    type List = PyTuple;
}

pub fn one<'py>(py: Python<'py>, class: &str, result: &impl Serialize) -> PyResult<Any<'py>> {
    with_attributes(py, class, result, &[])
}

pub fn each<'py>(py: Python<'py>, class: &str, results: &[impl Serialize]) -> PyResult<Vec<Any<'py>>> {
    results.iter().map(|result| one(py, class, result)).collect()
}

/// As `each`, in a list that prints as rows.
pub fn hint<'py>(py: Python<'py>, class: &str, choices: &[impl Serialize]) -> PyResult<Any<'py>> {
    static HINT: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    HINT.import(py, "shutthebox.results", "Hint")?.run((each(py, class, choices)?,))
}

/// As `one`, with some attributes that are Python's objects already. They add to the data, or replace its fields.
pub fn with_attributes<'py>(
    py: Python<'py>,
    class: &str,
    result: &impl Serialize,
    attributes: &[(&str, Any<'py>)],
) -> PyResult<Any<'py>> {
    static BUILD: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let data = pythonize_custom::<WithTuples, _>(py, result)?;
    attributes.iter().try_for_each(|(name, value)| data.set_item(name, value))?;
    BUILD.import(py, "shutthebox.results", "_build")?.run((class, data))
}

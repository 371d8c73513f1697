//! The core's errors as Python exceptions.

use std::error::Error as _;

use pyo3::prelude::*;
use pythonize::{PythonizeError, pythonize};
use shutthebox::Error;

use crate::run::Run;

/// Lets `?` take both kinds of error.
pub struct Failure(pub PyErr);

pub type Result<T> = std::result::Result<T, Failure>;

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<PythonizeError> for Failure {
    fn from(error: PythonizeError) -> Self {
        Self(error.into())
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}

impl From<Error> for Failure {
    /// An exception that a callback raised comes back as itself.
    fn from(error: Error) -> Self {
        Python::attach(|py| match error.source().and_then(|source| source.downcast_ref::<PyErr>()) {
            Some(raised) => Self(raised.clone_ref(py)),
            None => Self(exception(py, &error).unwrap_or_else(|failure| failure)),
        })
    }
}

fn exception(py: Python<'_>, error: &Error) -> PyResult<PyErr> {
    let exception = py.import("shutthebox.errors")?.run_method("_from_data", (pythonize(py, error)?,))?;
    Ok(PyErr::from_value(exception))
}

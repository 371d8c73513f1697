//! The core's errors as Python exceptions.

use std::error::Error as _;

use pyo3::prelude::*;
use shutthebox::data::Refusal;
use shutthebox::{Error, to_data};

use crate::run::Run;

/// Lets `?` take both kinds of error.
pub struct Failure(pub PyErr);

pub type Result<T> = std::result::Result<T, Failure>;

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self(error)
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
    let class = py.import("shutthebox.errors")?.getattr("_BY_CODE")?.get_item(error.code().name())?;
    let exception = class.run((error.message(),))?;
    if let Some(reason) = error.reason() {
        let details = to_data(&Refusal::from(error).details);
        exception.setattr("reason", reason.name())?;
        exception.setattr("details", py.import("json")?.run_method("loads", (details,))?)?;
    }
    Ok(PyErr::from_value(exception))
}

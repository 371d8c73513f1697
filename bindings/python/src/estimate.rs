//! The cost of solving, for the command.

use pyo3::prelude::*;
use shutthebox::Estimate;

use crate::error::Result;
use crate::format::PyFormat;
use crate::rules::PyRules;

/// The rough seconds and the bytes that solving a match takes.
#[pyfunction(name = "_estimate")]
pub fn estimate(rules: &PyRules, format: &PyFormat) -> Result<(f64, f64)> {
    let found = Estimate::of_match_solver(&rules.0, format.0)?;
    Ok((found.seconds, found.bytes))
}

//! Arrays in and out of the core's environments. `shutthebox.rl` is its public face.

mod agent;
mod arrays;
mod batch;
mod opponent;
mod optimal;
mod output;
mod policy;
mod task;

use pyo3::prelude::*;

pub fn add_to(parent: &Bound<'_, PyModule>) -> PyResult<()> {
    parent.setattr("_RlTask", parent.py().get_type::<task::PyTask>())?;
    parent.setattr("_RlBatch", parent.py().get_type::<batch::PyBatch>())?;
    parent.setattr("_RlAgent", parent.py().get_type::<agent::PyAgent>())?;
    parent.setattr("_RlPolicy", parent.py().get_type::<policy::PyPolicy>())?;
    parent.setattr("_RlOptimal", parent.py().get_type::<optimal::PyOptimal>())?;
    parent.setattr("_rl_exploitability", wrap_pyfunction!(agent::exploitability, parent)?)
}

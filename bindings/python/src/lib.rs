//! `shutthebox._native`: converts between Python and the core, and delegates.

mod action;
mod error;
mod fields;
mod format;
mod game;
mod position;
mod read;
mod rules;
mod solver;
mod work;
mod write;

use pyo3::prelude::*;
use shutthebox::{FormatKind, MoveRule, OneDie, Preset, Scoring};

fn names(variants: &[impl ToString]) -> write::Tuple<String> {
    write::Tuple(variants.iter().map(ToString::to_string).collect())
}

#[pymodule(gil_used = true)]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("PRESETS", names(Preset::ALL))?;
    module.add("SCORINGS", names(Scoring::ALL))?;
    module.add("ONE_DIE_RULES", names(OneDie::ALL))?;
    module.add("MOVE_RULES", names(MoveRule::ALL))?;
    module.add("FORMATS", names(FormatKind::ALL))?;
    module.add("MAX_JSON_BYTES", shutthebox::MAX_JSON_BYTES)?;
    module.add_class::<action::PyAction>()?;
    module.add_class::<format::PyFormat>()?;
    module.add_class::<game::PyGame>()?;
    module.add_class::<position::PyPosition>()?;
    module.add_class::<rules::PyRules>()?;
    module.add_class::<solver::PySolver>()
}

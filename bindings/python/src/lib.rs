//! `shutthebox._native`: converts between Python and the core, and delegates.

mod action;
mod advisor;
mod analysis;
mod bot;
mod call;
mod callback;
mod data;
mod error;
mod estimate;
mod fields;
mod format;
mod game;
mod held;
mod history;
mod locked;
mod match_solver;
mod objective;
mod options;
mod own_rules;
mod player;
mod position;
mod read;
mod records;
mod results;
mod rl;
mod rules;
mod run;
mod seat;
mod simulation;
mod solver;
mod strategy;
mod table;
mod work;
mod write;

use pyo3::prelude::*;
use shutthebox::{BackRow, Format, FormatKind, Level, MoveRule, OneDie, Preset, Reason, Rules, Scoring, Severity};

fn names(variants: &[impl ToString]) -> write::Tuple<String> {
    write::Tuple(variants.iter().map(ToString::to_string).collect())
}

#[pymodule(gil_used = false)]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("PRESETS", names(Preset::ALL))?;
    module.add("SCORINGS", names(Scoring::ALL))?;
    module.add("ONE_DIE_RULES", names(OneDie::ALL))?;
    module.add("MOVE_RULES", names(MoveRule::ALL))?;
    module.add("BACK_ROWS", names(BackRow::ALL))?;
    module.add("FORMATS", names(FormatKind::ALL))?;
    module.add("REASONS", names(Reason::ALL))?;
    module.add("SEVERITIES", names(Severity::ALL))?;
    module.add("BOTS", names(Level::ALL))?;
    module.add("MAX_JSON_BYTES", shutthebox::MAX_JSON_BYTES)?;
    module.add_class::<action::PyAction>()?;
    module.add_class::<format::PyFormat>()?;
    module.add_class::<game::PyGame>()?;
    module.add_class::<position::PyPosition>()?;
    module.add_class::<rules::PyRules>()?;
    options::add_getters(module.py(), Rules::OPTIONS, |rules: &rules::PyRules| rules.0.to_builder().values().to_vec())?;
    options::add_getters(module.py(), Format::OPTIONS, |format: &format::PyFormat| format.0.options())?;
    module.add_class::<solver::PySolver>()?;
    module.add_class::<match_solver::PyMatchSolver>()?;
    module.add_class::<advisor::PyAdvisor>()?;
    module.add_class::<bot::PyBot>()?;
    module.add_class::<records::PyRecords>()?;
    module.add_function(wrap_pyfunction!(analysis::play, module)?)?;
    module.add_function(wrap_pyfunction!(analysis::evaluate, module)?)?;
    module.add_function(wrap_pyfunction!(analysis::evaluate_match, module)?)?;
    module.add_function(wrap_pyfunction!(analysis::review, module)?)?;
    module.add_function(wrap_pyfunction!(simulation::simulate, module)?)?;
    module.add_function(wrap_pyfunction!(simulation::simulate_match, module)?)?;
    // Set and not added, which keeps them out of `__all__`.
    rl::add_to(module)?;
    module.setattr("_RULE_OPTIONS", options::describe(Rules::OPTIONS))?;
    module.setattr("_FORMAT_OPTIONS", options::describe(Format::OPTIONS))?;
    module.setattr("_Seat", module.py().get_type::<seat::PySeat>())?;
    module.setattr("_player_of_box", wrap_pyfunction!(callback::of_box, module)?)?;
    module.setattr("_choice_row", wrap_pyfunction!(action::choice_row, module)?)?;
    module.setattr("_estimate", wrap_pyfunction!(estimate::estimate, module)?)?;
    module.setattr("_read_simulation", wrap_pyfunction!(simulation::read_simulation, module)?)?;
    module.setattr("_read_match_simulation", wrap_pyfunction!(simulation::read_match_simulation, module)?)
}

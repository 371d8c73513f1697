//! `simulate` and `simulate_match`.

use std::ops::Range;

use pyo3::prelude::*;
use pyo3::types::IntoPyDict;
use shutthebox::{Format, MatchSimulation, Simulation};

use crate::error::Result;
use crate::format::PyFormat;
use crate::read::{self, Any};
use crate::rules::PyRules;
use crate::strategy;
use crate::work::Runner;
use crate::write::{self, Tuple};

fn read_games(games: &Any<'_>, start: Option<&Any<'_>>) -> Result<Range<u64>> {
    let start = read::optional(start, |start| read::unsigned(start, "start"))?.unwrap_or_default();
    Ok(start..start.saturating_add(read::unsigned(games, "games")?))
}

/// Plays `games` solo games of `seed`, from index `start`, natively and in constant memory.
///
/// Game g has the dice of `Game(rules, seed=seed, index=g)`, so the result does not depend on the threads, and the
/// results of parts of a run add up, with `+` or `sum`, to exactly that of the whole.
#[pyfunction]
#[pyo3(signature = (strategy, rules=None, *, games, seed=None, start=None, threads=None, progress=None))]
pub fn simulate<'py>(
    strategy: &Any<'py>,
    rules: Option<&Any<'_>>,
    games: &Any<'_>,
    seed: Option<&Any<'_>>,
    start: Option<&Any<'_>>,
    threads: Option<&Any<'_>>,
    progress: Option<&Any<'_>>,
) -> Result<Any<'py>> {
    let (py, rules, runner) = (strategy.py(), strategy::rules_for(rules, strategy)?, Runner::new(threads, progress)?);
    let (games, seed) = (read_games(games, start)?, read::seed(py, seed)?);
    let player = strategy::read(strategy, rules, Format::SOLO, &runner)?;
    let found = runner.run(py, |work| shutthebox::simulate(&*player, rules, seed, games, work))?;
    Ok(simulation_of(py, found.histogram().to_vec(), Some(seed), &PyRules(rules))?)
}

/// As `simulate`, for matches with one strategy for each seat; "rounds" by default.
#[pyfunction]
#[pyo3(signature = (strategies, rules=None, format=None, *, games, seed=None, start=None, threads=None, progress=None))]
#[allow(clippy::too_many_arguments)]
pub fn simulate_match<'py>(
    strategies: &Any<'py>,
    rules: Option<&Any<'_>>,
    format: Option<&Any<'_>>,
    games: &Any<'_>,
    seed: Option<&Any<'_>>,
    start: Option<&Any<'_>>,
    threads: Option<&Any<'_>>,
    progress: Option<&Any<'_>>,
) -> Result<Any<'py>> {
    let (rules, format) = (strategy::rules_for(rules, strategies)?, strategy::format_for(format, strategies)?);
    let (py, runner) = (strategies.py(), Runner::new(threads, progress)?);
    let (games, seed) = (read_games(games, start)?, read::seed(py, seed)?);
    let players = strategy::read_seats(strategies, rules, format, &runner)?;
    let found = runner
        .run(py, |work| shutthebox::simulate_match(&strategy::borrowed(&players), rules, format, seed, games, work))?;
    Ok(match_simulation_of(py, found.games, found.wins, found.draws, Some(seed), &PyRules(rules), &PyFormat(format))?)
}

/// The result with these counts, so that sums of results get their statistics from the core too.
#[pyfunction(name = "_simulation_of")]
pub fn simulation_of<'py>(
    py: Python<'py>,
    histogram: Vec<(u64, u64)>,
    seed: Option<u64>,
    rules: &PyRules,
) -> PyResult<Any<'py>> {
    let mut it = Simulation::default();
    it.extend(histogram);
    let histogram = it.histogram().into_py_dict(py)?;
    let fields = (it.games(), it.mean(), it.standard_error(), it.shut_rate(), histogram, seed, PyRules(rules.0));
    write::result(py, "Simulation", fields)
}

/// Likewise, for matches.
#[pyfunction(name = "_match_simulation_of")]
pub fn match_simulation_of<'py>(
    py: Python<'py>,
    games: u64,
    wins: Vec<u64>,
    draws: Vec<u64>,
    seed: Option<u64>,
    rules: &PyRules,
    format: &PyFormat,
) -> PyResult<Any<'py>> {
    let it = MatchSimulation::new(games, wins.clone(), draws.clone());
    let (rules, format) = (PyRules(rules.0), PyFormat(format.0));
    let fields = (games, Tuple(wins), Tuple(draws), it.equity(), it.standard_error(), seed, rules, format);
    write::result(py, "MatchSimulation", fields)
}

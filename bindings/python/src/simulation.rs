//! `simulate` and `simulate_match`.

use std::collections::BTreeMap;
use std::ops::Range;

use pyo3::prelude::*;
use pyo3::types::IntoPyDict;
use shutthebox::{Format, MatchSimulation, Simulation};

use crate::error::Result;
use crate::format::{self, PyFormat};
use crate::read::{self, Any};
use crate::rules::{self, PyRules};
use crate::strategy;
use crate::work::LongCall;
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
    let (py, rules, call) = (strategy.py(), strategy::rules_for(rules, strategy)?, LongCall::new(threads, progress)?);
    let (games, seed) = (read_games(games, start)?, read::seed(py, seed)?);
    let player = strategy::read(strategy, rules, Format::SOLO)?;
    let found = call.run(py, |work| shutthebox::simulate(&*player, rules, seed, games, work))?;
    Ok(write_simulation(py, &found)?)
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
    let (py, call) = (strategies.py(), LongCall::new(threads, progress)?);
    let (games, seed) = (read_games(games, start)?, read::seed(py, seed)?);
    let players = strategy::read_seats(strategies, rules, format)?;
    let found = call
        .run(py, |work| shutthebox::simulate_match(&strategy::borrowed(&players), rules, format, seed, games, work))?;
    Ok(write_match_simulation(py, &found)?)
}

/// `one + other`, for results of `simulate`.
#[pyfunction(name = "_add_simulations")]
pub fn add_simulations<'py>(one: &Any<'py>, other: &Any<'_>) -> Result<Any<'py>> {
    let mut sum = read_simulation(one)?;
    sum.add(&read_simulation(other)?)?;
    Ok(write_simulation(one.py(), &sum)?)
}

/// `one + other`, for results of `simulate_match`.
#[pyfunction(name = "_add_match_simulations")]
pub fn add_match_simulations<'py>(one: &Any<'py>, other: &Any<'_>) -> Result<Any<'py>> {
    let mut sum = read_match_simulation(one)?;
    sum.add(&read_match_simulation(other)?)?;
    Ok(write_match_simulation(one.py(), &sum)?)
}

pub fn read_simulation(result: &Any<'_>) -> Result<Simulation> {
    let histogram: BTreeMap<u64, u64> = result.getattr("histogram")?.extract()?;
    Ok(Simulation::new(rules::read(Some(&result.getattr("rules")?))?, result.getattr("seed")?.extract()?, histogram)?)
}

pub fn read_match_simulation(result: &Any<'_>) -> Result<MatchSimulation> {
    let counts = |field| result.getattr(field)?.extract::<Vec<u64>>();
    let counted = MatchSimulation::new(
        rules::read(Some(&result.getattr("rules")?))?,
        format::read(Some(&result.getattr("format")?), Format::ROUNDS)?,
        result.getattr("seed")?.extract()?,
        result.getattr("games")?.extract()?,
        &counts("wins")?,
        &counts("draws")?,
    )?;
    Ok(match result.getattr("parts_drawn")?.extract::<Option<Vec<u64>>>()? {
        Some(parts) => counted.with_parts_drawn(&parts)?,
        None => counted,
    })
}

fn write_simulation<'py>(py: Python<'py>, it: &Simulation) -> PyResult<Any<'py>> {
    let (histogram, rules) = (it.histogram().into_py_dict(py)?, PyRules(*it.rules()));
    let fields = (it.games(), it.mean(), it.standard_error(), it.shut_rate(), histogram, it.seed(), rules);
    write::result(py, "Simulation", fields)
}

fn write_match_simulation<'py>(py: Python<'py>, it: &MatchSimulation) -> PyResult<Any<'py>> {
    let (wins, draws) = (Tuple(it.wins().to_vec()), Tuple(it.draws().to_vec()));
    let (rules, format) = (PyRules(*it.rules()), PyFormat(it.format()));
    let (shares, parts) = (Tuple(it.shares()), it.parts_drawn().map(|parts| Tuple(parts.to_vec())));
    let fields = (it.games(), wins, draws, it.equity(), it.standard_error(), it.seed(), rules, format, shares, parts);
    write::result(py, "MatchSimulation", fields)
}

//! `simulate` and `simulate_match`.

use std::ops::Range;

use pyo3::prelude::*;
use serde::de::DeserializeOwned;
use shutthebox::ErrorCode::InvalidArgument;
use shutthebox::{Error, Estimate, Format, MatchSimulation, Simulation};

use crate::error::Result;
use crate::read::{self, Any};
use crate::work::LongCall;
use crate::{results, strategy};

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
    write_simulation(py, &found)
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
    Ok(results::one(py, "MatchSimulation", &found)?)
}

/// `one + other`, for the data of two results of `simulate`.
#[pyfunction(name = "_add_simulations")]
pub fn add_simulations<'py>(one: &Any<'py>, other: &Any<'_>) -> Result<Any<'py>> {
    let mut sum: Simulation = read_result(one)?;
    sum.add(&read_result(other)?)?;
    write_simulation(one.py(), &sum)
}

/// `one + other`, for the data of two results of `simulate_match`.
#[pyfunction(name = "_add_match_simulations")]
pub fn add_match_simulations<'py>(one: &Any<'py>, other: &Any<'_>) -> Result<Any<'py>> {
    let mut sum: MatchSimulation = read_result(one)?;
    sum.add(&read_result(other)?)?;
    Ok(results::one(one.py(), "MatchSimulation", &sum)?)
}

/// Not `from_json`, since a histogram under `digits` scoring may be longer than its limit on text.
fn read_result<T: DeserializeOwned>(data: &Any<'_>) -> Result<T> {
    let refuse = |cause| Error::new(InvalidArgument, format!("cannot read the simulation: {cause}"));
    Ok(serde_json::from_str(&read::json(data, InvalidArgument)?).map_err(refuse)?)
}

fn write_simulation<'py>(py: Python<'py>, simulation: &Simulation) -> Result<Any<'py>> {
    Estimate::of_list(simulation.histogram().len() as u64, results::BYTES_AN_ENTRY).check_memory()?;
    Ok(results::one(py, "Simulation", simulation)?)
}

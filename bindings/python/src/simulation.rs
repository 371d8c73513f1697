//! `simulate` and `simulate_match`.

use std::ops::Range;

use pyo3::prelude::*;
use shutthebox::ErrorCode::InvalidArgument;
use shutthebox::{EachGame, Format, MatchSimulation, Simulation};

use crate::error::Result;
use crate::read::{self, Any};
use crate::run::Run;
use crate::work::LongCall;
use crate::{results, strategy, write};

fn read_games(games: &Any<'_>, start: Option<&Any<'_>>) -> Result<Range<u64>> {
    let start = read::optional(start, |start| read::unsigned(start, "start"))?.unwrap_or_default();
    Ok(start..start.saturating_add(read::unsigned(games, "games")?))
}

fn read_keep(keep: Option<&Any<'_>>) -> Result<bool> {
    Ok(read::optional(keep, |keep| read::flag(keep, "keep"))?.unwrap_or_default())
}

/// The result of a run, with each of its games.
fn with_each_game<'py>(run: &Any<'py>, EachGame { scores, winners, .. }: EachGame) -> Result<Any<'py>> {
    let scores = write::packed(run.py(), scores.into_iter().map(u64::to_ne_bytes))?;
    let winners = write::packed(run.py(), winners.into_iter().map(|won| [won.into()]))?;
    Ok(run.run_method("_keeping", (scores, winners))?)
}

/// Plays `games` solo games of `seed`, from index `start`, natively and in constant memory.
///
/// Game g has the dice of `Game(rules, seed=seed, index=g)`, so the result does not depend on the threads, and the
/// results of parts of a run add up, with `+` or `sum`, to exactly that of the whole. With a `position`, each game is
/// the rest of the mover's turn from there.
///
/// With `keep`, the result has each game's `scores` and `winners`, for up to 100 million games times seats. Each takes
/// 9 bytes, and 17 for a moment at the end of the call.
#[pyfunction]
#[pyo3(signature = (
    strategy, rules=None, *, games, seed=None, start=None, position=None, keep=None, threads=None, progress=None
))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn simulate<'py>(
    strategy: &Any<'py>,
    rules: Option<&Any<'_>>,
    games: &Any<'_>,
    seed: Option<&Any<'_>>,
    start: Option<&Any<'_>>,
    position: Option<&Any<'_>>,
    keep: Option<&Any<'_>>,
    threads: Option<&Any<'_>>,
    progress: Option<&Any<'_>>,
) -> Result<Any<'py>> {
    let from = strategy::start_of_turn(strategy, rules, position)?;
    let (py, call) = (strategy.py(), LongCall::new(threads, progress)?);
    let (games, seed) = (read_games(games, start)?, read::seed(py, seed)?);
    let player = strategy::read(strategy, *from.rules(), Format::SOLO)?;
    if read_keep(keep)? {
        let (found, each) = call.run(py, |work| shutthebox::simulate_each(&*player, &from, seed, games, work))?;
        return with_each_game(&results::one(py, "Simulation", &found)?, each);
    }
    let found = call.run(py, |work| shutthebox::simulate_from(&*player, &from, seed, games, work))?;
    Ok(results::one(py, "Simulation", &found)?)
}

/// As `simulate`, for matches with one strategy for each seat; "rounds" by default.
#[pyfunction]
#[pyo3(signature = (
    strategies, rules=None, format=None, *, games, seed=None, start=None, position=None, keep=None, threads=None,
    progress=None
))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn simulate_match<'py>(
    strategies: &Any<'py>,
    rules: Option<&Any<'_>>,
    format: Option<&Any<'_>>,
    games: &Any<'_>,
    seed: Option<&Any<'_>>,
    start: Option<&Any<'_>>,
    position: Option<&Any<'_>>,
    keep: Option<&Any<'_>>,
    threads: Option<&Any<'_>>,
    progress: Option<&Any<'_>>,
) -> Result<Any<'py>> {
    let from = strategy::start_of_match(strategies, rules, format, position)?;
    let (py, call) = (strategies.py(), LongCall::new(threads, progress)?);
    let (games, seed) = (read_games(games, start)?, read::seed(py, seed)?);
    let players = strategy::read_seats(strategies, *from.rules(), from.format())?;
    let seats = strategy::borrowed(&players);
    if read_keep(keep)? {
        let (found, each) = call.run(py, |work| shutthebox::simulate_match_each(&seats, &from, seed, games, work))?;
        return with_each_game(&results::one(py, "MatchSimulation", &found)?, each);
    }
    let found = call.run(py, |work| shutthebox::simulate_match_from(&seats, &from, seed, games, work))?;
    Ok(results::one(py, "MatchSimulation", &found)?)
}

/// The result of `simulate` that this JSON text or data stands for, with the games of `more` added.
#[pyfunction(name = "_read_simulation")]
pub fn read_simulation<'py>(data: &Any<'py>, more: Option<&Any<'_>>) -> Result<Any<'py>> {
    let mut sum = Simulation::from_json(&read::json(data, InvalidArgument)?)?;
    if let Some(more) = more {
        sum.add(&Simulation::from_json(&read::json(more, InvalidArgument)?)?)?;
    }
    Ok(results::one(data.py(), "Simulation", &sum)?)
}

/// The same for `simulate_match`.
#[pyfunction(name = "_read_match_simulation")]
pub fn read_match_simulation<'py>(data: &Any<'py>, more: Option<&Any<'_>>) -> Result<Any<'py>> {
    let mut sum = MatchSimulation::from_json(&read::json(data, InvalidArgument)?)?;
    if let Some(more) = more {
        sum.add(&MatchSimulation::from_json(&read::json(more, InvalidArgument)?)?)?;
    }
    Ok(results::one(data.py(), "MatchSimulation", &sum)?)
}

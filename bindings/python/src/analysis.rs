//! `play`, `evaluate`, `evaluate_match` and `review`.

use std::mem;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use serde::Serialize;
use shutthebox::{Estimate, EvaluationOptions, Format, Judge, Mistake, Objective, Position, Solver};

use crate::error::Result;
use crate::game::PyGame;
use crate::match_solver::PyMatchSolver;
use crate::objective;
use crate::position::PyPosition;
use crate::read::{self, Any};
use crate::results;
use crate::run::Run;
use crate::solver::PySolver;
use crate::strategy;
use crate::work::{LongCall, interruptible};
use crate::write;

/// Its position, and Python's objects around that.
const BYTES_A_MISTAKE: usize = size_of::<Mistake>() + 1024;
const FLOATS_AT_ONCE: usize = 1 << 16;

/// Plays `game` to its end, and returns it. Give one strategy for each seat, or one for all.
///
/// A strategy is a bot or its name, a solver, a `Strategy`, or any `fn(position)` that returns an action or a dict of
/// actions to probabilities. If one fails, the game is as it was before the call, but for what it wrote to `meta`.
#[pyfunction]
pub fn play<'py>(game: Bound<'py, PyGame>, strategies: &Any<'_>) -> Result<Bound<'py, PyGame>> {
    let mut copy = game.get().0.copy();
    let history_before = copy.history().to_vec();
    let players = strategy::read_seats(strategies, *copy.rules(), copy.format())?;
    LongCall::default().run(game.py(), |work| copy.prepare(&strategy::borrowed(&players), work))?;
    interruptible(|| copy.play(&strategy::borrowed(&players)))?;
    let mut played = game.get().0.lock();
    if played.history() != history_before {
        let message = "other code moved the game while play() was playing it; the game has those moves only";
        return Err(PyRuntimeError::new_err(message).into());
    }
    // The strategies may have written to it.
    *copy.meta_mut() = played.meta().clone();
    *played = copy;
    drop(played);
    Ok(game)
}

/// The exact result of a strategy over one turn: no sampling. The rules default to the strategy's own.
///
/// Its value, regret and mistakes are by an `objective`, `target` or `payoff` as `Solver` takes them. Without one, a
/// solver is judged by what it was solved for, and any other strategy by the score.
/// It lists the worst `mistakes`, ten by default. With `reach=True` it gives the chance to get to each box.
#[pyfunction]
#[pyo3(signature = (
    strategy, rules=None, *, objective=None, target=None, payoff=None, mistakes=None, reach=None, threads=None,
    progress=None
))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn evaluate<'py>(
    strategy: &Any<'py>,
    rules: Option<&Any<'_>>,
    objective: Option<&Any<'_>>,
    target: Option<&Any<'_>>,
    payoff: Option<&Any<'_>>,
    mistakes: Option<&Any<'_>>,
    reach: Option<&Any<'_>>,
    threads: Option<&Any<'_>>,
    progress: Option<&Any<'_>>,
) -> Result<Any<'py>> {
    let (py, rules, call) = (strategy.py(), strategy::rules_for(rules, strategy)?, LongCall::new(threads, progress)?);
    let (player, mut options) = (strategy::read(strategy, rules, Format::SOLO)?, EvaluationOptions::default());
    if let Some(most) = read::optional(mistakes, |most| read::unsigned(most, "the number of mistakes"))? {
        options.mistakes = usize::try_from(most).unwrap_or(usize::MAX);
    }
    options.reach = read::optional(reach, |reach| read::flag(reach, "reach"))?.unwrap_or(options.reach);
    options.objective = objective::read(&rules, objective, target, payoff)?;
    let mut found = call.run(py, |work| shutthebox::evaluate_with(&*player, rules, &options, work))?;
    // These two may be long, so they cross in pieces.
    let (mistakes, reach) = (mem::take(&mut found.mistakes), found.reach.take());
    let scores = Estimate::of_list(found.distribution.len() as u64, results::BYTES_AN_ENTRY);
    (scores + Estimate::of_list(mistakes.len() as u64, BYTES_A_MISTAKE)).check_memory()?;
    let mistakes = with_positions(py, "Mistake", &mistakes, |mistake| mistake.position)?;
    let reach = reach.map(|reach| float_array(py, &reach)).transpose()?.into_bound_py_any(py)?;
    Ok(results::with_attributes(py, "Evaluation", &found, &[("mistakes", mistakes), ("reach", reach)])?)
}

/// A tuple of results that each have the whole position, of which their data holds only a part.
fn with_positions<'py, T: Serialize>(
    py: Python<'py>,
    class: &str,
    rows: &[T],
    position_of: fn(&T) -> Position,
) -> PyResult<Any<'py>> {
    let with_position = |row| {
        let position = PyPosition(position_of(row)).into_bound_py_any(py)?;
        results::with_attributes(py, class, row, &[("position", position)])
    };
    write::Tuple(rows.iter().map(with_position).collect::<PyResult<_>>()?).into_bound_py_any(py)
}

/// An `array.array`, filled in pieces so that there is never a third copy.
fn float_array<'py>(py: Python<'py>, floats: &[f64]) -> Result<Any<'py>> {
    Estimate::of_list(floats.len() as u64, size_of::<f64>()).check_memory()?;
    let array = py.import("array")?.run_method("array", ("d",))?;
    for piece in floats.chunks(FLOATS_AT_ONCE) {
        array.run_method("frombytes", (write::float_bytes(py, piece.iter().copied())?,))?;
    }
    Ok(array)
}

/// The exact result of a match with one strategy for each seat; "rounds" by default.
#[pyfunction]
#[pyo3(signature = (strategies, rules=None, format=None, *, threads=None, progress=None))]
pub fn evaluate_match<'py>(
    strategies: &Any<'py>,
    rules: Option<&Any<'_>>,
    format: Option<&Any<'_>>,
    threads: Option<&Any<'_>>,
    progress: Option<&Any<'_>>,
) -> Result<Any<'py>> {
    let (rules, format) = (strategy::rules_for(rules, strategies)?, strategy::format_for(format, strategies)?);
    let (py, call) = (strategies.py(), LongCall::new(threads, progress)?);
    let players = strategy::read_seats(strategies, rules, format)?;
    let found = call.run(py, |work| shutthebox::evaluate_match(&strategy::borrowed(&players), rules, format, work))?;
    Ok(results::one(py, "MatchEvaluation", &found)?)
}

/// Each decision's loss and each roll's luck: in score, in a `Solver`'s objective, or with a `MatchSolver` in equity.
///
/// A match of three or more is judged in shares.
#[pyfunction]
#[pyo3(signature = (game, solver=None))]
pub fn review<'py>(game: &Bound<'py, PyGame>, solver: Option<&Any<'_>>) -> Result<Any<'py>> {
    let (py, game, in_score) = (game.py(), game.get().0.copy(), std::cell::OnceCell::new());
    let judge: Judge<'_> = match solver.map(|it| (it, it.cast::<PySolver>(), it.cast::<PyMatchSolver>())) {
        None => {
            let solver = LongCall::default().run(py, |work| Solver::with(*game.rules(), Objective::Score, work))?;
            in_score.get_or_init(|| solver).into()
        }
        Some((_, Ok(solver), _)) => (&solver.get().0).into(),
        Some((_, _, Ok(solver))) => (&solver.get().solver).into(),
        Some((other, ..)) => return Err(read::wrong_type("solver", "a Solver or a MatchSolver", other)),
    };
    let mut found = LongCall::default().run(py, |_| shutthebox::review(&game, judge))?;
    let steps = with_positions(py, "ReviewStep", &mem::take(&mut found.steps), |step| step.position)?;
    Ok(results::with_attributes(py, "Review", &found, &[("steps", steps)])?)
}

//! `play`, `evaluate`, `evaluate_match` and `review`.

use std::mem;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use shutthebox::{Advisor, Estimate, EvaluationOptions, Format, Judge, Mistake};

use crate::advisor::PyAdvisor;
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
/// A step of a review as data, with its whole position.
const BYTES_A_STEP: usize = 8192;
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
/// With a `position`, it follows the rest of the mover's turn from there.
#[pyfunction]
#[pyo3(signature = (
    strategy, rules=None, *, objective=None, target=None, payoff=None, mistakes=None, reach=None, position=None,
    threads=None, progress=None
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
    position: Option<&Any<'_>>,
    threads: Option<&Any<'_>>,
    progress: Option<&Any<'_>>,
) -> Result<Any<'py>> {
    let from = strategy::start_of_turn(strategy, rules, position)?;
    let (py, rules, call) = (strategy.py(), *from.rules(), LongCall::new(threads, progress)?);
    let (player, mut options) = (strategy::read(strategy, rules, Format::SOLO)?, EvaluationOptions::default());
    if let Some(most) = read::optional(mistakes, |most| read::unsigned(most, "the number of mistakes"))? {
        options.mistakes = usize::try_from(most).unwrap_or(usize::MAX);
    }
    options.reach = read::optional(reach, |reach| read::flag(reach, "reach"))?.unwrap_or(options.reach);
    options.position = Some(from);
    options.objective = objective::read(&rules, objective, target, payoff)?;
    let mut found = call.run(py, |work| shutthebox::evaluate_with(&*player, rules, &options, work))?;
    // These two may be long, so they cross in pieces.
    let (mistakes, reach) = (mem::take(&mut found.mistakes), found.reach.take());
    let mistakes = write_mistakes(py, &mistakes)?;
    let reach = reach.map(|reach| float_array(py, &reach)).transpose()?.into_bound_py_any(py)?;
    Ok(results::with_attributes(py, "Evaluation", &found, &[("mistakes", mistakes), ("reach", reach)])?)
}

/// Each has its whole position, of which its data holds only the box and the roll.
fn write_mistakes<'py>(py: Python<'py>, mistakes: &[Mistake]) -> Result<Any<'py>> {
    Estimate::of_list(mistakes.len() as u64, BYTES_A_MISTAKE).check_memory()?;
    let with_position = |mistake: &Mistake| {
        let position = PyPosition(mistake.position).into_bound_py_any(py)?;
        results::with_attributes(py, "Mistake", mistake, &[("position", position)])
    };
    Ok(write::Tuple(mistakes.iter().map(with_position).collect::<PyResult<_>>()?).into_bound_py_any(py)?)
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

/// The exact result of a match with one strategy for each seat; "rounds" by default, or the rest from a `position`.
#[pyfunction]
#[pyo3(signature = (strategies, rules=None, format=None, *, position=None, threads=None, progress=None))]
pub fn evaluate_match<'py>(
    strategies: &Any<'py>,
    rules: Option<&Any<'_>>,
    format: Option<&Any<'_>>,
    position: Option<&Any<'_>>,
    threads: Option<&Any<'_>>,
    progress: Option<&Any<'_>>,
) -> Result<Any<'py>> {
    let from = strategy::start_of_match(strategies, rules, format, position)?;
    let (py, call) = (strategies.py(), LongCall::new(threads, progress)?);
    let players = strategy::read_seats(strategies, *from.rules(), from.format())?;
    let found = call.run(py, |work| shutthebox::evaluate_match_from(&strategy::borrowed(&players), &from, work))?;
    Ok(results::one(py, "MatchEvaluation", &found)?)
}

/// Each decision's loss and each roll's luck. The judge is the game's `Advisor`: a match in shares, one player in score.
///
/// A `Solver` in its place judges each turn by its objective, and a `MatchSolver` judges a match exactly.
#[pyfunction]
#[pyo3(signature = (game, solver=None))]
pub fn review<'py>(game: &Bound<'py, PyGame>, solver: Option<&Any<'_>>) -> Result<Any<'py>> {
    let (py, game, judge) = (game.py(), game.get().0.copy(), solver.map(read_judge).transpose()?);
    Estimate::of_list(game.history().len() as u64, BYTES_A_STEP).check_memory()?;
    let found = LongCall::default().run(py, |_| match judge {
        Some(judge) => shutthebox::review(&game, judge),
        None => shutthebox::review(&game, &Advisor::shared(*game.rules(), game.format())?),
    })?;
    Ok(results::one(py, "Review", &found)?)
}

fn read_judge<'a>(judge: &'a Any<'_>) -> Result<Judge<'a>> {
    if let Ok(advisor) = judge.cast::<PyAdvisor>() {
        Ok((&advisor.get().0).into())
    } else if let Ok(solver) = judge.cast::<PySolver>() {
        Ok((&solver.get().0).into())
    } else if let Ok(solver) = judge.cast::<PyMatchSolver>() {
        Ok((&solver.get().solver).into())
    } else {
        Err(read::wrong_type("solver", "an Advisor, a Solver or a MatchSolver", judge))
    }
}

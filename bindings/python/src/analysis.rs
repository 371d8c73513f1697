//! `play`, `evaluate`, `evaluate_match` and `review`.

use pyo3::prelude::*;
use pyo3::types::IntoPyDict;
use shutthebox::{Estimate, EvaluationOptions, Format, Judge, Mistake, Objective, ReviewStep, Solver};

use crate::action::PyAction;
use crate::error::Result;
use crate::game::PyGame;
use crate::match_solver::PyMatchSolver;
use crate::objective;
use crate::position::PyPosition;
use crate::read::{self, Any};
use crate::run::Run;
use crate::solver::PySolver;
use crate::strategy;
use crate::work::{LongCall, interruptible};
use crate::write;

/// Its position, and Python's objects around that.
const BYTES_A_MISTAKE: usize = size_of::<Mistake>() + 512;
const FLOATS_AT_ONCE: usize = 1 << 16;

/// Plays `game` to its end, and returns it. Give one strategy for each seat, or one for all.
///
/// A strategy is a bot or its name, a solver, a `Strategy`, or any `fn(position)` that returns an action or a dict of
/// actions to probabilities. If one fails, the game is as it was before the call, but for what it wrote to `meta`.
#[pyfunction]
pub fn play<'py>(game: Bound<'py, PyGame>, strategies: &Any<'_>) -> Result<Bound<'py, PyGame>> {
    let mut copy = game.get().0.copy();
    let players = strategy::read_seats(strategies, *copy.rules(), copy.format())?;
    LongCall::default().run(game.py(), |work| copy.prepare(&strategy::borrowed(&players), work))?;
    interruptible(|| copy.play(&strategy::borrowed(&players)))?;
    let mut played = game.get().0.lock();
    // The strategies may have written to it.
    *copy.meta_mut() = played.meta().clone();
    *played = copy;
    drop(played);
    Ok(game)
}

/// The exact result of a strategy over one turn: no sampling. The rules default to the strategy's own.
///
/// Its value, regret and mistakes are by the score, or by an `objective`, `target` or `payoff` as `Solver` takes them.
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
    let found = call.run(py, |work| shutthebox::evaluate_with(&*player, rules, &options, work))?;
    let fields = (
        found.expected_score,
        found.shut_probability,
        found.distribution.into_py_dict(py)?,
        found.regret,
        write_mistakes(py, &found.mistakes)?,
        found.objective.name(),
        found.value,
        found.expected_rolls,
        found.reach.map(|reach| float_array(py, &reach)).transpose()?,
    );
    Ok(write::result(py, "Evaluation", fields)?)
}

fn write_mistakes<'py>(py: Python<'py>, mistakes: &[Mistake]) -> Result<write::Tuple<Any<'py>>> {
    Estimate::of_list(mistakes.len() as u64, BYTES_A_MISTAKE).check_memory()?;
    let fields =
        |it: &Mistake| (PyPosition(it.position), PyAction(it.action), PyAction(it.best), it.loss, it.probability);
    Ok(write::results(py, "Mistake", mistakes.iter().map(fields))?)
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
    let shares = write::Tuple(found.shares().to_vec());
    Ok(write::result(py, "MatchEvaluation", (found.win, found.draw, found.loss, found.equity(), shares))?)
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
    let found = LongCall::default().run(py, |_| shutthebox::review(&game, judge))?;
    let step = |it: &ReviewStep| {
        let faces = it.faces.map(write::faces);
        (
            PyPosition(it.position),
            it.had_choice,
            PyAction(it.action),
            PyAction(it.best),
            it.loss,
            faces,
            it.luck,
            it.value,
        )
    };
    let steps = write::results(py, "ReviewStep", found.steps.iter().map(step))?;
    let players =
        write::results(py, "PlayerReview", found.players.iter().map(|it| (it.start, it.luck, it.loss, it.result)))?;
    Ok(write::result(py, "Review", (found.unit, steps, players))?)
}

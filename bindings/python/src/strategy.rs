//! All that can stand for a player, and the game that it was made for.

use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};
use shutthebox::{Bot, Format, Rules, Strategy};

use crate::callback;
use crate::error::Result;
use crate::format::{self, PyFormat};
use crate::held::Held;
pub use crate::player::Player;
use crate::read::{self, Any};
use crate::rules::{self, PyRules};
use crate::run::{self, Run};

/// The name of a bot, a bot, either solver, a `Strategy`, an `rl.Agent`, or any `fn(position)`.
///
/// A named bot is solved by the call that it plays in.
pub fn read(strategy: &Any<'_>, rules: Rules, format: Format) -> Result<Player> {
    if strategy.is_instance_of::<PyString>() {
        Ok(Player::new(Bot::deferred(read::name(strategy, "the bot")?, rules, format)?, Held::default()))
    } else if let Some(as_player) = strategy.get_type().getattr_opt("_as_player")? {
        let player = as_player.run((strategy, PyRules(rules), PyFormat(format)))?;
        Ok(player.cast::<Player>().map_err(PyErr::from)?.get().clone())
    } else if strategy.is_callable() {
        callback::of_position(strategy)
    } else {
        Err(read::wrong_type("a strategy", "a bot or its name, a solver, a Strategy or a function", strategy))
    }
}

fn is_one_each(strategies: &Any<'_>) -> bool {
    strategies.is_instance_of::<PyList>() || strategies.is_instance_of::<PyTuple>()
}

/// The place of the first of `earlier` that equals `strategy`. One that cannot be compared has none.
fn twin_of(strategy: &Any<'_>, earlier: &[Any<'_>]) -> PyResult<Option<usize>> {
    let (py, operator) = (strategy.py(), strategy.py().import("operator")?);
    for (at, other) in earlier.iter().enumerate() {
        if unless_it_fails(py, operator.run_method("eq", (other, strategy)).and_then(|it| it.is_truthy()))?
            == Some(true)
        {
            return Ok(Some(at));
        }
    }
    Ok(None)
}

/// For a question that a strategy need not answer. Ctrl-C and `SystemExit` are no failure of the strategy's.
fn unless_it_fails<T>(py: Python<'_>, answer: PyResult<T>) -> PyResult<Option<T>> {
    match answer {
        Err(error) if error.is_instance_of::<PyException>(py) => Ok(None),
        answer => answer.map(Some),
    }
}

/// A list with one strategy for each seat, or one strategy for all of them. A name that repeats is solved once.
pub fn read_seats(strategies: &Any<'_>, rules: Rules, format: Format) -> Result<Vec<Player>> {
    if !is_one_each(strategies) {
        return Ok(vec![read(strategies, rules, format)?; format.players().into()]);
    }
    let given = read::list(strategies, "strategies", |strategy| Ok(strategy.clone()))?;
    let mut players: Vec<Player> = Vec::new();
    for strategy in &given {
        let twin = twin_of(strategy, &given[..players.len()])?;
        players.push(twin.map_or_else(|| read(strategy, rules, format), |twin| Ok(players[twin].clone()))?);
    }
    Ok(players)
}

pub fn borrowed(players: &[Player]) -> Vec<&dyn Strategy> {
    players.iter().map(|player| &**player).collect()
}

/// What the bots and solvers among `strategies` were made for.
fn made_for<'py, T: pyo3::PyTypeInfo>(strategies: &Any<'py>, field: &str) -> Result<Vec<Bound<'py, T>>> {
    let (py, mut found) = (strategies.py(), Vec::new());
    let each = is_one_each(strategies).then(|| read::list(strategies, "strategies", |it| Ok(it.clone())));
    for strategy in each.unwrap_or_else(|| Ok(vec![strategies.clone()]))? {
        let value = unless_it_fails(py, run::builtin(py, "getattr", (strategy, field, py.None())))?;
        found.extend(value.and_then(|value| value.cast_into().ok()));
    }
    Ok(found)
}

/// The given rules; else those that one of `strategies` was made for; else the classic ones.
pub fn rules_for(rules: Option<&Any<'_>>, strategies: &Any<'_>) -> Result<Rules> {
    rules::read(rules.or(made_for::<PyRules>(strategies, "rules")?.first().map(Bound::as_any)))
}

/// The given format; else the match that one of `strategies` was made for; else rounds.
pub fn format_for(format: Option<&Any<'_>>, strategies: &Any<'_>) -> Result<Format> {
    let own = made_for::<PyFormat>(strategies, "format")?.iter().map(|it| it.get().0).find(|it| it.players() > 1);
    format::read(format, own.unwrap_or(Format::ROUNDS))
}

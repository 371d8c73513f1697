//! All that can stand for a player, and the game that it was made for.

use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};
use shutthebox::{Bot, Error, ErrorCode, Format, Position, Rules, Strategy};

use crate::callback;
use crate::error::Result;
use crate::format::{self, PyFormat};
use crate::held::Held;
use crate::player::Player;
use crate::position;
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

/// Whether two seats have one object, or one bot's name.
fn are_twins(one: &Any<'_>, other: &Any<'_>) -> bool {
    match (one.cast::<PyString>(), other.cast::<PyString>()) {
        (Ok(one), Ok(other)) => one.to_string_lossy() == other.to_string_lossy(),
        _ => one.is(other),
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
        let twin = given[..players.len()].iter().position(|earlier| are_twins(earlier, strategy));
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
        match run::builtin(py, "getattr", (strategy, field, py.None())) {
            Ok(value) => found.extend(value.cast_into().ok()),
            // A strategy need not answer this. Ctrl-C and `SystemExit` are no failure of its own.
            Err(error) if error.is_instance_of::<PyException>(py) => {}
            Err(error) => return Err(error.into()),
        }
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

/// Where a solo analysis starts: at the `position`, or else at the full box.
pub fn start_of_turn(strategy: &Any<'_>, rules: Option<&Any<'_>>, position: Option<&Any<'_>>) -> Result<Position> {
    match position {
        Some(position) => given_start(position, rules, None),
        None => Ok(Position::start(rules_for(rules, strategy)?, Format::SOLO)),
    }
}

/// Where the analysis of a match starts: at the `position`, or else before the first roll.
pub fn start_of_match(
    strategies: &Any<'_>,
    rules: Option<&Any<'_>>,
    format: Option<&Any<'_>>,
    position: Option<&Any<'_>>,
) -> Result<Position> {
    match position {
        Some(position) => given_start(position, rules, format),
        None => Ok(Position::start(rules_for(rules, strategies)?, format_for(format, strategies)?)),
    }
}

/// A position has its rules and its format, so any that are given beside it must be those.
fn given_start(position: &Any<'_>, rules: Option<&Any<'_>>, format: Option<&Any<'_>>) -> Result<Position> {
    let start = position::read(position)?;
    if (rules.is_some() && rules::read(rules)? != *start.rules())
        || format::read(format, start.format())? != start.format()
    {
        let message = "the position has other rules or another format than those given; leave them out";
        return Err(Error::new(ErrorCode::InvalidPosition, message).into());
    }
    Ok(start)
}

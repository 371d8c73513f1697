//! `Strategy`, and all else that can stand for a player.

use std::ops::Deref;
use std::sync::Arc;

use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};
use shutthebox::{Bot, Format, Level, Rules, Strategy, Tabulated};

use crate::bot::PyBot;
use crate::callback::{OfBox, OfPosition};
use crate::error::Result;
use crate::format::{self, PyFormat};
use crate::held::{Held, Visited};
use crate::locked::Locked;
use crate::match_solver::PyMatchSolver;
use crate::read::{self, Any};
use crate::rules::{self, PyRules};
use crate::run::{self, Run};
use crate::solver::PySolver;
use crate::write::{Call, copies_are_itself};

/// A strategy for the core, with the Python objects that it needs.
#[derive(Clone)]
pub struct Player {
    pub strategy: Arc<dyn Strategy>,
    pub held: Held,
}

impl Deref for Player {
    type Target = dyn Strategy;

    fn deref(&self) -> &Self::Target {
        &*self.strategy
    }
}

/// Tables are kept for this many sets of rules, the most recently made.
const TABLES_KEPT: usize = 4;

/// A strategy that sees its own box only. It is asked once about every box and roll, and then runs natively.
///
/// tiles(open, roll, moves) returns one of `moves`. `roll` is the total, or if `rules.faces_matter` the sorted faces.
/// dice(open, options) returns one of `options`; without it, all the dice are rolled.
/// Either may return a dict of choices to probabilities. Neither may depend on anything but its arguments.
#[pyclass(name = "Strategy", module = "shutthebox", frozen)]
pub struct PyStrategy {
    /// The function that chooses tiles.
    #[pyo3(get)]
    tiles: Py<PyAny>,
    /// The function that chooses the number of dice, or None.
    #[pyo3(get)]
    dice: Option<Py<PyAny>>,
    tables: Locked<Vec<(Rules, Arc<dyn Strategy>)>>,
}

#[pymethods]
impl PyStrategy {
    #[new]
    #[pyo3(signature = (tiles, dice=None))]
    fn new(tiles: &Any<'_>, dice: Option<&Any<'_>>) -> Result<Self> {
        let dice = read::optional(dice, |dice| read::callable(dice, "dice"))?.map(Bound::unbind);
        Ok(Self { tiles: read::callable(tiles, "tiles")?.unbind(), dice, tables: Locked::new(Vec::new()) })
    }

    fn __eq__(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        self.functions(py)?.eq(other.functions(py)?)
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        self.functions(py)?.hash()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        self.call(py)?.repr()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        self.call(py)?.reduce()
    }

    fn __traverse__(&self, visit: pyo3::PyVisit<'_>) -> Visited {
        visit.call(&self.tiles).and_then(|()| visit.call(&self.dice))
    }
}

copies_are_itself!(PyStrategy);

impl PyStrategy {
    fn functions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (&self.tiles, &self.dice).into_pyobject(py)
    }

    fn call<'py>(&self, py: Python<'py>) -> PyResult<Call<'py>> {
        Call::of::<Self>(py).kwarg("tiles", true, &self.tiles)?.kwarg("dice", self.dice.is_some(), &self.dice)
    }

    fn for_rules(&self, py: Python<'_>, rules: Rules, held: &mut Held) -> Result<Arc<dyn Strategy>> {
        if let Some((_, table)) = self.tables.lock().iter().find(|(kept, _)| *kept == rules) {
            return Ok(Arc::clone(table));
        }
        let functions = OfBox {
            tiles: held.hold(self.tiles.bind(py)),
            dice: self.dice.as_ref().map(|dice| held.hold(dice.bind(py))),
        };
        if !Tabulated::supports(rules) {
            return Ok(Arc::new(functions));
        }
        let table: Arc<dyn Strategy> = Arc::new(Tabulated::new(rules, &functions)?);
        let mut tables = self.tables.lock();
        tables.insert(0, (rules, Arc::clone(&table)));
        tables.truncate(TABLES_KEPT);
        Ok(table)
    }
}

/// The name of a bot, a bot, either solver, a `Strategy`, an `rl.Agent`, or any `fn(position)`.
///
/// A named bot is solved by the call that it plays in.
pub fn read(strategy: &Any<'_>, rules: Rules, format: Format) -> Result<Player> {
    let mut held = Held::default();
    let strategy: Arc<dyn Strategy> = if strategy.is_instance_of::<PyString>() {
        let level: Level = read::name(strategy, "the bot")?;
        Arc::new(Bot::deferred(level, rules, format)?)
    } else if let Ok(bot) = strategy.cast::<PyBot>() {
        Arc::new(bot.get().0.clone())
    } else if let Ok(solver) = strategy.cast::<PySolver>() {
        Arc::new(solver.get().0.clone())
    } else if let Ok(solver) = strategy.cast::<PyMatchSolver>() {
        held.hold(strategy);
        Arc::new(solver.get().solver.clone())
    } else if let Ok(functions) = strategy.cast::<PyStrategy>() {
        functions.get().for_rules(strategy.py(), rules, &mut held)?
    } else if let Some(agent) = crate::rl::agent::read(strategy, rules, format, &mut held)? {
        agent
    } else if strategy.is_callable() {
        Arc::new(OfPosition(held.hold(strategy)))
    } else {
        return Err(read::wrong_type("a strategy", "a bot or its name, a solver, a Strategy or a function", strategy));
    };
    Ok(Player { strategy, held })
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

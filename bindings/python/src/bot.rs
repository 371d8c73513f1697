//! `Bot`.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use shutthebox::{Bot, Format, Strategy};

use crate::action::PyAction;
use crate::error::Result;
use crate::format::{self, PyFormat};
use crate::game::PyGame;
use crate::position;
use crate::read::{self, Any};
use crate::rules::{self, PyRules};
use crate::work::LongCall;
use crate::write::{Call, copies_are_itself};

/// A computer player, one of `BOTS`. It solves its rules, or refuses them, here and not at its first move.
///
/// easy: any legal action. greedy: the first in canonical order. medium: the best chance that the next roll has an
/// answer. hard: the lowest expected score. perfect: the highest equity in `format`, against a perfect opponent.
/// Without a `seed`, it draws from the seed of the game that it plays.
#[pyclass(name = "Bot", module = "shutthebox", frozen, eq)]
#[derive(PartialEq)]
pub struct PyBot(pub Bot);

#[pymethods]
impl PyBot {
    #[new]
    #[pyo3(signature = (level, rules=None, format=None, *, seed=None, threads=None, progress=None))]
    fn new(
        level: &Any<'_>,
        rules: Option<&Any<'_>>,
        format: Option<&Any<'_>>,
        seed: Option<&Any<'_>>,
        threads: Option<&Any<'_>>,
        progress: Option<&Any<'_>>,
    ) -> Result<Self> {
        let (py, level) = (level.py(), read::name(level, "the bot")?);
        let (rules, format) = (rules::read(rules)?, format::read(format, Format::SOLO)?);
        let seed = read::optional(seed, read::given_seed)?;
        let bot = LongCall::new(threads, progress)?.run(py, |work| Bot::with(level, rules, format, work))?;
        Ok(Self(seed.into_iter().fold(bot, Bot::seeded)))
    }

    /// How well it plays: one of `BOTS`.
    #[getter]
    fn level(&self) -> &'static str {
        self.0.level().name()
    }

    /// The rules that it plays by.
    #[getter]
    fn rules(&self) -> PyRules {
        PyRules(*self.0.rules())
    }

    /// The format that it was made for. Only the perfect bot is bound to it.
    #[getter]
    fn format(&self) -> PyFormat {
        PyFormat(self.0.format())
    }

    /// Its own seed, or None if it draws from the game's.
    #[getter]
    fn seed(&self) -> Option<u64> {
        self.0.seed()
    }

    /// The action that it takes now. For a bare position, which has no seed to draw from, see `policy`.
    fn choose(&self, game: &PyGame) -> Result<PyAction> {
        Ok(PyAction(self.0.choose(&game.0.lock())?))
    }

    /// Chooses one action, applies it and returns it.
    fn play(&self, game: &PyGame) -> Result<PyAction> {
        Ok(PyAction(self.0.play(&mut game.0.lock())?))
    }

    /// Each action that it may take in a game or position, with its probability.
    fn policy<'py>(&self, game: &Any<'py>) -> Result<Bound<'py, PyDict>> {
        let policy = position::read(game)?.ask(&self.0)?;
        let weights = policy.actions().iter().map(|&(action, probability)| (PyAction(action), probability));
        Ok(pyo3::types::IntoPyDict::into_py_dict(weights, game.py())?)
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        (self.level(), self.rules(), self.format(), self.seed()).into_pyobject(py)?.hash()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        self.call(py)?.repr()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        self.call(py)?.reduce()
    }
}

copies_are_itself!(PyBot);

impl PyBot {
    fn call<'py>(&self, py: Python<'py>) -> PyResult<Call<'py>> {
        let call = Call::of::<Self>(py).arg(self.level())?.arg(self.rules())?.arg(self.format())?;
        call.kwarg("seed", self.seed().is_some(), self.seed())
    }
}

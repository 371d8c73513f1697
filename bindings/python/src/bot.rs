//! `Bot`.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use shutthebox::{Bot, Format, Strategy};

use crate::action::PyAction;
use crate::call::{Call, Immutable, immutable};
use crate::error::Result;
use crate::format::{self, PyFormat};
use crate::game::PyGame;
use crate::held::Held;
use crate::player::Player;
use crate::position;
use crate::read::{self, Any};
use crate::rules::{self, PyRules};
use crate::work::LongCall;

/// A computer player, one of `BOTS`. It solves its rules, or refuses them, here and not at its first move.
///
/// easy: any legal action. greedy: the first in canonical order. medium: the best chance that the next roll has an
/// answer. hard: the lowest expected score. perfect: the highest equity in `format`, against a perfect opponent.
/// expert: the advisor's choice, in any `format`. With a `skill` below 1 it errs at random, and at 0 it plays as easy.
/// It draws from the seed of the game that it plays, mixed with its own `seed` if it has one.
#[pyclass(name = "Bot", module = "shutthebox", frozen, eq)]
#[derive(PartialEq)]
pub struct PyBot(pub Bot);

#[pymethods]
impl PyBot {
    #[new]
    #[pyo3(signature = (level, rules=None, format=None, *, seed=None, skill=None, threads=None, progress=None))]
    fn new(
        level: &Any<'_>,
        rules: Option<&Any<'_>>,
        format: Option<&Any<'_>>,
        seed: Option<&Any<'_>>,
        skill: Option<&Any<'_>>,
        threads: Option<&Any<'_>>,
        progress: Option<&Any<'_>>,
    ) -> Result<Self> {
        let (py, level) = (level.py(), read::name(level, "the bot")?);
        let (rules, format) = (rules::read(rules)?, format::read(format, Format::SOLO)?);
        let seed = read::optional(seed, read::given_seed)?;
        let skill = read::optional(skill, |skill| read::float(skill, "the skill"))?;
        let with_skill = |bot| skill.into_iter().try_fold(bot, Bot::with_skill);
        // A wrong skill is refused before any solving.
        with_skill(Bot::deferred(level, rules, format)?)?;
        let bot = LongCall::new(threads, progress)?.run(py, |work| Bot::with(level, rules, format, work))?;
        Ok(Self(seed.into_iter().fold(with_skill(bot)?, Bot::seeded)))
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

    /// The format that it was made for. Only the perfect and the expert bot are bound to it.
    #[getter]
    fn format(&self) -> PyFormat {
        PyFormat(self.0.format())
    }

    /// Its own seed, or None if it draws from the game's alone.
    #[getter]
    fn seed(&self) -> Option<u64> {
        self.0.seed()
    }

    /// The skill of an expert, from 0 to 1; None for the other bots.
    #[getter]
    fn skill(&self) -> Option<f64> {
        self.0.skill()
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

    fn _as_player(&self, _rules: &Any<'_>, _format: &Any<'_>) -> Player {
        Player::new(self.0.clone(), Held::default())
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        (self.level(), self.rules(), self.format(), self.seed()).into_pyobject(py)?.hash()
    }
}

immutable!(PyBot);

impl Immutable for PyBot {
    fn shown_call<'py>(&self, py: Python<'py>) -> PyResult<Call<'py>> {
        let call = Call::of::<Self>(py).arg(self.level())?.arg(self.rules())?.arg(self.format())?;
        let call = call.kwarg("seed", self.seed().is_some(), py.Ellipsis())?;
        call.kwarg("skill", self.skill().is_some_and(|skill| skill < 1.0), self.skill())
    }

    fn whole_call<'py>(&self, py: Python<'py>) -> PyResult<Call<'py>> {
        self.shown_call(py)?.kwarg("seed", true, self.seed())
    }
}

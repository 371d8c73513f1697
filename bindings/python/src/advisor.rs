//! `Advisor`.

use pyo3::prelude::*;
use shutthebox::{Advisor, Format, Position};

use crate::call::{Call, Immutable, immutable};
use crate::error::Result;
use crate::format::{self, PyFormat};
use crate::held::Held;
use crate::player::Player;
use crate::read::{self, Any};
use crate::rules::{self, PyRules};
use crate::work::LongCall;
use crate::write::Tuple;
use crate::{position, results};

/// Shares, hints and their reasons in any game, at once; "solo" by default. It can judge a review, and take a seat.
///
/// It is `exact` where the game is cheap to solve, and else goes by the expert's values.
#[pyclass(name = "Advisor", module = "shutthebox", frozen)]
pub struct PyAdvisor(pub Advisor);

#[pymethods]
impl PyAdvisor {
    #[new]
    #[pyo3(signature = (rules=None, format=None, *, threads=None, progress=None))]
    fn new(
        py: Python<'_>,
        rules: Option<&Any<'_>>,
        format: Option<&Any<'_>>,
        threads: Option<&Any<'_>>,
        progress: Option<&Any<'_>>,
    ) -> Result<Self> {
        let (rules, format) = (rules::read(rules)?, format::read(format, Format::SOLO)?);
        LongCall::new(threads, progress)?.run(py, |work| Advisor::with(rules, format, work)).map(Self)
    }

    /// Whether an advisor for this game is exact. It costs nothing to ask.
    #[staticmethod]
    #[pyo3(signature = (rules=None, format=None))]
    fn is_exact_for(rules: Option<&Any<'_>>, format: Option<&Any<'_>>) -> Result<bool> {
        Ok(Advisor::is_exact_for(rules::read(rules)?, format::read(format, Format::SOLO)?))
    }

    /// The rules that it advises on.
    #[getter]
    fn rules(&self) -> PyRules {
        PyRules(*self.0.rules())
    }

    /// The format that it advises on.
    #[getter]
    fn format(&self) -> PyFormat {
        PyFormat(self.0.format())
    }

    /// Whether its values are those of perfect play. If not, they assume this turn as advised and then the hard bot.
    #[getter]
    fn exact(&self) -> bool {
        self.0.is_exact()
    }

    /// Each seat's chance to win, a win among k counting 1/k, in a game or position; at the start by default.
    #[pyo3(signature = (game=None))]
    fn shares(&self, py: Python<'_>, game: Option<&Any<'_>>) -> Result<Tuple<f64>> {
        let start = Position::start(*self.0.rules(), self.0.format());
        let position = read::optional(game, position::read)?.unwrap_or(start);
        LongCall::default().run(py, |_| self.0.shares(&position)).map(Tuple)
    }

    /// Ranks the decision that a game or position is at: by the mover's share or, alone, by the expected score.
    fn hint<'py>(&self, game: &Any<'py>) -> Result<Any<'py>> {
        let (py, position) = (game.py(), position::read(game)?);
        Ok(results::hint(py, "Choice", &LongCall::default().run(py, |_| self.0.hint(&position))?)?)
    }

    /// The choices of `hint`, each with its severity, what follows from it, and a sentence that says why.
    fn explain<'py>(&self, game: &Any<'py>) -> Result<Any<'py>> {
        let (py, position) = (game.py(), position::read(game)?);
        Ok(results::hint(py, "Advice", &LongCall::default().run(py, |_| self.0.explain(&position))?)?)
    }

    fn _as_player(&self, _rules: &Any<'_>, _format: &Any<'_>) -> Player {
        Player::new(self.0.clone(), Held::default())
    }

    fn __eq__(&self, other: &Self) -> bool {
        (self.rules(), self.format()) == (other.rules(), other.format())
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        (self.rules(), self.format()).into_pyobject(py)?.hash()
    }
}

immutable!(PyAdvisor);

impl Immutable for PyAdvisor {
    fn shown_call<'py>(&self, py: Python<'py>) -> PyResult<Call<'py>> {
        Call::of::<Self>(py).arg(self.rules())?.arg(self.format())
    }
}

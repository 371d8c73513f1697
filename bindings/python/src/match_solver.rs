//! `MatchSolver`.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use shutthebox::{ErrorCode, Estimate, Format, MatchSolver, Position};

use crate::call::{Call, Immutable, immutable};
use crate::error::Result;
use crate::format::{self, PyFormat};
use crate::held::{Held, Visited};
use crate::player::Player;
use crate::read::{self, Any};
use crate::results;
use crate::rules::{self, PyRules};
use crate::work::{LongCall, interruptible};
use crate::write::Tuple;
use crate::{position, strategy};

/// Exact shares and ranked choices at any point of a match; "rounds" by default.
///
/// Each seat plays for its share: its chance to win, a win among k counting 1/k.
/// All play perfectly or, given an `opponent`, `seat` (0 by default) plays the best reply to that strategy.
/// A game beyond the limits is refused at once; `supports` tells beforehand.
#[pyclass(name = "MatchSolver", module = "shutthebox", frozen)]
pub struct PyMatchSolver {
    pub solver: MatchSolver,
    /// The known strategy as it was given, or None.
    #[pyo3(get)]
    opponent: Option<Py<PyAny>>,
    held: Held,
}

#[pymethods]
impl PyMatchSolver {
    #[new]
    #[pyo3(signature = (rules=None, format=None, *, opponent=None, seat=None, threads=None, progress=None))]
    fn new(
        py: Python<'_>,
        rules: Option<&Any<'_>>,
        format: Option<&Any<'_>>,
        opponent: Option<&Any<'_>>,
        seat: Option<&Any<'_>>,
        threads: Option<&Any<'_>>,
        progress: Option<&Any<'_>>,
    ) -> Result<Self> {
        let (format, call) = (format::read(format, Format::ROUNDS)?, LongCall::new(threads, progress)?);
        let seat = read::optional(seat, |seat| read::int(seat, "the seat", ErrorCode::InvalidArgument))?;
        let mut held = Held::default();
        let solver = match (opponent, seat) {
            (None, None) => {
                let rules = rules::read(rules)?;
                call.run(py, |work| MatchSolver::with(rules, format, work))
            }
            (None, Some(_)) => Err(PyTypeError::new_err("seat goes with opponent: it is the seat that replies").into()),
            (Some(opponent), seat) => {
                let rules = strategy::rules_for(rules, opponent)?;
                Estimate::check_best_reply(&rules, format)?;
                let opponent = strategy::read(opponent, rules, format)?;
                held = opponent.held;
                call.run(py, |work| MatchSolver::best_reply(rules, format, opponent.strategy, seat.unwrap_or(0), work))
            }
        };
        Ok(Self { solver: solver?, opponent: opponent.map(|opponent| opponent.clone().unbind()), held })
    }

    /// Whether this game can be solved. It costs nothing to ask.
    #[staticmethod]
    #[pyo3(signature = (rules=None, format=None))]
    fn supports(rules: Option<&Any<'_>>, format: Option<&Any<'_>>) -> Result<bool> {
        Ok(MatchSolver::supports(rules::read(rules)?, format::read(format, Format::ROUNDS)?))
    }

    /// The rules that were solved.
    #[getter]
    fn rules(&self) -> PyRules {
        PyRules(*self.solver.rules())
    }

    /// The format that was solved.
    #[getter]
    fn format(&self) -> PyFormat {
        PyFormat(self.solver.format())
    }

    /// The seat that replies to the opponent, or None if both play perfectly.
    #[getter]
    fn seat(&self) -> Option<u8> {
        self.solver.seat()
    }

    /// The share of the seat that replies to the opponent, or else of seat 0, in a game or position or at the start.
    #[pyo3(signature = (game=None))]
    fn value(&self, game: Option<&Any<'_>>) -> Result<f64> {
        let position = self.position_or_start(game)?;
        Ok(interruptible(|| self.solver.value(&position))?)
    }

    /// Each seat's chance to win, a win among k counting 1/k, in a game or position; at the start by default.
    #[pyo3(signature = (game=None))]
    fn shares(&self, game: Option<&Any<'_>>) -> Result<Tuple<f64>> {
        let position = self.position_or_start(game)?;
        Ok(Tuple(interruptible(|| self.solver.shares(&position))?))
    }

    /// Ranks the decision that a game or position is at, by the mover's share. Empty once it is over.
    fn hint<'py>(&self, game: &Any<'py>) -> Result<Any<'py>> {
        let position = position::read(game)?;
        Ok(results::hint(game.py(), "Choice", &interruptible(|| self.solver.hint(&position))?)?)
    }

    fn _as_player(this: &Bound<'_, Self>, _rules: &Any<'_>, _format: &Any<'_>) -> Player {
        let mut held = Held::default();
        held.hold(this);
        Player::new(this.get().solver.clone(), held)
    }

    fn __eq__(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        self.question(py)?.eq(other.question(py)?)
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        self.question(py)?.hash()
    }

    fn __traverse__(&self, visit: pyo3::PyVisit<'_>) -> Visited {
        visit.call(&self.opponent).and_then(|()| self.held.visit(&visit))
    }
}

immutable!(PyMatchSolver);

impl PyMatchSolver {
    fn position_or_start(&self, game: Option<&Any<'_>>) -> Result<Position> {
        let start = Position::start(*self.solver.rules(), self.solver.format());
        Ok(read::optional(game, position::read)?.unwrap_or(start))
    }

    fn question<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, pyo3::types::PyTuple>> {
        (self.rules(), self.format(), &self.opponent, self.seat()).into_pyobject(py)
    }
}

impl Immutable for PyMatchSolver {
    fn shown_call<'py>(&self, py: Python<'py>) -> PyResult<Call<'py>> {
        let (call, replies) = (Call::of::<Self>(py).arg(self.rules())?.arg(self.format())?, self.opponent.is_some());
        call.kwarg("opponent", replies, &self.opponent)?.kwarg("seat", replies, self.seat())
    }
}

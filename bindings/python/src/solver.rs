//! `Solver`.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyMemoryView, PyType};
use shutthebox::{Estimate, Objective, Solver, Tiles};

use crate::call::{Call, Immutable, immutable};
use crate::error::Result;
use crate::held::Held;
use crate::objective;
use crate::player::Player;
use crate::position;
use crate::read::{self, Any};
use crate::results;
use crate::rules::{self, PyRules};
use crate::run::Run;
use crate::table;
use crate::work::LongCall;
use crate::write;

/// Exact best play for one turn, from every box; immutable, and safe to share between threads.
///
/// It plays for the lowest expected score, or for one of:
/// objective="shut": the highest chance to shut the box.
/// target=n: the highest chance of a score of n or less.
/// payoff=fn(open): the lowest expected value of `fn` of the final box.
///
/// `threads` defaults to every core. `progress(fraction)` is called now and then, and cancels by returning False.
#[pyclass(name = "Solver", module = "shutthebox", frozen, eq)]
#[derive(PartialEq)]
pub struct PySolver(pub Solver);

#[pymethods]
impl PySolver {
    #[new]
    #[pyo3(signature = (rules=None, objective=None, *, target=None, payoff=None, threads=None, progress=None))]
    fn new(
        py: Python<'_>,
        rules: Option<&Any<'_>>,
        objective: Option<&Any<'_>>,
        target: Option<&Any<'_>>,
        payoff: Option<&Any<'_>>,
        threads: Option<&Any<'_>>,
        progress: Option<&Any<'_>>,
    ) -> Result<Self> {
        let (rules, call) = (rules::read(rules)?, LongCall::new(threads, progress)?);
        let objective = objective::read(&rules, objective, target, payoff)?.unwrap_or(Objective::Score);
        call.run(py, |work| Solver::with(rules, objective, work)).map(Self)
    }

    /// The rules that were solved.
    #[getter]
    fn rules(&self) -> PyRules {
        PyRules(*self.0.rules())
    }

    /// What they were solved for: "score", "shut", "target" or "payoff".
    #[getter]
    fn objective(&self) -> &'static str {
        self.0.objective().name()
    }

    /// The score to reach, or None for another objective.
    #[getter]
    fn target(&self) -> Option<u64> {
        if let Objective::Target(target) = self.0.objective() { Some(*target) } else { None }
    }

    /// The value of a box before the roll; of the full box by default.
    #[pyo3(signature = (open=None))]
    fn value(&self, open: Option<&Any<'_>>) -> Result<f64> {
        Ok(self.0.value(self.open_or_full(open)?)?)
    }

    /// The value as a Fraction, worked out anew in whole numbers, for up to 16 open tiles.
    #[pyo3(signature = (open=None))]
    fn exact_value<'py>(&self, py: Python<'py>, open: Option<&Any<'_>>) -> Result<Any<'py>> {
        let open = self.open_or_full(open)?;
        let fraction = LongCall::default().run(py, |_| self.0.exact_value(open))?;
        Ok(py.import("fractions")?.run_method("Fraction", (fraction.to_string(),))?)
    }

    /// Every box's value as a read-only table, indexed by `rules.index(open)`. `numpy.asarray` takes it without a copy.
    fn values<'py>(&self, py: Python<'py>) -> Result<Any<'py>> {
        Estimate::of_list(self.0.rules().box_count() as u64, size_of::<f64>()).check_memory()?;
        Ok(PyMemoryView::from(write::float_bytes(py, self.0.values())?.as_any())?.run_method("cast", ("d",))?)
    }

    /// The whole strategy, as the command's `table` prints it: a dict of the lists "open", "roll", "action" and "value".
    ///
    /// An empty cell is None. `pandas.DataFrame` and `polars.DataFrame` take it as it is.
    fn table<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyDict>> {
        table::columns(py, &self.0, 0..self.0.rules().box_count())
    }

    /// The part of the table for the boxes from `start` to before `stop`, which the command streams as CSV.
    fn _table_columns<'py>(&self, py: Python<'py>, start: usize, stop: usize) -> Result<Bound<'py, PyDict>> {
        table::columns(py, &self.0, start..stop)
    }

    /// That part as rows of tiles, roll, action and value, which the command streams as JSON.
    fn _table_rows<'py>(&self, py: Python<'py>, start: usize, stop: usize) -> PyResult<Vec<Any<'py>>> {
        table::rows(py, &self.0, start..stop)
    }

    /// Every answer to `roll`, a total or the faces, best first. Empty if the roll is blocked.
    fn rank_moves<'py>(&self, open: &Any<'py>, roll: &Any<'_>) -> Result<Any<'py>> {
        Ok(results::hint(open.py(), "Choice", &self.0.rank_moves(read::tiles(open)?, read::throw(roll)?)?)?)
    }

    /// Every allowed number of dice, best first.
    fn rank_dice<'py>(&self, open: &Any<'py>) -> Result<Any<'py>> {
        Ok(results::hint(open.py(), "Choice", &self.0.rank_dice(read::tiles(open)?)?)?)
    }

    /// Ranks the decision that a game or position is at, for the mover's turn alone. Empty once it is over.
    fn hint<'py>(&self, game: &Any<'py>) -> Result<Any<'py>> {
        Ok(results::hint(game.py(), "Choice", &self.0.hint(&position::read(game)?)?)?)
    }

    #[classmethod]
    fn _from_payoffs(class: &Bound<'_, PyType>, rules: &PyRules, payoffs: Vec<f64>) -> Result<Self> {
        LongCall::default()
            .run(class.py(), |work| Solver::with(rules.0, Objective::Payoff(payoffs.into()), work))
            .map(Self)
    }

    fn _as_player(&self, _rules: &Any<'_>, _format: &Any<'_>) -> Player {
        Player::new(self.0.clone(), Held::default())
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        (self.rules(), self.objective(), self.target()).into_pyobject(py)?.hash()
    }
}

immutable!(PySolver);

impl PySolver {
    fn open_or_full(&self, open: Option<&Any<'_>>) -> Result<Tiles> {
        Ok(read::optional(open, read::tiles)?.unwrap_or(self.0.rules().tiles()))
    }
}

impl Immutable for PySolver {
    fn shown_call<'py>(&self, py: Python<'py>) -> PyResult<Call<'py>> {
        let objective = self.0.objective();
        Call::of::<Self>(py)
            .arg(self.rules())?
            .kwarg("objective", *objective == Objective::Shut, objective.name())?
            .kwarg("target", self.target().is_some(), self.target())?
            .kwarg("payoff", matches!(objective, Objective::Payoff(_)), py.Ellipsis())
    }

    /// A pickle holds the question, and solves it again when it is loaded.
    fn whole_call<'py>(&self, py: Python<'py>) -> PyResult<Call<'py>> {
        let Objective::Payoff(payoffs) = self.0.objective() else { return self.shown_call(py) };
        Call::of::<Self>(py).method("_from_payoffs")?.arg(self.rules())?.arg(&**payoffs)
    }
}

//! Python's agents as strategies, and strategies as agents.

use std::sync::Arc;

use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use shutthebox::rl::{AgentStrategy, Answers, Task};
use shutthebox::{Error, ErrorCode, Estimate, Format, Game, Position, Rules, Strategy};

use super::optimal::PyOptimal;
use super::task::PyTask;
use super::{for_each_observation, matrix, read_opponent, room_for};
use crate::error::Result;
use crate::held::{Held, Shared, Visited};
use crate::read::Any;
use crate::run::Run;
use crate::strategy::{self, Player};
use crate::work::{LongCall, attached};

/// `ask(observations, masks)` gets state numbers if `by_state`, and else vectors. It returns a contiguous int64 array of
/// actions or a float64 one of probabilities.
#[pyclass(name = "_RlAgent", module = "shutthebox._native", frozen)]
pub struct PyAgent {
    ask: Py<PyAny>,
    by_state: bool,
    /// None for an agent that takes the observations of any game.
    made_for: Option<Task>,
}

#[pymethods]
impl PyAgent {
    #[new]
    fn new(ask: Py<PyAny>, by_state: bool, made_for: Option<&PyTask>) -> Self {
        Self { ask, by_state, made_for: made_for.map(|it| it.0.clone()) }
    }

    /// Expected return, optimal return, regret and the number of states asked about.
    fn grade(
        &self,
        task: &PyTask,
        opponent: &Any<'_>,
        threads: &Any<'_>,
        progress: &Any<'_>,
    ) -> Result<(f64, f64, f64, u64)> {
        let (py, call) = (opponent.py(), LongCall::new(Some(threads), Some(progress))?);
        let (opponent, mut held) = read_opponent(opponent, &task.0)?;
        let agent = self.for_game(py, *task.0.rules(), task.0.format(), &mut held)?;
        let grade = call.run(py, |work| agent.grade(&task.0, opponent, work))?;
        Ok((grade.expected_return, grade.optimal_return, grade.regret, grade.states))
    }
}

impl PyAgent {
    fn for_game(&self, py: Python<'_>, rules: Rules, format: Format, held: &mut Held) -> Result<AgentStrategy> {
        if let Some(task) = &self.made_for {
            // A single player's rounds are shown as solo games.
            task.check_start(&Position::start(rules, if format.players() == 1 { Format::SOLO } else { format }))?;
        }
        let ask = held.hold(self.ask.bind(py));
        Ok(match self.by_state {
            true => AgentStrategy::on_indices(rules, format, move |count, states, masks| {
                answers(&ask, count, masks, |py| Ok(PyArray1::from_vec(py, states).into_any()))
            }),
            false => AgentStrategy::on_vectors(rules, format, move |count, vectors, masks| {
                answers(&ask, count, masks, |py| Ok(rows(py, count, vectors)?.into_any()))
            }),
        }?)
    }
}

fn rows(py: Python<'_>, count: usize, entries: Vec<i8>) -> PyResult<Bound<'_, PyArray2<i8>>> {
    let width = entries.len() / count;
    matrix(py, entries, width)
}

/// What the agent raises travels through the core as the source of an error.
fn answers(
    ask: &Shared,
    count: usize,
    masks: Vec<i8>,
    observations: impl for<'py> FnOnce(Python<'py>) -> PyResult<Any<'py>>,
) -> shutthebox::Result<Answers> {
    let answers = |py: Python<'_>| {
        let answer = ask.bind(py).run((observations(py)?, rows(py, count, masks)?))?;
        Ok(match answer.cast::<PyArray1<i64>>() {
            Ok(actions) => Answers::Actions(actions.to_vec()?),
            Err(_) => Answers::Probabilities(answer.cast::<PyArray2<f64>>()?.to_vec()?),
        })
    };
    let failed = |raised: PyErr| Error::new(ErrorCode::StrategyFailed, "the agent raised").with_source(raised);
    attached(|py| answers(py).map_err(failed))
}

/// The strategy that an `rl.Agent` stands for, if `given` is one. This imports no NumPy for anything else.
pub fn read(given: &Any<'_>, rules: Rules, format: Format, held: &mut Held) -> Result<Option<Arc<dyn Strategy>>> {
    let Some(for_core) = given.get_type().getattr_opt("_for_core")? else { return Ok(None) };
    let native = for_core.run((given,))?;
    Ok(Some(match native.cast::<PyOptimal>() {
        Ok(optimal) => {
            held.hold(&native);
            Arc::new(optimal.get().0.clone())
        }
        Err(_) => {
            Arc::new(native.cast::<PyAgent>().map_err(PyErr::from)?.get().for_game(given.py(), rules, format, held)?)
        }
    }))
}

/// A strategy's answers to observations.
#[pyclass(name = "_RlPolicy", module = "shutthebox._native", frozen)]
pub struct PyPolicy {
    task: Task,
    strategy: Player,
}

#[pymethods]
impl PyPolicy {
    #[new]
    fn new(task: &PyTask, strategy: &Any<'_>) -> Result<Self> {
        let (py, task) = (strategy.py(), task.0.clone());
        let strategy = strategy::read(strategy, *task.rules(), task.format())?;
        let (game, seats) = (Game::new(*task.rules(), task.format(), 0), task.format().players().into());
        LongCall::default().run(py, |work| game.prepare(&vec![&*strategy; seats], work))?;
        Ok(Self { task, strategy })
    }

    fn __traverse__(&self, visit: pyo3::PyVisit<'_>) -> Visited {
        self.strategy.held.visit(&visit)
    }

    /// An action for each observation. If the strategy mixes in any, or `as_rows`, a row of probabilities for each.
    fn answer<'py>(&self, observations: &Any<'py>, as_rows: bool) -> Result<Any<'py>> {
        let (py, count, width) = (observations.py(), observations.len()?, self.task.num_actions());
        let (mut weighted, mut row) = (room_for(observations, 1)?, 0);
        for_each_observation(observations, |observation| {
            weighted.extend(self.task.policy(&*self.strategy, observation)?.into_iter().map(|it| (row, it)));
            row += 1;
            Ok(())
        })?;
        if weighted.len() == count && !as_rows {
            return Ok(PyArray1::from_iter(py, weighted.iter().map(|&(_, (action, _))| action)).into_any());
        }
        let mut rows = room_for(observations, width)?;
        rows.resize(count * width, 0.0);
        weighted.iter().for_each(|&(row, (action, share))| rows[row * width + action as usize] += share);
        Ok(matrix(py, rows, width)?.into_any())
    }
}

#[pyfunction(name = "_rl_exploitability")]
pub fn exploitability(
    strategy: &Any<'_>,
    rules: Option<&Any<'_>>,
    format: Option<&Any<'_>>,
    threads: Option<&Any<'_>>,
    progress: Option<&Any<'_>>,
) -> Result<f64> {
    let (rules, format) = (strategy::rules_for(rules, strategy)?, strategy::format_for(format, strategy)?);
    let (py, call) = (strategy.py(), LongCall::new(threads, progress)?);
    Estimate::check_ground_truth(&rules, format)?;
    let player = strategy::read(strategy, rules, format)?;
    call.run(py, |work| shutthebox::rl::exploitability(player.strategy, rules, format, work))
}

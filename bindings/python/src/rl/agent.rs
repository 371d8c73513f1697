//! Python's agents as strategies.

use numpy::{Element, PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use shutthebox::rl::{AgentStrategy, Answers, Reward, Task};
use shutthebox::{Error, ErrorCode, Estimate, Format, Objective, Position, Rules};

use super::arrays::matrix;
use super::opponent;
use super::task::PyTask;
use crate::error::Result;
use crate::format::PyFormat;
use crate::held::{Held, Shared};
use crate::player::Player;
use crate::read::Any;
use crate::rules::PyRules;
use crate::run::Run;
use crate::strategy;
use crate::work::{LongCall, attached};

/// The sizes that batches are padded to, since a function that is compiled is compiled anew for each. The core asks about
/// no more than the last at once.
const BATCH_SIZES: [usize; 11] = [1, 32, 256, 512, 1024, 2048, 3072, 4096, 8192, 12288, 16384];

/// `ask(observations, masks, count)` gets state numbers if `by_state`, and else vectors. For the first `count` of them, it
/// returns a contiguous int64 array of actions or a float64 one of probabilities.
#[pyclass(name = "_RlAgent", module = "shutthebox._native", frozen)]
pub struct PyAgent {
    ask: Py<PyAny>,
    by_state: bool,
    pad: bool,
    name: String,
    /// None for an agent that takes the observations of any game.
    made_for: Option<Task>,
}

#[pymethods]
impl PyAgent {
    #[new]
    fn new(ask: Py<PyAny>, by_state: bool, pad: bool, name: String, made_for: Option<&PyTask>) -> Self {
        Self { ask, by_state, pad, name, made_for: made_for.map(|it| it.0.clone()) }
    }

    fn as_player(&self, py: Python<'_>, rules: &PyRules, format: &PyFormat) -> Result<Player> {
        let mut held = Held::default();
        let agent = self.for_game(py, rules.0, format.0, &mut held)?;
        Ok(Player::new(agent, held))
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
        let (opponent, mut held) = opponent::read(opponent, &task.0)?;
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
        let function = Function { ask: held.hold(self.ask.bind(py)), by_state: self.by_state, pad: self.pad };
        let agent = match self.by_state {
            true => AgentStrategy::on_indices(rules, format, move |count, obs, masks| function.call(count, obs, masks)),
            false => {
                AgentStrategy::on_vectors(rules, format, move |count, obs, masks| function.call(count, obs, masks))
            }
        };
        let agent = agent?.named(&self.name);
        Ok(match self.made_for.as_ref().map(|task| (task.target(), task.reward())) {
            Some((Some(target), _)) => agent.judged_by(Objective::Target(target)),
            Some((None, Reward::Shut)) => agent.judged_by(Objective::Shut),
            _ => agent,
        })
    }
}

/// The function of a [`PyAgent`], as the core holds it.
struct Function {
    ask: Shared,
    by_state: bool,
    pad: bool,
}

impl Function {
    /// What the agent raises travels through the core as the source of an error.
    fn call<T: Element + Copy>(&self, count: usize, obs: Vec<T>, masks: Vec<i8>) -> shutthebox::Result<Answers> {
        let size = BATCH_SIZES.into_iter().find(|&size| self.pad && size >= count).unwrap_or(count);
        let (obs_width, mask_width) = (obs.len() / count, masks.len() / count);
        let (obs, masks) = (padded(obs, count, size)?, padded(masks, count, size)?);
        let answers = |py: Python<'_>| {
            let obs = match self.by_state {
                true => PyArray1::from_vec(py, obs).into_any(),
                false => matrix(py, obs, obs_width)?.into_any(),
            };
            let answer = self.ask.bind(py).run((obs, matrix(py, masks, mask_width)?, count))?;
            Ok(match answer.cast::<PyArray1<i64>>() {
                Ok(actions) => Answers::Actions(actions.to_vec()?),
                Err(_) => Answers::Probabilities(answer.cast::<PyArray2<f64>>()?.to_vec()?),
            })
        };
        let failed = |raised: PyErr| Error::new(ErrorCode::StrategyFailed, "the agent raised").with_source(raised);
        attached(|py| answers(py).map_err(failed))
    }
}

/// Repeats `count` rows until they are `size`, so that the agent is shown nothing that it could not answer.
fn padded<T: Copy>(mut rows: Vec<T>, count: usize, size: usize) -> shutthebox::Result<Vec<T>> {
    let length = rows.len() / count * size;
    let lack_of_memory = |_| Error::new(ErrorCode::TooLarge, "there is no memory to pad the agent's batch; free some");
    rows.try_reserve_exact(length - rows.len()).map_err(lack_of_memory)?;
    while rows.len() < length {
        rows.extend_from_within(..rows.len().min(length - rows.len()));
    }
    Ok(rows)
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

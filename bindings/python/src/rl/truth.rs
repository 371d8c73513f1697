//! The exact analyses of tasks and agents.

use pyo3::prelude::*;
use shutthebox::Estimate;
use shutthebox::rl::Optimal;

use super::agent::PyAgent;
use super::opponent;
use super::optimal::PyOptimal;
use super::task::PyTask;
use crate::error::Result;
use crate::read::Any;
use crate::strategy;
use crate::work::LongCall;

#[pyfunction(name = "_rl_solve")]
pub fn solve(task: &PyTask, opponent: &Any<'_>, threads: &Any<'_>, progress: &Any<'_>) -> Result<PyOptimal> {
    let (py, call) = (opponent.py(), LongCall::new(Some(threads), Some(progress))?);
    let (opponent, held) = opponent::read(opponent, &task.0)?;
    call.run(py, |work| Optimal::new(task.0.clone(), opponent, work)).map(|optimal| PyOptimal(optimal, held))
}

/// Expected return, optimal return, regret and the number of states asked about.
#[pyfunction(name = "_rl_grade")]
pub fn grade(
    agent: &PyAgent,
    task: &PyTask,
    opponent: &Any<'_>,
    threads: &Any<'_>,
    progress: &Any<'_>,
) -> Result<(f64, f64, f64, u64)> {
    let (py, call) = (opponent.py(), LongCall::new(Some(threads), Some(progress))?);
    let (opponent, mut held) = opponent::read(opponent, &task.0)?;
    let agent = agent.for_game(py, *task.0.rules(), task.0.format(), &mut held)?;
    let grade = call.run(py, |work| agent.grade(&task.0, opponent, work))?;
    Ok((grade.expected_return, grade.optimal_return, grade.regret, grade.states))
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

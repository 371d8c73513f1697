//! The exact grade of an agent.

use std::sync::Arc;

use super::optimal::Optimal;
use super::task::Task;
use super::view::Ending;
use crate::action::Action;
use crate::analysis::evaluate_match;
use crate::error::ErrorCode::IllegalMove;
use crate::error::{Result, refuse};
use crate::estimate::Estimate;
use crate::flow::Pace;
use crate::forward::turn_ends;
use crate::memory;
use crate::plan::Method;
use crate::position::Position;
use crate::solver::MatchSolver;
use crate::strategy::{BuiltIn, Policy, Sealed, Sight, Strategy};
use crate::work::Work;

/// Takes in five rounds with nine tiles, a duel with ten, and solo with twenty.
const MOST_STATES: u64 = 1 << 26;
const BATCH: usize = 4096;

/// An agent's answers for a batch of positions.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Answers {
    /// An action number for each.
    Actions(Vec<i64>),
    /// A row for each, with the probability of every action.
    Probabilities(Vec<f64>),
}

/// Answers for many positions at once, from what the task observes of them.
pub type Agent<'a> = dyn FnMut(&[Position]) -> Result<Answers> + 'a;

/// How an agent does, without sampling.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Grade {
    /// The agent's expected return.
    pub expected_return: f64,
    /// That of best play; in a match, of the best reply to the opponent.
    pub optimal_return: f64,
    /// How far short the agent falls.
    pub regret: f64,
    /// How many states it was asked about.
    pub states: u64,
}

/// Asks `agent` about every state that it can have to decide in, and works out its exact return.
///
/// # Errors
/// [`IllegalMove`] with the position if it answers illegally anywhere; [`TooLarge`](crate::ErrorCode::TooLarge), at
/// once, above 2^26 state numbers; as [`Optimal::new`].
pub fn grade(
    task: &Task,
    opponent: Option<Arc<dyn Strategy>>,
    agent: &mut Agent<'_>,
    work: &mut Work<'_>,
) -> Result<Grade> {
    if task.format().players() > 1 {
        MatchSolver::check(*task.rules(), task.format())?;
    }
    let count = task.num_states()?;
    if count > MOST_STATES {
        refuse!(
            TooLarge,
            "an agent is graded on up to {MOST_STATES} states, and this task has {count}; sample its return"
        );
    }
    Estimate::of_list(count, size_of::<u32>()).check_memory()?;
    let optimal_return = work.stage(0.0, 0.3, |work| Optimal::new(task.clone(), opponent.clone(), work))?.value()?;
    let mut table = AnswerTable { task, places: memory::zeroed(count as usize)?, ends: vec![0], weights: Vec::new() };
    let mut batch = Vec::new();
    let mut ask = |position: &Position| {
        batch.push(*position);
        if batch.len() == BATCH { table.ask(agent, &std::mem::take(&mut batch)) } else { Ok(()) }
    };
    work.stage(0.3, 0.8, |work| task.visit_decisions(work, &mut ask))?;
    table.ask(agent, &batch)?;

    let expected_return = work.stage(0.8, 1.0, |work| match &opponent {
        None => {
            let ends = turn_ends(&task.graph, &table, &task.start, work)?;
            Ok(ends.iter().map(|end| end.chance * task.pay(|| end.score, Ending::Level)).sum())
        }
        Some(opponent) => {
            let mut seats = [&**opponent; 2];
            seats[usize::from(task.seat)] = &table;
            let found = evaluate_match(&seats, *task.rules(), task.format(), work)?;
            Ok(if task.seat == 0 { found.win - found.loss } else { found.loss - found.win })
        }
    })?;
    let (regret, states) = ((optimal_return - expected_return).max(0.0), table.ends.len() as u64 - 1);
    Ok(Grade { expected_return, optimal_return, regret, states })
}

/// An agent's answers as a strategy.
struct AnswerTable<'a> {
    task: &'a Task,
    /// For each state, where in `ends` its answer is.
    places: Vec<u32>,
    /// Where in `weights` each answer ends.
    ends: Vec<u32>,
    weights: Vec<(Action, f64)>,
}

impl AnswerTable<'_> {
    fn ask(&mut self, agent: &mut Agent<'_>, positions: &[Position]) -> Result<()> {
        if positions.is_empty() {
            return Ok(());
        }
        let (answers, width) = (agent(positions)?, self.task.num_actions());
        for (at, position) in positions.iter().enumerate() {
            let weighted = match &answers {
                Answers::Actions(actions) if actions.len() == positions.len() => vec![(actions[at], 1.0)],
                Answers::Probabilities(rows) if rows.len() == positions.len() * width => {
                    (0..).zip(rows[at * width..][..width].iter().copied()).filter(|&(_, share)| share != 0.0).collect()
                }
                _ => refuse!(
                    StrategyFailed,
                    "the agent must give {} actions, or as many rows of {width} probabilities",
                    positions.len()
                ),
            };
            let policy = self.policy_of(position, &weighted).map_err(|error| {
                let code = error.code();
                error.within(code, format_args!("the agent failed at [{position}]"))
            })?;
            memory::reserve(&mut self.weights, policy.actions().len()).and(memory::reserve(&mut self.ends, 1))?;
            self.weights.extend(policy.actions());
            self.places[self.task.index_of(&self.task.view(position)?) as usize] = self.ends.len() as u32;
            self.ends.push(self.weights.len() as u32);
        }
        Ok(())
    }

    fn policy_of(&self, position: &Position, weighted: &[(i64, f64)]) -> Result<Policy> {
        let mut legal = Vec::new();
        for &(number, share) in weighted {
            let action = self.task.checked_action(position, number);
            legal.extend(
                action
                    .map_err(|it| it.within(IllegalMove, format_args!("action {number} is masked")))?
                    .zip(Some(share)),
            );
        }
        Policy::mixed(legal)
    }
}

impl Strategy for AnswerTable<'_> {
    fn policy(&self, position: &Position) -> Result<Policy> {
        if let Some(only) = position.only_action()? {
            return Ok(only.into());
        }
        match self.places[self.task.index_of(&self.task.view(position)?) as usize] as usize {
            0 => refuse!(InvalidPosition, "the agent was not asked about [{position}]"),
            place => {
                Policy::mixed(self.weights[self.ends[place - 1] as usize..self.ends[place] as usize].iter().copied())
            }
        }
    }

    fn sight(&self) -> Sight {
        match self.task.format().flow().pace() {
            Pace::WholeTurns => Sight::Standing,
            // An agent is shown the box of a rival who is finished, and not only its score.
            Pace::RollByRoll => Sight::Everything,
        }
    }

    fn is_callback(&self) -> bool {
        false
    }

    fn built_in(&self, _: Sealed) -> Option<&dyn BuiltIn> {
        Some(self)
    }
}

impl BuiltIn for AnswerTable<'_> {
    fn method(&self, _: &Position) -> Result<Method<'_>> {
        Ok(Method::Ask)
    }
}

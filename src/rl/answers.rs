//! What an agent answers, and the checks on it.

use super::task::Task;
use crate::base::error::ErrorCode::IllegalMove;
use crate::base::error::{Result, refuse};
use crate::game::position::Position;
use crate::model::state::State;
use crate::policy::answer::Policy;

/// Wide enough for a softmax in bfloat16, which has eight significant bits.
const PROBABILITY_SLACK: f64 = 0.01;

/// An agent's answers for a batch of positions.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Answers {
    /// An action number for each.
    Actions(Vec<i64>),
    /// A row for each, with the probability of every action. A row is scaled to add up to 1, if it does within 0.01.
    Probabilities(Vec<f64>),
}

impl Task {
    /// Checks an answer to each of some `states` of games from `start`.
    pub(super) fn policies(&self, start: &Position, states: &[&State], answers: Answers) -> Result<Vec<Policy>> {
        let (count, width, position) =
            (states.len(), self.num_actions(), |state: &State| state.position(&self.model, start));
        let action = |state: &State, number: i64| {
            let action = match self.allows(state, number) {
                true => Ok(self.model.action(number as usize)),
                false => self.checked_action(&position(state), number),
            };
            let action = action.map_err(|it| it.within(IllegalMove, format_args!("action {number} is masked")))?;
            Ok(action.expect("no agent is asked about a game that is over, and so none may pass"))
        };
        let mixed = |state: &State, row: &[f64]| {
            let possible = (0..).zip(row).filter(|&(_, &probability)| probability != 0.0);
            let weighted = possible.map(|(number, &probability)| Ok((action(state, number)?, probability)));
            Policy::within(PROBABILITY_SLACK, weighted.collect::<Result<_>>()?)
        };
        let policy = |at: usize, state: &State| {
            let policy = match &answers {
                Answers::Actions(numbers) => action(state, numbers[at]).map(Policy::from),
                Answers::Probabilities(rows) => mixed(state, &rows[at * width..][..width]),
            };
            policy.map_err(|error| {
                let code = error.code();
                error.within(code, format_args!("the agent failed at [{}]", position(state)))
            })
        };
        match &answers {
            Answers::Actions(numbers) if numbers.len() == count => {}
            Answers::Probabilities(rows) if rows.len() == count * width => {}
            _ => {
                refuse!(StrategyFailed, "the agent must give {count} actions, or as many rows of {width} probabilities")
            }
        }
        let mut policies = Vec::with_capacity(count);
        for (at, state) in states.iter().enumerate() {
            policies.push(policy(at, state)?);
        }
        Ok(policies)
    }
}

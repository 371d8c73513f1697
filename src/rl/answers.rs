//! What an agent answers, and the checks on it.

use super::task::Task;
use crate::batched::{Question, Replies};
use crate::error::ErrorCode::IllegalMove;
use crate::error::{Result, refuse};
use crate::graph::{Graph, Menus, with_menus};
use crate::position::Position;
use crate::strategy::Policy;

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
    /// Checks an answer to each question. `position` gives that of a question, to name it in a refusal.
    pub(super) fn replies(
        &self,
        graph: &Graph,
        questions: &[Question],
        answers: Answers,
        position: &dyn Fn(&Question) -> Position,
    ) -> Result<Replies> {
        let (count, width) = (questions.len(), self.num_actions());
        let is_legal = |&Question { open, stage, .. }: &Question, number| {
            with_menus!(graph, menus => menus.order(menus.menu(open as usize, stage), number)).is_some()
        };
        let check = |question: &Question, number| match is_legal(question, number) {
            true => Ok(()),
            false => (self.checked_action(&position(question), number).map(drop))
                .map_err(|it| it.within(IllegalMove, format_args!("action {number} is masked"))),
        };
        let policy = |question: &Question, row: &[f64]| {
            let mut weighted = Vec::new();
            for (number, &share) in row.iter().enumerate().filter(|&(_, &share)| share != 0.0) {
                check(question, number as i64)?;
                weighted.extend(graph.action(number).zip(Some(share)));
            }
            Policy::within(PROBABILITY_SLACK, weighted)
        };
        let locate = |question: &Question, error: crate::Error| {
            let code = error.code();
            error.within(code, format_args!("the agent failed at [{}]", position(question)))
        };
        match answers {
            Answers::Actions(numbers) if numbers.len() == count => {
                let mut each = questions.iter().zip(&numbers);
                each.try_for_each(|(it, &number)| check(it, number).map_err(|error| locate(it, error)))?;
                Ok(Replies::Sure(numbers))
            }
            Answers::Probabilities(rows) if rows.len() == count * width => {
                let each = questions.iter().zip(rows.chunks(width));
                let policies = each.map(|(it, row)| policy(it, row).map_err(|error| locate(it, error)));
                policies.collect::<Result<_>>().map(Replies::Mixed)
            }
            _ => {
                refuse!(StrategyFailed, "the agent must give {count} actions, or as many rows of {width} probabilities")
            }
        }
    }
}

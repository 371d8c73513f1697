//! The exact grade of an agent.

use std::sync::Arc;

use super::answer_table::{AnswerTable, Ask, Exam};
use super::answers::Answers;
use super::optimal::Optimal;
use super::task::Task;
use crate::analysis::evaluate_match;
use crate::batched::{Coverage, Question};
use crate::error::{Result, refuse};
use crate::estimate::Estimate;
use crate::flow::{Detail, Pace, Seats};
use crate::forward::turn_ends;
use crate::graph::Graph;
use crate::policies::PolicyId;
use crate::position::Position;
use crate::standings::Standings;
use crate::strategy::Strategy;
use crate::work::Work;

/// Takes in five rounds with eleven tiles, a duel with ten, and solo with twenty.
const MOST_STATES: u64 = 1 << 26;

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
/// [`IllegalMove`](crate::ErrorCode::IllegalMove) with the position if it answers illegally anywhere; [`TooLarge`](crate::ErrorCode::TooLarge), at
/// once, above 2^26 states; as [`Optimal::new`].
pub fn grade(
    task: &Task,
    opponent: Option<Arc<dyn Strategy>>,
    agent: &mut Agent<'_>,
    work: &mut Work<'_>,
) -> Result<Grade> {
    let mut ask = |graph: &Graph, questions: &[Question]| {
        let position = |question: &Question| question.position(graph, task.start);
        task.replies(graph, questions, agent(&questions.iter().map(position).collect::<Vec<_>>())?, &position)
    };
    grade_by(task, opponent, &mut ask, work)
}

pub(super) fn grade_by(
    task: &Task,
    opponent: Option<Arc<dyn Strategy>>,
    ask: &mut Ask<'_>,
    work: &mut Work<'_>,
) -> Result<Grade> {
    if task.format().players() > 1 {
        Estimate::check_ground_truth(task.rules(), task.format())?;
    }
    let (rules, format) = (task.rules(), task.format());
    let situations = match format.flow().pace() {
        Pace::WholeTurns => Standings::estimate(rules, format, Detail::Leads, Some(task.seat)),
        Pace::RollByRoll => 2.0 * rules.box_count() as f64,
    };
    let count = situations * (rules.box_count() * task.moments.all.len()) as f64;
    if count > MOST_STATES as f64 {
        let count = count as u64;
        refuse!(
            TooLarge,
            "an agent is graded on up to {MOST_STATES} states, and this task has {count}; sample its return"
        );
    }
    Estimate::of_list(count as u64, size_of::<PolicyId>()).check_memory()?;
    let optimal_return = work.stage(0.0, 0.3, |work| Optimal::new(task.clone(), opponent.clone(), work))?.value()?;
    // An environment asks even where there is one answer, and ends the episode on any other.
    let exam = Exam { seats: Seats::only(task.seat), coverage: Coverage::Paired, has_forced_moves: true };
    let table = work.stage(0.3, 0.8, |work| AnswerTable::new(task, exam, ask, work))?;
    let expected_return = work.stage(0.8, 1.0, |work| match &opponent {
        None => {
            let ends = turn_ends(&task.graph, &table, &task.start, work)?;
            Ok(ends.iter().map(|end| end.chance * task.pay(|| end.score, 0.0)).sum())
        }
        Some(opponent) => {
            let mut seats = vec![&**opponent; format.players().into()];
            seats[usize::from(task.seat)] = &table;
            let found = evaluate_match(&seats, *task.rules(), task.format(), work)?;
            Ok(found.return_of(task.seat))
        }
    })?;
    let regret = (optimal_return - expected_return).max(0.0);
    Ok(Grade { expected_return, optimal_return, regret, states: table.states })
}

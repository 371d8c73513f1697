//! The exact grade of an agent.

use std::sync::Arc;

use super::answers::Answers;
use super::optimal::Optimal;
use super::task::Task;
use crate::analysis::evaluate_match::evaluate_match;
use crate::base::error::{Error, Result, refuse};
use crate::base::estimate::Estimate;
use crate::base::work::Work;
use crate::game::format::standing::Detail;
use crate::game::format::turn::Seats;
use crate::game::position::Position;
use crate::model::state::State;
use crate::policy::plan::Plan;
use crate::policy::strategy::Strategy;
use crate::policy::table::Entry;
use crate::policy::tabulated::{AskAll, Tabulated};
use crate::solve::known::{held, situations};
use crate::solve::limits::situation_count;

/// Takes in five rounds with eleven tiles, a duel with ten, and solo with 21.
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

/// Asks `agent` about every state of the task that has a decision, reachable or not, and works out its exact return.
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
    let mut ask = |states: &[&State]| {
        let positions: Vec<_> = states.iter().map(|state| state.position(&task.model, &task.start)).collect();
        task.policies(&task.start, states, agent(&positions)?)
    };
    grade_by(task, opponent, &mut ask, work)
}

/// `ask` is also given the rolls with a single answer, as an environment would give them.
pub(super) fn grade_by(
    task: &Task,
    opponent: Option<Arc<dyn Strategy>>,
    ask: &mut AskAll<'_>,
    work: &mut Work<'_>,
) -> Result<Grade> {
    let (model, start, format, own_seat) = (&task.model, &task.start, task.format(), Seats::only(task.seat));
    task.check_opponent(opponent.as_ref())?;
    if opponent.is_some() {
        Estimate::check_ground_truth(task.rules(), format)?;
    }
    let count = situation_count(task.rules(), format, Detail::Leads, task.seat)
        * (model.box_count() * task.layout.phases.len()) as f64;
    if count > MOST_STATES as f64 {
        refuse!(
            TooLarge,
            "an agent is graded on up to {MOST_STATES} states, and this task has {}; sample its return",
            count as u64
        );
    }
    Estimate::of_list(count as u64, size_of::<Entry>()).check_memory()?;
    let hold = |work: &mut Work<'_>| {
        opponent.map(|it| held(model, start, it, format.seats().without(own_seat), work)).transpose()
    };
    let opponent = work.stage(0.0, 0.1, hold)?;
    let optimal_return = work.stage(0.1, 0.3, |work| Optimal::new(task.clone(), opponent.clone(), work))?.value()?;
    let table = work.stage(0.3, 0.8, |work| {
        Tabulated::asked(model, start, &situations(model, start, own_seat)?, &mut |states, _| ask(states), work)
    })?;
    let expected_return = work.stage(0.8, 1.0, |work| match &opponent {
        None => {
            let ends = Plan::new(model, &table, *start)?.turn_ends(work)?;
            Ok::<_, Error>(ends.iter().map(|end| end.chance * task.payer.pay(end.score, 0.0)).sum())
        }
        Some(opponent) => {
            let mut seats = vec![&**opponent; format.players().into()];
            seats[usize::from(task.seat)] = &table;
            Ok(task
                .payer
                .as_return(evaluate_match(&seats, *task.rules(), format, work)?.shares()[usize::from(task.seat)]))
        }
    })?;
    let regret = (optimal_return - expected_return).max(0.0);
    Ok(Grade { expected_return, optimal_return, regret, states: table.states })
}

//! The true values of a task.

use std::sync::Arc;

use super::task::{Reward, Task};
use super::view::{Moment, Observation};
use crate::error::Result;
use crate::solver::{MatchSolver, Objective, Solver};
use crate::strategy::Strategy;
use crate::work::Work;

/// The optimal Q and V of a task, undiscounted: alone, or as the best reply to an opponent.
#[derive(Clone, Debug)]
pub struct Optimal {
    task: Task,
    solved: Solved,
}

#[derive(Clone, Debug)]
enum Solved {
    Turn(Solver),
    Match(MatchSolver),
}

impl Optimal {
    /// Solves the task. Observations hold leads and not totals, so an opponent must not depend on more.
    ///
    /// # Errors
    /// As [`MatchSolver::best_reply`].
    pub fn new(task: Task, opponent: Option<Arc<dyn Strategy>>, work: &mut Work<'_>) -> Result<Self> {
        task.check_opponent(opponent.as_ref())?;
        let objective = if task.reward == Reward::Shut { Objective::Shut } else { Objective::Score };
        let solved = match opponent {
            None => Solved::Turn(Solver::with(*task.rules(), objective, work)?),
            Some(it) => Solved::Match(MatchSolver::best_reply(*task.rules(), task.format(), it, task.seat, work)?),
        };
        Ok(Self { task, solved })
    }

    /// The task that was solved.
    pub const fn task(&self) -> &Task {
        &self.task
    }

    /// The expected return of an episode.
    ///
    /// # Errors
    /// The opponent's.
    pub fn value(&self) -> Result<f64> {
        Ok(self.as_return(match &self.solved {
            Solved::Turn(solver) => solver.before_roll(self.task.rules().tiles()),
            Solved::Match(solver) => solver.equity(self.task.seat, &self.task.start)?,
        }))
    }

    /// The number of each legal action, rising, with its Q. Once the game is over that is pass, with the last reward.
    ///
    /// # Errors
    /// If no agent can be shown this observation; the opponent's errors.
    pub fn q(&self, observation: Observation<'_>) -> Result<Vec<(i64, f64)>> {
        let view = self.task.read(observation)?;
        if let Moment::Over(ending) = self.task.moment(&view) {
            return Ok(vec![(self.task.pass_action(), self.task.pay(|| self.task.graph.score(view.open), ending))]);
        }
        let position = self.task.position(&view)?;
        let valued = match &self.solved {
            Solved::Turn(solver) => solver.value_actions(&position)?,
            Solved::Match(solver) => solver.value_actions(self.task.seat, &position)?,
        };
        valued.into_iter().map(|(action, value)| Ok((self.task.to_number(action)?, self.as_return(value)))).collect()
    }

    fn as_return(&self, value: f64) -> f64 {
        match self.task.reward {
            Reward::Score => 0.0 - value,
            Reward::Shut => value,
            Reward::Result => 2.0 * value - 1.0,
        }
    }
}

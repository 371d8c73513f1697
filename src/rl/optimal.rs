//! The true values of a task.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::task::{Reward, Task};
use super::view::{Moment, Observation};
use crate::error::Result;
use crate::estimate::Estimate;
use crate::plan::Method;
use crate::position::Position;
use crate::solver::{MatchSolver, Objective, Solver};
use crate::strategy::{BuiltIn, Policy, Sealed, Sight, Strategy};
use crate::work::Work;

/// The optimal Q and V of a task, undiscounted: alone, or as the best reply to an opponent.
///
/// It is a strategy too. In the other seat of a match it plays the best reply from there, which it solves when needed.
#[derive(Clone, Debug)]
pub struct Optimal {
    task: Task,
    solved: Solved,
}

#[derive(Clone, Debug)]
enum Solved {
    Turn(Solver),
    Match(MatchSolver, Arc<OtherSeat>),
}

struct OtherSeat {
    opponent: Arc<dyn Strategy>,
    solver: OnceLock<MatchSolver>,
}

impl fmt::Debug for OtherSeat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.solver.fmt(f)
    }
}

impl Optimal {
    /// Solves the task. Observations hold leads and not totals, so an opponent must not depend on more.
    ///
    /// # Errors
    /// As [`MatchSolver::best_reply`].
    pub fn new(task: Task, opponent: Option<Arc<dyn Strategy>>, work: &mut Work<'_>) -> Result<Self> {
        task.check_opponent(opponent.as_ref())?;
        let objective = match task.target() {
            Some(target) => Objective::Target(target),
            None if task.reward == Reward::Shut => Objective::Shut,
            None => Objective::Score,
        };
        let solved = match opponent {
            None => Solved::Turn(Solver::with(*task.rules(), objective, work)?),
            Some(opponent) => {
                Estimate::check_ground_truth(task.rules(), task.format())?;
                let solver = MatchSolver::best_reply(*task.rules(), task.format(), opponent.clone(), task.seat, work)?;
                Solved::Match(solver, Arc::new(OtherSeat { opponent, solver: OnceLock::new() }))
            }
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
            Solved::Match(solver, _) => solver.equity(self.task.seat, &self.task.start)?,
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
            Solved::Match(solver, _) => solver.covering(&position)?.value_actions(self.task.seat, &position)?,
        };
        valued.into_iter().map(|(action, value)| Ok((self.task.to_number(action)?, self.as_return(value)))).collect()
    }

    fn solver_for(&self, position: &Position) -> Result<&dyn Strategy> {
        let OtherSeat { opponent, solver } = match &self.solved {
            Solved::Turn(solver) => return Ok(solver),
            Solved::Match(solver, _) if position.player() == self.task.seat => return Ok(solver),
            Solved::Match(_, other_seat) => &**other_seat,
        };
        self.task.check(position)?;
        if let Some(solver) = solver.get() {
            return Ok(solver);
        }
        let (rules, format) = (*self.task.rules(), self.task.format());
        let solved = MatchSolver::best_reply(rules, format, opponent.clone(), position.player(), &mut Work::new())?;
        Ok(solver.get_or_init(|| solved))
    }

    fn as_return(&self, value: f64) -> f64 {
        match self.task.reward {
            Reward::Score => 0.0 - value,
            Reward::Shut | Reward::Target => value,
            Reward::Result => 2.0 * value - 1.0,
        }
    }
}

impl Strategy for Optimal {
    fn policy(&self, position: &Position) -> Result<Policy> {
        self.solver_for(position)?.policy(position)
    }

    fn sight(&self) -> Sight {
        match &self.solved {
            Solved::Turn(solver) => solver.sight(),
            Solved::Match(solver, _) => solver.sight(),
        }
    }

    fn is_callback(&self) -> bool {
        matches!(&self.solved, Solved::Match(_, other_seat) if other_seat.opponent.is_callback())
    }

    fn built_in(&self, _: Sealed) -> Option<&dyn BuiltIn> {
        Some(self)
    }
}

impl BuiltIn for Optimal {
    fn method(&self, situation: &Position) -> Result<Method<'_>> {
        Method::of(self.solver_for(situation)?, situation)
    }
}

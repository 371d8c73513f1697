//! The true values of a task.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::observation::Observation;
use super::task::Task;
use crate::base::error::Result;
use crate::base::estimate::Estimate;
use crate::base::work::Work;
use crate::game::format::Format;
use crate::game::position::Position;
use crate::policy::answer::Policy;
use crate::policy::objective::Objective;
use crate::policy::plan::Method;
use crate::policy::strategy::{BuiltIn, Sealed, Sight, Strategy};
use crate::solve::known::{held, part_asking};
use crate::solve::matches::MatchSolver;
use crate::solve::turn::Solver;

/// The optimal Q and V of a task, undiscounted: alone, or as the best reply to an opponent.
///
/// It is a strategy too. In another seat of a match it plays the best reply from there, which it solves when needed.
#[derive(Clone, Debug)]
pub struct Optimal {
    task: Task,
    solved: Solved,
}

#[derive(Clone, Debug)]
enum Solved {
    Turn(Solver),
    Match(MatchSolver, Arc<OtherSeats>),
}

struct OtherSeats {
    opponent: Arc<dyn Strategy>,
    solvers: [OnceLock<MatchSolver>; Format::MAX_PLAYERS as usize],
}

impl fmt::Debug for OtherSeats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.solvers.fmt(f)
    }
}

impl Optimal {
    /// Solves the task. Observations hold leads and not totals, so an opponent must not depend on more.
    ///
    /// # Errors
    /// As [`MatchSolver::best_reply`].
    pub fn new(task: Task, opponent: Option<Arc<dyn Strategy>>, work: &mut Work<'_>) -> Result<Self> {
        task.check_opponent(opponent.as_ref())?;
        let Some(opponent) = opponent else {
            return Ok(Self { solved: Solved::Turn(Solver::with(*task.rules(), task.payer.objective(), work)?), task });
        };
        Estimate::check_ground_truth(task.rules(), task.format())?;
        // The opponent is asked about every seat now, so the replies from other seats are to the same play.
        let asked = part_asking(&[&*opponent]);
        let opponent =
            work.stage(0.0, asked, |work| held(&task.model, &task.start, opponent, task.format().seats(), work))?;
        let solver = work.stage(asked, 1.0, |work| best_reply(&task, &opponent, task.seat, work))?;
        let solved = Solved::Match(solver, Arc::new(OtherSeats { opponent, solvers: Default::default() }));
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
        Ok(self.task.payer.as_return(match &self.solved {
            Solved::Turn(solver) => solver.before_roll(self.task.rules().tiles()),
            Solved::Match(solver, _) => solver.value_for(self.task.seat, &self.task.start)?,
        }))
    }

    /// The number of each legal action, rising, with its Q. Once the game is over that is pass, with the last reward.
    ///
    /// # Errors
    /// If no agent can be shown this observation; the opponent's errors.
    pub fn q(&self, observation: Observation<'_>) -> Result<Vec<(i64, f64)>> {
        let (task, observed) = (&self.task, self.task.read(observation)?);
        if task.layout.is_over(&observed) {
            let paid = match task.layout.final_share(task.format(), &observed) {
                Some(share) => task.payer.pay(task.model.score(observed.open), share),
                None => task.payoff(&task.to_position(observation)?)?,
            };
            return Ok(vec![(task.pass_action(), paid)]);
        }
        let position = task.position(&observed)?;
        let valued = match &self.solved {
            Solved::Turn(solver) => solver.value_actions(&position)?,
            Solved::Match(solver, _) => solver.value_actions(self.task.seat, &position)?,
        };
        valued
            .into_iter()
            .map(|(action, value)| Ok((self.task.to_number(action)?, self.task.payer.as_return(value))))
            .collect()
    }

    fn solver_for(&self, position: &Position) -> Result<&dyn Strategy> {
        let OtherSeats { opponent, solvers } = match &self.solved {
            Solved::Turn(solver) => return Ok(solver),
            Solved::Match(solver, _) if position.player() == self.task.seat => return Ok(solver),
            Solved::Match(_, other_seats) => &**other_seats,
        };
        self.task.check(position)?;
        let solver = &solvers[usize::from(position.player())];
        if let Some(solver) = solver.get() {
            return Ok(solver);
        }
        let solved = best_reply(&self.task, opponent, position.player(), &mut Work::new())?;
        Ok(solver.get_or_init(|| solved))
    }
}

fn best_reply(task: &Task, opponent: &Arc<dyn Strategy>, seat: u8, work: &mut Work<'_>) -> Result<MatchSolver> {
    MatchSolver::best_reply(*task.rules(), task.format(), Arc::clone(opponent), seat, work)
}

impl Strategy for Optimal {
    fn policy(&self, position: &Position) -> Result<Policy> {
        self.solver_for(position)?.policy(position)
    }

    fn name(&self) -> String {
        match &self.solved {
            Solved::Turn(solver) => solver.name(),
            Solved::Match(solver, _) => solver.name(),
        }
    }

    fn objective(&self) -> Option<&Objective> {
        if let Solved::Turn(solver) = &self.solved { Some(solver.objective()) } else { None }
    }

    fn sight(&self) -> Sight {
        match &self.solved {
            Solved::Turn(solver) => solver.sight(),
            Solved::Match(solver, _) => solver.sight(),
        }
    }

    fn is_callback(&self) -> bool {
        matches!(&self.solved, Solved::Match(_, other_seats) if other_seats.opponent.is_callback())
    }

    fn built_in(&self, _: Sealed) -> Option<&dyn BuiltIn> {
        Some(self)
    }
}

impl BuiltIn for Optimal {
    fn method(&self, situation: &Position) -> Result<Method<'_>> {
        Method::of(self.solver_for(situation)?, situation)
    }

    fn goes_by_result(&self) -> bool {
        matches!(&self.solved, Solved::Match(solver, _) if solver.goes_by_result())
    }
}

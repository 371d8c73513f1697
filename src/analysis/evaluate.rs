//! The exact result of a strategy over one turn.

use crate::action::Action;
use crate::choice::loss;
use crate::error::Result;
use crate::estimate::Estimate;
use crate::format::Format;
use crate::forward::{Branch, TurnEnd, Watch};
use crate::graph::{Graph, SHUT, Stage};
use crate::plan::Plan;
use crate::position::Position;
use crate::rules::Rules;
use crate::solver::{Objective, Solver};
use crate::strategy::{Sealed, Strategy};
use crate::work::Work;

const MISTAKES_KEPT: usize = 10;

/// How a strategy does in one turn, without sampling.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Evaluation {
    /// The mean score.
    pub expected_score: f64,
    /// The chance to shut the box.
    pub shut_probability: f64,
    /// Each score that can occur, rising, with its probability.
    pub distribution: Vec<(u64, f64)>,
    /// How much higher the mean score is than with best play.
    pub regret: f64,
    /// The ten decisions that add most to the regret, the worst first.
    pub mistakes: Vec<Mistake>,
}

/// A decision that a strategy gets wrong. It adds `probability * loss` to the regret.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mistake {
    /// Where.
    pub position: Position,
    /// What the strategy does.
    pub action: Action,
    /// What it should do.
    pub best: Action,
    /// How many points of expected score that costs, each time.
    pub loss: f64,
    /// The chance that a turn gets here and does this.
    pub probability: f64,
}

/// Follows `strategy` through every way that a solo turn can go.
///
/// # Errors
/// As [`Position::ask`]; [`TooLarge`](crate::ErrorCode::TooLarge), at once, if a callback could be asked too often.
///
/// ```
/// use shutthebox::{Position, Rules, Work, evaluate};
///
/// let first = |position: &Position| position.actions()[0];
/// let result = evaluate(&first, Rules::default(), &mut Work::new())?;
/// assert_eq!(format!("{:.3}", result.regret), "1.208");
/// # Ok::<(), shutthebox::Error>(())
/// ```
pub fn evaluate(strategy: &dyn Strategy, rules: Rules, work: &mut Work<'_>) -> Result<Evaluation> {
    let is_best = strategy.built_in(Sealed).is_some_and(|it| it.plays_for_score());
    let estimate = Estimate::of_evaluation(&rules, strategy, is_best)?;
    estimate.run(&[strategy], work, |work| {
        let (graph, start) = (Graph::new(rules), Position::start(rules, Format::SOLO));
        let plan = Plan::new(&graph, strategy, &start)?;
        if is_best {
            return Ok(Evaluation::new(&plan.turn_ends(graph.full(), &mut (), work)?, 0.0, Vec::new()));
        }
        let solved = Estimate::of_solver(&rules).seconds / estimate.seconds;
        let solver = work.stage(0.0, solved, |work| Solver::with(rules, Objective::Score, work))?;
        let (costs, last) = (solver.costs(), (SHUT, Stage::OVER, 0.0));
        let mut critic = Critic {
            plan: &plan,
            solver: &solver,
            value_of: costs.reader(),
            regret: 0.0,
            mistakes: Vec::new(),
            least_kept: 0.0,
            last,
        };
        let ends = work.stage(solved, 1.0, |work| plan.turn_ends(graph.full(), &mut critic, work))?;
        Ok(Evaluation::new(&ends, critic.regret, critic.mistakes))
    })
}

impl Evaluation {
    fn new(ends: &[TurnEnd], regret: f64, mistakes: Vec<Mistake>) -> Self {
        Self {
            expected_score: ends.iter().map(|end| end.chance * end.score as f64).sum(),
            shut_probability: ends.iter().find(|end| end.open.is_empty()).map_or(0.0, |end| end.chance),
            distribution: ends.iter().map(|end| (end.score, end.chance)).collect(),
            regret,
            mistakes,
        }
    }
}

/// Holds each action against best play.
struct Critic<'a, V> {
    plan: &'a Plan<'a>,
    solver: &'a Solver,
    /// Gives the solver's value of a box.
    value_of: V,
    regret: f64,
    mistakes: Vec<Mistake>,
    /// What a mistake must add to the regret to be kept.
    least_kept: f64,
    /// The roll that the last move has answered, and the value after its best answer.
    last: (usize, Stage, f64),
}

impl<V: Fn(usize) -> f64> Watch for Critic<'_, V> {
    #[inline(always)]
    fn see(&mut self, branch @ Branch { open, stage, next, chance, .. }: Branch) -> Result<()> {
        let loss = match stage.outcome() {
            Some(outcome) => {
                if (self.last.0, self.last.1) != (open, stage) {
                    let values = self.plan.graph.moves(open, outcome).map(|it| (self.value_of)(it.after(open)));
                    self.last = (open, stage, values.fold(f64::INFINITY, |best, it| if it < best { it } else { best }));
                }
                loss((self.value_of)(next), self.last.2)
            }
            None if self.plan.graph.dice(open).len() > 1 => self.choices(branch)?.1,
            None => return Ok(()),
        };
        self.regret += chance * loss;
        if chance * loss > self.least_kept { self.keep(branch, loss) } else { Ok(()) }
    }
}

impl<V> Critic<'_, V> {
    /// The best action where a branch starts, and the loss of the one that it takes.
    #[cold]
    fn choices(&self, Branch { open, stage, action, .. }: Branch) -> Result<(Action, f64)> {
        let ranked = self.solver.hint(&self.plan.position(open, stage))?;
        Ok((ranked[0].action, ranked.iter().find(|it| it.action == action).map_or(0.0, |it| it.loss)))
    }

    #[cold]
    fn keep(&mut self, branch @ Branch { open, stage, action, chance, .. }: Branch, loss: f64) -> Result<()> {
        let (position, best) = (self.plan.position(open, stage), self.choices(branch)?.0);
        let rank = self.mistakes.partition_point(|worse| worse.probability * worse.loss >= chance * loss);
        self.mistakes.insert(rank, Mistake { position, action, best, loss, probability: chance });
        self.mistakes.truncate(MISTAKES_KEPT);
        self.least_kept = self.mistakes.get(MISTAKES_KEPT - 1).map_or(0.0, |last| last.probability * last.loss);
        Ok(())
    }
}

//! The exact result of a strategy over one turn.

use crate::action::Action;
use crate::choice::{first_best, loss_of};
use crate::error::Result;
use crate::estimate::Estimate;
use crate::format::Format;
use crate::forward::{Decision, TurnEnd};
use crate::graph::Graph;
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
            return Ok(Evaluation::new(&plan.turn_ends(graph.full(), None, work)?, 0.0, Vec::new()));
        }
        let solved = Estimate::of_solver(&rules).seconds / estimate.seconds;
        let solver = work.stage(0.0, solved, |work| Solver::with(rules, Objective::Score, work))?;
        let mut critic = Critic { plan: &plan, solver, regret: 0.0, mistakes: Vec::new(), valued: Vec::new() };
        let ends =
            work.stage(solved, 1.0, |work| plan.turn_ends(graph.full(), Some(&mut |it| critic.judge(it)), work))?;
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

/// Holds each decision against best play.
struct Critic<'a> {
    plan: &'a Plan<'a>,
    solver: Solver,
    regret: f64,
    mistakes: Vec<Mistake>,
    /// Room for the actions of one decision.
    valued: Vec<(Action, f64)>,
}

impl Critic<'_> {
    fn judge(&mut self, Decision { open, stage, policy, chance }: Decision<'_>) -> Result<()> {
        let Self { plan, solver, regret, mistakes, valued } = self;
        valued.clear();
        match stage.outcome().map(|outcome| plan.graph.moves(open, outcome)) {
            Some(moves) if moves.has_choice() => {
                valued.extend(moves.map(|it| (Action::Shut(it.tiles), solver.value_of_box(it.after(open)))));
            }
            None if plan.graph.dice(open).len() > 1 => *valued = solver.value_actions(&plan.position(open, stage))?,
            _ => return Ok(()),
        }
        let loss_of = loss_of(valued, false);
        for &(action, share) in policy.actions() {
            let (loss, probability) = (loss_of(action), chance * share);
            let is_worse = |other: &Mistake| other.probability * other.loss >= probability * loss;
            *regret += probability * loss;
            if loss > 0.0 && !mistakes.get(MISTAKES_KEPT - 1).is_some_and(is_worse) {
                let (position, best) = (plan.position(open, stage), first_best(valued.iter().copied(), false));
                mistakes
                    .insert(mistakes.partition_point(is_worse), Mistake { position, action, best, loss, probability });
                mistakes.truncate(MISTAKES_KEPT);
            }
        }
        Ok(())
    }
}

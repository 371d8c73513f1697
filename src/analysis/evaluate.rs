//! The exact result of a strategy over one turn.

use super::critic::{Critic, Mistake};
use crate::batched::with_tables;
use crate::error::Result;
use crate::estimate::Estimate;
use crate::format::Format;
use crate::forward::Followed;
use crate::graph::Graph;
use crate::memory;
use crate::plan::Plan;
use crate::position::Position;
use crate::rules::Rules;
use crate::solver::{Objective, Solver};
use crate::strategy::{Sealed, Strategy};
use crate::work::Work;

/// The last part of the progress is for listing the mistakes, whose number is not known beforehand.
const PART_BEFORE_LISTING: f64 = 0.95;

/// What [`evaluate_with`] judges by, and how much it tells.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct EvaluationOptions {
    /// What the value, the regret and the mistakes are measured by. The default is the strategy's
    /// [own](Strategy::objective), or else the score.
    pub objective: Option<Objective>,
    /// The most mistakes to list. The default is 10.
    pub mistakes: usize,
    /// Whether to give the chance to reach each box, which takes 8 bytes for each. The default is not to.
    pub reach: bool,
}

impl Default for EvaluationOptions {
    fn default() -> Self {
        Self { objective: None, mistakes: 10, reach: false }
    }
}

impl EvaluationOptions {
    /// Judges by this objective.
    #[must_use]
    pub fn objective(self, objective: Objective) -> Self {
        Self { objective: Some(objective), ..self }
    }

    /// Lists at most this many mistakes.
    #[must_use]
    pub fn mistakes(self, mistakes: usize) -> Self {
        Self { mistakes, ..self }
    }

    /// Gives the chance to reach each box, or not.
    #[must_use]
    pub fn reach(self, reach: bool) -> Self {
        Self { reach, ..self }
    }
}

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
    /// How much worse the value is than with best play. It is never negative.
    pub regret: f64,
    /// The decisions that add most to the regret, the worst first.
    pub mistakes: Vec<Mistake>,
    /// What the value, the regret and the mistakes are measured by.
    pub objective: Objective,
    /// What the strategy can expect by that objective.
    pub value: f64,
    /// The mean number of rolls in a turn. A roll that blocks counts.
    pub expected_rolls: f64,
    /// If it was asked for: the chance that a turn gets to each box, in the order of [`Rules::index`].
    pub reach: Option<Vec<f64>>,
}

/// Follows `strategy` through every way that a solo turn can go, and judges it by its own objective or else by its score.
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
    evaluate_with(strategy, rules, &EvaluationOptions::default(), work)
}

/// As [`evaluate`], by any objective and in as much detail as the options ask for.
///
/// # Errors
/// As [`evaluate`] and [`Solver::with`]; [`TooLarge`](crate::ErrorCode::TooLarge) if there is no memory for what is
/// asked for.
///
/// ```
/// use shutthebox::{EvaluationOptions, Objective, Rules, Solver, Work, evaluate_with};
///
/// let (rules, work) = (Rules::default(), &mut Work::new());
/// let options = EvaluationOptions::default().objective(Objective::Shut).mistakes(100);
/// let for_score = evaluate_with(&Solver::new(rules)?, rules, &options, work)?;
/// let for_shut = evaluate_with(&Solver::with(rules, Objective::Shut, work)?, rules, &options, work)?;
/// assert!(for_score.value < for_shut.value && for_shut.mistakes.is_empty());
/// # Ok::<(), shutthebox::Error>(())
/// ```
pub fn evaluate_with(
    strategy: &dyn Strategy,
    rules: Rules,
    options: &EvaluationOptions,
    work: &mut Work<'_>,
) -> Result<Evaluation> {
    let objective = options.objective.as_ref().or(strategy.objective()).unwrap_or(&Objective::Score);
    objective.check(&rules)?;
    let is_best = *objective == Objective::Score && strategy.built_in(Sealed).is_some_and(|it| it.plays_for_score());
    let estimate = Estimate::of_evaluation(&rules, strategy, is_best, options.reach)?;
    let start = Position::start(rules, Format::SOLO);
    let follow = |seats: &[&dyn Strategy], work: &mut Work<'_>| {
        let graph = Graph::new(rules);
        let plan = Plan::new(&graph, seats[0], &start)?;
        let mut reach = memory::zeroed(if options.reach { graph.len() } else { 0 })?;
        // The best value is none for a strategy that makes no mistake, whose regret is exactly 0.
        let (followed, best_value, mistakes) = if is_best {
            (plan.follow(graph.full(), &mut reach, &mut (), work)?, None, Vec::new())
        } else {
            let solved = PART_BEFORE_LISTING * Estimate::of_solver(&rules).seconds / estimate.seconds;
            let solver = work.stage(0.0, solved, |work| Solver::over(rules, Some(&graph), objective.clone(), work))?;
            let costs = solver.costs();
            let mut critic = Critic::new(&plan, &solver, costs.reader(), options.mistakes);
            let follow = |work: &mut Work<'_>| plan.follow(graph.full(), &mut reach, &mut critic, work);
            let followed = work.stage(solved, PART_BEFORE_LISTING, follow)?;
            let best_value = critic.has_seen_a_mistake().then(|| solver.before_roll(rules.tiles()));
            (followed, best_value, work.stage(PART_BEFORE_LISTING, 1.0, |work| critic.into_mistakes(work))?)
        };
        let (ends, value) = (&followed.ends, value_of(&followed, objective, &rules));
        Ok(Evaluation {
            expected_score: ends.iter().map(|end| end.chance * end.score as f64).sum(),
            shut_probability: ends.iter().find(|end| end.open.is_empty()).map_or(0.0, |end| end.chance),
            distribution: ends.iter().map(|end| (end.score, end.chance)).collect(),
            regret: best_value.map_or(0.0, |best| (value - best).abs()),
            mistakes,
            objective: objective.clone(),
            value,
            expected_rolls: followed.rolls,
            reach: options.reach.then_some(reach),
        })
    };
    estimate.run(&[strategy], work, |work| with_tables(&[strategy], &start, work, follow))
}

fn value_of(followed: &Followed, objective: &Objective, rules: &Rules) -> f64 {
    objective.value(match objective {
        Objective::Payoff(payoffs) => followed.ends_by_box.iter().zip(&**payoffs).map(|(chance, it)| chance * it).sum(),
        // These see only the score, so one box stands for all that have it.
        Objective::Score | Objective::Shut | Objective::Target(_) => {
            followed.ends.iter().map(|end| end.chance * objective.final_cost(rules, end.open)).sum()
        }
    })
}

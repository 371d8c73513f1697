//! The exact result of a strategy over one turn.

use std::sync::Arc;

use super::critic::{Critic, Mistake};
use crate::base::error::Result;
use crate::base::estimate::Estimate;
use crate::base::memory;
use crate::base::work::Work;
use crate::game::format::Format;
use crate::game::position::Position;
use crate::game::rules::Rules;
use crate::model::phase::PhaseNumber;
use crate::model::{Model, SHUT};
use crate::policy::forward::{Branch, ends_by_score};
use crate::policy::objective::Objective;
use crate::policy::plan::Plan;
use crate::policy::strategy::{Sealed, Strategy, run_prepared};
use crate::solve::known::with_tables;
use crate::solve::turn::Solver;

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
    /// Where the turn starts: at the mover's box and roll of this position, in any format. The default is the full box.
    pub position: Option<Position>,
}

impl Default for EvaluationOptions {
    fn default() -> Self {
        Self { objective: None, mistakes: 10, reach: false, position: None }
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

    /// Follows the rest of the mover's turn from this position.
    #[must_use]
    pub fn position(self, position: Position) -> Self {
        Self { position: Some(position), ..self }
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
    let from = options.position.unwrap_or(Position::start(rules, Format::SOLO));
    from.check_made_for("evaluation", &rules, None)?;
    let from = from.turn_alone()?;
    let is_best = strategy.built_in(Sealed).is_some_and(|it| it.best_for() == Some(objective));
    let estimate = Estimate::of_evaluation(&rules, strategy, is_best, options.reach)?;
    let part_solving =
        if is_best { 0.0 } else { PART_BEFORE_LISTING * Estimate::of_solver(&rules).seconds / estimate.seconds };
    run_prepared(estimate, &[strategy], work, |work| {
        let (model, start) = (Arc::new(Model::new(rules)), Position::start(rules, Format::SOLO));
        with_tables(&model, &start, &[strategy], work, |seats, work| {
            let solve =
                |work: &mut Work<'_>| (!is_best).then(|| Solver::with(rules, objective.clone(), work)).transpose();
            let judge = work.stage(0.0, part_solving, solve)?;
            let plan = Plan::new(&model, seats[0], from)?;
            work.stage(part_solving, 1.0, |work| follow(&plan, judge.as_ref(), objective, options, work))
        })
    })
}

/// Without a `judge`, the plan is known to be the best.
fn follow(
    plan: &Plan<'_>,
    judge: Option<&Solver>,
    objective: &Objective,
    options: &EvaluationOptions,
    work: &mut Work<'_>,
) -> Result<Evaluation> {
    let model = plan.model;
    let mut critic = judge.map(|solver| Critic::new(plan, solver, options.mistakes));
    let (mut reach, mut rolls) = (memory::zeroed::<f64>(if options.reach { model.box_count() } else { 0 })?, 0.0);
    let see = |branch: Branch| {
        // A turn gets to a box at most once, and rolls there once.
        if branch.phase == PhaseNumber::BEFORE_ROLL {
            rolls += branch.chance;
            reach.get_mut(branch.open).into_iter().for_each(|reached| *reached += branch.chance);
        }
        critic.iter_mut().for_each(|critic| critic.see(branch));
    };
    let by_box = work.stage(0.0, PART_BEFORE_LISTING, |work| plan.final_boxes(see, work))?;
    if options.reach {
        reach[SHUT] = by_box[SHUT];
        // If a roll waits in the first box, no roll of that box has been seen.
        reach[by_box.len() - 1] += f64::from(plan.situation.faces().is_some());
    }

    let ends = ends_by_score(model, &by_box);
    let expected_score = ends.iter().map(|end| end.chance * end.score as f64).sum();
    let value = match objective {
        Objective::Score => expected_score,
        Objective::Shut => by_box[SHUT],
        Objective::Target(target) => {
            ends.iter().filter(|end| end.score <= *target).fold(0.0, |sum, end| sum + end.chance)
        }
        Objective::Payoff(payoffs) => {
            by_box.iter().zip(&**payoffs).fold(0.0, |sum, (chance, payoff)| sum + chance * payoff)
        }
    };
    // A strategy that makes no mistake has a regret of exactly 0, whatever the rounding of the two values.
    let erring = judge.filter(|_| critic.as_ref().is_some_and(Critic::has_seen_a_mistake));
    let mistakes = work.stage(PART_BEFORE_LISTING, 1.0, |work| critic.map(|it| it.into_mistakes(work)).transpose())?;
    work.report(1.0)?;
    Ok(Evaluation {
        expected_score,
        shut_probability: by_box[SHUT],
        distribution: ends.iter().map(|end| (end.score, end.chance)).collect(),
        regret: erring.map_or(0.0, |solver| (value - solver.value_of(&plan.situation)).abs()),
        mistakes: mistakes.unwrap_or_default(),
        objective: objective.clone(),
        value,
        expected_rolls: rolls,
        reach: options.reach.then_some(reach),
    })
}

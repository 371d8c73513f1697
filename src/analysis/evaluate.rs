//! The exact result of a strategy over one turn.

use crate::action::Action;
use crate::error::Result;
use crate::format::Format;
use crate::position::Position;
use crate::rules::Rules;
use crate::solver::{Follower, Objective, Solver, first_best, loss_of};
use crate::strategy::{Policy, Strategy, check_workload};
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
    check_workload(strategy, crate::rules::Odds::new(rules).positions_in_a_turn())?;
    let solver = work.stage(0.0, 0.1, |work| Solver::with(rules, Objective::Score, work))?;
    let (mut regret, mut mistakes) = (0.0, Vec::<Mistake>::new());
    let mut watch = |position: &Position, policy: &Policy, reach: f64| {
        if position.only_action()?.is_some() {
            return Ok(());
        }
        let valued = solver.value_actions(position)?;
        let (best, loss_of) = (first_best(&valued, false), loss_of(&valued, false));
        for &(action, share) in policy.actions() {
            let (loss, probability) = (loss_of(action), reach * share);
            regret += probability * loss;
            let rank = mistakes.partition_point(|worse| worse.probability * worse.loss >= probability * loss);
            if loss > 0.0 && rank < MISTAKES_KEPT {
                mistakes.insert(rank, Mistake { position: *position, action, best, loss, probability });
                mistakes.truncate(MISTAKES_KEPT);
            }
        }
        Ok(())
    };
    let (follower, start) = (Follower { strategy, odds: solver.odds() }, Position::start(rules, Format::SOLO));
    let ends = work.stage(0.1, 1.0, |work| follower.turn_ends(&start, &mut watch, work))?;
    Ok(Evaluation {
        expected_score: ends.iter().map(|end| end.probability * end.score as f64).sum(),
        shut_probability: ends.iter().find(|end| end.open.is_empty()).map_or(0.0, |end| end.probability),
        distribution: ends.iter().map(|end| (end.score, end.probability)).collect(),
        regret,
        mistakes,
    })
}

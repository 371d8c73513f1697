//! How a player decides.

use std::sync::Arc;

use crate::action::Action;
use crate::batched::{BoundToPlay, InBatches, batched};
use crate::error::{Result, refuse};
use crate::estimate::Estimate;
use crate::flow::Detail;
use crate::plan::Method;
use crate::position::Position;
use crate::standings::Plays;
use crate::stream::TICKETS;
use crate::work::Work;

/// Wide enough for probabilities that were worked out in single precision.
const PROBABILITY_SLACK: f64 = 1e-5;

/// The most positions that one exact analysis may have to put to a callback.
pub const MAX_CALLBACK_POSITIONS: u64 = 50_000_000;

/// A way to play. It sees positions only, so it cannot peek at the dice to come.
///
/// Bots and solvers are strategies, and so is any `Fn(&Position) -> Action`. A strategy is not asked how many dice to
/// roll where there is no choice. Exact analysis asks it about one roll for each [`Outcome`](crate::Outcome).
pub trait Strategy: Send + Sync {
    /// What to do in `position`. The answer must depend on nothing else.
    ///
    /// # Errors
    /// Any: it reaches the caller with the position added to its message.
    fn policy(&self, position: &Position) -> Result<Policy>;

    /// How much of a position the policy depends on. The less, the cheaper exact analysis is.
    fn sight(&self) -> Sight {
        Sight::Everything
    }

    /// Whether this may be slow, or tied to a thread. A callback is asked on the calling thread only, and exact analysis
    /// puts at most [`MAX_CALLBACK_POSITIONS`] to it. Return `false` to be asked from every core, without a limit.
    fn is_callback(&self) -> bool {
        true
    }

    /// What a simulation calls it. Runs add up only if their strategies have the same names.
    fn name(&self) -> String {
        "function".to_owned()
    }

    /// What it plays a turn for, if it knows. An evaluation judges it by that, unless it is told otherwise.
    fn objective(&self) -> Option<&crate::Objective> {
        None
    }

    /// A seed of its own, which is mixed with the game's for drawing from a mixed policy.
    fn seed(&self) -> Option<u64> {
        None
    }

    #[doc(hidden)]
    fn built_in(&self, _: Sealed) -> Option<&dyn BuiltIn> {
        None
    }

    #[doc(hidden)]
    fn in_batches(&self, _: Sealed) -> Option<InBatches<'_>> {
        None
    }
}

/// No other crate can name this, and so none can excuse a strategy of its own from the checks.
#[derive(Debug)]
pub struct Sealed;

/// A strategy of the library's own. Its answers are legal by construction, and so need no check.
pub trait BuiltIn {
    /// How it chooses moves for as long as only the mover's box and roll differ from `situation`.
    ///
    /// # Errors
    /// If it was made for another game.
    fn method(&self, situation: &Position) -> Result<Method<'_>>;

    /// Whether it plays for the lowest expected score, and so has no regret.
    fn plays_for_score(&self) -> bool {
        false
    }

    /// Whether, of a standing that it sees, it tells apart only what bears on the result.
    fn goes_by_result(&self) -> bool {
        false
    }

    /// Its own list of the standings, numbered by how it plays from them.
    ///
    /// # Errors
    /// If it has one for another game than that of `start`.
    fn plays(&self, _start: &Position) -> Result<Option<Arc<Plays>>> {
        Ok(None)
    }

    /// Whether it has answers for all that can follow `position`.
    fn covers(&self, _position: &Position) -> bool {
        true
    }

    /// The ways round a position that it does not cover.
    fn bound_to_play(&self) -> Option<&dyn BoundToPlay> {
        None
    }

    /// The solving that is left to do before it can answer.
    fn preparation(&self) -> Estimate {
        Estimate::NOTHING
    }

    /// Does that solving.
    fn prepare(&self, _: &mut Work<'_>) -> Result<()> {
        Ok(())
    }
}

impl<F: Fn(&Position) -> Action + Send + Sync> Strategy for F {
    fn policy(&self, position: &Position) -> Result<Policy> {
        Ok(self(position).into())
    }
}

/// How much of a position a [`Strategy`] depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Sight {
    /// The mover's open tiles and the roll.
    OwnBox,
    /// Also what bears on the result: the round, the leads and the boxes still in play, but not how the leads came
    /// about. In a game to a limit, the totals.
    Standing,
    /// Anything.
    Everything,
}

/// A strategy's answer: one action, or several with a probability each.
#[derive(Clone, Debug)]
pub struct Policy(Weights);

impl PartialEq for Policy {
    fn eq(&self, other: &Self) -> bool {
        self.actions() == other.actions()
    }
}

#[derive(Clone, Debug)]
enum Weights {
    Always([(Action, f64); 1]),
    Mixed(Vec<(Action, f64)>),
}

impl From<Action> for Policy {
    #[inline]
    fn from(action: Action) -> Self {
        Self(Weights::Always([(action, 1.0)]))
    }
}

impl Policy {
    /// Each action with its probability. Those with none are dropped.
    ///
    /// # Errors
    /// [`ErrorCode::StrategyFailed`](crate::ErrorCode::StrategyFailed) unless the probabilities are at least 0 and add
    /// up to 1, give or take 1e-5.
    pub fn mixed(weighted: impl IntoIterator<Item = (Action, f64)>) -> Result<Self> {
        Self::within(PROBABILITY_SLACK, weighted.into_iter().filter(|&(_, probability)| probability != 0.0).collect())
    }

    /// As [`mixed`](Self::mixed), for probabilities that add up to 1, give or take the `slack`.
    pub(crate) fn within(slack: f64, mut weighted: Vec<(Action, f64)>) -> Result<Self> {
        if let Some((action, _)) = weighted.iter().find(|(_, probability)| probability.is_nan() || *probability < 0.0) {
            refuse!(StrategyFailed, "the probability to {action} is negative or NaN");
        }
        let sum: f64 = weighted.iter().map(|(_, probability)| probability).sum();
        if (sum - 1.0).abs() > slack {
            refuse!(StrategyFailed, "the probabilities add up to {} than 1", if sum < 1.0 { "less" } else { "more" });
        }
        weighted.iter_mut().for_each(|(_, probability)| *probability /= sum);
        Ok(Self(Weights::Mixed(weighted)))
    }

    /// The policy that has these [`actions`](Self::actions).
    pub(crate) fn listed(actions: &[(Action, f64)]) -> Self {
        if let &[(only, _)] = actions { only.into() } else { Self(Weights::Mixed(actions.to_vec())) }
    }

    pub(crate) fn uniform(actions: impl ExactSizeIterator<Item = Action>) -> Self {
        let probability = 1.0 / actions.len() as f64;
        Self(Weights::Mixed(actions.map(|action| (action, probability)).collect()))
    }

    /// Each action that may be taken, with its probability.
    #[inline]
    pub fn actions(&self) -> &[(Action, f64)] {
        match &self.0 {
            Weights::Always(only) => only,
            Weights::Mixed(weighted) => weighted,
        }
    }

    /// Whether both give each action the same probability, but for rounding.
    pub(crate) fn agrees_with(&self, other: &Self) -> bool {
        let probability =
            |policy: &Self, action| policy.actions().iter().filter(|it| it.0 == action).map(|it| it.1).sum::<f64>();
        let mut actions = self.actions().iter().chain(other.actions());
        actions.all(|&(action, _)| (probability(self, action) - probability(other, action)).abs() <= PROBABILITY_SLACK)
    }

    /// Refuses a policy that may take an action that is illegal in `position`.
    pub fn check(&self, position: &Position) -> Result<()> {
        self.actions().iter().try_for_each(|&(action, _)| position.check(action))
    }

    /// The action that a random ticket picks.
    #[inline]
    pub(crate) fn draw(&self, ticket: impl FnOnce() -> u64) -> Action {
        match self.actions() {
            [(only, _)] => *only,
            actions => actions[self.place_drawn(ticket())].0,
        }
    }

    /// Takes the probabilities off the ticket's fraction, one by one, until it is below 0.
    fn place_drawn(&self, ticket: u64) -> usize {
        let (mut left, before_last) = (ticket as f64 / TICKETS as f64, &self.actions()[..self.actions().len() - 1]);
        let is_drawn = |(_, probability): &(Action, f64)| {
            left -= probability;
            left < 0.0
        };
        before_last.iter().position(is_drawn).unwrap_or(before_last.len())
    }

    /// For each action, the lowest ticket that picks a later one, or [`TICKETS`] if none does.
    pub(crate) fn thresholds(&self) -> impl Iterator<Item = u64> {
        let mut sum = 0.0;
        self.actions().iter().enumerate().map(move |(place, (_, probability))| {
            sum += probability;
            if place + 1 == self.actions().len() {
                return TICKETS;
            }
            // The sum is rounded otherwise than the draw, so the threshold is a few tickets away from it.
            let mut threshold = ((sum * TICKETS as f64) as u64).min(TICKETS);
            while threshold > 0 && self.place_drawn(threshold - 1) > place {
                threshold -= 1;
            }
            while threshold < TICKETS && self.place_drawn(threshold) <= place {
                threshold += 1;
            }
            threshold
        })
    }
}

impl Position {
    /// What `strategy` does here, checked to be legal.
    ///
    /// # Errors
    /// The strategy's own error or the reason why its answer is illegal, each with this position;
    /// [`WrongPhase`](crate::ErrorCode::WrongPhase) once the game is over.
    pub fn ask(&self, strategy: &dyn Strategy) -> Result<Policy> {
        self.check_not_over()?;
        // These check their own answers.
        if strategy.built_in(Sealed).is_some() || batched(strategy).is_some() {
            return strategy.policy(self);
        }
        if let &[only] = self.dice_options() {
            return Ok(Action::Roll(only).into());
        }
        strategy.policy(self).and_then(|policy| policy.check(self).map(|()| policy)).map_err(|error| {
            let code = error.code();
            error.within(code, format_args!("the strategy failed at [{self}]"))
        })
    }
}

/// How much of the totals a strategy tells apart.
pub(crate) fn detail_of(strategy: &dyn Strategy) -> Detail {
    match strategy.sight() {
        Sight::OwnBox => Detail::Result,
        Sight::Standing if strategy.built_in(Sealed).is_some_and(|it| it.goes_by_result()) => Detail::Result,
        Sight::Standing => Detail::Leads,
        Sight::Everything => Detail::Totals,
    }
}

pub(crate) fn check_one_for_each_seat(strategies: &[&dyn Strategy], players: u8) -> Result<()> {
    if strategies.len() != usize::from(players) {
        refuse!(InvalidArgument, "give one strategy for each seat: {players}, not {}", strategies.len());
    }
    Ok(())
}

//! What a strategy answers, and how an action is drawn from that.

use crate::base::error::{Result, refuse};
use crate::game::action::Action;
use crate::game::position::Position;
use crate::game::stream::TICKETS;

/// Wide enough for probabilities that were worked out in single precision.
const PROBABILITY_SLACK: f64 = 1e-5;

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
    pub(crate) fn draw(&self, ticket: u64) -> Action {
        let mut draw = Draw::new(ticket, self.actions()[0].0);
        self.actions().iter().for_each(|&(action, probability)| draw.offer(action, probability));
        draw.drawn
    }
}

/// Draws one of some options. Their probabilities are taken off the ticket's fraction, one by one, and the option that
/// takes it below 0 is drawn, or else the last. Seeded games depend on the very order of these subtractions.
pub(crate) struct Draw<T> {
    left: f64,
    pub drawn: T,
}

impl<T> Draw<T> {
    /// `if_none` is drawn if nothing is offered.
    pub fn new(ticket: u64, if_none: T) -> Self {
        Self { left: ticket as i64 as f64 / TICKETS as f64, drawn: if_none }
    }

    pub fn offer(&mut self, option: T, probability: f64) {
        if self.left >= 0.0 {
            (self.left, self.drawn) = (self.left - probability, option);
        }
    }
}

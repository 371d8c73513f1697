//! What an episode pays.

use crate::base::names::named_enum;
use crate::game::format::Format;
use crate::model::state::State;
use crate::policy::objective::Objective;

named_enum! {
    /// What an episode pays at its end. Other steps pay nothing.
    pub enum Reward parse("reward", InvalidArgument) {
        /// Solo: minus the score.
        Score = "score",
        /// Solo: 1 for a shut box, else 0.
        Shut = "shut",
        /// A match: twice the share less one. That is 1 for a win alone, 2/k - 1 for a win among k, and -1 for a loss.
        Result = "result",
        /// Solo: 1 for the task's target score or less, else 0.
        Target = "target",
    }
}

/// A reward with its target, if it has one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Payer {
    pub reward: Reward,
    pub target: Option<u64>,
}

impl Payer {
    /// What is paid for an end with this `score` of the agent's, and this `share` of a match.
    #[inline]
    pub fn pay(self, score: u64, share: f64) -> f64 {
        match self.reward {
            Reward::Score => 0.0 - score as i64 as f64,
            Reward::Shut => f64::from(score == 0),
            Reward::Target => f64::from(Some(score) <= self.target),
            Reward::Result => 2.0 * share - 1.0,
        }
    }

    /// What `seat` is paid for a game that is over.
    #[inline(always)] // For `Format::specialise`.
    pub fn pay_at(self, format: Format, end: &State, seat: u8) -> f64 {
        self.pay(end.totals[usize::from(seat)], end.winners(format).share_of(seat))
    }

    /// What a solver plays for to get the most, in a solo game.
    pub fn objective(self) -> Objective {
        match self.target {
            Some(target) => Objective::Target(target),
            None if self.reward == Reward::Shut => Objective::Shut,
            None => Objective::Score,
        }
    }

    /// The expected return, given a solver's value.
    pub fn as_return(self, value: f64) -> f64 {
        match self.reward {
            Reward::Score => 0.0 - value,
            Reward::Shut | Reward::Target => value,
            Reward::Result => 2.0 * value - 1.0,
        }
    }
}

//! What a turn is played for.

use std::sync::Arc;

use crate::base::error::{ErrorCode, Result, refuse};
use crate::base::names;
use crate::game::rules::Rules;
use crate::game::tiles::Tiles;

/// Leaves room to add up a payoff over every roll without overflow.
const LARGEST_PAYOFF: f64 = 1e300;

/// What a [`Solver`](crate::Solver) plays for. Each is a payoff on the box that the turn ends with.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Objective {
    /// The lowest expected score.
    #[default]
    Score,
    /// The highest chance to shut the box.
    Shut,
    /// The highest chance of this score or less.
    Target(u64),
    /// The lowest expected payoff. There is one for each box, in the order of [`Rules::boxes`].
    Payoff(Arc<[f64]>),
}

impl Objective {
    /// The lowest expected value of `payoff`, which is called once for each box.
    pub fn payoff(rules: &Rules, payoff: impl FnMut(Tiles) -> f64) -> Self {
        Self::Payoff(rules.boxes().map(payoff).collect())
    }

    /// The objective that optional arguments ask for, as a command line or a binding has them.
    ///
    /// Beside a `target` or `payoffs`, the `name` may be the default `score` or the one that they imply.
    ///
    /// # Errors
    /// [`InvalidArgument`](ErrorCode::InvalidArgument) for an unknown name, or arguments that disagree.
    pub fn from_options(name: Option<&str>, target: Option<u64>, payoffs: Option<Arc<[f64]>>) -> Result<Self> {
        let names = ["score", "shut", "target", "payoff"];
        let name = names[names::find(name.unwrap_or("score"), &names, "objective", ErrorCode::InvalidArgument)?];
        match (name, target, payoffs) {
            ("target" | "payoff", None, None) => refuse!(InvalidArgument, "give the {name} to play for as well"),
            (_, None, None) => name.parse(),
            ("score" | "target", Some(target), None) => Ok(Self::Target(target)),
            ("score" | "payoff", None, Some(payoffs)) => Ok(Self::Payoff(payoffs)),
            _ => refuse!(InvalidArgument, "give only one of objective, target and payoff"),
        }
    }

    /// `score`, `shut`, `target` or `payoff`.
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Score => "score",
            Self::Shut => "shut",
            Self::Target(_) => "target",
            Self::Payoff(_) => "payoff",
        }
    }

    /// Whether higher values are better, as they are for chances.
    pub const fn maximises(&self) -> bool {
        matches!(self, Self::Shut | Self::Target(_))
    }

    pub(crate) fn check(&self, rules: &Rules) -> Result<()> {
        let Self::Payoff(payoffs) = self else { return Ok(()) };
        if payoffs.len() != rules.box_count() {
            refuse!(InvalidArgument, "these rules need {} payoffs, not {}", rules.box_count(), payoffs.len());
        }
        match rules.boxes().zip(payoffs.iter()).find(|(_, payoff)| payoff.is_nan() || payoff.abs() > LARGEST_PAYOFF) {
            Some((open, payoff)) => {
                let fault = if payoff.is_nan() { "NaN" } else { "too large" };
                refuse!(InvalidArgument, "the payoff for open tiles {open:#} is {fault}; keep it from -1e300 to 1e300")
            }
            None => Ok(()),
        }
    }

    /// The payoff of ending with `open`, negated if it is maximised.
    #[inline(always)]
    pub(crate) fn final_cost(&self, rules: &Rules, open: Tiles) -> f64 {
        match self {
            Self::Score => rules.score_of(open) as i64 as f64,
            Self::Shut => -f64::from(open.is_empty()),
            Self::Target(target) => -f64::from(rules.score_of(open) <= *target),
            Self::Payoff(payoffs) => payoffs[rules.index_of(open)],
        }
    }

    /// How much two costs can differ at most, whatever the rounding.
    pub(crate) fn cost_range(&self, rules: &Rules) -> f64 {
        let (lowest, highest) = match self {
            Self::Score => (0.0, rules.worst_score() as f64),
            Self::Shut | Self::Target(_) => (-1.0, 0.0),
            Self::Payoff(payoffs) => payoffs.iter().fold((0.0, 0.0), |(low, high), it| (it.min(low), it.max(high))),
        };
        (highest - lowest) * (1.0 + 1e-9)
    }

    /// The value that callers see for a cost. It is never a negative zero.
    #[inline]
    pub(crate) fn value(&self, cost: f64) -> f64 {
        if self.maximises() { 0.0 - cost } else { cost + 0.0 }
    }
}

impl std::str::FromStr for Objective {
    type Err = crate::Error;

    /// Reads `score` or `shut`, the objectives that need nothing more.
    fn from_str(text: &str) -> Result<Self> {
        let plain = [Self::Score, Self::Shut];
        names::find(text, &plain.each_ref().map(Self::name), "objective", ErrorCode::InvalidArgument)
            .map(|at| plain[at].clone())
    }
}

//! How a player decides.

use std::sync::Arc;

use super::answer::Policy;
use super::objective::Objective;
use super::plan::Method;
use crate::base::error::{Error, ErrorCode, Result, refuse};
use crate::base::estimate::Estimate;
use crate::base::reason::Reason;
use crate::base::work::Work;
use crate::game::action::Action;
use crate::game::format::Format;
use crate::game::format::order::Pace;
use crate::game::format::standing::Detail;
use crate::game::position::Position;
use crate::model::Model;
use crate::model::state::State;

/// The most positions that one exact analysis may have to put to a callback.
pub const MAX_CALLBACK_POSITIONS: u64 = 50_000_000;

/// A way to play. It sees positions only, so it cannot peek at the dice to come.
///
/// Bots and solvers are strategies, and so is any `Fn(&Position) -> Action`. A strategy is not asked how many dice to
/// roll where there is no choice. Exact analysis asks it about two rolls of each [`Outcome`](crate::Outcome), and
/// refuses it if the answers differ.
pub trait Strategy: Send + Sync {
    /// What to do in `position`. Exact analysis refuses a strategy that gives one position different answers.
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

    /// What a simulation calls it: by default, its type. Runs add up only if their strategies have the same names.
    fn name(&self) -> String {
        std::any::type_name::<Self>().to_owned()
    }

    /// What it plays a turn for, if it knows. An evaluation judges it by that, unless it is told otherwise.
    fn objective(&self) -> Option<&Objective> {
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
    fn method(&self, _situation: &Position) -> Result<Method<'_>> {
        Ok(Method::Ask)
    }

    /// The agent behind it, if it is one that answers in batches.
    fn batched(&self) -> Option<&dyn Batched> {
        None
    }

    /// What it plays a turn best for. By that objective it has no regret.
    fn best_for(&self) -> Option<&Objective> {
        None
    }

    /// Whether it needs no more of a standing than `Detail::Result` keeps.
    fn goes_by_result(&self) -> bool {
        false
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

/// A strategy that answers many states in one call, as a network does.
pub trait Batched {
    /// A legal policy for each of one or more `states` of games from `start`. Ask only where there is a choice.
    #[expect(private_interfaces, reason = "the trait is sealed")]
    fn answer(&self, model: &Arc<Model>, start: &Position, states: &[&State]) -> Result<Vec<Policy>>;
}

pub(crate) fn batched(strategy: &dyn Strategy) -> Option<&dyn Batched> {
    strategy.built_in(Sealed)?.batched()
}

/// Whether a strategy is a function of the caller's, or an agent. Only such a one can answer differently each time.
pub(crate) fn is_callers(strategy: &dyn Strategy) -> bool {
    strategy.built_in(Sealed).is_none_or(|built_in| built_in.batched().is_some())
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

impl Sight {
    /// How much of a position the observation of an agent holds.
    pub(crate) fn of_agent(format: Format) -> Self {
        match format.pace() {
            _ if format.players() == 1 => Self::OwnBox,
            Pace::WholeTurns => Self::Standing,
            // It has the box of a rival who is finished, and not only its score.
            Pace::RollByRoll => Self::Everything,
        }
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
        if strategy.built_in(Sealed).is_some() {
            return strategy.policy(self);
        }
        if let &[only] = self.dice_options() {
            return Ok(Action::Roll(only).into());
        }
        strategy.policy(self).and_then(|policy| policy.check(self).map(|()| policy)).map_err(|error| self.blame(error))
    }

    /// As [`ask`](Self::ask), for an answer that is to stand for every time. A caller's strategy is asked twice, the
    /// second time with other faces that the rules cannot tell from these.
    pub(crate) fn ask_for_good(&self, strategy: &dyn Strategy) -> Result<Policy> {
        let policy = self.ask(strategy)?;
        if is_callers(strategy) && self.only_action()?.is_none() {
            self.check_same_answer(&policy, &self.with_like_roll().ask(strategy)?)?;
        }
        Ok(policy)
    }

    pub(crate) fn check_same_answer(&self, first: &Policy, second: &Policy) -> Result<()> {
        let message = "it gave two different answers to one position, or to rolls that the rules cannot tell apart, \
                       so it cannot be analysed exactly; to play at random, return the probabilities and let the \
                       library draw, or simulate";
        match first.agrees_with(second) {
            true => Ok(()),
            false => Err(self.blame(Error::new(ErrorCode::StrategyFailed, message).because(Reason::Unsteady, &[]))),
        }
    }

    fn blame(&self, error: Error) -> Error {
        let code = error.code();
        error.within(code, format_args!("the strategy failed at [{self}]"))
    }
}

/// How finely a strategy tells standings apart.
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

/// Runs a `job` that has this `estimate`. First the memory for all of it is checked. Then those of its `strategies` that
/// are not solved yet are solved, as the first part of its progress.
pub(crate) fn run_prepared<T>(
    estimate: Estimate,
    strategies: &[&dyn Strategy],
    work: &mut Work<'_>,
    job: impl FnOnce(&mut Work<'_>) -> Result<T>,
) -> Result<T> {
    let built_in = distinct(strategies).filter_map(|strategy| strategy.built_in(Sealed));
    let (whole, mut done) = (built_in.clone().fold(estimate, |whole, it| whole + it.preparation()), 0.0);
    whole.check_memory()?;
    for strategy in built_in.filter(|it| it.preparation().seconds > 0.0) {
        let until = done + strategy.preparation().seconds / whole.seconds;
        work.stage(done, until, |work| strategy.prepare(work))?;
        done = until;
    }
    work.stage(done, 1.0, job)
}

/// Each strategy once, however many seats it has.
pub(crate) fn distinct<'a>(strategies: &'a [&'a dyn Strategy]) -> impl Iterator<Item = &'a dyn Strategy> + Clone {
    let is_first = |&seat: &usize| !strategies[..seat].iter().any(|&other| std::ptr::eq(other, strategies[seat]));
    (0..strategies.len()).filter(is_first).map(|seat| strategies[seat])
}

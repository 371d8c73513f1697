//! What an agent is to learn: its seat, its actions and its reward.

use std::fmt;
use std::sync::Arc;

use super::vector::{Layout, Patterns};
use super::view::Moments;
use crate::action::Action;
use crate::error::ErrorCode::InvalidArgument;
use crate::error::{Result, refuse};
use crate::flow::Pace;
use crate::format::Format;
use crate::graph::Graph;
use crate::names::named_enum;
use crate::position::Position;
use crate::rules::Rules;
use crate::strategy::{Sight, Strategy};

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

/// A game as one seat sees it, with numbered actions.
///
/// The actions are every move that the rules have, in canonical order, then one die, all the dice, and pass.
#[derive(Clone)]
pub struct Task {
    pub(super) start: Position,
    pub(super) seat: u8,
    pub(super) reward: Reward,
    target: Option<u64>,
    pub(super) graph: Arc<Graph>,
    pub(super) moments: Moments,
    pub(super) layout: Layout,
    pub(super) patterns: Patterns,
}

impl Task {
    /// The task of `seat`. The reward defaults to [`Reward::Score`] alone and to [`Reward::Result`] in a match.
    ///
    /// # Errors
    /// [`InvalidArgument`] for a seat or a reward that the format does not have;
    /// [`InvalidFormat`](crate::ErrorCode::InvalidFormat) for rounds with a single player.
    pub fn new(rules: Rules, format: Format, seat: impl Into<i64>, reward: Option<Reward>) -> Result<Self> {
        Self::with_target(rules, format, seat, reward, None)
    }

    /// As [`new`](Self::new). Given a `target`, the reward is [`Reward::Target`].
    pub fn with_target(
        rules: Rules,
        format: Format,
        seat: impl Into<i64>,
        reward: Option<Reward>,
        target: Option<u64>,
    ) -> Result<Self> {
        let (seat, graph) = (format.check_seat(seat.into(), InvalidArgument)?, Graph::new(rules));
        let (moments, solo) = (Moments::new(&graph, format.players()), format.players() == 1);
        let (layout, patterns) = Layout::new(&graph, format.flow(), &moments)?;
        let reward = match (reward, target) {
            (None | Some(Reward::Target), Some(_)) => Reward::Target,
            (Some(Reward::Target), None) => refuse!(InvalidArgument, "give the target to play for as well"),
            (Some(other), Some(_)) => refuse!(InvalidArgument, "a target is a reward of its own; leave out {other}"),
            (_, None) => reward.unwrap_or(if solo { Reward::Score } else { Reward::Result }),
        };
        if solo == (reward == Reward::Result) {
            refuse!(
                InvalidArgument,
                "the reward {reward} does not go with {}: solo pays score, shut or target, a match its result",
                format.kind()
            );
        }
        Ok(Self {
            start: Position::start(rules, format),
            seat,
            reward,
            target,
            graph: graph.into(),
            moments,
            layout,
            patterns,
        })
    }

    /// The rules.
    pub const fn rules(&self) -> &Rules {
        self.start.rules()
    }

    /// The format.
    pub const fn format(&self) -> Format {
        self.start.format()
    }

    /// The agent's seat.
    pub const fn seat(&self) -> u8 {
        self.seat
    }

    /// What an episode pays.
    pub const fn reward(&self) -> Reward {
        self.reward
    }

    /// The score to reach, if that is what pays.
    pub const fn target(&self) -> Option<u64> {
        self.target
    }

    /// How many actions there are.
    pub fn num_actions(&self) -> usize {
        self.graph.action_count()
    }

    /// The number of the last action, which is legal only where the agent has nothing to decide.
    pub fn pass_action(&self) -> i64 {
        self.graph.pass() as i64
    }

    /// The action with this number; none for pass.
    ///
    /// # Errors
    /// [`InvalidArgument`] if there is no such number.
    pub fn to_action(&self, number: i64) -> Result<Option<Action>> {
        let Some(number) = usize::try_from(number).ok().filter(|&number| number < self.num_actions()) else {
            refuse!(InvalidArgument, "an action must be from 0 to {}, not {number}", self.pass_action());
        };
        Ok(self.graph.action(number))
    }

    /// The number of an action.
    ///
    /// # Errors
    /// [`InvalidArgument`] if these rules never allow it.
    pub fn to_number(&self, action: Action) -> Result<i64> {
        match self.graph.action_number(action) {
            Some(number) => Ok(number as i64),
            None => refuse!(InvalidArgument, "these rules never allow to {action}"),
        }
    }

    /// The numbers of the agent's legal actions, rising: pass alone if the game is over or another seat is to move.
    ///
    /// # Errors
    /// [`InvalidPosition`](crate::ErrorCode::InvalidPosition) for a position of another game; likewise below.
    pub fn legal(&self, position: &Position) -> Result<Vec<i64>> {
        self.check(position)?;
        if position.is_over() || position.player() != self.seat {
            return Ok(vec![self.pass_action()]);
        }
        position.actions().into_iter().map(|action| self.to_number(action)).collect()
    }

    /// 1 for each [legal](Self::legal) action, and 0 for the others.
    pub fn mask(&self, position: &Position) -> Result<Vec<i8>> {
        let mut mask = vec![0; self.num_actions()];
        self.legal(position)?.into_iter().for_each(|number| mask[number as usize] = 1);
        Ok(mask)
    }

    /// What the agent is paid on reaching `position`.
    pub fn payoff(&self, position: &Position) -> Result<f64> {
        self.check(position)?;
        let (score, share) = (position.scores()[usize::from(self.seat)], position.winning_seats().share_of(self.seat));
        Ok(if position.is_over() { self.pay(|| score, share) } else { 0.0 })
    }

    /// The least that an episode can pay, which is also what an illegal action does.
    pub fn worst_reward(&self) -> f64 {
        self.pay(|| self.rules().worst_score(), 0.0)
    }

    /// What an episode pays that ends so, with this `score` of the agent's.
    #[inline(always)]
    pub(super) fn pay(&self, score: impl FnOnce() -> u64, share: f64) -> f64 {
        match self.reward {
            Reward::Score => 0.0 - score() as i64 as f64,
            Reward::Shut => f64::from(score() == 0),
            Reward::Target => f64::from(Some(score()) <= self.target),
            Reward::Result => 2.0 * share - 1.0,
        }
    }

    /// Refuses a position that no episode can start from.
    ///
    /// # Errors
    /// [`InvalidPosition`](crate::ErrorCode::InvalidPosition) if it is of another game, or over.
    #[doc(hidden)]
    pub fn check_start(&self, position: &Position) -> Result<()> {
        self.check(position)?;
        if position.is_over() {
            refuse!(InvalidPosition, "an episode cannot start from a game that is over");
        }
        Ok(())
    }

    /// How much of a position an observation holds.
    pub(super) fn sight(&self) -> Sight {
        match self.format().flow().pace() {
            _ if self.format().players() == 1 => Sight::OwnBox,
            Pace::WholeTurns => Sight::Standing,
            // It has the box of a rival who is finished, and not only its score.
            Pace::RollByRoll => Sight::Everything,
        }
    }

    pub(super) fn check(&self, position: &Position) -> Result<()> {
        position.check_made_for("task", self.rules(), Some(self.format()))
    }

    /// Refuses an opponent in a solo game, and the lack of one in a match.
    pub(super) fn check_opponent(&self, opponent: Option<&Arc<dyn Strategy>>) -> Result<()> {
        match (self.format().players(), opponent) {
            (1, Some(_)) => refuse!(InvalidArgument, "solo has no opponent; choose rounds or duel"),
            (2.., None) => refuse!(InvalidArgument, "a match needs an opponent"),
            _ => Ok(()),
        }
    }

    /// The action with this number, or the reason why the agent may not take it in `position`.
    pub(super) fn checked_action(&self, position: &Position, number: i64) -> Result<Option<Action>> {
        match self.to_action(number)? {
            None if !position.is_over() => refuse!(IllegalMove, "pass is legal only once the game is over"),
            // With a single die the two dice actions coincide, and only the first is in use.
            Some(action) if self.to_number(action)? != number => refuse!(IllegalMove, "there is only one die"),
            Some(action) => position.check(action).map(|()| Some(action)),
            None => Ok(None),
        }
    }
}

impl fmt::Debug for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut task = f.debug_struct("Task");
        task.field("rules", self.rules()).field("format", &self.format());
        task.field("seat", &self.seat).field("reward", &self.reward).field("target", &self.target).finish()
    }
}

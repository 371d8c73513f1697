//! What an agent is to learn: its seat, its actions and its reward.

use std::fmt;
use std::sync::Arc;

use super::observation::Layout;
use super::reward::{Payer, Reward};
use super::vector::Fields;
use crate::base::error::ErrorCode::InvalidArgument;
use crate::base::error::{Result, refuse};
use crate::game::action::Action;
use crate::game::format::Format;
use crate::game::position::Position;
use crate::game::rules::Rules;
use crate::model::Model;
use crate::model::state::State;
use crate::policy::strategy::Strategy;

/// A game as one seat sees it, with numbered actions.
///
/// The actions are every move that the rules have, in canonical order, then one die, all the dice, and pass.
#[derive(Clone)]
pub struct Task {
    pub(super) start: Position,
    pub(super) seat: u8,
    pub(super) payer: Payer,
    pub(super) model: Arc<Model>,
    pub(super) layout: Layout,
    pub(super) fields: Fields,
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
        let (seat, solo) = (format.check_seat(seat.into(), InvalidArgument)?, format.players() == 1);
        if solo && format.keeps_totals() {
            refuse!(InvalidFormat, "a single player's rounds are separate turns; use solo");
        }
        format.check_ends(&rules)?;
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
        let model = Arc::new(Model::new(rules));
        let layout = Layout::new(&model, format);
        let (fields, payer) = (Fields::new(&model, format, &layout), Payer { reward, target });
        Ok(Self { start: Position::start(rules, format), seat, payer, model, layout, fields })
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
        self.payer.reward
    }

    /// The score to reach, if that is what pays.
    pub const fn target(&self) -> Option<u64> {
        self.payer.target
    }

    /// How many actions there are.
    pub fn num_actions(&self) -> usize {
        self.model.action_count()
    }

    /// The number of the last action, which is legal only where the agent has nothing to decide.
    pub fn pass_action(&self) -> i64 {
        self.model.pass() as i64
    }

    /// The action with this number; none for pass.
    ///
    /// # Errors
    /// [`InvalidArgument`] if there is no such number.
    pub fn to_action(&self, number: i64) -> Result<Option<Action>> {
        let Some(number) = usize::try_from(number).ok().filter(|&number| number < self.num_actions()) else {
            refuse!(InvalidArgument, "an action must be from 0 to {}, not {number}", self.pass_action());
        };
        Ok(self.model.action(number))
    }

    /// The number of an action.
    ///
    /// # Errors
    /// [`InvalidArgument`] if these rules never allow it.
    pub fn to_number(&self, action: Action) -> Result<i64> {
        match self.model.action_number(action) {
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
        let end = State::of(&self.model, position);
        Ok(if position.is_over() { self.payer.pay_at(self.format(), &end, self.seat) } else { 0.0 })
    }

    /// The least that an episode can pay, which is also what an illegal action does.
    pub fn worst_reward(&self) -> f64 {
        self.payer.pay(self.rules().worst_score(), 0.0)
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

    /// Whether the mover of a state may take the action with this number.
    pub(super) fn allows(&self, state: &State, number: i64) -> bool {
        usize::try_from(number).is_ok_and(|number| state.legal(&self.model).contains(number))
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
        task.field("seat", &self.seat).field("reward", &self.payer.reward).field("target", &self.payer.target).finish()
    }
}

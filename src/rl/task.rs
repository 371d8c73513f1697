//! What an agent is to learn: its seat, its actions and its reward.

use std::sync::Arc;

use crate::action::Action;
use crate::error::ErrorCode::InvalidArgument;
use crate::error::{Result, refuse};
use crate::format::{Format, FormatKind};
use crate::names::named_enum;
use crate::position::Position;
use crate::rules::{Odds, Rules};
use crate::strategy::Strategy;
use crate::tiles::Tiles;

named_enum! {
    /// What an episode pays at its end. Other steps pay nothing.
    pub enum Reward parse("reward", InvalidArgument) {
        /// Solo: minus the score.
        Score = "score",
        /// Solo: 1 for a shut box, else 0.
        Shut = "shut",
        /// A match: 1 for a win alone, 0 for a shared one, -1 for a loss.
        Result = "result",
    }
}

/// A game as one seat sees it, with numbered actions.
///
/// The actions are every move that the rules have, in canonical order, then one die, all the dice, and pass.
#[derive(Clone, Debug)]
pub struct Task {
    pub(super) start: Position,
    pub(super) seat: u8,
    pub(super) reward: Reward,
    pub(super) odds: Arc<Odds>,
    moves: Arc<[Tiles]>,
    pub(super) observation_size: usize,
}

impl Task {
    /// The task of `seat`. The reward defaults to [`Reward::Score`] alone and to [`Reward::Result`] in a match.
    ///
    /// # Errors
    /// [`InvalidArgument`] for a seat or a reward that the format does not have;
    /// [`InvalidFormat`](crate::ErrorCode::InvalidFormat) for rounds with a single player.
    pub fn new(rules: Rules, format: Format, seat: impl Into<i64>, reward: Option<Reward>) -> Result<Self> {
        let solo = format.kind() == FormatKind::Solo;
        if !solo && format.players() == 1 {
            refuse!(InvalidFormat, "a single player's rounds are separate turns; use solo");
        }
        let reward = reward.unwrap_or(if solo { Reward::Score } else { Reward::Result });
        if solo == (reward == Reward::Result) {
            refuse!(
                InvalidArgument,
                "the reward {reward} does not go with {}: solo pays score or shut, a match its result",
                format.kind()
            );
        }
        let (seat, odds) = (format.check_seat(seat.into(), InvalidArgument)?, Odds::new(rules));
        let mut moves: Vec<_> =
            odds.all().iter().flat_map(|outcome| rules.answers(rules.tiles(), outcome.faces)).collect();
        moves.sort_unstable();
        moves.dedup();
        let (start, odds, moves) = (Position::start(rules, format), odds.into(), moves.into());
        let task = Self { start, seat, reward, odds, moves, observation_size: 0 };
        Ok(Self { observation_size: task.exchange(&task.blank(), &mut []).1, ..task })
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

    /// How many actions there are.
    pub fn num_actions(&self) -> usize {
        self.moves.len() + 3
    }

    /// The number of the last action, which is legal only where the agent has nothing to decide.
    pub fn pass_action(&self) -> i64 {
        self.moves.len() as i64 + 2
    }

    /// The action with this number; none for pass.
    ///
    /// # Errors
    /// [`InvalidArgument`] if there is no such number.
    pub fn to_action(&self, number: i64) -> Result<Option<Action>> {
        let Some(number) = usize::try_from(number).ok().filter(|&number| number < self.num_actions()) else {
            refuse!(InvalidArgument, "an action must be from 0 to {}, not {number}", self.pass_action());
        };
        Ok(match number.checked_sub(self.moves.len()) {
            None => Some(Action::Shut(self.moves[number])),
            Some(0) => Some(Action::Roll(1)),
            Some(1) => Some(Action::Roll(self.rules().dice())),
            Some(_) => None,
        })
    }

    /// The number of an action.
    ///
    /// # Errors
    /// [`InvalidArgument`] if these rules never allow it.
    pub fn to_number(&self, action: Action) -> Result<i64> {
        let number = match action {
            Action::Shut(tiles) => self.moves.binary_search(&tiles).ok(),
            Action::Roll(1) => Some(self.moves.len()),
            Action::Roll(dice) => (dice == self.rules().dice()).then_some(self.moves.len() + 1),
        };
        match number {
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
        self.write_mask(position, &mut mask).map(|()| mask)
    }

    pub(super) fn write_mask(&self, position: &Position, mask: &mut [i8]) -> Result<()> {
        mask.fill(0);
        self.legal(position)?.into_iter().for_each(|number| mask[number as usize] = 1);
        Ok(())
    }

    /// What the agent is paid on reaching `position`.
    pub fn payoff(&self, position: &Position) -> Result<f64> {
        self.check(position)?;
        Ok(if position.is_over() { self.pay(position.open(), self.result(position)) } else { 0.0 })
    }

    /// The least that an episode can pay, which is also what an illegal action does.
    pub fn worst_reward(&self) -> f64 {
        self.pay(self.rules().tiles(), -1)
    }

    pub(super) fn pay(&self, open: Tiles, result: i8) -> f64 {
        match self.reward {
            Reward::Score => 0.0 - self.rules().score_of(open) as f64,
            Reward::Shut => f64::from(open.is_empty()),
            Reward::Result => result.into(),
        }
    }

    /// 1, 0 or -1 at the end of a match; otherwise 0.
    pub(super) fn result(&self, position: &Position) -> i8 {
        match position.winners()[..] {
            [] => 0,
            [winner] if winner == self.seat => 1,
            ref winners => -i8::from(!winners.contains(&self.seat)),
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

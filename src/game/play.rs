//! Letting strategies play a game.

use super::Game;
use crate::action::Action;
use crate::error::Result;
use crate::strategy::{Strategy, check_one_for_each_seat};
use crate::stream::Stream;

impl Game {
    /// The action that `strategy` takes now. A mixed policy is drawn from a stream of its own, a pure function of the
    /// seed, the game's index and the number of rolls and moves so far.
    ///
    /// # Errors
    /// As [`Position::ask`](crate::Position::ask).
    pub fn choose(&self, strategy: &dyn Strategy) -> Result<Action> {
        let draws = || Stream::draws(strategy.seed().unwrap_or(self.seed)).branch(self.index);
        Ok(self.ask(strategy)?.draw(|| draws().word((self.rolls + self.moves).into())))
    }

    /// Plays to the end, with one strategy for each seat.
    ///
    /// # Errors
    /// As [`choose`](Self::choose). The game is then as it was before the call.
    pub fn play(&mut self, strategies: &[&dyn Strategy]) -> Result<()> {
        *self = self.clone().played_by(strategies)?;
        Ok(())
    }

    pub(crate) fn played_by(mut self, strategies: &[&dyn Strategy]) -> Result<Self> {
        check_one_for_each_seat(strategies, self.format().players())?;
        while !self.is_over() {
            self.apply(self.choose(strategies[usize::from(self.player())])?)?;
        }
        Ok(self)
    }
}

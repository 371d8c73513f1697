//! Letting strategies play a game.

use super::strategy::{Strategy, check_one_for_each_seat, run_prepared};
use crate::base::error::Result;
use crate::base::estimate::Estimate;
use crate::base::watch;
use crate::base::work::Work;
use crate::game::action::Action;
use crate::game::game::Game;
use crate::game::stream::Stream;

const STEPS_A_CHECK: usize = 1024;

impl Game {
    /// The action that `strategy` takes now. A mixed policy is drawn from a stream of its own, a pure function of the
    /// seed, the game's index and the number of rolls and moves so far.
    ///
    /// # Errors
    /// As [`Position::ask`](crate::Position::ask).
    pub fn choose(&self, strategy: &dyn Strategy) -> Result<Action> {
        let draws = Stream::draws(self.seed(), strategy.seed()).branch(self.index());
        Ok(self.ask(strategy)?.draw(draws.ticket(self.steps())))
    }

    /// Plays to the end, with one strategy for each seat.
    ///
    /// # Errors
    /// As [`choose`](Self::choose). The game is then as it was before the call.
    pub fn play(&mut self, strategies: &[&dyn Strategy]) -> Result<()> {
        check_one_for_each_seat(strategies, self.format().players())?;
        let mut game = self.clone();
        while !game.is_over() {
            watch::check_every(STEPS_A_CHECK, game.steps() as usize)?;
            game.apply(game.choose(strategies[usize::from(game.player())])?)?;
        }
        *self = game;
        Ok(())
    }

    /// Does what [`play`](Self::play) would do before the first move, with a say in threads and progress.
    #[doc(hidden)]
    pub fn prepare(&self, strategies: &[&dyn Strategy], work: &mut Work<'_>) -> Result<()> {
        check_one_for_each_seat(strategies, self.format().players())?;
        run_prepared(Estimate::NOTHING, strategies, work, |_| Ok(()))
    }
}

//! Environments that play ordinary games. They serve every task.

use std::sync::Arc;

use super::task::Task;
use crate::action::Action;
use crate::error::Result;
use crate::game::Game;
use crate::strategy::Strategy;

#[derive(Clone)]
pub(super) struct Games {
    pub opponent: Option<Arc<dyn Strategy>>,
    pub games: Vec<Game>,
}

impl Games {
    pub fn start(&self, task: &Task, seed: u64, index: u64) -> Result<Game> {
        self.until_asked(task, Game::with_index(*task.rules(), task.format(), seed, index)?)
    }

    /// A copy of one game after a legal action, so that a failing opponent leaves the game as it was.
    pub fn after(&self, task: &Task, env: usize, action: Option<Action>) -> Result<Game> {
        let mut game = self.games[env].clone();
        action.map(|action| game.apply(action)).transpose()?;
        self.until_asked(task, game)
    }

    /// Plays the opponent, and rolls for the agent where it has no choice of dice.
    fn until_asked(&self, task: &Task, mut game: Game) -> Result<Game> {
        loop {
            match (&self.opponent, game.dice_options()) {
                _ if game.is_over() => return Ok(game),
                (Some(opponent), _) if game.player() != task.seat => game.apply(game.choose(&**opponent)?)?,
                (_, &[dice]) => game.apply(Action::Roll(dice))?,
                _ => return Ok(game),
            };
        }
    }
}

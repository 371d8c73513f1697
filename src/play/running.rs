//! One game of the stepper: a state with its dice.

use serde::{Deserialize, Serialize};

use crate::base::error::{Result, refuse};
use crate::game::action::Action;
use crate::game::dice::Faces;
use crate::game::format::Format;
use crate::game::position::Position;
use crate::game::stream::Stream;
use crate::model::legal::Menu;
use crate::model::state::State;
use crate::model::{ANY_DICE, Model};

/// Even the rarest roll fails to come up so often with a chance of only 1e-13.
const MOST_ROLLS_SKIPPED: u64 = 40_000;

/// Which game it is, as [`Game::with_index`](crate::Game::with_index) names it.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Origin {
    pub seed: u64,
    pub index: u64,
}

/// The fields that every step needs come first, so that they share a cache line.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[repr(C)]
pub(crate) struct Running {
    pub origin: Origin,
    /// From the next roll on.
    pub(super) dice: Stream,
    /// The rolls and moves so far. As in a `Game`, a strategy's draws have a word for each.
    pub(super) steps: u64,
    pub state: State,
}

impl AsRef<State> for Running {
    #[inline]
    fn as_ref(&self) -> &State {
        &self.state
    }
}

impl Running {
    #[inline]
    pub(super) fn new(origin: Origin, state: &State) -> Self {
        Self { origin, dice: Stream::dice(origin.seed).branch(origin.index), steps: 0, state: *state }
    }

    /// The game at a position that is not over. A game keeps no faces, so its dice go on from the first roll that shows
    /// the faces which wait for an answer.
    pub(super) fn set_up(model: &Model, origin: Origin, position: &Position) -> Result<Self> {
        let game = Self::new(origin, &State::of(model, position));
        let Some(faces) = position.faces() else { return Ok(game) };
        let shows_them = |&roll: &u64| game.dice.faces(roll, faces.dice(), model.rules().sides()) == faces;
        match (0..MOST_ROLLS_SKIPPED).find(shows_them) {
            Some(skipped) => Ok(Self { dice: game.dice.skip(skipped + 1), steps: skipped + 1, ..game }),
            None => refuse!(InvalidPosition, "these dice never show {faces}; take another seed"),
        }
    }

    /// Its position in a game from `start`, with the very faces that were rolled.
    pub fn position(&self, model: &Model, start: &Position) -> Position {
        let position = self.state.position(model, start);
        let last_roll = |faces: Faces| self.dice.back().faces(0, faces.dice(), model.rules().sides());
        position.with_faces(if self.steps == 0 { start.faces() } else { position.faces().map(last_roll) })
    }

    /// Throws so many `dice`, or with [`ANY_DICE`] leaves the choice to the mover. If that blocks, the turn has yet to be
    /// ended.
    #[inline(always)]
    pub(super) fn throw(&mut self, model: &Model, dice: u8) {
        let rolls = u64::from(dice != ANY_DICE);
        self.state.phase = model.throw(dice, self.dice.below(0, model.cell_count()));
        (self.dice, self.steps) = (self.dice.skip(rolls), self.steps.wrapping_add(rolls));
    }

    /// As [`throw`](Self::throw), but ends a turn that is blocked.
    #[inline]
    pub(super) fn roll(&mut self, model: &Model, format: Format, dice: u8) {
        self.throw(model, dice);
        if self.state.menu(model) == Menu::EMPTY {
            self.state.end_turn(model, format);
        }
    }

    #[inline(always)]
    pub(super) fn move_to(&mut self, model: &Model, format: Format, next: usize) {
        self.steps = self.steps.wrapping_add(1);
        self.state.move_to(model, format, next);
    }

    /// Takes a legal action.
    pub(super) fn apply(&mut self, model: &Model, format: Format, action: Action) {
        match action {
            Action::Roll(dice) => self.roll(model, format, dice),
            Action::Shut(tiles) => self.move_to(model, format, self.state.open as usize - model.number(tiles)),
        }
    }

    /// The draws of a strategy with this seed of its own, from its next decision on.
    #[inline]
    pub(super) fn draws(&self, own_seed: Option<u64>) -> Stream {
        Stream::draws(self.origin.seed, own_seed).branch(self.origin.index).skip(self.steps)
    }
}

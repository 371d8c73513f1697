//! Moving a batch to another process.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::BatchEnv;
use crate::base::error::{Result, refuse};
use crate::base::json;
use crate::game::format::Format;
use crate::game::game::Game;
use crate::game::position::Position;
use crate::game::rules::Rules;
use crate::model::state::State;
use crate::play::running::Running;
use crate::play::setting::Setting;

#[derive(Serialize, Deserialize)]
struct Snapshot<'a> {
    rules: Rules,
    format: Format,
    games: Cow<'a, [Running]>,
    ended: Cow<'a, [bool]>,
    illegal: Cow<'a, [bool]>,
    sampler: (u64, u64),
}

impl BatchEnv {
    /// The state of every environment, to move it to another process. Unlike a save, it is for this release only.
    pub fn snapshot(&self) -> String {
        let (games, ended, illegal) =
            (Cow::from(self.stepper.games()), Cow::from(&self.ended), Cow::from(&self.illegal));
        json::write(&Snapshot {
            rules: *self.task.rules(),
            format: self.task.format(),
            games,
            ended,
            illegal,
            sampler: self.sampler,
        })
    }

    /// Goes on from a [`snapshot`](Self::snapshot) of a batch with the same task and size.
    pub fn restore(&mut self, snapshot: &str) -> Result<()> {
        let fits = |it: &Snapshot<'_>| {
            (&it.rules, it.format) == (self.task.rules(), self.task.format())
                && [it.games.len(), it.ended.len(), it.illegal.len()] == [self.num_envs(); 3]
                && it.games.iter().all(|game| self.is_in_range(game) && self.is_at_rest(game))
        };
        let Some(Snapshot { games, ended, illegal, sampler, .. }) = serde_json::from_str(snapshot).ok().filter(fits)
        else {
            refuse!(InvalidArgument, "this is no snapshot of such a batch by this release")
        };
        games.iter().enumerate().for_each(|(env, &game)| self.stepper.put(env, game));
        (self.ended, self.illegal, self.sampler) = (ended.into(), illegal.into(), sampler);
        Ok(())
    }

    /// Whether the numbers of a game are all of the model and the format.
    fn is_in_range(&self, Running { origin, state, .. }: &Running) -> bool {
        let (model, format) = (&self.task.model, self.task.format());
        origin.index <= Game::MAX_INDEX
            && state.left.iter().chain([&state.open]).all(|&open| (open as usize) < model.box_count())
            && state.phase.index() < model.phase_count()
            && state.turn.player < format.players()
            && (1..=format.most_rounds()).contains(&state.turn.round)
    }

    /// Whether a game is at a valid position, and waits for the agent's decision or is over.
    fn is_at_rest(&self, game: &Running) -> bool {
        let Setting { model, start, .. } = &self.stepper.setting;
        let at = game.position(model, start);
        let rebuilt =
            Position::builder(*at.rules(), at.format()).player(at.player()).round(at.round()).boxes(at.boxes());
        let rebuilt = rebuilt.finished(at.finished()).knocked_out(at.knocked_out()).scores(at.scores().to_vec());
        let waits = at.is_over()
            || (self.seat(&game.state) == at.player() && (at.faces().is_some() || at.dice_options().len() > 1));
        let is_valid = at.faces().into_iter().fold(rebuilt, |it, faces| it.faces(faces)).build() == Ok(at);
        waits && is_valid && State::of(model, &at).phase == game.state.phase
    }
}

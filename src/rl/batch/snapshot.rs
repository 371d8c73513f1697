//! Moving a batch to another process.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{BatchEnv, Engine, Episodes};
use crate::error::{Result, refuse};
use crate::game::Game;
use crate::json;
use crate::rl::games::Games;
use crate::rl::rows::Lane;
use crate::stream::Stream;

#[derive(Serialize, Deserialize)]
struct Snapshot {
    /// Seed and index; then whether the episode has ended, and by an illegal action.
    envs: Vec<(u64, u64, bool, bool)>,
    /// State number and rolls so far.
    lanes: Vec<(usize, u32)>,
    games: Vec<String>,
    sampler: (u64, u64),
}

impl BatchEnv {
    /// The state of every environment, to move it to another process. Unlike a save, it is for this release only.
    pub fn snapshot(&self) -> String {
        let flags = self.ended.iter().zip(&self.illegal);
        let envs = self
            .episodes
            .iter()
            .zip(flags)
            .map(|(it, (&ended, &illegal))| (it.seed, it.index, ended, illegal))
            .collect();
        let (lanes, games) = match &self.engine {
            Engine::Table(table, lanes) => {
                (lanes.iter().map(|lane| (table.state(lane.spot), lane.rolls)).collect(), vec![])
            }
            Engine::Games(games) => (vec![], games.games.iter().map(Game::to_json).collect()),
        };
        json::write(&Snapshot { envs, lanes, games, sampler: self.sampler })
    }

    /// Goes on from a [`snapshot`](Self::snapshot) of a batch with the same task and size.
    pub fn restore(&mut self, snapshot: &str) -> Result<()> {
        match serde_json::from_str(snapshot).ok().and_then(|snapshot| self.restored(snapshot)) {
            Some(restored) => *self = restored,
            None => refuse!(InvalidArgument, "this is no snapshot of such a batch by this release"),
        }
        Ok(())
    }

    fn restored(&self, Snapshot { envs, lanes, games, sampler }: Snapshot) -> Option<Self> {
        let fits = envs.len() == self.num_envs() && envs.iter().all(|env| env.1 <= Game::MAX_INDEX);
        let episodes: Vec<_> =
            envs.iter().map(|&(seed, index, ..)| Episodes { seed, dice: Stream::dice(seed), index }).collect();
        let engine = match &self.engine {
            Engine::Table(table, _) if fits && lanes.len() == envs.len() => {
                let lane = |(&(state, rolls), it): (_, &Episodes)| {
                    Some(Lane {
                        dice: it.dice.branch(it.index),
                        rolls: u8::try_from(rolls).ok()?.into(),
                        spot: table.spot(state)?,
                    })
                };
                Engine::Table(Arc::clone(table), lanes.iter().zip(&episodes).map(lane).collect::<Option<_>>()?)
            }
            Engine::Games(Games { opponent, .. }) if fits && games.len() == envs.len() => {
                let load = |save: &String| Game::from_json(save).ok().filter(|game| self.task.check(game).is_ok());
                Engine::Games(Games {
                    opponent: opponent.clone(),
                    games: games.iter().map(load).collect::<Option<_>>()?,
                })
            }
            _ => return None,
        };
        let (ended, illegal) = envs.iter().map(|env| (env.2, env.3)).unzip();
        Some(Self { task: self.task.clone(), engine, episodes, ended, illegal, sampler })
    }
}

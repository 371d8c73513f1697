//! Moving a batch to another process.

use serde::{Deserialize, Serialize};

use super::BatchEnv;
use crate::error::{Result, refuse};
use crate::json;
use crate::runner::{Runner, Saved};

#[derive(Serialize, Deserialize)]
struct Snapshot {
    games: Saved,
    ended: Vec<bool>,
    illegal: Vec<bool>,
    sampler: (u64, u64),
    was_set_up: bool,
}

impl BatchEnv {
    /// The state of every environment, to move it to another process. Unlike a save, it is for this release only.
    pub fn snapshot(&self) -> String {
        let (ended, illegal, mut games) = (self.flags.ended.clone(), self.flags.illegal.clone(), Saved::default());
        self.runner.save_into(&mut games, 0..self.num_envs());
        json::write(&Snapshot { games, ended, illegal, sampler: self.sampler, was_set_up: self.was_set_up })
    }

    /// Goes on from a [`snapshot`](Self::snapshot) of a batch with the same task and size.
    pub fn restore(&mut self, snapshot: &str) -> Result<()> {
        let snapshot: Option<Snapshot> = serde_json::from_str(snapshot).ok();
        let Some((runner, snapshot)) = snapshot.and_then(|it| Some((self.runner_for(&it)?, it))) else {
            refuse!(InvalidArgument, "this is no snapshot of such a batch by this release")
        };
        self.cover((0..self.num_envs()).map(|env| runner.position(env)))?;
        (self.runner, self.sampler, self.was_set_up) = (runner, snapshot.sampler, snapshot.was_set_up);
        (self.flags.ended, self.flags.illegal) = (snapshot.ended, snapshot.illegal);
        self.flags.list_is_stale = true;
        Ok(())
    }

    fn runner_for(&self, snapshot: &Snapshot) -> Option<Runner> {
        let runner = self.runner.with_games(&snapshot.games)?;
        let agent_decides =
            runner.games().slots().iter().all(|it| it.turn.is_over() || it.turn.player == self.seat(it));
        (agent_decides && [snapshot.ended.len(), snapshot.illegal.len()] == [self.num_envs(); 2]).then_some(runner)
    }
}

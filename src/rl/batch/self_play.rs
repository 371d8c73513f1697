//! A batch of matches in which the caller plays every seat.

use std::ops::{Deref, DerefMut};

use super::BatchEnv;
use crate::base::error::{Result, refuse};
use crate::base::work::Work;
use crate::game::format::Format;
use crate::game::rules::Rules;
use crate::rl::task::Task;

/// A [`BatchEnv`] whose observations, masks and actions are the mover's, and whose rewards have a column for each seat.
///
/// An illegal action costs its seat the worst reward, and pays the others nothing.
///
/// ```
/// use shutthebox::rl::{OnIllegal, SelfPlayEnv};
/// use shutthebox::{Format, Rules};
///
/// let mut env = SelfPlayEnv::new(Rules::default(), Format::DUEL, 4, 7)?;
/// let (mut actions, mut players, mut rewards) = ([0; 4], [0; 4], [0.0; 8]);
/// env.sample(&mut actions)?;
/// env.step(&actions, OnIllegal::Raise, &mut rewards)?;
/// env.write_players(&mut players)?;
/// assert_eq!(players, [1; 4]);
/// # Ok::<(), shutthebox::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct SelfPlayEnv(BatchEnv);

impl SelfPlayEnv {
    /// `num_envs` matches at their start.
    ///
    /// # Errors
    /// As [`BatchEnv::new`]; [`InvalidFormat`](crate::ErrorCode::InvalidFormat) for a single player.
    pub fn new(rules: Rules, format: Format, num_envs: i64, seed: u64) -> Result<Self> {
        Self::with(rules, format, num_envs, seed, &mut Work::new())
    }

    /// As [`new`](Self::new), with a say in vector instructions and progress.
    pub fn with(rules: Rules, format: Format, num_envs: i64, seed: u64, work: &mut Work<'_>) -> Result<Self> {
        if format.players() == 1 {
            refuse!(InvalidFormat, "self-play needs a match of two or more; a BatchEnv plays solo");
        }
        BatchEnv::make(Task::new(rules, format, 0, None)?, None, num_envs, seed, work).map(Self)
    }
}

impl Deref for SelfPlayEnv {
    type Target = BatchEnv;

    fn deref(&self) -> &BatchEnv {
        &self.0
    }
}

impl DerefMut for SelfPlayEnv {
    fn deref_mut(&mut self) -> &mut BatchEnv {
        &mut self.0
    }
}

impl From<SelfPlayEnv> for BatchEnv {
    fn from(env: SelfPlayEnv) -> Self {
        env.0
    }
}

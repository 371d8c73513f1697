//! Who plays the other seats of a task.

use std::sync::Arc;

use shutthebox::Strategy;
use shutthebox::rl::Task;

use crate::error::Result;
use crate::held::Held;
use crate::read::{self, Any};
use crate::strategy;

pub fn read(opponent: &Any<'_>, task: &Task) -> Result<(Option<Arc<dyn Strategy>>, Held)> {
    let player = read::optional(Some(opponent), |it| strategy::read(it, *task.rules(), task.format()))?;
    Ok(player.map(|player| (Some(player.strategy), player.held)).unwrap_or_default())
}

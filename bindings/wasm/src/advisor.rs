//! Advice for any game.

use std::sync::Arc;

use shutthebox::{Advisor, Format, Rules};
use wasm_bindgen::prelude::*;

use crate::boundary::{Progress, Result, work, write};
use crate::players::{Held, Player};
use crate::position::read_position;

#[wasm_bindgen]
pub fn advisor_new(rules: &str, format: &str, progress: Option<Progress>) -> Result<Player> {
    let advisor = Advisor::with(Rules::from_json(rules)?, Format::from_json(format)?, &mut work(progress))?;
    Ok(Player(Held::Advisor(Arc::new(advisor))))
}

#[wasm_bindgen]
pub fn advisor_is_exact_for(rules: &str, format: &str) -> Result<bool> {
    Ok(Advisor::is_exact_for(Rules::from_json(rules)?, Format::from_json(format)?))
}

#[wasm_bindgen]
pub fn advisor_shares(position: &str, player: Player) -> Result {
    write(&player.advisor()?.shares(&read_position(position)?)?)
}

#[wasm_bindgen]
pub fn advisor_hint(position: &str, player: Player) -> Result {
    write(&player.advisor()?.hint(&read_position(position)?)?)
}

#[wasm_bindgen]
pub fn advisor_explain(position: &str, player: Player) -> Result {
    write(&player.advisor()?.explain(&read_position(position)?)?)
}

#[wasm_bindgen]
pub fn position_hint(position: &str) -> Result {
    write(&read_position(position)?.hint()?)
}

//! Positions, actions and choices.

use serde::Deserialize;
use shutthebox::{Action, Choice, Faces, Format, Position, Rules, Tiles};
use wasm_bindgen::prelude::*;

use crate::boundary::{Result, faces, read, write};

/// Tiles and faces are plain numbers here, so that the core refuses them as in any other call.
#[derive(Deserialize)]
struct SetUp {
    player: i64,
    round: i64,
    open: Option<Vec<i64>>,
    boxes: Option<Vec<Vec<i64>>>,
    scores: Option<Vec<i64>>,
    finished: Option<Vec<bool>>,
    knocked_out: Option<Vec<bool>>,
    faces: Option<Vec<i64>>,
}

#[wasm_bindgen]
pub fn position_new(rules: &str, format: &str, set_up: &str) -> Result {
    let given: SetUp = read(set_up)?;
    let mut position = Position::builder(Rules::from_json(rules)?, Format::from_json(format)?);
    position = position.player(given.player).round(given.round);
    if let Some(open) = given.open {
        position = position.open(Tiles::new(open)?);
    }
    if let Some(boxes) = given.boxes {
        position = position.boxes(boxes.into_iter().map(Tiles::new).collect::<shutthebox::Result<Vec<_>>>()?);
    }
    if let Some(scores) = given.scores {
        position = position.scores(scores);
    }
    if let Some(finished) = given.finished {
        position = position.finished(finished);
    }
    if let Some(knocked_out) = given.knocked_out {
        position = position.knocked_out(knocked_out);
    }
    if let Some(faces) = given.faces {
        position = position.faces(Faces::new(faces)?);
    }
    write(&position.build()?)
}

#[wasm_bindgen]
pub fn position_from_json(text: &str) -> Result {
    write(&Position::from_json(text)?)
}

#[wasm_bindgen]
pub fn position_equal(one: &str, other: &str) -> Result<bool> {
    Ok(Position::from_json(one)? == Position::from_json(other)?)
}

#[wasm_bindgen]
pub fn position_roll(position: &str, shown: &[f64]) -> Result {
    write(&Position::from_json(position)?.roll(faces(shown)?)?)
}

#[wasm_bindgen]
pub fn position_apply(position: &str, action: &str, shown: Option<Vec<f64>>) -> Result {
    let shown = shown.as_deref().map(faces).transpose()?;
    write(&Position::from_json(position)?.apply(Action::from_json(action)?, shown)?)
}

#[wasm_bindgen]
pub fn position_render(position: &str) -> Result {
    Ok(Position::from_json(position)?.render())
}

#[wasm_bindgen]
pub fn action_from_json(text: &str) -> Result {
    write(&Action::from_json(text)?)
}

#[wasm_bindgen]
pub fn action_describe(action: &str) -> Result {
    Ok(Action::from_json(action)?.to_string())
}

#[wasm_bindgen]
pub fn choice_describe(action: &str, value: f64, loss: f64, best: bool) -> Result {
    Ok(Choice::new(Action::from_json(action)?, value, loss, best).to_string())
}

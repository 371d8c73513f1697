//! Positions, actions and choices.

use std::cell::Cell;

use serde::Deserialize;
use shutthebox::{Action, Choice, Faces, Format, Position, Rules, Tiles};
use wasm_bindgen::prelude::*;

use crate::boundary::{Result, faces, read, write};

thread_local! {
    /// Most calls are about the position that the last one wrote, and reading one takes far longer than a step does.
    static LAST_WRITTEN: Cell<Option<(String, Position)>> = const { Cell::new(None) };
}

pub fn read_position(json: &str) -> shutthebox::Result<Position> {
    let last = LAST_WRITTEN.take();
    let known = last.as_ref().filter(|(text, _)| text == json).map(|&(_, position)| position);
    LAST_WRITTEN.set(last);
    known.map_or_else(|| Position::from_json(json), Ok)
}

pub fn write_position(position: Position) -> String {
    let json = position.to_json();
    LAST_WRITTEN.set(Some((json.clone(), position)));
    json
}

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
    Ok(write_position(position.build()?))
}

#[wasm_bindgen]
pub fn position_from_json(text: &str) -> Result {
    Ok(write_position(read_position(text)?))
}

#[wasm_bindgen]
pub fn position_equal(one: &str, other: &str) -> Result<bool> {
    Ok(read_position(one)? == read_position(other)?)
}

#[wasm_bindgen]
pub fn position_roll(position: &str, shown: &[f64]) -> Result {
    Ok(write_position(read_position(position)?.roll(faces(shown)?)?))
}

#[wasm_bindgen]
pub fn position_apply(position: &str, action: &str, shown: Option<Vec<f64>>) -> Result {
    let shown = shown.as_deref().map(faces).transpose()?;
    Ok(write_position(read_position(position)?.apply(Action::from_json(action)?, shown)?))
}

#[wasm_bindgen]
pub fn position_render(position: &str) -> Result {
    Ok(read_position(position)?.render())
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

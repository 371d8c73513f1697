//! Positions.

use shutthebox::{Action, Faces, Position};
use wasm_bindgen::prelude::*;

use crate::host::Result;
use crate::wire::{Reader, Write, pack};

impl Reader<'_> {
    pub fn position(&mut self) -> shutthebox::Result<Position> {
        let mut at = Reader(self.list());
        let position = Position::builder(Reader(at.list()).rules()?, Reader(at.list()).format()?);
        let (position, mut boxes) = (position.player(at.int()).round(at.int()), Reader(at.list()));
        let boxes = (0..boxes.0.len()).map(|_| boxes.bits()).collect::<shutthebox::Result<Vec<_>>>()?;
        let position = position.boxes(boxes).scores(at.ints()).finished(at.flags()).knocked_out(at.flags());
        match at.ints() {
            faces if faces.is_empty() => position.build(),
            faces => position.faces(Faces::new(faces)?).build(),
        }
    }
}

/// As one list, which ends with what JavaScript shows but the core works out again.
impl Write for Position {
    fn write(&self, out: &mut Vec<f64>) {
        let (rules, format, phase) = (pack(&[self.rules()]), pack(&[&self.format()]), self.phase() as u8);
        let mut all =
            pack(&[&rules, &format, &self.player(), &self.round(), &self.boxes(), &self.scores(), &self.finished()]);
        self.knocked_out().write(&mut all);
        all.extend(pack(&[&self.faces(), &phase, &self.winners(), &self.dice_options(), &&*self.legal_moves()]));
        all.write(out);
    }
}

#[wasm_bindgen(js_name = positionNew)]
pub fn position_new(rules: &[f64], format: &[f64], options: &[f64]) -> Result {
    let (mut position, mut options) =
        (Position::builder(Reader(rules).rules()?, Reader(format).format()?), Reader(options));
    position = position.player(options.int()).round(options.int());
    if let Some(open) = options.optional(Reader::tiles) {
        position = position.open(open?);
    }
    if let Some(seats) = options.optional(Reader::int) {
        position = position.boxes((0..seats).map(|_| options.tiles()).collect::<shutthebox::Result<Vec<_>>>()?);
    }
    if let Some(scores) = options.optional(Reader::ints) {
        position = position.scores(scores);
    }
    if let Some(finished) = options.optional(Reader::flags) {
        position = position.finished(finished);
    }
    if let Some(knocked_out) = options.optional(Reader::flags) {
        position = position.knocked_out(knocked_out);
    }
    if let Some(faces) = options.optional(Reader::faces) {
        position = position.faces(faces?);
    }
    Ok(pack(&[&position.build()?]))
}

#[wasm_bindgen(js_name = positionFromJson)]
pub fn position_from_json(text: &str) -> Result {
    Ok(pack(&[&Position::from_json(text)?]))
}

#[wasm_bindgen(js_name = positionToJson)]
pub fn position_to_json(position: &[f64]) -> Result<String> {
    Ok(Reader(position).position()?.to_json())
}

#[wasm_bindgen(js_name = positionRoll)]
pub fn position_roll(position: &[f64], faces: &[f64]) -> Result {
    Ok(pack(&[&Reader(position).position()?.roll(Reader(faces).faces()?)?]))
}

#[wasm_bindgen(js_name = positionShut)]
pub fn position_shut(position: &[f64], tiles: &[f64]) -> Result {
    Ok(pack(&[&Reader(position).position()?.shut(Reader(tiles).tiles()?)?]))
}

#[wasm_bindgen(js_name = positionDescribe)]
pub fn position_describe(position: &[f64]) -> Result<String> {
    Ok(Reader(position).position()?.to_string())
}

#[wasm_bindgen(js_name = actionNew)]
pub fn action_new(action: &[f64]) -> Result {
    Ok(pack(&[&Reader(action).action()?]))
}

#[wasm_bindgen(js_name = actionFromJson)]
pub fn action_from_json(text: &str) -> Result {
    Ok(pack(&[&Action::from_json(text)?]))
}

#[wasm_bindgen(js_name = actionDescribe)]
pub fn action_describe(action: &[f64]) -> Result<String> {
    Ok(Reader(action).action()?.to_string())
}

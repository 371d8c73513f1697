//! Questions to rules and formats.

use shutthebox::{Action, Format, Rules, Tiles};
use wasm_bindgen::prelude::*;

use crate::boundary::{Result, throw, tiles, write};

#[wasm_bindgen]
pub fn rules_preset(name: &str) -> Result {
    write(&Rules::preset(name.parse()?))
}

#[wasm_bindgen]
pub fn rules_from_json(text: &str) -> Result {
    write(&Rules::from_json(text)?)
}

#[wasm_bindgen]
pub fn rules_equal(one: &str, other: &str) -> Result<bool> {
    Ok(Rules::from_json(one)? == Rules::from_json(other)?)
}

/// The number of boxes, whether faces matter, and the layout.
#[wasm_bindgen]
pub fn rules_facts(rules: &str) -> Result {
    let rules = Rules::from_json(rules)?;
    write(&(rules.box_count(), rules.faces_matter(), rules.layout()))
}

#[wasm_bindgen]
pub fn rules_describe(rules: &str) -> Result {
    Ok(Rules::from_json(rules)?.describe())
}

#[wasm_bindgen]
pub fn rules_render(rules: &str, open: &[f64]) -> Result {
    Ok(Rules::from_json(rules)?.render(tiles(open)?)?)
}

#[wasm_bindgen]
pub fn rules_distinct_rolls(rules: &str) -> Result {
    write(&Rules::from_json(rules)?.distinct_rolls())
}

#[wasm_bindgen]
pub fn rules_describe_action(rules: &str, action: &str) -> Result {
    Ok(Rules::from_json(rules)?.describe_action(Action::from_json(action)?))
}

#[wasm_bindgen]
pub fn rules_number(rules: &str, tile: f64) -> Result<u8> {
    Ok(Rules::from_json(rules)?.number(tile as i64)?)
}

/// Up to `count` boxes from the `first`. In each, bit n stands for tile n.
#[wasm_bindgen]
pub fn rules_boxes(rules: &str, first: usize, count: usize) -> Result<Vec<u32>> {
    Ok(Rules::from_json(rules)?.boxes().skip(first).take(count).map(Tiles::to_bits).collect())
}

#[wasm_bindgen]
pub fn rules_legal_moves(rules: &str, open: &[f64], total: Option<f64>, faces: &[f64]) -> Result {
    write(&*Rules::from_json(rules)?.legal_moves(tiles(open)?, throw(total, faces)?)?)
}

/// The score and the index of a box, its dice options, and its tiles that are in view.
#[wasm_bindgen]
pub fn rules_box(rules: &str, open: &[f64]) -> Result {
    let (rules, open) = (Rules::from_json(rules)?, tiles(open)?);
    write(&(rules.score(open)?, rules.index(open)?, rules.dice_options(open)?, rules.in_view(open)?))
}

#[wasm_bindgen]
pub fn rules_rolls(rules: &str, dice: f64) -> Result {
    write(&Rules::from_json(rules)?.rolls(dice as i64)?)
}

#[wasm_bindgen]
pub fn format_from_json(text: &str) -> Result {
    write(&Format::from_json(text)?)
}

#[wasm_bindgen]
pub fn format_describe(format: &str) -> Result {
    Ok(Format::from_json(format)?.to_string())
}

//! Records, which JavaScript holds as their data.

use shutthebox::{Game, Records, Rules};
use wasm_bindgen::prelude::*;

use crate::boundary::{Result, write};

/// The two sets as one. No text is an empty set.
#[wasm_bindgen]
pub fn records_merge(first: Option<String>, second: Option<String>) -> Result {
    let mut merged = Records::new();
    for text in [first, second].into_iter().flatten() {
        merged.merge(&Records::from_json(&text)?)?;
    }
    write(&merged)
}

/// Whether a record was broken, and the set afterwards.
#[wasm_bindgen]
pub fn records_add(records: &str, save: &str, seat: f64) -> Result {
    let mut records = Records::from_json(records)?;
    write(&(records.add(&Game::from_json(save)?, seat as i64)?, records))
}

#[wasm_bindgen]
pub fn records_best(records: &str, rules: &str, kind: &str) -> Result {
    write(&Records::from_json(records)?.best(&Rules::from_json(rules)?, kind.parse()?))
}

#[wasm_bindgen]
pub fn records_most() -> usize {
    Records::MAX
}

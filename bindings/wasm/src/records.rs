//! Records, which JavaScript holds as their data.

use shutthebox::Records;
use wasm_bindgen::prelude::*;

use crate::game::replay;
use crate::host::Result;
use crate::wire::{each, pack};

/// The two sets as one, in canonical form. No text is an empty set.
#[wasm_bindgen(js_name = recordsMerge)]
pub fn records_merge(first: Option<String>, second: Option<String>) -> Result<String> {
    let mut merged = Records::new();
    for text in [first, second].into_iter().flatten() {
        merged.merge(&Records::from_json(&text)?)?;
    }
    Ok(merged.to_json())
}

/// The new JSON, after a plus sign if a record was broken.
#[wasm_bindgen(js_name = recordsAdd)]
pub fn records_add(text: &str, state: &[f64], steps: &[f64], seat: f64) -> Result<String> {
    let mut records = Records::from_json(text)?;
    let improved = records.add(&replay(state, steps)?, seat as i64)?;
    Ok([if improved { "+" } else { "" }, &records.to_json()].concat())
}

#[wasm_bindgen(js_name = recordsMost)]
pub fn records_most() -> usize {
    Records::MAX
}

#[wasm_bindgen(js_name = recordsAll)]
pub fn records_all(text: &str) -> Result {
    Ok(each(Records::from_json(text)?.all(), |it| {
        pack(&[&pack(&[&it.rules]), &(it.format as u8), &it.score, &it.open])
    })
    .0)
}

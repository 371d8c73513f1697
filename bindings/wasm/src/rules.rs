//! Rules and formats.

use shutthebox::{Format, FormatKind, Rules, Throw};
use wasm_bindgen::prelude::*;

use crate::host::Result;
use crate::options::Values;
use crate::wire::{Reader, Write, each, pack};

#[wasm_bindgen(js_name = rulesNew)]
pub fn rules_new(options: &[f64]) -> Result {
    Ok(pack(&[&Reader(options).rules()?]))
}

#[wasm_bindgen(js_name = rulesPreset)]
pub fn rules_preset(name: &str) -> Result {
    Ok(pack(&[&Rules::preset(name.parse()?)]))
}

#[wasm_bindgen(js_name = rulesFromJson)]
pub fn rules_from_json(text: &str) -> Result {
    Ok(pack(&[&Rules::from_json(text)?]))
}

#[wasm_bindgen(js_name = rulesToJson)]
pub fn rules_to_json(rules: &[f64]) -> Result<String> {
    Ok(Reader(rules).rules()?.to_json())
}

/// What never changes: the number of boxes, whether faces matter, the layout, and each option as its field shows it.
#[wasm_bindgen(js_name = rulesFacts)]
pub fn rules_facts(rules: &[f64]) -> Result {
    let rules = Reader(rules).rules()?;
    Ok(pack(&[&(rules.box_count() as u32), &rules.faces_matter(), &rules.layout(), &Values(&rules.options())]))
}

#[wasm_bindgen(js_name = rulesDescribe)]
pub fn rules_describe(rules: &[f64]) -> Result<String> {
    Ok(Reader(rules).rules()?.describe())
}

#[wasm_bindgen(js_name = rulesDescribeAction)]
pub fn rules_describe_action(rules: &[f64], action: &[f64]) -> Result<String> {
    Ok(Reader(rules).rules()?.describe_action(Reader(action).action()?))
}

#[wasm_bindgen(js_name = rulesNumber)]
pub fn rules_number(rules: &[f64], tile: f64) -> Result<u32> {
    Ok(Reader(rules).rules()?.number(tile as i64)?.into())
}

/// Up to `count` boxes from the `first`.
#[wasm_bindgen(js_name = rulesBoxes)]
pub fn rules_boxes(rules: &[f64], first: usize, count: usize) -> Result {
    let mut out = Vec::new();
    for open in Reader(rules).rules()?.boxes().skip(first).take(count) {
        open.write(&mut out);
    }
    Ok(out)
}

#[wasm_bindgen(js_name = rulesLegalMoves)]
pub fn rules_legal_moves(rules: &[f64], open: &[f64], roll: &[f64]) -> Result {
    Ok(pack(&[&&*Reader(rules).rules()?.legal_moves(Reader(open).tiles()?, Reader(roll).throw()?)?]))
}

/// The score and the index of a box, its dice options, and its tiles that are in view.
#[wasm_bindgen(js_name = rulesBox)]
pub fn rules_box(rules: &[f64], open: &[f64]) -> Result {
    let (rules, open) = (Reader(rules).rules()?, Reader(open).tiles()?);
    Ok(pack(&[&rules.score(open)?, &(rules.index(open)? as u32), &rules.dice_options(open)?, &rules.in_view(open)?]))
}

/// All that the rules see of a roll: its sorted faces or, if they see the total alone, none.
#[wasm_bindgen(js_name = rulesSeenFaces)]
pub fn rules_seen_faces(rules: &[f64], faces: &[f64]) -> Result {
    let seen = Reader(rules).rules()?.throw_of(Reader(faces).faces()?);
    Ok(pack(&[&if let Throw::Faces(sorted) = seen { Some(sorted) } else { None }]))
}

#[wasm_bindgen(js_name = rulesRolls)]
pub fn rules_rolls(rules: &[f64], dice: f64) -> Result {
    let outcomes = Reader(rules).rules()?.rolls(dice as i64)?;
    Ok(each(&outcomes, |it| pack(&[&Some(it.faces), &it.total, &it.ways, &it.probability])).0)
}

#[wasm_bindgen(js_name = formatNamed)]
pub fn format_named(name: &str) -> Result {
    Ok(pack(&[&Format::from(name.parse::<FormatKind>()?)]))
}

#[wasm_bindgen(js_name = formatFromJson)]
pub fn format_from_json(text: &str) -> Result {
    Ok(pack(&[&Format::from_json(text)?]))
}

#[wasm_bindgen(js_name = formatToJson)]
pub fn format_to_json(format: &[f64]) -> Result<String> {
    Ok(Reader(format).format()?.to_json())
}

#[wasm_bindgen(js_name = formatDescribe)]
pub fn format_describe(format: &[f64]) -> Result<String> {
    Ok(Reader(format).format()?.to_string())
}

#[wasm_bindgen(js_name = formatNew)]
pub fn format_new(options: &[f64]) -> Result {
    Ok(pack(&[&Reader(options).format()?]))
}

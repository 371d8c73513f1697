//! Rules and formats from a caller's options, which arrive as JSON with the core's names.

use std::collections::BTreeMap;

use shutthebox::options::{Kind, Row};
use shutthebox::{Format, FormatBuilder, FormatKind, Rules, RulesBuilder};
use wasm_bindgen::prelude::*;

use crate::boundary::{Result, read, write};

type Options = BTreeMap<String, serde_json::Value>;

/// An unknown name is a refusal with a reason, which a builder's reader would report as a wrong type.
fn check_names(rows: &[Row], options: &Options) -> Result<()> {
    for row in rows {
        if let (Kind::Name(names), Some(serde_json::Value::String(name))) = (row.kind, options.get(row.name)) {
            names.parse(name)?;
        }
    }
    Ok(())
}

#[wasm_bindgen]
pub fn rules_replace(rules: &str, changes: &str) -> Result {
    let options: Options = read(changes)?;
    check_names(Rules::OPTIONS, &options)?;
    let (mut builder, changed) = (Rules::from_json(rules)?.to_builder(), read::<RulesBuilder>(changes)?);
    for (place, row) in Rules::OPTIONS.iter().enumerate() {
        if options.contains_key(row.name) {
            builder = builder.set(place, changed.values()[place].clone());
        }
    }
    write(&builder.build()?)
}

/// The `options` have the `kind` too.
#[wasm_bindgen]
pub fn format_new(kind: &str, options: &str) -> Result {
    kind.parse::<FormatKind>()?;
    check_names(Format::OPTIONS, &read(options)?)?;
    write(&read::<FormatBuilder>(options)?.build()?)
}

/// Every option of a format, also those that its kind has fixed. Only rounds have them all, so it is written as rounds.
#[wasm_bindgen]
pub fn format_options(format: &str) -> Result {
    let options = Format::from_json(format)?.options().into_iter().enumerate();
    write(&options.fold(Format::ROUNDS.to_builder(), |rounds, (place, value)| rounds.set(place, value)).build()?)
}

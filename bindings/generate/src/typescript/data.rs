//! The types of plain data, from the core's schema.

use serde_json::Value;

use super::{WIDTH, documented};

/// Definitions for which the package has a type of the same name.
const KNOWN: &[&str] = &["Action", "Details", "ErrorCode", "FormatKind", "Phase", "Reason", "Tiles"];

/// Definitions for which the package has plain objects, whose fields it picks.
const RESULTS: &[&str] = &[
    "Choice",
    "Evaluation",
    "Event",
    "MatchEvaluation",
    "MatchSimulation",
    "Mistake",
    "Outcome",
    "PlayerReview",
    "Record",
    "Review",
    "ReviewStep",
    "Roll",
    "Simulation",
];

/// An interface for each definition that has fields: `Position` gives `PositionData`.
pub fn interfaces() -> Vec<String> {
    let definitions = &definitions();
    let with_fields = entries(definitions).filter(|(_, definition)| has_fields(definition));
    let all: Vec<_> = with_fields.map(|(name, definition)| interface(name, definition, definitions)).collect();
    all.join(&String::new())
}

/// For each result, the names of its fields in the order in which the core writes them.
pub fn fields_of_results() -> Vec<String> {
    let definitions = definitions();
    let line = |&name: &&str| {
        let fields = definitions[name]["required"].as_array().expect("a result has fields");
        format!("{name}: {:?},", fields.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(" "))
    };
    RESULTS.iter().map(line).collect()
}

fn definitions() -> Value {
    serde_json::from_str::<Value>(&shutthebox::data::schema()).expect("the schema is JSON")["$defs"].take()
}

fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

fn has_fields(definition: &Value) -> bool {
    definition["properties"].is_object()
}

fn interface(name: &str, definition: &Value, definitions: &Value) -> Vec<String> {
    let is_required = |field: &str| definition["required"].as_array().is_some_and(|all| all.contains(&field.into()));
    let members = entries(&definition["properties"]).flat_map(|(field, schema)| {
        let mark = if is_required(field) { "" } else { "?" };
        documented(&help(schema), format!("readonly {field}{mark}: {};", type_of(schema, definitions)))
    });
    let mut lines = documented(&help(definition), format!("export interface {name}Data {{"));
    lines.extend(members.map(|line| format!("  {line}")).chain(["}".to_owned()]));
    lines
}

/// The description, in lines that fit into a comment on a member.
fn help(schema: &Value) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in schema["description"].as_str().unwrap_or_default().split_whitespace() {
        match lines.last_mut() {
            Some(line) if "   *".len() + line.len() + word.len() < WIDTH => *line += &format!(" {word}"),
            _ => lines.push(format!(" {word}")),
        }
    }
    lines.join("\n")
}

fn type_of(schema: &Value, definitions: &Value) -> String {
    let union =
        |forms: &[Value], each: &dyn Fn(&Value) -> String| forms.iter().map(each).collect::<Vec<_>>().join(" | ");
    if let Some(name) = schema["$ref"].as_str().and_then(|path| path.strip_prefix("#/$defs/")) {
        match &definitions[name] {
            _ if KNOWN.contains(&name) => name.to_owned(),
            definition if has_fields(definition) => format!("{name}Data"),
            definition => type_of(definition, definitions),
        }
    } else if let Some(value) = schema.get("const") {
        value.to_string()
    } else if let Some(values) = schema["enum"].as_array() {
        union(values, &Value::to_string)
    } else if let Some(forms) = schema["anyOf"].as_array() {
        union(forms, &|form| type_of(form, definitions))
    } else {
        let kinds = schema["type"].as_array().map_or(std::slice::from_ref(&schema["type"]), Vec::as_slice);
        union(kinds, &|kind| type_of_kind(kind.as_str().expect("a schema has a type"), schema, definitions))
    }
}

fn type_of_kind(kind: &str, schema: &Value, definitions: &Value) -> String {
    match kind {
        "integer" => "number".to_owned(),
        "array" => match type_of(&schema["items"], definitions) {
            item if item.contains(' ') => format!("readonly ({item})[]"),
            item => format!("readonly {item}[]"),
        },
        "object" => {
            let by_pattern = entries(&schema["patternProperties"]).next().map(|(_, values)| values);
            let values = by_pattern.unwrap_or(&schema["additionalProperties"]);
            format!("Readonly<Record<string, {}>>", type_of(values, definitions))
        }
        _ => kind.to_owned(),
    }
}

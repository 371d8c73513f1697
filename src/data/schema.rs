//! The JSON Schema of saves, records and data, from the types that write them.

use std::borrow::Cow;

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Map, Value, json};

use super::results::*;
use super::{action, position};
use crate::game::options::{Kind, Row};
use crate::{
    Action, ErrorCode, Faces, Format, FormatKind, Game, Phase, Position, Reason, Records, Rules, Severity, Tiles,
};

/// A schema with a definition for each kind of value. Its root takes a save or a set of records.
pub fn schema() -> String {
    // Formats such as `uint64` are in no standard, and strict validators refuse a schema that has them.
    let without_formats = RecursiveTransform(|schema: &mut Schema| drop(schema.remove("format")));
    let mut generator = SchemaSettings::draft2020_12().for_serialize().with_transform(without_formats).into_generator();
    let files = [generator.subschema_for::<Game>(), generator.subschema_for::<Records>()];
    macro_rules! define {
        ($($Type:ty),+) => { $(generator.subschema_for::<$Type>();)+ };
    }
    define!(
        Position,
        Roll,
        Outcome,
        Event,
        Choice,
        Advice,
        Evaluation,
        MatchEvaluation,
        Simulation,
        MatchSimulation,
        Review,
        Refusal
    );
    let root = json!({
        "$schema": generator.settings().meta_schema,
        "title": "shutthebox",
        "description": "A saved game or a set of records. Every other kind of data is among the definitions.",
        "oneOf": files,
        "$defs": generator.take_definitions(true),
    });
    format!("{root:#}\n")
}

/// For the types that write themselves.
macro_rules! described {
    ($($Type:ident$(<$Item:ident>)? => |$generator:tt| $schema:expr;)+) => {$(
        impl$(<$Item: JsonSchema>)? JsonSchema for $Type$(<$Item>)? {
            fn schema_name() -> Cow<'static, str> {
                [$(&*$Item::schema_name(), "_",)? stringify!($Type)].concat().into()
            }

            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                $schema
            }
        }
    )+};
}

described! {
    Game => |generator| crate::game::save::Save::json_schema(generator);
    Records => |generator| crate::game::records::Stored::json_schema(generator);
    Position => |generator| position::Written::json_schema(generator);
    Action => |generator| action::Written::json_schema(generator);
    Rules => |_| options(Rules::OPTIONS, Map::new());
    Format => |generator| options(Format::OPTIONS, Map::from_iter([("kind".into(), generator.subschema_for::<FormatKind>().into())]));
    Tiles => |_| numbers(json!({"uniqueItems": true}));
    Faces => |_| numbers(json!({"minItems": 1, "maxItems": Faces::MAX_DICE}));
    FormatKind => |_| json_schema!({"enum": FormatKind::ALL});
    Severity => |_| json_schema!({"enum": Severity::ALL});
    Phase => |_| json_schema!({"enum": Phase::ALL});
    ErrorCode => |_| json_schema!({"enum": ErrorCode::ALL});
    Reason => |_| json_schema!({"enum": Reason::ALL});
    Details => |_| json_schema!({"type": "object", "additionalProperties": {"type": ["integer", "array", "string"]}});
    ByScore<T> => |generator| std::collections::BTreeMap::<u64, T>::json_schema(generator);
}

fn numbers(more: Value) -> Schema {
    let mut list =
        json_schema!({"type": "array", "items": {"type": "integer", "minimum": 1, "maximum": Tiles::HIGHEST}});
    list.ensure_object().extend(more.as_object().cloned().unwrap_or_default());
    list
}

/// An object with any of these options, beside the fields that are `required`.
fn options(rows: &[Row], required: Map<String, Value>) -> Schema {
    let (names, mut properties): (Vec<String>, _) = (required.keys().cloned().collect(), required);
    properties.extend(rows.iter().map(|row| (row.name.to_owned(), option(row))));
    json_schema!({"type": "object", "properties": properties, "required": names, "additionalProperties": false})
}

fn option(row: &Row) -> Value {
    let (number, list) = (json!({"type": "integer", "minimum": 1}), numbers(json!({"uniqueItems": true})).to_value());
    let mut forms = match row.kind {
        Kind::Flag => vec![json!({"type": "boolean"})],
        Kind::Number => vec![number],
        Kind::Name(names) => vec![json!({"enum": names.all})],
        Kind::Numbers => vec![list],
        Kind::Tiles => vec![list, number],
        Kind::BySeat => vec![json!({"type": "array", "items": {"type": "integer", "minimum": 0}})],
        Kind::Answers => {
            let answer = json!({"anyOf": [{"type": "integer", "minimum": 0}, list]});
            vec![json!({"type": "object", "additionalProperties": {"type": "array", "items": answer}})]
        }
        Kind::Points => vec![json!({"type": "object", "additionalProperties": number})],
    };
    forms.extend(row.may_be_none.then(|| json!({"type": "null"})));
    json!({"description": row.help.split_whitespace().collect::<Vec<_>>().join(" "), "anyOf": forms})
}

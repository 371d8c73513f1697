//! The sections for TypeScript, laid out as Prettier would.

use shutthebox::options::{Kind, Row, Value};
use shutthebox::{Format, FormatKind, Level, Preset, Reason, Rules};

use crate::Section;

mod data;

const WIDTH: usize = 120;

pub fn sections() -> Vec<Section> {
    let section = |file, name, lines| Section { file, name, lines };
    let of_kind = |kind: FormatKind| Format::OPTIONS.iter().filter(move |row| kind.has_option(row));
    let (rules, format) = ("bindings/wasm/ts/rules.ts", "bindings/wasm/ts/format.ts");
    // `Format.rounds` takes the count as an argument of its own.
    let of_rounds = || of_kind(FormatKind::Rounds).filter(|row| row.name != "count");
    let tables = [
        table("RULES_TABLE", Rules::OPTIONS, &Rules::default().options()),
        table("FORMAT_TABLE", Format::OPTIONS, &Format::ROUNDS.options()),
        keys("ROUNDS_OPTIONS", of_rounds()),
        keys("DUEL_OPTIONS", of_kind(FormatKind::Duel)),
    ];
    vec![
        section("bindings/wasm/ts/names.ts", "names", enums().iter().flat_map(Enum::declaration).collect()),
        section("bindings/wasm/ts/api.ts", "names", enums().iter().map(Enum::export).collect()),
        section("bindings/wasm/ts/option-tables.ts", "tables", tables.concat()),
        section("bindings/wasm/ts/data-types.ts", "data", data::interfaces()),
        section("bindings/wasm/ts/result-forms.ts", "fields", data::fields_of_results()),
        section(rules, "imports", import(Rules::OPTIONS, "Preset")),
        section(rules, "options", Rules::OPTIONS.iter().flat_map(option).collect()),
        section(rules, "fields", Rules::OPTIONS.iter().flat_map(field).collect()),
        section(format, "imports", import(Format::OPTIONS, "FormatKind")),
        section(format, "options", Format::OPTIONS.iter().flat_map(option).collect()),
        section(format, "options of rounds", of_rounds().flat_map(option).collect()),
        section(format, "options of a duel", of_kind(FormatKind::Duel).flat_map(option).collect()),
        section(format, "fields", Format::OPTIONS.iter().flat_map(field).collect()),
    ]
}

/// A type of names, and the constant that lists them.
struct Enum {
    type_name: &'static str,
    names: Vec<&'static str>,
}

impl Enum {
    fn declaration(&self) -> Vec<String> {
        let (type_name, list) = (self.type_name, list_name(self.type_name));
        let mut lines = constant(&format!("export const {list} = Object.freeze(["), &self.names, "] as const);");
        lines.push(format!("export type {type_name} = (typeof {list})[number];"));
        lines
    }

    fn export(&self) -> String {
        format!("export {{ {}, type {} }} from \"./names.js\";", list_name(self.type_name), self.type_name)
    }
}

fn enums() -> Vec<Enum> {
    let mut enums = vec![
        Enum { type_name: "Preset", names: Preset::ALL.iter().map(|it| it.name()).collect() },
        Enum { type_name: "FormatKind", names: FormatKind::ALL.iter().map(|it| it.name()).collect() },
        Enum { type_name: "Level", names: Level::ALL.iter().map(|it| it.name()).collect() },
        Enum { type_name: "Reason", names: Reason::ALL.iter().map(|it| it.name()).collect() },
    ];
    for row in Rules::OPTIONS.iter().chain(Format::OPTIONS) {
        if let Kind::Name(names) = row.kind
            && enums.iter().all(|it| it.type_name != names.type_name)
        {
            enums.push(Enum { type_name: names.type_name, names: names.all.to_vec() });
        }
    }
    enums
}

/// `BackRow` is listed in `BACK_ROWS`.
fn list_name(type_name: &str) -> String {
    match type_name {
        "FormatKind" => "FORMATS".to_owned(),
        "Level" => "BOTS".to_owned(),
        "OneDie" => "ONE_DIE_RULES".to_owned(),
        _ => {
            let words: String =
                type_name.chars().map(|it| if it.is_uppercase() { format!("_{it}") } else { it.into() }).collect();
            words[1..].to_uppercase() + "S"
        }
    }
}

fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |name, word| name + &word[..1].to_uppercase() + &word[1..])
}

/// The items on one line if that has at most `width` characters, and else on a line each.
fn listed(opening: &str, items: &[String], closing: &str, width: usize) -> Vec<String> {
    let line = format!("{opening}{}{closing}", items.join(", "));
    if line.len() <= width {
        return vec![line];
    }
    let items = items.iter().map(|item| format!("  {item},"));
    [opening.trim_end().to_owned()].into_iter().chain(items).chain([closing.trim_start().to_owned()]).collect()
}

fn constant(opening: &str, texts: &[impl AsRef<str>], closing: &str) -> Vec<String> {
    listed(opening, &texts.iter().map(|text| format!("{:?}", text.as_ref())).collect::<Vec<_>>(), closing, WIDTH)
}

fn keys<'a>(name: &str, rows: impl Iterator<Item = &'a Row>) -> Vec<String> {
    let keys: Vec<_> = rows.map(|row| camel_case(row.name)).collect();
    constant(&format!("export const {name} = ["), &keys, "] as const;")
}

fn import(rows: &[Row], also: &str) -> Vec<String> {
    let named = rows.iter().filter_map(|row| if let Kind::Name(names) = row.kind { Some(names) } else { None });
    let mut types: Vec<_> = named.map(|names| names.type_name).chain([also]).map(str::to_owned).collect();
    types.sort();
    types.dedup();
    listed("import type { ", &types, " } from \"./names.js\";", WIDTH)
}

fn table(name: &str, rows: &[Row], defaults: &[Value]) -> Vec<String> {
    let entries = rows.iter().zip(defaults).flat_map(|(row, usual)| entry(row, usual)).map(|line| format!("  {line}"));
    [format!("export const {name}: Table = [")].into_iter().chain(entries).chain(["];".to_owned()]).collect()
}

fn literal(row: &Row, value: &Value) -> String {
    match (value, row.kind) {
        (Value::Flag(flag), _) => flag.to_string(),
        (Value::Number(number), _) => number.to_string(),
        (Value::Name(place), Kind::Name(names)) => format!("{:?}", names.all[*place]),
        (Value::Numbers(numbers), _) => format!("{numbers:?}"),
        (Value::None | Value::Name(_), _) => "null".to_owned(),
    }
}

fn entry(row: &Row, usual: &Value) -> Vec<String> {
    let mut parts = vec![format!("key: {:?}", camel_case(row.name))];
    parts.extend(match row.kind {
        Kind::Flag => vec![r#"kind: "flag""#.to_owned()],
        Kind::Number => vec![r#"kind: "number""#.to_owned()],
        Kind::Tiles => vec![r#"kind: "tiles""#.to_owned()],
        Kind::Numbers => vec![r#"kind: "numbers""#.to_owned(), format!("item: {:?}", row.noun)],
        Kind::Name(names) => vec![
            r#"kind: "name""#.to_owned(),
            format!("type: {:?}", names.type_name),
            format!("names: names.{}", list_name(names.type_name)),
        ],
    });
    parts.push(format!("mayBeNull: {}", row.may_be_none));
    parts.extend((row.version > 1).then(|| format!("unlistedAt: {}", literal(row, usual))));
    listed("{ ", &parts, " },", WIDTH - "  ".len())
}

/// A member of an interface of options.
fn option(row: &Row) -> Vec<String> {
    let given = match row.kind {
        Kind::Flag => "boolean",
        Kind::Number => "number",
        Kind::Name(names) => names.type_name,
        Kind::Numbers => "Iterable<number>",
        Kind::Tiles => "number | Iterable<number>",
    };
    let or_null = if row.may_be_none { " | null" } else { "" };
    documented(row.help, format!("readonly {}?: {given}{or_null} | undefined;", camel_case(row.name)))
}

/// A field of a class, whose constructor fills it in from the table.
fn field(row: &Row) -> Vec<String> {
    let (held, may_be_null) = match row.kind {
        Kind::Flag => ("boolean", row.may_be_none),
        Kind::Number => ("number", row.may_be_none),
        Kind::Name(names) => (names.type_name, row.may_be_none),
        Kind::Numbers => ("readonly number[]", false),
        Kind::Tiles => ("Tiles", false),
    };
    let or_null = if may_be_null { " | null" } else { "" };
    documented(row.help, format!("declare readonly {}: {held}{or_null};", camel_case(row.name)))
}

/// Each line of `help` starts with a space.
fn documented(help: &str, member: String) -> Vec<String> {
    let help: Vec<_> = help.lines().collect();
    match help[..] {
        [] => vec![member],
        [line] if format!("  /**{line} */").len() <= WIDTH => vec![format!("/**{line} */"), member],
        _ => {
            let lines = help.iter().map(|line| format!(" *{line}"));
            ["/**".to_owned()].into_iter().chain(lines).chain([" */".to_owned(), member]).collect()
        }
    }
}

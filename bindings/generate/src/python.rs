//! The sections for Python: the native module's help and signatures, and the stub.

use shutthebox::options::{Kind, Row, Value};
use shutthebox::{Format, Rules};

use crate::Section;

const STUB: &str = "python/shutthebox/_native.pyi";
const RULES: &str = "bindings/python/src/rules.rs";
const FORMAT: &str = "bindings/python/src/format.rs";

/// How many options may be given without their names.
const POSITIONAL_RULES: usize = 1;
const POSITIONAL_IN_ROUNDS: usize = 3;

pub fn sections() -> Vec<Section> {
    let (rules, formats) = (Rules::OPTIONS, Format::OPTIONS);
    let (usual_rules, usual_rounds) =
        (Rules::builder().values().to_vec(), Format::ROUNDS.to_builder().values().to_vec());
    let of_rules = |write| parameters(rules, &usual_rules, POSITIONAL_RULES, write);
    let of_rounds = |write| parameters(formats, &usual_rounds, POSITIONAL_IN_ROUNDS, write);
    let each = |rows: &[Row], write: fn(&Row) -> Vec<String>| rows.iter().flat_map(write).collect();
    let sections = [
        (RULES, "help", each(rules, help)),
        (RULES, "signature", text_signature("", &of_rules(untyped))),
        (FORMAT, "help", each(formats, help)),
        (FORMAT, "signature", text_signature("$cls, ", &of_rounds(untyped))),
        (STUB, "rule changes", each(rules, change)),
        (STUB, "rule parameters", of_rules(typed)),
        (STUB, "rule properties", each(rules, property)),
        (STUB, "format changes", each(formats, change)),
        (STUB, "format parameters", of_rounds(typed)),
        (STUB, "format properties", each(formats, property)),
    ];
    sections.into_iter().map(|(file, name, lines)| Section { file, name, lines }).collect()
}

/// Each with a comma after it, and a `*` before those that need their names.
fn parameters(rows: &[Row], usual: &[Value], positional: usize, write: fn(&Row, String) -> String) -> Vec<String> {
    let mut lines: Vec<_> = rows.iter().zip(usual).map(|(row, value)| write(row, literal(row, value)) + ",").collect();
    lines.insert(positional, "*,".to_owned());
    lines
}

fn typed(row: &Row, default: String) -> String {
    format!("{}: {} = {default}", row.name, taken_type(row))
}

fn untyped(row: &Row, default: String) -> String {
    format!("{}={}", row.name, default.replace('"', "'"))
}

/// A line for each parameter, since rustfmt would move a single long one.
fn text_signature(receiver: &str, parameters: &[String]) -> Vec<String> {
    let text = format!("#[pyo3(text_signature = \"({receiver}{})\")]", parameters.join(" \\\n    "));
    text.replace(",)\"", ")\"").lines().map(str::to_owned).collect()
}

fn literal(row: &Row, value: &Value) -> String {
    match (value, row.kind) {
        (Value::Flag(flag), _) => if *flag { "True" } else { "False" }.to_owned(),
        (Value::Number(number), _) => number.to_string(),
        (Value::Name(place), Kind::Name(names)) => format!("\"{}\"", names.all[*place]),
        (Value::Numbers(numbers), _) if numbers.is_empty() => "()".to_owned(),
        (Value::Numbers(numbers), _) => format!("{numbers:?}"),
        (Value::None | Value::Name(_), _) => "None".to_owned(),
        (Value::Answers(_) | Value::Points(_), _) => unreachable!("no option has a table as its default"),
    }
}

fn taken_type(row: &Row) -> String {
    let taken = match row.kind {
        Kind::Flag => "bool",
        Kind::Number => "SupportsIndex",
        Kind::Name(_) => "str",
        Kind::Numbers | Kind::BySeat => "_Numbers",
        Kind::Answers => "_Answers",
        Kind::Points => "Mapping[Any, SupportsIndex]",
        Kind::Tiles => "SupportsIndex | _Numbers",
    };
    format!("{taken}{}", if row.may_be_none { " | None" } else { "" })
}

fn change(row: &Row) -> Vec<String> {
    vec![format!("{}: {}", row.name, taken_type(row))]
}

fn property(row: &Row) -> Vec<String> {
    let given = match (row.kind, row.may_be_none) {
        (Kind::Flag, _) => "bool",
        (Kind::Number, false) => "int",
        (Kind::Number, true) => "int | None",
        (Kind::Name(_), false) => "str",
        (Kind::Name(_), true) => "str | None",
        (Kind::Numbers, _) => "tuple[int, ...]",
        (Kind::Tiles, _) => "_Tiles",
        (Kind::BySeat, _) => "tuple[int, ...] | None",
        (Kind::Answers, _) => "dict[tuple[int, ...], list[int | list[int]]] | None",
        (Kind::Points, _) => "dict[int, int] | None",
    };
    vec!["@property".to_owned(), format!("def {}(self) -> {given}: ...", row.name)]
}

fn help(row: &Row) -> Vec<String> {
    let lines = row.help.lines().map(|line| format!("///    {line}"));
    [format!("/// {}:", row.name)].into_iter().chain(lines).collect()
}

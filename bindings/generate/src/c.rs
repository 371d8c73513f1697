//! The sections for C and C++. Those for C go into the Rust source from which `make header` makes `shutthebox.h`.

use shutthebox::options::{Kind, Row, Value};
use shutthebox::{Format, FormatKind, Level, Phase, Preset, Rules, Severity};

use crate::Section;

/// The first values of `shutbox_named`. The types of further options follow, in the order of the table.
const FIRST_NAMED: [&str; 11] = [
    "Preset",
    "Scoring",
    "OneDie",
    "MoveRule",
    "FormatKind",
    "Phase",
    "Level",
    "Rule",
    "FormatOption",
    "BackRow",
    "Severity",
];

pub fn sections() -> Vec<Section> {
    const NAMES: &str = "bindings/c/include/shutthebox/names.hpp";
    const RULES: &str = "bindings/c/include/shutthebox/rules.hpp";
    const FORMAT: &str = "bindings/c/include/shutthebox/format.hpp";
    let rules = Table { type_name: "Rule", rows: Rules::OPTIONS, defaults: Rules::default().options() };
    let formats = Table { type_name: "FormatOption", rows: Format::OPTIONS, defaults: Format::ROUNDS.options() };
    let enums = core_enums();
    let later = enums.iter().map(|it| it.type_name).filter(|name| !FIRST_NAMED.contains(name));
    let named: Vec<_> = FIRST_NAMED.into_iter().chain(later).collect();

    let mut constants: Vec<_> = enums.iter().map(Enum::in_c).collect();
    constants.extend([rules.in_c(), formats.in_c(), named_in_c(&named)]);
    let exported = named.iter().map(|name| format!("\"shutbox_{}\",", snake_case(name)));
    let in_cpp: Vec<_> = enums.iter().map(Enum::in_cpp).collect();
    let section = |file, name, lines| Section { file, name, lines };
    vec![
        section("bindings/c/src/constants.rs", "enums", constants.join(&String::new())),
        section("bindings/c/src/names.rs", "named", named.iter().map(|name| format!("names!({name}),")).collect()),
        section("bindings/c/header/cbindgen.toml", "enums", exported.collect()),
        section(NAMES, "enums", in_cpp.join(&String::new())),
        section(NAMES, "named", enums.iter().map(Enum::named_in_cpp).collect()),
        section(RULES, "setters", rules.setters("RulesOptions")),
        section(RULES, "getters", rules.getters()),
        section(FORMAT, "setters", formats.setters("FormatOptions")),
        section(FORMAT, "getters", formats.getters()),
    ]
}

fn snake_case(type_name: &str) -> String {
    let parted = type_name
        .char_indices()
        .map(|(at, letter)| if at > 0 && letter.is_uppercase() { format!("_{letter}") } else { letter.to_string() });
    parted.collect::<String>().to_lowercase()
}

fn constant(prefix: &str, name: &str) -> String {
    format!("SHUTBOX_{}_{name}", snake_case(prefix)).to_uppercase()
}

fn help(row: &Row) -> impl Iterator<Item = String> {
    row.help.lines().map(|line| format!("///{line}"))
}

/// Opens and closes a block around indented lines.
fn block(opening: String, body: impl Iterator<Item = String>, closing: &str) -> Vec<String> {
    [opening].into_iter().chain(body.map(|line| format!("    {line}"))).chain([closing.to_owned()]).collect()
}

fn c_enum(about: &str, type_name: &str, body: impl Iterator<Item = String>) -> Vec<String> {
    let opening = format!("pub enum shutbox_{} {{", snake_case(type_name));
    [vec![format!("/// {about}"), "#[repr(C)]".to_owned()], block(opening, body, "}")].concat()
}

fn named_in_c(named: &[&str]) -> Vec<String> {
    let values = named.iter().enumerate().map(|(at, name)| format!("{} = {at},", constant("Named", &snake_case(name))));
    c_enum("The enums whose values have names.", "Named", values)
}

/// An enum of the core.
struct Enum {
    type_name: &'static str,
    /// Of its constants in C.
    prefix: &'static str,
    about: String,
    names: Vec<&'static str>,
}

fn core_enums() -> Vec<Enum> {
    macro_rules! listed {
        ($Enum:ident, $prefix:literal, $about:literal) => {
            Enum {
                type_name: stringify!($Enum),
                prefix: $prefix,
                about: $about.to_owned(),
                names: $Enum::ALL.iter().map(|value| value.name()).collect(),
            }
        };
    }
    let mut enums = vec![listed!(Preset, "preset", "Well-known rules; docs/rules.md describes them.")];
    for row in Rules::OPTIONS.iter().chain(Format::OPTIONS) {
        let Kind::Name(names) = row.kind else { continue };
        let about = format!("The values of the option `{}`, which describes them.", row.name);
        enums.push(Enum { type_name: names.type_name, prefix: row.name, about, names: names.all.to_vec() });
    }
    enums.extend([
        listed!(FormatKind, "format", "A format without its options."),
        listed!(Phase, "phase", "What has to happen next."),
        listed!(Level, "level", "How well a bot plays; docs/matches.md describes the levels."),
        listed!(Severity, "severity", "How bad a choice is; docs/advice.md gives the bounds."),
    ]);
    enums
}

impl Enum {
    fn in_c(&self) -> Vec<String> {
        let values = self.names.iter().enumerate().map(|(at, name)| format!("{} = {at},", constant(self.prefix, name)));
        c_enum(&self.about, self.type_name, values)
    }

    fn in_cpp(&self) -> Vec<String> {
        let values = self.names.iter().map(|name| format!("{name} = {},", constant(self.prefix, name)));
        block(format!("enum class {} : std::int32_t {{", self.type_name), values, "};")
    }

    fn named_in_cpp(&self) -> String {
        let named = constant("Named", &snake_case(self.type_name));
        format!("constexpr std::int32_t named({}) {{ return {named}; }}", self.type_name)
    }
}

/// The options of rules, or of formats.
struct Table {
    /// Of the enum that numbers them in C.
    type_name: &'static str,
    rows: &'static [Row],
    defaults: Vec<Value>,
}

impl Table {
    fn in_c(&self) -> Vec<String> {
        let mut body = Vec::new();
        for (row, default) in self.rows.iter().zip(&self.defaults) {
            if let (Kind::Tiles, Value::Numbers(tiles)) = (row.kind, default) {
                body.extend([
                    format!("/// Tiles 1 to this number start open, in each row [{}].", tiles.len()),
                    "/// Read back, it is how many tiles a row has.".to_owned(),
                    format!("{} = 0,", constant(self.type_name, "tile_count")),
                    "/// Exactly these `shutbox_tiles` start open.".to_owned(),
                ]);
            } else {
                body.extend(help(row).chain([format!("/// {} [{}].", c_form(row), c_default(row, default))]));
            }
            body.push(format!("{} = {},", constant(self.type_name, row.name), row.c_number));
        }
        c_enum(
            "Each option, with the form of its value and, in brackets, its default.",
            self.type_name,
            body.into_iter(),
        )
    }

    /// The tiles have a setter for each of their forms, in the header itself.
    fn setters(&self, class: &str) -> Vec<String> {
        let setter = |row: &Row| {
            let (name, constant, value) = (row.name, constant(self.type_name, row.name), cpp_type(row));
            let parameter =
                if matches!(row.kind, Kind::Numbers) { format!("const {value} &") } else { format!("{value} ") };
            function(row, format!("{class} {name}({parameter}value) const"), format!("return set({constant}, value);"))
        };
        self.plain_rows().filter(|row| !matches!(row.kind, Kind::Tiles)).flat_map(setter).collect()
    }

    fn getters(&self) -> Vec<String> {
        let getter = |row: &Row| {
            let (name, constant, value) = (row.name, constant(self.type_name, row.name), cpp_type(row));
            function(row, format!("{value} {name}() const"), format!("return get<{value}>({constant});"))
        };
        self.plain_rows().flat_map(getter).collect()
    }

    /// An option that is a table has functions of its own.
    fn plain_rows(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(|row| !matches!(row.kind, Kind::BySeat | Kind::Answers | Kind::Points))
    }
}

fn c_form(row: &Row) -> String {
    match (row.kind, row.may_be_none) {
        (Kind::Flag, _) => "1 or 0".to_owned(),
        (Kind::Number, false) => "A number".to_owned(),
        (Kind::Number, true) => "A number, or 0 for none".to_owned(),
        (Kind::Name(names), false) => format!("A `shutbox_{}`", snake_case(names.type_name)),
        (Kind::Name(names), true) => format!("A `shutbox_{}`, or `SHUTBOX_NO_NAME`", snake_case(names.type_name)),
        (Kind::Numbers | Kind::Tiles, _) => "A set: bit n for number n".to_owned(),
        (Kind::BySeat | Kind::Answers | Kind::Points, _) => {
            format!("A table, for `_set_{}`. As a number, it is how many entries there are", row.name)
        }
    }
}

fn c_default(row: &Row, default: &Value) -> String {
    match (default, row.kind) {
        (Value::Flag(flag), _) => u8::from(*flag).to_string(),
        (Value::Number(number), _) => number.to_string(),
        (Value::Name(place), Kind::Name(names)) => names.all[*place].to_owned(),
        (Value::Numbers(numbers), _) => numbers.iter().map(|number| 1 << number).sum::<i64>().to_string(),
        (Value::None | Value::Name(_) | Value::Answers(_) | Value::Points(_), _) => "none".to_owned(),
    }
}

fn cpp_type(row: &Row) -> String {
    let plain = match row.kind {
        Kind::Flag => "bool",
        Kind::Number => "int",
        Kind::Name(names) => names.type_name,
        Kind::Numbers => return "std::vector<int>".to_owned(),
        Kind::Tiles => return "Tiles".to_owned(),
        Kind::BySeat | Kind::Answers | Kind::Points => unreachable!("{} is no plain row", row.name),
    };
    if row.may_be_none { format!("std::optional<{plain}>") } else { plain.to_owned() }
}

/// A member function with its help, on one line if it fits.
fn function(row: &Row, head: String, body: String) -> Vec<String> {
    const ROOM_IN_A_CLASS: usize = 116;
    let line = format!("{head} {{ {body} }}");
    let lines = if line.len() <= ROOM_IN_A_CLASS { vec![line] } else { block(head + " {", [body].into_iter(), "}") };
    help(row).chain(lines).collect()
}

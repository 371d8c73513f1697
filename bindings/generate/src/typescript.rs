//! The lists of names for TypeScript, laid out as Prettier would. The package's build makes its other types from
//! schema.json.

use shutthebox::options::Kind;
use shutthebox::{Format, FormatKind, Level, Preset, Reason, Rules, Severity};

use crate::Section;

const WIDTH: usize = 120;

pub fn sections() -> Vec<Section> {
    let lines = enums().iter().flat_map(Enum::declaration).collect();
    vec![Section { file: "bindings/wasm/ts/names.ts", name: "names", lines }]
}

/// A type of names, and the constant that lists them.
struct Enum {
    type_name: &'static str,
    names: Vec<&'static str>,
}

impl Enum {
    fn declaration(&self) -> Vec<String> {
        let (type_name, list) = (self.type_name, list_name(self.type_name));
        let (opening, closing) = (format!("export const {list} = Object.freeze(["), "] as const);".to_owned());
        let items: Vec<_> = self.names.iter().map(|name| format!("{name:?}")).collect();
        let mut lines = vec![format!("{opening}{}{closing}", items.join(", "))];
        if lines[0].len() > WIDTH {
            let one_a_line = items.iter().map(|item| format!("  {item},"));
            lines = [opening].into_iter().chain(one_a_line).chain([closing]).collect();
        }
        lines.push(format!("export type {type_name} = (typeof {list})[number];"));
        lines
    }
}

fn enums() -> Vec<Enum> {
    let mut enums = vec![
        Enum { type_name: "Preset", names: Preset::ALL.iter().map(|it| it.name()).collect() },
        Enum { type_name: "FormatKind", names: FormatKind::ALL.iter().map(|it| it.name()).collect() },
        Enum { type_name: "Level", names: Level::ALL.iter().map(|it| it.name()).collect() },
        Enum { type_name: "Reason", names: Reason::ALL.iter().map(|it| it.name()).collect() },
        Enum { type_name: "Severity", names: Severity::ALL.iter().map(|it| it.name()).collect() },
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
        "Severity" => "SEVERITIES".to_owned(),
        "OneDie" => "ONE_DIE_RULES".to_owned(),
        _ => {
            let words: String =
                type_name.chars().map(|it| if it.is_uppercase() { format!("_{it}") } else { it.into() }).collect();
            words[1..].to_uppercase() + "S"
        }
    }
}

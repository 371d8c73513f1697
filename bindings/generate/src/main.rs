//! Writes each language's typed accessors from the core's tables of options, and schema.json: `make generate`.
//!
//! In a file, a section is all between a line with `generated: NAME` and the next line with `end generated`. With
//! `--check`, nothing is written, and the exit status is 1 if a section is stale. Other arguments choose languages.

mod c;
mod python;
mod typescript;

use std::error::Error;
use std::fs;
use std::path::Path;

/// The lines of one section. Each is indented as the line that opens the section.
struct Section {
    /// From the root of the project.
    file: &'static str,
    name: &'static str,
    lines: Vec<String>,
}

impl Section {
    fn fill(&self, text: &str) -> Option<String> {
        let mut lines: Vec<_> = text.lines().map(str::to_owned).collect();
        let opening = format!("generated: {}", self.name);
        let first = lines.iter().position(|line| line.trim_end_matches([' ', '*', '/']).ends_with(&opening))?;
        let end = first + lines[first..].iter().position(|line| line.contains("end generated"))?;
        let indent = " ".repeat(lines[first].len() - lines[first].trim_start().len());
        lines.splice(first + 1..end, self.lines.iter().map(|line| format!("{indent}{line}").trim_end().to_owned()));
        Some(lines.join("\n") + "\n")
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let (flags, chosen): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|word| word == "--check");
    let languages = [("c", c::sections()), ("python", python::sections()), ("typescript", typescript::sections())];
    let languages = languages.into_iter().filter(|(name, _)| chosen.is_empty() || chosen.iter().any(|it| it == name));
    let update = |file: &str, what: &str, fill: &dyn Fn(&str) -> Option<String>| -> Result<(), Box<dyn Error>> {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(file);
        let text = fs::read_to_string(&path)?;
        match fill(&text).ok_or_else(|| format!("{file} has no section {what}"))? {
            filled if filled == text => Ok(()),
            filled if flags.is_empty() => Ok(fs::write(&path, filled)?),
            _ => Err(format!("{file} is stale in its {what}: run make generate").into()),
        }
    };
    for section in languages.flat_map(|(_, sections)| sections) {
        update(section.file, section.name, &|text| section.fill(text))?;
    }
    // A link would not survive a checkout on Windows.
    let copies = ["schema.json", "python/shutthebox/schema.json"];
    copies.into_iter().try_for_each(|file| update(file, "schema", &|_| Some(shutthebox::data::schema())))
}

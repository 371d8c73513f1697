//! What saves, records and data share as JSON text: limits, a version, and errors that name the place.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::error::{Error, ErrorCode, Result, printable, quoted, refuse};
use super::reason::Reason;

/// The longest JSON text that is read, in bytes. The longest game of 50 rounds, pretty-printed, takes under half of it.
pub const MAX_JSON_BYTES: usize = 8 << 20;
/// Of saves and of records.
pub(crate) const NEWEST_VERSION: u64 = 3;
const MAX_DEPTH: usize = 16;

pub(crate) fn write(value: &(impl Serialize + ?Sized)) -> String {
    serde_json::to_string(value).expect("the library's own types have string keys only")
}

pub(crate) fn read<T: DeserializeOwned>(text: &str, what: &str, code: ErrorCode) -> Result<T> {
    serde_json::from_str(screen(text, what, code)?).map_err(|error| explain(&error, what, code))
}

/// Reads a versioned document. The version is checked first, since a newer one may have any shape.
pub(crate) fn read_document<T: DeserializeOwned>(text: &str, kind: &str) -> Result<T> {
    check_header(text, kind)?;
    read(text, kind, ErrorCode::InvalidSave)
}

fn check_header(text: &str, kind: &str) -> Result<()> {
    #[derive(serde::Deserialize)]
    struct Header {
        shutthebox: String,
        version: u64,
    }
    let Header { shutthebox: found, version } = read(text, kind, ErrorCode::InvalidSave)?;
    if found != kind {
        refuse!(InvalidSave, because WrongDocument(kind, &*found), "cannot read the {kind}: the text holds {}, not \"{kind}\"", quoted(&found));
    }
    let newest = NEWEST_VERSION;
    if version > newest {
        refuse!(NewerVersion, because NewerVersion(version, newest), "cannot read the {kind}: version {version} is newer than {newest}; upgrade shutthebox");
    }
    if version == 0 {
        refuse!(InvalidSave, because DamagedField("version"), "cannot read the {kind}: there is no version 0");
    }
    Ok(())
}

/// Drops a byte-order mark, and refuses what is too long, too deep or no object before any of it is parsed.
fn screen<'a>(text: &'a str, what: &str, code: ErrorCode) -> Result<&'a str> {
    if text.len() > MAX_JSON_BYTES {
        refuse!(TooLarge, because TooLong(MAX_JSON_BYTES as u64), "cannot read the {what}: the text is longer than the limit of {MAX_JSON_BYTES} bytes");
    }
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    if !text.trim_ascii_start().starts_with('{') {
        refuse!(code, because NotJson(), "cannot read the {what}: the text is not a JSON object, which would start with {{");
    }
    let (mut depth, mut in_string, mut escaped) = (0usize, false, false);
    for byte in text.bytes() {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = in_string,
            b'"' => in_string = !in_string,
            b'[' | b'{' if !in_string => depth += 1,
            b']' | b'}' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > MAX_DEPTH {
            refuse!(TooLarge, because TooDeep(MAX_DEPTH as u64), "cannot read the {what}: the text is nested deeper than the limit of {MAX_DEPTH}");
        }
    }
    Ok(text)
}

fn explain(error: &serde_json::Error, what: &str, code: ErrorCode) -> Error {
    let (line, column) = (error.line() as u64, error.column() as u64);
    // A fault of the whole object has no place.
    let place = if line == 0 { String::new() } else { format!(" at line {line} column {column}") };
    let message = error.to_string();
    let cause = if error.is_eof() { "the text is cut short" } else { message.strip_suffix(&place).unwrap_or(&message) };
    Error::formatted(code, format_args!("cannot read the {what}{place}: {}", printable(cause, 300)))
        .because(if error.is_eof() { Reason::CutShort } else { Reason::Unreadable }, &[line.into(), column.into()])
}

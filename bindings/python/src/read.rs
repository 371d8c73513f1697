//! Python arguments as the core's types. A wrong type is a `TypeError`; the core judges the values.

use std::str::FromStr;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyByteArray, PyBytes, PyInt, PyList, PyMapping, PyString, PyTuple};
use shutthebox::{Error, ErrorCode, Faces, Throw, Tiles};

use crate::error::{Failure, Result};

pub type Any<'py> = Bound<'py, PyAny>;

/// No list in the interface is this long, so an endless iterator is cut off here and then refused for its content.
const MOST_ITEMS: usize = 1000;

pub fn wrong_type(what: &str, expected: &str, found: &Any<'_>) -> Failure {
    let found = found.get_type().name().map_or_else(|_| "?".to_owned(), |name| name.to_string());
    PyTypeError::new_err(format!("{what} must be {expected}, not {found}")).into()
}

pub fn optional<'py, T>(value: Option<&Any<'py>>, read: impl FnOnce(&Any<'py>) -> Result<T>) -> Result<Option<T>> {
    value.filter(|value| !value.is_none()).map(read).transpose()
}

fn as_int<'py>(value: &Any<'py>) -> Option<Any<'py>> {
    if value.is_exact_instance_of::<PyInt>() {
        return Some(value.clone());
    }
    (!value.is_instance_of::<PyBool>()).then(|| value.call_method0("__index__").ok())?
}

fn number<T: TryFrom<i128>>(value: &Any<'_>, what: &str, code: ErrorCode, range: &str) -> Result<T> {
    let whole = as_int(value).ok_or_else(|| wrong_type(what, "an integer", value))?;
    let wide = whole.extract::<i64>().map(i128::from).or_else(|_| whole.extract::<i128>());
    match wide.as_ref().map(|&wide| T::try_from(wide)) {
        Ok(Ok(narrow)) => Ok(narrow),
        _ => {
            let shown = wide.map_or_else(|_| "a number this large".to_owned(), |wide| wide.to_string());
            Err(Error::new(code, format!("{what} cannot be {shown}{range}")).into())
        }
    }
}

pub fn int(value: &Any<'_>, what: &str, code: ErrorCode) -> Result<i64> {
    number(value, what, code, "; that is far out of range")
}

pub fn unsigned(value: &Any<'_>, what: &str) -> Result<u64> {
    number(value, what, ErrorCode::InvalidArgument, "; it must be from 0 to 2**64 - 1")
}

pub fn list<'py, T>(value: &Any<'py>, what: &str, read: impl Fn(&Any<'py>) -> Result<T>) -> Result<Vec<T>> {
    let is_text = value.is_instance_of::<PyString>()
        || value.is_instance_of::<PyBytes>()
        || value.is_instance_of::<PyByteArray>();
    match value.try_iter() {
        Ok(items) if !is_text => items.take(MOST_ITEMS).map(|item| read(&item?)).collect(),
        _ => Err(wrong_type(what, "a list or another iterable", value)),
    }
}

pub fn ints(value: &Any<'_>, what: &str, each: &str, code: ErrorCode) -> Result<Vec<i64>> {
    list(value, what, |item| int(item, each, code))
}

/// Whether `value` is meant as one number and not as a list of them.
pub fn is_scalar(value: &Any<'_>) -> bool {
    value.is_instance_of::<PyInt>() || value.try_iter().is_err()
}

pub fn flag(value: &Any<'_>, what: &str) -> Result<bool> {
    value.extract().map_err(|_| wrong_type(what, "True or False", value))
}

pub fn text(value: &Any<'_>, what: &str, code: ErrorCode) -> Result<String> {
    let text = value.cast::<PyString>().map_err(|_| wrong_type(what, "a string", value))?;
    Ok(text.to_str().map_err(|_| Error::new(code, format!("{what} is not valid Unicode")))?.to_owned())
}

/// Whether `value` is meant as data. A dict with numbers or actions for its keys is tiles or a policy.
pub fn is_data(value: &Any<'_>) -> bool {
    let first_key = || value.try_iter().ok()?.next()?.ok();
    is_mapping(value) && first_key().is_none_or(|key| key.is_instance_of::<PyString>())
}

/// The usual arguments are ruled out first, since asking `collections.abc` takes longer than a move.
pub fn is_mapping(value: &Any<'_>) -> bool {
    let is_usual = value.is_instance_of::<PyTuple>() || value.is_instance_of::<PyList>();
    !is_usual && value.cast::<PyMapping>().is_ok()
}

/// JSON text, or the data that it stands for, as text.
pub fn json(value: &Any<'_>, code: ErrorCode) -> Result<String> {
    if value.is_instance_of::<PyString>() {
        text(value, "the JSON", code)
    } else if is_mapping(value) {
        Ok(value.py().import("shutthebox._data")?.call_method1("as_json", (value,))?.extract()?)
    } else {
        Err(wrong_type("the JSON", "a string or a dict", value))
    }
}

pub fn name<T: FromStr<Err = Error>>(value: &Any<'_>, what: &str) -> Result<T> {
    Ok(text(value, what, ErrorCode::InvalidArgument)?.parse()?)
}

pub fn callable<'py>(value: &Any<'py>, what: &str) -> Result<Any<'py>> {
    if value.is_callable() { Ok(value.clone()) } else { Err(wrong_type(what, "a function", value)) }
}

pub fn float(value: &Any<'_>, what: &str) -> Result<f64> {
    match value.extract() {
        Ok(number) => Ok(number),
        // An integer beyond the floats, which the core then refuses as too large.
        Err(error) if error.is_instance_of::<pyo3::exceptions::PyOverflowError>(value.py()) => Ok(f64::INFINITY),
        Err(_) => Err(wrong_type(what, "a number", value)),
    }
}

pub fn tiles(value: &Any<'_>) -> Result<Tiles> {
    Ok(Tiles::new(ints(value, "tiles", "a tile", ErrorCode::InvalidTiles)?)?)
}

pub fn faces(value: &Any<'_>) -> Result<Faces> {
    Ok(Faces::new(ints(value, "faces", "a face", ErrorCode::InvalidRoll)?)?)
}

pub fn dice(value: &Any<'_>) -> Result<i64> {
    int(value, "the number of dice", ErrorCode::InvalidRoll)
}

pub fn throw(value: &Any<'_>) -> Result<Throw> {
    Ok(if is_scalar(value) { int(value, "the roll", ErrorCode::InvalidRoll)?.into() } else { faces(value)?.into() })
}

/// A number, or its digits as a save has them.
pub fn given_seed(value: &Any<'_>) -> Result<u64> {
    if !value.is_instance_of::<PyString>() {
        return unsigned(value, "the seed");
    }
    let digits = text(value, "the seed", ErrorCode::InvalidArgument)?;
    let refusal = "a seed that is a string must be the digits of a number from 0 to 2**64 - 1";
    let seed = digits.parse().ok().filter(|_| digits.bytes().all(|byte| byte.is_ascii_digit()));
    Ok(seed.ok_or_else(|| Error::new(ErrorCode::InvalidArgument, refusal))?)
}

/// The given seed, or a fresh one that is short enough to survive as a JSON number.
pub fn seed(py: Python<'_>, value: Option<&Any<'_>>) -> Result<u64> {
    match optional(value, given_seed)? {
        Some(seed) => Ok(seed),
        None => Ok(u64::from_le_bytes(py.import("os")?.call_method1("urandom", (8,))?.extract()?) >> 11),
    }
}

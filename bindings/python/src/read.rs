//! Python arguments as the core's types. A wrong type is a `TypeError`; the core judges the values.
//!
//! Reading may run Python code, in which Ctrl-C may arrive, so no other exception is ever dropped.

use std::str::FromStr;

use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{
    PyByteArray, PyBytes, PyDict, PyFloat, PyFrozenSet, PyInt, PyList, PyMapping, PySet, PyString, PyTuple,
};
use shutthebox::{Error, ErrorCode, Faces, Throw, Tiles};

use crate::error::{Failure, Result};
pub use crate::run::Any;
use crate::run::{self, Run};

/// No list in the interface is this long, so an endless iterator is cut off here and then refused for its content.
const MOST_ITEMS: usize = 1000;

pub fn wrong_type(what: &str, expected: &str, found: &Any<'_>) -> Failure {
    let found = found.get_type().name().map_or_else(|_| "?".to_owned(), |name| name.to_string_lossy().into_owned());
    PyTypeError::new_err(format!("{what} must be {expected}, not {found}")).into()
}

pub fn optional<'py, T>(value: Option<&Any<'py>>, read: impl FnOnce(&Any<'py>) -> Result<T>) -> Result<Option<T>> {
    value.filter(|value| !value.is_none()).map(read).transpose()
}

/// Nothing for a `TypeError`.
fn if_type_fits<T>(py: Python<'_>, tried: PyResult<T>) -> PyResult<Option<T>> {
    match tried {
        Err(error) if error.is_instance_of::<PyTypeError>(py) => Ok(None),
        tried => tried.map(Some),
    }
}

/// The answer of a method such as `__index__`, if `value` has it and is willing.
fn converted<'py>(value: &Any<'py>, method: &str) -> PyResult<Option<Any<'py>>> {
    value.getattr_opt(method)?.map_or(Ok(None), |method| if_type_fits(value.py(), method.run(())))
}

fn as_int<'py>(value: &Any<'py>) -> PyResult<Option<Any<'py>>> {
    if value.is_exact_instance_of::<PyInt>() {
        return Ok(Some(value.clone()));
    }
    // This also finds NumPy's booleans, which have `__index__` before NumPy 2.3.
    if value.extract::<bool>().is_ok() { Ok(None) } else { converted(value, "__index__") }
}

fn number<T: TryFrom<i128>>(value: &Any<'_>, what: &str, code: ErrorCode, range: &str) -> Result<T> {
    let whole = as_int(value)?.ok_or_else(|| wrong_type(what, "an integer", value))?;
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

fn iterator<'py>(value: &Any<'py>) -> PyResult<Option<Any<'py>>> {
    if_type_fits(value.py(), run::builtin(value.py(), "iter", (value,)))
}

pub fn is_list_or_tuple(value: &Any<'_>) -> bool {
    value.is_exact_instance_of::<PyTuple>() || value.is_exact_instance_of::<PyList>()
}

/// A list or a tuple of what `value` yields, unless it is text or no iterable.
fn listed<'py>(value: &Any<'py>) -> PyResult<Option<Any<'py>>> {
    static ISLICE: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    if is_list_or_tuple(value) {
        return Ok(Some(value.clone()));
    }
    let is_text = value.is_instance_of::<PyString>()
        || value.is_instance_of::<PyBytes>()
        || value.is_instance_of::<PyByteArray>();
    let Some(items) = iterator(value)?.filter(|_| !is_text) else { return Ok(None) };
    let first_items = ISLICE.import(value.py(), "itertools", "islice")?.run((items, MOST_ITEMS))?;
    run::builtin(value.py(), "list", (first_items,)).map(Some)
}

pub fn list<'py, T>(value: &Any<'py>, what: &str, read: impl Fn(&Any<'py>) -> Result<T>) -> Result<Vec<T>> {
    let items = listed(value)?.ok_or_else(|| wrong_type(what, "a list or another iterable", value))?;
    let mut all = Vec::new();
    // Not collected: that asks for a length, and pyo3 drops what this raises.
    for item in items.try_iter()?.take(MOST_ITEMS) {
        all.push(read(&item?)?);
    }
    Ok(all)
}

/// Passes on what has an entry for each seat. A dict would give its keys in place of its values, and a set has no order.
pub fn in_seat_order<'a, 'py>(value: &'a Any<'py>, what: &str) -> Result<&'a Any<'py>> {
    if is_mapping(value)? || value.is_instance_of::<PySet>() || value.is_instance_of::<PyFrozenSet>() {
        return Err(wrong_type(what, "a list with an entry for each seat", value));
    }
    Ok(value)
}

/// pyo3's cast to a mapping drops whatever is raised meanwhile.
pub fn is_mapping(value: &Any<'_>) -> PyResult<bool> {
    if is_list_or_tuple(value) || value.is_exact_instance_of::<PyInt>() {
        return Ok(false);
    }
    let py = value.py();
    Ok(value.is_instance_of::<PyDict>()
        || run::builtin(py, "isinstance", (value, py.get_type::<PyMapping>()))?.is_truthy()?)
}

/// The keys and values of a mapping.
pub fn entries<'py>(mapping: &Any<'py>) -> PyResult<Vec<(Any<'py>, Any<'py>)>> {
    let entries = match mapping.cast_exact::<PyDict>() {
        Ok(dict) => dict.items(),
        Err(_) => run::builtin(mapping.py(), "list", (mapping.run_method("items", ())?,))?.cast_into()?,
    };
    entries.iter().map(|entry| entry.extract()).collect()
}

pub fn ints(value: &Any<'_>, what: &str, each: &str, code: ErrorCode) -> Result<Vec<i64>> {
    list(value, what, |item| int(item, each, code))
}

/// Whether `value` is meant as one number and not as a list of them.
pub fn is_scalar(value: &Any<'_>) -> PyResult<bool> {
    Ok(value.is_instance_of::<PyInt>() || (!is_list_or_tuple(value) && iterator(value)?.is_none()))
}

pub fn flag(value: &Any<'_>, what: &str) -> Result<bool> {
    if_type_fits(value.py(), value.extract())?.ok_or_else(|| wrong_type(what, "True or False", value))
}

pub fn text(value: &Any<'_>, what: &str, code: ErrorCode) -> Result<String> {
    let text = value.cast::<PyString>().map_err(|_| wrong_type(what, "a string", value))?;
    Ok(text.to_str().map_err(|_| Error::new(code, format!("{what} is not valid Unicode")))?.to_owned())
}

/// Whether `value` is meant as data. A dict with numbers or actions for its keys is tiles or a policy.
pub fn is_data(value: &Any<'_>) -> PyResult<bool> {
    Ok(is_mapping(value)? && entries(value)?.first().is_none_or(|(key, _)| key.is_instance_of::<PyString>()))
}

/// JSON text, or the data that it stands for, as text.
pub fn json(value: &Any<'_>, code: ErrorCode) -> Result<String> {
    if value.is_instance_of::<PyString>() {
        text(value, "the JSON", code)
    } else if is_mapping(value)? {
        Ok(value.py().import("shutthebox._data")?.run_method("as_json", (value, code.name()))?.extract()?)
    } else {
        Err(wrong_type("the JSON", "a string or a dict", value))
    }
}

pub fn keyword(name: &Any<'_>) -> PyResult<String> {
    Ok(name.cast::<PyString>()?.to_string_lossy().into_owned())
}

pub fn name<T: FromStr<Err = Error>>(value: &Any<'_>, what: &str) -> Result<T> {
    Ok(text(value, what, ErrorCode::InvalidArgument)?.parse()?)
}

pub fn callable<'py>(value: &Any<'py>, what: &str) -> Result<Any<'py>> {
    if value.is_callable() { Ok(value.clone()) } else { Err(wrong_type(what, "a function", value)) }
}

pub fn float(value: &Any<'_>, what: &str) -> Result<f64> {
    if let Ok(number) = value.cast::<PyFloat>() {
        return Ok(number.value());
    }
    let number = match value.is_instance_of::<PyInt>() {
        true => Ok(Some(value.clone())),
        false => converted(value, if value.hasattr("__float__")? { "__float__" } else { "__index__" }),
    };
    match number.and_then(|number| number.map(|number| number.extract()).transpose()) {
        // An integer beyond the floats, which the core then refuses as too large.
        Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => Ok(f64::INFINITY),
        number => number?.ok_or_else(|| wrong_type(what, "a number", value)),
    }
}

pub fn tiles(value: &Any<'_>) -> Result<Tiles> {
    Ok(Tiles::new(ints(value, "tiles", "a tile", ErrorCode::InvalidTiles)?)?)
}

/// A list of faces, or those of a `Roll` or an `Outcome`.
pub fn faces(value: &Any<'_>) -> Result<Faces> {
    let is_named_tuple = value.is_instance_of::<PyTuple>() && !is_list_or_tuple(value);
    let own = if is_named_tuple { value.getattr_opt("faces")? } else { None };
    Ok(Faces::new(ints(own.as_ref().unwrap_or(value), "faces", "a face", ErrorCode::InvalidRoll)?)?)
}

/// The one argument of a call such as `shut([3, 5])`, or all those of `shut(3, 5)` as one.
pub fn gathered<'py>(first: &Any<'py>, more: &Bound<'py, PyTuple>) -> PyResult<Any<'py>> {
    if more.is_empty() {
        return Ok(first.clone());
    }
    Ok(PyTuple::new(first.py(), [vec![first.clone()], more.iter().collect()].concat())?.into_any())
}

pub fn dice(value: &Any<'_>) -> Result<i64> {
    int(value, "the number of dice", ErrorCode::InvalidRoll)
}

pub fn throw(value: &Any<'_>) -> Result<Throw> {
    Ok(if is_scalar(value)? { int(value, "the roll", ErrorCode::InvalidRoll)?.into() } else { faces(value)?.into() })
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
        None => Ok(u64::from_le_bytes(py.import("os")?.run_method("urandom", (8,))?.extract()?) >> 11),
    }
}

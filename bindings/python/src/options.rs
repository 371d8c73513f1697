//! The options of rules and formats, read and written by the core's tables.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use shutthebox::ErrorCode;
use shutthebox::options::{Kind, Row, Value};

use crate::call::Call;
use crate::error::Result;
use crate::read::{self, Any};
use crate::write::Tuple;

pub fn read(row: &Row, value: &Any<'_>, code: ErrorCode) -> Result<Value> {
    Ok(match row.kind {
        _ if row.may_be_none && value.is_none() => Value::None,
        Kind::Flag => Value::Flag(read::flag(value, row.name)?),
        Kind::Name(names) => names.parse(&read::text(value, row.name, ErrorCode::InvalidArgument)?)?,
        Kind::Numbers => Value::Numbers(read::ints(value, row.name, row.noun, code)?),
        Kind::Tiles if !read::is_scalar(value)? => Value::Numbers(read::ints(value, row.name, "a tile", code)?),
        Kind::Number | Kind::Tiles => Value::Number(read::int(value, row.name, code)?),
    })
}

pub fn write<'py>(py: Python<'py>, row: &Row, value: &Value) -> PyResult<Any<'py>> {
    match (value, row.kind) {
        (Value::Flag(flag), _) => flag.into_bound_py_any(py),
        (Value::Number(number), _) => number.into_bound_py_any(py),
        (Value::Name(place), Kind::Name(names)) => names.all[*place].into_bound_py_any(py),
        (Value::Numbers(numbers), _) => Tuple(numbers.clone()).into_bound_py_any(py),
        (Value::None | Value::Name(_), _) => Ok(py.None().into_bound(py)),
    }
}

/// Adds a keyword for each option that is not as usual.
pub fn add_changes<'py>(
    py: Python<'py>,
    call: Call<'py>,
    rows: &[Row],
    values: &[Value],
    usual: &[Value],
) -> PyResult<Call<'py>> {
    let mut options = rows.iter().zip(values).zip(usual);
    options.try_fold(call, |call, ((row, value), usual)| call.kwarg(row.name, value != usual, write(py, row, value)?))
}

/// Name, kind, whether it takes None, the names that it takes, and help: the fields of `shutthebox._options.Option`.
type Described = (&'static str, &'static str, bool, Tuple<&'static str>, String);

pub fn describe(rows: &[Row]) -> Tuple<Described> {
    let describe = |row: &Row| {
        let (kind, names) = match row.kind {
            Kind::Flag => ("flag", &[][..]),
            Kind::Number => ("number", &[][..]),
            Kind::Name(names) => ("name", names.all),
            Kind::Numbers => ("numbers", &[][..]),
            Kind::Tiles => ("tiles", &[][..]),
        };
        (row.name, kind, row.may_be_none, Tuple(names.to_vec()), row.help.trim().replace('\n', ""))
    };
    Tuple(rows.iter().map(describe).collect())
}

//! The options of rules and formats, read and written by the core's tables.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyCFunction, PyDict};
use pyo3::{IntoPyObjectExt, PyClass};
use shutthebox::ErrorCode;
use shutthebox::options::{Kind, Row, Value};

use crate::call::Call;
use crate::error::Result;
use crate::read::{self, Any};
use crate::write::Tuple;
use crate::{own_rules, run};

/// The options that a call has given, each with its place among the `rows`.
///
/// Some have a `named` parameter, and the others are `keywords`. `help_topic` is where an unknown one is sent.
pub fn read_given(
    rows: &[Row],
    named: &[(&str, Option<&Any<'_>>)],
    keywords: Option<&Bound<'_, PyDict>>,
    code: ErrorCode,
    help_topic: &str,
) -> Result<Vec<(usize, Value)>> {
    let read_option = |name: &str, value: &Any<'_>| {
        let unknown = || PyTypeError::new_err(format!("there is no option {name:?}; see help({help_topic})"));
        let place = rows.iter().position(|row| row.name == name).ok_or_else(unknown)?;
        Ok((place, read(&rows[place], value, code)?))
    };
    let named = named.iter().filter_map(|&(name, value)| Some(read_option(name, value?)));
    let keywords = keywords.into_iter().flatten().map(|(name, value)| read_option(&read::keyword(&name)?, &value));
    named.chain(keywords).collect()
}

fn read(row: &Row, value: &Any<'_>, code: ErrorCode) -> Result<Value> {
    Ok(match row.kind {
        _ if row.may_be_none && value.is_none() => Value::None,
        Kind::Flag => Value::Flag(read::flag(value, row.name)?),
        Kind::Name(names) => names.parse(&read::text(value, row.name, ErrorCode::InvalidArgument)?)?,
        Kind::Answers => own_rules::read_answers(row, value)?,
        Kind::Points => own_rules::read_points(row, value)?,
        Kind::Numbers => Value::Numbers(read::ints(value, row.name, row.noun, code)?),
        Kind::BySeat => Value::Numbers(read::ints(read::in_seat_order(value, row.name)?, row.name, row.noun, code)?),
        Kind::Tiles if !read::is_scalar(value)? => Value::Numbers(read::ints(value, row.name, "a tile", code)?),
        Kind::Number | Kind::Tiles => Value::Number(read::int(value, row.name, code)?),
    })
}

fn write<'py>(py: Python<'py>, row: &Row, value: &Value) -> PyResult<Any<'py>> {
    match (value, row.kind) {
        (Value::Flag(flag), _) => flag.into_bound_py_any(py),
        (Value::Number(number), _) => number.into_bound_py_any(py),
        (Value::Name(place), Kind::Name(names)) => names.all[*place].into_bound_py_any(py),
        (Value::Numbers(numbers), _) => Tuple(numbers.clone()).into_bound_py_any(py),
        (Value::Answers(rolls), _) => own_rules::write_answers(py, rolls),
        (Value::Points(points), _) => Ok(points.iter().copied().into_py_dict(py)?.into_any()),
        (Value::None | Value::Name(_), _) => Ok(py.None().into_bound(py)),
    }
}

/// Gives the class `T` a read-only attribute for each option that has no getter of its own.
pub fn add_getters<T: PyClass>(py: Python<'_>, rows: &'static [Row], values_of: fn(&T) -> Vec<Value>) -> PyResult<()> {
    let class = py.get_type::<T>();
    for (place, row) in rows.iter().enumerate() {
        if class.hasattr(row.name)? {
            continue;
        }
        let getter = PyCFunction::new_closure(py, None, None, move |arguments, _| {
            let values = values_of(&*arguments.get_item(0)?.cast::<T>()?.borrow());
            write(arguments.py(), row, &values[place]).map(Bound::unbind)
        })?;
        class.setattr(row.name, run::builtin(py, "property", (getter, py.None(), py.None(), help(row)))?)?;
    }
    Ok(())
}

fn help(row: &Row) -> String {
    row.help.trim().replace('\n', "")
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
            Kind::BySeat => ("by_seat", &[][..]),
            Kind::Answers => ("answers", &[][..]),
            Kind::Points => ("points", &[][..]),
        };
        (row.name, kind, row.may_be_none, Tuple(names.to_vec()), help(row))
    };
    Tuple(rows.iter().map(describe).collect())
}

//! The value of an option as C has it: one `int64_t`, whatever its type.

use shutthebox::Rules;
use shutthebox::options::{Kind, Row, Value};

use crate::boundary::{Result, invalid, variant};
use crate::constants::shutbox_rule::SHUTBOX_RULE_TILE_COUNT;

/// The value of an option that takes an enum, where it is left out.
pub const SHUTBOX_NO_NAME: i64 = -1;

/// The place among `rows` of the option with this constant.
pub(crate) fn place_of(rows: &[Row], constant: i32, what: &str) -> Result<usize> {
    rows.iter().position(|row| i32::from(row.c_number) == constant).ok_or_else(|| {
        let last = rows.iter().map(|row| row.c_number).max().unwrap_or_default();
        invalid(format!("{what} must be from 0 to {last}, not {constant}"))
    })
}

/// The names of the options, in the order of their constants.
pub(crate) fn names_in_order(rows: &[Row]) -> Vec<&'static str> {
    let mut rows = rows.to_vec();
    rows.sort_by_key(|row| row.c_number);
    rows.iter().map(|row| row.name).collect()
}

/// The place of a `shutbox_rule` in the core's table. None for the count of tiles, which has no row of its own.
pub(crate) fn place_of_rule(rule: i32) -> Result<Option<usize>> {
    (rule != SHUTBOX_RULE_TILE_COUNT as i32).then(|| place_of(Rules::OPTIONS, rule, "the rule")).transpose()
}

pub(crate) fn rule_names() -> Vec<&'static str> {
    [vec!["tile_count"], names_in_order(Rules::OPTIONS)].concat()
}

pub(crate) fn read_value(row: &Row, number: i64) -> Result<Value> {
    Ok(match row.kind {
        Kind::Flag => Value::Flag(variant(&[false, true], number, row.name)?),
        Kind::Number if row.may_be_none && number == 0 => Value::None,
        Kind::Number => Value::Number(number),
        Kind::Name(_) if row.may_be_none && number == SHUTBOX_NO_NAME => Value::None,
        Kind::Name(names) => variant(names.all, number, row.name).map(|_| Value::Name(number as usize))?,
        Kind::Numbers | Kind::Tiles => Value::Numbers((0..64).filter(|bit| number >> bit & 1 == 1).collect()),
        Kind::BySeat | Kind::Answers | Kind::Points if number == 0 => Value::None,
        Kind::BySeat | Kind::Answers | Kind::Points => {
            return Err(invalid(format!("{0} is a table: use _set_{0}, or 0 to remove it", row.name)));
        }
    })
}

pub(crate) fn to_number(row: &Row, value: &Value) -> i64 {
    match value {
        Value::None if matches!(row.kind, Kind::Name(_)) => SHUTBOX_NO_NAME,
        Value::None => 0,
        Value::Flag(flag) => (*flag).into(),
        Value::Number(number) => *number,
        Value::Name(place) => *place as i64,
        Value::Numbers(totals) if matches!(row.kind, Kind::BySeat) => totals.len() as i64,
        Value::Numbers(numbers) => numbers.iter().map(|number| 1 << number).sum(),
        Value::Answers(rolls) => rolls.iter().map(|(_, answers)| answers.len().max(1) as i64).sum(),
        Value::Points(points) => points.len() as i64,
    }
}

//! The types that options have once they are checked.

use std::ops::RangeInclusive;

use super::{Kind, Row, Value};
use crate::base::error::{Error, ErrorCode, Result, refuse};
use crate::game::tiles::Tiles;

pub(crate) trait Field: Sized {
    const KIND: Kind;
    const MAY_BE_NONE: bool = false;

    fn value(self) -> Value;

    /// None for a value of another kind.
    fn read(value: &Value, check: &Check<'_>) -> Result<Option<Self>>;

    fn checked(value: &Value, row: &Row, range: RangeInclusive<i64>, code: ErrorCode) -> Result<Self> {
        match Self::read(value, &Check { row, range, code })? {
            Some(field) => Ok(field),
            None => refuse!(code, "{} has a value of the wrong type", row.name),
        }
    }
}

pub(crate) struct Check<'a> {
    row: &'a Row,
    range: RangeInclusive<i64>,
    code: ErrorCode,
}

impl Check<'_> {
    /// The same refusal, as one of this option.
    pub fn blame(&self, error: Error) -> Error {
        error.within(self.code, format_args!("{}", self.row.name))
    }

    pub fn number(&self, number: i64) -> Result<i64> {
        let (noun, least, most) = (self.row.noun, self.range.start(), self.range.end());
        if !self.range.contains(&number) {
            refuse!(self.code, because OptionOutOfRange(self.row.name, number, *least, *most), "{noun} must be from {least} to {most}, not {number}");
        }
        Ok(number)
    }
}

impl Field for bool {
    const KIND: Kind = Kind::Flag;

    fn value(self) -> Value {
        Value::Flag(self)
    }

    fn read(value: &Value, _: &Check<'_>) -> Result<Option<Self>> {
        Ok(if let Value::Flag(flag) = *value { Some(flag) } else { None })
    }
}

macro_rules! number_fields {
    ($($Type:ty),+) => {$(
        impl Field for $Type {
            const KIND: Kind = Kind::Number;

            fn value(self) -> Value {
                Value::Number(self.into())
            }

            fn read(value: &Value, check: &Check<'_>) -> Result<Option<Self>> {
                let Value::Number(number) = *value else { return Ok(None) };
                check.number(number).map(|number| number.try_into().ok())
            }
        }
    )+};
}

number_fields!(u8, u32);

impl<T: Field> Field for Option<T> {
    const KIND: Kind = T::KIND;
    const MAY_BE_NONE: bool = true;

    fn value(self) -> Value {
        self.map_or(Value::None, T::value)
    }

    fn read(value: &Value, check: &Check<'_>) -> Result<Option<Self>> {
        Ok(if *value == Value::None { Some(None) } else { T::read(value, check)?.map(Some) })
    }
}

/// Numbers from 1 to 24, for which a set of tiles serves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct NumberSet(pub Tiles);

impl Field for NumberSet {
    const KIND: Kind = Kind::Numbers;
    const MAY_BE_NONE: bool = true;

    fn value(self) -> Value {
        self.0.value()
    }

    fn read(value: &Value, check: &Check<'_>) -> Result<Option<Self>> {
        let Value::Numbers(numbers) = value else { return Ok((*value == Value::None).then(Self::default)) };
        let mut set = Tiles::NONE;
        for &number in numbers {
            let number = check.number(number)? as u8;
            if set.contains(number) {
                refuse!(check.code, because OptionConflict(check.row.name), "{} {number} is given twice", check.row.noun.strip_prefix("a ").unwrap_or(check.row.noun));
            }
            set = set.union(Tiles::single(number));
        }
        Ok(Some(Self(set)))
    }
}

impl Field for Tiles {
    const KIND: Kind = Kind::Tiles;

    fn value(self) -> Value {
        Value::Numbers(self.iter().map(i64::from).collect())
    }

    fn read(value: &Value, check: &Check<'_>) -> Result<Option<Self>> {
        let name = check.row.name;
        Ok(Some(match value {
            Value::Number(count) => Self::up_to(check.number(*count)? as u8),
            Value::Numbers(tiles) if tiles.is_empty() => {
                refuse!(check.code, because OptionOutOfRange(name, 0u8, 1u8, Tiles::HIGHEST), "{name}: a box needs at least one tile")
            }
            Value::Numbers(tiles) => Self::new(tiles.iter().copied()).map_err(|error| check.blame(error))?,
            _ => return Ok(None),
        }))
    }
}

/// Lets an option have the values of a named enum.
macro_rules! name_fields {
    ($($Enum:ident),+) => {$(
        impl $crate::game::options::Field for $Enum {
            const KIND: $crate::game::options::Kind = $crate::game::options::Kind::Name($crate::game::options::Names {
                type_name: stringify!($Enum),
                all: Self::NAMES,
                noun: Self::REFUSAL.0,
                code: Self::REFUSAL.1,
            });

            fn value(self) -> $crate::game::options::Value {
                $crate::game::options::Value::Name(self as usize)
            }

            fn read(value: &$crate::game::options::Value, _: &$crate::game::options::Check<'_>) -> $crate::Result<Option<Self>> {
                Ok(if let $crate::game::options::Value::Name(place) = *value { Self::ALL.get(place).copied() } else { None })
            }
        }
    )+};
}
pub(crate) use name_fields;

//! Declares a table of options.

/// Makes a struct with a field for each option, its defaults, its `ROWS`, and typed getters and setters. A row reads:
///
/// ```text
/// /// Its help.
/// name: kind(Type) = default, c 7, called "noun", within |earlier| 1..=9;
/// ```
///
/// The last two are optional. The range is for a number, and may depend on the options before it.
macro_rules! option_table {
    (
        $(#[$meta:meta])*
        $vis:vis struct $Options:ident, read by $Owner:ident $receiver:tt as $fields:expr, set by $Builder:ident, refused as $code:ident;
        $(
            $(#[doc = $help:literal])+
            $name:ident: $kind:ident($Type:ty) = $default:expr, c $c_number:literal
            $(, called $noun:literal)? $(, within $range:expr)?;
        )+
    ) => {
        $(#[$meta])*
        $vis struct $Options {
            $(pub(crate) $name: $crate::game::options::option_type!($kind($Type)),)+
        }

        impl $Options {
            pub(crate) const USUAL: Self = Self { $($name: $default,)+ };
            pub(crate) const NAMES: &[&str] = &[$(stringify!($name)),+];
            pub(crate) const ROWS: &[$crate::game::options::Row] = &[$($crate::game::options::Row {
                name: stringify!($name),
                kind: <$crate::game::options::option_type!($kind($Type)) as $crate::game::options::Field>::KIND,
                may_be_none: <$crate::game::options::option_type!($kind($Type)) as $crate::game::options::Field>::MAY_BE_NONE,
                help: concat!($($help, "\n"),+),
                noun: [$($noun,)? stringify!($name)][0],
                c_number: $c_number,
            }),+];

            pub(crate) fn values(&self) -> Vec<$crate::game::options::Value> {
                vec![$($crate::game::options::Field::value(self.$name)),+]
            }

            /// The fields, to compare and hash.
            #[allow(dead_code, reason = "not every table compares by meaning")]
            pub(crate) fn fields(self) -> impl Ord + std::hash::Hash {
                $crate::game::options::nested!($(self.$name),+)
            }

            /// Checks each value on its own.
            pub(crate) fn read(values: &[$crate::game::options::Value]) -> $crate::Result<Self> {
                let (mut options, mut given) = (Self::USUAL, values.iter().zip(Self::ROWS));
                $(if let Some((value, row)) = given.next() {
                    let ranges: &[fn(&Self) -> std::ops::RangeInclusive<i64>] = &[$($range,)? |_| 0..=0];
                    options.$name = $crate::game::options::Field::checked(value, row, ranges[0](&options), $crate::ErrorCode::$code)?;
                })+
                Ok(options)
            }
        }

        $($crate::game::options::option_accessors!($(#[doc = $help])+ $name: $kind($Type), $Owner $receiver as $fields, $Builder);)+

        impl $Builder {
            /// Sets the option at this place among the rows. Nothing is checked yet.
            #[doc(hidden)]
            pub fn set(mut self, place: usize, value: $crate::game::options::Value) -> Self {
                self.values[place] = value;
                self
            }

            /// What has been given, by row.
            #[doc(hidden)]
            pub fn values(&self) -> &[$crate::game::options::Value] {
                &self.values
            }

            pub(super) fn with(self, name: &str, value: $crate::game::options::Value) -> Self {
                self.set(Self::place_of(name), value)
            }

            pub(super) fn place_of(name: &str) -> usize {
                $Options::NAMES.iter().position(|it| *it == name).expect("it is a row's name")
            }
        }
    };
}
pub(crate) use option_table;

/// Pairs within pairs, since a flat tuple compares only up to twelve fields.
macro_rules! nested {
    ($last:expr) => { $last };
    ($first:expr, $($rest:expr),+) => { ($first, $crate::game::options::nested!($($rest),+)) };
}
pub(crate) use nested;

macro_rules! option_type {
    (optional_number($Type:ty)) => { Option<$Type> };
    (optional_name($Type:ty)) => { Option<$Type> };
    (numbers($Type:ty)) => { $crate::game::options::NumberSet };
    ($kind:ident($Type:ty)) => { $Type };
}
pub(crate) use option_type;

/// The getter and the setter of one row.
macro_rules! option_accessors {
    // A table has accessors of its own, beside its type.
    ($(#[$help:meta])+ $name:ident: table($Type:ty), $($owners:tt)+) => {};
    ($(#[$help:meta])+ $name:ident: numbers($Type:ty), $Owner:ident $receiver:tt as $fields:expr, $Builder:ident) => {
        impl $Owner {
            $(#[$help])+
            pub fn $name $receiver -> Vec<$Type> {
                $fields.$name.0.iter().collect()
            }
        }
        $crate::game::options::option_accessors!(@setter $(#[$help])+ $name: numbers($Type), $Builder);
    };
    ($(#[$help:meta])+ $name:ident: $kind:ident($Type:ty), $Owner:ident $receiver:tt as $fields:expr, $Builder:ident) => {
        impl $Owner {
            $(#[$help])+
            #[inline]
            pub const fn $name $receiver -> $crate::game::options::option_type!($kind($Type)) {
                $fields.$name
            }
        }
        $crate::game::options::option_accessors!(@setter $(#[$help])+ $name: $kind($Type), $Builder);
    };
    (@setter $(#[$help:meta])+ $name:ident: number($Type:ty), $Builder:ident) => {
        $crate::game::options::option_accessors!(@set $(#[$help])+ $name: impl Into<i64> => Number($name.into()), $Builder);
    };
    (@setter $(#[$help:meta])+ $name:ident: optional_number($Type:ty), $Builder:ident) => {
        $crate::game::options::option_accessors!(@set $(#[$help])+ $name: Option<i64> => $name.map_or(Value::None, Number), $Builder);
    };
    (@setter $(#[$help:meta])+ $name:ident: tiles($Type:ty), $Builder:ident) => {
        $crate::game::options::option_accessors!(@setter $(#[$help])+ $name: numbers($Type), $Builder);
    };
    (@setter $(#[$help:meta])+ $name:ident: numbers($Type:ty), $Builder:ident) => {
        $crate::game::options::option_accessors!(
            @set $(#[$help])+ $name: impl IntoIterator<Item: Into<i64>> => Value::Numbers($name.into_iter().map(Into::into).collect()), $Builder
        );
    };
    (@setter $(#[$help:meta])+ $name:ident: $kind:ident($Type:ty), $Builder:ident) => {
        $crate::game::options::option_accessors!(
            @set $(#[$help])+ $name: $crate::game::options::option_type!($kind($Type)) => $crate::game::options::Field::value($name), $Builder
        );
    };
    (@set $(#[$help:meta])+ $name:ident: $Given:ty => $value:expr, $Builder:ident) => {
        impl $Builder {
            $(#[$help])+
            pub fn $name(self, $name: $Given) -> Self {
                #[allow(unused_imports)]
                use $crate::game::options::Value::{self, Number};
                self.with(stringify!($name), $value)
            }
        }
    };
}
pub(crate) use option_accessors;

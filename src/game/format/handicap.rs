//! Each seat's total at the start.

use super::Format;
use super::builder::FormatBuilder;
use super::table::Options;
use super::turn::{MOST_SEATS, Totals};
use crate::base::error::{Result, refuse};
use crate::base::interned::{Interned, Interner};
use crate::game::options::{Check, Field, Kind, Value};

static TABLES: Interner<Vec<u32>> = Interner::new();

/// In a finished format, it is none if all start from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Handicap(pub Option<Interned<Vec<u32>>>);

impl Handicap {
    /// Drops a handicap of zeros, so that equal games have equal formats.
    pub(super) fn unless_all_zero(self) -> Self {
        Self(self.0.filter(|totals| totals.iter().any(|&total| total > 0)))
    }
}

impl Field for Handicap {
    const KIND: Kind = Kind::BySeat;
    const MAY_BE_NONE: bool = true;

    fn value(self) -> Value {
        self.0.map_or(Value::None, |totals| Value::Numbers(totals.iter().map(|&total| total.into()).collect()))
    }

    fn read(value: &Value, check: &Check<'_>) -> Result<Option<Self>> {
        let Value::Numbers(given) = value else { return Ok((*value == Value::None).then_some(Self(None))) };
        if given.len() > MOST_SEATS {
            refuse!(InvalidFormat, because OptionConflict("handicap"), "handicap has one total for each seat, and so up to {MOST_SEATS}, not {}", given.len());
        }
        let totals = given.iter().map(|&total| check.number(total).map(|it| it as u32)).collect::<Result<Vec<_>>>()?;
        Ok(Some(Self((!totals.is_empty()).then(|| TABLES.intern(totals, size_of::<Totals>())).transpose()?)))
    }
}

impl FormatBuilder {
    /// Each seat's total at the start, from 0 up and below any limit.
    pub fn handicap(self, totals: impl IntoIterator<Item: Into<i64>>) -> Self {
        self.with("handicap", Value::Numbers(totals.into_iter().map(Into::into).collect()))
    }
}

impl Format {
    /// Each seat's total at the start; empty if all start from 0.
    pub fn handicap(self) -> &'static [u32] {
        self.options.handicap.0.map_or(&[], |totals| totals.get())
    }

    #[inline]
    pub(crate) fn first_totals(self) -> Totals {
        std::array::from_fn(|seat| self.handicap().get(seat).map_or(0, |&total| total.into()))
    }
}

impl Options {
    pub(super) fn check_handicap(self) -> Result<()> {
        let Some(totals) = self.handicap.0 else { return Ok(()) };
        if totals.len() != usize::from(self.players) {
            refuse!(InvalidFormat, because OptionConflict("handicap"), "handicap needs one total for each of the {} seats, not {}", self.players, totals.len());
        }
        if let Some((limit, &total)) = self.limit.zip(totals.iter().max()).filter(|&(limit, &total)| total >= limit) {
            refuse!(InvalidFormat, because OptionConflict("handicap"), "a handicap must be below the limit of {limit}, not {total}");
        }
        Ok(())
    }
}

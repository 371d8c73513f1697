//! The options of rules and formats as data: each one's name, type, default, help and C number.
//!
//! Parsing, saves, reprs, pickles and the command's flags all go by these rows, and the typed
//! accessors of each language are generated from them. It is no part of the public interface.

mod answer;
mod field;
mod stored;
mod table;

pub use answer::Answer;
pub(crate) use field::{Check, Field, NumberSet, name_fields};
pub(crate) use stored::{read_map, write_entries};
pub(crate) use table::{nested, option_accessors, option_table, option_type};

use crate::base::error::{ErrorCode, Result};
use crate::base::names;

/// The value of an option, not checked yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    /// For an option that may be left out.
    None,
    /// For [`Kind::Flag`].
    Flag(bool),
    /// For [`Kind::Number`], or a count of [`Kind::Tiles`].
    Number(i64),
    /// The place of a name among its [`Names`].
    Name(usize),
    /// For [`Kind::Numbers`], [`Kind::Tiles`] and [`Kind::BySeat`].
    Numbers(Vec<i64>),
    /// The faces of each of some rolls, with what answers it.
    Answers(Vec<(Vec<i64>, Vec<Answer>)>),
    /// Each of some tiles, with its points.
    Points(Vec<(i64, i64)>),
}

/// The type of an option.
#[derive(Clone, Copy, Debug)]
pub enum Kind {
    /// True or false.
    Flag,
    /// A whole number, which is never 0.
    Number,
    /// One of some names.
    Name(Names),
    /// A set of numbers from 1 to 24. None stands for the empty one.
    Numbers,
    /// A count, or such a set.
    Tiles,
    /// A number from 0 up for each seat. None stands for all 0.
    BySeat,
    /// For [`Value::Answers`]. In JSON: `{"3+3": [6, [1], [2]]}`.
    Answers,
    /// For [`Value::Points`]. In JSON: `{"9": 20}`.
    Points,
}

/// The values of an enum.
#[derive(Clone, Copy, Debug)]
pub struct Names {
    /// As Rust spells it.
    pub type_name: &'static str,
    /// In the order of their numbers in C.
    pub all: &'static [&'static str],
    /// What a refusal calls one of them.
    pub(crate) noun: &'static str,
    pub(crate) code: ErrorCode,
}

impl Names {
    /// Finds a name in any letter case, with `-` or `_`.
    pub fn parse(&self, text: &str) -> Result<Value> {
        names::find(text, self.all, self.noun, self.code).map(Value::Name)
    }
}

/// One option.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    /// As Rust, Python and saves spell it.
    pub name: &'static str,
    /// Its type.
    pub kind: Kind,
    /// Whether it takes [`Value::None`].
    pub may_be_none: bool,
    /// Its documentation, in lines that each start with a space.
    pub help: &'static str,
    /// What a refusal calls it, or one of its numbers.
    pub noun: &'static str,
    /// Its constant in C.
    pub c_number: u8,
}

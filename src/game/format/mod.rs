//! How turns make up a game. No code outside this folder asks what kind a format is.

mod builder;
mod handicap;
pub(crate) mod order;
pub(crate) mod standing;
mod table;
pub(crate) mod turn;

use std::fmt;

pub use builder::FormatBuilder;
pub(crate) use table::Options;

use super::options::{Value, name_fields};
use crate::base::error::{ErrorCode, Result, in_range};
use crate::base::json;
use crate::base::names::named_enum;

named_enum! {
    /// A format without its options.
    pub enum FormatKind parse("format", InvalidFormat) {
        /// One turn, for a score.
        Solo = "solo",
        /// Whole turns in seat order, each from a full box. The lowest total wins.
        Rounds = "rounds",
        /// A box each; the dice pass after every roll. The lowest score wins.
        Duel = "duel",
    }
}

name_fields!(FormatKind);

/// How turns make up a game. Any rules go with any format, and seat 0 starts.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    kind: FormatKind,
    /// Those that its kind lacks are as in one round where a shut box does not win.
    options: Options,
    /// A count that was not given makes way for a limit that is added later.
    count_is_given: bool,
}

/// Formats compare by how they play.
impl PartialEq for Format {
    fn eq(&self, other: &Self) -> bool {
        (self.kind, self.options) == (other.kind, other.options)
    }
}

impl Eq for Format {}

impl std::hash::Hash for Format {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (self.kind, self.options).hash(state);
    }
}

impl Format {
    /// One turn, for a score.
    pub const SOLO: Self = Self::of(FormatKind::Solo, Options::one_round(1));
    /// Five rounds for two players, where shutting the box wins at once.
    pub const ROUNDS: Self = Self::of(FormatKind::Rounds, Options::USUAL);
    /// Two players with a box each, who roll in turn.
    pub const DUEL: Self = Self::of(FormatKind::Duel, Options::one_round(2));
    /// The highest count of rounds. A game to a limit with no count may have any number.
    pub const MAX_ROUNDS: u8 = 50;
    /// The most players in a game.
    pub const MAX_PLAYERS: u8 = turn::MOST_SEATS as u8;

    /// `count` rounds for `players` players. With `shut_wins`, whoever shuts the box wins alone and at once; a single
    /// player plays every round all the same. [`to_builder`](Self::to_builder) has more options.
    ///
    /// # Errors
    /// [`ErrorCode::InvalidFormat`] outside 1 to 50 rounds or 1 to 8 players.
    pub fn rounds(count: impl Into<i64>, players: impl Into<i64>, shut_wins: bool) -> Result<Self> {
        Self::new(FormatKind::Rounds, count, players, shut_wins)
    }

    /// A duel of 2 to 8 players.
    ///
    /// # Errors
    /// [`ErrorCode::InvalidFormat`] for any other number.
    pub fn duel(players: impl Into<i64>) -> Result<Self> {
        Self::DUEL.to_builder().players(players).build()
    }

    /// The format with these fields, of whatever kind.
    ///
    /// # Errors
    /// As [`FormatBuilder::build`].
    pub fn new(kind: FormatKind, count: impl Into<i64>, players: impl Into<i64>, shut_wins: bool) -> Result<Self> {
        Self::from(kind).to_builder().count(Some(count.into())).players(players).shut_wins(shut_wins).build()
    }

    /// Solo, rounds or duel.
    pub const fn kind(self) -> FormatKind {
        self.kind
    }

    /// The format as JSON, as a save has it.
    pub fn to_json(self) -> String {
        json::write(&self)
    }

    /// Reads a format from JSON. An option that is left out has its default.
    ///
    /// # Errors
    /// [`ErrorCode::InvalidFormat`], with the place, for broken JSON, an unknown field or a bad value.
    pub fn from_json(text: &str) -> Result<Self> {
        let builder: FormatBuilder = json::read(text, "format", ErrorCode::InvalidFormat)?;
        builder.build().map_err(|error| error.within(ErrorCode::InvalidFormat, format_args!("cannot read the format")))
    }

    const fn of(kind: FormatKind, options: Options) -> Self {
        Self { kind, options, count_is_given: false }
    }

    /// Refuses a seat that this format does not have.
    pub(crate) fn check_seat(self, seat: i64, code: ErrorCode) -> Result<u8> {
        in_range(seat, 0..=self.players() - 1, "the seat", code)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind().fmt(f)?;
        for (at, (row, value)) in self.stored().filter(|(_, value)| !matches!(value, Value::None)).enumerate() {
            write!(f, "{} {} ", if at == 0 { ':' } else { ',' }, row.name)?;
            match value {
                Value::Flag(flag) => write!(f, "{flag}"),
                Value::Number(number) => write!(f, "{number}"),
                Value::Numbers(numbers) => write!(f, "{numbers:?}"),
                Value::None | Value::Name(_) | Value::Answers(_) | Value::Points(_) => Ok(()),
            }?;
        }
        Ok(())
    }
}

/// The format of this kind with its default options.
impl From<FormatKind> for Format {
    fn from(kind: FormatKind) -> Self {
        match kind {
            FormatKind::Solo => Self::SOLO,
            FormatKind::Rounds => Self::ROUNDS,
            FormatKind::Duel => Self::DUEL,
        }
    }
}

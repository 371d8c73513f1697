//! Putting a format together, from calls or from JSON, and taking it apart.

use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::table::Options;
use super::{Format, FormatKind};
use crate::base::error::{Result, refuse};
use crate::game::options::{Field, Row, Value, read_map, write_entries};

/// A format in the making. Nothing is checked before [`build`](Self::build).
///
/// ```
/// use shutthebox::Format;
///
/// let to_45 = Format::ROUNDS.to_builder().players(4).limit(Some(45)).knockout(true).build()?;
/// assert_eq!((to_45.limit(), Format::duel(4)?.players()), (Some(45), 4));
/// # Ok::<(), shutthebox::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct FormatBuilder {
    kind: FormatKind,
    pub(super) values: Vec<Value>,
}

impl FormatKind {
    /// Whether formats of this kind have an option. If not, it has a fixed value.
    #[doc(hidden)]
    pub fn has_option(self, row: &Row) -> bool {
        match self {
            Self::Solo => false,
            Self::Rounds => true,
            Self::Duel => row.name == "players",
        }
    }
}

impl Format {
    /// The table of options.
    #[doc(hidden)]
    pub const OPTIONS: &[Row] = Options::ROWS;

    /// Starts from this format, to change some of its options.
    pub fn to_builder(self) -> FormatBuilder {
        let builder = FormatBuilder { kind: self.kind(), values: self.options() };
        if self.count_is_given { builder } else { builder.count(None) }
    }

    /// The value of each of the [`OPTIONS`](Self::OPTIONS).
    #[doc(hidden)]
    pub fn options(self) -> Vec<Value> {
        self.options.values()
    }

    /// The options that this kind of format has.
    pub(super) fn stored(self) -> impl Iterator<Item = (&'static Row, Value)> {
        Self::OPTIONS.iter().zip(self.options()).filter(move |(row, _)| self.kind().has_option(row))
    }
}

impl FormatBuilder {
    /// The finished format.
    ///
    /// # Errors
    /// [`ErrorCode::InvalidFormat`](crate::ErrorCode::InvalidFormat), naming the option that is wrong, that contradicts
    /// the others, or that this kind of format does not have.
    pub fn build(&self) -> Result<Format> {
        let kind = self.kind;
        // Before the table's own range, which starts at 1.
        if let (FormatKind::Duel, &Value::Number(players)) = (kind, &self.values[Self::place_of("players")])
            && !(2..=Format::MAX_PLAYERS.into()).contains(&players)
        {
            refuse!(InvalidFormat, because OptionOutOfRange("players", players, 2u8, Format::MAX_PLAYERS), "a duel needs two or more players, and at most {}, not {players}", Format::MAX_PLAYERS);
        }
        let given = Options::read(&self.values)?;
        let mut options = Options { handicap: given.handicap.unless_all_zero(), ..given };
        let count_is_given = options.count.is_some() && kind == FormatKind::Rounds;
        if options.count.is_none() && (options.limit.is_none() || kind != FormatKind::Rounds) {
            options.count = Format::from(kind).count();
        }
        let fixed = match kind {
            FormatKind::Solo => Options::one_round(1),
            FormatKind::Rounds => options,
            FormatKind::Duel => Options::one_round(options.players),
        };
        let format = Format { kind, options: fixed, count_is_given };
        let mut rows = Format::OPTIONS.iter().zip(format.options()).zip(options.values());
        if let Some(((Row { name, .. }, _), _)) = rows.find(|((_, fixed), given)| fixed != given) {
            refuse!(InvalidFormat, because OptionConflict(*name), "{kind} has no option {name}; such options belong to rounds");
        }
        if options.knockout && (options.limit.is_none() || options.players < 2) {
            refuse!(InvalidFormat, because OptionConflict("knockout"), "knockout needs a limit, and two or more players");
        }
        given.check_handicap().map(|()| format)
    }
}

impl Serialize for Format {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(1 + self.stored().count()))?;
        map.serialize_entry(KIND.name, &self.kind())?;
        write_entries(&mut map, self.stored())?;
        map.end()
    }
}

const KIND: Row = Row { name: "kind", kind: FormatKind::KIND, may_be_none: false, ..Options::ROWS[0] };
const FIELDS: usize = 1 + Options::ROWS.len();

/// What a save may have. Null stands for the default.
static STORED: ([Row; FIELDS], [&str; FIELDS]) = {
    let (mut rows, mut names, mut place) = ([KIND; _], [KIND.name; _], 1);
    while place < FIELDS {
        rows[place] = Row { may_be_none: true, ..Options::ROWS[place - 1] };
        names[place] = rows[place].name;
        place += 1;
    }
    (rows, names)
};

impl<'de> Deserialize<'de> for FormatBuilder {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut given = read_map(deserializer, &STORED.0, &STORED.1, "a format")?.into_iter();
        let Some(Some(Value::Name(kind))) = given.next() else { return Err(de::Error::missing_field(KIND.name)) };
        let mut builder = Format::from(FormatKind::ALL[kind]).to_builder();
        for (value, given) in builder.values.iter_mut().zip(given) {
            given.into_iter().filter(|given| *given != Value::None).for_each(|given| *value = given);
        }
        Ok(builder)
    }
}

impl<'de> Deserialize<'de> for Format {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        FormatBuilder::deserialize(deserializer)?.build().map_err(de::Error::custom)
    }
}

//! The best turns so far. docs/saves.md describes the format.

use serde::{Deserialize, Serialize, Serializer};

use super::event::{Event, EventKind};
use super::format::FormatKind;
use super::game::Game;
use super::rules::Rules;
use super::tiles::Tiles;
use crate::base::error::ErrorCode::{InvalidArgument, InvalidSave};
use crate::base::error::{Result, refuse};
use crate::base::json;
use crate::base::reason::Reason;

const KIND: &str = "records";

/// The best finished turn under one set of rules in one kind of format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a record")]
#[non_exhaustive]
pub struct Record {
    /// The rules that it was played by.
    pub rules: Rules,
    /// The kind of game that it was part of.
    pub format: FormatKind,
    /// Its score.
    pub score: u64,
    /// The tiles that it left open.
    pub open: Tiles,
}

impl Record {
    /// For a binding whose host keeps a record as its own object.
    #[doc(hidden)]
    pub fn new(rules: Rules, format: FormatKind, open: Tiles) -> Result<Self> {
        Ok(Self { rules, format, score: rules.score(open)?, open })
    }

    fn check(&self) -> Result<()> {
        match self.rules.score(self.open)? {
            score if score == self.score => Ok(()),
            score => refuse!(InvalidSave, "open tiles {:#} score {score}, not {}", self.open, self.score),
        }
    }
}

/// One player's best turns. Merging is order-free and repeatable, so devices can sync by exchanging all they have.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Records(Vec<Record>);

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Stored {
    #[cfg_attr(feature = "schema", schemars(extend("const" = KIND)))]
    shutthebox: String,
    #[cfg_attr(feature = "schema", schemars(range(min = 1, max = json::NEWEST_VERSION)))]
    version: u64,
    records: Vec<Record>,
}

impl Serialize for Records {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Stored { shutthebox: KIND.to_owned(), version: json::NEWEST_VERSION, records: self.0.clone() }
            .serialize(serializer)
    }
}

impl Records {
    /// The most records in one set, which keeps its JSON within the size that can be read.
    pub const MAX: usize = 5000;

    /// No records yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Every record, in a fixed order.
    pub fn all(&self) -> &[Record] {
        &self.0
    }

    /// The record for these rules in this kind of format.
    pub fn best(&self, rules: &Rules, format: FormatKind) -> Option<&Record> {
        self.find(rules, format).ok().map(|at| &self.0[at])
    }

    /// Takes in the turns that `seat` has finished in `game`, and tells whether one is a first or lower score. A turn
    /// that was under way at the game's [start](Game::start) does not count.
    ///
    /// # Errors
    /// [`InvalidArgument`] for a seat that the game does not have; [`TooLarge`](crate::ErrorCode::TooLarge) past
    /// [`MAX`](Self::MAX).
    pub fn add(&mut self, game: &Game, seat: impl Into<i64>) -> Result<bool> {
        let seat = game.format().check_seat(seat.into(), InvalidArgument)?;
        let (rules, format) = (*game.rules(), game.format().kind());
        let mut improved = false;
        let start = game.start();
        let was_under_way = start.box_of(seat) != rules.tiles() || (start.player() == seat && start.faces().is_some());
        let counts = |event: &&Event| event.player == seat && !(was_under_way && event.round == start.round());
        for event in game.history().iter().filter(counts) {
            if let EventKind::TurnEnd { score } = event.kind {
                improved |= self.offer(Record { rules, format, score, open: event.open })?;
            }
        }
        Ok(improved)
    }

    /// Keeps the better of each pair of records.
    ///
    /// # Errors
    /// [`TooLarge`](crate::ErrorCode::TooLarge) past [`MAX`](Self::MAX).
    pub fn merge(&mut self, other: &Self) -> Result<()> {
        let mut merged = self.clone();
        other.0.iter().try_for_each(|&record| merged.offer(record).map(drop))?;
        *self = merged;
        Ok(())
    }

    /// The records as JSON. Equal sets give equal text.
    pub fn to_json(&self) -> String {
        json::write(self)
    }

    /// Loads records.
    ///
    /// # Errors
    /// As [`Game::from_json`].
    pub fn from_json(text: &str) -> Result<Self> {
        let stored: Stored = json::read_document(text, KIND)?;
        let mut records = Self::new();
        for (at, record) in stored.records.into_iter().enumerate() {
            record.check().map_err(|error| {
                let error = error.within(InvalidSave, format_args!("cannot read the records at records[{at}]"));
                error.because(Reason::DamagedRecord, &[(at as u64).into()])
            })?;
            records.offer(record)?;
        }
        Ok(records)
    }

    fn find(&self, rules: &Rules, format: FormatKind) -> Result<usize, usize> {
        self.0.binary_search_by_key(&(rules, format), |record| (&record.rules, record.format))
    }

    fn offer(&mut self, record: Record) -> Result<bool> {
        let record = Record { rules: record.rules.plainest(), ..record };
        match self.find(&record.rules, record.format) {
            Ok(at) => {
                // Equal scores go by the tiles and not by who came first, or merging would depend on its order.
                let held = self.0[at];
                if (record.score, record.open) < (held.score, held.open) {
                    self.0[at] = record;
                }
                Ok(record.score < held.score)
            }
            Err(_) if self.0.len() == Self::MAX => {
                refuse!(TooLarge, because TooManyRecords(Self::MAX as u64), "one set holds at most {} records", Self::MAX)
            }
            Err(at) => {
                self.0.insert(at, record);
                Ok(true)
            }
        }
    }
}

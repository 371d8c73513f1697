//! Why a player's call was refused, as data that an app can put into its own words.

use serde::{Serialize, Serializer};

use super::error::Result;
use super::names::named_enum;

macro_rules! reasons {
    ($(#[$help:meta] $Variant:ident = $name:literal [$($detail:ident),*],)+) => {
        named_enum! {
            /// The cause of an [`Error`](crate::Error). Reasons and the names of their details are stable, and the same
            /// in every language.
            pub enum Reason {
                $(#[$help] $Variant = $name,)+
            }
        }

        impl Reason {
            /// The names of its details.
            pub fn details(self) -> impl Iterator<Item = &'static str> {
                const DETAILS: &[&str] = &[$(concat!($(stringify!($detail), " "),*)),+];
                DETAILS[self as usize].split_ascii_whitespace()
            }
        }
    };
}

reasons! {
    /// The numbers on the tiles do not add up to the roll.
    WrongSum = "wrong_sum" [tiles, sum, roll],
    /// The tile is shut already.
    AlreadyShut = "already_shut" [tile],
    /// The tile is behind an open one.
    HiddenTile = "hidden_tile" [tile],
    /// The roll has an answer, so some tile must be shut.
    NoTiles = "no_tiles" [roll],
    /// The move has more tiles than `max_tiles`.
    TooManyTiles = "too_many_tiles" [tiles, most],
    /// The first move of a turn lacks `first_tile`.
    FirstTileMissing = "first_tile_missing" [tile],
    /// Under `face_or_sum`, it is not one tile equal to a face or to the total.
    NotFaceOrSum = "not_face_or_sum" [tiles, faces, roll],
    /// Under `faces_or_total`, it is neither the total nor a tile for each die.
    NotFacesOrTotal = "not_faces_or_total" [tiles, faces, roll],
    /// The box has no such tile.
    NoSuchTile = "no_such_tile" [tile],
    /// A tile is given twice.
    RepeatedTile = "repeated_tile" [tile],
    /// One die is not allowed yet with these tiles open.
    OneDieNotAllowed = "one_die_not_allowed" [open],
    /// Only one die may be rolled with these tiles open.
    OneDieForced = "one_die_forced" [open],
    /// These rules never roll that many dice.
    WrongNumberOfDice = "wrong_number_of_dice" [dice],
    /// The dice have no such face.
    NoSuchFace = "no_such_face" [face],
    /// The dice cannot show that total.
    NoSuchTotal = "no_such_total" [roll],
    /// The rules need each face, and not the total alone.
    FacesNeeded = "faces_needed" [roll],
    /// There is no roll to answer.
    RollFirst = "roll_first" [],
    /// A roll waits for its answer.
    AnswerFirst = "answer_first" [roll],
    /// The game is over.
    GameOver = "game_over" [],
    /// No move can be taken back.
    NothingToUndo = "nothing_to_undo" [],
    /// A number in the rules or the format is out of range.
    OptionOutOfRange = "option_out_of_range" [option, value, least, most],
    /// An option of the rules or the format does not go with the others.
    OptionConflict = "option_conflict" [option],
    /// No preset, format, bot or value of an option has that name.
    UnknownName = "unknown_name" [given],
    /// The game is beyond perfect play.
    NotSolved = "not_solved" [],
    /// The text is no JSON object.
    NotJson = "not_json" [],
    /// The text ends too early.
    CutShort = "cut_short" [line, column],
    /// The JSON is broken there, or has a wrong field or value.
    Unreadable = "unreadable" [line, column],
    /// It is a save where records are expected, or the other way round.
    WrongDocument = "wrong_document" [expected, found],
    /// A newer release wrote it.
    NewerVersion = "newer_version" [version, newest],
    /// The text has more bytes than are read.
    TooLong = "too_long" [most],
    /// The text is nested deeper than is read.
    TooDeep = "too_deep" [most],
    /// A field contradicts the others, is out of range, or is missing where they need it.
    DamagedField = "damaged_field" [field],
    /// The parts of a position do not go together.
    Contradictory = "contradictory" [],
    /// That step of the history, counted from 0, cannot be replayed.
    DamagedStep = "damaged_step" [step],
    /// That record, counted from 0, contradicts itself.
    DamagedRecord = "damaged_record" [record],
    /// The set of records is full.
    TooManyRecords = "too_many_records" [most],
    /// A strategy gave two different answers to one position.
    Unsteady = "unsteady" [],
    /// The roll has `answers` of its own, and the move is none of them.
    NotAnAnswer = "not_an_answer" [tiles, faces, roll],
}

/// One detail of a [`Reason`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fact {
    /// A tile, a total, a count or a place.
    Number(i64),
    /// Tiles or faces.
    Numbers(Vec<u8>),
    /// A name.
    Text(String),
}

macro_rules! number_facts {
    ($($Type:ty),+) => {$(
        impl From<$Type> for Fact {
            fn from(number: $Type) -> Self {
                Self::Number(i64::try_from(i128::from(number)).unwrap_or(i64::MAX))
            }
        }
    )+};
}

number_facts!(u8, u32, i64, u64);

impl From<&str> for Fact {
    fn from(text: &str) -> Self {
        Self::Text(crate::base::error::printable(text, 40))
    }
}

impl Serialize for Fact {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Number(number) => number.serialize(serializer),
            Self::Numbers(numbers) => numbers[..].serialize(serializer),
            Self::Text(text) => text.serialize(serializer),
        }
    }
}

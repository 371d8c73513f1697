//! The JSON save. docs/saves.md describes the format.

use serde::{Deserialize, Serialize, Serializer};

use super::dice::Faces;
use super::event::{Event, EventKind};
use super::format::Format;
use super::game::Game;
use super::meta::Meta;
use super::position::Position;
use super::rules::Rules;
use super::tiles::Tiles;
use crate::base::error::ErrorCode::InvalidSave;
use crate::base::error::{Error, Result, quoted, refuse};
use crate::base::json;
use crate::base::reason::Reason;

const KIND: &str = "game";

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Save {
    #[cfg_attr(feature = "schema", schemars(extend("const" = KIND)))]
    shutthebox: String,
    #[cfg_attr(feature = "schema", schemars(range(min = 1, max = json::NEWEST_VERSION)))]
    version: u64,
    rules: Rules,
    format: Format,
    #[cfg_attr(feature = "schema", schemars(pattern("^[0-9]+$")))]
    seed: String,
    index: u64,
    /// Where the history starts, unless that is the start of a game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    start: Option<Start>,
    history: Vec<Step>,
    #[serde(default)]
    #[cfg_attr(feature = "schema", schemars(with = "std::collections::BTreeMap<String, String>"))]
    meta: Meta,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a step of the history")]
struct Step {
    #[serde(skip_serializing_if = "Option::is_none")]
    roll: Option<Faces>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    supplied: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    shut: Option<Tiles>,
}

/// A position without its rules and format.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "the start of a game")]
struct Start {
    player: u8,
    round: u32,
    boxes: Vec<Tiles>,
    faces: Option<Faces>,
    scores: Vec<u64>,
    finished: Vec<bool>,
    knocked_out: Vec<bool>,
}

impl Start {
    fn of(at: &Position) -> Option<Self> {
        at.is_set_up().then(|| Self {
            player: at.player(),
            round: at.round(),
            boxes: at.boxes(),
            faces: at.faces(),
            scores: at.scores().to_vec(),
            finished: at.finished(),
            knocked_out: at.knocked_out(),
        })
    }

    fn position(self, rules: Rules, format: Format) -> Result<Position> {
        let builder = Position::builder(rules, format).player(self.player).round(self.round).boxes(self.boxes);
        let builder = builder.scores(self.scores).finished(self.finished).knocked_out(self.knocked_out);
        self.faces.into_iter().fold(builder, |builder, faces| builder.faces(faces)).build()
    }
}

impl Step {
    fn of(event: &Event) -> Option<Self> {
        match event.kind {
            EventKind::Roll { roll, supplied } => Some(Self { roll: Some(roll.faces), supplied, shut: None }),
            EventKind::Shut { tiles } => Some(Self { roll: None, supplied: false, shut: Some(tiles) }),
            EventKind::TurnEnd { .. } => None,
        }
    }

    fn replay(&self, game: &mut Game) -> Result<()> {
        match (self.roll, self.supplied, self.shut) {
            (Some(faces), true, None) => game.roll_faces(faces).map(drop),
            (Some(faces), false, None) => match game.roll_dice(faces.dice())?.faces {
                rolled if rolled == faces => Ok(()),
                rolled => {
                    refuse!(InvalidSave, "the seed rolls {rolled}, not {faces}; mark other dice \"supplied\": true")
                }
            },
            (None, false, Some(tiles)) => game.shut(tiles),
            _ => refuse!(InvalidSave, "a step holds either \"roll\", which may be \"supplied\", or \"shut\""),
        }
    }
}

impl Save {
    /// Before version 3, a count that was left out meant five rounds, also beside a limit.
    fn format(&self) -> Result<Format> {
        match self.format.count() {
            None if self.version < 3 => self.format.to_builder().count(Some(5)).build(),
            _ => Ok(self.format),
        }
    }
}

/// As its save.
impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let save = Save {
            shutthebox: KIND.to_owned(),
            version: json::NEWEST_VERSION,
            rules: *self.rules(),
            format: self.format(),
            seed: self.seed().to_string(),
            index: self.index(),
            start: Start::of(self.start()),
            history: self.history().iter().filter_map(Step::of).collect(),
            meta: self.meta().clone(),
        };
        save.serialize(serializer)
    }
}

impl Game {
    /// The game as versioned JSON, which every later release and every language opens.
    pub fn to_json(&self) -> String {
        json::write(self)
    }

    /// Loads a save by replaying it. The game then rolls what the original would have rolled.
    ///
    /// # Errors
    /// [`InvalidSave`] with the place and the cause, [`NewerVersion`](crate::ErrorCode::NewerVersion), or
    /// [`TooLarge`](crate::ErrorCode::TooLarge) past the limits of size and nesting.
    pub fn from_json(text: &str) -> Result<Self> {
        let save: Save = json::read_document(text, KIND)?;
        let Ok(seed) = save.seed.parse() else {
            refuse!(InvalidSave, because DamagedField("seed"), "cannot read the game: the seed {} is no whole number below 2^64", quoted(&save.seed))
        };
        let (rules, format) = (save.rules, save.format()?);
        let damaged = |field: &'static str| {
            move |error: Error| {
                let error = error.within(InvalidSave, format_args!("cannot read the game"));
                error.because(Reason::DamagedField, &[field.into()])
            }
        };
        format.check_ends(&rules).map_err(damaged("format"))?;
        let start = save.start.map_or(Ok(Position::start(rules, format)), |it| it.position(rules, format));
        let mut game =
            Self::from_position(start.map_err(damaged("start"))?, seed, save.index).map_err(damaged("index"))?;
        for (at, step) in save.history.iter().enumerate() {
            step.replay(&mut game).map_err(|error| {
                let error = error.within(InvalidSave, format_args!("cannot read the game at history[{at}]"));
                error.because(Reason::DamagedStep, &[(at as u64).into()])
            })?;
        }
        *game.meta_mut() = save.meta;
        Ok(game)
    }
}

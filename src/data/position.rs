//! A position as data: all that a client needs to draw it and to offer moves, and no seed.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::base::error::ErrorCode::InvalidPosition;
use crate::base::error::{Result, refuse};
use crate::base::json;
use crate::base::reason::Reason;
use crate::game::action::Action;
use crate::game::dice::Faces;
use crate::game::format::Format;
use crate::game::position::{Phase, Position};
use crate::game::rules::Rules;
use crate::game::tiles::Tiles;

/// The state of play, without the seed and the history.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct Written {
    rules: Rules,
    format: Format,
    /// What has to happen next.
    phase: Phase,
    /// The seat to move or, once the game is over, the one that moved last.
    player: u8,
    /// Counted from 1.
    round: u32,
    /// The mover's open tiles.
    open: Tiles,
    /// Each seat's open tiles.
    boxes: Vec<Tiles>,
    /// The roll that waits for an answer.
    faces: Option<Faces>,
    /// Each seat's total over its finished turns.
    scores: Vec<u64>,
    /// For each seat, whether it has played its last turn.
    finished: Vec<bool>,
    /// For each seat, whether it has dropped out of a knockout before this round.
    knocked_out: Vec<bool>,
    /// The seats that won or share the win: none before the end, and none with a single player.
    winners: Vec<u8>,
    /// The columns of a box from left to right, each with its tiles from the front to the back.
    layout: Vec<Vec<u8>>,
    /// In the same order, the numbers that are painted on them.
    numbers: Vec<Vec<u8>>,
    /// Every legal action, in canonical order.
    actions: Vec<Action>,
}

impl Written {
    fn of(at: &Position) -> Self {
        let (rules, layout) = (*at.rules(), at.rules().layout());
        let paint = |&tile: &u8| rules.number(tile).unwrap_or(tile);
        Self {
            rules,
            format: at.format(),
            phase: at.phase(),
            player: at.player(),
            round: at.round(),
            open: at.open(),
            boxes: at.boxes(),
            faces: at.faces(),
            scores: at.scores().to_vec(),
            finished: at.finished(),
            knocked_out: at.knocked_out(),
            winners: at.winners(),
            numbers: layout.iter().map(|column| column.iter().map(paint).collect()).collect(),
            layout,
            actions: at.actions(),
        }
    }
}

/// What follows from the rest may be left out.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a position")]
struct Given {
    rules: Rules,
    format: Format,
    player: i64,
    round: i64,
    boxes: Vec<Tiles>,
    faces: Option<Faces>,
    scores: Vec<i64>,
    finished: Vec<bool>,
    knocked_out: Option<Vec<bool>>,
    phase: Option<Phase>,
    open: Option<Tiles>,
    winners: Option<Vec<i64>>,
    layout: Option<Vec<Vec<i64>>>,
    numbers: Option<Vec<Vec<i64>>>,
    actions: Option<Vec<Action>>,
}

impl Given {
    fn check(self) -> Result<Position> {
        // A total at the limit does not tell in which round it was reached, and that decides who can still win.
        if self.format.knockout() && self.knocked_out.is_none() {
            refuse!(InvalidPosition, because DamagedField("knocked_out"), "a knockout needs knocked_out");
        }
        let builder = Position::builder(self.rules, self.format).player(self.player).round(self.round);
        let builder = builder.boxes(self.boxes).scores(self.scores).finished(self.finished);
        let builder = self.knocked_out.into_iter().fold(builder, |builder, out| builder.knocked_out(out));
        let position = self.faces.into_iter().fold(builder, |builder, faces| builder.faces(faces)).build()?;
        let written = Written::of(&position);
        let is_same = |given: &[i64], written: &[u8]| given.iter().copied().eq(written.iter().map(|&it| i64::from(it)));
        let are_same = |given: Vec<Vec<i64>>, written: &[Vec<u8>]| {
            given.len() == written.len() && given.iter().zip(written).all(|(given, written)| is_same(given, written))
        };
        let agreements = [
            ("phase", self.phase.is_none_or(|it| it == written.phase)),
            ("open", self.open.is_none_or(|it| it == written.open)),
            ("winners", self.winners.is_none_or(|it| is_same(&it, &written.winners))),
            ("layout", self.layout.is_none_or(|it| are_same(it, &written.layout))),
            ("numbers", self.numbers.is_none_or(|it| are_same(it, &written.numbers))),
            ("actions", self.actions.is_none_or(|it| it == written.actions)),
        ];
        match agreements.into_iter().find(|&(_, agrees)| !agrees) {
            Some((field, _)) => {
                refuse!(InvalidPosition, because DamagedField(field), "{field} does not follow from the other fields")
            }
            None => Ok(position),
        }
    }
}

impl Position {
    /// The position as JSON. It holds no seed, so it may be sent to the players.
    pub fn to_json(&self) -> String {
        json::write(self)
    }

    /// Reads a position from JSON. It is checked as [`PositionBuilder::build`](crate::PositionBuilder::build) checks one.
    ///
    /// # Errors
    /// [`InvalidPosition`] with the place and the cause, or [`TooLarge`](crate::ErrorCode::TooLarge) past the limits of size
    /// and nesting.
    pub fn from_json(text: &str) -> Result<Self> {
        json::read::<Given>(text, "position", InvalidPosition)?.check().map_err(|error| {
            let error = error.within(InvalidPosition, format_args!("cannot read the position"));
            if error.reason().is_some() { error } else { error.because(Reason::Contradictory, &[]) }
        })
    }
}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Written::of(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Given::deserialize(deserializer)?.check().map_err(de::Error::custom)
    }
}

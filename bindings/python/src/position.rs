//! `Position`.

use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};
use shutthebox::ErrorCode::InvalidPosition;
use shutthebox::{Format, FormatKind, Position};

use crate::action;
use crate::call::{Call, Immutable, immutable};
use crate::data::plain_data;
use crate::error::Result;
use crate::format::{self, PyFormat};
use crate::game::PyGame;
use crate::read::{self, Any};
use crate::rules::{self, PyRules};
use crate::write::{self, Tuple};

/// All that matters for the rest of a game, without seed or history; frozen and hashable.
///
/// Two are equal if they play on alike, as after 2+6 and after 6+2.
///
/// Set one up directly, such as `Position(rules, "rounds", round=4, scores=[36, 30])`; what is left out is as at the
/// start. Give the mover's tiles as `open`, or every seat's as `boxes`. `finished` marks a blocked player in a duel.
/// `knocked_out` marks who has left a knockout; by default, those at the limit whose turn in this round has not been.
#[pyclass(name = "Position", module = "shutthebox", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyPosition(pub Position);

/// A `Position`, its data, or the one that a `Game` is at.
pub fn read(at: &Any<'_>) -> Result<Position> {
    match (at.cast::<PyPosition>(), at.cast::<PyGame>()) {
        (Ok(position), _) => Ok(position.get().0),
        (_, Ok(game)) => Ok(*game.get().0.lock().position()),
        _ if read::is_mapping(at)? => Ok(Position::from_json(&read::json(at, InvalidPosition)?)?),
        _ => Err(read::wrong_type("the game", "a Game or a Position, or a position's data", at)),
    }
}

#[pymethods]
impl PyPosition {
    #[new]
    #[pyo3(signature = (
        rules=None, format=None, *, open=None, boxes=None, player=None, round=None, scores=None, finished=None, faces=None,
        knocked_out=None
    ))]
    #[allow(clippy::too_many_arguments)]
    fn new(
        rules: Option<&Any<'_>>,
        format: Option<&Any<'_>>,
        open: Option<&Any<'_>>,
        boxes: Option<&Any<'_>>,
        player: Option<&Any<'_>>,
        round: Option<&Any<'_>>,
        scores: Option<&Any<'_>>,
        finished: Option<&Any<'_>>,
        faces: Option<&Any<'_>>,
        knocked_out: Option<&Any<'_>>,
    ) -> Result<Self> {
        let mut position = Position::builder(rules::read(rules)?, format::read(format, Format::SOLO)?);
        if let Some(open) = open {
            position = position.open(read::tiles(open)?);
        }
        if let Some(boxes) = boxes {
            position = position.boxes(read::list(read::in_seat_order(boxes, "boxes")?, "boxes", read::tiles)?);
        }
        if let Some(player) = player {
            position = position.player(read::int(player, "player", InvalidPosition)?);
        }
        if let Some(round) = round {
            position = position.round(read::int(round, "round", InvalidPosition)?);
        }
        if let Some(scores) = scores {
            let scores = read::in_seat_order(scores, "scores")?;
            position = position.scores(read::ints(scores, "scores", "a score", InvalidPosition)?);
        }
        if let Some(finished) = finished {
            let finished = read::in_seat_order(finished, "finished")?;
            position = position.finished(read::list(finished, "finished", |it| read::flag(it, "each of finished"))?);
        }
        if let Some(faces) = faces {
            position = position.faces(read::faces(faces)?);
        }
        if let Some(out) = knocked_out {
            let out = read::in_seat_order(out, "knocked_out")?;
            position =
                position.knocked_out(read::list(out, "knocked_out", |it| read::flag(it, "each of knocked_out"))?);
        }
        Ok(Self(position.build()?))
    }

    /// The position after the mover rolls `faces`: `roll((3, 4))` or `roll(3, 4)`. With no answer, the turn ends.
    #[pyo3(signature = (faces, *more))]
    fn roll<'py>(&self, faces: &Any<'py>, more: &Bound<'py, PyTuple>) -> Result<Self> {
        Ok(Self(self.0.roll(read::faces(&read::gathered(faces, more)?)?)?))
    }

    /// The position after the mover shuts tiles, given as to `Game.shut`.
    #[pyo3(signature = (tiles, *more))]
    fn shut<'py>(&self, tiles: &Any<'py>, more: &Bound<'py, PyTuple>) -> Result<Self> {
        Ok(Self(self.0.shut(action::read_move(tiles, more)?)?))
    }

    /// The position after an action or a choice of a hint. A roll needs the `faces` that its dice show.
    #[pyo3(signature = (action, faces=None))]
    fn apply(&self, action: &Any<'_>, faces: Option<&Any<'_>>) -> Result<Self> {
        Ok(Self(self.0.apply(action::read(action)?, read::optional(faces, read::faces)?)?))
    }

    /// The position as text, which is also what `print` shows: the totals, the boxes in play and what comes next.
    pub fn render(&self) -> String {
        self.0.render()
    }
}

immutable!(PyPosition);
plain_data!(field PyPosition, Position, InvalidPosition);

#[pymethods]
impl PyGame {
    /// A game that starts at this position, and is saved with it. The other arguments are those of `Game`.
    #[classmethod]
    #[pyo3(signature = (position, *, seed=None, index=None, meta=None))]
    fn from_position(
        class: &Bound<'_, PyType>,
        position: &Any<'_>,
        seed: Option<&Any<'_>>,
        index: Option<&Any<'_>>,
        meta: Option<&Any<'_>>,
    ) -> Result<Self> {
        Self::starting_at(class.py(), read(position)?, seed, index, meta)
    }

    /// The position at which its history starts.
    #[getter]
    fn start(&self) -> PyPosition {
        PyPosition(*self.0.lock().start())
    }

    /// The state of play, without dice or history. It holds no seed, so it may be sent to the players.
    #[getter]
    fn position(&self) -> PyPosition {
        PyPosition(*self.0.lock().position())
    }
}

impl Immutable for PyPosition {
    fn shown_call<'py>(&self, py: Python<'py>) -> PyResult<Call<'py>> {
        let at = &self.0;
        // In a format that is not known here, `boxes` loses nothing.
        let duel = !matches!(at.format().kind(), FormatKind::Solo | FormatKind::Rounds);
        Call::of::<Self>(py)
            .arg(PyRules(*at.rules()))?
            .arg(PyFormat(at.format()))?
            .kwarg("open", !duel, write::tiles(at.open()))?
            .kwarg("boxes", duel, Tuple(write::moves(&at.boxes())))?
            .kwarg("player", at.player() != 0, at.player())?
            .kwarg("round", at.round() != 1, at.round())?
            .kwarg("scores", at.scores().iter().any(|&score| score > 0), Tuple(at.scores().to_vec()))?
            .kwarg("finished", at.finished().contains(&true), Tuple(at.finished()))?
            .kwarg("faces", at.faces().is_some(), at.faces().map(write::faces))?
            .kwarg("knocked_out", at.format().knockout(), Tuple(at.knocked_out()))
    }
}

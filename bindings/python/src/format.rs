//! `Format`.

use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};
use shutthebox::ErrorCode::InvalidFormat;
use shutthebox::{Format, FormatKind};

use crate::error::Result;
use crate::read::{self, Any};
use crate::write::{self, copies_are_itself};

/// How turns make up a game. Wherever a format is taken, "solo", "rounds" and "duel" stand for the defaults.
#[pyclass(name = "Format", module = "shutthebox", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyFormat(pub Format);

/// A `Format`, the name of one, or `default` if there is nothing.
pub fn read(format: Option<&Any<'_>>, default: Format) -> Result<Format> {
    let given = read::optional(format, |format| match format.cast::<PyFormat>() {
        Ok(format) => Ok(format.get().0),
        Err(_) if format.is_instance_of::<PyString>() => read::name::<FormatKind>(format, "format").map(Format::from),
        Err(_) => Err(read::wrong_type("format", "a Format or the name of one", format)),
    });
    Ok(given?.unwrap_or(default))
}

#[pymethods]
impl PyFormat {
    /// One turn, for a score.
    #[classmethod]
    fn solo(_class: &Bound<'_, PyType>) -> Self {
        Self(Format::SOLO)
    }

    /// Whole turns in seat order, each from a full box; the lowest total wins.
    ///
    /// Up to 50 rounds and 8 players. With `shut_wins`, whoever shuts the box wins alone and at once.
    #[classmethod]
    #[pyo3(signature = (count=None, players=None, shut_wins=None), text_signature = "($cls, count=5, players=2, shut_wins=True)")]
    fn rounds(
        _class: &Bound<'_, PyType>,
        count: Option<&Any<'_>>,
        players: Option<&Any<'_>>,
        shut_wins: Option<&Any<'_>>,
    ) -> Result<Self> {
        let usual = Format::ROUNDS;
        let count = count.map_or(Ok(usual.count().into()), |count| read::int(count, "count", InvalidFormat))?;
        let players = players.map_or(Ok(usual.players().into()), |it| read::int(it, "players", InvalidFormat))?;
        let shut_wins = shut_wins.map_or(Ok(usual.shut_wins()), |it| read::flag(it, "shut_wins"))?;
        Ok(Self(Format::rounds(count, players, shut_wins)?))
    }

    /// Two players with a box each; the dice pass after every roll, and the lower score wins.
    #[classmethod]
    fn duel(_class: &Bound<'_, PyType>) -> Self {
        Self(Format::DUEL)
    }

    /// "solo", "rounds" or "duel".
    #[getter]
    fn kind(&self) -> &'static str {
        self.0.kind().name()
    }

    /// How many turns each player has.
    #[getter]
    fn count(&self) -> u8 {
        self.0.count()
    }

    /// How many seats there are.
    #[getter]
    fn players(&self) -> u8 {
        self.0.players()
    }

    /// Whether shutting the box wins at once.
    #[getter]
    fn shut_wins(&self) -> bool {
        self.0.shut_wins()
    }

    fn __repr__(&self) -> String {
        let shut_wins = if self.shut_wins() { "" } else { ", shut_wins=False" };
        match self.0.kind() {
            FormatKind::Rounds => format!("Format.rounds({}, players={}{shut_wins})", self.count(), self.players()),
            kind => format!("Format.{kind}()"),
        }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        match self.0.kind() {
            FormatKind::Rounds => {
                write::reduce_to::<Self>(py, "rounds", (self.count(), self.players(), self.shut_wins()))
            }
            kind => write::reduce_to::<Self>(py, kind.name(), pyo3::types::PyTuple::empty(py)),
        }
    }
}

copies_are_itself!(PyFormat);

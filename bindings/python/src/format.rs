//! `Format`.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyType};
use shutthebox::ErrorCode::InvalidFormat;
use shutthebox::{Format, FormatKind};

use crate::call::{Call, Immutable, immutable};
use crate::data::plain_data;
use crate::error::Result;
use crate::options;
use crate::read::{self, Any};

/// How turns make up a game. Wherever a format is taken, "solo", "rounds" and "duel" stand for the defaults.
#[pyclass(name = "Format", module = "shutthebox", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyFormat(pub Format);

/// A `Format`, its data, the name of one, or `default` if there is nothing.
pub fn read(format: Option<&Any<'_>>, default: Format) -> Result<Format> {
    let given = read::optional(format, |format| match format.cast::<PyFormat>() {
        Ok(format) => Ok(format.get().0),
        Err(_) if format.is_instance_of::<PyString>() => read::name::<FormatKind>(format, "format").map(Format::from),
        Err(_) if read::is_mapping(format)? => Ok(Format::from_json(&read::json(format, InvalidFormat)?)?),
        Err(_) => Err(read::wrong_type("format", "a Format or the name of one, or its data", format)),
    });
    Ok(given?.unwrap_or(default))
}

fn build(usual: Format, named: &[(&str, Option<&Any<'_>>)], keywords: Option<&Bound<'_, PyDict>>) -> Result<PyFormat> {
    let given = options::read_given(Format::OPTIONS, named, keywords, InvalidFormat, "Format.rounds")?;
    Ok(PyFormat(given.into_iter().fold(usual.to_builder(), |format, (place, value)| format.set(place, value)).build()?))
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
    // generated: help
    /// count:
    ///     How many turns each player has, from 1 to 50. Left out, it is 5, or with a limit as many as it takes.
    /// players:
    ///     How many seats there are, up to 8.
    /// shut_wins:
    ///     Whether whoever shuts the box wins alone and at once.
    /// limit:
    ///     The game ends after the first round that leaves any total at or above this.
    /// knockout:
    ///     Whether seats at or above the limit drop out instead, until fewer than two are left.
    /// rotate:
    ///     Whether each round starts one seat later than the one before.
    /// handicap:
    ///     Each seat's total at the start, from 0 up and below any limit.
    // end generated
    #[classmethod]
    #[pyo3(signature = (count=None, players=None, shut_wins=None, **options))]
    // generated: signature
    #[pyo3(text_signature = "($cls, count=None, \
        players=2, \
        shut_wins=True, \
        *, \
        limit=None, \
        knockout=False, \
        rotate=False, \
        handicap=None)")]
    // end generated
    fn rounds(
        _class: &Bound<'_, PyType>,
        count: Option<&Any<'_>>,
        players: Option<&Any<'_>>,
        shut_wins: Option<&Any<'_>>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> Result<Self> {
        build(Format::ROUNDS, &[("count", count), ("players", players), ("shut_wins", shut_wins)], options)
    }

    /// Two to eight players with a box each; the dice pass after every roll, and the lowest score wins.
    #[classmethod]
    #[pyo3(signature = (players=None), text_signature = "($cls, players=2)")]
    fn duel(_class: &Bound<'_, PyType>, players: Option<&Any<'_>>) -> Result<Self> {
        build(Format::DUEL, &[("players", players)], None)
    }

    /// This format with some of its options changed.
    #[pyo3(signature = (**changes))]
    fn replace(&self, changes: Option<&Bound<'_, PyDict>>) -> Result<Self> {
        build(self.0, &[], changes)
    }

    /// "solo", "rounds" or "duel".
    #[getter]
    fn kind(&self) -> &'static str {
        self.0.kind().name()
    }
}

immutable!(PyFormat);
plain_data!(field PyFormat, Format, InvalidFormat);

impl Immutable for PyFormat {
    fn shown_call<'py>(&self, py: Python<'py>) -> PyResult<Call<'py>> {
        let (given, usual) = (self.0.to_builder(), Format::from(self.0.kind()).to_builder());
        let call = Call::of::<Self>(py).method(self.kind())?;
        options::add_changes(py, call, Format::OPTIONS, given.values(), usual.values())
    }
}

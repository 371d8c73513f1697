//! `Action`.

use pyo3::prelude::*;
use pyo3::types::{PyInt, PyTuple, PyType};
use shutthebox::ErrorCode::{InvalidArgument, InvalidTiles};
use shutthebox::{Action, Choice, Error, Tiles};

use crate::call::{Call, Immutable, immutable};
use crate::data::plain_data;
use crate::error::{Failure, Result};
use crate::read::{self, Any};
use crate::write::{self, Tuple};

/// A decision: `Action.roll(2)` or `Action.shut([3, 5])`. Actions sort in canonical order.
#[pyclass(name = "Action", module = "shutthebox", frozen, eq, ord, hash)]
#[derive(PartialEq, PartialOrd, Hash)]
pub struct PyAction(pub Action);

/// An `Action`, a choice of a hint, or an action's data. None for all else, such as numbers and lists of them.
pub fn spelled_out(value: &Any<'_>) -> Result<Option<Action>> {
    if let Ok(action) = value.cast::<PyAction>() {
        return Ok(Some(action.get().0));
    }
    if value.is_instance_of::<PyInt>() || read::is_list_or_tuple(value) {
        return Ok(None);
    }
    if read::is_data(value)? {
        return Ok(Some(Action::from_json(&read::json(value, InvalidArgument)?)?));
    }
    Ok(value.getattr_opt("action")?.and_then(|action| Some(action.cast::<PyAction>().ok()?.get().0)))
}

/// An action that is [spelled out](spelled_out), a number of dice, or the tiles to shut.
pub fn read(action: &Any<'_>) -> Result<Action> {
    match spelled_out(action)? {
        Some(action) => Ok(action),
        None if !read::is_scalar(action)? => read::tiles(action).map(Action::Shut),
        None if action.hasattr("__index__")? => Ok(Action::roll(read::dice(action)?)?),
        None => Err(read::wrong_type("an action", "an Action, its data, a number of dice or a list of tiles", action)),
    }
}

/// The arguments of a `shut`: tiles, in a list or one by one, or an action that shuts some.
pub fn read_move<'py>(first: &Any<'py>, more: &Bound<'py, PyTuple>) -> Result<Tiles> {
    let given = read::gathered(first, more)?;
    match spelled_out(&given)? {
        Some(Action::Shut(tiles)) => Ok(tiles),
        Some(roll) => Err(wrong_kind(roll, "shut")),
        None if read::is_scalar(&given)? => Ok(Tiles::new([read::int(&given, "a tile", InvalidTiles)?])?),
        None => read::tiles(&given),
    }
}

/// The refusal of a roll that is given to `shut`, or of a move that is given to `roll`.
pub fn wrong_kind(action: Action, method: &str) -> Failure {
    Error::new(InvalidArgument, format!("{method} cannot take the action to {action}; apply takes any action")).into()
}

/// A choice of a hint as a row of text.
#[pyfunction(name = "_choice_row")]
pub fn choice_row(action: &PyAction, value: f64, loss: f64, best: bool) -> String {
    Choice::new(action.0, value, loss, best).to_string()
}

#[pymethods]
impl PyAction {
    /// Rolling this many dice.
    #[classmethod]
    fn roll(_class: &Bound<'_, PyType>, dice: &Any<'_>) -> Result<Self> {
        Ok(Self(Action::roll(read::dice(dice)?)?))
    }

    /// Shutting these tiles, given in a list or one by one.
    #[classmethod]
    #[pyo3(signature = (tiles, *more))]
    fn shut<'py>(_class: &Bound<'_, PyType>, tiles: &Any<'py>, more: &Bound<'py, PyTuple>) -> Result<Self> {
        Ok(Self(Action::Shut(read_move(tiles, more)?)))
    }

    /// "roll" or "shut".
    #[getter]
    fn kind(&self) -> &'static str {
        if self.dice() > 0 { "roll" } else { "shut" }
    }

    /// How many dice it rolls; 0 if it shuts tiles.
    #[getter]
    fn dice(&self) -> u8 {
        self.0.dice()
    }

    /// The tiles that it shuts; none if it rolls.
    #[getter]
    fn tiles(&self) -> Tuple<u8> {
        write::tiles(self.0.tiles())
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }
}

immutable!(PyAction);
plain_data!(field PyAction, Action, InvalidArgument);

impl Immutable for PyAction {
    fn shown_call<'py>(&self, py: Python<'py>) -> PyResult<Call<'py>> {
        let call = Call::of::<Self>(py).method(self.kind())?;
        if self.dice() > 0 { call.arg(self.dice()) } else { call.arg(write::numbers(&self.tiles().0)) }
    }
}

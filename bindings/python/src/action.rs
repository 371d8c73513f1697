//! `Action`.

use pyo3::prelude::*;
use pyo3::types::PyType;
use shutthebox::Action;
use shutthebox::ErrorCode::InvalidArgument;

use crate::call::{Call, Immutable, immutable};
use crate::data::plain_data;
use crate::error::Result;
use crate::read::{self, Any};
use crate::write::{self, Tuple};

/// A decision: `Action.roll(2)` or `Action.shut([3, 5])`. Actions sort in canonical order.
#[pyclass(name = "Action", module = "shutthebox", frozen, eq, ord, hash)]
#[derive(PartialEq, PartialOrd, Hash)]
pub struct PyAction(pub Action);

/// An `Action`, its data, a number of dice, or the tiles to shut.
pub fn read(action: &Any<'_>) -> Result<Action> {
    match action.cast::<PyAction>() {
        Ok(action) => Ok(action.get().0),
        Err(_) if !read::is_scalar(action)? => match read::is_data(action)? {
            true => Ok(Action::from_json(&read::json(action, InvalidArgument)?)?),
            false => read::tiles(action).map(Action::Shut),
        },
        Err(_) if action.hasattr("__index__")? => Ok(Action::roll(read::dice(action)?)?),
        Err(_) => {
            Err(read::wrong_type("an action", "an Action, its data, a number of dice or a list of tiles", action))
        }
    }
}

#[pymethods]
impl PyAction {
    /// Rolling this many dice.
    #[classmethod]
    fn roll(_class: &Bound<'_, PyType>, dice: &Any<'_>) -> Result<Self> {
        Ok(Self(Action::roll(read::dice(dice)?)?))
    }

    /// Shutting these tiles.
    #[classmethod]
    fn shut(_class: &Bound<'_, PyType>, tiles: &Any<'_>) -> Result<Self> {
        Ok(Self(Action::Shut(read::tiles(tiles)?)))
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

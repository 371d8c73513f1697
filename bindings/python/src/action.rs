//! `Action`.

use pyo3::prelude::*;
use pyo3::types::PyType;
use shutthebox::Action;
use shutthebox::ErrorCode::InvalidArgument;

use crate::error::Result;
use crate::read::{self, Any};
use crate::write::{self, Tuple, copies_are_itself};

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

    /// The action as JSON.
    fn to_json(&self) -> String {
        shutthebox::to_data(&self.0)
    }

    /// Reads an action from JSON text or data.
    #[classmethod]
    fn from_json(_class: &Bound<'_, PyType>, text: &Any<'_>) -> Result<Self> {
        Ok(Self(Action::from_json(&read::json(text, InvalidArgument)?)?))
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

    fn __repr__(&self) -> String {
        match self.dice() {
            dice @ 1.. => format!("Action.roll({dice})"),
            0 => format!("Action.shut({:?})", self.tiles().0),
        }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        match self.dice() {
            dice @ 1.. => write::reduce_to::<Self>(py, "roll", (dice,)),
            0 => write::reduce_to::<Self>(py, "shut", (self.tiles(),)),
        }
    }
}

copies_are_itself!(PyAction);

//! A game's history as Python objects, each made once.

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use shutthebox::Event;

use crate::locked::Locked;
use crate::results;

/// The events that were read last, and the tuple that stands for them.
pub struct History(Locked<Option<(Vec<Event>, Py<PyTuple>)>>);

impl History {
    pub const fn new() -> Self {
        Self(Locked::new(None))
    }

    /// It compares the events and does not count them, since an undo takes some back.
    pub fn read<'py>(&self, py: Python<'py>, events: Vec<Event>) -> PyResult<Bound<'py, PyTuple>> {
        let kept = self.0.lock().take();
        let (known, tuple) = kept.unwrap_or_else(|| (Vec::new(), PyTuple::empty(py).unbind()));
        let same = known.iter().zip(&events).take_while(|(known, event)| known == event).count();
        let mut tuple = tuple.into_bound(py).get_slice(0, same);
        if same < events.len() {
            let added = results::each(py, "Event", &events[same..])?;
            tuple = tuple.add(PyTuple::new(py, added)?)?.cast_into()?;
        }
        let _dropped_after_the_lock = self.0.lock().replace((events, tuple.clone().unbind()));
        Ok(tuple)
    }
}

/// It is no part of a game's value.
impl PartialEq for History {
    fn eq(&self, _other: &Self) -> bool {
        true
    }
}

//! A game's history as Python objects, each made once.

use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use shutthebox::Event;

use crate::write;

/// The events that were read last, and the tuple that stands for them.
#[derive(Default)]
pub struct History(Mutex<Option<(Vec<Event>, Py<PyTuple>)>>);

impl History {
    /// It compares the events and does not count them, since an undo takes some back.
    pub fn read<'py>(&self, py: Python<'py>, events: &[Event]) -> PyResult<Bound<'py, PyTuple>> {
        // Making an event lets other threads run, so the lock is not held meanwhile.
        let kept = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut known, tuple) = kept().take().unwrap_or_else(|| (Vec::new(), PyTuple::empty(py).unbind()));
        let same = known.iter().zip(events).take_while(|(known, event)| known == event).count();
        let mut tuple = tuple.into_bound(py).get_slice(0, same);
        if same < events.len() {
            let added = events[same..].iter().map(|event| write::event(py, event)).collect::<PyResult<Vec<_>>>()?;
            tuple = tuple.add(PyTuple::new(py, added)?)?.cast_into()?;
        }
        known.truncate(same);
        known.extend(&events[same..]);
        let _replaced = kept().replace((known, tuple.clone().unbind()));
        Ok(tuple)
    }
}

/// It is no part of a game's value.
impl PartialEq for History {
    fn eq(&self, _other: &Self) -> bool {
        true
    }
}

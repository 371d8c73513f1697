//! Python objects that a strategy of the core needs, kept where the garbage collector can see them.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};

use crate::read::Any;

/// One reference in Python's count, however many copies the core makes.
pub type Shared = Arc<Py<PyAny>>;

pub type Visited = Result<(), PyTraverseError>;

/// The object that keeps a strategy keeps this too, and it alone visits these references. Whatever copies the strategy
/// out of that object must hold the object.
#[derive(Clone, Default)]
pub struct Held(Vec<Shared>);

impl Held {
    pub fn hold(&mut self, object: &Any<'_>) -> Shared {
        let shared = Arc::new(object.clone().unbind());
        self.0.push(Arc::clone(&shared));
        shared
    }

    pub fn visit(&self, visit: &PyVisit<'_>) -> Visited {
        self.0.iter().try_for_each(|object| visit.call(&**object))
    }
}

//! A strategy for the core, with the Python objects that it needs.

use std::ops::Deref;
use std::sync::Arc;

use pyo3::prelude::*;
use shutthebox::Strategy;

use crate::held::Held;

/// Whatever can play, but for a bot's name and a bare function, has a method `_as_player(rules, format)` that gives one.
///
/// Python holds it only for the moment of that call, so the garbage collector need not see into it.
#[pyclass(name = "_CorePlayer", module = "shutthebox._native", frozen)]
#[derive(Clone)]
pub struct Player {
    pub strategy: Arc<dyn Strategy>,
    pub held: Held,
}

impl Player {
    pub fn new(strategy: impl Strategy + 'static, held: Held) -> Self {
        Self { strategy: Arc::new(strategy), held }
    }
}

impl Deref for Player {
    type Target = dyn Strategy;

    fn deref(&self) -> &Self::Target {
        &*self.strategy
    }
}

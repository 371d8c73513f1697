//! What Python can change, and threads may share without a GIL.

use std::ptr;
use std::sync::{Mutex, MutexGuard, PoisonError};

pub struct Locked<T>(Mutex<T>);

impl<T> Locked<T> {
    pub const fn new(value: T) -> Self {
        Self(Mutex::new(value))
    }

    /// No Python code may run while this is held, nor may another lock be taken: either could wait for this one.
    pub fn lock(&self) -> MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T: Clone> Locked<T> {
    pub fn copy(&self) -> T {
        self.lock().clone()
    }
}

impl<T: Clone + PartialEq> PartialEq for Locked<T> {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self, other) || self.copy() == *other.lock()
    }
}

//! Tables that rules and formats refer to. Those are copied freely, so each distinct table is stored once and for good.

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::error::{Result, refuse};

const MOST_MEBIBYTES: usize = 256;
/// What an interner and the allocator add to each table.
const OVERHEAD: usize = 64;

static BYTES_STORED: AtomicUsize = AtomicUsize::new(0);

/// A stored table. Equal tables are one, so it compares and hashes by its address. It orders by its contents.
#[derive(Debug, PartialOrd, Ord, Eq)]
pub(crate) struct Interned<T: 'static>(&'static T);

impl<T> Clone for Interned<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Interned<T> {}

impl<T> PartialEq for Interned<T> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl<T> Hash for Interned<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}

impl<T> Deref for Interned<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.0
    }
}

impl<T> Interned<T> {
    #[inline]
    pub const fn get(self) -> &'static T {
        self.0
    }
}

/// All tables of one type.
pub(crate) struct Interner<T: 'static>(Mutex<BTreeSet<&'static T>>);

impl<T: Ord> Interner<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(BTreeSet::new()))
    }

    /// For a caller's table, which has so many `bytes` on the heap. A new one is refused once all interners together are full.
    pub fn intern(&self, table: T, bytes: usize) -> Result<Interned<T>> {
        let is_full = BYTES_STORED.load(Relaxed) > MOST_MEBIBYTES << 20;
        if is_full && !self.0.lock().unwrap_or_else(PoisonError::into_inner).contains(&table) {
            refuse!(
                TooLarge,
                "one process holds up to {MOST_MEBIBYTES} MiB of different answers, points and handicaps; go on in a new one"
            );
        }
        Ok(self.intern_built_in(table, bytes))
    }

    /// For one of the library's own few tables.
    pub fn intern_built_in(&self, table: T, bytes: usize) -> Interned<T> {
        let mut tables = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&known) = tables.get(&table) {
            return Interned(known);
        }
        BYTES_STORED.fetch_add(size_of::<T>() + bytes + OVERHEAD, Relaxed);
        let stored = &*Box::leak(Box::new(table));
        tables.insert(stored);
        Interned(stored)
    }
}

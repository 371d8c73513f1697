//! Stopping a call from outside, wherever it is: also in a solve that was put off, and so has no `Work` of the caller's.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::error::{Result, refuse};

#[derive(Clone)]
pub(crate) enum Watch {
    /// Fails if the caller wants to stop.
    Caller(fn() -> Result<()>),
    /// For a helping thread: set once the work that it shares has failed.
    Helper(Arc<AtomicBool>),
}

thread_local! {
    /// Set only while a call runs.
    static WATCH: RefCell<Option<Watch>> = const { RefCell::new(None) };
}

/// Runs `job`, in which all long work calls `check` now and then, on this thread, and ends with its error.
pub fn watched<T>(check: fn() -> Result<()>, job: impl FnOnce() -> T) -> T {
    Watch::Caller(check).over(job)
}

impl Watch {
    pub fn over<T>(self, job: impl FnOnce() -> T) -> T {
        struct Outer(Option<Watch>);

        impl Drop for Outer {
            fn drop(&mut self) {
                WATCH.set(self.0.take());
            }
        }

        let _restored_at_the_end = Outer(WATCH.replace(Some(self)));
        job()
    }
}

/// Fails if the call is to stop.
pub(crate) fn check() -> Result<()> {
    match WATCH.with_borrow(Clone::clone) {
        Some(Watch::Caller(check)) => check(),
        Some(Watch::Helper(has_failed)) if has_failed.load(Relaxed) => refuse!(Cancelled, "the work was given up"),
        Some(Watch::Helper(_)) | None => Ok(()),
    }
}

/// [`check`], at one in so many steps of a loop.
#[inline]
pub(crate) fn check_every(steps: usize, step: usize) -> Result<()> {
    if step % steps == steps - 1 { check() } else { Ok(()) }
}

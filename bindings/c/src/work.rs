//! Threads, progress and cancelling.

use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::ops::ControlFlow;

use shutthebox::Work;

use crate::boundary::{clone, give, guard, need};
use crate::status::shutbox_status;

/// Is told the fraction done, up to 1, on the thread that made the call. It returns 0 to go on; all else cancels.
pub type shutbox_progress = Option<unsafe extern "C" fn(user: *mut c_void, done: f64) -> i32>;

#[derive(Clone)]
pub(crate) struct Settings {
    threads: usize,
    progress: shutbox_progress,
    user: *mut c_void,
}

/// How to run a long call; no setting changes a result. Where a function takes one, NULL means every core and no
/// progress. Threads may read it together; one that changes it must be alone.
#[derive(Clone)]
pub struct shutbox_work(Settings);

/// Makes a copy, to be freed on its own.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_work_clone(
    original: Option<&shutbox_work>,
    copy: Option<&mut MaybeUninit<*mut shutbox_work>>,
) -> shutbox_status {
    clone(original, copy)
}

/// Frees the work. NULL is fine.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_work_free(work: Option<Box<shutbox_work>>) {
    drop(work);
}

pub(crate) fn to_work(settings: Option<&shutbox_work>) -> Work<'static> {
    let Some(&shutbox_work(Settings { threads, progress, user })) = settings else { return Work::new() };
    // SAFETY: the caller vouched for the callback and its data when it set them.
    let cancels = move |done| progress.is_some_and(|progress| unsafe { progress(user, done) } != 0);
    Work::new()
        .threads(threads)
        .progress(move |done| if cancels(done) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
}

/// Makes the default settings.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_work_new(work: Option<&mut MaybeUninit<*mut shutbox_work>>) -> shutbox_status {
    guard(|| {
        need!(work);
        give(work, shutbox_work(Settings { threads: 0, progress: None, user: std::ptr::null_mut() }))
    })
}

/// Uses at most this many threads; 0 means one for each core. No thread outlives a call.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_work_set_threads(work: Option<&mut shutbox_work>, threads: usize) -> shutbox_status {
    guard(|| {
        need!(work);
        work.0.threads = threads;
        Ok(())
    })
}

/// Reports to `progress`, which is passed `user`. A NULL `progress` reports nothing.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_work_set_progress(
    work: Option<&mut shutbox_work>,
    progress: shutbox_progress,
    user: *mut c_void,
) -> shutbox_status {
    guard(|| {
        need!(work);
        (work.0.progress, work.0.user) = (progress, user);
        Ok(())
    })
}

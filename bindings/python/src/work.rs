//! Long calls: without the GIL, with progress, and open to Ctrl-C.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use pyo3::types::PyBool;
use shutthebox::{Error, ErrorCode, Work};

use crate::error::Result;
use crate::read::{self, Any};
use crate::run::Run;

/// Taking the GIL can mean waiting for another thread, so signals are checked no more often than this.
const PAUSE: Duration = Duration::from_millis(50);
const PROGRESS_STEP: f64 = 0.01;

thread_local! {
    static NEXT_CHECK: Cell<Option<Instant>> = const { Cell::new(None) };
}

/// Runs `job` so that Ctrl-C stops it, wherever in the core it is.
pub fn interruptible<T>(job: impl FnOnce() -> T) -> T {
    shutthebox::watched(check_signals, job)
}

fn check_signals() -> shutthebox::Result<()> {
    if NEXT_CHECK.get().is_some_and(|next| Instant::now() < next) {
        return Ok(());
    }
    let checked = Python::try_attach(|py| py.check_signals().map_err(interruption));
    NEXT_CHECK.set(Some(Instant::now() + PAUSE));
    checked.unwrap_or(Ok(()))
}

/// What a signal's handler raises travels through the core as the source of an error.
pub fn interruption(raised: PyErr) -> Error {
    Error::new(ErrorCode::Cancelled, "a signal ended the work").with_source(raised)
}

/// Takes the GIL for a callback. A daemon thread may come too late for that.
pub fn attached<T>(callback: impl FnOnce(Python<'_>) -> shutthebox::Result<T>) -> shutthebox::Result<T> {
    Python::try_attach(callback).unwrap_or_else(|| Err(Error::new(ErrorCode::Cancelled, "Python is shutting down")))
}

/// The `threads` and `progress` arguments of a long call.
#[derive(Default)]
pub struct LongCall {
    threads: usize,
    progress: Option<Py<PyAny>>,
}

impl LongCall {
    pub fn new(threads: Option<&Any<'_>>, progress: Option<&Any<'_>>) -> Result<Self> {
        let threads =
            match read::optional(threads, |threads| read::int(threads, "threads", ErrorCode::InvalidArgument))? {
                None => 0,
                Some(threads @ 1..) => usize::try_from(threads).unwrap_or(usize::MAX),
                Some(threads) => {
                    let message = format!("threads must be 1 or more, or None for every core, not {threads}");
                    return Err(Error::new(ErrorCode::InvalidArgument, message).into());
                }
            };
        let progress = read::optional(progress, |progress| read::callable(progress, "progress"))?;
        Ok(Self { threads, progress: progress.map(Bound::unbind) })
    }

    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        job: impl Send + FnOnce(&mut Work<'_>) -> shutthebox::Result<T>,
    ) -> Result<T> {
        let mut raised = None;
        let result = py.detach(|| {
            let mut work = Work::new().threads(self.threads);
            if let Some(progress) = &self.progress {
                let (mut last_time, mut last_done, raised) = (Instant::now(), -1.0, &mut raised);
                work = work.progress(move |done| {
                    let advanced = done >= last_done + PROGRESS_STEP || (done == 1.0 && last_done < 1.0);
                    if !advanced && last_time.elapsed() < PAUSE {
                        return ControlFlow::Continue(());
                    }
                    let cancels = Python::try_attach(|py| is_false(&progress.bind(py).run((done,))?));
                    (last_time, last_done) = (Instant::now(), done);
                    match cancels.transpose() {
                        Ok(Some(false)) => return ControlFlow::Continue(()),
                        outcome => *raised = outcome.err(),
                    }
                    ControlFlow::Break(())
                });
            }
            interruptible(|| job(&mut work))
        });
        raised.map_or_else(|| Ok(result?), |error| Err(error.into()))
    }
}

/// Also as NumPy and PyTorch have it, but not None or 0, which a function may return with no thought of cancelling.
fn is_false(answer: &Any<'_>) -> PyResult<bool> {
    let no = PyBool::new(answer.py(), false);
    match answer.getattr_opt("ndim")? {
        Some(dimensions) if dimensions.eq(0)? => Ok(answer.run_method("item", ())?.is(no)),
        _ => Ok(answer.is(no)),
    }
}

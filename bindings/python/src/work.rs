//! Long calls: without the GIL, with progress, and open to Ctrl-C.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use pyo3::types::PyBool;
use shutthebox::{Error, ErrorCode, Work};

use crate::error::Result;
use crate::read::{self, Any};

/// Taking the GIL can mean waiting for another thread, so signals are checked no more often than this.
const PAUSE: Duration = Duration::from_millis(50);
const PROGRESS_STEP: f64 = 0.01;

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
            let (mut last_time, mut last_done) = (Instant::now(), -1.0);
            job(&mut Work::new().threads(self.threads).progress(|done| {
                let advanced = done >= last_done + PROGRESS_STEP || (done == 1.0 && last_done < 1.0);
                if !(advanced && self.progress.is_some()) && last_time.elapsed() < PAUSE {
                    return ControlFlow::Continue(());
                }
                let flow = Python::attach(|py| self.report(py, done));
                (last_time, last_done) = (Instant::now(), done);
                flow.unwrap_or_else(|error| {
                    raised = Some(error);
                    ControlFlow::Break(())
                })
            }))
        });
        raised.map_or_else(|| Ok(result?), |error| Err(error.into()))
    }

    fn report(&self, py: Python<'_>, done: f64) -> PyResult<ControlFlow<()>> {
        py.check_signals()?;
        let answer = self.progress.as_ref().map(|progress| progress.call1(py, (done,))).transpose()?;
        let cancelled = answer.is_some_and(|answer| answer.is(PyBool::new(py, false)));
        Ok(if cancelled { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }
}

//! How long work is run: threads, vector instructions, progress and cancelling.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::{fmt, thread};

pub(crate) use fearless_simd::Level as Instructions;

use super::error::{Result, refuse};
use super::watch;
use super::watch::Watch;

/// So many short steps, such as the boxes of a turn, go between two reports.
const STEPS_A_REPORT: usize = 256;

/// More threads than this only get in each other's way.
const MOST_THREADS: usize = 256;

/// How to run a long call. No setting here changes a result.
///
/// Threads never outlive the call, and progress is reported on the calling thread.
///
/// ```
/// use std::ops::ControlFlow;
/// use shutthebox::{Objective, Rules, Solver, Work};
///
/// let mut work = Work::new().threads(1).progress(|done| {
///     println!("{:.0}%", 100.0 * done);
///     ControlFlow::Continue(())
/// });
/// Solver::with(Rules::default(), Objective::Shut, &mut work)?;
/// # Ok::<(), shutthebox::Error>(())
/// ```
#[must_use]
pub struct Work<'a> {
    threads: usize,
    vector_bits: u32,
    progress: Option<Box<dyn FnMut(f64) -> ControlFlow<()> + 'a>>,
    /// The part of the whole that the present stage reports into.
    span: (f64, f64),
}

impl Default for Work<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Work<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Work").field("threads", &self.threads).finish_non_exhaustive()
    }
}

impl<'a> Work<'a> {
    /// Every core and the widest vector instructions, without progress.
    pub fn new() -> Self {
        Self { threads: 0, vector_bits: u32::MAX, progress: None, span: (0.0, 1.0) }
    }

    /// Uses at most this many threads; 0 means one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Picks no vector instructions wider than this at run time. Below 256 the portable code runs.
    pub fn vector_bits(self, vector_bits: u32) -> Self {
        Self { vector_bits, ..self }
    }

    /// Calls `progress` with the fraction done, up to 1. If it breaks, the call ends with
    /// [`ErrorCode::Cancelled`](crate::ErrorCode::Cancelled).
    pub fn progress(self, progress: impl FnMut(f64) -> ControlFlow<()> + 'a) -> Self {
        Self { progress: Some(Box::new(progress)), ..self }
    }

    /// The widest instructions that the processor has and the caller allows.
    ///
    /// The solvers never fuse a multiplication with an addition, so all of them give the same bits.
    pub(crate) fn instructions(&self) -> Instructions {
        match self.vector_bits {
            512.. => Instructions::new(),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            256.. => Instructions::new().as_avx2().map_or(Instructions::baseline(), Instructions::Avx2),
            _ => Instructions::baseline(),
        }
    }

    pub(crate) fn report(&mut self, done: f64) -> Result<()> {
        watch::check()?;
        let (from, to) = self.span;
        let overall = if done < 1.0 { (from + done * (to - from)).min(to) } else { to };
        if self.progress.as_mut().is_some_and(|progress| progress(overall).is_break()) {
            refuse!(Cancelled, "the progress callback cancelled the work");
        }
        Ok(())
    }

    /// Reports at one in many of the `count` steps of a loop.
    #[inline]
    pub(crate) fn report_now_and_then(&mut self, step: usize, count: usize) -> Result<()> {
        if step.is_multiple_of(STEPS_A_REPORT) { self.report(step as f64 / count as f64) } else { Ok(()) }
    }

    /// Runs one of so many equally long stages.
    pub(crate) fn part<T>(&mut self, part: usize, parts: usize, stage: impl FnOnce(&mut Self) -> T) -> T {
        self.stage(part as f64 / parts as f64, (part + 1) as f64 / parts as f64, stage)
    }

    /// Runs a stage whose own progress from 0 to 1 counts as `from` to `to` of the present one.
    pub(crate) fn stage<T>(&mut self, from: f64, to: f64, stage: impl FnOnce(&mut Self) -> T) -> T {
        let outer @ (start, end) = self.span;
        let place = |done: f64| if done < 1.0 { start + done * (end - start) } else { end };
        self.span = (place(from), place(to));
        let result = stage(self);
        self.span = outer;
        result
    }

    /// Does every job, in no fixed order, and on several threads if `in_parallel` says that this pays and is safe.
    pub(crate) fn for_each<J: Send>(
        &mut self,
        in_parallel: bool,
        jobs: &mut (dyn ExactSizeIterator<Item = J> + Send),
        run: &(dyn Fn(J) -> Result<()> + Sync),
    ) -> Result<()> {
        let total = jobs.len();
        let queue = Mutex::new((jobs, Ok(())));
        let lock = || queue.lock().unwrap_or_else(PoisonError::into_inner);
        let drain = |report: &mut dyn FnMut(f64) -> Result<()>| {
            loop {
                let (job, left) = match &mut *lock() {
                    (jobs, Ok(())) => (jobs.next(), jobs.len()),
                    _ => return,
                };
                let Some(job) = job else { return };
                if let Err(error) = run(job).and_then(|()| report((total - left) as f64 / total as f64)) {
                    // Any later error may only be a helper that gives up.
                    if let (_, outcome @ Ok(())) = &mut *lock() {
                        *outcome = Err(error);
                    }
                }
            }
        };
        let helpers = if in_parallel && total > 1 { self.thread_count().min(total) - 1 } else { 0 };
        if cfg!(target_family = "wasm") || helpers == 0 {
            drain(&mut |done| self.report(done));
        } else {
            let has_failed = Arc::new(AtomicBool::new(false));
            let help = || Watch::Helper(Arc::clone(&has_failed)).over(|| drain(&mut |_| Ok(())));
            thread::scope(|scope| {
                for _ in 0..helpers {
                    // If the system has no thread to give, the others do its share.
                    drop(thread::Builder::new().spawn_scoped(scope, help));
                }
                drain(&mut |done| self.report(done));
                has_failed.store(lock().1.is_err(), Relaxed);
            });
        }
        lock().1.clone()?;
        self.report(1.0)
    }

    fn thread_count(&mut self) -> usize {
        if self.threads == 0 {
            self.threads = thread::available_parallelism().map_or(1, usize::from);
        }
        self.threads.min(MOST_THREADS)
    }
}

//! Work that finds too little memory is refused, and the process lives on.

use std::env;
use std::process::Command;

use shutthebox::ErrorCode::TooLarge;
use shutthebox::rl::{BatchEnv, OnIllegal, Task};
use shutthebox::{Format, Result, Rules, Solver};

use crate::common::rules;

const MEBIBYTE: usize = 1 << 20;
const LIMIT_IN_MEBIBYTES: usize = 2048;
const IS_LIMITED: &str = "SHUTTHEBOX_TEST_MEMORY_IS_LIMITED";

/// Runs the present test again, in a process of its own whose memory is limited, and there does the `check`.
fn in_limited_process(variables: &[(&str, &str)], check: impl FnOnce()) {
    if env::var_os(IS_LIMITED).is_some() {
        return check();
    }
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(format!(r#"ulimit -v {} && exec "$0" --exact "$1""#, LIMIT_IN_MEBIBYTES * 1024));
    shell.arg(env::current_exe().unwrap()).arg(std::thread::current().name().unwrap()).env(IS_LIMITED, "1");
    let output = shell.envs(variables.iter().copied()).output().unwrap();
    assert!(output.status.success() && String::from_utf8_lossy(&output.stdout).contains(" 1 passed"), "{output:?}");
}

/// Takes all memory but so many mebibytes while the `work` is done. What it takes is never written, and so costs nothing.
fn with_spare<T>(mebibytes: usize, work: impl FnOnce() -> T) -> T {
    let mut blocks: Vec<Vec<u8>> = Vec::with_capacity(LIMIT_IN_MEBIBYTES);
    let spare = std::hint::black_box(Vec::<u8>::with_capacity(mebibytes * MEBIBYTE));
    let new_block = || {
        let mut block = Vec::new();
        block.try_reserve_exact(MEBIBYTE).is_ok().then_some(block)
    };
    blocks.extend(std::iter::from_fn(new_block));
    drop(spare);
    let result = work();
    drop(std::hint::black_box(blocks));
    result
}

/// With the first amount to spare, the work must be refused, and with the last it must be done.
fn assert_refused_or_done(amounts: &[usize], mut work: impl FnMut() -> Result<()>) {
    let results: Vec<_> =
        amounts.iter().map(|&spare| with_spare(spare, &mut work).map_err(|error| error.code())).collect();
    assert!(results.iter().all(|result| matches!(result, Ok(()) | Err(TooLarge))), "{results:?}");
    assert_eq!((results[0], results[amounts.len() - 1]), (Err(TooLarge), Ok(())));
}

#[test]
fn a_fraction_is_refused_without_the_memory_for_it() {
    // The test's thread has an arena of its own, in which a small allocation can fail where a large one does not.
    in_limited_process(&[("MALLOC_MMAP_THRESHOLD_", "131072")], || {
        let rules = rules(r#"{"tiles": 16}"#);
        let solver = Solver::new(rules).unwrap();
        assert_refused_or_done(&[1, 2, 3, 4, 6, 8, 12, 16, 32, 256], || solver.exact_value(rules.tiles()).map(drop));
    });
}

#[test]
fn a_large_batch_is_refused_without_the_memory_for_it() {
    const SIZE: usize = 1 << 20;
    // A thread's own arena would keep blocks that were freed, and the last amount to spare would not be had.
    in_limited_process(&[("MALLOC_ARENA_MAX", "1")], || {
        let task = Task::new(Rules::default(), Format::SOLO, 0, None).unwrap();
        let (mut actions, mut rewards) = (vec![0; SIZE], vec![0.0; SIZE]);
        assert_refused_or_done(&[1, 8, 16, 32, 48, 62, 80, 100, 128, 192, 256, 1024], || {
            let mut env = BatchEnv::new(task.clone(), None, SIZE as i64, 1)?;
            env.sample(&mut actions)?;
            env.step(&actions, OnIllegal::Raise, &mut rewards).map(drop)
        });
    });
}

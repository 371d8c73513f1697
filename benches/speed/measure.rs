//! Timing each side in a process of its own, so that neither warms the other's memory and peaks can be told apart.

use std::error::Error;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs};

use crate::cases::Case;

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The argument that makes this program run the library's side of one case.
pub const CHILD: &str = "--library-side";

#[derive(Clone, Copy)]
pub struct Measured {
    pub answer: f64,
    pub seconds: f64,
    /// Peak resident memory, where the system tells.
    pub mebibytes: Option<f64>,
}

/// Compiles the baseline for this very processor, which the library is not.
pub fn compile_baseline() -> Result<PathBuf> {
    let own = || Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/baselines/textbook.rs");
    let source = env::var_os("SHUTTHEBOX_BASELINE").map_or_else(own, PathBuf::from);
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join("textbook").with_extension(env::consts::EXE_EXTENSION);
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["--edition", "2021", "-C", "opt-level=3", "-C", "target-cpu=native", "-o"]).arg(&program).arg(source);
    output(&mut rustc).map(|_| program)
}

pub fn baseline(program: &Path, case: &Case) -> Result<Measured> {
    measure(Command::new(program).args(case.baseline.split(' ')))
}

pub fn library(case: &Case) -> Result<Measured> {
    measure(Command::new(env::current_exe()?).args([CHILD, case.name]))
}

pub fn c_program(program: &Path) -> Result<Measured> {
    measure(&mut Command::new(program))
}

/// The child's part. It times and prints as the baseline does: the mean over at least 0.3 s.
pub fn run_as_child(case: &Case) -> Result<()> {
    let (started, mut runs) = (Instant::now(), 0u32);
    let answer = loop {
        let answer = black_box((case.run)()?);
        runs += 1;
        if started.elapsed() >= Duration::from_millis(300) {
            break answer;
        }
    };
    let seconds = started.elapsed().as_secs_f64() / f64::from(runs);
    println!("{answer} {seconds} {}", peak_mebibytes().map(|peak| peak.to_string()).unwrap_or_default());
    Ok(())
}

fn peak_mebibytes() -> Option<f64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes: f64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes / 1024.0)
}

fn measure(command: &mut Command) -> Result<Measured> {
    let numbers: Vec<f64> =
        output(command)?.split_whitespace().map(str::parse).collect::<std::result::Result<_, _>>()?;
    match numbers[..] {
        [answer, seconds, ..] => Ok(Measured { answer, seconds, mebibytes: numbers.get(2).copied() }),
        _ => Err(format!("{command:?} did not print an answer and a time").into()),
    }
}

pub fn output(command: &mut Command) -> Result<String> {
    let output =
        command.stderr(Stdio::inherit()).output().map_err(|error| format!("cannot run {command:?}: {error}"))?;
    if !output.status.success() {
        return Err(format!("{command:?} failed with {}", output.status).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

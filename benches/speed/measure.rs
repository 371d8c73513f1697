//! Timing each side in a process of its own, so that neither warms the other's memory and peaks can be told apart.

use std::env;
use std::error::Error;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::c_abi;
use crate::cases::{Case, Side};
use crate::memory::peak_mebibytes;

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Which of a row's two sides is meant.
#[derive(Clone, Copy)]
pub enum Role {
    Library,
    Baseline,
}

impl Role {
    pub const BOTH: [Self; 2] = [Self::Library, Self::Baseline];

    /// The argument that makes this program run that side of one case.
    pub fn flag(self) -> &'static str {
        match self {
            Self::Library => "--library-side",
            Self::Baseline => "--baseline-side",
        }
    }

    fn side_of(self, case: &Case) -> Side {
        match self {
            Self::Library => case.library,
            Self::Baseline => case.baseline,
        }
    }
}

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

/// The command that runs one side of a case, and prints its answer and time.
pub fn command(case: &Case, role: Role, textbook: &Path) -> Result<Command> {
    let (program, arguments) = match role.side_of(case) {
        Side::Rust(_) => (env::current_exe()?, vec![role.flag(), case.name]),
        Side::Textbook(job) => (textbook.to_owned(), job.split(' ').collect()),
        Side::C(linking) => (c_abi::compile(linking)?, Vec::new()),
    };
    let mut command = Command::new(program);
    command.args(arguments);
    Ok(command)
}

/// The child's part. It times and prints as the baseline does: the mean over at least 0.3 s.
pub fn run_as_child(case: &Case, role: Role) -> Result<()> {
    let Side::Rust(run) = role.side_of(case) else { return Err("that side is another program".into()) };
    let (started, mut runs) = (Instant::now(), 0u32);
    let answer = loop {
        let answer = black_box(run()?);
        runs += 1;
        if started.elapsed() >= Duration::from_millis(300) {
            break answer;
        }
    };
    let seconds = started.elapsed().as_secs_f64() / f64::from(runs);
    println!("{answer} {seconds} {}", peak_mebibytes().map(|peak| peak.to_string()).unwrap_or_default());
    Ok(())
}

pub fn measure(command: &mut Command) -> Result<Measured> {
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

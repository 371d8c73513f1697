//! The library against the textbook algorithms, side by side: `cargo bench --bench speed [-- FILTER...]`.
//!
//! A row runs if its name contains any filter. `SHUTTHEBOX_BASELINE` may name another source file for the baseline.
//! The exit status is 1 if a floor is missed or the answers differ.

mod c_abi;
mod cases;
mod measure;
mod memory;

use std::collections::HashMap;
use std::path::Path;
use std::process::ExitCode;

use cases::{Case, Side};
use measure::{Measured, Result, Role};

/// Each side's time is the median of this many runs, taken in turn so that both meet the same noise.
const RUNS: usize = 3;

fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::FAILURE
    })
}

fn run() -> Result<ExitCode> {
    let (flags, filters): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|word| word.starts_with("--"));
    let mut cases = cases::all();
    if let Some(role) = Role::BOTH.into_iter().find(|role| flags.iter().any(|flag| flag == role.flag())) {
        let case = cases.iter().find(|case| filters == [case.name]).ok_or("no such row")?;
        return measure::run_as_child(case, role).map(|()| ExitCode::SUCCESS);
    }
    if !flags.iter().any(|flag| flag == "--bench") {
        println!("speed is measured by `cargo bench`, not by `cargo test`");
        return Ok(ExitCode::SUCCESS);
    }
    cases.retain(|case| filters.is_empty() || filters.iter().any(|filter| case.name.contains(filter)));
    if cases.is_empty() {
        return Err(format!("no row's name contains any of {filters:?}").into());
    }

    let textbook = measure::compile_baseline()?;
    let (mut baselines, mut all_met) = (HashMap::new(), true);
    print_row(["job", "library", "baseline", "ratio", "floor", "result"]);
    for case in &cases {
        let baseline_name = if let Side::Textbook(job) = case.baseline { job } else { case.name };
        let (library, baseline) = compare(case, &textbook, baselines.entry(baseline_name).or_default())?;
        all_met &= report(case, library, baseline);
    }
    Ok(if all_met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// The median of each side. Rows with the same textbook job share `baseline_runs`.
fn compare(case: &Case, textbook: &Path, baseline_runs: &mut Vec<Measured>) -> Result<(Measured, Measured)> {
    let mut library = measure::command(case, Role::Library, textbook)?;
    let mut baseline = measure::command(case, Role::Baseline, textbook)?;
    let mut library_runs = Vec::new();
    for _ in 0..RUNS {
        library_runs.push(measure::measure(&mut library)?);
        if baseline_runs.len() < RUNS {
            baseline_runs.push(measure::measure(&mut baseline)?);
        }
    }
    let expected = case.known.unwrap_or(baseline_runs[0].answer);
    let sides = [("library", &library_runs), ("baseline", baseline_runs)];
    for (side, runs) in sides.into_iter().take(if case.same_answer { 2 } else { 1 }) {
        let agrees = |answer: f64| (answer - expected).abs() <= case.tolerance * expected.abs();
        if let Some(wrong) = runs.iter().find(|run| !agrees(run.answer)) {
            return Err(format!("{}: the {side} answers {}, not {expected}", case.name, wrong.answer).into());
        }
    }
    Ok((median(&library_runs), median(baseline_runs)))
}

/// The median time, with the highest peak of any run.
fn median(runs: &[Measured]) -> Measured {
    let mut times: Vec<f64> = runs.iter().map(|run| run.seconds).collect();
    times.sort_by(f64::total_cmp);
    let seconds = times[times.len() / 2];
    Measured { seconds, mebibytes: runs.iter().filter_map(|run| run.mebibytes).reduce(f64::max), ..runs[0] }
}

/// Prints a case's rows, and tells whether it missed no floor.
fn report(case: &Case, library: Measured, baseline: Measured) -> bool {
    let verdict = |is_met| if is_met { "met" } else { "MISSED" };
    let ratio = baseline.seconds / library.seconds;
    let (is_fast, floor) = (ratio >= case.floor, format!("{}x", case.floor));
    let [ours, theirs] = [library.seconds, baseline.seconds].map(duration);
    print_row([case.name, &ours, &theirs, &format!("{ratio:.2}x"), &floor, verdict(is_fast)]);

    let small = case.most_mebibytes.zip(library.mebibytes).map(|(most, peak)| peak <= most);
    if let Some(most) = case.most_mebibytes {
        let peak = library.mebibytes.map(|peak| format!("{peak:.1} MiB")).unwrap_or_default();
        print_row([
            "  peak memory",
            &peak,
            "",
            "",
            &format!("{most} MiB"),
            small.map_or("not measured: needs Linux", verdict),
        ]);
    }
    is_fast && small != Some(false)
}

fn duration(seconds: f64) -> String {
    match seconds {
        ..1e-3 => format!("{:.1} us", seconds * 1e6),
        ..1.0 => format!("{:.1} ms", seconds * 1e3),
        _ => format!("{seconds:.2} s"),
    }
}

fn print_row([job, library, baseline, ratio, floor, result]: [&str; 6]) {
    println!("{job:<50}{library:>11}{baseline:>11}{ratio:>9}{floor:>9}  {result}");
}

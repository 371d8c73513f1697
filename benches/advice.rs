//! How soon advice comes, as times the solve of five classic rounds: `cargo bench --bench advice`.
//!
//! The exit status is 1 if a limit is passed.

#[path = "speed/memory.rs"]
mod memory;

use std::hint::black_box;
use std::process::ExitCode;
use std::time::Instant;

use shutthebox::{
    Advisor, Bot, Format, Game, Level, MatchSolver, Preset, Result, Rules, Strategy, Work, evaluate_match,
};

const RUNS: usize = 3;
const MOST_COLUMNS: usize = 12;
const MOST_TIMES_IF_EXACT: f64 = 10.0;
const MOST_TIMES_OTHERWISE: f64 = 3.0;
const MOST_MEBIBYTES: f64 = 32.0;

fn main() -> Result<ExitCode> {
    if !std::env::args().any(|word| word == "--bench") {
        println!("speed is measured by `cargo bench`, not by `cargo test`");
        return Ok(ExitCode::SUCCESS);
    }
    let mut all_met = true;
    for (exact, most) in [(true, MOST_TIMES_IF_EXACT), (false, MOST_TIMES_OTHERWISE)] {
        let mut timed = Vec::new();
        for (preset, format) in games()? {
            let rules = Rules::preset(preset);
            if Advisor::is_exact_for(rules, format) == exact {
                timed.push((median_seconds(|| first_hint(rules, format))?, preset, format));
            }
        }
        timed.sort_by(|one, other| other.0.total_cmp(&one.0));
        let (_, preset, format) = timed[0];
        let job = format!("first hint, exact {exact}, the slowest of {} games ({preset}, {format})", timed.len());
        all_met &= report(&job, times_classic(|| first_hint(Rules::preset(preset), format))?, most, "x");
    }
    all_met &= report("evaluate eight seats to 200", times_classic(evaluate_eight_seats)?, MOST_TIMES_OTHERWISE, "x");
    match memory::peak_mebibytes() {
        Some(peak) => all_met &= report("peak memory of the whole run", peak, MOST_MEBIBYTES, " MiB"),
        None => println!("peak memory is not measured: needs Linux"),
    }
    Ok(if all_met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Every preset of up to twelve columns in each kind of format, for two, four and eight players.
fn games() -> Result<Vec<(Preset, Format)>> {
    let mut formats = Vec::new();
    for players in [2, 4, 8] {
        let rounds = Format::ROUNDS.to_builder().players(players);
        let to_45 = rounds.clone().limit(Some(45));
        let counted = [1, 2, 5, 10].map(|count| rounds.clone().count(Some(count)));
        for builder in counted.into_iter().chain([to_45.clone().knockout(true), to_45.clone().rotate(true), to_45]) {
            formats.push(builder.build()?);
        }
        formats.push(Format::duel(players)?);
    }
    let columns = |rules: Rules| rules.tiles().len() / if rules.back_row().is_some() { 2 } else { 1 };
    let presets = Preset::ALL.iter().filter(|&&preset| columns(Rules::preset(preset)) <= MOST_COLUMNS);
    Ok(presets.flat_map(|&preset| formats.iter().map(move |&format| (preset, format))).collect())
}

fn one_thread() -> Work<'static> {
    Work::new().threads(1)
}

fn first_hint(rules: Rules, format: Format) -> Result<f64> {
    let mut game = Game::new(rules, format, 1);
    game.roll()?;
    Ok(Advisor::with(rules, format, &mut one_thread())?.hint(&game)?[0].value)
}

fn evaluate_eight_seats() -> Result<f64> {
    let rules = Rules::preset(Preset::FullHouse);
    let format = Format::ROUNDS.to_builder().players(8).shut_wins(false).limit(Some(200)).build()?;
    let (hard, greedy) = (Bot::new(Level::Hard, rules, format)?, Bot::new(Level::Greedy, rules, format)?);
    let mut seats: [&dyn Strategy; 8] = [&greedy; 8];
    seats[0] = &hard;
    Ok(evaluate_match(&seats, rules, format, &mut one_thread())?.equity())
}

/// The two are timed one after the other, so that both meet the same noise.
fn times_classic(job: impl Fn() -> Result<f64>) -> Result<f64> {
    let classic = median_seconds(|| MatchSolver::with(Rules::default(), Format::ROUNDS, &mut one_thread()))?;
    Ok(median_seconds(job)? / classic)
}

fn median_seconds<T>(job: impl Fn() -> Result<T>) -> Result<f64> {
    let mut times = [0.0; RUNS];
    for time in &mut times {
        let started = Instant::now();
        black_box(job()?);
        *time = started.elapsed().as_secs_f64();
    }
    times.sort_by(f64::total_cmp);
    Ok(times[RUNS / 2])
}

fn report(job: &str, found: f64, most: f64, unit: &str) -> bool {
    println!("{job}: {found:.2}{unit}, at most {most}{unit}: {}", if found <= most { "met" } else { "MISSED" });
    found <= most
}

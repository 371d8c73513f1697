//! What is measured, and the targets. A new row is one more entry in [`all`].

use shutthebox::{Format, MatchSolver, Objective, OneDie, Position, Result, Rules, Scoring, Solver, Work};

use crate::c_abi::{self, Linking};

/// One row of the table.
pub struct Case {
    pub name: &'static str,
    /// The library's side, from nothing to the answer.
    pub run: fn() -> Result<f64>,
    /// The baseline's command line.
    pub baseline: &'static str,
    /// How many times faster the library must be, if there is a target.
    pub speedup: Option<f64>,
    pub most_mebibytes: Option<f64>,
    /// An answer known from elsewhere, which both sides must give.
    pub known: Option<f64>,
    /// Whether the baseline answers the same question.
    pub same_answer: bool,
    /// How far answers may differ, relative to their size. A simulation needs more than the default.
    pub tolerance: f64,
    /// If set, the library's side is the C program linked in this way, and `run` is its baseline.
    pub through_c: Option<Linking>,
}

impl Case {
    fn new(name: &'static str, baseline: &'static str, speedup: Option<f64>, run: fn() -> Result<f64>) -> Self {
        Self {
            name,
            run,
            baseline,
            speedup,
            most_mebibytes: None,
            known: None,
            same_answer: true,
            tolerance: 1e-9,
            through_c: None,
        }
    }
}

pub fn all() -> Vec<Case> {
    let largest = |case| Case { most_mebibytes: Some(170.0), known: Some(large_figure(24, "expected_score")), ..case };
    let largest_duel =
        |case| Case { most_mebibytes: Some(170.0), known: Some(large_figure(12, "duel_equity")), ..case };
    // Four standard errors of the difference between two such runs.
    let sampled = |case| Case { tolerance: 1e-3, ..case };
    let through_c = |name, linking| Case {
        through_c: Some(linking),
        tolerance: 0.0,
        ..Case::new(name, name, Some(0.5), c_abi::in_rust)
    };
    vec![
        Case::new("solve 9 tiles", "solve 9 2", Some(1.0), || solve(9, 2, 1)),
        Case::new("solve 12 tiles", "solve 12 2", Some(3.0), || solve(12, 2, 1)),
        Case::new("solve 20 tiles, 1 thread", "solve 20 4", None, || solve(20, 4, 1)),
        largest(Case::new("solve 24 tiles, 1 thread", "solve 24 4", Some(15.0), || solve(24, 4, 1))),
        largest(Case::new("solve 24 tiles, 2 threads", "solve 24 4", Some(25.0), || solve(24, 4, 2))),
        Case::new("duel 9 tiles, 1 thread", "duel 9", None, || duel(9, 1)),
        largest_duel(Case::new("duel 12 tiles, 1 thread", "duel 12", None, || duel(12, 1))),
        largest_duel(Case::new("duel 12 tiles, 2 threads", "duel 12", Some(6.0), || duel(12, 2))),
        // The two sides solve different games, so only the library's answer is checked.
        Case {
            same_answer: false,
            known: Some(figures()["matches"][0]["equity"].as_f64().expect("the figure is listed")),
            ..Case::new("rounds 9 tiles, beside duel 9", "duel 9", Some(1.0), || {
                equity(Rules::default(), Format::ROUNDS, 1)
            })
        },
        sampled(Case::new("simulate 2e7 games, 1 thread", "simulate 20000000", None, || simulate(1))),
        sampled(Case::new("simulate 2e7 games, 2 threads", "simulate 20000000", Some(2.0), || simulate(2))),
        through_c("C ABI, static, beside Rust", Linking::Static),
        through_c("C ABI, shared, beside Rust", Linking::Shared),
    ]
}

fn solve(tiles: u8, dice: u8, threads: usize) -> Result<f64> {
    let rules = Rules::builder().tile_count(tiles).dice(dice).one_die(OneDie::Never).build()?;
    Solver::with(std::hint::black_box(rules), Objective::Score, &mut Work::new().threads(threads))?.value(rules.tiles())
}

fn duel(tiles: u8, threads: usize) -> Result<f64> {
    equity(
        Rules::builder().tile_count(tiles).scoring(Scoring::Count).one_die(OneDie::Never).build()?,
        Format::DUEL,
        threads,
    )
}

fn equity(rules: Rules, format: Format, threads: usize) -> Result<f64> {
    MatchSolver::with(std::hint::black_box(rules), format, &mut Work::new().threads(threads))?
        .value(&Position::start(rules, format))
}

fn simulate(threads: usize) -> Result<f64> {
    let rules = Rules::builder().one_die(OneDie::Never).build()?;
    Ok(shutthebox::simulate(&Solver::new(rules)?, rules, 1, 0..20_000_000, &mut Work::new().threads(threads))?.mean())
}

fn figures() -> serde_json::Value {
    include_str!("../../tests/figures.json").parse().expect("the figures are JSON")
}

fn large_figure(tiles: u8, field: &str) -> f64 {
    let figures = figures();
    let of_size = figures["large"].as_array().into_iter().flatten().filter(|entry| entry["rules"]["tiles"] == tiles);
    of_size.filter_map(|entry| entry[field].as_f64()).next().expect("the figure is listed")
}

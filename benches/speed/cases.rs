//! What is measured, and the targets. A new row is one more entry in [`all`].

use shutthebox::{Objective, OneDie, Result, Rules, Solver, Work};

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
    /// How far answers may differ, relative to their size. A simulation needs more than the default.
    pub tolerance: f64,
}

impl Case {
    fn new(name: &'static str, baseline: &'static str, speedup: Option<f64>, run: fn() -> Result<f64>) -> Self {
        Self { name, run, baseline, speedup, most_mebibytes: None, known: None, tolerance: 1e-9 }
    }
}

pub fn all() -> Vec<Case> {
    let largest = |case| Case { most_mebibytes: Some(170.0), known: Some(large_figure(24, "expected_score")), ..case };
    vec![
        Case::new("solve 9 tiles", "solve 9 2", Some(1.0), || solve(9, 2, 1)),
        Case::new("solve 12 tiles", "solve 12 2", Some(3.0), || solve(12, 2, 1)),
        Case::new("solve 20 tiles, 1 thread", "solve 20 4", None, || solve(20, 4, 1)),
        largest(Case::new("solve 24 tiles, 1 thread", "solve 24 4", Some(15.0), || solve(24, 4, 1))),
        largest(Case::new("solve 24 tiles, 2 threads", "solve 24 4", Some(25.0), || solve(24, 4, 2))),
    ]
}

fn solve(tiles: u8, dice: u8, threads: usize) -> Result<f64> {
    let rules = Rules::builder().tile_count(tiles).dice(dice).one_die(OneDie::Never).build()?;
    Solver::with(std::hint::black_box(rules), Objective::Score, &mut Work::new().threads(threads))?.value(rules.tiles())
}

fn large_figure(tiles: u8, field: &str) -> f64 {
    let figures: serde_json::Value = include_str!("../../tests/figures.json").parse().expect("the figures are JSON");
    let of_size = figures["large"].as_array().into_iter().flatten().filter(|entry| entry["rules"]["tiles"] == tiles);
    of_size.filter_map(|entry| entry[field].as_f64()).next().expect("the figure is listed")
}

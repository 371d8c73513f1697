//! What is measured, and the floors. A new row is one more entry in [`all`].

use shutthebox::{
    Answer, Bot, Format, Level, MatchSolver, Objective, OneDie, Position, Preset, Result, Rules, Scoring, Solver, Work,
};

use crate::c_abi::{self, Linking};

/// What one side of a row runs. Each goes from nothing to the answer.
#[derive(Clone, Copy)]
pub enum Side {
    Rust(fn() -> Result<f64>),
    /// The textbook program, with this command line.
    Textbook(&'static str),
    /// The C program, linked in this way.
    C(Linking),
}

/// One row of the table.
pub struct Case {
    pub name: &'static str,
    pub library: Side,
    pub baseline: Side,
    /// The least that the library's speed may be, as times the baseline's.
    pub floor: f64,
    pub most_mebibytes: Option<f64>,
    /// An answer known from elsewhere, which both sides must give.
    pub known: Option<f64>,
    /// Whether the baseline answers the same question.
    pub same_answer: bool,
    /// How far answers may differ, relative to their size. A simulation needs more than the default.
    pub tolerance: f64,
}

impl Case {
    fn of(name: &'static str, library: Side, baseline: Side, floor: f64) -> Self {
        Self { name, library, baseline, floor, most_mebibytes: None, known: None, same_answer: true, tolerance: 1e-9 }
    }

    fn new(name: &'static str, textbook: &'static str, floor: f64, run: fn() -> Result<f64>) -> Self {
        Self::of(name, Side::Rust(run), Side::Textbook(textbook), floor)
    }
}

// Seat 0's equities, which the textbook has no job for. `evaluate_match` of version 0.1.0 gave them.
const PERFECT_V_HARD_IN_ROUNDS: f64 = 0.510_118_112_827_343;
const PERFECT_V_GREEDY_IN_DUEL: f64 = 0.532_027_244_300_212;

/// Seat 0's in the game to 45.
const SHARE_OF_FOUR_HARD_BOTS: f64 = 0.278_172_519_661_234_7;

/// The fraction in tests/variant-figures.json.
const DOUBLE_SHUTTER_SCORE: f64 = 89_476_093_191_268_433_493_139.0 / 4_605_706_660_848_611_622_912.0;

/// cliff_cases.py repeats the floors for simulations and evaluations.
pub fn all() -> Vec<Case> {
    let largest = |case| Case { most_mebibytes: Some(144.1), known: Some(large_figure(24, "expected_score")), ..case };
    let largest_duel =
        |case| Case { most_mebibytes: Some(147.4), known: Some(large_figure(12, "duel_equity")), ..case };
    // Four standard errors of the difference between two such runs.
    let sampled = |case| Case { tolerance: 1e-3, ..case };
    let sampled_match = |case| Case { tolerance: 4e-3, ..case };
    // The two sides answer different questions, so only the library's answer is checked.
    let answering = |known, case| Case { same_answer: false, known: Some(known), ..case };
    let through_c =
        |name, linking| Case { tolerance: 0.0, ..Case::of(name, Side::C(linking), Side::Rust(c_abi::in_rust), 0.5) };
    vec![
        Case::new("solve 12 tiles", "solve 12 2", 6.3, || best_score(solo_rules(12, 2)?, 1)),
        largest(Case::new("solve 24 tiles, 2 threads", "solve 24 4", 36.0, || best_score(solo_rules(24, 4)?, 2))),
        largest_duel(Case::new("duel 12 tiles, 2 threads", "duel 12", 9.9, || equity(duel_rules()?, Format::DUEL, 2))),
        answering(
            figures()["matches"][0]["equity"].as_f64().expect("the figure is listed"),
            Case::new("rounds 9 tiles, beside duel 9", "duel 9", 1.3, || equity(Rules::default(), Format::ROUNDS, 1)),
        ),
        answering(
            share_in_game_to_45(),
            Case::new("game to 45, beside duel 12", "duel 12", 2.0, || {
                equity(Rules::default(), Format::ROUNDS.to_builder().shut_wins(false).limit(Some(45)).build()?, 1)
            }),
        ),
        answering(
            DOUBLE_SHUTTER_SCORE,
            Case::new("solve Double Shutter, beside duel 12", "duel 12", 300.0, || {
                best_score(Rules::preset(Preset::DoubleShutter), 1)
            }),
        ),
        sampled(Case::new("simulate hard, 2 threads", "simulate 20000000", 2.0, simulate_hard)),
        sampled(Case::new("simulate easy, 1 thread", "random 5000000", 0.8, simulate_easy)),
        sampled_match(Case::new("simulate_match hard v hard, 1 thread", "matches 2000000", 0.8, || {
            simulate_against_hard(Level::Hard)
        })),
        sampled_match(answering(
            PERFECT_V_HARD_IN_ROUNDS,
            Case::new("simulate_match perfect v hard, 1 thread", "matches 2000000", 0.15, || {
                simulate_against_hard(Level::Perfect)
            }),
        )),
        Case::new("evaluate hard, 20 tiles, 1 thread", "evaluate 20 4", 3.0, evaluate_hard),
        answering(
            PERFECT_V_GREEDY_IN_DUEL,
            Case::new("evaluate_match perfect v greedy, 1 thread", "duel 12", 1.0, evaluate_perfect_v_greedy),
        ),
        Case {
            // Four standard errors. Experts have the shares of hard bots to within a tenth of that.
            tolerance: 0.21,
            ..answering(
                SHARE_OF_FOUR_HARD_BOTS,
                Case::new("1000 games of four experts to 45", "duel 12", 0.5, four_experts),
            )
        },
        Case::of(
            "solve 12 tiles as answers, beside built in",
            Side::Rust(|| best_score(written_out(solo_rules(12, 2)?)?, 1)),
            Side::Rust(|| best_score(solo_rules(12, 2)?, 1)),
            0.34,
        ),
        Case::of(
            "simulate 12 tiles as answers, beside built in",
            Side::Rust(|| mean_of_best_play(written_out(solo_rules(12, 2)?)?)),
            Side::Rust(|| mean_of_best_play(solo_rules(12, 2)?)),
            0.34,
        ),
        through_c("C ABI, static, beside Rust", Linking::Static),
        through_c("C ABI, shared, beside Rust", Linking::Shared),
    ]
}

fn solo_rules(tiles: u8, dice: u8) -> Result<Rules> {
    Rules::builder().tile_count(tiles).dice(dice).one_die(OneDie::Never).build()
}

/// The same rules, with the answers to each roll in a table.
fn written_out(rules: Rules) -> Result<Rules> {
    let rolls = rules.distinct_rolls().into_iter();
    rules.to_builder().answers(rolls.map(|faces| (faces.to_vec(), [Answer::Total(faces.total().into())]))).build()
}

fn mean_of_best_play(rules: Rules) -> Result<f64> {
    Ok(shutthebox::simulate(&Solver::new(rules)?, rules, 1, 0..2_000_000, &mut Work::new().threads(1))?.mean())
}

fn duel_rules() -> Result<Rules> {
    Rules::builder().tile_count(12).scoring(Scoring::Count).one_die(OneDie::Never).build()
}

fn best_score(rules: Rules, threads: usize) -> Result<f64> {
    Solver::with(std::hint::black_box(rules), Objective::Score, &mut Work::new().threads(threads))?.value(rules.tiles())
}

fn equity(rules: Rules, format: Format, threads: usize) -> Result<f64> {
    MatchSolver::with(std::hint::black_box(rules), format, &mut Work::new().threads(threads))?
        .value(&Position::start(rules, format))
}

fn simulate_hard() -> Result<f64> {
    let rules = solo_rules(9, 2)?;
    Ok(shutthebox::simulate(&Solver::new(rules)?, rules, 1, 0..20_000_000, &mut Work::new().threads(2))?.mean())
}

fn simulate_easy() -> Result<f64> {
    let (rules, work) = (solo_rules(9, 2)?, &mut Work::new().threads(1));
    let easy = Bot::with(Level::Easy, rules, Format::SOLO, work)?;
    Ok(shutthebox::simulate(&easy, rules, 1, 0..5_000_000, work)?.mean())
}

fn simulate_against_hard(level: Level) -> Result<f64> {
    let (rules, format, work) = (solo_rules(9, 2)?, Format::ROUNDS, &mut Work::new().threads(1));
    let (first, hard) = (Bot::with(level, rules, format, work)?, Bot::with(Level::Hard, rules, format, work)?);
    Ok(shutthebox::simulate_match(&[&first, &hard], rules, format, 1, 0..2_000_000, work)?.equity())
}

fn four_experts() -> Result<f64> {
    let (rules, work) = (Rules::default(), &mut Work::new().threads(1));
    let format = Format::ROUNDS.to_builder().players(4).limit(Some(45)).build()?;
    let expert = Bot::with(Level::Expert, rules, format, work)?;
    Ok(shutthebox::simulate_match(&[&expert, &expert, &expert, &expert], rules, format, 1, 0..1000, work)?.equity())
}

fn evaluate_hard() -> Result<f64> {
    let (rules, work) = (solo_rules(20, 4)?, &mut Work::new().threads(1));
    let hard = Bot::with(Level::Hard, rules, Format::SOLO, work)?;
    Ok(shutthebox::evaluate(&hard, rules, work)?.expected_score)
}

fn evaluate_perfect_v_greedy() -> Result<f64> {
    let (rules, format, work) = (duel_rules()?, Format::DUEL, &mut Work::new().threads(1));
    let perfect = Bot::with(Level::Perfect, rules, format, work)?;
    let greedy = Bot::with(Level::Greedy, rules, format, work)?;
    Ok(shutthebox::evaluate_match(&[&perfect, &greedy], rules, format, work)?.equity())
}

fn figures() -> serde_json::Value {
    include_str!("../../tests/figures.json").parse().expect("the figures are JSON")
}

fn large_figure(tiles: u8, field: &str) -> f64 {
    let figures = figures();
    let of_size = figures["large"].as_array().into_iter().flatten().filter(|entry| entry["rules"]["tiles"] == tiles);
    of_size.filter_map(|entry| entry[field].as_f64()).next().expect("the figure is listed")
}

/// Seat 0's, with perfect play.
fn share_in_game_to_45() -> f64 {
    let figures: serde_json::Value = include_str!("../../tests/variant-figures.json").parse().expect("it is JSON");
    let mut matches = figures["matches"].as_array().into_iter().flatten();
    let entry = matches.find(|entry| entry["format"]["limit"] == 45 && entry["seats"][0] == "perfect");
    entry.and_then(|entry| entry["shares"][0].as_f64()).expect("the figure is listed")
}

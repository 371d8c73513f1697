//! What long work covers, what it refuses, and its progress.

use std::ops::ControlFlow;
use std::sync::Arc;

use shutthebox::ErrorCode::*;
use shutthebox::{
    Bot, Format, Level, MatchSolver, Position, Preset, Result, Rules, Tabulated, Work, evaluate, evaluate_match,
    simulate, simulate_match,
};

use crate::common::expectimax::{bot, never_starts};
use crate::common::{assert_refused, rules};

fn sized(tiles: u8, scoring: &str) -> Rules {
    rules(&format!(r#"{{"tiles": {tiles}, "scoring": "{scoring}"}}"#))
}

fn rounds(count: u8) -> Format {
    Format::rounds(count, 2, true).unwrap()
}

#[test]
fn the_promised_games_are_supported() {
    for tiles in 1..=12 {
        for scoring in ["sum", "count", "digits"] {
            let counts = 1..=if scoring == "digits" { 1 } else { 50 };
            for format in counts.map(rounds).chain([Format::DUEL]) {
                assert!(MatchSolver::supports(sized(tiles, scoring), format), "{tiles} {scoring} {format:?}");
            }
        }
    }
    for scoring in ["sum", "count", "digits"] {
        assert!(MatchSolver::supports(sized(12, scoring), Format::rounds(1, 8, true).unwrap()), "{scoring}");
    }
    assert!(MatchSolver::supports(sized(9, "sum"), Format::rounds(2, 3, true).unwrap()));
    assert!(MatchSolver::supports(sized(9, "sum"), rounds(50).to_builder().limit(Some(100)).build().unwrap()));
    assert!(MatchSolver::supports(sized(9, "sum"), Format::ROUNDS.to_builder().limit(Some(100)).build().unwrap()));
    assert!(MatchSolver::supports(Rules::preset(Preset::DoubleShutter), Format::ROUNDS));
    assert!(MatchSolver::supports(sized(16, "sum"), rounds(11)));
    assert!(MatchSolver::supports(sized(7, "digits"), rounds(2)));
    assert!(Tabulated::supports(sized(15, "sum")));
}

#[test]
fn perfect_play_beyond_the_limits_is_refused_at_once_and_names_the_expert() {
    let cases = [
        (sized(13, "count"), Format::DUEL, TooLarge),
        (sized(24, "sum"), Format::DUEL, TooLarge),
        (sized(17, "sum"), rounds(1), TooLarge),
        (sized(16, "sum"), rounds(12), TooLarge),
        (sized(8, "digits"), rounds(2), TooLarge),
        (sized(12, "digits"), rounds(50), TooLarge),
        (sized(9, "sum"), Format::rounds(5, 4, true).unwrap(), TooLarge),
        (Rules::preset(Preset::DoubleShutter), Format::DUEL, TooLarge),
        (sized(3, "sum"), Format::duel(3).unwrap(), InvalidFormat),
    ];
    for (rules, format, code) in cases {
        let (work, easy) = (&mut Work::new().progress(never_starts), Arc::new(bot(Level::Easy, rules, format)));
        assert!(!MatchSolver::supports(rules, format), "{rules:?} {format:?}");
        assert_refused(MatchSolver::with(rules, format, work), code, "expert");
        assert_refused(MatchSolver::best_reply(rules, format, easy, 0, work), code, "expert");
        assert_refused(Bot::with(Level::Perfect, rules, format, work), code, "expert");
    }
}

#[test]
fn exact_analysis_beyond_the_limits_is_refused_at_once() {
    let work = &mut Work::new().progress(never_starts);
    let callback = |position: &Position| panic!("asked about {position}");
    assert_refused(evaluate(&callback, sized(24, "sum"), work), TooLarge, "50000000");
    assert_refused(Tabulated::new(sized(16, "sum"), &callback), TooLarge, "table");
    for format in [Format::DUEL, Format::ROUNDS] {
        let rules = sized(12, "sum");
        assert_refused(evaluate_match(&[&callback, &callback], rules, format, work), TooLarge, "50000000");
        assert_refused(MatchSolver::best_reply(rules, format, Arc::new(callback), 0, work), TooLarge, "50000000");
    }
    let digits = sized(9, "digits");
    let easy = bot(Level::Easy, digits, Format::SOLO);
    // The size of such a table shows only once a turn of each seat has been followed.
    assert_refused(evaluate_match(&[&easy, &easy], digits, Format::ROUNDS, &mut Work::new()), TooLarge, "simulation");
    assert_refused(evaluate_match(&[&easy], digits, Format::SOLO, work), InvalidFormat, "two players");
    assert_refused(evaluate_match(&[&easy], digits, Format::DUEL, work), InvalidArgument, "each seat");
}

fn assert_reports_and_cancels(name: &str, run: &dyn Fn(&mut Work<'_>) -> Result<()>) {
    let mut seen = Vec::new();
    let note = |done| {
        seen.push(done);
        ControlFlow::Continue(())
    };
    run(&mut Work::new().threads(2).progress(note)).unwrap();
    assert_eq!(seen.windows(2).find(|pair| pair[0] > pair[1]), None, "{name}");
    assert!(seen[0] >= 0.0 && seen.last() == Some(&1.0), "{name}: {seen:?}");
    for limit in [0.0, 0.6] {
        let mut refusals = 0;
        let stop = |done| {
            refusals += usize::from(done >= limit);
            if done >= limit { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        assert_refused(run(&mut Work::new().threads(2).progress(stop)), Cancelled, "cancelled");
        assert_eq!(refusals, 1, "{name}");
    }
}

#[test]
fn progress_rises_to_one_and_can_cancel() {
    let games = (1..=7).flat_map(|tiles| (1..=6).map(rounds).chain([Format::DUEL]).map(move |it| (tiles, it)));
    for (tiles, format) in games.filter(|&(tiles, format)| tiles < 6 || format.count() < Some(3)) {
        let rules = sized(tiles, "sum");
        let [easy, perfect] = [Level::Easy, Level::Perfect].map(|level| bot(level, rules, format));
        assert_reports_and_cancels("perfect", &|work| MatchSolver::with(rules, format, work).map(drop));
        assert_reports_and_cancels("best reply", &|work| {
            MatchSolver::best_reply(rules, format, Arc::new(easy.clone()), 1, work).map(drop)
        });
        for first in [&easy, &perfect] {
            assert_reports_and_cancels("match", &|work| evaluate_match(&[first, &easy], rules, format, work).map(drop));
        }
    }
    let rules = sized(11, "sum");
    let easy = bot(Level::Easy, rules, Format::SOLO);
    assert_reports_and_cancels("shared duel", &|work| MatchSolver::with(sized(9, "sum"), Format::DUEL, work).map(drop));
    assert_reports_and_cancels("evaluate", &|work| evaluate(&easy, rules, work).map(drop));
    assert_reports_and_cancels("simulate", &|work| simulate(&easy, rules, 1, 0..5000, work).map(drop));
    assert_reports_and_cancels("simulate a match", &|work| {
        simulate_match(&[&easy, &easy], rules, Format::DUEL, 1, 0..5000, work).map(drop)
    });
}

#[test]
fn the_largest_promised_games_are_really_solved() {
    for (scoring, format) in [("digits", Format::DUEL), ("digits", rounds(1)), ("sum", rounds(10))] {
        let rules = sized(12, scoring);
        let solver = MatchSolver::new(rules, format).unwrap();
        let exact = solver.value(&shutthebox::Position::start(rules, format)).unwrap();
        let games = if format.count() > Some(1) { 200 } else { 2000 };
        let played =
            shutthebox::simulate_match(&[&solver, &solver], rules, format, 1, 0..games, &mut Work::new()).unwrap();
        assert!((played.equity() - exact).abs() < 4.0 * played.standard_error(), "{scoring} {format}: {exact}");
    }
}

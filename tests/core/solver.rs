//! Every path of the solver against the naive one; rankings; progress; refusals.

use std::ops::ControlFlow;

use num_rational::BigRational;
use serde_json::json;
use shutthebox::ErrorCode::*;
use shutthebox::{Action, Choice, Format, Objective, Position, Rules, Solver, Tiles, Work};

use crate::common::naive::NaiveRules;
use crate::common::random::{Random, at_every_step};
use crate::common::{assert_close, assert_refused, faces, rules, tiles};

fn solve(rules: Rules, objective: Objective) -> Solver {
    Solver::with(rules, objective, &mut Work::new()).unwrap()
}

/// One objective of each kind, with the payoff of every box and whether it is maximised.
pub fn objectives(naive: &NaiveRules, random: &mut Random) -> [(Objective, Vec<f64>, bool); 4] {
    let scores: Vec<u64> = naive.boxes().iter().map(|open| naive.score(open)).collect();
    let at_most = |target| scores.iter().map(|&score| f64::from(score <= target)).collect();
    let target = random.pick(&scores);
    // Not monotone: a player would often rather be blocked, but must answer.
    let arbitrary: Vec<f64> = scores.iter().map(|_| (random.word() % 2001) as f64 / 8.0 - 125.0).collect();
    [
        (Objective::Score, scores.iter().map(|&score| score as f64).collect(), false),
        (Objective::Shut, at_most(0), true),
        (Objective::Target(target), at_most(target), true),
        (Objective::Payoff(arbitrary.clone().into()), arbitrary, false),
    ]
}

fn check_every_path(naive: &NaiveRules, (objective, payoffs, maximise): (Objective, Vec<f64>, bool)) {
    let (rules, context) = (naive.build(), (naive, objective.name()));
    let tuned = solve(rules, objective.clone());
    // Payoffs of both signs cancel, so their error is relative to the payoffs and not to the value.
    let floor = if objective.name() == "payoff" { 125.0 } else { 0.0 };
    assert_eq!(tuned.values().len(), payoffs.len());
    for (found, expected) in tuned.values().zip(naive.solve(&payoffs, maximise)) {
        assert_close(found, expected, 1e-13 * expected.abs().max(floor), &context);
    }
    for (bits, threads) in [(0, 1), (256, 1), (512, 1), (0, 2), (256, 3)] {
        let other =
            Solver::with(rules, objective.clone(), &mut Work::new().vector_bits(bits).threads(threads)).unwrap();
        let same = other.values().map(f64::to_bits).eq(tuned.values().map(f64::to_bits));
        assert!(same, "{bits} bits on {threads} threads: {context:?}");
    }
    for (open, value) in rules.boxes().zip(tuned.values()).skip(1).step_by(1 + rules.box_count() / 100) {
        assert_eq!(tuned.value(open).unwrap().to_bits(), value.to_bits());
        let dice = tuned.rank_dice(open).unwrap().into_iter().map(|choice| choice.value);
        assert_eq!(dice.reduce(if maximise { f64::max } else { f64::min }), Some(value), "{open:?} {context:?}");
    }
}

#[test]
fn small_boxes_match_the_naive_solver_on_every_path() {
    for seed in 0..300 {
        let mut random = Random(seed);
        let naive = random.naive_rules(if seed < 40 { 1..=2 } else { 3..=12 });
        objectives(&naive, &mut random).into_iter().for_each(|objective| check_every_path(&naive, objective));
    }
}

#[test]
#[ignore = "long"]
fn large_boxes_match_the_naive_solver_on_every_path() {
    for (case, count) in [13, 14, 14, 14, 15, 15, 16, 16, 17, 17, 17, 17, 18, 18].into_iter().enumerate() {
        let mut random = Random(1000 + case as u64);
        // Only high totals reach the highest tiles, which the solver lays out in a way of their own.
        let (dice, sides) = random.pick(&[(4, 6), (3, 8), (2, 12), (1, 24)]);
        let given = if case % 2 == 1 { json!({"dice": dice, "sides": sides}) } else { json!({}) };
        let naive = NaiveRules::from_json(random.rules_with(count..=count, given));
        check_every_path(&naive, objectives(&naive, &mut random)[[0, 3, 2, 3, 1][case % 5]].clone());
    }
}

#[test]
fn fractions_match_the_naive_solver() {
    for seed in 0..80 {
        let mut random = Random(seed);
        let naive = random.naive_rules(1..=7);
        for (objective, payoffs, maximise) in objectives(&naive, &mut random) {
            let payoffs: Vec<_> = payoffs.iter().map(|&payoff| BigRational::from_float(payoff).unwrap()).collect();
            let (solver, expected) = (solve(naive.build(), objective), naive.solve(&payoffs, maximise));
            for (open, expected) in naive.boxes().iter().zip(expected).rev().step_by(7) {
                let found = solver.exact_value(tiles(open)).unwrap();
                assert_eq!(found.numerator(), expected.numer().to_string(), "{open:?} {naive:?}");
                assert_eq!(found.denominator(), expected.denom().to_string(), "{open:?} {naive:?}");
            }
        }
    }
}

#[test]
fn fractions_hold_payoffs_of_every_size_and_sign() {
    let extremes = [0.0, -0.0, 5e-324, -5e-324, f64::MIN_POSITIVE, 0.1, -1.0 / 3.0, 9007199254740991.0, 1e300, -1e300];
    for seed in 0..150 {
        let mut random = Random(seed);
        let naive = random.naive_rules(1..=4);
        let few = [(); 2].map(|()| random.pick(&extremes));
        let payoffs: Vec<_> = naive.boxes().iter().map(|_| random.pick(&few)).collect();
        let exact: Vec<_> = payoffs.iter().map(|&payoff| BigRational::from_float(payoff).unwrap()).collect();
        let expected = naive.solve(&exact, false).pop().unwrap();
        let found = solve(naive.build(), Objective::Payoff(payoffs.into())).exact_value(tiles(&naive.tiles)).unwrap();
        assert_eq!(found.to_string(), format!("{}/{}", expected.numer(), expected.denom()), "{few:?} {naive:?}");
    }
}

fn actions(ranked: &[Choice]) -> Vec<Action> {
    ranked.iter().map(|choice| choice.action).collect()
}

#[test]
fn hints_rank_every_legal_action_best_first() {
    at_every_step(100, |_, game, random| {
        let maximise = random.one_in(2);
        let solver = solve(*game.rules(), if maximise { Objective::Shut } else { Objective::Score });
        let ranked = solver.hint(game).unwrap();
        let mut sorted = actions(&ranked);
        sorted.sort();
        assert_eq!(sorted, game.actions());
        assert!(ranked.first().is_none_or(|choice| choice.best));
        assert!(ranked.windows(2).all(|pair| pair[0].loss <= pair[1].loss + 1e-14 * pair[1].value));
        for choice in &ranked {
            let worse_by = (choice.value - ranked[0].value) * if maximise { -1.0 } else { 1.0 };
            assert_close(choice.loss, worse_by, 2e-14 * choice.value.max(ranked[0].value), game);
            assert_eq!(choice.best, choice.loss == 0.0);
            if let Action::Shut(shut) = choice.action {
                assert_eq!(choice.value, solver.value(game.open().without(shut)).unwrap());
            }
        }
        match game.faces() {
            Some(faces) => assert_eq!(solver.rank_moves(game.open(), faces).unwrap(), ranked),
            None if game.is_over() => assert_eq!(ranked, []),
            None => assert_eq!(solver.rank_dice(game.open()).unwrap(), ranked),
        }
    });
}

#[test]
fn moves_tie_exactly_when_their_fractions_are_equal() {
    let rules = Rules::default();
    for objective in [Objective::Score, Objective::Shut, Objective::Target(9)] {
        let solver = solve(rules, objective);
        let exact: Vec<_> = rules.boxes().map(|open| solver.exact_value(open).unwrap()).collect();
        let mut ties = 0;
        for (open, total) in rules.boxes().flat_map(|open| (2..=12).map(move |total| (open, total))) {
            let ranked = solver.rank_moves(open, total).unwrap();
            let fraction = |choice: &Choice| match choice.action {
                Action::Shut(shut) => &exact[rules.index(open.without(shut)).unwrap()],
                other => panic!("{other} is no move"),
            };
            assert!(ranked.iter().all(|choice| choice.best == (fraction(choice) == fraction(&ranked[0]))), "{open:?}");
            for pair in ranked.windows(2).filter(|pair| fraction(&pair[0]) == fraction(&pair[1])) {
                assert!(pair[0].action < pair[1].action, "a tie goes to the first: {pair:?}");
                ties += 1;
            }
        }
        assert!(ties > 0 || *solver.objective() == Objective::Score);
    }
}

#[test]
fn ties_are_relative_with_no_absolute_floor() {
    let rules = Rules::default();
    let flat = solve(rules, Objective::payoff(&rules, |_| 0.1));
    let dice = flat.rank_dice(tiles(&[1, 2, 3])).unwrap();
    assert_eq!(actions(&dice), [Action::Roll(1), Action::Roll(2)]);
    assert!(dice.iter().all(|choice| choice.best && choice.loss == 0.0));
    let tiny = solve(rules, Objective::payoff(&rules, |open| 1e-200 * f64::from(open.sum())));
    assert_eq!(tiny.rank_moves(rules.tiles(), 8).unwrap().iter().filter(|choice| choice.best).count(), 1);
}

#[test]
fn an_optional_single_die_is_not_forced() {
    let (solver, open) = (solve(Rules::default(), Objective::Shut), tiles(&[5, 6]));
    let ranked = solver.rank_dice(open).unwrap();
    // Two dice: an 11, or a 5 (4 ways) or a 6 (5 ways) and then the other tile with one die.
    assert_eq!(actions(&ranked), [Action::Roll(2), Action::Roll(1)]);
    assert_close(ranked[0].value, 2.0 / 36.0 + 9.0 / 36.0 / 6.0, 1e-15, &ranked);
    let forced = solve(rules(r#"{"one_die_forced": true}"#), Objective::Shut);
    assert_eq!(forced.exact_value(open).unwrap().to_string(), "1/18");
}

#[test]
fn progress_rises_to_one_on_the_calling_thread() {
    for (count, threads) in [(1, 1), (9, 2), (18, 1), (18, 2)] {
        let (rules, caller) = (Rules::builder().tile_count(count).build().unwrap(), std::thread::current().id());
        let mut reports = Vec::new();
        let record = |done| {
            assert_eq!(std::thread::current().id(), caller);
            reports.push(done);
            ControlFlow::Continue(())
        };
        Solver::with(rules, Objective::Score, &mut Work::new().threads(threads).progress(record)).unwrap();
        assert!(reports.is_sorted() && reports[0] >= 0.0 && reports.last() == Some(&1.0), "{reports:?}");
        assert!(count < 18 || reports.len() > 3, "{reports:?}");
    }
}

#[test]
fn cancelling_stops_at_once() {
    for (threads, stop_at) in [(1, 1), (1, 3), (2, 1), (2, 3)] {
        let mut calls = 0;
        let cancel = |_| {
            calls += 1;
            if calls < stop_at { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let large = rules(r#"{"tiles": 18, "dice": 3}"#);
        let result = Solver::with(large, Objective::Score, &mut Work::new().threads(threads).progress(cancel));
        assert_refused(result, Cancelled, "cancelled");
        assert_eq!(calls, stop_at);
    }
}

#[test]
fn bad_questions_are_refused() {
    let classic = Rules::default();
    let with = |objective| Solver::with(classic, objective, &mut Work::new());
    for (bad, cause) in [(f64::NAN, "NaN"), (f64::INFINITY, "too large"), (-f64::MAX, "too large")] {
        let payoff = |open: Tiles| if open == tiles(&[2, 7]) { bad } else { 0.0 };
        assert_refused(with(Objective::payoff(&classic, payoff)), InvalidArgument, cause);
    }
    assert_refused(with(Objective::Payoff([0.0; 3].into())), InvalidArgument, "512");
    assert_refused("luck".parse::<Objective>(), InvalidArgument, "luck");
    let solver = Solver::new(classic).unwrap();
    assert_refused(solver.value(tiles(&[10])), InvalidTiles, "10");
    assert_refused(solver.exact_value(tiles(&[10])), InvalidTiles, "10");
    assert_refused(solver.rank_dice(tiles(&[10])), InvalidTiles, "10");
    assert_refused(solver.rank_moves(tiles(&[1]), 13), InvalidRoll, "13");
    assert_refused(solver.rank_moves(tiles(&[1]), faces(&[7, 1])), InvalidRoll, "7");
    let other = rules(r#"{"tiles": 17}"#);
    assert_refused(solver.hint(&Position::start(other, Format::SOLO)), InvalidPosition, "other rules");
    assert_refused(Solver::new(other).unwrap().exact_value(other.tiles()), TooLarge, "16");
}

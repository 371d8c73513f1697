//! A solver's table against the naive rules and solver.

use shutthebox::{Action, Objective, Solver, TableRow, Throw, Work};

use crate::common::naive::{NaiveRules, sum};
use crate::common::random::Random;
use crate::common::{assert_close, faces, rules, tiles};
use crate::solver::objectives;

/// Every roll that a box can get, once, with faces that stand for it.
fn rolls(naive: &NaiveRules, open: &[u8]) -> Vec<(Throw, Vec<u8>)> {
    let mut rolls: Vec<(Throw, Vec<u8>)> = Vec::new();
    for dice in naive.dice_options(open) {
        let mut outcomes = naive.outcomes(dice);
        outcomes.sort_by_key(|(roll, _)| sum(roll));
        for (roll, _) in outcomes {
            let throw = if naive.faces_matter() { faces(&roll).into() } else { sum(&roll).into() };
            if rolls.iter().all(|(earlier, _)| *earlier != throw) {
                rolls.push((throw, roll));
            }
        }
    }
    rolls
}

#[test]
fn the_table_has_every_roll_once_with_the_naive_solvers_value() {
    for seed in 0..80 {
        let mut random = Random(seed);
        let naive = random.naive_rules(1..=6);
        let rules = naive.build();
        for (objective, payoffs, maximise) in objectives(&naive, &mut random) {
            let (solver, values) =
                (Solver::with(rules, objective, &mut Work::new()).unwrap(), naive.solve(&payoffs, maximise));
            let value_of = |open| values[rules.index(open).unwrap()];
            let check = |row: TableRow, expected: f64| {
                assert_close(row.value.unwrap(), expected, 1e-12 * expected.abs().max(125.0), &(&naive, row));
            };
            let mut rows = solver.table();
            for open in &naive.boxes()[1..] {
                let (left, row) = (rows.len(), rows.next().unwrap());
                assert_eq!((row.open, row.roll, rows.len()), (tiles(open), None, left - 1));
                assert_eq!(row.action, Some(solver.rank_dice(row.open).unwrap()[0].action));
                check(row, value_of(row.open));
                for (throw, roll) in rolls(&naive, open) {
                    let row = rows.next().unwrap();
                    assert_eq!((row.open, row.roll), (tiles(open), Some(throw)), "{naive:?}");
                    let hinted = solver.rank_moves(row.open, throw).unwrap().first().map(|it| (it.action, it.value));
                    assert_eq!((row.action, row.value), hinted.unzip());
                    let moves = naive.legal_moves(open, &roll);
                    let after = moves.iter().map(|shut| value_of(row.open.without(tiles(shut))));
                    match after.reduce(if maximise { f64::max } else { f64::min }) {
                        Some(best) => check(row, best),
                        None => assert_eq!(row.action, None),
                    }
                }
            }
            assert_eq!((rows.len(), rows.next()), (0, None));
        }
    }
}

#[test]
fn parts_make_up_the_table() {
    let solver = Solver::with(rules(r#"{"tiles": [1, 2, 5, 7]}"#), Objective::Shut, &mut Work::new()).unwrap();
    let parts = [0..1, 1..6, 6..6, 6..usize::MAX, 16..20].map(|boxes| solver.table_part(boxes));
    assert_eq!(parts.each_ref().map(ExactSizeIterator::len), [0, 5 * 13, 0, 2 * 13 + 8 * 12, 0]);
    assert!(parts.into_iter().flatten().eq(solver.table()));
    let last = solver.table().last().unwrap();
    assert_eq!((last.roll, last.action), (Some(Throw::Total(12)), Some(Action::Shut(tiles(&[5, 7])))));
}

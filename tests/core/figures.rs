//! Published and independently computed answers.

use shutthebox::{Objective, Rules, Solver, Work};

use crate::common::assert_close;
use crate::common::figures::{assert_as_printed, figures};

fn check(rules: Rules, objective: Objective, printed: &str) {
    let solver = Solver::with(rules, objective, &mut Work::new()).unwrap();
    assert_as_printed(solver.value(rules.tiles()).unwrap(), printed);
    if printed.contains('/') {
        assert_eq!(solver.exact_value(rules.tiles()).unwrap().to_string(), printed, "{rules:?}");
    }
}

#[test]
fn expected_scores_and_shut_probabilities() {
    for section in ["published", "best_turn", "own_rules"] {
        for (field, objective) in [("expected_score", Objective::Score), ("shut_probability", Objective::Shut)] {
            for (rules, entry) in figures(section, field) {
                check(rules, objective.clone(), entry[field].as_str().unwrap());
            }
        }
    }
}

#[test]
fn chances_of_a_target() {
    for (rules, entry) in figures("target", "probability") {
        check(rules, Objective::Target(entry["target"].as_u64().unwrap()), entry["probability"].as_str().unwrap());
    }
}

#[test]
fn payoffs_give_the_published_equity_of_one_round() {
    for (rules, entry) in figures("published", "one_round_equity") {
        let value = |objective| Solver::with(rules, objective, &mut Work::new()).unwrap().value(rules.tiles()).unwrap();
        let score = |open| rules.score(open).unwrap();
        let equity_after = |first| value(Objective::payoff(&rules, |open| (score(open).cmp(&first) as i8).into()));
        // On a scale from -1 to 1. Shutting the box wins at once.
        let equities: Vec<f64> = (0..=45).map(|first| if first == 0 { 1.0 } else { equity_after(first) }).collect();
        let equity = -value(Objective::payoff(&rules, |open| -equities[score(open) as usize]));
        assert_as_printed((equity + 1.0) / 2.0, entry["one_round_equity"].as_str().unwrap());
    }
}

/// The benchmark checks the figure for 24 tiles.
#[test]
fn large_boxes_up_to_twenty_tiles() {
    let mut large = figures("large", "expected_score");
    large.retain(|(rules, _)| rules.tiles().len() <= 20);
    assert_eq!(large.len(), 2);
    for (rules, entry) in large {
        let expected = entry["expected_score"].as_f64().unwrap();
        assert_close(Solver::new(rules).unwrap().value(rules.tiles()).unwrap(), expected, 1e-9 * expected, &rules);
    }
}

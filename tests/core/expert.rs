//! How strong the expert is, and what its skill does.

use std::sync::Arc;

use serde_json::{Value, json};
use shutthebox::ErrorCode::*;
use shutthebox::{
    Advisor, Bot, Estimate, Format, Level, MatchSolver, Objective, Preset, Rules, Solver, Strategy, Work, evaluate,
    evaluate_match, simulate_match,
};

use crate::common::expectimax::bot;
use crate::common::figures::easy_score;
use crate::common::random::Random;
use crate::common::{assert_close, assert_refused, replayed, rounds_with, rules};
use crate::matches::{start_value, tiny_matches};

/// 0.2 points of share.
const MOST_GAIN: f64 = 0.002;

/// The most that a best reply gains in any seat at a table of experts.
fn gain_of_best_reply(rules: Rules, format: Format) -> f64 {
    let (expert, work) = (Arc::new(bot(Level::Expert, rules, format)), &mut Work::new());
    let shares =
        evaluate_match(&vec![&*expert as &dyn Strategy; format.players().into()], rules, format, work).unwrap();
    let gain = |seat: u8| {
        let reply = MatchSolver::best_reply(rules, format, expert.clone(), seat, work).unwrap();
        start_value(&reply) - shares.shares()[usize::from(seat)]
    };
    (0..format.players()).map(gain).fold(0.0, f64::max)
}

#[test]
fn a_best_reply_gains_next_to_nothing_in_small_matches() {
    let larger =
        (0..).map(|seed| Random(seed).small_match()).filter(|&(rules, format)| Advisor::is_exact_for(rules, format));
    for (rules, format) in tiny_matches(40).map(|(game, _)| game.built).chain(larger.take(15)) {
        assert_close(gain_of_best_reply(rules, format), 0.0, MOST_GAIN, &(rules, format));
    }
}

/// The rules with these options and the fewest tiles at which the expert no longer plays perfectly.
fn smallest_unsolved(mut options: Value, format: Format) -> Rules {
    let mut with_tiles = |tiles: u8| {
        options["tiles"] = tiles.into();
        rules(&options.to_string())
    };
    (1..).map(&mut with_tiles).find(|&rules| !Advisor::is_exact_for(rules, format)).unwrap()
}

fn assert_hard_to_exploit(rules: Rules, format: Format) {
    let gain = gain_of_best_reply(rules, format);
    println!("a best reply gains {:.4} points in {format}; {}", 100.0 * gain, rules.to_json());
    assert_close(gain, 0.0, MOST_GAIN, &(rules, format));
}

#[test]
fn a_best_reply_gains_little_where_it_is_not_exact() {
    for (scoring, count, players) in [("digits", 2, 2), ("count", 3, 3)] {
        let format = Format::rounds(count, players, true).unwrap();
        assert_hard_to_exploit(smallest_unsolved(json!({"scoring": scoring}), format), format);
    }
}

#[test]
#[ignore = "long"]
fn a_best_reply_gains_little_in_each_kind_of_match_where_it_is_not_exact() {
    let rounds = |count, players| Format::rounds(count, players, true).unwrap();
    for (options, format) in [
        (json!({}), rounds(1, 4)),
        (json!({}), rounds_with(json!({"limit": 30, "shut_wins": false}))),
        (json!({"scoring": "count"}), rounds(2, 4)),
        (json!({"scoring": "count"}), rounds_with(json!({"limit": 8, "players": 3, "knockout": true}))),
        (json!({"scoring": "digits"}), rounds(1, 2)),
        (json!({"scoring": "digits"}), rounds(1, 4)),
        (json!({"scoring": "digits"}), Format::DUEL),
    ] {
        assert_hard_to_exploit(smallest_unsolved(options, format), format);
    }
}

#[test]
#[ignore = "long"]
fn a_best_reply_gains_little_in_random_matches_where_it_is_not_exact() {
    let any_match = |mut random: Random| {
        let rules = random.rules(5..=9);
        (rules, random.match_format(rules))
    };
    let is_just_too_large = |&(rules, format): &(Rules, Format)| {
        !Advisor::is_exact_for(rules, format)
            && Estimate::of_match_solver(&rules, format).is_ok_and(|it| it.seconds < 0.6)
    };
    let matches = || (0..).map(Random).map(any_match).filter(is_just_too_large);
    let on_two_rows = matches().find(|(rules, _)| rules.back_row().is_some());
    matches().take(10).chain(on_two_rows).for_each(|(rules, format)| assert_hard_to_exploit(rules, format));
}

/// Asserts that the expert's share of five rounds of digits, over both seats, is three standard errors above a half.
fn assert_beats_at_digits(rival: &dyn Strategy, games_a_seat: u64) {
    let (rules, format) = (Rules::preset(Preset::Digits), Format::ROUNDS);
    let expert = bot(Level::Expert, rules, format);
    let run = |seats: [&dyn Strategy; 2], seed| {
        simulate_match(&seats, rules, format, seed, 0..games_a_seat, &mut Work::new()).unwrap()
    };
    let (first, second) = (run([&expert, rival], 1), run([rival, &expert], 2));
    let share = (first.shares()[0] + second.shares()[1]) / 2.0;
    let error = first.standard_error().hypot(second.standard_error()) / 2.0;
    println!("five rounds of digits against {}: {share:.4} with a standard error of {error:.4}", rival.name());
    assert!(share - 3.0 * error > 0.5);
}

#[test]
fn it_beats_the_weaker_bots_in_five_rounds_of_digits() {
    for (level, games) in [(Level::Easy, 100), (Level::Greedy, 300), (Level::Hard, 400)] {
        assert_beats_at_digits(&bot(level, Rules::preset(Preset::Digits), Format::ROUNDS), games);
    }
}

#[test]
#[ignore = "long"]
fn it_beats_medium_in_five_rounds_of_digits() {
    assert_beats_at_digits(&bot(Level::Medium, Rules::preset(Preset::Digits), Format::ROUNDS), 2000);
}

#[test]
#[ignore = "long"]
fn it_beats_the_solver_for_a_shut_box_in_five_rounds_of_digits() {
    let rules = Rules::preset(Preset::Digits);
    assert_beats_at_digits(&Solver::with(rules, Objective::Shut, &mut Work::new()).unwrap(), 12_000);
}

fn of_rising_skill(rules: Rules, format: Format) -> impl Iterator<Item = Bot> {
    let expert = bot(Level::Expert, rules, format);
    [0.0, 0.05, 0.2, 0.4, 0.6, 0.8, 0.95, 1.0].into_iter().map(move |skill| expert.clone().with_skill(skill).unwrap())
}

#[test]
fn alone_a_higher_skill_never_scores_worse() {
    let scores = |rules| -> Vec<f64> {
        let score = |bot: Bot| evaluate(&bot, rules, &mut Work::new()).unwrap().expected_score;
        of_rising_skill(rules, Format::SOLO).map(score).collect()
    };
    for rules in Preset::ALL.iter().map(|&it| Rules::preset(it)).filter(|it| it.box_count() <= 1 << 10) {
        assert!(scores(rules).is_sorted_by(|lower, higher| lower > higher), "{rules:?}: {:?}", scores(rules));
    }
    for rules in (0..60).map(|seed| Random(seed).rules(3..=8)) {
        assert!(
            scores(rules).is_sorted_by(|lower, higher| lower * (1.0 + 1e-12) >= *higher),
            "{rules:?}: {:?}",
            scores(rules)
        );
    }
    assert_close(scores(Rules::default())[0], easy_score(), 1e-9, &"a skill of 0");
}

#[test]
fn in_a_match_a_higher_skill_never_wins_less() {
    let (six, digits) = (rules(r#"{"tiles": 6}"#), rules(r#"{"tiles": 6, "scoring": "digits"}"#));
    let one_round = Format::rounds(1, 2, true).unwrap();
    for (rules, format, seat) in [
        (six, Format::rounds(3, 2, true).unwrap(), 1),
        (six, rounds_with(json!({"limit": 12, "shut_wins": false})), 0),
        (six, Format::rounds(1, 4, true).unwrap(), 2),
        (six, Format::DUEL, 0),
        (digits, Format::DUEL, 1),
        (smallest_unsolved(json!({"scoring": "digits"}), one_round), one_round, 0),
    ] {
        let hard = bot(Level::Hard, rules, format);
        let share = |expert: Bot| {
            let mut seats = vec![&hard as &dyn Strategy; format.players().into()];
            seats[seat] = &expert;
            evaluate_match(&seats, rules, format, &mut Work::new()).unwrap().shares()[seat]
        };
        let shares: Vec<_> = of_rising_skill(rules, format).map(share).collect();
        assert!(shares.is_sorted_by(|lower, higher| lower < higher), "{rules:?} {format}: {shares:?}");
    }
}

#[test]
fn a_skill_of_0_plays_the_games_of_easy_and_of_1_those_of_the_advisor() {
    for mut random in (0..30).map(Random) {
        let (rules, format) = random.naive_game(7).built;
        let played = |by: &dyn Strategy| replayed(&vec![by; format.players().into()], rules, format, 1, 2);
        let expert = bot(Level::Expert, rules, format);
        assert_eq!(played(&expert), played(&Advisor::new(rules, format).unwrap()));
        assert_eq!(played(&expert.with_skill(0.0).unwrap()), played(&bot(Level::Easy, rules, format)));
    }
}

#[test]
fn a_skill_is_from_0_to_1_and_the_experts_alone() {
    let [hard, expert] = [Level::Hard, Level::Expert].map(|level| bot(level, Rules::default(), Format::SOLO));
    assert_eq!((hard.skill(), expert.skill()), (None, Some(1.0)));
    assert_refused(hard.with_skill(1.0), InvalidArgument, "only the expert");
    for skill in [-0.1, 1.1, f64::NAN, f64::INFINITY] {
        assert_refused(expert.clone().with_skill(skill), InvalidArgument, "from 0 to 1");
    }
}

//! `answers`, `points` and `handicap`, beyond what the property tests draw: presets, limits and refusals.

use serde_json::json;
use shutthebox::ErrorCode::{IllegalMove, InvalidFormat, InvalidRules};
use shutthebox::{Answer, Format, Game, Level, Preset, Reason, Rules, Solver, Work, simulate};

use crate::common::expectimax::bot;
use crate::common::figures::figures;
use crate::common::{assert_refused, faces, rounds_with, rules, tiles};

#[test]
fn the_presets_are_the_tables_of_the_known_answers() {
    let presets = figures("own_rules", "preset");
    assert_eq!(presets.len(), 2);
    for (written_out, entry) in presets {
        let preset = Rules::preset(entry["preset"].as_str().unwrap().parse().unwrap());
        for roll in preset.distinct_rolls() {
            assert_eq!(
                *preset.legal_moves(preset.tiles(), roll).unwrap(),
                *written_out.legal_moves(preset.tiles(), roll).unwrap()
            );
        }
        let exact = Solver::new(preset).unwrap().exact_value(preset.tiles()).unwrap();
        assert_eq!(exact.to_string(), entry["expected_score"]);
    }
}

#[test]
fn the_names_of_rule_sheets_find_their_preset() {
    let named = [
        ("Thai", Preset::Jackpot),
        ("golf", Preset::Classic),
        ("Missionary", Preset::TileCount),
        ("digital", Preset::Digits),
        ("Even Stevens", Preset::Evens),
        ("Against all odds", Preset::Odds),
        ("The 300", Preset::ThreeHundred),
    ];
    named.into_iter().for_each(|(name, preset)| assert_eq!(name.parse(), Ok(preset)));
}

#[test]
fn built_in_rules_that_are_written_out_play_the_same_games() {
    let built_in = Rules::preset(Preset::FullHouse);
    let by_total = built_in.distinct_rolls().into_iter().map(|it| (it.to_vec(), [Answer::Total(it.total().into())]));
    let written_out = built_in.to_builder().answers(by_total).build().unwrap();
    for level in [Level::Easy, Level::Greedy, Level::Hard] {
        let mean =
            |rules| simulate(&bot(level, rules, Format::SOLO), rules, 1, 0..50_000, &mut Work::new()).unwrap().mean();
        assert_eq!(mean(written_out), mean(built_in));
    }
}

#[test]
fn the_limits_leave_room_for_arithmetic_with_twelve_tiles() {
    let twelve = Rules::preset(Preset::Arithmetic).to_builder().tile_count(12).build().unwrap();
    let moves = twelve.distinct_rolls().into_iter().map(|roll| twelve.legal_moves(twelve.tiles(), roll).unwrap().len());
    assert_eq!(moves.max(), Some(137));
}

#[test]
fn a_bad_table_is_refused_with_the_roll_and_the_cause() {
    let cases = [
        (json!({"answers": {"2+7": [9]}}), "[2, 7]", "7"),
        (json!({"answers": {"1+2+3": [6]}}), "[1, 2, 3]", "2 dice"),
        (json!({"answers": {"1+2": [3], "2+1": [3]}}), "[2, 1]", "twice"),
        (json!({"answers": {"3+3": [-6]}}), "[3, 3]", "-6"),
        (json!({"answers": {"3+3": [[]]}}), "[3, 3]", "at least one tile"),
        (json!({"answers": {"3+3": [[2, 2]]}}), "[3, 3]", "2"),
        (json!({"answers": {"3+3": ["six"]}}), "3+3", "whole number or a list"),
        (json!({"tiles": 24, "answers": {"6+6": [100]}}), "[6, 6]", "more than 256 moves"),
        (json!({"back_row": "same", "answers": {"6+6": [1]}}), "answers", "one row"),
        (json!({"points": {"10": 3}}), "points", "tile 10"),
        (json!({"points": {"9": 0}}), "from 1", "not 0"),
        (json!({"scoring": "count", "points": {"9": 20}}), "points", "sum scoring"),
    ];
    for (given, place, cause) in cases {
        assert_refused(Rules::from_json(&given.to_string()), InvalidRules, place);
        assert_refused(Rules::from_json(&given.to_string()), InvalidRules, cause);
    }
}

#[test]
fn a_move_that_is_no_answer_is_refused_with_its_reason() {
    let mut game = Game::new(rules(r#"{"answers": {"2+5": [3, [9]]}}"#), Format::SOLO, 0);
    game.roll_faces(faces(&[5, 2])).unwrap();
    let error = game.shut(tiles(&[7])).unwrap_err();
    assert_eq!((error.code(), error.reason()), (IllegalMove, Some(Reason::NotAnAnswer)));
    game.shut(tiles(&[1, 2])).unwrap();
}

#[test]
fn a_handicap_has_a_total_below_the_limit_for_each_seat() {
    assert_eq!(Game::new(Rules::default(), rounds_with(json!({"handicap": [5, 0]})), 0).scores(), [5, 0]);
    assert_eq!(rounds_with(json!({"handicap": [0, 0]})), Format::ROUNDS);
    let with = |totals: &[i64]| Format::ROUNDS.to_builder().limit(Some(45)).handicap(totals.iter().copied()).build();
    assert_refused(with(&[5]), InvalidFormat, "each of the 2 seats");
    assert_refused(with(&[0, 0, 0]), InvalidFormat, "each of the 2 seats");
    assert_refused(with(&[45, 0]), InvalidFormat, "below the limit of 45");
    assert_refused(with(&[-1, 0]), InvalidFormat, "not -1");
    assert_refused(Format::DUEL.to_builder().handicap([5, 0]).build(), InvalidFormat, "handicap");
}

#[test]
fn a_bare_total_is_refused_for_the_answers_and_not_for_the_rule_of_moves() {
    let rules = Rules::preset(Preset::Arithmetic);
    assert_refused(rules.legal_moves(rules.tiles(), 8), shutthebox::ErrorCode::InvalidRoll, "under these answers");
}

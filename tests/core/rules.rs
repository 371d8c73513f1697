//! Moves, odds, scores and presets.

use std::collections::HashSet;

use shutthebox::ErrorCode::*;
use shutthebox::{Faces, Format, Preset, Rules, Tiles};

use crate::common::naive::sum;
use crate::common::random::Random;
use crate::common::{assert_refused, faces, rules, tiles};

fn moves(rules: &Rules, open: &[u8], roll: impl Into<shutthebox::Throw>) -> Vec<Vec<u8>> {
    rules.legal_moves(tiles(open), roll).unwrap().iter().map(|shut| shut.iter().collect()).collect()
}

#[test]
fn moves_dice_and_scores_match_the_naive_rules() {
    for seed in 0..500 {
        let mut random = Random(seed);
        let naive = random.naive_rules(1..=14);
        let rules = naive.build();
        assert_eq!(Rules::from_json(&rules.to_json()).unwrap(), rules);
        assert_eq!(rules.to_builder().build().unwrap(), rules);
        for _ in 0..20 {
            let open = random.open(&naive);
            assert_eq!(rules.in_view(tiles(&open)), Ok(tiles(&naive.in_view(&open))), "{open:?} {naive:?}");
            assert!(open.iter().all(|&tile| rules.number(tile) == Ok(naive.number(tile))), "{naive:?}");
            assert_eq!(rules.score(tiles(&open)).unwrap(), naive.score(&open), "{open:?} {naive:?}");
            assert_eq!(rules.dice_options(tiles(&open)).unwrap(), naive.dice_options(&open), "{open:?} {naive:?}");
            for dice in naive.dice_options(&open) {
                let roll = random.roll(dice, naive.sides);
                let expected = naive.legal_moves(&open, &roll);
                assert_eq!(moves(&rules, &open, faces(&roll)), expected, "{open:?} {roll:?} {naive:?}");
                assert!(naive.faces_matter() || moves(&rules, &open, sum(&roll)) == expected);
            }
        }
    }
}

#[test]
fn odds_and_indices_match_the_naive_rules() {
    for seed in 0..200 {
        let naive = Random(seed).naive_rules(1..=8);
        let (rules, rolls) = (naive.build(), naive.rolls(naive.dice));
        let sorted = |roll: &[u8]| {
            let mut roll = roll.to_vec();
            roll.sort_unstable();
            roll
        };
        let class = |roll: &[u8]| if naive.faces_matter() { sorted(roll) } else { vec![sum(roll) as u8] };
        let outcomes = rules.rolls(naive.dice).unwrap();
        assert_eq!(outcomes.iter().map(|outcome| outcome.ways as usize).sum::<usize>(), rolls.len());
        for outcome in outcomes {
            let ways = rolls.iter().filter(|roll| class(roll) == class(&outcome.faces)).count();
            assert_eq!((outcome.ways as usize, outcome.probability), (ways, ways as f64 / rolls.len() as f64));
        }
        assert!(rules.boxes().eq(naive.boxes().iter().map(|open| tiles(open))));
        assert!(rules.boxes().enumerate().all(|(at, open)| rules.index(open) == Ok(at)));
    }
}

#[test]
fn moves_come_in_canonical_order() {
    let expected: [&[u8]; 6] = [&[8], &[1, 7], &[2, 6], &[3, 5], &[1, 2, 5], &[1, 3, 4]];
    assert_eq!(moves(&Rules::default(), &[1, 2, 3, 4, 5, 6, 7, 8, 9], 8), expected);
}

#[test]
fn the_longest_list_of_moves_is_complete() {
    let rules = Rules::preset(Preset::ThreeHundred);
    // 24 has 122 partitions into distinct parts.
    assert_eq!(rules.legal_moves(rules.tiles(), 24).unwrap().len(), 122);
}

#[test]
fn two_rows_have_at_most_106_moves_and_no_tile_shut_behind_an_open_one() {
    let rules = rules(r#"{"tiles": 12, "back_row": "reversed"}"#);
    let most = rules.boxes().step_by(7).map(|open| rules.legal_moves(open, 12).unwrap().len()).max();
    assert!(most.is_some_and(|most| (50..=106).contains(&most)), "{most:?}");
    assert_refused(rules.score(tiles(&[1, 13])), InvalidTiles, "back 12");
}

/// From logged ten-tile games.
#[test]
fn one_die_can_be_allowed_with_the_ten_still_open() {
    let open = tiles(&[1, 2, 10]);
    assert_eq!(rules(r#"{"tiles": 10, "one_die_after": [7, 8, 9]}"#).dice_options(open).unwrap(), [1, 2]);
    assert_eq!(Rules::preset(Preset::Ten).dice_options(open).unwrap(), [2]);
}

#[test]
fn an_option_that_restates_the_default_gives_equal_rules() {
    assert_eq!(rules(r#"{"one_die": "low_total", "one_die_limit": 6}"#), rules(r#"{"one_die": "low_total"}"#));
    for json in
        [r#"{"one_die_after": [9, 8, 7]}"#, r#"{"one_die_after": []}"#, r#"{"front_weight": 1, "back_row": null}"#]
    {
        assert_eq!((rules(json), rules(json).describe()), (Rules::default(), Rules::default().describe()));
        assert_eq!(HashSet::from([rules(json), Rules::default()]).len(), 1);
        assert!(rules(json).cmp(&Rules::default()).is_eq());
    }
}

#[test]
fn a_one_die_roll_of_one_is_legal() {
    assert_eq!(moves(&Rules::default(), &[1, 2], 1), [[1]]);
    assert_eq!(moves(&Rules::default(), &[1, 2], faces(&[1])), [[1]]);
}

#[test]
fn two_three_four_can_answer_a_five() {
    assert_eq!(moves(&Rules::default(), &[2, 3, 4], 5), [[2, 3]]);
}

#[test]
fn no_tile_is_used_twice() {
    assert!(moves(&Rules::default(), &[4, 5, 6], faces(&[4, 4])).is_empty());
    assert_eq!(moves(&Rules::preset(Preset::Jackpot), &[3, 6], faces(&[3, 3])), [[6], [3]]);
}

#[test]
fn totals_follow_the_odds_of_real_dice() {
    let odds: Vec<_> = Rules::default().rolls(2).unwrap().iter().map(|roll| (roll.total, roll.ways)).collect();
    assert_eq!(odds, (2..).zip([1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]).take(11).collect::<Vec<_>>());
}

#[test]
fn a_full_twelve_tile_box_reads_as_fifteen_digits() {
    let rules = rules(r#"{"tiles": 12, "scoring": "digits"}"#);
    assert_eq!(rules.score(rules.tiles()), Ok(123_456_789_101_112));
}

#[test]
fn presets_differ_from_the_defaults_as_documented() {
    let presets = [
        ("classic", r#"{"tiles": [9, 8, 7, 6, 5, 4, 3, 2, 1]}"#),
        ("full_house", r#"{"tiles": 12}"#),
        ("digits", r#"{"scoring": "digits"}"#),
        ("Tile-Count", r#"{"scoring": "count", "one_die": "low_total"}"#),
        ("two_tiles", r#"{"max_tiles": 2}"#),
        ("jackpot", r#"{"moves": "face_or_sum", "one_die": "never"}"#),
        ("three_down", r#"{"tiles": [4, 5, 6, 7, 8, 9]}"#),
        ("odds", r#"{"tiles": [1, 3, 5, 7, 9]}"#),
        ("EVENS", r#"{"tiles": [2, 4, 6, 8]}"#),
        ("unlucky_seven", r#"{"losing_totals": [7]}"#),
        ("twenty", r#"{"tiles": 20, "dice": 4}"#),
        ("three_hundred", r#"{"tiles": 24, "dice": 4}"#),
        ("ten", r#"{"tiles": 10}"#),
        ("two_to_go", r#"{"first_tile": 2}"#),
        ("three_to_go", r#"{"first_tile": 3}"#),
        ("double_shutter", r#"{"back_row": "reversed", "front_weight": 2, "one_die": "low_total"}"#),
    ];
    // own_rules.rs has those that are tables.
    assert_eq!(presets.len(), Preset::ALL.iter().filter(|&&it| Rules::preset(it).answers().is_empty()).count());
    for (name, json) in presets {
        assert_eq!(Rules::preset(name.parse().unwrap()), rules(json), "{name}");
    }
    assert_refused("huge".parse::<Preset>(), InvalidRules, "classic");
}

#[test]
fn numbers_out_of_range_are_refused_everywhere() {
    let (classic, builder) = (Rules::default(), Rules::builder);
    // 257 and 2^32 + 2 would pass if they were narrowed before the check.
    for bad in [0, -1, 51, 257, (1 << 32) + 2, i64::MAX, i64::MIN] {
        let cause = &bad.to_string();
        for (field, wrong) in [
            ("tiles", builder().tile_count(bad)),
            ("tiles", builder().tiles([1, bad])),
            ("dice", builder().dice(bad)),
            ("sides", builder().sides(bad)),
            ("max_tiles", builder().max_tiles(Some(bad))),
            ("losing total", builder().losing_totals([bad])),
        ] {
            assert_refused(wrong.build(), InvalidRules, field);
        }
        assert_refused(Tiles::new([bad]), InvalidTiles, cause);
        assert_refused(Faces::new([bad]), InvalidRoll, cause);
        assert_refused(classic.legal_moves(classic.tiles(), bad), InvalidRoll, cause);
        assert_refused(classic.rolls(bad), InvalidRoll, cause);
        assert_refused(Format::rounds(bad, 2, true), InvalidFormat, "rounds");
        assert_refused(Format::rounds(5, bad, true), InvalidFormat, "players");
    }
}

#[test]
fn bad_rules_tiles_and_rolls_are_refused() {
    for (json, cause) in [
        (r#"{"tiles": 25}"#, "25"),
        (r#"{"tiles": 2.5}"#, "2.5"),
        (r#"{"tiles": true}"#, "true"),
        (r#"{"tiles": 1180591620717411303424}"#, "tiles"),
        (r#"{"tiles": []}"#, "at least one"),
        (r#"{"tiles": [3, 3]}"#, "twice"),
        (r#"{"tiles": 13, "scoring": "digits"}"#, "12"),
        (r#"{"dice": 4, "sides": 7}"#, "24"),
        (r#"{"sides": 1}"#, "sides"),
        (r#"{"losing_totals": [13]}"#, "13"),
        (r#"{"losing_totals": [7, 7]}"#, "twice"),
        (r#"{"scoring": "golf"}"#, "golf"),
        (r#"{"colour": 1}"#, "colour"),
        (r#"{"one_die_after": [10]}"#, "10"),
        (r#"{"one_die_after": [9], "one_die": "never"}"#, "high_shut"),
        (r#"{"one_die_limit": 3}"#, "low_total"),
        (r#"{"first_tile": 10}"#, "first_tile"),
        (r#"{"front_weight": 2}"#, "back_row"),
        (r#"{"back_row": "same", "front_weight": 10}"#, "10"),
        (r#"{"back_row": "same", "tiles": 13}"#, "12"),
        (r#"{"back_row": "same", "tiles": [1, 3]}"#, "1 to n"),
        (r#"{"back_row": "same", "scoring": "digits"}"#, "digits"),
        (r#"{"back_row": "same", "moves": "face_or_sum"}"#, "face_or_sum"),
        (r#"{"back_row": "same", "dice": 3}"#, "12"),
    ] {
        assert_refused(Rules::from_json(json), InvalidRules, cause);
    }
    assert_refused(Tiles::new([25]), InvalidTiles, "25");
    assert_refused(Tiles::new([4, 4]), InvalidTiles, "twice");
    assert_refused(Faces::new([1; 5]), InvalidRoll, "at most 4");
    assert_refused(Faces::new([1; 0]), InvalidRoll, "at least one");
    assert_refused(Rules::preset(Preset::Odds).score(tiles(&[2])), InvalidTiles, "2");
    assert_refused(Rules::preset(Preset::Jackpot).legal_moves(tiles(&[5]), 5), InvalidRoll, "face_or_sum");
    assert_refused(rules(r#"{"one_die": "never"}"#).legal_moves(tiles(&[1]), 1), InvalidRoll, "total");
}

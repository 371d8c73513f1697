//! Games and positions as text, and positions as the keys of a search.

use std::collections::HashSet;

use serde_json::json;
use shutthebox::{Action, Format, Game, Position, Preset, Rules};

use crate::common::random::at_every_step;
use crate::common::{faces, rounds_with, tiles};

#[test]
fn a_match_shows_its_totals_its_box_and_its_sheet() {
    let mut game = Game::new(Rules::default(), rounds_with(json!({"limit": 100, "handicap": [5, 0]})), 0);
    for (roll, shut) in [([1, 1], &[2][..]), ([1, 1], &[]), ([3, 5], &[3, 5])] {
        game.roll_faces(faces(&roll)).unwrap();
        if !shut.is_empty() {
            game.shut(tiles(shut)).unwrap();
        }
    }
    let lines = [
        "Round 1, playing to 100. Totals: 48; 0",
        "[1][2] . [4] . [6][7][8][9]",
        "Seat 1 to roll",
        "",
        "Round   Seat 0   Seat 1",
        "Start        5        0",
        "1           43        -",
        "Total       48        0",
    ];
    assert_eq!(game.render(), lines.join("\n"));
}

#[test]
fn every_game_is_drawn_in_ascii_with_no_trailing_space() {
    at_every_step(100, |_, game, _| {
        let drawing = game.render();
        assert!(drawing.is_ascii() && drawing.lines().all(|line| line == line.trim_end()), "{drawing}");
        assert!(drawing.starts_with(&game.position().render()));
    });
}

#[test]
fn positions_are_one_key_if_the_rules_cannot_tell_their_rolls_apart() {
    let keys = |rules| {
        let after = |roll: [u8; 2]| Position::start(rules, Format::SOLO).apply(Action::Roll(2), Some(faces(&roll)));
        HashSet::from([[2, 6], [6, 2], [3, 5]].map(|roll| after(roll).unwrap())).len()
    };
    assert_eq!(
        [Rules::default(), Rules::preset(Preset::Jackpot), Rules::preset(Preset::Arithmetic)].map(keys),
        [1, 2, 2]
    );
}

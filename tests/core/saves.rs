//! Saving and loading.

use serde_json::{Value, json};
use shutthebox::ErrorCode::*;
use shutthebox::{Game, MAX_JSON_BYTES, Rules};

use crate::common::random::at_every_step;
use crate::common::{assert_refused, rounds_with};
use crate::game::played_out;

/// The save that the manual shows. Every later release must open it.
fn documented() -> &'static str {
    include_str!("../../docs/saves.md").split("```json\n").nth(1).unwrap().split("\n```").next().unwrap()
}

#[test]
fn a_loaded_game_is_the_same_and_goes_on_the_same() {
    at_every_step(200, |_, game, random| {
        let mut game = if random.one_in(4) { game.reseeded(u64::MAX) } else { game.clone() };
        game.meta_mut().set("seat \"0\"", "é\n🎲 [[[[[[[[[[[[[[[[[[[[ \\").unwrap();
        let loaded = Game::from_json(&game.to_json()).unwrap();
        assert_eq!(loaded, game);
        assert_eq!(played_out(loaded).to_json(), played_out(game).to_json());
    });
}

#[test]
fn the_documented_save_loads_and_is_written_back_unchanged() {
    let game = Game::from_json(documented()).unwrap();
    assert_eq!((game.seed(), game.history().len(), game.meta().get("seat0")), (7, 4, Some("human")));
    assert_eq!(game.to_json().parse::<Value>().unwrap(), documented().parse::<Value>().unwrap());
}

#[test]
fn a_count_left_out_beside_a_limit_is_five_rounds_only_before_version_3() {
    for (version, count, last_round) in [(2, Some(5), 5), (3, None, 10)] {
        // Every roll blocks, so each turn scores 24.
        let format = json!({"kind": "rounds", "limit": 240});
        let save = json!({"shutthebox": "game", "version": version, "rules": {"tiles": [24]}, "format": format, "seed": "7", "index": 0, "history": []});
        let game = Game::from_json(&save.to_string()).unwrap();
        assert_eq!((game.format().count(), Game::from_json(&game.to_json())), (count, Ok(game.clone())));
        assert_eq!(played_out(game).round(), last_round);
    }
}

#[test]
fn a_save_holds_300_000_classic_rolls_but_not_350_000() {
    let format = rounds_with(json!({"limit": 1_000_000_000, "shut_wins": false}));
    let mut game = Game::new(Rules::default(), format, 1);
    let mut saved_after = |rolls| {
        for _ in 0..rolls {
            game.roll().unwrap();
            game.legal_moves().first().copied().into_iter().for_each(|tiles| game.shut(tiles).unwrap());
        }
        (game.to_json(), *game.position())
    };
    let (save, position) = saved_after(300_000);
    assert_eq!(*Game::from_json(&save).unwrap().position(), position);
    assert_refused(Game::from_json(&saved_after(50_000).0).map(drop), TooLarge, "bytes");
}

#[test]
fn damage_is_refused_with_its_place() {
    let many_notes: serde_json::Map<_, _> = (0..65).map(|key| (key.to_string(), json!(""))).collect();
    for (pointer, damage, code, cause) in [
        ("/version", json!(4), NewerVersion, "4"),
        ("/version", json!("1"), InvalidSave, ""),
        ("/shutthebox", json!("records"), InvalidSave, "game"),
        ("/seed", json!("18446744073709551616"), InvalidSave, "seed"),
        ("/seed", json!(7), InvalidSave, "string"),
        ("/seed", json!("8"), InvalidSave, "history[0]"),
        ("/index", json!(1u64 << 53), InvalidSave, "index"),
        ("/rules/tiles", json!(25), InvalidSave, "25"),
        ("/format", json!({"kind": "duel", "players": 9}), InvalidSave, "players"),
        ("/history/0", json!({}), InvalidSave, "history[0]"),
        ("/history/0", json!({"shut": [1]}), InvalidSave, "roll first"),
        ("/history/0", json!({"rol": [1, 2]}), InvalidSave, "rol"),
        ("/history/1/shut", json!([1]), InvalidSave, "history[1]"),
        ("/history/1/shut", json!([1, 1]), InvalidSave, "twice"),
        ("/history/2/roll", json!([7, 1]), InvalidSave, "history[2]"),
        ("/meta", json!({"seat0": 1}), InvalidSave, "string"),
        ("/meta", many_notes.into(), InvalidSave, "64"),
    ] {
        let mut save: Value = documented().parse().unwrap();
        *save.pointer_mut(pointer).unwrap() = damage;
        assert_refused(Game::from_json(&save.to_string()), code, cause);
    }
    assert_refused(Game::from_json(&" ".repeat(MAX_JSON_BYTES + 1)), TooLarge, "bytes");
    assert_eq!(Game::from_json(&r#"{"a":"#.repeat(10_000)).unwrap_err().code(), TooLarge);
}

#[test]
fn no_cut_or_changed_byte_panics() {
    let save = documented();
    for at in 0..save.len() {
        assert_eq!(Game::from_json(&save[..at]).unwrap_err().code(), InvalidSave);
        for other in ["", "0", "9", "-", "\"", "[", "}", "\\", "\0", "é"] {
            match Game::from_json(&[&save[..at], other, &save[at + 1..]].concat()) {
                Ok(game) => assert_eq!(Game::from_json(&game.to_json()), Ok(game)),
                Err(error) => assert!(matches!(error.code(), InvalidSave | NewerVersion), "{error}"),
            }
        }
    }
}

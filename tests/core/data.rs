//! Plain data, and the reasons of errors. tests/python holds all data against the schema.

use serde_json::{Value, json};
use shutthebox::ErrorCode::*;
use shutthebox::{
    Action, Error, Format, Game, MAX_JSON_BYTES, MatchSolver, Position, Preset, Reason, Records, Rules, Sight, Solver,
    Work, evaluate, review, to_data,
};

use crate::callbacks::Dithering;
use crate::common::random::at_every_step;
use crate::common::{assert_refused, faces, rules, tiles};
use crate::game::played_out;

fn data(value: &impl serde::Serialize) -> Value {
    to_data(value).parse().unwrap()
}

#[test]
fn a_position_tells_all_that_a_client_needs_and_loads_again() {
    at_every_step(400, |naive, game, _| {
        let written = data(game.position());
        assert_eq!(Position::from_json(&game.position().to_json()), Ok(*game.position()));
        assert_eq!(Format::from_json(&written["format"].to_string()), Ok(game.format()));
        let actions = written["actions"].as_array().unwrap().iter();
        assert!(actions.map(|it| Action::from_json(&it.to_string()).unwrap()).eq(game.actions()));

        let [layout, numbers] =
            ["layout", "numbers"].map(|it| serde_json::from_value::<Vec<Vec<u8>>>(written[it].clone()).unwrap());
        assert_eq!(tiles(&layout.concat()), tiles(&naive.tiles));
        assert!(layout.concat().into_iter().map(|tile| naive.number(tile)).eq(numbers.concat()));
        let open: Vec<u8> = game.open().iter().collect();
        let foremost: Vec<u8> =
            layout.iter().filter_map(|column| column.iter().copied().find(|it| open.contains(it))).collect();
        assert_eq!(tiles(&foremost), tiles(&naive.in_view(&open)));
    });
}

#[test]
fn the_data_of_a_position_does_not_depend_on_the_seed() {
    let rolled = |seed| {
        let mut game = Game::new(Rules::default(), Format::DUEL, seed);
        game.roll_faces(faces(&[1, 2])).map(|_| data(game.position())).unwrap()
    };
    assert_eq!(rolled(1), rolled(2));
    assert_eq!(rolled(1)["actions"], json!([{"kind": "shut", "tiles": [3]}, {"kind": "shut", "tiles": [1, 2]}]));
}

#[test]
fn a_damaged_position_is_refused_with_its_place() {
    let whole = data(&Position::start(Rules::default(), Format::ROUNDS).roll(faces(&[1, 2])).unwrap());
    for (field, damage, cause) in [
        ("phase", json!("roll"), "phase"),
        ("open", json!([1]), "open"),
        ("winners", json!([0]), "winners"),
        ("layout", json!([[1]]), "layout"),
        ("numbers", json!([]), "numbers"),
        ("actions", json!([{"kind": "roll", "dice": 2}]), "actions"),
        ("actions", json!([{"kind": "shut", "dice": 2}]), "line 1 column"),
        ("player", json!(2), "seat"),
        ("round", json!(1u64 << 40), "round"),
        ("boxes", json!([[1, 2, 3]]), "boxes"),
        ("boxes", json!([[25], [1]]), "line 1 column"),
        ("scores", json!([-1, 0]), "score"),
        ("scores", json!(null), "line 1 column"),
        ("faces", json!([7, 1]), "face"),
        ("knocked_out", json!([false, true]), "knocked out"),
        ("seed", json!("7"), "seed"),
    ] {
        let mut damaged = whole.clone();
        damaged[field] = damage;
        let loaded = Position::from_json(&damaged.to_string());
        assert!(loaded.as_ref().is_err_and(|error| error.reason().is_some()), "{field}");
        assert_refused(loaded, InvalidPosition, cause);
    }
    assert_refused(Position::from_json(&" ".repeat(MAX_JSON_BYTES + 1)), TooLarge, "bytes");
}

#[test]
fn a_knockout_is_not_read_without_who_has_dropped_out() {
    let format = r#"{"kind": "rounds", "count": 50, "players": 3, "shut_wins": false, "limit": 45, "knockout": true}"#;
    let (format, full) = (serde_json::from_str(format).unwrap(), Rules::default().tiles());
    let over = Position::builder(Rules::default(), format).player(2).round(3).boxes([full, full, tiles(&[8, 9])]);
    let over = over.scores([46, 60, 55]).finished([true; 3]);
    // The same totals have another winner if seat 0 reached its own a round earlier.
    for (is_out, winner) in [(true, 2), (false, 0)] {
        let mut written = data(&over.clone().knocked_out([is_out, false, false]).build().unwrap());
        assert_eq!(Position::from_json(&written.to_string()).unwrap().winners(), [winner]);
        written.as_object_mut().unwrap().retain(|field, _| !["knocked_out", "winners"].contains(&field.as_str()));
        assert_refused(Position::from_json(&written.to_string()), InvalidPosition, "a knockout needs knocked_out");
    }
}

#[test]
fn each_step_of_a_review_has_its_position_roll_and_grade() {
    let game = played_out(Game::new(Rules::default(), Format::ROUNDS, 1));
    let written = data(&review(&game, &Solver::new(Rules::default()).unwrap()).unwrap());
    for step in written["steps"].as_array().unwrap() {
        let position = Position::from_json(&step["position"].to_string()).unwrap();
        let rolled: Option<Vec<u8>> = serde_json::from_value(step["faces"].clone()).unwrap();
        let roll = rolled.map_or_else(|| position.faces().unwrap().total(), |faces| faces.iter().sum());
        assert_eq!((&step["roll"], &step["open"]), (&json!(roll), &data(&position.open())));
        assert_eq!(step["severity"] == "best", step["loss"] == 0.0);
    }
    assert_eq!(written["steps"][0]["faces"], data(&game)["history"][0]["roll"]);
}

/// Each reason, brought about as a player would, with its details.
fn refusals() -> Vec<(Error, &'static str, Value)> {
    let start = |json| Position::start(rules(json), Format::SOLO);
    let shut = |json, roll: &[u8], shut: &[u8]| start(json).roll(faces(roll)).unwrap().shut(tiles(shut)).unwrap_err();
    let (classic, fresh) = (start("{}"), || Game::new(Rules::default(), Format::SOLO, 7));
    let without_eight = classic.roll(faces(&[4, 4])).unwrap().shut(tiles(&[8])).unwrap().roll(faces(&[4, 4])).unwrap();
    let (over, save) = (played_out(fresh()), played_out(fresh()).to_json());
    let load = |from, to| Game::from_json(&save.replacen(from, to, 1)).unwrap_err();
    let records =
        |list: String| Records::from_json(&format!(r#"{{"shutthebox":"records","version":1,"records":[{list}]}}"#));
    let record = |bits: u32| {
        let tiles: Vec<u32> = (1..=13).filter(|tile| bits >> (tile - 1) & 1 == 1).collect();
        json!({"rules": {"tiles": tiles}, "format": "solo", "score": 0, "open": []}).to_string()
    };
    let (jackpot, digits) = (Rules::preset(Preset::Jackpot), Rules::preset(Preset::Digits));
    vec![
        (shut("{}", &[4, 4], &[1, 2]), "wrong_sum", json!({"tiles": [1, 2], "sum": 3, "roll": 8})),
        (
            shut(r#"{"back_row": "same"}"#, &[4, 4], &[2, 14]),
            "wrong_sum",
            json!({"tiles": [2, 14], "sum": 4, "roll": 8}),
        ),
        (without_eight.shut(tiles(&[8])).unwrap_err(), "already_shut", json!({"tile": 8})),
        (shut(r#"{"back_row": "same"}"#, &[4, 4], &[20]), "hidden_tile", json!({"tile": 20})),
        (shut("{}", &[4, 4], &[]), "no_tiles", json!({"roll": 8})),
        (shut(r#"{"max_tiles": 2}"#, &[4, 4], &[1, 2, 5]), "too_many_tiles", json!({"tiles": [1, 2, 5], "most": 2})),
        (shut(r#"{"first_tile": 2}"#, &[4, 4], &[8]), "first_tile_missing", json!({"tile": 2})),
        (
            shut(r#"{"moves": "face_or_sum"}"#, &[3, 5], &[3, 5]),
            "not_face_or_sum",
            json!({"tiles": [3, 5], "faces": [3, 5], "roll": 8}),
        ),
        (
            shut(r#"{"moves": "faces_or_total"}"#, &[3, 5], &[3]),
            "not_faces_or_total",
            json!({"tiles": [3], "faces": [3, 5], "roll": 8}),
        ),
        (shut("{}", &[5, 5], &[10]), "no_such_tile", json!({"tile": 10})),
        (Action::from_json(r#"{"kind": "shut", "tiles": [4, 4]}"#).unwrap_err(), "repeated_tile", json!({"tile": 4})),
        (start(r#"{"tiles": [7]}"#).roll(faces(&[1])).unwrap_err(), "one_die_not_allowed", json!({"open": [7]})),
        (
            start(r#"{"tiles": 2, "one_die_forced": true}"#).roll(faces(&[1, 1])).unwrap_err(),
            "one_die_forced",
            json!({"open": [1, 2]}),
        ),
        (fresh().roll_dice(3).unwrap_err(), "wrong_number_of_dice", json!({"dice": 3})),
        (classic.roll(faces(&[7, 1])).unwrap_err(), "no_such_face", json!({"face": 7})),
        (digits.legal_moves(digits.tiles(), 13).unwrap_err(), "no_such_total", json!({"roll": 13})),
        (jackpot.legal_moves(jackpot.tiles(), 5).unwrap_err(), "faces_needed", json!({"roll": 5})),
        (classic.shut(tiles(&[1])).unwrap_err(), "roll_first", json!({})),
        (without_eight.roll(faces(&[1, 1])).unwrap_err(), "answer_first", json!({"roll": 8})),
        (over.clone().roll().unwrap_err(), "game_over", json!({})),
        (fresh().undo().unwrap_err(), "nothing_to_undo", json!({})),
        (
            Rules::from_json(r#"{"dice": 5}"#).unwrap_err(),
            "option_out_of_range",
            json!({"option": "dice", "value": 5, "least": 1, "most": 4}),
        ),
        (
            Format::from_json(r#"{"kind": "rounds", "knockout": true}"#).unwrap_err(),
            "option_conflict",
            json!({"option": "knockout"}),
        ),
        (
            Position::start(Rules::preset(Preset::AnyFaces), Format::SOLO)
                .roll(faces(&[2, 5]))
                .and_then(|position| position.shut(tiles(&[3, 4])))
                .unwrap_err(),
            "not_an_answer",
            json!({"tiles": [3, 4], "faces": [2, 5], "roll": 7}),
        ),
        ("clasic".parse::<Preset>().unwrap_err(), "unknown_name", json!({"given": "clasic"})),
        (MatchSolver::new(digits, Format::ROUNDS).unwrap_err(), "not_solved", json!({})),
        (Game::from_json("PK").unwrap_err(), "not_json", json!({})),
        (Game::from_json("{\n\"sh").unwrap_err(), "cut_short", json!({"line": 2, "column": 3})),
        (Game::from_json("{]").unwrap_err(), "unreadable", json!({"line": 1, "column": 2})),
        (Records::from_json(&save).unwrap_err(), "wrong_document", json!({"expected": "records", "found": "game"})),
        (load("\"version\":3", "\"version\":9"), "newer_version", json!({"version": 9, "newest": 3})),
        (Game::from_json(&" ".repeat(MAX_JSON_BYTES + 1)).unwrap_err(), "too_long", json!({"most": 8 << 20})),
        (Game::from_json(&"{".repeat(17)).unwrap_err(), "too_deep", json!({"most": 16})),
        (load("\"seed\":\"7", "\"seed\":\"x"), "damaged_field", json!({"field": "seed"})),
        (
            Position::from_json(&classic.to_json().replace("\"round\":1", "\"round\":2")).unwrap_err(),
            "contradictory",
            json!({}),
        ),
        (load("\"shut\":[8]", "\"shut\":[7]"), "damaged_step", json!({"step": 1})),
        (records(record(1).replace("\"score\":0", "\"score\":1")).unwrap_err(), "damaged_record", json!({"record": 0})),
        (
            records((1..=5001).map(record).collect::<Vec<_>>().join(",")).unwrap_err(),
            "too_many_records",
            json!({"most": 5000}),
        ),
        (evaluate(&Dithering::new(Sight::OwnBox), digits, &mut Work::new()).unwrap_err(), "unsteady", json!({})),
    ]
}

#[test]
fn every_reason_comes_with_its_details_and_is_in_the_manual() {
    let refusals = refusals();
    for (error, reason, details) in &refusals {
        let expected = json!({"code": error.code(), "message": error.message(), "reason": reason, "details": details});
        assert_eq!(data(error), expected);
    }
    for &reason in Reason::ALL {
        assert!(refusals.iter().any(|(error, ..)| error.reason() == Some(reason)), "{reason}");
        let details: Vec<_> = reason.details().map(|name| format!(" `{name}`")).collect();
        assert!(
            include_str!("../../docs/data.md").contains(&format!("| `{reason}` |{} |", details.join(","))),
            "{reason}"
        );
    }
}

#[test]
fn every_refused_action_has_a_reason() {
    at_every_step(100, |_, game, random| {
        let count = random.within(0..=3);
        for action in [Action::Shut(tiles(&random.distinct(count, 14))), Action::Roll(random.within(0..=5))] {
            assert!(game.check(action).err().is_none_or(|error| error.reason().is_some()), "{action} {game:?}");
        }
    });
}

//! Records: what is kept, the laws of merging, and their JSON.

use std::collections::BTreeMap;

use shutthebox::ErrorCode::*;
use shutthebox::{Format, FormatKind, Game, Records, Rules};

use crate::common::random::Random;
use crate::common::{assert_refused, rules, tiles};
use crate::game::played_out;

const DOCUMENT: &str = r#"{"shutthebox": "records", "version": 1,
    "records": [{"rules": {"tiles": 12}, "format": "solo", "score": 5, "open": [1, 4]}]}"#;

/// Records of random games, checked against the score sheets as they come in.
fn random_records(random: &mut Random) -> Records {
    let all = [r#"{}"#, r#"{"tiles": 12}"#, r#"{"scoring": "count"}"#].map(rules);
    let (mut records, mut lowest) = (Records::new(), BTreeMap::new());
    for _ in 0..random.within(0..=20) {
        let rules = random.pick(&all);
        let game = played_out(Game::new(rules, random.format(rules), random.word()));
        let (seat, key) = (random.within(0..=game.format().players() - 1), (*game.rules(), game.format().kind()));
        let best = game.sheet()[usize::from(seat)].iter().copied().min();
        let better = best.filter(|best| lowest.get(&key).is_none_or(|held| best < held));
        assert_eq!(records.add(&game, seat).unwrap(), better.is_some());
        lowest.extend(better.map(|score| (key, score)));
        assert_eq!(records.best(&key.0, key.1).map(|record| &record.score), lowest.get(&key));
    }
    assert_eq!(records.all().len(), lowest.len());
    records
}

fn merged(first: &Records, second: &Records) -> Records {
    let mut merged = first.clone();
    merged.merge(second).unwrap();
    merged
}

#[test]
fn merging_keeps_the_best_in_any_order_and_any_number_of_times() {
    let mut random = Random(0);
    for _ in 0..200 {
        let [a, b, c] = [(); 3].map(|()| random_records(&mut random));
        let both = merged(&a, &b);
        assert_eq!(both.to_json(), merged(&b, &a).to_json());
        assert_eq!(merged(&both, &c), merged(&a, &merged(&b, &c)));
        assert_eq!((&merged(&both, &b), &merged(&both, &Records::new())), (&both, &both));
        for record in a.all().iter().chain(b.all()) {
            let scores = [&a, &b].into_iter().filter_map(|it| Some(it.best(&record.rules, record.format)?.score));
            assert_eq!(both.best(&record.rules, record.format).map(|it| it.score), scores.min());
        }
        assert_eq!(Records::from_json(&both.to_json()).unwrap(), both);
    }
}

#[test]
fn equal_rules_give_equal_text_however_they_were_given() {
    let stored = |json| {
        let mut records = Records::new();
        records.add(&played_out(Game::new(rules(json), Format::SOLO, 7)), 0).unwrap();
        records.to_json()
    };
    assert_eq!(stored(r#"{"one_die_after": [7, 8, 9]}"#), stored("{}"));
}

#[test]
fn an_unfinished_turn_is_no_record() {
    let (mut records, mut game) = (Records::new(), Game::new(Rules::default(), Format::SOLO, 7));
    game.roll().unwrap();
    assert!(!records.add(&game, 0).unwrap());
    assert_refused(records.add(&played_out(game), 1), InvalidArgument, "seat");
    assert_eq!(records, Records::new());
}

#[test]
fn documents_are_read_and_damaged_ones_refused() {
    let records = Records::from_json(DOCUMENT).unwrap();
    let record = records.best(&rules(r#"{"tiles": 12}"#), FormatKind::Solo).unwrap();
    assert_eq!((record.score, record.open), (5, tiles(&[1, 4])));
    assert_eq!(records.best(&Rules::default(), FormatKind::Solo), None);
    for (from, to, code, cause) in [
        ("\"version\": 1", "\"version\": 4", NewerVersion, "4"),
        ("\"score\": 5", "\"score\": 0", InvalidSave, "records[0]"),
        ("[1, 4]", "[13]", InvalidSave, "13"),
        ("\"solo\"", "\"trio\"", InvalidSave, "trio"),
        ("\"score\"", "\"points\"", InvalidSave, "points"),
        (": \"records\",", ": \"game\",", InvalidSave, "game"),
    ] {
        assert_refused(Records::from_json(&DOCUMENT.replace(from, to)), code, cause);
    }
}

#[test]
fn a_full_set_can_be_read_back_and_takes_no_more() {
    let (mut records, mut random) = (Records::new(), Random(0));
    while records.all().len() < Records::MAX {
        records.add(&played_out(Game::new(random.rules(12..=24), Format::SOLO, 0)), 0).unwrap();
    }
    let full = Records::from_json(&records.to_json()).unwrap();
    assert_refused(records.add(&played_out(Game::new(Rules::default(), Format::DUEL, 0)), 0), TooLarge, "5000");
    assert_refused(records.merge(&Records::from_json(&DOCUMENT.replace("solo", "duel")).unwrap()), TooLarge, "5000");
    assert_eq!(records, full);
}

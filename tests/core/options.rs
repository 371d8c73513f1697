//! The tables of options: what the property tests draw from them, what builders keep of them, and what files hold.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use serde_json::{Value, json};
use shutthebox::options::{self, Kind, Row};
use shutthebox::{Format, Game, Records, Rules};

use crate::common::random::Random;
use crate::common::{rounds_with, rules, tiles};
use crate::game::played_out;

/// Asserts that every option is often not its default, and that every name of every option is often there.
fn assert_all_drawn(rows: &[Row], usual: &[options::Value], drawn: impl Iterator<Item = Vec<options::Value>>) {
    let mut times = BTreeMap::new();
    for ((row, value), usual) in drawn.flat_map(|values| rows.iter().zip(values).zip(usual)) {
        match value {
            options::Value::Name(place) => *times.entry((row.name, place)).or_insert(0) += 1,
            _ => *times.entry((row.name, 0)).or_insert(0) += usize::from(value != *usual),
        }
    }
    for row in rows {
        let places = if let Kind::Name(names) = row.kind { names.all.len() } else { 1 };
        assert!((0..places).all(|place| times.get(&(row.name, place)) >= Some(&10)), "{}: {times:?}", row.name);
    }
}

#[test]
fn random_rules_and_formats_have_every_option() {
    let seeds = || (0..300).map(Random);
    assert_all_drawn(Rules::OPTIONS, &Rules::default().options(), seeds().map(|mut it| it.rules(1..=10).options()));
    let formats = || seeds().map(|mut it| it.format(Rules::default()));
    assert_all_drawn(Format::OPTIONS, &Format::ROUNDS.options(), formats().map(|it| it.options()));
    assert!(formats().filter(|it| it.count().is_none()).count() >= 10);
}

#[test]
fn no_two_options_have_one_number_in_c() {
    for rows in [Rules::OPTIONS, Format::OPTIONS] {
        assert!(rows.windows(2).all(|pair| pair[0].c_number < pair[1].c_number));
    }
}

#[test]
fn a_file_has_the_newest_version_and_every_option() {
    let names = |data: &Value| data.as_object().unwrap().keys().cloned().collect::<BTreeSet<_>>();
    let of_rules: BTreeSet<_> = Rules::OPTIONS.iter().map(|row| row.name.to_owned()).collect();
    for mut random in (0..100).map(Random) {
        let rules = random.rules(1..=6);
        let game = played_out(Game::new(rules, random.format(rules), 0));
        let save: Value = game.to_json().parse().unwrap();
        let of_format = match save["format"]["kind"].as_str().unwrap() {
            "rounds" => &["count", "handicap", "kind", "knockout", "limit", "players", "rotate", "shut_wins"][..],
            "duel" => &["kind", "players"],
            _ => &["kind"],
        };
        assert_eq!((&save["version"], &names(&save["rules"])), (&json!(3), &of_rules));
        assert!(names(&save["format"]).iter().eq(of_format), "{save}");

        let mut records = Records::new();
        records.add(&game, 0).unwrap();
        let stored: Value = records.to_json().parse().unwrap();
        assert_eq!((&stored["version"], &names(&stored["records"][0]["rules"])), (&json!(3), &of_rules));
        assert_eq!(Records::from_json(&records.to_json()), Ok(records));
    }
}

#[test]
fn an_option_that_restates_the_default_outlives_a_change_of_another() {
    let after_789 = rules(r#"{"one_die_after": [7, 8, 9]}"#);
    for given in [after_789, rules(&after_789.to_json())] {
        let with_ten = given.to_builder().tile_count(10).build().unwrap();
        assert_eq!(with_ten, rules(r#"{"tiles": 10, "one_die_after": [7, 8, 9]}"#));
        assert_eq!(with_ten.dice_options(tiles(&[1, 10])).unwrap(), [1, 2]);
    }
    let with_ten = Rules::default().to_builder().tile_count(10).build().unwrap();
    assert_eq!(with_ten.dice_options(tiles(&[1, 10])).unwrap(), [2]);

    let dice_at_seven =
        |json| rules(json).to_builder().sides(8).build().unwrap().dice_options(tiles(&[7])).unwrap().to_vec();
    assert_eq!(dice_at_seven(r#"{"one_die": "low_total", "one_die_limit": 6}"#), [2]);
    assert_eq!(dice_at_seven(r#"{"one_die": "low_total"}"#), [1, 2]);
}

#[test]
fn a_count_outlives_a_new_limit_only_if_it_was_given() {
    let with_limit = |format: Format, limit: Option<i64>| format.to_builder().limit(limit).build().unwrap();
    let (five_given, three_players) = (Format::rounds(5, 2, true).unwrap(), rounds_with(json!({"players": 3})));
    assert_eq!(HashSet::from([five_given, Format::ROUNDS]).len(), 1);
    assert_eq!(with_limit(five_given, Some(100)).count(), Some(5));
    assert_eq!((three_players.count(), with_limit(three_players, Some(100)).count()), (Some(5), None));
    let to_100 = with_limit(Format::ROUNDS, Some(100));
    assert_eq!((to_100.count(), to_100), (None, rounds_with(json!({"limit": 100}))));
    assert_eq!(with_limit(to_100, None), Format::ROUNDS);
}

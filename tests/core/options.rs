//! The tables of options: what the property tests draw from them, and which version of a file each value needs.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use shutthebox::options::{self, Kind, Row};
use shutthebox::{Format, Game, Records, Rules};

use crate::common::random::Random;
use crate::common::rules;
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
    assert_all_drawn(Format::OPTIONS, &Format::ROUNDS.options(), seeds().map(|mut it| it.format().options()));
}

#[test]
fn no_two_options_have_one_number_in_c() {
    for rows in [Rules::OPTIONS, Format::OPTIONS] {
        assert!(rows.windows(2).all(|pair| pair[0].c_number < pair[1].c_number));
    }
}

/// Whether the first release knows every field and value of these rules.
fn is_version_1(rules: &Value) -> bool {
    let fields =
        ["tiles", "scoring", "one_die", "one_die_forced", "dice", "sides", "moves", "max_tiles", "losing_totals"];
    rules.as_object().unwrap().keys().all(|key| fields.contains(&&**key)) && rules["moves"] != "faces_or_total"
}

#[test]
fn a_file_has_the_lowest_version_that_holds_it() {
    let mut seen = [0; 2];
    for mut random in (0..300).map(Random) {
        let game = played_out(Game::new(random.rules(1..=6), random.format(), 0));
        let save: Value = game.to_json().parse().unwrap();
        let fields =
            if save["format"]["kind"] == "rounds" { &["kind", "count", "players", "shut_wins"][..] } else { &["kind"] };
        let is_old = is_version_1(&save["rules"])
            && save["format"].as_object().unwrap().keys().all(|it| fields.contains(&&**it));
        assert_eq!(save["version"], json!(if is_old { 1 } else { 2 }), "{save}");
        seen[usize::from(is_old)] += 1;

        let mut records = Records::new();
        records.add(&played_out(Game::new(rules("{}"), Format::SOLO, 0)), 0).unwrap();
        records.add(&game, 0).unwrap();
        let version = records.to_json().parse::<Value>().unwrap()["version"].clone();
        let has_new_rules = !is_version_1(&save["rules"]) && records.best(game.rules(), game.format().kind()).is_some();
        assert_eq!(
            (version, Records::from_json(&records.to_json())),
            (json!(1 + u8::from(has_new_rules)), Ok(records))
        );
    }
    assert!(seen.iter().all(|&times| times >= 30), "{seen:?}");
}

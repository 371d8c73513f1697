//! The exact result of a table of up to eight, from the start and from any position.

use std::collections::BTreeSet;

use serde_json::json;
use shutthebox::{Format, Level, Sight, Strategy, Work, evaluate_match, evaluate_match_from};

use crate::common::assert_close;
use crate::common::expectimax::{Chances, Expectimax, Quirky, bot};
use crate::common::figures::figures;
use crate::common::naive::NaiveRules;
use crate::common::naive_game::NaiveGame;
use crate::common::random::Random;
use crate::matches::tiny_matches;
use crate::to_a_limit::tiny_games_with_no_count;

#[test]
fn the_figures_for_tables() {
    for (rules, entry) in figures("tables", "shares") {
        let format = Format::from_json(&entry["format"].to_string()).unwrap();
        let levels = entry["seats"].as_array().unwrap().iter().map(|it| it.as_str().unwrap().parse().unwrap());
        let bots: Vec<_> = levels.map(|level| bot(level, rules, format)).collect();
        let seats: Vec<&dyn Strategy> = bots.iter().map(|it| it as _).collect();
        let found = evaluate_match(&seats, rules, format, &mut Work::new()).unwrap();
        for (seat, &found) in found.shares().iter().enumerate() {
            let share = entry["shares"][seat].as_f64().unwrap();
            assert_close(found, share, 1e-9 * share, &entry);
        }
    }
}

/// How many totals a seat can have after so many rounds.
fn totals(rules: &NaiveRules, rounds: u8) -> usize {
    let scores: BTreeSet<u64> = rules.boxes().iter().map(|open| rules.score(open)).collect();
    let add_turn =
        |totals: BTreeSet<u64>, _| totals.iter().flat_map(|it| scores.iter().map(move |score| it + score)).collect();
    (0..rounds).fold(BTreeSet::from([0]), add_turn).len()
}

/// A table that plain recursion can follow: the more players, the fewer totals each.
fn tiny_table(players: u8, random: &mut Random) -> NaiveGame {
    loop {
        let (rules, count) = (random.tiny_rules(4), random.within(1..=4));
        let limit = random.word() % (u64::from(count) * rules.build().worst_score()) + 1;
        let (given, ends_a_seat) = match random.within(1..=5) {
            1 => (json!({"kind": "duel", "players": players}), 2 * rules.boxes().len()),
            2 => (json!({"kind": "rounds", "players": players, "count": count}), totals(&rules, count)),
            _ => (json!({"kind": "rounds", "players": players, "count": count, "limit": limit}), totals(&rules, count)),
        };
        if (ends_a_seat as f64).powi(players.into()) <= 7000.0 {
            return NaiveGame::new(rules, serde_json::from_value(random.format_with(given)).unwrap());
        }
    }
}

/// Compares at the start, at the end and at all that lies between in some games of random actions.
fn assert_evaluated_anywhere(game: &NaiveGame, seats: &[&dyn Strategy], games: usize, random: &mut Random) {
    let mut naive = Expectimax::new(game, seats.iter().copied().map(Some).collect());
    for state in (0..games).flat_map(|_| random.states(game)) {
        let (position, Chances { win, draw, shares }) = (game.position(&state), naive.at(&state));
        let found = evaluate_match_from(seats, &position, &mut Work::new()).unwrap();
        assert_eq!(found.shares().len(), seats.len());
        let of_first_seat = [(found.win, win), (found.draw, draw), (found.loss, 1.0 - win - draw)];
        for (found, expected) in found.shares().iter().copied().zip(shares).chain(of_first_seat) {
            assert_close(found, expected, 1e-12, &position);
        }
    }
}

#[test]
fn those_who_see_their_own_box_agree_with_plain_recursion_from_any_position() {
    let random_tables = (0..105u8).map(|seed| tiny_table(2 + seed % 7, &mut Random(seed.into())));
    for (game, mut random) in random_tables.chain(tiny_games_with_no_count()).zip((0..).map(Random)) {
        let (rules, format) = game.built;
        let [easy, greedy, hard] = [Level::Easy, Level::Greedy, Level::Hard].map(|level| bot(level, rules, format));
        let players: [&dyn Strategy; 4] = [&easy, &greedy, &hard, &Quirky { sight: Sight::OwnBox, mixed: true }];
        let seats: Vec<_> = (0..format.players()).map(|_| random.pick(&players)).collect();
        assert_evaluated_anywhere(&game, &seats, 4, &mut random);
    }
}

#[test]
fn those_who_see_more_agree_with_plain_recursion_from_any_position() {
    for (game, mut random) in tiny_matches(40) {
        let (rules, format) = game.built;
        let (quirky, expert) = (Quirky::all(), bot(Level::Expert, rules, format));
        let erring = expert.clone().with_skill(0.5).unwrap();
        let players: Vec<&dyn Strategy> =
            quirky.iter().map(|it| it as &dyn Strategy).chain([&expert as _, &erring as _]).collect();
        let seats: Vec<_> = (0..format.players()).map(|_| random.pick(&players)).collect();
        assert_evaluated_anywhere(&game, &seats, 1, &mut random);
    }
}

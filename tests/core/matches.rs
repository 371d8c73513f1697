//! The match solver: known figures, plain recursion, and its bounds.

use std::sync::Arc;

use serde_json::{Value, json};
use shutthebox::ErrorCode::*;
use shutthebox::{Advisor, Format, Game, Level, MatchSolver, Position, Rules, Strategy, Work, evaluate_match};

use crate::common::expectimax::{Expectimax, LEVELS, Quirky, bot, tiny_match};
use crate::common::figures::{assert_as_printed, figures};
use crate::common::naive::NaiveRules;
use crate::common::naive_game::{NaiveFormat, NaiveGame, Rounds};
use crate::common::random::Random;
use crate::common::{assert_close, assert_refused, rounds_with, rules};

pub fn start_value(solver: &MatchSolver) -> f64 {
    solver.value(&Position::start(*solver.rules(), solver.format())).unwrap()
}

pub fn best_reply(rules: Rules, format: Format, opponent: impl Strategy + 'static, seat: u8) -> MatchSolver {
    MatchSolver::best_reply(rules, format, Arc::new(opponent), seat, &mut Work::new()).unwrap()
}

pub fn random_positions(rules: Rules, format: Format, games: usize, random: &mut Random) -> Vec<Position> {
    let mut positions = vec![Position::start(rules, format)];
    for _ in 0..games {
        let mut game = Game::new(rules, format, random.word());
        while !game.is_over() {
            random.step(&mut game);
            positions.push(*game.position());
        }
    }
    positions
}

pub fn assert_agrees(solver: &MatchSolver, game: &NaiveGame, seats: Vec<Option<&dyn Strategy>>, random: &mut Random) {
    let mut naive = Expectimax::new(game, seats);
    for state in (0..8).flat_map(|_| random.states(game)) {
        let (position, expected) = (game.position(&state), naive.at(&state).shares);
        let shares = solver.shares(&position).unwrap();
        assert_eq!(shares.len(), state.seats.len());
        assert_eq!(solver.value(&position), Ok(shares[usize::from(solver.seat().unwrap_or(0))]));
        assert_close(expected.iter().sum(), 1.0, 1e-13, &position);
        shares.iter().zip(expected).for_each(|(&found, it)| assert_close(found, it, 1e-12, &(solver, position)));
        let hint = solver.hint(&position).unwrap();
        assert_eq!(hint.len(), game.actions(&state).len());
        for choice in &hint {
            let expected = naive.after(&state, choice.action).shares[state.mover];
            assert_close(choice.value, expected, 1e-12, &(solver, position, choice));
            assert_close(choice.loss, hint[0].value - choice.value, 1e-13, &(position, choice));
            assert!(choice.loss >= 0.0 && choice.best == (choice.loss == 0.0), "{choice:?}");
            assert!((0.0..=1.0).contains(&choice.value), "{choice:?} at {position:?}");
        }
        if let Some(first) = hint.first() {
            assert_eq!(position.ask(solver).unwrap().actions(), [(first.action, 1.0)]);
        }
    }
}

#[test]
fn the_figures_for_matches() {
    for (rules, entry) in figures("matches", "equity") {
        let format = Format::from(entry["format"].as_str().unwrap().parse::<shutthebox::FormatKind>().unwrap());
        let named = |name: &Value| bot(name.as_str().unwrap().parse().unwrap(), rules, format);
        let (seats, expected) = (entry["seats"].as_array().unwrap(), entry["equity"].as_f64().unwrap());
        let players: Vec<Box<dyn Strategy>> = match seats.iter().position(|seat| seat == "best_reply") {
            Some(seat) => {
                let solver = best_reply(rules, format, named(&seats[1 - seat]), seat as u8);
                let of_replier = if seat == 0 { expected } else { 1.0 - expected };
                assert_close(start_value(&solver), of_replier, 1e-9 * of_replier, &entry);
                let mut players: Vec<Box<dyn Strategy>> = vec![Box::new(named(&seats[1 - seat]))];
                players.insert(seat, Box::new(solver));
                players
            }
            None => seats.iter().map(|name| Box::new(named(name)) as _).collect(),
        };
        let found = evaluate_match(&[&*players[0], &*players[1]], rules, format, &mut Work::new()).unwrap();
        assert_close(found.equity(), expected, 1e-9 * expected, &entry);
        if seats.iter().all(|seat| seat == "perfect") {
            assert_close(start_value(&MatchSolver::new(rules, format).unwrap()), expected, 1e-9 * expected, &entry);
        }
    }
}

#[test]
fn the_figures_for_shares() {
    check_figures_for_shares(false);
}

#[test]
#[ignore = "long"]
fn the_figures_for_shares_of_perfect_play_in_large_matches() {
    check_figures_for_shares(true);
}

/// Checks either the figures that need a long solve, or all others.
fn check_figures_for_shares(long_ones: bool) {
    let needs_long_solve = |(rules, entry): &(Rules, Value)| {
        let format = serde_json::from_value(entry["format"].clone()).unwrap();
        entry["seats"].as_array().unwrap().contains(&json!("perfect")) && !Advisor::is_exact_for(*rules, format)
    };
    let mut chosen = figures("matches", "shares");
    chosen.retain(|figure| needs_long_solve(figure) == long_ones);
    assert!(!chosen.is_empty());
    for (rules, entry) in chosen {
        let format: Format = serde_json::from_value(entry["format"].clone()).unwrap();
        let seats = entry["seats"].as_array().unwrap();
        let levels: Vec<Level> = seats.iter().map(|it| it.as_str().unwrap().parse().unwrap()).collect();
        let expected: Vec<f64> = serde_json::from_value(entry["shares"].clone()).unwrap();
        let check = |found: &[f64]| {
            assert_eq!(found.len(), expected.len());
            found.iter().zip(&expected).for_each(|(&found, &it)| assert_close(found, it, 1e-9 * it, &entry));
        };
        let solver = levels.contains(&Level::Perfect).then(|| MatchSolver::new(rules, format).unwrap());
        if levels.iter().all(|&level| level == Level::Perfect) {
            check(&solver.as_ref().unwrap().shares(&Position::start(rules, format)).unwrap());
        }
        let bots: Vec<_> = levels.iter().map(|&it| (it != Level::Perfect).then(|| bot(it, rules, format))).collect();
        let seats: Vec<&dyn Strategy> =
            bots.iter().map(|bot| bot.as_ref().map_or_else(|| solver.as_ref().unwrap() as _, |it| it as _)).collect();
        check(evaluate_match(&seats, rules, format, &mut Work::new()).unwrap().shares());
    }
}

#[test]
fn the_figures_for_large_duels_and_one_round() {
    for (rules, entry) in figures("large", "duel_equity") {
        let expected = entry["duel_equity"].as_f64().unwrap();
        assert_close(start_value(&MatchSolver::new(rules, Format::DUEL).unwrap()), expected, 1e-9 * expected, &entry);
    }
    for (rules, entry) in figures("published", "one_round_equity") {
        let solver = MatchSolver::new(rules, Format::rounds(1, 2, true).unwrap()).unwrap();
        assert_as_printed(start_value(&solver), entry["one_round_equity"].as_str().unwrap());
    }
}

/// Chosen matches, so that no kind depends on the seeds, and then `count` random ones.
pub fn tiny_matches(count: u64) -> impl Iterator<Item = (NaiveGame, Random)> {
    let two = Rounds { count: Some(2), players: 2, ..Rounds::default() };
    let [on, off] = [true, false].map(|shut_wins| NaiveFormat::Rounds(Rounds { shut_wins, ..two }));
    // The worst score of a turn is 3.
    let to_a_limit = [(4, 2, 4, false), (3, 3, 3, false), (3, 3, 4, false), (3, 3, 3, true), (2, 4, 2, true)];
    let to_a_limit = to_a_limit.map(|(count, players, limit, knockout)| {
        let rules = NaiveRules { tiles: vec![1, 2, 3], sides: 3, scoring: "count".into(), ..NaiveRules::default() };
        NaiveGame::new(
            rules,
            NaiveFormat::Rounds(Rounds { count: Some(count), players, limit: Some(limit), knockout, ..two }),
        )
    });
    let chosen = [
        (vec![1], 6, "sum"),
        (vec![1, 2, 3, 4], 3, "count"),
        (vec![1, 2, 3, 5], 3, "sum"),
        (vec![2, 3, 5], 5, "digits"),
        (vec![4, 6, 10], 6, "digits"),
    ];
    let chosen = chosen.into_iter().flat_map(move |(tiles, sides, scoring)| {
        let rules = NaiveRules { tiles, sides, scoring: scoring.into(), ..NaiveRules::default() };
        [on, off, NaiveFormat::DUEL].map(|format| NaiveGame::new(rules.clone(), format))
    });
    let random = (0..count).map(|seed| tiny_match(&mut Random(seed)));
    chosen.chain(to_a_limit).chain(random).zip((1000..).map(Random))
}

#[test]
fn perfect_play_agrees_with_plain_recursion() {
    for (game, mut random) in tiny_matches(300) {
        let (rules, format) = game.built;
        assert_agrees(
            &MatchSolver::new(rules, format).unwrap(),
            &game,
            vec![None; format.players().into()],
            &mut random,
        );
    }
}

#[test]
#[ignore = "long"]
fn best_replies_agree_with_plain_recursion() {
    for (game, mut random) in tiny_matches(50) {
        let (rules, format) = game.built;
        let mut opponents: Vec<Arc<dyn Strategy>> = Quirky::all().into_iter().map(|it| Arc::new(it) as _).collect();
        opponents.push(Arc::new(bot(random.pick(&LEVELS), rules, format)));
        for (opponent, seat) in
            opponents.iter().flat_map(|opponent| (0..format.players()).map(move |seat| (opponent, seat)))
        {
            let solver = MatchSolver::best_reply(rules, format, opponent.clone(), seat, &mut Work::new()).unwrap();
            let seats = (0..format.players()).map(|it| (it != seat).then_some(&**opponent)).collect();
            assert_agrees(&solver, &game, seats, &mut random);
        }
    }
}

#[test]
fn threads_and_vectors_change_no_bit() {
    // Large enough for the work to be shared.
    let two_rows = rules(r#"{"tiles": 6, "back_row": "reversed"}"#);
    let of_three = Format::rounds(2, 3, false).unwrap();
    for (rules, format) in [
        (Rules::default(), Format::DUEL),
        (Rules::default(), Format::ROUNDS),
        (two_rows, Format::DUEL),
        (rules(r#"{"tiles": 7}"#), of_three),
    ] {
        let positions = random_positions(rules, format, 4, &mut Random(1));
        let easy = Arc::new(bot(Level::Easy, rules, format));
        let bits = |threads, vector_bits| -> Vec<u64> {
            let work = &mut Work::new().threads(threads).vector_bits(vector_bits);
            let perfect = MatchSolver::with(rules, format, work).unwrap();
            let reply = MatchSolver::best_reply(rules, format, easy.clone(), 1, work).unwrap();
            positions.iter().flat_map(|it| [&perfect, &reply].map(|by| by.value(it).unwrap().to_bits())).collect()
        };
        let portable = bits(1, 0);
        for (threads, vector_bits) in [(3, 0), (1, 256), (2, 512)] {
            assert_eq!(bits(threads, vector_bits), portable, "{threads} threads, {vector_bits} bits");
        }
    }
}

#[test]
fn perfect_gets_at_least_its_equity_and_at_most_the_best_reply() {
    let rules = rules(r#"{"tiles": 7}"#);
    for format in [Format::DUEL, Format::rounds(3, 2, true).unwrap(), Format::rounds(2, 2, false).unwrap()] {
        let (perfect, own) = (bot(Level::Perfect, rules, format), MatchSolver::new(rules, format).unwrap());
        for (level, seat) in LEVELS.into_iter().flat_map(|level| [(level, 0), (level, 1)]) {
            let other = bot(level, rules, format);
            let seats: [&dyn Strategy; 2] = if seat == 0 { [&perfect, &other] } else { [&other, &perfect] };
            let gets = evaluate_match(&seats, rules, format, &mut Work::new()).unwrap().equity();
            let [least, gets] = [start_value(&own), gets].map(|equity| if seat == 0 { equity } else { 1.0 - equity });
            let most = start_value(&best_reply(rules, format, other, seat));
            assert!(least <= gets + 1e-12 && gets <= most + 1e-12, "{level} {seat}: {least} {gets} {most}");
            assert_eq!(gets > least + 1e-9, level != Level::Perfect, "{level} {seat} {format:?}");
        }
    }
}

#[test]
fn positions_of_other_games_are_refused() {
    let (digits, format) = (rules(r#"{"tiles": 4, "scoring": "digits"}"#), Format::rounds(2, 2, true).unwrap());
    let solver = MatchSolver::new(digits, format).unwrap();
    assert_refused(solver.value(&Position::start(Rules::default(), format)), InvalidPosition, "other rules");
    assert_refused(solver.hint(&Position::start(digits, Format::DUEL)), InvalidPosition, "another format");
    let impossible = Position::builder(digits, format).player(1).scores([999, 0]).build().unwrap();
    assert_refused(solver.value(&impossible), InvalidPosition, "add up to");
    let easy = Arc::new(bot(Level::Easy, digits, format));
    assert_refused(MatchSolver::best_reply(digits, format, easy, 2, &mut Work::new()), InvalidArgument, "seat");
}

#[test]
fn totals_that_no_turns_add_up_to_are_refused_under_any_scoring() {
    let formats = [Format::rounds(3, 2, false).unwrap(), rounds_with(json!({"limit": 30, "shut_wins": false}))];
    // With no limit only the lead counts, and 7 to 0 is as 10 to 3. Two turns each give no lead of 9.
    for (json, possible, impossible) in [
        (r#"{"tiles": [7]}"#, 14, [10, 10]),
        (r#"{"tiles": [3, 5]}"#, 11, [9, 7]),
        (r#"{"tiles": [3, 5], "scoring": "digits"}"#, 8, [9, 4]),
    ] {
        for (format, impossible) in formats.into_iter().zip(impossible) {
            let rules = rules(json);
            let solver = MatchSolver::new(rules, format).unwrap();
            let value = |total| solver.value(&Position::builder(rules, format).round(3).scores([total, 0]).build()?);
            assert!(value(possible).unwrap() < value(0).unwrap(), "{json} {format}");
            assert_refused(value(impossible), InvalidPosition, "add up to");
        }
    }
}

#[test]
fn fifty_rounds_of_one_tile_for_three_are_solved() {
    let one_tile = rules(r#"{"tiles": [7]}"#);
    let (_, entry) = figures("matches", "shares").into_iter().find(|(rules, _)| *rules == one_tile).unwrap();
    // There is nothing to choose, so any play has the shares of that figure.
    let format = Format::rounds(50, 3, true).unwrap();
    let shares = MatchSolver::new(one_tile, format).unwrap().shares(&Position::start(one_tile, format)).unwrap();
    for (seat, found) in shares.into_iter().enumerate() {
        assert_close(found, entry["shares"][seat].as_f64().unwrap(), 1e-10, &seat);
    }
}

#[test]
fn a_count_matters_only_in_the_rounds_close_to_it() {
    let rules = Rules::builder().tile_count(4).build().unwrap();
    for (players, knockout, rotate) in [(2, false, false), (2, false, true), (3, true, false), (3, true, true)] {
        let [counted, open_ended] = [json!(50), json!(null)].map(|count| {
            let options = json!({"count": count, "players": players, "shut_wins": false, "limit": 4, "knockout": knockout, "rotate": rotate});
            MatchSolver::new(rules, rounds_with(options)).unwrap()
        });
        let reply = best_reply(rules, counted.format(), counted.clone(), 0);
        for round in [2, 3, 4, 11, 30, 49, 50] {
            let [with_count, of_reply, without] = [&counted, &reply, &open_ended].map(|solver| {
                let start =
                    Position::builder(rules, solver.format()).round(round).scores([3, 0, 1][..players].to_vec());
                solver.value(&start.build().unwrap()).unwrap()
            });
            assert_close(with_count, of_reply, 1e-12, &(round, &counted));
            assert_eq!((with_count - without).abs() < 1e-12, round <= 30, "round {round}: {with_count} {without}");
        }
    }
}

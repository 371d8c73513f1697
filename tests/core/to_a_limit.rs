//! Games to a limit, with a count of rounds and without.

use std::sync::Arc;

use serde_json::json;
use shutthebox::ErrorCode::*;
use shutthebox::rl::{BatchEnv, Observation, OnIllegal, Optimal, SelfPlayEnv, Task};
use shutthebox::{
    Bot, Format, Game, Level, MatchSolver, Position, Preset, Rules, Sight, Strategy, Work, evaluate_match,
    simulate_match,
};

use crate::common::expectimax::{Expectimax, Quirky, bot, never_starts};
use crate::common::figures::figures;
use crate::common::naive::{NaiveRules, subsets};
use crate::common::naive_game::{NaiveFormat, NaiveGame, Rounds};
use crate::common::random::Random;
use crate::common::{assert_close, assert_refused, faces, replayed, rounds_with, rules};
use crate::evaluation::assert_evaluated;
use crate::game::played_out;
use crate::matches::{assert_agrees, best_reply, random_positions, start_value};

/// Every setting of `shut_wins`, `knockout` and `rotate`.
fn every_variant(count: Option<u8>, players: u8, limit: u64) -> impl Iterator<Item = Rounds> {
    (0..8).map(move |bits| {
        let [shut_wins, knockout, rotate] = [1, 2, 4].map(|bit| bits & bit != 0);
        Rounds { count, players, shut_wins, limit: Some(limit), knockout, rotate, handicap: None }
    })
}

#[test]
fn perfect_plays_on_after_weaker_rivals_have_passed_the_limit() {
    let naive = NaiveRules { tiles: vec![1, 2, 3], scoring: "count".into(), ..NaiveRules::default() };
    let rounds = Rounds { count: Some(3), players: 3, shut_wins: true, limit: Some(4), ..Rounds::default() };
    let game = NaiveGame::new(naive, NaiveFormat::Rounds(rounds));
    let (rules, format) = game.built;
    let [easy, perfect] = [Level::Easy, Level::Perfect].map(|level| bot(level, rules, format));
    let found = simulate_match(&[&easy, &easy, &perfect], rules, format, 1, 0..10_000, &mut Work::new()).unwrap();
    assert_agrees(&MatchSolver::new(rules, format).unwrap(), &game, vec![None; 3], &mut Random(1));
    let expected = Expectimax::new(&game, vec![Some(&easy), Some(&easy), Some(&perfect)]).at(&game.start()).shares;
    for (found, share) in found.shares().into_iter().zip(expected) {
        assert_close(found, share, 4.0 * (share * (1.0 - share) / 10_000.0).sqrt(), &expected);
    }
}

#[test]
fn every_standing_that_play_reaches_is_solved() {
    let [by_count, by_sum] = [r#"{"tiles": 3, "scoring": "count"}"#, r#"{"tiles": [2, 3], "sides": 3}"#].map(rules);
    let (two_tiles, mut random) = (rules(r#"{"tiles": 2, "scoring": "count"}"#), Random(0));
    for (rules, players) in [(by_count, 2), (by_sum, 2), (by_count, 3), (by_sum, 3), (two_tiles, 4)] {
        let worst = rules.worst_score();
        let ends = [(Some(3), worst - 1), (Some(3), worst + 1), (Some(4), 2 * worst + 1), (None, 2), (None, worst + 1)];
        for rounds in ends.into_iter().flat_map(|(count, limit)| every_variant(count, players, limit)) {
            let format = NaiveFormat::Rounds(rounds).build();
            let reply = best_reply(rules, format, bot(Level::Easy, rules, format), random.within(0..=players - 1));
            let solvers = [MatchSolver::new(rules, format).unwrap(), reply];
            for position in random_positions(rules, format, 60, &mut random) {
                for solver in &solvers {
                    let shares = solver.shares(&position).unwrap_or_else(|error| panic!("{position:?}: {error}"));
                    assert_close(shares.iter().sum(), 1.0, 1e-12, &position);
                }
            }
        }
    }
}

#[test]
fn with_no_count_a_game_ends_only_at_the_limit_or_with_a_shut_box() {
    let (rules, format) = (Rules::default(), Format::ROUNDS.to_builder().limit(Some(100)).build().unwrap());
    let hard = bot(Level::Hard, rules, format);
    let ends: Vec<_> = (0..500).map(|index| replayed(&[&hard, &hard], rules, format, 1, index)).collect();
    for end in &ends {
        assert!(end.open().is_empty() || end.scores().iter().any(|&total| total >= 100), "{end:?}");
    }
    assert!(ends.iter().filter(|end| end.round() > 5).count() > 100);
}

/// Tiny games with no count. A round in which all score 0 is common in them, but not so common that recursion has to
/// follow very many.
pub fn tiny_games_with_no_count() -> impl Iterator<Item = NaiveGame> {
    let rules = |tiles| NaiveRules { tiles, sides: 4, scoring: "count".into(), ..NaiveRules::default() };
    let formats = |players, limit| every_variant(None, players, limit).map(NaiveFormat::Rounds);
    let for_two = formats(2, 3).map(move |format| NaiveGame::new(rules(vec![1, 2, 3]), format));
    for_two.chain(formats(3, 2).map(move |format| NaiveGame::new(rules(vec![1, 3]), format)))
}

#[test]
fn with_no_count_perfect_play_agrees_with_plain_recursion() {
    for game in tiny_games_with_no_count() {
        let (rules, format) = game.built;
        assert_agrees(
            &MatchSolver::new(rules, format).unwrap(),
            &game,
            vec![None; format.players().into()],
            &mut Random(1),
        );
    }
}

#[test]
fn with_no_count_best_replies_and_evaluations_agree_with_plain_recursion() {
    for (game, mut random) in tiny_games_with_no_count().zip((0..).map(Random)) {
        let (rules, format) = game.built;
        let opponent = Quirky { sight: random.pick(&[Sight::OwnBox, Sight::Standing]), mixed: true };
        let replier = random.within(0..=format.players() - 1);
        let solver = best_reply(rules, format, opponent, replier);
        let seats: Vec<_> =
            (0..format.players()).map(|seat| (seat != replier).then_some(&opponent as &dyn Strategy)).collect();
        assert_agrees(&solver, &game, seats.clone(), &mut random);
        assert_evaluated(&game, &seats.iter().map(|seat| seat.unwrap_or(&solver)).collect::<Vec<_>>());
    }
}

#[test]
fn a_game_goes_on_for_as_many_rounds_as_its_limit_takes() {
    // Every roll blocks, so each turn scores 24.
    let (rules, rounds) = (rules(r#"{"tiles": [24]}"#), 70_000);
    let format = rounds_with(json!({"limit": 24 * rounds, "rotate": true}));
    let end = played_out(Game::new(rules, format, 1));
    assert_eq!((end.round(), end.player(), end.scores()), (rounds, 0, &[24 * u64::from(rounds); 2][..]));
    assert_eq!((end.sheet()[1].len(), end.history().last().unwrap().round), (rounds as usize, rounds));
    assert_eq!(Position::from_json(&end.position().to_json()), Ok(*end.position()));
    assert!(Game::from_json(&end.to_json()).unwrap() == end);
}

#[test]
fn tile_count_to_500_gets_there_in_games_simulations_and_environments() {
    let (rules, format) = (Rules::preset(Preset::TileCount), rounds_with(json!({"limit": 500, "shut_wins": false})));
    let assert_got_there = |end: &Position| {
        assert!(end.is_over() && end.round() > 100, "{end:?}");
        assert!((500..509).contains(end.scores().iter().max().unwrap()), "{end:?}");
    };
    // The draws of `easy` go by the number of rolls and moves so far, so they must be counted right too.
    let easy = bot(Level::Easy, rules, format);
    let ends: Vec<_> = (0..200).map(|index| replayed(&[&easy, &easy], rules, format, 1, index)).collect();
    ends.iter().for_each(|end| assert_got_there(end));
    let found = simulate_match(&[&easy, &easy], rules, format, 1, 0..200, &mut Work::new()).unwrap();
    assert_eq!(found.wins(), [0, 1].map(|seat| ends.iter().filter(|end| end.winners() == [seat]).count() as u64));

    let task = Task::new(rules, format, 1, None).unwrap();
    let (mut against_easy, mut action) = (BatchEnv::new(task, Some(Arc::new(easy)), 1, 1).unwrap(), [0]);
    while !against_easy.ended()[0] {
        against_easy.sample(&mut action).and(against_easy.step(&action, OnIllegal::Raise, &mut [0.0])).unwrap();
    }
    assert_got_there(&against_easy.position(0).unwrap());
    let mut self_play = SelfPlayEnv::new(rules, format, 1, 1).unwrap();
    while !self_play.ended()[0] {
        self_play.sample(&mut action).and(self_play.step(&action, OnIllegal::Raise, &mut [0.0; 2])).unwrap();
    }
    assert_got_there(&self_play.position(0).unwrap());
}

#[test]
fn large_tables_are_simulated_to_their_known_shares() {
    for (rules, entry) in figures("tables", "shares") {
        let (format, games) = (Format::from_json(&entry["format"].to_string()).unwrap(), 200_000);
        let levels = entry["seats"].as_array().unwrap().iter().map(|it| it.as_str().unwrap().parse().unwrap());
        let bots: Vec<_> = levels.map(|level| bot(level, rules, format)).collect();
        let seats: Vec<&dyn Strategy> = bots.iter().map(|it| it as _).collect();
        let found = simulate_match(&seats, rules, format, 1, 0..games, &mut Work::new()).unwrap();
        for (seat, found) in found.shares().into_iter().enumerate() {
            let share = entry["shares"][seat].as_f64().unwrap();
            assert_close(found, share, 4.0 * (share * (1.0 - share) / games as f64).sqrt(), &entry);
        }
    }
}

#[test]
fn exact_analysis_follows_a_game_through_a_hundred_rounds() {
    // A turn shuts the box with a chance of 1 in 24, and else scores 1. After 200 such turns the win is shared.
    let (rules, format) = (rules(r#"{"tiles": 1, "dice": 1, "sides": 24}"#), rounds_with(json!({"limit": 100})));
    let miss = 23.0f64 / 24.0;
    let share = (1.0 - miss.powi(200)) / (1.0 + miss) + miss.powi(200) / 2.0;
    let (easy, work) = (bot(Level::Easy, rules, format), &mut Work::new());
    let optimal = Optimal::new(Task::new(rules, format, 0, None).unwrap(), Some(Arc::new(easy.clone())), work).unwrap();
    for found in [
        start_value(&MatchSolver::new(rules, format).unwrap()),
        1.0 - start_value(&best_reply(rules, format, easy.clone(), 1)),
        evaluate_match(&[&easy, &easy], rules, format, work).unwrap().equity(),
        (optimal.value().unwrap() + 1.0) / 2.0,
    ] {
        assert_close(found, share, 1e-13, &format);
    }
}

#[test]
fn a_standing_is_worth_the_same_in_every_round() {
    // Each turn scores 0 or 1 with equal chance. A round either repeats its standing, or goes one of three other ways.
    const LIMIT: usize = 60;
    let mut shares = [[0.0; LIMIT + 1]; LIMIT + 1];
    for (own, rival) in (0..=LIMIT).rev().flat_map(|own| (0..=LIMIT).rev().map(move |rival| (own, rival))) {
        shares[own][rival] = if own == LIMIT || rival == LIMIT {
            (1.0 + f64::from(rival.cmp(&own) as i8)) / 2.0
        } else {
            (shares[own + 1][rival] + shares[own][rival + 1] + shares[own + 1][rival + 1]) / 3.0
        };
    }
    let rules = rules(r#"{"tiles": 1, "dice": 1, "sides": 2}"#);
    let format = rounds_with(json!({"limit": LIMIT, "shut_wins": false}));
    let solver = MatchSolver::new(rules, format).unwrap();
    for round in [60, 61, 300, 1_000_000] {
        for [own, rival] in [[0, 0], [10, 0], [20, 27], [59, 58]] {
            let standing =
                Position::builder(rules, format).round(round).scores([own as u64, rival as u64]).build().unwrap();
            assert_close(solver.value(&standing).unwrap(), shares[own][rival], 1e-13, &standing);
        }
    }
}

#[test]
fn one_that_could_tell_the_rounds_apart_is_simulated_but_not_analysed_exactly() {
    let (rules, format) = (rules(r#"{"tiles": 4}"#), rounds_with(json!({"limit": 12})));
    let (first, greedy) = (|position: &Position| position.actions()[0], bot(Level::Greedy, rules, format));
    let (task, work) = (Task::new(rules, format, 0, None).unwrap(), &mut Work::new().progress(never_starts));
    assert_refused(evaluate_match(&[&greedy, &first], rules, format, work), TooLarge, "count");
    assert_refused(MatchSolver::best_reply(rules, format, Arc::new(first), 0, work), TooLarge, "count");
    assert_refused(Optimal::new(task, Some(Arc::new(first)), work), TooLarge, "count");
    let wins = |second: &dyn Strategy| {
        simulate_match(&[&greedy, second], rules, format, 1, 0..500, &mut Work::new()).unwrap().wins().to_vec()
    };
    assert_eq!(wins(&first), wins(&greedy));
}

/// Every roll shows a 2 or adds up to 2.
fn sure_to_shut() -> Rules {
    rules(r#"{"tiles": [2], "sides": 2, "moves": "face_or_sum"}"#)
}

#[test]
fn a_game_that_need_never_end_is_refused_in_every_use() {
    let (rules, format) = (sure_to_shut(), rounds_with(json!({"limit": 10, "shut_wins": false})));
    let (easy, work) = (bot(Level::Easy, rules, Format::SOLO), &mut Work::new());
    let mut game = Game::new(rules, format, 1);
    for refusal in [
        Game::with_index(rules, format, 1, 0).map(drop),
        game.roll().map(drop),
        game.roll_faces(faces(&[1, 1])).map(drop),
        game.play(&[&easy, &easy]),
        Position::builder(rules, format).build().map(drop),
        simulate_match(&[&easy, &easy], rules, format, 1, 0..10, work).map(drop),
        evaluate_match(&[&easy, &easy], rules, format, work).map(drop),
        MatchSolver::new(rules, format).map(drop),
        MatchSolver::best_reply(rules, format, Arc::new(easy.clone()), 0, work).map(drop),
        Bot::new(Level::Perfect, rules, format).map(drop),
        Task::new(rules, format, 0, None).map(drop),
        SelfPlayEnv::new(rules, format, 1, 1).map(drop),
    ] {
        assert_refused(refusal, InvalidFormat, "need never end");
    }
    assert_eq!(game, Game::new(rules, format, 1));
    assert!(!MatchSolver::supports(rules, format));

    // A single player wins nothing by shutting the box.
    assert_refused(
        Game::with_index(rules, rounds_with(json!({"limit": 10, "players": 1})), 1, 0),
        InvalidFormat,
        "need never end",
    );
    for (options, winners) in
        [(json!({"limit": 10}), &[0][..]), (json!({"limit": 10, "shut_wins": false, "count": 3}), &[0, 1])]
    {
        let mut game = Game::with_index(rules, rounds_with(options), 1, 0).unwrap();
        let hard = bot(Level::Hard, rules, Format::SOLO);
        game.play(&[&hard, &hard]).unwrap();
        assert_eq!(game.winners(), winners);
    }
}

#[test]
fn exactly_those_rules_are_refused_under_which_some_play_is_sure_to_shut_the_box() {
    let (format, mut refused) = (rounds_with(json!({"limit": 10, "shut_wins": false})), 0);
    let tile_sets = subsets(&[1, 2, 3, 4, 5]);
    for tiles in &tile_sets[1..] {
        for (dice, sides) in [(1, 2), (2, 2), (3, 2), (4, 2), (2, 3)] {
            for moves in ["sum", "face_or_sum", "faces_or_total"] {
                let naive =
                    NaiveRules { tiles: tiles.clone(), dice, sides, moves: moves.into(), ..NaiveRules::default() };
                let is_refused = Game::with_index(naive.build(), format, 1, 0).is_err();
                assert_eq!(is_refused, naive.is_sure_to_shut(tiles), "{naive:?}");
                refused += usize::from(is_refused);
            }
        }
    }
    assert!(refused > 0);
}

#[test]
fn an_observation_tells_of_the_round_only_which_seat_started_it() {
    let rules = Rules::default();
    // The round comes after the box, the total, the ending and the seat. In an index, after the moment and the box.
    let (round_entry, round_unit) = (9 + 12 + 3 + 3, 16 * 512);
    for (rotate, base) in [(false, 1), (true, 3)] {
        let [open_ended, counted] = [json!(null), json!(50)].map(|count| {
            let format = rounds_with(json!({"count": count, "players": 3, "limit": 100, "rotate": rotate}));
            Task::new(rules, format, 1, None).unwrap()
        });
        assert_eq!(open_ended.num_states().unwrap(), counted.num_states().unwrap() / 50 * base as u64);
        let at = |task: &Task, round: usize| {
            Position::builder(rules, task.format()).player(1).round(round as u32).scores([70, 31, 55]).build().unwrap()
        };
        for round in [4, 5, 6, 51, 302] {
            let (position, starter) = (at(&open_ended, round), (round - 1) % base);
            let mut expected = counted.vector(&at(&counted, 4)).unwrap();
            expected.splice(round_entry..round_entry + 50, (0..base).map(|seat| i8::from(seat == starter)));
            assert_eq!(open_ended.vector(&position), Ok(expected.clone()));

            let [index, index_with_count] =
                [open_ended.index(&position), counted.index(&at(&counted, 4))].map(|it| it.unwrap() as usize);
            let higher_digits = index_with_count / round_unit / 50;
            assert_eq!(index, (higher_digits * base + starter) * round_unit + index_with_count % round_unit);
            let shown = open_ended.to_position(Observation::Index(index as i64)).unwrap();
            assert_eq!((shown.scores(), open_ended.vector(&shown)), (position.scores(), Ok(expected)));
        }
    }
}

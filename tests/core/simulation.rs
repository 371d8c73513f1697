//! Simulations: against exact values, against replayed games, and in parts.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::{Value, json};
use shutthebox::ErrorCode::*;
use shutthebox::rl::{BatchEnv, Task};
use shutthebox::{
    Format, FormatKind, Game, Level, MatchSimulation, MatchSolver, Objective, Position, Rules, Simulation, Solver,
    Strategy, Work, evaluate, evaluate_match, simulate, simulate_match, to_data,
};

use crate::agents::uniform;
use crate::common::expectimax::{LEVELS, any_bot, bot};
use crate::common::random::Random;
use crate::common::{assert_close, assert_refused, replayed, rules};

#[test]
fn turns_agree_with_the_exact_values() {
    let (rules, games) = (Rules::default(), 100_000);
    for level in LEVELS {
        let bot = bot(level, rules, Format::SOLO);
        let exact = evaluate(&bot, rules, &mut Work::new()).unwrap();
        let found = simulate(&bot, rules, 5, 0..games, &mut Work::new()).unwrap();
        let squares = exact.distribution.iter().map(|&(it, share)| share * (it as f64 - exact.expected_score).powi(2));
        let error = (squares.sum::<f64>() / games as f64).sqrt();
        assert_eq!(found.games(), games);
        assert_close(found.mean(), exact.expected_score, 4.0 * error, &level);
        assert_close(found.standard_error(), error, 0.02 * error, &level);
        let shut = exact.shut_probability;
        assert_close(found.shut_rate(), shut, 4.0 * (shut * (1.0 - shut) / games as f64).sqrt(), &level);
    }
}

#[test]
fn matches_agree_with_the_exact_values() {
    let (rules, games) = (rules(r#"{"tiles": 7}"#), 20_000);
    for format in [Format::DUEL, Format::rounds(2, 2, true).unwrap()] {
        for levels in [[Level::Perfect, Level::Easy], [Level::Easy, Level::Easy], [Level::Medium, Level::Perfect]] {
            let [first, second] = levels.map(|level| bot(level, rules, format));
            let exact = evaluate_match(&[&first, &second], rules, format, &mut Work::new()).unwrap();
            let found = simulate_match(&[&first, &second], rules, format, 9, 0..games, &mut Work::new()).unwrap();
            let error = ((exact.win + exact.draw / 4.0 - exact.equity().powi(2)) / games as f64).sqrt();
            assert_close(found.equity(), exact.equity(), 4.0 * error, &(levels, format));
            assert_close(found.standard_error(), error, 0.03 * error, &(levels, format));
        }
    }
}

#[test]
fn turns_go_exactly_as_replayed_games() {
    for seed in 0..40 {
        let mut random = Random(seed);
        let rules = random.rules(1..=7);
        let bot = bot(random.pick(&LEVELS), rules, Format::SOLO);
        // A few games are played one by one, and many by a table.
        for games in [0..3, 700..6001, Game::MAX_INDEX - 1500..Game::MAX_INDEX + 1] {
            let mut counts = BTreeMap::new();
            for index in games.clone() {
                *counts.entry(replayed(&[&bot], rules, Format::SOLO, seed, index).scores()[0]).or_insert(0) += 1;
            }
            let found = simulate(&bot, rules, seed, games, &mut Work::new()).unwrap();
            assert_eq!(found.histogram(), Vec::from_iter(counts), "{rules:?}");
            assert_eq!(Simulation::from_json(&to_data(&found)), Ok(found));
        }
    }
}

#[test]
fn turns_split_into_ranges_on_any_threads() {
    let rules = Rules::default();
    for (level, games) in [(Level::Hard, 500_000), (Level::Easy, 9000)] {
        let bot = bot(level, rules, Format::SOLO);
        let run = |seed, games, threads| simulate(&bot, rules, seed, games, &mut Work::new().threads(threads)).unwrap();
        let (whole, mut parts) = (run(3, 0..games, 1), run(3, 0..1, 1));
        parts.add(&run(3, 4321..games, 2)).unwrap();
        parts.add(&run(3, 1..4321, 5)).unwrap();
        assert_eq!(parts, whole);
        assert_eq!(run(3, 0..games, 3), whole);
        for bits in [0, 256] {
            assert_eq!(simulate(&bot, rules, 3, 0..games, &mut Work::new().vector_bits(bits)), Ok(whole.clone()));
        }
        assert_ne!(run(4, 0..games, 1), whole);
    }
}

#[test]
fn a_long_run_with_a_large_box_is_the_sum_of_its_parts() {
    let rules = rules(r#"{"tiles": 17, "dice": 1, "sides": 17}"#);
    let bot = bot(Level::Greedy, rules, Format::SOLO);
    let run = |games| simulate(&bot, rules, 1, games, &mut Work::new()).unwrap();
    let mut parts = run(0..100_000);
    (1..6).for_each(|part| parts.add(&run(part * 100_000..(part + 1) * 100_000)).unwrap());
    assert_eq!(run(0..600_000), parts);
}

#[test]
fn matches_go_as_replayed_games_in_any_range_on_any_threads() {
    for mut random in (0..150).map(Random) {
        let (rules, format) = random.small_match();
        let bots: Vec<_> = (0..format.players()).map(|_| any_bot(rules, format, &mut random)).collect();
        let seats: Vec<&dyn Strategy> = bots.iter().map(|it| it as _).collect();
        for (games, threads) in [(0..3, 1), (0..3000, 1), (1234..2500, 3)] {
            let ends: Vec<_> = games.clone().map(|it| replayed(&seats, rules, format, 8, it).winners()).collect();
            let found = simulate_match(&seats, rules, format, 8, games, &mut Work::new().threads(threads)).unwrap();
            assert_eq!(found.games(), ends.len() as u64);
            assert_eq!(MatchSimulation::from_json(&to_data(&found)).as_ref(), Ok(&found));
            for seat in 0..format.players() {
                let count = |alone| ends.iter().filter(|it| it.contains(&seat) && (it.len() == 1) == alone).count();
                let share: f64 = ends.iter().filter(|it| it.contains(&seat)).map(|it| 1.0 / it.len() as f64).sum();
                assert_close(found.shares()[usize::from(seat)], share / ends.len() as f64, 1e-12, &(rules, format));
                let found = [found.wins(), found.draws()].map(|counts| counts[usize::from(seat)] as usize);
                assert_eq!(found, [count(true), count(false)], "{rules:?} {format}");
            }
            for (seat, ties) in (0..).zip(found.ties()) {
                let count = |among| ends.iter().filter(|it| it.contains(&seat) && it.len() == among).count() as u64;
                assert_eq!(*ties, (2..=seats.len()).map(count).collect::<Vec<_>>(), "{rules:?} {format}");
            }
        }
    }
}

#[test]
fn a_long_run_of_matches_is_the_sum_of_its_single_games() {
    let rules = rules(r#"{"tiles": 7, "scoring": "count"}"#);
    let knockout = Format::ROUNDS.to_builder().count(Some(6)).players(3).limit(Some(4)).knockout(true).rotate(true);
    for format in [Format::rounds(2, 4, false).unwrap(), knockout.build().unwrap(), Format::duel(5).unwrap()] {
        let best = if format.kind() == FormatKind::Duel { Level::Hard } else { Level::Perfect };
        let (best, easy) = (bot(best, rules, format), bot(Level::Easy, rules, format));
        let own_draws = easy.clone().seeded(77);
        for seats in [[&best, &best, &easy, &best, &own_draws], [&own_draws, &easy, &easy, &own_draws, &easy]] {
            let seats: Vec<&dyn Strategy> = seats[..format.players().into()].iter().map(|&it| it as _).collect();
            let run = |games| simulate_match(&seats, rules, format, 2, games, &mut Work::new().threads(1)).unwrap();
            let mut parts = run(0..1);
            (1..8000).for_each(|index| parts.add(&run(index..index + 1)).unwrap());
            assert_eq!(run(0..8000), parts, "{format}");
        }
    }
}

fn assert_perfect_plays_as_in_games(rules: Rules, format: Format, games: u64) {
    let perfect = bot(Level::Perfect, rules, format);
    let seats = vec![&perfect as &dyn Strategy; format.players().into()];
    let mut wins = vec![0; seats.len()];
    for index in 0..games {
        if let [winner] = replayed(&seats, rules, format, 4, index).winners()[..] {
            wins[usize::from(winner)] += 1;
        }
    }
    let simulated = simulate_match(&seats, rules, format, 4, 0..games, &mut Work::new()).unwrap();
    assert_eq!(simulated.wins(), wins, "{rules:?} {format}");
}

#[test]
fn perfect_plays_as_in_games_with_large_boxes() {
    for json in [r#"{"tiles": 14, "scoring": "count"}"#, r#"{"tiles": 8, "back_row": "reversed"}"#] {
        assert_perfect_plays_as_in_games(rules(json), Format::rounds(2, 2, true).unwrap(), 12_000);
    }
}

#[test]
fn perfect_plays_as_in_games_to_a_limit() {
    for (players, knockout, rotate) in [(2, false, false), (2, false, true), (3, true, true)] {
        let format = Format::ROUNDS.to_builder().players(players).shut_wins(false).limit(Some(4));
        let format = format.knockout(knockout).rotate(rotate).build().unwrap();
        assert_perfect_plays_as_in_games(rules(r#"{"tiles": 6}"#), format, 5000);
    }
}

/// In so long a run the bot gets a table for each situation, until there is no more room.
#[test]
fn perfect_plays_as_in_games_in_long_runs_with_small_boxes() {
    let knockout = Format::ROUNDS.to_builder().players(3).limit(Some(9)).knockout(true).rotate(true).build().unwrap();
    for format in [Format::DUEL, Format::ROUNDS, Format::rounds(2, 3, false).unwrap(), knockout] {
        assert_perfect_plays_as_in_games(rules(r#"{"tiles": 5}"#), format, 25_000);
    }
}

#[test]
fn only_runs_of_the_same_game_add_up_and_a_sum_over_seeds_has_none() {
    let (usual, small) = (Rules::default(), rules(r#"{"tiles": 6}"#));
    let first = |position: &Position| position.actions()[0];
    let turns = |rules, seed| simulate(&first, rules, seed, 0..50, &mut Work::new()).unwrap();
    let mut sum = turns(usual, 1);
    assert_refused(sum.add(&turns(small, 1)), InvalidArgument, "different rules");
    assert_eq!((&sum, sum.seed()), (&turns(usual, 1), Some(1)));
    sum.add(&turns(usual, 2)).unwrap();
    assert_eq!((sum.games(), sum.seed(), *sum.rules()), (100, None, usual));

    let matches =
        |rules, format, seed, games| simulate_match(&[&first, &first], rules, format, seed, games, &mut Work::new());
    let duels = |seed, games| matches(usual, Format::DUEL, seed, games).unwrap();
    let mut sum = duels(1, 0..30);
    assert_refused(sum.add(&matches(small, Format::DUEL, 1, 0..1).unwrap()), InvalidArgument, "different rules");
    assert_refused(sum.add(&matches(usual, Format::ROUNDS, 1, 0..1).unwrap()), InvalidArgument, "different formats");
    sum.add(&duels(1, 30..200)).unwrap();
    assert_eq!(sum, duels(1, 0..200));
    sum.add(&duels(2, 0..1)).unwrap();
    assert_eq!((sum.games(), sum.seed()), (201, None));
}

#[test]
fn runs_that_share_a_game_do_not_add_up() {
    let rules = Rules::default();
    let easy = bot(Level::Easy, rules, Format::DUEL);
    let turns = |seed, games| simulate(&easy, rules, seed, games, &mut Work::new()).unwrap();
    let duels =
        |seed, games| simulate_match(&[&easy, &easy], rules, Format::DUEL, seed, games, &mut Work::new()).unwrap();
    let (mut of_turns, mut of_duels) = (turns(1, 10..20), duels(1, 10..20));
    for (seed, games) in [(2, 10..20), (1, 30..40)] {
        of_turns.add(&turns(seed, games.clone())).and(of_duels.add(&duels(seed, games))).unwrap();
    }
    let before = (of_turns.clone(), of_duels.clone());
    for (seed, games) in [(1, 10..20), (1, 0..11), (1, 19..30), (1, 20..31), (1, 12..13), (1, 0..50), (2, 15..25)] {
        assert_refused(of_turns.add(&turns(seed, games.clone())), InvalidArgument, "overlap");
        assert_refused(of_duels.add(&duels(seed, games)), InvalidArgument, "overlap");
    }
    assert_eq!((&of_turns, &of_duels), (&before.0, &before.1));

    // A run that was stored still knows its games.
    let mut loaded = Simulation::from_json(&to_data(&of_turns)).unwrap();
    assert_refused(loaded.add(&turns(2, 19..20)), InvalidArgument, "game 19 of seed 2");
    loaded.add(&turns(1, 20..30)).unwrap();
    let parts: Vec<_> = loaded.parts().iter().map(|part| (part.seed, part.start, part.games)).collect();
    assert_eq!((parts, loaded.games()), (vec![(1, 10, 30), (2, 10, 10)], 40));
}

#[test]
fn runs_of_different_strategies_do_not_add_up() {
    let (rules, format) = (rules(r#"{"tiles": 5}"#), Format::SOLO);
    let solver = |objective| Solver::with(rules, objective, &mut Work::new()).unwrap();
    let [easy, greedy, medium, hard, perfect] = LEVELS.map(|level| bot(level, rules, format));
    let players: [&dyn Strategy; 14] = [
        &easy,
        &easy.clone().seeded(1),
        &easy.clone().seeded(2),
        &greedy,
        &medium,
        &hard,
        &solver(Objective::Shut),
        &solver(Objective::Target(3)),
        &solver(Objective::Target(4)),
        &solver(Objective::payoff(&rules, |open| open.len() as f64)),
        &solver(Objective::payoff(&rules, |open| -(open.len() as f64))),
        &|position: &Position| position.actions()[0],
        &uniform(rules, format).named("first"),
        &uniform(rules, format).named("second"),
    ];
    let run = |player: &dyn Strategy, games| simulate(player, rules, 1, games, &mut Work::new()).unwrap();
    for (one, other) in (0..players.len()).flat_map(|one| (0..one).map(move |other| (one, other))) {
        assert_refused(
            run(players[one], 0..5).add(&run(players[other], 5..9)),
            InvalidArgument,
            "different strategies",
        );
    }
    let mut sum = run(&hard, 0..5);
    sum.add(&run(&perfect, 5..9)).and(sum.add(&run(&solver(Objective::Score), 9..20))).unwrap();
    assert_eq!((sum.strategies(), &sum), (&["hard".to_owned()][..], &run(&hard, 0..20)));

    let duels =
        |seats: [&dyn Strategy; 2], games| simulate_match(&seats, rules, Format::DUEL, 1, games, &mut Work::new());
    let mut sum = duels([&easy, &hard], 0..5).unwrap();
    assert_eq!(sum.strategies(), ["easy", "hard"]);
    assert_refused(sum.add(&duels([&hard, &easy], 5..9).unwrap()), InvalidArgument, "different strategies");
}

fn with_field(data: &Value, field: &str, value: Value) -> String {
    let mut changed = data.clone();
    changed[field] = value;
    changed.to_string()
}

#[test]
fn scores_are_read_from_their_counts_unless_no_run_gives_them() {
    let part = |start: u64, games: u64| json!({"seed": "1", "start": start, "games": games});
    let data =
        json!({"rules": {}, "strategies": ["mine"], "parts": [part(0, 4)], "histogram": {"45": 1, "3": 0, "0": 3}});
    let found = Simulation::from_json(&data.to_string()).unwrap();
    assert_eq!((found.histogram(), found.mean(), found.shut_rate()), (&[(0, 3), (45, 1)][..], 11.25, 0.75));
    assert_eq!(serde_json::from_value::<Simulation>(data.clone()).unwrap(), found);
    for (field, damage, cause) in [
        ("histogram", json!({"46": 4}), "at most 45, not 46"),
        ("histogram", json!({"0": 3}), "4 games"),
        ("histogram", json!({"0": 5, "1": u64::MAX}), "4 games"),
        ("strategies", json!([]), "a name for each"),
        ("parts", json!([]), "one or more"),
        ("parts", json!([part(0, 4), part(9, 0)]), "one or more"),
        ("parts", json!([part(u64::MAX, 4)]), "indices up to"),
        ("parts", json!([part(0, 2), part(1, 2)]), "overlap"),
    ] {
        assert_refused(Simulation::from_json(&with_field(&data, field, damage)), InvalidArgument, cause);
    }
}

#[test]
fn matches_are_read_from_their_counts_unless_no_run_gives_them() {
    // Seat 0 wins four games alone, two with seat 1, and three with both rivals.
    let data = json!({
        "rules": {}, "format": {"kind": "duel", "players": 3}, "strategies": ["a", "b", "c"],
        "parts": [{"seed": "1", "start": 0, "games": 10}], "wins": [4, 0, 1], "ties": [[2, 3], [2, 3], [0, 3]],
    });
    let found = MatchSimulation::from_json(&data.to_string()).unwrap();
    assert_eq!(found.draws(), [5, 5, 3]);
    found.shares().into_iter().zip([0.6, 0.2, 0.2]).for_each(|(found, share)| assert_close(found, share, 1e-15, &data));
    let squares = 4.0 + 2.0 / 4.0 + 3.0 / 9.0;
    assert_close(found.standard_error(), f64::sqrt((squares / 10.0 - 0.6 * 0.6) / 9.0), 1e-15, &data);
    for (field, damage, cause) in [
        ("wins", json!([4, 1]), "needs its wins"),
        ("ties", json!([[2], [2], [0]]), "ties among 2 to 3"),
        ("wins", json!([4, 1, 1]), "10 games"),
        ("wins", json!([4, 2, u64::MAX]), "10 games"),
        ("ties", json!([[4, 3], [0, 3], [0, 3]]), "10 games"),
        ("ties", json!([[2, 4], [2, 3], [0, 2]]), "10 games"),
        ("format", json!({"kind": "solo"}), "seats"),
    ] {
        assert_refused(MatchSimulation::from_json(&with_field(&data, field, damage)), InvalidArgument, cause);
    }
}

#[test]
fn bad_runs_are_refused() {
    let (usual, work) = (Rules::default(), &mut Work::new());
    let easy = bot(Level::Easy, usual, Format::SOLO);
    assert_refused(simulate(&easy, usual, 0, 5..5, work), InvalidArgument, "at least one game");
    assert_refused(simulate(&easy, usual, 0, 0..u64::MAX, work), InvalidArgument, "end at index");
    assert_refused(simulate(&easy, rules(r#"{"tiles": 8}"#), 0, 0..9999, work), InvalidPosition, "other rules");
    assert_refused(simulate_match(&[&easy], usual, Format::SOLO, 0, 0..1, work), InvalidFormat, "two or more");
    assert_refused(simulate_match(&[&easy], usual, Format::DUEL, 0, 0..1, work), InvalidArgument, "each seat");
}

#[test]
fn a_player_made_for_another_game_is_refused_in_long_runs_as_in_short_ones() {
    let (made_for, work) = (rules(r#"{"tiles": 6}"#), &mut Work::new());
    let rounds = |count| Format::rounds(count, 2, true).unwrap();
    for format in [rounds(3), Format::DUEL] {
        let players: [Arc<dyn Strategy>; 2] =
            [Arc::new(bot(Level::Perfect, made_for, format)), Arc::new(MatchSolver::new(made_for, format).unwrap())];
        let other_formats = [rounds(2), rounds(4)].map(|format| (made_for, format, "another format"));
        let other_rules = [r#"{"tiles": 5}"#, r#"{"tiles": 7}"#].map(|json| (rules(json), format, "other rules"));
        for (rules, format, why) in other_formats.into_iter().chain(other_rules) {
            for player in &players {
                for size in [10, 100_000] {
                    let task = Task::new(rules, format, 1, None).unwrap();
                    assert_refused(BatchEnv::new(task, Some(player.clone()), size, 1), InvalidPosition, why);
                    let simulated = simulate_match(&[&**player; 2], rules, format, 1, 0..size as u64, work);
                    assert_refused(simulated, InvalidPosition, why);
                }
                assert_refused(evaluate_match(&[&**player; 2], rules, format, work), InvalidPosition, why);
                assert_refused(MatchSolver::best_reply(rules, format, player.clone(), 0, work), InvalidPosition, why);
            }
        }
    }
}

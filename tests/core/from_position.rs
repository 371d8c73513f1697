//! Games, simulations and evaluations that start from any position.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use shutthebox::ErrorCode::*;
use shutthebox::{
    Bot, EvaluationOptions, Format, FormatKind, Game, Level, MatchSimulation, Position, Records, Rules, Simulation,
    Strategy, Work, evaluate_with, simulate_from, simulate_match_from, to_data,
};

use crate::common::expectimax::{bot, final_scores_from};
use crate::common::naive_game::{NaiveFormat, NaiveGame};
use crate::common::random::Random;
use crate::common::{assert_close, assert_refused, faces, tiles};
use crate::game::played_out;

/// Few games are played without tables, and many with them.
const RUN_LENGTHS: [u64; 2] = [5, 1500];

fn played(seats: &[&dyn Strategy], start: Position, index: u64) -> Game {
    let mut game = Game::from_position(start, 7, index).unwrap();
    game.play(seats).unwrap();
    game
}

#[test]
fn such_a_game_saves_loads_and_undoes_at_every_step() {
    for mut random in (0..300).map(Random) {
        let naive = random.naive_game(9);
        let start = naive.position(&random.state(&naive));
        let mut game = Game::from_position(start, random.word(), 3).unwrap();
        assert_refused(game.undo(), WrongPhase, "nothing to undo");
        for _ in 0..12 {
            let loaded = Game::from_json(&game.to_json()).unwrap();
            assert_eq!((&loaded, loaded.start()), (&game, &start));
            if game.is_over() {
                break;
            }
            random.step(&mut game);
            let mut undone = game.clone();
            if undone.undo().is_ok() {
                assert_eq!(undone, loaded);
            }
        }
        assert_eq!(played_out(Game::from_json(&game.to_json()).unwrap()), played_out(game));
    }
}

#[test]
fn it_has_the_dice_of_a_new_game_and_from_the_start_is_one() {
    let (rules, format) = (Rules::default(), Format::ROUNDS);
    let mut new = Game::with_index(rules, format, 7, 1).unwrap();
    assert_eq!(Game::from_position(Position::start(rules, format), 7, 1).unwrap().to_json(), new.to_json());
    assert!(!new.to_json().contains("start"));
    let late = Position::builder(rules, format).round(4).scores([36, 30]).build().unwrap();
    assert_eq!(Game::from_position(late, 7, 1).unwrap().roll(), new.roll());
}

#[test]
fn a_damaged_start_is_refused() {
    let start = Position::builder(Rules::default(), Format::ROUNDS).round(4).scores([36, 30]).build().unwrap();
    let whole: Value = Game::from_position(start, 7, 0).unwrap().to_json().parse().unwrap();
    for (field, damage, cause) in [
        ("player", json!(2), "seat"),
        ("round", json!(6), "round"),
        ("scores", json!([136, 0]), "score"),
        ("boxes", json!([[1]]), "boxes"),
        ("faces", json!([7, 1]), "face"),
        ("finished", json!([true, false]), "finished"),
        ("seed", json!("7"), "seed"),
    ] {
        let mut save = whole.clone();
        save["start"][field] = damage;
        assert_refused(Game::from_json(&save.to_string()), InvalidSave, cause);
    }
}

#[test]
fn a_turn_that_was_set_up_makes_no_record() {
    let (rules, format) = (Rules::default(), Format::rounds(2, 2, false).unwrap());
    let builder = Position::builder(rules, format);
    for start in [builder.clone().open(tiles(&[2])), builder.faces(faces(&[1, 1]))] {
        let (mut game, mut records) = (Game::from_position(start.build().unwrap(), 1, 0).unwrap(), Records::new());
        let hard = bot(Level::Hard, rules, format);
        while game.round() == 1 {
            hard.play(&mut game).unwrap();
        }
        assert_eq!(records.add(&game, 0), Ok(false));
        game.play(&[&hard, &hard]).unwrap();
        assert_eq!(records.add(&game, 0), Ok(true));
        assert_eq!(records.best(&rules, FormatKind::Rounds).unwrap().score, game.sheet()[0][1]);
    }
}

#[test]
fn a_simulated_match_is_those_games_played_one_by_one() {
    let games = (0..).map(Random).map(|mut random| (random.naive_game(6), random));
    for (run, (naive, mut random)) in games.filter(|(game, _)| game.built.1.players() > 1).take(90).enumerate() {
        let ((rules, format), start) = (naive.built, naive.position(&random.state(&naive)));
        let [easy, medium, hard] = [Level::Easy, Level::Medium, Level::Hard].map(|level| bot(level, rules, format));
        let expert = Bot::deferred(Level::Expert, rules, format).unwrap();
        let (erring, last) = (expert.clone().with_skill(0.5).unwrap(), |at: &Position| *at.actions().last().unwrap());
        let players: [&dyn Strategy; 6] = [&easy, &medium, &hard, &last, &expert, &erring];
        // The experts are too slow for the long runs of large tables.
        let length = RUN_LENGTHS[usize::from(run % 3 == 0)];
        let fast_enough = if length > 100 && format.players() > 2 { &players[..4] } else { &players[..] };
        let seats: Vec<_> = (0..format.players()).map(|_| random.pick(fast_enough)).collect();

        let simulated = |games| simulate_match_from(&seats, &start, 7, games, &mut Work::new()).unwrap();
        let (found, mut wins, mut draws) = (simulated(0..length), vec![0; seats.len()], vec![0; seats.len()]);
        for winners in (0..length).map(|index| played(&seats, start, index).winners()) {
            let counts = if winners.len() == 1 { &mut wins } else { &mut draws };
            winners.into_iter().for_each(|seat| counts[usize::from(seat)] += 1);
        }
        assert_eq!((found.wins(), found.draws()), (&wins[..], &draws[..]), "{start:?}");
        assert_eq!(found.position().copied().unwrap_or(Position::start(rules, format)), start);

        let mut sum = MatchSimulation::from_json(&to_data(&simulated(0..2))).unwrap();
        sum.add(&simulated(2..length)).unwrap();
        assert_eq!(sum, found);
    }
}

#[test]
fn the_rest_of_a_turn_is_simulated_and_evaluated_as_if_it_were_played_alone() {
    for (seed, mut random) in (0..80).map(|seed| (seed, Random(seed as u64))) {
        let naive = random.naive_game(7);
        let state = std::iter::repeat_with(|| random.state(&naive)).find(|state| !state.is_over()).unwrap();
        let (solo, start) = (NaiveGame::new(naive.rules.clone(), NaiveFormat::Solo), naive.position(&state));
        let alone = solo.start().with_turn(state.open(), state.roll.as_deref());
        let (rules, work) = (solo.built.0, &mut Work::new());
        let player = bot(random.pick(&[Level::Easy, Level::Greedy, Level::Hard]), rules, Format::SOLO);

        let (length, mut histogram) = (RUN_LENGTHS[seed % 2], BTreeMap::new());
        for index in 0..length {
            *histogram.entry(played(&[&player], solo.position(&alone), index).scores()[0]).or_insert(0) += 1;
        }
        let simulated = simulate_from(&player, &start, 7, 0..length, work).unwrap();
        assert_eq!(simulated.histogram(), Vec::from_iter(histogram), "{start:?}");
        assert_eq!(Simulation::from_json(&to_data(&simulated)), Ok(simulated));

        let found = evaluate_with(&player, rules, &EvaluationOptions::default().position(start), work).unwrap();
        let expected = final_scores_from(&solo, &alone, &player);
        assert!(found.distribution.iter().map(|it| it.0).eq(expected.keys().copied()), "{start:?}");
        found.distribution.iter().for_each(|(score, chance)| assert_close(*chance, expected[score], 1e-12, &start));
        let with_best_play = final_scores_from(&solo, &alone, &bot(Level::Hard, rules, Format::SOLO));
        let best: f64 = with_best_play.into_iter().map(|(score, chance)| score as f64 * chance).sum();
        assert_close(found.regret, found.expected_score - best, 1e-12 * (1.0 + found.expected_score), &start);
    }
}

#[test]
fn other_starts_and_other_games_are_refused() {
    let (rules, format, work) = (Rules::default(), Format::ROUNDS, &mut Work::new());
    let (hard, start) = (bot(Level::Hard, rules, format), Position::start(rules, format));
    let rolled = start.roll(faces(&[1, 2])).unwrap();
    let mut run = simulate_match_from(&[&hard, &hard], &start, 1, 0..5, work).unwrap();
    assert_refused(
        run.add(&simulate_match_from(&[&hard, &hard], &rolled, 1, 5..9, work).unwrap()),
        InvalidArgument,
        "starts",
    );
    let mut run = simulate_from(&hard, &start, 1, 0..5, work).unwrap();
    assert_refused(run.add(&simulate_from(&hard, &rolled, 1, 5..9, work).unwrap()), InvalidArgument, "starts");

    let over = *played_out(Game::new(rules, format, 1)).position();
    let from = |position| EvaluationOptions::default().position(position);
    assert_refused(simulate_from(&hard, &over, 1, 0..5, work), WrongPhase, "over");
    assert_refused(evaluate_with(&hard, rules, &from(over), work), WrongPhase, "over");
    let other = Position::start(crate::common::rules(r#"{"tiles": 4}"#), format);
    assert_refused(evaluate_with(&hard, rules, &from(other), work), InvalidPosition, "other rules");
}

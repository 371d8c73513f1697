//! Bots' draws, callers' strategies, and random play of every preset.

use std::sync::Arc;

use shutthebox::ErrorCode::*;
use shutthebox::{
    Action, Error, Format, Game, Level, MatchSolver, Policy, Position, Preset, Result, Rules, Sight, Strategy,
    Tabulated, Work, evaluate, evaluate_match, simulate, simulate_match,
};

use crate::common::expectimax::bot;
use crate::common::figures::easy_score;
use crate::common::random::Random;
use crate::common::{assert_close, assert_refused, faces, replayed, rules, tiles};

/// Output `number` of SplitMix64, stepped there one at a time.
fn out(state: u64, number: u64) -> u64 {
    let mut random = Random(state);
    (0..=number).map(|_| random.word()).last().unwrap()
}

#[test]
fn the_easy_bot_draws_as_documented() {
    let (rules, format) = (Rules::default(), Format::rounds(3, 2, false).unwrap());
    let easy = bot(Level::Easy, rules, format);
    let seeded = easy.clone().seeded(99);
    let table = Tabulated::new(rules, &seeded).unwrap();
    for (seed, index) in [(0, 0), (7, 0), (7, 1), (u64::MAX, 30)] {
        let mixed = out(out(seed, 3), 99);
        for (strategy, draws) in [(&easy as &dyn Strategy, seed), (&seeded, mixed), (&table, mixed)] {
            let (mut game, mut step) = (Game::with_index(rules, format, seed, index).unwrap(), 0);
            while !game.is_over() {
                let (word, actions) = (out(out(out(draws, 1), index), step), game.actions());
                let expected = actions[((u128::from(word) * actions.len() as u128) >> 64) as usize];
                assert_eq!(game.choose(strategy).unwrap(), expected);
                game.apply(expected).unwrap();
                if game.can_undo() {
                    game.undo().unwrap();
                    assert_eq!(game.choose(strategy).unwrap(), expected);
                    game.apply(expected).unwrap();
                }
                step += 1;
            }
        }
    }
}

#[test]
fn a_seeded_bot_draws_anew_under_each_seed_of_a_game() {
    let (rules, games) = (Rules::default(), 20_000);
    let seeded = bot(Level::Easy, rules, Format::SOLO).seeded(1);
    let scores: Vec<_> =
        (0..games).map(|seed| replayed(&[&seeded], rules, Format::SOLO, seed, 0).scores()[0] as f64).collect();
    let mean = scores.iter().sum::<f64>() / games as f64;
    let error = scores.iter().map(|score| (score - mean).powi(2)).sum::<f64>().sqrt() / games as f64;
    assert_close(mean, easy_score(), 4.0 * error, &"easy with seed 1");
}

#[test]
fn golden_draws() {
    let easy = bot(Level::Easy, Rules::default(), Format::SOLO);
    let answer = |seed| {
        let mut game = Game::new(Rules::default(), Format::SOLO, seed);
        game.roll_faces(faces(&[4, 4])).unwrap();
        easy.choose(&game).unwrap()
    };
    let golden: [&[u8]; 6] = [&[3, 5], &[1, 3, 4], &[1, 2, 5], &[2, 6], &[3, 5], &[3, 5]];
    assert_eq!([0, 1, 2, 3, 4, 5].map(answer), golden.map(|it| Action::Shut(tiles(it))));
}

fn rebuilt(position: &Position) -> Position {
    let builder = Position::builder(*position.rules(), position.format())
        .player(position.player())
        .round(position.round())
        .boxes(position.boxes())
        .scores(position.scores().iter().map(|&score| score as i64))
        .finished(position.finished())
        .knocked_out(position.knocked_out());
    position.faces().into_iter().fold(builder, |builder, faces| builder.faces(faces)).build().unwrap()
}

#[test]
fn every_preset_in_every_format_copies_undoes_saves_and_ends() {
    let rounds = [(3, 1, true), (2, 2, false), (2, 8, true)].map(|(a, b, c)| Format::rounds(a, b, c).unwrap());
    let mut random = Random(0);
    for &preset in Preset::ALL.iter() {
        for format in [Format::SOLO, Format::DUEL, Format::ROUNDS].into_iter().chain(rounds).cycle().take(24) {
            let mut game = Game::new(Rules::preset(preset), format, random.word());
            let turns = usize::from(format.count().unwrap()) * usize::from(format.players());
            for _ in 0..2 * game.open().len() * turns {
                let (before, mut loaded) = (game.clone(), Game::from_json(&game.to_json()).unwrap());
                assert_eq!(loaded, game);
                let (action, mut copy) = (random.pick(&game.actions()), game.clone());
                let roll = game.apply(action).unwrap();
                assert_eq!((copy.apply(action).unwrap(), loaded.apply(action).unwrap()), (roll, roll));
                assert_eq!((&copy, &loaded), (&game, &game));
                assert_eq!(rebuilt(&game), *game.position());
                assert_eq!(game.can_undo(), matches!(action, Action::Shut(tiles) if tiles != before.open()));
                if game.can_undo() {
                    copy.undo().unwrap();
                    assert_eq!(copy, before);
                }
                if game.is_over() {
                    break;
                }
            }
            assert!(game.is_over(), "{game:?}");
            assert_eq!(game.winners().is_empty(), format.players() == 1);
            assert_eq!(Game::from_json(&game.to_json()).unwrap(), game);
        }
    }
}

/// Plays well until it has shut a tile.
#[derive(Clone, Copy)]
struct Failing(fn() -> Result<Policy>);

impl Strategy for Failing {
    fn policy(&self, position: &Position) -> Result<Policy> {
        if position.open() == position.rules().tiles() { Ok(position.actions()[0].into()) } else { self.0() }
    }
}

#[test]
fn a_failing_strategy_is_reported_with_the_position_and_leaves_the_game_intact() {
    let rules = rules(r#"{"tiles": 6}"#);
    let cases = [
        (Failing(|| Err(Error::new(StrategyFailed, "out of ideas"))), StrategyFailed, "out of ideas"),
        (Failing(|| Ok(Action::Roll(4).into())), InvalidRoll, "dice"),
        (Failing(|| Policy::mixed([(Action::Roll(2), 0.5)])), StrategyFailed, "add up to less"),
        (Failing(|| Policy::mixed([(Action::Roll(2), f64::NAN)])), StrategyFailed, "NaN"),
        (Failing(|| Policy::mixed([])), StrategyFailed, "add up to less"),
    ];
    for (failing, code, cause) in cases {
        let work = &mut Work::new();
        let mut errors = vec![
            evaluate(&failing, rules, work).unwrap_err(),
            simulate(&failing, rules, 1, 0..100, work).unwrap_err(),
            Tabulated::new(rules, &failing).unwrap_err(),
        ];
        for format in [Format::DUEL, Format::rounds(2, 2, true).unwrap()] {
            let (easy, mut game) = (bot(Level::Easy, rules, format), Game::new(rules, format, 7));
            let seats: [&dyn Strategy; 2] = [&failing, &easy];
            errors.push(game.play(&seats).unwrap_err());
            assert_eq!(game, Game::new(rules, format, 7));
            errors.push(evaluate_match(&seats, rules, format, work).unwrap_err());
            errors.push(simulate_match(&seats, rules, format, 1, 0..100, work).unwrap_err());
            errors.push(MatchSolver::best_reply(rules, format, Arc::new(failing), 0, work).unwrap_err());
        }
        for error in errors {
            assert!(error.message().contains("the strategy failed at [open "), "{error}");
            assert_refused(Err::<(), _>(error), code, cause);
        }
    }
}

#[test]
fn answers_are_checked_even_if_the_strategy_is_no_callback() {
    struct Fast;
    impl Strategy for Fast {
        fn policy(&self, _: &Position) -> Result<Policy> {
            Ok(Action::Shut(tiles(&[1, 20])).into())
        }
        fn sight(&self) -> Sight {
            Sight::OwnBox
        }
        fn is_callback(&self) -> bool {
            false
        }
    }
    let (rules, work) = (Rules::default(), &mut Work::new());
    let errors = [
        evaluate(&Fast, rules, work).unwrap_err(),
        simulate(&Fast, rules, 1, 0..100_000, work).unwrap_err(),
        evaluate_match(&[&Fast, &Fast], rules, Format::DUEL, work).unwrap_err(),
        Tabulated::new(rules, &Fast).unwrap_err(),
    ];
    for error in errors {
        assert!(error.message().contains("the strategy failed at [open "), "{error}");
    }
}

#[test]
fn an_illegal_move_and_a_foreign_or_finished_game_are_refused() {
    let usual = Rules::default();
    let mut game = Game::new(usual, Format::SOLO, 7);
    assert_refused(game.play(&[&|_: &Position| Action::Shut(tiles(&[1]))]), IllegalMove, "open ");
    assert_refused(game.play(&[]), InvalidArgument, "each seat");
    let small = rules(r#"{"tiles": 5}"#);
    assert_refused(bot(Level::Greedy, small, Format::SOLO).play(&mut game), InvalidPosition, "other rules");
    assert_refused(bot(Level::Perfect, usual, Format::DUEL).play(&mut game), InvalidPosition, "another format");
    assert_eq!(game, Game::new(usual, Format::SOLO, 7));
    let hard = bot(Level::Hard, usual, Format::SOLO);
    game.play(&[&hard]).unwrap();
    assert_refused(hard.play(&mut game), WrongPhase, "over");
}

//! The advisor's hints and shares, where it is exact and where it is not.

use std::collections::HashMap;

use serde_json::json;
use shutthebox::ErrorCode::*;
use shutthebox::{
    Action, Advisor, Format, Game, Level, Position, Preset, Rules, Solver, Strategy, Work, evaluate_match_from,
};

use crate::common::expectimax::{Expectimax, bot};
use crate::common::naive::{NaiveRules, without};
use crate::common::naive_game::{NaiveFormat, NaiveGame, Rounds, State};
use crate::common::random::Random;
use crate::common::{assert_close, assert_refused, faces, rounds_with, rules, tiles};
use crate::matches::tiny_matches;

/// Random games in which the advisor is not exact, and has too few totals to round them.
pub fn unsolved_games(count: usize) -> impl Iterator<Item = (NaiveGame, Random)> {
    let games = (0..).map(Random).map(|mut random| (random.naive_game(6), random));
    let is_wanted =
        |(rules, format): (Rules, Format)| !Advisor::is_exact_for(rules, format) && rules.worst_score() < 1000;
    games.filter(move |(game, _)| is_wanted(game.built)).take(count)
}

/// The expert's value of each action by its definition: the payoff of a final box is the mover's share if all later play
/// is hard's, and this one turn is solved for that payoff.
fn one_turn_ahead(game: &NaiveGame, state: &State, mut share_at: impl FnMut(&State) -> f64) -> Vec<(Action, f64)> {
    let (rules, boxes, mut by_score) = (&game.rules, game.rules.boxes(), HashMap::new());
    let payoff =
        |open: &Vec<u8>| *by_score.entry(rules.score(open)).or_insert_with(|| share_at(&game.after_turn(state, open)));
    let payoffs: Vec<f64> = boxes.iter().map(payoff).collect();
    let values = rules.solve(&payoffs, true);
    let place = |open: &[u8]| boxes.iter().position(|it| it == open).unwrap();
    let after_move = |shut: &[u8]| values[place(&without(state.open(), shut))];
    let after_roll = |roll: &[u8]| {
        let best = rules.legal_moves(state.open(), roll).iter().map(|shut| after_move(shut)).reduce(f64::max);
        best.unwrap_or(payoffs[place(state.open())])
    };
    let value = |action| match action {
        Action::Roll(dice) => rules.chances(dice).iter().map(|(roll, chance)| chance * after_roll(roll)).sum(),
        _ => after_move(&action.tiles().iter().collect::<Vec<_>>()),
    };
    game.actions(state).into_iter().map(|action| (action, value(action))).collect()
}

/// How far the hint and the mover's share are from the definition, in which exact evaluation gives the payoffs.
fn distance_from_definition(advisor: &Advisor, game: &NaiveGame, state: &State) -> f64 {
    let (hard, position) = (bot(Level::Hard, game.built.0, game.built.1), game.position(state));
    let seats = vec![&hard as &dyn Strategy; state.seats.len()];
    let share_at =
        |end: &State| evaluate_match_from(&seats, &game.position(end), &mut Work::new()).unwrap().shares()[state.mover];
    let (expected, hint) = (one_turn_ahead(game, state, share_at), advisor.hint(&position).unwrap());
    assert_eq!(hint.len(), expected.len());
    let found = |action| hint.iter().find(|choice| choice.action == action).unwrap().value;
    let best = expected.iter().map(|&(_, value)| value).fold(0.0, f64::max);
    let of_share = (advisor.shares(&position).unwrap()[state.mover] - best).abs();
    expected.iter().map(|&(action, value)| (found(action) - value).abs()).fold(of_share, f64::max)
}

#[test]
fn where_it_is_not_exact_it_solves_one_turn_for_the_shares_of_hard_play() {
    for (game, mut random) in unsolved_games(60) {
        let advisor = Advisor::new(game.built.0, game.built.1).unwrap();
        assert!(!advisor.is_exact());
        for state in (0..6).map(|_| random.state(&game)).filter(|state| !state.is_over()) {
            assert_close(distance_from_definition(&advisor, &game, &state), 0.0, 1e-8, &game.position(&state));
        }
    }
}

#[test]
fn rounding_the_totals_of_digits_moves_a_share_by_less_than_a_point() {
    let rules = NaiveRules { tiles: vec![1, 2, 3, 4, 5], scoring: "digits".into(), ..NaiveRules::default() };
    let four = Rounds { count: Some(4), players: 3, shut_wins: true, ..Rounds::default() };
    let to_a_limit = Rounds { limit: Some(3000), knockout: true, ..four };
    for rounds in [four, Rounds { shut_wins: false, ..four }, to_a_limit] {
        let (game, mut random) = (NaiveGame::new(rules.clone(), NaiveFormat::Rounds(rounds)), Random(1));
        let advisor = Advisor::new(game.built.0, game.built.1).unwrap();
        assert!(!advisor.is_exact());
        for state in (0..8).map(|_| random.state(&game)).filter(|state| !state.is_over()) {
            assert_close(distance_from_definition(&advisor, &game, &state), 0.0, 0.01, &game.position(&state));
        }
    }
}

#[test]
fn where_it_is_exact_it_agrees_with_plain_recursion() {
    // Among three or more, the shares depend on how ties are broken.
    for (game, mut random) in tiny_matches(60).filter(|(game, _)| game.built.1.players() == 2) {
        let (advisor, mut naive) =
            (Advisor::new(game.built.0, game.built.1).unwrap(), Expectimax::new(&game, vec![None; 2]));
        assert!(advisor.is_exact());
        for state in (0..4).flat_map(|_| random.states(&game)) {
            let position = game.position(&state);
            assert_close(advisor.shares(&position).unwrap()[1], naive.at(&state).shares[1], 1e-12, &position);
            for choice in advisor.hint(&position).unwrap() {
                assert_close(choice.value, naive.after(&state, choice.action).shares[state.mover], 1e-12, &position);
            }
        }
    }
}

/// The last turn of five classic rounds, with 1, 3, 5, 6 and 8 open and a roll of 11.
fn last_turn(scores: &[u64]) -> Position {
    let players = scores.len() as u8;
    let builder = Position::builder(Rules::default(), Format::rounds(5, players, false).unwrap()).round(5);
    let builder = builder.player(players - 1).scores(scores.to_vec());
    builder.open(tiles(&[1, 3, 5, 6, 8])).faces(faces(&[5, 6])).build().unwrap()
}

#[test]
fn one_who_needs_four_or_less_is_told_to_gamble() {
    for (scores, is_exact) in [(&[50, 45][..], true), (&[50, 60, 60, 45], false)] {
        let position = last_turn(scores);
        assert_eq!(Advisor::is_exact_for(Rules::default(), position.format()), is_exact);
        let for_score = Solver::new(Rules::default()).unwrap().hint(&position).unwrap()[0];
        assert_eq!(for_score.action, Action::Shut(tiles(&[3, 8])));
        let best = position.hint().unwrap()[0];
        assert_eq!(best.action, Action::Shut(tiles(&[5, 6])));
        assert_close(best.value, 0.359, 0.0005, &position);
    }
}

#[test]
fn in_a_decided_match_the_better_score_comes_first() {
    let by_score = Solver::new(Rules::default()).unwrap();
    for (scores, share) in [(&[150, 9][..], 1.0), (&[9, 150], 0.0), (&[150, 99, 99, 9], 1.0), (&[9, 99, 99, 150], 0.0)]
    {
        let (decided, mut random) = (last_turn(scores), Random(1));
        let advisor = Advisor::new(Rules::default(), decided.format()).unwrap();
        for _ in 0..30 {
            let builder = Position::builder(Rules::default(), decided.format()).round(5).player(decided.player());
            let mut game =
                Game::from_position(builder.scores(scores.to_vec()).build().unwrap(), random.word(), 0).unwrap();
            while !game.is_over() {
                let (hint, expected) = (advisor.hint(&game).unwrap(), by_score.hint(&game).unwrap());
                assert!(hint.iter().map(|it| it.action).eq(expected.iter().map(|it| it.action)), "{game:?}");
                assert!(hint.iter().all(|it| it.best && (it.value - share).abs() < 1e-12), "{hint:?}");
                random.step(&mut game);
            }
        }
    }
}

fn assert_answers(advisor: &Advisor, position: &Position) {
    let advice = advisor.explain(position).unwrap_or_else(|error| panic!("{error}: {position:?}"));
    let mut advised: Vec<_> = advice.iter().map(|it| it.action).collect();
    let mut legal = position.actions();
    advised.sort();
    legal.sort();
    assert_eq!(advised, legal);
    assert!(advice.iter().all(|it| it.loss >= 0.0 && it.value.is_finite() && it.expected_score >= 0.0), "{advice:?}");
    if let Some(first) = advice.first() {
        assert_eq!((first.best, position.ask(advisor).unwrap().actions()), (true, &[(first.action, 1.0)][..]));
    }
    if position.format().players() > 1 {
        let shares = advisor.shares(position).unwrap();
        assert_close(shares.iter().sum(), 1.0, 1e-12, position);
        let mut chances = advice.iter().map(|it| it.value).chain(shares);
        assert!(chances.all(|it| (0.0..=1.0 + 1e-12).contains(&it)), "{advice:?} at {position:?}");
    }
}

#[test]
fn it_answers_at_every_step_of_any_game() {
    for mut random in (0..80).map(Random) {
        let game = random.naive_game(9);
        let advisor = Advisor::new(game.built.0, game.built.1).unwrap();
        random.states(&game).iter().for_each(|state| assert_answers(&advisor, &game.position(state)));
    }
}

#[test]
fn it_answers_far_from_a_high_limit_and_close_to_it() {
    let (limit, mut random) = (1_000_000_000u64, Random(1));
    for rules in [Rules::default(), Rules::preset(Preset::Digits), rules(r#"{"tiles": [24]}"#)] {
        for (players, knockout) in [(2, false), (8, false), (8, true)] {
            let format =
                rounds_with(json!({"limit": limit, "players": players, "knockout": knockout, "shut_wins": false}));
            let advisor = Advisor::new(rules, format).unwrap();
            let totals = (1..=players).map(|seat| limit - 24 * seat).collect::<Vec<_>>();
            let close = Position::builder(rules, format).round(100_000_000).scores(totals).build().unwrap();
            for start in [Position::start(rules, format), close] {
                let mut game = Game::from_position(start, random.word(), 0).unwrap();
                for _ in 0..6 {
                    assert_answers(&advisor, &game);
                    if !game.is_over() {
                        random.step(&mut game);
                    }
                }
            }
        }
    }
}

#[test]
fn alone_it_advises_for_the_score_and_other_games_are_refused() {
    let (rules, solo) = (Rules::default(), Format::SOLO);
    let (advisor, position) =
        (Advisor::new(rules, solo).unwrap(), Position::start(rules, solo).roll(faces(&[4, 5])).unwrap());
    assert_eq!(advisor.hint(&position), Solver::new(rules).unwrap().hint(&position));
    assert_refused(advisor.shares(&position), InvalidFormat, "single player");
    assert_refused(advisor.hint(&Position::start(rules, Format::DUEL)), InvalidPosition, "another format");
    assert_refused(
        advisor.explain(&Position::start(Rules::preset(Preset::Digits), solo)),
        InvalidPosition,
        "other rules",
    );
}

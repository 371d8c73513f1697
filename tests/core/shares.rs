//! A win among k is worth 1/k in every result, and a match pays twice the share less one.

use std::sync::Arc;

use shutthebox::rl::{BatchEnv, Observation, OnIllegal, Optimal, SelfPlayEnv, Task};
use shutthebox::{Format, Level, Position, Rules, Strategy, Work, evaluate_match, simulate_match};

use crate::agents::uniform;
use crate::common::assert_close;
use crate::common::expectimax::{Expectimax, bot};
use crate::common::naive::NaiveRules;
use crate::common::naive_game::{NaiveFormat, NaiveGame, Rounds};
use crate::common::random::Random;
use crate::matches::{best_reply, start_value};

/// One round in which wins are often shared, by any number of players.
fn often_tied(players: u8) -> NaiveGame {
    let rules = NaiveRules { tiles: vec![1, 2, 3], sides: 3, scoring: "count".into(), ..NaiveRules::default() };
    NaiveGame::new(rules, NaiveFormat::Rounds(Rounds { count: Some(1), players, ..Rounds::default() }))
}

/// What each seat is paid at the end of a game.
fn rewards_at(end: &Position) -> Vec<f64> {
    let lowest = end.scores().iter().min().unwrap();
    let winners = end.scores().iter().filter(|&score| score == lowest).count() as f64;
    end.scores().iter().map(|score| if score == lowest { 2.0 / winners - 1.0 } else { -1.0 }).collect()
}

#[test]
fn equal_bots_have_an_equal_part_as_their_equity() {
    let (rules, work) = (Rules::default(), &mut Work::new());
    for players in [3, 8] {
        for format in [Format::rounds(1, players, false).unwrap(), Format::duel(players).unwrap()] {
            let hard = bot(Level::Hard, rules, format);
            let (seats, part) = (vec![&hard as &dyn Strategy; players as usize], 1.0 / f64::from(players));
            assert_close(evaluate_match(&seats, rules, format, work).unwrap().equity(), part, 1e-12, &format);
            let found = simulate_match(&seats, rules, format, 1, 0..100_000, work).unwrap();
            assert_eq!(found.equity(), found.shares()[0]);
            assert_close(found.equity(), part, 4.0 * found.standard_error(), &format);
        }
    }
}

#[test]
fn the_value_of_a_best_reply_is_the_repliers_share() {
    let (rules, format) = (Rules::default(), Format::ROUNDS);
    // `hard` gets 0.89456 in that seat, by tests/figures.json.
    let share = start_value(&best_reply(rules, format, bot(Level::Easy, rules, format), 1));
    assert!((0.89456..0.9).contains(&share), "{share}");
}

#[test]
fn true_values_and_grades_are_twice_the_share_less_one() {
    for (players, seat) in [(3, 0), (3, 2), (4, 1)] {
        let (game, work) = (often_tied(players), &mut Work::new());
        let (rules, format) = game.built;
        let (task, easy) = (Task::new(rules, format, seat, None).unwrap(), Arc::new(bot(Level::Easy, rules, format)));
        let [of_best, of_easy] = [None, Some(&*easy as &dyn Strategy)].map(|player| {
            let seats = (0..players).map(|it| if it == seat { player } else { Some(&*easy as _) }).collect();
            2.0 * Expectimax::new(&game, seats).at(&game.start()).shares[usize::from(seat)] - 1.0
        });
        let grade = uniform(rules, format).grade(&task, Some(easy.clone()), work).unwrap();
        assert_close(grade.optimal_return, of_best, 1e-12, &task);
        assert_close(grade.expected_return, of_easy, 1e-12, &task);

        let (optimal, mut random) = (Optimal::new(task.clone(), Some(easy), work).unwrap(), Random(1));
        assert_close(optimal.value().unwrap(), of_best, 1e-12, &task);
        for end in (0..200).map(|_| game.position(&random.states(&game).pop().unwrap())) {
            let reward = rewards_at(&end)[usize::from(seat)];
            assert_close(task.payoff(&end).unwrap(), reward, 1e-15, &end);
            assert_close(
                optimal.q(Observation::Vector(&task.vector(&end).unwrap())).unwrap()[0].1,
                reward,
                1e-15,
                &end,
            );
        }
    }
}

#[test]
fn environments_pay_twice_the_share_less_one() {
    let rules = often_tied(4).built.0;
    for format in [often_tied(4).built.1, Format::duel(4).unwrap()] {
        let (task, easy) = (Task::new(rules, format, 2, None).unwrap(), Arc::new(bot(Level::Easy, rules, format)));
        let mut against_bots = BatchEnv::new(task, Some(easy), 1, 1).unwrap();
        let mut self_play = SelfPlayEnv::new(rules, format, 1, 1).unwrap();
        let (mut action, mut reward, mut rewards, mut times_among) = ([0], [0.0], [0.0; 4], [0; 5]);
        for _ in 0..5000 {
            against_bots.sample(&mut action).and(against_bots.step(&action, OnIllegal::Raise, &mut reward)).unwrap();
            if against_bots.ended()[0] {
                assert_close(reward[0], rewards_at(&against_bots.position(0).unwrap())[2], 1e-15, &format);
            }
            self_play.sample(&mut action).and(self_play.step(&action, OnIllegal::Raise, &mut rewards)).unwrap();
            if self_play.ended()[0] {
                let end = self_play.position(0).unwrap();
                rewards.into_iter().zip(rewards_at(&end)).for_each(|(found, it)| assert_close(found, it, 1e-15, &end));
                times_among[end.winners().len()] += 1;
            }
        }
        assert!(times_among[1..].iter().all(|&times| times >= 5), "{times_among:?}");
    }
}

//! Games to a limit, with a count of rounds and without.

use shutthebox::{Format, Level, MatchSolver, Rules, Sight, Strategy, Work, simulate_match};

use crate::common::expectimax::{Expectimax, Quirky, bot};
use crate::common::naive::NaiveRules;
use crate::common::naive_game::{NaiveFormat, NaiveGame, Rounds};
use crate::common::random::Random;
use crate::common::{assert_close, replayed, rules};
use crate::evaluation::assert_evaluated;
use crate::matches::{assert_agrees, best_reply, random_positions};

/// Every setting of `shut_wins`, `knockout` and `rotate`.
fn every_variant(count: Option<u8>, players: u8, limit: u64) -> impl Iterator<Item = Rounds> {
    (0..8).map(move |bits| {
        let [shut_wins, knockout, rotate] = [1, 2, 4].map(|bit| bits & bit != 0);
        Rounds { count, players, shut_wins, limit: Some(limit), knockout, rotate }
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
fn tiny_games_with_no_count() -> impl Iterator<Item = NaiveGame> {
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

//! Reviews: the start, the luck and the losses add up to the result.

use std::sync::Arc;

use shutthebox::ErrorCode::*;
use shutthebox::{
    Action, Advisor, Format, Game, Level, MatchSolver, Objective, Rules, Severity, Solver, Strategy, Work, review,
};

use crate::common::expectimax::bot;
use crate::common::random::{Random, at_every_step};
use crate::common::{assert_close, assert_refused, faces, replayed, rules};
use crate::matches::tiny_matches;

#[test]
fn turns_add_up() {
    at_every_step(120, |_, game, random| {
        let objective = [Objective::Score, Objective::Shut, Objective::Target(5)][random.pick(&[0, 0, 1, 2])].clone();
        let sign = if objective.maximises() { 1.0 } else { -1.0 };
        let solver = Solver::with(*game.rules(), objective.clone(), &mut Work::new()).unwrap();
        let found = review(game, &solver).unwrap();
        assert_eq!(found.unit, objective.name());
        for (seat, player) in found.players.iter().enumerate() {
            let tolerance = 1e-12 * (1.0 + player.start + player.result);
            assert_close(player.start + sign * (player.luck - player.loss), player.result, tolerance, game);
            let steps = || found.steps.iter().filter(|step| usize::from(step.position.player()) == seat);
            assert_close(steps().map(|step| step.luck).sum(), player.luck, tolerance, game);
            assert_close(steps().map(|step| step.loss).sum(), player.loss, tolerance, game);
            if game.is_over() && objective == Objective::Score {
                assert_eq!(player.result, (game.scores()[seat] - game.start().scores()[seat]) as f64);
            }
        }
        for step in &found.steps {
            assert_eq!(step.best, solver.hint(&step.position).unwrap()[0].action);
            assert!(step.loss >= 0.0 && (step.faces.is_some() || step.luck == 0.0), "{step:?}");
        }
    });
}

#[test]
fn matches_add_up() {
    for (naive, mut random) in tiny_matches(100) {
        let (rules, format) = naive.built;
        let (solver, mut game) = (MatchSolver::new(rules, format).unwrap(), Game::new(rules, format, random.word()));
        while !game.is_over() {
            random.step(&mut game);
            let found = review(&game, &solver).unwrap();
            if format.players() == 2 {
                for (me, them) in [(0, 1), (1, 0)].map(|(me, them)| (found.players[me], found.players[them])) {
                    assert_close(me.start + me.luck - me.loss - them.luck + them.loss, me.result, 1e-12, &game);
                }
            }
            let (unit, step) = (if format.players() == 2 { "equity" } else { "share" }, found.steps.last().unwrap());
            assert_eq!((found.unit, step.value), (unit, solver.value(&game).unwrap()));
            let hint = solver.hint(&step.position).unwrap();
            assert!(hint.iter().any(|it| (it.action, it.loss) == (step.action, step.loss)), "{step:?}");
            let results: Vec<_> = found.players.iter().map(|player| player.result).collect();
            results
                .iter()
                .zip(solver.shares(&game).unwrap())
                .for_each(|(&it, share)| assert_close(it, share, 1e-12, &game));
        }
        let share = if game.winners().contains(&0) { 1.0 / game.winners().len() as f64 } else { 0.0 };
        assert_eq!(review(&game, &solver).unwrap().players[0].result, share);
    }
}

#[test]
fn luck_averages_to_nothing_and_best_play_loses_nothing() {
    let (rules, format) = (rules(r#"{"tiles": 7}"#), Format::DUEL);
    let (turn, duel) = (Solver::new(rules).unwrap(), MatchSolver::new(rules, format).unwrap());
    let mut sums = [0.0; 2];
    for roll in (1..=6).flat_map(|first| (1..=6).map(move |second| [first, second])) {
        let mut game = Game::new(rules, format, 0);
        game.roll_faces(faces(&roll)).unwrap();
        game.play(&[&duel, &turn]).unwrap();
        let (by_turn, by_match) = (review(&game, &turn).unwrap(), review(&game, &duel).unwrap());
        assert_eq!((by_match.players[0].loss, by_turn.players[1].loss), (0.0, 0.0));
        assert_eq!((by_turn.steps[0].action, by_turn.steps[0].faces), (Action::Roll(2), Some(faces(&roll))));
        sums = [sums[0] + by_turn.steps[0].luck, sums[1] + by_match.steps[0].luck];
    }
    sums.iter().for_each(|&sum| assert_close(sum, 0.0, 1e-12, &sums));
}

#[test]
fn a_judge_for_another_game_is_refused() {
    let (small, format) = (rules(r#"{"tiles": 4}"#), Format::DUEL);
    let game = Game::new(small, format, 0);
    assert_refused(review(&game, &Solver::new(Rules::default()).unwrap()), InvalidPosition, "other rules");
    assert_refused(review(&game, &MatchSolver::new(small, Format::ROUNDS).unwrap()), InvalidPosition, "format");
    let reply = MatchSolver::best_reply(small, format, Arc::new(bot(Level::Easy, small, format)), 0, &mut Work::new());
    assert_refused(review(&game, &reply.unwrap()), InvalidArgument, "without an opponent");
}

#[test]
fn the_advisor_finds_no_fault_with_the_expert_nor_with_perfect_where_it_is_exact() {
    let classic = [Format::SOLO, Format::ROUNDS, Format::DUEL].map(|format| (Rules::default(), format));
    for (rules, format) in (0..30).map(|seed| Random(seed).naive_game(7).built).chain(classic) {
        let advisor = Advisor::new(rules, format).unwrap();
        let levels = if advisor.is_exact() { &[Level::Expert, Level::Perfect][..] } else { &[Level::Expert] };
        for player in levels.iter().map(|&level| bot(level, rules, format)) {
            for index in 0..if advisor.is_exact() { 20 } else { 1 } {
                let game = replayed(&vec![&player as &dyn Strategy; format.players().into()], rules, format, 1, index);
                let found = review(&game, &advisor).unwrap();
                assert_eq!(found.exact, advisor.is_exact());
                assert!(found.steps.iter().all(|it| (it.loss, it.severity) == (0.0, Severity::Best)), "{game:?}");
            }
        }
    }
}

#[test]
fn the_advisor_reviews_a_game_from_its_own_start_as_it_explains_each_step() {
    for mut random in (0..40).map(Random) {
        let naive = random.naive_game(6);
        let (advisor, start) =
            (Advisor::new(naive.built.0, naive.built.1).unwrap(), naive.position(&random.state(&naive)));
        let mut game = Game::from_position(start, 1, 0).unwrap();
        while !game.is_over() {
            random.step(&mut game);
        }
        let found = review(&game, &advisor).unwrap();
        assert!(found.steps.first().is_none_or(|step| step.position == start));
        for step in &found.steps {
            let advice = advisor.explain(&step.position).unwrap();
            let chosen = advice.iter().find(|it| it.action == step.action).unwrap();
            assert_eq!((step.best, step.loss, step.severity), (advice[0].action, chosen.loss, chosen.severity));
        }
        if let [alone] = found.players[..] {
            assert_close(alone.start - alone.luck + alone.loss, alone.result, 1e-9 * (1.0 + alone.start), &game);
        } else {
            assert!(found.players.iter().map(|it| it.start).eq(advisor.shares(&start).unwrap()));
            let winners = game.winners();
            let share = |seat| f64::from(winners.contains(&seat)) / winners.len() as f64;
            assert!(found.players.iter().map(|it| it.result).eq((0..game.format().players()).map(share)));
        }
    }
}

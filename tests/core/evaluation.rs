//! Exact evaluation of turns and matches.

use shutthebox::ErrorCode::{InvalidArgument, InvalidPosition, TooLarge};
use shutthebox::rl::{Optimal, Reward, Task};
use shutthebox::{
    EvaluationOptions, Format, Game, Level, MatchSolver, Objective, Position, Preset, Rules, Sight, Solver, Strategy,
    Tabulated, Work, evaluate, evaluate_match, evaluate_with, simulate,
};

use crate::common::expectimax::{Chances, Expectimax, LEVELS, Quirky, bot, final_scores, never_starts, walk};
use crate::common::figures::figures;
use crate::common::naive::NaiveRules;
use crate::common::naive_game::{NaiveFormat, NaiveGame};
use crate::common::random::Random;
use crate::common::{assert_close, assert_refused, rules};
use crate::matches::tiny_matches;
use crate::solver::objectives;

fn strategies(rules: Rules, format: Format) -> Vec<Box<dyn Strategy>> {
    let bots = LEVELS.map(|level| Box::new(bot(level, rules, format)) as Box<dyn Strategy>);
    bots.into_iter().chain(Quirky::all().into_iter().map(|it| Box::new(it) as _)).collect()
}

#[test]
fn the_figures_for_bots() {
    for (rules, entry) in figures("bots", "expected_score") {
        let bot = bot(entry["bot"].as_str().unwrap().parse().unwrap(), rules, Format::SOLO);
        let found = evaluate(&bot, rules, &mut Work::new()).unwrap();
        for (found, field) in [(found.expected_score, "expected_score"), (found.shut_probability, "shut_probability")] {
            let expected = entry[field].as_f64().unwrap();
            assert_close(found, expected, 1e-9 * expected, &entry);
        }
    }
}

#[test]
fn turns_agree_with_plain_recursion() {
    for seed in 0..60 {
        let game = NaiveGame::new(Random(seed).naive_rules(1..=5), NaiveFormat::Solo);
        let (rules, _) = game.built;
        let solver = Solver::new(rules).unwrap();
        for strategy in strategies(rules, Format::SOLO) {
            let found = evaluate(&*strategy, rules, &mut Work::new()).unwrap();
            let scores = final_scores(&game, &*strategy);
            assert!(found.distribution.iter().map(|(score, _)| score).eq(scores.keys()), "{rules:?}");
            found.distribution.iter().for_each(|(score, share)| assert_close(*share, scores[score], 1e-12, &rules));
            let mean: f64 = scores.iter().map(|(&score, share)| score as f64 * share).sum();
            assert_close(found.expected_score, mean, 1e-11 * mean, &rules);
            assert_close(found.shut_probability, scores.get(&0).copied().unwrap_or(0.0), 1e-12, &rules);
            assert_close(found.regret, mean - solver.value(rules.tiles()).unwrap(), 1e-11 * mean, &rules);

            let costs: Vec<_> = found.mistakes.iter().map(|it| it.probability * it.loss).collect();
            assert!(costs.len() <= 10 && costs.is_sorted_by(|worse, better| worse >= better), "{costs:?}");
            if costs.len() < 10 {
                assert_close(costs.iter().sum(), found.regret, 1e-11 * mean, &rules);
            }
            for mistake in &found.mistakes {
                let hint = solver.hint(&mistake.position).unwrap();
                assert_eq!(mistake.best, hint[0].action);
                assert!(hint.iter().any(|it| (it.action, it.loss, it.best) == (mistake.action, mistake.loss, false)));
            }
        }
    }
}

#[test]
fn every_objective_agrees_with_a_walk_down_every_path() {
    for seed in 0..40 {
        let mut random = Random(seed);
        let naive = random.tiny_rules(4);
        let (objectives, game) = (objectives(&naive, &mut random), NaiveGame::new(naive.clone(), NaiveFormat::Solo));
        let (rules, work) = (game.built.0, &mut Work::new());
        for strategy in strategies(rules, Format::SOLO) {
            let walked = walk(&game, &*strategy);
            for (objective, payoffs, maximise) in &objectives {
                let options = EvaluationOptions::default().objective(objective.clone()).mistakes(usize::MAX);
                let found = evaluate_with(&*strategy, rules, &options.reach(true), work).unwrap();
                let (context, reach) = ((&naive, objective.name()), found.reach.unwrap());
                assert_eq!((&found.objective, reach.len()), (objective, walked.reach.len()));
                reach.iter().zip(&walked.reach).for_each(|(found, it)| assert_close(*found, *it, 1e-12, &context));
                assert_close(found.expected_rolls, walked.rolls, 1e-11, &context);

                let slack = 1e-11 * payoffs.iter().fold(1.0, |most, it| it.abs().max(most));
                let value: f64 = walked.ends.iter().zip(payoffs).map(|(chance, payoff)| chance * payoff).sum();
                let best = naive.solve(payoffs, *maximise).pop().unwrap();
                assert_close(found.value, value, slack, &context);
                assert_close(found.regret, if *maximise { best - value } else { value - best }, slack, &context);
                let costs: Vec<_> = found.mistakes.iter().map(|it| it.probability * it.loss).collect();
                assert!(costs.is_sorted_by(|worse, better| worse >= better), "{costs:?}");
                assert_close(costs.iter().sum(), found.regret, slack, &context);
            }
        }
    }
}

#[test]
fn a_solver_is_judged_by_its_own_objective_unless_another_is_given() {
    let (naive, work) = (NaiveRules::default(), &mut Work::new());
    let (rules, by_score) = (naive.build(), EvaluationOptions::default().objective(Objective::Score));
    let best_score = 431_363_714_383.0 / 39_182_082_048.0;
    for (objective, payoffs, maximise) in objectives(&naive, &mut Random(1)) {
        let mut players: Vec<Box<dyn Strategy>> = vec![Box::new(Solver::with(rules, objective.clone(), work).unwrap())];
        let task = match objective {
            Objective::Score => Some(Task::new(rules, Format::SOLO, 0, None)),
            Objective::Shut => Some(Task::new(rules, Format::SOLO, 0, Some(Reward::Shut))),
            Objective::Target(target) => Some(Task::with_target(rules, Format::SOLO, 0, None, Some(target))),
            _ => None,
        };
        players.extend(task.map(|task| Box::new(Optimal::new(task.unwrap(), None, work).unwrap()) as _));
        let best = naive.solve(&payoffs, maximise).pop().unwrap();
        for player in players {
            let found = evaluate(&*player, rules, work).unwrap();
            assert_eq!((&found.objective, found.mistakes.len()), (&objective, 0));
            assert_close(found.value, best, 1e-11, &objective.name());
            assert_close(found.regret, 0.0, 1e-11, &objective.name());

            let found = evaluate_with(&*player, rules, &by_score, work).unwrap();
            assert_close(found.regret, found.expected_score - best_score, 1e-11, &objective.name());
            assert_eq!(found.regret > 0.01, objective != Objective::Score, "{}", objective.name());
            assert_refused(evaluate(&*player, Rules::preset(Preset::Digits), work), InvalidPosition, "other rules");
        }
    }
}

#[test]
fn fewer_mistakes_are_the_first_of_all_of_them() {
    let rules = rules(r#"{"tiles": 12}"#);
    let easy = bot(Level::Easy, rules, Format::SOLO);
    let listing = |most| {
        let options = EvaluationOptions::default().objective(Objective::Shut).mistakes(most);
        evaluate_with(&easy, rules, &options, &mut Work::new()).unwrap()
    };
    let (every, solver) = (listing(usize::MAX), Solver::with(rules, Objective::Shut, &mut Work::new()).unwrap());
    for most in [0, 1, 10, 5000, every.mistakes.len()] {
        let found = listing(most);
        assert_eq!((&found.mistakes[..], found.regret, found.reach), (&every.mistakes[..most], every.regret, None));
    }
    for mistake in &every.mistakes {
        let hint = solver.hint(&mistake.position).unwrap();
        assert_eq!(mistake.best, hint[0].action);
        assert!(hint.iter().any(|it| (it.action, it.loss, it.best) == (mistake.action, mistake.loss, false)));
    }
}

#[test]
fn a_wrong_payoff_is_refused_before_any_work() {
    let (rules, work) = (Rules::default(), &mut Work::new().progress(never_starts));
    let options = EvaluationOptions::default().objective(Objective::Payoff([0.0].into()));
    let found = evaluate_with(&bot(Level::Hard, rules, Format::SOLO), rules, &options, work);
    assert_refused(found, InvalidArgument, "512 payoffs");
}

pub fn assert_evaluated(game: &NaiveGame, seats: &[&dyn Strategy]) {
    let found = evaluate_match(seats, game.built.0, game.built.1, &mut Work::new()).unwrap();
    let Chances { win, draw, shares } =
        Expectimax::new(game, seats.iter().copied().map(Some).collect()).at(&game.start());
    assert_eq!(found.shares().len(), seats.len());
    let of_first_seat = [(found.win, win), (found.draw, draw), (found.loss, 1.0 - win - draw)];
    for (found, expected) in found.shares().iter().copied().zip(shares).chain(of_first_seat) {
        assert_close(found, expected, 1e-12, game);
    }
}

#[test]
fn a_duel_of_any_size_is_evaluated_if_all_see_only_their_own_box() {
    for seed in 0..30 {
        let mut random = Random(seed);
        let players = random.within(3..=5);
        let game = NaiveGame::new(random.tiny_rules(if players == 3 { 3 } else { 2 }), NaiveFormat::Duel { players });
        let (rules, format) = game.built;
        let (quirky, easy) = (Quirky { sight: Sight::OwnBox, mixed: true }, bot(Level::Easy, rules, format));
        let mut seats: Vec<&dyn Strategy> =
            (0..players).map(|_| random.pick::<&dyn Strategy>(&[&quirky, &easy])).collect();
        assert_evaluated(&game, &seats);
        seats[1] = &Quirky { sight: Sight::Standing, mixed: false };
        let refused = evaluate_match(&seats, rules, format, &mut Work::new().progress(never_starts));
        assert_refused(refused, TooLarge, "simulation");
    }
}

#[test]
fn matches_agree_with_plain_recursion() {
    for (game, mut random) in tiny_matches(70) {
        let (rules, format) = game.built;
        let all = strategies(rules, format);
        let all: Vec<&dyn Strategy> = all.iter().map(|it| &**it).collect();
        for &strategy in &all {
            let mut seats: Vec<_> = (0..format.players()).map(|_| random.pick(&all)).collect();
            seats[usize::from(random.within(0..=format.players() - 1))] = strategy;
            assert_evaluated(&game, &seats);
        }
    }
}

#[test]
fn a_table_plays_as_its_strategy() {
    for rules in [Rules::default(), rules(r#"{"tiles": [2, 3, 5, 6, 8], "moves": "face_or_sum"}"#)] {
        let (quirky, medium) = (Quirky { sight: Sight::OwnBox, mixed: true }, bot(Level::Medium, rules, Format::SOLO));
        for strategy in [&quirky as &dyn Strategy, &medium] {
            let table = Tabulated::new(rules, strategy).unwrap();
            let [direct, tabulated] = [strategy, &table].map(|it| evaluate(it, rules, &mut Work::new()).unwrap());
            assert_eq!(direct, tabulated);
        }
    }
}

/// Their rolls have the most candidates. Solvers and evaluations go through the graph, while a game asks the rules.
#[test]
fn wide_boxes_with_two_rows_are_followed_as_they_are_solved() {
    for json in [r#"{"back_row": "reversed"}"#, r#"{"tiles": 10, "back_row": "same", "dice": 1, "sides": 12}"#] {
        let (rules, work) = (rules(json), &mut Work::new());
        let best = Solver::new(rules).unwrap();
        assert_close(
            evaluate(&best, rules, work).unwrap().expected_score,
            best.value(rules.tiles()).unwrap(),
            1e-11,
            &json,
        );

        for open in rules.boxes().skip(1).step_by(97).chain([rules.tiles()]) {
            let after = |faces| {
                let costs =
                    rules.legal_moves(open, faces).unwrap().into_iter().map(|it| best.value(open.without(it)).unwrap());
                costs.reduce(f64::min).unwrap_or(rules.score(open).unwrap() as f64)
            };
            let mean =
                |&dice: &u8| rules.rolls(dice).unwrap().iter().map(|it| it.probability * after(it.faces)).sum::<f64>();
            let by_rules = rules.dice_options(open).unwrap().iter().map(mean).fold(f64::INFINITY, f64::min);
            assert_close(best.value(open).unwrap(), by_rules, 1e-11, &(json, open));
        }

        let format = Format::rounds(1, 2, false).unwrap();
        let (solver, lead) = (MatchSolver::new(rules, format).unwrap(), 20);
        let last_turn = Position::builder(rules, format).player(1).scores([lead, 0]).build().unwrap();
        let first_seat = |open| (1.0 + f64::from(rules.score(open).unwrap().cmp(&lead) as i8)) / 2.0;
        let expected = Solver::with(rules, Objective::payoff(&rules, first_seat), work).unwrap().value(rules.tiles());
        assert_close(solver.value(&last_turn).unwrap(), expected.unwrap(), 1e-13, &json);

        let easy = bot(Level::Easy, rules, Format::SOLO);
        let played = |index| {
            let mut game = Game::with_index(rules, Format::SOLO, 1, index).unwrap();
            game.play(&[&easy]).map(|()| game.scores()[0] as f64).unwrap()
        };
        let simulated = simulate(&easy, rules, 1, 0..5000, work).unwrap().mean();
        assert_close(simulated, (0..5000).map(played).sum::<f64>() / 5000.0, 1e-11, &json);
    }
}

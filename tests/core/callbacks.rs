//! Callers' functions and agents that answer at random, change between calls, or answer illegally.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use shutthebox::ErrorCode::*;
use shutthebox::rl::{AgentStrategy, Answers, BatchEnv, OnIllegal, Optimal, Task, exploitability};
use shutthebox::{
    Action, Error, Format, Game, Level, MatchSolver, Policy, Position, Reason, Result, Rules, Sight, Strategy,
    Tabulated, Work, evaluate, evaluate_match, simulate, simulate_match,
};

use crate::common::expectimax::{Expectimax, bot, final_scores};
use crate::common::figures::easy_score;
use crate::common::naive::NaiveRules;
use crate::common::naive_game::{NaiveFormat, NaiveGame, Rounds};
use crate::common::random::Random;
use crate::common::{assert_close, assert_refused, replayed, tiles};

const SIGHTS: [Sight; 3] = [Sight::OwnBox, Sight::Standing, Sight::Everything];

/// Plays as `easy`, but makes the draws itself.
pub struct Dithering(Sight, Mutex<Random>);

impl Dithering {
    pub fn new(sight: Sight) -> Self {
        Self(sight, Mutex::new(Random(1)))
    }
}

impl Strategy for Dithering {
    fn policy(&self, position: &Position) -> Result<Policy> {
        Ok(self.1.lock().unwrap().pick(&position.actions()).into())
    }

    fn sight(&self) -> Sight {
        self.0
    }
}

/// A function of a position that claims a sight.
struct Seeing<F>(Sight, F);

impl<F: Fn(&Position) -> Action + Send + Sync> Strategy for Seeing<F> {
    fn policy(&self, position: &Position) -> Result<Policy> {
        Ok(self.1(position).into())
    }

    fn sight(&self) -> Sight {
        self.0
    }
}

/// An agent that answers each state with a function of its legal actions.
fn agent(rules: Rules, format: Format, choose: impl Fn(&[i64]) -> i64 + Send + Sync + 'static) -> AgentStrategy {
    let legal = |mask: &[i8]| (0..).zip(mask).filter(|&(_, &it)| it == 1).map(|(number, _)| number).collect::<Vec<_>>();
    let answer = move |count: usize, _, masks: Vec<i8>| {
        Ok(Answers::Actions(masks.chunks(masks.len() / count).map(|mask| choose(&legal(mask))).collect()))
    };
    AgentStrategy::on_vectors(rules, format, answer).unwrap()
}

fn dithering_agent(rules: Rules, format: Format) -> AgentStrategy {
    let random = Mutex::new(Random(1));
    agent(rules, format, move |legal| random.lock().unwrap().pick(legal))
}

/// A function of each sight, and an agent.
fn all_dithering(rules: Rules, format: Format) -> Vec<Arc<dyn Strategy>> {
    let functions = SIGHTS.map(|sight| Arc::new(Dithering::new(sight)) as _);
    functions.into_iter().chain([Arc::new(dithering_agent(rules, format)) as _]).collect()
}

fn small_matches() -> [NaiveGame; 2] {
    let rules = NaiveRules { tiles: vec![1, 2, 3, 4, 5], ..NaiveRules::default() };
    let one_round = NaiveFormat::Rounds(Rounds { count: Some(1), players: 2, ..Rounds::default() });
    [NaiveFormat::DUEL, one_round].map(|format| NaiveGame::new(rules.clone(), format))
}

/// The error of each exact analysis of a match.
fn errors_in_exact_analysis(strategy: &Arc<dyn Strategy>, rules: Rules, format: Format) -> Vec<Error> {
    let (easy, work) = (bot(Level::Easy, rules, format), &mut Work::new());
    let task = Task::new(rules, format, 0, None).unwrap();
    vec![
        evaluate_match(&[&easy, &**strategy], rules, format, work).unwrap_err(),
        MatchSolver::best_reply(rules, format, strategy.clone(), 0, work).unwrap_err(),
        Optimal::new(task, Some(strategy.clone()), work).unwrap_err(),
        exploitability(strategy.clone(), rules, format, work).unwrap_err(),
    ]
}

#[test]
fn one_that_answers_at_random_scores_as_random_play_does() {
    let rules = Rules::default();
    for strategy in all_dithering(rules, Format::SOLO) {
        let found = simulate(&*strategy, rules, 1, 0..200_000, &mut Work::new()).unwrap();
        assert_close(found.mean(), easy_score(), 4.0 * found.standard_error(), &strategy.name());
        let first_move = |_| {
            let mut game = Game::new(rules, Format::SOLO, 7);
            game.play(&[&*strategy]).map(|()| game.history()[1].open).unwrap()
        };
        let first_moves: Vec<_> = (0..20).map(first_move).collect();
        assert!(first_moves.iter().any(|&open| open != first_moves[0]));
    }
}

#[test]
fn one_that_answers_at_random_wins_as_random_play_does_in_simulations_and_environments() {
    const GAMES: usize = 100_000;
    for game in small_matches() {
        let (rules, format) = game.built;
        let [greedy, easy] = [Level::Greedy, Level::Easy].map(|level| bot(level, rules, format));
        let share = Expectimax::new(&game, vec![Some(&greedy), Some(&easy)]).at(&game.start()).shares[0];
        for strategy in all_dithering(rules, format) {
            let found = simulate_match(&[&greedy, &*strategy], rules, format, 1, 0..GAMES as u64, &mut Work::new());
            let found = found.unwrap();
            assert_close(found.equity(), share, 4.0 * found.standard_error(), &(format, strategy.sight()));

            let task = Task::new(rules, format, 0, None).unwrap();
            let mut env = BatchEnv::new(task.clone(), Some(strategy.clone()), GAMES as i64, 1).unwrap();
            let (mut masks, mut rewards) = (vec![0; GAMES * task.num_actions()], vec![0.0; GAMES]);
            let mut first_rewards = vec![None; GAMES];
            while first_rewards.contains(&None) {
                // The first legal action is the one that `greedy` takes.
                env.write_masks(&mut masks).unwrap();
                let first_legal = |mask: &[i8]| mask.iter().position(|&it| it == 1).unwrap() as i64;
                let actions: Vec<_> = masks.chunks(task.num_actions()).map(first_legal).collect();
                env.step(&actions, OnIllegal::Raise, &mut rewards).unwrap();
                for at in (0..GAMES).filter(|&at| env.ended()[at]) {
                    first_rewards[at].get_or_insert(rewards[at]);
                }
            }
            let mean = first_rewards.into_iter().flatten().sum::<f64>() / GAMES as f64;
            assert_close(mean, 2.0 * share - 1.0, 8.0 * found.standard_error(), &(format, strategy.sight()));
        }
    }
}

#[test]
fn one_that_answers_at_random_is_refused_in_exact_analysis_with_the_way_out() {
    let (rules, work) = (small_matches()[0].built.0, &mut Work::new());
    let mut errors = Vec::new();
    for strategy in all_dithering(rules, Format::SOLO) {
        errors.push(evaluate(&*strategy, rules, work).unwrap_err());
        errors.push(Tabulated::new(rules, &*strategy).unwrap_err());
    }
    let solo = Task::new(rules, Format::SOLO, 0, None).unwrap();
    errors.push(dithering_agent(rules, Format::SOLO).grade(&solo, None, work).unwrap_err());
    for (rules, format) in small_matches().map(|game| game.built) {
        errors.extend(all_dithering(rules, format).iter().flat_map(|it| errors_in_exact_analysis(it, rules, format)));
    }
    for error in errors {
        assert_eq!(error.reason(), Some(Reason::Unsteady), "{error}");
        assert_refused(Err::<(), _>(error), StrategyFailed, "return the probabilities");
    }
}

#[test]
fn one_that_has_changed_is_judged_by_its_new_answers() {
    let game = NaiveGame::new(NaiveRules::default(), NaiveFormat::Solo);
    let (rules, work, takes_last) = (game.built.0, &mut Work::new(), Arc::new(AtomicBool::new(false)));
    let place = move |takes_last: &AtomicBool, count: usize| if takes_last.load(Relaxed) { count - 1 } else { 0 };
    let function = |position: &Position| position.actions()[place(&takes_last, position.actions().len())];
    let of_agent = Arc::clone(&takes_last);
    let agent = agent(rules, Format::SOLO, move |legal| legal[place(&of_agent, legal.len())]);
    let players: [&dyn Strategy; 3] = [&Seeing(Sight::OwnBox, function), &function, &agent];
    let snapshot = Tabulated::new(rules, &function).unwrap();
    let expected_scores = [false, true].map(|setting| {
        takes_last.store(setting, Relaxed);
        let expected: f64 = final_scores(&game, &function).iter().map(|(&score, chance)| score as f64 * chance).sum();
        for player in players {
            assert_close(evaluate(player, rules, work).unwrap().expected_score, expected, 1e-12, &setting);
            let found = simulate(player, rules, 1, 0..50_000, work).unwrap();
            assert_close(found.mean(), expected, 4.0 * found.standard_error(), &setting);
        }
        expected
    });
    assert!(expected_scores[1] > expected_scores[0] + 1.0, "{expected_scores:?}");
    assert_close(evaluate(&snapshot, rules, work).unwrap().expected_score, expected_scores[0], 1e-12, &"snapshot");
}

#[test]
fn one_that_answers_illegally_is_refused_with_the_position_in_every_use() {
    for (rules, format) in small_matches().map(|game| game.built) {
        let always_one = |position: &Position| match position.faces() {
            Some(_) => Action::Shut(tiles(&[1])),
            None => position.actions()[0],
        };
        let number = Task::new(rules, format, 0, None).unwrap().to_number(Action::Shut(tiles(&[1]))).unwrap();
        let agent = agent(rules, format, move |legal| if legal.len() > 2 { number } else { legal[0] });
        let functions = SIGHTS.map(|sight| Arc::new(Seeing(sight, always_one)) as Arc<dyn Strategy>);
        for strategy in functions.into_iter().chain([Arc::new(agent) as _]) {
            let mut errors = errors_in_exact_analysis(&strategy, rules, format);
            for games in [50, 100_000] {
                errors
                    .push(simulate_match(&[&*strategy; 2], rules, format, 1, 0..games, &mut Work::new()).unwrap_err());
            }
            for error in errors {
                assert_ne!(error.reason(), Some(Reason::Unsteady), "{error}");
                assert_refused(Err::<(), _>(error), IllegalMove, "[open ");
            }
        }
    }
}

#[test]
fn a_function_that_goes_by_faces_which_the_rules_ignore_is_refused_or_asked_each_time() {
    let by_doubles = |position: &Position| {
        let (actions, is_double) = (position.actions(), position.faces().is_some_and(|it| it[0] == it[it.len() - 1]));
        actions[if is_double { actions.len() - 1 } else { 0 }]
    };
    let (rules, games) = (Rules::default(), 0..3000);
    for strategy in SIGHTS.map(|sight| Seeing(sight, by_doubles)) {
        assert_refused(evaluate(&strategy, rules, &mut Work::new()), StrategyFailed, "cannot tell apart");
        let score_of = |index| replayed(&[&strategy], rules, Format::SOLO, 1, index).scores()[0] as f64;
        let played = games.clone().map(score_of).sum::<f64>() / games.end as f64;
        let simulated = simulate(&strategy, rules, 1, games.clone(), &mut Work::new()).unwrap();
        assert_close(simulated.mean(), played, 1e-12, &strategy.0);
    }
}

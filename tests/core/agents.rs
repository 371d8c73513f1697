//! Batched agents and self-play as Rust offers them, under random rules. tests/python goes through every state.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use shutthebox::ErrorCode::*;
use shutthebox::rl::{
    AgentStrategy, Answers, BatchEnv, Observation, OnIllegal, Optimal, SelfPlayEnv, Task, exploitability,
};
use shutthebox::{
    Faces, Format, Game, Level, MatchSolver, Position, Rules, Strategy, Work, evaluate_match, simulate_match,
};

use crate::common::expectimax::bot;
use crate::common::random::Random;
use crate::common::{assert_close, assert_refused};
use crate::matches::tiny_matches;

pub fn uniform(rules: Rules, format: Format) -> AgentStrategy {
    let answer = |count: usize, _, masks: Vec<i8>| {
        let shares = |mask: &[i8]| {
            let legal = f64::from(mask.iter().sum::<i8>());
            mask.iter().map(|&it| f64::from(it) / legal).collect::<Vec<_>>()
        };
        Ok(Answers::Probabilities(masks.chunks(masks.len() / count).flat_map(shares).collect()))
    };
    AgentStrategy::on_vectors(rules, format, answer).unwrap()
}

fn six_tiles() -> Rules {
    Rules::builder().tile_count(6).build().unwrap()
}

fn reply_to(opponent: Arc<dyn Strategy>, seat: u8) -> MatchSolver {
    MatchSolver::best_reply(six_tiles(), Format::DUEL, opponent, seat, &mut Work::new()).unwrap()
}

/// Each kind of best reply in seat 0: to an agent, and to the bot that plays as it does.
fn replies_to_easy() -> [[Arc<dyn Strategy>; 2]; 3] {
    let (rules, format) = (six_tiles(), Format::DUEL);
    let opponents =
        || -> [Arc<dyn Strategy>; 2] { [Arc::new(uniform(rules, format)), Arc::new(bot(Level::Easy, rules, format))] };
    let optimal = |seat| {
        let task = Task::new(rules, format, seat, None).unwrap();
        opponents().map(|it| Arc::new(Optimal::new(task.clone(), Some(it), &mut Work::new()).unwrap()) as _)
    };
    [opponents().map(|it| Arc::new(reply_to(it, 0)) as _), optimal(0), optimal(1)]
}

/// No play leads to most of them. Seat 0 is to move.
fn duels_with_any_boxes() -> Vec<Position> {
    let rules = six_tiles();
    let pairs = rules.boxes().skip(1).flat_map(|own| rules.boxes().skip(1).map(move |it| [own, it]));
    let positions = pairs.map(|boxes| Position::builder(rules, Format::DUEL).boxes(boxes).build().unwrap());
    let with_rolls = positions.flat_map(|it| [it, it.roll(Faces::new([3, 4]).unwrap()).unwrap()]);
    with_rolls.filter(|it| it.player() == 0 && !it.is_over()).collect()
}

#[test]
fn a_best_reply_plays_its_best_choice_in_positions_that_no_play_leads_to() {
    for [ours, theirs] in replies_to_easy() {
        for position in duels_with_any_boxes() {
            assert_eq!(position.ask(&*ours), position.ask(&*theirs), "{position}");
        }
    }
}

#[test]
fn a_reply_to_that_best_reply_knows_how_it_plays_there() {
    for [ours, theirs] in replies_to_easy().map(|pair| pair.map(|it| reply_to(it, 1))) {
        for position in duels_with_any_boxes() {
            assert_close(ours.value(&position).unwrap(), theirs.value(&position).unwrap(), 1e-13, &position);
        }
    }
}

#[test]
fn that_best_reply_plays_so_as_an_opponent_too_and_after_a_move_to_another_batch() {
    let starts: Vec<_> = duels_with_any_boxes().into_iter().enumerate().collect();
    let task = Task::new(six_tiles(), Format::DUEL, 1, None).unwrap();
    for ([ours, theirs], [moved, _]) in replies_to_easy().into_iter().zip(replies_to_easy()) {
        let [mut ours, mut theirs, mut moved] =
            [ours, theirs, moved].map(|it| BatchEnv::new(task.clone(), Some(it), starts.len() as i64, 1).unwrap());
        ours.set_up(&starts).and(theirs.set_up(&starts)).and(moved.restore(&theirs.snapshot())).unwrap();
        let (mut actions, mut rewards) = (vec![0; starts.len()], vec![0.0; starts.len()]);
        for step in 0..12 {
            for env in 0..starts.len() {
                assert_eq!(
                    [ours.position(env), moved.position(env)],
                    [0; 2].map(|_| theirs.position(env)),
                    "step {step}"
                );
            }
            theirs.sample(&mut actions).unwrap();
            for batch in [&mut ours, &mut theirs, &mut moved] {
                batch.step(&actions, OnIllegal::Raise, &mut rewards).unwrap();
            }
        }
    }
}

/// How often an agent was shown each vector.
type TimesShown = Arc<Mutex<HashMap<Vec<i8>, u32>>>;

/// An agent that plays as `greedy`, by taking the first legal action.
fn watched_agent() -> (Arc<dyn Strategy>, TimesShown) {
    let times_shown = Arc::new(Mutex::new(HashMap::new()));
    let counted = Arc::clone(&times_shown);
    let first_legal = move |count: usize, vectors: Vec<i8>, masks: Vec<i8>| {
        let mut times_shown = counted.lock().unwrap();
        vectors.chunks(vectors.len() / count).for_each(|it| *times_shown.entry(it.to_vec()).or_default() += 1);
        let rows = masks.chunks(masks.len() / count);
        Ok(Answers::Actions(rows.map(|mask| mask.iter().position(|&it| it == 1).unwrap() as i64).collect()))
    };
    (Arc::new(AgentStrategy::on_vectors(six_tiles(), Format::DUEL, first_legal).unwrap()), times_shown)
}

#[test]
fn a_best_reply_asks_an_agent_twice_about_every_state_reachable_or_not() {
    let (agent, times_shown) = watched_agent();
    reply_to(agent, 1);
    let (task, times_shown) = (Task::new(six_tiles(), Format::DUEL, 0, None).unwrap(), times_shown.lock().unwrap());
    for position in duels_with_any_boxes().into_iter().filter(|it| it.actions().len() > 1) {
        assert_eq!(times_shown.get(&task.vector(&position).unwrap()), Some(&2), "{position}");
    }
}

#[test]
fn nothing_asks_an_agent_once_the_reply_to_it_is_made() {
    let (rules, format, work) = (six_tiles(), Format::DUEL, &mut Work::new());
    let (agent, times_shown) = watched_agent();
    let task = Task::new(rules, format, 1, None).unwrap();
    let replies: [Arc<dyn Strategy>; 2] =
        [Arc::new(reply_to(agent.clone(), 0)), Arc::new(Optimal::new(task.clone(), Some(agent), work).unwrap())];
    times_shown.lock().unwrap().clear();

    let (best_reply, starts) = (reply_to(Arc::new(bot(Level::Greedy, rules, format)), 0), duels_with_any_boxes());
    for reply in replies {
        starts.iter().for_each(|start| assert_eq!(start.ask(&*reply), start.ask(&best_reply), "{start}"));
        let reply_to_that = reply_to(reply.clone(), 1);
        simulate_match(&[&*reply, &reply_to_that], rules, format, 1, 0..20_000, work).unwrap();
        let mut env = BatchEnv::new(task.clone(), Some(reply), starts.len() as i64, 1).unwrap();
        env.set_up(&starts.iter().copied().enumerate().collect::<Vec<_>>()).unwrap();
    }
    assert_eq!(times_shown.lock().unwrap().len(), 0);
}

#[test]
fn an_agent_that_answers_as_a_bot_has_its_results() {
    for (rules, format) in tiny_matches(200).map(|(game, _)| game.built) {
        let (agent, easy, work) = (uniform(rules, format), bot(Level::Easy, rules, format), &mut Work::new());
        let [agents, bots] = [&agent as &dyn Strategy, &easy].map(|it| vec![it; format.players().into()]);
        let mixed = [&bots[..1], &agents[1..]].concat();
        let [ours, theirs] = [&mixed, &bots].map(|seats| evaluate_match(seats, rules, format, work));
        assert_close(ours.unwrap().equity(), theirs.unwrap().equity(), 1e-13, &(rules, format));
        let [ours, theirs] = [&agents, &bots].map(|it| simulate_match(it, rules, format, 1, 0..200, work).unwrap());
        assert_eq!((ours.wins(), ours.ties()), (theirs.wins(), theirs.ties()));
        if format.players() > 2 {
            assert_refused(exploitability(Arc::new(agent), rules, format, work), InvalidFormat, "two");
            continue;
        }
        let [ours, theirs] =
            [exploitability(Arc::new(agent), rules, format, work), exploitability(Arc::new(easy), rules, format, work)];
        assert_close(ours.unwrap(), theirs.unwrap(), 1e-13, &(rules, format));
    }
}

#[test]
fn an_agent_plays_only_the_game_that_it_was_made_for() {
    let (rules, work) = (Rules::default(), &mut Work::new());
    let agent = uniform(rules, Format::DUEL);
    assert_refused(Position::start(rules, Format::ROUNDS).ask(&agent), InvalidPosition, "another format");
    assert_refused(evaluate_match(&[&agent, &agent], rules, Format::ROUNDS, work), InvalidPosition, "another format");
    let simulated = simulate_match(&[&agent, &agent], rules, Format::ROUNDS, 1, 0..9, work);
    assert_refused(simulated, InvalidPosition, "another format");
    assert_refused(SelfPlayEnv::new(rules, Format::SOLO, 1, 1), InvalidFormat, "two or more");
}

#[test]
fn self_play_plays_the_game_of_its_seed() {
    for mut random in (0..600).map(Random) {
        let ((rules, format), seed) = (random.small_match(), random.word());
        let (mut env, mut game) = (SelfPlayEnv::new(rules, format, 1, seed).unwrap(), Game::new(rules, format, seed));
        let tasks: Vec<_> = (0..format.players()).map(|seat| Task::new(rules, format, seat, None).unwrap()).collect();
        let (mut vector, mut action, mut rewards) = (vec![0; tasks[0].observation_size()], [0], vec![0.0; tasks.len()]);
        loop {
            while game.dice_options().len() == 1 {
                game.roll().unwrap();
            }
            env.write_vectors(&mut vector).unwrap();
            let (task, shown) = (&tasks[usize::from(game.player())], Observation::Vector(&vector));
            assert_eq!((env.position(0), task.vector(&game)), (Ok(*game), Ok(vector.clone())));
            assert_eq!(task.vector(&tasks[0].to_position(shown).unwrap()), Ok(vector.clone()));
            if env.ended()[0] {
                break;
            }
            env.sample(&mut action).and(env.step(&action, OnIllegal::Raise, &mut rewards)).unwrap();
            task.to_action(action[0]).unwrap().into_iter().for_each(|it| _ = game.apply(it).unwrap());
        }
        assert_eq!(rewards, tasks.iter().map(|task| task.payoff(&game).unwrap()).collect::<Vec<_>>());
    }
}

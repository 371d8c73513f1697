//! The learning tasks as Rust offers them. tests/python goes through every state.

use std::sync::Arc;

use shutthebox::ErrorCode::*;
use shutthebox::rl::{Answers, BatchEnv, Grade, Observation, OnIllegal, Optimal, Task, evaluate};
use shutthebox::{Format, Game, Level, Policy, Position, Result, Rules, Sight, Strategy, Tiles, Work};

use crate::common::expectimax::{any_bot, bot};
use crate::common::random::Random;
use crate::common::{assert_close, assert_refused, rules};
use crate::matches::tiny_matches;

fn tasks() -> impl Iterator<Item = (Task, Option<Arc<dyn Strategy>>)> {
    [Format::SOLO, Format::DUEL, Format::rounds(2, 2, true).unwrap()].into_iter().map(|format| {
        let rules = rules(r#"{"tiles": 6}"#);
        let opponent = (format.players() > 1).then(|| Arc::new(bot(Level::Greedy, rules, format)) as _);
        (Task::new(rules, format, format.players() - 1, None).unwrap(), opponent)
    })
}

/// Under any rules, in any format and seat, against any bot.
fn random_tasks(count: u64) -> impl Iterator<Item = (Task, Option<Arc<dyn Strategy>>)> {
    (0..count).map(Random).map(|mut random| {
        let rules = random.tiny_rules(6).build();
        let format = if random.one_in(4) { Format::SOLO } else { random.match_format(rules) };
        let opponent = (format.players() > 1).then(|| Arc::new(any_bot(rules, format, &mut random)) as _);
        (Task::new(rules, format, random.within(0..=format.players() - 1), None).unwrap(), opponent)
    })
}

#[test]
fn a_large_batch_plays_the_games_of_its_seed() {
    const SIZE: usize = 512;
    for (task, opponent) in random_tasks(200) {
        let mut env = BatchEnv::new(task.clone(), opponent.clone(), SIZE as i64, 7).unwrap();
        let (mut actions, mut rewards) = ([0; SIZE], [0.0; SIZE]);
        let (mut vectors, mut masks) = (vec![0; SIZE * task.observation_size()], vec![0; SIZE * task.num_actions()]);
        let play_until_asked = |game: &mut Game| {
            while !game.is_over() && (game.player() != task.seat() || game.dice_options().len() == 1) {
                match opponent.as_ref().filter(|_| game.player() != task.seat()) {
                    Some(opponent) => _ = game.apply(game.choose(&**opponent).unwrap()).unwrap(),
                    None => _ = game.roll().unwrap(),
                }
            }
        };
        let (watched, mut episode) = (SIZE - 3, 0);
        let start =
            |episode| Game::with_index(*task.rules(), task.format(), 7, ((watched as u64) << 32) + episode).unwrap();
        let mut game = start(episode);
        for _ in 0..60 {
            play_until_asked(&mut game);
            env.write_vectors(&mut vectors).and(env.write_masks(&mut masks)).unwrap();
            assert_eq!(env.position(watched), Ok(*game));
            assert_eq!(vectors.chunks(task.observation_size()).nth(watched).unwrap(), task.vector(&game).unwrap());
            assert_eq!(masks.chunks(task.num_actions()).nth(watched).unwrap(), task.mask(&game).unwrap());
            env.sample(&mut actions).and(env.step(&actions, OnIllegal::Raise, &mut rewards)).unwrap();
            task.to_action(actions[watched]).unwrap().into_iter().for_each(|it| _ = game.apply(it).unwrap());
            play_until_asked(&mut game);
            assert_eq!((env.ended()[watched], rewards[watched]), (game.is_over(), task.payoff(&game).unwrap()));
            if game.is_over() {
                episode += 1;
                game = start(episode);
            }
            env.restart_ended().unwrap();
        }
    }
}

#[test]
fn a_batch_shows_what_its_task_observes_in_either_form() {
    for (task, opponent) in tasks().chain(random_tasks(200)).filter(|(task, _)| task.num_states().is_ok()) {
        let mut env = BatchEnv::new(task.clone(), opponent, 1, 7).unwrap();
        let (mut vector, mut mask) = (vec![0; task.observation_size()], vec![0; task.num_actions()]);
        let (mut index, mut action) = ([0], [0]);
        for _ in 0..200 {
            let position = env.position(0).unwrap();
            env.write_vectors(&mut vector).and(env.write_masks(&mut mask)).and(env.write_indices(&mut index)).unwrap();
            assert_eq!((task.vector(&position), task.mask(&position)), (Ok(vector.clone()), Ok(mask.clone())));
            assert_eq!(task.index(&position), Ok(index[0]));
            assert_eq!(task.to_index(Observation::Vector(&vector)), Ok(index[0]));
            assert_eq!(task.to_vector(Observation::Index(index[0])), Ok(vector.clone()));
            env.sample(&mut action).unwrap();
            env.step(&action, OnIllegal::Raise, &mut [0.0]).unwrap();
        }
    }
}

/// The grade of the agent that takes the best of the optimal values, which it must then earn, or with a `sign` of -1 the worst.
fn grade(task: &Task, opponent: &Option<Arc<dyn Strategy>>, sign: f64) -> Grade {
    let optimal = Optimal::new(task.clone(), opponent.clone(), &mut Work::new()).unwrap();
    let choose = |position: &Position| {
        let q = optimal.q(Observation::Vector(&task.vector(position).unwrap())).unwrap();
        q.into_iter().max_by(|one, other| (sign * one.1).total_cmp(&(sign * other.1))).unwrap().0
    };
    let agent = &mut |positions: &[Position]| Ok(Answers::Actions(positions.iter().map(choose).collect()));
    let grade = evaluate(task, opponent.clone(), agent, &mut Work::new()).unwrap();
    if sign > 0.0 {
        assert_close(grade.expected_return, optimal.value().unwrap(), 1e-12, &(task.rules(), task.format()));
    }
    grade
}

#[test]
fn an_agent_that_follows_the_optimal_values_has_no_regret_and_another_has_some() {
    for (task, opponent) in tasks() {
        assert_close(grade(&task, &opponent, 1.0).regret, 0.0, 1e-12, &task.format());
        assert!(grade(&task, &opponent, -1.0).regret > 0.1);
    }
    for (game, mut random) in tiny_matches(150) {
        let (rules, format) = game.built;
        let task = Task::new(rules, format, random.within(0..=format.players() - 1), None).unwrap();
        grade(&task, &Some(Arc::new(any_bot(rules, format, &mut random))), 1.0);
    }
}

#[test]
fn what_belongs_to_another_task_is_refused() {
    let other = Task::new(Rules::default(), Format::ROUNDS, 0, None).unwrap();
    let position = Position::start(*other.rules(), other.format());
    for (task, _) in tasks() {
        assert_refused(task.vector(&position), InvalidPosition, "other rules");
        assert_refused(task.index(&position), InvalidPosition, "other rules");
        assert_refused(task.mask(&position), InvalidPosition, "other rules");
        let vector = other.vector(&position).unwrap();
        assert_refused(task.to_index(Observation::Vector(&vector)), InvalidArgument, "no observation");
        assert_refused(task.to_vector(Observation::Index(-1)), InvalidArgument, "from 0 to");
        assert_refused(task.to_action(task.pass_action() + 1), InvalidArgument, "from 0 to");
    }
}

/// It takes the first move, and has no answer with a box that this never leaves it.
struct Brittle(Tiles);

impl Strategy for Brittle {
    fn policy(&self, position: &Position) -> Result<Policy> {
        if position.open() == self.0 { Policy::mixed([]) } else { Ok(position.actions()[0].into()) }
    }

    fn sight(&self) -> Sight {
        Sight::OwnBox
    }

    fn is_callback(&self) -> bool {
        false
    }
}

#[test]
fn a_step_changes_nothing_if_the_opponent_fails_with_a_box_that_only_a_set_up_gives_it() {
    let rules = Rules::default();
    let odd_box = Tiles::new(2..=9).unwrap();
    let task = Task::new(rules, Format::DUEL, 0, None).unwrap();
    let batch = || BatchEnv::new(task.clone(), Some(Arc::new(Brittle(odd_box))), 64, 1).unwrap();
    let (mut env, mut moved) = (batch(), batch());
    let start = Position::builder(rules, Format::DUEL).boxes([rules.tiles(), odd_box]).build().unwrap();
    env.set_up(&(0..64).map(|it| (it, start)).collect::<Vec<_>>())
        .and_then(|()| moved.restore(&env.snapshot()))
        .unwrap();
    for mut env in [env, moved] {
        let (mut actions, mut rewards) = ([0; 64], [0.0; 64]);
        env.sample(&mut actions).unwrap();
        let before = env.snapshot();
        assert_refused(env.step(&actions, OnIllegal::Raise, &mut rewards), StrategyFailed, "add up to");
        assert_eq!(env.snapshot(), before);
    }
}

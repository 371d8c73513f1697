//! The learning tasks as Rust offers them. tests/python goes through every state.

use std::sync::Arc;

use shutthebox::ErrorCode::*;
use shutthebox::rl::{Answers, BatchEnv, Observation, OnIllegal, Optimal, Task, evaluate};
use shutthebox::{Format, Level, Position, Rules, Strategy, Work};

use crate::common::expectimax::bot;
use crate::common::{assert_close, assert_refused, rules};

fn tasks() -> impl Iterator<Item = (Task, Option<Arc<dyn Strategy>>)> {
    [Format::SOLO, Format::DUEL, Format::rounds(2, 2, true).unwrap()].into_iter().map(|format| {
        let rules = rules(r#"{"tiles": 6}"#);
        let opponent = (format.players() > 1).then(|| Arc::new(bot(Level::Greedy, rules, format)) as _);
        (Task::new(rules, format, format.players() - 1, None).unwrap(), opponent)
    })
}

#[test]
fn a_batch_shows_what_its_task_observes_in_either_form() {
    for (task, opponent) in tasks() {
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

#[test]
fn an_agent_that_follows_the_optimal_values_has_no_regret_and_another_has_some() {
    for (task, opponent) in tasks() {
        let optimal = Optimal::new(task.clone(), opponent.clone(), &mut Work::new()).unwrap();
        let grade = |sign: f64| {
            let choose = |position: &Position| {
                let q = optimal.q(Observation::Vector(&task.vector(position).unwrap())).unwrap();
                q.into_iter().max_by(|one, other| (sign * one.1).total_cmp(&(sign * other.1))).unwrap().0
            };
            let agent = &mut |positions: &[Position]| Ok(Answers::Actions(positions.iter().map(choose).collect()));
            evaluate(&task, opponent.clone(), agent, &mut Work::new()).unwrap()
        };
        assert_close(grade(1.0).expected_return, optimal.value().unwrap(), 1e-12, &task.format());
        assert!(grade(-1.0).regret > 0.1);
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

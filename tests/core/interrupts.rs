//! A game to a high limit can be stopped from outside, and is then as it was.

use std::sync::Arc;

use shutthebox::ErrorCode::Cancelled;
use shutthebox::rl::{BatchEnv, OnIllegal, Task};
use shutthebox::{Error, Format, Game, Result, Rules, Solver, watched};

fn stop() -> Result<()> {
    Err(Error::new(Cancelled, "stop"))
}

fn to_a_million() -> Format {
    Format::ROUNDS.to_builder().shut_wins(false).limit(Some(1_000_000)).build().unwrap()
}

#[test]
fn play_is_stopped_and_leaves_the_game_as_it_was() {
    let solver = Solver::new(Rules::default()).unwrap();
    let mut game = Game::new(Rules::default(), to_a_million(), 1);
    assert_eq!(watched(stop, || game.play(&[&solver, &solver])).unwrap_err().code(), Cancelled);
    assert!(game.history().is_empty());
}

#[test]
fn a_step_that_is_stopped_moves_no_environment() {
    // Only one roll in 36 has an answer, so many rounds pass between two decisions.
    let rules = Rules::builder().tiles([12]).build().unwrap();
    let task = Task::new(rules, to_a_million(), 0, None).unwrap();
    let mut env = BatchEnv::new(task, Some(Arc::new(Solver::new(rules).unwrap())), 256, 1).unwrap();
    let (mut actions, mut rewards) = ([0; 256], [0.0; 256]);
    env.sample(&mut actions).unwrap();
    let before = env.snapshot();
    assert_eq!(watched(stop, || env.step(&actions, OnIllegal::Raise, &mut rewards)).unwrap_err().code(), Cancelled);
    assert!(env.snapshot() == before);
}

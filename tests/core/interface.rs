//! What callers rely on, and a report of the signatures would not show.

use shutthebox::ErrorCode::*;
use shutthebox::*;

use crate::common::{assert_refused, tiles};

/// It is the compiler that checks this one.
const _: () = {
    const fn shareable<T: Send + Sync + Unpin + std::fmt::Debug + Clone>() {}
    shareable::<(Rules, Position, Game, Records, Error, Policy, Tabulated, Solver, MatchSolver, Bot)>();
    shareable::<(Advisor, Advice, Severity)>();
    shareable::<(Evaluation, MatchEvaluation, Simulation, MatchSimulation, Review, Fraction)>();
    shareable::<(EvaluationOptions, TableRow, TableRows<'_>)>();
    shareable::<(rl::Task, rl::BatchEnv, rl::Optimal)>();
};

#[test]
fn tiles_and_moves_go_into_a_for_loop() {
    let moves = Rules::default().legal_moves(tiles(&[1, 2, 3, 5]), 5).unwrap();
    assert_eq!(Vec::from_iter(&moves), [&tiles(&[5]), &tiles(&[2, 3])]);
    assert_eq!(moves.clone().into_iter().len(), 2);
    assert_eq!(moves.into_iter().map(Vec::from_iter).collect::<Vec<_>>(), [vec![5], vec![2, 3]]);
    assert_eq!((Vec::from_iter(tiles(&[24, 1])), tiles(&[24, 1]).iter().len()), (vec![1, 24], 2));
}

#[test]
fn a_position_is_rebuilt_from_its_own_scores() {
    let builder = Position::builder(Rules::default(), Format::ROUNDS).round(4);
    let position = builder.clone().scores([36, 30]).build().unwrap();
    assert_eq!(builder.clone().scores(position.scores().to_vec()).build(), Ok(position));
    assert_refused(builder.clone().scores([u64::MAX, 0]).build(), InvalidPosition, "not 18446744073709551615");
    assert_refused(builder.scores([-1, 0]).build(), InvalidPosition, "not -1");
}

#[test]
fn the_rules_see_a_total_or_sorted_faces() {
    let faces = |faces: [u8; 2]| Faces::new(faces).unwrap();
    assert_eq!(Rules::default().throw_of(faces([5, 2])), Throw::Total(7));
    assert_eq!(Rules::preset(Preset::Jackpot).throw_of(faces([5, 2])), Throw::Faces(faces([2, 5])));
}

#[test]
fn options_name_one_objective() {
    let payoffs = || Some([0.0, 1.0].into());
    assert_eq!(Objective::from_options(None, None, None), Ok(Objective::Score));
    assert_eq!(Objective::from_options(Some("Shut"), None, None), Ok(Objective::Shut));
    for name in [None, Some("score"), Some("target"), Some("Target")] {
        assert_eq!(Objective::from_options(name, Some(9), None), Ok(Objective::Target(9)));
    }
    assert_eq!(Objective::from_options(Some("payoff"), None, payoffs()).unwrap().name(), "payoff");
    assert_refused(Objective::from_options(Some("shut"), Some(9), None), InvalidArgument, "only one of");
    assert_refused(Objective::from_options(None, Some(9), payoffs()), InvalidArgument, "only one of");
    assert_refused(Objective::from_options(Some("target"), None, None), InvalidArgument, "give the target");
    assert_refused(Objective::from_options(Some("win"), Some(9), None), InvalidArgument, "unknown objective");
}

#[test]
fn a_review_lists_its_decisions_and_its_rolls() {
    let (rules, mut game) = (Rules::default(), Game::new(Rules::default(), Format::ROUNDS, 3));
    let solver = Solver::new(rules).unwrap();
    game.play(&[&solver, &solver]).unwrap();
    let found = review(&game, &solver).unwrap();
    let chosen: Vec<_> = found.steps.iter().filter(|step| step.position.actions().len() > 1).collect();
    assert!(!chosen.is_empty() && chosen.len() < found.steps.len());
    assert_eq!(found.decisions().collect::<Vec<_>>(), chosen);
    let rolls = game.history().iter().filter(|event| matches!(event.kind, EventKind::Roll { .. }));
    assert_eq!(found.rolls().count(), rolls.count());
}

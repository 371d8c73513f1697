//! What a caller's strategy is called, and what it is judged by.

use shutthebox::ErrorCode::InvalidArgument;
use shutthebox::rl::{AgentStrategy, Answers};
use shutthebox::{Action, Format, Objective, Position, Rules, Solver, Strategy, Tabulated, Work, evaluate, simulate};

fn first(position: &Position) -> Action {
    position.actions()[0]
}

fn last(position: &Position) -> Action {
    position.actions().pop().unwrap()
}

#[test]
fn the_runs_of_two_functions_do_not_add_up() {
    let run =
        |strategy: &dyn Strategy, games| simulate(strategy, Rules::default(), 1, games, &mut Work::new()).unwrap();
    let mut sum = run(&first, 0..10);
    assert_eq!(sum.add(&run(&last, 10..20)).unwrap_err().code(), InvalidArgument);
    sum.add(&run(&first, 10..20)).unwrap();
    assert_eq!(sum, run(&first, 0..20));
}

#[test]
fn a_table_and_an_agent_are_judged_by_their_own_objective() {
    let (rules, work) = (Rules::default(), &mut Work::new());
    let table = Tabulated::new(rules, &Solver::with(rules, Objective::Shut, work).unwrap()).unwrap();
    let judged = evaluate(&table, rules, work).unwrap();
    assert_eq!((judged.objective, judged.regret), (Objective::Shut, 0.0));

    let agent = AgentStrategy::on_indices(rules, Format::SOLO, |count, _, masks| {
        let first_legal = |mask: &[i8]| mask.iter().take_while(|&&it| it == 0).count() as i64;
        Ok(Answers::Actions(masks.chunks(masks.len() / count).map(first_legal).collect()))
    });
    let judged = evaluate(&agent.unwrap().judged_by(Objective::Shut), rules, work).unwrap();
    assert_eq!(judged.value, evaluate(&first, rules, work).unwrap().shut_probability);
}

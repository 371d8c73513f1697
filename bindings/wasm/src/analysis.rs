//! Evaluation, simulation and review.

use shutthebox::{
    Error, ErrorCode, EvaluationOptions, Format, Game, Judge, MatchSimulation, Objective, Rules, Simulation,
};
use wasm_bindgen::prelude::*;

use crate::boundary::{Floats, Progress, Result, work, write};
use crate::players::{Held, Player, strategies};

/// JavaScript cannot ask whether its heap has room, and ends the process if it has none.
const MOST_MISTAKES: usize = 100_000;

/// Fills `reach`, if that is given, and leaves it out of the text.
#[wasm_bindgen]
#[expect(clippy::too_many_arguments, reason = "they are the options of the call")]
pub fn evaluate(
    rules: &str,
    objective: Option<String>,
    target: Option<u64>,
    payoffs: Option<Vec<f64>>,
    mistakes: Option<u64>,
    reach: Option<Floats>,
    progress: Option<Progress>,
    player: Player,
) -> Result {
    let mut options = EvaluationOptions::default().reach(reach.is_some());
    if objective.is_some() || target.is_some() || payoffs.is_some() {
        options = options.objective(Objective::from_options(objective.as_deref(), target, payoffs.map(Into::into))?);
    }
    options.mistakes = mistakes.map_or(options.mistakes, |most| most.min(MOST_MISTAKES as u64 + 1) as usize);
    let rules = Rules::from_json(rules)?;
    let mut evaluation = shutthebox::evaluate_with(player.strategy(), rules, &options, &mut work(progress))?;
    if evaluation.mistakes.len() > MOST_MISTAKES {
        let message = format!("there are more mistakes than the limit of {MOST_MISTAKES}; ask for fewer");
        return Err(Error::new(ErrorCode::TooLarge, message).into());
    }
    if let Some((into, chances)) = reach.zip(evaluation.reach.take()) {
        into.set(&chances, 0);
    }
    write(&evaluation)
}

#[wasm_bindgen]
pub fn evaluate_match(rules: &str, format: &str, progress: Option<Progress>, players: Vec<Player>) -> Result {
    let (rules, format) = (Rules::from_json(rules)?, Format::from_json(format)?);
    write(&shutthebox::evaluate_match(&strategies(&players), rules, format, &mut work(progress))?)
}

#[wasm_bindgen]
pub fn simulate(rules: &str, seed: u64, start: u64, games: u64, progress: Option<Progress>, player: Player) -> Result {
    let (rules, games) = (Rules::from_json(rules)?, start..start.saturating_add(games));
    write(&shutthebox::simulate(player.strategy(), rules, seed, games, &mut work(progress))?)
}

#[wasm_bindgen]
pub fn simulate_match(
    rules: &str,
    format: &str,
    seed: u64,
    start: u64,
    games: u64,
    progress: Option<Progress>,
    players: Vec<Player>,
) -> Result {
    let (rules, format) = (Rules::from_json(rules)?, Format::from_json(format)?);
    let games = start..start.saturating_add(games);
    write(&shutthebox::simulate_match(&strategies(&players), rules, format, seed, games, &mut work(progress))?)
}

#[wasm_bindgen]
pub fn add_simulations(one: &str, other: &str) -> Result {
    let mut sum = Simulation::from_json(one)?;
    sum.add(&Simulation::from_json(other)?)?;
    write(&sum)
}

#[wasm_bindgen]
pub fn add_match_simulations(one: &str, other: &str) -> Result {
    let mut sum = MatchSimulation::from_json(one)?;
    sum.add(&MatchSimulation::from_json(other)?)?;
    write(&sum)
}

/// The review, and the position before each of its steps.
#[wasm_bindgen]
pub fn review(save: &str, solver: Player) -> Result {
    let judge = if let Held::Match(solver) = &solver.0 { Judge::from(&**solver) } else { solver.solver()?.into() };
    let review = shutthebox::review(&Game::from_json(save)?, judge)?;
    write(&(&review, review.steps.iter().map(|step| step.position).collect::<Vec<_>>()))
}

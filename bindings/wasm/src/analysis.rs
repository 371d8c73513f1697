//! Evaluation, simulation and review.

use serde::Serialize;
use shutthebox::{
    Advisor, EachGame, Error, ErrorCode, EvaluationOptions, Game, Judge, MatchSimulation, Objective, Simulation,
    simulate_each, simulate_from, simulate_match_each, simulate_match_from, to_data,
};
use wasm_bindgen::prelude::*;

use crate::boundary::{Floats, Progress, Result, work, write};
use crate::players::{Held, Player, strategies};
use crate::position::read_position;

/// JavaScript cannot ask whether its heap has room, and ends the process if it has none.
const MOST_MISTAKES: usize = 100_000;

/// Fills `reach`, if that is given, and leaves it out of the text.
#[wasm_bindgen]
#[expect(clippy::too_many_arguments, reason = "they are the options of the call")]
pub fn evaluate(
    start: &str,
    objective: Option<String>,
    target: Option<u64>,
    payoffs: Option<Vec<f64>>,
    mistakes: Option<u64>,
    reach: Option<Floats>,
    progress: Option<Progress>,
    player: Player,
) -> Result {
    let start = read_position(start)?;
    let mut options = EvaluationOptions::default().position(start).reach(reach.is_some());
    if objective.is_some() || target.is_some() || payoffs.is_some() {
        options = options.objective(Objective::from_options(objective.as_deref(), target, payoffs.map(Into::into))?);
    }
    options.mistakes = mistakes.map_or(options.mistakes, |most| most.min(MOST_MISTAKES as u64 + 1) as usize);
    let mut evaluation = shutthebox::evaluate_with(player.strategy(), *start.rules(), &options, &mut work(progress))?;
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
pub fn evaluate_match(start: &str, progress: Option<Progress>, players: Vec<Player>) -> Result {
    write(&shutthebox::evaluate_match_from(&strategies(&players), &read_position(start)?, &mut work(progress))?)
}

/// The result's JSON and then, if they are to be kept, the scores and the winners of each game as typed arrays.
#[wasm_bindgen]
#[expect(clippy::too_many_arguments, reason = "they are the options of the call")]
pub fn simulate(
    start: &str,
    is_match: bool,
    seed: u64,
    first: u64,
    games: u64,
    keep: bool,
    progress: Option<Progress>,
    players: Vec<Player>,
) -> Result<Vec<JsValue>> {
    let (start, games) = (&read_position(start)?, first..first.saturating_add(games));
    let (seats, work) = (strategies(&players), &mut work(progress));
    Ok(match (is_match, keep) {
        (false, false) => vec![write(&simulate_from(seats[0], start, seed, games, work)?)?.into()],
        (false, true) => with_each(simulate_each(seats[0], start, seed, games, work)?),
        (true, false) => vec![write(&simulate_match_from(&seats, start, seed, games, work)?)?.into()],
        (true, true) => with_each(simulate_match_each(&seats, start, seed, games, work)?),
    })
}

fn with_each((run, each): (impl Serialize, EachGame)) -> Vec<JsValue> {
    let scores: Vec<f64> = each.scores.into_iter().map(|score| score as f64).collect();
    let winners: Vec<u8> = each.winners.into_iter().map(u8::from).collect();
    vec![to_data(&run).into(), scores.into(), winners.into()]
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

#[wasm_bindgen]
pub fn review(save: &str, judge: Option<Player>) -> Result {
    let game = Game::from_json(save)?;
    let Some(player) = judge else {
        return write(&shutthebox::review(&game, &Advisor::shared(*game.rules(), game.format())?)?);
    };
    let judge: Judge<'_> = match &player.0 {
        Held::Solver(solver) => (&**solver).into(),
        Held::Match(solver) => (&**solver).into(),
        _ => player.advisor()?.into(),
    };
    write(&shutthebox::review(&game, judge)?)
}

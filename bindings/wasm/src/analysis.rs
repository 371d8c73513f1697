//! Evaluation and review.

use shutthebox::{Error, ErrorCode, EvaluationOptions, Judge, Objective, with_room};
use wasm_bindgen::prelude::*;

use crate::game::replay;
use crate::handles::{Held, held, strategy, with_seats, wrong_handle};
use crate::host::{Result, work};
use crate::wire::{Reader, each, pack};

/// JavaScript cannot ask whether its heap has room, and ends the process if it has none. These take about 300 MB.
const MOST_MISTAKES: usize = 100_000;

#[wasm_bindgen]
#[expect(clippy::too_many_arguments, reason = "they are the options of the call")]
pub fn evaluate(
    player: u32,
    rules: &[f64],
    objective: Option<String>,
    target: Option<u64>,
    payoffs: Option<Vec<f64>>,
    mistakes: Option<u64>,
    reach: bool,
    progress: u32,
) -> Result {
    let objective = Objective::from_options(objective.as_deref(), target, payoffs.map(Into::into))?;
    let mut options = EvaluationOptions::default().objective(objective).reach(reach);
    options.mistakes = mistakes.map_or(options.mistakes, |most| most.min(MOST_MISTAKES as u64 + 1) as usize);
    let it = shutthebox::evaluate_with(&*strategy(player)?, Reader(rules).rules()?, &options, &mut work(progress))?;
    if it.mistakes.len() > MOST_MISTAKES {
        let message = format!("there are more mistakes than the limit of {MOST_MISTAKES}; ask for fewer");
        return Err(Error::new(ErrorCode::TooLarge, message).into());
    }
    let distribution = each(&it.distribution, |(score, probability)| pack(&[score, probability]));
    let mistakes = each(&it.mistakes, |it| pack(&[&it.position, &it.action, &it.best, &it.loss, &it.probability]));
    let figures = pack(&[
        &it.expected_score,
        &it.shut_probability,
        &distribution,
        &it.regret,
        &mistakes,
        &it.objective.name().as_bytes(),
        &it.value,
        &it.expected_rolls,
    ]);
    let reach = it.reach.unwrap_or_default();
    let mut all = with_room((figures.len() + reach.len()) as u64)?;
    all.extend(&figures);
    all.extend(&reach);
    Ok(all)
}

#[wasm_bindgen(js_name = evaluateMatch)]
pub fn evaluate_match(players: &[u32], rules: &[f64], format: &[f64], progress: u32) -> Result {
    let (rules, format) = (Reader(rules).rules()?, Reader(format).format()?);
    let it = with_seats(players, |seats| shutthebox::evaluate_match(seats, rules, format, &mut work(progress)))?;
    Ok(pack(&[&it.win, &it.draw, &it.loss, &it.equity(), &it.shares()]))
}

#[wasm_bindgen]
pub fn review(state: &[f64], steps: &[f64], solver: u32) -> Result {
    let solver = held(solver)?;
    let judge = match &solver {
        Held::Solver(solver) => Judge::from(solver),
        Held::Match(solver) => Judge::from(solver),
        Held::Strategy(_) => return Err(wrong_handle().into()),
    };
    let it = shutthebox::review(&replay(state, steps)?, judge)?;
    let steps = each(&it.steps, |it| {
        pack(&[&it.position, &it.had_choice, &it.action, &it.best, &it.loss, &it.faces, &it.luck, &it.value])
    });
    Ok(pack(&[&steps, &it.unit.as_bytes(), &each(&it.players, |it| vec![it.start, it.luck, it.loss, it.result])]))
}

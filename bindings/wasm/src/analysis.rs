//! Evaluation and review.

use shutthebox::Judge;
use wasm_bindgen::prelude::*;

use crate::game::replay;
use crate::handles::{Held, held, strategy, with_seats, wrong_handle};
use crate::host::{Result, work};
use crate::wire::{Reader, each, pack};

#[wasm_bindgen]
pub fn evaluate(player: u32, rules: &[f64], progress: u32) -> Result {
    let it = shutthebox::evaluate(&*strategy(player)?, Reader(rules).rules()?, &mut work(progress))?;
    let distribution = each(&it.distribution, |(score, probability)| pack(&[score, probability]));
    let mistakes = each(&it.mistakes, |it| pack(&[&it.position, &it.action, &it.best, &it.loss, &it.probability]));
    Ok(pack(&[&it.expected_score, &it.shut_probability, &distribution, &it.regret, &mistakes]))
}

#[wasm_bindgen(js_name = evaluateMatch)]
pub fn evaluate_match(players: &[u32], rules: &[f64], format: &[f64], progress: u32) -> Result {
    let (rules, format) = (Reader(rules).rules()?, Reader(format).format()?);
    let it = with_seats(players, |seats| shutthebox::evaluate_match(seats, rules, format, &mut work(progress)))?;
    Ok(vec![it.win, it.draw, it.loss, it.equity()])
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
    Ok(pack(&[&steps, &each(&it.players, |it| vec![it.start, it.luck, it.loss, it.result])]))
}

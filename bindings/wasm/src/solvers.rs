//! Both solvers.

use shutthebox::{Estimate, MatchSolver, Objective, Solver, Throw};
use wasm_bindgen::prelude::*;

use crate::handles::{Held, held, hold, match_solver, solver, strategy, wrong_handle};
use crate::host::{Result, work};
use crate::wire::{Reader, Write, pack};

#[wasm_bindgen(js_name = checkPayoffSolver)]
pub fn check_payoff_solver(rules: &[f64], objective: Option<String>, target: Option<u64>) -> Result<()> {
    Objective::from_options(objective.as_deref(), target, Some([].into()))?;
    Ok(Estimate::of_payoff_solver(&Reader(rules).rules()?).check_memory()?)
}

#[wasm_bindgen(js_name = solverNew)]
pub fn solver_new(
    rules: &[f64],
    objective: Option<String>,
    target: Option<u64>,
    payoffs: Option<Vec<f64>>,
    progress: u32,
) -> Result<u32> {
    let objective = Objective::from_options(objective.as_deref(), target, payoffs.map(Into::into))?;
    Ok(hold(Held::Solver(Solver::with(Reader(rules).rules()?, objective, &mut work(progress))?)))
}

#[wasm_bindgen(js_name = solverObjective)]
pub fn solver_objective(handle: u32) -> Result<String> {
    Ok(solver(handle)?.objective().name().to_owned())
}

#[wasm_bindgen(js_name = solverValue)]
pub fn solver_value(handle: u32, open: &[f64]) -> Result<f64> {
    Ok(solver(handle)?.value(Reader(open).tiles()?)?)
}

#[wasm_bindgen(js_name = solverExactValue)]
pub fn solver_exact_value(handle: u32, open: &[f64]) -> Result<String> {
    Ok(solver(handle)?.exact_value(Reader(open).tiles()?)?.to_string())
}

/// Up to `count` values from the `first`.
#[wasm_bindgen(js_name = solverValues)]
pub fn solver_values(handle: u32, first: usize, count: usize) -> Result {
    Ok(solver(handle)?.values().skip(first).take(count).collect())
}

#[wasm_bindgen(js_name = solverTableLength)]
pub fn solver_table_length(handle: u32) -> Result<usize> {
    Ok(solver(handle)?.table().len())
}

/// The rows of the boxes from `start` to before `end`.
#[wasm_bindgen(js_name = solverTable)]
pub fn solver_table(handle: u32, start: usize, end: usize) -> Result {
    let solver = solver(handle)?;
    let rows = solver.table_part(start..end);
    let mut out = vec![rows.len() as f64];
    for row in rows {
        let total = if let Some(Throw::Total(total)) = row.roll { total as f64 } else { 0.0 };
        let faces = if let Some(Throw::Faces(faces)) = row.roll { Some(faces) } else { None };
        total.write(&mut out);
        faces.write(&mut out);
        if row.roll.is_none() {
            row.open.write(&mut out);
        }
        row.action.is_none().write(&mut out);
        if let Some((action, value)) = row.action.zip(row.value) {
            action.write(&mut out);
            value.write(&mut out);
        }
    }
    Ok(out)
}

#[wasm_bindgen(js_name = solverRankMoves)]
pub fn solver_rank_moves(handle: u32, open: &[f64], roll: &[f64]) -> Result {
    Ok(pack(&[&solver(handle)?.rank_moves(Reader(open).tiles()?, Reader(roll).throw()?)?]))
}

#[wasm_bindgen(js_name = solverRankDice)]
pub fn solver_rank_dice(handle: u32, open: &[f64]) -> Result {
    Ok(pack(&[&solver(handle)?.rank_dice(Reader(open).tiles()?)?]))
}

#[wasm_bindgen]
pub fn hint(handle: u32, position: &[f64]) -> Result {
    let position = Reader(position).position()?;
    Ok(pack(&[&match held(handle)? {
        Held::Solver(solver) => solver.hint(&position),
        Held::Match(solver) => solver.hint(&position),
        Held::Strategy(_) => Err(wrong_handle()),
    }?]))
}

#[wasm_bindgen(js_name = matchSupports)]
pub fn match_supports(rules: &[f64], format: &[f64]) -> Result<bool> {
    Ok(MatchSolver::supports(Reader(rules).rules()?, Reader(format).format()?))
}

#[wasm_bindgen(js_name = matchNew)]
pub fn match_new(rules: &[f64], format: &[f64], opponent: Option<u32>, seat: f64, progress: u32) -> Result<u32> {
    let (rules, format, work) = (Reader(rules).rules()?, Reader(format).format()?, &mut work(progress));
    Ok(hold(Held::Match(match opponent {
        None => MatchSolver::with(rules, format, work),
        Some(opponent) => MatchSolver::best_reply(rules, format, strategy(opponent)?, seat as i64, work),
    }?)))
}

#[wasm_bindgen(js_name = matchValue)]
pub fn match_value(handle: u32, position: &[f64]) -> Result<f64> {
    Ok(match_solver(handle)?.value(&Reader(position).position()?)?)
}

#[wasm_bindgen(js_name = matchShares)]
pub fn match_shares(handle: u32, position: &[f64]) -> Result {
    Ok(match_solver(handle)?.shares(&Reader(position).position()?)?)
}

//! Both solvers.

use std::sync::Arc;

use serde_json::json;
use shutthebox::{Estimate, Format, MatchSolver, Objective, Rules, Solver, TableRow, Throw};
use wasm_bindgen::prelude::*;

use crate::boundary::{Floats, Progress, Result, throw, tiles, work, write};
use crate::players::{Held, Player};
use crate::position::read_position;

const VALUES_AT_ONCE: usize = 1024;

#[wasm_bindgen]
pub fn check_payoff_solver(rules: &str, objective: Option<String>, target: Option<u64>) -> Result<()> {
    Objective::from_options(objective.as_deref(), target, Some([].into()))?;
    Ok(Estimate::of_payoff_solver(&Rules::from_json(rules)?).check_memory()?)
}

#[wasm_bindgen]
pub fn solver_new(
    rules: &str,
    objective: Option<String>,
    target: Option<u64>,
    payoffs: Option<Vec<f64>>,
    progress: Option<Progress>,
) -> Result<Player> {
    let objective = Objective::from_options(objective.as_deref(), target, payoffs.map(Into::into))?;
    Ok(Player(Held::Solver(Arc::new(Solver::with(Rules::from_json(rules)?, objective, &mut work(progress))?))))
}

#[wasm_bindgen]
pub fn solver_objective(player: Player) -> Result {
    Ok(player.solver()?.objective().name().to_owned())
}

#[wasm_bindgen]
pub fn solver_value(open: &[f64], player: Player) -> Result<f64> {
    Ok(player.solver()?.value(tiles(open)?)?)
}

#[wasm_bindgen]
pub fn solver_exact_value(open: &[f64], player: Player) -> Result {
    Ok(player.solver()?.exact_value(tiles(open)?)?.to_string())
}

#[wasm_bindgen]
pub fn solver_values(into: &Floats, player: Player) -> Result<()> {
    let mut values = player.solver()?.values();
    for start in (0..values.len()).step_by(VALUES_AT_ONCE) {
        into.set(&values.by_ref().take(VALUES_AT_ONCE).collect::<Vec<_>>(), start);
    }
    Ok(())
}

#[wasm_bindgen]
pub fn solver_table_length(player: Player) -> Result<usize> {
    Ok(player.solver()?.table().len())
}

/// The cells of each row of the boxes from `start` to before `end`.
#[wasm_bindgen]
pub fn solver_table(start: usize, end: usize, player: Player) -> Result {
    let cells = |row: TableRow| {
        let roll = match row.roll {
            Some(Throw::Total(total)) => json!(total),
            Some(Throw::Faces(faces)) => json!(faces.to_string()),
            _ => json!(null),
        };
        let action = row.action.map_or("blocked".to_owned(), |action| action.to_string());
        (row.open.to_string().replace('+', " "), roll, action, row.value)
    };
    write(&player.solver()?.table_part(start..end).map(cells).collect::<Vec<_>>())
}

#[wasm_bindgen]
pub fn solver_rank_moves(open: &[f64], total: Option<f64>, faces: &[f64], player: Player) -> Result {
    write(&player.solver()?.rank_moves(tiles(open)?, throw(total, faces)?)?)
}

#[wasm_bindgen]
pub fn solver_rank_dice(open: &[f64], player: Player) -> Result {
    write(&player.solver()?.rank_dice(tiles(open)?)?)
}

#[wasm_bindgen]
pub fn solver_hint(position: &str, player: Player) -> Result {
    write(&player.solver()?.hint(&read_position(position)?)?)
}

#[wasm_bindgen]
pub fn match_supports(rules: &str, format: &str) -> Result<bool> {
    Ok(MatchSolver::supports(Rules::from_json(rules)?, Format::from_json(format)?))
}

#[wasm_bindgen]
pub fn match_new(
    rules: &str,
    format: &str,
    seat: f64,
    progress: Option<Progress>,
    opponent: Option<Player>,
) -> Result<Player> {
    let (rules, format, work) = (Rules::from_json(rules)?, Format::from_json(format)?, &mut work(progress));
    let solver = match opponent {
        None => MatchSolver::with(rules, format, work),
        Some(opponent) => MatchSolver::best_reply(rules, format, opponent.into_strategy(), seat as i64, work),
    };
    Ok(Player(Held::Match(Arc::new(solver?))))
}

#[wasm_bindgen]
pub fn match_value(position: &str, player: Player) -> Result<f64> {
    Ok(player.match_solver()?.value(&read_position(position)?)?)
}

#[wasm_bindgen]
pub fn match_shares(position: &str, player: Player) -> Result {
    write(&player.match_solver()?.shares(&read_position(position)?)?)
}

#[wasm_bindgen]
pub fn match_hint(position: &str, player: Player) -> Result {
    write(&player.match_solver()?.hint(&read_position(position)?)?)
}

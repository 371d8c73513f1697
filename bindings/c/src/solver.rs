//! The solver for one turn.

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;

use shutthebox::{Action, Estimate, Objective, Rules, Solver, TableRow, Throw, Tiles};

use crate::boundary::{Buffer, Result, c_text, clone, derive, get, give, guard, invalid, need, variant};
use crate::position::shutbox_position;
use crate::rules::shutbox_rules;
use crate::status::shutbox_status;
use crate::values::{shutbox_action, shutbox_choice, shutbox_faces, shutbox_throw, shutbox_tiles, to_choices};
use crate::work::{shutbox_work, to_work};

/// What a turn is played for: the lowest expected score, or the highest chance to shut the box.
#[repr(C)]
pub enum shutbox_objective {
    SHUTBOX_OBJECTIVE_SCORE = 0,
    SHUTBOX_OBJECTIVE_SHUT = 1,
    /// That of a solver from `shutbox_solver_new_target`.
    SHUTBOX_OBJECTIVE_TARGET = 2,
    /// That of a solver from `shutbox_solver_new_payoff`.
    SHUTBOX_OBJECTIVE_PAYOFF = 3,
}

/// The payoff of ending a turn with `open` tiles. It must be finite.
pub type shutbox_payoff = Option<unsafe extern "C" fn(user: *mut c_void, open: shutbox_tiles) -> f64>;

/// Exact best play for one turn, from every box. Immutable: threads may share it, and a clone shares its table.
#[derive(Clone)]
pub struct shutbox_solver(pub(crate) Solver);

/// Makes a copy, to be freed on its own.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_solver_clone(
    original: Option<&shutbox_solver>,
    copy: Option<&mut MaybeUninit<*mut shutbox_solver>>,
) -> shutbox_status {
    clone(original, copy)
}

/// Frees the solver. NULL is fine.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_solver_free(solver: Option<Box<shutbox_solver>>) {
    drop(solver);
}

/// The names of the constants of `shutbox_objective`.
const OBJECTIVES: [&str; 4] = ["score", "shut", "target", "payoff"];

/// An objective that needs nothing more. For one that does, `way_out` names the function that takes it.
pub(crate) fn plain_objective(number: i32, way_out: impl FnOnce(&str) -> String) -> Result<Objective> {
    match variant(&OBJECTIVES, number.into(), "the objective")? {
        what @ ("target" | "payoff") => Err(invalid(format!("this objective needs a {what}: use {}", way_out(what)))),
        plain => Ok(plain.parse()?),
    }
}

pub(crate) fn objective_number(objective: &Objective) -> Result<i32> {
    let number = OBJECTIVES.iter().position(|&name| name == objective.name());
    number.map(|it| it as i32).ok_or_else(|| invalid(format!("the objective {} has no constant", objective.name())))
}

pub(crate) fn tabulate(rules: &Rules, payoff: shutbox_payoff, user: *mut c_void) -> Result<Objective> {
    need!(payoff);
    Estimate::of_payoff_solver(rules).check_memory()?;
    // SAFETY: the caller vouches for the callback and its data.
    Ok(Objective::payoff(rules, |open| unsafe { payoff(user, open.to_bits()) }))
}

fn solve(
    rules: Option<&shutbox_rules>,
    work: Option<&shutbox_work>,
    solver: Option<&mut MaybeUninit<*mut shutbox_solver>>,
    objective: impl FnOnce(&Rules) -> Result<Objective>,
) -> shutbox_status {
    guard(|| {
        need!(rules, solver);
        give(solver, shutbox_solver(Solver::with(rules.0, objective(&rules.0)?, &mut to_work(work))?))
    })
}

/// Solves for `SHUTBOX_OBJECTIVE_SCORE` or `SHUTBOX_OBJECTIVE_SHUT`.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_solver_new(
    rules: Option<&shutbox_rules>,
    objective: i32,
    work: Option<&shutbox_work>,
    solver: Option<&mut MaybeUninit<*mut shutbox_solver>>,
) -> shutbox_status {
    solve(rules, work, solver, |_| {
        plain_objective(objective, |what| format!("shutbox_solver_new_{what}, or Solver::{what}"))
    })
}

/// Solves for the highest chance of a score of `target` or less.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_solver_new_target(
    rules: Option<&shutbox_rules>,
    target: u64,
    work: Option<&shutbox_work>,
    solver: Option<&mut MaybeUninit<*mut shutbox_solver>>,
) -> shutbox_status {
    solve(rules, work, solver, |_| Ok(Objective::Target(target)))
}

/// Solves for the lowest expected `payoff`, which is called once for each box before this returns.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_solver_new_payoff(
    rules: Option<&shutbox_rules>,
    payoff: shutbox_payoff,
    user: *mut c_void,
    work: Option<&shutbox_work>,
    solver: Option<&mut MaybeUninit<*mut shutbox_solver>>,
) -> shutbox_status {
    solve(rules, work, solver, |rules| tabulate(rules, payoff, user))
}

/// The value of a box before the roll.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_solver_value(
    solver: Option<&shutbox_solver>,
    open: shutbox_tiles,
    value: Option<&mut MaybeUninit<f64>>,
) -> shutbox_status {
    get(solver, value, |solver| Ok(solver.0.value(Tiles::from_bits(open)?)?))
}

/// Writes that value as "numerator/denominator", for up to 16 open tiles. Each call works it out anew.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_solver_exact_value(
    solver: Option<&shutbox_solver>,
    open: shutbox_tiles,
    fraction: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(fraction, capacity, count) }
        .fill_from(solver, |solver| Ok(c_text(&solver.0.exact_value(Tiles::from_bits(open)?)?.to_string())))
}

/// Lists the value of every box, in the order of `shutbox_rules_index`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_solver_values(
    solver: Option<&shutbox_solver>,
    values: *mut f64,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(values, capacity, count) }.fill_from(solver, |solver| Ok(solver.0.values()))
}

/// The best choice with one box, before the roll or after one.
#[repr(C)]
pub struct shutbox_table_row {
    pub open: shutbox_tiles,
    /// The total, with the faces if they matter. It is all 0 in the row for the choice of dice.
    pub roll: shutbox_throw,
    /// Whether the roll has no answer. The action then shuts no tile, and the value is NaN.
    pub blocked: bool,
    pub action: shutbox_action,
    /// The value after the action.
    pub value: f64,
}

impl From<TableRow> for shutbox_table_row {
    fn from(row: TableRow) -> Self {
        let roll = match row.roll {
            Some(Throw::Total(total)) => shutbox_throw { total: total as i32, faces: shutbox_faces::default() },
            Some(Throw::Faces(faces)) => shutbox_throw { total: faces.total().into(), faces: faces.into() },
            _ => shutbox_throw { total: 0, faces: shutbox_faces::default() },
        };
        Self {
            open: row.open.to_bits(),
            roll,
            blocked: row.action.is_none(),
            action: row.action.unwrap_or(Action::Shut(Tiles::NONE)).into(),
            value: row.value.unwrap_or(f64::NAN),
        }
    }
}

/// Lists the whole strategy. Every box with an open tile, in the order of `shutbox_rules_index`, has one row for the
/// choice of dice, and then one for each roll that its allowed dice can show. Asking for the size works out no row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_solver_table(
    solver: Option<&shutbox_solver>,
    rows: *mut shutbox_table_row,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(rows, capacity, count) }.fill_from(solver, |solver| Ok(solver.0.table().map(Into::into)))
}

/// Lists every answer to `roll`, best first. None means blocked.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_solver_rank_moves(
    solver: Option<&shutbox_solver>,
    open: shutbox_tiles,
    roll: shutbox_throw,
    choices: *mut shutbox_choice,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(choices, capacity, count) }
        .fill_from(solver, |solver| Ok(to_choices(solver.0.rank_moves(Tiles::from_bits(open)?, roll.read()?)?)))
}

/// Lists every allowed number of dice, best first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_solver_rank_dice(
    solver: Option<&shutbox_solver>,
    open: shutbox_tiles,
    choices: *mut shutbox_choice,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(choices, capacity, count) }
        .fill_from(solver, |solver| Ok(to_choices(solver.0.rank_dice(Tiles::from_bits(open)?)?)))
}

/// Ranks the decision that `position` is at, for the mover's turn alone. None once the game is over.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_solver_hint(
    solver: Option<&shutbox_solver>,
    position: Option<&shutbox_position>,
    choices: *mut shutbox_choice,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    guard(|| {
        need!(solver, position);
        unsafe { Buffer::new(choices, capacity, count) }.fill(to_choices(solver.0.hint(&position.0)?))
    })
}

/// Makes a copy of the rules that it was made for.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_solver_rules(
    solver: Option<&shutbox_solver>,
    rules: Option<&mut MaybeUninit<*mut shutbox_rules>>,
) -> shutbox_status {
    derive(solver, rules, |solver| Ok(shutbox_rules(*solver.0.rules())))
}

/// Its `shutbox_objective`.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_solver_objective(
    solver: Option<&shutbox_solver>,
    objective: Option<&mut MaybeUninit<i32>>,
) -> shutbox_status {
    get(solver, objective, |solver| objective_number(solver.0.objective()))
}

/// The score that it plays for, or 0 if its objective is not a target.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_solver_target(
    solver: Option<&shutbox_solver>,
    target: Option<&mut MaybeUninit<u64>>,
) -> shutbox_status {
    get(solver, target, |solver| Ok(if let &Objective::Target(score) = solver.0.objective() { score } else { 0 }))
}

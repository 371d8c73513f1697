//! The solver for matches.

use std::mem::MaybeUninit;
use std::sync::Arc;

use shutthebox::{Format, MatchSolver, Position};

use crate::boundary::{Buffer, clone, derive, get, give, guard, need};
use crate::format::{format_or, shutbox_format};
use crate::position::shutbox_position;
use crate::rules::shutbox_rules;
use crate::status::shutbox_status;
use crate::strategy::shutbox_strategy;
use crate::values::{shutbox_choice, to_choices};
use crate::work::{shutbox_work, to_work};

/// Each seat's exact share at any point of a match: its chance to win, a win among k counting 1/k. Immutable: threads
/// may share it, if they may call its opponent, and a clone shares its tables.
#[derive(Clone)]
pub struct shutbox_match_solver(pub(crate) MatchSolver);

impl shutbox_match_solver {
    fn position_or_start(&self, position: Option<&shutbox_position>) -> Position {
        position.map_or(Position::start(*self.0.rules(), self.0.format()), |at| at.0)
    }
}

/// Makes a copy, to be freed on its own.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_match_solver_clone(
    original: Option<&shutbox_match_solver>,
    copy: Option<&mut MaybeUninit<*mut shutbox_match_solver>>,
) -> shutbox_status {
    clone(original, copy)
}

/// Frees the match solver. NULL is fine.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_match_solver_free(solver: Option<Box<shutbox_match_solver>>) {
    drop(solver);
}

/// Whether this game can be solved. It costs nothing to ask.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_match_solver_supports(
    rules: Option<&shutbox_rules>,
    format: Option<&shutbox_format>,
    supported: Option<&mut MaybeUninit<bool>>,
) -> shutbox_status {
    get(rules, supported, |rules| Ok(MatchSolver::supports(rules.0, format_or(format, Format::ROUNDS))))
}

/// Solves for perfect play in every seat. A game beyond the limits is refused at once.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_match_solver_new(
    rules: Option<&shutbox_rules>,
    format: Option<&shutbox_format>,
    work: Option<&shutbox_work>,
    solver: Option<&mut MaybeUninit<*mut shutbox_match_solver>>,
) -> shutbox_status {
    derive(rules, solver, |rules| {
        Ok(shutbox_match_solver(MatchSolver::with(rules.0, format_or(format, Format::ROUNDS), &mut to_work(work))?))
    })
}

/// Solves for the best reply, from `seat`, to `opponent`. The solver keeps a copy of it, and may ask it again later.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_match_solver_new_best_reply(
    rules: Option<&shutbox_rules>,
    format: Option<&shutbox_format>,
    opponent: Option<&shutbox_strategy>,
    seat: i32,
    work: Option<&shutbox_work>,
    solver: Option<&mut MaybeUninit<*mut shutbox_match_solver>>,
) -> shutbox_status {
    guard(|| {
        need!(rules, opponent, solver);
        let (format, opponent) = (format_or(format, Format::ROUNDS), Arc::clone(&opponent.0));
        give(
            solver,
            shutbox_match_solver(MatchSolver::best_reply(rules.0, format, opponent, seat, &mut to_work(work))?),
        )
    })
}

/// The share of the seat that replies to an opponent, or else of seat 0: in `position` or, if that is NULL,
/// at the start.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_match_solver_value(
    solver: Option<&shutbox_match_solver>,
    position: Option<&shutbox_position>,
    share: Option<&mut MaybeUninit<f64>>,
) -> shutbox_status {
    get(solver, share, |solver| Ok(solver.0.value(&solver.position_or_start(position))?))
}

/// Lists the share of each seat in `position` or, if that is NULL, at the start. They add up to 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_match_solver_shares(
    solver: Option<&shutbox_match_solver>,
    position: Option<&shutbox_position>,
    shares: *mut f64,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(shares, capacity, count) }
        .fill_from(solver, |solver| Ok(solver.0.shares(&solver.position_or_start(position))?))
}

/// Ranks the decision that `position` is at, by the mover's share. None once the game is over.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_match_solver_hint(
    solver: Option<&shutbox_match_solver>,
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
pub extern "C" fn shutbox_match_solver_rules(
    solver: Option<&shutbox_match_solver>,
    rules: Option<&mut MaybeUninit<*mut shutbox_rules>>,
) -> shutbox_status {
    derive(solver, rules, |solver| Ok(shutbox_rules(*solver.0.rules())))
}

/// Makes a copy of the format that it was made for.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_match_solver_format(
    solver: Option<&shutbox_match_solver>,
    format: Option<&mut MaybeUninit<*mut shutbox_format>>,
) -> shutbox_status {
    derive(solver, format, |solver| Ok(shutbox_format(solver.0.format())))
}

/// The seat that replies to an opponent, or -1 if all play perfectly.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_match_solver_seat(
    solver: Option<&shutbox_match_solver>,
    seat: Option<&mut MaybeUninit<i32>>,
) -> shutbox_status {
    get(solver, seat, |solver| Ok(solver.0.seat().map_or(-1, i32::from)))
}

/// Makes a strategy that plays the first of the best choices of `solver`.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_strategy_from_match_solver(
    solver: Option<&shutbox_match_solver>,
    strategy: Option<&mut MaybeUninit<*mut shutbox_strategy>>,
) -> shutbox_status {
    derive(solver, strategy, |solver| Ok(shutbox_strategy(Arc::new(solver.0.clone()))))
}

//! The solvers and strategies that JavaScript holds by number.

use std::cell::RefCell;
use std::sync::Arc;

use shutthebox::{Error, ErrorCode, MatchSolver, Result, Solver, Strategy};
use wasm_bindgen::prelude::*;

/// Cheap to clone. A call works on clones, so a callback may use or free a handle meanwhile.
#[derive(Clone)]
pub enum Held {
    Solver(Solver),
    Match(MatchSolver),
    Strategy(Arc<dyn Strategy>),
}

thread_local! {
    static HELD: RefCell<Vec<Option<Held>>> = const { RefCell::new(Vec::new()) };
}

pub fn hold(held: Held) -> u32 {
    HELD.with_borrow_mut(|all| {
        let place = all.iter().position(Option::is_none).unwrap_or(all.len());
        all.resize(all.len().max(place + 1), None);
        all[place] = Some(held);
        place as u32
    })
}

#[wasm_bindgen]
pub fn release(handle: u32) {
    HELD.with_borrow_mut(|all| all.get_mut(handle as usize).map(Option::take));
}

pub fn held(handle: u32) -> Result<Held> {
    HELD.with_borrow(|all| all.get(handle as usize).cloned().flatten()).ok_or_else(wrong_handle)
}

pub fn wrong_handle() -> Error {
    Error::new(ErrorCode::InvalidArgument, "this solver or bot was disposed of, or is of another kind")
}

pub fn solver(handle: u32) -> Result<Solver> {
    if let Held::Solver(solver) = held(handle)? { Ok(solver) } else { Err(wrong_handle()) }
}

pub fn match_solver(handle: u32) -> Result<MatchSolver> {
    if let Held::Match(solver) = held(handle)? { Ok(solver) } else { Err(wrong_handle()) }
}

pub fn strategy(handle: u32) -> Result<Arc<dyn Strategy>> {
    Ok(match held(handle)? {
        Held::Solver(solver) => Arc::new(solver),
        Held::Match(solver) => Arc::new(solver),
        Held::Strategy(strategy) => strategy,
    })
}

/// Runs `job` with the strategy of each seat.
pub fn with_seats<T>(handles: &[u32], job: impl FnOnce(&[&dyn Strategy]) -> Result<T>) -> Result<T> {
    let seats = handles.iter().map(|&handle| strategy(handle)).collect::<Result<Vec<_>>>()?;
    job(&seats.iter().map(|strategy| &**strategy).collect::<Vec<_>>())
}

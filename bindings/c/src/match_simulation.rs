//! The simulation of matches.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use shutthebox::{Format, MatchSimulation, to_data};

use crate::boundary::{Buffer, c_text, clone, combine, derive, get, give, guard, need, seed_or_fresh};
use crate::format::{format_or, shutbox_format};
use crate::rules::shutbox_rules;
use crate::status::shutbox_status;
use crate::strategy::{read_seats, shutbox_strategy};
use crate::work::{shutbox_work, to_work};

/// The results of many matches. Threads may read it together; one that changes it must be alone.
#[derive(Clone)]
pub struct shutbox_match_simulation(MatchSimulation);

/// Makes a copy, to be freed on its own.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_match_simulation_clone(
    original: Option<&shutbox_match_simulation>,
    copy: Option<&mut MaybeUninit<*mut shutbox_match_simulation>>,
) -> shutbox_status {
    clone(original, copy)
}

/// Frees the simulation. NULL is fine.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_match_simulation_free(simulation: Option<Box<shutbox_match_simulation>>) {
    drop(simulation);
}

/// As `shutbox_simulate`, for matches with one strategy for each seat.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_simulate_match(
    strategies: *const *const shutbox_strategy,
    seats: usize,
    rules: Option<&shutbox_rules>,
    format: Option<&shutbox_format>,
    seed: Option<&u64>,
    start: u64,
    games: u64,
    work: Option<&shutbox_work>,
    simulation: Option<&mut MaybeUninit<*mut shutbox_match_simulation>>,
) -> shutbox_status {
    guard(|| {
        need!(rules, simulation);
        let (strategies, format) = (unsafe { read_seats(strategies, seats) }?, format_or(format, Format::ROUNDS));
        let (seed, games) = (seed_or_fresh(seed)?, start..start.saturating_add(games));
        let found = shutthebox::simulate_match(&strategies, rules.0, format, seed, games, &mut to_work(work))?;
        give(simulation, shutbox_match_simulation(found))
    })
}

/// Adds the matches of `other`, which has the same rules and format.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_match_simulation_add(
    simulation: *mut shutbox_match_simulation,
    other: *const shutbox_match_simulation,
) -> shutbox_status {
    unsafe { combine("simulation", simulation, other, |it, other| Ok(it.0.add(&other.0)?)) }
}

/// Makes a copy of the format of the matches.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_match_simulation_format(
    simulation: Option<&shutbox_match_simulation>,
    format: Option<&mut MaybeUninit<*mut shutbox_format>>,
) -> shutbox_status {
    derive(simulation, format, |it| Ok(shutbox_format(it.0.format())))
}

/// Makes a copy of the rules that were played by.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_match_simulation_rules(
    simulation: Option<&shutbox_match_simulation>,
    rules: Option<&mut MaybeUninit<*mut shutbox_rules>>,
) -> shutbox_status {
    derive(simulation, rules, |it| Ok(shutbox_rules(*it.0.rules())))
}

/// Whether all its games are of one seed. A sum over several has none.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_match_simulation_has_seed(
    simulation: Option<&shutbox_match_simulation>,
    seeded: Option<&mut MaybeUninit<bool>>,
) -> shutbox_status {
    get(simulation, seeded, |it| Ok(it.0.seed().is_some()))
}

/// That seed, or 0 if it has none.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_match_simulation_seed(
    simulation: Option<&shutbox_match_simulation>,
    own_seed: Option<&mut MaybeUninit<u64>>,
) -> shutbox_status {
    get(simulation, own_seed, |it| Ok(it.0.seed().unwrap_or_default()))
}

/// How many matches were played.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_match_simulation_games(
    simulation: Option<&shutbox_match_simulation>,
    games: Option<&mut MaybeUninit<u64>>,
) -> shutbox_status {
    get(simulation, games, |it| Ok(it.0.games()))
}

/// Lists for each seat how many it won alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_match_simulation_wins(
    simulation: Option<&shutbox_match_simulation>,
    wins: *mut u64,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(wins, capacity, count) }.fill_from(simulation, |it| Ok(it.0.wins().iter().copied()))
}

/// Lists for each seat how many wins it shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_match_simulation_draws(
    simulation: Option<&shutbox_match_simulation>,
    draws: *mut u64,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(draws, capacity, count) }.fill_from(simulation, |it| Ok(it.0.draws().iter().copied()))
}

/// Lists each seat's part of all wins, a win among k counting 1/k. They add up to 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_match_simulation_shares(
    simulation: Option<&shutbox_match_simulation>,
    shares: *mut f64,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(shares, capacity, count) }.fill_from(simulation, |it| Ok(it.0.shares()))
}

/// The share of wins plus half the share of draws, for seat 0.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_match_simulation_equity(
    simulation: Option<&shutbox_match_simulation>,
    equity: Option<&mut MaybeUninit<f64>>,
) -> shutbox_status {
    get(simulation, equity, |it| Ok(it.0.equity()))
}

/// The standard error of that equity; NaN for a single match.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_match_simulation_standard_error(
    simulation: Option<&shutbox_match_simulation>,
    error: Option<&mut MaybeUninit<f64>>,
) -> shutbox_status {
    get(simulation, error, |it| Ok(it.0.standard_error()))
}

/// Writes the simulation as JSON.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_match_simulation_to_json(
    simulation: Option<&shutbox_match_simulation>,
    json: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(json, capacity, count) }.fill_from(simulation, |it| Ok(c_text(&to_data(&it.0))))
}

//! The simulation of matches.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use shutthebox::{ErrorCode, Format, MatchSimulation, Position, to_data};

use crate::boundary::{
    Buffer, Failure, c_text, clone, combine, derive, equals, get, give, guard, json_text, need, of_seat, seed_or_fresh,
};
use crate::format::{format_or, shutbox_format};
use crate::position::shutbox_position;
use crate::rules::shutbox_rules;
use crate::run::Run;
use crate::status::shutbox_status;
use crate::strategy::{read_seats, shutbox_strategy};
use crate::values::shutbox_part;
use crate::work::{shutbox_work, to_work};

/// The results of many matches. Threads may read it together; one that changes it must be alone.
#[derive(Clone, PartialEq)]
pub struct shutbox_match_simulation(Run<MatchSimulation>);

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
    let Some(rules) = rules else { return guard(|| Err(Failure::null("rules"))) };
    let position = shutbox_position(Position::start(rules.0, format_or(format, Format::ROUNDS)));
    unsafe {
        shutbox_simulate_match_from(strategies, seats, Some(&position), seed, start, games, false, work, simulation)
    }
}

/// As `shutbox_simulate_match`, for the rest of a match from any position. Each match has the dice that
/// `shutbox_game_from_position` gives its seed and index. With `keep`, the result has the scores and winners of each
/// match, at 9 bytes a seat, for up to 100 million games times seats.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_simulate_match_from(
    strategies: *const *const shutbox_strategy,
    seats: usize,
    position: Option<&shutbox_position>,
    seed: Option<&u64>,
    start: u64,
    games: u64,
    keep: bool,
    work: Option<&shutbox_work>,
    simulation: Option<&mut MaybeUninit<*mut shutbox_match_simulation>>,
) -> shutbox_status {
    guard(|| {
        need!(position, simulation);
        let strategies = unsafe { read_seats(strategies, seats) }?;
        let (seed, games) = (seed_or_fresh(seed)?, start..start.saturating_add(games));
        let work = &mut to_work(work);
        let found = match keep {
            true => Run::kept(shutthebox::simulate_match_each(&strategies, &position.0, seed, games, work)?),
            false => Run::of(shutthebox::simulate_match_from(&strategies, &position.0, seed, games, work)?),
        };
        give(simulation, shutbox_match_simulation(found))
    })
}

/// Adds the matches of `other`, unless its rules, format, position or strategies differ or a match is in both.
/// If both kept their matches, those of `other` come last; else the sum keeps none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_match_simulation_add(
    simulation: *mut shutbox_match_simulation,
    other: *const shutbox_match_simulation,
) -> shutbox_status {
    unsafe { combine("simulation", simulation, other, |it, other| it.0.add(&other.0, MatchSimulation::add)) }
}

/// Makes a copy of the format of the matches.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_match_simulation_format(
    simulation: Option<&shutbox_match_simulation>,
    format: Option<&mut MaybeUninit<*mut shutbox_format>>,
) -> shutbox_status {
    derive(simulation, format, |it| Ok(shutbox_format(it.0.tally.format())))
}

/// Makes a copy of the rules that were played by.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_match_simulation_rules(
    simulation: Option<&shutbox_match_simulation>,
    rules: Option<&mut MaybeUninit<*mut shutbox_rules>>,
) -> shutbox_status {
    derive(simulation, rules, |it| Ok(shutbox_rules(*it.0.tally.rules())))
}

/// Lends the position from which the games were played, or writes NULL if that is the start of a game.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_match_simulation_position(
    simulation: Option<&shutbox_match_simulation>,
    position: Option<&mut MaybeUninit<*const shutbox_position>>,
) -> shutbox_status {
    get(simulation, position, |it| Ok(it.0.tally.position().map_or(std::ptr::null(), shutbox_position::borrowed)))
}

/// Lists which games were played, by rising seed and start. A single run has one part, with its given or drawn seed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_match_simulation_parts(
    simulation: Option<&shutbox_match_simulation>,
    parts: *mut shutbox_part,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(parts, capacity, count) }
        .fill_from(simulation, |it| Ok(it.0.tally.parts().iter().map(Into::into)))
}

/// Writes the name of the strategy in `seat`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_match_simulation_strategy(
    simulation: Option<&shutbox_match_simulation>,
    seat: i32,
    name: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(name, capacity, count) }
        .fill_from(simulation, |it| Ok(c_text(of_seat(it.0.tally.strategies(), seat)?)))
}

/// How many matches were played.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_match_simulation_games(
    simulation: Option<&shutbox_match_simulation>,
    games: Option<&mut MaybeUninit<u64>>,
) -> shutbox_status {
    get(simulation, games, |it| Ok(it.0.tally.games()))
}

/// Lists for each seat how many it won alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_match_simulation_wins(
    simulation: Option<&shutbox_match_simulation>,
    wins: *mut u64,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(wins, capacity, count) }.fill_from(simulation, |it| Ok(it.0.tally.wins().iter().copied()))
}

/// Lists for each seat how many wins it shared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_match_simulation_draws(
    simulation: Option<&shutbox_match_simulation>,
    draws: *mut u64,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(draws, capacity, count) }.fill_from(simulation, |it| Ok(it.0.tally.draws().iter().copied()))
}

/// Lists how many wins `seat` shared among two players, among three, and so on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_match_simulation_ties(
    simulation: Option<&shutbox_match_simulation>,
    seat: i32,
    ties: *mut u64,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(ties, capacity, count) }
        .fill_from(simulation, |it| Ok(of_seat(it.0.tally.ties(), seat)?.clone()))
}

/// Lists each seat's part of all wins, a win among k counting 1/k. They add up to 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_match_simulation_shares(
    simulation: Option<&shutbox_match_simulation>,
    shares: *mut f64,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(shares, capacity, count) }.fill_from(simulation, |it| Ok(it.0.tally.shares()))
}

/// The share of seat 0.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_match_simulation_equity(
    simulation: Option<&shutbox_match_simulation>,
    equity: Option<&mut MaybeUninit<f64>>,
) -> shutbox_status {
    get(simulation, equity, |it| Ok(it.0.tally.equity()))
}

/// The standard error of that equity; NaN for a single match.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_match_simulation_standard_error(
    simulation: Option<&shutbox_match_simulation>,
    error: Option<&mut MaybeUninit<f64>>,
) -> shutbox_status {
    get(simulation, error, |it| Ok(it.0.tally.standard_error()))
}

/// Lists the standard error of each seat's share; NaN for a single match.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_match_simulation_standard_errors(
    simulation: Option<&shutbox_match_simulation>,
    errors: *mut f64,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(errors, capacity, count) }.fill_from(simulation, |it| Ok(it.0.tally.standard_errors()))
}

/// Lists the final totals if they were kept, and else none. That of a seat in match m is at `m * seats + seat`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_match_simulation_scores(
    simulation: Option<&shutbox_match_simulation>,
    scores: *mut u64,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(scores, capacity, count) }.fill_from(simulation, |it| Ok(it.0.scores.iter().copied()))
}

/// Lists in the order of the scores whether the seat won, or shares the win.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_match_simulation_winners(
    simulation: Option<&shutbox_match_simulation>,
    winners: *mut bool,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(winners, capacity, count) }.fill_from(simulation, |it| Ok(it.0.winners.iter().copied()))
}

/// Writes the simulation as JSON.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_match_simulation_to_json(
    simulation: Option<&shutbox_match_simulation>,
    json: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(json, capacity, count) }.fill_from(simulation, |it| Ok(c_text(&to_data(&it.0.tally))))
}

/// Reads a simulation from JSON, such as one that another process ran.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_match_simulation_from_json(
    json: *const c_char,
    simulation: Option<&mut MaybeUninit<*mut shutbox_match_simulation>>,
) -> shutbox_status {
    guard(|| {
        need!(simulation);
        let json = unsafe { json_text(json, ErrorCode::InvalidArgument) }?;
        give(simulation, shutbox_match_simulation(Run::of(MatchSimulation::from_json(json)?)))
    })
}

/// Whether two simulations have the same games, strategies and results.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_match_simulation_equals(
    simulation: Option<&shutbox_match_simulation>,
    other: Option<&shutbox_match_simulation>,
    equal: Option<&mut MaybeUninit<bool>>,
) -> shutbox_status {
    equals(simulation, other, equal)
}

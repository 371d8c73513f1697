//! The simulation of solo games.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use shutthebox::{ErrorCode, Format, Position, Simulation, to_data};

use crate::boundary::{
    Buffer, Failure, c_text, clone, combine, derive, equals, get, give, guard, json_text, need, seed_or_fresh,
};
use crate::position::shutbox_position;
use crate::rules::shutbox_rules;
use crate::run::Run;
use crate::status::shutbox_status;
use crate::strategy::shutbox_strategy;
use crate::values::shutbox_part;
use crate::work::{shutbox_work, to_work};

/// The scores of many solo games. Threads may read it together; one that changes it must be alone.
#[derive(Clone, PartialEq)]
pub struct shutbox_simulation(Run<Simulation>);

/// Makes a copy, to be freed on its own.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_simulation_clone(
    original: Option<&shutbox_simulation>,
    copy: Option<&mut MaybeUninit<*mut shutbox_simulation>>,
) -> shutbox_status {
    clone(original, copy)
}

/// Frees the simulation. NULL is fine.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_simulation_free(simulation: Option<Box<shutbox_simulation>>) {
    drop(simulation);
}

/// Plays `games` solo games of `seed`, from index `start`. The result does not depend on the threads.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_simulate(
    strategy: Option<&shutbox_strategy>,
    rules: Option<&shutbox_rules>,
    seed: Option<&u64>,
    start: u64,
    games: u64,
    work: Option<&shutbox_work>,
    simulation: Option<&mut MaybeUninit<*mut shutbox_simulation>>,
) -> shutbox_status {
    let Some(rules) = rules else { return guard(|| Err(Failure::null("rules"))) };
    let position = shutbox_position(Position::start(rules.0, Format::SOLO));
    shutbox_simulate_from(strategy, Some(&position), seed, start, games, false, work, simulation)
}

/// As `shutbox_simulate`, for the rest of the mover's turn from a position in any format. With `keep`, the result
/// has the score of each game, at 9 bytes a game, for up to 100 million games.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_simulate_from(
    strategy: Option<&shutbox_strategy>,
    position: Option<&shutbox_position>,
    seed: Option<&u64>,
    start: u64,
    games: u64,
    keep: bool,
    work: Option<&shutbox_work>,
    simulation: Option<&mut MaybeUninit<*mut shutbox_simulation>>,
) -> shutbox_status {
    guard(|| {
        need!(strategy, position, simulation);
        let (seed, games) = (seed_or_fresh(seed)?, start..start.saturating_add(games));
        let (strategy, work) = (&*strategy.0, &mut to_work(work));
        let found = match keep {
            true => Run::kept(shutthebox::simulate_each(strategy, &position.0, seed, games, work)?),
            false => Run::of(shutthebox::simulate_from(strategy, &position.0, seed, games, work)?),
        };
        give(simulation, shutbox_simulation(found))
    })
}

/// Adds the games of `other`, unless its rules, position or strategy differ or a game is in both. The parts of a run
/// add up to exactly the whole. If both kept their games, those of `other` come last; else the sum keeps none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_simulation_add(
    simulation: *mut shutbox_simulation,
    other: *const shutbox_simulation,
) -> shutbox_status {
    unsafe { combine("simulation", simulation, other, |it, other| it.0.add(&other.0, Simulation::add)) }
}

/// Makes a copy of the rules that were played by.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_simulation_rules(
    simulation: Option<&shutbox_simulation>,
    rules: Option<&mut MaybeUninit<*mut shutbox_rules>>,
) -> shutbox_status {
    derive(simulation, rules, |it| Ok(shutbox_rules(*it.0.tally.rules())))
}

/// Lends the position from which the games were played, or writes NULL if that is the start of a game.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_simulation_position(
    simulation: Option<&shutbox_simulation>,
    position: Option<&mut MaybeUninit<*const shutbox_position>>,
) -> shutbox_status {
    get(simulation, position, |it| Ok(it.0.tally.position().map_or(std::ptr::null(), shutbox_position::borrowed)))
}

/// Lists which games were played, by rising seed and start. A single run has one part, with its given or drawn seed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_simulation_parts(
    simulation: Option<&shutbox_simulation>,
    parts: *mut shutbox_part,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(parts, capacity, count) }
        .fill_from(simulation, |it| Ok(it.0.tally.parts().iter().map(Into::into)))
}

/// Writes the name of the strategy.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_simulation_strategy(
    simulation: Option<&shutbox_simulation>,
    name: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(name, capacity, count) }.fill_from(simulation, |it| Ok(c_text(&it.0.tally.strategies()[0])))
}

/// How many games were played.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_simulation_games(
    simulation: Option<&shutbox_simulation>,
    games: Option<&mut MaybeUninit<u64>>,
) -> shutbox_status {
    get(simulation, games, |it| Ok(it.0.tally.games()))
}

/// The mean score.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_simulation_mean(
    simulation: Option<&shutbox_simulation>,
    mean: Option<&mut MaybeUninit<f64>>,
) -> shutbox_status {
    get(simulation, mean, |it| Ok(it.0.tally.mean()))
}

/// The standard error of the mean; NaN for a single game.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_simulation_standard_error(
    simulation: Option<&shutbox_simulation>,
    error: Option<&mut MaybeUninit<f64>>,
) -> shutbox_status {
    get(simulation, error, |it| Ok(it.0.tally.standard_error()))
}

/// The share of games that shut the box.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_simulation_shut_rate(
    simulation: Option<&shutbox_simulation>,
    rate: Option<&mut MaybeUninit<f64>>,
) -> shutbox_status {
    get(simulation, rate, |it| Ok(it.0.tally.shut_rate()))
}

/// Lists the score of each game if they were kept, and else none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_simulation_scores(
    simulation: Option<&shutbox_simulation>,
    scores: *mut u64,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(scores, capacity, count) }.fill_from(simulation, |it| Ok(it.0.scores.iter().copied()))
}

/// A score and how many games had it.
#[repr(C)]
pub struct shutbox_score_count {
    pub score: u64,
    pub games: u64,
}

/// Lists each score that occurred, rising.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_simulation_histogram(
    simulation: Option<&shutbox_simulation>,
    scores: *mut shutbox_score_count,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(scores, capacity, count) }.fill_from(simulation, |it| {
        Ok(it.0.tally.histogram().iter().map(|&(score, games)| shutbox_score_count { score, games }))
    })
}

/// Writes the simulation as JSON.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_simulation_to_json(
    simulation: Option<&shutbox_simulation>,
    json: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(json, capacity, count) }.fill_from(simulation, |it| Ok(c_text(&to_data(&it.0.tally))))
}

/// Reads a simulation from JSON, such as one that another process ran.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_simulation_from_json(
    json: *const c_char,
    simulation: Option<&mut MaybeUninit<*mut shutbox_simulation>>,
) -> shutbox_status {
    guard(|| {
        need!(simulation);
        let json = unsafe { json_text(json, ErrorCode::InvalidArgument) }?;
        give(simulation, shutbox_simulation(Run::of(Simulation::from_json(json)?)))
    })
}

/// Whether two simulations have the same games, strategies and results.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_simulation_equals(
    simulation: Option<&shutbox_simulation>,
    other: Option<&shutbox_simulation>,
    equal: Option<&mut MaybeUninit<bool>>,
) -> shutbox_status {
    equals(simulation, other, equal)
}

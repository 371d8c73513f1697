//! Simulation.

use std::mem::MaybeUninit;

use shutthebox::{Format, Simulation};

use crate::boundary::{Buffer, clone, get, give, guard, need, put};
use crate::format::{format_or, shutbox_format};
use crate::rules::shutbox_rules;
use crate::status::shutbox_status;
use crate::strategy::{read_seats, shutbox_strategy};
use crate::work::{shutbox_work, to_work};

/// The scores of many solo games. Threads may read it together; one that changes it must be alone.
#[derive(Clone)]
pub struct shutbox_simulation(Simulation);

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
    seed: u64,
    start: u64,
    games: u64,
    work: Option<&shutbox_work>,
    simulation: Option<&mut MaybeUninit<*mut shutbox_simulation>>,
) -> shutbox_status {
    guard(|| {
        need!(strategy, rules, simulation);
        let games = start..start.saturating_add(games);
        give(
            simulation,
            shutbox_simulation(shutthebox::simulate(&*strategy.0, rules.0, seed, games, &mut to_work(work))?),
        )
    })
}

/// Adds the games of `other`. The parts of a run add up to exactly the whole.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_simulation_add(
    simulation: *mut shutbox_simulation,
    other: *const shutbox_simulation,
) -> shutbox_status {
    guard(|| {
        let other = unsafe { other.as_ref() }.cloned();
        // Borrowed only now, since the two may be one.
        let simulation = unsafe { simulation.as_mut() };
        need!(simulation, other);
        simulation.0 += &other.0;
        Ok(())
    })
}

/// How many games were played.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_simulation_games(
    simulation: Option<&shutbox_simulation>,
    games: Option<&mut MaybeUninit<u64>>,
) -> shutbox_status {
    get(simulation, games, |it| Ok(it.0.games()))
}

/// The mean score.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_simulation_mean(
    simulation: Option<&shutbox_simulation>,
    mean: Option<&mut MaybeUninit<f64>>,
) -> shutbox_status {
    get(simulation, mean, |it| Ok(it.0.mean()))
}

/// The standard error of the mean; NaN for a single game.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_simulation_standard_error(
    simulation: Option<&shutbox_simulation>,
    error: Option<&mut MaybeUninit<f64>>,
) -> shutbox_status {
    get(simulation, error, |it| Ok(it.0.standard_error()))
}

/// The share of games that shut the box.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_simulation_shut_rate(
    simulation: Option<&shutbox_simulation>,
    rate: Option<&mut MaybeUninit<f64>>,
) -> shutbox_status {
    get(simulation, rate, |it| Ok(it.0.shut_rate()))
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
        Ok(it.0.histogram().iter().map(|&(score, games)| shutbox_score_count { score, games }))
    })
}

/// The most seats in a game.
pub const SHUTBOX_MAX_PLAYERS: usize = 8;

/// The results of many matches.
#[repr(C)]
pub struct shutbox_match_simulation {
    pub games: u64,
    /// For each seat, how many it won alone.
    pub wins: [u64; SHUTBOX_MAX_PLAYERS],
    /// For each seat, how many wins it shared.
    pub draws: [u64; SHUTBOX_MAX_PLAYERS],
    /// The share of wins plus half the share of draws, for seat 0.
    pub equity: f64,
    pub standard_error: f64,
}

/// As `shutbox_simulate`, for matches with one strategy for each seat.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_simulate_match(
    strategies: *const *const shutbox_strategy,
    seats: usize,
    rules: Option<&shutbox_rules>,
    format: Option<&shutbox_format>,
    seed: u64,
    start: u64,
    games: u64,
    work: Option<&shutbox_work>,
    simulation: Option<&mut MaybeUninit<shutbox_match_simulation>>,
) -> shutbox_status {
    guard(|| {
        need!(rules, simulation);
        let (strategies, format) = (unsafe { read_seats(strategies, seats) }?, format_or(format, Format::ROUNDS));
        let it = shutthebox::simulate_match(
            &strategies,
            rules.0,
            format,
            seed,
            start..start.saturating_add(games),
            &mut to_work(work),
        )?;
        let [wins, draws] =
            [&it.wins, &it.draws].map(|counts| std::array::from_fn(|seat| counts.get(seat).copied().unwrap_or(0)));
        put(
            simulation,
            shutbox_match_simulation { games, wins, draws, equity: it.equity(), standard_error: it.standard_error() },
        )
    })
}

//! Playing many seeded games.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::simulation::{MatchSimulation, Simulation};
use super::turn_table::TurnTable;
use crate::error::{Result, refuse};
use crate::format::Format;
use crate::game::Game;
use crate::rules::Rules;
use crate::strategy::{Sight, Strategy, check_one_for_each_seat};
use crate::work::Work;

const GAMES_A_JOB: u64 = 1 << 10;
const GAMES_A_JOB_BY_TABLE: u64 = 1 << 17;

/// Plays the solo games of `seed` whose indices are in `games`, in constant memory.
///
/// Game g goes exactly as [`Game::with_index`] would with that strategy, so the result does not depend on the threads.
///
/// # Errors
/// As [`Game::choose`]; [`InvalidArgument`](crate::ErrorCode::InvalidArgument) for no games or an index too high.
///
/// ```
/// use shutthebox::{Rules, Solver, Work, simulate};
///
/// let rules = Rules::default();
/// let run = |games| simulate(&Solver::new(rules)?, rules, 1, games, &mut Work::new());
/// let mut parts = run(0..400)?;
/// parts.add(&run(400..100_000)?)?;
/// assert_eq!(parts, run(0..100_000)?);
/// # Ok::<(), shutthebox::Error>(())
/// ```
pub fn simulate(
    strategy: &dyn Strategy,
    rules: Rules,
    seed: u64,
    games: Range<u64>,
    work: &mut Work<'_>,
) -> Result<Simulation> {
    check_games(&games)?;
    let table = match strategy.sight() == Sight::OwnBox && !strategy.is_callback() {
        true => TurnTable::new(strategy, rules, (games.end - games.start) * 4)?,
        false => None,
    };
    let level = work.vector_level();
    let no_games = Simulation::new(rules, Some(seed), [])?;
    let result = Mutex::new(no_games.clone());
    let job_size = if table.is_some() { GAMES_A_JOB_BY_TABLE } else { GAMES_A_JOB };
    share_out(games, job_size, &[strategy], work, &|games| {
        let mut part = no_games.clone();
        match &table {
            Some(table) => {
                table.play(level, seed, games).for_each(|(open, count)| part.count(rules.score_of(open), count))
            }
            None => {
                for index in games {
                    let game = Game::with_index(rules, Format::SOLO, seed, index)?.played_by(&[strategy])?;
                    part.count(game.scores()[0], 1);
                }
            }
        }
        result.lock().unwrap_or_else(PoisonError::into_inner).add(&part)
    })?;
    Ok(result.into_inner().unwrap_or_else(PoisonError::into_inner))
}

/// Plays the matches of `seed` whose indices are in `games`, with one strategy for each of two or more seats.
///
/// # Errors
/// As [`simulate`]; [`InvalidFormat`](crate::ErrorCode::InvalidFormat) for a single player.
pub fn simulate_match(
    strategies: &[&dyn Strategy],
    rules: Rules,
    format: Format,
    seed: u64,
    games: Range<u64>,
    work: &mut Work<'_>,
) -> Result<MatchSimulation> {
    let none = vec![0; format.players().into()];
    let result = Mutex::new(MatchSimulation::new(rules, format, Some(seed), 0, &none, &none)?);
    check_one_for_each_seat(strategies, format.players())?;
    check_games(&games)?;
    share_out(games, GAMES_A_JOB / u64::from(format.count()), strategies, work, &|games| {
        for index in games {
            let winners = Game::with_index(rules, format, seed, index)?.played_by(strategies)?.winners();
            result.lock().unwrap_or_else(PoisonError::into_inner).count(&winners);
        }
        Ok(())
    })?;
    Ok(result.into_inner().unwrap_or_else(PoisonError::into_inner))
}

fn check_games(games: &Range<u64>) -> Result<()> {
    if games.is_empty() {
        refuse!(InvalidArgument, "a simulation needs at least one game");
    }
    if games.end - 1 > Game::MAX_INDEX {
        refuse!(InvalidArgument, "the games of a seed end at index {}; play fewer, or start earlier", Game::MAX_INDEX);
    }
    Ok(())
}

fn share_out(
    games: Range<u64>,
    job_size: u64,
    strategies: &[&dyn Strategy],
    work: &mut Work<'_>,
    play: &(dyn Fn(Range<u64>) -> Result<()> + Sync),
) -> Result<()> {
    let count = games.end - games.start;
    let job_size = job_size.max(count.div_ceil(usize::MAX as u64));
    let mut jobs = (0..count.div_ceil(job_size) as usize).map(|job| games.start + job as u64 * job_size);
    let share = !strategies.iter().any(|strategy| strategy.is_callback());
    work.for_each(share, &mut jobs, &|first| play(first..games.end.min(first + job_size)))
}

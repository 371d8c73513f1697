//! Playing many seeded games.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::turn_table::TurnTable;
use crate::error::{Result, refuse};
use crate::format::Format;
use crate::game::Game;
use crate::rules::Rules;
use crate::strategy::{Sight, Strategy, check_one_for_each_seat};
use crate::work::Work;

const GAMES_A_JOB: u64 = 1 << 10;
const GAMES_A_JOB_BY_TABLE: u64 = 1 << 17;

/// The scores of many solo games. It holds whole counts only, so parts of a run add up to exactly the whole.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Simulation(Vec<(u64, u64)>);

impl Simulation {
    /// Each score that occurred, rising, with the number of games that had it.
    pub fn histogram(&self) -> &[(u64, u64)] {
        &self.0
    }

    /// How many games were played.
    pub fn games(&self) -> u64 {
        self.0.iter().fold(0, |games, &(_, count)| games.saturating_add(count))
    }

    /// The mean score.
    pub fn mean(&self) -> f64 {
        self.mean_of(|score| score)
    }

    /// The standard error of the mean; NaN for a single game.
    pub fn standard_error(&self) -> f64 {
        let mean = self.mean();
        (self.mean_of(|score| (score - mean) * (score - mean)) / (self.games() as f64 - 1.0)).sqrt()
    }

    /// The share of games that shut the box.
    pub fn shut_rate(&self) -> f64 {
        self.mean_of(|score| f64::from(score == 0.0))
    }

    fn mean_of(&self, value: impl Fn(f64) -> f64) -> f64 {
        self.0.iter().map(|&(score, count)| value(score as f64) * count as f64).sum::<f64>() / self.games() as f64
    }
}

/// Adds games, given as scores with counts, such as another run's [`histogram`](Simulation::histogram).
impl Extend<(u64, u64)> for Simulation {
    fn extend<I: IntoIterator<Item = (u64, u64)>>(&mut self, histogram: I) {
        for (score, count) in histogram {
            match self.0.binary_search_by_key(&score, |&(score, _)| score) {
                Ok(at) => self.0[at].1 = self.0[at].1.saturating_add(count),
                Err(at) => self.0.insert(at, (score, count)),
            }
        }
    }
}

impl std::ops::AddAssign<&Self> for Simulation {
    fn add_assign(&mut self, other: &Self) {
        self.extend(other.0.iter().copied());
    }
}

/// The results of many matches. The counts of parts of a run add up to those of the whole.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct MatchSimulation {
    /// How many matches were played.
    pub games: u64,
    /// For each seat, how many it won alone.
    pub wins: Vec<u64>,
    /// For each seat, how many wins it shared.
    pub draws: Vec<u64>,
}

impl MatchSimulation {
    /// The result with these counts, such as the sums over several runs.
    pub fn new(games: u64, wins: Vec<u64>, draws: Vec<u64>) -> Self {
        Self { games, wins, draws }
    }

    /// The share of wins plus half the share of draws, for seat 0.
    pub fn equity(&self) -> f64 {
        self.share(&self.wins) + self.share(&self.draws) / 2.0
    }

    /// The standard error of that equity; NaN for a single match.
    pub fn standard_error(&self) -> f64 {
        let variance = self.share(&self.wins) + self.share(&self.draws) / 4.0 - self.equity() * self.equity();
        (variance.max(0.0) / (self.games as f64 - 1.0)).sqrt()
    }

    fn share(&self, counts: &[u64]) -> f64 {
        counts.first().copied().unwrap_or_default() as f64 / self.games as f64
    }
}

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
/// parts += &run(400..100_000)?;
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
    let result = Mutex::new(Simulation::default());
    let job_size = if table.is_some() { GAMES_A_JOB_BY_TABLE } else { GAMES_A_JOB };
    share_out(games, job_size, &[strategy], work, &|games| {
        let mut part = Simulation::default();
        match &table {
            Some(table) => part.extend(table.play(seed, games).map(|(open, count)| (rules.score_of(open), count))),
            None => {
                for index in games {
                    part.extend([(
                        Game::with_index(rules, Format::SOLO, seed, index)?.played_by(&[strategy])?.scores()[0],
                        1,
                    )]);
                }
            }
        }
        *result.lock().unwrap_or_else(PoisonError::into_inner) += &part;
        Ok(())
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
    if format.players() == 1 {
        refuse!(InvalidFormat, "a match needs two or more players; a single one has scores but no winner");
    }
    check_one_for_each_seat(strategies, format.players())?;
    check_games(&games)?;
    let none = vec![0; strategies.len()];
    let result = Mutex::new(MatchSimulation::new(games.end - games.start, none.clone(), none));
    share_out(games, GAMES_A_JOB / u64::from(format.count()), strategies, work, &|games| {
        for index in games {
            let winners = Game::with_index(rules, format, seed, index)?.played_by(strategies)?.winners();
            let result = &mut *result.lock().unwrap_or_else(PoisonError::into_inner);
            let counts = if winners.len() == 1 { &mut result.wins } else { &mut result.draws };
            winners.into_iter().for_each(|seat| counts[usize::from(seat)] += 1);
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

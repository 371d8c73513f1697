//! Playing many seeded games.

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use super::each_game::EachGame;
use super::tally::{MatchSimulation, Run, Simulation};
use crate::base::error::{Result, refuse};
use crate::base::estimate::Estimate;
use crate::base::reason::Reason;
use crate::base::work::Work;
use crate::game::format::Format;
use crate::game::format::turn::Seats;
use crate::game::game::Game;
use crate::game::position::Position;
use crate::game::rules::Rules;
use crate::model::Model;
use crate::model::state::State;
use crate::play::player::Player;
use crate::play::queues::SIDE_BY_SIDE;
use crate::play::running::Origin;
use crate::play::setting::Setting;
use crate::play::stepper::Stepper;
use crate::play::tables::Tables;
use crate::policy::strategy::{Strategy, batched, check_one_for_each_seat, distinct, run_prepared};
use crate::policy::tabulated::Tabulated;

/// Between two jobs, progress is reported and the counts are added up.
const SECONDS_A_JOB: f64 = 2e-3;
/// A strategy without a table takes about this many times as long as the estimate says, on the largest boxes.
const SLOWER_WITHOUT_TABLE: f64 = 50.0;
/// Takes in every box that can be scored by digits.
const MOST_BOXES_COUNTED: usize = 1 << 12;
/// So many games are played together if a strategy answers them all in one call.
const GAMES_A_BATCH: usize = 4096;
/// The part of the progress that goes to making tables.
const PART_TABLES: f64 = 0.01;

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
    simulate_from(strategy, &Position::start(rules, Format::SOLO), seed, games, work)
}

/// As [`simulate`], for the rest of the mover's turn from a position in any format. Game g goes exactly as
/// [`Game::from_position`] would from that box and roll.
pub fn simulate_from(
    strategy: &dyn Strategy,
    position: &Position,
    seed: u64,
    games: Range<u64>,
    work: &mut Work<'_>,
) -> Result<Simulation> {
    play_turns(strategy, position, seed, games, None, work)
}

/// As [`simulate_from`], with the score of each game.
///
/// # Errors
/// Also [`TooLarge`](crate::ErrorCode::TooLarge) for more than 100 million games times seats.
pub fn simulate_each(
    strategy: &dyn Strategy,
    position: &Position,
    seed: u64,
    games: Range<u64>,
    work: &mut Work<'_>,
) -> Result<(Simulation, EachGame)> {
    let mut each = EachGame::with_room(Format::SOLO, games.end.saturating_sub(games.start))?;
    Ok((play_turns(strategy, position, seed, games, Some(&mut each), work)?, each))
}

fn play_turns(
    strategy: &dyn Strategy,
    position: &Position,
    seed: u64,
    games: Range<u64>,
    each: Option<&mut EachGame>,
    work: &mut Work<'_>,
) -> Result<Simulation> {
    let (start, rules) = (position.turn_alone()?, *position.rules());
    // Scores under digits are too large to count by, and the largest boxes too many.
    let is_by_box = rules.box_count() <= MOST_BOXES_COUNTED;
    let kinds = if is_by_box { rules.box_count() } else { rules.worst_score() as usize + 1 };
    let kind_of = move |end: &State| if is_by_box { end.open as usize } else { end.totals[0] as usize };
    let score_of = |kind: usize| if is_by_box { rules.score_of(rules.nth_box(kind)) } else { kind as u64 };
    let counts = count_ends(&[strategy], start, seed, games.clone(), (kinds, kind_of), each, work)?;
    let by_score = counts.into_iter().enumerate().map(|(kind, games)| (score_of(kind), games));
    Ok(Simulation::new(Run::new(start, &[strategy], seed, &games), by_score))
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
    simulate_match_from(strategies, &Position::start(rules, format), seed, games, work)
}

/// As [`simulate_match`], for the rest of a match from any position. Game g goes exactly as [`Game::from_position`] would.
pub fn simulate_match_from(
    strategies: &[&dyn Strategy],
    position: &Position,
    seed: u64,
    games: Range<u64>,
    work: &mut Work<'_>,
) -> Result<MatchSimulation> {
    play_matches(strategies, position, seed, games, None, work)
}

/// As [`simulate_match_from`], with the scores and winners of each match.
///
/// # Errors
/// Also as [`simulate_each`].
pub fn simulate_match_each(
    strategies: &[&dyn Strategy],
    position: &Position,
    seed: u64,
    games: Range<u64>,
    work: &mut Work<'_>,
) -> Result<(MatchSimulation, EachGame)> {
    let mut each = EachGame::with_room(position.format(), games.end.saturating_sub(games.start))?;
    Ok((play_matches(strategies, position, seed, games, Some(&mut each), work)?, each))
}

fn play_matches(
    strategies: &[&dyn Strategy],
    position: &Position,
    seed: u64,
    games: Range<u64>,
    each: Option<&mut EachGame>,
    work: &mut Work<'_>,
) -> Result<MatchSimulation> {
    let (rules, format) = (*position.rules(), position.format());
    if format.players() == 1 {
        refuse!(InvalidFormat, "a match needs two or more players; a single one has scores but no winner");
    }
    check_one_for_each_seat(strategies, format.players())?;
    format.check_ends(&rules)?;
    let by_winners = (1 << strategies.len(), |end: &State| end.winners(format).0.into());
    let counts = count_ends(strategies, *position, seed, games.clone(), by_winners, each, work)?;
    Ok(MatchSimulation::new(Run::new(*position, strategies, seed, &games), (0..=u8::MAX).map(Seats).zip(counts)))
}

/// Plays the games, and counts how many have each of so many kinds of end. `kind_of` numbers the end of a game, below
/// `kinds`: by its set of winners in a match, and else by its box or score. `each`, if given, gets the result of
/// every game.
fn count_ends(
    seats: &[&dyn Strategy],
    start: Position,
    seed: u64,
    games: Range<u64>,
    (kinds, kind_of): (usize, impl Fn(&State) -> usize + Copy + Sync),
    each: Option<&mut EachGame>,
    work: &mut Work<'_>,
) -> Result<Vec<u64>> {
    check_games(&games)?;
    let (rules, format, total) = (*start.rules(), start.format(), games.end - games.start);
    let estimate = Estimate::of_simulation(&rules, format, seats, total);
    run_prepared(estimate, seats, work, |work| {
        // A game that is over needs no tables.
        let rolls = if start.is_over() { 0.0 } else { total as f64 * Estimate::rolls_a_seat(&rules, format) };
        let model = Arc::new(Model::new(rules).tabulated(rolls)?);
        let setting = Setting { model, start, instructions: work.instructions() };
        let entrants = work.stage(0.0, PART_TABLES, |work| {
            let count = distinct(seats).count();
            let enter = |(done, strategy)| work.part(done, count, |work| Entrant::new(&setting, strategy, rolls, work));
            distinct(seats).enumerate().map(enter).collect::<Result<Vec<_>>>()
        })?;
        let entrant_of = |&strategy: &&dyn Strategy| entrants.iter().find(|it| std::ptr::eq(it.strategy, strategy));
        let players: Vec<_> = seats.iter().map(|strategy| entrant_of(strategy).map(Entrant::player)).collect();

        let (together, games_a_job) = job_sizes(&players, estimate.seconds / total as f64, total);
        let mut jobs = (0..total.div_ceil(games_a_job) as usize).map(|job| games.start + job as u64 * games_a_job);
        let (all_counts, each) = (Mutex::new(vec![0; kinds]), each.map(Mutex::new));
        let play_job = |first_of_job: u64| {
            let (end, mut counts) = (games.end.min(first_of_job + games_a_job), vec![0; kinds]);
            let mut kept = each.as_ref().map(|_| EachGame::with_room(format, end - first_of_job)).transpose()?;
            let mut stepper = Stepper::new(setting.clone(), together)?;
            for first in (first_of_job..end).step_by(together) {
                let count = (end - first).min(together as u64) as usize;
                let (counts, mut kept, done) = (&mut counts[..], kept.as_mut(), (first - first_of_job) as usize);
                stepper.play_through(&players, Origin { seed, index: first }, count, move |place, end| {
                    counts[kind_of(end)] += 1;
                    kept.iter_mut().for_each(|kept| kept.note(done + place, format, end));
                })?;
            }
            if let Some((each, kept)) = each.as_ref().zip(kept) {
                each.lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .take_in((first_of_job - games.start) as usize, &kept);
            }
            let mut all_counts = all_counts.lock().unwrap_or_else(PoisonError::into_inner);
            all_counts.iter_mut().zip(counts).for_each(|(all, count)| *all += count);
            Ok(())
        };
        let in_parallel = !players.iter().flatten().any(|it| it.strategy.is_callback());
        work.stage(PART_TABLES, 1.0, |work| work.for_each(in_parallel, &mut jobs, &play_job))?;
        Ok(all_counts.into_inner().unwrap_or_else(PoisonError::into_inner))
    })
}

/// A strategy with the tables that pay for one run. It owns them, and each of its seats borrows them as a `Player`.
struct Entrant<'a> {
    strategy: &'a dyn Strategy,
    /// The answers of a caller's function, unless they change from one time to the next.
    asked: Option<Tabulated>,
    tables: Option<Tables>,
}

impl<'a> Entrant<'a> {
    fn new(
        Setting { model, start, .. }: &Setting,
        strategy: &'a dyn Strategy,
        rolls: f64,
        work: &mut Work<'_>,
    ) -> Result<Self> {
        let asking_pays = Tabulated::suits(*start.rules(), strategy) && model.odds().positions_in_a_turn() <= rolls;
        let asked = match asking_pays.then(|| Tabulated::new(*start.rules(), strategy)).transpose() {
            Err(error) if error.reason() == Some(Reason::Unsteady) => None,
            asked => asked?,
        };
        let tables = Tables::new(model, start, asked.as_ref().map_or(strategy, |it| it), rolls, work)?;
        Ok(Self { strategy, asked, tables })
    }

    fn player(&self) -> Player<'_> {
        Player { strategy: self.asked.as_ref().map_or(self.strategy, |it| it), tables: self.tables.as_ref() }
    }
}

/// How many of `total` games are played side by side, and how many make a job.
fn job_sizes(players: &[Option<Player<'_>>], seconds_a_game: f64, total: u64) -> (usize, u64) {
    let lacks_table = |it: &Player<'_>| it.tables.is_none() && !it.strategy.is_callback();
    let slower = if players.iter().flatten().any(lacks_table) { SLOWER_WITHOUT_TABLE } else { 1.0 };
    let in_time = ((SECONDS_A_JOB / (slower * seconds_a_game)) as u64).next_power_of_two();
    let together = match players.iter().flatten().any(|it| batched(it.strategy).is_some()) {
        true => GAMES_A_BATCH as u64,
        false => in_time.min(SIDE_BY_SIDE as u64),
    };
    (together.min(total) as usize, in_time.max(together).max(total.div_ceil(usize::MAX as u64)))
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

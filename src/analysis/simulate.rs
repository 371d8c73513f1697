//! Playing many seeded games.

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use super::tally::{self, MatchSimulation, Simulation};
use crate::batched::batched;
use crate::compiled::{Compiled, TurnTable};
use crate::error::{Result, refuse};
use crate::estimate::Estimate;
use crate::flow::{Pace, Seats};
use crate::format::Format;
use crate::game::Game;
use crate::graph::Graph;
use crate::position::Position;
use crate::rules::Rules;
use crate::runner::{Ended, InStep, MOST_PENDING, MOST_TURNS, Origin, Player, Runner, Seated, Turns, may_read_costs};
use crate::strategy::{Strategy, check_one_for_each_seat};
use crate::stream::Stream;
use crate::tabulated::Tabulated;
use crate::work::{HAS_EVERY_SHORTCUT, Instructions, Work};

/// Between two jobs, progress is reported and the counts are added up.
const SECONDS_A_JOB: f64 = 2e-3;
/// A strategy without a table takes about this many times as long as the estimate says, on the largest boxes.
const SLOWER_WITHOUT_TABLE: f64 = 50.0;
/// Takes in every box that can be scored by digits.
const MOST_BOXES_COUNTED: usize = 1 << 12;
/// So many games are played together if a strategy answers them all in one call.
const GAMES_A_BATCH: usize = 4096;
/// Games in the same standing share a solver's table, so more are played together, in at least this many jobs.
const FEWEST_JOBS: u64 = 8;
/// The part of the progress that goes to making tables.
const PART_COMPILING: f64 = 0.01;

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
    let run = Run { seats: &[strategy], start: Position::start(rules, Format::SOLO), seed };
    let score = |kind: usize| if counts_by_box(&rules) { rules.score_of(rules.nth_box(kind)) } else { kind as u64 };
    let counts = run.play(games.clone(), work)?.into_iter().enumerate().filter(|&(_, games)| games > 0);
    let run = tally::Run::new(rules, Format::SOLO, &[strategy], seed, &games);
    Ok(Simulation::new(run, counts.map(|(kind, games)| (score(kind), games))))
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
    let counts = Run { seats: strategies, start: Position::start(rules, format), seed }.play(games.clone(), work)?;
    Ok(MatchSimulation::new(
        tally::Run::new(rules, format, strategies, seed, &games),
        (0..=u8::MAX).map(Seats).zip(counts),
    ))
}

/// Whether solo games are counted by their last box. If not, it is by their score, which is then at most 780.
fn counts_by_box(rules: &Rules) -> bool {
    rules.box_count() <= MOST_BOXES_COUNTED
}

struct Run<'a> {
    seats: &'a [&'a dyn Strategy],
    start: Position,
    seed: u64,
}

impl Run<'_> {
    /// How many games had each kind of result: a set of winners, or for a single player a last box or a score.
    fn play(&self, games: Range<u64>, work: &mut Work<'_>) -> Result<Vec<u64>> {
        check_games(&games)?;
        let (rules, format, total) = (self.start.rules(), self.start.format(), games.end - games.start);
        let estimate = Estimate::of_simulation(rules, format, self.seats, total);
        estimate.run(self.seats, work, |work| {
            let rolls_a_seat = total as f64 * Estimate::rolls_a_seat(rules, format);
            let graph = Arc::new(Graph::for_rolls(*rules, rolls_a_seat * self.seats.len() as f64));
            let mut seated = self.seats_by_strategy();
            let pays = rolls_a_seat >= graph.odds().positions_in_a_turn();
            let tabulate = |&(strategy, _): &(&dyn Strategy, Seats)| match pays && Tabulated::suits(*rules, strategy) {
                true => Tabulated::new(*rules, strategy).map(Some).or_else(|error| match error.reason() {
                    Some(crate::Reason::Unsteady) => Ok(None),
                    _ => Err(error),
                }),
                false => Ok(None),
            };
            let asked_once = seated.iter().map(tabulate).collect::<Result<Vec<_>>>()?;
            for ((strategy, _), table) in seated.iter_mut().zip(&asked_once) {
                *strategy = table.as_ref().map_or(*strategy, |table| table);
            }
            let mut tables = Vec::new();
            for (at, &(strategy, seats)) in seated.iter().enumerate() {
                let rolls = rolls_a_seat * f64::from(seats.len());
                let [from, to] = [at, at + 1].map(|done| PART_COMPILING * done as f64 / seated.len() as f64);
                tables.push(work.stage(from, to, |work| Compiled::new(&graph, &self.start, strategy, rolls, work))?);
            }
            let players =
                seated.iter().zip(&tables).map(|(&(strategy, seats), compiled)| Player { seats, strategy, compiled });
            let players: Vec<_> = players.collect();
            // Whoever has no table of its own decides sooner with one of the graph, unless a solver's needs the cache.
            let is_asked = players.iter().any(|it| matches!(it.compiled, Compiled::Nothing) && !self.shares_tables(it));
            let graph = is_asked.then(|| graph.tabulated(total as f64)).transpose()?.flatten().map_or(graph, Arc::new);
            let together = self.wanted_together(&players, total / FEWEST_JOBS) as u64;
            let games_a_job = games_a_job(&players, estimate.seconds / total as f64).max(together);
            work.stage(PART_COMPILING, 1.0, |work| self.share_out(&graph, &players, games, games_a_job, work))
        })
    }

    /// Each different strategy, with the seats that it has.
    fn seats_by_strategy(&self) -> Vec<(&dyn Strategy, Seats)> {
        let mut seated: Vec<(&dyn Strategy, Seats)> = Vec::new();
        for (seat, &strategy) in (0..).zip(self.seats) {
            match seated.iter_mut().find(|(known, _)| std::ptr::eq(*known, strategy)) {
                Some((_, seats)) => *seats = seats.with(seat),
                None => seated.push((strategy, Seats::only(seat))),
            }
        }
        seated
    }

    /// Whether the player reads whole turns from a solver's tables, which games in the same standing share.
    fn shares_tables(&self, Player { strategy, compiled, .. }: &Player<'_>) -> bool {
        let lacks_tables = match compiled {
            Compiled::Nothing => true,
            Compiled::ByStanding(tables) => tables.is_sparing(),
            Compiled::Table(_) | Compiled::ByRivalsBox(_) => false,
        };
        may_read_costs(*strategy) && lacks_tables && self.start.flow().pace() == Pace::WholeTurns
    }

    /// How many games the players gain from playing together, if so many are `at_hand`.
    fn wanted_together(&self, players: &[Player<'_>], at_hand: u64) -> usize {
        let wanted = |it: &Player<'_>| match batched(it.strategy) {
            Some(_) => GAMES_A_BATCH,
            None if self.shares_tables(it) => at_hand.min(MOST_PENDING as u64) as usize,
            None => 1,
        };
        players.iter().map(wanted).fold(1, usize::max)
    }

    fn share_out(
        &self,
        graph: &Arc<Graph>,
        players: &[Player<'_>],
        games: Range<u64>,
        games_a_job: u64,
        work: &mut Work<'_>,
    ) -> Result<Vec<u64>> {
        let (total, instructions) = (games.end - games.start, work.instructions());
        let games_a_job = games_a_job.max(total.div_ceil(usize::MAX as u64));
        let mut jobs = (0..total.div_ceil(games_a_job) as usize).map(|job| games.start + job as u64 * games_a_job);
        let kinds = match self.seats.len() {
            1 if counts_by_box(graph.rules()) => graph.len(),
            1 => graph.rules().worst_score() as usize + 1,
            seats => 1 << seats,
        };
        let (all_counts, in_step) = (Mutex::new(vec![0; kinds]), self.in_step(graph, players, instructions));
        work.for_each(!players.iter().any(|it| it.strategy.is_callback()), &mut jobs, &|first| {
            let (games, mut counts) = (first..games.end.min(first + games_a_job), vec![0; kinds]);
            match (players[0].compiled, &in_step) {
                (Compiled::Table(table), _) if self.seats.len() == 1 => {
                    self.count_turns(graph, table, instructions, games, &mut counts)
                }
                (_, Some(in_step)) if HAS_EVERY_SHORTCUT => {
                    for first in games.clone().step_by(MOST_TURNS) {
                        in_step.play(first, side_by_side(first, &games, MOST_TURNS), &mut counts);
                    }
                }
                _ => self.count_games(graph, players, instructions, games, &mut counts)?,
            }
            let mut all_counts = all_counts.lock().unwrap_or_else(PoisonError::into_inner);
            all_counts.iter_mut().zip(counts).for_each(|(all, count)| *all += count);
            Ok(())
        })?;
        Ok(all_counts.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    /// None unless every seat has one table.
    fn in_step<'a>(&self, graph: &'a Graph, players: &[Player<'a>], instructions: Instructions) -> Option<InStep<'a>> {
        let flow = Some(self.start.flow()).filter(|_| HAS_EVERY_SHORTCUT)?;
        let seated = |seat| {
            let player = players.iter().find(|it| it.seats.contains(seat))?;
            let Compiled::Table(table) = player.compiled else { return None };
            Some(Seated { table, draws: Stream::draws(self.seed, player.strategy.seed()) })
        };
        let seats = flow.seats().iter().map(seated).collect::<Option<_>>()?;
        Some(InStep { graph, flow, instructions, seats, dice: Stream::dice(self.seed) })
    }

    fn count_games(
        &self,
        graph: &Arc<Graph>,
        players: &[Player<'_>],
        instructions: Instructions,
        games: Range<u64>,
        counts: &mut [u64],
    ) -> Result<()> {
        let (flow, by_box) = (self.start.flow(), counts_by_box(graph.rules()));
        let most = self.wanted_together(players, games.end - games.start).max(MOST_TURNS);
        let count = side_by_side(games.start, &games, most);
        let mut runner = Runner::new(Arc::clone(graph), self.start, count, instructions)?;
        for first in games.clone().step_by(most) {
            runner.begin(
                0..side_by_side(first, &games, most),
                |game, _| Origin { seed: self.seed, index: first + game as u64 },
                players,
            );
            runner.settle(players, |games, over| {
                let kind = |game: usize| match flow.players() {
                    1 if by_box => games.slots()[game].open as usize,
                    1 => games.final_total(graph, flow, game, 0) as usize,
                    _ => games.winners(graph, flow, game).0.into(),
                };
                over.iter().for_each(|&game| counts[kind(game as usize)] += 1);
            })?;
        }
        Ok(())
    }

    /// A game that is one turn from a table has nothing to keep between turns, so the runner's turns alone play it.
    #[inline(never)]
    fn count_turns(
        &self,
        graph: &Graph,
        table: &TurnTable,
        instructions: Instructions,
        games: Range<u64>,
        counts: &mut [u64],
    ) {
        let (dice, draws) = (Stream::dice(self.seed), Stream::draws(self.seed, self.seats[0].seed()));
        let (mut turns, by_box) = (Turns::new(), counts_by_box(graph.rules()));
        for first in games.clone().step_by(MOST_TURNS) {
            let (count, of_game) =
                (side_by_side(first, &games, MOST_TURNS), |all: Stream| move |place| all.branch(first + place as u64));
            turns.begin(instructions, table, count, of_game(dice), of_game(draws));
            turns.finish(instructions, table, count, |_, Ended { open, .. }| {
                counts[if by_box { open as usize } else { graph.score(open as usize) as usize }] += 1
            });
        }
    }
}

/// How many games are played together, from the `first`.
fn side_by_side(first: u64, games: &Range<u64>, most: usize) -> usize {
    (games.end - first).min(most as u64) as usize
}

fn games_a_job(players: &[Player<'_>], seconds_a_game: f64) -> u64 {
    let lacks_table = |it: &Player<'_>| matches!(it.compiled, Compiled::Nothing) && !it.strategy.is_callback();
    let slower = if players.iter().any(lacks_table) { SLOWER_WITHOUT_TABLE } else { 1.0 };
    ((SECONDS_A_JOB / (slower * seconds_a_game)) as u64).next_power_of_two()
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

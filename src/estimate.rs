//! What each job costs in time and memory, and every limit on that, known before any of the job is done.
//!
//! Times are rough: they are for one core of an ordinary machine, and serve to share out progress and to tell a moment
//! from a minute. docs/solvers.md lists the limits.

use std::hint::black_box;
use std::ops::Add;

use crate::batched::batched;
use crate::error::{Result, refuse};
use crate::flow::Pace;
use crate::format::Format;
use crate::memory;
use crate::policies::PolicyId;
use crate::rules::{Odds, Rules};
use crate::standings::Standings;
use crate::strategy::{MAX_CALLBACK_POSITIONS, Sealed, Sight, Strategy};
use crate::work::Work;

const MOST_TILES_ROLL_BY_ROLL: usize = 12;
const MOST_TILES_IN_WHOLE_TURNS: usize = 16;
const MOST_STANDINGS: u64 = 1 << 22;
/// Enough for fifty rounds with twelve tiles.
const MOST_STANDINGS_TIMES_BOXES: u64 = 1 << 31;
/// Tables for the inside of a turn. It holds every turn of five rounds with nine tiles.
pub(crate) const ROUNDS_CACHE_BYTES: usize = 32 << 20;
/// For less, asking the system beforehand would cost more than the job.
const LEAST_BYTES_TO_ASK_FOR: f64 = (1 << 24) as f64;

const FLOAT: f64 = size_of::<f64>() as f64;
const SECONDS_A_CALLBACK: f64 = 2e-6;
const SECONDS_A_QUESTION: f64 = 100e-9;
const SECONDS_A_DECISION: f64 = 20e-9;
const SECONDS_A_ROLL: f64 = 3e-9;
/// The part of all boxes that a strategy which never draws gets to.
const PART_REACHED: f64 = 0.4;

const SIMULATE: &str = "a simulation covers any game";
const PERFECT_PLAY: Words = Words { job: "perfect play", way_out: "the hard bot plays any game" };
const BEST_REPLY: Words = Words { job: "a best reply", ..PERFECT_PLAY };
const GROUND_TRUTH: Words = Words { way_out: SIMULATE, ..BEST_REPLY };

/// How a job is refused.
struct Words {
    job: &'static str,
    way_out: &'static str,
}

/// The cost of a job.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// About how long it takes on one core.
    pub seconds: f64,
    /// The most that its tables take at once.
    pub bytes: f64,
}

impl Add for Estimate {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { seconds: self.seconds + other.seconds, bytes: self.bytes + other.bytes }
    }
}

impl Estimate {
    pub(crate) const NOTHING: Self = Self { seconds: 0.0, bytes: 0.0 };

    /// Solving one turn.
    pub fn of_solver(rules: &Rules) -> Self {
        // The number of moves that a box has grows about as the square of the highest total that its tiles can answer.
        let highest_total = f64::from(rules.dice() * rules.sides()).min(2.0 * rules.tiles().len() as f64);
        let boxes = rules.box_count() as f64;
        Self { seconds: boxes * (4e-9 + 1e-10 * highest_total * highest_total), bytes: boxes * FLOAT }
    }

    /// Listing a caller's payoffs and solving for them. They are copied once, and the table takes the place of the first list.
    pub fn of_payoff_solver(rules: &Rules) -> Self {
        Self::of_solver(rules) + Self::of_list(rules.box_count() as u64, size_of::<f64>())
    }

    /// Solving a match for perfect play on both sides.
    ///
    /// # Errors
    /// As [`MatchSolver::new`](crate::MatchSolver::new).
    pub fn of_match_solver(rules: &Rules, format: Format) -> Result<Self> {
        Self::of_match_tables(rules, format, true, PERFECT_PLAY)
    }

    /// Refuses a game that is beyond a best reply to any opponent.
    pub fn check_best_reply(rules: &Rules, format: Format) -> Result<()> {
        Self::of_match_tables(rules, format, true, BEST_REPLY).map(drop)
    }

    /// As [`check_best_reply`](Self::check_best_reply), for one who wants to judge a player and not to play.
    pub fn check_ground_truth(rules: &Rules, format: Format) -> Result<()> {
        Self::of_match_tables(rules, format, true, GROUND_TRUTH).map(drop)
    }

    pub(crate) fn of_best_reply(rules: &Rules, format: Format, opponent: &dyn Strategy, replier: u8) -> Result<Self> {
        let by_lead = opponent.sight() < Sight::Everything;
        let following = Self::of_following(opponent, rules, format, by_lead, 1 - replier)?;
        Ok(following + Self::of_match_tables(rules, format, by_lead, BEST_REPLY)?)
    }

    fn of_match_tables(rules: &Rules, format: Format, by_lead: bool, Words { job, way_out }: Words) -> Result<Self> {
        if format.players() != 2 {
            refuse!(InvalidFormat, "{job} is solved for two players, not {}; {way_out}", format.players());
        }
        let (tiles, boxes, turn) = (rules.tiles().len(), rules.box_count() as f64, Self::of_solver(rules));
        let check_tiles = |most| match tiles > most {
            true => {
                refuse!(TooLarge, "{job} in {} is solved for up to {most} tiles, not {tiles}; {way_out}", format.kind())
            }
            false => Ok(()),
        };
        match format.flow().pace() {
            Pace::RollByRoll => {
                check_tiles(MOST_TILES_ROLL_BY_ROLL)?;
                let turns = boxes + score_count(rules) + if by_lead { score_count(rules) } else { boxes };
                Ok(Self { seconds: 2.0 * turns * turn.seconds, bytes: turns * turn.bytes })
            }
            Pace::WholeTurns => {
                check_tiles(MOST_TILES_IN_WHOLE_TURNS)?;
                let standings = count_standings(rules, format, by_lead, way_out)?;
                if standings * boxes > MOST_STANDINGS_TIMES_BOXES as f64 {
                    refuse!(
                        TooLarge,
                        "{} rounds with {tiles} tiles have more positions than the limit of {MOST_STANDINGS_TIMES_BOXES}; {way_out}",
                        format.count()
                    );
                }
                let cache = (2.0 * standings * turn.bytes).min(ROUNDS_CACHE_BYTES as f64);
                Ok(Self { seconds: standings * turn.seconds, bytes: standings * 4.0 * FLOAT + cache })
            }
        }
    }

    /// Following a strategy through one turn, with a solver to judge it by unless it is known to be the best.
    pub(crate) fn of_evaluation(rules: &Rules, strategy: &dyn Strategy, is_best: bool, reach: bool) -> Result<Self> {
        let judge = if is_best { Self::NOTHING } else { Self::of_solver(rules) };
        let reach = Self { seconds: 0.0, bytes: if reach { rules.box_count() as f64 * FLOAT } else { 0.0 } };
        Ok(judge + reach + Self::of_following(strategy, rules, Format::SOLO, true, 0)?)
    }

    pub(crate) fn of_match_evaluation(rules: &Rules, format: Format, seats: [&dyn Strategy; 2]) -> Result<Self> {
        let sight = seats[0].sight().max(seats[1].sight());
        let (by_lead, boxes) = (sight < Sight::Everything, rules.box_count() as f64);
        let following = Self::of_following(seats[0], rules, format, by_lead, 0)?
            + Self::of_following(seats[1], rules, format, by_lead, 1)?;
        let bytes = match format.flow().pace() {
            Pace::WholeTurns => count_standings(rules, format, by_lead, SIMULATE)? * 3.0 * FLOAT,
            Pace::RollByRoll if sight == Sight::OwnBox => 0.0,
            Pace::RollByRoll if rules.tiles().len() > MOST_TILES_ROLL_BY_ROLL => refuse!(
                TooLarge,
                "a duel where a player looks at both boxes is evaluated up to {MOST_TILES_ROLL_BY_ROLL} tiles; {SIMULATE}"
            ),
            Pace::RollByRoll => (boxes + 2.0 * if by_lead { score_count(rules) } else { boxes }) * boxes * FLOAT,
        };
        // The seats are followed one after the other, and so need one table of chances between them.
        Ok(Self { seconds: following.seconds, bytes: bytes + following.bytes - boxes * FLOAT })
    }

    /// Following `strategy` in `seat` through a game. A callback is refused if it could be asked too often.
    fn of_following(strategy: &dyn Strategy, rules: &Rules, format: Format, by_lead: bool, seat: u8) -> Result<Self> {
        let in_batches = batched(strategy).is_some();
        let situations = match (strategy.sight(), format.flow().pace()) {
            _ if format.players() == 1 => 1.0,
            (Sight::OwnBox, _) => 1.0,
            (_, Pace::RollByRoll) => 2.0 * rules.box_count() as f64,
            (_, Pace::WholeTurns) => Standings::estimate(rules, format, by_lead || in_batches, Some(seat)),
        };
        let positions = situations * Odds::new(*rules).positions_in_a_turn();
        if strategy.is_callback() && positions > MAX_CALLBACK_POSITIONS as f64 {
            refuse!(
                TooLarge,
                "this could put {} positions to a callback, and the limit is {MAX_CALLBACK_POSITIONS}; \
                 use a strategy that sees its own box only, a smaller game, or a simulation",
                positions as u64
            );
        }
        let answers = if in_batches { positions * size_of::<PolicyId>() as f64 } else { 0.0 };
        let seconds = PART_REACHED * positions * seconds_to_ask(strategy);
        Ok(Self { seconds, bytes: answers + rules.box_count() as f64 * FLOAT })
    }

    /// About how often a seat rolls in one game.
    pub(crate) fn rolls_a_seat(rules: &Rules, format: Format) -> f64 {
        f64::from(format.count()) * (1.0 + rules.tiles().len() as f64 / 2.0)
    }

    /// Playing so many games. The tables that speed it up are left out, since it can do without them.
    pub(crate) fn of_simulation(rules: &Rules, format: Format, seats: &[&dyn Strategy], games: u64) -> Self {
        let a_roll = |it: &&dyn Strategy| match it.sight() {
            Sight::OwnBox if !it.is_callback() => SECONDS_A_ROLL,
            _ => seconds_to_ask(*it),
        };
        Self {
            seconds: games as f64 * Self::rolls_a_seat(rules, format) * seats.iter().map(a_roll).sum::<f64>(),
            bytes: 0.0,
        }
    }

    /// Making a list of so many items, each with a decision or less behind it.
    pub fn of_list(items: u64, bytes_each: usize) -> Self {
        Self { seconds: items as f64 * SECONDS_A_DECISION, bytes: items as f64 * bytes_each as f64 }
    }

    /// Refuses a job whose memory the system would not give.
    ///
    /// # Errors
    /// [`ErrorCode::TooLarge`](crate::ErrorCode::TooLarge).
    pub fn check_memory(self) -> Result<()> {
        if self.bytes >= LEAST_BYTES_TO_ASK_FOR {
            // Nothing is written, so this takes no time. The compiler must not drop it for that.
            black_box(memory::with_room::<u8>(self.bytes as u64)?);
        }
        Ok(())
    }

    /// Runs the job with this estimate. First the memory for all of it is checked, and then those of its `strategies`
    /// that are not solved yet are solved, as the first part of its progress.
    pub(crate) fn run<T>(
        self,
        strategies: &[&dyn Strategy],
        work: &mut Work<'_>,
        job: impl FnOnce(&mut Work<'_>) -> Result<T>,
    ) -> Result<T> {
        let prepared = self.prepare(strategies, work)?;
        work.stage(prepared, 1.0, job)
    }

    /// Returns the part of the progress that this has taken.
    fn prepare(self, strategies: &[&dyn Strategy], work: &mut Work<'_>) -> Result<f64> {
        let is_first =
            |&(seat, it): &(usize, &&dyn Strategy)| !strategies[..seat].iter().any(|other| std::ptr::eq(*other, *it));
        let built_in = || strategies.iter().enumerate().filter(is_first).filter_map(|(_, it)| it.built_in(Sealed));
        let (whole, mut done) = (built_in().fold(self, |whole, it| whole + it.preparation()), 0.0);
        whole.check_memory()?;
        for strategy in built_in().filter(|it| it.preparation().seconds > 0.0) {
            let until = done + strategy.preparation().seconds / whole.seconds;
            work.stage(done, until, |work| strategy.prepare(work))?;
            done = until;
        }
        Ok(done)
    }
}

fn seconds_to_ask(strategy: &dyn Strategy) -> f64 {
    match batched(strategy) {
        Some(_) => SECONDS_A_QUESTION,
        None if strategy.is_callback() => SECONDS_A_CALLBACK,
        None => SECONDS_A_DECISION,
    }
}

/// How many different scores there are, at most.
fn score_count(rules: &Rules) -> f64 {
    (rules.worst_score() as f64 + 1.0).min(rules.box_count() as f64)
}

fn count_standings(rules: &Rules, format: Format, by_lead: bool, way_out: &str) -> Result<f64> {
    let count = Standings::estimate(rules, format, by_lead, None);
    if count > MOST_STANDINGS as f64 {
        let (rounds, scoring) = (format.count(), rules.scoring());
        refuse!(
            TooLarge,
            "{rounds} rounds scored by {scoring} can have more standings than the limit of {MOST_STANDINGS}; {way_out}"
        );
    }
    Ok(count)
}

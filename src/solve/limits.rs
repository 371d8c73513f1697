//! What each solver, evaluation and simulation costs, and most limits on that. docs/solvers.md lists the limits, also
//! those in `exact.rs`, `analysis/outlook.rs` and `policy/tabulated.rs`.

use super::standings::Standings;
use crate::base::error::{Result, refuse};
use crate::base::estimate::Estimate;
use crate::base::reason::Reason;
use crate::game::format::Format;
use crate::game::format::order::Pace;
use crate::game::format::standing::Detail;
use crate::game::format::turn::Seats;
use crate::game::rules::{Odds, Rules};
use crate::policy::strategy::{MAX_CALLBACK_POSITIONS, Sight, Strategy, batched, detail_of};
use crate::policy::table::Entry;

const MOST_TILES_ROLL_BY_ROLL: usize = 12;
const MOST_TILES_IN_WHOLE_TURNS: usize = 16;
const MOST_STANDINGS: u64 = 1 << 22;
/// Enough for fifty rounds with twelve tiles.
const MOST_STANDINGS_TIMES_BOXES: u64 = 1 << 31;
/// The most room for tables of the inside of a turn, which only play fills. It holds every turn of five rounds with
/// twelve tiles, and the likely ones of Double Shutter.
pub(super) const ROUNDS_CACHE_BYTES: usize = 384 << 20;

const FLOAT: f64 = size_of::<f64>() as f64;
const SECONDS_A_CALLBACK: f64 = 2e-6;
const SECONDS_A_QUESTION: f64 = 100e-9;
const SECONDS_A_DECISION: f64 = 20e-9;
const SECONDS_A_SCALAR_STEP: f64 = 200e-9;
/// For each payoff of a sweep in lanes.
const SECONDS_A_MOVE: f64 = 0.25e-9;
const SECONDS_A_MOVE_FOLLOWED: f64 = 13e-9;
const SECONDS_A_STANDING: f64 = 30e-9;
/// Standings that can come round again are solved about so often.
const PASSES_OF_A_CYCLE: f64 = 10.0;
const SECONDS_A_ROLL: f64 = 3e-9;
/// The part of all boxes that a strategy which never draws gets to.
const PART_REACHED: f64 = 0.4;

const SIMULATE: &str = "a simulation covers any game";
const PERFECT_PLAY: Words = Words { job: "perfect play", way_out: "the expert bot and the advisor cover any game" };
const BEST_REPLY: Words = Words { job: "a best reply", ..PERFECT_PLAY };
const GROUND_TRUTH: Words = Words { way_out: SIMULATE, ..BEST_REPLY };

/// How a job is refused.
struct Words {
    job: &'static str,
    way_out: &'static str,
}

impl Estimate {
    /// Solving one turn.
    pub fn of_solver(rules: &Rules) -> Self {
        // The number of moves that a box has grows about as the square of the highest total that its tiles can answer.
        let highest_total = f64::from(rules.dice() * rules.sides()).min(2.0 * rules.tiles().len() as f64);
        let boxes = rules.box_count() as f64;
        let a_box = match super::sweep::suits_vectors(rules, &Odds::new(*rules)) {
            true => 4e-9 + 1e-10 * highest_total * highest_total,
            false => SECONDS_A_SCALAR_STEP,
        };
        Self { seconds: boxes * a_box, bytes: boxes * FLOAT }
    }

    /// Listing a caller's payoffs and solving for them. They are copied once, and the table takes the place of the first list.
    pub fn of_payoff_solver(rules: &Rules) -> Self {
        Self::of_solver(rules) + Self::of_list(rules.box_count() as u64, size_of::<f64>())
    }

    /// Solving a match for perfect play in every seat.
    ///
    /// # Errors
    /// As [`MatchSolver::new`](crate::MatchSolver::new).
    pub fn of_match_solver(rules: &Rules, format: Format) -> Result<Self> {
        format.check_ends(rules)?;
        Self::of_match_tables(rules, format, Detail::Result, PERFECT_PLAY)
            .map_err(|it| it.because(Reason::NotSolved, &[]))
    }

    /// Refuses a game that is beyond a best reply to any opponent.
    pub fn check_best_reply(rules: &Rules, format: Format) -> Result<()> {
        Self::of_match_tables(rules, format, Detail::Result, BEST_REPLY).map(drop)
    }

    /// As [`check_best_reply`](Self::check_best_reply), for one who wants to judge a player and not to play.
    pub fn check_ground_truth(rules: &Rules, format: Format) -> Result<()> {
        Self::of_match_tables(rules, format, Detail::Result, GROUND_TRUTH).map(drop)
    }

    pub(crate) fn of_best_reply(rules: &Rules, format: Format, opponent: &dyn Strategy, replier: u8) -> Result<Self> {
        let (rivals, detail) = (format.seats().without(Seats::only(replier)), detail_of(opponent));
        let mut following = Self::NOTHING;
        for seat in rivals.iter() {
            following = following + Self::of_following(opponent, rules, format, detail, seat)?;
        }
        Ok(following + Self::of_match_tables(rules, format, detail, BEST_REPLY)?)
    }

    fn of_match_tables(rules: &Rules, format: Format, detail: Detail, Words { job, way_out }: Words) -> Result<Self> {
        let (players, kind, pace) = (format.players(), format.kind(), format.pace());
        match (players, pace) {
            (1, _) => refuse!(InvalidFormat, "{job} is solved for two players or more, not 1; {way_out}"),
            (3.., Pace::RollByRoll) => {
                refuse!(InvalidFormat, "{job} in {kind} is solved for two players, not {players}; {way_out}")
            }
            _ => {}
        }
        let (tiles, boxes) = (rules.tiles().len(), rules.box_count() as f64);
        let check_tiles = |most: usize| match rules.box_count() > 1usize << most {
            true => refuse!(
                TooLarge,
                "{job} in {kind} is solved for up to {}, not {tiles}; {way_out}",
                tiles_within(rules, most)
            ),
            false => Ok(()),
        };
        // Eight payoffs are solved at once, whatever the rules.
        let turn = Self { seconds: boxes * SECONDS_A_MOVE * move_count(rules), bytes: boxes * FLOAT };
        match pace {
            Pace::RollByRoll => {
                check_tiles(MOST_TILES_ROLL_BY_ROLL)?;
                let turns =
                    boxes + score_count(rules) + if detail < Detail::Totals { score_count(rules) } else { boxes };
                Ok(Self { seconds: 2.0 * turns * turn.seconds, bytes: turns * turn.bytes })
            }
            Pace::WholeTurns => {
                check_tiles(MOST_TILES_IN_WHOLE_TURNS)?;
                let standings = count_standings(rules, format, detail, way_out)?;
                if standings * boxes > MOST_STANDINGS_TIMES_BOXES as f64 {
                    let rounds = rounds_in_words(format);
                    refuse!(
                        TooLarge,
                        "a match of {rounds} with {tiles} tiles for {players} players is too large to work out exactly; {way_out}"
                    );
                }
                // Two players are solved with a sweep each. With more, each turn is followed, to tell how it goes for the others.
                let following = PART_REACHED * boxes * move_count(rules) * SECONDS_A_MOVE_FOLLOWED;
                let looking_up = 2.0 * score_count(rules) * SECONDS_A_STANDING * f64::from(players) / 2.0;
                let a_standing = turn.seconds + if players == 2 { turn.seconds } else { following } + looking_up;
                let passes = if format.may_repeat_a_round() { PASSES_OF_A_CYCLE } else { 1.0 };
                let bytes_each = Standings::BYTES_EACH as f64 + f64::from(players) * FLOAT;
                Ok(Self { seconds: standings * a_standing * passes, bytes: standings * bytes_each })
            }
        }
    }

    /// Following a strategy through one turn, with a solver to judge it by unless it is known to be the best.
    pub(crate) fn of_evaluation(rules: &Rules, strategy: &dyn Strategy, is_best: bool, reach: bool) -> Result<Self> {
        let judge = if is_best { Self::NOTHING } else { Self::of_solver(rules) };
        let reach = Self { seconds: 0.0, bytes: if reach { rules.box_count() as f64 * FLOAT } else { 0.0 } };
        Ok(judge + reach + Self::of_following(strategy, rules, Format::SOLO, Detail::Result, 0)?)
    }

    pub(crate) fn of_match_evaluation(rules: &Rules, format: Format, seats: &[&dyn Strategy]) -> Result<Self> {
        let (players, boxes) = (format.players(), rules.box_count() as f64);
        let detail = seats.iter().map(|it| detail_of(*it)).fold(Detail::Result, Detail::max);
        let mut following = Self::NOTHING;
        let is_blind = seats.iter().all(|it| it.sight() == Sight::OwnBox);
        if players > 2 && format.pace() == Pace::RollByRoll && !is_blind {
            refuse!(TooLarge, "a duel of {players} is evaluated if every player sees its own box only; {SIMULATE}");
        }
        for (seat, strategy) in (0..).zip(seats) {
            following = following + Self::of_following(*strategy, rules, format, detail, seat)?;
        }
        let bytes = match format.pace() {
            // The outlook of such a table checks its own size, once the turns' ends are known.
            _ if is_blind => Ok(0.0),
            Pace::WholeTurns => count_standings(rules, format, detail, SIMULATE)
                .map(|standings| standings * (Standings::BYTES_EACH as f64 + f64::from(3 * players) * FLOAT)),
            Pace::RollByRoll if rules.box_count() > 1 << MOST_TILES_ROLL_BY_ROLL => refuse!(
                TooLarge,
                "a duel where a player looks at both boxes is evaluated up to {}; {SIMULATE}",
                tiles_within(rules, MOST_TILES_ROLL_BY_ROLL)
            ),
            Pace::RollByRoll => {
                Ok((boxes + 2.0 * if detail < Detail::Totals { score_count(rules) } else { boxes }) * boxes * FLOAT)
            }
        }?;
        // The seats are followed one after the other, and so need one table of chances between them.
        Ok(Self { seconds: following.seconds, bytes: bytes + following.bytes - f64::from(players - 1) * boxes * FLOAT })
    }

    /// Following `strategy` in `seat` through a game. A callback is refused if it could be asked too often.
    pub(crate) fn of_following(
        strategy: &dyn Strategy,
        rules: &Rules,
        format: Format,
        detail: Detail,
        seat: u8,
    ) -> Result<Self> {
        let in_batches = batched(strategy).is_some();
        let detail = if in_batches { Detail::Leads } else { detail };
        let situations =
            if strategy.sight() == Sight::OwnBox { 1.0 } else { situation_count(rules, format, detail, seat) };
        let positions = situations * Odds::new(*rules).positions_in_a_turn();
        if strategy.is_callback() && positions > MAX_CALLBACK_POSITIONS as f64 {
            refuse!(
                TooLarge,
                "a callback could be asked about {} positions here, and the limit is {MAX_CALLBACK_POSITIONS}; \
                 use a strategy that sees its own box only, a smaller game, or a simulation",
                positions as u64
            );
        }
        let answers = if in_batches { positions * size_of::<Entry>() as f64 } else { 0.0 };
        let seconds = PART_REACHED * positions * seconds_to_ask(strategy);
        Ok(Self { seconds, bytes: answers + rules.box_count() as f64 * FLOAT })
    }

    /// About how often a seat rolls in one game.
    pub(crate) fn rolls_a_seat(rules: &Rules, format: Format) -> f64 {
        // A turn scores about a quarter of the worst.
        let rounds_to_limit =
            format.limit().map_or(f64::INFINITY, |limit| 1.0 + 4.0 * f64::from(limit) / rules.worst_score() as f64);
        let rounds = rounds_to_limit.min(format.most_rounds().into());
        rounds * (1.0 + rules.tiles().len() as f64 / 2.0)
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
}

fn seconds_to_ask(strategy: &dyn Strategy) -> f64 {
    match batched(strategy) {
        Some(_) => SECONDS_A_QUESTION,
        None if strategy.is_callback() => SECONDS_A_CALLBACK,
        None => SECONDS_A_DECISION,
    }
}

/// The most tiles that have no more boxes than so many in one row, in words.
fn tiles_within(rules: &Rules, in_one_row: usize) -> String {
    match rules.back_row() {
        None => format!("{in_one_row} tiles"),
        Some(_) => format!("{} tiles in two rows", 2 * (1usize << in_one_row).ilog(3)),
    }
}

/// How many answers to a roll a box has, over all rolls: the moves that the full box has, each of which half the boxes
/// lack for each of its tiles, and one more for each roll. Few boxes may roll a single die, so those rolls are left out.
fn move_count(rules: &Rules) -> f64 {
    let (odds, has_tile) = (Odds::new(*rules), 0.5f64);
    let rolls = odds.of(rules.dice());
    let moves = rolls.iter().flat_map(|outcome| rules.all_moves(outcome.faces));
    moves.map(|tiles| tiles.iter().map(|_| has_tile).product::<f64>()).sum::<f64>() + rolls.len() as f64
}

/// How many different scores there are, at most.
fn score_count(rules: &Rules) -> f64 {
    (rules.worst_score() as f64 + 1.0).min(rules.box_count() as f64)
}

/// How many situations a strategy in `seat` can tell apart, at most.
pub(crate) fn situation_count(rules: &Rules, format: Format, detail: Detail, seat: u8) -> f64 {
    match format.pace() {
        _ if format.players() == 1 => 1.0,
        Pace::RollByRoll => 2.0 * rules.box_count() as f64,
        Pace::WholeTurns => format.count_standings(detail, Seats::only(seat), &rules.scores()),
    }
}

fn count_standings(rules: &Rules, format: Format, detail: Detail, way_out: &str) -> Result<f64> {
    format.check_ends(rules)?;
    if detail == Detail::Totals && format.count().is_none() {
        refuse!(
            TooLarge,
            "a function of the whole position could play each round in another way, and a game to a limit has no last \
             round; give a count of rounds, use a strategy that sees less, or simulate"
        );
    }
    let count = format.count_standings(detail, format.seats(), &rules.scores());
    if count > MOST_STANDINGS as f64 {
        let (rounds, players, scoring) = (rounds_in_words(format), format.players(), rules.scoring());
        refuse!(
            TooLarge,
            "a match of {rounds} for {players} players scored by {scoring} has too many combinations of totals to work \
             out exactly; {way_out}"
        );
    }
    Ok(count)
}

fn rounds_in_words(format: Format) -> String {
    match format.count() {
        Some(1) => "1 round".to_owned(),
        Some(count) => format!("{count} rounds"),
        None => format!("rounds to {}", format.limit().unwrap_or_default()),
    }
}

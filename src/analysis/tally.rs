//! What a simulation found. Results hold whole counts only, so the parts of a run add up to exactly the whole.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::base::error::ErrorCode::InvalidArgument;
use crate::base::error::{Result, refuse};
use crate::base::json;
use crate::game::format::Format;
use crate::game::format::turn::Seats;
use crate::game::game::Game;
use crate::game::position::Position;
use crate::game::rules::Rules;
use crate::policy::strategy::Strategy;

/// Games of one seed with adjoining indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Part {
    /// The seed of the games.
    #[serde(serialize_with = "write_seed", deserialize_with = "read_seed")]
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub seed: u64,
    /// The index of the first game.
    pub start: u64,
    /// How many games there are.
    pub games: u64,
}

fn write_seed<S: Serializer>(seed: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(seed)
}

fn read_seed<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
}

/// Who played which games. Only runs of one game and the same players add up, and no game may count twice.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Run {
    start: Position,
    strategies: Vec<String>,
    parts: Vec<Part>,
}

impl Run {
    pub fn new(start: Position, strategies: &[&dyn Strategy], seed: u64, games: &Range<u64>) -> Self {
        let part = Part { seed, start: games.start, games: games.end - games.start };
        Self { start, strategies: strategies.iter().map(|it| it.name()).collect(), parts: vec![part] }
    }

    fn read(
        rules: Rules,
        format: Format,
        position: Option<Position>,
        strategies: Vec<String>,
        parts: Vec<Part>,
    ) -> Result<Self> {
        let start = position.unwrap_or(Position::start(rules, format));
        if (start.rules(), start.format()) != (&rules, format) {
            refuse!(InvalidArgument, "the position is of another game than the run");
        }
        if strategies.len() != usize::from(format.players()) {
            refuse!(InvalidArgument, "strategies needs a name for each of the {} seats", format.players());
        }
        let has_valid_games =
            |part: &Part| part.games > 0 && part.start.saturating_add(part.games - 1) <= Game::MAX_INDEX;
        if parts.is_empty() || !parts.iter().all(has_valid_games) {
            refuse!(InvalidArgument, "parts needs one or more ranges of games, with indices up to {}", Game::MAX_INDEX);
        }
        Ok(Self { start, strategies, parts: joined(parts)? })
    }

    fn add(&mut self, other: &Self) -> Result<()> {
        check_same("rules", self.start.rules(), other.start.rules())?;
        check_same("formats", &self.start.format(), &other.start.format())?;
        check_same("starts", &self.start, &other.start)?;
        check_same("strategies", &self.strategies, &other.strategies)?;
        self.parts = joined([&self.parts[..], &other.parts].concat())?;
        Ok(())
    }

    fn games(&self) -> u64 {
        self.parts.iter().map(|part| part.games).sum()
    }

    fn seed(&self) -> Option<u64> {
        Some(self.parts[0].seed).filter(|&seed| self.parts.iter().all(|part| part.seed == seed))
    }
}

/// Sorts parts and joins those that adjoin, so that a sum equals the whole run.
fn joined(mut parts: Vec<Part>) -> Result<Vec<Part>> {
    if parts.iter().try_fold(0u64, |games, part| games.checked_add(part.games)).is_none() {
        refuse!(InvalidArgument, "these runs have more games than can be counted");
    }
    parts.sort_unstable();
    let mut joined: Vec<Part> = Vec::new();
    for part in parts {
        match joined.last_mut().filter(|last| last.seed == part.seed) {
            Some(last) if part.start < last.start + last.games => refuse!(
                InvalidArgument,
                "these runs overlap: both have game {} of seed {}; give each its own start, or its own seed",
                part.start,
                part.seed
            ),
            Some(last) if part.start == last.start + last.games => last.games += part.games,
            _ => joined.push(part),
        }
    }
    Ok(joined)
}

fn check_same<T: PartialEq + Serialize>(what: &str, mine: &T, theirs: &T) -> Result<()> {
    if mine != theirs {
        let (mine, theirs) = (json::write(mine), json::write(theirs));
        refuse!(
            InvalidArgument,
            "only runs of the same game add up, but these have different {what}: {mine} and {theirs}"
        );
    }
    Ok(())
}

/// The methods that both kinds of result have.
macro_rules! of_run {
    ($Result:ident from $Counts:ident) => {
        impl $Result {
            /// The rules that were played by.
            pub const fn rules(&self) -> &Rules {
                self.run.start.rules()
            }

            /// Where the games started, unless that is the start of a game.
            pub fn position(&self) -> Option<&Position> {
                Some(&self.run.start).filter(|start| start.is_set_up())
            }

            /// The [name](Strategy::name) of the strategy in each seat.
            pub fn strategies(&self) -> &[String] {
                &self.run.strategies
            }

            /// Which games were played.
            pub fn parts(&self) -> &[Part] {
                &self.run.parts
            }

            /// The seed of the games; none for a sum over several seeds.
            pub fn seed(&self) -> Option<u64> {
                self.run.seed()
            }

            /// How many games were played.
            pub fn games(&self) -> u64 {
                self.run.games()
            }

            /// Reads a result as [`to_data`](crate::to_data) writes it. Figures that follow from the counts are worked
            /// out anew.
            ///
            /// # Errors
            /// [`InvalidArgument`] if the counts contradict each other.
            pub fn from_json(text: &str) -> Result<Self> {
                json::read::<$Counts>(text, "simulation", InvalidArgument)?.check()
            }
        }

        impl<'de> Deserialize<'de> for $Result {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $Counts::deserialize(deserializer)?.check().map_err(de::Error::custom)
            }
        }
    };
}

/// The scores of many solo games.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Simulation {
    run: Run,
    histogram: Vec<(u64, u64)>,
}

of_run!(Simulation from ScoreCounts);

#[derive(Deserialize)]
struct ScoreCounts {
    rules: Rules,
    position: Option<Position>,
    strategies: Vec<String>,
    parts: Vec<Part>,
    histogram: BTreeMap<u64, u64>,
}

impl ScoreCounts {
    fn check(self) -> Result<Simulation> {
        let run = Run::read(self.rules, Format::SOLO, self.position, self.strategies, self.parts)?;
        let worst = self.rules.worst_score();
        if let Some(score) = self.histogram.keys().find(|&&score| score > worst) {
            refuse!(InvalidArgument, "a score under these rules is at most {worst}, not {score}");
        }
        if self.histogram.values().try_fold(run.games(), |left, &games| left.checked_sub(games)) != Some(0) {
            refuse!(InvalidArgument, "the histogram does not count the {} games of the parts", run.games());
        }
        Ok(Simulation::new(run, self.histogram))
    }
}

impl Simulation {
    /// `counts` has scores with their numbers of games, in any order.
    pub(super) fn new(run: Run, counts: impl IntoIterator<Item = (u64, u64)>) -> Self {
        let mut histogram = BTreeMap::new();
        for (score, games) in counts.into_iter().filter(|&(_, games)| games > 0) {
            *histogram.entry(score).or_default() += games;
        }
        Self { run, histogram: histogram.into_iter().collect() }
    }

    /// Adds the games of `other`.
    ///
    /// # Errors
    /// [`InvalidArgument`] if they had other rules or another strategy, or if a game is in both runs.
    pub fn add(&mut self, other: &Self) -> Result<()> {
        self.run.add(&other.run)?;
        *self = Self::new(self.run.clone(), self.histogram.iter().chain(&other.histogram).copied());
        Ok(())
    }

    /// Each score that occurred, rising, with the number of games that had it.
    pub fn histogram(&self) -> &[(u64, u64)] {
        &self.histogram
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

    /// The part of the games that shut the box.
    pub fn shut_rate(&self) -> f64 {
        self.mean_of(|score| f64::from(score == 0.0))
    }

    fn mean_of(&self, value: impl Fn(f64) -> f64) -> f64 {
        let sum: f64 = self.histogram.iter().map(|&(score, count)| value(score as f64) * count as f64).sum();
        sum / self.games() as f64
    }
}

/// The results of many matches.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MatchSimulation {
    run: Run,
    wins: Vec<u64>,
    draws: Vec<u64>,
    ties: Vec<Vec<u64>>,
}

of_run!(MatchSimulation from WinCounts);

#[derive(Deserialize)]
struct WinCounts {
    rules: Rules,
    format: Format,
    position: Option<Position>,
    strategies: Vec<String>,
    parts: Vec<Part>,
    wins: Vec<u64>,
    ties: Vec<Vec<u64>>,
}

impl WinCounts {
    fn check(self) -> Result<MatchSimulation> {
        let Self { rules, format, position, strategies, parts, wins, ties } = self;
        let (run, players) = (Run::read(rules, format, position, strategies, parts)?, usize::from(format.players()));
        if players == 1
            || wins.len() != players
            || ties.len() != players
            || ties.iter().any(|it| it.len() != players - 1)
        {
            refuse!(
                InvalidArgument,
                "each of two or more seats needs its wins, and its ties among 2 to {players} players"
            );
        }
        // A game that k players share is counted k times among the ties.
        let shared_games = |among: usize| {
            let counts = ties.iter().map(|of_seat| u128::from(of_seat[among - 2]));
            let (sum, among) = (counts.clone().sum::<u128>(), among as u128);
            (sum % among == 0 && counts.max() <= Some(sum / among)).then_some(sum / among)
        };
        let lone_games: u128 = wins.iter().map(|&won| u128::from(won)).sum();
        if (2..=players).map(shared_games).sum::<Option<u128>>().map(|shared| shared + lone_games)
            != Some(run.games().into())
        {
            refuse!(InvalidArgument, "these wins and ties do not count the {} games of the parts", run.games());
        }
        Ok(MatchSimulation { run, wins, draws: ties.iter().map(|of_seat| of_seat.iter().sum()).collect(), ties })
    }
}

impl MatchSimulation {
    /// `counts` has sets of winners with their numbers of games.
    pub(super) fn new(run: Run, counts: impl IntoIterator<Item = (Seats, u64)>) -> Self {
        let players = usize::from(run.start.format().players());
        let (mut wins, mut ties) = (vec![0; players], vec![vec![0; players - 1]; players]);
        for (winners, games) in counts {
            for seat in winners.iter().map(usize::from) {
                match winners.len() as usize {
                    1 => wins[seat] += games,
                    among => ties[seat][among - 2] += games,
                }
            }
        }
        Self { run, wins, draws: ties.iter().map(|of_seat| of_seat.iter().sum()).collect(), ties }
    }

    /// Adds the matches of `other`.
    ///
    /// # Errors
    /// [`InvalidArgument`] if they had other rules, another format or other strategies, or if a game is in both runs.
    pub fn add(&mut self, other: &Self) -> Result<()> {
        self.run.add(&other.run)?;
        let lone_and_shared = [(&mut self.wins, &other.wins), (&mut self.draws, &other.draws)];
        for (mine, theirs) in self.ties.iter_mut().zip(&other.ties).chain(lone_and_shared) {
            mine.iter_mut().zip(theirs).for_each(|(mine, theirs)| *mine += theirs);
        }
        Ok(())
    }

    /// The format of the matches.
    pub const fn format(&self) -> Format {
        self.run.start.format()
    }

    /// For each seat, how many matches it won alone.
    pub fn wins(&self) -> &[u64] {
        &self.wins
    }

    /// For each seat, how many wins it shared.
    pub fn draws(&self) -> &[u64] {
        &self.draws
    }

    /// For each seat, how many wins it shared among two players, among three, and so on.
    pub fn ties(&self) -> &[Vec<u64>] {
        &self.ties
    }

    /// Each seat's part of all wins, a win among k counting 1/k. They add up to 1.
    pub fn shares(&self) -> Vec<f64> {
        (0..self.wins.len()).map(|seat| self.mean_of(seat, |share| share)).collect()
    }

    /// The share of seat 0.
    pub fn equity(&self) -> f64 {
        self.mean_of(0, |share| share)
    }

    /// The standard error of that share; NaN for a single match.
    pub fn standard_error(&self) -> f64 {
        self.standard_errors()[0]
    }

    /// The standard error of each seat's share; NaN for a single match.
    pub fn standard_errors(&self) -> Vec<f64> {
        let of_seat = |(seat, mean): (usize, f64)| {
            let variance = self.mean_of(seat, |share| share * share) - mean * mean;
            (variance.max(0.0) / (self.games() as f64 - 1.0)).sqrt()
        };
        self.shares().into_iter().enumerate().map(of_seat).collect()
    }

    /// The mean of a function of the share that `seat` gets of a match. The function must be 0 for a loss.
    fn mean_of(&self, seat: usize, value: impl Fn(f64) -> f64) -> f64 {
        let by_winners = [&self.wins[seat]].into_iter().chain(&self.ties[seat]).zip(1u8..);
        by_winners.map(|(&games, among)| games as f64 * value(1.0 / f64::from(among)) / self.games() as f64).sum()
    }
}

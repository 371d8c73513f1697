//! What a simulation found. Results hold whole counts only, so the parts of a run add up to exactly the whole.

use crate::error::{Result, refuse};
use crate::flow::Seats;
use crate::format::Format;
use crate::json;
use crate::rules::Rules;

/// The scores of many solo games.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Simulation {
    rules: Rules,
    seed: Option<u64>,
    histogram: Vec<(u64, u64)>,
}

impl Simulation {
    /// The result of games with these scores, each with a count: one that was stored, or comes from another process.
    ///
    /// # Errors
    /// [`InvalidArgument`](crate::ErrorCode::InvalidArgument) for a score above the worst of these rules.
    pub fn new(rules: Rules, seed: Option<u64>, histogram: impl IntoIterator<Item = (u64, u64)>) -> Result<Self> {
        let mut simulation = Self { rules, seed, histogram: Vec::new() };
        for (score, games) in histogram.into_iter().filter(|&(_, games)| games > 0) {
            if score > rules.worst_score() {
                refuse!(InvalidArgument, "a score under these rules is at most {}, not {score}", rules.worst_score());
            }
            simulation.count(score, games);
        }
        Ok(simulation)
    }

    /// Adds the games of `other`.
    ///
    /// # Errors
    /// [`InvalidArgument`](crate::ErrorCode::InvalidArgument) if they were played by other rules.
    pub fn add(&mut self, other: &Self) -> Result<()> {
        check_same("rules", self.rules, other.rules)?;
        self.seed = self.seed.filter(|_| self.seed == other.seed);
        other.histogram.iter().for_each(|&(score, games)| self.count(score, games));
        Ok(())
    }

    /// The rules that were played by.
    pub const fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The seed of the games; none for a sum over several seeds.
    pub const fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// Each score that occurred, rising, with the number of games that had it.
    pub fn histogram(&self) -> &[(u64, u64)] {
        &self.histogram
    }

    /// How many games were played.
    pub fn games(&self) -> u64 {
        self.histogram.iter().fold(0, |games, &(_, count)| games.saturating_add(count))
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

    fn count(&mut self, score: u64, games: u64) {
        match self.histogram.binary_search_by_key(&score, |&(score, _)| score) {
            Ok(at) => self.histogram[at].1 = self.histogram[at].1.saturating_add(games),
            Err(at) => self.histogram.insert(at, (score, games)),
        }
    }

    fn mean_of(&self, value: impl Fn(f64) -> f64) -> f64 {
        let sum: f64 = self.histogram.iter().map(|&(score, count)| value(score as f64) * count as f64).sum();
        sum / self.games() as f64
    }
}

/// The results of many matches.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MatchSimulation {
    rules: Rules,
    format: Format,
    seed: Option<u64>,
    games: u64,
    wins: Vec<u64>,
    draws: Vec<u64>,
}

impl MatchSimulation {
    /// The result with these counts: one that was stored, or comes from another process.
    ///
    /// # Errors
    /// [`InvalidFormat`](crate::ErrorCode::InvalidFormat) for a single player;
    /// [`InvalidArgument`](crate::ErrorCode::InvalidArgument) unless `wins` and `draws` have a count for each seat, and
    /// `games` has room for them.
    pub fn new(
        rules: Rules,
        format: Format,
        seed: Option<u64>,
        games: u64,
        wins: &[u64],
        draws: &[u64],
    ) -> Result<Self> {
        if format.players() == 1 {
            refuse!(InvalidFormat, "a match needs two or more players; a single one has scores but no winner");
        }
        if [wins.len(), draws.len()] != [usize::from(format.players()); 2] {
            refuse!(InvalidArgument, "wins and draws need a count for each of the {} seats", format.players());
        }
        let undecided = wins.iter().try_fold(games, |left, &won| left.checked_sub(won));
        if undecided.is_none_or(|left| draws.iter().any(|&drawn| drawn > left)) {
            refuse!(InvalidArgument, "these wins and draws take more than {games} games");
        }
        Ok(Self { rules, format, seed, games, wins: wins.to_vec(), draws: draws.to_vec() })
    }

    /// Adds the matches of `other`.
    ///
    /// # Errors
    /// [`InvalidArgument`](crate::ErrorCode::InvalidArgument) if they had other rules or another format.
    pub fn add(&mut self, other: &Self) -> Result<()> {
        check_same("rules", self.rules, other.rules)?;
        check_same("formats", self.format, other.format)?;
        self.seed = self.seed.filter(|_| self.seed == other.seed);
        self.games = self.games.saturating_add(other.games);
        for (mine, theirs) in [(&mut self.wins, &other.wins), (&mut self.draws, &other.draws)] {
            mine.iter_mut().zip(theirs).for_each(|(mine, &theirs)| *mine = mine.saturating_add(theirs));
        }
        Ok(())
    }

    /// The rules that were played by.
    pub const fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The format of the matches.
    pub const fn format(&self) -> Format {
        self.format
    }

    /// The seed of the matches; none for a sum over several seeds.
    pub const fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// How many matches were played.
    pub const fn games(&self) -> u64 {
        self.games
    }

    /// For each seat, how many it won alone.
    pub fn wins(&self) -> &[u64] {
        &self.wins
    }

    /// For each seat, how many wins it shared.
    pub fn draws(&self) -> &[u64] {
        &self.draws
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

    pub(super) fn count(&mut self, winners: Seats, games: u64) {
        let counts = if winners.len() == 1 { &mut self.wins } else { &mut self.draws };
        winners.iter().for_each(|seat| counts[usize::from(seat)] += games);
        self.games += games;
    }

    fn share(&self, counts: &[u64]) -> f64 {
        counts[0] as f64 / self.games as f64
    }
}

fn check_same<T: PartialEq + serde::Serialize>(what: &str, mine: T, theirs: T) -> Result<()> {
    if mine != theirs {
        let (mine, theirs) = (json::write(&mine), json::write(&theirs));
        refuse!(
            InvalidArgument,
            "only runs of the same game add up, but these have different {what}: {mine} and {theirs}"
        );
    }
    Ok(())
}

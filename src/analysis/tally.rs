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
    parts_drawn: Unweighed<Option<Vec<u64>>>,
}

/// Has no part in equality, so that a result which was put together from its wins and draws equals the original.
#[derive(Clone, Debug, Eq)]
struct Unweighed<T>(T);

impl<T> PartialEq for Unweighed<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> std::hash::Hash for Unweighed<T> {
    fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
}

impl MatchSimulation {
    /// A win is cut into so many parts, which any number of players can share.
    pub const PARTS_A_WIN: u64 = 840;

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
        // Only a draw of two tells how many have shared it.
        let is_known = format.players() == 2 || draws.iter().all(|&drawn| drawn == 0);
        let parts = is_known.then(|| draws.iter().map(|drawn| drawn.saturating_mul(Self::PARTS_A_WIN / 2)).collect());
        Ok(Self {
            rules,
            format,
            seed,
            games,
            wins: wins.to_vec(),
            draws: draws.to_vec(),
            parts_drawn: Unweighed(parts),
        })
    }

    /// The same result with its [`parts_drawn`](Self::parts_drawn), which the shares of three or more players need.
    ///
    /// # Errors
    /// [`InvalidArgument`](crate::ErrorCode::InvalidArgument) unless they fit the draws of each seat.
    pub fn with_parts_drawn(self, parts: &[u64]) -> Result<Self> {
        let among = |drawn: u64, players: u8| drawn.saturating_mul(Self::PARTS_A_WIN / u64::from(players));
        let fits = |(parts, &drawn)| (among(drawn, self.format.players())..=among(drawn, 2)).contains(parts);
        if parts.len() != self.draws.len() || !parts.iter().zip(&self.draws).all(fits) {
            refuse!(InvalidArgument, "these parts do not fit the draws of each seat");
        }
        Ok(Self { parts_drawn: Unweighed(Some(parts.to_vec())), ..self })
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
        self.parts_drawn.0.take_if(|_| other.parts_drawn.0.is_none());
        let parts = self.parts_drawn.0.as_mut().zip(other.parts_drawn.0.as_ref());
        for (mine, theirs) in [(&mut self.wins, &other.wins), (&mut self.draws, &other.draws)].into_iter().chain(parts)
        {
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

    /// For each seat, its part of the wins that it shared, in [`PARTS_A_WIN`](Self::PARTS_A_WIN) for a whole one. None if
    /// this result was put together without them.
    pub fn parts_drawn(&self) -> Option<&[u64]> {
        self.parts_drawn.0.as_deref()
    }

    /// Each seat's part of all wins, a win among k counting 1/k. They add up to 1, or are NaN without the
    /// [`parts_drawn`](Self::parts_drawn).
    pub fn shares(&self) -> Vec<f64> {
        let drawn = |seat: usize| self.parts_drawn().map_or(f64::NAN, |it| it[seat] as f64 / Self::PARTS_A_WIN as f64);
        self.wins.iter().enumerate().map(|(seat, &won)| (won as f64 + drawn(seat)) / self.games as f64).collect()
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
        if let (Some(parts), among @ 2..) = (&mut self.parts_drawn.0, winners.len()) {
            winners.iter().for_each(|seat| parts[usize::from(seat)] += games * (Self::PARTS_A_WIN / u64::from(among)));
        }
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

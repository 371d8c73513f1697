//! The totals that two players can have at the start of each turn of a game in rounds.

use crate::error::{Result, refuse};
use crate::format::Format;
use crate::position::Position;
use crate::rules::Rules;

const MOST_STANDINGS: f64 = (1 << 22) as f64;

pub(crate) struct Standings {
    start: Position,
    /// Whether totals with the same lead count as one, with the lower total at 0.
    by_lead: bool,
    /// For each turn, sorted.
    totals: Vec<Vec<[u64; 2]>>,
}

impl Standings {
    /// How many standings the turns of `seat` can start from, at most. It costs nothing to ask.
    pub fn estimate(rules: &Rules, format: Format, by_lead: bool, seat: u8) -> f64 {
        let (worst, boxes) = (rules.worst_score() as f64, rules.box_count() as f64);
        let at = |turn: u8| {
            let turns = [turn.div_ceil(2), turn / 2];
            let totals =
                |turns: u8| if is_dense(rules) { f64::from(turns) * worst + 1.0 } else { boxes.powi(turns.into()) };
            let [first, second] = turns.map(totals);
            if by_lead && is_dense(rules) { first + second - 1.0 } else { first * second }
        };
        (0..format.count()).map(|round| at(2 * round + seat)).sum()
    }

    pub fn check_size(rules: &Rules, format: Format, by_lead: bool, way_out: &str) -> Result<f64> {
        let count = Self::estimate(rules, format, by_lead, 0) + Self::estimate(rules, format, by_lead, 1);
        if count > MOST_STANDINGS {
            let (rounds, scoring, limit) = (format.count(), rules.scoring(), MOST_STANDINGS as u64);
            refuse!(
                TooLarge,
                "{rounds} rounds scored by {scoring} can have more standings than the limit of {limit}; {way_out}"
            );
        }
        Ok(count)
    }

    /// Call [`check_size`](Self::check_size) first.
    pub fn new(rules: Rules, format: Format, by_lead: bool) -> Self {
        let mut standings = Self { start: Position::start(rules, format), by_lead, totals: vec![vec![[0, 0]]] };
        let scores = if is_dense(&rules) { Vec::new() } else { rules.scores() };
        for turn in 1..2 * u64::from(format.count()) {
            let [first, second] = [turn.div_ceil(2), turn / 2].map(|turns| turns * rules.worst_score());
            let next = match (is_dense(&rules), by_lead) {
                (true, true) => {
                    (0..=second).map(|total| [0, total]).chain((1..=first).map(|total| [total, 0])).collect()
                }
                (true, false) => (0..=first).flat_map(|total| (0..=second).map(move |other| [total, other])).collect(),
                (false, _) => standings.after_any_of(&scores),
            };
            standings.totals.push(next);
        }
        standings
    }

    fn after_any_of(&self, scores: &[u64]) -> Vec<[u64; 2]> {
        let turn = self.totals.len() - 1;
        let mut next = Vec::new();
        for &before in &self.totals[turn] {
            next.extend(scores.iter().map(|score| {
                let mut totals = before;
                totals[turn % 2] += score;
                self.key(totals)
            }));
        }
        next.sort_unstable();
        next.dedup();
        next
    }

    fn key(&self, [first, second]: [u64; 2]) -> [u64; 2] {
        let common = if self.by_lead { first.min(second) } else { 0 };
        [first - common, second - common]
    }

    pub fn turns(&self) -> usize {
        self.totals.len()
    }

    pub fn count(&self, turn: usize) -> usize {
        self.totals[turn].len()
    }

    /// The part of all standings that come before `turn`.
    pub fn share_before(&self, turn: usize) -> f64 {
        let before = |turn| (0..turn).map(|turn| self.count(turn)).sum::<usize>() as f64;
        before(turn) / before(self.turns())
    }

    /// The position at the start of `turn` with the standing at `place`.
    #[inline]
    pub fn position(&self, turn: usize, place: usize) -> Position {
        self.start.at_turn(turn, self.totals[turn][place])
    }

    /// The turn that `position` is in, and the place of its standing.
    #[inline]
    pub fn find(&self, position: &Position) -> Result<(usize, usize)> {
        let turn = 2 * usize::from(position.round() - 1) + usize::from(position.player());
        let (totals, key) = (&self.totals[turn], self.key([position.scores()[0], position.scores()[1]]));
        // Where every lead is listed, its place follows from the key.
        let guess =
            if key[0] == 0 { key[1] } else { key[0] + (turn as u64 / 2) * position.rules().worst_score() } as usize;
        match if totals.get(guess) == Some(&key) { Ok(guess) } else { totals.binary_search(&key) } {
            Ok(place) => Ok((turn, place)),
            Err(_) => {
                refuse!(InvalidPosition, "no turns under these rules add up to the scores {:?}", position.scores())
            }
        }
    }
}

/// Whether scores are small enough to list every number up to the worst, and not only those that occur.
fn is_dense(rules: &Rules) -> bool {
    rules.worst_score() <= 300
}

//! The totals that two players can have at the start of each turn, at the pace of whole turns.

use crate::error::{Result, refuse};
use crate::flow::Turn;
use crate::format::Format;
use crate::position::Position;
use crate::rules::Rules;

pub(crate) struct Standings {
    start: Position,
    /// Whether totals that the flow holds [alike](crate::flow::Flow::alike) count as one.
    by_lead: bool,
    /// For each turn, sorted.
    totals: Vec<Vec<[u64; 2]>>,
}

/// How many turns each seat has had before the turn with this number.
fn turns_before(format: Format, number: usize) -> [u8; 2] {
    let flow = format.flow();
    [0, 1].map(|seat| flow.turns_ended(flow.nth_turn(number), seat))
}

fn turn_count(format: Format) -> usize {
    2 * usize::from(format.count())
}

impl Standings {
    /// How many standings the turns of `seat`, or of both, can start from at most. It costs nothing to ask.
    pub fn estimate(rules: &Rules, format: Format, by_lead: bool, seat: Option<u8>) -> f64 {
        let (worst, boxes) = (rules.worst_score() as f64, rules.box_count() as f64);
        let totals =
            |turns: u8| if is_dense(rules) { f64::from(turns) * worst + 1.0 } else { boxes.powi(turns.into()) };
        let at = |turn| {
            let [first, second] = turns_before(format, turn).map(totals);
            if by_lead && is_dense(rules) { first + second - 1.0 } else { first * second }
        };
        let is_of_seat = |&turn: &usize| seat.is_none_or(|seat| format.flow().nth_turn(turn).player == seat);
        (0..turn_count(format)).filter(is_of_seat).map(at).sum()
    }

    /// Check the [`estimate`](Self::estimate) first.
    pub fn new(rules: Rules, format: Format, by_lead: bool) -> Self {
        let mut standings = Self { start: Position::start(rules, format), by_lead, totals: vec![vec![[0, 0]]] };
        let scores = if is_dense(&rules) { Vec::new() } else { rules.scores() };
        for turn in 1..turn_count(format) {
            let [first, second] = turns_before(format, turn).map(|turns| u64::from(turns) * rules.worst_score());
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
                totals[usize::from(self.mover(turn))] += score;
                self.key(totals)
            }));
        }
        next.sort_unstable();
        next.dedup();
        next
    }

    #[inline]
    fn key(&self, totals: [u64; 2]) -> [u64; 2] {
        if self.by_lead { self.start.flow().alike(totals) } else { totals }
    }

    pub fn turns(&self) -> usize {
        self.totals.len()
    }

    /// The seat whose turn has this number.
    pub fn mover(&self, turn: usize) -> u8 {
        self.start.flow().nth_turn(turn).player
    }

    pub fn count(&self, turn: usize) -> usize {
        self.totals[turn].len()
    }

    pub fn count_before(&self, turn: usize) -> usize {
        (0..turn).map(|turn| self.count(turn)).sum()
    }

    /// The part of all standings that come before `turn`.
    pub fn share_before(&self, turn: usize) -> f64 {
        self.count_before(turn) as f64 / self.count_before(self.turns()) as f64
    }

    /// The position at the start of `turn` with the standing at `place`.
    #[inline]
    pub fn position(&self, turn: usize, place: usize) -> Position {
        self.start.with_turn(self.start.flow().nth_turn(turn), &self.totals[turn][place])
    }

    /// The number of a turn, and the place of its standing.
    #[inline]
    pub fn find(&self, turn: Turn, totals: &[u64]) -> Result<(usize, usize)> {
        let (flow, key) = (self.start.flow(), self.key([totals[0], totals[1]]));
        let (number, listed) = (flow.turn_number(turn), &self.totals[flow.turn_number(turn)]);
        // Where every lead is listed, those of seat 0 come first, and the place follows from the key.
        let longest_lead = u64::from(flow.turns_ended(turn, 1)) * self.start.rules().worst_score();
        let guess = if key[0] == 0 { key[1] } else { longest_lead + key[0] } as usize;
        match if listed.get(guess) == Some(&key) { Ok(guess) } else { listed.binary_search(&key) } {
            Ok(place) => Ok((number, place)),
            Err(_) => refuse!(InvalidPosition, "no turns under these rules add up to the scores {totals:?}"),
        }
    }
}

/// Whether scores are small enough to list every number up to the worst, and not only those that occur.
fn is_dense(rules: &Rules) -> bool {
    rules.worst_score() <= 300
}

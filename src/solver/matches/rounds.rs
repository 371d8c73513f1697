//! Matches in whole turns. Each is a single-turn problem whose payoff is the mover's value at the start of the next.
//!
//! Of two players, what one wins the other loses, so a sweep gives the value of either. With more, the sweep finds the
//! mover's best play, and following that tells how the turn goes for the others.

use std::sync::Arc;

use super::Opponent;
use super::best_turn::BestTurn;
use super::boxes::Boxes;
use super::cache::Cache;
use super::fingerprint::{Fingerprint, Numbering};
use crate::costs::{Costs, Table};
use crate::error::Result;
use crate::estimate::rounds_cache_bytes;
use crate::flow::Seats;
use crate::format::Format;
use crate::forward::{TurnEnd, turn_ends};
use crate::memory;
use crate::plan::Plan;
use crate::position::Position;
use crate::solver::lanes::{LANES, LaneTable, Lanes};
use crate::standings::{After, Found, Plays, Standings};
use crate::strategy::{Sight, Strategy};
use crate::work::{HAS_EVERY_SHORTCUT, Work};

/// Below this many boxes times standings in a turn, starting threads costs more than they save.
const LEAST_WORK_TO_SHARE: usize = 1 << 17;
/// The part of the progress that goes to listing the standings.
const PART_LISTING: f64 = 0.1;

/// The seat whose value it is, the turn, and which eight standings.
type TableKey = (u8, usize, usize);

pub(super) struct Rounds {
    pub boxes: Boxes,
    /// With three or more perfect players, they are far fewer than the standings.
    pub plays: Option<Arc<Plays>>,
    standings: Arc<Standings>,
    opponent: Option<Opponent>,
    players: usize,
    /// Every score that a turn can end with, rising.
    scores: Vec<u64>,
    /// By turn, and then by standing and seat. Each seat is solved for itself, since 1 - x would lose a small value's
    /// digits. A best reply of two solves the replier only.
    at_start: Vec<Vec<f64>>,
    cache: Cache,
}

impl Rounds {
    pub fn solve(boxes: Boxes, format: Format, opponent: Option<Opponent>, work: &mut Work<'_>) -> Result<Self> {
        let (graph, detail) = (&boxes.graph, Opponent::detail(opponent.as_ref()));
        let standings = work.stage(0.0, PART_LISTING, |work| Standings::new(*graph.rules(), format, detail, work))?;
        let most_kept = rounds_cache_bytes(graph.rules()) / (graph.len() * size_of::<Lanes>());
        let cache = Cache::new(2 * tables_before(&standings, standings.turns()), most_kept);
        let scores = boxes.by_score.examples.iter().map(|&open| graph.score(open)).collect();
        let (turns, players) = (standings.turns(), format.players().into());
        let (standings, at_start) = (Arc::new(standings), vec![Vec::new(); turns]);
        let mut rounds = Self { boxes, plays: None, standings, opponent, players, scores, at_start, cache };
        let usual_ends = rounds.ends_of_every_turn()?;
        let (mut numbering, mut numbers) = (Numbering::new(), vec![Vec::new(); turns]);
        for turn in (0..turns).rev() {
            let [from, to] =
                [turn + 1, turn].map(|turn| 1.0 - (1.0 - PART_LISTING) * rounds.standings.share_before(turn));
            if let Some(twin) = rounds.twin(turn) {
                (rounds.at_start[turn], numbers[turn]) = (copy(&rounds.at_start[twin])?, copy(&numbers[twin])?);
                work.report(to)?;
                continue;
            }
            let mut fingerprints = memory::filled(Fingerprint::default(), rounds.standings.count(turn))?;
            rounds.at_start[turn] =
                work.stage(from, to, |work| rounds.solve_turn(turn, usual_ends.as_deref(), &mut fingerprints, work))?;
            if HAS_EVERY_SHORTCUT {
                let all_were_followed = players > 2 && rounds.opponent.is_none();
                numbers[turn] = if all_were_followed {
                    numbering.number(&fingerprints)
                } else {
                    numbering.fresh(fingerprints.len())
                }?;
            }
        }
        if HAS_EVERY_SHORTCUT {
            rounds.plays = Some(Arc::new(Plays::new(Arc::clone(&rounds.standings), numbers, numbering.count())));
        }
        Ok(rounds)
    }

    /// A later turn that is played and valued exactly as this one. A known opponent could tell them apart.
    fn twin(&self, turn: usize) -> Option<usize> {
        let worth_the_same = |one: usize, other: usize| self.at_start[one] == self.at_start[other];
        (HAS_EVERY_SHORTCUT && self.opponent.is_none()).then(|| self.standings.twin(turn, worth_the_same)).flatten()
    }

    /// The value of `seat` in a position before a roll.
    pub fn before_roll(&self, seat: u8, position: &Position) -> Result<f64> {
        let found @ Found { turn, place, seating } = self.standings.find(position.turn(), position.scores())?;
        if position.open() == position.rules().tiles() {
            return Ok(self.value_after(seat, After::Next(found)));
        }
        let (seat, known) = (seating[usize::from(seat)], self.known_strategy(position.player()));
        if known.is_none() && (self.players == 2 || seat == position.player()) {
            let table = self.cached_table((seat, turn, place / LANES))?;
            return Ok(table[self.boxes.graph.number(position.open())][place % LANES].abs());
        }
        let (afters, lane) = (self.afters(turn, place / LANES)?, place % LANES);
        let ends = match known {
            Some(known) => self.turn_ends(known, position)?,
            None => {
                let (mover, boxes) = (position.player(), &self.boxes);
                let (costs, final_costs) =
                    (self.cached_table((mover, turn, place / LANES))?, self.final_costs(mover, turn, &afters));
                self.turn_ends(&BestTurn { boxes, costs: &costs, final_costs: &final_costs, lane }, position)?
            }
        };
        Ok(self.mean_over(&ends, seat, &afters[lane * self.scores.len()..]))
    }

    /// What each box that a move leads to costs the mover, who must be one that the solver plays for.
    pub fn costs(&self, situation: &Position) -> Result<Costs<'_>> {
        let Found { turn, place, .. } = self.standings.find(situation.turn(), situation.scores())?;
        let table = Table::Shared(self.cached_table((situation.player(), turn, place / LANES))?);
        Ok(Costs::by_box(table, place % LANES, LANES))
    }

    fn known_strategy(&self, seat: u8) -> Option<&dyn Strategy> {
        self.opponent.as_ref().filter(|opponent| opponent.replier != seat).map(|opponent| &*opponent.strategy)
    }

    fn turn_ends(&self, strategy: &dyn Strategy, position: &Position) -> Result<Vec<TurnEnd>> {
        turn_ends(&self.boxes.graph, strategy, position, &mut Work::new())
    }

    /// How the known opponent's turns end, if that is the same for all of them.
    fn ends_of_every_turn(&self) -> Result<Option<Vec<TurnEnd>>> {
        let blind = self.opponent.as_ref().filter(|opponent| opponent.strategy.sight() == Sight::OwnBox);
        let first_turn =
            |it: &Opponent| (0..self.standings.turns()).find(|&turn| self.standings.mover(turn) != it.replier);
        let ends =
            |it: &Opponent| self.turn_ends(&*it.strategy, &self.standings.position(first_turn(it).unwrap_or(0), 0));
        blind.map(ends).transpose()
    }

    fn solve_turn(
        &self,
        turn: usize,
        usual_ends: Option<&[TurnEnd]>,
        fingerprints: &mut [Fingerprint],
        work: &mut Work<'_>,
    ) -> Result<Vec<f64>> {
        let (count, mover) = (self.standings.count(turn), self.standings.mover(turn));
        let (mut values, known) = (memory::zeroed(count * self.players)?, self.known_strategy(mover));
        let share = count * self.boxes.graph.len() >= LEAST_WORK_TO_SHARE && !known.is_some_and(Strategy::is_callback);
        let seats = match &self.opponent {
            Some(opponent) if self.players == 2 => Seats::only(opponent.replier),
            _ => (0..self.players as u8).fold(Seats::NONE, Seats::with),
        };
        let mut chunks = values.chunks_mut(LANES * self.players).zip(fingerprints.chunks_mut(LANES)).enumerate();
        work.for_each(share, &mut chunks, &|(chunk, (values, fingerprints))| {
            let afters = self.afters(turn, chunk)?;
            if known.is_none() && self.players == 2 {
                return seats.iter().try_for_each(|seat| {
                    let table = self.table(&self.final_costs(seat, turn, &afters))?;
                    let of_seat = values.iter_mut().skip(seat.into()).step_by(2);
                    of_seat.zip(table[table.len() - 1]).for_each(|(value, cost)| *value = cost.abs());
                    Ok(())
                });
            }
            let final_costs = self.final_costs(mover, turn, &afters);
            let costs = if known.is_none() { self.table(&final_costs)? } else { LaneTable::zeroed(0)? };
            let standings = values.chunks_mut(self.players).zip(afters.chunks(self.scores.len()));
            for (lane, (values, afters)) in standings.enumerate() {
                let best = BestTurn { boxes: &self.boxes, costs: &costs, final_costs: &final_costs, lane };
                let ends = match usual_ends.filter(|_| known.is_some()) {
                    Some(ends) => ends,
                    None => {
                        let (graph, start) = (&self.boxes.graph, self.standings.position(turn, chunk * LANES + lane));
                        let plan = Plan::new(graph, known.unwrap_or(&best), &start)?;
                        let observer = &mut fingerprints[lane];
                        &match HAS_EVERY_SHORTCUT {
                            true => plan.turn_ends(graph.full(), observer, &mut Work::new()),
                            false => plan.turn_ends(graph.full(), &mut (), &mut Work::new()),
                        }?
                    }
                };
                seats.iter().for_each(|seat| values[usize::from(seat)] = self.mean_over(ends, seat, afters));
            }
            Ok(())
        })?;
        Ok(values)
    }

    /// What each score leads to, for each of eight standings in turn.
    fn afters(&self, turn: usize, chunk: usize) -> Result<Vec<After>> {
        let mut afters = Vec::with_capacity(LANES * self.scores.len());
        let mut places = (chunk * LANES..self.standings.count(turn)).take(LANES);
        places.try_for_each(|place| self.standings.after_each(turn, place, &self.scores, &mut afters)).map(|()| afters)
    }

    fn mean_over(&self, ends: &[TurnEnd], seat: u8, afters: &[After]) -> f64 {
        let rank = |end: &TurnEnd| self.boxes.by_score.ranks[self.boxes.graph.number(end.open)];
        ends.iter().map(|end| end.chance * self.value_after(seat, afters[rank(end)])).sum::<f64>().min(1.0)
    }

    #[inline]
    fn value_after(&self, seat: u8, after: After) -> f64 {
        match after {
            After::Over(winners) => winners.share_of(seat),
            After::Next(Found { turn, place, seating }) => {
                self.at_start[turn][place * self.players + usize::from(seating[usize::from(seat % 8)])]
            }
        }
    }

    /// The value of `seat` after each score for eight standings, negated where the mover maximises it.
    fn final_costs(&self, seat: u8, turn: usize, afters: &[After]) -> Vec<Lanes> {
        let sign = if seat == self.standings.mover(turn) { -1.0 } else { 1.0 };
        let mut final_costs = vec![[0.0; LANES]; self.scores.len()];
        for (lane, afters) in afters.chunks(self.scores.len()).enumerate() {
            final_costs.iter_mut().zip(afters).for_each(|(costs, &it)| costs[lane] = sign * self.value_after(seat, it));
        }
        final_costs
    }

    fn table(&self, final_costs: &[Lanes]) -> Result<LaneTable> {
        let mut table = LaneTable::zeroed(self.boxes.graph.len())?;
        self.boxes.sweep(final_costs, None, &mut table);
        Ok(table)
    }

    fn cached_table(&self, (seat, turn, chunk): TableKey) -> Result<Arc<LaneTable>> {
        // Only with two players is there a table for the seat that is not to move.
        let is_of_rival = seat != self.standings.mover(turn);
        let number = 2 * (tables_before(&self.standings, turn) + chunk) + usize::from(is_of_rival);
        self.cache.get_or_solve(number, || self.table(&self.final_costs(seat, turn, &self.afters(turn, chunk)?)))
    }
}

/// How many tables the movers of all earlier turns have.
fn tables_before(standings: &Standings, turn: usize) -> usize {
    (0..turn).map(|turn| standings.count(turn).div_ceil(LANES)).sum()
}

fn copy<T: Copy>(values: &[T]) -> Result<Vec<T>> {
    let mut copy = memory::with_room(values.len() as u64)?;
    copy.extend(values);
    Ok(copy)
}

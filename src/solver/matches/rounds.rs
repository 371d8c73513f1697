//! Two players in rounds. A turn is a single-turn problem whose payoff is the equity at the start of the next one.

use std::sync::{Arc, Mutex, PoisonError};

use super::Opponent;
use super::boxes::Boxes;
use crate::error::Result;
use crate::estimate::ROUNDS_CACHE_BYTES;
use crate::format::Format;
use crate::forward::{TurnEnd, turn_ends};
use crate::plan::{Costs, Table};
use crate::position::Position;
use crate::solver::lanes::{LANES, LaneTable, Lanes};
use crate::standings::Standings;
use crate::strategy::{Sight, Strategy};
use crate::tiles::Tiles;
use crate::work::Work;

/// Below this many boxes times standings in a turn, starting threads costs more than they save.
const LEAST_WORK_TO_SHARE: usize = 1 << 17;

/// The seat whose equity it is, the turn, and which eight standings.
type TableKey = (u8, usize, usize);
type CacheSlot = Mutex<Option<(TableKey, Arc<LaneTable>)>>;

pub(super) struct Rounds {
    pub boxes: Boxes,
    standings: Standings,
    opponent: Option<Opponent>,
    /// By seat, turn and standing. Each seat is solved for itself, since 1 - x would lose a small equity's digits.
    at_start: [Vec<Vec<f64>>; 2],
    /// Tables for the inside of a turn, solved again on demand: keeping all would take hundreds of megabytes.
    cache: Vec<CacheSlot>,
}

impl Rounds {
    pub fn solve(boxes: Boxes, format: Format, opponent: Option<Opponent>, work: &mut Work<'_>) -> Result<Self> {
        let standings = Standings::new(*boxes.graph.rules(), format, Opponent::sees_lead_only(opponent.as_ref()));
        let slots = ROUNDS_CACHE_BYTES / (boxes.graph.len().max(512) * size_of::<Lanes>());
        let cache = (0..slots).map(|_| Mutex::new(None)).collect();
        let (turns, seats) = (standings.turns(), opponent.as_ref().map_or(0..2, |it| it.replier..it.replier + 1));
        let mut rounds = Self { boxes, standings, opponent, at_start: [0, 1].map(|_| vec![Vec::new(); turns]), cache };
        let usual_ends = rounds.ends_of_every_turn()?;
        for turn in (0..turns).rev() {
            let [from, to] = [turn + 1, turn].map(|turn| 1.0 - rounds.standings.share_before(turn));
            for (done, seat) in seats.clone().enumerate() {
                let [from, to] = [done, done + 1].map(|done| from + (to - from) * done as f64 / seats.len() as f64);
                let equities =
                    work.stage(from, to, |work| rounds.solve_turn(seat, turn, usual_ends.as_deref(), work))?;
                rounds.at_start[usize::from(seat)][turn] = equities;
            }
        }
        Ok(rounds)
    }

    /// The equity of `seat` in a position before a roll.
    pub fn before_roll(&self, seat: u8, position: &Position) -> Result<f64> {
        let (turn, place) = self.standings.find(position.turn(), position.scores())?;
        if position.open() == position.rules().tiles() {
            return Ok(self.at_start[usize::from(seat)][turn][place]);
        }
        if let Some(known) = self.known_strategy(position.player()) {
            return self.mean_over(&self.turn_ends(known, position)?, seat, position);
        }
        let table = self.cached_table((seat, turn, place / LANES))?;
        Ok(table[self.boxes.graph.number(position.open())][place % LANES].abs())
    }

    /// What each box that a move leads to costs the mover, who must be one that the solver plays for.
    pub fn costs(&self, situation: &Position) -> Result<Costs<'_>> {
        let (turn, place) = self.standings.find(situation.turn(), situation.scores())?;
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
        seat: u8,
        turn: usize,
        usual_ends: Option<&[TurnEnd]>,
        work: &mut Work<'_>,
    ) -> Result<Vec<f64>> {
        let mut equities = vec![0.0; self.standings.count(turn)];
        let known = self.known_strategy(self.standings.mover(turn));
        let share =
            equities.len() * self.boxes.graph.len() >= LEAST_WORK_TO_SHARE && !known.is_some_and(Strategy::is_callback);
        work.for_each(share, &mut equities.chunks_mut(LANES).enumerate(), &|(chunk, equities)| {
            let Some(known) = known else {
                let table = self.table((seat, turn, chunk))?;
                equities.iter_mut().zip(table[table.len() - 1]).for_each(|(equity, cost)| *equity = cost.abs());
                return Ok(());
            };
            for (lane, equity) in equities.iter_mut().enumerate() {
                let start = self.standings.position(turn, chunk * LANES + lane);
                *equity = match usual_ends {
                    Some(ends) => self.mean_over(ends, seat, &start)?,
                    None => self.mean_over(&self.turn_ends(known, &start)?, seat, &start)?,
                };
            }
            Ok(())
        })?;
        Ok(equities)
    }

    fn mean_over(&self, ends: &[TurnEnd], seat: u8, position: &Position) -> Result<f64> {
        let weighted = ends.iter().map(|end| Ok(end.chance * self.after_turn(seat, position, end.open)?));
        Ok(weighted.sum::<Result<f64>>()?.min(1.0))
    }

    #[inline]
    fn after_turn(&self, seat: u8, position: &Position, open: Tiles) -> Result<f64> {
        let next = position.with_open(open).after_turn();
        if next.is_over() {
            return Ok(next.winning_seats().share_of(seat));
        }
        self.standings
            .find(next.turn(), next.scores())
            .map(|(turn, place)| self.at_start[usize::from(seat)][turn][place])
    }

    /// The equity of every box for eight standings, negated where the mover maximises it.
    fn table(&self, (seat, turn, chunk): TableKey) -> Result<LaneTable> {
        let sign = if seat == self.standings.mover(turn) { -1.0 } else { 1.0 };
        let mut final_costs = vec![[0.0; LANES]; self.boxes.by_score.examples.len()];
        for (lane, place) in (chunk * LANES..self.standings.count(turn)).take(LANES).enumerate() {
            let start = self.standings.position(turn, place);
            for (costs, &open) in final_costs.iter_mut().zip(&self.boxes.by_score.examples) {
                costs[lane] = sign * self.after_turn(seat, &start, self.boxes.graph.tiles(open))?;
            }
        }
        let mut table = LaneTable::zeroed(self.boxes.graph.len())?;
        self.boxes.sweep(&final_costs, None, &mut table);
        Ok(table)
    }

    fn cached_table(&self, key @ (seat, turn, chunk): TableKey) -> Result<Arc<LaneTable>> {
        let number = (0..turn).map(|turn| self.standings.count(turn).div_ceil(LANES)).sum::<usize>() + chunk;
        let slot = &self.cache[(number + usize::from(seat) * self.cache.len() / 2) % self.cache.len()];
        let lock = || slot.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, table)) = lock().as_ref().filter(|(held, _)| *held == key) {
            return Ok(Arc::clone(table));
        }
        let table = Arc::new(self.table(key)?);
        *lock() = Some((key, Arc::clone(&table)));
        Ok(table)
    }
}

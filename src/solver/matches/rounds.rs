//! Two players in rounds. A turn is a single-turn problem whose payoff is the equity at the start of the next one.

use std::sync::{Arc, Mutex, PoisonError};

use super::Opponent;
use super::boxes::Boxes;
use super::standings::Standings;
use crate::error::Result;
use crate::format::Format;
use crate::position::Position;
use crate::solver::follow::{Follower, TurnEnd};
use crate::solver::lanes::{LANES, Lanes, Rows};
use crate::strategy::Sight;
use crate::tiles::Tiles;
use crate::work::Work;

/// Holds every turn of five rounds with nine tiles.
const CACHE_BYTES: usize = 32 << 20;
/// Below this many boxes times standings in a turn, starting threads costs more than they save.
const LEAST_WORK_TO_SHARE: usize = 1 << 17;

/// The seat whose equity it is, the turn, and which eight standings.
type TableKey = (u8, usize, usize);
type CacheSlot = Mutex<Option<(TableKey, Arc<Rows>)>>;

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
        let standings = Standings::new(boxes.rules, format, Opponent::sees_lead_only(opponent.as_ref()));
        let slots = CACHE_BYTES / (boxes.rules.box_count().max(512) * size_of::<Lanes>());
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
        let (turn, place) = self.standings.find(position)?;
        if position.open() == self.boxes.rules.tiles() {
            return Ok(self.at_start[usize::from(seat)][turn][place]);
        }
        if let Some(follower) = self.follower(position.player()) {
            return self.mean_over(&follower.plain_turn_ends(position)?, seat, position);
        }
        let table = self.cached_table((seat, turn, place / LANES))?;
        Ok(table[self.boxes.index(position.open())][place % LANES].abs())
    }

    fn follower(&self, player: u8) -> Option<Follower<'_>> {
        let opponent = self.opponent.as_ref().filter(|opponent| opponent.replier != player)?;
        Some(Follower { strategy: &*opponent.strategy, odds: &self.boxes.odds })
    }

    /// How the known opponent's turns end, if that is the same for all of them.
    fn ends_of_every_turn(&self) -> Result<Option<Vec<TurnEnd>>> {
        let blind = |seat: u8| Some((seat, self.follower(seat).filter(|it| it.strategy.sight() == Sight::OwnBox)?));
        (0..2)
            .find_map(blind)
            .map(|(seat, it)| it.plain_turn_ends(&self.standings.position(seat.into(), 0)))
            .transpose()
    }

    fn solve_turn(
        &self,
        seat: u8,
        turn: usize,
        usual_ends: Option<&[TurnEnd]>,
        work: &mut Work<'_>,
    ) -> Result<Vec<f64>> {
        let mut equities = vec![0.0; self.standings.count(turn)];
        let follower = self.follower((turn % 2) as u8);
        let share = equities.len() * self.boxes.rules.box_count() >= LEAST_WORK_TO_SHARE
            && !follower.is_some_and(|follower| follower.strategy.is_callback());
        work.for_each(share, &mut equities.chunks_mut(LANES).enumerate(), &|(chunk, equities)| {
            let Some(follower) = follower else {
                let table = self.table((seat, turn, chunk))?;
                equities.iter_mut().zip(table[table.len() - 1]).for_each(|(equity, cost)| *equity = cost.abs());
                return Ok(());
            };
            for (lane, equity) in equities.iter_mut().enumerate() {
                let start = self.standings.position(turn, chunk * LANES + lane);
                *equity = match usual_ends {
                    Some(ends) => self.mean_over(ends, seat, &start)?,
                    None => self.mean_over(&follower.plain_turn_ends(&start)?, seat, &start)?,
                };
            }
            Ok(())
        })?;
        Ok(equities)
    }

    fn mean_over(&self, ends: &[TurnEnd], seat: u8, position: &Position) -> Result<f64> {
        let weighted = ends.iter().map(|end| Ok(end.probability * self.after_turn(seat, position, end.open)?));
        Ok(weighted.sum::<Result<f64>>()?.min(1.0))
    }

    #[inline]
    fn after_turn(&self, seat: u8, position: &Position, open: Tiles) -> Result<f64> {
        let next = position.with_open(open).after_turn();
        if next.is_over() {
            return Ok(next.final_equity(seat));
        }
        self.standings.find(&next).map(|(turn, place)| self.at_start[usize::from(seat)][turn][place])
    }

    /// The equity of every box for eight standings, negated where the mover maximises it.
    fn table(&self, (seat, turn, chunk): TableKey) -> Result<Rows> {
        let sign = if usize::from(seat) == turn % 2 { -1.0 } else { 1.0 };
        let mut final_costs = vec![[0.0; LANES]; self.boxes.by_score.len()];
        for (lane, place) in (chunk * LANES..self.standings.count(turn)).take(LANES).enumerate() {
            let start = self.standings.position(turn, place);
            for (costs, &open) in final_costs.iter_mut().zip(&self.boxes.by_score) {
                costs[lane] = sign * self.after_turn(seat, &start, open)?;
            }
        }
        let mut table = Rows::zeroed(self.boxes.rules.box_count())?;
        self.boxes.sweep(&final_costs, None, &mut table);
        Ok(table)
    }

    fn cached_table(&self, key @ (seat, turn, chunk): TableKey) -> Result<Arc<Rows>> {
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

//! Matches in whole turns. Each is a single-turn problem whose payoff is the mover's share at the start of the next.
//!
//! Of two players, what one wins the other loses, so a sweep can give the share of either, and each gets one.
//! With more, the sweep finds the mover's best play, and the forward pass follows that to give every seat's share.

use std::ops::Range;
use std::sync::Arc;

use quick_cache::UnitWeighter;
use quick_cache::sync::{Cache, DefaultLifecycle};
use rustc_hash::FxBuildHasher;

use super::Opponent;
use super::best_turn::BestTurn;
use super::boxes::Boxes;
use crate::base::error::Result;
use crate::base::watch;
use crate::base::work::Work;
use crate::game::format::Format;
use crate::game::format::turn::MOST_SEATS;
use crate::game::position::Position;
use crate::policy::costs::{Costs, Spacing, Store};
use crate::policy::forward::TurnEnd;
use crate::policy::plan::Plan;
use crate::policy::strategy::{Sight, Strategy};
use crate::solve::lanes::{LANES, LaneTable, Lanes};
use crate::solve::limits::ROUNDS_CACHE_BYTES;
use crate::solve::standings::{After, Found, Standings};
use crate::solve::turn::highest_chance_of_zero;

/// The part of the progress that goes to listing the standings.
const PART_LISTING: f64 = 0.1;

pub(super) struct Rounds {
    pub boxes: Boxes,
    standings: Standings,
    opponent: Option<Opponent>,
    players: u8,
    /// By standing and seat. Each seat is solved for itself, since 1 - x would lose a small share's digits. A best reply
    /// of two solves the replier only.
    shares: Vec<f64>,
    /// Tables for the inside of a turn are solved again on demand, since all of them would take gigabytes. The key is
    /// the seat whose share a table holds, and the first of the eight standings that are its lanes.
    tables: Cache<(u8, usize), Arc<LaneTable>, UnitWeighter, FxBuildHasher>,
}

impl Rounds {
    pub fn solve(boxes: Boxes, format: Format, opponent: Option<Opponent>, work: &mut Work<'_>) -> Result<Self> {
        let (rules, detail) = (*boxes.model.rules(), Opponent::detail(opponent.as_ref()));
        let standings =
            work.stage(0.0, PART_LISTING, |work| Standings::new(Position::start(rules, format), detail, work))?;
        let most_tables = (ROUNDS_CACHE_BYTES / (rules.box_count() * size_of::<Lanes>())).min(2 * standings.len());
        let tables =
            Cache::with(most_tables, most_tables as u64, UnitWeighter, FxBuildHasher, DefaultLifecycle::default());
        let rounds = Self { boxes, standings, opponent, players: format.players(), shares: Vec::new(), tables };
        let (usual_ends, chance_of_zero) = (rounds.ends_of_every_turn()?, highest_chance_of_zero(rules, format)?);
        let is_shared = |mover| !rounds.known_strategy(mover).is_some_and(Strategy::is_callback);
        let solve_some =
            |some, later: &[f64], solved: &mut [f64]| rounds.solve_some(some, usual_ends.as_deref(), later, solved);
        let shares = work
            .stage(PART_LISTING, 1.0, |work| rounds.standings.solve(chance_of_zero, &is_shared, &solve_some, work))?;
        Ok(Self { shares, ..rounds })
    }

    /// The share of `seat` in a position before a roll.
    pub fn before_roll(&self, seat: u8, position: &Position) -> Result<f64> {
        let found @ Found { number, seating } = self.standings.find(position)?;
        if position.open() == position.rules().tiles() {
            return Ok(self.share_after(&self.shares, seat, After::Next(found)));
        }
        let (seat, mover, lane) = (seating[usize::from(seat)], position.player(), number % LANES);
        let ends = match self.known_strategy(mover) {
            Some(known) => self.turn_ends(known, *position)?,
            None if self.players == 2 || seat == mover => {
                return Ok(self.cached_table(seat, number)?[self.boxes.model.number(position.open())][lane].abs());
            }
            None => {
                let (costs, final_costs) = (self.cached_table(mover, number)?, self.final_costs_around(mover, number)?);
                self.turn_ends(
                    &BestTurn { boxes: &self.boxes, costs: &costs, final_costs: &final_costs, lane },
                    *position,
                )?
            }
        };
        Ok(self.mean_shares(&self.shares, number, &ends)?[usize::from(seat)])
    }

    /// What each box that a move leads to costs the mover, who must be one that the solver plays for.
    pub fn costs(&self, situation: &Position) -> Result<Costs<'_>> {
        let number = self.standings.find(situation)?.number;
        Ok(Costs::new(
            Store::Shared(self.cached_table(situation.player(), number)?),
            Spacing::by_box(number % LANES, LANES),
        ))
    }

    /// The opponent of a best reply, if it sits in this seat. None for a seat that the solver plays for.
    fn known_strategy(&self, seat: u8) -> Option<&dyn Strategy> {
        self.opponent.as_ref().filter(|opponent| opponent.replier != seat).map(|opponent| &*opponent.strategy)
    }

    fn turn_ends(&self, strategy: &dyn Strategy, position: Position) -> Result<Vec<TurnEnd>> {
        Plan::new(&self.boxes.model, strategy, position)?.turn_ends(&mut Work::new())
    }

    /// How the known opponent's turns end, if that is the same for all of them.
    fn ends_of_every_turn(&self) -> Result<Option<Vec<TurnEnd>>> {
        let blind = self.opponent.as_ref().filter(|opponent| opponent.strategy.sight() == Sight::OwnBox);
        let first_turn = |replier| (0..self.standings.len()).find(|&number| self.standings.mover(number) != replier);
        blind
            .map(|it| self.turn_ends(&*it.strategy, self.standings.position(first_turn(it.replier).unwrap_or(0))))
            .transpose()
    }

    /// As [`SolveSome`](crate::solve::standings::SolveSome): writes the shares at `some` standings to `solved`, from
    /// the `later` ones. `usual_ends` tells how a known opponent's turns end, if that is the same for all of them.
    fn solve_some(
        &self,
        some: Range<usize>,
        usual_ends: Option<&[TurnEnd]>,
        later: &[f64],
        solved: &mut [f64],
    ) -> Result<()> {
        let (mover, players) = (self.standings.mover(some.start), usize::from(self.players));
        let known = self.known_strategy(mover);
        if known.is_none() && players == 2 {
            return self.sweep_for_two(some, later, solved);
        }
        let (mut final_costs, mut costs) = (Vec::new(), LaneTable::zeroed(0)?);
        if known.is_none() {
            final_costs = self.final_costs(later, mover, some.clone(), &self.afters(some.clone())?);
            costs = self.table(&final_costs)?;
        }
        for (lane, (number, solved)) in some.zip(solved.chunks_mut(players)).enumerate() {
            let best = BestTurn { boxes: &self.boxes, costs: &costs, final_costs: &final_costs, lane };
            let ends = match usual_ends.filter(|_| known.is_some()) {
                Some(ends) => ends,
                None => &self.turn_ends(known.unwrap_or(&best), self.standings.position(number))?,
            };
            solved.copy_from_slice(&self.mean_shares(later, number, ends)?[..players]);
        }
        Ok(())
    }

    /// As [`solve_some`](Self::solve_some), for a perfect mover among two. A sweep for each seat needs no forward pass.
    fn sweep_for_two(&self, some: Range<usize>, later: &[f64], solved: &mut [f64]) -> Result<()> {
        let afters = self.afters(some.clone())?;
        for seat in (0..2).filter(|&seat| self.known_strategy(seat).is_none()) {
            let table = self.table(&self.final_costs(later, seat, some.clone(), &afters))?;
            let of_seat = solved.iter_mut().skip(seat.into()).step_by(2);
            of_seat.zip(table[self.boxes.model.full()]).for_each(|(share, cost)| *share = cost.abs());
        }
        Ok(())
    }

    /// Each seat's share before a turn from a standing that has these `ends`.
    fn mean_shares(&self, shares: &[f64], number: usize, ends: &[TurnEnd]) -> Result<[f64; MOST_SEATS]> {
        let mut means = [0.0; MOST_SEATS];
        for end in ends {
            let after = self.standings.after(number, end.score)?;
            (0..self.players)
                .zip(&mut means)
                .for_each(|(seat, mean)| *mean += end.chance * self.share_after(shares, seat, after));
        }
        Ok(means.map(|mean| mean.min(1.0)))
    }

    #[inline]
    fn share_after(&self, shares: &[f64], seat: u8, after: After) -> f64 {
        match after {
            After::Over(winners) => winners.share_of(seat),
            After::Next(Found { number, seating }) => {
                shares[number * usize::from(self.players) + usize::from(seating[usize::from(seat)])]
            }
        }
    }

    /// What each score leads to, for each of some standings in turn.
    fn afters(&self, some: Range<usize>) -> Result<Vec<After>> {
        let mut afters = Vec::with_capacity(some.len() * self.standings.scores().len());
        for number in some {
            for &score in self.standings.scores() {
                afters.push(self.standings.after(number, score)?);
            }
        }
        Ok(afters)
    }

    /// The share of `seat` after each score, with a lane for each of some standings. It is negated where the mover
    /// maximises it.
    fn final_costs(&self, shares: &[f64], seat: u8, some: Range<usize>, afters: &[After]) -> Vec<Lanes> {
        let mut final_costs = vec![[0.0; LANES]; self.standings.scores().len()];
        for (lane, (number, afters)) in some.zip(afters.chunks(final_costs.len())).enumerate() {
            let sign = if seat == self.standings.mover(number) { -1.0 } else { 1.0 };
            final_costs
                .iter_mut()
                .zip(afters)
                .for_each(|(costs, &it)| costs[lane] = sign * self.share_after(shares, seat, it));
        }
        final_costs
    }

    /// The [`final_costs`](Self::final_costs) of the eight standings that share a cached table with this one.
    fn final_costs_around(&self, seat: u8, number: usize) -> Result<Vec<Lanes>> {
        let first = number - number % LANES;
        let some = first..self.standings.len().min(first + LANES);
        Ok(self.final_costs(&self.shares, seat, some.clone(), &self.afters(some)?))
    }

    /// Sweeps one turn: the cost of every box, in each lane.
    fn table(&self, final_costs: &[Lanes]) -> Result<LaneTable> {
        let mut table = LaneTable::zeroed(self.boxes.model.box_count())?;
        self.boxes.sweep(final_costs, None, &mut table);
        Ok(table)
    }

    /// The table for the share of `seat` that has this standing, in the lane `number % LANES`.
    fn cached_table(&self, seat: u8, number: usize) -> Result<Arc<LaneTable>> {
        let key = (seat, number - number % LANES);
        if let Some(table) = self.tables.get(&key) {
            return Ok(table);
        }
        watch::check()?;
        let table = Arc::new(self.table(&self.final_costs_around(seat, number)?)?);
        self.tables.insert(key, Arc::clone(&table));
        Ok(table)
    }
}

//! The duel, from the side of one player, "me".
//!
//! The table has a row for each of my boxes, with my equity against each of theirs when they are to roll. My equity
//! when I am to roll needs only rows with fewer tiles, and theirs needs only that: so rows are solved in two steps,
//! and only the second is kept. Between perfect players, both seats can be "me".
//!
//! Every table holds my equity negated, the cost that I minimise.

use std::borrow::Cow;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::Opponent;
use super::boxes::Boxes;
use crate::error::Result;
use crate::format::Format;
use crate::position::Position;
use crate::solver::follow::{Follower, unwatched};
use crate::solver::kernel::Kernel;
use crate::solver::lanes::{LANES, Lanes, Rows, lanes, load};
use crate::solver::levels::{Block, fill_by_levels};
use crate::strategy::Sight;
use crate::work::Work;

const FEWEST_TILES_TO_SHARE: usize = 9;

/// Where a known opponent's roll and move lead: its box, whether its turn has ended, and the probability.
type Steps = Vec<(usize, bool, f64)>;

pub(super) struct Duel {
    pub boxes: Boxes,
    opponent: Option<Opponent>,
    /// For each box, the steps of an opponent that looks at nothing else.
    usual_steps: Vec<Steps>,
    /// By their final score and my box, when I play on alone.
    me_alone: Rows,
    /// By my final score, or my final box if the opponent can tell, and their box, when they play on alone.
    them_alone: Rows,
    /// By my box and their box, when they are to roll.
    their_roll: Rows,
}

impl Duel {
    pub fn solve(boxes: Boxes, opponent: Option<Opponent>, work: &mut Work<'_>) -> Result<Self> {
        let [me_alone, them_alone, their_roll] = [Rows::zeroed(0)?, Rows::zeroed(0)?, Rows::zeroed(0)?];
        let mut duel = Self { boxes, opponent, usual_steps: Vec::new(), me_alone, them_alone, their_roll };
        let (count, width) = (duel.boxes.rules.box_count(), duel.width());
        if duel.opponent.as_ref().is_some_and(|opponent| opponent.strategy.sight() == Sight::OwnBox) {
            duel.usual_steps = (0..count).map(|theirs| duel.follow(0, theirs, true)).collect::<Result<_>>()?;
        }
        let share = count >= 1 << FEWEST_TILES_TO_SHARE
            && duel.opponent.as_ref().is_none_or(|it| !it.strategy.is_callback() || !duel.usual_steps.is_empty());
        let alone_share = duel.boxes.by_score.len() as f64 / (2 * (duel.boxes.by_score.len() + count)) as f64;
        duel.me_alone = work.stage(0.0, alone_share, |work| duel.solve_alone(true, share, work))?;
        duel.them_alone = work.stage(alone_share, 2.0 * alone_share, |work| match duel.opponent {
            None => duel.solve_alone(false, share, work),
            Some(_) => duel.follow_alone(share, work),
        })?;
        let mut their_roll = Rows::zeroed(count * width)?;
        work.stage(2.0 * alone_share, 1.0, |work| {
            fill_by_levels(&mut their_roll, width, LANES, share, work, &|rows, finished| duel.fill(rows, finished))
        })?;
        Ok(Self { their_roll, ..duel })
    }

    /// The equity of `seat` in a position before a roll, unless it is one step away from the tables.
    pub fn before_roll(&self, seat: u8, position: &Position) -> Option<f64> {
        let [mine, theirs] = [seat, 1 - seat].map(|seat| self.boxes.index(position.box_of(seat)));
        let (table, row, column) = match (position.player() == seat, position.turns_ended(1 - position.player()) > 0) {
            (true, false) => return None,
            (true, true) => (&self.me_alone, self.boxes.score_place[theirs], mine),
            (false, true) => (&self.them_alone, self.ending(mine), theirs),
            (false, false) => (&self.their_roll, mine, theirs),
        };
        Some(self.row(table, row).as_flattened()[column].abs().min(1.0))
    }

    /// The length of a row.
    fn width(&self) -> usize {
        self.boxes.rules.box_count().div_ceil(LANES)
    }

    fn row<'a>(&self, table: &'a Rows, row: usize) -> &'a [Lanes] {
        &table[row * self.width()..][..self.width()]
    }

    /// The row of `them_alone` for my final box.
    fn ending(&self, mine: usize) -> usize {
        if Opponent::sees_lead_only(self.opponent.as_ref()) { self.boxes.score_place[mine] } else { mine }
    }

    fn position(&self, mine: usize, theirs: usize, i_am_finished: bool) -> Position {
        let them = self.opponent.as_ref().map_or(1, |opponent| 1 - opponent.replier);
        let [mine, theirs] = [mine, theirs].map(|index| self.boxes.rules.tiles().subset(index));
        Position::start(self.boxes.rules, Format::DUEL).in_duel(them, theirs, mine, i_am_finished)
    }

    fn final_cost(&self, mine: usize, theirs: usize) -> f64 {
        let last_turn = self.position(mine, theirs, true);
        -last_turn.after_turn().final_equity(1 - last_turn.player())
    }

    /// A perfect player's turn against each final score, a lane for each.
    fn solve_alone(&self, it_is_me: bool, share: bool, work: &mut Work<'_>) -> Result<Rows> {
        let (ends, width): (Vec<_>, _) =
            (self.boxes.by_score.iter().map(|&open| self.boxes.index(open)).collect(), self.width());
        let sign = if it_is_me { 1.0 } else { -1.0 };
        let cost = |player, finished| {
            if it_is_me { self.final_cost(player, finished) } else { -self.final_cost(finished, player) }
        };
        let mut table = Rows::zeroed(ends.len() * width)?;
        work.for_each(share, &mut table.chunks_mut(LANES * width).zip(ends.chunks(LANES)), &|(rows, finished)| {
            let by_lane = |&end: &usize| lanes(|lane| finished.get(lane).map_or(0.0, |&finished| cost(end, finished)));
            let mut costs = Rows::zeroed(width * LANES)?;
            self.boxes.sweep(&ends.iter().map(by_lane).collect::<Vec<_>>(), None, &mut costs);
            rows.chunks_mut(width).enumerate().for_each(|(lane, row)| copy_lane(&costs, lane, sign, row));
            Ok(())
        })?;
        Ok(table)
    }

    /// The known opponent's turn against each way that mine can have ended.
    fn follow_alone(&self, share: bool, work: &mut Work<'_>) -> Result<Rows> {
        let count = self.boxes.rules.box_count();
        let mut ends = vec![0; self.ending(count - 1) + 1];
        (0..count).for_each(|mine| ends[self.ending(mine)] = mine);
        let mut table = Rows::zeroed(ends.len() * self.width())?;
        work.for_each(share, &mut table.chunks_mut(self.width()).zip(ends), &|(row, mine)| {
            let row = row.as_flattened_mut();
            row[0] = self.final_cost(mine, 0);
            for theirs in 1..count {
                let cost = |next, ended| if ended { self.final_cost(mine, next) } else { row[next] };
                row[theirs] = mean(&self.steps(mine, theirs, true)?, cost);
            }
            Ok(())
        })?;
        Ok(table)
    }

    fn follow(&self, mine: usize, theirs: usize, i_am_finished: bool) -> Result<Steps> {
        let mut steps = Vec::new();
        if let Some(opponent) = self.opponent.as_ref().filter(|_| theirs > 0) {
            let follower = Follower { strategy: &*opponent.strategy, odds: &self.boxes.odds };
            follower.branches(&self.position(mine, theirs, i_am_finished), 1.0, &mut unwatched, &mut |branch| {
                steps.push((self.boxes.index(branch.open), branch.turn_ended, branch.probability));
            })?;
        }
        Ok(steps)
    }

    fn steps(&self, mine: usize, theirs: usize, i_am_finished: bool) -> Result<Cow<'_, [(usize, bool, f64)]>> {
        match self.usual_steps.get(theirs) {
            Some(steps) => Ok(steps.into()),
            None => self.follow(mine, theirs, i_am_finished).map(Cow::from),
        }
    }

    /// Solves up to eight rows whose boxes have equally many tiles.
    fn fill(&self, rows: &mut [Block<'_>], finished: &[&[Lanes]]) -> Result<()> {
        if let [(0, row)] = rows {
            row.copy_from_slice(self.row(&self.them_alone, 0));
            return Ok(());
        }
        // By their box and then by mine, since their choice is made with a lane for each of my boxes.
        let mut my_roll = Rows::zeroed(self.width() * LANES)?;
        let mut they_end = vec![[0.0; LANES]; self.boxes.by_score.len()];
        for (lane, &(mine, _)) in rows.iter().enumerate() {
            dispatch!(self.boxes.level, simd => self.solve_my_roll(simd, mine, finished, lane, &mut my_roll));
            for (score, costs) in they_end.iter_mut().enumerate() {
                costs[lane] = -self.row(&self.me_alone, score).as_flattened()[mine];
            }
        }
        if self.opponent.is_none() {
            my_roll[0] = they_end[0];
            let mut costs = Rows::zeroed(my_roll.len())?;
            self.boxes.sweep(&they_end, Some(&my_roll), &mut costs);
            rows.iter_mut().enumerate().for_each(|(lane, (_, row))| copy_lane(&costs, lane, -1.0, row));
            return Ok(());
        }
        for (lane, (mine, row)) in rows.iter_mut().enumerate() {
            let cost =
                |next: usize, ended| -if ended { they_end[self.boxes.score_place[next]] } else { my_roll[next] }[lane];
            for theirs in 1..self.boxes.rules.box_count() {
                row.as_flattened_mut()[theirs] = mean(&self.steps(*mine, theirs, false)?, cost);
            }
        }
        Ok(())
    }

    /// Writes my equity before my roll, against each of their boxes, into one lane of `equities`.
    #[inline(always)]
    fn solve_my_roll<S: Simd>(&self, simd: S, mine: usize, finished: &[&[Lanes]], lane: usize, equities: &mut [Lanes]) {
        let mut kernel = Kernel::new(simd, &self.boxes.rules, &self.boxes.odds);
        let moves: Vec<_> =
            self.boxes.edges.legal(mine, None).map(|edge| (edge, finished[mine ^ edge.tiles as usize])).collect();
        let (blocked, choice) = (self.row(&self.them_alone, self.ending(mine)), self.boxes.dice_choice(mine));
        for (chunk, (blocked, equities)) in blocked.iter().zip(equities.as_chunks_mut::<LANES>().0).enumerate() {
            kernel.clear();
            for &(edge, after) in &moves {
                kernel.offer(edge, load(simd, &after[chunk]));
            }
            let blocked = load(simd, blocked);
            let solved: Lanes = (-kernel.expect(kernel.head(0, blocked), blocked, choice.as_ref())).into();
            for (slot, equity) in equities.iter_mut().zip(solved) {
                slot[lane % LANES] = equity;
            }
        }
    }
}

fn mean(steps: &[(usize, bool, f64)], cost: impl Fn(usize, bool) -> f64) -> f64 {
    steps.iter().map(|&(next, ended, probability)| probability * cost(next, ended)).sum()
}

fn copy_lane(from: &[Lanes], lane: usize, sign: f64, row: &mut [Lanes]) {
    row.as_flattened_mut().iter_mut().zip(from).for_each(|(slot, costs)| *slot = sign * costs[lane % LANES]);
}

//! The duel, from the side of one player, "me".
//!
//! The table has a row for each of my boxes, with my share against each of theirs when they are to roll. My share
//! when I am to roll needs only rows with fewer tiles, and theirs needs only that: so rows are solved in two steps,
//! and only the second is kept. Between perfect players, both seats can be "me".
//!
//! Every table holds my share negated, the cost that I minimise.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::Opponent;
use super::boxes::Boxes;
use crate::base::error::Result;
use crate::base::work::Work;
use crate::game::format::Format;
use crate::game::format::standing::Detail;
use crate::game::format::turn::{Seats, Turn};
use crate::game::position::Position;
use crate::model::{Model, SHUT};
use crate::policy::costs::{Costs, Spacing, Store};
use crate::policy::plan::Plan;
use crate::policy::strategy::Strategy;
use crate::solve::lanes::{LANES, LaneTable, Lanes, lanes, load};
use crate::solve::waves::{Block, fill_in_waves};

const FEWEST_TILES_TO_SHARE: usize = 9;

pub(super) struct Duel {
    pub boxes: Boxes,
    start: Position,
    opponent: Option<Opponent>,
    /// By their final score and my box, when I play on alone.
    me_alone: LaneTable,
    /// By my final score, or my final box if the opponent can tell, and their box, when they play on alone.
    them_alone: LaneTable,
    /// By my box and their box, when they are to roll.
    their_roll: LaneTable,
}

impl Duel {
    pub fn solve(boxes: Boxes, format: Format, opponent: Option<Opponent>, work: &mut Work<'_>) -> Result<Self> {
        // Each table is solved from those before it, so they start empty.
        let [me_alone, them_alone, their_roll] = [LaneTable::zeroed(0)?, LaneTable::zeroed(0)?, LaneTable::zeroed(0)?];
        let (model, start) = (boxes.model.clone(), Position::start(*boxes.model.rules(), format));
        let mut duel = Self { boxes, start, opponent: opponent.clone(), me_alone, them_alone, their_roll };
        let known = opponent.as_ref().map(|opponent| &*opponent.strategy);
        let in_parallel = model.box_count() >= 1 << FEWEST_TILES_TO_SHARE && !known.is_some_and(Strategy::is_callback);
        let scores = duel.boxes.by_score.examples.len();
        let part_alone = scores as f64 / (2 * (scores + model.box_count())) as f64;
        duel.me_alone = work.stage(0.0, part_alone, |work| duel.solve_alone(true, in_parallel, work))?;
        duel.them_alone = work.stage(part_alone, 2.0 * part_alone, |work| match known {
            None => duel.solve_alone(false, in_parallel, work),
            Some(known) => duel.follow_alone(known, in_parallel, work),
        })?;
        let mut their_roll = LaneTable::zeroed(model.box_count() * duel.width())?;
        work.stage(2.0 * part_alone, 1.0, |work| {
            let fill = |rows: &mut [Block<'_>], finished: &[&[Lanes]]| duel.fill(known, rows, finished);
            fill_in_waves(
                &mut their_roll,
                duel.width(),
                LANES,
                &|open| model.tiles(open).len(),
                in_parallel,
                work,
                &fill,
            )
        })?;
        Ok(Self { their_roll, ..duel })
    }

    /// The share of `seat` in a position before a roll. No table keeps that for its own roll while both play.
    pub fn before_roll(&self, seat: u8, position: &Position) -> Option<f64> {
        let [mine, theirs] = [seat, 1 - seat].map(|seat| self.boxes.model.number(position.box_of(seat)));
        let (table, row, column) = match (position.player() == seat, position.turns_ended(1 - position.player()) > 0) {
            (true, false) => return None,
            (true, true) => (&self.me_alone, self.boxes.by_score.ranks[theirs], mine),
            (false, true) => (&self.them_alone, self.ending(mine), theirs),
            (false, false) => (&self.their_roll, mine, theirs),
        };
        Some(self.row(table, row).as_flattened()[column].abs().min(1.0))
    }

    /// What each box that a move leads to costs the mover, who must be one that the solver plays for.
    #[inline]
    pub fn costs(&self, situation: &Position) -> Costs<'_> {
        let (them, row_length) = (1 - situation.player(), self.width() * LANES);
        let theirs = self.boxes.model.number(situation.box_of(them));
        let (table, first, stride) = match situation.turns_ended(them) {
            0 => (&self.their_roll, theirs, row_length),
            _ => (&self.me_alone, self.boxes.by_score.ranks[theirs] * row_length, 1),
        };
        Costs { least: -1.0, ..Costs::new(Store::Borrowed(table.as_ref()), Spacing::by_box(first, stride)) }
    }

    /// The length of a row. With one line to spare, the entries of a column do not crowd into one set of the cache.
    fn width(&self) -> usize {
        self.boxes.model.box_count() / LANES + 1
    }

    fn row<'a>(&self, table: &'a LaneTable, row: usize) -> &'a [Lanes] {
        &table[row * self.width()..][..self.width()]
    }

    /// The row of `them_alone` for my final box: by its score, unless the opponent can tell boxes with one score apart.
    fn ending(&self, mine: usize) -> usize {
        if Opponent::detail(self.opponent.as_ref()) < Detail::Totals { self.boxes.by_score.ranks[mine] } else { mine }
    }

    fn them(&self) -> u8 {
        self.opponent.as_ref().map_or(1, |opponent| 1 - opponent.replier)
    }

    /// How the known opponent plays against my box.
    fn their_plan<'a>(&'a self, known: &'a dyn Strategy, mine: usize, i_am_finished: bool) -> Result<Plan<'a>> {
        let model = &self.boxes.model;
        Plan::new(model, known, self.start.facing(self.them(), model.tiles(mine), i_am_finished))
    }

    /// My share, negated, of a duel that ends with these boxes.
    fn final_cost(&self, mine: usize, theirs: usize) -> f64 {
        -winners_of_duel(&self.boxes.model, self.start.format(), [mine, theirs]).share_of(0)
    }

    /// Solves the rest of a perfect player's turn, mine or theirs, against each final score of the other.
    fn solve_alone(&self, it_is_me: bool, in_parallel: bool, work: &mut Work<'_>) -> Result<LaneTable> {
        let (ends, width) = (&self.boxes.by_score.examples, self.width());
        let sign = if it_is_me { 1.0 } else { -1.0 };
        let cost = |player, finished| {
            if it_is_me { self.final_cost(player, finished) } else { -self.final_cost(finished, player) }
        };
        let mut table = LaneTable::zeroed(ends.len() * width)?;
        work.for_each(in_parallel, &mut table.chunks_mut(LANES * width).zip(ends.chunks(LANES)), &|(
            rows,
            finished,
        )| {
            let by_lane = |&end: &usize| lanes(|lane| finished.get(lane).map_or(0.0, |&finished| cost(end, finished)));
            let mut costs = LaneTable::zeroed(width * LANES)?;
            self.boxes.sweep(&ends.iter().map(by_lane).collect::<Vec<_>>(), None, &mut costs);
            rows.chunks_mut(width).enumerate().for_each(|(lane, row)| copy_lane(&costs, lane, sign, row));
            Ok(())
        })?;
        Ok(table)
    }

    /// The known opponent's turn against each way that mine can have ended.
    fn follow_alone(&self, known: &dyn Strategy, in_parallel: bool, work: &mut Work<'_>) -> Result<LaneTable> {
        let model = &self.boxes.model;
        let mut ends = vec![SHUT; self.ending(model.full()) + 1];
        (0..model.box_count()).for_each(|mine| ends[self.ending(mine)] = mine);
        let mut table = LaneTable::zeroed(ends.len() * self.width())?;
        work.for_each(in_parallel, &mut table.chunks_mut(self.width()).zip(ends), &|(row, mine)| {
            let (row, plan) = (row.as_flattened_mut(), self.their_plan(known, mine, true)?);
            row[SHUT] = self.final_cost(mine, SHUT);
            for theirs in SHUT + 1..model.box_count() {
                row[theirs] = mean_over_roll(&plan, theirs, |next| row[next], self.final_cost(mine, theirs))?;
            }
            Ok(())
        })?;
        Ok(table)
    }

    /// Solves up to eight rows of `their_roll` whose boxes have equally many tiles, from the rows with fewer.
    fn fill(&self, known: Option<&dyn Strategy>, rows: &mut [Block<'_>], finished: &[&[Lanes]]) -> Result<()> {
        if let [(SHUT, row)] = rows {
            row.copy_from_slice(self.row(&self.them_alone, SHUT));
            return Ok(());
        }
        // By their box and then by mine, since their choice is made with a lane for each of my boxes.
        let mut my_roll = LaneTable::zeroed(self.width() * LANES)?;
        let mut they_end = vec![[0.0; LANES]; self.boxes.by_score.examples.len()];
        for (lane, &(mine, _)) in rows.iter().enumerate() {
            dispatch!(self.boxes.instructions, simd => self.solve_my_roll(simd, mine, finished, lane, &mut my_roll));
            for (score, costs) in they_end.iter_mut().enumerate() {
                costs[lane] = -self.row(&self.me_alone, score).as_flattened()[mine];
            }
        }
        my_roll[SHUT] = they_end[0];
        let Some(known) = known else {
            let mut costs = LaneTable::zeroed(my_roll.len())?;
            self.boxes.sweep(&they_end, Some(&my_roll), &mut costs);
            rows.iter_mut().enumerate().for_each(|(lane, (_, row))| copy_lane(&costs, lane, -1.0, row));
            return Ok(());
        };
        let my_roll = &my_roll[..];
        for (lane, (mine, row)) in rows.iter_mut().enumerate() {
            let plan = self.their_plan(known, *mine, false)?;
            for theirs in SHUT + 1..self.boxes.model.box_count() {
                let after_block = -they_end[self.boxes.by_score.ranks[theirs]][lane];
                row.as_flattened_mut()[theirs] =
                    mean_over_roll(&plan, theirs, |next| -my_roll[next][lane], after_block)?;
            }
        }
        Ok(())
    }

    /// Writes my share before my roll, against each of their boxes, into one lane of `shares`.
    #[inline(always)]
    fn solve_my_roll<S: Simd>(&self, simd: S, mine: usize, finished: &[&[Lanes]], lane: usize, shares: &mut [Lanes]) {
        let mut kernel = self.boxes.kernel(simd);
        let moves: Vec<_> =
            self.boxes.edges.legal(mine, None).map(|edge| (edge, finished[mine - edge.tiles as usize])).collect();
        let (blocked, choice) = (self.row(&self.them_alone, self.ending(mine)), self.boxes.dice_choice(mine));
        for (chunk, (blocked, shares)) in blocked.iter().zip(shares.as_chunks_mut::<LANES>().0).enumerate() {
            kernel.clear();
            for &(edge, after) in &moves {
                kernel.offer(edge, load(simd, &after[chunk]));
            }
            let blocked = load(simd, blocked);
            let solved: Lanes = (-kernel.expect(kernel.head(0, blocked), blocked, choice.as_ref())).into();
            for (slot, share) in shares.iter_mut().zip(solved) {
                slot[lane % LANES] = share;
            }
        }
    }
}

/// The seats that win a duel of two which ends with these boxes.
pub(crate) fn winners_of_duel(model: &Model, format: Format, boxes: [usize; 2]) -> Seats {
    let totals = std::array::from_fn(|seat| boxes.get(seat).map_or(0, |&open| model.score(open)));
    format.winners(Turn::FIRST.over(), false, &totals)
}

/// The mean cost over one roll of a known player, given that after each of its moves and after a block.
fn mean_over_roll(plan: &Plan<'_>, open: usize, after_move: impl Fn(usize) -> f64, after_block: f64) -> Result<f64> {
    let mut mean = 0.0;
    let cost_after = |next| if next == open { after_block } else { after_move(next) };
    plan.step_to(open, 1.0, |next, chance| mean += chance * cost_after(next)).map(|()| mean)
}

/// Lays one lane of a table out as a row, times `sign`.
fn copy_lane(from: &[Lanes], lane: usize, sign: f64, row: &mut [Lanes]) {
    row.as_flattened_mut().iter_mut().zip(from).for_each(|(slot, costs)| *slot = sign * costs[lane % LANES]);
}

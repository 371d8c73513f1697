//! The duel, from the side of one player, "me".
//!
//! The table has a row for each of my boxes, with my equity against each of theirs when they are to roll. My equity
//! when I am to roll needs only rows with fewer tiles, and theirs needs only that: so rows are solved in two steps,
//! and only the second is kept. Between perfect players, both seats can be "me".
//!
//! Every table holds my equity negated, the cost that I minimise.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::Opponent;
use super::boxes::Boxes;
use crate::costs::{Costs, Floor, Table};
use crate::error::Result;
use crate::flow::Detail;
use crate::format::Format;
use crate::forward::{Follower, winners_by_boxes};
use crate::graph::SHUT;
use crate::position::Position;
use crate::solver::lanes::{LANES, LaneTable, Lanes, lanes, load};
use crate::solver::waves::{Block, fill_in_waves};
use crate::strategy::Sight;
use crate::work::Work;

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
        let [me_alone, them_alone, their_roll] = [LaneTable::zeroed(0)?, LaneTable::zeroed(0)?, LaneTable::zeroed(0)?];
        let (graph, start) = (boxes.graph.clone(), Position::start(*boxes.graph.rules(), format));
        let mut duel = Self { boxes, start, opponent: opponent.clone(), me_alone, them_alone, their_roll };
        let known = opponent.as_ref().map(|opponent| &*opponent.strategy);
        let follower = known.map(|strategy| Follower::new(&graph, strategy));
        // One that looks at its own box only is asked here, on the calling thread, once and for all.
        let is_blind = known.is_some_and(|strategy| strategy.sight() == Sight::OwnBox);
        for theirs in (SHUT + 1..graph.len()).filter(|_| is_blind) {
            follower.iter().try_for_each(|it| duel.follow(it, SHUT, theirs, true, |_| 0.0, 0.0).map(drop))?;
        }
        let share = graph.len() >= 1 << FEWEST_TILES_TO_SHARE && (is_blind || known.is_none_or(|it| !it.is_callback()));
        let scores = duel.boxes.by_score.examples.len();
        let part_alone = scores as f64 / (2 * (scores + graph.len())) as f64;
        duel.me_alone = work.stage(0.0, part_alone, |work| duel.solve_alone(true, share, work))?;
        duel.them_alone = work.stage(part_alone, 2.0 * part_alone, |work| match &follower {
            None => duel.solve_alone(false, share, work),
            Some(follower) => duel.follow_alone(follower, share, work),
        })?;
        let mut their_roll = LaneTable::zeroed(graph.len() * duel.width())?;
        work.stage(2.0 * part_alone, 1.0, |work| {
            let fill = |rows: &mut [Block<'_>], finished: &[&[Lanes]]| duel.fill(follower.as_ref(), rows, finished);
            fill_in_waves(&mut their_roll, duel.width(), LANES, &|open| graph.tiles(open).len(), share, work, &fill)
        })?;
        Ok(Self { their_roll, ..duel })
    }

    /// The equity of `seat` in a position before a roll, unless it is one step away from the tables.
    pub fn before_roll(&self, seat: u8, position: &Position) -> Option<f64> {
        let [mine, theirs] = [seat, 1 - seat].map(|seat| self.boxes.graph.number(position.box_of(seat)));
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
        let theirs = self.boxes.graph.number(situation.box_of(them));
        let (table, first, stride) = match situation.turns_ended(them) {
            0 => (&self.their_roll, theirs, row_length),
            _ => (&self.me_alone, self.boxes.by_score.ranks[theirs] * row_length, 1),
        };
        Costs { floor: Floor(-1.0), ..Costs::by_box(Table::Borrowed(table.as_ref()), first, stride) }
    }

    /// The length of a row. With one line to spare, the entries of a column do not crowd into one set of the cache.
    fn width(&self) -> usize {
        self.boxes.graph.len() / LANES + 1
    }

    fn row<'a>(&self, table: &'a LaneTable, row: usize) -> &'a [Lanes] {
        &table[row * self.width()..][..self.width()]
    }

    /// The row of `them_alone` for my final box.
    fn ending(&self, mine: usize) -> usize {
        if Opponent::detail(self.opponent.as_ref()) < Detail::Totals { self.boxes.by_score.ranks[mine] } else { mine }
    }

    fn them(&self) -> u8 {
        self.opponent.as_ref().map_or(1, |opponent| 1 - opponent.replier)
    }

    /// They are to roll.
    fn position(&self, mine: usize, theirs: usize, i_am_finished: bool) -> Position {
        let (them, graph) = (self.them(), &self.boxes.graph);
        self.start.facing(them, graph.tiles(mine), i_am_finished).with_open(graph.tiles(theirs))
    }

    fn final_cost(&self, mine: usize, theirs: usize) -> f64 {
        let them = self.them();
        -winners_by_boxes(&self.boxes.graph, self.start.flow(), them, theirs, mine).share_of(1 - them)
    }

    /// A perfect player's turn against each final score, a lane for each.
    fn solve_alone(&self, it_is_me: bool, share: bool, work: &mut Work<'_>) -> Result<LaneTable> {
        let (ends, width) = (&self.boxes.by_score.examples, self.width());
        let sign = if it_is_me { 1.0 } else { -1.0 };
        let cost = |player, finished| {
            if it_is_me { self.final_cost(player, finished) } else { -self.final_cost(finished, player) }
        };
        let mut table = LaneTable::zeroed(ends.len() * width)?;
        work.for_each(share, &mut table.chunks_mut(LANES * width).zip(ends.chunks(LANES)), &|(rows, finished)| {
            let by_lane = |&end: &usize| lanes(|lane| finished.get(lane).map_or(0.0, |&finished| cost(end, finished)));
            let mut costs = LaneTable::zeroed(width * LANES)?;
            self.boxes.sweep(&ends.iter().map(by_lane).collect::<Vec<_>>(), None, &mut costs);
            rows.chunks_mut(width).enumerate().for_each(|(lane, row)| copy_lane(&costs, lane, sign, row));
            Ok(())
        })?;
        Ok(table)
    }

    /// The known opponent's turn against each way that mine can have ended.
    fn follow_alone(&self, follower: &Follower<'_>, share: bool, work: &mut Work<'_>) -> Result<LaneTable> {
        let graph = &self.boxes.graph;
        let mut ends = vec![SHUT; self.ending(graph.full()) + 1];
        (0..graph.len()).for_each(|mine| ends[self.ending(mine)] = mine);
        let mut table = LaneTable::zeroed(ends.len() * self.width())?;
        work.for_each(share, &mut table.chunks_mut(self.width()).zip(ends), &|(row, mine)| {
            let row = row.as_flattened_mut();
            row[SHUT] = self.final_cost(mine, SHUT);
            for theirs in SHUT + 1..graph.len() {
                row[theirs] =
                    self.follow(follower, mine, theirs, true, |next| row[next], self.final_cost(mine, theirs))?;
            }
            Ok(())
        })?;
        Ok(table)
    }

    /// The mean cost over one roll of the known opponent, given that after each of its moves and after a block.
    #[inline]
    fn follow(
        &self,
        follower: &Follower<'_>,
        mine: usize,
        theirs: usize,
        i_am_finished: bool,
        after_move: impl Fn(usize) -> f64,
        after_block: f64,
    ) -> Result<f64> {
        let (situation, mut mean) = (|| self.position(mine, theirs, i_am_finished), 0.0);
        let blocked = follower.step(theirs, situation, |next, chance| mean += chance * after_move(next))?;
        Ok(mean + blocked * after_block)
    }

    /// Solves up to eight rows whose boxes have equally many tiles.
    fn fill(&self, follower: Option<&Follower<'_>>, rows: &mut [Block<'_>], finished: &[&[Lanes]]) -> Result<()> {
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
        let Some(follower) = follower else {
            let mut costs = LaneTable::zeroed(my_roll.len())?;
            self.boxes.sweep(&they_end, Some(&my_roll), &mut costs);
            rows.iter_mut().enumerate().for_each(|(lane, (_, row))| copy_lane(&costs, lane, -1.0, row));
            return Ok(());
        };
        let my_roll = &my_roll[..];
        for (lane, (mine, row)) in rows.iter_mut().enumerate() {
            for theirs in SHUT + 1..self.boxes.graph.len() {
                let after_block = -they_end[self.boxes.by_score.ranks[theirs]][lane];
                row.as_flattened_mut()[theirs] =
                    self.follow(follower, *mine, theirs, false, |next| -my_roll[next][lane], after_block)?;
            }
        }
        Ok(())
    }

    /// Writes my equity before my roll, against each of their boxes, into one lane of `equities`.
    #[inline(always)]
    fn solve_my_roll<S: Simd>(&self, simd: S, mine: usize, finished: &[&[Lanes]], lane: usize, equities: &mut [Lanes]) {
        let mut kernel = self.boxes.kernel(simd);
        let moves: Vec<_> =
            self.boxes.edges.legal(mine, None).map(|edge| (edge, finished[mine - edge.tiles as usize])).collect();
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

fn copy_lane(from: &[Lanes], lane: usize, sign: f64, row: &mut [Lanes]) {
    row.as_flattened_mut().iter_mut().zip(from).for_each(|(slot, costs)| *slot = sign * costs[lane % LANES]);
}

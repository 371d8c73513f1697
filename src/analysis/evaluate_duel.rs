//! The forward pass through a match in which the dice pass after every roll.

use crate::base::error::Result;
use crate::base::memory;
use crate::base::work::Work;
use crate::game::format::turn::Seats;
use crate::game::position::Position;
use crate::model::{ByScore, Model, SHUT};
use crate::policy::plan::Plan;
use crate::policy::strategy::{Sight, Strategy};
use crate::solve::matches::duel::winners_of_duel;

/// The part of the progress that goes to the time in which both players are in play.
const PART_TOGETHER: f64 = 0.8;

/// Is told the winners of each way that the match can end, with its chance.
pub(super) type Count<'a> = dyn FnMut(Seats, f64) + 'a;

/// Goes through the boxes of seat 0 from the full one down, and for each through those of seat 1.
pub(super) fn follow_duel(
    model: &Model,
    from: &Position,
    seats: [&dyn Strategy; 2],
    count: &mut Count<'_>,
    work: &mut Work<'_>,
) -> Result<()> {
    let (start, by_score) = (&Position::start(*model.rules(), from.format()), model.by_score());
    let [mut first_alone, mut second_alone] =
        [0, 1].map(|seat| Alone::new(model, &by_score, seat, seats[usize::from(seat)]));
    // A player who sees only its own box answers alike against every other, so one table serves for all.
    let tabulate = |strategy: &dyn Strategy| {
        (strategy.sight() == Sight::OwnBox)
            .then(|| Plan::new(model, strategy, *start)?.tabulate(&mut Work::new()))
            .transpose()
    };
    let tables = [tabulate(seats[0])?, tabulate(seats[1])?];
    let plan_against = |seat: u8, other| {
        let (strategy, situation) = (seats[usize::from(seat)], start.facing(seat, model.tiles(other), false));
        match &tables[usize::from(seat)] {
            Some(table) => Ok(Plan::by_table(model, strategy, situation, table)),
            None => Plan::new(model, strategy, situation),
        }
    };
    let mut plans_of_first: Vec<_> = (0..model.box_count()).map(|_| None).collect();

    // By the box of seat 0 and then that of seat 1. A row is made when play first gets there, and dropped once it is done.
    let mut second_to_roll = vec![Vec::new(); model.box_count()];
    let mut first_to_roll = memory::zeroed(model.box_count())?;
    let mut first_opens = Vec::new();
    for (position, chance) in before_next_roll(from, seats[usize::from(from.player())])? {
        let [first, second] = [0, 1].map(|seat| model.number(position.box_of(seat)));
        match (position.player(), position.turn().skipped == Seats::NONE) {
            _ if position.is_over() => count(position.winning_seats(), chance),
            (0, true) => first_opens.push((first, second, chance)),
            (0, false) => first_alone.add(second, first, chance)?,
            (_, true) => {
                make_row(&mut second_to_roll[first], model).map(|()| second_to_roll[first][second] += chance)?
            }
            (_, false) => second_alone.add(first, second, chance)?,
        }
    }
    for first in (SHUT + 1..model.box_count()).rev() {
        let plan = plan_against(1, first)?;
        for (second, chance) in reached(&second_to_roll[first]) {
            plan.step_to(second, chance, |next, chance| first_to_roll[next] += chance)?;
            // Boxes come in rising order and moves lead down, so this entry holds only the rolls that blocked.
            first_alone.add(second, first, std::mem::take(&mut first_to_roll[second]))?;
        }
        first_alone.add(SHUT, first, std::mem::take(&mut first_to_roll[SHUT]))?;
        first_opens.iter().filter(|it| it.0 == first).for_each(|&(_, second, chance)| first_to_roll[second] += chance);
        // The row of this box now takes the rolls of seat 0 that block.
        second_to_roll[first].fill(0.0);
        if reached(&first_to_roll).next().is_some() {
            for next in model.outcomes(first).flat_map(|outcome| model.next_boxes(first, outcome)).chain([first]) {
                make_row(&mut second_to_roll[next], model)?;
            }
        }
        for (second, chance) in reached(&first_to_roll) {
            let plan = match &mut plans_of_first[second] {
                Some(plan) => plan,
                unknown => unknown.insert(plan_against(0, second)?),
            };
            plan.step_to(first, chance, |next, chance| second_to_roll[next][second] += chance)?;
        }
        let blocked = std::mem::take(&mut second_to_roll[first]);
        reached(&blocked).try_for_each(|(second, chance)| second_alone.add(first, second, chance))?;
        first_to_roll.fill(0.0);
        work.report(PART_TOGETHER * (1.0 - first as f64 / model.box_count() as f64))?;
    }
    reached(&second_to_roll[SHUT]).try_for_each(|(second, chance)| second_alone.add(SHUT, second, chance))?;

    let halfway = (PART_TOGETHER + 1.0) / 2.0;
    work.stage(PART_TOGETHER, halfway, |work| first_alone.play_out(start, count, work))?;
    work.stage(halfway, 1.0, |work| second_alone.play_out(start, count, work))
}

/// The position itself or, if a roll waits there, each that the `mover` may answer it with, and how likely that is.
fn before_next_roll(position: &Position, mover: &dyn Strategy) -> Result<Vec<(Position, f64)>> {
    if position.faces().is_none() {
        return Ok(vec![(*position, 1.0)]);
    }
    let policy = position.ask_for_good(mover)?;
    Ok(policy.actions().iter().map(|&(action, chance)| (position.after_shut(action.tiles()), chance)).collect())
}

/// Each box that has a chance, with it.
fn reached(chances: &[f64]) -> impl Iterator<Item = (usize, f64)> {
    chances.iter().copied().enumerate().filter(|&(_, chance)| chance > 0.0)
}

fn make_row(row: &mut Vec<f64>, model: &Model) -> Result<()> {
    if row.is_empty() {
        *row = memory::zeroed(model.box_count())?;
    }
    Ok(())
}

/// The games in which one player goes on alone.
struct Alone<'a> {
    model: &'a Model,
    seat: u8,
    strategy: &'a dyn Strategy,
    /// The rank of each box's score, unless the player tells apart final boxes with the same score.
    ranks: Option<&'a [usize]>,
    /// For each end of its rival that it tells apart: one such box, and the chance of each box of its own.
    rows: Vec<(usize, Vec<f64>)>,
}

impl<'a> Alone<'a> {
    fn new(model: &'a Model, by_score: &'a ByScore, seat: u8, strategy: &'a dyn Strategy) -> Self {
        let ranks = (strategy.sight() < Sight::Everything).then_some(&by_score.ranks[..]);
        let ends = if ranks.is_some() { by_score.examples.len() } else { model.box_count() };
        Self { model, seat, strategy, ranks, rows: vec![(SHUT, Vec::new()); ends] }
    }

    #[inline]
    fn add(&mut self, rivals_end: usize, open: usize, chance: f64) -> Result<()> {
        if chance > 0.0 {
            let (example, row) = &mut self.rows[self.ranks.map_or(rivals_end, |ranks| ranks[rivals_end])];
            make_row(row, self.model)?;
            (*example, row[open]) = (rivals_end, row[open] + chance);
        }
        Ok(())
    }

    fn play_out(self, start: &Position, count: &mut Count<'_>, work: &mut Work<'_>) -> Result<()> {
        let ends = self.rows.len();
        for (done, (rivals_end, mut chances)) in
            self.rows.into_iter().enumerate().filter(|(_, (_, row))| !row.is_empty())
        {
            let plan =
                Plan::new(self.model, self.strategy, start.facing(self.seat, self.model.tiles(rivals_end), true))?;
            work.part(done, ends, |work| plan.play_out(&mut chances, |_| {}, work))?;
            for (open, chance) in reached(&chances) {
                let boxes = if self.seat == 0 { [open, rivals_end] } else { [rivals_end, open] };
                count(winners_of_duel(self.model, start.format(), boxes), chance);
            }
        }
        work.report(1.0)
    }
}

//! The scalar backward step, over the model. It serves any rules.

use std::convert::Infallible;

use super::kernel::NO_MOVE;
use crate::base::error::Result;
use crate::base::work::Work;
use crate::game::tiles::Tiles;
use crate::model::phase::PhaseNumber;
use crate::model::{Model, SHUT};

/// The expected cost of rolling so many `dice` with a box, given the `cost` of each next box and that of a block.
#[inline]
pub(super) fn mean_after_roll(model: &Model, open: usize, dice: u8, cost: impl Fn(usize) -> f64, blocked: f64) -> f64 {
    let Ok(mean) = model.odds().mean(dice, |outcome, _| {
        let best = model.legal(open, PhaseNumber::rolled(outcome)).fold_boxes(NO_MOVE, |best, next| {
            let cost = cost(next);
            if cost < best { cost } else { best }
        });
        Ok::<_, Infallible>(if best == NO_MOVE { blocked } else { best })
    });
    mean
}

/// Fills in the lowest expected cost of each box, in the order of their numbers.
pub(super) fn sweep(
    model: &Model,
    final_cost: &dyn Fn(Tiles) -> f64,
    costs: &mut [f64],
    work: &mut Work<'_>,
) -> Result<()> {
    costs[SHUT] = final_cost(Tiles::NONE);
    for open in SHUT + 1..model.box_count() {
        let blocked = final_cost(model.tiles(open));
        let mean = |&dice: &u8| mean_after_roll(model, open, dice, |next| costs[next], blocked);
        costs[open] = model.dice(open).iter().map(mean).fold(NO_MOVE, f64::min);
        work.report_now_and_then(open, model.box_count())?;
    }
    work.report(1.0)
}

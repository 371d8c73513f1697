//! One roll of many games at once, by vector code.

use fearless_simd::dispatch;

use super::queues::SIDE_BY_SIDE;
use super::setting::Setting;
use crate::game::stream::Stream;

/// The dice of some games, and what they show.
#[derive(Clone, Debug)]
#[repr(align(64))]
pub(super) struct Throws {
    pub dice: [Stream; SIDE_BY_SIDE],
    pub cells: [u32; SIDE_BY_SIDE],
}

impl Throws {
    pub const fn new() -> Self {
        Self { dice: [Stream(0); _], cells: [0; _] }
    }

    /// Works out the cell of the roll with this number, for the first `count` of the dice.
    pub fn throw(&mut self, setting: &Setting, count: usize, roll: u32) {
        let (cell_count, count) = (setting.model.cell_count(), count.next_multiple_of(16).min(SIDE_BY_SIDE));
        let Self { dice, cells } = self;
        dispatch!(setting.instructions, _simd => for (cell, dice) in cells[..count].iter_mut().zip(dice.iter()) {
            *cell = dice.below_in_lanes(roll.into(), cell_count);
        });
    }
}

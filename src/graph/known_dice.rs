//! The dice that each box may roll, noted when the rules first tell. With two rows they take long to work that out.

use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use crate::rules::one_die_and_all;

const UNKNOWN: u8 = 0;
const ONE_DIE: u8 = 0b01;
const ALL_DICE: u8 = 0b10;

/// By box.
#[derive(Clone, Debug)]
pub(super) struct KnownDice(Arc<[AtomicU8]>);

impl KnownDice {
    pub fn new(boxes: usize) -> Self {
        Self((0..boxes).map(|_| UNKNOWN.into()).collect())
    }

    /// The numbers of dice for a box, out of `dice`.
    #[inline(always)]
    pub fn get_or(&self, open: usize, dice: u8, by_rules: impl Fn() -> &'static [u8]) -> &'static [u8] {
        let known = &self.0[open];
        match known.load(Relaxed) {
            UNKNOWN => {
                let options = by_rules();
                known.store(options.iter().map(|&it| if it == dice { ALL_DICE } else { ONE_DIE }).sum(), Relaxed);
                options
            }
            ONE_DIE => &one_die_and_all(dice)[..1],
            ALL_DICE => &one_die_and_all(dice)[1..],
            _ => one_die_and_all(dice),
        }
    }
}

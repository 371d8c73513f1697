//! Legal moves from bit masks, for rules under which a move is legal wherever its tiles are open, the full box aside.
//!
//! A box's number is cut into groups of four bits. Each value of each group rules out the candidates that need one of
//! its shut tiles, and what no group rules out is legal.

use std::ops::Range;

use super::{Graph, Legal};

const GROUP_BITS: usize = 4;
const GROUP_VALUES: usize = 1 << GROUP_BITS;
/// Twelve tiles need only the first half of them.
const GROUPS: usize = 6;

#[derive(Clone, Debug)]
pub(super) struct Masks {
    full: usize,
    /// By outcome: what is legal in the full box.
    openings: Vec<Legal>,
    /// By the outcome, the group and the group's bits: a bit for each candidate that is not ruled out.
    allowed: Vec<[[u128; GROUP_VALUES]; GROUPS]>,
}

impl Masks {
    pub fn new(graph: &Graph) -> Self {
        let groups = if needs_all_groups(graph.full) { GROUPS } else { GROUPS / 2 };
        let mut allowed = vec![[[0; GROUP_VALUES]; GROUPS]; graph.candidates.len()];
        for (candidates, allowed) in graph.candidates.iter().zip(&mut allowed) {
            for (group, allowed) in allowed[..groups].iter_mut().enumerate() {
                for (place, candidate) in candidates.iter().enumerate() {
                    allowed[bits_of(candidate.drop as usize, group)] |= 1 << place;
                }
                // So far each value has the candidates that need exactly its bits. Add those that need fewer.
                for bit in (0..GROUP_BITS).map(|bit| 1 << bit) {
                    (0..GROUP_VALUES).for_each(|bits| allowed[bits] |= allowed[bits & !bit]);
                }
            }
        }
        let openings = (0..allowed.len()).map(|outcome| graph.ask_rules(graph.full, outcome)).collect();
        Self { full: graph.full, openings, allowed }
    }

    /// Tells `take` what is legal for each of some outcomes, in turn.
    #[inline(always)]
    pub fn each_legal(&self, open: usize, outcomes: Range<usize>, mut take: impl FnMut(Legal)) {
        if open == self.full {
            return self.openings[outcomes].iter().copied().for_each(take);
        }
        let has_higher = needs_all_groups(self.full);
        for allowed in &self.allowed[outcomes] {
            let by = |group: usize| allowed[group][bits_of(open, group)];
            let higher = if has_higher { by(3) & by(4) & by(5) } else { u128::MAX };
            take((by(0) & by(1) & by(2) & higher).into());
        }
    }
}

#[inline]
const fn needs_all_groups(full: usize) -> bool {
    full >> (GROUPS / 2 * GROUP_BITS) != 0
}

#[inline]
fn bits_of(number: usize, group: usize) -> usize {
    (number >> (group * GROUP_BITS)) % GROUP_VALUES
}

//! Legal moves from bit masks, for rules under which a move is legal wherever its tiles are open, the full box aside.
//!
//! A box's number is cut into groups of four bits. Each value of each group rules out the candidates that need one of
//! its shut tiles, and what no group rules out is legal.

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

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn legal(&self, open: usize, outcome: usize) -> Legal {
        if open == self.full {
            return self.openings[outcome];
        }
        let allowed = &self.allowed[outcome];
        let by = |group: usize| allowed[group][bits_of(open, group)];
        let higher = if needs_all_groups(self.full) { by(3) & by(4) & by(5) } else { u128::MAX };
        (by(0) & by(1) & by(2) & higher).into()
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

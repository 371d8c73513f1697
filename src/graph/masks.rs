//! Legal moves from bit masks, for rules under which a move is legal wherever its tiles are open, the full box aside.
//!
//! A box's number is cut into groups of four bits. Each value of each group rules out the candidates that need one of
//! its shut tiles, and what no group rules out is legal.

use super::{Graph, Legal};

const GROUP_BITS: usize = 4;
const GROUP_VALUES: usize = 1 << GROUP_BITS;

#[derive(Clone, Debug)]
pub(super) struct Masks {
    groups: usize,
    full: usize,
    /// By outcome: what is legal in the full box.
    openings: Vec<Legal>,
    /// By the outcome and the group, and then by the group's bits: a bit for each candidate that is not ruled out.
    allowed: Vec<[u128; GROUP_VALUES]>,
}

impl Masks {
    pub fn new(graph: &Graph) -> Self {
        let (candidates, groups) = (&graph.candidates, graph.rules.tiles().len().div_ceil(GROUP_BITS));
        let mut allowed = vec![[0; GROUP_VALUES]; candidates.len() * groups];
        for (candidates, allowed) in candidates.iter().zip(allowed.chunks_mut(groups)) {
            for (group, allowed) in allowed.iter_mut().enumerate() {
                for (place, candidate) in candidates.iter().enumerate() {
                    allowed[bits_of(candidate.drop as usize, group)] |= 1 << place;
                }
                // So far each value has the candidates that need exactly its bits. Add those that need fewer.
                for bit in (0..GROUP_BITS).map(|bit| 1 << bit) {
                    (0..GROUP_VALUES).for_each(|bits| allowed[bits] |= allowed[bits & !bit]);
                }
            }
        }
        let openings = (0..candidates.len()).map(|outcome| graph.ask_rules(graph.full, outcome)).collect();
        Self { groups, full: graph.full, openings, allowed }
    }

    #[inline]
    pub fn legal(&self, open: usize, outcome: usize) -> Legal {
        if open == self.full {
            return self.openings[outcome];
        }
        let groups = self.allowed[outcome * self.groups..][..self.groups].iter().enumerate();
        groups.fold(u128::MAX, |legal, (group, allowed)| legal & allowed[bits_of(open, group)]).into()
    }
}

#[inline]
fn bits_of(number: usize, group: usize) -> usize {
    (number >> (group * GROUP_BITS)) % GROUP_VALUES
}

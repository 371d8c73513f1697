//! Legal moves from bit masks, for rules under which each column allows or bars its part of a move, the full box aside.
//!
//! As in [`masks`](super::masks), but a box's number is in base 3, and a group is three columns.

use super::{Graph, Legal};

const GROUP_COLUMNS: u32 = 3;
const GROUP_VALUES: usize = 3usize.pow(GROUP_COLUMNS);
const GROUPS: usize = 4;

#[derive(Clone, Debug)]
pub(super) struct Columns {
    full: usize,
    /// By outcome: what is legal in the full box.
    openings: Vec<Legal>,
    /// By the outcome, the group and the group's digits: the candidates that are not ruled out.
    allowed: Vec<[[Legal; GROUP_VALUES]; GROUPS]>,
}

impl Columns {
    pub fn new(graph: &Graph) -> Self {
        let mut allowed = vec![[[Legal::NONE; GROUP_VALUES]; GROUPS]; graph.candidates.len()];
        for group in 0..GROUPS {
            let box_with = |digits: usize| graph.tiles(digits * GROUP_VALUES.pow(group as u32) % graph.len());
            let boxes: [_; GROUP_VALUES] = std::array::from_fn(box_with);
            let in_group = boxes[GROUP_VALUES - 1];
            for (candidates, allowed) in graph.candidates.iter().zip(&mut allowed) {
                for (place, candidate) in candidates.iter().enumerate() {
                    let part = candidate.tiles.without(candidate.tiles.without(in_group));
                    for (allowed, &open) in allowed[group].iter_mut().zip(&boxes) {
                        if graph.rules.can_reach(open, part) {
                            *allowed = allowed.with(place);
                        }
                    }
                }
            }
        }
        let openings = (0..allowed.len()).map(|outcome| graph.ask_rules(graph.full, outcome)).collect();
        Self { full: graph.full, openings, allowed }
    }

    #[inline]
    pub fn legal(&self, open: usize, outcome: usize) -> Legal {
        if open == self.full {
            return self.openings[outcome];
        }
        let allowed = &self.allowed[outcome];
        let of_group = |group: usize| {
            allowed[group][(open as u32 / GROUP_VALUES.pow(group as u32) as u32) as usize % GROUP_VALUES]
        };
        of_group(0) & of_group(1) & of_group(2) & of_group(3)
    }
}

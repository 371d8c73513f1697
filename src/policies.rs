//! Policies by box and roll, for one turn or for each of several.

use std::ops::Range;

use crate::action::Action;
use crate::error::Result;
use crate::memory;
use crate::rules::{Odds, Rules};

/// Names a policy that has been added. The default one has no actions.
pub(crate) type PolicyId = u32;

#[derive(Clone, Debug)]
pub struct Policies {
    boxes: usize,
    outcomes: usize,
    /// For each turn and box, the policy after each outcome and then the one before the roll.
    entries: Vec<PolicyId>,
    /// By policy: where it starts in `weighted`, and so where the one before it ends.
    starts: Vec<u32>,
    weighted: Vec<(Action, f64)>,
    /// Beside each of those: how much it lowers the number of a box.
    drops: Vec<u32>,
}

impl Policies {
    pub(crate) fn new(odds: &Odds, boxes: usize, turns: usize) -> Result<Self> {
        let outcomes = odds.all().len();
        let entries = memory::zeroed(turns * boxes * (outcomes + 1))?;
        Ok(Self { boxes, outcomes, entries, starts: vec![0, 0], weighted: Vec::new(), drops: Vec::new() })
    }

    pub(crate) fn add(&mut self, rules: &Rules, actions: &[(Action, f64)]) -> Result<PolicyId> {
        memory::reserve(&mut self.weighted, actions.len()).and(memory::reserve(&mut self.starts, 1))?;
        memory::reserve(&mut self.drops, actions.len())?;
        self.weighted.extend(actions);
        self.drops.extend(actions.iter().map(|(action, _)| rules.index_of(action.tiles()) as u32));
        self.starts.push(self.weighted.len() as u32);
        Ok(self.starts.len() as u32 - 2)
    }

    #[inline]
    pub(crate) fn set(&mut self, turn: usize, open: usize, outcome: Option<usize>, policy: PolicyId) {
        let entry = self.entry(turn, open, outcome);
        self.entries[entry] = policy;
    }

    /// The actions for a box, by its number, after an outcome or before the roll, each with its probability.
    #[inline]
    pub(crate) fn get(&self, turn: usize, open: usize, outcome: Option<usize>) -> &[(Action, f64)] {
        &self.weighted[self.span(turn, open, outcome)]
    }

    /// As [`get`](Self::get) after an outcome, with the box that each move leads to.
    #[inline(always)]
    pub(crate) fn moves(
        &self,
        turn: usize,
        open: usize,
        outcome: usize,
    ) -> impl ExactSizeIterator<Item = (Action, usize, f64)> {
        let span = self.span(turn, open, Some(outcome));
        let each = self.weighted[span.clone()].iter().zip(&self.drops[span]);
        each.map(move |(&(action, share), &drop)| (action, open - drop as usize, share))
    }

    #[inline]
    fn span(&self, turn: usize, open: usize, outcome: Option<usize>) -> Range<usize> {
        let policy = self.entries[self.entry(turn, open, outcome)] as usize;
        self.starts[policy] as usize..self.starts[policy + 1] as usize
    }

    #[inline]
    fn entry(&self, turn: usize, open: usize, outcome: Option<usize>) -> usize {
        (turn * self.boxes + open) * (self.outcomes + 1) + outcome.unwrap_or(self.outcomes)
    }
}

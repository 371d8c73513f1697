//! Telling one way to play a turn from another, without keeping either.

use std::collections::BTreeMap;

use crate::error::Result;
use crate::forward::Observer;
use crate::memory;
use crate::plan::Branch;
use crate::stream::Stream;

/// The sum of 128 random bits for each action on the way. Among the most standings that are solved, the chance that any
/// two different plays have the same is below 1e-25.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Fingerprint([u64; 2]);

impl Observer for Fingerprint {
    #[inline(always)]
    fn see(&mut self, Branch { open, stage, action, next, .. }: Branch) -> Result<()> {
        let choice = if stage.outcome().is_some() { next } else { action.dice().into() };
        let bits = Stream((open as u64) << 32 | (choice as u64) << 8 | u64::from(stage.0));
        self.0 = [self.0[0].wrapping_add(bits.word(0)), self.0[1].wrapping_add(bits.word(1))];
        Ok(())
    }
}

/// Gives each play a number, from 0.
pub(super) struct Numbering {
    known: BTreeMap<Fingerprint, u32>,
    count: u32,
}

impl Numbering {
    pub const fn new() -> Self {
        Self { known: BTreeMap::new(), count: 0 }
    }

    /// The same for each fingerprint that has come before.
    pub fn number(&mut self, fingerprints: &[Fingerprint]) -> Result<Vec<u32>> {
        let mut numbers = memory::with_room(fingerprints.len() as u64)?;
        for &fingerprint in fingerprints {
            let number = *self.known.entry(fingerprint).or_insert(self.count);
            self.count = self.count.max(number + 1);
            numbers.push(number);
        }
        Ok(numbers)
    }

    /// For so many plays of which nothing is known.
    pub fn fresh(&mut self, plays: usize) -> Result<Vec<u32>> {
        let mut numbers = memory::with_room(plays as u64)?;
        numbers.extend((self.count..).take(plays));
        self.count += plays as u32;
        Ok(numbers)
    }

    pub const fn count(&self) -> usize {
        self.count as usize
    }
}

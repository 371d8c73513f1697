//! Telling one way to play a turn from another, without keeping either.

use std::collections::HashMap;

use crate::error::Result;
use crate::forward::Observer;
use crate::memory;
use crate::plan::Branch;
use crate::stream::Stream;

/// The sum of 128 random bits for each action on the way. Among the most standings that are solved, the chance that any
/// two different plays have the same is below 1e-25.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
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

/// Gives each different fingerprint a number, from 0.
#[derive(Default)]
pub(super) struct Numbering(HashMap<Fingerprint, u32>);

impl Numbering {
    pub fn numbers(&mut self, fingerprints: &[Fingerprint]) -> Result<Vec<u32>> {
        let mut numbers = memory::with_room(fingerprints.len() as u64)?;
        for &fingerprint in fingerprints {
            let next = self.count() as u32;
            numbers.push(*self.0.entry(fingerprint).or_insert(next));
        }
        Ok(numbers)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }
}

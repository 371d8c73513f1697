//! Seeded randomness. Saves and published results depend on every line here: none of it can change.
//!
//! SplitMix64 can jump to any of its outputs at no cost. Three jumps lead from a seed to the 64 bits of one roll:
//! to the purpose (dice, a bot's draws), to the game, and to the roll.

use super::dice::Faces;

/// What SplitMix64 adds to its state for each output.
const STEP: u64 = 0x9e37_79b9_7f4a_7c15;

/// As many as a float can tell apart between 0 and 1.
pub(crate) const TICKETS: u64 = 1 << 53;

/// An endless list of random words that can be read at any place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Stream(pub u64);

impl Stream {
    /// The dice of all games with this seed. Game g has `branch(g)`.
    #[inline]
    pub fn dice(seed: u64) -> Self {
        Self(seed).branch(0)
    }

    /// A bot's draws in all games with this seed. In game g it uses `branch(g)`.
    #[inline]
    pub fn draws(seed: u64, bots_seed: Option<u64>) -> Self {
        bots_seed.map_or(Self(seed), |own| Self(seed).branch(3).branch(own)).branch(1)
    }

    /// The random actions of a batch of environments with this seed.
    pub fn samples(seed: u64) -> Self {
        Self(seed).branch(2)
    }

    #[inline]
    pub fn branch(self, number: u64) -> Self {
        Self(self.word(number))
    }

    /// The same words without the first `count`.
    #[inline]
    pub fn skip(self, count: u64) -> Self {
        Self(self.0.wrapping_add(count.wrapping_mul(STEP)))
    }

    /// The same words, from the one before the first.
    pub fn back(self) -> Self {
        Self(self.0.wrapping_sub(STEP))
    }

    /// Output `number` of SplitMix64 (Steele, Lea and Flood, 2014), as docs/saves.md gives it.
    #[inline]
    pub fn word(self, number: u64) -> u64 {
        let state = self.skip(number).0.wrapping_add(STEP);
        let mixed = (state ^ state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// A number below [`TICKETS`], for drawing from a policy.
    #[inline]
    pub fn ticket(self, number: u64) -> u64 {
        self.word(number) >> (u64::BITS - TICKETS.ilog2())
    }

    /// A number below `count`. With `sides ^ dice` for `count`, it is the place of the faces in [`Faces::every`].
    #[inline]
    pub fn below(self, number: u64, count: u32) -> u32 {
        ((u128::from(self.word(number)) * u128::from(count)) >> u64::BITS) as u32
    }

    /// As [`below`](Self::below), from two narrow products, since vector instructions have no wide one.
    #[inline]
    pub fn below_in_lanes(self, number: u64, count: u32) -> u32 {
        let (word, count) = (self.word(number), u64::from(count));
        (((word >> 32) * count + (((word & 0xffff_ffff) * count) >> 32)) >> 32) as u32
    }

    /// The word read as a fraction: its first digits in base `sides` are the faces. No roll's odds are off by 2^-64.
    #[inline]
    pub fn faces(self, number: u64, dice: u8, sides: u8) -> Faces {
        let mut fraction = self.word(number);
        Faces::from_fn(dice, || {
            let scaled = u128::from(fraction) * u128::from(sides);
            fraction = scaled as u64;
            (scaled >> 64) as u8 + 1
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_narrow_products_give_the_number_that_the_wide_one_does() {
        for (number, count) in (0..10_000).zip([1, 6, 36, 1296, u32::MAX].into_iter().cycle()) {
            assert_eq!(Stream(7).below_in_lanes(number, count), Stream(7).below(number, count));
        }
    }
}

//! Whole numbers of a width that is known beforehand, with only the arithmetic that exact values need.
//!
//! Every factor and divisor there is small, so each operation is one pass. General big integers would add a twentieth
//! to the WebAssembly module.

use std::cmp::Ordering;
use std::fmt;

const LIMB_BITS: u32 = u32::BITS;

/// A number in two's complement, with its lowest limb first. Those that meet in an operation are equally wide.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Wide(Vec<u32>);

impl Wide {
    /// `value`, with room for any number whose size is below 2 to the power of `bits`.
    pub fn new(value: i64, bits: u32) -> Self {
        let limb = |place: u32| (value >> (place * LIMB_BITS).min(i64::BITS - 1)) as u32;
        Self((0..=bits.max(i64::BITS) / LIMB_BITS).map(limb).collect())
    }

    pub fn add_product(&mut self, other: &Self, factor: u32) {
        let mut carry = 0;
        for (limb, &other) in self.0.iter_mut().zip(&other.0) {
            let sum = u64::from(*limb) + u64::from(other) * u64::from(factor) + carry;
            (*limb, carry) = (sum as u32, sum >> LIMB_BITS);
        }
    }

    pub fn multiply(&mut self, factor: u32) {
        let mut carry = 0;
        for limb in &mut self.0 {
            let product = u64::from(*limb) * u64::from(factor) + carry;
            (*limb, carry) = (product as u32, product >> LIMB_BITS);
        }
    }

    pub fn shift_left(&mut self, bits: u32) {
        let whole_limbs = (bits / LIMB_BITS) as usize;
        for place in (0..self.0.len()).rev() {
            self.0[place] = place.checked_sub(whole_limbs).map_or(0, |from| self.0[from]);
        }
        self.multiply(1 << (bits % LIMB_BITS));
    }

    pub fn negate(&mut self) {
        let mut carry = true;
        for limb in &mut self.0 {
            (*limb, carry) = (!*limb).overflowing_add(carry.into());
        }
    }

    /// Rounds towards zero, and returns the size of the remainder.
    pub fn divide(&mut self, divisor: u32) -> u32 {
        let (was_negative, divisor, mut remainder) = (self.is_negative(), u64::from(divisor), 0);
        if was_negative {
            self.negate();
        }
        for limb in self.0.iter_mut().rev() {
            let dividend = remainder << LIMB_BITS | u64::from(*limb);
            (*limb, remainder) = ((dividend / divisor) as u32, dividend % divisor);
        }
        if was_negative {
            self.negate();
        }
        remainder as u32
    }

    pub fn is_multiple_of(&self, divisor: u32) -> bool {
        self.clone().divide(divisor) == 0
    }

    fn is_negative(&self) -> bool {
        self.0.last().is_some_and(|top| top.cast_signed() < 0)
    }
}

impl Ord for Wide {
    fn cmp(&self, other: &Self) -> Ordering {
        // Numbers with the same sign are in the order of their bits.
        other.is_negative().cmp(&self.is_negative()).then_with(|| self.0.iter().rev().cmp(other.0.iter().rev()))
    }
}

impl PartialOrd for Wide {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Wide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rest = self.clone();
        let mut digits = vec![rest.divide(10)];
        while rest.0.iter().any(|&limb| limb != 0) {
            digits.push(rest.divide(10));
        }
        f.write_str(if self.is_negative() { "-" } else { "" })?;
        digits.iter().rev().try_for_each(|digit| write!(f, "{digit}"))
    }
}

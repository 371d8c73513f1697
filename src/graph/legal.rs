//! Which of an outcome's candidates are legal in a box.

use std::ops::{BitAnd, BitOr};

use super::Move;

const WORD: usize = u64::BITS as usize;

/// A bit for each candidate. One row has up to 122 of them for a roll, and two rows up to 176.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Legal([u64; 3]);

impl Legal {
    pub const NONE: Self = Self([0; _]);

    #[inline]
    pub fn insert(&mut self, place: usize) {
        self.0[place / WORD] |= 1 << (place % WORD);
    }

    #[inline(always)]
    pub const fn is_none(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] == 0
    }

    #[inline]
    pub fn contains(self, place: usize) -> bool {
        self.0[place / WORD] >> (place % WORD) & 1 == 1
    }
}

impl BitAnd for Legal {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, Self(other): Self) -> Self {
        Self([self.0[0] & other[0], self.0[1] & other[1], self.0[2] & other[2]])
    }
}

impl BitOr for Legal {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, Self(other): Self) -> Self {
        Self([self.0[0] | other[0], self.0[1] | other[1], self.0[2] | other[2]])
    }
}

impl From<u128> for Legal {
    #[inline(always)]
    fn from(bits: u128) -> Self {
        Self([bits as u64, (bits >> WORD) as u64, 0])
    }
}

#[derive(Clone)]
pub(crate) struct LegalMoves<'a> {
    candidates: &'a [Move],
    /// The bits of the first 64 candidates, and those of the rest, which only the largest totals have.
    legal: u64,
    later: (u64, u64),
}

impl<'a> LegalMoves<'a> {
    #[inline(always)]
    pub(super) fn new(candidates: &'a [Move], Legal([legal, second, third]): Legal) -> Self {
        Self { candidates, legal, later: (second, third) }
    }

    #[inline(always)]
    const fn has_later(&self) -> bool {
        self.later.0 | self.later.1 != 0
    }

    #[inline(always)]
    pub const fn is_empty(&self) -> bool {
        (self.legal == 0) & !self.has_later()
    }

    #[inline(always)]
    pub fn has_choice(&self) -> bool {
        self.legal & self.legal.wrapping_sub(1) != 0 || (self.has_later() && self.len() > 1)
    }
}

impl Iterator for LegalMoves<'_> {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        while self.legal == 0 {
            if !self.has_later() {
                return None;
            }
            (self.legal, self.later) = (self.later.0, (self.later.1, 0));
            self.candidates = &self.candidates[WORD..];
        }
        let first = self.candidates[self.legal.trailing_zeros() as usize];
        self.legal &= self.legal - 1;
        Some(first)
    }

    /// A word at a time, so that the inner loop holds one.
    #[cfg(not(target_family = "wasm"))]
    #[inline(always)]
    fn fold<T, F: FnMut(T, Move) -> T>(self, mut folded: T, mut take: F) -> T {
        let Self { mut candidates, mut legal, mut later } = self;
        loop {
            while legal != 0 {
                folded = take(folded, candidates[legal.trailing_zeros() as usize]);
                legal &= legal - 1;
            }
            if later.0 | later.1 == 0 {
                return folded;
            }
            (legal, later, candidates) = (later.0, (later.1, 0), &candidates[WORD..]);
        }
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let later = if self.has_later() { self.later.0.count_ones() + self.later.1.count_ones() } else { 0 };
        let left = (self.legal.count_ones() + later) as usize;
        (left, Some(left))
    }
}

impl ExactSizeIterator for LegalMoves<'_> {}

//! The legal actions of any box, as the overlap of three bit masks. Bit n stands for action n.
//!
//! A box's number is cut in two, so that even 24 tiles need only small tables:
//!
//! ```text
//!   by_low[number % split]    the moves that the lower columns allow
//! & by_high[number / split]   the moves that the higher columns allow
//! & by_phase[phase]           the actions that fit the roll
//! ```

use super::phase::PhaseNumber;
use crate::game::rules::{Odds, Rules};
use crate::game::tiles::Tiles;

pub(super) const WORD: usize = u64::BITS as usize;

/// The boxes of twelve columns with one tile each, and of six with two.
const SPLIT_OF_ONE_ROW: usize = 1 << 12;
const SPLIT_OF_TWO_ROWS: usize = 3usize.pow(6);

#[derive(Clone, Debug)]
pub(super) struct Masks {
    /// How long each mask is.
    pub words: usize,
    has_two_rows: bool,
    by_low: Vec<u64>,
    by_high: Vec<u64>,
    /// Each phase has two masks. The second is for the full box, whose first move may have a rule of its own.
    by_phase: Vec<u64>,
    full: usize,
}

impl Masks {
    pub fn new(rules: &Rules, odds: &Odds, moves: &[Tiles]) -> Self {
        let (one_die, all_dice, pass) = (moves.len(), moves.len() + 1, moves.len() + 2);
        let words = pass / WORD + 1;
        let mut by_phase = vec![0; 2 * words * PhaseNumber::rolled(odds.all().len()).index()];
        let mut allow = |phase: PhaseNumber, is_full: bool, number: usize| {
            by_phase[(2 * phase.index() + usize::from(is_full)) * words + number / WORD] |= 1 << (number % WORD);
        };
        for (phase, number) in
            [(PhaseNumber::BEFORE_ROLL, one_die), (PhaseNumber::BEFORE_ROLL, all_dice), (PhaseNumber::OVER, pass)]
        {
            allow(phase, false, number);
            allow(phase, true, number);
        }
        let number_of = |tiles| moves.partition_point(|&earlier| earlier < tiles);
        for (outcome, roll) in odds.all().iter().enumerate() {
            let phase = PhaseNumber::rolled(outcome);
            rules.all_moves(roll.faces).for_each(|tiles| allow(phase, false, number_of(tiles)));
            rules.each_legal_move(rules.tiles(), roll.faces).for_each(|tiles| allow(phase, true, number_of(tiles)));
        }
        let (columns, has_two_rows) = (rules.columns_by_digit(), rules.back_row().is_some());
        let (low, high) = columns.split_at(columns.len().min(if has_two_rows { 6 } else { 12 }));
        let [by_low, by_high] = [low, high].map(|columns| allowed_by(rules, columns, moves, words));
        Self { words, has_two_rows, by_low, by_high, by_phase, full: rules.box_count() - 1 }
    }

    #[inline]
    pub fn overlap(&self, open: usize, phase: PhaseNumber) -> Overlap<'_> {
        let (low, high) = match self.has_two_rows {
            false => (open % SPLIT_OF_ONE_ROW, open / SPLIT_OF_ONE_ROW),
            true => (open % SPLIT_OF_TWO_ROWS, open / SPLIT_OF_TWO_ROWS),
        };
        let (words, phase) = (self.words, 2 * phase.index() + usize::from(open == self.full));
        let (low, high) = (&self.by_low[low * words..][..words], &self.by_high[high * words..][..words]);
        let phase = &self.by_phase[phase * words..][..words];
        Overlap { low, high, phase }
    }
}

/// The three masks of one box and phase.
#[derive(Clone, Copy)]
pub(super) struct Overlap<'a> {
    low: &'a [u64],
    high: &'a [u64],
    phase: &'a [u64],
}

impl Overlap<'_> {
    #[inline]
    pub fn word(self, at: usize) -> u64 {
        self.low[at] & self.high[at] & self.phase[at]
    }

    #[inline]
    pub fn words(self) -> impl ExactSizeIterator<Item = u64> + Clone {
        (0..self.low.len()).map(move |at| self.word(at))
    }

    /// Goes through the numbers of the actions, rising. In a large game most words are empty, and a branch on each would be
    /// as random as the dice. So the others are first marked in one word, which makes evaluations a quarter faster.
    #[inline]
    pub fn fold<T>(self, mut folded: T, mut take: impl FnMut(T, usize) -> T) -> T {
        for first in (0..self.low.len()).step_by(WORD) {
            let group = first..self.low.len().min(first + WORD);
            let filled = group.rfold(0, |filled, at| 2 * filled + u64::from(self.word(at) != 0));
            for at in ones(filled).map(|place| first + place) {
                for place in ones(self.word(at)) {
                    folded = take(folded, at * WORD + place);
                }
            }
        }
        folded
    }
}

/// For each way that some `columns` can stand, in the order of their boxes' numbers: the actions that they do not bar.
fn allowed_by(rules: &Rules, columns: &[Vec<Tiles>], moves: &[Tiles], words: usize) -> Vec<u64> {
    let mut masks = vec![u64::MAX; words];
    for by_digit in columns {
        let (column, lower_digits) = (by_digit[by_digit.len() - 1], std::mem::take(&mut masks));
        for &open in by_digit {
            let mut allowed = vec![u64::MAX; words];
            for (number, tiles) in moves.iter().enumerate() {
                let is_barred = !rules.can_reach(open, Tiles(tiles.0 & column.0));
                allowed[number / WORD] &= !(u64::from(is_barred) << (number % WORD));
            }
            masks.extend(lower_digits.iter().zip(allowed.iter().cycle()).map(|(lower, allowed)| lower & allowed));
        }
    }
    masks
}

/// The places of the bits that are set in a word, rising.
fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then_some(word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(lowest)
    })
}

/// The places of the bits that are set in some words, rising.
#[inline]
pub(super) fn places_of_ones(mut words: impl Iterator<Item = u64> + Clone) -> impl Iterator<Item = usize> + Clone {
    let (mut first, mut word) = (0, words.next().unwrap_or(0));
    std::iter::from_fn(move || {
        while word == 0 {
            (first, word) = (first + WORD, words.next()?);
        }
        let lowest = word.trailing_zeros() as usize;
        word &= word - 1;
        Some(first + lowest)
    })
}

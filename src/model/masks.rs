//! The legal actions of any box, as the overlap of three bit masks.
//!
//! The actions that fit one phase have neighbouring bits, so a look-up reads a word or two. A box's number is cut in two,
//! so that even 24 tiles need only small tables:
//!
//! ```text
//!   by_low[number % split]    the moves that the lower columns allow
//! & by_high[number / split]   the moves that the higher columns allow
//! & by_phase[phase]           the actions that fit the roll
//! ```

use rustc_hash::FxHashMap;

use super::phase::PhaseNumber;
use crate::game::rules::{Odds, Rules};
use crate::game::tiles::Tiles;

pub(super) const WORD: usize = u64::BITS as usize;

/// The boxes of twelve columns with one tile each, and of six with two.
const SPLIT_OF_ONE_ROW: usize = 1 << 12;
const SPLIT_OF_TWO_ROWS: usize = 3usize.pow(6);

#[derive(Clone, Debug)]
pub(super) struct Masks {
    /// For each word of a mask, the number of the action that each of its bits stands for.
    numbers: Vec<[u16; WORD]>,
    has_two_rows: bool,
    by_low: Vec<u64>,
    by_high: Vec<u64>,
    /// Each phase has two masks. The second is for the full box, whose first move may have a rule of its own.
    by_phase: Vec<[ShortMask; 2]>,
    full: usize,
}

/// A mask without the empty words at its ends.
#[derive(Clone, Debug)]
struct ShortMask {
    first_word: usize,
    words: Vec<u64>,
}

impl ShortMask {
    /// For actions whose bits start at `first_bit`, and whether each is allowed.
    fn new(first_bit: usize, allowed: impl Iterator<Item = bool>) -> Self {
        let mut words = Vec::new();
        for (bit, is_allowed) in (first_bit % WORD..).zip(allowed) {
            words.resize(bit / WORD + 1, 0);
            words[bit / WORD] |= u64::from(is_allowed) << (bit % WORD);
        }
        Self { first_word: first_bit / WORD, words }
    }
}

impl Masks {
    pub fn new(rules: &Rules, odds: &Odds, moves: &[Tiles]) -> Self {
        let number_of = |tiles| moves.partition_point(|&earlier| earlier < tiles) as u16;
        let (one_die, pass) = (moves.len() as u16, moves.len() as u16 + 2);
        let (mut numbers, mut first_bits) = (Vec::<u16>::new(), FxHashMap::default());
        // Rolls with the same moves share their bits.
        let mut masks_of = |fitting: Vec<u16>, in_full_box: Vec<u16>| {
            let first_bit = *first_bits.entry(fitting.clone()).or_insert_with(|| {
                if numbers.len() % WORD + fitting.len() > WORD {
                    numbers.resize(numbers.len().next_multiple_of(WORD), pass);
                }
                numbers.extend(&fitting);
                numbers.len() - fitting.len()
            });
            [&fitting, &in_full_box]
                .map(|allowed| ShortMask::new(first_bit, fitting.iter().map(|it| allowed.binary_search(it).is_ok())))
        };
        let mut by_phase = Vec::from([vec![one_die, one_die + 1], vec![pass]].map(|it| masks_of(it.clone(), it)));
        by_phase.extend(odds.all().iter().map(|roll| {
            let in_full_box = rules.each_legal_move(rules.tiles(), roll.faces).map(number_of).collect();
            masks_of(rules.all_moves(roll.faces).map(number_of).collect(), in_full_box)
        }));
        numbers.resize(numbers.len().next_multiple_of(WORD), pass);

        let tiles_by_bit: Vec<_> =
            numbers.iter().map(|&it| *moves.get(usize::from(it)).unwrap_or(&Tiles::NONE)).collect();
        let (columns, has_two_rows) = (rules.columns_by_digit(), rules.back_row().is_some());
        let (low, high) = columns.split_at(columns.len().min(if has_two_rows { 6 } else { 12 }));
        let [by_low, by_high] = [low, high].map(|columns| allowed_by(rules, columns, &tiles_by_bit));
        let numbers = numbers.as_chunks().0.to_vec();
        Self { numbers, has_two_rows, by_low, by_high, by_phase, full: rules.box_count() - 1 }
    }

    /// The numbers of the legal actions, rising.
    #[inline]
    pub fn legal(&self, open: usize, phase: PhaseNumber) -> impl Iterator<Item = usize> + Clone {
        self.overlap(open, phase).flat_map(|(word, numbers)| ones(word).map(|place| numbers[place % WORD].into()))
    }

    /// Goes through the same numbers, in loops that are sure to be inlined.
    #[inline(always)]
    pub fn fold<T>(&self, open: usize, phase: PhaseNumber, mut folded: T, mut take: impl FnMut(T, usize) -> T) -> T {
        for (word, numbers) in self.overlap(open, phase) {
            for place in ones(word) {
                folded = take(folded, numbers[place % WORD].into());
            }
        }
        folded
    }

    /// Each word of the legal actions' mask, with the numbers that its bits stand for.
    #[inline(always)]
    fn overlap(&self, open: usize, phase: PhaseNumber) -> impl Iterator<Item = (u64, &[u16; WORD])> + Clone {
        let (low, high) = match self.has_two_rows {
            false => (open % SPLIT_OF_ONE_ROW, open / SPLIT_OF_ONE_ROW),
            true => (open % SPLIT_OF_TWO_ROWS, open / SPLIT_OF_TWO_ROWS),
        };
        let ShortMask { first_word, words } = &self.by_phase[phase.index()][usize::from(open == self.full)];
        let (low, high) = (low * self.numbers.len(), high * self.numbers.len());
        (*first_word..)
            .zip(words)
            .map(move |(at, fitting)| (self.by_low[low + at] & self.by_high[high + at] & fitting, &self.numbers[at]))
    }
}

/// For each way that some `columns` can stand, in the order of their boxes' numbers: the actions that they do not bar.
fn allowed_by(rules: &Rules, columns: &[Vec<Tiles>], tiles_by_bit: &[Tiles]) -> Vec<u64> {
    let words = tiles_by_bit.len() / WORD;
    let mut masks = vec![u64::MAX; words];
    for by_digit in columns {
        let (column, lower_digits) = (by_digit[by_digit.len() - 1], std::mem::take(&mut masks));
        for &open in by_digit {
            let mut allowed = vec![u64::MAX; words];
            for (bit, tiles) in tiles_by_bit.iter().enumerate() {
                let is_barred = !rules.can_reach(open, Tiles(tiles.0 & column.0));
                allowed[bit / WORD] &= !(u64::from(is_barred) << (bit % WORD));
            }
            masks.extend(lower_digits.iter().zip(allowed.iter().cycle()).map(|(lower, allowed)| lower & allowed));
        }
    }
    masks
}

/// The places of the bits that are set in a word, rising.
#[inline]
fn ones(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then_some(word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(lowest)
    })
}

//! Which actions are legal: from a table where the model has one, and else from its bit masks.
//!
//! The table's look-ups are inlined by force and the masks' kept out of line, which makes environments twice as fast.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Model;
use super::masks::{Masks, WORD, places_of_ones};
use super::phase::PhaseNumber;
use crate::base::error::Result;
use crate::base::{memory, watch};

/// Boxes times phases: 16 tiles with two dice.
const MOST_ENTRIES: usize = 1 << 21;
const BOXES_A_CHECK: usize = 256;

/// The legal actions of every box in every phase. Many have the same *menu*, which is stored once.
#[derive(Clone, Debug, Default)]
pub(super) struct Menus {
    phases: usize,
    /// By box and phase. The empty menu is the first.
    entries: Vec<u32>,
    /// By menu: where its actions start in `numbers`, and how many they are.
    spans: Vec<(u32, u32)>,
    numbers: Vec<u16>,
    /// By menu: its mask.
    words: Vec<u64>,
}

impl Model {
    /// The same model with a table of its legal actions, if that is small enough and pays within so many `rolls`.
    pub fn tabulated(mut self, rolls: f64) -> Result<Self> {
        let (phases, count) = (self.phase_count(), self.box_count() * self.phase_count());
        if count > MOST_ENTRIES || count as f64 > rolls {
            return Ok(self);
        }
        let mut menus = Menus { phases, entries: memory::with_room(count as u64)?, ..Menus::default() };
        let mut mask = vec![0; self.masks.words];
        let mut known = IndexSet::<_, FxBuildHasher>::from_iter([mask.clone()]);
        for open in 0..self.box_count() {
            watch::check_every(BOXES_A_CHECK, open)?;
            for phase in PhaseNumber::all(phases) {
                mask.clear();
                mask.extend(self.masks.overlap(open, phase).words());
                menus
                    .entries
                    .push(known.get_index_of(&mask).unwrap_or_else(|| known.insert_full(mask.clone()).0) as u32);
            }
        }
        for mask in known {
            let first = menus.numbers.len();
            menus.numbers.extend(places_of_ones(mask.iter().copied()).map(|number| number as u16));
            menus.spans.push((first as u32, (menus.numbers.len() - first) as u32));
            menus.words.extend(mask);
        }
        self.menus = Some(menus);
        Ok(self)
    }

    /// The numbers of the legal actions. Before the roll those are one die and all, which is for a box that has the choice.
    #[inline(always)]
    pub fn legal(&self, open: usize, phase: PhaseNumber) -> Legal<'_> {
        let listed =
            self.menus.as_ref().map(|menus| (menus, menus.entries[open * menus.phases + phase.index()] as usize));
        Legal { masks: &self.masks, open, phase, listed }
    }
}

/// The numbers of some legal actions.
#[derive(Clone, Copy)]
pub(crate) struct Legal<'a> {
    masks: &'a Masks,
    open: usize,
    phase: PhaseNumber,
    listed: Option<(&'a Menus, usize)>,
}

impl Menus {
    #[inline(always)]
    fn numbers(&self, menu: usize) -> &[u16] {
        let (first, count) = self.spans[menu];
        &self.numbers[first as usize..][..count as usize]
    }
}

impl Masks {
    #[cold]
    #[inline(never)]
    fn word(&self, open: usize, phase: PhaseNumber, at: usize) -> u64 {
        self.overlap(open, phase).word(at)
    }

    #[cold]
    #[inline(never)]
    fn count(&self, open: usize, phase: PhaseNumber) -> u32 {
        self.overlap(open, phase).words().map(u64::count_ones).sum()
    }

    #[cold]
    #[inline(never)]
    fn nth(&self, open: usize, phase: PhaseNumber, place: u32) -> usize {
        places_of_ones(self.overlap(open, phase).words()).nth(place as usize).unwrap_or(0)
    }
}

impl Legal<'_> {
    /// The bits of the first 64 actions, of the next 64, and so on.
    #[inline(always)]
    pub fn words(self) -> impl ExactSizeIterator<Item = u64> {
        (0..self.masks.words).map(move |at| self.word(at))
    }

    #[inline(always)]
    fn word(self, at: usize) -> u64 {
        match self.listed {
            Some((menus, menu)) => menus.words[menu * self.masks.words + at],
            None => self.masks.word(self.open, self.phase, at),
        }
    }

    #[inline(always)]
    pub fn contains(self, number: usize) -> bool {
        number / WORD < self.masks.words && self.word(number / WORD) >> (number % WORD) & 1 == 1
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        match self.listed {
            Some((_, menu)) => menu == 0,
            None => self.len() == 0,
        }
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        match self.listed {
            Some((menus, menu)) => menus.spans[menu].1,
            None => self.masks.count(self.open, self.phase),
        }
    }

    /// The number at this place among them.
    #[inline(always)]
    pub fn nth(self, place: u32) -> usize {
        match self.listed {
            Some((menus, menu)) => menus.numbers[(menus.spans[menu].0 + place) as usize].into(),
            None => self.masks.nth(self.open, self.phase, place),
        }
    }

    /// Goes through the numbers, rising.
    #[inline(always)]
    pub fn fold<T>(self, first: T, mut take: impl FnMut(T, usize) -> T) -> T {
        match self.listed {
            Some((menus, menu)) => {
                menus.numbers(menu).iter().fold(first, |folded, &number| take(folded, number.into()))
            }
            None => self.masks.overlap(self.open, self.phase).fold(first, take),
        }
    }

    pub fn iter(self) -> impl Iterator<Item = usize> + Clone {
        places_of_ones(self.masks.overlap(self.open, self.phase).words())
    }
}

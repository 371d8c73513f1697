//! Which actions are legal: from a table where the model has one, and else from its bit masks.
//!
//! The table's look-ups are inlined by force and the masks' kept out of line, which makes environments twice as fast.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Model;
use super::masks::{Masks, WORD};
use super::phase::PhaseNumber;
use crate::base::error::Result;
use crate::base::{memory, watch};

/// Boxes times phases: 16 tiles with two dice.
const MOST_ENTRIES: usize = 1 << 21;
const BOXES_A_CHECK: usize = 256;

/// A mask in which bit n stands for action n. It covers one row with two six-sided dice and the usual moves.
pub(crate) type FirstActions = [u64; 2];
const FIRST_ACTIONS: usize = 2 * WORD;

/// The legal actions of every box in every phase, or nothing if the model has no table. Many have the same *menu*, which
/// is stored once.
#[derive(Clone, Debug, Default)]
pub(super) struct Menus {
    phases: usize,
    /// By box and phase. The empty menu is the first.
    entries: Vec<u32>,
    /// By menu: where its actions start in `numbers`, and how many they are.
    spans: Vec<(u32, u32)>,
    numbers: Vec<u16>,
    /// By menu.
    first_actions: Vec<FirstActions>,
}

impl Model {
    /// The same model with a table of its legal actions, if that is small enough and pays within so many `rolls`.
    pub fn tabulated(mut self, rolls: f64) -> Result<Self> {
        let (phases, count) = (self.phase_count(), self.box_count() * self.phase_count());
        if count > MOST_ENTRIES || count as f64 > rolls {
            return Ok(self);
        }
        let mut menus = Menus { phases, entries: memory::with_room(count as u64)?, ..Menus::default() };
        let (mut menu, mut known) = (Vec::new(), IndexSet::<_, FxBuildHasher>::from_iter([Vec::new()]));
        for open in 0..self.box_count() {
            watch::check_every(BOXES_A_CHECK, open)?;
            for phase in PhaseNumber::all(phases) {
                menu.clear();
                self.masks.legal(open, phase).for_each(|number| menu.push(number as u16));
                let place = known.get_index_of(&menu).unwrap_or_else(|| known.insert_full(menu.clone()).0);
                menus.entries.push(place as u32);
            }
        }
        for menu in known {
            let mut mask = FirstActions::default();
            for number in menu.iter().map(|&it| usize::from(it)).take_while(|&it| it < FIRST_ACTIONS) {
                mask[number / WORD] |= 1 << (number % WORD);
            }
            menus.first_actions.push(mask);
            menus.spans.push((menus.numbers.len() as u32, menu.len() as u32));
            menus.numbers.extend(menu);
        }
        self.menus = menus;
        Ok(self)
    }

    /// The numbers of the legal actions. Before the roll those are one die and all, which is for a box that has the choice.
    #[inline(always)]
    pub fn legal(&self, open: usize, phase: PhaseNumber) -> Legal<'_> {
        let menus = &self.menus;
        let listed = menus.entries.get(open * menus.phases + phase.index()).map(|&menu| (menus, menu as usize));
        Legal { masks: &self.masks, open, phase, listed }
    }

    /// A way to look up the first of the legal actions as a mask, if the model has a table.
    pub fn listed_masks(&self) -> Option<impl Fn(usize, PhaseNumber) -> FirstActions + Copy> {
        let (phases, entries, masks) = (self.menus.phases, &self.menus.entries[..], &self.menus.first_actions[..]);
        let look_up = move |open: usize, phase: PhaseNumber| masks[entries[open * phases + phase.index()] as usize];
        (!entries.is_empty()).then_some(look_up)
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
    fn contains(&self, open: usize, phase: PhaseNumber, number: usize) -> bool {
        self.legal(open, phase).any(|legal| legal == number)
    }

    #[cold]
    #[inline(never)]
    fn count(&self, open: usize, phase: PhaseNumber) -> u32 {
        self.legal(open, phase).count() as u32
    }

    #[cold]
    #[inline(never)]
    fn nth(&self, open: usize, phase: PhaseNumber, place: u32) -> Option<usize> {
        self.legal(open, phase).nth(place as usize)
    }
}

impl<'a> Legal<'a> {
    /// The numbers, rising, if the model has a table.
    #[inline(always)]
    pub fn as_listed(self) -> Option<&'a [u16]> {
        self.listed.map(|(menus, menu)| menus.numbers(menu))
    }

    #[inline(always)]
    pub fn contains(self, number: usize) -> bool {
        match self.listed {
            Some((menus, menu)) if number < FIRST_ACTIONS => {
                menus.first_actions[menu][number / WORD] >> (number % WORD) & 1 == 1
            }
            _ => self.masks.contains(self.open, self.phase, number),
        }
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        match self.listed {
            Some((_, menu)) => menu == 0,
            None => self.masks.nth(self.open, self.phase, 0).is_none(),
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
            None => self.masks.nth(self.open, self.phase, place).unwrap_or(0),
        }
    }

    /// Goes through the numbers, rising.
    #[inline(always)]
    pub fn fold<T>(self, first: T, mut take: impl FnMut(T, usize) -> T) -> T {
        match self.as_listed() {
            Some(numbers) => numbers.iter().fold(first, |folded, &number| take(folded, number.into())),
            None => self.masks.fold(self.open, self.phase, first, take),
        }
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = usize> + Clone {
        self.masks.legal(self.open, self.phase)
    }
}

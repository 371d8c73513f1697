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

/// The number of a list of legal actions. A model without a table tells only the empty list from the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Menu(u32);

impl Menu {
    pub const EMPTY: Self = Self(0);
    const UNLISTED: Self = Self(u32::MAX);
}

/// The legal actions of every box in every phase, or nothing if the model has no table. Many have the same menu, which
/// is stored once.
#[derive(Clone, Debug, Default)]
pub(super) struct Menus {
    phases: usize,
    /// By box and phase.
    entries: Vec<Menu>,
    /// By menu: where its actions start in `numbers`, and how many they are.
    spans: Vec<(u32, u32)>,
    numbers: Vec<u16>,
    /// Beside each number: how much that action lowers the number of a box. The empty menu points to a pass, which
    /// lowers it by nothing.
    drops: Vec<u32>,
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
                menus.entries.push(Menu(place as u32));
            }
        }
        for menu in known {
            let mut mask = FirstActions::default();
            for number in menu.iter().map(|&it| usize::from(it)).take_while(|&it| it < FIRST_ACTIONS) {
                mask[number / WORD] |= 1 << (number % WORD);
            }
            menus.first_actions.push(mask);
            menus.spans.push((menus.numbers.len() as u32, menu.len() as u32));
            menus.numbers.extend(if menu.is_empty() { vec![self.pass() as u16] } else { menu });
        }
        menus.drops = memory::with_room(menus.numbers.len() as u64)?;
        menus.drops.extend(menus.numbers.iter().map(|&it| self.drops.get(usize::from(it)).map_or(0, |&drop| drop)));
        self.menus = menus;
        Ok(self)
    }

    /// The numbers of the legal actions. Before the roll those are one die and all, which is for a box that has the choice.
    #[inline(always)]
    pub fn legal(&self, open: usize, phase: PhaseNumber) -> Legal<'_> {
        self.legal_on(self.menus.get(open, phase).unwrap_or(Menu::UNLISTED), open, phase)
    }

    /// As [`legal`](Self::legal), for a caller that has kept the [`menu`](Self::menu) of that box and phase.
    #[inline(always)]
    pub fn legal_on(&self, menu: Menu, open: usize, phase: PhaseNumber) -> Legal<'_> {
        Legal { model: self, menu: menu.0 as usize, open, phase }
    }

    /// A way to look up the first actions of a menu, if the model has a table.
    pub fn listed_masks(&self) -> Option<impl Fn(Menu) -> FirstActions + Copy> {
        let masks = &self.menus.first_actions[..];
        (!masks.is_empty()).then_some(|menu: Menu| masks[menu.0 as usize])
    }

    #[inline(always)]
    pub fn menu(&self, open: usize, phase: PhaseNumber) -> Menu {
        if let Some(menu) = self.menus.get(open, phase) { menu } else { self.masks.menu(open, phase) }
    }

    #[inline(always)]
    pub fn is_blocked(&self, open: usize, phase: PhaseNumber) -> bool {
        self.menu(open, phase) == Menu::EMPTY
    }
}

impl Menus {
    #[inline(always)]
    fn get(&self, open: usize, phase: PhaseNumber) -> Option<Menu> {
        self.entries.get(open * self.phases + phase.index()).copied()
    }
}

impl Masks {
    #[cold]
    #[inline(never)]
    fn menu(&self, open: usize, phase: PhaseNumber) -> Menu {
        self.legal(open, phase).next().map_or(Menu::EMPTY, |_| Menu::UNLISTED)
    }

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
    fn nth(&self, open: usize, phase: PhaseNumber, place: u32) -> usize {
        self.legal(open, phase).nth(place as usize).unwrap_or(0)
    }
}

/// The numbers of some legal actions.
#[derive(Clone, Copy)]
pub(crate) struct Legal<'a> {
    model: &'a Model,
    menu: usize,
    open: usize,
    phase: PhaseNumber,
}

impl Legal<'_> {
    #[inline(always)]
    fn span(self) -> Option<(u32, u32)> {
        self.model.menus.spans.get(self.menu).copied()
    }

    #[inline(always)]
    pub fn contains(self, number: usize) -> bool {
        match self.model.menus.first_actions.get(self.menu).and_then(|mask| mask.get(number / WORD)) {
            Some(word) => word >> (number % WORD) & 1 == 1,
            None => self.model.masks.contains(self.open, self.phase, number),
        }
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        match self.span() {
            Some((_, count)) => count,
            None => self.model.masks.count(self.open, self.phase),
        }
    }

    /// The number at this place among them.
    #[inline(always)]
    pub fn nth(self, place: u32) -> usize {
        match self.span() {
            Some((first, _)) => self.model.menus.numbers[(first + place) as usize].into(),
            None => self.model.masks.nth(self.open, self.phase, place),
        }
    }

    /// Where a roll leads if the table shows that it leaves no choice. If it blocks, that is the box itself.
    #[inline(always)]
    pub fn forced_box(self) -> Option<usize> {
        let (first, _) = self.span().filter(|&(_, count)| count <= 1)?;
        Some(self.open - self.model.menus.drops[first as usize] as usize)
    }

    /// Goes through the boxes that the answers to a roll lead to, in canonical order.
    #[inline(always)]
    pub fn fold_boxes<T>(self, first: T, mut take: impl FnMut(T, usize) -> T) -> T {
        let Self { model, open, phase, .. } = self;
        let Some((start, count)) = self.span() else {
            return model.masks.fold(open, phase, first, |folded, number| take(folded, model.after(open, number)));
        };
        let mut folded = first;
        for &drop in &model.menus.drops[start as usize..][..count as usize] {
            folded = take(folded, open - drop as usize);
        }
        folded
    }

    /// Goes through the numbers, rising.
    #[inline(always)]
    pub fn for_each(self, mut take: impl FnMut(usize)) {
        match self.span() {
            Some((first, count)) => {
                self.model.menus.numbers[first as usize..][..count as usize].iter().for_each(|&it| take(it.into()))
            }
            None => self.model.masks.fold(self.open, self.phase, (), |(), number| take(number)),
        }
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = usize> + Clone {
        self.model.masks.legal(self.open, self.phase)
    }
}

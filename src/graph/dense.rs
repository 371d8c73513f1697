//! The graph as a table, in which no look-up branches on the dice.
//!
//! Many boxes have the same menu for a roll, so each is stored once, and those of two dice fit in cache.

use std::collections::HashMap;

use super::{Effect, Form, Graph, Legal, Menu, Menus, Stage, Thrown};
use crate::error::Result;
use crate::watch;
use crate::work::HAS_EVERY_SHORTCUT;

/// Boxes times stages: 16 tiles with four dice.
const MOST_ENTRIES: usize = 1 << 21;
const ENTRIES_A_CHECK: usize = 1 << 12;

#[derive(Clone, Debug, Default)]
pub(super) struct Dense {
    /// By box: the dice that it must roll, or undecided where it has a choice. Empty if all roll all the dice.
    forced: Vec<Stage>,
    stages: usize,
    /// By box and stage.
    menus: Vec<Menu>,
    /// By action.
    effects: Vec<Effect>,
    /// By menu: its bits among the candidates of its outcome.
    legal: Vec<Legal>,
    /// By menu: where its actions start in `actions`, and how many they are.
    spans: Vec<(u32, u32)>,
    actions: Vec<u16>,
    /// By menu: `words` words with a bit for each action.
    bits: Vec<u32>,
    words: usize,
}

impl Graph {
    /// The same graph as a table, if it is none yet and that pays within so many `rolls`.
    pub fn tabulated(&self, rolls: f64) -> Result<Option<Self>> {
        let entries = self.len() * self.stage_count();
        let pays = !matches!(self.form, Form::Dense(_)) && entries <= MOST_ENTRIES && entries as f64 <= rolls;
        (HAS_EVERY_SHORTCUT && pays)
            .then(|| Ok(Self { form: Form::Dense(Dense::new(self)?), ..self.clone() }))
            .transpose()
    }
}

impl Dense {
    fn new(graph: &Graph) -> Result<Self> {
        let mut dense = Self {
            forced: (0..if graph.rules.fewest_dice() < graph.rules.dice() { graph.len() } else { 0 })
                .map(|open| graph.about_to_roll(graph.dice(open)))
                .collect(),
            stages: graph.stage_count(),
            effects: (0..graph.action_count()).map(|number| graph.effect(graph.action(number))).collect(),
            words: graph.action_count().div_ceil(32),
            ..Self::default()
        };
        for menu in [Menu::BLOCKED, Menu::DICE, Menu::PASS] {
            dense.add_menu(Legal::NONE, graph.constant_menu(menu));
        }
        let mut known = HashMap::new();
        for (open, stage) in (0..graph.len()).flat_map(|open| (0..graph.stage_count()).map(move |it| (open, it))) {
            watch::check_every(ENTRIES_A_CHECK, dense.menus.len())?;
            let stage = Stage(stage as u8);
            let menu = match stage.outcome().map(|outcome| (outcome, graph.legal(open, outcome))) {
                None => Menu::without_roll(stage),
                Some((_, Legal::NONE)) => Menu::BLOCKED,
                Some((outcome, legal)) => *known.entry((outcome, legal)).or_insert_with(|| {
                    let moves = super::LegalMoves::new(&graph.candidates[outcome], legal);
                    dense.add_menu(legal, moves.map(|it| it.number.into()))
                }),
            };
            dense.menus.push(menu);
        }
        Ok(dense)
    }

    fn add_menu(&mut self, legal: Legal, numbers: impl ExactSizeIterator<Item = usize>) -> Menu {
        let (menu, first_word) = (Menu(self.spans.len() as u32), self.bits.len());
        self.legal.push(legal);
        self.spans.push((self.actions.len() as u32, numbers.len() as u32));
        self.bits.resize(first_word + self.words, 0);
        for number in numbers {
            self.actions.push(number as u16);
            self.bits[first_word + number / 32] |= 1 << (number % 32);
        }
        menu
    }

    #[inline(always)]
    pub(super) fn menus<'a>(&'a self, Graph { thrown, .. }: &'a Graph) -> DenseMenus<'a> {
        let Self { forced, menus, effects, spans, actions, bits, .. } = self;
        DenseMenus { forced, thrown, stages: self.stages, menus, effects, spans, actions, bits, words: self.words }
    }

    #[inline]
    pub(super) fn legal(&self, open: usize, outcome: usize) -> Legal {
        self.legal[self.menus[open * self.stages + Stage::rolled(outcome).index()].0 as usize]
    }
}

/// The table's lists at hand, so that a loop need not fetch them again after each store.
#[derive(Clone, Copy)]
pub(crate) struct DenseMenus<'a> {
    forced: &'a [Stage],
    thrown: &'a [Thrown],
    stages: usize,
    menus: &'a [Menu],
    effects: &'a [Effect],
    spans: &'a [(u32, u32)],
    actions: &'a [u16],
    bits: &'a [u32],
    words: usize,
}

impl Menus for DenseMenus<'_> {
    #[inline(always)]
    fn cells(self) -> usize {
        self.thrown.len()
    }

    #[inline(always)]
    fn throw(self, open: usize, stage: Stage, cell: usize) -> Stage {
        self.thrown[cell].after(self.forced.get(open).map_or(Stage::ALL_DICE, |&forced| stage.or(forced)))
    }

    #[inline(always)]
    fn menu(self, open: usize, stage: Stage) -> Menu {
        self.menus[open * self.stages + stage.index()]
    }

    #[inline(always)]
    fn order(self, menu: Menu, number: i64) -> Option<Effect> {
        // A negative number turns into one that is too large.
        let number = usize::try_from(number as u64).ok()?;
        let effect = self.effects.get(number)?;
        (self.bits[menu.0 as usize * self.words + number / 32] >> (number % 32) & 1 == 1).then_some(*effect)
    }

    #[inline(always)]
    fn count(self, menu: Menu) -> usize {
        self.spans[menu.0 as usize].1 as usize
    }

    #[inline(always)]
    fn pick(self, menu: Menu, choose: impl FnOnce(u32) -> usize) -> usize {
        let (first, count) = self.spans[menu.0 as usize];
        self.actions[first as usize + choose(count)].into()
    }

    #[inline(always)]
    fn bits<'a>(&'a self, menu: Menu, scratch: &'a mut [u32]) -> &'a [u32] {
        &self.bits[menu.0 as usize * scratch.len()..][..scratch.len()]
    }
}

//! The menus of a graph without a table: each is a box and a stage, whose moves are worked out when they are needed.

use super::{Effect, Graph, Menu, Menus, Stage};

impl Menu {
    #[inline]
    fn computed(open: usize, stage: Stage) -> Self {
        Self((open as u32) << u8::BITS | u32::from(stage.0))
    }

    /// The box and the outcome of a computed menu, unless it is one of the constants.
    #[inline]
    fn roll(self) -> Option<(usize, usize)> {
        Some(((self.0 >> u8::BITS) as usize, Stage(self.0 as u8).outcome()?))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Computed<'a>(pub(super) &'a Graph);

impl Menus for Computed<'_> {
    fn cells(self) -> usize {
        self.0.thrown.len()
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn throw(self, open: usize, stage: Stage, cell: usize) -> Stage {
        let stage = if stage == Stage::UNDECIDED { self.0.about_to_roll(self.0.dice(open)) } else { stage };
        self.0.thrown[cell].after(stage)
    }

    fn menu(self, open: usize, stage: Stage) -> Menu {
        match stage.outcome() {
            Some(outcome) if self.0.is_blocked(open, outcome) => Menu::BLOCKED,
            Some(_) => Menu::computed(open, stage),
            None => Menu::without_roll(stage),
        }
    }

    fn order(self, menu: Menu, number: i64) -> Option<Effect> {
        let (Self(graph), number) = (self, usize::try_from(number).ok()?);
        let is_listed = match menu.roll() {
            Some((open, outcome)) => graph.moves(open, outcome).any(|it| usize::from(it.number) == number),
            None => graph.constant_menu(menu).contains(&number),
        };
        is_listed.then(|| graph.effect(graph.action(number)))
    }

    fn count(self, menu: Menu) -> usize {
        menu.roll().map_or(self.0.constant_menu(menu).len(), |(open, outcome)| self.0.moves(open, outcome).len())
    }

    fn pick(self, menu: Menu, choose: impl FnOnce(u32) -> usize) -> usize {
        let Some((open, outcome)) = menu.roll() else {
            let numbers = self.0.constant_menu(menu);
            return numbers.start + choose(numbers.len() as u32);
        };
        let mut moves = self.0.moves(open, outcome);
        moves.nth(choose(moves.len() as u32)).map_or(self.0.pass(), |it| it.number.into())
    }

    fn bits<'a>(&'a self, menu: Menu, bits: &'a mut [u32]) -> &'a [u32] {
        bits.fill(0);
        let mut set = |number: usize| bits[number / 32] |= 1 << (number % 32);
        match menu.roll() {
            Some((open, outcome)) => self.0.moves(open, outcome).for_each(|it| set(it.number.into())),
            None => self.0.constant_menu(menu).for_each(set),
        }
        bits
    }
}

//! The graph as one who decides by number sees it: every move in canonical order, then one die, all dice, and pass.

use super::dense::DenseMenus;
use super::{Computed, Form, Graph, Move};
use crate::action::Action;
use crate::rules::{Odds, Rules};
use crate::work::HAS_EVERY_SHORTCUT;

/// How far the mover is with one roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Stage(pub u8);

impl Stage {
    /// Before the roll, with the number of dice still open.
    pub const UNDECIDED: Self = Self(0);
    /// One die was chosen, and is not thrown yet.
    pub const ONE_DIE: Self = Self(1);
    /// Likewise, all the dice.
    pub const ALL_DICE: Self = Self(2);
    pub const OVER: Self = Self(3);
    const FIRST_OUTCOME: usize = 4;

    #[inline]
    pub const fn rolled(outcome: usize) -> Self {
        Self((Self::FIRST_OUTCOME + outcome) as u8)
    }

    /// The outcome that waits for an answer.
    #[inline]
    pub const fn outcome(self) -> Option<usize> {
        self.index().checked_sub(Self::FIRST_OUTCOME)
    }

    /// The one of two stages that is not undecided, if any. They must not disagree.
    #[inline(always)]
    pub(super) const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// The actions that are legal in one box at one stage. Beyond the constants, it means something to its graph only.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Menu(pub(super) u32);

impl Menu {
    /// No action: the roll has no answer.
    pub const BLOCKED: Self = Self(0);
    /// One die or all.
    pub const DICE: Self = Self(1);
    /// Pass, once the game is over.
    pub const PASS: Self = Self(2);

    pub(super) fn without_roll(stage: Stage) -> Self {
        if stage == Stage::OVER { Self::PASS } else { Self::DICE }
    }
}

/// What an action does to the mover.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Effect {
    drop: u32,
    pub stage: Stage,
}

impl Effect {
    const PASS: Self = Self { drop: 0, stage: Stage::OVER };

    #[inline]
    const fn of_move(drop: u32) -> Self {
        Self { drop, stage: Stage::UNDECIDED }
    }

    #[inline]
    pub const fn after(self, open: u32) -> u32 {
        open - self.drop
    }
}

impl Move {
    #[inline]
    pub const fn effect(self) -> Effect {
        Effect::of_move(self.drop)
    }
}

impl Graph {
    /// How many stages there are.
    pub fn stage_count(&self) -> usize {
        Stage::rolled(self.odds.all().len()).index()
    }

    #[inline]
    pub fn action_count(&self) -> usize {
        self.moves.len() + 3
    }

    #[inline]
    pub fn pass(&self) -> usize {
        self.action_count() - 1
    }

    /// The numbers for rolling one die and all the dice.
    pub fn dice_actions(&self) -> std::ops::Range<usize> {
        self.moves.len()..self.pass()
    }

    /// The action with this number; none for pass.
    pub fn action(&self, number: usize) -> Option<Action> {
        match number.checked_sub(self.moves.len()) {
            None => Some(Action::Shut(self.moves[number])),
            Some(roll) => [1, self.rules.dice()].get(roll).map(|&dice| Action::Roll(dice)),
        }
    }

    /// None if these rules never allow the action.
    pub fn action_number(&self, action: Action) -> Option<usize> {
        match action {
            Action::Shut(tiles) => self.moves.binary_search(&tiles).ok(),
            Action::Roll(dice) => Some(self.moves.len() + [1, self.rules.dice()].iter().position(|&it| it == dice)?),
        }
    }

    /// What an action does, or pass.
    #[inline]
    pub fn effect(&self, action: Option<Action>) -> Effect {
        match action {
            Some(Action::Shut(tiles)) => Effect::of_move(self.number(tiles) as u32),
            Some(Action::Roll(dice)) => Effect { drop: 0, stage: self.about_to_roll(&[dice]) },
            None => Effect::PASS,
        }
    }

    /// The stage of a mover who may roll these numbers of dice.
    #[inline]
    pub(super) fn about_to_roll(&self, options: &[u8]) -> Stage {
        match *options {
            [dice] if dice == self.rules.dice() => Stage::ALL_DICE,
            [_] => Stage::ONE_DIE,
            _ => Stage::UNDECIDED,
        }
    }

    /// The numbers on one of the constant menus.
    pub(super) fn constant_menu(&self, menu: Menu) -> std::ops::Range<usize> {
        match menu {
            Menu::DICE => self.dice_actions(),
            Menu::PASS => self.pass()..self.action_count(),
            _ => 0..0,
        }
    }

    #[inline(always)]
    pub fn menus(&self) -> AnyMenus<'_> {
        match &self.form {
            Form::Computed(_) | Form::ByColumn(_) | Form::Asked => AnyMenus::Computed(Computed(self)),
            Form::Dense(_) if !HAS_EVERY_SHORTCUT => unreachable!(),
            Form::Dense(dense) => AnyMenus::Dense(dense.menus(self)),
        }
    }
}

/// Where one of the equally likely rolls of all the dice leads, by the stage before it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Thrown([Stage; Stage::FIRST_OUTCOME]);

impl Thrown {
    pub fn by_cell(rules: &Rules, odds: &Odds) -> Vec<Self> {
        let mut thrown = vec![Self([Stage::UNDECIDED; _]); odds.cells(rules.dice()) as usize];
        for (before, dice) in [(Stage::ONE_DIE, rules.fewest_dice()), (Stage::ALL_DICE, rules.dice())] {
            for (Self(after), place) in thrown.iter_mut().zip(odds.places_by_cell(dice)) {
                after[before.index()] = Stage::rolled(odds.range(dice).start + usize::from(place));
            }
        }
        thrown
    }

    #[inline(always)]
    pub const fn after(&self, before: Stage) -> Stage {
        self.0[before.index() % Stage::FIRST_OUTCOME]
    }
}

pub(crate) enum AnyMenus<'a> {
    Computed(Computed<'a>),
    Dense(DenseMenus<'a>),
}

/// What the runner asks of the graph at every step. Each form answers in its own way, and [`with_menus`] picks it.
pub(crate) trait Menus: Copy {
    /// How many equally likely rolls all the dice have. A single die is the first of them.
    fn cells(self) -> usize;

    /// The stage after the dice show this cell. It stays undecided if the mover has yet to choose its dice.
    fn throw(self, open: usize, stage: Stage, cell: usize) -> Stage;

    /// The menu at a stage where the mover waits: undecided, rolled or over.
    fn menu(self, open: usize, stage: Stage) -> Menu;

    /// What the action with this number does, if it is on the menu.
    fn order(self, menu: Menu, number: i64) -> Option<Effect>;

    /// How many actions a menu has.
    fn count(self, menu: Menu) -> usize;

    /// The number of one action on a menu. `choose` is given how many there are, and returns a place among them.
    fn pick(self, menu: Menu, choose: impl FnOnce(u32) -> usize) -> usize;

    /// A menu as bits: action n is bit n % 32 of word n / 32. `scratch` is exactly as long, should they need room.
    fn bits<'a>(&'a self, menu: Menu, scratch: &'a mut [u32]) -> &'a [u32];
}

/// Compiles a hot loop once for each form of the graph, with `$menus` as its [`Menus`].
macro_rules! with_menus {
    ($graph:expr, $menus:ident => $loop:expr) => {
        match $graph.menus() {
            $crate::graph::AnyMenus::Dense($menus) => $loop,
            $crate::graph::AnyMenus::Computed($menus) => $loop,
        }
    };
}
pub(crate) use with_menus;

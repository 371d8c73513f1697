//! The rules, compiled: numbered boxes, outcomes with their odds, the legal moves with the box that each leads to, and
//! scores. Everything that plays or solves many turns reads this, and never the rules.
//!
//! The shut box is 0 and the full one is last. A move leads to a lower number, so a pass in falling order meets every
//! box after all that lead to it. Actions are numbered too: every move in canonical order, one die, all dice, and pass.

pub(crate) mod legal;
mod masks;
pub(crate) mod phase;
pub(crate) mod state;

use self::legal::Menus;
use self::masks::Masks;
use self::phase::PhaseNumber;
use crate::game::action::Action;
use crate::game::dice::Faces;
use crate::game::rules::{Odds, Rules, one_die_and_all};
use crate::game::tiles::Tiles;

/// The number of the shut box.
pub(crate) const SHUT: usize = 0;
/// In place of a number of dice, where the mover has yet to choose it.
pub(crate) const ANY_DICE: u8 = 0;
/// With more boxes, listing them would hold up a short call, and reading the list would be no quicker than the rules.
const MOST_BOXES_LISTED: usize = 1 << 15;

/// An outcome is named by its place in [`Odds::all`].
#[derive(Clone, Debug)]
pub(crate) struct Model {
    rules: Rules,
    odds: Odds,
    full: usize,
    /// Every move, in canonical order.
    moves: Vec<Tiles>,
    /// By move: how much it lowers the number of any box.
    drops: Vec<u32>,
    masks: Masks,
    menus: Menus,
    /// By box, or empty: its score, and the dice that it must roll.
    scores: Vec<u64>,
    forced_dice: Vec<u8>,
    /// By the *cell*, which is one of the equally likely rolls of all the dice, and by how many of them are rolled.
    thrown: Vec<[PhaseNumber; 8]>,
}

impl Model {
    pub fn new(rules: Rules) -> Self {
        let odds = Odds::new(rules);
        let mut moves: Vec<_> = odds.all().iter().flat_map(|outcome| rules.all_moves(outcome.faces)).collect();
        moves.sort_unstable();
        moves.dedup();
        let listed = || rules.boxes().take(if rules.box_count() <= MOST_BOXES_LISTED { usize::MAX } else { 0 });
        let throw = |faces: Faces| {
            let mut by_dice = [PhaseNumber::BEFORE_ROLL; _];
            for dice in [rules.fewest_dice(), rules.dice()] {
                by_dice[usize::from(dice)] = PhaseNumber::rolled(odds.place(faces.first(dice)));
            }
            by_dice
        };
        Self {
            rules,
            full: rules.box_count() - 1,
            drops: moves.iter().map(|&tiles| rules.index_of(tiles) as u32).collect(),
            masks: Masks::new(&rules, &odds, &moves),
            menus: Menus::default(),
            scores: listed().map(|open| rules.score_of(open)).collect(),
            forced_dice: listed().map(|open| forced_dice(&rules, open)).collect(),
            thrown: Faces::every(rules.dice(), rules.sides()).map(throw).collect(),
            moves,
            odds,
        }
    }

    pub const fn rules(&self) -> &Rules {
        &self.rules
    }

    pub const fn odds(&self) -> &Odds {
        &self.odds
    }

    pub const fn box_count(&self) -> usize {
        self.full + 1
    }

    pub const fn full(&self) -> usize {
        self.full
    }

    pub fn tiles(&self, open: usize) -> Tiles {
        self.rules.nth_box(open)
    }

    /// The inverse of [`tiles`](Self::tiles).
    pub fn number(&self, open: Tiles) -> usize {
        self.rules.index_of(open)
    }

    #[inline]
    pub fn score(&self, open: usize) -> u64 {
        if let Some(&score) = self.scores.get(open) { score } else { self.unlisted(open).0 }
    }

    #[cold]
    #[inline(never)]
    fn unlisted(&self, open: usize) -> (u64, u8) {
        let tiles = self.tiles(open);
        (self.rules.score_of(tiles), forced_dice(&self.rules, tiles))
    }

    /// The number of dice that a box must roll, or [`ANY_DICE`].
    #[inline]
    pub fn forced_dice(&self, open: usize) -> u8 {
        if let Some(&dice) = self.forced_dice.get(open) { dice } else { self.unlisted(open).1 }
    }

    /// The numbers of dice that may be rolled, fewer first.
    #[inline(always)] // Vector code asks.
    pub fn dice(&self, open: usize) -> &'static [u8] {
        let one_and_all = one_die_and_all(self.rules.dice());
        match self.forced_dice(open) {
            ANY_DICE => one_and_all,
            1 => &one_and_all[..1],
            _ => &one_and_all[1..],
        }
    }

    /// How many equally likely rolls all the dice have.
    pub fn cell_count(&self) -> u32 {
        self.thrown.len() as u32
    }

    /// What the first so many `dice` of a cell show. With [`ANY_DICE`], nothing is rolled yet.
    #[inline]
    pub fn throw(&self, dice: u8, cell: u32) -> PhaseNumber {
        self.thrown[cell as usize][usize::from(dice % 8)]
    }

    pub fn phase_count(&self) -> usize {
        PhaseNumber::rolled(self.odds.all().len()).index()
    }

    /// The box that each answer to an outcome leads to, in canonical order.
    #[inline]
    pub fn next_boxes(&self, open: usize, outcome: usize) -> impl Iterator<Item = usize> + Clone {
        self.legal(open, PhaseNumber::rolled(outcome)).iter().map(move |number| self.after(open, number))
    }

    /// The box that the move with this number leads to.
    #[inline]
    pub fn after(&self, open: usize, number: usize) -> usize {
        open - self.drops[number] as usize
    }

    /// The action that an answer stands for. Before the roll that is a number of dice, and after it the next box.
    pub fn answer(&self, open: usize, phase: PhaseNumber, answer: usize) -> Action {
        match phase {
            PhaseNumber::BEFORE_ROLL => Action::Roll(answer as u8),
            _ => Action::Shut(self.tiles(open).without(self.tiles(answer))),
        }
    }

    /// The outcomes of every number of dice that a box may roll.
    pub fn outcomes(&self, open: usize) -> impl Iterator<Item = usize> {
        self.dice(open).iter().flat_map(|&dice| self.odds.range(dice))
    }

    /// Each phase in which the mover decides with this box: a choice of dice, and each roll that has an answer.
    pub fn decisions(&self, open: usize) -> impl Iterator<Item = PhaseNumber> {
        let rolls = self.outcomes(open).map(PhaseNumber::rolled).filter(move |&phase| !self.is_blocked(open, phase));
        (self.forced_dice(open) == ANY_DICE).then_some(PhaseNumber::BEFORE_ROLL).into_iter().chain(rolls)
    }

    /// It counts the drops, so that [`after`](Self::after) needs no check of its own below it.
    pub fn move_count(&self) -> usize {
        self.drops.len()
    }

    pub fn action_count(&self) -> usize {
        self.pass() + 1
    }

    pub fn pass(&self) -> usize {
        self.move_count() + 2
    }

    /// The action with this number; none for pass.
    pub fn action(&self, number: usize) -> Option<Action> {
        match number.checked_sub(self.move_count()) {
            None => Some(Action::Shut(self.moves[number])),
            Some(roll) => [1, self.rules.dice()].get(roll).map(|&dice| Action::Roll(dice)),
        }
    }

    /// None if these rules never allow the action.
    pub fn action_number(&self, action: Action) -> Option<usize> {
        match action {
            Action::Shut(tiles) => self.moves.binary_search(&tiles).ok(),
            Action::Roll(dice) => Some(self.move_count() + [1, self.rules.dice()].iter().position(|&it| it == dice)?),
        }
    }

    /// The boxes in groups with the same score.
    pub fn by_score(&self) -> ByScore {
        let scores = self.rules.scores();
        let ranks: Vec<_> =
            (0..self.box_count()).map(|open| scores.partition_point(|&it| it < self.score(open))).collect();
        let mut examples = vec![SHUT; scores.len()];
        ranks.iter().enumerate().for_each(|(open, &rank)| examples[rank] = open);
        ByScore { ranks, examples }
    }
}

fn forced_dice(rules: &Rules, open: Tiles) -> u8 {
    if let &[only] = rules.dice_for(open) { only } else { ANY_DICE }
}

pub(crate) struct ByScore {
    /// For each box, how many scores are lower than its own.
    pub ranks: Vec<usize>,
    /// For each rank, one box that has it.
    pub examples: Vec<usize>,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Preset;

    #[test]
    fn every_preset_has_the_moves_of_its_rules() {
        for rules in Preset::ALL.iter().map(|&preset| Rules::preset(preset)) {
            let (model, tabulated) = (Model::new(rules), Model::new(rules).tabulated(1e5).unwrap());
            for open in (SHUT + 1..model.box_count()).rev().step_by(1 + model.box_count() / 700) {
                for (outcome, roll) in model.odds().all().iter().enumerate() {
                    let moves: Vec<_> = model
                        .next_boxes(open, outcome)
                        .map(|next| model.answer(open, PhaseNumber::rolled(outcome), next))
                        .collect();
                    assert_eq!(
                        moves,
                        rules.each_legal_move(model.tiles(open), roll.faces).map(Action::Shut).collect::<Vec<_>>()
                    );
                    for model in [&model, &tabulated] {
                        let phase = PhaseNumber::rolled(outcome);
                        let legal = model.legal_on(model.menu(open, phase), open, phase);
                        assert!(legal.iter().eq((0..legal.len()).map(|place| legal.nth(place))));
                        assert!(legal.iter().eq((0..model.action_count() + 70).filter(|&it| legal.contains(it))));
                        assert_eq!(model.is_blocked(open, phase), moves.is_empty());
                        let (mut numbers, mut boxes) = (Vec::new(), Vec::new());
                        legal.for_each(|number| numbers.push(number));
                        legal.fold_boxes((), |(), next| boxes.push(next));
                        assert!(legal.iter().eq(numbers) && model.next_boxes(open, outcome).eq(boxes.clone()));
                        let is_forced = boxes.len() <= 1 && model.listed_masks().is_some();
                        assert_eq!(legal.forced_box(), is_forced.then(|| *boxes.first().unwrap_or(&open)));
                    }
                }
            }
        }
    }
}

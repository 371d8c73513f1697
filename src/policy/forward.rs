//! The forward pass: with what chance a known strategy gets where in one turn.

use std::collections::BTreeMap;

use arrayvec::ArrayVec;

use super::plan::Plan;
use crate::base::error::Result;
use crate::base::memory;
use crate::base::work::Work;
use crate::model::phase::PhaseNumber;
use crate::model::state::State;
use crate::model::{Model, SHUT};

/// An action on the way.
#[derive(Clone, Copy)]
pub(crate) struct Branch {
    pub open: usize,
    pub phase: PhaseNumber,
    /// The number of dice before the roll, and the next box after it.
    pub answer: usize,
    /// The chance that play gets here and does this.
    pub chance: f64,
}

/// A score that a turn can end with.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TurnEnd {
    pub score: u64,
    pub chance: f64,
}

impl Plan<'_> {
    /// Follows one roll from a box that is reached with `chance`. It tells `see` each choice of dice, and where each roll
    /// leads. A roll that blocks leads to the box itself, so that the processor need not guess whether it does.
    #[inline]
    fn step(&self, open: usize, chance: f64, mut see: impl FnMut(Branch)) -> Result<()> {
        let (odds, mut rolls) = (self.model.odds(), ArrayVec::<(u8, f64), 2>::new());
        self.dice(open, |dice, probability| match rolls.iter_mut().find(|(known, _)| *known == dice) {
            Some((_, sum)) => *sum += chance * probability,
            None => rolls.push((dice, chance * probability)),
        })?;
        for &(dice, chance) in &rolls {
            see(Branch { open, phase: PhaseNumber::BEFORE_ROLL, answer: dice.into(), chance });
        }
        for &(dice, chance) in &rolls {
            for (outcome, roll) in odds.range(dice).zip(odds.of(dice)) {
                let (phase, chance) = (PhaseNumber::rolled(outcome), chance * roll.probability);
                self.moves(open, outcome, |answer, probability| {
                    see(Branch { open, phase, answer, chance: chance * probability })
                })?;
            }
        }
        Ok(())
    }

    /// As [`step`](Self::step), for a caller that wants only each next box with the chance to get there this way.
    #[inline]
    pub fn step_to(&self, open: usize, chance: f64, mut led_to: impl FnMut(usize, f64)) -> Result<()> {
        self.step(open, chance, |branch| {
            if branch.phase != PhaseNumber::BEFORE_ROLL {
                led_to(branch.answer, branch.chance);
            }
        })
    }

    /// Turns the chance to be about to roll with each box into the chance that the turn ends with it. `see` is told
    /// every action on the way: those of one box come together, its dice first.
    pub fn play_out(&self, chances: &mut [f64], mut see: impl FnMut(Branch), work: &mut Work<'_>) -> Result<()> {
        for open in (SHUT + 1..chances.len()).rev() {
            if chances[open] > 0.0 {
                self.step(open, std::mem::take(&mut chances[open]), |branch| {
                    let is_choice_of_dice = branch.phase == PhaseNumber::BEFORE_ROLL;
                    if !is_choice_of_dice {
                        chances[branch.answer] += branch.chance;
                    }
                    if is_choice_of_dice || branch.answer != open {
                        see(branch);
                    }
                })?;
            }
            work.report_now_and_then(chances.len() - open, chances.len())?;
        }
        work.report(1.0)
    }

    /// The chance that the turn ends with each box, from the situation's own box and roll.
    pub fn final_boxes(&self, mut see: impl FnMut(Branch), work: &mut Work<'_>) -> Result<Vec<f64>> {
        let State { open, phase, .. } = State::of(self.model, &self.situation);
        let (open, mut chances) = (open as usize, memory::zeroed(open as usize + 1)?);
        match phase.outcome() {
            None => chances[open] = 1.0,
            Some(outcome) => self.moves(open, outcome, |next, chance| {
                chances[next] += chance;
                see(Branch { open, phase, answer: next, chance });
            })?,
        }
        self.play_out(&mut chances, see, work).map(|()| chances)
    }

    /// Each score that the turn can end with from the situation's own box, rising.
    pub fn turn_ends(&self, work: &mut Work<'_>) -> Result<Vec<TurnEnd>> {
        Ok(ends_by_score(self.model, &self.final_boxes(|_| {}, work)?))
    }
}

/// Adds up the chances of the final boxes that have the same score.
pub(crate) fn ends_by_score(model: &Model, by_box: &[f64]) -> Vec<TurnEnd> {
    let mut by_score = BTreeMap::new();
    for (open, &chance) in by_box.iter().enumerate().filter(|&(_, &chance)| chance > 0.0) {
        *by_score.entry(model.score(open)).or_default() += chance;
    }
    by_score.into_iter().map(|(score, chance)| TurnEnd { score, chance }).collect()
}

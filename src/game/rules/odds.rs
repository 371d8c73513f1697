//! Which rolls there are, and how likely each is.

use super::table::Rules;
use crate::base::error::Result;
use crate::game::dice::{Faces, Throw};

/// Rolls that the rules cannot tell apart: all with one total, or where the faces matter all with the same faces.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// The first of these rolls, which stands for all of them.
    pub faces: Faces,
    /// Their total.
    pub total: u8,
    /// How many of the equally likely rolls they are.
    pub ways: u32,
    /// Their probability.
    pub probability: f64,
}

impl Rules {
    /// Every outcome of rolling `dice` dice, by rising total.
    ///
    /// # Errors
    /// [`ErrorCode::InvalidRoll`](crate::ErrorCode::InvalidRoll) if these rules never roll that many.
    pub fn rolls(&self, dice: impl Into<i64>) -> Result<Vec<Outcome>> {
        self.check_dice(dice.into()).map(|dice| self.outcomes(dice))
    }

    /// All that these rules see of a roll: its total or, where the faces matter, those in rising order.
    pub fn throw_of(&self, faces: Faces) -> Throw {
        let (total, sorted) = self.outcome_key(faces);
        sorted.map_or(total.into(), Throw::Faces)
    }

    pub(crate) fn outcome_key(&self, faces: Faces) -> (u8, Option<Faces>) {
        (faces.total(), self.faces_matter().then(|| faces.sorted()))
    }

    /// Another roll of the same outcome, if there is one. `variety` picks among them.
    pub(crate) fn roll_like(&self, roll: Faces, variety: u32) -> Faces {
        let (mut faces, last) = (roll.to_vec(), roll.len() - 1);
        let room = if last == 0 { 0 } else { (faces[last] - 1).min(self.sides - faces[0]) };
        if self.faces_matter() || room == 0 {
            faces.reverse();
        } else {
            let pips = 1 + (variety % u32::from(room)) as u8;
            (faces[0], faces[last]) = (faces[0] + pips, faces[last] - pips);
        }
        Faces::new(faces).unwrap_or(roll)
    }

    fn find_outcome(&self, outcomes: &[Outcome], faces: Faces) -> Result<usize, usize> {
        // Where each total is one outcome, no search is needed.
        let (key, by_total) = (self.outcome_key(faces), usize::from(faces.total() - faces.dice()));
        match outcomes.get(by_total) {
            Some(outcome) if key == (outcome.total, None) => Ok(by_total),
            _ => outcomes.binary_search_by_key(&key, |outcome| self.outcome_key(outcome.faces)),
        }
    }

    fn outcomes(&self, dice: u8) -> Vec<Outcome> {
        let rolls = Faces::every(dice, self.sides);
        let (cells, mut outcomes) = (rolls.len() as f64, Vec::new());
        for faces in rolls {
            let at = self.find_outcome(&outcomes, faces).unwrap_or_else(|at| {
                outcomes.insert(at, Outcome { faces, total: faces.total(), ways: 0, probability: 0.0 });
                at
            });
            outcomes[at].ways += 1;
        }
        outcomes.iter_mut().for_each(|outcome| outcome.probability = f64::from(outcome.ways) / cells);
        outcomes
    }
}

/// The outcomes of one set of rules in one list: those of a single die, if it is a choice, then those of all dice.
#[derive(Clone, Debug)]
pub(crate) struct Odds {
    rules: Rules,
    /// By the number of dice.
    cells: [u32; Faces::MAX_DICE as usize + 1],
    outcomes: Vec<Outcome>,
    first_of_all_dice: usize,
}

impl Odds {
    pub fn new(rules: Rules) -> Self {
        let mut outcomes = if rules.fewest_dice() < rules.dice { rules.outcomes(1) } else { Vec::new() };
        let first_of_all_dice = outcomes.len();
        outcomes.extend(rules.outcomes(rules.dice));
        Self {
            rules,
            cells: std::array::from_fn(|dice| u32::from(rules.sides).pow(dice as u32)),
            outcomes,
            first_of_all_dice,
        }
    }

    pub fn all(&self) -> &[Outcome] {
        &self.outcomes
    }

    /// Where in [`all`](Self::all) the outcomes of `dice` dice are.
    #[inline]
    pub fn range(&self, dice: u8) -> std::ops::Range<usize> {
        if dice == self.rules.dice { self.first_of_all_dice..self.outcomes.len() } else { 0..self.first_of_all_dice }
    }

    #[inline]
    pub fn of(&self, dice: u8) -> &[Outcome] {
        &self.outcomes[self.range(dice)]
    }

    /// Where in [`all`](Self::all) the outcome of a valid roll is.
    #[inline]
    pub fn place(&self, faces: Faces) -> usize {
        let (Ok(at) | Err(at)) = self.rules.find_outcome(self.of(faces.dice()), faces);
        self.range(faces.dice()).start + at
    }

    /// How many positions one turn has, at most: each box before the roll and after each outcome.
    pub fn positions_in_a_turn(&self) -> f64 {
        self.rules.box_count() as f64 * (self.outcomes.len() + 1) as f64
    }

    /// How many equally likely rolls `dice` dice have.
    #[inline]
    pub fn cells(&self, dice: u8) -> u32 {
        self.cells[usize::from(dice)]
    }

    /// The scalar backward step: the mean over a roll of the `value` after each outcome, which is given with its place.
    ///
    /// It adds up in the order of the vector step. Whole weights and one division keep a certainty at exactly 1.
    #[inline]
    pub fn mean<E>(&self, dice: u8, mut value: impl FnMut(usize, Faces) -> Result<f64, E>) -> Result<f64, E> {
        let mut sum = 0.0;
        for (place, outcome) in self.range(dice).zip(self.of(dice)) {
            sum += f64::from(outcome.ways) * value(place, outcome.faces)?;
        }
        Ok(sum / f64::from(self.cells(dice)))
    }
}

//! An expert that errs. Each choice is the less likely the more it loses, so its errors are mostly small ones.

use std::sync::OnceLock;

use super::advisor::Advisor;
use super::expert::{ends_of_hard, mean_deviation};
use crate::base::error::Result;
use crate::game::position::Position;
use crate::policy::answer::Policy;
use crate::policy::choice::Choice;

/// Chosen so that strength rises about evenly with the skill.
const STEEPNESS: f64 = 0.7;
/// With less at stake, the match is as good as decided, and the expert plays for its score.
const LEAST_STAKE: f64 = 1e-9;

#[derive(Debug)]
pub(super) struct Fallible {
    pub advisor: Advisor,
    /// How far the score of a turn usually is from its mean. It is worked out when it is first needed.
    score_stake: OnceLock<f64>,
}

impl Fallible {
    pub fn new(advisor: Advisor) -> Self {
        Self { advisor, score_stake: OnceLock::new() }
    }

    /// A choice that loses `x` times what is at stake in a turn has the weight `1 / (1 + k x)^4`, where `k` rises from 0
    /// at a `skill` of 0, which is the easy bot, without bound towards a skill of 1. A power gives the same bits on every
    /// platform, which an exponential would not.
    pub fn policy(&self, position: &Position, skill: f64) -> Result<Policy> {
        let (mut choices, stake) = match self.advisor.stake(position)?.filter(|&stake| stake > LEAST_STAKE) {
            Some(stake) => (self.advisor.hint(position)?, stake),
            None => (self.advisor.hard.hint(position)?, self.score_stake()?),
        };
        choices.sort_by_key(|choice| choice.action);
        let weight = |choice: &Choice| {
            let root = 1.0 + STEEPNESS * skill / (1.0 - skill) * choice.loss / stake;
            1.0 / (root * root * root * root)
        };
        let sum: f64 = choices.iter().map(weight).sum();
        Ok(Policy::listed(&choices.iter().map(|choice| (choice.action, weight(choice) / sum)).collect::<Vec<_>>()))
    }

    fn score_stake(&self) -> Result<f64> {
        if let Some(&stake) = self.score_stake.get() {
            return Ok(stake);
        }
        let Advisor { model, hard, .. } = &self.advisor;
        let ends = ends_of_hard(model, hard, model.rules().tiles())?;
        Ok(*self.score_stake.get_or_init(|| mean_deviation(&ends, |score| score as f64).max(LEAST_STAKE)))
    }
}

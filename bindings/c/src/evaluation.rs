//! Exact evaluation.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::sync::Arc;

use shutthebox::{Evaluation, to_data};

use crate::boundary::{Buffer, c_text, clone, get, give, guard, need};
use crate::evaluation_options::shutbox_evaluation_options;
use crate::position::shutbox_position;
use crate::rules::shutbox_rules;
use crate::solver::objective_number;
use crate::status::shutbox_status;
use crate::strategy::shutbox_strategy;
use crate::values::shutbox_action;
use crate::work::{shutbox_work, to_work};

/// How a strategy does in one turn, without sampling. Immutable: threads may share it, and a clone shares its lists.
#[derive(Clone)]
pub struct shutbox_evaluation(Arc<Evaluation>);

/// Makes a copy, to be freed on its own.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_evaluation_clone(
    original: Option<&shutbox_evaluation>,
    copy: Option<&mut MaybeUninit<*mut shutbox_evaluation>>,
) -> shutbox_status {
    clone(original, copy)
}

/// Frees the evaluation. NULL is fine.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_evaluation_free(evaluation: Option<Box<shutbox_evaluation>>) {
    drop(evaluation);
}

/// Follows `strategy` through every way that a solo turn can go. NULL `options` are the default ones.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_evaluate(
    strategy: Option<&shutbox_strategy>,
    rules: Option<&shutbox_rules>,
    options: Option<&shutbox_evaluation_options>,
    work: Option<&shutbox_work>,
    evaluation: Option<&mut MaybeUninit<*mut shutbox_evaluation>>,
) -> shutbox_status {
    guard(|| {
        need!(strategy, rules, evaluation);
        let options = options.map(|options| options.for_rules(&rules.0)).transpose()?.unwrap_or_default();
        let found = shutthebox::evaluate_with(&*strategy.0, rules.0, &options, &mut to_work(work))?;
        give(evaluation, shutbox_evaluation(found.into()))
    })
}

/// The mean score.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_evaluation_expected_score(
    evaluation: Option<&shutbox_evaluation>,
    score: Option<&mut MaybeUninit<f64>>,
) -> shutbox_status {
    get(evaluation, score, |it| Ok(it.0.expected_score))
}

/// The chance to shut the box.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_evaluation_shut_probability(
    evaluation: Option<&shutbox_evaluation>,
    probability: Option<&mut MaybeUninit<f64>>,
) -> shutbox_status {
    get(evaluation, probability, |it| Ok(it.0.shut_probability))
}

/// The mean number of rolls in a turn. A roll that blocks counts.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_evaluation_expected_rolls(
    evaluation: Option<&shutbox_evaluation>,
    rolls: Option<&mut MaybeUninit<f64>>,
) -> shutbox_status {
    get(evaluation, rolls, |it| Ok(it.0.expected_rolls))
}

/// The `shutbox_objective` that the value, the regret and the mistakes are measured by.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_evaluation_objective(
    evaluation: Option<&shutbox_evaluation>,
    objective: Option<&mut MaybeUninit<i32>>,
) -> shutbox_status {
    get(evaluation, objective, |it| objective_number(&it.0.objective))
}

/// What the strategy can expect by that objective.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_evaluation_value(
    evaluation: Option<&shutbox_evaluation>,
    value: Option<&mut MaybeUninit<f64>>,
) -> shutbox_status {
    get(evaluation, value, |it| Ok(it.0.value))
}

/// How much worse the value is than with best play.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_evaluation_regret(
    evaluation: Option<&shutbox_evaluation>,
    regret: Option<&mut MaybeUninit<f64>>,
) -> shutbox_status {
    get(evaluation, regret, |it| Ok(it.0.regret))
}

/// A score and how likely it is.
#[repr(C)]
pub struct shutbox_score_probability {
    pub score: u64,
    pub probability: f64,
}

/// Lists each score that can occur, rising.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_evaluation_distribution(
    evaluation: Option<&shutbox_evaluation>,
    scores: *mut shutbox_score_probability,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(scores, capacity, count) }.fill_from(evaluation, |it| {
        Ok(it.0.distribution.iter().map(|&(score, probability)| shutbox_score_probability { score, probability }))
    })
}

/// Lists the chance that a turn gets to each box, in the order of `shutbox_rules_index`; none unless it was asked for.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_evaluation_reach(
    evaluation: Option<&shutbox_evaluation>,
    chances: *mut f64,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(chances, capacity, count) }
        .fill_from(evaluation, |it| Ok(it.0.reach.as_deref().unwrap_or_default().iter().copied()))
}

/// A decision that a strategy gets wrong. It adds `probability * loss` to the regret.
#[repr(C)]
pub struct shutbox_mistake {
    /// Where. It is lent by the evaluation.
    pub position: *const shutbox_position,
    pub action: shutbox_action,
    pub best: shutbox_action,
    pub loss: f64,
    /// The chance that a turn gets here and does this.
    pub probability: f64,
}

/// Lists the decisions that add most to the regret, the worst first: ten at most, unless the options said otherwise.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_evaluation_mistakes(
    evaluation: Option<&shutbox_evaluation>,
    mistakes: *mut shutbox_mistake,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(mistakes, capacity, count) }.fill_from(evaluation, |it| {
        Ok(it.0.mistakes.iter().map(|it| shutbox_mistake {
            position: shutbox_position::borrowed(&it.position),
            action: it.action.into(),
            best: it.best.into(),
            loss: it.loss,
            probability: it.probability,
        }))
    })
}

/// Writes the evaluation as JSON.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_evaluation_to_json(
    evaluation: Option<&shutbox_evaluation>,
    json: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(json, capacity, count) }.fill_from(evaluation, |it| Ok(c_text(&to_data(&*it.0))))
}

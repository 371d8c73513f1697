//! Exact evaluation.

use std::mem::MaybeUninit;

use shutthebox::{Evaluation, Format};

use crate::boundary::{Buffer, clone, get, give, guard, need, put};
use crate::format::{format_or, shutbox_format};
use crate::position::shutbox_position;
use crate::rules::shutbox_rules;
use crate::status::shutbox_status;
use crate::strategy::{read_seats, shutbox_strategy};
use crate::values::shutbox_action;
use crate::work::{shutbox_work, to_work};

/// How a strategy does in one turn, without sampling. Immutable: threads may share it.
#[derive(Clone)]
pub struct shutbox_evaluation(Evaluation);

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

/// Follows `strategy` through every way that a solo turn can go.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_evaluate(
    strategy: Option<&shutbox_strategy>,
    rules: Option<&shutbox_rules>,
    work: Option<&shutbox_work>,
    evaluation: Option<&mut MaybeUninit<*mut shutbox_evaluation>>,
) -> shutbox_status {
    guard(|| {
        need!(strategy, rules, evaluation);
        give(evaluation, shutbox_evaluation(shutthebox::evaluate(&*strategy.0, rules.0, &mut to_work(work))?))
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

/// How much higher the mean score is than with best play.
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

/// Lists the ten decisions that add most to the regret, the worst first.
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

/// How a match ends for seat 0.
#[repr(C)]
pub struct shutbox_match_evaluation {
    pub win: f64,
    pub draw: f64,
    pub loss: f64,
    pub equity: f64,
}

/// Follows two strategies, one for each seat, through every way that a match can go.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_evaluate_match(
    strategies: *const *const shutbox_strategy,
    seats: usize,
    rules: Option<&shutbox_rules>,
    format: Option<&shutbox_format>,
    work: Option<&shutbox_work>,
    evaluation: Option<&mut MaybeUninit<shutbox_match_evaluation>>,
) -> shutbox_status {
    guard(|| {
        need!(rules, evaluation);
        let (strategies, format) = (unsafe { read_seats(strategies, seats) }?, format_or(format, Format::ROUNDS));
        let it = shutthebox::evaluate_match(&strategies, rules.0, format, &mut to_work(work))?;
        put(evaluation, shutbox_match_evaluation { win: it.win, draw: it.draw, loss: it.loss, equity: it.equity() })
    })
}

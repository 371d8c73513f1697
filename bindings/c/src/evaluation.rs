//! Exact evaluation.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::sync::Arc;

use shutthebox::{Evaluation, Format, to_data};

use crate::boundary::{Buffer, c_text, clone, get, give, guard, need, put};
use crate::evaluation_options::shutbox_evaluation_options;
use crate::format::{format_or, shutbox_format};
use crate::position::shutbox_position;
use crate::rules::shutbox_rules;
use crate::solver::objective_number;
use crate::status::shutbox_status;
use crate::strategy::{read_seats, shutbox_strategy};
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

/// Follows `strategy` through every way that a solo turn can go, and judges it by its score.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_evaluate(
    strategy: Option<&shutbox_strategy>,
    rules: Option<&shutbox_rules>,
    work: Option<&shutbox_work>,
    evaluation: Option<&mut MaybeUninit<*mut shutbox_evaluation>>,
) -> shutbox_status {
    guard(|| {
        need!(strategy, rules, evaluation);
        give(evaluation, shutbox_evaluation(shutthebox::evaluate(&*strategy.0, rules.0, &mut to_work(work))?.into()))
    })
}

/// As `shutbox_evaluate`, by any objective and in as much detail as `options` ask for.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_evaluate_with(
    strategy: Option<&shutbox_strategy>,
    rules: Option<&shutbox_rules>,
    options: Option<&shutbox_evaluation_options>,
    work: Option<&shutbox_work>,
    evaluation: Option<&mut MaybeUninit<*mut shutbox_evaluation>>,
) -> shutbox_status {
    guard(|| {
        need!(strategy, rules, options, evaluation);
        let found = shutthebox::evaluate_with(&*strategy.0, rules.0, options.for_rules(&rules.0)?, &mut to_work(work))?;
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

/// An evaluation that is kept without its handle, as in C++. Each list is yours, and has its length beside it.
#[repr(C)]
pub struct shutbox_evaluation_parts {
    pub expected_score: f64,
    pub shut_probability: f64,
    pub expected_rolls: f64,
    /// A `shutbox_objective`.
    pub objective: i32,
    pub value: f64,
    pub regret: f64,
    pub distribution: *const shutbox_score_probability,
    pub distribution_length: usize,
    pub mistakes: *const shutbox_mistake,
    pub mistakes_length: usize,
    pub reach: *const f64,
    pub reach_length: usize,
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

/// How a match ends for seat 0.
#[repr(C)]
pub struct shutbox_match_evaluation {
    pub win: f64,
    pub draw: f64,
    pub loss: f64,
    pub equity: f64,
}

/// Follows the strategies, one for each seat, through every way that a match can go.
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

/// As `shutbox_evaluate_match`, but lists each seat's chance to win, a win among k counting 1/k. Asking for the size
/// does all the work too, so give room for `seats` shares.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_evaluate_match_shares(
    strategies: *const *const shutbox_strategy,
    seats: usize,
    rules: Option<&shutbox_rules>,
    format: Option<&shutbox_format>,
    work: Option<&shutbox_work>,
    shares: *mut f64,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(shares, capacity, count) }.fill_from(rules, |rules| {
        let (strategies, format) = (unsafe { read_seats(strategies, seats) }?, format_or(format, Format::ROUNDS));
        Ok(shutthebox::evaluate_match(&strategies, rules.0, format, &mut to_work(work))?.shares().to_vec())
    })
}

/// As `shutbox_evaluate_match`, but writes the result, with the shares, as JSON. Asking for the size does all the work
/// too, so give room for 512 bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_evaluate_match_json(
    strategies: *const *const shutbox_strategy,
    seats: usize,
    rules: Option<&shutbox_rules>,
    format: Option<&shutbox_format>,
    work: Option<&shutbox_work>,
    json: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(json, capacity, count) }.fill_from(rules, |rules| {
        let (strategies, format) = (unsafe { read_seats(strategies, seats) }?, format_or(format, Format::ROUNDS));
        Ok(c_text(&to_data(&shutthebox::evaluate_match(&strategies, rules.0, format, &mut to_work(work))?)))
    })
}

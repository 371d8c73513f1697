//! The exact evaluation of a match.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use shutthebox::{Format, MatchEvaluation, to_data};

use crate::boundary::{Buffer, c_text, clone, derive, get};
use crate::format::{format_or, shutbox_format};
use crate::position::shutbox_position;
use crate::rules::shutbox_rules;
use crate::status::shutbox_status;
use crate::strategy::{read_seats, shutbox_strategy};
use crate::work::{shutbox_work, to_work};

/// How a match ends, without sampling. Immutable: threads may share it.
#[derive(Clone)]
pub struct shutbox_match_evaluation(MatchEvaluation);

/// Makes a copy, to be freed on its own.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_match_evaluation_clone(
    original: Option<&shutbox_match_evaluation>,
    copy: Option<&mut MaybeUninit<*mut shutbox_match_evaluation>>,
) -> shutbox_status {
    clone(original, copy)
}

/// Frees the evaluation. NULL is fine.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_match_evaluation_free(evaluation: Option<Box<shutbox_match_evaluation>>) {
    drop(evaluation);
}

/// Follows the strategies, one for each seat, through every way that a match can go.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_evaluate_match(
    strategies: *const *const shutbox_strategy,
    seats: usize,
    rules: Option<&shutbox_rules>,
    format: Option<&shutbox_format>,
    work: Option<&shutbox_work>,
    evaluation: Option<&mut MaybeUninit<*mut shutbox_match_evaluation>>,
) -> shutbox_status {
    derive(rules, evaluation, |rules| {
        let (strategies, format) = (unsafe { read_seats(strategies, seats) }?, format_or(format, Format::ROUNDS));
        Ok(shutbox_match_evaluation(shutthebox::evaluate_match(&strategies, rules.0, format, &mut to_work(work))?))
    })
}

/// As `shutbox_evaluate_match`, for the rest of a match from any position.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_evaluate_match_from(
    strategies: *const *const shutbox_strategy,
    seats: usize,
    position: Option<&shutbox_position>,
    work: Option<&shutbox_work>,
    evaluation: Option<&mut MaybeUninit<*mut shutbox_match_evaluation>>,
) -> shutbox_status {
    derive(position, evaluation, |start| {
        let strategies = unsafe { read_seats(strategies, seats) }?;
        Ok(shutbox_match_evaluation(shutthebox::evaluate_match_from(&strategies, &start.0, &mut to_work(work))?))
    })
}

/// Lists each seat's chance to win, a win among k counting 1/k. They add up to 1, and the first is the equity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_match_evaluation_shares(
    evaluation: Option<&shutbox_match_evaluation>,
    shares: *mut f64,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(shares, capacity, count) }.fill_from(evaluation, |it| Ok(it.0.shares().iter().copied()))
}

/// The chance that seat 0 wins alone.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_match_evaluation_win(
    evaluation: Option<&shutbox_match_evaluation>,
    probability: Option<&mut MaybeUninit<f64>>,
) -> shutbox_status {
    get(evaluation, probability, |it| Ok(it.0.win))
}

/// The chance that seat 0 shares the win.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_match_evaluation_draw(
    evaluation: Option<&shutbox_match_evaluation>,
    probability: Option<&mut MaybeUninit<f64>>,
) -> shutbox_status {
    get(evaluation, probability, |it| Ok(it.0.draw))
}

/// The chance that seat 0 loses.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_match_evaluation_loss(
    evaluation: Option<&shutbox_match_evaluation>,
    probability: Option<&mut MaybeUninit<f64>>,
) -> shutbox_status {
    get(evaluation, probability, |it| Ok(it.0.loss))
}

/// Writes the evaluation as JSON.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_match_evaluation_to_json(
    evaluation: Option<&shutbox_match_evaluation>,
    json: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(json, capacity, count) }.fill_from(evaluation, |it| Ok(c_text(&to_data(&it.0))))
}

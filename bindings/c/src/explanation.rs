//! A hint with its reasons.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use shutthebox::{Advice, to_data};

use crate::advisor::shutbox_advisor;
use crate::boundary::{Buffer, c_text, clone, give, guard, need};
use crate::position::shutbox_position;
use crate::status::shutbox_status;
use crate::values::shutbox_action;

/// The choices of a hint, each with why it is good or bad. Immutable: threads may share it.
#[derive(Clone)]
pub struct shutbox_explanation {
    choices: Vec<Advice>,
    /// Those of the choices, as the C text that is lent.
    sentences: Vec<Vec<c_char>>,
}

/// Makes a copy, to be freed on its own.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_explanation_clone(
    original: Option<&shutbox_explanation>,
    copy: Option<&mut MaybeUninit<*mut shutbox_explanation>>,
) -> shutbox_status {
    clone(original, copy)
}

/// Frees the explanation. NULL is fine.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_explanation_free(explanation: Option<Box<shutbox_explanation>>) {
    drop(explanation);
}

/// Explains the hint of `advisor` for `position`.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_advisor_explain(
    advisor: Option<&shutbox_advisor>,
    position: Option<&shutbox_position>,
    explanation: Option<&mut MaybeUninit<*mut shutbox_explanation>>,
) -> shutbox_status {
    guard(|| {
        need!(advisor, position, explanation);
        let choices = advisor.0.explain(&position.0)?;
        let sentences = choices.iter().map(|it| c_text(&it.sentence)).collect();
        give(explanation, shutbox_explanation { choices, sentences })
    })
}

/// A `shutbox_choice`, and what follows from it if the mover plays the rest of its turn as advised.
#[repr(C)]
pub struct shutbox_advice {
    pub action: shutbox_action,
    pub best: bool,
    pub value: f64,
    pub loss: f64,
    /// How bad that loss is: a `shutbox_severity`.
    pub severity: i32,
    /// The chance that the mover's next roll has no answer.
    pub block_probability: f64,
    /// The chance that this turn shuts the box.
    pub shut_probability: f64,
    /// The mean score of this turn.
    pub expected_score: f64,
    /// Why the first choice is better than this one or, for the first, than the next. The wording may change. It is
    /// lent by the explanation.
    pub sentence: *const c_char,
}

/// Lists the choices, the best first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_explanation_choices(
    explanation: Option<&shutbox_explanation>,
    choices: *mut shutbox_advice,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(choices, capacity, count) }.fill_from(explanation, |it| {
        Ok(it.choices.iter().zip(&it.sentences).map(|(it, sentence)| shutbox_advice {
            action: it.action.into(),
            best: it.best,
            value: it.value,
            loss: it.loss,
            severity: it.severity as i32,
            block_probability: it.block_probability,
            shut_probability: it.shut_probability,
            expected_score: it.expected_score,
            sentence: sentence.as_ptr(),
        }))
    })
}

/// Writes the choices as a JSON array.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_explanation_to_json(
    explanation: Option<&shutbox_explanation>,
    json: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(json, capacity, count) }.fill_from(explanation, |it| Ok(c_text(&to_data(&it.choices))))
}

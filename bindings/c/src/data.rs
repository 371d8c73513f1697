//! Plain structs as JSON. Each handle has its `_to_json` beside its other functions.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use shutthebox::{Action, ErrorCode, to_data};

use crate::boundary::{Buffer, c_text, guard, json_text, list, need, put};
use crate::evaluation::{shutbox_evaluation_parts, shutbox_mistake};
use crate::forms::each;
use crate::game::shutbox_event;
use crate::records::shutbox_record;
use crate::review::{shutbox_player_review, shutbox_review_parts, shutbox_review_step};
use crate::rules::{shutbox_outcome, shutbox_rules};
use crate::status::shutbox_status;
use crate::values::{shutbox_action, shutbox_choice, shutbox_roll};

/// Reads an action from JSON. Whether it is legal is for the game to say.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_action_from_json(
    json: *const c_char,
    action: Option<&mut MaybeUninit<shutbox_action>>,
) -> shutbox_status {
    guard(|| {
        need!(action);
        put(action, Action::from_json(unsafe { json_text(json, ErrorCode::InvalidArgument) }?)?.into())
    })
}

/// Writes the action as JSON, such as {"kind":"shut","tiles":[3,5]}.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_action_to_json(
    action: shutbox_action,
    json: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(json, capacity, count) }.write(|| Ok(to_data(&action.read()?)))
}

/// Writes actions as a JSON array.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_actions_to_json(
    actions: *const shutbox_action,
    length: usize,
    json: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(json, capacity, count) }
        .write(|| Ok(to_data(&each(unsafe { list(actions, length, "actions") }?, |it| it.read())?)))
}

/// Writes the event as JSON.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_event_to_json(
    event: shutbox_event,
    json: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(json, capacity, count) }.write(|| Ok(to_data(&event.form()?)))
}

/// Writes events as a JSON array.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_events_to_json(
    events: *const shutbox_event,
    length: usize,
    json: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(json, capacity, count) }
        .write(|| Ok(to_data(&each(unsafe { list(events, length, "events") }?, shutbox_event::form)?)))
}

/// Writes the choice as JSON.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_choice_to_json(
    choice: shutbox_choice,
    json: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(json, capacity, count) }.write(|| Ok(to_data(&choice.form()?)))
}

/// Writes choices as a JSON array.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_choices_to_json(
    choices: *const shutbox_choice,
    length: usize,
    json: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(json, capacity, count) }
        .write(|| Ok(to_data(&each(unsafe { list(choices, length, "choices") }?, shutbox_choice::form)?)))
}

/// Writes the roll as JSON.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_roll_to_json(
    roll: shutbox_roll,
    json: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(json, capacity, count) }.write(|| Ok(to_data(&roll.form()?)))
}

/// Writes the outcome as JSON.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_outcome_to_json(
    outcome: shutbox_outcome,
    json: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(json, capacity, count) }.write(|| Ok(to_data(&outcome.form()?)))
}

/// Writes a record that was found, with the `rules` that it was played by, as JSON.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_record_to_json(
    record: shutbox_record,
    rules: Option<&shutbox_rules>,
    json: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(json, capacity, count) }.fill_from(rules, |rules| Ok(c_text(&to_data(&record.form(rules.0)?))))
}

/// Writes the mistake as JSON.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_mistake_to_json(
    mistake: shutbox_mistake,
    json: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(json, capacity, count) }.write(|| Ok(to_data(&unsafe { mistake.form() }?)))
}

/// Writes what `shutbox_evaluation_to_json` would for an evaluation with these parts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_evaluation_parts_to_json(
    evaluation: shutbox_evaluation_parts,
    json: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(json, capacity, count) }.write(|| Ok(to_data(&unsafe { evaluation.form() }?)))
}

/// Writes the step as JSON.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_review_step_to_json(
    step: shutbox_review_step,
    json: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(json, capacity, count) }.write(|| Ok(to_data(&unsafe { step.form() }?)))
}

/// Writes the totals of a seat as JSON.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_player_review_to_json(
    totals: shutbox_player_review,
    json: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(json, capacity, count) }.write(|| Ok(to_data(&totals.form())))
}

/// Writes what `shutbox_review_to_json` would for a review with these parts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_review_parts_to_json(
    review: shutbox_review_parts,
    json: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(json, capacity, count) }.write(|| Ok(to_data(&unsafe { review.form() }?)))
}

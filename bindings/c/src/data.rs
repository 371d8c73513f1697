//! The JSON of plain values, which have no handle. A result's handle has its `_to_json` beside its other functions.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use shutthebox::{Action, ErrorCode, FormatKind, Record, Tiles, data, to_data};

use crate::boundary::{Buffer, Result, c_text, guard, invalid, json_text, list, need, put, variant};
use crate::records::shutbox_record;
use crate::rules::{shutbox_outcome, shutbox_rules};
use crate::status::shutbox_status;
use crate::values::{shutbox_action, shutbox_choice, shutbox_roll};

fn each<T, Value>(items: &[T], read: impl FnMut(&T) -> Result<Value>) -> Result<Vec<Value>> {
    items.iter().map(read).collect()
}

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

/// Writes the choice as JSON.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_choice_to_json(
    choice: shutbox_choice,
    json: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(json, capacity, count) }.write(|| Ok(to_data(&choice.read()?)))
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
        .write(|| Ok(to_data(&each(unsafe { list(choices, length, "choices") }?, shutbox_choice::read)?)))
}

/// Writes the roll as JSON.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_roll_to_json(
    roll: shutbox_roll,
    json: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    let shutbox_roll { faces, total, blocked } = roll;
    unsafe { Buffer::new(json, capacity, count) }
        .write(|| Ok(to_data(&data::Roll { faces: faces.read()?, total, blocked })))
}

/// Writes the outcome as JSON.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_outcome_to_json(
    outcome: shutbox_outcome,
    json: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    let shutbox_outcome { faces, total, ways, probability } = outcome;
    unsafe { Buffer::new(json, capacity, count) }
        .write(|| Ok(to_data(&data::Outcome { faces: faces.read()?, total, ways, probability })))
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
    unsafe { Buffer::new(json, capacity, count) }.fill_from(rules, |rules| {
        if !record.found {
            return Err(invalid("the record was not found, so there is none to write".to_owned()));
        }
        let kind = variant(FormatKind::ALL, record.format.into(), "the kind of format")?;
        Ok(c_text(&to_data(&Record::new(rules.0, kind, Tiles::from_bits(record.open)?)?)))
    })
}

//! Records.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use shutthebox::{ErrorCode, FormatKind, Record, Records};

use crate::boundary::{Buffer, c_text, clone, combine, derive, give, guard, invalid, json_text, need, put, variant};
use crate::game::shutbox_game;
use crate::rules::shutbox_rules;
use crate::status::shutbox_status;
use crate::values::shutbox_tiles;

/// One player's best turn for each set of rules and kind of format. Threads may read it together; one that changes it
/// must be alone.
#[derive(Clone)]
pub struct shutbox_records(Records);

/// Makes a copy, to be freed on its own.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_records_clone(
    original: Option<&shutbox_records>,
    copy: Option<&mut MaybeUninit<*mut shutbox_records>>,
) -> shutbox_status {
    clone(original, copy)
}

/// Frees the records. NULL is fine.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_records_free(records: Option<Box<shutbox_records>>) {
    drop(records);
}

/// Makes an empty set.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_records_new(records: Option<&mut MaybeUninit<*mut shutbox_records>>) -> shutbox_status {
    guard(|| {
        need!(records);
        give(records, shutbox_records(Records::new()))
    })
}

/// Loads records.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_records_from_json(
    json: *const c_char,
    records: Option<&mut MaybeUninit<*mut shutbox_records>>,
) -> shutbox_status {
    guard(|| {
        need!(records);
        give(records, shutbox_records(Records::from_json(unsafe { json_text(json, ErrorCode::InvalidSave) }?)?))
    })
}

/// Writes the records as versioned JSON. Equal sets give equal text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_records_to_json(
    records: Option<&shutbox_records>,
    json: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(json, capacity, count) }.fill_from(records, |records| Ok(c_text(&records.0.to_json())))
}

/// Takes in the turns that `seat` has finished in `game`, and tells whether one is a first or lower score.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_records_add(
    records: Option<&mut shutbox_records>,
    game: Option<&shutbox_game>,
    seat: i32,
    improved: Option<&mut MaybeUninit<bool>>,
) -> shutbox_status {
    guard(|| {
        need!(records, game, improved);
        put(improved, records.0.add(&game.0, seat)?)
    })
}

/// Keeps the better of each pair of records. Merging is order-free and repeatable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_records_merge(
    records: *mut shutbox_records,
    other: *const shutbox_records,
) -> shutbox_status {
    unsafe { combine("records", records, other, |it, other| Ok(it.0.merge(&other.0)?)) }
}

/// The best finished turn under one set of rules in one kind of format.
#[repr(C)]
#[derive(Default)]
pub struct shutbox_record {
    /// Whether there is one. If not, the rest is 0.
    pub found: bool,
    /// A `shutbox_format_kind`.
    pub format: i32,
    /// The tiles that it left open.
    pub open: shutbox_tiles,
    pub score: u64,
}

impl From<&Record> for shutbox_record {
    fn from(record: &Record) -> Self {
        Self { found: true, format: record.format as i32, open: record.open.to_bits(), score: record.score }
    }
}

/// The record for `rules` in a `shutbox_format_kind`.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_records_best(
    records: Option<&shutbox_records>,
    rules: Option<&shutbox_rules>,
    kind: i32,
    record: Option<&mut MaybeUninit<shutbox_record>>,
) -> shutbox_status {
    guard(|| {
        need!(records, rules, record);
        let kind = variant(FormatKind::ALL, kind.into(), "the kind of format")?;
        put(record, records.0.best(&rules.0, kind).map(Into::into).unwrap_or_default())
    })
}

/// Lists every record, in a fixed order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_records_all(
    records: Option<&shutbox_records>,
    all: *mut shutbox_record,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(all, capacity, count) }
        .fill_from(records, |records| Ok(records.0.all().iter().map(Into::into)))
}

/// Makes a copy of the rules of the record at `place` in that order.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_records_rules(
    records: Option<&shutbox_records>,
    place: usize,
    rules: Option<&mut MaybeUninit<*mut shutbox_rules>>,
) -> shutbox_status {
    derive(records, rules, |records| {
        let record =
            records.0.all().get(place).ok_or_else(|| invalid(format!("there is no record at place {place}")))?;
        Ok(shutbox_rules(record.rules))
    })
}

//! Setting a position up directly.

use std::mem::MaybeUninit;

use shutthebox::{Format, Position, PositionBuilder, Tiles};

use crate::boundary::{Result, clone, derive, guard, list, need};
use crate::format::{format_or, shutbox_format};
use crate::rules::shutbox_rules;
use crate::status::shutbox_status;
use crate::values::{shutbox_faces, shutbox_tiles};

/// A position in the making. What is not set is as at the start. One thread at a time.
#[derive(Clone)]
pub struct shutbox_position_options(pub(crate) PositionBuilder);

/// Makes a copy, to be freed on its own.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_position_options_clone(
    original: Option<&shutbox_position_options>,
    copy: Option<&mut MaybeUninit<*mut shutbox_position_options>>,
) -> shutbox_status {
    clone(original, copy)
}

/// Frees the position options. NULL is fine.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_position_options_free(options: Option<Box<shutbox_position_options>>) {
    drop(options);
}

fn change(
    options: Option<&mut shutbox_position_options>,
    set: impl FnOnce(PositionBuilder) -> Result<PositionBuilder>,
) -> shutbox_status {
    guard(|| {
        need!(options);
        options.0 = set(options.0.clone())?;
        Ok(())
    })
}

/// As `list`. The flags are read as bytes, since a caller's may hold other values than 0 and 1.
unsafe fn flags(items: *const bool, count: usize, name: &str) -> Result<Vec<bool>> {
    Ok(unsafe { list(items.cast::<u8>(), count, name) }?.iter().map(|&flag| flag != 0).collect())
}

/// Starts from the start of a game.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_position_options_new(
    rules: Option<&shutbox_rules>,
    format: Option<&shutbox_format>,
    options: Option<&mut MaybeUninit<*mut shutbox_position_options>>,
) -> shutbox_status {
    derive(rules, options, |rules| {
        Ok(shutbox_position_options(Position::builder(rules.0, format_or(format, Format::SOLO))))
    })
}

/// Sets the seat to move.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_position_options_set_player(
    options: Option<&mut shutbox_position_options>,
    player: i32,
) -> shutbox_status {
    change(options, |position| Ok(position.player(player)))
}

/// Sets the round, counted from 1.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_position_options_set_round(
    options: Option<&mut shutbox_position_options>,
    round: i32,
) -> shutbox_status {
    change(options, |position| Ok(position.round(round)))
}

/// Sets the mover's open tiles.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_position_options_set_open(
    options: Option<&mut shutbox_position_options>,
    open: shutbox_tiles,
) -> shutbox_status {
    change(options, |position| Ok(position.open(Tiles::from_bits(open)?)))
}

/// Sets each seat's open tiles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_position_options_set_boxes(
    options: Option<&mut shutbox_position_options>,
    boxes: *const shutbox_tiles,
    seats: usize,
) -> shutbox_status {
    change(options, |position| {
        let boxes = unsafe { list(boxes, seats, "boxes") }?.iter().map(|&open| Tiles::from_bits(open));
        Ok(position.boxes(boxes.collect::<shutthebox::Result<Vec<_>>>()?))
    })
}

/// Sets each seat's total over its finished turns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_position_options_set_scores(
    options: Option<&mut shutbox_position_options>,
    scores: *const u64,
    seats: usize,
) -> shutbox_status {
    change(options, |position| {
        let scores = unsafe { list(scores, seats, "scores") }?;
        Ok(position.scores(scores.iter().map(|&score| i64::try_from(score).unwrap_or(i64::MAX))))
    })
}

/// Sets for each seat whether it has played its last turn, as a blocked player in a duel has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_position_options_set_finished(
    options: Option<&mut shutbox_position_options>,
    finished: *const bool,
    seats: usize,
) -> shutbox_status {
    change(options, |position| Ok(position.finished(unsafe { flags(finished, seats, "finished") }?)))
}

/// Sets for each seat whether it has dropped out of a knockout before this round. By default, those at or above the
/// limit have, unless their turn in this round has been.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_position_options_set_knocked_out(
    options: Option<&mut shutbox_position_options>,
    knocked_out: *const bool,
    seats: usize,
) -> shutbox_status {
    change(options, |position| Ok(position.knocked_out(unsafe { flags(knocked_out, seats, "knocked_out") }?)))
}

/// Sets the roll that waits for an answer.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_position_options_set_faces(
    options: Option<&mut shutbox_position_options>,
    faces: shutbox_faces,
) -> shutbox_status {
    change(options, |position| Ok(position.faces(faces.read()?)))
}

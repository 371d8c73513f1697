//! Formats.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use shutthebox::{ErrorCode, Format, FormatKind};

use crate::boundary::{Buffer, c_text, clone, get, give, guard, json_text, need, variant};
use crate::options::{place_of, to_number};
use crate::status::shutbox_status;

/// The most seats in a game.
pub const SHUTBOX_MAX_PLAYERS: usize = 8;
const _: () = assert!(SHUTBOX_MAX_PLAYERS == Format::MAX_PLAYERS as usize);

/// How turns make up a game. Immutable: threads may share it.
///
/// Where a call plays or solves in a format, NULL means solo; where it needs a match, NULL means the default rounds.
#[derive(Clone)]
pub struct shutbox_format(pub(crate) Format);

/// Makes a copy, to be freed on its own.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_format_clone(
    original: Option<&shutbox_format>,
    copy: Option<&mut MaybeUninit<*mut shutbox_format>>,
) -> shutbox_status {
    clone(original, copy)
}

/// Frees the format. NULL is fine.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_format_free(format: Option<Box<shutbox_format>>) {
    drop(format);
}

pub(crate) fn format_or(format: Option<&shutbox_format>, default: Format) -> Format {
    format.map_or(default, |format| format.0)
}

/// Makes the format of a `shutbox_format_kind`. Rounds are five, for two players, and shutting the box wins.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_format_new(
    kind: i32,
    format: Option<&mut MaybeUninit<*mut shutbox_format>>,
) -> shutbox_status {
    guard(|| {
        need!(format);
        give(format, shutbox_format(variant(FormatKind::ALL, kind.into(), "the kind of format")?.into()))
    })
}

/// Makes up to 50 `rounds` for up to 8 `players`. With `shut_wins`, whoever shuts the box wins alone and at once.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_format_new_rounds(
    rounds: i32,
    players: i32,
    shut_wins: bool,
    format: Option<&mut MaybeUninit<*mut shutbox_format>>,
) -> shutbox_status {
    guard(|| {
        need!(format);
        give(format, shutbox_format(Format::rounds(rounds, players, shut_wins)?))
    })
}

/// Makes a duel of 2 to 8 `players`.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_format_new_duel(
    players: i32,
    format: Option<&mut MaybeUninit<*mut shutbox_format>>,
) -> shutbox_status {
    guard(|| {
        need!(format);
        give(format, shutbox_format(Format::duel(players)?))
    })
}

/// Reads a format from JSON, as a save has it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_format_from_json(
    json: *const c_char,
    format: Option<&mut MaybeUninit<*mut shutbox_format>>,
) -> shutbox_status {
    guard(|| {
        need!(format);
        give(format, shutbox_format(Format::from_json(unsafe { json_text(json, ErrorCode::InvalidFormat) }?)?))
    })
}

/// Writes the format as JSON. Equal formats give equal text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_format_to_json(
    format: Option<&shutbox_format>,
    json: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(json, capacity, count) }.fill_from(format, |it| Ok(c_text(&it.0.to_json())))
}

/// Reads one `shutbox_format_option`. One that this kind of format does not have has a fixed value.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_format_get(
    format: Option<&shutbox_format>,
    option: i32,
    value: Option<&mut MaybeUninit<i64>>,
) -> shutbox_status {
    get(format, value, |format| {
        let place = place_of(Format::OPTIONS, option, "the option")?;
        Ok(to_number(&Format::OPTIONS[place], &format.0.options()[place]))
    })
}

/// Its `shutbox_format_kind`.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_format_get_kind(
    format: Option<&shutbox_format>,
    kind: Option<&mut MaybeUninit<i32>>,
) -> shutbox_status {
    get(format, kind, |format| Ok(format.0.kind() as i32))
}

/// Writes the format in words. Only equal formats give equal text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_format_describe(
    format: Option<&shutbox_format>,
    text: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(text, capacity, count) }.fill_from(format, |format| Ok(c_text(&format.0.to_string())))
}

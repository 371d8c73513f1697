//! Statuses, the last error and the version.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use shutthebox::ErrorCode;

use crate::boundary::{Buffer, LAST_ERROR, c_text, guard, invalid, variant};

/// `SHUTBOX_OK`, or why a call was refused. The numbers never change.
pub type shutbox_status = i32;

/// The call succeeded.
pub const SHUTBOX_OK: shutbox_status = 0;
/// A pointer that is needed is NULL.
pub const SHUTBOX_NULL_POINTER: shutbox_status = 100;
/// A buffer is too short. The size needed has been written, and nothing else.
pub const SHUTBOX_BUFFER_TOO_SMALL: shutbox_status = 101;
/// A bug in the library, or a failure of the system.
pub const SHUTBOX_INTERNAL_ERROR: shutbox_status = 102;

/// The statuses that every language has. docs/saves.md says what each means.
#[repr(C)]
pub enum shutbox_error_code {
    SHUTBOX_INVALID_RULES = 1,
    SHUTBOX_INVALID_FORMAT = 2,
    SHUTBOX_INVALID_TILES = 3,
    SHUTBOX_INVALID_ROLL = 4,
    SHUTBOX_ILLEGAL_MOVE = 5,
    SHUTBOX_WRONG_PHASE = 6,
    SHUTBOX_INVALID_POSITION = 7,
    SHUTBOX_INVALID_ARGUMENT = 8,
    SHUTBOX_INVALID_SAVE = 9,
    SHUTBOX_NEWER_VERSION = 10,
    SHUTBOX_TOO_LARGE = 11,
    SHUTBOX_CANCELLED = 12,
    SHUTBOX_STRATEGY_FAILED = 13,
}

/// Writes the message of this thread's last refused call, or "" if there was none. It leaves that message as it is,
/// even if it fails itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_last_error(
    message: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(message, capacity, count) }
        .fill(c_text(&LAST_ERROR.try_with(|last| last.borrow().clone()).unwrap_or_default()))
        .map_or_else(|failure| failure.status(), |()| SHUTBOX_OK)
}

/// Writes the name of a status, such as "illegal_move": the error code of the other languages.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_status_name(
    status: shutbox_status,
    name: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    guard(|| {
        let known = match status {
            SHUTBOX_OK => "ok",
            SHUTBOX_NULL_POINTER => "null_pointer",
            SHUTBOX_BUFFER_TOO_SMALL => "buffer_too_small",
            SHUTBOX_INTERNAL_ERROR => "internal_error",
            _ => variant(ErrorCode::ALL, i64::from(status) - 1, "")
                .map_err(|_| invalid(format!("there is no status {status}")))?
                .name(),
        };
        unsafe { Buffer::new(name, capacity, count) }.fill(c_text(known))
    })
}

/// Writes the version of the library that is linked, which may be newer than `SHUTBOX_VERSION`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_version(
    version: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    guard(|| unsafe { Buffer::new(version, capacity, count) }.fill(c_text(env!("CARGO_PKG_VERSION"))))
}

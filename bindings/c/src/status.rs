//! Statuses.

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

/// The statuses that every language has. docs/data.md says what each means.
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

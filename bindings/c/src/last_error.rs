//! What a caller can learn of a refusal, and the version.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use serde_json::{Map, Value};
use shutthebox::data::Refusal;
use shutthebox::{Error, ErrorCode, Fact, Reason, to_data};

use crate::boundary::{Buffer, LAST_ERROR, Result, c_text, guard, invalid, text, variant};
use crate::status::{
    SHUTBOX_BUFFER_TOO_SMALL, SHUTBOX_INTERNAL_ERROR, SHUTBOX_NULL_POINTER, SHUTBOX_OK, shutbox_status,
};

/// Writes the message of this thread's last refused call, or "" if there was none. It leaves that message as it is,
/// even if it fails itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_last_error(
    message: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    tell_of_last_error(unsafe { Buffer::new(message, capacity, count) }, "", Error::to_string)
}

/// As `shutbox_last_error`, but writes the reason, such as "wrong_sum", or "" if there is none. Every error that a
/// player can cause has one; docs/data.md lists them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_last_error_reason(
    reason: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    tell_of_last_error(unsafe { Buffer::new(reason, capacity, count) }, "", |error| {
        error.reason().map_or("", Reason::name).to_owned()
    })
}

/// As `shutbox_last_error`, but writes the details of the reason as a JSON object, which is "{}" if there are none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_last_error_details(
    json: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    tell_of_last_error(unsafe { Buffer::new(json, capacity, count) }, "{}", |error| {
        to_data(&Refusal::from(error).details)
    })
}

/// Not under `guard`, which would replace the last error.
fn tell_of_last_error(buffer: Buffer<c_char>, without: &str, tell: impl FnOnce(&Error) -> String) -> shutbox_status {
    let told = LAST_ERROR.try_with(|last| last.borrow().as_ref().map(tell)).unwrap_or_default();
    buffer.fill(c_text(told.as_deref().unwrap_or(without))).map_or_else(|failure| failure.status(), |()| SHUTBOX_OK)
}

/// Writes an error as JSON, from its status and what the three functions above wrote. A status that only C has gets the
/// code "invalid_argument".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_error_to_json(
    status: shutbox_status,
    message: *const c_char,
    reason: *const c_char,
    details: *const c_char,
    json: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(json, capacity, count) }.write(|| {
        let code = match status {
            SHUTBOX_NULL_POINTER | SHUTBOX_BUFFER_TOO_SMALL | SHUTBOX_INTERNAL_ERROR => ErrorCode::InvalidArgument,
            SHUTBOX_OK => return Err(invalid("SHUTBOX_OK is no error".to_owned())),
            _ => code_of(status)?,
        };
        let (message, reason) = unsafe { (text(message, "message")?, text(reason, "reason")?) };
        let reason = (!reason.is_empty()).then(|| reason_named(reason)).transpose()?;
        let (error, facts) = (Error::new(code, message), read_details(reason, unsafe { text(details, "details") }?)?);
        Ok(to_data(&if let Some(reason) = reason { error.because(reason, &facts) } else { error }))
    })
}

fn reason_named(name: &str) -> Result<Reason> {
    let found = Reason::ALL.iter().copied().find(|reason| reason.name() == name);
    found.ok_or_else(|| invalid(format!("there is no reason \"{name:.40}\"")))
}

fn read_details(reason: Option<Reason>, json: &str) -> Result<Vec<Fact>> {
    let read = || {
        let mut given: Map<String, Value> = serde_json::from_str(json).ok()?;
        let facts = reason.into_iter().flat_map(Reason::details).map(|name| {
            Some(match given.remove(name)? {
                Value::String(text) => Fact::Text(text),
                Value::Number(number) => Fact::Number(number.as_i64()?),
                numbers => Fact::Numbers(serde_json::from_value(numbers).ok()?),
            })
        });
        facts.collect::<Option<_>>().filter(|_| given.is_empty())
    };
    read().ok_or_else(|| invalid("details is not a JSON object with the details of the reason".to_owned()))
}

fn code_of(status: shutbox_status) -> Result<ErrorCode> {
    variant(ErrorCode::ALL, i64::from(status) - 1, "").map_err(|_| invalid(format!("there is no status {status}")))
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
            _ => code_of(status)?.name(),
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

//! Where NULL, buffers, text and panics are dealt with, once for every function.

use std::any::Any;
use std::cell::RefCell;
use std::ffi::{CStr, c_char};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::mem::MaybeUninit;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use shutthebox::{Error, ErrorCode, Reason};

use crate::status::{
    SHUTBOX_BUFFER_TOO_SMALL, SHUTBOX_INTERNAL_ERROR, SHUTBOX_NULL_POINTER, SHUTBOX_OK, shutbox_status,
};

/// A status, and the error with its message and its reason.
pub(crate) struct Failure(Box<(shutbox_status, Error)>);

pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

thread_local! {
    pub(crate) static LAST_ERROR: RefCell<Option<Error>> = const { RefCell::new(None) };
}

impl Failure {
    /// For a status that only C has. The core knows it as a failed strategy, should it come from a callback.
    #[cold]
    pub(crate) fn new(status: shutbox_status, message: String) -> Self {
        Self(Box::new((status, Error::new(ErrorCode::StrategyFailed, message))))
    }

    pub(crate) fn status(&self) -> shutbox_status {
        self.0.0
    }

    /// The way back into the core, for what a callback got wrong.
    pub(crate) fn into_error(self) -> Error {
        self.0.1
    }

    #[cold]
    pub(crate) fn null(name: &str) -> Self {
        Self::new(SHUTBOX_NULL_POINTER, format!("{name} is NULL"))
    }

    fn panic(payload: &(dyn Any + Send)) -> Self {
        let cause = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref().copied());
        Self::new(SHUTBOX_INTERNAL_ERROR, format!("a bug in shutthebox: {}", cause.unwrap_or("unknown")))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(Box::new((error.code() as shutbox_status + 1, error)))
    }
}

/// Runs the body of a function: turns its result into a status, and keeps a panic from crossing or printing.
#[inline]
pub(crate) fn guard(body: impl FnOnce() -> Result) -> shutbox_status {
    static SILENCE: Once = Once::new();
    SILENCE.call_once(|| panic::set_hook(Box::new(|_| ())));
    match panic::catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => SHUTBOX_OK,
        Ok(Err(failure)) => remember(failure),
        Err(payload) => remember(Failure::panic(&*payload)),
    }
}

#[cold]
fn remember(failure: Failure) -> shutbox_status {
    let (status, error) = *failure.0;
    // A thread that is ending has no last error any more; the status still tells.
    let _ = LAST_ERROR.try_with(|last| last.replace(Some(error)));
    status
}

/// Unwraps pointer arguments in place, or fails with the name of the first that is NULL.
macro_rules! need {
    ($($name:ident),+) => {
        $(let Some($name) = $name else { return Err($crate::boundary::Failure::null(stringify!($name))) };)+
    };
}
pub(crate) use need;

#[inline]
pub(crate) fn put<T>(out: &mut MaybeUninit<T>, value: T) -> Result {
    out.write(value);
    Ok(())
}

/// Hands `value` to the caller, who frees it.
pub(crate) fn give<T>(out: &mut MaybeUninit<*mut T>, value: T) -> Result {
    put(out, Box::into_raw(Box::new(value)))
}

/// The body of every `_clone`.
pub(crate) fn clone<T: Clone>(original: Option<&T>, copy: Option<&mut MaybeUninit<*mut T>>) -> shutbox_status {
    guard(|| {
        need!(original, copy);
        give(copy, original.clone())
    })
}

fn name_of<H>() -> &'static str {
    std::any::type_name::<H>().rsplit("shutbox_").next().unwrap_or_default()
}

/// The body of every function that reads one value from a handle.
#[inline]
pub(crate) fn get<H, T>(
    handle: Option<&H>,
    out: Option<&mut MaybeUninit<T>>,
    read: impl FnOnce(&H) -> Result<T>,
) -> shutbox_status {
    guard(|| {
        let (handle, out) =
            (handle.ok_or_else(|| Failure::null(name_of::<H>()))?, out.ok_or_else(|| Failure::null("the output"))?);
        put(out, read(handle)?)
    })
}

/// The body of every function that makes one handle from another.
pub(crate) fn derive<H, T>(
    handle: Option<&H>,
    out: Option<&mut MaybeUninit<*mut T>>,
    make: impl FnOnce(&H) -> Result<T>,
) -> shutbox_status {
    get(handle, out, |handle| Ok(Box::into_raw(Box::new(make(handle)?))))
}

/// The body of every `_equals`.
pub(crate) fn equals<H: PartialEq>(
    one: Option<&H>,
    other: Option<&H>,
    equal: Option<&mut MaybeUninit<bool>>,
) -> shutbox_status {
    get(one, equal, |one| other.map(|other| one == other).ok_or_else(|| Failure::null("other")))
}

/// The body of every `_hash`.
pub(crate) fn hash_of<H: Hash>(handle: Option<&H>, hash: Option<&mut MaybeUninit<u64>>) -> shutbox_status {
    get(handle, hash, |handle| Ok(BuildHasherDefault::<DefaultHasher>::new().hash_one(handle)))
}

/// The body of every function that changes the handle called `name` by another of its type. The two may be one.
pub(crate) unsafe fn combine<H: Clone>(
    name: &str,
    handle: *mut H,
    other: *const H,
    change: impl FnOnce(&mut H, &H) -> Result,
) -> shutbox_status {
    guard(|| {
        // SAFETY: the caller's promise; and `other` is copied before `handle` is borrowed.
        let (other, handle) = unsafe { (other.as_ref().cloned(), handle.as_mut()) };
        let handle = handle.ok_or_else(|| Failure::null(name))?;
        need!(other);
        change(handle, &other)
    })
}

/// A caller's array to fill, with the place for its length.
pub(crate) struct Buffer<'a, T> {
    items: *mut T,
    capacity: usize,
    count: Option<&'a mut MaybeUninit<usize>>,
}

impl<'a, T> Buffer<'a, T> {
    /// # Safety
    /// `items` is NULL or has room for `capacity` values.
    #[inline]
    pub(crate) unsafe fn new(items: *mut T, capacity: usize, count: Option<&'a mut MaybeUninit<usize>>) -> Self {
        Self { items, capacity, count }
    }

    /// Writes the count, and the values only if all of them fit.
    #[inline]
    pub(crate) fn fill(self, values: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>) -> Result {
        let (Self { items, capacity, count }, values) = (self, values.into_iter());
        need!(count);
        if items.is_null() && capacity > 0 {
            return Err(Failure::null("a buffer with a capacity above 0"));
        }
        let needed = *count.write(values.len());
        if needed > capacity {
            return Err(Failure::new(
                SHUTBOX_BUFFER_TOO_SMALL,
                format!("the buffer holds {capacity}, but {needed} are needed"),
            ));
        }
        // SAFETY: `new` promises room for `capacity` values, and no more than that are taken.
        values.take(needed).enumerate().for_each(|(at, value)| unsafe { items.add(at).write(value) });
        Ok(())
    }

    /// The body of every function that reads a list from a handle.
    #[inline]
    pub(crate) fn fill_from<'h, H, L>(
        self,
        handle: Option<&'h H>,
        read: impl FnOnce(&'h H) -> Result<L>,
    ) -> shutbox_status
    where
        L: IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
    {
        guard(|| self.fill(read(handle.ok_or_else(|| Failure::null(name_of::<H>()))?)?))
    }
}

impl Buffer<'_, c_char> {
    /// The body of every function that writes text, and reads no handle.
    pub(crate) fn write(self, text: impl FnOnce() -> Result<String>) -> shutbox_status {
        guard(|| self.fill(c_text(&text()?)))
    }
}

/// Text as C wants it, with the terminating NUL.
pub(crate) fn c_text(text: &str) -> Vec<c_char> {
    text.bytes().chain([0]).map(|byte| byte as c_char).collect()
}

/// # Safety
/// `items` is NULL or points to `count` values that outlive the call.
pub(crate) unsafe fn list<'a, T>(items: *const T, count: usize, name: &str) -> Result<&'a [T]> {
    match count {
        0 => Ok(&[]),
        _ if items.is_null() => Err(Failure::null(name)),
        _ if count > isize::MAX as usize / size_of::<T>() => Err(invalid(format!("{name} cannot be {count} long"))),
        // SAFETY: the caller's promise.
        _ => Ok(unsafe { std::slice::from_raw_parts(items, count) }),
    }
}

/// # Safety
/// `text` is NULL or ends with a NUL, and outlives the call.
pub(crate) unsafe fn text<'a>(text: *const c_char, name: &str) -> Result<&'a str> {
    if text.is_null() {
        return Err(Failure::null(name));
    }
    // SAFETY: the caller's promise.
    let bytes = unsafe { CStr::from_ptr(text) };
    bytes.to_str().map_err(|error| invalid(format!("{name} is not UTF-8 at byte {}", error.valid_up_to())))
}

/// As `text`, for JSON: bytes that are not UTF-8 are damage, and have the `code` of any other.
pub(crate) unsafe fn json_text<'a>(json: *const c_char, code: ErrorCode) -> Result<&'a str> {
    // SAFETY: the caller's promise.
    unsafe { text(json, "json") }.map_err(|it| {
        if json.is_null() { it } else { Error::new(code, it.0.1.message()).because(Reason::NotJson, &[]).into() }
    })
}

pub(crate) fn invalid(message: String) -> Failure {
    Error::new(ErrorCode::InvalidArgument, message).into()
}

/// The variant with this number.
pub(crate) fn variant<T: Copy>(all: &[T], number: i64, what: &str) -> Result<T> {
    let found = usize::try_from(number).ok().and_then(|number| all.get(number).copied());
    found.ok_or_else(|| invalid(format!("{what} must be from 0 to {}, not {number}", all.len() - 1)))
}

/// The entry of one seat.
pub(crate) fn of_seat<T>(by_seat: &[T], seat: i32) -> Result<&T> {
    variant(&by_seat.iter().collect::<Vec<_>>(), seat.into(), "the seat")
}

/// The given seed, or a fresh one that is short enough to survive as a JSON number.
pub(crate) fn seed_or_fresh(seed: Option<&u64>) -> Result<u64> {
    seed.copied().map_or_else(|| getrandom::u64().map(|bits| bits >> 11), Ok).map_err(|error| {
        Failure::new(SHUTBOX_INTERNAL_ERROR, format!("the system gives no random seed ({error}); pass one"))
    })
}

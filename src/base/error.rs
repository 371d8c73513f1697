//! The one error type, and its stable codes.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::names::named_enum;
use super::reason::{Fact, Reason};

named_enum! {
    /// The kind of a mistake. Codes are stable, and the same in every language.
    pub enum ErrorCode {
        /// Rules that cannot be played, or an unknown preset.
        InvalidRules = "invalid_rules",
        /// An unknown format, an option that is out of range or contradicts the others, or work that the format does not allow.
        InvalidFormat = "invalid_format",
        /// A tile that does not exist, or is named twice.
        InvalidTiles = "invalid_tiles",
        /// Faces, a total or a number of dice that the rules do not allow.
        InvalidRoll = "invalid_roll",
        /// Tiles that do not answer the roll.
        IllegalMove = "illegal_move",
        /// A roll, move or undo at the wrong time.
        WrongPhase = "wrong_phase",
        /// A position that contradicts itself, or belongs to other rules.
        InvalidPosition = "invalid_position",
        /// Any other argument out of range.
        InvalidArgument = "invalid_argument",
        /// A save or a set of records that is damaged.
        InvalidSave = "invalid_save",
        /// A save or a set of records from a newer release.
        NewerVersion = "newer_version",
        /// Work or input beyond a stated limit.
        TooLarge = "too_large",
        /// A progress callback asked to stop.
        Cancelled = "cancelled",
        /// A caller's strategy failed.
        StrategyFailed = "strategy_failed",
    }
}

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    code: ErrorCode,
    message: String,
    reason: Option<Reason>,
    facts: Vec<Fact>,
    source: Option<Arc<dyn std::error::Error + Send + Sync>>,
}

/// The result of a call that can be refused.
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// Makes an error, for a [`Strategy`](crate::Strategy) of your own to return.
    #[cold]
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self(Box::new(Details { code, message: message.into(), reason: None, facts: Vec::new(), source: None }))
    }

    /// Attaches an error of your own, which comes back from [`source`](std::error::Error::source).
    #[must_use]
    pub fn with_source(mut self, source: impl std::error::Error + Send + Sync + 'static) -> Self {
        self.0.source = Some(Arc::new(source));
        self
    }

    /// The kind of mistake.
    pub fn code(&self) -> ErrorCode {
        self.0.code
    }

    /// The cause and the way out. The wording may improve between releases: match on [`code`](Self::code).
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The cause, if it is one that a player can bring about.
    pub fn reason(&self) -> Option<Reason> {
        self.0.reason
    }

    /// The details of the [`reason`](Self::reason), each with its name.
    pub fn details(&self) -> impl Iterator<Item = (&'static str, &Fact)> {
        self.0.reason.into_iter().flat_map(Reason::details).zip(&self.0.facts)
    }

    /// `facts` are in the order of the reason's details.
    #[doc(hidden)]
    #[cold]
    #[inline(never)]
    pub fn because(mut self, reason: Reason, facts: &[Fact]) -> Self {
        debug_assert_eq!(facts.len(), reason.details().count());
        (self.0.reason, self.0.facts) = (Some(reason), facts.to_vec());
        self
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn formatted(code: ErrorCode, message: fmt::Arguments<'_>) -> Self {
        Self::new(code, fmt::format(message))
    }

    /// The same cause, found at `place` in something that is wrong in the way `code` says.
    pub(crate) fn within(mut self, code: ErrorCode, place: fmt::Arguments<'_>) -> Self {
        (self.0.code, self.0.message) = (code, format!("{place}: {self}"));
        self
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.0.source.as_deref()?)
    }
}

/// Errors are equal if their codes and messages are.
impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        (self.code(), self.message()) == (other.code(), other.message())
    }
}

impl Eq for Error {}

/// Returns early with an error: `refuse!(Code, "message")`, or `refuse!(Code, because Reason(facts), "message")`.
macro_rules! refuse {
    ($code:expr, because $reason:ident($($fact:expr),*), $($message:tt)+) => {{
        #[allow(unused_imports)]
        use $crate::ErrorCode::*;
        let error = $crate::Error::formatted($code, format_args!($($message)+));
        return Err(error.because($crate::Reason::$reason, &[$($fact.into()),*]));
    }};
    ($code:expr, $($message:tt)+) => {{
        #[allow(unused_imports)]
        use $crate::ErrorCode::*;
        return Err($crate::Error::formatted($code, format_args!($($message)+)));
    }};
}
pub(crate) use refuse;

/// Narrows a caller's number, which may be anything, to a small one.
#[inline]
pub(crate) fn in_range(value: i64, range: RangeInclusive<u8>, what: &str, code: ErrorCode) -> Result<u8> {
    match u8::try_from(value) {
        Ok(small) if range.contains(&small) => Ok(small),
        _ => refuse!(code, "{what} must be from {} to {}, not {value}", range.start(), range.end()),
    }
}

/// As [`in_range`], for a number that a player gives. It is the one detail of the `reason`.
#[inline]
pub(crate) fn given_in_range(
    value: i64,
    range: RangeInclusive<u8>,
    what: &str,
    code: ErrorCode,
    reason: Reason,
) -> Result<u8> {
    in_range(value, range, what, code).map_err(|error| error.because(reason, &[value.into()]))
}

/// A caller's text as it may appear in a message: short, and without control characters.
pub(crate) fn printable(text: &str, most: usize) -> String {
    let mut short: String = text.chars().take(most).map(|c| if c.is_control() { '\u{fffd}' } else { c }).collect();
    if text.chars().nth(most).is_some() {
        short.push_str("...");
    }
    short
}

pub(crate) fn quoted(text: &str) -> String {
    format!("\"{}\"", printable(text, 40))
}

/// Writes `items` with `separator` between them.
pub(crate) fn join(f: &mut fmt::Formatter<'_>, items: impl IntoIterator<Item = u8>, separator: &str) -> fmt::Result {
    items.into_iter().enumerate().try_for_each(|(at, item)| write!(f, "{}{item}", if at > 0 { separator } else { "" }))
}

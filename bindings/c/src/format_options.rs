//! The options that a format is made from.

use std::mem::MaybeUninit;

use shutthebox::{Format, FormatBuilder, FormatKind};

use crate::boundary::{clone, derive, give, guard, need, variant};
use crate::format::shutbox_format;
use crate::options::{place_of, read_value};
use crate::status::shutbox_status;

/// A format in the making. One thread at a time.
#[derive(Clone)]
pub struct shutbox_format_options(pub(crate) FormatBuilder);

/// Makes a copy, to be freed on its own.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_format_options_clone(
    original: Option<&shutbox_format_options>,
    copy: Option<&mut MaybeUninit<*mut shutbox_format_options>>,
) -> shutbox_status {
    clone(original, copy)
}

/// Frees the format options. NULL is fine.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_format_options_free(options: Option<Box<shutbox_format_options>>) {
    drop(options);
}

/// Starts from the format of a `shutbox_format_kind`. Rounds have every option, and a duel has its players.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_format_options_new(
    kind: i32,
    options: Option<&mut MaybeUninit<*mut shutbox_format_options>>,
) -> shutbox_status {
    guard(|| {
        need!(options);
        let format = Format::from(variant(FormatKind::ALL, kind.into(), "the kind of format")?);
        give(options, shutbox_format_options(format.to_builder()))
    })
}

/// Starts from the options that `format` was given. So if it had no count, a limit that is set here lifts the default.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_format_options_from_format(
    format: Option<&shutbox_format>,
    options: Option<&mut MaybeUninit<*mut shutbox_format_options>>,
) -> shutbox_status {
    derive(format, options, |format| Ok(shutbox_format_options(format.0.to_builder())))
}

/// Changes one `shutbox_format_option`. A flag is checked here; all else when the format is made.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_format_options_set(
    options: Option<&mut shutbox_format_options>,
    option: i32,
    value: i64,
) -> shutbox_status {
    guard(|| {
        need!(options);
        let place = place_of(Format::OPTIONS, option, "the option")?;
        options.0 = options.0.clone().set(place, read_value(&Format::OPTIONS[place], value)?);
        Ok(())
    })
}

/// Makes the format that `options` describe.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_format_from_options(
    options: Option<&shutbox_format_options>,
    format: Option<&mut MaybeUninit<*mut shutbox_format>>,
) -> shutbox_status {
    derive(options, format, |options| Ok(shutbox_format(options.0.build()?)))
}

//! The names of the values of enums. Each value's number is its place in the core's list.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use shutthebox::Format;

use crate::boundary::{Buffer, Result, c_text, guard, invalid, need, put, text, variant};
use crate::options::{names_in_order, rule_names};
use crate::status::shutbox_status;

/// The names of one `shutbox_named`.
#[derive(Clone, Copy)]
struct Names {
    all: fn() -> Vec<&'static str>,
    parse: fn(&str) -> Result<usize>,
}

macro_rules! names {
    (Rule) => {
        Names { all: rule_names, parse: |name| find_option(name, &rule_names()) }
    };
    (FormatOption) => {
        Names {
            all: || names_in_order(Format::OPTIONS),
            parse: |name| find_option(name, &names_in_order(Format::OPTIONS)),
        }
    };
    ($Enum:ident) => {
        Names {
            all: || shutthebox::$Enum::ALL.iter().map(|value| value.name()).collect(),
            parse: |name| Ok(name.parse::<shutthebox::$Enum>()? as usize),
        }
    };
}

fn find_option(name: &str, names: &[&str]) -> Result<usize> {
    let plain = name.trim_ascii().replace('-', "_");
    let found = names.iter().position(|known| known.eq_ignore_ascii_case(&plain));
    found.ok_or_else(|| invalid(format!("unknown option \"{name:.40}\"; choose from {}", names.join(", "))))
}

fn names_of(named: i32) -> Result<Names> {
    let all = [
        // generated: named
        names!(Preset),
        names!(Scoring),
        names!(OneDie),
        names!(MoveRule),
        names!(FormatKind),
        names!(Phase),
        names!(Level),
        names!(Rule),
        names!(FormatOption),
        names!(BackRow),
        names!(Severity),
        // end generated
    ];
    variant(&all, named.into(), "the enum")
}

/// How many values the enum `named`, a `shutbox_named`, has in this release. They count from 0.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_count_of(named: i32, values: Option<&mut MaybeUninit<i32>>) -> shutbox_status {
    guard(|| {
        need!(values);
        put(values, (names_of(named)?.all)().len() as i32)
    })
}

/// Writes the name that a value of the enum `named`, a `shutbox_named`, has in saves and in the other languages.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_name_of(
    named: i32,
    value: i32,
    name: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    guard(|| {
        let names = (names_of(named)?.all)();
        unsafe { Buffer::new(name, capacity, count) }.fill(c_text(variant(&names, value.into(), "the value")?))
    })
}

/// Finds the value of the enum `named`, a `shutbox_named`, by its name: in any letter case, with - or _.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_value_of(
    named: i32,
    name: *const c_char,
    value: Option<&mut MaybeUninit<i32>>,
) -> shutbox_status {
    guard(|| {
        need!(value);
        put(value, (names_of(named)?.parse)(unsafe { text(name, "name") }?)? as i32)
    })
}

//! Enums. Each constant's number is its place in the core's list.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use shutthebox::{FormatKind, Level, MoveRule, OneDie, Preset, Scoring};

use crate::boundary::{Buffer, Result, c_text, guard, need, put, text, variant};
use crate::status::shutbox_status;

/// Well-known rules; docs/rules.md describes them.
#[repr(C)]
pub enum shutbox_preset {
    SHUTBOX_PRESET_CLASSIC = 0,
    SHUTBOX_PRESET_FULL_HOUSE = 1,
    SHUTBOX_PRESET_DIGITS = 2,
    SHUTBOX_PRESET_TILE_COUNT = 3,
    SHUTBOX_PRESET_TWO_TILES = 4,
    SHUTBOX_PRESET_JACKPOT = 5,
    SHUTBOX_PRESET_THREE_DOWN = 6,
    SHUTBOX_PRESET_ODDS = 7,
    SHUTBOX_PRESET_EVENS = 8,
    SHUTBOX_PRESET_UNLUCKY_SEVEN = 9,
    SHUTBOX_PRESET_TWENTY = 10,
    SHUTBOX_PRESET_THREE_HUNDRED = 11,
}

/// What open tiles cost: their sum, their count, or their digits read as one number.
#[repr(C)]
pub enum shutbox_scoring {
    SHUTBOX_SCORING_SUM = 0,
    SHUTBOX_SCORING_COUNT = 1,
    SHUTBOX_SCORING_DIGITS = 2,
}

/// When one die may be rolled: never, once no open tile is above the sides, or once their sum is not.
#[repr(C)]
pub enum shutbox_one_die {
    SHUTBOX_ONE_DIE_NEVER = 0,
    SHUTBOX_ONE_DIE_HIGH_SHUT = 1,
    SHUTBOX_ONE_DIE_LOW_TOTAL = 2,
}

/// Which tiles answer a roll: any that add up to the total, or one that equals a face or the total.
#[repr(C)]
pub enum shutbox_move_rule {
    SHUTBOX_MOVES_SUM = 0,
    SHUTBOX_MOVES_FACE_OR_SUM = 1,
}

/// A format without its options.
#[repr(C)]
pub enum shutbox_format_kind {
    SHUTBOX_FORMAT_SOLO = 0,
    SHUTBOX_FORMAT_ROUNDS = 1,
    SHUTBOX_FORMAT_DUEL = 2,
}

/// What has to happen next.
#[repr(C)]
pub enum shutbox_phase {
    SHUTBOX_PHASE_ROLL = 0,
    SHUTBOX_PHASE_SHUT = 1,
    SHUTBOX_PHASE_OVER = 2,
}

/// How well a bot plays; docs/matches.md describes the levels.
#[repr(C)]
pub enum shutbox_level {
    SHUTBOX_LEVEL_EASY = 0,
    SHUTBOX_LEVEL_GREEDY = 1,
    SHUTBOX_LEVEL_MEDIUM = 2,
    SHUTBOX_LEVEL_HARD = 3,
    SHUTBOX_LEVEL_PERFECT = 4,
}

/// The enums whose values have names.
#[repr(C)]
pub enum shutbox_named {
    SHUTBOX_NAMED_PRESET = 0,
    SHUTBOX_NAMED_SCORING = 1,
    SHUTBOX_NAMED_ONE_DIE = 2,
    SHUTBOX_NAMED_MOVE_RULE = 3,
    SHUTBOX_NAMED_FORMAT_KIND = 4,
    SHUTBOX_NAMED_PHASE = 5,
    SHUTBOX_NAMED_LEVEL = 6,
}

fn names_of(named: i32) -> Result<Vec<&'static str>> {
    macro_rules! names {
        ($($Enum:ty),+) => { [$((|| <$Enum>::ALL.iter().map(|value| value.name()).collect()) as fn() -> _),+] };
    }
    variant(&names!(Preset, Scoring, OneDie, MoveRule, FormatKind, shutthebox::Phase, Level), named.into(), "the enum")
        .map(|names| names())
}

/// How many values the enum `named`, a `shutbox_named`, has in this release. They count from 0.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_count_of(named: i32, values: Option<&mut MaybeUninit<i32>>) -> shutbox_status {
    guard(|| {
        need!(values);
        put(values, names_of(named)?.len() as i32)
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
        unsafe { Buffer::new(name, capacity, count) }.fill(c_text(variant(
            &names_of(named)?,
            value.into(),
            "the value",
        )?))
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
        let parsers: [fn(&str) -> shutthebox::Result<i32>; _] = [
            |name| Ok(name.parse::<Preset>()? as i32),
            |name| Ok(name.parse::<Scoring>()? as i32),
            |name| Ok(name.parse::<OneDie>()? as i32),
            |name| Ok(name.parse::<MoveRule>()? as i32),
            |name| Ok(name.parse::<FormatKind>()? as i32),
            |name| Ok(name.parse::<shutthebox::Phase>()? as i32),
            |name| Ok(name.parse::<Level>()? as i32),
        ];
        put(value, variant(&parsers, named.into(), "the enum")?(unsafe { text(name, "name") }?)?)
    })
}

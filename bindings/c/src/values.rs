//! Plain values. Their layouts never change under one soname.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use shutthebox::{Action, Choice, Faces, Part, Policy, Roll, Throw, Tiles};

use crate::boundary::{Buffer, Result, guard, list, need, put, variant};
use crate::status::shutbox_status;

/// A set of tiles: bit n is set if tile n is in it. `SHUTBOX_TILE(3) | SHUTBOX_TILE(5)` is 3 and 5.
pub type shutbox_tiles = u32;

/// What the dice show. With `count` 0 there is no roll.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct shutbox_faces {
    /// How many dice were rolled.
    pub count: u8,
    /// Their faces; the rest are 0.
    pub faces: [u8; 4],
}

/// A roll that a question is about: the faces or, where their `count` is 0, the bare total.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct shutbox_throw {
    /// Read only if there are no faces.
    pub total: i32,
    pub faces: shutbox_faces,
}

/// A roll in a game.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct shutbox_roll {
    pub faces: shutbox_faces,
    pub total: u8,
    /// Whether the roll has no answer, and so ended the turn.
    pub blocked: bool,
}

/// What an action does.
#[repr(C)]
pub enum shutbox_action_kind {
    SHUTBOX_ACTION_ROLL = 0,
    SHUTBOX_ACTION_SHUT = 1,
}

/// A decision.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct shutbox_action {
    /// A `shutbox_action_kind`.
    pub kind: i32,
    /// How many dice to roll.
    pub dice: i32,
    /// Which tiles to shut.
    pub tiles: shutbox_tiles,
}

/// A legal action and what it is worth.
#[repr(C)]
pub struct shutbox_choice {
    pub action: shutbox_action,
    /// Whether it is the best choice or ties with it.
    pub best: bool,
    /// The value afterwards, with best play from there on.
    pub value: f64,
    /// How much worse that is than the best choice: never negative, and 0 for a tie.
    pub loss: f64,
}

/// An action and how likely a strategy is to take it.
#[repr(C)]
pub struct shutbox_action_probability {
    pub action: shutbox_action,
    pub probability: f64,
}

/// Simulated games of one seed: `games` of them, from index `start`.
#[repr(C)]
pub struct shutbox_part {
    pub seed: u64,
    pub start: u64,
    pub games: u64,
}

/// The set of the tiles with these numbers, given in any order. It refuses one that no box has, or that comes twice.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_tiles_from_list(
    numbers: *const i32,
    length: usize,
    tiles: Option<&mut MaybeUninit<shutbox_tiles>>,
) -> shutbox_status {
    guard(|| {
        need!(tiles);
        put(tiles, Tiles::new(unsafe { list(numbers, length, "numbers") }?.iter().copied())?.to_bits())
    })
}

/// The roll that shows these numbers. It refuses what no dice can show.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_faces_from_list(
    numbers: *const i32,
    length: usize,
    faces: Option<&mut MaybeUninit<shutbox_faces>>,
) -> shutbox_status {
    guard(|| {
        need!(faces);
        put(faces, Faces::new(unsafe { list(numbers, length, "numbers") }?.iter().copied())?.into())
    })
}

/// Writes the action in words, such as "shut 3+5".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_action_describe(
    action: shutbox_action,
    words: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(words, capacity, count) }.write(|| Ok(action.read()?.to_string()))
}

/// Writes the choice as a row of a hint, such as "shut 3+5: 4.2500, loses 0.1250".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_choice_describe(
    choice: shutbox_choice,
    words: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(words, capacity, count) }.write(|| Ok(choice.read()?.to_string()))
}

impl shutbox_choice {
    pub(crate) fn read(&self) -> Result<Choice> {
        Ok(Choice::new(self.action.read()?, self.value, self.loss, self.best))
    }
}

impl shutbox_faces {
    /// Repeating the faces lets the core refuse a count that is too high.
    pub(crate) fn numbers(self) -> impl Iterator<Item = u8> {
        self.faces.into_iter().cycle().take(self.count.into())
    }

    pub(crate) fn read(self) -> Result<Faces> {
        Ok(Faces::new(self.numbers())?)
    }
}

impl From<Faces> for shutbox_faces {
    #[inline]
    fn from(rolled: Faces) -> Self {
        Self { count: rolled.dice(), faces: std::array::from_fn(|die| rolled.get(die).copied().unwrap_or_default()) }
    }
}

impl shutbox_throw {
    pub(crate) fn read(self) -> Result<Throw> {
        if self.faces.count == 0 { Ok(self.total.into()) } else { self.faces.read().map(Throw::from) }
    }
}

impl From<Roll> for shutbox_roll {
    #[inline]
    fn from(roll: Roll) -> Self {
        Self { faces: roll.faces.into(), total: roll.total, blocked: roll.blocked }
    }
}

impl shutbox_action {
    pub(crate) fn read(self) -> Result<Action> {
        let rolls = variant(&[true, false], self.kind.into(), "the kind of an action")?;
        Ok(if rolls { Action::roll(self.dice)? } else { Action::Shut(Tiles::from_bits(self.tiles)?) })
    }
}

impl From<Action> for shutbox_action {
    fn from(action: Action) -> Self {
        use shutbox_action_kind::*;
        let kind = if action.dice() > 0 { SHUTBOX_ACTION_ROLL } else { SHUTBOX_ACTION_SHUT };
        Self { kind: kind as i32, dice: action.dice().into(), tiles: action.tiles().to_bits() }
    }
}

impl From<&Part> for shutbox_part {
    fn from(part: &Part) -> Self {
        Self { seed: part.seed, start: part.start, games: part.games }
    }
}

pub(crate) fn to_choices(ranked: Vec<Choice>) -> impl ExactSizeIterator<Item = shutbox_choice> {
    ranked.into_iter().map(|it| shutbox_choice {
        action: it.action.into(),
        best: it.best,
        value: it.value,
        loss: it.loss,
    })
}

pub(crate) fn to_policy(policy: &Policy) -> impl ExactSizeIterator<Item = shutbox_action_probability> {
    policy
        .actions()
        .iter()
        .map(|&(action, probability)| shutbox_action_probability { action: action.into(), probability })
}

pub(crate) fn to_ints(numbers: &[u8]) -> Vec<i32> {
    numbers.iter().copied().map(i32::from).collect()
}

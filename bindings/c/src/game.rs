//! Games.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use shutthebox::{ErrorCode, Event, EventKind, Format, Game, Tiles, to_data};

use crate::boundary::{
    Buffer, c_text, clone, derive, equals, get, give, guard, invalid, json_text, need, of_seat, put, seed_or_fresh,
    text,
};
use crate::format::{format_or, shutbox_format};
use crate::position::shutbox_position;
use crate::rules::shutbox_rules;
use crate::status::shutbox_status;
use crate::values::{shutbox_action, shutbox_faces, shutbox_roll, shutbox_tiles};

/// A position, its dice and its history. Threads may read it together; one that changes it must be alone.
#[derive(Clone, PartialEq)]
pub struct shutbox_game(pub(crate) Game);

/// Makes a copy, to be freed on its own.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_game_clone(
    original: Option<&shutbox_game>,
    copy: Option<&mut MaybeUninit<*mut shutbox_game>>,
) -> shutbox_status {
    clone(original, copy)
}

/// Frees the game. NULL is fine.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_game_free(game: Option<Box<shutbox_game>>) {
    drop(game);
}

/// Starts game `index` of `*seed`; use index 0 unless you replay a game of a simulation. A NULL `seed` draws one.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_game_new(
    rules: Option<&shutbox_rules>,
    format: Option<&shutbox_format>,
    seed: Option<&u64>,
    index: u64,
    game: Option<&mut MaybeUninit<*mut shutbox_game>>,
) -> shutbox_status {
    derive(rules, game, |rules| {
        Ok(shutbox_game(Game::with_index(rules.0, format_or(format, Format::SOLO), seed_or_fresh(seed)?, index)?))
    })
}

/// As `shutbox_game_new`, from any position. The game's save holds its start.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_game_from_position(
    position: Option<&shutbox_position>,
    seed: Option<&u64>,
    index: u64,
    game: Option<&mut MaybeUninit<*mut shutbox_game>>,
) -> shutbox_status {
    derive(position, game, |start| Ok(shutbox_game(Game::from_position(start.0, seed_or_fresh(seed)?, index)?)))
}

/// Makes a copy whose dice to come are those of `seed`.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_game_reseeded(
    game: Option<&shutbox_game>,
    seed: u64,
    copy: Option<&mut MaybeUninit<*mut shutbox_game>>,
) -> shutbox_status {
    derive(game, copy, |game| Ok(shutbox_game(game.0.reseeded(seed))))
}

/// Loads a save by replaying it. The game then rolls what the original would have rolled.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_game_from_json(
    json: *const c_char,
    game: Option<&mut MaybeUninit<*mut shutbox_game>>,
) -> shutbox_status {
    guard(|| {
        need!(game);
        give(game, shutbox_game(Game::from_json(unsafe { json_text(json, ErrorCode::InvalidSave) }?)?))
    })
}

/// Writes the game as versioned JSON, which every later release and every language opens.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_game_to_json(
    game: Option<&shutbox_game>,
    json: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(json, capacity, count) }.fill_from(game, |game| Ok(c_text(&game.0.to_json())))
}

/// As `shutbox_position_render` and, in rounds, the score sheet under it. It does not show the seed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_game_render(
    game: Option<&shutbox_game>,
    text: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(text, capacity, count) }.fill_from(game, |it| Ok(c_text(&it.0.render())))
}

/// Whether two games have the same position, dice, history and strings.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_game_equals(
    game: Option<&shutbox_game>,
    other: Option<&shutbox_game>,
    equal: Option<&mut MaybeUninit<bool>>,
) -> shutbox_status {
    equals(game, other, equal)
}

/// Lends the game's position, which tells whose turn it is, what is open and what is legal. It follows the game as
/// that goes on, and lives as long: do not free it, and clone it to keep a moment.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_game_position(
    game: Option<&shutbox_game>,
    position: Option<&mut MaybeUninit<*const shutbox_position>>,
) -> shutbox_status {
    get(game, position, |game| Ok(shutbox_position::borrowed(game.0.position())))
}

/// Lends the position at which the game's history starts. It lives as long as the game.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_game_start(
    game: Option<&shutbox_game>,
    start: Option<&mut MaybeUninit<*const shutbox_position>>,
) -> shutbox_status {
    get(game, start, |game| Ok(shutbox_position::borrowed(game.0.start())))
}

/// The seed of the dice.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_game_seed(
    game: Option<&shutbox_game>,
    seed: Option<&mut MaybeUninit<u64>>,
) -> shutbox_status {
    get(game, seed, |game| Ok(game.0.seed()))
}

/// Which game of the seed this is.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_game_index(
    game: Option<&shutbox_game>,
    index: Option<&mut MaybeUninit<u64>>,
) -> shutbox_status {
    get(game, index, |game| Ok(game.0.index()))
}

/// Rolls `dice` dice or, for 0, the most that are allowed.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_game_roll(
    game: Option<&mut shutbox_game>,
    dice: i32,
    roll: Option<&mut MaybeUninit<shutbox_roll>>,
) -> shutbox_status {
    guard(|| {
        need!(game, roll);
        put(roll, if dice == 0 { game.0.roll() } else { game.0.roll_dice(dice) }?.into())
    })
}

/// Takes `faces` as the roll, from real dice or a search. It uses up one roll of the seed too.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_game_roll_faces(
    game: Option<&mut shutbox_game>,
    faces: shutbox_faces,
    roll: Option<&mut MaybeUninit<shutbox_roll>>,
) -> shutbox_status {
    guard(|| {
        need!(game, roll);
        put(roll, game.0.roll_faces(faces.read()?)?.into())
    })
}

/// Answers the roll by shutting `tiles`.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_game_shut(game: Option<&mut shutbox_game>, tiles: shutbox_tiles) -> shutbox_status {
    guard(|| {
        need!(game);
        Ok(game.0.shut(Tiles::from_bits(tiles)?)?)
    })
}

/// Rolls or shuts as `action` says. After a move, `roll` has no faces.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_game_apply(
    game: Option<&mut shutbox_game>,
    action: shutbox_action,
    roll: Option<&mut MaybeUninit<shutbox_roll>>,
) -> shutbox_status {
    guard(|| {
        need!(game, roll);
        put(roll, game.0.apply(action.read()?)?.map(Into::into).unwrap_or_default())
    })
}

/// Whether the last move can be taken back: until anyone next rolls, unless it shut the box.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_game_can_undo(
    game: Option<&shutbox_game>,
    can_undo: Option<&mut MaybeUninit<bool>>,
) -> shutbox_status {
    get(game, can_undo, |game| Ok(game.0.can_undo()))
}

/// Takes back the tiles just shut and offers the same dice again.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_game_undo(game: Option<&mut shutbox_game>) -> shutbox_status {
    guard(|| {
        need!(game);
        Ok(game.0.undo()?)
    })
}

/// Lists the score of each turn that `seat` has finished since the game's start.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_game_sheet(
    game: Option<&shutbox_game>,
    seat: i32,
    scores: *mut u64,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(scores, capacity, count) }.fill_from(game, |game| Ok(of_seat(&game.0.sheet(), seat)?.clone()))
}

/// What happened in an event.
#[repr(C)]
pub enum shutbox_event_kind {
    SHUTBOX_EVENT_ROLL = 0,
    SHUTBOX_EVENT_SHUT = 1,
    SHUTBOX_EVENT_TURN_END = 2,
}

/// One entry of a game's history. Fields that its kind does not have are 0.
#[repr(C)]
#[derive(Default)]
pub struct shutbox_event {
    /// A `shutbox_event_kind`.
    pub kind: i32,
    pub player: i32,
    pub round: i32,
    /// That player's open tiles afterwards.
    pub open: shutbox_tiles,
    /// The tiles that were shut.
    pub tiles: shutbox_tiles,
    pub roll: shutbox_roll,
    /// Whether the caller gave the faces, in place of the seed.
    pub supplied: bool,
    /// The score of the turn that ended.
    pub score: u64,
}

impl From<&Event> for shutbox_event {
    fn from(event: &Event) -> Self {
        use shutbox_event_kind::*;
        let common = Self {
            player: event.player.into(),
            round: event.round.cast_signed(),
            open: event.open.to_bits(),
            ..Self::default()
        };
        match event.kind {
            EventKind::Roll { roll, supplied, .. } => {
                Self { kind: SHUTBOX_EVENT_ROLL as i32, roll: roll.into(), supplied, ..common }
            }
            EventKind::Shut { tiles, .. } => Self { kind: SHUTBOX_EVENT_SHUT as i32, tiles: tiles.to_bits(), ..common },
            EventKind::TurnEnd { score, .. } => Self { kind: SHUTBOX_EVENT_TURN_END as i32, score, ..common },
            _ => Self { kind: -1, ..common },
        }
    }
}

/// Lists all that has happened, in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_game_history(
    game: Option<&shutbox_game>,
    events: *mut shutbox_event,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(events, capacity, count) }.fill_from(game, |game| Ok(game.0.history().iter().map(Into::into)))
}

/// Writes the history as a JSON array, without its first `skip` events. So a client can be sent only what is new.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_game_history_to_json(
    game: Option<&shutbox_game>,
    skip: usize,
    json: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(json, capacity, count) }.fill_from(game, |game| {
        let history = game.0.history();
        let too_few = || invalid(format!("cannot skip {skip} events of a history that has {}", history.len()));
        Ok(c_text(&to_data(history.get(skip..).ok_or_else(too_few)?)))
    })
}

/// Sets a string that is saved with the game and that the library never reads. A NULL `value` removes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_game_meta_set(
    game: Option<&mut shutbox_game>,
    key: *const c_char,
    value: *const c_char,
) -> shutbox_status {
    guard(|| {
        need!(game);
        let key = unsafe { text(key, "key") }?;
        if value.is_null() {
            game.0.meta_mut().remove(key);
            return Ok(());
        }
        Ok(game.0.meta_mut().set(key, unsafe { text(value, "value") }?)?)
    })
}

/// Writes the string under `key`. If there is none, `*count` is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_game_meta_get(
    game: Option<&shutbox_game>,
    key: *const c_char,
    value: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(value, capacity, count) }
        .fill_from(game, |game| Ok(game.0.meta().get(unsafe { text(key, "key") }?).map(c_text).unwrap_or_default()))
}

/// Writes the key at `place` in sorted order. Past the last, `*count` is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_game_meta_key(
    game: Option<&shutbox_game>,
    place: usize,
    key: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(key, capacity, count) }
        .fill_from(game, |game| Ok(game.0.meta().iter().nth(place).map(|(key, _)| c_text(key)).unwrap_or_default()))
}

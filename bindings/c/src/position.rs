//! Positions.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use shutthebox::{ErrorCode, Format, Position, Rules, Tiles};

use crate::boundary::{Buffer, c_text, clone, derive, equals, get, give, guard, hash_of, invalid, json_text, need};
use crate::format::shutbox_format;
use crate::position_options::shutbox_position_options;
use crate::rules::shutbox_rules;
use crate::status::shutbox_status;
use crate::values::{shutbox_action, shutbox_faces, shutbox_tiles, to_ints};

/// All that matters for the rest of a game, without seed or history. Immutable: threads may share it.
#[derive(Clone, PartialEq, Hash)]
pub struct shutbox_position(pub(crate) Position);

/// Makes a copy, to be freed on its own.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_position_clone(
    original: Option<&shutbox_position>,
    copy: Option<&mut MaybeUninit<*mut shutbox_position>>,
) -> shutbox_status {
    clone(original, copy)
}

/// Frees the position. NULL is fine.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_position_free(position: Option<Box<shutbox_position>>) {
    drop(position);
}

impl shutbox_position {
    /// A position that belongs to a game or a call, as a handle that the caller must not free.
    pub(crate) fn borrowed(position: &Position) -> *const Self {
        const { assert!(size_of::<Self>() == size_of::<Position>()) };
        std::ptr::from_ref(position).cast()
    }
}

/// Makes a position, checked for consistency. With NULL `options` it is the start of a classic solo game.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_position_new(
    options: Option<&shutbox_position_options>,
    position: Option<&mut MaybeUninit<*mut shutbox_position>>,
) -> shutbox_status {
    guard(|| {
        need!(position);
        let start = Position::start(Rules::default(), Format::SOLO);
        give(position, shutbox_position(options.map_or(Ok(start), |options| options.0.build())?))
    })
}

/// Reads a position from JSON, checked for consistency.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_position_from_json(
    json: *const c_char,
    position: Option<&mut MaybeUninit<*mut shutbox_position>>,
) -> shutbox_status {
    guard(|| {
        need!(position);
        give(position, shutbox_position(Position::from_json(unsafe { json_text(json, ErrorCode::InvalidPosition) }?)?))
    })
}

/// Writes the position as JSON. It holds no seed, so it may be sent to the players.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_position_to_json(
    position: Option<&shutbox_position>,
    json: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(json, capacity, count) }.fill_from(position, |it| Ok(c_text(&it.0.to_json())))
}

/// Makes a copy of the rules in play.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_position_rules(
    position: Option<&shutbox_position>,
    rules: Option<&mut MaybeUninit<*mut shutbox_rules>>,
) -> shutbox_status {
    derive(position, rules, |at| Ok(shutbox_rules(*at.0.rules())))
}

/// Makes a copy of the format in play.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_position_format(
    position: Option<&shutbox_position>,
    format: Option<&mut MaybeUninit<*mut shutbox_format>>,
) -> shutbox_status {
    derive(position, format, |at| Ok(shutbox_format(at.0.format())))
}

/// Its `shutbox_phase`.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_position_phase(
    position: Option<&shutbox_position>,
    phase: Option<&mut MaybeUninit<i32>>,
) -> shutbox_status {
    get(position, phase, |at| Ok(at.0.phase() as i32))
}

/// The seat to move, counted from 0. Once the game is over, the seat that moved last.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_position_player(
    position: Option<&shutbox_position>,
    player: Option<&mut MaybeUninit<i32>>,
) -> shutbox_status {
    get(position, player, |at| Ok(at.0.player().into()))
}

/// The round, counted from 1.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_position_round(
    position: Option<&shutbox_position>,
    round: Option<&mut MaybeUninit<i32>>,
) -> shutbox_status {
    get(position, round, |at| {
        i32::try_from(at.0.round()).map_err(|_| invalid(format!("round {} does not fit an int32_t", at.0.round())))
    })
}

/// The mover's open tiles.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_position_open(
    position: Option<&shutbox_position>,
    open: Option<&mut MaybeUninit<shutbox_tiles>>,
) -> shutbox_status {
    get(position, open, |at| Ok(at.0.open().to_bits()))
}

/// The roll that waits for an answer, if there is one.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_position_faces(
    position: Option<&shutbox_position>,
    faces: Option<&mut MaybeUninit<shutbox_faces>>,
) -> shutbox_status {
    get(position, faces, |at| Ok(at.0.faces().map(Into::into).unwrap_or_default()))
}

/// Lists each seat's open tiles. In rounds, a waiting seat has the full box.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_position_boxes(
    position: Option<&shutbox_position>,
    boxes: *mut shutbox_tiles,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(boxes, capacity, count) }
        .fill_from(position, |at| Ok(at.0.boxes().into_iter().map(Tiles::to_bits)))
}

/// Lists each seat's total over its finished turns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_position_scores(
    position: Option<&shutbox_position>,
    scores: *mut u64,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(scores, capacity, count) }.fill_from(position, |at| Ok(at.0.scores().iter().copied()))
}

/// Lists for each seat whether it has played its last turn. A limit counts only once the round has ended.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_position_finished(
    position: Option<&shutbox_position>,
    finished: *mut bool,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(finished, capacity, count) }.fill_from(position, |at| Ok(at.0.finished()))
}

/// Lists for each seat whether it has dropped out of a knockout before this round.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_position_knocked_out(
    position: Option<&shutbox_position>,
    knocked_out: *mut bool,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(knocked_out, capacity, count) }.fill_from(position, |at| Ok(at.0.knocked_out()))
}

/// Lists the seats that won or share the win: none before the end, and none with a single player.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_position_winners(
    position: Option<&shutbox_position>,
    winners: *mut i32,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(winners, capacity, count) }.fill_from(position, |at| Ok(to_ints(&at.0.winners())))
}

/// Lists the numbers of dice that may be rolled now, fewer first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_position_dice_options(
    position: Option<&shutbox_position>,
    dice: *mut i32,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(dice, capacity, count) }.fill_from(position, |at| Ok(to_ints(at.0.dice_options())))
}

/// The most moves that answer one roll, and so the most actions and choices in any position.
pub const SHUTBOX_MAX_MOVES: usize = 256;

/// Lists the ways to answer the roll, in canonical order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_position_legal_moves(
    position: Option<&shutbox_position>,
    moves: *mut shutbox_tiles,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    guard(|| {
        need!(position);
        unsafe { Buffer::new(moves, capacity, count) }
            .fill(position.0.legal_moves().iter().map(|tiles| tiles.to_bits()))
    })
}

/// Lists every legal action, in canonical order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_position_actions(
    position: Option<&shutbox_position>,
    actions: *mut shutbox_action,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(actions, capacity, count) }
        .fill_from(position, |at| Ok(at.0.actions().into_iter().map(Into::into)))
}

/// Refuses an action that is not legal in the position, as a game there would, and takes no step.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_position_check(
    position: Option<&shutbox_position>,
    action: shutbox_action,
) -> shutbox_status {
    guard(|| {
        need!(position);
        Ok(position.0.check(action.read()?)?)
    })
}

/// Makes the position after the mover rolls `faces`. A roll without an answer ends the turn.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_position_roll(
    position: Option<&shutbox_position>,
    faces: shutbox_faces,
    next: Option<&mut MaybeUninit<*mut shutbox_position>>,
) -> shutbox_status {
    derive(position, next, |at| Ok(shutbox_position(at.0.roll(faces.read()?)?)))
}

/// Makes the position after the mover shuts `tiles`.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_position_shut(
    position: Option<&shutbox_position>,
    tiles: shutbox_tiles,
    next: Option<&mut MaybeUninit<*mut shutbox_position>>,
) -> shutbox_status {
    derive(position, next, |at| Ok(shutbox_position(at.0.shut(Tiles::from_bits(tiles)?)?)))
}

/// Makes the position after `action`. A roll needs the `faces` that its dice show; with a move, their `count` is 0.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_position_apply(
    position: Option<&shutbox_position>,
    action: shutbox_action,
    faces: shutbox_faces,
    next: Option<&mut MaybeUninit<*mut shutbox_position>>,
) -> shutbox_status {
    derive(position, next, |at| {
        let faces = (faces.count > 0).then(|| faces.read()).transpose()?;
        Ok(shutbox_position(at.0.apply(action.read()?, faces)?))
    })
}

/// Whether two positions play on alike. Rolls that the rules cannot tell apart, such as 2+6 and 6+2, count as the same.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_position_equals(
    position: Option<&shutbox_position>,
    other: Option<&shutbox_position>,
    equal: Option<&mut MaybeUninit<bool>>,
) -> shutbox_status {
    equals(position, other, equal)
}

/// A hash, the same for equal positions. It holds for this build of the library only.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_position_hash(
    position: Option<&shutbox_position>,
    hash: Option<&mut MaybeUninit<u64>>,
) -> shutbox_status {
    hash_of(position, hash)
}

/// Writes the position in words.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_position_describe(
    position: Option<&shutbox_position>,
    words: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(words, capacity, count) }.fill_from(position, |at| Ok(c_text(&at.0.to_string())))
}

/// Writes the round and the totals, the boxes in play, and what comes next, as lines for people. The layout may change.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_position_render(
    position: Option<&shutbox_position>,
    text: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(text, capacity, count) }.fill_from(position, |it| Ok(c_text(&it.0.render())))
}

//! Rules.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use shutthebox::{ErrorCode, Preset, Rules, Tiles};

use crate::boundary::{Buffer, c_text, clone, equals, get, give, guard, hash_of, json_text, need, variant};
use crate::options::{place_of_rule, to_number};
use crate::status::shutbox_status;
use crate::values::{shutbox_action, shutbox_faces, shutbox_throw, shutbox_tiles, to_ints};

/// The rules of one turn. Immutable: threads may share them.
#[derive(Clone, PartialEq, Hash)]
pub struct shutbox_rules(pub(crate) Rules);

/// Makes a copy, to be freed on its own.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_rules_clone(
    original: Option<&shutbox_rules>,
    copy: Option<&mut MaybeUninit<*mut shutbox_rules>>,
) -> shutbox_status {
    clone(original, copy)
}

/// Frees the rules. NULL is fine.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_rules_free(rules: Option<Box<shutbox_rules>>) {
    drop(rules);
}

/// Makes the rules of a `shutbox_preset`.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_rules_new_preset(
    preset: i32,
    rules: Option<&mut MaybeUninit<*mut shutbox_rules>>,
) -> shutbox_status {
    guard(|| {
        need!(rules);
        give(rules, shutbox_rules(Rules::preset(variant(Preset::ALL, preset.into(), "the preset")?)))
    })
}

/// Reads rules from JSON. A field that is left out has its default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_rules_from_json(
    json: *const c_char,
    rules: Option<&mut MaybeUninit<*mut shutbox_rules>>,
) -> shutbox_status {
    guard(|| {
        need!(rules);
        give(rules, shutbox_rules(Rules::from_json(unsafe { json_text(json, ErrorCode::InvalidRules) }?)?))
    })
}

/// Writes the rules as JSON. It has the options as they were given.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_rules_to_json(
    rules: Option<&shutbox_rules>,
    json: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(json, capacity, count) }.fill_from(rules, |rules| Ok(c_text(&rules.0.to_json())))
}

/// Whether two rules play the same. An option that only restates the default does not count.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_rules_equals(
    rules: Option<&shutbox_rules>,
    other: Option<&shutbox_rules>,
    equal: Option<&mut MaybeUninit<bool>>,
) -> shutbox_status {
    equals(rules, other, equal)
}

/// A hash, the same for equal rules. It holds for this build of the library only.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_rules_hash(
    rules: Option<&shutbox_rules>,
    hash: Option<&mut MaybeUninit<u64>>,
) -> shutbox_status {
    hash_of(rules, hash)
}

/// Reads one `shutbox_rule`.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_rules_get(
    rules: Option<&shutbox_rules>,
    rule: i32,
    value: Option<&mut MaybeUninit<i64>>,
) -> shutbox_status {
    get(rules, value, |shutbox_rules(rules)| {
        Ok(match place_of_rule(rule)? {
            Some(place) => to_number(&Rules::OPTIONS[place], &rules.options()[place]),
            None => rules.layout().len() as i64,
        })
    })
}

/// Writes the rules in sentences: a line each for the tiles, the dice, the moves and the score.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_rules_describe(
    rules: Option<&shutbox_rules>,
    text: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(text, capacity, count) }.fill_from(rules, |rules| Ok(c_text(&rules.0.describe())))
}

/// Writes a box as text, such as "[1][2] . [4]". A back row is a line above.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_rules_render(
    rules: Option<&shutbox_rules>,
    open: shutbox_tiles,
    text: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(text, capacity, count) }
        .fill_from(rules, |it| Ok(c_text(&it.0.render(Tiles::from_bits(open)?)?)))
}

/// As `shutbox_action_describe`, but it names a back tile by its paint, as in "shut 3+back 7".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_rules_describe_action(
    rules: Option<&shutbox_rules>,
    action: shutbox_action,
    words: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(words, capacity, count) }
        .fill_from(rules, |rules| Ok(c_text(&rules.0.describe_action(action.read()?))))
}

/// The number that is painted on a tile: the tile itself, or 12 less in a back row.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_rules_number(
    rules: Option<&shutbox_rules>,
    tile: i32,
    number: Option<&mut MaybeUninit<i32>>,
) -> shutbox_status {
    get(rules, number, |rules| Ok(rules.0.number(tile)?.into()))
}

/// Whether rolls with the same total can have different answers.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_rules_faces_matter(
    rules: Option<&shutbox_rules>,
    matter: Option<&mut MaybeUninit<bool>>,
) -> shutbox_status {
    get(rules, matter, |rules| Ok(rules.0.faces_matter()))
}

/// The `open` tiles that no other hides: those in front, and each back tile whose front tile is shut.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_rules_in_view(
    rules: Option<&shutbox_rules>,
    open: shutbox_tiles,
    in_view: Option<&mut MaybeUninit<shutbox_tiles>>,
) -> shutbox_status {
    get(rules, in_view, |rules| Ok(rules.0.in_view(Tiles::from_bits(open)?)?.to_bits()))
}

/// A tile, and the one that stands behind it.
#[repr(C)]
pub struct shutbox_column {
    pub front: i32,
    /// 0 if there is no back row.
    pub back: i32,
}

/// Lists the columns from left to right.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_rules_layout(
    rules: Option<&shutbox_rules>,
    columns: *mut shutbox_column,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(columns, capacity, count) }.fill_from(rules, |rules| {
        Ok(rules.0.layout().into_iter().map(|tiles| {
            let [front, back] = [0, 1].map(|row| tiles.get(row).map_or(0, |&tile| tile.into()));
            shutbox_column { front, back }
        }))
    })
}

/// Lists every way to answer `roll`, in canonical order. None means blocked.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_rules_legal_moves(
    rules: Option<&shutbox_rules>,
    open: shutbox_tiles,
    roll: shutbox_throw,
    moves: *mut shutbox_tiles,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    guard(|| {
        need!(rules);
        let legal = rules.0.legal_moves(Tiles::from_bits(open)?, roll.read()?)?;
        unsafe { Buffer::new(moves, capacity, count) }.fill(legal.iter().map(|tiles| tiles.to_bits()))
    })
}

/// Lists the numbers of dice that may be rolled with `open` tiles, fewer first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_rules_dice_options(
    rules: Option<&shutbox_rules>,
    open: shutbox_tiles,
    dice: *mut i32,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(dice, capacity, count) }
        .fill_from(rules, |rules| Ok(to_ints(rules.0.dice_options(Tiles::from_bits(open)?)?)))
}

/// Rolls that the rules cannot tell apart: all with one total, or where faces matter all with the same faces.
#[repr(C)]
pub struct shutbox_outcome {
    /// The first of these rolls, which stands for all of them.
    pub faces: shutbox_faces,
    pub total: u8,
    /// How many of the equally likely rolls they are.
    pub ways: u32,
    pub probability: f64,
}

/// Lists every outcome of rolling `dice` dice, by rising total.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_rules_rolls(
    rules: Option<&shutbox_rules>,
    dice: i32,
    outcomes: *mut shutbox_outcome,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(outcomes, capacity, count) }.fill_from(rules, |rules| {
        Ok(rules.0.rolls(dice)?.into_iter().map(|it| shutbox_outcome {
            faces: it.faces.into(),
            total: it.total,
            ways: it.ways,
            probability: it.probability,
        }))
    })
}

/// The score of a turn that ends with `open` tiles.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_rules_score(
    rules: Option<&shutbox_rules>,
    open: shutbox_tiles,
    score: Option<&mut MaybeUninit<u64>>,
) -> shutbox_status {
    get(rules, score, |rules| Ok(rules.0.score(Tiles::from_bits(open)?)?))
}

/// The place of a box among `shutbox_solver_values`.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_rules_index(
    rules: Option<&shutbox_rules>,
    open: shutbox_tiles,
    index: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    get(rules, index, |rules| Ok(rules.0.index(Tiles::from_bits(open)?)?))
}

/// Lists every box, each at its `shutbox_rules_index`: the shut one first, the full one last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_rules_boxes(
    rules: Option<&shutbox_rules>,
    boxes: *mut shutbox_tiles,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(boxes, capacity, count) }.fill_from(rules, |rules| Ok(rules.0.boxes().map(Tiles::to_bits)))
}

/// How many boxes there are: one for each set of tiles that can be open together.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_rules_box_count(
    rules: Option<&shutbox_rules>,
    boxes: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    get(rules, boxes, |rules| Ok(rules.0.box_count()))
}

/// The score of a turn that shuts nothing.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_rules_worst_score(
    rules: Option<&shutbox_rules>,
    score: Option<&mut MaybeUninit<u64>>,
) -> shutbox_status {
    get(rules, score, |rules| Ok(rules.0.worst_score()))
}

//! Rules.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use shutthebox::{ErrorCode, Preset, Rules, Tiles};

use crate::boundary::{Buffer, c_text, clone, get, give, guard, json_text, need, variant};
use crate::rules_options::shutbox_rule::*;
use crate::rules_options::{read_rule, shutbox_rules_options};
use crate::status::shutbox_status;
use crate::values::{shutbox_faces, shutbox_throw, shutbox_tiles, to_ints};

/// The rules of one turn. Immutable: threads may share them.
#[derive(Clone)]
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

/// Makes rules. With NULL `options` they are the classic ones.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_rules_new(
    options: Option<&shutbox_rules_options>,
    rules: Option<&mut MaybeUninit<*mut shutbox_rules>>,
) -> shutbox_status {
    guard(|| {
        need!(rules);
        give(rules, shutbox_rules(options.map_or(Ok(Rules::default()), |options| options.0.build())?))
    })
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

/// Writes the rules as JSON. Equal rules give equal text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_rules_to_json(
    rules: Option<&shutbox_rules>,
    json: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(json, capacity, count) }.fill_from(rules, |rules| Ok(c_text(&rules.0.to_json())))
}

/// Reads one `shutbox_rule`.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_rules_get(
    rules: Option<&shutbox_rules>,
    rule: i32,
    value: Option<&mut MaybeUninit<i64>>,
) -> shutbox_status {
    get(rules, value, |shutbox_rules(rules)| {
        Ok(match read_rule(rule)? {
            SHUTBOX_RULE_TILE_COUNT => rules.tiles().len() as i64,
            SHUTBOX_RULE_TILES => rules.tiles().to_bits().into(),
            SHUTBOX_RULE_SCORING => rules.scoring() as i64,
            SHUTBOX_RULE_ONE_DIE => rules.one_die() as i64,
            SHUTBOX_RULE_ONE_DIE_FORCED => rules.one_die_forced().into(),
            SHUTBOX_RULE_DICE => rules.dice().into(),
            SHUTBOX_RULE_SIDES => rules.sides().into(),
            SHUTBOX_RULE_MOVES => rules.moves() as i64,
            SHUTBOX_RULE_MAX_TILES => rules.max_tiles().unwrap_or_default().into(),
            SHUTBOX_RULE_LOSING_TOTALS => rules.losing_totals().iter().map(|total| 1 << total).sum(),
        })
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

/// Rolls that the rules cannot tell apart: all with one total, or under face_or_sum all with the same faces.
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

/// How many boxes there are: one for each set of open tiles.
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

//! The options that rules are made from.

use std::mem::MaybeUninit;

use shutthebox::{MoveRule, OneDie, Preset, Rules, RulesBuilder, Scoring};

use crate::boundary::{Result, clone, derive, give, guard, list, need, variant};
use crate::rules::shutbox_rules;
use crate::status::shutbox_status;

/// A setting of the rules, with the default in brackets.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum shutbox_rule {
    /// Tiles 1 to this number start open [9]. Read back, it is how many tiles there are.
    SHUTBOX_RULE_TILE_COUNT = 0,
    /// Exactly these `shutbox_tiles` start open.
    SHUTBOX_RULE_TILES = 1,
    /// A `shutbox_scoring` [sum].
    SHUTBOX_RULE_SCORING = 2,
    /// A `shutbox_one_die` [high_shut].
    SHUTBOX_RULE_ONE_DIE = 3,
    /// 1 if one die, where allowed, is the only choice [0].
    SHUTBOX_RULE_ONE_DIE_FORCED = 4,
    /// How many dice, from 1 to 4 [2].
    SHUTBOX_RULE_DICE = 5,
    /// How many sides, with dice times sides at most 24 [6].
    SHUTBOX_RULE_SIDES = 6,
    /// A `shutbox_move_rule` [sum].
    SHUTBOX_RULE_MOVES = 7,
    /// The most tiles in one move, or 0 for no limit [0].
    SHUTBOX_RULE_MAX_TILES = 8,
    /// The totals that block whatever is open: bit n for total n [0].
    SHUTBOX_RULE_LOSING_TOTALS = 9,
}
use shutbox_rule::*;

pub(crate) fn read_rule(rule: i32) -> Result<shutbox_rule> {
    let all = [
        SHUTBOX_RULE_TILE_COUNT,
        SHUTBOX_RULE_TILES,
        SHUTBOX_RULE_SCORING,
        SHUTBOX_RULE_ONE_DIE,
        SHUTBOX_RULE_ONE_DIE_FORCED,
        SHUTBOX_RULE_DICE,
        SHUTBOX_RULE_SIDES,
        SHUTBOX_RULE_MOVES,
        SHUTBOX_RULE_MAX_TILES,
        SHUTBOX_RULE_LOSING_TOTALS,
    ];
    variant(&all, rule.into(), "the rule")
}

/// Rules in the making. One thread at a time.
#[derive(Clone)]
pub struct shutbox_rules_options(pub(crate) RulesBuilder);

/// Makes a copy, to be freed on its own.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_rules_options_clone(
    original: Option<&shutbox_rules_options>,
    copy: Option<&mut MaybeUninit<*mut shutbox_rules_options>>,
) -> shutbox_status {
    clone(original, copy)
}

/// Frees the rules options. NULL is fine.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_rules_options_free(options: Option<Box<shutbox_rules_options>>) {
    drop(options);
}

/// Starts from the rules of a `shutbox_preset`.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_rules_options_new(
    preset: i32,
    options: Option<&mut MaybeUninit<*mut shutbox_rules_options>>,
) -> shutbox_status {
    guard(|| {
        need!(options);
        give(
            options,
            shutbox_rules_options(Rules::preset(variant(Preset::ALL, preset.into(), "the preset")?).to_builder()),
        )
    })
}

/// Starts from `rules`.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_rules_options_from_rules(
    rules: Option<&shutbox_rules>,
    options: Option<&mut MaybeUninit<*mut shutbox_rules_options>>,
) -> shutbox_status {
    derive(rules, options, |rules| Ok(shutbox_rules_options(rules.0.to_builder())))
}

/// Changes one `shutbox_rule`. An enum is checked here; a number when the rules are made.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_rules_options_set(
    options: Option<&mut shutbox_rules_options>,
    rule: i32,
    value: i64,
) -> shutbox_status {
    guard(|| {
        need!(options);
        let (rules, members) = (options.0.clone(), (0..64).filter(|bit| value >> bit & 1 == 1));
        options.0 = match read_rule(rule)? {
            SHUTBOX_RULE_TILE_COUNT => rules.tile_count(value),
            SHUTBOX_RULE_TILES => rules.tiles(members),
            SHUTBOX_RULE_SCORING => rules.scoring(variant(Scoring::ALL, value, "scoring")?),
            SHUTBOX_RULE_ONE_DIE => rules.one_die(variant(OneDie::ALL, value, "one_die")?),
            SHUTBOX_RULE_ONE_DIE_FORCED => rules.one_die_forced(variant(&[false, true], value, "one_die_forced")?),
            SHUTBOX_RULE_DICE => rules.dice(value),
            SHUTBOX_RULE_SIDES => rules.sides(value),
            SHUTBOX_RULE_MOVES => rules.moves(variant(MoveRule::ALL, value, "moves")?),
            SHUTBOX_RULE_MAX_TILES => rules.max_tiles((value != 0).then_some(value)),
            SHUTBOX_RULE_LOSING_TOTALS => rules.losing_totals(members),
        };
        Ok(())
    })
}

/// Sets `SHUTBOX_RULE_TILES` from a list of numbers. They are checked when the rules are made.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_rules_options_set_tiles(
    options: Option<&mut shutbox_rules_options>,
    numbers: *const i32,
    length: usize,
) -> shutbox_status {
    guard(|| {
        need!(options);
        options.0 = options.0.clone().tiles(unsafe { list(numbers, length, "numbers") }?.iter().copied());
        Ok(())
    })
}

/// Sets `SHUTBOX_RULE_LOSING_TOTALS` from a list of numbers. They are checked when the rules are made.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_rules_options_set_losing_totals(
    options: Option<&mut shutbox_rules_options>,
    numbers: *const i32,
    length: usize,
) -> shutbox_status {
    guard(|| {
        need!(options);
        options.0 = options.0.clone().losing_totals(unsafe { list(numbers, length, "numbers") }?.iter().copied());
        Ok(())
    })
}

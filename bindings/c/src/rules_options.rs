//! The options that rules are made from.

use std::mem::MaybeUninit;

use shutthebox::options::{Kind, Value};
use shutthebox::{Preset, Rules, RulesBuilder};

use crate::boundary::{clone, derive, give, guard, invalid, list, need, variant};
use crate::options::{place_of_rule, read_value, rule_names};
use crate::rules::shutbox_rules;
use crate::status::shutbox_status;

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

/// Starts from the options that `rules` were given, also those that make no difference to them.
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
        options.0 = match place_of_rule(rule)? {
            Some(place) => options.0.clone().set(place, read_value(&Rules::OPTIONS[place], value)?),
            None => options.0.clone().tile_count(value),
        };
        Ok(())
    })
}

/// Changes a `shutbox_rule` that is a set, from a list of numbers. They are checked when the rules are made.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_rules_options_set_list(
    options: Option<&mut shutbox_rules_options>,
    rule: i32,
    numbers: *const i32,
    length: usize,
) -> shutbox_status {
    guard(|| {
        need!(options);
        let is_set = |&place: &usize| matches!(Rules::OPTIONS[place].kind, Kind::Numbers | Kind::Tiles);
        let Some(place) = place_of_rule(rule)?.filter(is_set) else {
            let name = variant(&rule_names(), rule.into(), "the rule")?;
            return Err(invalid(format!("{name} is not a set: use shutbox_rules_options_set")));
        };
        let numbers = unsafe { list(numbers, length, "numbers") }?.iter().copied().map(i64::from);
        options.0 = options.0.clone().set(place, Value::Numbers(numbers.collect()));
        Ok(())
    })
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

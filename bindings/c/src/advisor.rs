//! Advice for any game.

use std::mem::MaybeUninit;
use std::sync::Arc;

use shutthebox::{Advisor, Format, Position};

use crate::boundary::{Buffer, clone, derive, get, guard, need};
use crate::format::{format_or, shutbox_format};
use crate::position::shutbox_position;
use crate::rules::shutbox_rules;
use crate::status::shutbox_status;
use crate::strategy::shutbox_strategy;
use crate::values::{shutbox_choice, to_choices};
use crate::work::{shutbox_work, to_work};

/// Shares, hints and explanations for any rules and format, and a judge for reviews. Immutable: threads may share it,
/// and a clone shares its tables.
#[derive(Clone)]
pub struct shutbox_advisor(pub(crate) Advisor);

/// Makes a copy, to be freed on its own.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_advisor_clone(
    original: Option<&shutbox_advisor>,
    copy: Option<&mut MaybeUninit<*mut shutbox_advisor>>,
) -> shutbox_status {
    clone(original, copy)
}

/// Frees the advisor. NULL is fine.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_advisor_free(advisor: Option<Box<shutbox_advisor>>) {
    drop(advisor);
}

/// Makes an advisor for games by `rules` in `format`. As for a game, a NULL `format` is solo.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_advisor_new(
    rules: Option<&shutbox_rules>,
    format: Option<&shutbox_format>,
    work: Option<&shutbox_work>,
    advisor: Option<&mut MaybeUninit<*mut shutbox_advisor>>,
) -> shutbox_status {
    derive(rules, advisor, |rules| {
        Ok(shutbox_advisor(Advisor::with(rules.0, format_or(format, Format::SOLO), &mut to_work(work))?))
    })
}

/// Whether its values are those of perfect play, as they are where the match is cheap to solve. If not, they hold if
/// the mover plays this turn as advised, and all later play is the hard bot's.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_advisor_exact(
    advisor: Option<&shutbox_advisor>,
    exact: Option<&mut MaybeUninit<bool>>,
) -> shutbox_status {
    get(advisor, exact, |advisor| Ok(advisor.0.is_exact()))
}

/// Whether an advisor for this game would be exact. It costs nothing to ask.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_advisor_is_exact_for(
    rules: Option<&shutbox_rules>,
    format: Option<&shutbox_format>,
    exact: Option<&mut MaybeUninit<bool>>,
) -> shutbox_status {
    get(rules, exact, |rules| Ok(Advisor::is_exact_for(rules.0, format_or(format, Format::SOLO))))
}

/// Lists the share of each seat in `position` or, if that is NULL, at the start. A single player has none, and is
/// refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_advisor_shares(
    advisor: Option<&shutbox_advisor>,
    position: Option<&shutbox_position>,
    shares: *mut f64,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(shares, capacity, count) }.fill_from(advisor, |shutbox_advisor(advisor)| {
        let start = Position::start(*advisor.rules(), advisor.format());
        Ok(advisor.shares(position.map_or(&start, |at| &at.0))?)
    })
}

/// Ranks the decision that `position` is at: by the mover's share or, for a single player, by the expected score. Of
/// choices that tie, the one with the better expected score comes first. None once the game is over.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_advisor_hint(
    advisor: Option<&shutbox_advisor>,
    position: Option<&shutbox_position>,
    choices: *mut shutbox_choice,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    guard(|| {
        need!(advisor, position);
        unsafe { Buffer::new(choices, capacity, count) }.fill(to_choices(advisor.0.hint(&position.0)?))
    })
}

/// As `shutbox_advisor_hint`, by an advisor that the library makes for this game. It keeps the last one, so a program
/// that moves between rules or formats is faster with an advisor of its own for each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_position_hint(
    position: Option<&shutbox_position>,
    choices: *mut shutbox_choice,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(choices, capacity, count) }.fill_from(position, |at| Ok(to_choices(at.0.hint()?)))
}

/// Makes a copy of the rules that it was made for.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_advisor_rules(
    advisor: Option<&shutbox_advisor>,
    rules: Option<&mut MaybeUninit<*mut shutbox_rules>>,
) -> shutbox_status {
    derive(advisor, rules, |advisor| Ok(shutbox_rules(*advisor.0.rules())))
}

/// Makes a copy of the format that it was made for.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_advisor_format(
    advisor: Option<&shutbox_advisor>,
    format: Option<&mut MaybeUninit<*mut shutbox_format>>,
) -> shutbox_status {
    derive(advisor, format, |advisor| Ok(shutbox_format(advisor.0.format())))
}

/// Makes a strategy that plays the first choice of each hint of `advisor`.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_strategy_from_advisor(
    advisor: Option<&shutbox_advisor>,
    strategy: Option<&mut MaybeUninit<*mut shutbox_strategy>>,
) -> shutbox_status {
    derive(advisor, strategy, |advisor| Ok(shutbox_strategy(Arc::new(advisor.0.clone()))))
}

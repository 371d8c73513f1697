//! Bots.

use std::mem::MaybeUninit;

use shutthebox::{Bot, Format, Level, Strategy};

use crate::boundary::{Buffer, clone, derive, get, give, guard, need, put, variant};
use crate::format::{format_or, shutbox_format};
use crate::game::shutbox_game;
use crate::position::shutbox_position;
use crate::rules::shutbox_rules;
use crate::status::shutbox_status;
use crate::values::{shutbox_action, shutbox_action_probability, to_policy};
use crate::work::{shutbox_work, to_work};

/// A computer player. Immutable: threads may share it, and a clone shares its tables.
#[derive(Clone)]
pub struct shutbox_bot(pub(crate) Bot);

/// Makes a copy, to be freed on its own.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_bot_clone(
    original: Option<&shutbox_bot>,
    copy: Option<&mut MaybeUninit<*mut shutbox_bot>>,
) -> shutbox_status {
    clone(original, copy)
}

/// Frees the bot. NULL is fine.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_bot_free(bot: Option<Box<shutbox_bot>>) {
    drop(bot);
}

/// Makes a bot of a `shutbox_level`. It solves its rules, or refuses them, here and not at its first move. Only the
/// perfect bot and the expert are bound to `format`. It draws from the seed of the game that it plays, mixed with
/// `seed` if that is not NULL.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_bot_new(
    level: i32,
    rules: Option<&shutbox_rules>,
    format: Option<&shutbox_format>,
    seed: Option<&u64>,
    work: Option<&shutbox_work>,
    bot: Option<&mut MaybeUninit<*mut shutbox_bot>>,
) -> shutbox_status {
    guard(|| {
        need!(rules, bot);
        let level = variant(Level::ALL, level.into(), "the level")?;
        let unseeded = Bot::with(level, rules.0, format_or(format, Format::SOLO), &mut to_work(work))?;
        give(bot, shutbox_bot(seed.copied().into_iter().fold(unseeded, Bot::seeded)))
    })
}

/// Makes a copy of an expert with a `skill` from 0, where it plays as the easy bot, to 1, its best. In between it errs
/// at random, and the more a choice loses, the less often. Any other bot is refused.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_bot_with_skill(
    bot: Option<&shutbox_bot>,
    skill: f64,
    copy: Option<&mut MaybeUninit<*mut shutbox_bot>>,
) -> shutbox_status {
    derive(bot, copy, |bot| Ok(shutbox_bot(bot.0.clone().with_skill(skill)?)))
}

/// The skill of an expert, or -1 for any other bot.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_bot_skill(bot: Option<&shutbox_bot>, skill: Option<&mut MaybeUninit<f64>>) -> shutbox_status {
    get(bot, skill, |bot| Ok(bot.0.skill().unwrap_or(-1.0)))
}

/// The action that the bot takes now.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_bot_choose(
    bot: Option<&shutbox_bot>,
    game: Option<&shutbox_game>,
    action: Option<&mut MaybeUninit<shutbox_action>>,
) -> shutbox_status {
    guard(|| {
        need!(bot, game, action);
        put(action, bot.0.choose(&game.0)?.into())
    })
}

/// Chooses one action and applies it.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_bot_play(
    bot: Option<&shutbox_bot>,
    game: Option<&mut shutbox_game>,
    action: Option<&mut MaybeUninit<shutbox_action>>,
) -> shutbox_status {
    guard(|| {
        need!(bot, game, action);
        put(action, bot.0.play(&mut game.0)?.into())
    })
}

/// Lists each action that the bot may take in `position`, with its probability.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_bot_policy(
    bot: Option<&shutbox_bot>,
    position: Option<&shutbox_position>,
    policy: *mut shutbox_action_probability,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    guard(|| {
        need!(bot, position);
        unsafe { Buffer::new(policy, capacity, count) }.fill(to_policy(&position.0.ask(&bot.0)?))
    })
}

/// Its `shutbox_level`.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_bot_level(bot: Option<&shutbox_bot>, level: Option<&mut MaybeUninit<i32>>) -> shutbox_status {
    get(bot, level, |bot| Ok(bot.0.level() as i32))
}

/// Makes a copy of the rules that it was made for.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_bot_rules(
    bot: Option<&shutbox_bot>,
    rules: Option<&mut MaybeUninit<*mut shutbox_rules>>,
) -> shutbox_status {
    derive(bot, rules, |bot| Ok(shutbox_rules(*bot.0.rules())))
}

/// Makes a copy of the format that it was made for.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_bot_format(
    bot: Option<&shutbox_bot>,
    format: Option<&mut MaybeUninit<*mut shutbox_format>>,
) -> shutbox_status {
    derive(bot, format, |bot| Ok(shutbox_format(bot.0.format())))
}

/// Whether it has a seed of its own.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_bot_has_seed(
    bot: Option<&shutbox_bot>,
    seeded: Option<&mut MaybeUninit<bool>>,
) -> shutbox_status {
    get(bot, seeded, |bot| Ok(bot.0.seed().is_some()))
}

/// That seed, or 0 if it has none.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_bot_seed(
    bot: Option<&shutbox_bot>,
    own_seed: Option<&mut MaybeUninit<u64>>,
) -> shutbox_status {
    get(bot, own_seed, |bot| Ok(bot.0.seed().unwrap_or_default()))
}

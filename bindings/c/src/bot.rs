//! Bots.

use std::mem::MaybeUninit;

use shutthebox::{Bot, Format, Level};

use crate::boundary::{clone, give, guard, need, put, variant};
use crate::format::{format_or, shutbox_format};
use crate::game::shutbox_game;
use crate::rules::shutbox_rules;
use crate::status::shutbox_status;
use crate::values::shutbox_action;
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
/// perfect bot is bound to `format`. With a NULL `seed` it draws from the seed of the game that it plays.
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

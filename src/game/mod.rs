//! The game itself: tiles and dice, the rules of a turn, the formats, positions, and games with their saves.

pub(crate) mod action;
pub(crate) mod dice;
pub(crate) mod event;
pub(crate) mod format;
#[expect(clippy::module_inception, reason = "the folder is named after its main type")]
pub(crate) mod game;
pub(crate) mod meta;
pub mod options;
#[cfg(feature = "unstable-parts")]
pub(crate) mod parts;
pub(crate) mod position;
pub(crate) mod records;
mod render;
pub(crate) mod rules;
pub(crate) mod save;
pub(crate) mod stream;
pub(crate) mod tiles;

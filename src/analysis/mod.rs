//! Judging play: exactly, by simulation, before a choice and after the game. The bots are here too, since they rest on the solvers.

pub(crate) mod advisor;
pub(crate) mod bot;
pub(crate) mod critic;
pub(crate) mod each_game;
pub(crate) mod evaluate;
mod evaluate_duel;
pub(crate) mod evaluate_match;
mod expert;
pub(crate) mod explain;
mod outlook;
mod prospect;
pub(crate) mod review;
pub(crate) mod severity;
pub(crate) mod simulate;
mod skill;
mod spread;
pub(crate) mod tally;

//! Judging play: exactly, by simulation, and after the game. The bots are here too, since they rest on the solvers.

pub(crate) mod bot;
pub(crate) mod critic;
pub(crate) mod evaluate;
mod evaluate_duel;
pub(crate) mod evaluate_match;
pub(crate) mod review;
pub(crate) mod simulate;
pub(crate) mod tally;

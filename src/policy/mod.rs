//! How a player decides: a [`Strategy`](crate::Strategy), its plan over the model, and the table of its answers.

pub(crate) mod answer;
pub(crate) mod choice;
pub(crate) mod costs;
pub(crate) mod forward;
pub(crate) mod objective;
pub(crate) mod plan;
mod play_game;
pub(crate) mod strategy;
pub(crate) mod table;
pub(crate) mod tabulated;

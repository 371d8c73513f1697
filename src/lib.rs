#![doc = include_str!("../README.md")]

// Each group uses only the groups above it.
mod error;
mod json;
mod names;
mod work;

mod dice;
mod stream;
mod tiles;

mod rules;

mod action;
mod format;
mod position;

mod game;

mod solver;

pub use action::Action;
pub use dice::{Faces, Throw};
pub use error::{Error, ErrorCode, Result};
pub use format::{Format, FormatKind};
pub use game::{Event, EventKind, Game, Meta, Roll};
pub use json::MAX_JSON_BYTES;
pub use position::{Phase, Position, PositionBuilder};
pub use rules::{MoveRule, Moves, OneDie, Outcome, Preset, Rules, RulesBuilder, Scoring};
pub use solver::{Choice, Fraction, Objective, Solver};
pub use tiles::Tiles;
pub use work::Work;

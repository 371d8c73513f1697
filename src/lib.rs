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
mod strategy;
mod tabulated;

mod game;
mod records;

mod solver;

mod bot;

mod analysis;
pub mod rl;

pub use action::Action;
pub use analysis::{
    Evaluation, Judge, MatchEvaluation, MatchSimulation, Mistake, PlayerReview, Review, ReviewStep, Simulation,
    evaluate, evaluate_match, review, simulate, simulate_match,
};
pub use bot::{Bot, Level};
pub use dice::{Faces, Throw};
pub use error::{Error, ErrorCode, Result};
pub use format::{Format, FormatKind};
#[cfg(feature = "unstable-parts")]
pub use game::Parts;
pub use game::{Event, EventKind, Game, Meta, Roll};
pub use json::MAX_JSON_BYTES;
pub use position::{Phase, Position, PositionBuilder};
pub use records::{Record, Records};
pub use rules::{MoveRule, Moves, MovesIter, OneDie, Outcome, Preset, Rules, RulesBuilder, Scoring};
pub use solver::{Choice, Fraction, MatchSolver, Objective, Solver};
pub use strategy::{MAX_CALLBACK_POSITIONS, Policy, Sight, Strategy};
pub use tabulated::Tabulated;
pub use tiles::{Tiles, TilesIter};
pub use work::Work;

/// Runs the examples of the manual's page.
#[cfg(doctest)]
#[doc = include_str!("../docs/rust.md")]
struct Manual;

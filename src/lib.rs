#![doc = include_str!("../README.md")]

// Each group uses only the groups above it.
mod error;
mod json;
mod memory;
mod names;
mod reason;
mod watch;
mod work;

mod dice;
mod stream;
mod tiles;

#[doc(hidden)]
pub mod options;

mod action;
mod rules;

mod flow;
mod format;
mod graph;

mod position;
mod standings;

mod batched;
mod choice;
mod costs;
mod estimate;
mod plan;
mod policies;
mod steady;
mod strategy;
mod tabulated;

mod game;
mod records;

mod compiled;
mod forward;

mod runner;
mod solver;

mod bot;

mod analysis;
pub mod rl;

#[doc(hidden)]
pub mod data;

pub use action::Action;
pub use analysis::{
    Evaluation, EvaluationOptions, Judge, MatchEvaluation, MatchSimulation, Mistake, Part, PlayerReview, Review,
    ReviewStep, Simulation, evaluate, evaluate_match, evaluate_with, review, simulate, simulate_match,
};
pub use bot::{Bot, Level};
pub use choice::Choice;
pub use data::to_data;
pub use dice::{Faces, Throw};
pub use error::{Error, ErrorCode, Result};
#[doc(hidden)]
pub use estimate::Estimate;
pub use format::{Format, FormatBuilder, FormatKind};
#[cfg(feature = "unstable-parts")]
pub use game::Parts;
pub use game::{Event, EventKind, Game, Meta, Roll};
pub use json::MAX_JSON_BYTES;
#[doc(hidden)]
pub use memory::with_room;
pub use position::{Phase, Position, PositionBuilder};
pub use reason::{Fact, Reason};
pub use records::{Record, Records};
pub use rules::{BackRow, MoveRule, Moves, MovesIter, OneDie, Outcome, Preset, Rules, RulesBuilder, Scoring};
pub use solver::{Fraction, MatchSolver, Objective, Solver, TableRow, TableRows};
pub use strategy::{MAX_CALLBACK_POSITIONS, Policy, Sight, Strategy};
pub use tabulated::Tabulated;
pub use tiles::{Tiles, TilesIter};
#[doc(hidden)]
pub use watch::watched;
pub use work::Work;

/// Runs the examples of the manual's page.
#[cfg(doctest)]
#[doc = include_str!("../docs/rust.md")]
struct Manual;

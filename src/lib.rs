#![doc = include_str!("../README.md")]

// Each folder uses only those above it. docs/architecture.md says what each holds.
mod base;

mod game;

mod model;

mod policy;

mod play;
mod solve;

mod analysis;

pub mod rl;

#[doc(hidden)]
pub mod data;

pub use analysis::advisor::Advisor;
pub use analysis::bot::{Bot, Level};
pub use analysis::critic::Mistake;
pub use analysis::each_game::EachGame;
pub use analysis::evaluate::{Evaluation, EvaluationOptions, evaluate, evaluate_with};
pub use analysis::evaluate_match::{MatchEvaluation, evaluate_match, evaluate_match_from};
pub use analysis::explain::Advice;
pub use analysis::review::{Judge, PlayerReview, Review, ReviewStep, review};
pub use analysis::severity::Severity;
pub use analysis::simulate::{
    simulate, simulate_each, simulate_from, simulate_match, simulate_match_each, simulate_match_from,
};
pub use analysis::tally::{MatchSimulation, Part, Simulation};
pub use base::error::{Error, ErrorCode, Result};
pub use base::json::MAX_JSON_BYTES;
pub use base::reason::{Fact, Reason};
pub use base::work::Work;
#[doc(hidden)]
pub use base::{estimate::Estimate, memory::with_room, watch::watched};
pub use data::to_data;
pub use game::action::Action;
pub use game::dice::{Faces, Throw};
pub use game::event::{Event, EventKind, Roll};
pub use game::format::{Format, FormatBuilder, FormatKind};
pub use game::game::Game;
pub use game::meta::Meta;
#[doc(hidden)]
pub use game::options;
pub use game::options::Answer;
#[cfg(feature = "unstable-parts")]
pub use game::parts::Parts;
pub use game::position::{Phase, Position, PositionBuilder};
pub use game::records::{Record, Records};
pub use game::rules::{BackRow, MoveRule, Moves, MovesIter, OneDie, Outcome, Preset, Rules, RulesBuilder, Scoring};
pub use game::tiles::{Tiles, TilesIter};
pub use policy::answer::Policy;
pub use policy::choice::Choice;
pub use policy::objective::Objective;
pub use policy::strategy::{MAX_CALLBACK_POSITIONS, Sight, Strategy};
pub use policy::tabulated::Tabulated;
pub use solve::exact::Fraction;
pub use solve::matches::MatchSolver;
pub use solve::table::{TableRow, TableRows};
pub use solve::turn::Solver;

/// Runs the examples of the manual's page.
#[cfg(doctest)]
#[doc = include_str!("../docs/rust.md")]
struct Manual;

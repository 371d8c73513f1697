//! Judging play: exactly, by simulation, and after the game.

mod critic;
mod evaluate;
mod evaluate_duel;
mod evaluate_match;
mod review;
mod simulate;
mod tally;

pub use critic::Mistake;
pub use evaluate::{Evaluation, EvaluationOptions, evaluate, evaluate_with};
pub use evaluate_match::{MatchEvaluation, evaluate_match};
pub use review::{Judge, PlayerReview, Review, ReviewStep, review};
pub use simulate::{simulate, simulate_match};
pub use tally::{MatchSimulation, Part, Simulation};

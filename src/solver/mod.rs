//! Exact solvers. docs/solvers.md explains the method.
//!
//! They minimise throughout: a *cost* is a value, negated if higher is better.

mod by_blocks;
mod exact;
mod kernel;
mod lanes;
mod matches;
mod objective;
mod sweep;
mod table;
mod turn;
mod waves;
mod wide;

pub use exact::Fraction;
pub use matches::MatchSolver;
pub use objective::Objective;
pub use table::{TableRow, TableRows};
pub use turn::Solver;

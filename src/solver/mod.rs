//! Exact solvers. docs/solvers.md explains the method.

mod choice;
mod exact;
mod kernel;
mod lanes;
mod levels;
mod objective;
mod sweep;
mod turn;

pub use choice::Choice;
pub use exact::Fraction;
pub use objective::Objective;
pub use turn::Solver;

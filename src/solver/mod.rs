//! Exact solvers. docs/solvers.md explains the method.

mod choice;
mod exact;
mod follow;
mod kernel;
mod lanes;
mod levels;
mod matches;
mod objective;
mod sweep;
mod turn;

pub use choice::Choice;
pub(crate) use choice::{first_best, loss_of};
pub use exact::Fraction;
pub(crate) use follow::{Follower, TurnEnd, unwatched};
pub use matches::MatchSolver;
pub(crate) use matches::{MOST_DUEL_TILES, Standings, positions_put_to};
pub use objective::Objective;
pub use turn::Solver;

//! Exact solvers. docs/solvers.md explains the method.
//!
//! They minimise throughout: a *cost* is a value, negated if higher is better. All rest on one backward step, which
//! gives the cost of a box from those of the boxes after it. It has three forms: `kernel` for eight boxes or payoffs at
//! once, `scalar` for one, and `exact` in big integers.

pub(crate) mod exact;
mod kernel;
pub(crate) mod known;
mod lanes;
pub(crate) mod limits;
pub(crate) mod matches;
mod scalar;
pub(crate) mod standings;
mod sweep;
pub(crate) mod table;
pub(crate) mod turn;
mod waves;

//! The game as a task for reinforcement learning. docs/rl.md gives the action numbers and observation layouts, which
//! never change. Action numbers and state indices are `i64`, as in the arrays of learning frameworks.

mod batch;
mod decisions;
mod grade;
mod index;
mod mdp;
mod optimal;
mod task;
mod vector;
mod view;

pub use batch::{BatchEnv, OnIllegal};
pub use grade::{Agent, Answers, Grade, grade as evaluate};
pub use mdp::{Mdp, Transition};
pub use optimal::Optimal;
pub use task::{Reward, Task};
pub use view::Observation;

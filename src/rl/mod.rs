//! The game as a task for reinforcement learning. docs/rl.md gives the action numbers and observation layouts, which
//! never change. Action numbers and state indices are `i64`, as in the arrays of learning frameworks.

mod agent;
mod answers;
mod batch;
mod bits;
mod exploitability;
mod grade;
mod index;
mod mdp;
mod observation;
mod optimal;
mod reward;
mod tables;
mod task;
mod to_position;
mod vector;

pub use agent::AgentStrategy;
pub use answers::Answers;
pub use batch::{BatchEnv, OnIllegal, SelfPlayEnv};
pub use exploitability::exploitability;
pub use grade::{Agent, Grade, grade as evaluate};
pub use mdp::{Mdp, Transition};
pub use observation::Observation;
pub use optimal::Optimal;
pub use reward::Reward;
pub use tables::Tables;
pub use task::Task;

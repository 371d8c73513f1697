//! The game as a task for reinforcement learning. docs/rl.md gives the action numbers and observation layouts, which
//! never change. Action numbers and state indices are `i64`, as in the arrays of learning frameworks.

mod agent;
mod answer_table;
mod answers;
mod batch;
mod bits;
mod exploitability;
mod grade;
mod index;
mod mdp;
mod optimal;
mod reach;
mod task;
mod to_position;
mod vector;
mod view;

pub use agent::AgentStrategy;
pub use answers::Answers;
pub use batch::{BatchEnv, OnIllegal, SelfPlayEnv};
pub use exploitability::exploitability;
pub use grade::{Agent, Grade, grade as evaluate};
pub use mdp::{Mdp, Transition};
pub use optimal::Optimal;
pub use task::{Reward, Task};
pub use view::Observation;

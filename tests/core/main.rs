//! The core through its public interface. One binary, so that it is linked once.

#[path = "../common/mod.rs"]
mod common;

mod dice;
mod figures;
mod game;
mod position;
mod rules;
mod saves;
mod solver;

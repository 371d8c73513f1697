//! The core through its public interface. One binary, so that it is linked once.
//! `make test-rust-long` runs the tests that are marked as long.

#[path = "../common/mod.rs"]
mod common;

mod advisor;
mod agents;
mod callbacks;
mod cases;
mod data;
mod dice;
mod each_game;
mod evaluation;
mod expert;
mod explain;
mod figures;
mod formats;
mod from_position;
mod game;
mod interface;
mod interrupts;
mod layers;
mod limits;
mod matches;
// It starts itself again under a shell's limit, which an emulator cannot.
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod memory;
mod names;
mod options;
mod own_rules;
mod position;
mod records;
mod render;
mod review;
mod rl;
mod rules;
mod saves;
mod shares;
mod simulation;
mod solver;
mod strategies;
mod table;
mod tables;
mod to_a_limit;

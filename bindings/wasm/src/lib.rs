//! The private half of the npm package: converts and delegates.
//!
//! Values cross the boundary as lists of numbers that JavaScript owns, so only solvers and bots hold memory here.
//! ts/wire.ts reads and writes the other side of each list.

mod analysis;
mod game;
mod handles;
mod host;
mod options;
mod players;
mod position;
mod records;
mod rules;
mod simulation;
mod solvers;
mod wire;

/// A smaller download than the standard allocator.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

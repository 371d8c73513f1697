//! The C ABI: converts and delegates. The conventions that every function keeps are at the top of its header.

// The header states the safety rules once for all functions, and the names are C's.
#![allow(unsafe_code, non_camel_case_types, clippy::missing_safety_doc)]
// Most constants are for C callers alone: they arrive here as integers.
#![allow(dead_code)]

mod advisor;
mod bot;
mod boundary;
mod constants;
mod data;
mod evaluation;
mod evaluation_options;
mod explanation;
mod format;
mod format_options;
mod game;
mod last_error;
mod match_evaluation;
mod match_simulation;
mod match_solver;
mod names;
mod options;
mod position;
mod position_options;
mod records;
mod review;
mod rules;
mod rules_options;
mod run;
mod simulation;
mod solver;
mod status;
mod strategy;
mod tables;
mod values;
mod work;

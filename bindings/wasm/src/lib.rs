//! The private half of the npm package: converts and delegates.
//!
//! Values and results cross as JSON text in the core's one form, and JavaScript owns them. Only solvers, advisors and
//! bots hold memory here. Tiles and faces that a caller lists, and tables with a number for each box, cross as arrays.

mod advisor;
mod analysis;
mod boundary;
mod game;
mod options;
mod players;
mod position;
mod records;
mod rules;
mod solvers;

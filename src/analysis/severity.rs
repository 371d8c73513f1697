//! How bad a choice is.

use crate::base::names::named_enum;
use crate::solve::turn::Solver;

/// The least losses of a mistake and of a blunder: in a share or another chance, and as parts of a turn's value.
const BOUNDS_OF_CHANCE: [f64; 2] = [0.01, 0.05];
const BOUNDS_OF_POINTS: [f64; 2] = [0.05, 0.25];

named_enum! {
    /// How bad a choice is. A loss in points is measured against the value of a whole turn, which is 11 in the classic game.
    pub enum Severity parse("severity", InvalidArgument) {
        /// It loses nothing.
        Best = "best",
        /// It loses less than 0.01 of a share or another chance, or less than 5% of a turn's value.
        Slight = "slight",
        /// It loses less than 0.05, or less than 25%.
        Mistake = "mistake",
        /// It loses more.
        Blunder = "blunder",
    }
}

impl Severity {
    /// Of a loss in a share.
    pub(super) fn in_match(loss: f64) -> Self {
        Self::within(loss, BOUNDS_OF_CHANCE)
    }

    /// Of a loss by the objective of a solver.
    pub(super) fn in_turn(loss: f64, solver: &Solver) -> Self {
        let turn = solver.before_roll(solver.rules().tiles()).abs();
        let is_chance = solver.objective().maximises();
        Self::within(loss, if is_chance { BOUNDS_OF_CHANCE } else { BOUNDS_OF_POINTS.map(|part| part * turn) })
    }

    fn within(loss: f64, [mistake, blunder]: [f64; 2]) -> Self {
        match loss {
            0.0 => Self::Best,
            _ if loss < mistake => Self::Slight,
            _ if loss < blunder => Self::Mistake,
            _ => Self::Blunder,
        }
    }
}

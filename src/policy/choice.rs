//! Ranking actions by value.

use std::fmt;

use crate::game::action::Action;

/// True ties differ by rounding, up to 6e-16 of their size; real gaps within a turn are 4e-11 or more.
const TIE: f64 = 1e-14;

/// A legal action and what it is worth.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Choice {
    /// What to do.
    pub action: Action,
    /// The value afterwards, with best play from there on.
    pub value: f64,
    /// How much worse that is than the best choice: never negative, and 0 for a tie.
    pub loss: f64,
    /// Whether it is the best choice or ties with it, within a relative 1e-14.
    pub best: bool,
}

impl Choice {
    /// For a binding that keeps the fields apart and wants them shown.
    #[doc(hidden)]
    pub const fn new(action: Action, value: f64, loss: f64, best: bool) -> Self {
        Self { action, value, loss, best }
    }
}

/// `shut 3+5: 4.2500, loses 0.1250`, or `best` in place of the loss.
impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {:.4}, ", self.action, self.value)?;
        match self.loss {
            _ if self.best => f.write_str("best"),
            ..1e-4 => write!(f, "loses {:.1e}", self.loss),
            _ => write!(f, "loses {:.4}", self.loss),
        }
    }
}

fn best_value(valued: &[(Action, f64)], maximise: bool) -> f64 {
    valued.iter().map(|&(_, value)| value).reduce(if maximise { f64::max } else { f64::min }).unwrap_or_default()
}

pub(super) fn ties(value: f64, best: f64) -> bool {
    (value - best).abs() <= TIE * best.abs()
}

pub(crate) fn loss(value: f64, best: f64) -> f64 {
    if ties(value, best) { 0.0 } else { (value - best).abs() }
}

/// The first option whose value ties with the best. There must be one.
pub(crate) fn first_best<T: Copy>(mut valued: impl Iterator<Item = (T, f64)> + Clone, maximise: bool) -> T {
    let best = valued.clone().map(|(_, value)| value).reduce(if maximise { f64::max } else { f64::min });
    valued.find(|&(_, value)| best.is_some_and(|best| ties(value, best))).expect("there is an option").0
}

/// Sorts actions that come in canonical order: best first, and ties, further down too, as they came.
pub(crate) fn rank(mut valued: Vec<(Action, f64)>, maximise: bool) -> Vec<Choice> {
    let top = best_value(&valued, maximise);
    let mut ranked = Vec::with_capacity(valued.len());
    while !valued.is_empty() {
        let next = best_value(&valued, maximise);
        let tied = valued.extract_if(.., |&mut (_, value)| ties(value, next));
        ranked.extend(tied.map(|(action, value)| Choice {
            action,
            value,
            loss: loss(value, top),
            best: ties(value, top),
        }));
    }
    ranked
}

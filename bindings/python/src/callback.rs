//! Python functions as the core's strategies.

use pyo3::prelude::*;
use pyo3::types::PyMapping;
use shutthebox::{Action, Error, ErrorCode, Policy, Position, Sight, Strategy, Throw};

use crate::error::{Failure, Result};
use crate::position::PyPosition;
use crate::read::{self, Any};
use crate::{action, write};

/// `fn(position)`, which may look at anything.
pub struct OfPosition(pub Py<PyAny>);

impl Strategy for OfPosition {
    fn policy(&self, position: &Position) -> shutthebox::Result<Policy> {
        ask(position, |py| read_policy(&self.0.bind(py).call1((PyPosition(*position),))?))
    }
}

/// `tiles(open, roll, moves)` and `dice(open, options)`, which see their own box only.
pub struct OfBox {
    pub tiles: Py<PyAny>,
    pub dice: Option<Py<PyAny>>,
}

impl Strategy for OfBox {
    fn policy(&self, position: &Position) -> shutthebox::Result<Policy> {
        let (open, options) = (write::tiles(position.open()), position.dice_options());
        ask(position, |py| {
            let answer = match (position.faces(), &self.dice) {
                (Some(faces), _) => {
                    let moves = write::moves(&position.legal_moves());
                    match position.rules().throw_of(faces) {
                        Throw::Faces(sorted) => self.tiles.call1(py, (open, write::faces(sorted), moves)),
                        _ => self.tiles.call1(py, (open, faces.total(), moves)),
                    }
                }
                (None, Some(dice)) => dice.call1(py, (open, write::numbers(options))),
                (None, None) => return Ok(Action::Roll(options.last().copied().unwrap_or_default()).into()),
            };
            read_policy(answer?.bind(py))
        })
    }

    fn sight(&self) -> Sight {
        Sight::OwnBox
    }
}

fn read_policy(answer: &Any<'_>) -> Result<Policy> {
    let weights = answer.cast::<PyMapping>().ok().filter(|it| it.is_empty().unwrap_or(false) || !read::is_data(it));
    let Some(weights) = weights else { return action::read(answer).map(Policy::from) };
    let weigh = |key: Any<'_>| Ok((action::read(&key)?, read::float(&weights.get_item(&key)?, "a probability")?));
    Ok(Policy::mixed(weights.keys()?.iter().map(weigh).collect::<Result<Vec<_>>>()?)?)
}

/// Runs a callback. What it raises, or the reason why its answer is illegal, travels through the core as the source
/// of an error, and tells the position.
fn ask(position: &Position, callback: impl FnOnce(Python<'_>) -> Result<Policy>) -> shutthebox::Result<Policy> {
    Python::attach(|py| {
        callback(py).and_then(|policy| Ok(policy.check(position).map(|()| policy)?)).map_err(|Failure(raised)| {
            let located = py
                .import("shutthebox.errors")
                .and_then(|it| it.call_method1("_locate", (raised.value(py), PyPosition(*position))));
            Error::new(ErrorCode::StrategyFailed, "a callback raised").with_source(located.err().unwrap_or(raised))
        })
    })
}

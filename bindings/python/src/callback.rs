//! Python functions as the core's strategies.

use pyo3::prelude::*;
use shutthebox::{Action, Error, ErrorCode, Policy, Position, Sight, Strategy, Throw};

use crate::action::PyAction;
use crate::error::{Failure, Result};
use crate::held::Shared;
use crate::position::PyPosition;
use crate::read::{self, Any};
use crate::run::Run;
use crate::work;
use crate::{action, write};

/// `fn(position)`, which may look at anything.
pub struct OfPosition(pub Shared);

impl Strategy for OfPosition {
    fn policy(&self, position: &Position) -> shutthebox::Result<Policy> {
        ask(position, |py| read_policy(&self.0.bind(py).run((PyPosition(*position),))?))
    }
}

/// `tiles(open, roll, moves)` and `dice(open, options)`, which see their own box only.
pub struct OfBox {
    pub tiles: Shared,
    pub dice: Option<Shared>,
}

impl Strategy for OfBox {
    fn policy(&self, position: &Position) -> shutthebox::Result<Policy> {
        let (open, options) = (write::tiles(position.open()), position.dice_options());
        ask(position, |py| {
            let answer = match (position.faces(), &self.dice) {
                (Some(faces), _) => {
                    let moves = write::moves(&position.legal_moves());
                    match position.rules().throw_of(faces) {
                        Throw::Faces(sorted) => self.tiles.bind(py).run((open, write::faces(sorted), moves)),
                        _ => self.tiles.bind(py).run((open, faces.total(), moves)),
                    }
                }
                (None, Some(dice)) => dice.bind(py).run((open, write::numbers(options))),
                (None, None) => return Ok(Action::Roll(options.last().copied().unwrap_or_default()).into()),
            };
            read_policy(&answer?)
        })
    }

    fn sight(&self) -> Sight {
        Sight::OwnBox
    }
}

fn read_policy(answer: &Any<'_>) -> Result<Policy> {
    if answer.is_instance_of::<PyAction>()
        || !read::is_mapping(answer)?
        || (answer.is_truthy()? && read::is_data(answer)?)
    {
        return action::read(answer).map(Policy::from);
    }
    let weigh = |(key, weight): &(Any<'_>, Any<'_>)| Ok((action::read(key)?, read::float(weight, "a probability")?));
    Ok(Policy::mixed(read::entries(answer)?.iter().map(weigh).collect::<Result<Vec<_>>>()?)?)
}

/// Runs a callback. What it raises, or the reason why its answer is illegal, travels through the core as the source
/// of an error, and tells the position.
fn ask(position: &Position, callback: impl FnOnce(Python<'_>) -> Result<Policy>) -> shutthebox::Result<Policy> {
    work::attached(|py| {
        py.check_signals().map_err(work::interruption)?;
        callback(py).and_then(|policy| Ok(policy.check(position).map(|()| policy)?)).map_err(|Failure(raised)| {
            let located = py
                .import("shutthebox.errors")
                .and_then(|it| it.run_method("_locate", (raised.clone_ref(py).into_value(py), PyPosition(*position))));
            Error::new(ErrorCode::StrategyFailed, "a callback raised").with_source(located.err().unwrap_or(raised))
        })
    })
}

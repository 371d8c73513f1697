//! Python functions as the core's strategies.

use pyo3::prelude::*;
use shutthebox::{Action, Error, ErrorCode, Policy, Position, Sight, Strategy, Throw};

use crate::action::PyAction;
use crate::error::{Failure, Result};
use crate::held::{Held, Shared};
use crate::player::Player;
use crate::position::PyPosition;
use crate::read::{self, Any};
use crate::run::Run;
use crate::work;
use crate::{action, write};

/// `fn(position)`, which may look at anything.
struct OfPosition {
    function: Shared,
    name: String,
}

pub fn of_position(function: &Any<'_>) -> Result<Player> {
    let name = function.py().import("shutthebox._names")?.run_method("name_of", (function,))?.extract()?;
    let mut held = Held::default();
    Ok(Player::new(OfPosition { function: held.hold(function), name }, held))
}

impl Strategy for OfPosition {
    fn policy(&self, position: &Position) -> shutthebox::Result<Policy> {
        ask(position, |py| read_policy(&self.function.bind(py).run((PyPosition(*position),))?))
    }

    fn name(&self) -> String {
        self.name.clone()
    }
}

/// `tiles(open, roll, moves)` and `dice(open, options)`, which see their own box only.
struct OfBox {
    tiles: Shared,
    dice: Option<Shared>,
    name: String,
}

/// The player for the functions of a `Strategy`.
#[pyfunction(name = "_player_of_box")]
pub fn of_box(tiles: &Any<'_>, dice: Option<&Any<'_>>, name: String) -> Player {
    let mut held = Held::default();
    Player::new(OfBox { tiles: held.hold(tiles), dice: dice.map(|dice| held.hold(dice)), name }, held)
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

    fn name(&self) -> String {
        self.name.clone()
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

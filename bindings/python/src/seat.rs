//! Any strategy, asked for one action at a time.

use pyo3::prelude::*;

use crate::action::PyAction;
use crate::error::Result;
use crate::game::PyGame;
use crate::held::Visited;
use crate::player::Player;
use crate::read::Any;
use crate::strategy;
use crate::work::LongCall;

/// A strategy that is ready to play in a game. It chooses as it would in `play`.
#[pyclass(name = "_Seat", module = "shutthebox", frozen)]
pub struct PySeat(Player);

#[pymethods]
impl PySeat {
    #[new]
    fn new(strategy: &Any<'_>, game: &Bound<'_, PyGame>) -> Result<Self> {
        let game = game.get().0.copy();
        let player = strategy::read(strategy, *game.rules(), game.format())?;
        let everywhere = vec![&*player; game.format().players().into()];
        LongCall::default().run(strategy.py(), |work| game.prepare(&everywhere, work))?;
        Ok(Self(player))
    }

    fn choose(&self, game: &Bound<'_, PyGame>) -> Result<PyAction> {
        // A copy, since the strategy may be Python code that looks at the game.
        let game = game.get().0.copy();
        Ok(PyAction(game.choose(&*self.0)?))
    }

    fn __traverse__(&self, visit: pyo3::PyVisit<'_>) -> Visited {
        self.0.held.visit(&visit)
    }
}

//! `Game`.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use shutthebox::ErrorCode::InvalidArgument;
use shutthebox::{Action, Faces, Format, Game, Meta, Position};

use crate::action;
use crate::call::Call;
use crate::data::plain_data;
use crate::error::Result;
use crate::format::{self, PyFormat};
use crate::history::History;
use crate::locked::Locked;
use crate::read::{self, Any};
use crate::results;
use crate::rules::{self, PyRules};
use crate::run::Run;
use crate::write::Tuple;

/// A game in play: a position, its dice and its history. A refused call changes nothing.
///
/// The dice are a pure function of `seed` and `index`, the same in every language and release. Without a seed, one is
/// drawn. `meta` is a small map of strings that is saved with the game. `to_json` writes the save, which holds the seed;
/// `from_json` replays one, and the game then rolls what the original would have rolled.
#[pyclass(name = "Game", module = "shutthebox", frozen, eq)]
#[derive(PartialEq)]
pub struct PyGame(pub Locked<Game>, History);

impl From<Game> for PyGame {
    fn from(game: Game) -> Self {
        Self(Locked::new(game), History::new())
    }
}

fn read_meta(mapping: &Any<'_>) -> Result<Meta> {
    if !read::is_mapping(mapping)? {
        return Err(read::wrong_type("meta", "a dict of strings", mapping));
    }
    let mut meta = Meta::default();
    for (key, value) in read::entries(mapping)? {
        let value = read::text(&value, "a value of meta", InvalidArgument)?;
        meta.set(&read::text(&key, "a key of meta", InvalidArgument)?, &value)?;
    }
    Ok(meta)
}

/// What a call of `roll` asks for.
enum Dice {
    Most,
    Count(i64),
    Showing(Faces),
}

fn read_dice<'py>(first: Option<&Any<'py>>, more: &Bound<'py, PyTuple>, faces: Option<&Any<'_>>) -> Result<Dice> {
    let given = read::gathered(first.unwrap_or(more.py().None().bind(more.py())), more)?;
    match read::optional(faces, read::faces)? {
        faces if given.is_none() => Ok(faces.map_or(Dice::Most, Dice::Showing)),
        Some(_) => Err(PyTypeError::new_err("give dice or faces, not both").into()),
        None => match action::spelled_out(&given)? {
            Some(Action::Roll(dice)) => Ok(Dice::Count(dice.into())),
            Some(shut) => Err(action::wrong_kind(shut, "roll")),
            None if read::is_scalar(&given)? => read::dice(&given).map(Dice::Count),
            None => read::faces(&given).map(Dice::Showing),
        },
    }
}

impl PyGame {
    pub fn starting_at(
        py: Python<'_>,
        start: Position,
        seed: Option<&Any<'_>>,
        index: Option<&Any<'_>>,
        meta: Option<&Any<'_>>,
    ) -> Result<Self> {
        let index = read::optional(index, |index| read::unsigned(index, "the index"))?.unwrap_or_default();
        let mut game = Game::from_position(start, read::seed(py, seed)?, index)?;
        *game.meta_mut() = read::optional(meta, read_meta)?.unwrap_or_default();
        Ok(game.into())
    }
}

// Arguments are read before the game is locked, since reading them may run code that looks at the game.
#[pymethods]
impl PyGame {
    #[new]
    #[pyo3(signature = (rules=None, format=None, *, seed=None, index=None, meta=None))]
    fn new(
        py: Python<'_>,
        rules: Option<&Any<'_>>,
        format: Option<&Any<'_>>,
        seed: Option<&Any<'_>>,
        index: Option<&Any<'_>>,
        meta: Option<&Any<'_>>,
    ) -> Result<Self> {
        let start = Position::start(rules::read(rules)?, format::read(format, Format::SOLO)?);
        Self::starting_at(py, start, seed, index, meta)
    }

    /// The seed of the dice.
    #[getter]
    fn seed(&self) -> u64 {
        self.0.lock().seed()
    }

    /// Which game of the seed this is.
    #[getter]
    fn index(&self) -> u64 {
        self.0.lock().index()
    }

    /// Every roll, move and end of a turn, in order.
    #[getter]
    fn history<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let events = self.0.lock().history().to_vec();
        self.1.read(py, events)
    }

    /// For each seat, the score of each turn that it has finished.
    #[getter]
    fn sheet(&self) -> Tuple<Tuple<u64>> {
        Tuple(self.0.lock().sheet().into_iter().map(Tuple).collect())
    }

    /// Strings that are saved with the game and that the library never reads. Change it like a dict.
    #[getter]
    fn meta<'py>(this: &Bound<'py, Self>) -> PyResult<Any<'py>> {
        this.py().import("shutthebox._meta")?.run_method("Meta", (this,))
    }

    #[setter]
    fn set_meta(this: &Bound<'_, Self>, meta: &Any<'_>) -> Result<()> {
        let meta = read_meta(meta)?;
        *this.get().0.lock().meta_mut() = meta;
        Ok(())
    }

    fn _meta_items(&self) -> Vec<(String, String)> {
        self.0.lock().meta().iter().map(|(key, value)| (key.to_owned(), value.to_owned())).collect()
    }

    /// Whether the last move can be taken back: until anyone next rolls, unless it shut the box.
    #[getter]
    fn can_undo(&self) -> bool {
        self.0.lock().can_undo()
    }

    /// Rolls the most dice allowed, or `dice` dice; or takes `faces` from real dice or a search.
    ///
    /// `roll((3, 4))` and `roll(3, 4)` give faces too, and `roll(hint[0])` rolls as that choice says.
    #[pyo3(signature = (dice=None, *more, faces=None))]
    fn roll<'py>(
        this: &Bound<'py, Self>,
        dice: Option<&Any<'py>>,
        more: &Bound<'py, PyTuple>,
        faces: Option<&Any<'_>>,
    ) -> Result<Any<'py>> {
        let roll = match read_dice(dice, more, faces)? {
            Dice::Most => this.get().0.lock().roll(),
            Dice::Count(dice) => this.get().0.lock().roll_dice(dice),
            Dice::Showing(faces) => this.get().0.lock().roll_faces(faces),
        };
        Ok(results::one(this.py(), "Roll", &roll?)?)
    }

    /// Answers the roll by shutting tiles: `shut(8)`, `shut(3, 5)`, `shut([3, 5])` or `shut(hint[0])`.
    #[pyo3(signature = (tiles, *more))]
    fn shut<'py>(this: &Bound<'py, Self>, tiles: &Any<'py>, more: &Bound<'py, PyTuple>) -> Result<()> {
        let tiles = action::read_move(tiles, more)?;
        let done = this.get().0.lock().shut(tiles);
        Ok(done?)
    }

    /// Rolls or shuts as an action or a choice of a hint says, and returns the roll if there was one.
    ///
    /// With `faces`, a roll shows those, and not what the seed gives.
    #[pyo3(signature = (action, faces=None))]
    fn apply<'py>(this: &Bound<'py, Self>, action: &Any<'_>, faces: Option<&Any<'_>>) -> Result<Option<Any<'py>>> {
        let (action, faces) = (action::read(action)?, read::optional(faces, read::faces)?);
        let mut game = this.get().0.lock();
        let roll = match faces {
            Some(faces) => game.position().apply(action, Some(faces)).and_then(|_| game.roll_faces(faces)).map(Some),
            None => game.apply(action),
        };
        drop(game);
        Ok(roll?.map(|roll| results::one(this.py(), "Roll", &roll)).transpose()?)
    }

    /// The game as text, which is also what `print` shows: its position and, in rounds, the score sheet.
    pub fn render(&self) -> String {
        self.0.lock().render()
    }

    fn _sheet_rows(&self) -> Vec<Vec<String>> {
        self.0.lock().sheet_rows()
    }

    /// Takes back the tiles just shut and offers the same dice again.
    fn undo(&self) -> Result<()> {
        Ok(self.0.lock().undo()?)
    }

    /// A copy with the same dice to come or, given a `seed`, with that seed's.
    #[pyo3(signature = (*, seed=None))]
    fn copy(this: &Bound<'_, Self>, seed: Option<&Any<'_>>) -> Result<Self> {
        let seed = read::optional(seed, read::given_seed)?;
        let game = this.get().0.lock();
        Ok(game.reseeded(seed.unwrap_or(game.seed())).into())
    }

    /// It leaves out the seed, which would tell the dice to come.
    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let position = *self.0.lock().position();
        let start = Call::of::<Self>(py).arg(PyRules(*position.rules()))?.arg(PyFormat(position.format()))?;
        Ok(format!("<{}: {position}>", start.repr()?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        Call::of::<Self>(py).method("from_json")?.arg(self.to_json())?.reduce()
    }
}

plain_data!(PyGame, Game, InvalidSave, |this| this.0.copy());

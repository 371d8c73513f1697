//! `Rules`.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyType};
use shutthebox::ErrorCode::{InvalidRules, InvalidTiles};
use shutthebox::{Rules, RulesBuilder, Tiles};

use crate::action;
use crate::call::{Call, Immutable, immutable};
use crate::data::plain_data;
use crate::error::Result;
use crate::locked::Locked;
use crate::options;
use crate::read::{self, Any};
use crate::results;
use crate::write::{self, Tuple};

/// The rules of one turn; frozen and hashable. The default is the classic game.
///
// generated: help
/// tiles:
///     The tiles that start open: a count, for tiles 1 to n, or a list. Each is from 1 to 24.
/// scoring:
///     What open tiles cost: their `sum`, their `count`, or their `digits` (2, 3, 6 is 236).
/// one_die:
///     When one die may be rolled: `never`, once no open tile is above the sides (`high_shut`), or once their sum is
///     not (`low_total`).
/// one_die_forced:
///     Whether one die, where allowed, is the only choice.
/// dice:
///     How many dice there are, from 1 to 4.
/// sides:
///     How many sides a die has: 2 or more, with dice times sides at most 24.
/// moves:
///     Which tiles answer a roll: any that add up to the total (`sum`), one equal to a die or to the total
///     (`face_or_sum`), or the one equal to the total or else one for each die (`faces_or_total`).
/// max_tiles:
///     The most tiles in one move, if there is a limit.
/// losing_totals:
///     The totals that block whatever is open.
/// one_die_after:
///     Under `high_shut`: one die is allowed once these tiles are shut, whatever else is open.
/// back_row:
///     A second row behind the front row 1 to n: the `same`, or `reversed`. The back tile painted n is tile 12 + n.
/// front_weight:
///     With a back row: how many times an open front tile counts in the score, from 1 to 9.
/// one_die_limit:
///     Under `low_total`: one die is allowed once the open tiles add up to this or less, in place of the sides.
/// first_tile:
///     The first move of a turn must include this tile. A first roll with no such move blocks.
// end generated
#[pyclass(name = "Rules", module = "shutthebox", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyRules(pub Rules);

/// `Rules`, their data, the name of a preset, or the classic rules if there is nothing.
pub fn read(rules: Option<&Any<'_>>) -> Result<Rules> {
    let given = read::optional(rules, |rules| match rules.cast::<PyRules>() {
        Ok(rules) => Ok(rules.get().0),
        Err(_) if rules.is_instance_of::<PyString>() => read::name(rules, "rules").map(Rules::preset),
        Err(_) if read::is_mapping(rules)? => Ok(Rules::from_json(&read::json(rules, InvalidRules)?)?),
        Err(_) => Err(read::wrong_type("rules", "a Rules or the name of a preset, or their data", rules)),
    });
    Ok(given?.unwrap_or_default())
}

fn build(usual: RulesBuilder, tiles: Option<&Any<'_>>, keywords: Option<&Bound<'_, PyDict>>) -> Result<PyRules> {
    let given = options::read_given(Rules::OPTIONS, &[("tiles", tiles)], keywords, InvalidRules, "Rules")?;
    Ok(PyRules(given.into_iter().fold(usual, |rules, (place, value)| rules.set(place, value)).build()?))
}

#[pymethods]
impl PyRules {
    #[new]
    #[pyo3(signature = (tiles=None, **options))]
    // generated: signature
    #[pyo3(text_signature = "(tiles=9, \
        *, \
        scoring='sum', \
        one_die='high_shut', \
        one_die_forced=False, \
        dice=2, \
        sides=6, \
        moves='sum', \
        max_tiles=None, \
        losing_totals=(), \
        one_die_after=(), \
        back_row=None, \
        front_weight=1, \
        one_die_limit=None, \
        first_tile=None)")]
    // end generated
    fn new(tiles: Option<&Any<'_>>, options: Option<&Bound<'_, PyDict>>) -> Result<Self> {
        build(Rules::builder(), tiles, options)
    }

    /// The rules of one of `PRESETS`, with any changes.
    #[classmethod]
    #[pyo3(signature = (name, **changes))]
    fn preset(_class: &Bound<'_, PyType>, name: &Any<'_>, changes: Option<&Bound<'_, PyDict>>) -> Result<Self> {
        build(Rules::preset(read::name(name, "the preset")?).to_builder(), None, changes)
    }

    /// These rules with some changes.
    #[pyo3(signature = (**changes))]
    fn replace(&self, changes: Option<&Bound<'_, PyDict>>) -> Result<Self> {
        build(self.0.to_builder(), None, changes)
    }

    /// The tiles that start open, also those of a back row.
    #[getter]
    fn tiles(&self) -> Tuple<u8> {
        write::tiles(self.0.tiles())
    }

    /// Whether two rolls with the same total can have different answers.
    #[getter]
    fn faces_matter(&self) -> bool {
        self.0.faces_matter()
    }

    /// How many different boxes there are.
    #[getter]
    fn box_count(&self) -> usize {
        self.0.box_count()
    }

    /// The score of the full box.
    #[getter]
    fn worst_score(&self) -> u64 {
        self.0.worst_score()
    }

    /// The rules in sentences: a line each for the tiles, the dice, the moves and the score.
    fn describe(&self) -> String {
        self.0.describe()
    }

    /// An action in words, which name a back tile as "back 7".
    fn describe_action(&self, action: &Any<'_>) -> Result<String> {
        Ok(self.0.describe_action(action::read(action)?))
    }

    /// The number that is painted on a tile: the tile itself, or 12 less in a back row.
    fn number(&self, tile: &Any<'_>) -> Result<u8> {
        Ok(self.0.number(read::int(tile, "a tile", InvalidTiles)?)?)
    }

    /// The open tiles that no other hides: those in front, and each back tile whose front tile is shut.
    fn in_view(&self, open: &Any<'_>) -> Result<Tuple<u8>> {
        Ok(write::tiles(self.0.in_view(read::tiles(open)?)?))
    }

    /// Each column from left to right, with its tiles from the front to the back.
    fn layout(&self) -> Tuple<Tuple<u8>> {
        Tuple(self.0.layout().into_iter().map(Tuple).collect())
    }

    /// Every way to answer `roll`, a total or the faces, in canonical order. Empty if the roll is blocked.
    fn legal_moves(&self, open: &Any<'_>, roll: &Any<'_>) -> Result<Vec<Tuple<u8>>> {
        Ok(write::moves(&self.0.legal_moves(read::tiles(open)?, read::throw(roll)?)?))
    }

    /// The numbers of dice that may be rolled with these tiles open, fewer first.
    fn dice_options(&self, open: &Any<'_>) -> Result<Vec<u32>> {
        Ok(write::numbers(self.0.dice_options(read::tiles(open)?)?))
    }

    /// Every outcome of a roll with its odds; of all the dice, unless `dice` says otherwise.
    #[pyo3(signature = (dice=None))]
    fn rolls<'py>(&self, py: Python<'py>, dice: Option<&Any<'_>>) -> Result<Vec<Any<'py>>> {
        let dice = read::optional(dice, read::dice)?.unwrap_or(self.0.dice().into());
        Ok(results::each(py, "Outcome", &self.0.rolls(dice)?)?)
    }

    /// The score of a turn that ends with these tiles open.
    fn score(&self, open: &Any<'_>) -> Result<u64> {
        Ok(self.0.score(read::tiles(open)?)?)
    }

    /// The place of a box in `Solver.values()`: bit i is set if the i-th lowest tile is open.
    ///
    /// With two rows, digit i in base 3 is the number of open tiles in column i.
    fn index(&self, open: &Any<'_>) -> Result<usize> {
        Ok(self.0.index(read::tiles(open)?)?)
    }

    /// Iterates over every box in the order of `index`: the shut one first, the full one last.
    fn boxes(&self) -> Boxes {
        Boxes(Locked::new(Box::new(self.0.boxes())))
    }
}

immutable!(PyRules);
plain_data!(field PyRules, Rules, InvalidRules);

impl Immutable for PyRules {
    fn shown_call<'py>(&self, py: Python<'py>) -> PyResult<Call<'py>> {
        let (given, usual) = (self.0.to_builder(), Rules::builder());
        options::add_changes(py, Call::of::<Self>(py), Rules::OPTIONS, given.values(), usual.values())
    }
}

#[pyclass(module = "shutthebox", frozen)]
struct Boxes(Locked<Box<dyn Iterator<Item = Tiles> + Send>>);

#[pymethods]
impl Boxes {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self) -> Option<Tuple<u8>> {
        self.0.lock().next().map(write::tiles)
    }
}

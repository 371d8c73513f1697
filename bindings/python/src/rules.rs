//! `Rules`.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyType};
use shutthebox::ErrorCode::InvalidRules;
use shutthebox::{Rules, RulesBuilder, Tiles};

use crate::error::Result;
use crate::read::{self, Any};
use crate::write::{self, Call, Tuple, copies_are_itself};

/// The rules of one turn; frozen and hashable. The default is the classic game.
///
/// tiles: a count (tiles 1 to n), or the tiles that start open, each from 1 to 24.
/// scoring: "sum" of the open tiles, their "count", or "digits" (2, 3, 6 is 236).
/// one_die: when one die may be rolled: "never", "high_shut" (no open tile is above
///     `sides`) or "low_total" (the open tiles add up to `sides` or less).
/// one_die_forced: where one die is allowed, it is the only choice.
/// dice, sides: 1 to 4 dice of 2 or more sides, with dice * sides at most 24.
/// moves: "sum" (any tiles that add up to the total) or "face_or_sum" (one tile,
///     equal to one die or to the total).
/// max_tiles: the most tiles in one move.
/// losing_totals: totals that block whatever is open.
#[pyclass(name = "Rules", module = "shutthebox", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyRules(pub Rules);

/// `Rules`, the name of a preset, or the classic rules if there is nothing.
pub fn read(rules: Option<&Any<'_>>) -> Result<Rules> {
    let given = read::optional(rules, |rules| match rules.cast::<PyRules>() {
        Ok(rules) => Ok(rules.get().0),
        Err(_) if rules.is_instance_of::<PyString>() => read::name(rules, "rules").map(Rules::preset),
        Err(_) => Err(read::wrong_type("rules", "a Rules or the name of a preset", rules)),
    });
    Ok(given?.unwrap_or_default())
}

fn set(rules: RulesBuilder, option: &str, value: &Any<'_>) -> Result<RulesBuilder> {
    let number = |value: &Any<'_>| read::int(value, option, InvalidRules);
    let numbers = |each| read::ints(value, option, each, InvalidRules);
    Ok(match option {
        "tiles" if read::is_scalar(value) => rules.tile_count(number(value)?),
        "tiles" => rules.tiles(numbers("a tile")?),
        "scoring" => rules.scoring(read::name(value, option)?),
        "one_die" => rules.one_die(read::name(value, option)?),
        "one_die_forced" => rules.one_die_forced(read::flag(value, option)?),
        "dice" => rules.dice(number(value)?),
        "sides" => rules.sides(number(value)?),
        "moves" => rules.moves(read::name(value, option)?),
        "max_tiles" => rules.max_tiles(read::optional(Some(value), number)?),
        "losing_totals" => rules.losing_totals(if value.is_none() { Vec::new() } else { numbers("a losing total")? }),
        _ => return Err(PyTypeError::new_err(format!("there is no rule {option:?}; see help(Rules)")).into()),
    })
}

fn build(mut rules: RulesBuilder, options: Option<&Bound<'_, PyDict>>) -> Result<PyRules> {
    for (option, value) in options.into_iter().flatten() {
        rules = set(rules, &option.to_string(), &value)?;
    }
    Ok(PyRules(rules.build()?))
}

#[pymethods]
impl PyRules {
    #[new]
    #[pyo3(
        signature = (tiles=None, **options),
        text_signature = "(tiles=9, *, scoring='sum', one_die='high_shut', one_die_forced=False, dice=2, sides=6, \
                          moves='sum', max_tiles=None, losing_totals=())"
    )]
    fn new(tiles: Option<&Any<'_>>, options: Option<&Bound<'_, PyDict>>) -> Result<Self> {
        build(tiles.map_or_else(|| Ok(Rules::builder()), |tiles| set(Rules::builder(), "tiles", tiles))?, options)
    }

    /// The rules of one of `PRESETS`, with any changes.
    #[classmethod]
    #[pyo3(signature = (name, **changes))]
    fn preset(_class: &Bound<'_, PyType>, name: &Any<'_>, changes: Option<&Bound<'_, PyDict>>) -> Result<Self> {
        build(Rules::preset(read::name(name, "the preset")?).to_builder(), changes)
    }

    /// These rules with some changes.
    #[pyo3(signature = (**changes))]
    fn replace(&self, changes: Option<&Bound<'_, PyDict>>) -> Result<Self> {
        build(self.0.to_builder(), changes)
    }

    /// The tiles that start open.
    #[getter]
    fn tiles(&self) -> Tuple<u8> {
        write::tiles(self.0.tiles())
    }

    /// What open tiles cost: "sum", "count" or "digits".
    #[getter]
    fn scoring(&self) -> &'static str {
        self.0.scoring().name()
    }

    /// When one die may be rolled: "never", "high_shut" or "low_total".
    #[getter]
    fn one_die(&self) -> &'static str {
        self.0.one_die().name()
    }

    /// Whether one die, where allowed, is the only choice.
    #[getter]
    fn one_die_forced(&self) -> bool {
        self.0.one_die_forced()
    }

    /// How many dice there are.
    #[getter]
    fn dice(&self) -> u8 {
        self.0.dice()
    }

    /// How many sides each die has.
    #[getter]
    fn sides(&self) -> u8 {
        self.0.sides()
    }

    /// Which tiles answer a roll: "sum" or "face_or_sum".
    #[getter]
    fn moves(&self) -> &'static str {
        self.0.moves().name()
    }

    /// The most tiles in one move, or None.
    #[getter]
    fn max_tiles(&self) -> Option<u8> {
        self.0.max_tiles()
    }

    /// The totals that block whatever is open.
    #[getter]
    fn losing_totals(&self) -> Tuple<u8> {
        Tuple(self.0.losing_totals())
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
        let outcomes = self.0.rolls(read::optional(dice, read::dice)?.unwrap_or(self.0.dice().into()))?.into_iter();
        outcomes
            .map(|it| Ok(write::result(py, "Outcome", (write::faces(it.faces), it.total, it.ways, it.probability))?))
            .collect()
    }

    /// The score of a turn that ends with these tiles open.
    fn score(&self, open: &Any<'_>) -> Result<u64> {
        Ok(self.0.score(read::tiles(open)?)?)
    }

    /// The place of a box in `Solver.values()`: bit i is set if the i-th lowest tile is open.
    fn index(&self, open: &Any<'_>) -> Result<usize> {
        Ok(self.0.index(read::tiles(open)?)?)
    }

    /// Iterates over every box in the order of `index`: the shut one first, the full one last.
    fn boxes(&self) -> Boxes {
        Boxes(Box::new(self.0.boxes()))
    }

    /// The rules as JSON.
    fn to_json(&self) -> String {
        self.0.to_json()
    }

    /// Reads rules from JSON. A field that is left out has its default.
    #[classmethod]
    fn from_json(_class: &Bound<'_, PyType>, text: &Any<'_>) -> Result<Self> {
        Ok(Self(Rules::from_json(&read::text(text, "the JSON", InvalidRules)?)?))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        self.call(py)?.repr()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        self.call(py)?.reduce()
    }
}

copies_are_itself!(PyRules);

impl PyRules {
    fn call<'py>(&self, py: Python<'py>) -> PyResult<Call<'py>> {
        let (rules, usual) = (self.0, Rules::default());
        let (tiles, counted) = (rules.tiles(), rules.tiles().iter().eq(1..=rules.tiles().len() as u8));
        Call::of::<Self>(py)
            .kwarg("tiles", counted && tiles != usual.tiles(), tiles.len())?
            .kwarg("tiles", !counted, self.tiles())?
            .kwarg("scoring", rules.scoring() != usual.scoring(), self.scoring())?
            .kwarg("one_die", rules.one_die() != usual.one_die(), self.one_die())?
            .kwarg("one_die_forced", rules.one_die_forced(), true)?
            .kwarg("dice", rules.dice() != usual.dice(), rules.dice())?
            .kwarg("sides", rules.sides() != usual.sides(), rules.sides())?
            .kwarg("moves", rules.moves() != usual.moves(), self.moves())?
            .kwarg("max_tiles", rules.max_tiles().is_some(), rules.max_tiles())?
            .kwarg("losing_totals", !rules.losing_totals().is_empty(), self.losing_totals())
    }
}

#[pyclass(module = "shutthebox")]
struct Boxes(Box<dyn Iterator<Item = Tiles> + Send + Sync>);

#[pymethods]
impl Boxes {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&mut self) -> Option<Tuple<u8>> {
        self.0.next().map(write::tiles)
    }
}

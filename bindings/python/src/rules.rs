//! `Rules`.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyType};
use shutthebox::ErrorCode::{InvalidRules, InvalidTiles};
use shutthebox::options::{Kind, Value};
use shutthebox::{Preset, Rules, RulesBuilder, Tiles};

use crate::action;
use crate::call::{Call, Immutable, immutable};
use crate::data::plain_data;
use crate::error::Result;
use crate::locked::Locked;
use crate::read::{self, Any};
use crate::write::{self, Tuple};
use crate::{options, own_rules, results};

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
/// answers:
///     With one row: for each of some rolls, given by its faces, what answers it. An entry is a number, for any open
///     tiles that add up to it, or a list, for exactly those tiles. Any other roll keeps the answers of `moves`.
/// points:
///     Under `sum` scoring: for each of some tiles, what it costs in place of its number, from 1 to 10,000.
// end generated
///
/// `answers` is a dict such as `{(3, 3): [6, [1]]}`, whose keys may also be text such as "3+3". Or it is a function,
/// which is called once with the rising faces of each roll and gives its answers, or None to leave that roll out.
/// `points` is a dict such as `{9: 20}`.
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
    let function = take_function_of_faces(keywords)?;
    let given = options::read_given(Rules::OPTIONS, &[("tiles", tiles)], keywords, InvalidRules, "Rules")?;
    let mut rules = given.into_iter().fold(usual, |rules, (place, value)| rules.set(place, value));
    if let Some(function) = function {
        // Which rolls there are to ask about follows from the other options.
        let without_answers = rules.clone().set(place_of_answers(), Value::None).build()?;
        rules = rules.set(place_of_answers(), own_rules::ask_answers(&function, &without_answers)?);
    }
    Ok(PyRules(rules.build()?))
}

/// Takes `answers` out of the keywords if it is a function.
fn take_function_of_faces<'py>(keywords: Option<&Bound<'py, PyDict>>) -> PyResult<Option<Any<'py>>> {
    let Some(keywords) = keywords else { return Ok(None) };
    let function = keywords.get_item("answers")?.filter(|answers| answers.is_callable());
    if function.is_some() {
        keywords.del_item("answers")?;
    }
    Ok(function)
}

fn place_of_answers() -> usize {
    Rules::OPTIONS.iter().position(|row| matches!(row.kind, Kind::Answers)).expect("the rules have answers")
}

/// The preset that has the same table of answers, whose name then says in a word what the table says in a page.
fn preset_with_answers_of(rules: &Rules) -> Option<Preset> {
    let answers = Some(rules.answers()).filter(|answers| !answers.is_empty())?;
    Preset::ALL.iter().copied().find(|&preset| Rules::preset(preset).answers() == answers)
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
        first_tile=None, \
        answers=None, \
        points=None)")]
    // end generated
    fn new(tiles: Option<&Any<'_>>, options: Option<&Bound<'_, PyDict>>) -> Result<Self> {
        build(Rules::builder(), tiles, options)
    }

    /// The rules of one of `PRESETS`, with any changes. Names from rule sheets, such as "Thai", find their preset.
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

    /// The box as text: each open tile in its place, and a dot for a shut one. By default all are open.
    #[pyo3(signature = (open=None))]
    fn render(&self, open: Option<&Any<'_>>) -> Result<String> {
        Ok(self.0.render(read::optional(open, read::tiles)?.unwrap_or(self.0.tiles()))?)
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
        let (call, usual) = match preset_with_answers_of(&self.0) {
            Some(preset) => (Call::of::<Self>(py).method("preset")?.arg(preset.name())?, Rules::preset(preset)),
            None => (Call::of::<Self>(py), Rules::default()),
        };
        options::add_changes(py, call, Rules::OPTIONS, self.0.to_builder().values(), usual.to_builder().values())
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

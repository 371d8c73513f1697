//! A typed, documented attribute for each option of `Rules` and `Format`.

use pyo3::prelude::*;

use crate::format::PyFormat;
use crate::rules::PyRules;
use crate::write::{self, Tuple};

#[pymethods]
impl PyRules {
    // generated: rule getters
    /// The tiles that start open: a count, for tiles 1 to n, or a list. Each is from 1 to 24.
    #[getter]
    fn tiles(&self) -> Tuple<u8> {
        write::tiles(self.0.tiles())
    }

    /// What open tiles cost: their `sum`, their `count`, or their `digits` (2, 3, 6 is 236).
    #[getter]
    fn scoring(&self) -> &'static str {
        self.0.scoring().name()
    }

    /// When one die may be rolled: `never`, once no open tile is above the sides (`high_shut`), or once their sum is
    /// not (`low_total`).
    #[getter]
    fn one_die(&self) -> &'static str {
        self.0.one_die().name()
    }

    /// Whether one die, where allowed, is the only choice.
    #[getter]
    fn one_die_forced(&self) -> bool {
        self.0.one_die_forced()
    }

    /// How many dice there are, from 1 to 4.
    #[getter]
    fn dice(&self) -> i64 {
        self.0.dice().into()
    }

    /// How many sides a die has: 2 or more, with dice times sides at most 24.
    #[getter]
    fn sides(&self) -> i64 {
        self.0.sides().into()
    }

    /// Which tiles answer a roll: any that add up to the total (`sum`), one equal to a die or to the total
    /// (`face_or_sum`), or the one equal to the total or else one for each die (`faces_or_total`).
    #[getter]
    fn moves(&self) -> &'static str {
        self.0.moves().name()
    }

    /// The most tiles in one move, if there is a limit.
    #[getter]
    fn max_tiles(&self) -> Option<i64> {
        self.0.max_tiles().map(i64::from)
    }

    /// The totals that block whatever is open.
    #[getter]
    fn losing_totals(&self) -> Tuple<u8> {
        Tuple(self.0.losing_totals())
    }

    /// Under `high_shut`: one die is allowed once these tiles are shut, whatever else is open.
    #[getter]
    fn one_die_after(&self) -> Tuple<u8> {
        Tuple(self.0.one_die_after())
    }

    /// A second row behind the front row 1 to n: the `same`, or `reversed`. The back tile painted n is tile 12 + n.
    #[getter]
    fn back_row(&self) -> Option<&'static str> {
        self.0.back_row().map(|it| it.name())
    }

    /// With a back row: how many times an open front tile counts in the score, from 1 to 9.
    #[getter]
    fn front_weight(&self) -> i64 {
        self.0.front_weight().into()
    }

    /// Under `low_total`: one die is allowed once the open tiles add up to this or less, in place of the sides.
    #[getter]
    fn one_die_limit(&self) -> Option<i64> {
        self.0.one_die_limit().map(i64::from)
    }

    /// The first move of a turn must include this tile. A first roll with no such move blocks.
    #[getter]
    fn first_tile(&self) -> Option<i64> {
        self.0.first_tile().map(i64::from)
    }
    // end generated
}

#[pymethods]
impl PyFormat {
    // generated: format getters
    /// How many turns each player has, from 1 to 50. Left out, it is 5, or with a limit as many as it takes.
    #[getter]
    fn count(&self) -> Option<i64> {
        self.0.count().map(i64::from)
    }

    /// How many seats there are, up to 8.
    #[getter]
    fn players(&self) -> i64 {
        self.0.players().into()
    }

    /// Whether whoever shuts the box wins alone and at once.
    #[getter]
    fn shut_wins(&self) -> bool {
        self.0.shut_wins()
    }

    /// The game ends after the first round that leaves any total at or above this.
    #[getter]
    fn limit(&self) -> Option<i64> {
        self.0.limit().map(i64::from)
    }

    /// Whether seats at or above the limit drop out instead, until fewer than two are left.
    #[getter]
    fn knockout(&self) -> bool {
        self.0.knockout()
    }

    /// Whether each round starts one seat later than the one before.
    #[getter]
    fn rotate(&self) -> bool {
        self.0.rotate()
    }
    // end generated
}

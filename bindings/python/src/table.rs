//! A solver's table, as Python lists.

use std::collections::HashMap;
use std::ops::Range;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyList, PyString};
use shutthebox::{Action, Estimate, Faces, Solver, TableRow, Throw, Tiles};

use crate::action::PyAction;
use crate::error::Result;
use crate::read::Any;
use crate::write;

/// So many are worked out without the GIL, between two looks for Ctrl-C.
const ROWS_AT_ONCE: usize = 1 << 14;
/// A place in four lists that grow by an eighth, and a float. The other cells are shared.
const BYTES_A_ROW: usize = 72;
/// The text of its open tiles.
const BYTES_A_BOX: usize = 112;

/// The rows of these boxes as columns, with the cells of the command's CSV.
pub fn columns<'py>(py: Python<'py>, solver: &Solver, boxes: Range<usize>) -> Result<Bound<'py, PyDict>> {
    let mut rows = py.detach(|| solver.table_part(boxes.clone()));
    (Estimate::of_list(rows.len() as u64, BYTES_A_ROW) + Estimate::of_list(boxes.len() as u64, BYTES_A_BOX))
        .check_memory()?;
    let (columns, mut cells) = ([(); 4].map(|()| PyList::empty(py)), Cells::new(py));
    while rows.len() > 0 {
        for row in py.detach(|| rows.by_ref().take(ROWS_AT_ONCE).collect::<Vec<_>>()) {
            columns.iter().zip(cells.of(row)?).try_for_each(|(column, cell)| column.append(cell))?;
        }
        py.check_signals()?;
    }
    Ok(["open", "roll", "action", "value"].into_iter().zip(columns).into_py_dict(py)?)
}

/// The rows of these boxes as tuples of the library's own values.
pub fn rows<'py>(py: Python<'py>, solver: &Solver, boxes: Range<usize>) -> PyResult<Vec<Any<'py>>> {
    let row = |it: TableRow| {
        let roll = roll_cell(py, it.roll, |faces| write::faces(faces).into_bound_py_any(py))?;
        (write::tiles(it.open), roll, it.action.map(PyAction), it.value).into_bound_py_any(py)
    };
    solver.table_part(boxes).map(row).collect()
}

fn roll_cell<'py>(
    py: Python<'py>,
    roll: Option<Throw>,
    faces_cell: impl FnOnce(Faces) -> PyResult<Any<'py>>,
) -> PyResult<Any<'py>> {
    match roll {
        None => Ok(py.None().into_bound(py)),
        Some(Throw::Total(total)) => total.into_bound_py_any(py),
        Some(Throw::Faces(faces)) => faces_cell(faces),
        Some(other) => Err(pyo3::exceptions::PyNotImplementedError::new_err(format!("unknown roll {other:?}"))),
    }
}

/// Makes each text once, however many rows have it.
struct Cells<'py> {
    open: (Tiles, Any<'py>),
    faces: HashMap<Faces, Any<'py>>,
    actions: HashMap<Option<Action>, Any<'py>>,
}

impl<'py> Cells<'py> {
    fn new(py: Python<'py>) -> Self {
        Self { open: (Tiles::NONE, py.None().into_bound(py)), faces: HashMap::new(), actions: HashMap::new() }
    }

    fn of(&mut self, TableRow { open, roll, action, value, .. }: TableRow) -> PyResult<[Any<'py>; 4]> {
        let py = self.open.1.py();
        if self.open.0 != open {
            let numbers: Vec<_> = open.iter().map(|tile| tile.to_string()).collect();
            self.open = (open, text(py, &numbers.join(" ")));
        }
        let faces_cell = |faces| Ok(self.faces.entry(faces).or_insert_with(|| text(py, &faces.to_string())).clone());
        let roll = roll_cell(py, roll, faces_cell)?;
        let words = || text(py, &action.map_or("blocked".to_owned(), |action| action.to_string()));
        let action = self.actions.entry(action).or_insert_with(words).clone();
        Ok([self.open.1.clone(), roll, action, value.into_bound_py_any(py)?])
    }
}

fn text<'py>(py: Python<'py>, text: &str) -> Any<'py> {
    PyString::new(py, text).into_any()
}

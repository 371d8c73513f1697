//! `Records`.

use pyo3::prelude::*;
use pyo3::types::PyIterator;
use shutthebox::ErrorCode::InvalidArgument;
use shutthebox::{Format, Records, Rules};

use crate::call::Call;
use crate::data::plain_data;
use crate::error::Result;
use crate::format;
use crate::game::PyGame;
use crate::locked::Locked;
use crate::read::{self, Any};
use crate::{results, rules};

/// One player's best turn for each set of rules and kind of format. Iterate over it for every record.
///
/// Merging is order-free and repeatable, so devices can sync by exchanging all they have.
#[pyclass(name = "Records", module = "shutthebox", frozen, eq)]
#[derive(PartialEq)]
pub struct PyRecords(pub Locked<Records>);

impl From<Records> for PyRecords {
    fn from(records: Records) -> Self {
        Self(Locked::new(records))
    }
}

#[pymethods]
impl PyRecords {
    #[new]
    fn new() -> Self {
        Records::new().into()
    }

    /// Takes in the turns that `seat` (0 by default) has finished, and tells whether one is a first or lower score.
    #[pyo3(signature = (game, seat=None))]
    fn add(this: &Bound<'_, Self>, game: &Bound<'_, PyGame>, seat: Option<&Any<'_>>) -> Result<bool> {
        let seat = read::optional(seat, |seat| read::int(seat, "the seat", InvalidArgument))?.unwrap_or(0);
        let game = game.get().0.copy();
        let improved = this.get().0.lock().add(&game, seat);
        Ok(improved?)
    }

    /// The record for these rules in this kind of format ("solo" by default), or None.
    #[pyo3(signature = (rules=None, format=None))]
    fn best<'py>(
        this: &Bound<'py, Self>,
        rules: Option<&Any<'_>>,
        format: Option<&Any<'_>>,
    ) -> Result<Option<Any<'py>>> {
        let (rules, format): (Rules, _) = (rules::read(rules)?, format::read(format, Format::SOLO)?);
        let best = this.get().0.lock().best(&rules, format.kind()).copied();
        Ok(best.map(|best| results::one(this.py(), "Record", &best)).transpose()?)
    }

    /// Keeps the better of each pair of records.
    fn merge(this: &Bound<'_, Self>, other: &Bound<'_, Self>) -> Result<()> {
        // A copy, since the two may be one object.
        let other = other.get().0.copy();
        let merged = this.get().0.lock().merge(&other);
        Ok(merged?)
    }

    fn __len__(&self) -> usize {
        self.0.lock().all().len()
    }

    fn __iter__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyIterator>> {
        let (py, records) = (this.py(), this.get().0.copy());
        results::each(py, "Record", records.all())?.into_pyobject(py)?.try_iter()
    }

    fn __repr__(&self) -> String {
        if self.__len__() == 0 { "Records()".to_owned() } else { format!("Records.from_json('{}')", self.to_json()) }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        Call::of::<Self>(py).method("from_json")?.arg(self.to_json())?.reduce()
    }
}

plain_data!(PyRecords, Records, InvalidSave, |this| this.0.copy());

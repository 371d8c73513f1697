//! The core's values as Python objects.

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyTuple};
use shutthebox::{Faces, Tiles};

/// A list that Python sees as a tuple.
pub struct Tuple<T>(pub Vec<T>);

impl<'py, T: IntoPyObject<'py>> IntoPyObject<'py> for Tuple<T> {
    type Target = PyTuple;
    type Output = Bound<'py, PyTuple>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        PyTuple::new(py, self.0)
    }
}

pub fn tiles(tiles: Tiles) -> Tuple<u8> {
    Tuple(tiles.iter().collect())
}

pub fn faces(faces: Faces) -> Tuple<u8> {
    Tuple(faces.to_vec())
}

pub fn moves(moves: &[Tiles]) -> Vec<Tuple<u8>> {
    moves.iter().copied().map(tiles).collect()
}

/// Small numbers as a list; a `Vec<u8>` would become `bytes`.
pub fn numbers(numbers: &[u8]) -> Vec<u32> {
    numbers.iter().copied().map(u32::from).collect()
}

pub fn float_bytes(py: Python<'_>, values: impl ExactSizeIterator<Item = f64>) -> PyResult<Bound<'_, PyBytes>> {
    packed(py, values.map(f64::to_ne_bytes))
}

/// The bytes of all the items, one after the other.
pub fn packed<const SIZE: usize>(
    py: Python<'_>,
    items: impl ExactSizeIterator<Item = [u8; SIZE]>,
) -> PyResult<Bound<'_, PyBytes>> {
    PyBytes::new_with(py, items.len() * SIZE, |bytes| {
        bytes.as_chunks_mut().0.iter_mut().zip(items).for_each(|(slot, item)| *slot = item);
        Ok(())
    })
}

//! NumPy's arrays, read and written.

use std::ffi::c_int;

use numpy::npyffi::npy_intp;
use numpy::{Element, PY_ARRAY_API, PyArray1, PyArray2, PyArrayDescrMethods, PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;
use shutthebox::rl::Observation;
use shutthebox::{Error, ErrorCode, with_room};

use crate::error::Result;
use crate::read::Any;
use crate::work::interruptible;

/// An array for the core to fill: the caller's, or else a new one.
pub struct Output<'py, T> {
    array: Bound<'py, PyArrayDyn<T>>,
    is_new: bool,
}

#[expect(unsafe_code, reason = "the safe calls panic for lack of memory, and cost as much as a small batch's step")]
impl<'py, T: Element + Copy> Output<'py, T> {
    pub fn new(py: Python<'py>, given: Option<Any<'py>>, shape: &[usize]) -> Result<Self> {
        if let Some(given) = given {
            return Ok(Self { array: given.cast_into().map_err(PyErr::from)?, is_new: false });
        }
        let (lengths, dtype) = (shape.as_ptr().cast::<npy_intp>().cast_mut(), T::get_dtype(py).into_dtype_ptr());
        // SAFETY: NumPy only reads the lengths, and takes over the type. It answers with a new reference to an array of
        // that type, or with null and an exception.
        let made = unsafe {
            let array = PY_ARRAY_API.PyArray_Empty(py, shape.len() as c_int, lengths, dtype, 0);
            Bound::from_owned_ptr_or_err(py, array).map(|array| array.cast_into_unchecked())
        };
        let lack = |_| {
            let message = format!("there is no memory for the array of shape {shape:?}; free some, or ask for less");
            Error::new(ErrorCode::TooLarge, message)
        };
        Ok(Self { array: made.map_err(lack)?, is_new: true })
    }

    /// `write` must set every entry.
    pub fn fill(self, write: impl FnOnce(&mut [T]) -> shutthebox::Result<()>) -> Result<Any<'py>> {
        if self.is_new {
            // SAFETY: Nothing else refers to the array yet, and only a filled one is returned.
            write(unsafe { self.array.as_slice_mut() }.map_err(PyErr::from)?)?;
        } else {
            write(self.array.try_readwrite().map_err(PyErr::from)?.as_slice_mut().map_err(PyErr::from)?)?;
        }
        Ok(self.array.into_any())
    }

    pub fn copy_from(self, entries: &[T]) -> Result<Any<'py>> {
        self.fill(|copy| {
            // An opponent can have resized the caller's array since it was checked.
            copy.iter_mut().zip(entries).for_each(|(copy, &entry)| *copy = entry);
            Ok(())
        })
    }
}

/// An empty list with room for a row of `width` entries for each observation.
pub fn room_for<T>(observations: &Any<'_>, width: usize) -> Result<Vec<T>> {
    Ok(with_room(observations.len()? as u64 * width as u64)?)
}

/// Visits each of an int64 array of state indices, or each row of an int8 array of vectors.
pub fn for_each_observation(
    observations: &Any<'_>,
    mut visit: impl FnMut(Observation<'_>) -> Result<()>,
) -> Result<()> {
    let mut visit = |observation: Observation<'_>| {
        observations.py().check_signals()?;
        interruptible(|| visit(observation))
    };
    // The caller may hold the indices, and a visit may run Python code that writes to them. Vectors come as a copy.
    if let Ok(states) = observations.cast::<PyArray1<i64>>() {
        return (0..).map_while(|at| states.get_owned([at])).map(Observation::Index).try_for_each(visit);
    }
    let vectors = observations.cast::<PyArray2<i8>>().map_err(PyErr::from)?.readonly();
    let (entries, width) = (vectors.as_slice().map_err(PyErr::from)?, vectors.as_array().ncols());
    (0..observations.len()?).try_for_each(|row| visit(Observation::Vector(&entries[row * width..][..width])))
}

pub fn matrix<T: numpy::Element>(py: Python<'_>, values: Vec<T>, width: usize) -> PyResult<Bound<'_, PyArray2<T>>> {
    let rows = values.len() / width;
    PyArray1::from_vec(py, values).reshape([rows, width])
}

//! The arrays that a batch fills.

use std::ffi::c_int;
use std::marker::PhantomData;
use std::ops::Range;

use numpy::npyffi::{_PyArray_GET_ITEM_DATA, NPY_ARRAY_CARRAY, npy_intp};
use numpy::{Element, PY_ARRAY_API, PyArrayDescr, PyArrayDescrMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::prelude::*;
use shutthebox::Error;
use shutthebox::ErrorCode::{InvalidArgument, TooLarge};

use crate::error::Result;
use crate::read::Any;

/// An array of numbers of any type, whose entries the core works out as `T`.
///
/// A type as wide as `T` must spell those entries alike, as every type of one byte does 0 and 1.
pub struct Output<'py, T>(Bound<'py, PyUntypedArray>, PhantomData<T>);

#[expect(unsafe_code, reason = "the safe calls panic for lack of memory, and cost as much as a small batch's step")]
impl<'py, T: Element + Copy> Output<'py, T> {
    /// The caller's array if there is one, which must have this shape and type, and else a new one.
    pub fn new(given: Option<&Any<'py>>, name: &str, shape: &[usize], dtype: Bound<'py, PyArrayDescr>) -> Result<Self> {
        let Some(given) = given else { return Self::empty(shape, dtype) };
        let output = given.cast::<PyUntypedArray>().ok().map(|array| Self(array.clone(), PhantomData));
        output.filter(|it| it.is_plain() && it.0.shape() == shape && it.0.dtype().is_equiv_to(&dtype)).ok_or_else(
            || {
                let message = format!("{name} must be a writable, contiguous {dtype} array of shape {shape:?}");
                Error::new(InvalidArgument, message).into()
            },
        )
    }

    /// As [`new`](Self::new), in the core's own type.
    pub fn plain(py: Python<'py>, given: Option<&Any<'py>>, name: &str, shape: &[usize]) -> Result<Self> {
        Self::new(given, name, shape, T::get_dtype(py))
    }

    fn empty(shape: &[usize], dtype: Bound<'py, PyArrayDescr>) -> Result<Self> {
        let (py, lengths) = (dtype.py(), shape.as_ptr().cast::<npy_intp>().cast_mut());
        // SAFETY: NumPy only reads the lengths, and takes over the type. It answers with a new reference to an array,
        // or with null and an exception.
        let made = unsafe {
            let array = PY_ARRAY_API.PyArray_Empty(py, shape.len() as c_int, lengths, dtype.into_dtype_ptr(), 0);
            Bound::from_owned_ptr_or_err(py, array).map(|array| Self(array.cast_into_unchecked(), PhantomData))
        };
        made.map_err(|_| {
            let message = format!("there is no memory for the array of shape {shape:?}; free some, or ask for less");
            Error::new(TooLarge, message).into()
        })
    }

    /// Whether it is contiguous, aligned and writable.
    fn is_plain(&self) -> bool {
        // SAFETY: The pointer is to a live array.
        unsafe { (*_PyArray_GET_ITEM_DATA(self.0.as_array_ptr())).flags & NPY_ARRAY_CARRAY == NPY_ARRAY_CARRAY }
    }

    pub fn bytes(&self) -> Range<usize> {
        // SAFETY: The pointer is to a live array.
        let start = unsafe { (*_PyArray_GET_ITEM_DATA(self.0.as_array_ptr())).data.addr() };
        start..start + self.0.len() * self.0.dtype().itemsize()
    }

    /// `write` must set every entry.
    pub fn fill(self, write: impl FnOnce(&mut [T]) -> shutthebox::Result<()>) -> Result<Any<'py>> {
        let py = self.0.py();
        // An opponent can have changed the caller's array since it was checked.
        if self.is_plain() && self.0.dtype().itemsize() == size_of::<T>() {
            self.write_in_place(write)?;
        } else {
            let source = Self::empty(self.0.shape(), T::get_dtype(py))?;
            source.write_in_place(write)?;
            self.0.set_item(py.Ellipsis(), source.0)?;
        }
        Ok(self.0.into_any())
    }

    fn write_in_place(&self, write: impl FnOnce(&mut [T]) -> shutthebox::Result<()>) -> shutthebox::Result<()> {
        // SAFETY: The array is plain, with entries as wide as `T`. Arrays are filled one at a time, and only written.
        write(unsafe {
            std::slice::from_raw_parts_mut((*_PyArray_GET_ITEM_DATA(self.0.as_array_ptr())).data.cast(), self.0.len())
        })
    }

    pub fn copy_from(self, entries: &[T]) -> Result<Any<'py>> {
        self.fill(|copy| {
            copy.iter_mut().zip(entries).for_each(|(copy, &entry)| *copy = entry);
            Ok(())
        })
    }
}

/// Refuses arrays, given by their names and bytes, of which two share memory.
pub fn check_apart(arrays: &[(&str, Range<usize>)]) -> Result<()> {
    for (at, (name, bytes)) in arrays.iter().enumerate() {
        if let Some((other, _)) = arrays[..at].iter().find(|(_, it)| it.start < bytes.end && bytes.start < it.end) {
            let message = format!("{name} overlaps {other}; give each its own memory");
            return Err(Error::new(InvalidArgument, message).into());
        }
    }
    Ok(())
}

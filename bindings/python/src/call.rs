//! Reprs, pickles and copies, all from the call that makes an object.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};
use pyo3::{IntoPyObjectExt, PyTypeInfo};

use crate::run::{self, Any};

/// A class or one of its class methods, with arguments.
pub struct Call<'py> {
    function: Any<'py>,
    args: Vec<Any<'py>>,
    kwargs: Bound<'py, PyDict>,
}

impl<'py> Call<'py> {
    pub fn of<T: PyTypeInfo>(py: Python<'py>) -> Self {
        Self { function: py.get_type::<T>().into_any(), args: Vec::new(), kwargs: PyDict::new(py) }
    }

    /// Calls a class method, and not the class.
    pub fn method(self, name: &str) -> PyResult<Self> {
        Ok(Self { function: self.function.getattr(name)?, ..self })
    }

    pub fn arg(mut self, value: impl IntoPyObject<'py>) -> PyResult<Self> {
        self.args.push(value.into_bound_py_any(self.function.py())?);
        Ok(self)
    }

    /// Adds a keyword argument if it is `needed`, that is, not the default.
    pub fn kwarg(self, name: &str, needed: bool, value: impl IntoPyObject<'py>) -> PyResult<Self> {
        if needed {
            self.kwargs.set_item(name, value)?;
        }
        Ok(self)
    }

    pub fn repr(&self) -> PyResult<String> {
        let args = self.args.iter().map(|value| repr(value));
        let kwargs =
            self.kwargs.iter().map(|(name, value)| Ok(format!("{}={}", name.extract::<String>()?, repr(&value)?)));
        let arguments = args.chain(kwargs).collect::<PyResult<Vec<_>>>()?.join(", ");
        Ok(format!("{}({arguments})", self.function.getattr("__qualname__")?.extract::<String>()?))
    }

    /// What `__reduce__` returns: loading the pickle makes this call.
    pub fn reduce(self) -> PyResult<Any<'py>> {
        let py = self.function.py();
        let args = PyTuple::new(py, [vec![self.function], self.args].concat())?;
        let call = py.import("functools")?.call_method("partial", args, Some(&self.kwargs))?;
        (call, PyTuple::empty(py)).into_bound_py_any(py)
    }
}

/// Formatting a Python object, even a string, would drop a Ctrl-C.
fn repr(value: &Any<'_>) -> PyResult<String> {
    if value.is(value.py().Ellipsis()) {
        return Ok("...".to_owned());
    }
    Ok(run::builtin(value.py(), "repr", (value,))?.cast_into::<PyString>()?.to_string_lossy().into_owned())
}

/// An object that never changes, and so is the call that made it.
pub trait Immutable {
    /// The call as a repr shows it, with `...` for an argument that is secret or too long.
    fn shown_call<'py>(&self, py: Python<'py>) -> PyResult<Call<'py>>;

    /// The call with every argument, for a pickle.
    fn whole_call<'py>(&self, py: Python<'py>) -> PyResult<Call<'py>> {
        self.shown_call(py)
    }
}

/// Gives an [`Immutable`] class its repr and its pickle, and makes each object its own copy.
macro_rules! immutable {
    ($Class:ty) => {
        #[pymethods]
        impl $Class {
            fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
                self.shown_call(py)?.repr()
            }

            fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
                self.whole_call(py)?.reduce()
            }

            fn __copy__(this: Py<Self>) -> Py<Self> {
                this
            }

            #[pyo3(signature = (_memo, /))]
            fn __deepcopy__(this: Py<Self>, _memo: &Any<'_>) -> Py<Self> {
                this
            }
        }
    };
}
pub(crate) use immutable;

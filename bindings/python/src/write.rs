//! The core's values as Python objects.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyDict, PyString, PyTuple};
use pyo3::{IntoPyObjectExt, PyTypeInfo};
use shutthebox::{Choice, Event, EventKind, Faces, Roll, Tiles};

use crate::action::PyAction;
use crate::read::Any;
use crate::run::{self, Arguments, Run};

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
    PyBytes::new_with(py, values.len() * size_of::<f64>(), |bytes| {
        bytes.as_chunks_mut().0.iter_mut().zip(values).for_each(|(slot, value)| *slot = value.to_ne_bytes());
        Ok(())
    })
}

/// An instance of one of the plain classes in `shutthebox.results`.
pub fn result<'py>(py: Python<'py>, class: &str, fields: impl Arguments<'py>) -> PyResult<Any<'py>> {
    static RESULTS: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    RESULTS
        .get_or_try_init(py, || py.import("shutthebox.results").map(Bound::unbind))?
        .bind(py)
        .run_method(class, fields)
}

pub fn results<'py>(
    py: Python<'py>,
    class: &str,
    each: impl Iterator<Item: Arguments<'py>>,
) -> PyResult<Tuple<Any<'py>>> {
    each.map(|fields| result(py, class, fields)).collect::<PyResult<_>>().map(Tuple)
}

pub fn roll(py: Python<'_>, roll: Roll) -> PyResult<Any<'_>> {
    result(py, "Roll", (faces(roll.faces), roll.total, roll.blocked))
}

pub fn choices<'py>(py: Python<'py>, choices: &[Choice]) -> PyResult<Vec<Any<'py>>> {
    choices.iter().map(|it| result(py, "Choice", (PyAction(it.action), it.value, it.loss, it.best))).collect()
}

pub fn event<'py>(py: Python<'py>, event: &Event) -> PyResult<Any<'py>> {
    let (player, round, open) = (event.player, event.round, tiles(event.open));
    match event.kind {
        EventKind::Roll { roll, supplied, .. } => {
            result(py, "RollEvent", (player, round, open, faces(roll.faces), roll.total, roll.blocked, supplied))
        }
        EventKind::Shut { tiles: shut, .. } => result(py, "ShutEvent", (player, round, open, tiles(shut))),
        EventKind::TurnEnd { score, .. } => result(py, "TurnEndEvent", (player, round, open, score)),
        _ => Err(pyo3::exceptions::PyNotImplementedError::new_err(format!("unknown event {event:?}"))),
    }
}

/// The arguments that rebuild an object. Its repr and its pickle both come from them.
pub struct Call<'py> {
    class: Any<'py>,
    method: Option<&'static str>,
    args: Vec<Any<'py>>,
    kwargs: Bound<'py, PyDict>,
}

impl<'py> Call<'py> {
    pub fn of<T: PyTypeInfo>(py: Python<'py>) -> Self {
        Self { class: py.get_type::<T>().into_any(), method: None, args: Vec::new(), kwargs: PyDict::new(py) }
    }

    /// Calls a class method, and not the class.
    pub fn method(self, name: &'static str) -> Self {
        Self { method: Some(name), ..self }
    }

    pub fn arg(mut self, value: impl IntoPyObject<'py>) -> PyResult<Self> {
        self.args.push(value.into_bound_py_any(self.class.py())?);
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
        Ok(format!(
            "{}{}({})",
            self.class.getattr("__name__")?.extract::<String>()?,
            self.method.map_or(String::new(), |name| format!(".{name}")),
            args.chain(kwargs).collect::<PyResult<Vec<_>>>()?.join(", ")
        ))
    }

    pub fn reduce(self) -> PyResult<Any<'py>> {
        let py = self.class.py();
        if let Some(name) = self.method {
            let args = PyTuple::new(py, [vec![self.class.getattr(name)?], self.args].concat())?;
            let call = py.import("functools")?.call_method("partial", args, Some(&self.kwargs))?;
            return (call, PyTuple::empty(py)).into_bound_py_any(py);
        }
        (py.import("copyreg")?.getattr("__newobj_ex__")?, (self.class, Tuple(self.args), self.kwargs))
            .into_bound_py_any(py)
    }
}

/// Formatting a Python object, even a string, would drop a Ctrl-C.
fn repr(value: &Any<'_>) -> PyResult<String> {
    Ok(run::builtin(value.py(), "repr", (value,))?.cast_into::<PyString>()?.to_string_lossy().into_owned())
}

/// A pickle that calls `constructor`, a class method of `T`.
pub fn reduce_to<'py, T: PyTypeInfo>(
    py: Python<'py>,
    constructor: &str,
    args: impl IntoPyObject<'py>,
) -> PyResult<Any<'py>> {
    (py.get_type::<T>().getattr(constructor)?, args).into_bound_py_any(py)
}

/// An immutable object is its own copy.
macro_rules! copies_are_itself {
    ($Class:ty) => {
        #[pymethods]
        impl $Class {
            fn __copy__(this: Py<Self>) -> Py<Self> {
                this
            }

            #[pyo3(signature = (_memo, /))]
            fn __deepcopy__(this: Py<Self>, _memo: &Bound<'_, PyAny>) -> Py<Self> {
                this
            }
        }
    };
}
pub(crate) use copies_are_itself;

//! The one way to run Python code, so that a daemon thread which is in it cannot abort the process at exit.
//!
//! Before 3.14, Python ends such a thread with `pthread_exit`, which unwinds its stack, and Rust aborts on that. Here
//! the thread stops for good instead, as it does from 3.14 and as pyo3 has it while it waits for the GIL.

use std::hint::black_box;
use std::{mem, ptr, thread};

use pyo3::ffi::{self, PyObject};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use pyo3::{BoundObject, IntoPyObject};

pub type Any<'py> = Bound<'py, PyAny>;

pub trait Arguments<'py>: IntoPyObject<'py, Target = PyTuple> {}

impl<'py, T: IntoPyObject<'py, Target = PyTuple>> Arguments<'py> for T {}

pub trait Run<'py> {
    fn run(&self, arguments: impl Arguments<'py>) -> PyResult<Any<'py>>;

    fn run_method(&self, name: &str, arguments: impl Arguments<'py>) -> PyResult<Any<'py>>;
}

impl<'py, T> Run<'py> for Bound<'py, T> {
    fn run(&self, arguments: impl Arguments<'py>) -> PyResult<Any<'py>> {
        let function = self.as_any();
        call(function, &arguments.into_pyobject(function.py()).map_err(Into::into)?.into_bound())
    }

    fn run_method(&self, name: &str, arguments: impl Arguments<'py>) -> PyResult<Any<'py>> {
        self.as_any().getattr(name)?.run(arguments)
    }
}

/// One of Python's built-in functions, which may run the code of its arguments.
pub fn builtin<'py>(py: Python<'py>, name: &str, arguments: impl Arguments<'py>) -> PyResult<Any<'py>> {
    static BUILTINS: pyo3::sync::PyOnceLock<Py<PyModule>> = pyo3::sync::PyOnceLock::new();
    BUILTINS.get_or_try_init(py, || py.import("builtins").map(Bound::unbind))?.bind(py).run_method(name, arguments)
}

struct StopThread;

impl Drop for StopThread {
    fn drop(&mut self) {
        loop {
            thread::park();
        }
    }
}

#[expect(unsafe_code, reason = "pyo3 declares that no call unwinds, so a guard around its own would be compiled away")]
#[inline(never)]
fn call<'py>(function: &Any<'py>, arguments: &Bound<'py, PyTuple>) -> PyResult<Any<'py>> {
    type Declared = unsafe extern "C" fn(*mut PyObject, *mut PyObject, *mut PyObject) -> *mut PyObject;
    type Unwinding = unsafe extern "C-unwind" fn(*mut PyObject, *mut PyObject, *mut PyObject) -> *mut PyObject;
    // SAFETY: the two types differ only in whether the function may unwind.
    let call = black_box(unsafe { mem::transmute::<Declared, Unwinding>(ffi::PyObject_Call) });
    let on_unwinding = StopThread;
    // SAFETY: the thread is attached, both objects are alive, and the keywords may be null.
    let answer = unsafe { call(function.as_ptr(), arguments.as_ptr(), ptr::null_mut()) };
    mem::forget(on_unwinding);
    // SAFETY: the answer is a new reference, or null with an exception set.
    unsafe { Bound::from_owned_ptr_or_err(function.py(), answer) }
}

//! What JavaScript provides: errors, and a caller's functions by number.

use std::ops::ControlFlow;

use shutthebox::{Error, Work, to_data};
use wasm_bindgen::prelude::*;

// None of these throws: an exception would skip the destructors here. ts/host.ts keeps it for `failure` instead.
#[wasm_bindgen(raw_module = "../ts/host.js")]
extern "C" {
    fn failure(data: &str) -> JsValue;

    /// The function's answer, or nothing if it threw.
    #[wasm_bindgen(js_name = callBack)]
    pub fn call_back(function: u32, argument: &[f64]) -> Option<Vec<f64>>;
}

pub struct Failure(Error);

pub type Result<T = Vec<f64>> = std::result::Result<T, Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl From<Failure> for JsValue {
    fn from(Failure(error): Failure) -> Self {
        failure(&to_data(&error))
    }
}

/// Reports to the function with this number, unless that is 0.
pub fn work(progress: u32) -> Work<'static> {
    Work::new().threads(1).progress(move |done| {
        match progress == 0 || call_back(progress, &[done]).is_some_and(|go_on| go_on == [1.0]) {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        }
    })
}

//! What every call shares: JSON in and out, failures, and the objects that JavaScript lends.

use std::ops::ControlFlow;

use serde::Serialize;
use serde::de::DeserializeOwned;
use shutthebox::{Error, Faces, Throw, Tiles, Work, to_data};
use wasm_bindgen::prelude::*;

// None of these throws, since an exception would skip the destructors here. ts/engine.ts sees to that.
#[wasm_bindgen]
extern "C" {
    type TypeError;

    #[wasm_bindgen(constructor)]
    fn new(message: &str) -> TypeError;

    /// A caller's progress function.
    pub type Progress;

    /// Whether to go on, or nothing if the function threw.
    #[wasm_bindgen(method)]
    fn report(this: &Progress, done: f64) -> Option<bool>;

    /// A `Float64Array`. Filling it in place spares the module a second copy of a large table.
    pub type Floats;

    #[wasm_bindgen(method)]
    pub fn set(this: &Floats, numbers: &[f64], start: usize);
}

pub enum Failure {
    Refusal(Error),
    WrongType(String),
}

/// Most calls give JSON text.
pub type Result<T = String> = std::result::Result<T, Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Refusal(error)
    }
}

/// A refusal is thrown as the text of its data, from which ts/engine.ts makes the error.
impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Refusal(error) => to_data(&error).into(),
            Failure::WrongType(message) => TypeError::new(&message).into(),
        }
    }
}

/// Reads JSON that the package wrote, so an error's place in the text would mean nothing to the caller.
pub fn read<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(|error| {
        let place = format!(" at line {} column {}", error.line(), error.column());
        Failure::WrongType(error.to_string().replace(&place, ""))
    })
}

pub fn write(value: &(impl Serialize + ?Sized)) -> Result {
    Ok(to_data(value))
}

// JavaScript has checked that a caller's numbers are whole. They cross as floats, so none narrows before it is judged.

pub fn tiles(numbers: &[f64]) -> shutthebox::Result<Tiles> {
    Tiles::new(numbers.iter().map(|&number| number as i64))
}

pub fn faces(numbers: &[f64]) -> shutthebox::Result<Faces> {
    Faces::new(numbers.iter().map(|&number| number as i64))
}

/// A roll is given as its total or else as its faces.
pub fn throw(total: Option<f64>, shown: &[f64]) -> shutthebox::Result<Throw> {
    total.map_or_else(|| faces(shown).map(Throw::from), |total| Ok(Throw::Total(total as i64)))
}

pub fn work(progress: Option<Progress>) -> Work<'static> {
    Work::new().threads(1).progress(move |done| {
        let goes_on = progress.as_ref().is_none_or(|progress| progress.report(done) == Some(true));
        if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })
}

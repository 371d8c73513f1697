//! The tables of rules of one's own, `answers` and `points`, to and from Python.

use std::iter;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyString};
use serde::de::value::{Error as KeyError, MapDeserializer};
use serde::de::{DeserializeSeed, IntoDeserializer};
use shutthebox::ErrorCode::InvalidRules;
use shutthebox::options::{Row, Value};
use shutthebox::{Answer, Error, Rules};

use crate::error::Result;
use crate::read::{self, Any};
use crate::run::Run;
use crate::write::{self, Tuple};

type RollAnswers = (Vec<i64>, Vec<Answer>);

/// A dict with the answers to each of some rolls. A roll that has None is left out.
pub fn read_answers(row: &Row, table: &Any<'_>) -> Result<Value> {
    if !read::is_mapping(table)? {
        return Err(read::wrong_type("answers", "a dict with the answers to each roll, or a function", table));
    }
    let mut rolls = Vec::new();
    for (roll, answers) in read::entries(table)? {
        rolls.extend(answers_to(read_roll(row, &roll)?, &answers)?);
    }
    Ok(Value::Answers(rolls))
}

/// Asks a function of the faces once about each roll of the `rules`.
pub fn ask_answers(function: &Any<'_>, rules: &Rules) -> Result<Value> {
    let mut rolls = Vec::new();
    for faces in rules.distinct_rolls() {
        let answers = function.run((write::faces(faces),))?;
        rolls.extend(answers_to(faces.iter().map(|&face| face.into()).collect(), &answers)?);
    }
    Ok(Value::Answers(rolls))
}

/// A dict with the points of each of some tiles.
pub fn read_points(row: &Row, table: &Any<'_>) -> Result<Value> {
    if !read::is_mapping(table)? {
        return Err(read::wrong_type("points", "a dict with the points of each tile", table));
    }
    let read_entry = |(tile, points): &(Any<'_>, Any<'_>)| {
        let tile = match read_text_key(row, tile, 0)? {
            Some(Value::Points(entries)) => entries[0].0,
            _ => read::int(tile, "a tile in points", InvalidRules)?,
        };
        Ok((tile, read::int(points, &format!("the points of tile {tile}"), InvalidRules)?))
    };
    read::entries(table)?.iter().map(read_entry).collect::<Result<_>>().map(Value::Points)
}

fn read_roll(row: &Row, roll: &Any<'_>) -> Result<Vec<i64>> {
    match read_text_key(row, roll, Vec::<i64>::new())? {
        Some(Value::Answers(mut entries)) => Ok(entries.remove(0).0),
        // A bare number would be meant as a total, and taken as one die.
        _ if read::is_scalar(roll)? => {
            Err(read::wrong_type("a roll in answers", "its faces, such as (3, 5), or (4,) for one die", roll))
        }
        _ => read::ints(roll, "a roll in answers", "a face in answers", InvalidRules),
    }
}

/// If `key` is text, such as "3+5": a table of one entry, which the core has read as it reads the keys of JSON.
fn read_text_key(row: &Row, key: &Any<'_>, filler: impl IntoDeserializer<'static, KeyError>) -> Result<Option<Value>> {
    if !key.is_instance_of::<PyString>() {
        return Ok(None);
    }
    let entry = (read::text(key, &format!("a key of {}", row.name), InvalidRules)?, filler);
    let table = row.deserialize(MapDeserializer::new(iter::once(entry)));
    Ok(Some(table.map_err(|error| Error::new(InvalidRules, error.to_string()))?))
}

fn answers_to(faces: Vec<i64>, answers: &Any<'_>) -> Result<Option<RollAnswers>> {
    let to_roll = format!("to the roll {faces:?}");
    let (an_answer, a_tile) = (format!("an answer {to_roll}"), format!("a tile in an answer {to_roll}"));
    let read_answer = |answer: &Any<'_>| match read::is_scalar(answer)? {
        true => read::int(answer, &an_answer, InvalidRules).map(Answer::Total),
        false => read::ints(answer, &an_answer, &a_tile, InvalidRules).map(Answer::Tiles),
    };
    let answers = read::optional(Some(answers), |it| read::list(it, &format!("the answers {to_roll}"), read_answer))?;
    Ok(answers.map(|answers| (faces, answers)))
}

pub fn write_answers<'py>(py: Python<'py>, rolls: &[RollAnswers]) -> PyResult<Any<'py>> {
    let write_answer = |answer: &Answer| match answer {
        Answer::Total(total) => total.into_bound_py_any(py),
        Answer::Tiles(tiles) => tiles.into_bound_py_any(py),
    };
    let write_roll = |(faces, answers): &RollAnswers| {
        Ok((Tuple(faces.clone()), answers.iter().map(write_answer).collect::<PyResult<Vec<_>>>()?))
    };
    Ok(rolls.iter().map(write_roll).collect::<PyResult<Vec<_>>>()?.into_py_dict(py)?.into_any())
}

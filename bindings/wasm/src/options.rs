//! Rules and formats as lists of numbers, by the core's tables of options. ts/options.ts is the other side.
//!
//! Each option in turn is the number of its form, then its value. A format has its kind in front.

use std::cell::RefCell;
use std::thread::LocalKey;

use shutthebox::options::{Kind, Value};
use shutthebox::{Format, FormatKind, Level, Result, Rules};
use wasm_bindgen::prelude::*;

use crate::wire::{Reader, Write, pack};

const NONE: u8 = 0;
const FLAG: u8 = 1;
const NUMBER: u8 = 2;
const NAME: u8 = 3;
const NUMBERS: u8 = 4;

/// The place of a name among those of an option's type, or else among the levels of bots.
#[wasm_bindgen(js_name = findName)]
pub fn find_name(type_name: &str, name: &str) -> crate::host::Result<usize> {
    for row in Rules::OPTIONS.iter().chain(Format::OPTIONS) {
        if let Kind::Name(names) = row.kind
            && names.type_name == type_name
            && let Value::Name(place) = names.parse(name)?
        {
            return Ok(place);
        }
    }
    Ok(name.parse::<Level>()? as usize)
}

/// A value with its numbers. Every step of a game reads and writes the same rules and format, and so builds neither.
type Latest<T> = RefCell<Option<(T, Vec<f64>)>>;

thread_local! {
    static LATEST_RULES: Latest<Rules> = const { RefCell::new(None) };
    static LATEST_FORMAT: Latest<Format> = const { RefCell::new(None) };
}

impl Reader<'_> {
    pub fn rules(&mut self) -> Result<Rules> {
        self.latest_or(&LATEST_RULES, |reader| {
            (0..Rules::OPTIONS.len()).fold(Rules::builder(), |rules, place| rules.set(place, reader.value())).build()
        })
    }

    pub fn format(&mut self) -> Result<Format> {
        self.latest_or(&LATEST_FORMAT, |reader| {
            let usual = Format::from(reader.variant(FormatKind::ALL)?).to_builder();
            (0..Format::OPTIONS.len()).fold(usual, |format, place| format.set(place, reader.value())).build()
        })
    }

    fn latest_or<T: Copy + Write>(
        &mut self,
        latest: &'static LocalKey<Latest<T>>,
        build: fn(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let known = latest.with_borrow(|latest| {
            let (value, numbers) = latest.as_ref()?;
            self.0 = self.0.strip_prefix(numbers.as_slice())?;
            Some(*value)
        });
        // Writing it makes it the latest.
        known.map_or_else(|| build(self).inspect(|value| value.write(&mut Vec::new())), Ok)
    }

    fn value(&mut self) -> Value {
        match self.float() as u8 {
            FLAG => Value::Flag(self.flag()),
            NUMBER => Value::Number(self.int()),
            NAME => Value::Name(self.float() as usize),
            NUMBERS => Value::Numbers(self.ints()),
            _ => Value::None,
        }
    }
}

fn write_latest<T: Copy + PartialEq>(
    value: T,
    latest: &'static LocalKey<Latest<T>>,
    numbers: fn(T) -> Vec<f64>,
    out: &mut Vec<f64>,
) {
    latest.with_borrow_mut(|latest| {
        latest.take_if(|(known, _)| *known != value);
        out.extend(&latest.get_or_insert_with(|| (value, numbers(value))).1);
    });
}

/// In the shortest form, which is the one that changes start from.
impl Write for Rules {
    fn write(&self, out: &mut Vec<f64>) {
        write_latest(*self, &LATEST_RULES, |rules| pack(&[&Values(rules.to_builder().values())]), out);
    }
}

impl Write for Format {
    fn write(&self, out: &mut Vec<f64>) {
        write_latest(*self, &LATEST_FORMAT, |it| pack(&[&(it.kind() as u8), &Values(&it.options())]), out);
    }
}

/// One for each row of a table.
pub struct Values<'a>(pub &'a [Value]);

impl Write for Values<'_> {
    fn write(&self, out: &mut Vec<f64>) {
        for value in self.0 {
            let (form, first, rest): (_, _, &[i64]) = match value {
                Value::None => (NONE, None, &[]),
                Value::Flag(flag) => (FLAG, Some(i64::from(*flag)), &[]),
                Value::Number(number) => (NUMBER, Some(*number), &[]),
                Value::Name(place) => (NAME, Some(*place as i64), &[]),
                Value::Numbers(numbers) => (NUMBERS, Some(numbers.len() as i64), numbers),
            };
            form.write(out);
            for &number in first.as_slice().iter().chain(rest) {
                (number as f64).write(out);
            }
        }
    }
}

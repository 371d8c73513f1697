//! Values as lists of numbers. JavaScript has checked that a caller's numbers are whole; the core judges their range.

use shutthebox::{Action, Choice, Error, ErrorCode, Faces, Result, Throw, Tiles};

pub struct Reader<'a>(pub &'a [f64]);

impl<'a> Reader<'a> {
    pub fn float(&mut self) -> f64 {
        self.0.split_off_first().copied().unwrap_or_default()
    }

    pub fn int(&mut self) -> i64 {
        self.float() as i64
    }

    pub fn flag(&mut self) -> bool {
        self.float() != 0.0
    }

    /// A number too wide for one float, in two halves.
    pub fn wide(&mut self) -> u64 {
        (self.float() as u64) << 32 | self.float() as u64
    }

    pub fn variant<T: Copy>(&mut self, all: &[T]) -> Result<T> {
        all.get(self.float() as usize).copied().ok_or_else(|| Error::new(ErrorCode::InvalidArgument, "unknown name"))
    }

    pub fn list(&mut self) -> &'a [f64] {
        let count = self.float() as usize;
        self.0.split_off(..count).unwrap_or_default()
    }

    pub fn ints(&mut self) -> Vec<i64> {
        self.list().iter().map(|&number| number as i64).collect()
    }

    pub fn flags(&mut self) -> impl Iterator<Item = bool> + use<'a> {
        self.list().iter().map(|&flag| flag != 0.0)
    }

    pub fn optional<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.flag().then(|| read(self))
    }

    /// Tiles as the library wrote them.
    pub fn bits(&mut self) -> Result<Tiles> {
        Tiles::from_bits(self.float() as u32)
    }

    /// Tiles as a caller listed them.
    pub fn tiles(&mut self) -> Result<Tiles> {
        Tiles::new(self.ints())
    }

    pub fn faces(&mut self) -> Result<Faces> {
        Faces::new(self.ints())
    }

    pub fn throw(&mut self) -> Result<Throw> {
        if self.flag() { self.faces().map(Throw::from) } else { Ok(self.int().into()) }
    }

    pub fn action(&mut self) -> Result<Action> {
        if self.flag() { self.tiles().map(Action::Shut) } else { Action::roll(self.int()) }
    }
}

pub trait Write {
    fn write(&self, out: &mut Vec<f64>);
}

/// The values one after the other.
pub fn pack(values: &[&dyn Write]) -> Vec<f64> {
    let mut out = Vec::with_capacity(64);
    values.iter().for_each(|value| value.write(&mut out));
    out
}

/// A list of things, each written by `write`.
pub fn each<T>(items: &[T], write: impl Fn(&T) -> Vec<f64>) -> Packed {
    let mut out = vec![items.len() as f64];
    items.iter().for_each(|item| out.extend(write(item)));
    Packed(out)
}

pub struct Packed(pub Vec<f64>);

impl Write for Packed {
    fn write(&self, out: &mut Vec<f64>) {
        out.extend(&self.0);
    }
}

macro_rules! write_as {
    ($($Type:ty: $value:ident => $number:expr;)+) => {$(
        impl Write for $Type {
            fn write(&self, out: &mut Vec<f64>) {
                let $value = *self;
                out.push($number);
            }
        }
    )+};
}

write_as! {
    f64: value => value;
    bool: value => value.into();
    u8: value => value.into();
    u32: value => value.into();
    u64: value => value as f64;
    Tiles: value => value.to_bits().into();
}

impl<T: Write> Write for &[T] {
    fn write(&self, out: &mut Vec<f64>) {
        out.push(self.len() as f64);
        self.iter().for_each(|item| item.write(out));
    }
}

impl<T: Write> Write for Vec<T> {
    fn write(&self, out: &mut Vec<f64>) {
        self.as_slice().write(out);
    }
}

/// No faces are an empty list.
impl Write for Option<Faces> {
    fn write(&self, out: &mut Vec<f64>) {
        self.as_deref().unwrap_or_default().write(out);
    }
}

impl Write for Action {
    fn write(&self, out: &mut Vec<f64>) {
        self.dice().write(out);
        self.tiles().write(out);
    }
}

impl Write for Choice {
    fn write(&self, out: &mut Vec<f64>) {
        out.extend(pack(&[&self.action, &self.value, &self.loss, &self.best]));
    }
}

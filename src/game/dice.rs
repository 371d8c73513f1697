//! What the dice show.

use std::fmt;
use std::ops::Deref;

use super::tiles::Tiles;
use crate::base::error::{ErrorCode, Result, given_in_range, join, refuse};
use crate::base::reason::{Fact, Reason};

/// The faces of one to four dice, in the order they were rolled. Derefs to a slice.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Faces {
    faces: [u8; Self::MAX_DICE as usize],
    count: u8,
}

impl Faces {
    /// The most dice in one roll.
    pub const MAX_DICE: u8 = 4;

    /// Dice that show these faces.
    ///
    /// # Errors
    /// [`ErrorCode::InvalidRoll`] for no face, more than four, or one outside 1 to 24.
    pub fn new(faces: impl IntoIterator<Item: Into<i64>>) -> Result<Self> {
        let mut rolled = Self { faces: [0; _], count: 0 };
        for face in faces {
            if rolled.count == Self::MAX_DICE {
                refuse!(InvalidRoll, because WrongNumberOfDice(Self::MAX_DICE + 1), "a roll has at most {} faces", Self::MAX_DICE);
            }
            rolled.faces[usize::from(rolled.count)] =
                given_in_range(face.into(), 1..=Tiles::HIGHEST, "a face", ErrorCode::InvalidRoll, Reason::NoSuchFace)?;
            rolled.count += 1;
        }
        if rolled.is_empty() {
            refuse!(InvalidRoll, because WrongNumberOfDice(0u8), "a roll needs at least one face");
        }
        Ok(rolled)
    }

    #[inline]
    pub(crate) fn from_fn(count: u8, mut face: impl FnMut() -> u8) -> Self {
        // Gathered in one word, since reading back single bytes as a word stalls the processor.
        let word = (0..count).fold(0, |word, die| word | u32::from(face()) << (8 * die));
        Self { faces: word.to_le_bytes(), count }
    }

    /// The faces added up.
    #[inline]
    pub fn total(self) -> u8 {
        self.faces.iter().sum()
    }

    /// How many dice were rolled.
    #[inline]
    pub const fn dice(self) -> u8 {
        self.count
    }

    pub(crate) fn sorted(mut self) -> Self {
        for end in 1..usize::from(self.count) {
            let at = self.faces[..end].partition_point(|&face| face <= self.faces[end]);
            self.faces[at..=end].rotate_right(1);
        }
        self
    }

    /// What the first `dice` dice show.
    pub(crate) fn first(self, dice: u8) -> Self {
        let mut faces = self.faces.into_iter();
        Self::from_fn(dice, || faces.next().unwrap_or_default())
    }

    /// Every equally likely roll, in rising order with the first die counting most.
    pub(crate) fn every(dice: u8, sides: u8) -> impl ExactSizeIterator<Item = Self> {
        (0..u32::from(sides).pow(dice.into())).map(move |cell| Self::nth(cell, dice, sides))
    }

    /// The roll at this place in [`every`](Self::every).
    #[inline]
    pub(crate) fn nth(mut cell: u32, dice: u8, sides: u8) -> Self {
        // From the last die, whose byte the others push up.
        let word = (0..dice).fold(0, |word, _| {
            let face = cell % u32::from(sides) + 1;
            cell /= u32::from(sides);
            word << 8 | face
        });
        Self { faces: word.to_le_bytes(), count: dice }
    }
}

impl Deref for Faces {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.faces[..usize::from(self.count)]
    }
}

impl fmt::Display for Faces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        join(f, self.iter().copied(), "+")
    }
}

impl fmt::Debug for Faces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.deref().fmt(f)
    }
}

impl From<Faces> for Fact {
    fn from(faces: Faces) -> Self {
        Self::Numbers(faces.to_vec())
    }
}

impl serde::Serialize for Faces {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.deref().serialize(serializer)
    }
}

impl<'de> serde::Deserialize<'de> for Faces {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(Vec::<i64>::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

/// A roll that a question is about. Numbers and [`Faces`] convert into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Throw {
    /// The total alone.
    Total(i64),
    /// Each face.
    Faces(Faces),
}

impl<T: Into<i64>> From<T> for Throw {
    fn from(total: T) -> Self {
        Self::Total(total.into())
    }
}

impl From<Faces> for Throw {
    fn from(faces: Faces) -> Self {
        Self::Faces(faces)
    }
}

//! One entry of the option `answers`.

use std::fmt;

use serde::{Deserialize, Serialize};

/// One way to answer a roll under [rules of one's own](crate::RulesBuilder::answers).
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(untagged, expecting = "each answer must be a whole number or a list of tiles")]
pub enum Answer {
    /// Any open tiles that add up to this number. None add up to 0.
    Total(i64),
    /// Exactly these tiles. They never answer if the box lacks one of them.
    Tiles(Vec<i64>),
}

/// As in a table of answers: `8` or `[3, 5]`.
impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Total(total) => total.fmt(f),
            Self::Tiles(tiles) => write!(f, "{tiles:?}"),
        }
    }
}

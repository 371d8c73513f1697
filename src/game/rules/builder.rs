//! Putting rules together, from calls or from JSON, and taking them apart.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::table::Rules;
use crate::base::error::{Error, Result};
use crate::game::options::{Row, Value, read_map, write_entries};

const TILES_ROW: usize = 0;

/// Rules in the making. Nothing is checked before [`build`](Self::build).
#[derive(Clone, Debug)]
#[must_use]
pub struct RulesBuilder {
    pub(super) values: Vec<Value>,
}

impl Rules {
    /// The table of options.
    #[doc(hidden)]
    pub const OPTIONS: &[Row] = Self::ROWS;

    /// Starts from the classic rules.
    pub fn builder() -> RulesBuilder {
        Self::default().to_builder()
    }

    /// Starts from these rules, to change some of them. With two rows, it has the number of columns for the tiles.
    pub fn to_builder(&self) -> RulesBuilder {
        let (builder, front) = (RulesBuilder { values: self.values() }, self.front(self.tiles));
        if front.starts_at_one_without_gaps() { builder.tile_count(front.len() as i64) } else { builder }
    }

    /// The value of each of the [`OPTIONS`](Self::OPTIONS), as its getter gives it.
    #[doc(hidden)]
    pub fn options(&self) -> Vec<Value> {
        self.values()
    }

    /// The same rules without the options that only restate the default.
    pub(crate) fn plainest(mut self) -> Self {
        self.drop_restated_dice_options();
        self
    }
}

/// Rules compare by how they play, so an option that only restates the default does not count.
impl Ord for Rules {
    fn cmp(&self, other: &Self) -> Ordering {
        self.plainest().fields().cmp(&other.plainest().fields())
    }
}

impl PartialOrd for Rules {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        self.fields() == other.fields() || self.cmp(other).is_eq()
    }
}

impl Eq for Rules {}

impl Hash for Rules {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.plainest().fields().hash(state);
    }
}

impl RulesBuilder {
    /// Tiles 1 to `count` start open; with a back row, in both rows.
    pub fn tile_count(self, count: impl Into<i64>) -> Self {
        self.set(TILES_ROW, Value::Number(count.into()))
    }

    /// The finished rules.
    ///
    /// # Errors
    /// [`ErrorCode::InvalidRules`](crate::ErrorCode::InvalidRules), naming the option that is wrong or that contradicts
    /// the others.
    pub fn build(&self) -> Result<Rules> {
        let mut rules = Rules::read(&self.values)?;
        rules.settle_rows(matches!(self.values[TILES_ROW], Value::Number(_)))?;
        rules.settle_score()?;
        rules.settle_dice()?;
        rules.settle_moves()?;
        rules.settle_points()?;
        rules.settle_answers(&self.values[Self::place_of("answers")])?;
        Ok(rules)
    }
}

impl Default for RulesBuilder {
    fn default() -> Self {
        Rules::builder()
    }
}

impl TryFrom<RulesBuilder> for Rules {
    type Error = Error;

    fn try_from(builder: RulesBuilder) -> Result<Self> {
        builder.build()
    }
}

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(Self::ROWS.len()))?;
        write_entries(&mut map, Self::ROWS.iter().zip(self.values()))?;
        map.end()
    }
}

impl<'de> Deserialize<'de> for RulesBuilder {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let given = read_map(deserializer, Rules::ROWS, Rules::NAMES, "rules")?.into_iter();
        Ok(Self { values: given.zip(Rules::builder().values).map(|(given, usual)| given.unwrap_or(usual)).collect() })
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        RulesBuilder::deserialize(deserializer)?.build().map_err(de::Error::custom)
    }
}

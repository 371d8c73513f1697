//! Rules of one's own: what each open tile costs.

use super::builder::RulesBuilder;
use super::rows::MOST_COLUMNS;
use super::table::{Rules, Scoring};
use crate::base::error::{Result, refuse};
use crate::base::interned::{Interned, Interner};
use crate::game::options::{Check, Field, Kind, Value};
use crate::game::tiles::Tiles;

/// By tile, from tile 1 on: its points, or 0 if it costs its number.
pub(crate) type PointTable = [u32; Tiles::HIGHEST as usize];

static TABLES: Interner<PointTable> = Interner::new();

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Points(pub Option<Interned<PointTable>>);

impl Points {
    fn given(self) -> impl Iterator<Item = (u8, u32)> {
        (1..).zip(self.0.into_iter().flat_map(|table| *table)).filter(|&(_, points)| points > 0)
    }
}

impl Field for Points {
    const KIND: Kind = Kind::Points;
    const MAY_BE_NONE: bool = true;

    fn value(self) -> Value {
        let given = self.given().map(|(tile, points)| (tile.into(), points.into()));
        self.0.map_or(Value::None, |_| Value::Points(given.collect()))
    }

    fn read(value: &Value, check: &Check<'_>) -> Result<Option<Self>> {
        let Value::Points(given) = value else { return Ok((*value == Value::None).then_some(Self(None))) };
        Tiles::new(given.iter().map(|&(tile, _)| tile)).map_err(|error| check.blame(error))?;
        let mut table = PointTable::default();
        for &(tile, points) in given {
            // Higher tiles may stand in a back row, where they have other numbers.
            let restates_number = check.number(points)? == tile && tile <= MOST_COLUMNS.into();
            table[tile as usize - 1] = if restates_number { 0 } else { points as u32 };
        }
        Ok(Some(Self((table != PointTable::default()).then(|| TABLES.intern(table, 0)).transpose()?)))
    }
}

impl RulesBuilder {
    /// Under `sum` scoring: for each of some tiles, what it costs in place of its number, from 1 to 10,000.
    pub fn points(self, points: impl IntoIterator<Item = (impl Into<i64>, impl Into<i64>)>) -> Self {
        self.with(
            "points",
            Value::Points(points.into_iter().map(|(tile, points)| (tile.into(), points.into())).collect()),
        )
    }
}

impl Rules {
    /// The tiles that do not cost their number, each with its points.
    pub fn points(&self) -> Vec<(u8, u32)> {
        self.points.given().collect()
    }

    #[inline(never)]
    pub(super) fn score_by_points(&self, table: &PointTable, open: Tiles) -> u64 {
        let cost = |tile: u8| {
            let weight = if self.front(Tiles::single(tile)).is_empty() { 1 } else { self.front_weight };
            let points = match table[usize::from(tile) - 1] {
                0 => self.total_of(Tiles::single(tile)),
                points => points,
            };
            u64::from(weight) * u64::from(points)
        };
        open.iter().map(cost).sum()
    }

    pub(super) fn settle_points(&self) -> Result<()> {
        if self.points.0.is_some() && self.scoring != Scoring::Sum {
            refuse!(InvalidRules, because OptionConflict("points"), "points go with sum scoring, not {}", self.scoring);
        }
        if let Some((tile, _)) = self.points.given().find(|&(tile, _)| !self.tiles.contains(tile)) {
            refuse!(InvalidRules, because OptionConflict("points"), "points: tile {tile} is not in this box, which has {:#}", self.tiles);
        }
        Ok(())
    }

    pub(super) fn points_in_words(&self) -> String {
        let words = |(tile, points)| format!("; tile {} counts {points}", self.named(Tiles::single(tile)));
        self.points.given().map(words).collect()
    }
}

//! Putting rules together, and refusing those that cannot be played.

use serde::de::{self, Deserialize, Deserializer, SeqAccess, Visitor};

use super::{MoveRule, OneDie, Rules, Scoring};
use crate::dice::Faces;
use crate::error::ErrorCode::InvalidRules;
use crate::error::{Error, Result, in_range, refuse};
use crate::tiles::Tiles;

/// With more, a score would not be exact as a float.
const HIGHEST_DIGITS_TILE: u8 = 12;

/// Rules in the making. Nothing is checked before [`build`](Self::build).
#[derive(Clone, Debug, serde::Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "rules")]
#[must_use]
pub struct RulesBuilder {
    tiles: StartingTiles,
    scoring: Scoring,
    one_die: OneDie,
    one_die_forced: bool,
    dice: i64,
    sides: i64,
    moves: MoveRule,
    max_tiles: Option<i64>,
    losing_totals: Option<Vec<i64>>,
}

#[derive(Clone, Debug)]
enum StartingTiles {
    Count(i64),
    Each(Vec<i64>),
}

impl Rules {
    /// Starts from these rules, to change some of them.
    pub fn to_builder(&self) -> RulesBuilder {
        RulesBuilder {
            tiles: StartingTiles::Each(self.tiles.iter().map(i64::from).collect()),
            scoring: self.scoring,
            one_die: self.one_die,
            one_die_forced: self.one_die_forced,
            dice: self.dice.into(),
            sides: self.sides.into(),
            moves: self.moves,
            max_tiles: self.max_tiles.map(i64::from),
            losing_totals: Some(self.losing_totals.iter().map(i64::from).collect()),
        }
    }
}

impl RulesBuilder {
    /// Tiles 1 to `count` start open.
    pub fn tile_count(self, count: impl Into<i64>) -> Self {
        Self { tiles: StartingTiles::Count(count.into()), ..self }
    }

    /// Exactly these tiles start open.
    pub fn tiles(self, tiles: impl IntoIterator<Item: Into<i64>>) -> Self {
        Self { tiles: StartingTiles::Each(tiles.into_iter().map(Into::into).collect()), ..self }
    }

    /// What open tiles cost.
    pub fn scoring(self, scoring: Scoring) -> Self {
        Self { scoring, ..self }
    }

    /// When one die may be rolled.
    pub fn one_die(self, one_die: OneDie) -> Self {
        Self { one_die, ..self }
    }

    /// Whether one die, where allowed, is the only choice.
    pub fn one_die_forced(self, one_die_forced: bool) -> Self {
        Self { one_die_forced, ..self }
    }

    /// How many dice there are, from 1 to 4.
    pub fn dice(self, dice: impl Into<i64>) -> Self {
        Self { dice: dice.into(), ..self }
    }

    /// How many sides a die has: 2 or more, with dice times sides at most 24.
    pub fn sides(self, sides: impl Into<i64>) -> Self {
        Self { sides: sides.into(), ..self }
    }

    /// Which tiles answer a roll.
    pub fn moves(self, moves: MoveRule) -> Self {
        Self { moves, ..self }
    }

    /// The most tiles in one move, or no limit.
    pub fn max_tiles(self, max_tiles: Option<i64>) -> Self {
        Self { max_tiles, ..self }
    }

    /// Totals that block whatever is open.
    pub fn losing_totals(self, totals: impl IntoIterator<Item: Into<i64>>) -> Self {
        Self { losing_totals: Some(totals.into_iter().map(Into::into).collect()), ..self }
    }

    /// The finished rules.
    ///
    /// # Errors
    /// [`ErrorCode::InvalidRules`](crate::ErrorCode::InvalidRules), naming the field that is wrong.
    pub fn build(&self) -> Result<Rules> {
        let tiles = self.tiles.build()?;
        if self.scoring == Scoring::Digits && tiles.highest() > HIGHEST_DIGITS_TILE {
            refuse!(InvalidRules, "digits scoring takes tiles up to {HIGHEST_DIGITS_TILE}, not {}", tiles.highest());
        }
        let dice = in_range(self.dice, 1..=Faces::MAX_DICE, "dice", InvalidRules)?;
        let sides = in_range(self.sides, 2..=Tiles::HIGHEST, "sides", InvalidRules)?;
        if dice * sides > Tiles::HIGHEST {
            refuse!(InvalidRules, "dice times sides must be at most {}, not {dice} x {sides}", Tiles::HIGHEST);
        }
        let max_tiles = self.max_tiles.map(|most| in_range(most, 1..=Tiles::HIGHEST, "max_tiles", InvalidRules));
        let mut losing_totals = Tiles::NONE;
        for &total in self.losing_totals.iter().flatten() {
            let total = in_range(total, 1..=dice * sides, "a losing total", InvalidRules)?;
            if losing_totals.contains(total) {
                refuse!(InvalidRules, "losing total {total} is given twice");
            }
            losing_totals = losing_totals.union(Tiles::single(total));
        }
        Ok(Rules {
            tiles,
            scoring: self.scoring,
            one_die: self.one_die,
            one_die_forced: self.one_die_forced,
            dice,
            sides,
            moves: self.moves,
            max_tiles: max_tiles.transpose()?,
            losing_totals,
        })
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

impl StartingTiles {
    fn build(&self) -> Result<Tiles> {
        match self {
            Self::Count(count) => in_range(*count, 1..=Tiles::HIGHEST, "tiles", InvalidRules).map(Tiles::up_to),
            Self::Each(tiles) if tiles.is_empty() => refuse!(InvalidRules, "tiles: a box needs at least one tile"),
            Self::Each(tiles) => {
                Tiles::new(tiles.iter().copied()).map_err(|error| error.within(InvalidRules, format_args!("tiles")))
            }
        }
    }
}

impl<'de> Deserialize<'de> for StartingTiles {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct CountOrList;

        impl<'de> Visitor<'de> for CountOrList {
            type Value = StartingTiles;

            fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str("a number of tiles or a list of tiles")
            }

            fn visit_i64<E: de::Error>(self, count: i64) -> Result<StartingTiles, E> {
                Ok(StartingTiles::Count(count))
            }

            fn visit_u64<E: de::Error>(self, count: u64) -> Result<StartingTiles, E> {
                i64::try_from(count).map(StartingTiles::Count).map_err(|_| E::custom("tiles is out of range"))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<StartingTiles, A::Error> {
                std::iter::from_fn(|| list.next_element().transpose())
                    .collect::<Result<_, _>>()
                    .map(StartingTiles::Each)
            }
        }

        deserializer.deserialize_any(CountOrList)
    }
}

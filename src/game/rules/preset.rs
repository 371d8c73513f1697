//! Well-known rules, by name.

use super::rows::MOST_COLUMNS;
use super::table::{BackRow, MoveRule, OneDie, Rules, Scoring};
use crate::base::names::named_enum;
use crate::game::options::{Answer, NumberSet};
use crate::game::tiles::Tiles;

named_enum! {
    /// A well-known set of rules, described by how it differs from the classic game. Parsing also takes the names that rule
    /// sheets use, such as Thai or Even Stevens.
    pub enum Preset parse("preset", InvalidRules) {
        /// The defaults.
        Classic = "classic" | "golf",
        /// Twelve tiles.
        FullHouse = "full_house",
        /// The open tiles are read as one number.
        Digits = "digits" | "digital",
        /// The open tiles are counted, and one die needs a low total.
        TileCount = "tile_count" | "missionary",
        /// At most two tiles in a move.
        TwoTiles = "two_tiles",
        /// One tile a move, equal to a face or to the total; never one die.
        Jackpot = "jackpot" | "thai",
        /// Tiles 4 to 9.
        ThreeDown = "three_down",
        /// Tiles 1, 3, 5, 7 and 9.
        Odds = "odds" | "against_all_odds",
        /// Tiles 2, 4, 6 and 8.
        Evens = "evens" | "even_stevens",
        /// A 7 ends the turn.
        UnluckySeven = "unlucky_seven",
        /// Twenty tiles and four dice.
        Twenty = "twenty",
        /// Twenty-four tiles, which add up to 300, and four dice.
        ThreeHundred = "three_hundred" | "the_300",
        /// Ten tiles.
        Ten = "ten",
        /// The first move must shut the 2.
        TwoToGo = "two_to_go",
        /// The first move must shut the 3.
        ThreeToGo = "three_to_go",
        /// A second row in reverse, with the front row counting double; one die needs a low total.
        DoubleShutter = "double_shutter",
        /// The tile of either die, both, or the tile of the total; never one die.
        AnyFaces = "any_faces",
        /// Any tiles that add up to the sum, difference, product or whole quotient of the faces; never one die.
        Arithmetic = "arithmetic",
    }
}

impl Rules {
    /// The rules of a preset.
    pub fn preset(preset: Preset) -> Self {
        let classic = Self::default();
        let only = |tiles: &[u8]| tiles.iter().map(|&tile| Tiles::single(tile)).fold(Tiles::NONE, Tiles::union);
        match preset {
            Preset::Classic => classic,
            Preset::FullHouse => Self { tiles: Tiles::up_to(12), ..classic },
            Preset::Digits => Self { scoring: Scoring::Digits, ..classic },
            Preset::TileCount => Self { scoring: Scoring::Count, one_die: OneDie::LowTotal, ..classic },
            Preset::TwoTiles => Self { max_tiles: Some(2), ..classic },
            Preset::Jackpot => Self { moves: MoveRule::FaceOrSum, one_die: OneDie::Never, ..classic },
            Preset::ThreeDown => Self { tiles: only(&[4, 5, 6, 7, 8, 9]), ..classic },
            Preset::Odds => Self { tiles: only(&[1, 3, 5, 7, 9]), ..classic },
            Preset::Evens => Self { tiles: only(&[2, 4, 6, 8]), ..classic },
            Preset::UnluckySeven => Self { losing_totals: NumberSet(only(&[7])), ..classic },
            Preset::Twenty => Self { tiles: Tiles::up_to(20), dice: 4, ..classic },
            Preset::ThreeHundred => Self { tiles: Tiles::up_to(24), dice: 4, ..classic },
            Preset::Ten => Self { tiles: Tiles::up_to(10), ..classic },
            Preset::TwoToGo => Self { first_tile: Some(2), ..classic },
            Preset::ThreeToGo => Self { first_tile: Some(3), ..classic },
            Preset::DoubleShutter => {
                let tiles = classic.tiles.union(Tiles(classic.tiles.0 << MOST_COLUMNS));
                Self { tiles, back_row: Some(BackRow::Reversed), front_weight: 2, one_die: OneDie::LowTotal, ..classic }
            }
            Preset::AnyFaces => Self { one_die: OneDie::Never, ..classic }.answered_by(any_faces),
            Preset::Arithmetic => Self { one_die: OneDie::Never, ..classic }.answered_by(arithmetic),
        }
    }
}

fn any_faces(low: i64, high: i64) -> Vec<Answer> {
    let both = (low != high).then(|| vec![low, high]);
    [vec![low], vec![high], vec![low + high]].into_iter().chain(both).map(Answer::Tiles).collect()
}

fn arithmetic(low: i64, high: i64) -> Vec<Answer> {
    let (difference, quotient) = ((low != high).then(|| high - low), (high % low == 0).then(|| high / low));
    [low + high, low * high].into_iter().chain(difference).chain(quotient).map(Answer::Total).collect()
}

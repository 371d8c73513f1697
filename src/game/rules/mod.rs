//! Which dice, which rolls with what odds, which moves, what score.
//!
//! Each file has one part of the rules: what it means, how its options are checked, and how it is said in words.

mod answers;
mod builder;
mod dice;
mod moves;
mod odds;
mod points;
mod preset;
mod rows;
mod score;
mod sums;
mod sure_shut;
mod table;

pub use builder::RulesBuilder;
pub(crate) use dice::one_die_and_all;
pub use moves::{Moves, MovesIter};
pub(crate) use odds::Odds;
pub use odds::Outcome;
pub use preset::Preset;
pub use table::{BackRow, MoveRule, OneDie, Rules, Scoring};

use crate::base::error::{ErrorCode, Result};
use crate::base::json;

impl Default for Rules {
    fn default() -> Self {
        Self::USUAL
    }
}

impl Rules {
    /// The rules in sentences: a line each for the tiles, the dice, the moves and the score.
    ///
    /// ```
    /// let text = shutthebox::Rules::default().describe();
    /// assert_eq!(text.lines().last(), Some("Score: the open tiles are added up."));
    /// ```
    pub fn describe(&self) -> String {
        let (tiles, dice) = (self.tiles_in_words(), self.dice_in_words());
        format!("Tiles: {tiles}.\nDice: {dice}.\nMoves: {}.\nScore: {}.", self.moves_in_words(), self.score_in_words())
    }

    /// The rules as JSON.
    pub fn to_json(&self) -> String {
        json::write(self)
    }

    /// Reads rules from JSON. A field that is left out has its default.
    ///
    /// # Errors
    /// [`ErrorCode::InvalidRules`], with the place, for broken JSON, an unknown field or a bad value.
    pub fn from_json(text: &str) -> Result<Self> {
        let builder: RulesBuilder = json::read(text, "rules", ErrorCode::InvalidRules)?;
        builder.build().map_err(|error| error.within(ErrorCode::InvalidRules, format_args!("cannot read the rules")))
    }
}

//! Whether some play shuts the box whatever the dice show.

use rustc_hash::FxHashMap;

use super::odds::{Odds, Outcome};
use super::table::Rules;
use crate::game::tiles::Tiles;

impl Rules {
    /// Two dice with two sides, for example, always answer the lone tile 2 under `face_or_sum`.
    pub(crate) fn can_surely_shut(&self) -> bool {
        self.surely_shuts(&Odds::new(*self), self.tiles, &mut FxHashMap::default())
    }

    fn surely_shuts(&self, odds: &Odds, open: Tiles, known: &mut FxHashMap<Tiles, bool>) -> bool {
        if let Some(&is_sure) = known.get(&open) {
            return is_sure;
        }
        let mut has_sure_answer = |outcome: &Outcome| {
            self.each_legal_move(open, outcome.faces).any(|tiles| self.surely_shuts(odds, open.without(tiles), known))
        };
        let is_sure =
            open.is_empty() || self.dice_for(open).iter().any(|&dice| odds.of(dice).iter().all(&mut has_sure_answer));
        known.insert(open, is_sure);
        is_sure
    }
}

//! The tables of a player's answers that pay within one run. They change no result.

use std::sync::{PoisonError, RwLock};

use rustc_hash::FxHashMap;

use super::running::Running;
use crate::base::error::Result;
use crate::base::work::Work;
use crate::game::format::Format;
use crate::game::format::standing::{Detail, Standing};
use crate::game::position::Position;
use crate::model::Model;
use crate::policy::plan::Plan;
use crate::policy::strategy::{Sight, Strategy, detail_of, is_callers};
use crate::policy::table::Table;

/// Keeps the tables of a strategy that never draws within about 16 MiB.
const MOST_ENTRIES: f64 = (1 << 22) as f64;
/// A match has hundreds of situations, so with room for fewer tables most games would look for theirs in vain.
const FEWEST_SITUATIONS: usize = 128;

pub(crate) enum Tables {
    /// For a strategy that sees its own box only.
    One(Table),
    /// For one that also sees the standing. They are filled as play goes on.
    BySituation(BySituation),
}

impl Tables {
    /// The tables that pay within so many `rolls`, if any do. A caller's strategy gets none, since its answers may change.
    /// Once those are fixed in a `Tabulated`, that counts as the library's own.
    pub fn new(
        model: &Model,
        start: &Position,
        strategy: &dyn Strategy,
        rolls: f64,
        work: &mut Work<'_>,
    ) -> Result<Option<Self>> {
        let room = (rolls.min(MOST_ENTRIES) / model.odds().positions_in_a_turn()) as usize;
        Ok(match strategy.sight() {
            _ if is_callers(strategy) => None,
            Sight::OwnBox if room > 0 => Some(Self::One(Plan::new(model, strategy, *start)?.tabulate(work)?)),
            Sight::Standing if room >= FEWEST_SITUATIONS && !strategy.is_callback() => {
                let (format, detail) = (start.format(), detail_of(strategy));
                Some(Self::BySituation(BySituation { format, detail, room, known: RwLock::default() }))
            }
            _ => None,
        })
    }
}

/// A table for each situation that play has met, for as long as there is room. The most common ones tend to come first.
pub(crate) struct BySituation {
    format: Format,
    detail: Detail,
    room: usize,
    known: RwLock<FxHashMap<Standing, Table>>,
}

impl BySituation {
    /// Gives `play` a way to find the table for a game.
    pub(super) fn read<T>(&self, play: impl FnOnce(&Known<'_>) -> T) -> T {
        play(&Known { of: self, tables: &self.known.read().unwrap_or_else(PoisonError::into_inner) })
    }

    /// Tabulates the plan for the situation of a game, unless that is known or there is no more room. A plan that may
    /// draw is left out, since it has to be asked about each position, which is slow.
    pub(super) fn learn(&self, plan: &Plan<'_>, game: &Running) -> Result<()> {
        if !plan.may_draw() && self.read(|known| known.tables.len() < self.room && known.table_for(game).is_none()) {
            let (situation, table) = (game.state.situation(self.format, self.detail), plan.tabulate(&mut Work::new())?);
            self.known.write().unwrap_or_else(PoisonError::into_inner).insert(situation, table);
        }
        Ok(())
    }
}

pub(super) struct Known<'a> {
    of: &'a BySituation,
    tables: &'a FxHashMap<Standing, Table>,
}

impl<'a> Known<'a> {
    pub fn table_for(&self, game: &Running) -> Option<&'a Table> {
        self.tables.get(&game.state.situation(self.of.format, self.of.detail))
    }
}

//! A strategy's answers over the graph, asked once and then looked up.

mod flat;
mod table;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use table::{Columns, columns};
pub(crate) use table::{Link, TurnTable};

use crate::error::Result;
use crate::flow::{Pace, Turn};
use crate::graph::Graph;
use crate::plan::Plan;
use crate::position::Position;
use crate::standings::Standings;
use crate::strategy::{Sight, Strategy};
use crate::work::Work;

/// A table is given up once it has taken one answer for every so many rolls that it is to serve.
const ROLLS_AN_ANSWER: f64 = 4.0;
/// Tables by standing are made as play gets there, and start to pay at about this many rolls for each box.
const ROLLS_A_BOX_BY_STANDING: f64 = 8.0;
const MOST_STANDINGS: f64 = (1 << 17) as f64;
/// Holds every standing of one seat in five rounds with twelve tiles.
const MOST_BYTES_BY_STANDING: usize = 192 << 20;

pub(crate) enum Compiled {
    /// No table pays, or the strategy is a callback. It is asked at each decision.
    Nothing,
    /// For a strategy that sees its own box only.
    Table(TurnTable),
    /// For one that sees the standing, which stays the same through a whole turn.
    ByStanding(ByStanding),
}

impl Compiled {
    /// The tables that pay for a strategy which is to play about so many `rolls` in games from `start`.
    pub fn new(
        graph: &Graph,
        start: &Position,
        strategy: &dyn Strategy,
        rolls: f64,
        work: &mut Work<'_>,
    ) -> Result<Self> {
        let rolls_a_box = rolls / graph.len() as f64;
        Ok(match (strategy.sight(), start.flow().pace()) {
            _ if strategy.is_callback() || rolls_a_box < 1.0 => Self::Nothing,
            (Sight::OwnBox, _) => {
                let most_answers = (rolls / ROLLS_AN_ANSWER) as usize;
                TurnTable::new(&Plan::new(graph, strategy, start)?, columns(graph), most_answers, work)?
                    .map_or(Self::Nothing, |table| Self::Table(table.flattened()))
            }
            (Sight::Standing, Pace::WholeTurns) if rolls_a_box >= ROLLS_A_BOX_BY_STANDING => {
                ByStanding::new(graph, start).map_or(Self::Nothing, Self::ByStanding)
            }
            (Sight::Standing | Sight::Everything, Pace::WholeTurns | Pace::RollByRoll) => Self::Nothing,
        })
    }

    /// Whether more rolls than these could still bring a table where there was none.
    pub fn may_grow_after(rolls: f64) -> bool {
        rolls / ROLLS_AN_ANSWER < table::MOST_ANSWERS as f64
    }
}

pub(crate) struct ByStanding {
    standings: Standings,
    /// By turn and standing. Threads share them, and each is made by the first that needs it.
    tables: Vec<Vec<OnceLock<Option<Box<TurnTable>>>>>,
    columns: Columns,
    bytes: AtomicUsize,
}

impl ByStanding {
    fn new(graph: &Graph, start: &Position) -> Option<Self> {
        let (rules, format) = (*start.rules(), start.format());
        if format.players() != 2 || Standings::estimate(&rules, format, true, None) > MOST_STANDINGS {
            return None;
        }
        let standings = Standings::new(rules, format, true);
        let empty = |turn| (0..standings.count(turn)).map(|_| OnceLock::new()).collect();
        Some(Self {
            tables: (0..standings.turns()).map(empty).collect(),
            standings,
            columns: columns(graph),
            bytes: AtomicUsize::new(0),
        })
    }

    /// The table for a turn from the full box, unless the tables have used up their memory.
    #[inline]
    pub fn table(
        &self,
        graph: &Graph,
        strategy: &dyn Strategy,
        turn: Turn,
        totals: &[u64],
    ) -> Result<Option<&TurnTable>> {
        let (turn, place) = self.standings.find(turn, totals)?;
        let slot = &self.tables[turn][place];
        if slot.get().is_none() && self.bytes.load(Relaxed) < MOST_BYTES_BY_STANDING {
            let situation = self.standings.position(turn, place);
            let table = TurnTable::new(
                &Plan::new(graph, strategy, &situation)?,
                self.columns.clone(),
                usize::MAX,
                &mut Work::new(),
            )?;
            let table = table.map(|table| Box::new(table.for_whole_turns()));
            let bytes = table.as_ref().map_or(0, |table| table.bytes());
            if slot.set(table).is_ok() {
                self.bytes.fetch_add(bytes, Relaxed);
            }
        }
        Ok(slot.get().and_then(Option::as_deref))
    }
}

//! A strategy's answers over the graph, asked once and then looked up.

mod by_situation;
mod flat;
mod table;

pub(crate) use by_situation::{ByRivalsBox, ByStanding, Facing};
pub(crate) use flat::{Flat, Next};
pub(crate) use table::{Link, TurnTable};

use crate::error::Result;
use crate::flow::Pace;
use crate::graph::Graph;
use crate::plan::Plan;
use crate::position::Position;
use crate::strategy::{Sight, Strategy};
use crate::work::Work;

/// A table is given up once it has taken one answer for every so many rolls that it is to serve.
const ROLLS_AN_ANSWER: f64 = 4.0;

pub(crate) enum Compiled {
    /// No table pays, or the strategy is a callback. It is asked at each decision.
    Nothing,
    /// For a strategy that sees its own box only.
    Table(TurnTable),
    /// For one that sees the standing, which stays the same through a whole turn.
    ByStanding(ByStanding),
    /// For one that sees its rival's box, which changes from roll to roll.
    ByRivalsBox(ByRivalsBox),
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
        if strategy.is_callback() || rolls < graph.len() as f64 {
            return Ok(Self::Nothing);
        }
        let compiled = match (strategy.sight(), start.flow().pace()) {
            (Sight::OwnBox, _) => {
                let (plan, most_answers) = (Plan::new(graph, strategy, start)?, (rolls / ROLLS_AN_ANSWER) as usize);
                let table = TurnTable::new(&plan, table::link_offsets(graph), 0..0, most_answers, work)?;
                table.map(TurnTable::flattened).transpose()?.map(Self::Table)
            }
            (Sight::Standing, Pace::WholeTurns) => {
                ByStanding::new(graph, start, strategy, rolls, work)?.map(Self::ByStanding)
            }
            (Sight::Standing, Pace::RollByRoll) => ByRivalsBox::new(graph, start, rolls).map(Self::ByRivalsBox),
            (Sight::Everything, _) => None,
        };
        Ok(compiled.unwrap_or(Self::Nothing))
    }

    /// Whether more rolls than these could still bring a table where there was none.
    pub fn may_grow_after(rolls: f64) -> bool {
        rolls / ROLLS_AN_ANSWER < table::MOST_ANSWERS as f64
    }
}

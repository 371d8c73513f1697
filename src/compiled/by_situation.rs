//! A table for each situation that a strategy tells apart, in a match. Each is made when play first gets there,
//! by the thread that does, and shared from then on.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use super::flat::Flat;
use super::table::{LinkOffsets, TurnTable, link_offsets};
use crate::error::Result;
use crate::flow::Turn;
use crate::graph::{ByScore, Graph};
use crate::plan::Plan;
use crate::position::Position;
use crate::standings::{Plays, Standings};
use crate::strategy::{Sealed, Strategy, detail_of};
use crate::watch;
use crate::work::{HAS_EVERY_SHORTCUT, Work};

/// Holds every standing of one seat in five rounds with twelve tiles, or every box of a duel with ten.
const MOST_BYTES: usize = 192 << 20;
const MOST_STANDINGS: f64 = (1 << 19) as f64;
/// Without a table of its own, a standing needs one of the solver's, which takes about as long to make.
const ROLLS_A_BOX_BY_STANDING: f64 = 8.0;
/// With more boxes than this, most standings have no room for a table, nor the turns to pay for one.
const MOST_BOXES_FOR_ALL_STANDINGS: usize = 1 << 12;
/// A standing then gets its table once it has had a turn for every so many boxes.
const BOXES_A_TURN: usize = 4;
/// A rival's box needs none, so its tables pay only once most of them are used several times over.
const ROLLS_A_PAIR_OF_BOXES: f64 = 4.0;

struct Tables<T> {
    /// None for a situation whose answers fit in no table.
    tables: Vec<OnceLock<Option<T>>>,
    offsets: LinkOffsets,
    bytes: AtomicUsize,
}

impl<T> Tables<T> {
    fn new(graph: &Graph, situations: usize) -> Self {
        Self {
            tables: (0..situations).map(|_| OnceLock::new()).collect(),
            offsets: link_offsets(graph),
            bytes: 0.into(),
        }
    }

    #[inline(always)]
    fn get(&self, situation: usize) -> Option<&T> {
        self.tables[situation].get()?.as_ref()
    }

    /// Makes a table that is missing, unless the others have used up the memory. `make` also tells its size.
    #[inline]
    fn get_or_make(
        &self,
        situation: usize,
        make: impl FnOnce(LinkOffsets) -> Result<Option<(usize, T)>>,
    ) -> Result<Option<&T>> {
        if self.tables[situation].get().is_none() && self.bytes.load(Relaxed) < MOST_BYTES {
            watch::check()?;
            let (bytes, table) = make(self.offsets.clone())?.unzip();
            if self.tables[situation].set(table).is_ok() {
                self.bytes.fetch_add(bytes.unwrap_or_default(), Relaxed);
            }
        }
        Ok(self.get(situation))
    }
}

pub(crate) struct ByStanding {
    plays: Arc<Plays>,
    tables: Tables<Box<TurnTable>>,
    /// By play: how many turns it has had without a table. Empty if each gets one at once.
    turns_without: Vec<AtomicUsize>,
}

impl ByStanding {
    pub(super) fn new(
        graph: &Graph,
        start: &Position,
        strategy: &dyn Strategy,
        rolls: f64,
        work: &mut Work<'_>,
    ) -> Result<Option<Self>> {
        let (rules, format, detail) = (*start.rules(), start.format(), detail_of(strategy));
        if format.players() == 1 || rolls < ROLLS_A_BOX_BY_STANDING * graph.len() as f64 {
            return Ok(None);
        }
        let known = strategy.built_in(Sealed).filter(|_| HAS_EVERY_SHORTCUT).map_or(Ok(None), |it| it.plays(start))?;
        let count = known.as_ref().map_or(Standings::estimate(&rules, format, detail, None), |it| it.count() as f64);
        if count > rolls.min(MOST_STANDINGS) {
            return Ok(None);
        }
        let plays = match known {
            Some(known) => known,
            None => Arc::new(Plays::all_different(Standings::new(rules, format, detail, work)?.into())),
        };
        let counted = if graph.len() > MOST_BOXES_FOR_ALL_STANDINGS { plays.count() } else { 0 };
        let turns_without = (0..counted).map(|_| 0.into()).collect();
        Ok(Some(Self { tables: Tables::new(graph, plays.count()), plays, turns_without }))
    }

    /// Whether it leaves all but the most frequent standings to the strategy.
    pub fn is_sparing(&self) -> bool {
        !self.turns_without.is_empty()
    }

    /// The table for a turn from the full box.
    #[inline]
    pub fn table(
        &self,
        graph: &Graph,
        strategy: &dyn Strategy,
        turn: Turn,
        totals: &[u64],
    ) -> Result<Option<&TurnTable>> {
        let (number, situation) = self.plays.find(turn, totals)?;
        if let (None, Some(turns)) = (self.tables.get(number), self.turns_without.get(number))
            && turns.fetch_add(1, Relaxed) < graph.len() / BOXES_A_TURN
        {
            return Ok(None);
        }
        let table = self.tables.get_or_make(number, |offsets| {
            let situation = situation();
            let table =
                TurnTable::new(&Plan::new(graph, strategy, &situation)?, offsets, 0..0, usize::MAX, &mut Work::new())?;
            Ok(table.map(TurnTable::for_whole_turns).map(|table| (table.bytes(), Box::new(table))))
        })?;
        Ok(table.map(|table| &**table))
    }
}

/// Who is to roll, and how its rival stands.
#[derive(Clone, Copy)]
pub(crate) struct Facing {
    pub player: u8,
    pub rivals_box: usize,
    pub rival_is_finished: bool,
}

pub(crate) struct ByRivalsBox {
    start: Position,
    /// For each box, the one that stands for it once its player is finished: only the score counts then.
    final_boxes: Vec<usize>,
    tables: Tables<Flat>,
}

impl ByRivalsBox {
    pub(super) fn new(graph: &Graph, start: &Position, rolls: f64) -> Option<Self> {
        let (boxes, cells) = (graph.len(), graph.odds().cells(graph.rules().dice()) as usize);
        let fits = Flat::fits(boxes, cells) && boxes * cells * size_of::<i16>() <= MOST_BYTES / (2 * boxes);
        let pays = start.format().players() == 2 && rolls >= ROLLS_A_PAIR_OF_BOXES * (boxes as f64).powi(2);
        (HAS_EVERY_SHORTCUT && fits && pays).then(|| {
            let ByScore { ranks, examples } = graph.by_score();
            Self {
                start: *start,
                final_boxes: ranks.iter().map(|&rank| examples[rank]).collect(),
                tables: Tables::new(graph, 4 * boxes),
            }
        })
    }

    #[inline(always)]
    fn number(&self, Facing { player, rivals_box, rival_is_finished }: Facing) -> usize {
        let seen = if rival_is_finished { self.final_boxes[rivals_box] } else { rivals_box };
        (seen * 2 + usize::from(rival_is_finished)) * 2 + usize::from(player)
    }

    /// The table, if it has been made.
    #[inline(always)]
    pub fn get(&self, facing: Facing) -> Option<&Flat> {
        self.tables.get(self.number(facing))
    }

    #[inline]
    pub fn make(&self, graph: &Graph, strategy: &dyn Strategy, facing: Facing) -> Result<()> {
        let table = self.tables.get_or_make(self.number(facing), |offsets| {
            let situation = self.start.facing(facing.player, graph.tiles(facing.rivals_box), facing.rival_is_finished);
            // Other situations lead to boxes that this one would not.
            let table = TurnTable::new(
                &Plan::new(graph, strategy, &situation)?,
                offsets,
                0..graph.len(),
                usize::MAX,
                &mut Work::new(),
            )?;
            Ok(table.map(TurnTable::into_flat).transpose()?.flatten().map(|flat| (flat.bytes(), flat)))
        });
        table.map(drop)
    }
}

//! Strategies that answer many questions in one call, as a network does.

use std::sync::Arc;

use crate::error::Result;
use crate::flow::{Seats, Turn};
use crate::format::Format;
use crate::graph::{Graph, Stage};
use crate::position::Position;
use crate::strategy::{Policy, Sealed, Strategy};
use crate::work::Work;

/// The part of an exact analysis that goes to asking, if a strategy answers in batches.
pub(crate) const PART_ASKING: f64 = 0.7;

/// A decision, in the numbers of the graph.
#[derive(Clone, Copy)]
pub(crate) struct Question {
    pub turn: Turn,
    /// The mover's box.
    pub open: u32,
    pub stage: Stage,
    /// By seat. The mover's box is not read from here.
    pub boxes: [u32; Format::MAX_PLAYERS as usize],
    pub totals: [u64; Format::MAX_PLAYERS as usize],
}

impl Question {
    pub fn at(graph: &Graph, position: &Position) -> Self {
        let stage = position.faces().map_or(Stage::UNDECIDED, |faces| Stage::rolled(graph.odds().place(faces)));
        let boxes = std::array::from_fn(|seat| graph.number(position.box_of(seat as u8)) as u32);
        let totals = std::array::from_fn(|seat| position.scores().get(seat).copied().unwrap_or_default());
        Self { turn: position.turn(), open: boxes[usize::from(position.player())], stage, boxes, totals }
    }

    /// The same decision in a game from `start`.
    pub fn position(&self, graph: &Graph, mut start: Position) -> Position {
        let seat = |seat: u8| (graph.tiles(self.boxes[usize::from(seat)] as usize), self.totals[usize::from(seat)]);
        start.set(self.turn, None, seat);
        start.at(graph, self.open as usize, self.stage)
    }
}

/// A legal answer to each question.
pub(crate) enum Replies {
    /// By the numbers of the actions.
    Sure(Vec<i64>),
    Mixed(Vec<Policy>),
}

/// Which positions a table of answers is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Coverage {
    /// Those that some dice and moves lead to from the start.
    Played,
    /// Each box that play leads to, beside each such box of the rival or each lead that the number of turns allows.
    Paired,
    /// All that can be set up.
    Every,
}

pub(crate) trait Batched {
    /// The questions are from games that began at `start`.
    fn answer(&self, graph: &Graph, start: &Position, questions: &[Question]) -> Result<Replies>;

    /// Its answers for `seats`, asked once. The table is no callback.
    fn tabulate(
        &self,
        start: &Position,
        seats: Seats,
        coverage: Coverage,
        work: &mut Work<'_>,
    ) -> Result<Arc<dyn Strategy>>;
}

/// A strategy whose method is for what play leads to from the start. Its policy is for any position, but may go to great
/// lengths for another.
pub trait BoundToPlay {
    /// A stand-in for this position, which never goes to those lengths.
    fn within_play(&self, position: &Position) -> Result<&dyn Strategy>;

    /// A stand-in whose method is for every position.
    fn beyond_play(&self) -> Result<Arc<dyn Strategy>>;
}

/// Lets a public trait hand out a private one.
pub struct InBatches<'a>(pub(crate) &'a dyn Batched);

/// WebAssembly asks every strategy one position at a time, which saves the code.
pub(crate) const HAS_BATCHES: bool = !cfg!(target_family = "wasm");

/// None for a strategy that is asked one position at a time.
#[inline]
pub(crate) fn batched(strategy: &dyn Strategy) -> Option<&dyn Batched> {
    if HAS_BATCHES { strategy.in_batches(Sealed).map(|it| it.0) } else { None }
}

/// None unless it rests on a table of what play leads to, and so may not cover a set-up position.
#[inline]
pub(crate) fn bound_to_play(strategy: &dyn Strategy) -> Option<&dyn BoundToPlay> {
    if HAS_BATCHES { strategy.built_in(Sealed)?.bound_to_play() } else { None }
}

/// For work on games from the start, where any answer will do for a position that no play leads to.
#[inline]
pub(crate) fn ask_within_play(strategy: &dyn Strategy, position: &Position) -> Result<Policy> {
    position.ask(bound_to_play(strategy).map_or(Ok(strategy), |it| it.within_play(position))?)
}

/// Runs an exact analysis of games from `start`, with a table in each seat whose strategy answers in batches.
pub(crate) fn with_tables<T>(
    seats: &[&dyn Strategy],
    start: &Position,
    work: &mut Work<'_>,
    analysis: impl FnOnce(&[&dyn Strategy], &mut Work<'_>) -> Result<T>,
) -> Result<T> {
    let (mut tables, mut done) = ([const { None }; Format::MAX_PLAYERS as usize], 0.0);
    let part_each = PART_ASKING / seats.iter().filter(|it| batched(**it).is_some()).count() as f64;
    let mut seats = seats.to_vec();
    for ((seat, strategy), table) in (0..).zip(&mut seats).zip(&mut tables) {
        if let Some(batched) = batched(*strategy) {
            let tabulate = |work: &mut Work<'_>| batched.tabulate(start, Seats::only(seat), Coverage::Played, work);
            *strategy = &**table.insert(work.stage(done, done + part_each, tabulate)?);
            done += part_each;
        }
    }
    let steady = seats.iter().map(|&strategy| held_steady(*start.rules(), strategy)).collect::<Result<Vec<_>>>()?;
    let seats: Vec<_> =
        seats.iter().zip(&steady).map(|(&strategy, steady)| steady.as_deref().unwrap_or(strategy)).collect();
    work.stage(done, 1.0, |work| analysis(&seats, work))
}

/// A stand-in for a caller's strategy in exact analysis, which fails if its answers change.
pub(crate) fn held_steady<'a, S>(rules: crate::Rules, strategy: S) -> Result<Option<Arc<dyn Strategy + 'a>>>
where
    S: std::ops::Deref<Target = dyn Strategy + 'a> + Send + Sync + 'a,
{
    Ok(match strategy.built_in(Sealed) {
        Some(_) => None,
        None if crate::Tabulated::suits(rules, &*strategy) => Some(Arc::new(crate::Tabulated::new(rules, &*strategy)?)),
        None => Some(Arc::new(crate::steady::AskedTwice(strategy))),
    })
}

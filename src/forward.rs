//! The forward pass: with what chance a known strategy gets where.

use std::sync::OnceLock;

use crate::choice::first_cheapest;
use crate::costs::Costs;
use crate::error::Result;
use crate::flow::{Flow, Seats, Turn};
use crate::graph::{Answered, Graph, SHUT, Stage};
use crate::memory;
use crate::plan::{Branch, Method, Plan};
use crate::position::Position;
use crate::strategy::{Sight, Strategy};
use crate::tiles::Tiles;
use crate::work::{HAS_EVERY_SHORTCUT, Work};

const BOXES_A_REPORT: usize = 256;
const SCORES_REMEMBERED: usize = 128;

/// Is told each action. Those of one box come together, its dice first, and so do those of one outcome.
pub(crate) trait Observer {
    fn see(&mut self, branch: Branch) -> Result<()>;

    /// Whether it has no use for the actions of a box that is reached with this chance.
    fn ignores(&self, _chance: f64) -> bool {
        false
    }
}

impl Observer for () {
    fn ignores(&self, _: f64) -> bool {
        true
    }

    #[inline(always)]
    fn see(&mut self, _: Branch) -> Result<()> {
        Ok(())
    }
}

impl Observer for dyn FnMut(Branch) -> Result<()> + '_ {
    fn see(&mut self, branch: Branch) -> Result<()> {
        self(branch)
    }
}

/// A score that a turn can end with.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TurnEnd {
    pub score: u64,
    /// One box that has it.
    pub open: Tiles,
    pub chance: f64,
}

/// A turn, followed to all its ends.
pub(crate) struct Followed {
    /// Each score that it can end with, rising.
    pub ends: Vec<TurnEnd>,
    /// The chance that it ends with each box.
    pub ends_by_box: Vec<f64>,
    /// How often it rolls, on average.
    pub rolls: f64,
}

impl Plan<'_> {
    /// Follows one roll from a box that is reached with `chance`. It tells `moved` each next box with the chance to get
    /// there this way, and returns the chance to be blocked.
    fn step(
        &self,
        open: usize,
        chance: f64,
        observer: &mut (impl Observer + ?Sized),
        mut moved: impl FnMut(usize, f64),
    ) -> Result<f64> {
        let (dice, mut blocked) = (self.dice(open)?, 0.0);
        dice.actions().iter().try_for_each(|&(action, share)| {
            observer.see(Branch { open, stage: Stage::UNDECIDED, action, next: open, chance: chance * share })
        })?;
        for &(roll, share) in dice.actions() {
            self.each_answer(
                open,
                roll.dice(),
                chance * share,
                &mut blocked,
                #[cfg_attr(not(target_family = "wasm"), inline(always))]
                |branch| {
                    moved(branch.next, branch.chance);
                    observer.see(branch)
                },
            )?;
        }
        Ok(blocked)
    }

    /// Out of line and with no call to an observer, its loops keep the graph's tables in registers.
    #[inline(never)]
    fn step_unobserved(&self, open: usize, chance: f64, chances: &mut [f64]) -> Result<f64> {
        self.step(open, chance, &mut (), |next, chance| chances[next] += chance)
    }

    /// Turns the chance to be about to roll with each box into the chance that the turn ends with it.
    pub fn play_out(
        &self,
        chances: &mut [f64],
        observer: &mut (impl Observer + ?Sized),
        work: &mut Work<'_>,
    ) -> Result<()> {
        self.play_out_noting(chances, &mut [], observer, work).map(drop)
    }

    /// As `play_out`. It notes the chance to get to each box that `reach` has room for, and returns the mean number of
    /// rolls.
    #[cfg_attr(not(target_family = "wasm"), inline(never))]
    fn play_out_noting(
        &self,
        chances: &mut [f64],
        reach: &mut [f64],
        observer: &mut (impl Observer + ?Sized),
        work: &mut Work<'_>,
    ) -> Result<f64> {
        let mut rolls = 0.0;
        for open in (SHUT + 1..chances.len()).rev() {
            let reached = chances[open];
            if reached > 0.0 {
                // A turn gets to a box at most once, and rolls there once.
                rolls += reached;
                if let Some(noted) = reach.get_mut(open) {
                    *noted = reached;
                }
                chances[open] = match HAS_EVERY_SHORTCUT && observer.ignores(reached) {
                    true => self.step_unobserved(open, reached, chances),
                    false => self.step(open, reached, observer, |next, chance| chances[next] += chance),
                }?;
            }
            if open % BOXES_A_REPORT == 0 {
                work.report(1.0 - open as f64 / chances.len() as f64)?;
            }
        }
        if let Some(noted) = reach.get_mut(SHUT) {
            *noted = chances[SHUT];
        }
        work.report(1.0).map(|()| rolls)
    }

    /// Each score that the turn can end with from this box, rising.
    pub fn turn_ends(
        &self,
        from: usize,
        observer: &mut (impl Observer + ?Sized),
        work: &mut Work<'_>,
    ) -> Result<Vec<TurnEnd>> {
        self.follow(from, &mut [], observer, work).map(|followed| followed.ends)
    }

    /// Follows the turn from this box. `reach` is empty, or has a zero for each box and gets the chance to get there.
    pub fn follow(
        &self,
        from: usize,
        reach: &mut [f64],
        observer: &mut (impl Observer + ?Sized),
        work: &mut Work<'_>,
    ) -> Result<Followed> {
        let (mut chances, mut ends) = (memory::zeroed(from + 1)?, Vec::<TurnEnd>::new());
        chances[from] = 1.0;
        let rolls = self.play_out_noting(&mut chances, reach, observer, work)?;
        // Where each score that leaves this remainder was last found, which spares nearly every search.
        let mut last_found = [0; SCORES_REMEMBERED];
        for (open, &chance) in chances.iter().enumerate().filter(|&(_, &chance)| chance > 0.0) {
            let score = self.graph.score(open);
            let at = &mut last_found[score as usize % SCORES_REMEMBERED];
            if ends.get(*at).is_none_or(|end| end.score != score) {
                let found = ends.binary_search_by_key(&score, |end| end.score).unwrap_or_else(|free| {
                    ends.insert(free, TurnEnd { score, open: self.graph.tiles(open), chance: 0.0 });
                    free
                });
                *at = found;
            }
            ends[*at].chance += chance;
        }
        Ok(Followed { ends, ends_by_box: chances, rolls })
    }
}

/// How the turn of `strategy` ends from `position`, which is before a roll, if nobody else moves meanwhile.
pub(crate) fn turn_ends(
    graph: &Graph,
    strategy: &dyn Strategy,
    position: &Position,
    work: &mut Work<'_>,
) -> Result<Vec<TurnEnd>> {
    Plan::new(graph, strategy, position)?.turn_ends(graph.number(position.open()), &mut (), work)
}

/// Who wins a match of two that had one turn each, once the last of them, by `player`, has ended with `open`.
#[inline]
pub(crate) fn winners_by_boxes(graph: &Graph, flow: Flow, player: u8, open: usize, rivals_box: usize) -> Seats {
    let total_of = |seat| graph.score(if seat == player { open } else { rivals_box });
    flow.winners(Turn::FIRST.with_player(player).over(), open == SHUT, total_of)
}

/// Follows a strategy one roll at a time, in situations that change from roll to roll.
pub(crate) struct Follower<'a> {
    graph: &'a Graph,
    strategy: &'a dyn Strategy,
    /// By box, if the strategy looks at nothing else. It is then asked once about each.
    remembered: Vec<OnceLock<Branches>>,
}

struct Branches {
    moved: Vec<(usize, f64)>,
    blocked: f64,
}

impl<'a> Follower<'a> {
    pub fn new(graph: &'a Graph, strategy: &'a dyn Strategy) -> Self {
        let boxes = if strategy.sight() == Sight::OwnBox { graph.len() } else { 0 };
        Self { graph, strategy, remembered: (0..boxes).map(|_| OnceLock::new()).collect() }
    }

    /// Tells `moved` each box that one roll can lead to from `open`, with its chance, and returns that of a block.
    #[inline]
    pub fn step(
        &self,
        open: usize,
        situation: impl FnOnce() -> Position,
        mut moved: impl FnMut(usize, f64),
    ) -> Result<f64> {
        let Some(remembered) = self.remembered.get(open) else { return self.ask(open, &situation(), &mut moved) };
        let branches = match remembered.get() {
            Some(branches) => branches,
            None => {
                let mut moved = Vec::new();
                let blocked = self.ask(open, &situation(), &mut |next, chance| moved.push((next, chance)))?;
                remembered.get_or_init(|| Branches { moved, blocked })
            }
        };
        branches.moved.iter().for_each(|&(next, chance)| moved(next, chance));
        Ok(branches.blocked)
    }

    /// As [`step`](Self::step) in each of some situations, which `moved` is told by their place. The moves are then found
    /// once for all. It does nothing, and returns none, unless the dice are given and the strategy goes by costs.
    #[inline]
    pub fn step_in_each(
        &self,
        open: usize,
        situations: impl Iterator<Item = Position>,
        mut moved: impl FnMut(usize, usize, f64),
    ) -> Result<Option<f64>> {
        let (&[dice], true) = (self.graph.dice(open), self.remembered.is_empty()) else { return Ok(None) };
        let mut tables = Vec::with_capacity(situations.size_hint().0);
        for situation in situations {
            let Method::Cheapest(costs) = Method::of(self.strategy, &situation)? else { return Ok(None) };
            tables.push(costs);
        }
        let (readers, mut blocked): (Vec<_>, _) = (tables.iter().map(Costs::reader).collect(), 0.0);
        for (_, chance, moves) in self.graph.answered(open, dice, 1.0, &mut blocked, &mut Answered::new()) {
            let next_boxes: Vec<_> = moves.map(|it| it.after(open)).collect();
            for (place, cost) in readers.iter().enumerate() {
                let next =
                    if let [only] = next_boxes[..] { only } else { first_cheapest(next_boxes.iter().copied(), cost) };
                moved(place, next, chance);
            }
        }
        Ok(Some(blocked))
    }

    fn ask(&self, open: usize, situation: &Position, moved: &mut dyn FnMut(usize, f64)) -> Result<f64> {
        Plan::new(self.graph, self.strategy, situation)?.step(open, 1.0, &mut (), moved)
    }
}

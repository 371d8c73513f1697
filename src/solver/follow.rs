//! Following a known strategy forwards, with the probability of every way that it can go.

use crate::action::Action;
use crate::error::Result;
use crate::position::Position;
use crate::rules::Odds;
use crate::strategy::{Policy, Strategy};
use crate::tiles::Tiles;
use crate::work::Work;

/// One way that a roll and its answer can go.
pub(crate) struct Branch {
    pub probability: f64,
    /// The mover's box afterwards.
    pub open: Tiles,
    pub turn_ended: bool,
    pub next: Position,
}

/// Is told each decision on the way, with the probability of getting there.
pub(crate) type Watch<'a> = dyn FnMut(&Position, &Policy, f64) -> Result<()> + 'a;

#[derive(Clone, Copy)]
pub(crate) struct Follower<'a> {
    pub strategy: &'a dyn Strategy,
    pub odds: &'a Odds,
}

impl Follower<'_> {
    /// Visits every way from `position`, which is reached with probability `reach`, to just before the next roll.
    pub fn branches(
        self,
        position: &Position,
        reach: f64,
        watch: &mut Watch<'_>,
        visit: &mut dyn FnMut(Branch),
    ) -> Result<()> {
        let policy = position.ask(self.strategy)?;
        watch(position, &policy, reach)?;
        for &(action, share) in policy.actions() {
            match action {
                Action::Shut(tiles) => {
                    let (open, next) = (position.open().without(tiles), position.after_shut(tiles));
                    visit(Branch { probability: reach * share, open, turn_ended: open.is_empty(), next });
                }
                Action::Roll(dice) => {
                    for outcome in self.odds.of(dice) {
                        let (probability, next) =
                            (reach * share * outcome.probability, position.after_roll(outcome.faces));
                        match next.faces() {
                            Some(_) => self.branches(&next, probability, watch, visit)?,
                            None => visit(Branch { probability, open: position.open(), turn_ended: true, next }),
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// Each score that the mover's turn can end with, rising, with a box that has it and its probability.
    ///
    /// `start` is before a roll, and the rest of it stays as it is while the mover plays on.
    pub fn turn_ends(self, start: &Position, watch: &mut Watch<'_>, work: &mut Work<'_>) -> Result<Vec<TurnEnd>> {
        let all = start.open();
        let (mut reach, mut ends) = (vec![0.0; 1 << all.len()], Vec::<TurnEnd>::new());
        reach[all.index_in(all)] = 1.0;
        for index in (1..reach.len()).rev() {
            if reach[index] > 0.0 {
                self.branches(&start.with_open(all.subset(index)), reach[index], watch, &mut |branch| {
                    if !branch.turn_ended {
                        return reach[branch.open.index_in(all)] += branch.probability;
                    }
                    let (open, score) = (branch.open, start.rules().score_of(branch.open));
                    match ends.binary_search_by_key(&score, |end| end.score) {
                        Ok(at) => ends[at].probability += branch.probability,
                        Err(at) => ends.insert(at, TurnEnd { score, open, probability: branch.probability }),
                    }
                })?;
            }
            if index % 1024 == 1 {
                work.report(1.0 - (index - 1) as f64 / reach.len() as f64)?;
            }
        }
        Ok(ends)
    }

    /// As [`turn_ends`](Self::turn_ends), unwatched.
    pub fn plain_turn_ends(self, start: &Position) -> Result<Vec<TurnEnd>> {
        self.turn_ends(start, &mut unwatched, &mut Work::new())
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TurnEnd {
    pub score: u64,
    pub open: Tiles,
    pub probability: f64,
}

pub(crate) fn unwatched(_: &Position, _: &Policy, _: f64) -> Result<()> {
    Ok(())
}

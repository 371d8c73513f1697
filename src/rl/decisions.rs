//! The states in which an agent decides, one by one.

use super::task::Task;
use crate::bot::{Bot, Level};
use crate::error::Result;
use crate::flow::Pace;
use crate::format::Format;
use crate::forward::Branch;
use crate::graph::{SHUT, Stage};
use crate::plan::Plan;
use crate::position::Position;
use crate::standings::Standings;
use crate::work::Work;

impl Task {
    /// Visits each box that some play leads to, at each stage with a decision that the agent tells apart.
    pub(super) fn visit_stages(
        &self,
        work: &mut Work<'_>,
        visit: &mut dyn FnMut(usize, Stage) -> Result<()>,
    ) -> Result<()> {
        let (mut at, mut seen) = (SHUT, [false; 256]);
        self.follow_any_play(work, &mut |Branch { open, stage, .. }| {
            if std::mem::replace(&mut at, open) != open {
                seen.fill(false);
            }
            let is_first = !std::mem::replace(&mut seen[self.moments.number(stage)], true);
            let is_decision = stage != Stage::UNDECIDED || self.graph.dice(open).len() > 1;
            if is_first && is_decision { visit(open, stage) } else { Ok(()) }
        })
    }

    /// The easy bot gives every action a chance.
    fn follow_any_play(&self, work: &mut Work<'_>, watch: &mut dyn FnMut(Branch) -> Result<()>) -> Result<()> {
        let (easy, start) =
            (Bot::new(Level::Easy, *self.rules(), Format::SOLO)?, Position::start(*self.rules(), Format::SOLO));
        Plan::new(&self.graph, &easy, &start)?.turn_ends(self.graph.full(), watch, work).map(drop)
    }

    /// Visits one position for each state in which the agent decides: every box that play can lead to, with every lead
    /// that the turns so far allow or every such box of the other player.
    pub(super) fn visit_decisions(
        &self,
        work: &mut Work<'_>,
        visit: &mut dyn FnMut(&Position) -> Result<()>,
    ) -> Result<()> {
        let situations = self.situations()?;
        for (done, situation) in situations.iter().enumerate() {
            let [from, to] = [done, done + 1].map(|done| done as f64 / situations.len() as f64);
            work.stage(from, to, |work| {
                self.visit_stages(work, &mut |open, stage| visit(&situation.at(&self.graph, open, stage)))
            })?;
        }
        Ok(())
    }

    /// A position with the agent to roll, for each way that the rest of the game can stand.
    fn situations(&self) -> Result<Vec<Position>> {
        Ok(match self.format().flow().pace() {
            _ if self.format().players() == 1 => vec![self.start],
            Pace::WholeTurns => {
                let standings = &Standings::new(*self.rules(), self.format(), true);
                let turns = (0..standings.turns()).filter(|&turn| standings.mover(turn) == self.seat);
                turns
                    .flat_map(|turn| (0..standings.count(turn)).map(move |place| standings.position(turn, place)))
                    .collect()
            }
            Pace::RollByRoll => {
                let mut others = Vec::new();
                self.follow_any_play(&mut Work::new(), &mut |Branch { open, .. }| {
                    if others.last() != Some(&(open, true)) {
                        others.extend([(open, false), (open, true)]);
                    }
                    Ok(())
                })?;
                others.push((SHUT, true));
                others
                    .iter()
                    .map(|&(other, finished)| self.start.facing(self.seat, self.graph.tiles(other), finished))
                    .collect()
            }
        })
    }
}

//! The way back from an observation to a position, and so to any strategy's answer.

use super::task::Task;
use super::view::{MOST_RIVALS, Moment, Observation, Rivals, View, rivals_of};
use crate::error::{Result, refuse};
use crate::graph::{SHUT, Stage};
use crate::position::{Position, PositionBuilder};
use crate::strategy::Strategy;

impl Task {
    /// A position of which an agent observes this. A vector may be of any seat.
    ///
    /// What an observation leaves out is made up: the faces are the first with that total, the totals are the lowest
    /// with those leads, and in a game that is over it need not be right who moved last.
    ///
    /// # Errors
    /// If no agent can be shown this observation.
    pub fn to_position(&self, observation: Observation<'_>) -> Result<Position> {
        let view = self.read_any_seat(observation)?;
        if let Moment::Over(_) = self.moment(&view) { self.final_position(&view) } else { self.position(&view) }
    }

    /// The number of each action that `strategy` may take where an agent observes this, with its probability.
    ///
    /// # Errors
    /// As [`to_position`](Self::to_position) and [`Position::ask`].
    pub fn policy(&self, strategy: &dyn Strategy, observation: Observation<'_>) -> Result<Vec<(i64, f64)>> {
        let view = self.read_any_seat(observation)?;
        if let Moment::Over(_) = self.moment(&view) {
            return Ok(vec![(self.pass_action(), 1.0)]);
        }
        let policy = self.position(&view)?.ask(strategy)?;
        policy.actions().iter().map(|&(action, share)| Ok((self.to_number(action)?, share))).collect()
    }

    /// A position in which the agent is to move and observes `view`, which is not of a game that is over.
    pub(super) fn position(&self, view: &View) -> Result<Position> {
        let (graph, position) = (&self.graph, self.builder(view, view.seat, view.open, 0).build()?);
        position.check_not_over()?;
        if self.moment(view) == Moment::BeforeRoll {
            return Ok(position);
        }
        // The same total may be listed for one die and for all, and only one of them may be allowed.
        let mut outcomes = position.dice_options().iter().flat_map(|&dice| graph.odds().range(dice));
        match outcomes.find(|&outcome| self.moments.number(Stage::rolled(outcome)) == view.moment) {
            Some(outcome) if !graph.is_blocked(view.open, outcome) => {
                Ok(position.after_roll(graph.odds().all()[outcome].faces))
            }
            _ => refuse!(InvalidPosition, "no agent is asked to answer this roll with {:#} open", position.open()),
        }
    }

    /// Tries each seat as the last to move. If that is a rival whose box is not shown, it is shut or as good as can be.
    fn final_position(&self, view: &View) -> Result<Position> {
        let players = self.format().players();
        let with_last = |player, open| {
            let builder = self.builder(view, player, open, self.graph.score(open));
            let position = builder.finished(vec![true; players.into()]).build().ok()?;
            (self.view_from(view.seat, &position) == *view).then_some(position)
        };
        let mut ends = (0..players).rev().flat_map(|player| [(player, view.open), (player, SHUT)]);
        let shown = ends.find_map(|(player, open)| with_last(player, open));
        match shown.or_else(|| with_last(players - 1, self.best_last_box(view, players - 1)?)) {
            Some(position) => Ok(position),
            None => refuse!(InvalidPosition, "no game ends as this observation shows"),
        }
    }

    /// The lowest-scoring box, other than the shut one, with which the leads allow the last turn of `seat` to end.
    fn best_last_box(&self, view: &View, seat: u8) -> Option<usize> {
        let Rivals::Leads { round, leads } = view.rivals else { return None };
        let earlier_turns = u64::from(round - 1) * self.rules().worst_score();
        let least = (self.lowest_totals(view.seat, leads)[usize::from(seat)] as u64).saturating_sub(earlier_turns);
        let scored = (SHUT + 1..self.graph.len()).map(|open| (self.graph.score(open), open));
        scored.filter(|&(score, _)| score >= least).min().map(|(_, open)| open)
    }

    /// By seat: the lowest totals at which `seat` has these leads.
    fn lowest_totals(&self, seat: u8, leads: [i64; MOST_RIVALS]) -> Vec<i64> {
        let players = self.format().players();
        let mut totals = vec![-leads.into_iter().fold(0, i64::min); players.into()];
        rivals_of(seat, players).zip(leads).for_each(|(rival, lead)| totals[usize::from(rival)] += lead);
        totals
    }

    /// What `view` shows, with `player` to move. In whole turns, it has the box `open` and a total of `least` or more.
    fn builder(&self, view: &View, player: u8, open: usize, least: u64) -> PositionBuilder {
        let graph = &self.graph;
        let builder = Position::builder(*self.rules(), self.format()).player(player);
        match view.rivals {
            Rivals::None => builder.open(graph.tiles(open)),
            Rivals::Leads { round, leads } => {
                let totals = self.lowest_totals(view.seat, leads);
                let lacking = (least as i64 - totals[usize::from(player)]).max(0);
                builder.round(round).open(graph.tiles(open)).scores(totals.iter().map(|total| total + lacking))
            }
            Rivals::Box { open: other, finished } => {
                let is_rival = [0, 1].map(|seat| seat != view.seat);
                let boxes = is_rival.map(|it| graph.tiles(if it { other } else { view.open }));
                builder.boxes(boxes).finished(is_rival.map(|it| it && finished))
            }
        }
    }
}

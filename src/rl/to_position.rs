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
        let (graph, position) = (&self.graph, self.builder(view, false, view.seat, view.open, 0).build()?);
        position.check_not_over()?;
        if self.view_from(view.seat, &position).rivals != view.rivals {
            refuse!(InvalidPosition, "no totals have the leads that this observation shows");
        }
        if self.moment(view) == Moment::BeforeRoll {
            return Ok(position);
        }
        // The same total may be listed for one die and for all, and only one of them may be allowed.
        let mut outcomes = position.dice_options().iter().flat_map(|&dice| graph.odds().range(dice));
        match outcomes.find(|&outcome| self.moments.number(Stage::rolled(outcome)) == view.moment) {
            Some(outcome) if !graph.is_blocked(view.open, outcome) => {
                Ok(position.after_roll(graph.odds().all()[outcome].faces))
            }
            _ => refuse!(
                InvalidPosition,
                "no agent is asked to answer this roll with {:#} open",
                self.rules().named(position.open())
            ),
        }
    }

    /// Tries each seat as the last to move. If that is a rival whose box is not shown, it is shut or as good as can be.
    fn final_position(&self, view: &View) -> Result<Position> {
        let players = self.format().players();
        let with_last = |player, open| {
            [false, true].into_iter().find_map(|is_out| {
                let builder = self.builder(view, is_out, player, open, self.graph.score(open));
                let position = builder.finished(vec![true; players.into()]).build().ok()?;
                (self.view_from(view.seat, &position) == *view).then_some(position)
            })
        };
        let mut ends = (0..players).rev().flat_map(|player| [(player, view.open), (player, SHUT)]);
        let shown = ends.find_map(|(player, open)| with_last(player, open));
        match shown
            .or_else(|| (0..players).rev().find_map(|player| with_last(player, self.best_last_box(view, player)?)))
        {
            Some(position) => Ok(position),
            None => refuse!(InvalidPosition, "no game ends as this observation shows"),
        }
    }

    /// The lowest-scoring box, other than the shut one, with which the leads allow the last turn of `seat` to end.
    fn best_last_box(&self, view: &View, seat: u8) -> Option<usize> {
        let Rivals::Leads { round, leads, total, .. } = view.rivals else { return None };
        let earlier_turns = self.format().flow().highest_in_play(round - 1, self.rules().worst_score());
        let least =
            (self.lowest_totals(view.seat, leads, total)[usize::from(seat)] as u64).saturating_sub(earlier_turns);
        let scored = (SHUT + 1..self.graph.len()).map(|open| (self.graph.score(open), open));
        scored.filter(|&(score, _)| score >= least).min().map(|(_, open)| open)
    }

    /// By seat: the lowest totals at which `seat` has these leads, and at least its `own`.
    fn lowest_totals(&self, seat: u8, leads: [i64; MOST_RIVALS], own: u64) -> Vec<i64> {
        let players = self.format().players();
        let mut totals = vec![leads.into_iter().map(|lead| -lead).fold(own as i64, i64::max); players.into()];
        rivals_of(seat, players).zip(leads).for_each(|(rival, lead)| totals[usize::from(rival)] += lead);
        totals
    }

    /// What `view` shows, with `player` to move. In whole turns, it has the box `open` and a total of `least` or more,
    /// and the agent `is_out` of a knockout or not.
    fn builder(&self, view: &View, is_out: bool, player: u8, open: usize, least: u64) -> PositionBuilder {
        let (graph, players) = (&self.graph, self.format().players());
        let builder = Position::builder(*self.rules(), self.format()).player(player);
        // By seat: its place among the rivals, or none for the agent's own.
        let places = (0..players).map(|seat| rivals_of(view.seat, players).position(|rival| rival == seat));
        match view.rivals {
            Rivals::None => builder.open(graph.tiles(open)),
            Rivals::Leads { round, leads, total, out } => {
                let totals = self.lowest_totals(view.seat, leads, total);
                let lacking = (least as i64 - totals[usize::from(player)]).max(0);
                let builder = builder.knocked_out(places.map(|place| place.map_or(is_out, |at| out >> at & 1 == 1)));
                builder.round(round).open(graph.tiles(open)).scores(totals.iter().map(|total| total + lacking))
            }
            Rivals::Boxes { opens, finished } => {
                let boxes = places.clone().map(|place| graph.tiles(place.map_or(view.open, |at| opens[at] as usize)));
                builder.boxes(boxes).finished(places.map(|place| place.is_some_and(|at| finished >> at & 1 == 1)))
            }
        }
    }
}

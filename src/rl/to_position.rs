//! The way back from an observation to a position, and so to any strategy's answer.

use super::observation::{Observation, Observed, Shown};
use super::task::Task;
use crate::base::error::{Result, refuse};
use crate::game::position::{Position, PositionBuilder};
use crate::model::SHUT;
use crate::model::phase::PhaseNumber;
use crate::policy::strategy::Strategy;

impl Task {
    /// A position of which an agent observes this. A vector may be of any seat.
    ///
    /// What an observation leaves out is made up: the faces are the first with that total, the totals are the lowest
    /// with those leads, and in a game that is over it need not be right who moved last.
    ///
    /// # Errors
    /// If no agent can be shown this observation.
    pub fn to_position(&self, observation: Observation<'_>) -> Result<Position> {
        let observed = self.read_any_seat(observation)?;
        if self.layout.is_over(&observed) { self.final_position(&observed) } else { self.position(&observed) }
    }

    /// The number of each action that `strategy` may take where an agent observes this, with its probability.
    ///
    /// # Errors
    /// As [`to_position`](Self::to_position) and [`Position::ask`].
    pub fn policy(&self, strategy: &dyn Strategy, observation: Observation<'_>) -> Result<Vec<(i64, f64)>> {
        let observed = self.read_any_seat(observation)?;
        if self.layout.is_over(&observed) {
            return Ok(vec![(self.pass_action(), 1.0)]);
        }
        let policy = self.position(&observed)?.ask(strategy)?;
        policy.actions().iter().map(|&(action, chance)| Ok((self.to_number(action)?, chance))).collect()
    }

    /// A position in which the agent is to move and has `observed` this, which is not of a game that is over.
    pub(super) fn position(&self, observed: &Observed) -> Result<Position> {
        let (model, position) = (&self.model, self.builder(observed, false, observed.seat, observed.open, 0).build()?);
        position.check_not_over()?;
        let before_roll = Observed { phase: self.layout.place_of(PhaseNumber::BEFORE_ROLL), ..*observed };
        if self.observe_position(observed.seat, &position)? != before_roll {
            refuse!(InvalidPosition, "no totals have the leads that this observation shows");
        }
        if *observed == before_roll {
            return Ok(position);
        }
        // The same total may be listed for one die and for all, and only one of them may be allowed.
        let shown = model.decisions(observed.open).find(|&phase| self.layout.place_of(phase) == observed.phase);
        match shown.and_then(PhaseNumber::outcome) {
            Some(outcome) => Ok(position.after_roll(model.odds().all()[outcome].faces)),
            None => refuse!(
                InvalidPosition,
                "no agent is asked to answer this roll with {:#} open",
                self.rules().named(position.open())
            ),
        }
    }

    /// Tries each seat as the last to move. If that is a rival whose box is not shown, it is shut or as good as can be.
    fn final_position(&self, observed: &Observed) -> Result<Position> {
        let players = self.format().players();
        let with_last = |player, open| {
            [false, true].into_iter().find_map(|is_out| {
                let builder = self.builder(observed, is_out, player, open, self.model.score(open));
                let position = builder.finished(vec![true; players.into()]).build().ok()?;
                (self.observe_position(observed.seat, &position) == Ok(*observed)).then_some(position)
            })
        };
        let mut ends = (0..players).rev().flat_map(|player| [(player, observed.open), (player, SHUT)]);
        let made_up = || (0..players).rev().find_map(|player| with_last(player, self.best_last_box(observed, player)?));
        match ends.find_map(|(player, open)| with_last(player, open)).or_else(made_up) {
            Some(position) => Ok(position),
            None => refuse!(InvalidPosition, "no game ends as this observation shows"),
        }
    }

    /// The lowest-scoring box, other than the shut one, with which the leads allow the last turn of `seat` to end.
    fn best_last_box(&self, observed: &Observed, seat: u8) -> Option<usize> {
        let totals = (Shown::of(self.format()).rounds > 0).then(|| self.lowest_totals(observed))?;
        let first = self.format().first_totals()[usize::from(seat)];
        let earlier_turns =
            self.format().highest_in_play(first, self.round_with(observed, &totals) - 1, self.rules().worst_score());
        let least = (totals[usize::from(seat)] as u64).saturating_sub(earlier_turns);
        let scored = (SHUT + 1..self.model.box_count()).map(|open| (self.model.score(open), open));
        scored.filter(|&(score, _)| score >= least).min().map(|(_, open)| open)
    }

    /// By seat: the lowest totals that have the leads which were observed.
    fn lowest_totals(&self, observed: &Observed) -> Vec<i64> {
        let first = |seat: u8| self.format().first_totals()[usize::from(seat)] as i64;
        let by_rivals =
            self.format().rivals_of(observed.seat).zip(observed.rivals).map(|(rival, lead)| first(rival) - lead);
        let own = by_rivals.fold(first(observed.seat).max(observed.total as i64), i64::max);
        let mut totals = vec![own; self.format().players().into()];
        self.format()
            .rivals_of(observed.seat)
            .zip(observed.rivals)
            .for_each(|(rival, lead)| totals[usize::from(rival)] += lead);
        totals
    }

    /// The round that was observed or, where that tells only the first seat, one that is late enough for the `totals`.
    fn round_with(&self, observed: &Observed, totals: &[i64]) -> u32 {
        let highest = totals.iter().copied().fold(0, i64::max) as u64;
        self.format().round_with_room_for(observed.round + 1, highest, self.rules().worst_score())
    }

    /// What was `observed`, with `player` to move. In whole turns, it has the box `open` and has scored `least` or more,
    /// and the agent `is_out` of a knockout or not.
    fn builder(&self, observed: &Observed, is_out: bool, player: u8, open: usize, least: u64) -> PositionBuilder {
        let (model, format) = (&self.model, self.format());
        let builder = Position::builder(*self.rules(), format).player(player);
        // By seat: its place among the rivals, or none for the agent's own.
        let places = (0..format.players()).map(|seat| format.rivals_of(observed.seat).position(|rival| rival == seat));
        let is_skipped = |at: usize| observed.skipped >> at & 1 == 1;
        if Shown::of(format).boxes {
            let boxes =
                places.clone().map(|place| model.tiles(place.map_or(observed.open, |at| observed.rivals[at] as usize)));
            return builder.boxes(boxes).finished(places.map(|place| place.is_some_and(is_skipped)));
        }
        let mut totals = self.lowest_totals(observed);
        let least = least + format.first_totals()[usize::from(player)];
        let lacking = (least as i64 - totals[usize::from(player)]).max(0);
        totals.iter_mut().for_each(|total| *total += lacking);
        let builder = builder.knocked_out(places.map(|place| place.map_or(is_out, is_skipped)));
        builder.round(self.round_with(observed, &totals)).open(model.tiles(open)).scores(totals)
    }
}

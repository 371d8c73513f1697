//! What an agent observes, and the way back to a position.

use super::task::Task;
use crate::dice::Faces;
use crate::error::{Result, refuse};
use crate::format::{Format, FormatKind};
use crate::position::Position;
use crate::rules::MoveRule;
use crate::tiles::Tiles;

/// What an agent was shown, in either form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Observation<'a> {
    /// As from [`Task::index`].
    Index(i64),
    /// As from [`Task::vector`].
    Vector(&'a [i8]),
}

/// All that bears on an agent's future rewards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct View {
    pub open: Tiles,
    pub moment: Moment,
    pub other: Tiles,
    pub other_finished: bool,
    pub round: u8,
    /// By how many points the agent is ahead of each other seat, starting with the next.
    pub leads: [i64; Format::MAX_PLAYERS as usize - 1],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Moment {
    BeforeRoll,
    /// The place of the outcome in the task's odds. Under `sum`, the last with that total.
    Rolled(usize),
    /// With the agent's result.
    Over(i8),
}

impl Task {
    /// What the agent observes of `position`. It sees a roll only if that is its own to answer.
    pub(super) fn view(&self, position: &Position) -> Result<View> {
        self.check(position)?;
        let mut view = View { open: position.box_of(self.seat), round: position.round(), ..self.blank() };
        view.moment = match position.faces() {
            _ if position.is_over() => Moment::Over(self.result(position)),
            Some(faces) if position.player() == self.seat => self.rolled(faces),
            _ => Moment::BeforeRoll,
        };
        if self.format().kind() == FormatKind::Duel {
            (view.other, view.other_finished) =
                (position.box_of(1 - self.seat), position.turns_ended(1 - self.seat) > 0);
        }
        let score = |seat: u8| position.scores()[usize::from(seat)] as i64;
        view.leads.iter_mut().zip(self.rivals()).for_each(|(lead, seat)| *lead = score(seat) - score(self.seat));
        Ok(view)
    }

    pub(super) fn read(&self, observation: Observation<'_>) -> Result<View> {
        match observation {
            Observation::Index(state) => self.view_of_index(state),
            Observation::Vector(vector) => self.view_of_vector(vector),
        }
    }

    /// A position in which the agent is to move and observes `view`, which is not of a game that is over.
    pub(super) fn position(&self, view: &View) -> Result<Position> {
        let mut position = Position::builder(*self.rules(), self.format()).player(self.seat).round(view.round);
        position = if self.format().kind() == FormatKind::Duel {
            let mine = |seat| seat == self.seat;
            let boxes = [0, 1].map(|seat| if mine(seat) { view.open } else { view.other });
            position.boxes(boxes).finished([0, 1].map(|seat| !mine(seat) && view.other_finished))
        } else {
            let own = -view.leads.iter().copied().fold(0, i64::min);
            let mut scores = vec![own; self.format().players().into()];
            self.rivals().zip(view.leads).for_each(|(seat, lead)| scores[usize::from(seat)] += lead);
            position.open(view.open).scores(scores)
        };
        let position = position.build()?;
        position.check_not_over()?;
        let Moment::Rolled(place) = view.moment else { return Ok(position) };
        // The same total may be listed for one die and for all, and only one of them may be allowed.
        let rolls = position.dice_options().iter().flat_map(|&dice| self.odds.of(dice));
        let roll = rolls.map(|it| it.faces).find(|&faces| self.rolled(faces) == Moment::Rolled(place));
        match roll.map(|faces| position.after_roll(faces)) {
            Some(rolled) if rolled.faces().is_some() => Ok(rolled),
            _ => refuse!(InvalidPosition, "no agent is asked to answer this roll with {:#} open", view.open),
        }
    }

    pub(super) fn blank(&self) -> View {
        let (open, other) = (Tiles::NONE, Tiles::NONE);
        View { open, moment: Moment::BeforeRoll, other, other_finished: false, round: 1, leads: [0; _] }
    }

    pub(super) fn rolled(&self, faces: Faces) -> Moment {
        Moment::Rolled(match self.rules().moves() {
            MoveRule::Sum => self.place_of_total(faces.total()),
            MoveRule::FaceOrSum => self.odds.place(faces),
        })
    }

    pub(super) fn place_of_total(&self, total: u8) -> usize {
        self.odds.all().iter().rposition(|outcome| outcome.total == total).unwrap_or_default()
    }

    /// The seats whose totals the agent observes.
    pub(super) fn rivals(&self) -> impl ExactSizeIterator<Item = u8> + use<> {
        let (seat, players) = (self.seat, self.format().players());
        (1..if self.format().kind() == FormatKind::Rounds { players } else { 1 })
            .map(move |ahead| (seat + ahead) % players)
    }

    pub(super) fn longest_lead(&self) -> u64 {
        u64::from(self.format().count()) * self.rules().worst_score()
    }
}

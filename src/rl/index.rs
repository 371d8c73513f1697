//! An observation as one number.

use super::task::Task;
use super::view::{Moment, Observation, View};
use crate::error::{Result, refuse};
use crate::format::FormatKind;
use crate::position::Position;
use crate::rules::MoveRule;

impl Task {
    /// How many state indices there are, some of them unused.
    ///
    /// # Errors
    /// [`TooLarge`](crate::ErrorCode::TooLarge) if they do not fit in 63 bits.
    pub fn num_states(&self) -> Result<u64> {
        match self.digits(&self.blank()).try_fold(1i64, |count, (_, base)| count.checked_mul(base as i64)) {
            Some(count) => Ok(count as u64),
            None => refuse!(TooLarge, "this game has more than 2^63 states, too many to number; observe vectors"),
        }
    }

    /// What the agent observes of `position`, as a state index.
    ///
    /// # Errors
    /// As [`num_states`](Self::num_states) and [`vector`](Self::vector).
    pub fn index(&self, position: &Position) -> Result<i64> {
        self.num_states()?;
        self.view(position).map(|view| self.index_of(&view))
    }

    /// An observation of either kind, as a state index.
    ///
    /// # Errors
    /// As [`num_states`](Self::num_states) and [`to_vector`](Self::to_vector).
    pub fn to_index(&self, observation: Observation<'_>) -> Result<i64> {
        self.num_states()?;
        self.read(observation).map(|view| self.index_of(&view))
    }

    /// It means nothing if [`num_states`](Self::num_states) refuses.
    pub(super) fn index_of(&self, view: &View) -> i64 {
        self.digits(view).rev().fold(0, |state: u64, (digit, base)| state.wrapping_mul(base).wrapping_add(digit)) as i64
    }

    pub(super) fn view_of_index(&self, state: i64) -> Result<View> {
        let count = self.num_states()?;
        if !(0..count as i64).contains(&state) {
            refuse!(InvalidArgument, "a state must be from 0 to {}, not {state}", count - 1);
        }
        let (mut rest, mut view, all) = (state as u64, self.blank(), self.rules().tiles());
        let mut digits = self.digits(&view).map(|(_, base)| {
            let digit = rest % base;
            rest /= base;
            digit as usize
        });
        let mut next = || digits.next().unwrap_or_default();
        let moment = next();
        view.moment = self.moment(moment);
        if self.moment_number(view.moment) != moment {
            refuse!(InvalidArgument, "state {state} is not in use, since no roll has the total {moment}");
        }
        (view.open, view.other, view.other_finished) = (all.subset(next()), all.subset(next()), next() == 1);
        view.round = next() as u8 + 1;
        view.leads
            .iter_mut()
            .take(self.rivals().len())
            .for_each(|lead| *lead = next() as i64 - self.longest_lead() as i64);
        Ok(view)
    }

    /// How many rolls the states tell apart: every total up to the highest, or every outcome.
    fn roll_count(&self) -> usize {
        match self.rules().moves() {
            MoveRule::Sum => usize::from(self.rules().dice() * self.rules().sides()),
            MoveRule::FaceOrSum => self.odds.all().len(),
        }
    }

    pub(super) fn moment_count(&self) -> usize {
        self.roll_count() + if self.format().players() == 1 { 2 } else { 4 }
    }

    /// Before the roll, then each roll, then over: drawn or alone, won, lost.
    pub(super) fn moment_number(&self, moment: Moment) -> usize {
        match (moment, self.rules().moves()) {
            (Moment::BeforeRoll, _) => 0,
            (Moment::Rolled(place), MoveRule::Sum) => self.odds.all()[place].total.into(),
            (Moment::Rolled(place), MoveRule::FaceOrSum) => place + 1,
            (Moment::Over(result), _) => self.roll_count() + 1 + result.rem_euclid(3) as usize,
        }
    }

    pub(super) fn moment(&self, number: usize) -> Moment {
        match (number.checked_sub(self.roll_count() + 1), self.rules().moves()) {
            _ if number == 0 => Moment::BeforeRoll,
            (Some(result), _) => Moment::Over([0, 1, -1][result]),
            (None, MoveRule::Sum) => Moment::Rolled(self.place_of_total(number as u8)),
            (None, MoveRule::FaceOrSum) => Moment::Rolled(number - 1),
        }
    }

    /// The digits of a state number with their bases, the lowest first.
    fn digits(&self, view: &View) -> impl DoubleEndedIterator<Item = (u64, u64)> + use<> {
        let (all, boxes, longest) = (self.rules().tiles(), self.rules().box_count() as u64, self.longest_lead());
        let duel = self.format().kind() == FormatKind::Duel;
        let fixed = [
            (self.moment_number(view.moment) as u64, self.moment_count() as u64),
            (view.open.index_in(all) as u64, boxes),
            (view.other.index_in(all) as u64, if duel { boxes } else { 1 }),
            (view.other_finished.into(), if duel { 2 } else { 1 }),
            (u64::from(view.round) - 1, self.format().count().into()),
        ];
        let leads = view.leads.into_iter().take(self.rivals().len());
        fixed.into_iter().chain(leads.map(move |lead| (longest.wrapping_add_signed(lead), 2 * longest + 1)))
    }
}

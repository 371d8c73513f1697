//! An observation as one number. Its digits are, from the lowest: the moment, the agent's box, and the rivals'.

use super::task::Task;
use super::view::{Observation, Rivals, View};
use crate::error::{Result, refuse};
use crate::flow::Flow;
use crate::position::Position;

impl Task {
    /// How many state indices there are, some of them unused.
    ///
    /// # Errors
    /// [`TooLarge`](crate::ErrorCode::TooLarge) if they do not fit in 63 bits.
    pub fn num_states(&self) -> Result<u64> {
        let boxes = self.graph.len() as u64;
        let of_rivals = match self.format().flow() {
            Flow::Solo => Some(1),
            Flow::Rounds(rounds) => {
                let others = [self.format().flow().rounds().into(), self.total_count(), self.out_count()];
                let leads = self.lead_count().checked_pow(u32::from(rounds.players) - 1);
                leads.and_then(|leads| others.into_iter().try_fold(leads, u64::checked_mul))
            }
            Flow::Duel { players } => (2 * boxes).checked_pow(u32::from(players) - 1),
        };
        match of_rivals.and_then(|count| count.checked_mul(boxes * self.moments.all.len() as u64)) {
            Some(count) if i64::try_from(count).is_ok() => Ok(count),
            _ => refuse!(TooLarge, "this game has more than 2^63 states, too many to number; observe vectors"),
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
    #[inline(always)]
    pub(super) fn index_of(&self, view: &View) -> i64 {
        let append = |higher: u64, base: u64, digit: u64| higher.wrapping_mul(base).wrapping_add(digit);
        let (boxes, rivals) = (self.graph.len() as u64, usize::from(self.format().players()) - 1);
        let of_rivals = match view.rivals {
            Rivals::None => 0,
            Rivals::Leads { round, leads, total, out } => {
                let (longest, highest) = (self.longest_lead(), append(out.into(), self.total_count(), total));
                let with_lead = |higher, &lead| append(higher, 2 * longest + 1, longest.wrapping_add_signed(lead));
                append(
                    leads[..rivals].iter().rfold(highest, with_lead),
                    self.format().flow().rounds().into(),
                    u64::from(round) - 1,
                )
            }
            Rivals::Boxes { opens, finished } => (0..rivals)
                .rfold(0, |higher, at| append(append(higher, 2, (finished >> at & 1).into()), boxes, opens[at].into())),
        };
        append(append(of_rivals, boxes, view.open as u64), self.moments.all.len() as u64, view.moment as u64) as i64
    }

    pub(super) fn view_of_index(&self, state: i64) -> Result<View> {
        let count = self.num_states()?;
        if !(0..count as i64).contains(&state) {
            refuse!(InvalidArgument, "a state must be from 0 to {}, not {state}", count - 1);
        }
        let (mut rest, boxes) = (state as u64, self.graph.len() as u64);
        let mut next = |base: u64| {
            let digit = rest % base;
            rest /= base;
            digit
        };
        let (moment, open) = (next(self.moments.all.len() as u64) as usize, next(boxes) as usize);
        if self.moments.all[moment].is_none() {
            refuse!(InvalidArgument, "state {state} is not in use, since no roll has the total {moment}");
        }
        let rivals = match self.format().flow() {
            Flow::Solo => Rivals::None,
            Flow::Rounds(rounds) => {
                let (round, mut leads) = (next(self.format().flow().rounds().into()) as u8 + 1, [0; _]);
                leads[..usize::from(rounds.players) - 1]
                    .fill_with(|| next(self.lead_count()) as i64 - self.longest_lead() as i64);
                Rivals::Leads { round, leads, total: next(self.total_count()), out: next(self.out_count()) as u8 }
            }
            Flow::Duel { players } => {
                let (mut opens, mut finished) = ([0; _], 0);
                for (at, open) in opens.iter_mut().enumerate().take(usize::from(players) - 1) {
                    *open = next(boxes) as u32;
                    finished |= (next(2) as u8) << at;
                }
                Rivals::Boxes { opens, finished }
            }
        };
        Ok(View { seat: self.seat, open, moment, rivals })
    }

    /// How many totals of its own an agent tells apart.
    fn total_count(&self) -> u64 {
        self.format().limit().map_or(1, |_| self.longest_lead() + 1)
    }

    /// How many sets of rivals can be knocked out.
    fn out_count(&self) -> u64 {
        if self.format().knockout() { 1 << (self.format().players() - 1) } else { 1 }
    }

    /// How many different leads there are.
    fn lead_count(&self) -> u64 {
        2 * self.longest_lead() + 1
    }
}

//! An observation as one number, in mixed bases.

use super::observation::{Observation, Observed, Shown};
use super::task::Task;
use crate::base::error::{Result, refuse};
use crate::game::position::Position;

impl Task {
    /// How many state indices there are, some of them unused.
    ///
    /// # Errors
    /// [`TooLarge`](crate::ErrorCode::TooLarge) if they do not fit in 63 bits.
    pub fn num_states(&self) -> Result<u64> {
        let mut count = Some(1i64);
        self.write_digits(&Observed::default(), |base, _| count = count.and_then(|it| it.checked_mul(base as i64)));
        match count {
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
        self.observe_position(self.seat, position).map(|observed| self.index_of(&observed))
    }

    /// An observation of either kind, as a state index.
    ///
    /// # Errors
    /// As [`num_states`](Self::num_states) and [`to_vector`](Self::to_vector).
    pub fn to_index(&self, observation: Observation<'_>) -> Result<i64> {
        self.num_states()?;
        self.read(observation).map(|observed| self.index_of(&observed))
    }

    /// It means nothing if [`num_states`](Self::num_states) refuses.
    #[inline]
    pub(super) fn index_of(&self, observed: &Observed) -> i64 {
        let (mut index, mut weight) = (0u64, 1u64);
        self.write_digits(observed, |base, digit| {
            index = index.wrapping_add(weight.wrapping_mul(digit));
            weight = weight.wrapping_mul(base);
        });
        index as i64
    }

    /// Gives `put` each digit with its base, the lowest first.
    #[inline]
    fn write_digits(&self, observed: &Observed, mut put: impl FnMut(u64, u64)) {
        let (layout, shown, boxes) = (&self.layout, Shown::of(self.format()), self.model.box_count() as u64);
        put(layout.phases.len() as u64, observed.phase as u64);
        put(boxes, observed.open as u64);
        if shown.rounds > 0 {
            put(shown.rounds.into(), observed.round.into());
        }
        for (at, &rival) in observed.rivals[..shown.rivals].iter().enumerate() {
            if shown.boxes {
                put(boxes, rival as u64);
                put(2, (observed.skipped >> at & 1).into());
            } else {
                put(2 * layout.highest_total + 1, layout.highest_total.wrapping_add_signed(rival));
            }
        }
        if shown.own_total {
            put(layout.highest_total + 1, observed.total);
        }
        if shown.knocked_out {
            put(1 << shown.rivals, observed.skipped.into());
        }
    }

    /// The inverse of [`index_of`](Self::index_of).
    pub(super) fn read_index(&self, index: i64) -> Result<Observed> {
        let (layout, shown) = (&self.layout, Shown::of(self.format()));
        let (boxes, count) = (self.model.box_count() as u64, self.num_states()?);
        if !(0..count as i64).contains(&index) {
            refuse!(InvalidArgument, "a state must be from 0 to {}, not {index}", count - 1);
        }
        let mut rest = index as u64;
        let mut take = |base: u64| {
            let digit = rest % base;
            rest /= base;
            digit
        };
        let (phase, open) = (take(layout.phases.len() as u64) as usize, take(boxes) as usize);
        if layout.phases[phase].is_none() {
            refuse!(InvalidArgument, "state {index} is not in use, since no roll has the total {phase}");
        }
        let round = take(shown.rounds.max(1).into()) as u32;
        let mut observed = Observed { seat: self.seat, open, phase, round, ..Observed::default() };
        for (at, rival) in observed.rivals[..shown.rivals].iter_mut().enumerate() {
            if shown.boxes {
                *rival = take(boxes) as i64;
                observed.skipped |= (take(2) as u8) << at;
            } else {
                *rival = take(2 * layout.highest_total + 1) as i64 - layout.highest_total as i64;
            }
        }
        if shown.own_total {
            observed.total = take(layout.highest_total + 1);
        }
        if shown.knocked_out {
            observed.skipped = take(1 << shown.rivals) as u8;
        }
        Ok(observed)
    }
}

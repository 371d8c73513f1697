//! Which totals at the start of a turn are alike, at the pace of whole turns, and how many that leaves.

use super::{Flow, Turn};
use crate::format::Format;

const SEATS: usize = Format::MAX_PLAYERS as usize;

/// By seat.
pub(crate) type Totals = [u64; SEATS];

/// For each real seat, the seat that takes its place in the standing that stands for this one.
pub(crate) type Seating = [u8; SEATS];
const AS_SEATED: Seating = [0, 1, 2, 3, 4, 5, 6, 7];

/// How much of the totals the players tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Detail {
    /// What bears on the result. Of those who have played the last round, that is the best total and how many have it.
    Result,
    /// Every lead or, with a limit, every total.
    Leads,
    Totals,
}

impl Flow {
    /// Replaces `totals` by one fixed choice among all from which the game goes on alike, and tells how that reseats.
    #[inline(always)]
    pub fn make_alike(self, detail: Detail, turn: Turn, totals: &mut Totals) -> Seating {
        let (options, out) = (self.options(), self.knocked_out(turn));
        let is_last_round = turn.round() == self.rounds();
        let in_play = || (0..options.players).filter(move |&seat| !out.contains(seat)).map(usize::from);
        if detail == Detail::Totals || (detail == Detail::Leads && options.limit.is_some()) {
            return AS_SEATED;
        }
        let mut seating = AS_SEATED;
        if detail == Detail::Result && options.players > 2 {
            out.iter().for_each(|seat| totals[usize::from(seat)] = 0);
            if is_last_round {
                seating = self.rank_finished(turn, totals);
            }
        }
        if options.limit.is_none() || is_last_round {
            let lowest = in_play().map(|seat| totals[seat % SEATS]).fold(u64::MAX, u64::min);
            in_play().for_each(|seat| totals[seat % SEATS] -= lowest);
        }
        seating
    }

    /// Whether [`make_alike`](Self::make_alike) may let one seat stand for another.
    pub fn reseats(self, detail: Detail) -> bool {
        detail == Detail::Result && self.players() > 2
    }

    /// Of the seats that have played the last round, those with the best total come first, and the rest are just behind.
    fn rank_finished(self, turn: Turn, totals: &mut Totals) -> Seating {
        let (mut finished, mut count, mut best) = (AS_SEATED, 0, u64::MAX);
        for seat in (0..self.players()).filter(|&seat| self.has_played(turn, seat)) {
            (finished[count], count, best) = (seat, count + 1, best.min(totals[usize::from(seat)]));
        }
        let (finished, mut seating) = (&finished[..count], AS_SEATED);
        let leaders = finished.iter().filter(|&&seat| totals[usize::from(seat)] == best).count();
        let mut next_places = [0, leaders];
        for &seat in finished {
            let place = &mut next_places[usize::from(totals[usize::from(seat)] != best)];
            (seating[usize::from(seat)], *place) = (finished[*place], *place + 1);
        }
        (0..).zip(finished).for_each(|(place, &seat)| totals[usize::from(seat)] = best + u64::from(place >= leaders));
        seating
    }

    /// How many different standings a turn can start from, at most. `sums` tells how many different totals so many turns
    /// can add up to, if they are too sparse to count every number; no turn scores more than `worst`.
    pub fn count_alike(self, detail: Detail, turn: Turn, worst: u64, sums: Option<&dyn Fn(u8) -> f64>) -> f64 {
        let (options, is_last_round) = (self.options(), turn.round() == self.rounds());
        let totals_of = |seat| {
            let (turns, has_played) = (self.turns_ended(turn, seat), self.has_played(turn, seat));
            let highest =
                if has_played { self.highest_total(turns, worst) } else { self.highest_in_play(turns, worst) };
            let if_out = match detail {
                _ if !options.knockout || options.players == 2 || turn.round() == 1 || seat == turn.player => 0.0,
                Detail::Result => 1.0,
                Detail::Leads | Detail::Totals => worst as f64,
            };
            if_out + sums.map_or(f64::INFINITY, |sums| sums(turns)).min(highest as f64 + 1.0)
        };
        let (mut all, mut without_lowest, mut finished) = (1.0, 1.0, (0.0, 1.0));
        for seat in 0..options.players {
            match detail == Detail::Result && is_last_round && self.has_played(turn, seat) {
                true => finished = (finished.0 + 1.0, totals_of(seat)),
                false => (all, without_lowest) = (all * totals_of(seat), without_lowest * (totals_of(seat) - 1.0)),
            }
        }
        let (count, best) = finished;
        if count > 0.0 {
            (all, without_lowest) = (all * best, without_lowest * (best - 1.0));
        }
        let by_lead = detail < Detail::Totals && sums.is_none() && options.limit.is_none();
        f64::max(count, 1.0) * if by_lead { all - without_lowest } else { all }
    }
}

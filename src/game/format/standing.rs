//! Standings: whose turn starts, and with what totals, at the pace of whole turns.
//!
//! Many totals lead to the same play. With no limit, 30 to 36 is as 0 to 6. One of them is stored for all.

use std::hash::{Hash, Hasher};

use super::Format;
use super::turn::{MOST_SEATS, Seats, Totals, Turn};

/// The start of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Standing {
    pub turn: Turn,
    pub totals: Totals,
}

impl Standing {
    pub const FIRST: Self = Self { turn: Turn::FIRST, totals: [0; _] };
}

/// Solvers look standings up in their inner loop, so the totals are folded into one word first.
impl Hash for Standing {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Turn { round, player, skipped, .. } = self.turn;
        state.write_u64(u64::from(round) << 16 | u64::from(player) << 8 | u64::from(skipped.0));
        state.write_u64(self.totals.iter().rfold(0, |folded: u64, total| folded.rotate_left(11) ^ total));
    }
}

/// Standings that differ only in who holds which total are stored once. This maps each real seat to its stored seat.
pub(crate) type Seating = [u8; MOST_SEATS];
const AS_SEATED: Seating = [0, 1, 2, 3, 4, 5, 6, 7];

/// How much of the totals the players tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// What bears on the result. Of those who have played the last round, that is the best total and how many have it.
    Result,
    /// Every lead or, with a limit, every total.
    Leads,
    /// Every total.
    Totals,
}

impl Format {
    /// How many rounds play tells apart. With no count, rounds differ only in the seat that starts them.
    #[inline]
    pub(crate) fn distinct_rounds(self) -> u32 {
        self.count().unwrap_or(if self.rotate() { self.players() } else { 1 }).into()
    }

    /// The first round that play does not tell from this one.
    #[inline]
    pub(crate) fn first_like_round(self, round: u32) -> u32 {
        if self.count().is_some() { round } else { (round - 1) % self.distinct_rounds() + 1 }
    }

    /// A round like this one that is late enough for turns of at most `worst` to have added up to `total`.
    pub(crate) fn round_with_room_for(self, round: u32, total: u64, worst: u64) -> u32 {
        if self.count().is_some() {
            return round;
        }
        let rounds_lacking = (total.div_ceil(worst) + 1).saturating_sub(round.into());
        round.saturating_add(rounds_lacking.next_multiple_of(self.distinct_rounds().into()) as u32)
    }

    /// Replaces a standing by the one that is stored for it, and tells how that changes the seats.
    #[inline]
    pub(crate) fn store_as(self, detail: Detail, Standing { turn, totals }: &mut Standing) -> Seating {
        turn.round = self.first_like_round(turn.round);
        if detail == Detail::Totals || (detail == Detail::Leads && self.limit().is_some()) {
            return AS_SEATED;
        }
        let (out, is_last_round, mut seating) = (self.knocked_out(*turn), self.is_last_round(turn.round), AS_SEATED);
        if detail == Detail::Result && self.players() > 2 {
            out.iter().for_each(|seat| totals[usize::from(seat)] = 0);
            if is_last_round {
                seating = self.rank_finished(*turn, totals);
            }
        }
        // Where the limit cannot matter any more, only the leads do.
        if self.limit().is_none() || is_last_round {
            let in_play = (0..self.players()).filter(|&seat| !out.contains(seat)).map(usize::from);
            let lowest = in_play.clone().map(|seat| totals[seat]).fold(u64::MAX, u64::min);
            in_play.for_each(|seat| totals[seat] -= lowest);
        }
        seating
    }

    /// Reseats those who have played the last round, so that all with the best total come first. The others have lost
    /// already, and get a total one point worse: 20, 12, 31, 12 is stored as 12, 12, 13, 13.
    fn rank_finished(self, turn: Turn, totals: &mut Totals) -> Seating {
        let (real_totals, mut seating) = (*totals, AS_SEATED);
        let finished = (0..self.players()).filter(|&seat| self.has_played(turn, seat)).map(usize::from);
        let Some(best) = finished.clone().map(|seat| real_totals[seat]).min() else { return seating };
        let leaders = finished.clone().filter(|&seat| real_totals[seat] == best);
        let losers = finished.clone().filter(|&seat| real_totals[seat] != best);
        for (real, stored) in leaders.chain(losers).zip(finished) {
            seating[real] = stored as u8;
            totals[stored] = best + u64::from(real_totals[real] != best);
        }
        seating
    }

    /// How many standings the turns of the `movers` can start from at most, if a turn has one of these rising `scores`.
    pub(crate) fn count_standings(self, detail: Detail, movers: Seats, scores: &[u64]) -> f64 {
        let turns = (1..=self.distinct_rounds()).flat_map(|round| movers.iter().map(move |seat| (round, seat)));
        let (worst, unit) =
            (scores[scores.len() - 1], scores.iter().fold(0, |unit, score| num_integer::gcd(unit, *score)));
        // A total is a multiple of the unit, and also a choice of one score for each turn. Either bounds their number.
        let multiples = |highest: u64, _| (highest / unit + 1) as f64;
        let choices = |highest, turns: u32| match self.count() {
            Some(_) => (1..=turns).map(|it| (scores.len() - 1) as f64 / f64::from(it) + 1.0).product::<f64>().round(),
            None => multiples(highest, turns),
        };
        let of_turn = |(round, seat)| {
            let turn = Turn::new(seat, round, Seats::NONE);
            let (all, with_a_zero) = self.count_totals(detail, turn, worst, &multiples);
            let goes_by_leads = detail < Detail::Totals && self.limit().is_none();
            self.count_totals(detail, turn, worst, &choices).0.min(if goes_by_leads { with_a_zero } else { all })
        };
        turns.map(of_turn).sum()
    }

    /// In how many ways the seats can have totals at the start of `turn`, and in how many of those some total is 0.
    /// `sums` tells how many different totals there are, up to the highest after so many turns.
    fn count_totals(self, detail: Detail, turn: Turn, worst: u64, sums: &dyn Fn(u64, u32) -> f64) -> (f64, f64) {
        let is_first_round = self.count().is_some() && turn.round == 1;
        let totals_of = |seat| {
            let turns = if self.count().is_some() { self.turns_ended(turn, seat) } else { u32::MAX };
            // A handicap shifts a seat's totals, and does not make them more.
            let highest = match self.has_played(turn, seat) {
                true => self.highest_total(0, turns, worst),
                false => self.highest_in_play(0, turns, worst),
            };
            let may_be_out = self.knockout() && self.players() > 2 && !is_first_round && seat != turn.player;
            let totals_if_out = if detail == Detail::Result { 1.0 } else { worst as f64 };
            sums(highest, turns) + if may_be_out { totals_if_out } else { 0.0 }
        };
        // Those who have played the last round count as one seat, with a number of them who share its total.
        let is_ranked =
            |&seat: &u8| detail == Detail::Result && self.is_last_round(turn.round) && self.has_played(turn, seat);
        let (ranked, others): (Vec<u8>, Vec<u8>) = (0..self.players()).partition(is_ranked);
        let counts = others.iter().chain(ranked.last()).map(|&seat| totals_of(seat));
        let (all, without_zero): (f64, f64) = (counts.clone().product(), counts.map(|count| count - 1.0).product());
        // With handicaps, the best total of those seats is one of any of them.
        let leaders = ranked.len().max(1).pow(if self.handicap().is_empty() { 1 } else { 2 }) as f64;
        (leaders * all, leaders * (all - without_zero))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stored(format: Format, turn: Turn, totals: &[u64]) -> (Standing, Seating) {
        let mut standing = Standing { turn, totals: std::array::from_fn(|seat| *totals.get(seat).unwrap_or(&0)) };
        let seating = format.store_as(Detail::Result, &mut standing);
        (standing, seating)
    }

    #[test]
    fn in_the_last_round_the_leaders_come_first_and_the_others_just_behind() {
        let format = Format::rounds(2, 5, false).unwrap();
        let (standing, seating) = stored(format, Turn::new(4, 2, Seats::NONE), &[20, 12, 31, 12, 3]);
        assert_eq!((&standing.totals[..5], &seating[..5]), (&[9, 9, 10, 10, 0][..], &[2, 0, 3, 1, 4][..]));
    }

    #[test]
    fn with_no_count_a_standing_keeps_its_totals_and_of_its_round_only_the_first_seat() {
        let format = Format::ROUNDS.to_builder().players(3).limit(Some(50)).rotate(true).build().unwrap();
        let (standing, _) = stored(format, Turn::new(1, 302, Seats::NONE), &[20, 12, 31]);
        assert_eq!((standing.turn.round, &standing.totals[..3]), (2, &[20, 12, 31][..]));
        assert_eq!(format.round_with_room_for(2, 31, 9), 5);
    }
}

//! The order of play in rounds.

use std::hint::select_unpredictable;

use super::{Seats, Turn, round_the_table};
pub(crate) use crate::format::Options as Rounds;

impl Rounds {
    /// One round, with nothing but the number of players.
    #[inline(always)]
    pub(super) const fn single(players: u8) -> Self {
        Self { count: Some(1), players, shut_wins: false, ..Self::USUAL }
    }

    /// For two players and with no further options, so that the compiler knows them.
    #[inline(always)]
    pub const fn usual_for_two(self) -> Self {
        Self { count: self.count, shut_wins: self.shut_wins, ..Self::USUAL }
    }

    #[inline(always)]
    pub(super) const fn most_rounds(self) -> u8 {
        if let Some(count) = self.count { count } else { crate::format::Format::MAX_ROUNDS }
    }

    /// The seat that starts a round, if they rotate.
    #[inline(always)]
    const fn first_seat(self, round: u8) -> u8 {
        (round - 1) % self.players
    }

    /// The seat that has this place, from 0, in the order of a round.
    #[inline(always)]
    pub(super) const fn seat_in_round(self, round: u8, place: u8) -> u8 {
        if self.rotate { round_the_table(self.first_seat(round) + place, self.players) } else { place }
    }

    /// The inverse of [`seat_in_round`](Self::seat_in_round).
    #[inline(always)]
    pub(super) const fn place_in_round(self, round: u8, seat: u8) -> u8 {
        if self.rotate { round_the_table(self.players - self.first_seat(round) + seat, self.players) } else { seat }
    }

    #[inline(always)]
    pub(super) fn has_played(self, turn: Turn, seat: u8) -> bool {
        let turns_ended = self.place_in_round(turn.round(), turn.player) + u8::from(turn.is_over());
        (self.place_in_round(turn.round(), seat) < turns_ended) & !(self.knockout & turn.skipped.contains(seat))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn after_turn(self, turn: Turn, total_of: impl Fn(u8) -> u64) -> Turn {
        let (round, place) = (turn.round(), self.place_in_round(turn.round(), turn.player) + 1);
        if self.limit.is_none() {
            let round_ends = place == self.players;
            let (round, place) = (round + u8::from(round_ends), if round_ends { 0 } else { place });
            let next = Turn::new(self.seat_in_round(round, place), round, turn.skipped);
            return select_unpredictable(round > self.most_rounds(), turn.over(), next);
        }
        if let Some(next) = self.first_from(round, place, turn.skipped) {
            return next;
        }
        if round == self.most_rounds() {
            return turn.over();
        }
        let at_limit = self.at_limit(turn, total_of);
        self.first_from(round + 1, 0, at_limit).filter(|_| !self.ends_with(at_limit)).unwrap_or(turn.over())
    }

    /// The seats that are knocked out or have reached the limit.
    #[inline(always)]
    pub(crate) fn at_limit(self, turn: Turn, total_of: impl Fn(u8) -> u64) -> Seats {
        let has_reached = |&seat: &u8| self.limit.is_some_and(|limit| Self::reaches(total_of(seat), limit));
        (0..self.players).filter(has_reached).fold(turn.skipped, Seats::with)
    }

    /// Whether a round that leaves these seats at the limit is the last.
    #[inline(always)]
    pub(crate) fn ends_with(self, at_limit: Seats) -> bool {
        if self.knockout { u32::from(self.players) - at_limit.len() < 2 } else { at_limit != Seats::NONE }
    }

    #[inline(always)]
    pub(crate) fn reaches(total: u64, limit: u32) -> bool {
        total >= limit.into()
    }

    /// The first turn of a round, from this place on, whose seat is not `out`.
    #[inline(always)]
    fn first_from(self, round: u8, place: u8, out: Seats) -> Option<Turn> {
        let mut seats = (place..self.players).map(|place| self.seat_in_round(round, place));
        seats.find(|&seat| !out.contains(seat)).map(|seat| Turn::new(seat, round, out))
    }
}

//! Who moves next, when the game ends and who wins. A solo game is one round for one player.

use std::hint::select_unpredictable;

use super::table::Options;
use super::turn::{MOST_SEATS, Seats, Totals, Turn};
use super::{Format, FormatKind};
use crate::base::error::{Result, refuse};
use crate::game::rules::Rules;

/// When the dice change hands. Code outside the format picks its method by this, and never by the kind of format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pace {
    /// Once a turn has ended. One box is in play, and the next turn starts from a full one.
    WholeTurns,
    /// After every roll. Each seat has a box in play, and keeps it when its turn ends.
    RollByRoll,
}

impl Format {
    /// Runs a hot loop, which is compiled once for any format and once for each usual one, with its options as constants.
    /// That doubles the speed of an environment. The closure must be `inline(always)`, as must the steps that it takes.
    #[inline(always)]
    pub(crate) fn specialise<T>(self, run: impl FnOnce(Self) -> T) -> T {
        let Options { count, shut_wins, .. } = self.options;
        let rounds_for_two =
            Self { options: Options { count: Some(count.unwrap_or(0)), shut_wins, ..Options::USUAL }, ..Self::ROUNDS };
        match self {
            _ if self == Self::SOLO => run(Self::SOLO),
            _ if self == Self::DUEL => run(Self::DUEL),
            _ if self == rounds_for_two => run(rounds_for_two),
            _ => run(self),
        }
    }

    #[inline]
    pub(crate) const fn pace(self) -> Pace {
        match self.kind {
            FormatKind::Solo | FormatKind::Rounds => Pace::WholeTurns,
            FormatKind::Duel => Pace::RollByRoll,
        }
    }

    #[inline]
    pub(crate) const fn seats(self) -> Seats {
        Seats(u8::MAX >> (MOST_SEATS as u8 - self.players()))
    }

    /// The other seats, going round the table from the one after `seat`.
    #[inline]
    pub(crate) fn rivals_of(self, seat: u8) -> impl Iterator<Item = u8> + Clone {
        (1..self.players()).map(move |ahead| self.seat_after(seat, ahead))
    }

    /// Whether rounds are counted and their scores added up. Elsewhere the boxes tell all.
    pub(crate) const fn keeps_totals(self) -> bool {
        matches!(self.kind, FormatKind::Rounds)
    }

    /// Who rolls after a move that leaves tiles open.
    #[inline]
    pub(crate) fn after_move(self, turn: Turn) -> Turn {
        match self.pace() {
            Pace::WholeTurns => turn,
            Pace::RollByRoll => Turn { player: self.next_with_dice(turn), ..turn },
        }
    }

    /// Who rolls once the mover's turn has ended, with its box `shut` or not. The `totals` take in that turn.
    #[inline(always)]
    pub(crate) fn after_turn(self, turn: Turn, shut: bool, totals: &Totals) -> Turn {
        match self.pace() {
            Pace::WholeTurns => {
                let next =
                    if self.limit().is_some() { self.next_to_limit(turn, totals) } else { self.next_by_count(turn) };
                select_unpredictable(self.wins_at_once(shut), turn.over(), next)
            }
            Pace::RollByRoll => {
                let player = self.next_with_dice(turn);
                Turn { player, skipped: turn.skipped.with(turn.player), is_over: player == turn.player, ..turn }
            }
        }
    }

    /// The seats that win a game which ended with the mover's box `shut` or not. A single player wins nothing.
    /// [`Seats::share_of`] tells what that pays to each seat.
    #[inline(always)]
    pub(crate) fn winners(self, turn: Turn, shut: bool, totals: &Totals) -> Seats {
        if !turn.is_over || self.players() == 1 {
            return Seats::NONE;
        }
        let out = self.knocked_out(turn);
        let total_of = |seat: u8| if out.contains(seat) { u64::MAX } else { totals[usize::from(seat)] };
        let lowest = (0..self.players()).map(total_of).fold(u64::MAX, u64::min);
        let with_lowest = (0..self.players()).map(|seat| u8::from(total_of(seat) == lowest) << seat).sum();
        select_unpredictable(self.wins_at_once(shut), Seats::only(turn.player), Seats(with_lowest))
    }

    /// The seats that have dropped out, and so cannot win.
    #[inline]
    pub(crate) const fn knocked_out(self, turn: Turn) -> Seats {
        if self.knockout() { turn.skipped } else { Seats::NONE }
    }

    /// Whether `seat` has ended a turn in this round.
    pub(crate) fn has_played(self, turn: Turn, seat: u8) -> bool {
        match self.pace() {
            Pace::WholeTurns => {
                let turns_ended = self.place_in_round(turn.round, turn.player) + u8::from(turn.is_over);
                self.place_in_round(turn.round, seat) < turns_ended && !turn.skipped.contains(seat)
            }
            Pace::RollByRoll => turn.skipped.contains(seat),
        }
    }

    /// How many turns of `seat` have ended; at most, if it is knocked out.
    pub(crate) fn turns_ended(self, turn: Turn, seat: u8) -> u32 {
        turn.round - 1 + u32::from(self.has_played(turn, seat))
    }

    /// Whether the count allows no round after this one.
    pub(crate) fn is_last_round(self, round: u32) -> bool {
        self.count().is_some_and(|count| round == u32::from(count))
    }

    /// The highest total with which a seat can start a round, from its `first` total and after so many `turns` that score
    /// at most `worst` each.
    pub(crate) fn highest_in_play(self, first: u64, turns: u32, worst: u64) -> u64 {
        worst
            .saturating_mul(turns.into())
            .saturating_add(first)
            .min(self.limit().map_or(u64::MAX, |limit| u64::from(limit) - 1))
    }

    /// The highest total that a seat can have after so many `turns`.
    pub(crate) fn highest_total(self, first: u64, turns: u32, worst: u64) -> u64 {
        turns.checked_sub(1).map_or(first, |earlier| self.highest_in_play(first, earlier, worst) + worst)
    }

    /// The highest number that a round can have.
    #[inline]
    pub(crate) fn most_rounds(self) -> u32 {
        self.count().map_or(u32::MAX, u32::from)
    }

    /// The seats that are knocked out or have reached the limit.
    pub(crate) fn at_limit(self, turn: Turn, totals: &Totals) -> Seats {
        let Some(limit) = self.limit() else { return Seats::NONE };
        (0..self.players()).filter(|&seat| totals[usize::from(seat)] >= limit.into()).fold(turn.skipped, Seats::with)
    }

    /// Whether a round that leaves these seats at the limit is the last.
    pub(crate) fn ends_with(self, at_limit: Seats) -> bool {
        if self.knockout() { u32::from(self.players()) - at_limit.len() < 2 } else { at_limit != Seats::NONE }
    }

    /// Whether a round in which all score 0 leaves the game as it was, and so could come again and again.
    pub(crate) fn may_repeat_a_round(self) -> bool {
        self.count().is_none() && !self.wins_at_once(true)
    }

    /// Refuses rules under which a game in this format need never end.
    pub(crate) fn check_ends(self, rules: &Rules) -> Result<()> {
        if self.may_repeat_a_round() && rules.can_surely_shut() {
            refuse!(
                InvalidFormat, because OptionConflict("limit"),
                "under these rules a player can always shut the box, so a game to a limit need never end; give a count of rounds"
            );
        }
        Ok(())
    }

    /// Where in the order of a round, counted from 0, `seat` has its turn.
    #[inline]
    pub(crate) fn place_in_round(self, round: u32, seat: u8) -> u8 {
        self.seat_after(seat, self.players() - self.first_seat(round))
    }

    /// The inverse of [`place_in_round`](Self::place_in_round).
    #[inline]
    pub(super) fn seat_in_round(self, round: u32, place: u8) -> u8 {
        self.seat_after(self.first_seat(round), place)
    }

    #[inline]
    fn first_seat(self, round: u32) -> u8 {
        if self.rotate() { ((round - 1) % u32::from(self.players())) as u8 } else { 0 }
    }

    /// The seat that is up to a whole table `ahead` of another. For one or two players the compiler makes the most of
    /// the mask.
    #[inline]
    const fn seat_after(self, seat: u8, ahead: u8) -> u8 {
        let (sum, players) = (seat + ahead, self.players());
        match players.is_power_of_two() {
            true => sum & (players - 1),
            false if sum < players => sum,
            false => sum - players,
        }
    }

    #[inline]
    const fn wins_at_once(self, shut: bool) -> bool {
        shut & self.shut_wins() & (self.players() > 1)
    }

    /// The first seat after the mover that is not skipped, going round the table and back to the mover.
    #[inline]
    fn next_with_dice(self, turn: Turn) -> u8 {
        let in_play = u32::from(self.seats().without(turn.skipped).with(turn.player).0);
        let twice_round = in_play | in_play << self.players();
        self.seat_after(turn.player, (twice_round >> (turn.player + 1)).trailing_zeros() as u8 + 1)
    }

    /// The turn after this one, where nobody drops out and only the count ends the game.
    #[inline(always)]
    fn next_by_count(self, turn: Turn) -> Turn {
        let place = self.place_in_round(turn.round, turn.player) + 1;
        let round_ends = place == self.players();
        let round = turn.round + u32::from(round_ends);
        let next = Turn::new(self.seat_in_round(round, if round_ends { 0 } else { place }), round, Seats::NONE);
        select_unpredictable(round > self.most_rounds(), turn.over(), next)
    }

    fn next_to_limit(self, turn: Turn, totals: &Totals) -> Turn {
        let later_in_round =
            self.first_turn_from(turn.round, self.place_in_round(turn.round, turn.player) + 1, turn.skipped);
        if later_in_round.is_some() || self.is_last_round(turn.round) {
            return later_in_round.unwrap_or(turn.over());
        }
        let at_limit = self.at_limit(turn, totals);
        let next_round = self.first_turn_from(turn.round.saturating_add(1), 0, at_limit);
        next_round.filter(|_| !self.ends_with(at_limit)).unwrap_or(turn.over())
    }

    /// The first turn of a round, from this place on, whose seat is not `out`.
    fn first_turn_from(self, round: u32, place: u8, out: Seats) -> Option<Turn> {
        let mut seats = (place..self.players()).map(|place| self.seat_in_round(round, place));
        seats.find(|&seat| !out.contains(seat)).map(|seat| Turn::new(seat, round, out))
    }
}

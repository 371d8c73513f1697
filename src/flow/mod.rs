//! Who moves next, when the game ends, who wins and which standings are alike. Nothing else knows one format from
//! another, apart from their serialisation and the layouts of observations.

mod alike;
mod rounds;
mod turn;

use std::hint::select_unpredictable;

pub(crate) use alike::{Detail, Seating, Totals};
pub(crate) use rounds::Rounds;
pub(crate) use turn::{Seats, Turn, round_the_table};

/// A format with its options. Every match on it lists all variants, so the compiler finds each place for a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
// With a tag of its own, the compiler can tell the variant of a value that it has just made.
#[repr(u8)]
pub(crate) enum Flow {
    Solo,
    Rounds(Rounds),
    Duel { players: u8 },
}

/// When the dice change hands. Solvers and the runner pick their method by this, and not by the format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pace {
    /// Once a turn has ended. One box is in play, and the next turn starts from a full one.
    WholeTurns,
    /// After every roll. Each seat has a box in play, and keeps it when its turn ends.
    RollByRoll,
}

/// Compiles a hot loop once for each kind of flow, and once more for the usual matches of two, so that each copy has the
/// rules of its own flow alone. WebAssembly, where size counts for more, has one copy.
macro_rules! for_each_flow {
    ($flow:ident => $loop:expr) => {
        match $flow {
            $flow if cfg!(target_family = "wasm") => $loop,
            Flow::Solo => {
                let $flow = Flow::Solo;
                $loop
            }
            Flow::Rounds(rounds) if rounds == rounds.usual_for_two() => {
                let $flow = Flow::Rounds(rounds.usual_for_two());
                $loop
            }
            Flow::Rounds(rounds) => {
                let $flow = Flow::Rounds(rounds);
                $loop
            }
            Flow::Duel { players: 2 } => {
                let $flow = Flow::Duel { players: 2 };
                $loop
            }
            Flow::Duel { players } => {
                let $flow = Flow::Duel { players };
                $loop
            }
        }
    };
}
pub(crate) use for_each_flow;

impl Flow {
    /// Its options, as those of rounds. The other flows are one round each.
    #[inline(always)]
    pub const fn options(self) -> Rounds {
        match self {
            Self::Solo => Rounds::single(1),
            Self::Rounds(rounds) => rounds,
            Self::Duel { players } => Rounds::single(players),
        }
    }

    #[inline(always)]
    pub const fn players(self) -> u8 {
        self.options().players
    }

    #[inline(always)]
    pub const fn seats(self) -> Seats {
        Seats(u8::MAX >> (8 - self.players()))
    }

    /// How many turns each player has, at most.
    #[inline(always)]
    pub const fn rounds(self) -> u8 {
        self.options().most_rounds()
    }

    #[inline(always)]
    pub const fn shut_wins(self) -> bool {
        self.options().shut_wins
    }

    #[inline(always)]
    pub const fn pace(self) -> Pace {
        match self {
            Self::Solo | Self::Rounds(_) => Pace::WholeTurns,
            Self::Duel { .. } => Pace::RollByRoll,
        }
    }

    /// Whether rounds are counted and their scores added up. Elsewhere the boxes tell all.
    pub const fn keeps_totals(self) -> bool {
        match self {
            Self::Rounds(_) => true,
            Self::Solo | Self::Duel { .. } => false,
        }
    }

    /// A flow at the pace of whole turns that has the same results, if no player looks at another.
    pub const fn in_whole_turns(self) -> Self {
        match self {
            Self::Solo | Self::Rounds(_) => self,
            Self::Duel { .. } => Self::Rounds(self.options()),
        }
    }

    /// The same turn with the next seat to move, whether or not the dice would stop there.
    #[inline(always)]
    pub const fn in_seat_after(self, turn: Turn) -> Turn {
        turn.with_player(round_the_table(turn.player + 1, self.players()))
    }

    /// Who rolls after a move that leaves tiles open.
    #[inline(always)]
    pub fn after_move(self, turn: Turn) -> Turn {
        match self {
            Self::Solo | Self::Rounds(_) => turn,
            Self::Duel { players } => turn.with_player(turn.next_seat(players)),
        }
    }

    /// Who rolls once the mover's turn has ended, with its box `shut` or not. The totals take in that turn.
    #[inline(always)]
    pub fn after_turn(self, turn: Turn, shut: bool, total_of: impl Fn(u8) -> u64) -> Turn {
        match self {
            Self::Solo => turn.over(),
            Self::Rounds(rounds) => {
                select_unpredictable(self.wins_at_once(shut), turn.over(), rounds.after_turn(turn, total_of))
            }
            Self::Duel { players } => {
                let player = turn.next_seat(players);
                turn.with_player(player).with_skipped(turn.skipped.with(turn.player)).over_if(player == turn.player)
            }
        }
    }

    /// Whether the dice may pass over a seat. If not, the turns of every game come in the same order.
    #[inline(always)]
    pub const fn passes_over_seats(self) -> bool {
        match self {
            Self::Solo => false,
            Self::Rounds(rounds) => rounds.knockout,
            Self::Duel { .. } => true,
        }
    }

    /// The seats that have dropped out, and so cannot win.
    #[inline(always)]
    pub const fn knocked_out(self, turn: Turn) -> Seats {
        if self.options().knockout { turn.skipped } else { Seats::NONE }
    }

    /// The seats that win a game which ended with the mover's box `shut` or not. A single player wins nothing.
    #[inline(always)]
    pub fn winners(self, turn: Turn, shut: bool, total_of: impl Fn(u8) -> u64) -> Seats {
        if !turn.is_over() || self.players() == 1 {
            return Seats::NONE;
        }
        let out = self.knocked_out(turn);
        let total_of = |seat| if out.contains(seat) { u64::MAX } else { total_of(seat) };
        let (mut lowest, mut with_lowest) = (total_of(0), Seats::only(0));
        for seat in 1..self.players() {
            let total = total_of(seat);
            let earlier = select_unpredictable(total < lowest, Seats::NONE, with_lowest);
            (with_lowest, lowest) =
                (select_unpredictable(total <= lowest, earlier.with(seat), earlier), lowest.min(total));
        }
        select_unpredictable(self.wins_at_once(shut), Seats::only(turn.player), with_lowest)
    }

    #[inline(always)]
    fn wins_at_once(self, shut: bool) -> bool {
        shut & self.shut_wins() & (self.players() > 1)
    }

    /// Whether `seat` has ended a turn in this round.
    #[inline(always)]
    pub fn has_played(self, turn: Turn, seat: u8) -> bool {
        match self {
            Self::Solo => turn.is_over(),
            Self::Rounds(rounds) => rounds.has_played(turn, seat),
            Self::Duel { .. } => turn.skipped.contains(seat),
        }
    }

    /// How many turns of `seat` have ended; at most, if it is knocked out.
    #[inline(always)]
    pub fn turns_ended(self, turn: Turn, seat: u8) -> u8 {
        turn.round() - 1 + u8::from(self.has_played(turn, seat))
    }

    /// The highest total that a seat can have at the start of a round, after so many `turns` with at most `worst` each.
    pub fn highest_in_play(self, turns: u8, worst: u64) -> u64 {
        (u64::from(turns) * worst).min(self.options().limit.map_or(u64::MAX, |limit| u64::from(limit) - 1))
    }

    /// The highest total that a seat can have after so many `turns`.
    pub fn highest_total(self, turns: u8, worst: u64) -> u64 {
        turns.checked_sub(1).map_or(0, |earlier| self.highest_in_play(earlier, worst) + worst)
    }

    /// At the pace of whole turns, how many can come before this one.
    #[inline(always)]
    pub fn turn_number(self, turn: Turn) -> usize {
        let place = self.options().place_in_round(turn.round(), turn.player);
        usize::from(turn.round() - 1) * usize::from(self.players()) + usize::from(place)
    }

    /// At the pace of whole turns: so many turns later, the same totals lead to the same, until the last round is near.
    pub const fn period(self) -> usize {
        let players = self.players() as usize;
        if self.options().rotate { players * players } else { players }
    }

    /// The inverse of [`turn_number`](Self::turn_number).
    #[inline(always)]
    pub fn nth_turn(self, number: usize) -> Turn {
        let players = usize::from(self.players());
        let round = (number / players) as u8 + 1;
        Turn::new(self.options().seat_in_round(round, (number % players) as u8), round, Seats::NONE)
    }
}

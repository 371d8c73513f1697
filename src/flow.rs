//! Who moves next, when the game ends, who wins and which standings are alike. Nothing else knows one format from
//! another, apart from their serialisation and the layouts of observations.

use std::fmt;
use std::hint::select_unpredictable;

use crate::tiles::Tiles;

/// A format with its options. Every match on it lists all variants, so the compiler finds each place for a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
// With a tag of its own, the compiler can tell the variant of a value that it has just made.
#[repr(u8)]
pub(crate) enum Flow {
    Solo,
    Rounds { count: u8, players: u8, shut_wins: bool },
    Duel,
}

/// When the dice change hands. Solvers and the runner pick their method by this, and not by the format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pace {
    /// Once a turn has ended. One box is in play, and the next turn starts from a full one.
    WholeTurns,
    /// After every roll. Each seat has a box in play, and keeps it when its turn ends.
    RollByRoll,
}

/// A set of seats: bit n stands for seat n.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub(crate) struct Seats(pub u8);

impl Seats {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u8::MAX);

    #[inline(always)]
    pub const fn only(seat: u8) -> Self {
        Self(1 << (seat % 8))
    }

    #[inline(always)]
    pub const fn contains(self, seat: u8) -> bool {
        self.0 & Self::only(seat).0 != 0
    }

    #[inline(always)]
    pub const fn with(self, seat: u8) -> Self {
        Self(self.0 | Self::only(seat).0)
    }

    #[inline(always)]
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline(always)]
    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// The part of a win by these seats that goes to `seat`: among k winners, 1/k.
    #[inline(always)]
    pub fn share_of(self, seat: u8) -> f64 {
        f64::from(self.contains(seat)) / f64::from(self.len())
    }

    pub fn iter(self) -> impl Iterator<Item = u8> {
        (0..8).filter(move |&seat| self.contains(seat))
    }
}

/// Whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub(crate) struct Turn {
    /// The seat to move or, once the game is over, the one that moved last.
    pub player: u8,
    pub round: u8,
    /// The seats that the dice pass over. Once the game is over, that is [`Seats::ALL`].
    pub skipped: Seats,
}

impl Turn {
    pub const FIRST: Self = Self { player: 0, round: 1, skipped: Seats::NONE };

    #[inline(always)]
    pub const fn is_over(self) -> bool {
        self.skipped.0 == Seats::ALL.0
    }

    #[inline(always)]
    pub const fn over(self) -> Self {
        Self { skipped: Seats::ALL, ..self }
    }

    /// The first seat after the mover that is not skipped, going round the table; the mover again if there is none.
    #[inline(always)]
    fn next_seat(self, players: u8) -> u8 {
        let ahead = |steps| (self.player + steps) % players;
        (1..players)
            .rev()
            .map(ahead)
            .fold(self.player, |later, seat| select_unpredictable(self.skipped.contains(seat), later, seat))
    }
}

/// Compiles a hot loop once for each kind of flow, and once more for two players in rounds, so that each copy has the
/// rules of its own flow alone. WebAssembly, where size counts for more, has one copy.
macro_rules! for_each_flow {
    ($flow:ident => $loop:expr) => {
        match $flow {
            $flow if cfg!(target_family = "wasm") => $loop,
            Flow::Solo => {
                let $flow = Flow::Solo;
                $loop
            }
            Flow::Rounds { count, players: 2, shut_wins } => {
                let $flow = Flow::Rounds { count, players: 2, shut_wins };
                $loop
            }
            Flow::Rounds { count, players, shut_wins } => {
                let $flow = Flow::Rounds { count, players, shut_wins };
                $loop
            }
            Flow::Duel => {
                let $flow = Flow::Duel;
                $loop
            }
        }
    };
}
pub(crate) use for_each_flow;

impl Flow {
    #[inline(always)]
    pub const fn players(self) -> u8 {
        match self {
            Self::Solo => 1,
            Self::Rounds { players, .. } => players,
            Self::Duel => 2,
        }
    }

    #[inline(always)]
    pub const fn seats(self) -> Seats {
        Seats(u8::MAX >> (8 - self.players()))
    }

    /// How many turns each player has.
    #[inline(always)]
    pub const fn rounds(self) -> u8 {
        match self {
            Self::Solo | Self::Duel => 1,
            Self::Rounds { count, .. } => count,
        }
    }

    #[inline(always)]
    pub const fn shut_wins(self) -> bool {
        match self {
            Self::Solo | Self::Duel => false,
            Self::Rounds { shut_wins, .. } => shut_wins,
        }
    }

    #[inline(always)]
    pub const fn pace(self) -> Pace {
        match self {
            Self::Solo | Self::Rounds { .. } => Pace::WholeTurns,
            Self::Duel => Pace::RollByRoll,
        }
    }

    /// The same turn with the next seat to move, whether or not the dice would stop there.
    #[inline(always)]
    pub const fn in_seat_after(self, turn: Turn) -> Turn {
        Turn { player: (turn.player + 1) % self.players(), ..turn }
    }

    /// Who rolls after a move that leaves tiles open.
    #[inline(always)]
    pub fn after_move(self, turn: Turn) -> Turn {
        match self {
            Self::Solo | Self::Rounds { .. } => turn,
            Self::Duel => Turn { player: turn.next_seat(self.players()), ..turn },
        }
    }

    /// Who rolls once the mover's turn has ended, with its box `shut` or not.
    #[inline(always)]
    pub fn after_turn(self, turn: Turn, shut: bool) -> Turn {
        match self {
            Self::Solo => turn.over(),
            Self::Rounds { count, players, .. } => {
                let round_ends = turn.player + 1 == players;
                let player = if round_ends { 0 } else { turn.player + 1 };
                let next = Turn { player, round: turn.round + u8::from(round_ends), ..turn };
                select_unpredictable(self.wins_at_once(shut) | (next.round > count), turn.over(), next)
            }
            Self::Duel => {
                let player = turn.next_seat(self.players());
                let skipped = select_unpredictable(player == turn.player, Seats::ALL, turn.skipped.with(turn.player));
                Turn { player, skipped, ..turn }
            }
        }
    }

    /// The seats that win a game which ended with the mover's box `shut` or not. A single player wins nothing.
    #[inline(always)]
    pub fn winners(self, turn: Turn, shut: bool, total_of: impl Fn(u8) -> u64) -> Seats {
        if !turn.is_over() || self.players() == 1 {
            return Seats::NONE;
        }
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

    /// How many turns of `seat` have ended.
    #[inline(always)]
    pub fn turns_ended(self, turn: Turn, seat: u8) -> u8 {
        let in_this_round = match self {
            Self::Solo | Self::Duel => turn.skipped.contains(seat),
            Self::Rounds { .. } => seat < turn.player + u8::from(turn.is_over()),
        };
        turn.round - 1 + u8::from(in_this_round)
    }

    /// At the pace of whole turns, how many came before this one.
    #[inline(always)]
    pub fn turn_number(self, turn: Turn) -> usize {
        usize::from(turn.round - 1) * usize::from(self.players()) + usize::from(turn.player)
    }

    /// The inverse of [`turn_number`](Self::turn_number).
    #[inline(always)]
    pub fn nth_turn(self, number: usize) -> Turn {
        let players = usize::from(self.players());
        Turn { player: (number % players) as u8, round: (number / players) as u8 + 1, skipped: Seats::NONE }
    }

    /// The totals that stand for all from which the game goes on alike: only the leads matter, so the lowest is 0.
    #[inline(always)]
    pub fn alike<const SEATS: usize>(self, totals: [u64; SEATS]) -> [u64; SEATS] {
        let lowest = totals.into_iter().min().unwrap_or_default();
        totals.map(|total| total - lowest)
    }

    /// Writes what a position holds beyond the mover's box and roll.
    pub fn write_standing(
        self,
        f: &mut fmt::Formatter<'_>,
        turn: Turn,
        boxes: &[Tiles],
        totals: &[u64],
    ) -> fmt::Result {
        let Turn { player, round, .. } = turn;
        match self {
            Self::Solo => Ok(()),
            Self::Rounds { .. } => write!(f, "; seat {player}; round {round}; scores {totals:?}"),
            Self::Duel => write!(f, "; seat {player}; other box {:#}", boxes[usize::from(1 - player)]),
        }
    }
}

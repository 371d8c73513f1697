//! How turns make up a game.

use crate::error::ErrorCode::InvalidFormat;
use crate::error::{Error, Result, in_range, refuse};
use crate::flow::Flow;
use crate::names::named_enum;

named_enum! {
    /// A format without its options.
    pub enum FormatKind parse("format", InvalidFormat) {
        /// One turn, for a score.
        Solo = "solo",
        /// Whole turns in seat order, each from a full box. The lowest total wins.
        Rounds = "rounds",
        /// Two players with a box each; the dice pass after every roll. The lower score wins.
        Duel = "duel",
    }
}

/// How turns make up a game. Any rules go with any format, and seat 0 starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub struct Format(Flow);

impl Format {
    /// One turn, for a score.
    pub const SOLO: Self = Self(Flow::Solo);
    /// Five rounds for two players, where shutting the box wins at once.
    pub const ROUNDS: Self = Self(Flow::Rounds { count: 5, players: 2, shut_wins: true });
    /// Two players with a box each, who roll in turn.
    pub const DUEL: Self = Self(Flow::Duel);
    /// The most rounds in a game.
    pub const MAX_ROUNDS: u8 = 50;
    /// The most players in a game.
    pub const MAX_PLAYERS: u8 = 8;

    /// `count` rounds for `players` players. With `shut_wins`, whoever shuts the box wins alone and at once; a single
    /// player plays every round all the same.
    ///
    /// # Errors
    /// [`ErrorCode::InvalidFormat`](crate::ErrorCode::InvalidFormat) outside 1 to 50 rounds or 1 to 8 players.
    pub fn rounds(count: impl Into<i64>, players: impl Into<i64>, shut_wins: bool) -> Result<Self> {
        let count = in_range(count.into(), 1..=Self::MAX_ROUNDS, "the number of rounds", InvalidFormat)?;
        let players = in_range(players.into(), 1..=Self::MAX_PLAYERS, "the number of players", InvalidFormat)?;
        Ok(Self(Flow::Rounds { count, players, shut_wins }))
    }

    /// The format with these fields, of whatever kind.
    ///
    /// # Errors
    /// As [`rounds`](Self::rounds), and for another kind unless the fields are its own.
    pub fn new(kind: FormatKind, count: impl Into<i64>, players: impl Into<i64>, shut_wins: bool) -> Result<Self> {
        let (given, usual) = (Self::rounds(count, players, shut_wins)?, Self::from(kind));
        let options = |format: Self| (format.count(), format.players(), format.shut_wins());
        match kind {
            FormatKind::Rounds => Ok(given),
            FormatKind::Solo | FormatKind::Duel if options(given) == options(usual) => Ok(usual),
            FormatKind::Solo | FormatKind::Duel => {
                refuse!(InvalidFormat, "{kind} has no options; count, players and shut_wins belong to rounds")
            }
        }
    }

    /// Solo, rounds or duel.
    pub const fn kind(self) -> FormatKind {
        match self.0 {
            Flow::Solo => FormatKind::Solo,
            Flow::Rounds { .. } => FormatKind::Rounds,
            Flow::Duel => FormatKind::Duel,
        }
    }

    /// How many turns each player has.
    pub const fn count(self) -> u8 {
        self.0.rounds()
    }

    /// How many seats there are.
    pub const fn players(self) -> u8 {
        self.0.players()
    }

    /// Whether shutting the box wins at once.
    pub const fn shut_wins(self) -> bool {
        self.0.shut_wins()
    }

    pub(crate) const fn flow(self) -> Flow {
        self.0
    }

    /// Refuses a seat that this format does not have.
    pub(crate) fn check_seat(self, seat: i64, code: crate::ErrorCode) -> Result<u8> {
        in_range(seat, 0..=self.players() - 1, "the seat", code)
    }
}

impl std::fmt::Display for Format {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let kind = self.kind();
        match self.0 {
            Flow::Solo | Flow::Duel => kind.fmt(f),
            Flow::Rounds { count, players, shut_wins } => {
                write!(f, "{kind}: count {count}, players {players}, shut_wins {shut_wins}")
            }
        }
    }
}

/// The format of this kind with its default options.
impl From<FormatKind> for Format {
    fn from(kind: FormatKind) -> Self {
        match kind {
            FormatKind::Solo => Self::SOLO,
            FormatKind::Rounds => Self::ROUNDS,
            FormatKind::Duel => Self::DUEL,
        }
    }
}

#[derive(serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields, expecting = "a format")]
struct Stored {
    kind: FormatKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    players: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shut_wins: Option<bool>,
}

impl From<Format> for Stored {
    fn from(format: Format) -> Self {
        let kind = format.kind();
        match format.0 {
            Flow::Solo | Flow::Duel => Self { kind, count: None, players: None, shut_wins: None },
            Flow::Rounds { count, players, shut_wins } => {
                Self { kind, count: Some(count.into()), players: Some(players.into()), shut_wins: Some(shut_wins) }
            }
        }
    }
}

impl TryFrom<Stored> for Format {
    type Error = Error;

    fn try_from(Stored { kind, count, players, shut_wins }: Stored) -> Result<Self> {
        let usual = Self::from(kind);
        Self::new(
            kind,
            count.unwrap_or(usual.count().into()),
            players.unwrap_or(usual.players().into()),
            shut_wins.unwrap_or(usual.shut_wins()),
        )
    }
}

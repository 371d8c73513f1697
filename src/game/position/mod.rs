//! The state of play.

mod builder;
mod steps;
mod unchecked;

use std::fmt;
use std::hash::{Hash, Hasher};

pub use builder::PositionBuilder;

use super::action::Action;
use super::dice::Faces;
use super::format::Format;
use super::format::order::Pace;
use super::format::standing::Standing;
use super::format::turn::{MOST_SEATS, Seats, Totals, Turn};
use super::rules::{Moves, Rules};
use super::tiles::Tiles;
use crate::base::error::{Result, refuse};
use crate::base::names::named_enum;

named_enum! {
    /// What has to happen next.
    pub enum Phase parse("phase", InvalidArgument) {
        /// The mover rolls.
        Roll = "roll",
        /// The mover answers the roll.
        Shut = "shut",
        /// Nothing: the game is over.
        Over = "over",
    }
}

/// All that matters for the rest of a game, and nothing else: no seed and no history. Steps return a new position.
///
/// ```
/// use shutthebox::{Faces, Format, Phase, Position, Rules, Tiles};
///
/// let rolled = Position::start(Rules::default(), Format::DUEL).roll(Faces::new([3, 5])?)?;
/// assert_eq!(rolled.phase(), Phase::Shut);
/// assert_eq!(rolled.shut(Tiles::new([1, 7])?)?.player(), 1);
/// # Ok::<(), shutthebox::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Position {
    rules: Rules,
    format: Format,
    turn: Turn,
    /// By seat. One that waits for a whole turn has the full box, which it will start from.
    boxes: [Tiles; MOST_SEATS],
    faces: Option<Faces>,
    scores: Totals,
}

/// Positions compare by how they play on, so rolls that the rules cannot tell apart are equal.
impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.meaning() == other.meaning()
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.meaning().hash(state);
    }
}

impl Position {
    fn meaning(&self) -> impl Eq + Hash {
        let Self { rules, format, turn, boxes, faces, scores } = *self;
        (turn, boxes, faces.map(|faces| rules.outcome_key(faces)), scores, format, rules)
    }

    /// The start of a game.
    #[inline]
    pub fn start(rules: Rules, format: Format) -> Self {
        Self { rules, format, turn: Turn::FIRST, boxes: [rules.tiles(); _], faces: None, scores: format.first_totals() }
    }

    /// The rules in play.
    pub const fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The format in play.
    pub const fn format(&self) -> Format {
        self.format
    }

    /// What has to happen next.
    #[inline]
    pub const fn phase(&self) -> Phase {
        match (self.is_over(), self.faces) {
            (true, _) => Phase::Over,
            (false, None) => Phase::Roll,
            (false, Some(_)) => Phase::Shut,
        }
    }

    /// Whether the game is over.
    pub const fn is_over(&self) -> bool {
        self.turn.is_over
    }

    /// The seat to move, counted from 0. Once the game is over, the seat that moved last.
    pub const fn player(&self) -> u8 {
        self.turn.player
    }

    /// The round, counted from 1. Solo games and duels have one.
    pub const fn round(&self) -> u32 {
        self.turn.round
    }

    /// The open tiles of [`player`](Self::player).
    pub const fn open(&self) -> Tiles {
        self.box_of(self.turn.player)
    }

    /// Each seat's open tiles. In rounds, a waiting seat has the full box.
    pub fn boxes(&self) -> Vec<Tiles> {
        self.seats().map(|seat| self.box_of(seat)).collect()
    }

    /// The roll that waits for an answer.
    pub const fn faces(&self) -> Option<Faces> {
        self.faces
    }

    /// Each seat's total over its finished turns.
    pub fn scores(&self) -> &[u64] {
        &self.scores[..self.format.players().into()]
    }

    /// For each seat, whether it has played its last turn. A limit counts only once the round has ended.
    pub fn finished(&self) -> Vec<bool> {
        let is_finished =
            |seat| self.turn.skipped.contains(seat) || self.turns_ended(seat) == self.format.most_rounds();
        self.seats().map(|seat| self.is_over() || is_finished(seat)).collect()
    }

    /// For each seat, whether it has dropped out of a knockout before this round.
    pub fn knocked_out(&self) -> Vec<bool> {
        self.seats().map(|seat| self.format.knocked_out(self.turn).contains(seat)).collect()
    }

    /// In rounds: the seats that have reached the limit, and whether that makes this round the last.
    #[doc(hidden)]
    pub fn at_limit(&self) -> (Vec<u8>, bool) {
        let seats = self.format.at_limit(self.turn, &self.scores);
        (seats.iter().collect(), self.format.ends_with(seats))
    }

    /// The seats that won or share the win: none before the end, and none with a single player.
    pub fn winners(&self) -> Vec<u8> {
        self.winning_seats().iter().collect()
    }

    /// The numbers of dice that may be rolled now, fewer first.
    #[inline]
    pub fn dice_options(&self) -> &'static [u8] {
        if self.phase() == Phase::Roll { self.rules.dice_for(self.open()) } else { &[] }
    }

    /// The ways to answer the roll, in canonical order. None unless a roll waits for an answer.
    #[inline]
    pub fn legal_moves(&self) -> Moves {
        self.faces.map_or_else(Moves::default, |faces| self.rules.moves_for(self.open(), faces))
    }

    /// Every legal action, in canonical order.
    pub fn actions(&self) -> Vec<Action> {
        self.each_action().collect()
    }

    #[inline]
    pub(crate) fn each_action(&self) -> impl Iterator<Item = Action> + use<> {
        let moves = self.faces.map(|faces| self.rules.each_legal_move(self.open(), faces));
        self.dice_options().iter().map(|&dice| Action::Roll(dice)).chain(moves.into_iter().flatten().map(Action::Shut))
    }

    /// The only legal action, if there is no choice. A game that is over is refused.
    #[inline]
    pub(crate) fn only_action(&self) -> Result<Option<Action>> {
        self.check_not_over()?;
        let Some(faces) = self.faces else {
            return Ok(if let &[dice] = self.dice_options() { Some(Action::Roll(dice)) } else { None });
        };
        let mut answers = self.rules.each_legal_move(self.open(), faces);
        Ok(answers.next().filter(|_| answers.next().is_none()).map(Action::Shut))
    }

    /// Refuses a position from another game than the one that `who` was made for.
    #[inline]
    pub(crate) fn check_made_for(&self, who: &str, rules: &Rules, format: Option<Format>) -> Result<()> {
        if self.rules != *rules {
            refuse!(InvalidPosition, "the {who} was made for other rules than this game's");
        }
        if let Some(format) = format.filter(|&format| format != self.format) {
            refuse!(
                InvalidPosition,
                "the {who} was made for another format ({format}) than this game's ({})",
                self.format
            );
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn winning_seats(&self) -> Seats {
        self.format.winners(self.turn, self.open().is_empty(), &self.scores)
    }

    fn seats(&self) -> std::ops::Range<u8> {
        0..self.format.players()
    }

    pub(crate) const fn totals(&self) -> &Totals {
        &self.scores
    }

    /// Whether it is any other than the start of a game.
    pub(crate) fn is_set_up(&self) -> bool {
        *self != Self::start(self.rules, self.format)
    }

    /// The standing that the present turn has started from.
    pub(crate) const fn standing(&self) -> Standing {
        Standing { turn: self.turn, totals: self.scores }
    }

    pub(crate) const fn turn(&self) -> Turn {
        self.turn
    }

    #[inline]
    pub(crate) const fn box_of(&self, seat: u8) -> Tiles {
        self.boxes[seat as usize]
    }

    /// How many turns of `seat` have ended.
    #[inline]
    pub(crate) fn turns_ended(&self, seat: u8) -> u32 {
        self.format.turns_ended(self.turn, seat)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "open {:#}", self.rules.named(self.open()))?;
        if let Some(faces) = self.faces {
            write!(f, "; rolled {faces}")?;
        }
        let (player, format) = (self.player(), self.format);
        match format.pace() {
            Pace::WholeTurns if !format.keeps_totals() => {}
            Pace::WholeTurns => write!(f, "; seat {player}; round {}; scores {:?}", self.round(), self.scores())?,
            Pace::RollByRoll => {
                write!(f, "; seat {player}")?;
                let mut others = self.seats().filter(|&seat| seat != player);
                others.try_for_each(|seat| write!(f, "; other box {:#}", self.rules.named(self.box_of(seat))))?;
            }
        }
        format.knocked_out(self.turn).iter().try_for_each(|seat| write!(f, "; seat {seat} is out"))?;
        f.write_str(if self.is_over() { "; over" } else { "" })
    }
}

//! Setting a position up directly.

use super::Position;
use crate::dice::Faces;
use crate::error::ErrorCode::InvalidPosition;
use crate::error::{Result, in_range, refuse};
use crate::format::{Format, FormatKind};
use crate::rules::Rules;
use crate::tiles::Tiles;

/// A position in the making. What is not set is as at the start of a game.
///
/// ```
/// use shutthebox::{Format, Position, Rules};
///
/// let six_behind = Position::builder(Rules::default(), Format::ROUNDS).round(4).scores([36, 30]).build()?;
/// assert_eq!(six_behind.scores(), [36, 30]);
/// # Ok::<(), shutthebox::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct PositionBuilder {
    start: Position,
    player: i64,
    round: i64,
    open: Option<Tiles>,
    boxes: Option<Vec<Tiles>>,
    scores: Option<Vec<i128>>,
    finished: Option<Vec<bool>>,
    faces: Option<Faces>,
}

impl Position {
    /// Sets a position up directly, without playing up to it.
    pub fn builder(rules: Rules, format: Format) -> PositionBuilder {
        let start = Self::start(rules, format);
        PositionBuilder {
            start,
            player: 0,
            round: 1,
            open: None,
            boxes: None,
            scores: None,
            finished: None,
            faces: None,
        }
    }

    // The solvers visit millions of positions that are valid by construction, so these three check nothing.

    #[inline]
    pub(crate) fn with_open(self, open: Tiles) -> Self {
        Self { open, ..self }
    }

    /// From the start of rounds for two, the start of a later turn.
    #[inline]
    pub(crate) fn at_turn(mut self, turn: usize, scores: [u64; 2]) -> Self {
        self.scores[..2].copy_from_slice(&scores);
        Self { player: (turn % 2) as u8, round: (turn / 2) as u8 + 1, ..self }
    }

    /// From the start of a duel, any position before a roll.
    #[inline]
    pub(crate) fn in_duel(mut self, player: u8, open: Tiles, waiting: Tiles, waiting_finished: bool) -> Self {
        if waiting_finished {
            self.scores[usize::from(1 - player)] = self.rules.score_of(waiting);
        }
        Self { player, open, waiting, waiting_finished, ..self }
    }
}

impl PositionBuilder {
    /// The seat to move.
    pub fn player(self, player: impl Into<i64>) -> Self {
        Self { player: player.into(), ..self }
    }

    /// The round, counted from 1.
    pub fn round(self, round: impl Into<i64>) -> Self {
        Self { round: round.into(), ..self }
    }

    /// The mover's open tiles.
    pub fn open(self, open: Tiles) -> Self {
        Self { open: Some(open), ..self }
    }

    /// Each seat's open tiles.
    pub fn boxes(self, boxes: impl IntoIterator<Item = Tiles>) -> Self {
        Self { boxes: Some(boxes.into_iter().collect()), ..self }
    }

    /// Each seat's total over its finished turns. Outside rounds they follow from the boxes.
    pub fn scores(self, scores: impl IntoIterator<Item: Into<i128>>) -> Self {
        Self { scores: Some(scores.into_iter().map(Into::into).collect()), ..self }
    }

    /// For each seat, whether it has played its last turn: a blocked player in a duel, or all once the game is over.
    pub fn finished(self, finished: impl IntoIterator<Item = bool>) -> Self {
        Self { finished: Some(finished.into_iter().collect()), ..self }
    }

    /// The roll that waits for an answer.
    pub fn faces(self, faces: Faces) -> Self {
        Self { faces: Some(faces), ..self }
    }

    /// The finished position. It is checked for consistency, not for whether some dice lead to it.
    ///
    /// # Errors
    /// [`ErrorCode::InvalidPosition`](crate::ErrorCode::InvalidPosition) if the parts contradict each other or the
    /// format; `InvalidTiles` or `InvalidRoll` for tiles or dice that the rules do not have.
    pub fn build(&self) -> Result<Position> {
        let mut position = self.start;
        position.player = position.format.check_seat(self.player, InvalidPosition)?;
        position.round = in_range(self.round, 1..=position.format.count(), "the round", InvalidPosition)?;
        self.set_boxes(&mut position)?;
        self.set_finished(&mut position)?;
        self.set_scores(&mut position)?;
        let Some(faces) = self.faces else { return Ok(position) };
        let rolled = position.roll(faces)?;
        if rolled.faces.is_none() {
            refuse!(InvalidPosition, "the roll {faces} has no answer, so it would have ended the turn");
        }
        Ok(rolled)
    }

    fn per_seat<'a, T>(&self, list: &'a Option<Vec<T>>, what: &str) -> Result<Option<&'a [T]>> {
        let players = self.start.format.players();
        match list {
            Some(list) if list.len() != usize::from(players) => {
                refuse!(InvalidPosition, "{what} needs one entry for each of the {players} seats, not {}", list.len())
            }
            _ => Ok(list.as_deref()),
        }
    }

    fn set_boxes(&self, position: &mut Position) -> Result<()> {
        let boxes = self.per_seat(&self.boxes, "boxes")?.unwrap_or_default();
        for (seat, &open) in (0..).zip(boxes) {
            position.rules.check_tiles(open)?;
            if seat == position.player {
                position.open = open;
            } else if position.format.kind() == FormatKind::Duel {
                position.waiting = open;
            } else if open != position.waiting {
                refuse!(InvalidPosition, "seat {seat} waits for its turn, so its box must be full");
            }
        }
        if let Some(open) = self.open {
            position.rules.check_tiles(open)?;
            if !boxes.is_empty() && open != position.open {
                refuse!(InvalidPosition, "open and boxes disagree about the mover's tiles; give one of them");
            }
            position.open = open;
        }
        Ok(())
    }

    fn set_finished(&self, position: &mut Position) -> Result<()> {
        let finished = self.per_seat(&self.finished, "finished")?;
        let said = |seat: u8| finished.is_some_and(|finished| finished[usize::from(seat)]);
        if position.format.kind() == FormatKind::Duel {
            position.waiting_finished = said(1 - position.player) || position.waiting.is_empty();
        }
        let could_be_over = position.after_turn().over;
        position.over = could_be_over && (said(position.player) || position.open.is_empty());
        if position.open.is_empty() && !position.over {
            refuse!(InvalidPosition, "the mover's box is shut, so it would be the next player's turn");
        }
        if finished.is_some_and(|finished| finished != position.finished()) {
            refuse!(InvalidPosition, "finished does not fit the seat to move, the round and the boxes");
        }
        Ok(())
    }

    fn set_scores(&self, position: &mut Position) -> Result<()> {
        let scores = self.per_seat(&self.scores, "scores")?;
        for seat in position.seats() {
            // Only a turn whose final box is still on the table has a known score.
            let turns = u64::from(position.turns_ended(seat));
            let on_table = if seat == position.player { position.over } else { position.waiting_finished };
            let least = if on_table { position.rules.score_of(position.box_of(seat)) } else { 0 };
            let most = least + (turns - u64::from(on_table)) * position.rules.worst_score();
            let score = scores.map_or(least.into(), |scores| scores[usize::from(seat)]);
            if !u64::try_from(score).is_ok_and(|score| (least..=most).contains(&score)) {
                refuse!(
                    InvalidPosition,
                    "seat {seat} has finished {turns} turns, so its score must be from {least} to {most}, not {score}"
                );
            }
            position.scores[usize::from(seat)] = score as u64;
        }
        Ok(())
    }
}

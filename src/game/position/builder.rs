//! Setting a position up directly.

use super::Position;
use crate::base::error::ErrorCode::InvalidPosition;
use crate::base::error::{Result, refuse};
use crate::game::dice::Faces;
use crate::game::format::Format;
use crate::game::format::order::Pace;
use crate::game::format::turn::{Seats, Turn};
use crate::game::rules::Rules;
use crate::game::tiles::Tiles;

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
    knocked_out: Option<Vec<bool>>,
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
            knocked_out: None,
            faces: None,
        }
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

    /// For each seat, whether it has dropped out of a knockout before this round. By default, those at or above the limit
    /// have, unless their turn in this round has been.
    pub fn knocked_out(self, knocked_out: impl IntoIterator<Item = bool>) -> Self {
        Self { knocked_out: Some(knocked_out.into_iter().collect()), ..self }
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
        let player = position.format.check_seat(self.player, InvalidPosition)?;
        position.format.check_ends(&position.rules)?;
        let most_rounds = position.format.most_rounds();
        let Some(round) = u32::try_from(self.round).ok().filter(|round| (1..=most_rounds).contains(round)) else {
            refuse!(InvalidPosition, "the round must be from 1 to {most_rounds}, not {}", self.round)
        };
        position.turn = Turn::new(player, round, Seats::NONE);
        self.set_boxes(&mut position)?;
        self.set_knocked_out(&mut position)?;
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
            position.rules.check_box(open)?;
            if !has_box_in_play(position, seat) && open != position.rules.tiles() {
                refuse!(InvalidPosition, "seat {seat} waits for its turn, so its box must be full");
            }
            position.set_box(seat, open);
        }
        if let Some(open) = self.open {
            position.rules.check_box(open)?;
            if !boxes.is_empty() && open != position.open() {
                refuse!(InvalidPosition, "open and boxes disagree about the mover's tiles; give one of them");
            }
            *position = position.with_open(open);
        }
        Ok(())
    }

    /// The total that was given for a seat, if it is any that a game can have.
    fn total(&self, seat: u8) -> u64 {
        let given = self.scores.as_ref().and_then(|scores| scores.get(usize::from(seat)));
        given.and_then(|&total| total.try_into().ok()).unwrap_or(self.start.scores[usize::from(seat)])
    }

    fn set_knocked_out(&self, position: &mut Position) -> Result<()> {
        let (given, at) = (self.per_seat(&self.knocked_out, "knocked_out")?, *position);
        let is_at_limit =
            |seat| at.format.knockout() && at.format.limit().is_some_and(|it| self.total(seat) >= it.into());
        // Of one whose turn has been, `finished` tells as long as some other seat has more rounds to play.
        let finished = self.per_seat(&self.finished, "finished")?;
        let telling = finished.filter(|it| !at.format.is_last_round(at.round()) && it.contains(&false));
        let is_out = |&seat: &u8| match given {
            Some(given) => given[usize::from(seat)],
            None if at.format.has_played(at.turn, seat) => {
                is_at_limit(seat) && telling.is_some_and(|it| it[usize::from(seat)])
            }
            None => is_at_limit(seat) && seat != at.player(),
        };
        let out = at.seats().filter(is_out).fold(Seats::NONE, Seats::with);
        if let Some(seat) = out.iter().find(|&seat| !is_at_limit(seat) || seat == at.player() || at.round() == 1) {
            refuse!(
                InvalidPosition,
                "seat {seat} is not knocked out: that takes the limit, in an earlier round of a knockout"
            );
        }
        if out != Seats::NONE && out.len() + 2 > at.format.players().into() {
            refuse!(InvalidPosition, "a knockout with fewer than two seats left would have ended a round earlier");
        }
        position.turn.skipped = out;
        Ok(())
    }

    fn set_finished(&self, position: &mut Position) -> Result<()> {
        let (finished, at) = (self.per_seat(&self.finished, "finished")?, *position);
        let has_stopped =
            |seat: u8| at.box_of(seat).is_empty() || finished.is_some_and(|finished| finished[usize::from(seat)]);
        let stopped_rivals = at.seats().filter(|&it| it != at.player() && has_box_in_play(&at, it) && has_stopped(it));
        position.turn.skipped = stopped_rivals.fold(at.turn.skipped, Seats::with);
        let last_score = at.rules.score_of(at.open());
        let least_of_mover = self.start.scores[usize::from(at.player())] + last_score;
        let total_of = |seat| self.total(seat).max(if seat == at.player() { least_of_mover } else { 0 });
        let totals = std::array::from_fn(|seat| total_of(seat as u8));
        let next = at.format.after_turn(position.turn, at.open().is_empty(), &totals);
        if has_stopped(at.player()) && next.is_over {
            position.turn = next;
        }
        if position.open().is_empty() && !position.is_over() {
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
            let (format, turn, worst) = (position.format, position.turn, position.rules.worst_score());
            let (turns, has_played) = (position.turns_ended(seat), format.has_played(turn, seat));
            let first = format.first_totals()[usize::from(seat)];
            let (least, most) = if format.knocked_out(turn).contains(seat) {
                (position.format.limit().unwrap_or_default().into(), format.highest_total(first, turns, worst))
            } else if has_played && has_box_in_play(position, seat) {
                let last = position.rules.score_of(position.box_of(seat));
                (first + last, last + format.highest_in_play(first, turns - 1, worst))
            } else if has_played {
                (first, format.highest_total(first, turns, worst))
            } else {
                (first, format.highest_in_play(first, turns, worst))
            };
            if least > most {
                refuse!(InvalidPosition, "seat {seat} cannot have reached the limit of {least} before this round");
            }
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

fn has_box_in_play(position: &Position, seat: u8) -> bool {
    match position.format.pace() {
        Pace::WholeTurns => seat == position.player(),
        Pace::RollByRoll => true,
    }
}

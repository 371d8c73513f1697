//! A position, its dice and its history.

use std::fmt;
use std::ops::Deref;

use super::action::Action;
use super::dice::Faces;
use super::event::{Event, EventKind, Roll};
use super::format::Format;
use super::meta::Meta;
use super::position::Position;
use super::rules::Rules;
use super::stream::Stream;
use super::tiles::Tiles;
use crate::base::error::{Result, refuse};
use crate::base::memory;

/// A game in play. Derefs to its [`Position`], which tells whose turn it is, what is open and what is legal.
///
/// ```
/// use shutthebox::{Format, Game, Rules};
///
/// let mut game = Game::new(Rules::default(), Format::SOLO, 7);
/// while !game.is_over() {
///     if !game.roll()?.blocked {
///         game.shut(game.legal_moves()[0])?;
///     }
/// }
/// assert_eq!(Game::from_json(&game.to_json())?, game);
/// # Ok::<(), shutthebox::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Game {
    start: Position,
    pub(super) position: Position,
    seed: u64,
    pub(super) index: u64,
    pub(super) rolls: u32,
    pub(super) moves: u32,
    /// Where undo leads, while it is allowed.
    before_move: Option<Position>,
    history: Vec<Event>,
    meta: Meta,
}

impl Game {
    /// The highest index of a game: the largest whole number that every JSON reader keeps.
    pub const MAX_INDEX: u64 = (1 << 53) - 1;

    /// Game 0 of `seed`, at its start.
    pub fn new(rules: Rules, format: Format, seed: u64) -> Self {
        let position = Position::start(rules, format);
        Self {
            start: position,
            position,
            seed,
            index: 0,
            rolls: 0,
            moves: 0,
            before_move: None,
            history: vec![],
            meta: Meta::default(),
        }
    }

    /// Game `index` of `seed`: the same dice as that game of a simulation has.
    ///
    /// # Errors
    /// [`ErrorCode::InvalidArgument`](crate::ErrorCode::InvalidArgument) above [`MAX_INDEX`](Self::MAX_INDEX);
    /// [`InvalidFormat`](crate::ErrorCode::InvalidFormat) for a game that need never end.
    pub fn with_index(rules: Rules, format: Format, seed: u64, index: u64) -> Result<Self> {
        if index > Self::MAX_INDEX {
            refuse!(InvalidArgument, "the index of a game must be at most {}, not {index}", Self::MAX_INDEX);
        }
        format.check_ends(&rules)?;
        Ok(Self { index, ..Self::new(rules, format, seed) })
    }

    /// Game `index` of `seed`, from any position. Its first roll is the first of that game's dice, and its save holds the start.
    ///
    /// # Errors
    /// As [`with_index`](Self::with_index).
    pub fn from_position(position: Position, seed: u64, index: u64) -> Result<Self> {
        Ok(Self { start: position, position, ..Self::with_index(*position.rules(), position.format(), seed, index)? })
    }

    /// Where its history starts.
    pub const fn start(&self) -> &Position {
        &self.start
    }

    /// The state of play, without dice or history.
    pub const fn position(&self) -> &Position {
        &self.position
    }

    /// The seed of the dice.
    pub const fn seed(&self) -> u64 {
        self.seed
    }

    /// Which game of the seed this is.
    pub const fn index(&self) -> u64 {
        self.index
    }

    /// All that has happened, in order.
    pub fn history(&self) -> &[Event] {
        &self.history
    }

    /// For each seat, the score of each turn that it has finished since the [`start`](Self::start).
    pub fn sheet(&self) -> Vec<Vec<u64>> {
        let mut sheet = vec![Vec::new(); self.format().players().into()];
        for event in &self.history {
            if let EventKind::TurnEnd { score } = event.kind {
                sheet[usize::from(event.player)].push(score);
            }
        }
        sheet
    }

    /// The application's notes.
    pub const fn meta(&self) -> &Meta {
        &self.meta
    }

    /// The application's notes, to change them.
    pub const fn meta_mut(&mut self) -> &mut Meta {
        &mut self.meta
    }

    /// Rolls the most dice allowed.
    ///
    /// # Errors
    /// [`ErrorCode::WrongPhase`](crate::ErrorCode::WrongPhase) if a roll waits for its answer or the game is over.
    pub fn roll(&mut self) -> Result<Roll> {
        self.roll_dice(self.dice_options().last().copied().unwrap_or_default())
    }

    /// Rolls `dice` dice.
    ///
    /// # Errors
    /// As [`Position::roll`].
    pub fn roll_dice(&mut self, dice: impl Into<i64>) -> Result<Roll> {
        self.check_first_roll()?;
        self.make_room()?;
        let dice = self.position.check_roll(dice.into())?;
        let faces = Stream::dice(self.seed).branch(self.index).faces(self.rolls.into(), dice, self.rules().sides());
        Ok(self.record_roll(faces, false, self.position.after_roll(faces)))
    }

    /// Takes `faces` as the roll, from real dice or a search. It uses up one roll of the seed too.
    ///
    /// # Errors
    /// As [`Position::roll`].
    pub fn roll_faces(&mut self, faces: Faces) -> Result<Roll> {
        self.check_first_roll()?;
        self.make_room()?;
        self.position.roll(faces).map(|next| self.record_roll(faces, true, next))
    }

    /// Answers the roll by shutting `tiles`.
    ///
    /// # Errors
    /// As [`Position::shut`].
    pub fn shut(&mut self, tiles: Tiles) -> Result<()> {
        let next = self.position.shut(tiles)?;
        self.make_room()?;
        let open = self.open().without(tiles);
        self.before_move = (!open.is_empty()).then_some(self.position);
        self.moves += 1;
        self.record(EventKind::Shut { tiles }, open, open.is_empty(), next);
        Ok(())
    }

    /// Rolls or shuts as `action` says, and returns the roll if there was one.
    ///
    /// # Errors
    /// As [`Position::check`].
    pub fn apply(&mut self, action: Action) -> Result<Option<Roll>> {
        match action {
            Action::Roll(dice) => self.roll_dice(dice).map(Some),
            Action::Shut(tiles) => self.shut(tiles).map(|()| None),
        }
    }

    /// Whether the last move can be taken back: until anyone next rolls, unless it shut the box.
    pub const fn can_undo(&self) -> bool {
        self.before_move.is_some()
    }

    /// Takes back the tiles just shut and offers the same dice again. It leaves no history.
    ///
    /// # Errors
    /// [`ErrorCode::WrongPhase`](crate::ErrorCode::WrongPhase) unless [`can_undo`](Self::can_undo).
    pub fn undo(&mut self) -> Result<()> {
        let Some(before) = self.before_move.take() else {
            refuse!(WrongPhase, because NothingToUndo(), "nothing to undo: a move can be taken back until the next roll, unless it shut the box")
        };
        self.position = before;
        self.moves -= 1;
        self.history.pop();
        Ok(())
    }

    /// A copy whose dice to come are those of `seed`. Its past rolls count as supplied, since that seed did not roll them.
    #[must_use]
    pub fn reseeded(&self, seed: u64) -> Self {
        let mut copy = Self { seed, ..self.clone() };
        for event in &mut copy.history {
            if let EventKind::Roll { supplied, .. } = &mut event.kind {
                *supplied |= seed != self.seed;
            }
        }
        copy
    }

    /// The rolls and moves so far, without those that were undone.
    pub(crate) fn steps(&self) -> u64 {
        u64::from(self.rolls) + u64::from(self.moves)
    }

    /// [`new`](Self::new) cannot refuse a game that need never end, so its first roll does.
    fn check_first_roll(&self) -> Result<()> {
        if self.rolls == 0 { self.format().check_ends(self.rules()) } else { Ok(()) }
    }

    /// Room for the event of a step and the end of its turn. A game to a high limit may outgrow the memory.
    fn make_room(&mut self) -> Result<()> {
        memory::reserve(&mut self.history, 2)
    }

    fn record_roll(&mut self, faces: Faces, supplied: bool, next: Position) -> Roll {
        let roll = Roll { faces, total: faces.total(), blocked: next.faces().is_none() };
        self.before_move = None;
        self.rolls += 1;
        self.record(EventKind::Roll { roll, supplied }, self.open(), roll.blocked, next);
        roll
    }

    fn record(&mut self, kind: EventKind, open: Tiles, turn_ended: bool, next: Position) {
        let event = Event { player: self.player(), round: self.round(), open, kind };
        self.history.push(event);
        if turn_ended {
            self.history.push(Event { kind: EventKind::TurnEnd { score: self.rules().score_of(open) }, ..event });
        }
        self.position = next;
    }
}

/// Leaves out the seed, which would tell the dice to come.
impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut game = f.debug_struct("Game");
        game.field("position", &self.position).field("history", &self.history).field("meta", &self.meta);
        game.finish_non_exhaustive()
    }
}

impl Deref for Game {
    type Target = Position;

    fn deref(&self) -> &Position {
        &self.position
    }
}

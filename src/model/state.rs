//! A position in the model's numbers, and the end of a move and of a turn there.

use super::legal::{Legal, Menu};
use super::phase::PhaseNumber;
use super::{Model, SHUT};
use crate::game::format::Format;
use crate::game::format::order::Pace;
use crate::game::format::standing::{Detail, Standing};
use crate::game::format::turn::{MOST_SEATS, Seats, Totals, Turn};
use crate::game::position::Position;

/// A [`Position`] without its rules and format, and with the outcome in place of the faces. Its steps are inlined by
/// force, for [`Format::specialise`].
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
#[repr(C)]
pub struct State {
    /// The mover's box.
    pub(crate) open: u32,
    pub(crate) phase: PhaseNumber,
    pub(crate) turn: Turn,
    /// By seat: the box as that seat left it when it last passed the dice on.
    pub(crate) left: [u32; MOST_SEATS],
    pub(crate) totals: Totals,
}

impl AsRef<Self> for State {
    #[inline]
    fn as_ref(&self) -> &Self {
        self
    }
}

impl State {
    pub(crate) fn of(model: &Model, position: &Position) -> Self {
        let phase = match position.faces() {
            Some(faces) => PhaseNumber::rolled(model.odds().place(faces)),
            None if position.is_over() => PhaseNumber::OVER,
            None => PhaseNumber::BEFORE_ROLL,
        };
        let left = std::array::from_fn(|seat| model.number(position.box_of(seat as u8)) as u32);
        Self {
            open: left[usize::from(position.player())],
            phase,
            turn: position.turn(),
            left,
            totals: *position.totals(),
        }
    }

    /// The position in a game from `start`. The first roll of an outcome stands for all of them.
    pub(crate) fn position(&self, model: &Model, start: &Position) -> Position {
        let mut position = start.with_turn(self.turn, self.totals);
        for seat in 0..start.format().players() {
            position.set_box(seat, model.tiles(self.box_of(model, start.format(), seat)));
        }
        position.with_faces(self.phase.outcome().map(|outcome| model.odds().all()[outcome].faces))
    }

    /// All but the mover's box and roll, as far as a player with an eye for this `detail` tells that apart. Where each seat
    /// has a box in play, a rival's box stands in for its total, unless it is finished and only the result counts.
    /// The result is a key for tables: it has the type of a standing, but roll by roll it is not one.
    pub(crate) fn situation(&self, format: Format, detail: Detail) -> Standing {
        let mut situation = Standing { turn: self.turn, totals: self.totals };
        match format.pace() {
            Pace::WholeTurns => drop(format.store_as(detail, &mut situation)),
            Pace::RollByRoll => {
                for rival in format.rivals_of(self.turn.player) {
                    let by_score = detail == Detail::Result && self.turn.skipped.contains(rival);
                    let (total, open) = (&mut situation.totals[usize::from(rival)], self.left[usize::from(rival)]);
                    *total = std::hint::select_unpredictable(by_score, *total, open.into());
                }
            }
        }
        situation
    }

    /// As [`Position::boxes`] has it.
    #[inline(always)]
    pub(crate) fn box_of(&self, model: &Model, format: Format, seat: u8) -> usize {
        match format.pace() {
            _ if seat == self.turn.player => self.open as usize,
            Pace::WholeTurns => model.full(),
            Pace::RollByRoll => self.left[usize::from(seat)] as usize,
        }
    }

    #[inline(always)]
    pub(crate) fn legal<'a>(&self, model: &'a Model) -> Legal<'a> {
        model.legal(self.open as usize, self.phase)
    }

    #[inline(always)]
    pub(crate) fn menu(&self, model: &Model) -> Menu {
        model.menu(self.open as usize, self.phase)
    }

    /// As [`legal`](Self::legal), given the state's own [`menu`](Self::menu).
    #[inline(always)]
    pub(crate) fn legal_on<'a>(&self, model: &'a Model, menu: Menu) -> Legal<'a> {
        model.legal_on(menu, self.open as usize, self.phase)
    }

    #[inline(always)]
    pub(crate) fn winners(&self, format: Format) -> Seats {
        format.winners(self.turn, self.open as usize == SHUT, &self.totals)
    }

    /// Answers the roll with the move that leads to the box `next`.
    #[inline(always)]
    pub(crate) fn move_to(&mut self, model: &Model, format: Format, next: usize) {
        self.open = next as u32;
        if next == SHUT { self.end_turn(model, format) } else { self.end_move(format) }
    }

    /// After a move that leaves tiles open.
    #[inline(always)]
    pub(crate) fn end_move(&mut self, format: Format) {
        self.phase = PhaseNumber::BEFORE_ROLL;
        if format.pace() == Pace::RollByRoll {
            self.pass_dice(format.after_move(self.turn));
        }
    }

    /// Ends the mover's turn with the tiles that are open now.
    #[inline(always)]
    pub(crate) fn end_turn(&mut self, model: &Model, format: Format) {
        let open = self.open as usize;
        self.totals[usize::from(self.turn.player)] += model.score(open);
        self.pass_dice(format.after_turn(self.turn, open == SHUT, &self.totals));
        self.phase = if self.turn.is_over { PhaseNumber::OVER } else { PhaseNumber::BEFORE_ROLL };
        if format.pace() == Pace::WholeTurns {
            self.open = std::hint::select_unpredictable(self.turn.is_over, open, model.full()) as u32;
        }
    }

    #[inline(always)]
    fn pass_dice(&mut self, next: Turn) {
        self.left[usize::from(self.turn.player)] = self.open;
        (self.turn, self.open) = (next, self.left[usize::from(next.player)]);
    }
}

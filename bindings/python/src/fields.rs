//! The read-only fields that a `Game` shares with its `Position`.

use pyo3::prelude::*;
use shutthebox::Position;

use crate::action::PyAction;
use crate::error::Result;
use crate::format::PyFormat;
use crate::game::PyGame;
use crate::position::PyPosition;
use crate::read::Any;
use crate::results;
use crate::rules::PyRules;
use crate::run::Run;
use crate::work::LongCall;
use crate::write::{self, Tuple};

macro_rules! position_fields {
    ($Class:ty) => {
        #[pymethods]
        impl $Class {
            /// The rules in play.
            #[getter]
            fn rules(&self) -> PyRules {
                PyRules(*self.at().rules())
            }

            /// The format in play.
            #[getter]
            fn format(&self) -> PyFormat {
                PyFormat(self.at().format())
            }

            /// What has to happen next: "roll", "shut" or "over".
            #[getter]
            fn phase(&self) -> &'static str {
                self.at().phase().name()
            }

            /// Whether the game is over.
            #[getter]
            fn is_over(&self) -> bool {
                self.at().is_over()
            }

            /// The seat to move, counted from 0. Once the game is over, the seat that moved last.
            #[getter]
            fn player(&self) -> u8 {
                self.at().player()
            }

            /// The round, counted from 1.
            #[getter]
            fn round(&self) -> u32 {
                self.at().round()
            }

            /// The open tiles of `player`.
            #[getter]
            fn open(&self) -> Tuple<u8> {
                write::tiles(self.at().open())
            }

            /// Each seat's open tiles. In rounds, a waiting seat has the full box.
            #[getter]
            fn boxes(&self) -> Tuple<Tuple<u8>> {
                Tuple(write::moves(&self.at().boxes()))
            }

            /// The roll that waits for an answer, or None.
            #[getter]
            fn faces(&self) -> Option<Tuple<u8>> {
                self.at().faces().map(write::faces)
            }

            /// Each seat's total over its finished turns.
            #[getter]
            fn scores(&self) -> Tuple<u64> {
                Tuple(self.at().scores().to_vec())
            }

            /// For each seat, whether it has played its last turn. A limit counts only once the round has ended.
            #[getter]
            fn finished(&self) -> Tuple<bool> {
                Tuple(self.at().finished())
            }

            /// For each seat, whether it has dropped out of a knockout before this round.
            #[getter]
            fn knocked_out(&self) -> Tuple<bool> {
                Tuple(self.at().knocked_out())
            }

            /// The seats that won or share the win: none before the end, and none with a single player.
            #[getter]
            fn winners(&self) -> Tuple<u8> {
                Tuple(self.at().winners())
            }

            fn _at_limit(&self) -> (Tuple<u8>, bool) {
                let (seats, is_last_round) = self.at().at_limit();
                (Tuple(seats), is_last_round)
            }

            /// The numbers of dice that may be rolled now, fewer first.
            fn dice_options(&self) -> Vec<u32> {
                write::numbers(self.at().dice_options())
            }

            /// The ways to answer the roll, in canonical order.
            fn legal_moves(&self) -> Vec<Tuple<u8>> {
                write::moves(&self.at().legal_moves())
            }

            /// Every legal action, in canonical order.
            fn actions(&self) -> Vec<PyAction> {
                self.at().actions().into_iter().map(PyAction).collect()
            }

            /// The choices now, best first, as an `Advisor` for this game ranks them. Empty once the game is over.
            fn hint<'py>(&self, py: Python<'py>) -> Result<Any<'py>> {
                let position = self.at().to_owned();
                Ok(results::hint(py, "Choice", &LongCall::default().run(py, |_| position.hint())?)?)
            }

            fn __str__(&self) -> String {
                self.render()
            }

            /// The position in one line, for messages.
            fn _summary(&self) -> String {
                self.at().to_string()
            }

            fn _repr_svg_<'py>(this: &Bound<'py, Self>) -> PyResult<Any<'py>> {
                this.py().import("shutthebox._svg")?.run_method("draw", (this,))
            }
        }
    };
}

impl PyPosition {
    const fn at(&self) -> &Position {
        &self.0
    }
}

impl PyGame {
    fn at(&self) -> Position {
        *self.0.lock().position()
    }
}

position_fields!(PyPosition);
position_fields!(PyGame);

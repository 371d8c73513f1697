//! A solver's whole strategy, row by row.

use std::ops::Range;

use super::turn::Solver;
use crate::game::action::Action;
use crate::game::dice::{Faces, Throw};
use crate::game::rules::Rules;
use crate::game::tiles::Tiles;
use crate::policy::choice::first_best;

/// The best choice with one box, before the roll or after one. Of tied choices it has the first in canonical order.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TableRow {
    /// The box.
    pub open: Tiles,
    /// The roll as the rules see it, or none for the choice of dice.
    pub roll: Option<Throw>,
    /// What to do, or none if the roll is blocked.
    pub action: Option<Action>,
    /// The value after that action.
    pub value: Option<f64>,
}

/// The rows of [`Solver::table`]. Each is worked out when it is taken, so the table need not fit in memory.
#[derive(Clone, Debug)]
pub struct TableRows<'a> {
    solver: &'a Solver,
    /// For each set of dice options that some box has, one roll for each of its rows.
    rolls: Vec<(&'static [u8], Vec<Faces>)>,
    boxes: Range<usize>,
    open: Tiles,
    /// Which list of `rolls` the `open` box has, and which of those rolls are still to come.
    rolls_left: (usize, Range<usize>),
    rows_left: usize,
}

impl Solver {
    /// The whole strategy. Every box with an open tile, in the order of [`Rules::index`], has one row for the choice
    /// of dice, and then one for each roll that its allowed dice can show.
    ///
    /// ```
    /// use shutthebox::{Rules, Solver};
    ///
    /// let solver = Solver::new(Rules::default())?;
    /// assert_eq!(solver.table().len(), 6195);
    /// assert_eq!(solver.table().find_map(|row| row.action).unwrap().to_string(), "roll 1 die");
    /// # Ok::<(), shutthebox::Error>(())
    /// ```
    pub fn table(&self) -> TableRows<'_> {
        self.table_part(0..self.rules().box_count())
    }

    /// The rows of the [`table`](Self::table) whose box has its [index](Rules::index) in this range.
    pub fn table_part(&self, boxes: Range<usize>) -> TableRows<'_> {
        let boxes = boxes.start.max(1)..boxes.end.min(self.rules().box_count());
        let mut rows = TableRows {
            solver: self,
            rolls: Vec::new(),
            boxes: boxes.clone(),
            open: Tiles::NONE,
            rolls_left: (0, 0..0),
            rows_left: 0,
        };
        for index in boxes {
            rows.rows_left += 1 + rows.rolls_of(self.rules().nth_box(index)).1.len();
        }
        rows
    }
}

impl TableRows<'_> {
    fn rolls_of(&mut self, open: Tiles) -> (usize, Range<usize>) {
        let dice = self.solver.rules().dice_for(open);
        let list = self.rolls.iter().position(|(known, _)| known.iter().eq(dice)).unwrap_or_else(|| {
            self.rolls.push((dice, self.distinct_rolls(dice)));
            self.rolls.len() - 1
        });
        (list, 0..self.rolls[list].1.len())
    }

    /// A total that one die can show as well as all of them comes once.
    fn distinct_rolls(&self, dice_options: &[u8]) -> Vec<Faces> {
        let (rules, mut rolls): (&Rules, Vec<Faces>) = (self.solver.rules(), Vec::new());
        for &dice in dice_options {
            for outcome in self.solver.odds().of(dice) {
                if rolls.iter().all(|&earlier| rules.throw_of(earlier) != rules.throw_of(outcome.faces)) {
                    rolls.push(outcome.faces);
                }
            }
        }
        rolls
    }

    fn best_dice(&self) -> Option<(Action, f64)> {
        self.solver.rank_dice(self.open).ok()?.first().map(|best| (best.action, best.value))
    }

    fn best_move(&self, faces: Faces) -> Option<(Action, f64)> {
        let Self { solver, open, .. } = *self;
        let value_after = |tiles| solver.before_roll(open.without(tiles));
        let moves: Vec<_> =
            solver.rules().each_legal_move(open, faces).map(|tiles| (tiles, value_after(tiles))).collect();
        let best = (!moves.is_empty()).then(|| first_best(moves.iter().copied(), solver.objective().maximises()))?;
        Some((Action::Shut(best), value_after(best)))
    }
}

impl Iterator for TableRows<'_> {
    type Item = TableRow;

    fn next(&mut self) -> Option<TableRow> {
        let rules = self.solver.rules();
        let (roll, best) = match self.rolls_left.1.next() {
            Some(place) => {
                let faces = self.rolls[self.rolls_left.0].1[place];
                (Some(rules.throw_of(faces)), self.best_move(faces))
            }
            None => {
                self.open = rules.nth_box(self.boxes.next()?);
                self.rolls_left = self.rolls_of(self.open);
                (None, self.best_dice())
            }
        };
        self.rows_left -= 1;
        let (action, value) = best.unzip();
        Some(TableRow { open: self.open, roll, action, value })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.rows_left, Some(self.rows_left))
    }
}

impl ExactSizeIterator for TableRows<'_> {}

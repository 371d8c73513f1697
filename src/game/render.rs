//! Boxes, positions and score sheets as text for people. All of it is ASCII, and its layout may change.

use super::format::order::Pace;
use super::game::Game;
use super::position::Position;
use super::rules::Rules;
use super::tiles::Tiles;
use crate::base::error::Result;

impl Rules {
    /// `[1][2] . [4]`: each open tile in its place, and a dot for a shut one. A back row is a line above.
    ///
    /// # Errors
    /// [`InvalidTiles`](crate::ErrorCode::InvalidTiles) for tiles that cannot be the open ones.
    pub fn render(&self, open: Tiles) -> Result<String> {
        self.check_box(open).map(|()| self.rows_of(open).join("\n"))
    }

    /// The back row first.
    fn rows_of(&self, open: Tiles) -> Vec<String> {
        let (columns, paint) = (self.layout(), |tile| self.total_of(Tiles::single(tile)).to_string());
        let place = |column: &[u8], row: usize| {
            let width = column.iter().map(|&tile| paint(tile).len()).max().unwrap_or(0);
            match open.contains(column[row]) {
                true => format!("[{:>width$}]", paint(column[row])),
                false => format!(" {:width$} ", "."),
            }
        };
        let line = |row| columns.iter().map(|column| place(column, row)).collect::<String>().trim_end().to_owned();
        (0..columns[0].len()).rev().map(line).collect()
    }
}

impl Position {
    /// The round and the totals, the boxes in play, and what comes next.
    ///
    /// ```
    /// use shutthebox::{Faces, Format, Position, Rules};
    ///
    /// let position = Position::start(Rules::default(), Format::SOLO).roll(Faces::new([3, 5])?)?;
    /// assert_eq!(position.render(), "[1][2][3][4][5][6][7][8][9]\nRolled 3+5 = 8");
    /// # Ok::<(), shutthebox::Error>(())
    /// ```
    pub fn render(&self) -> String {
        let (format, mut lines) = (self.format(), Vec::new());
        if format.keeps_totals() {
            let of_count = format.count().map_or_else(String::new, |count| format!(" of {count}"));
            let to_limit =
                format.limit().map_or_else(String::new, |limit| format!(", playing to {}", grouped(limit.into())));
            let totals: Vec<_> = (0..format.players()).map(|seat| self.total_in_words(seat)).collect();
            lines.push(format!("Round {}{of_count}{to_limit}. Totals: {}", self.round(), totals.join("; ")));
        }
        match format.pace() {
            Pace::WholeTurns => lines.extend(self.rules().rows_of(self.open())),
            Pace::RollByRoll => (0..format.players()).for_each(|seat| lines.extend(self.labelled_box(seat))),
        }
        lines.push(self.status());
        lines.join("\n")
    }

    fn labelled_box(&self, seat: u8) -> Vec<String> {
        let is_finished = self.turn().skipped.contains(seat);
        let score = is_finished.then(|| format!("  scored {}", grouped(self.totals()[usize::from(seat)])));
        let width = self.rules().rows_of(self.rules().tiles())[0].len();
        let mut rows = self.rules().rows_of(self.box_of(seat));
        let front = rows.pop().unwrap_or_default();
        let front = format!("Seat {seat}  {front:width$}{}", score.unwrap_or_default()).trim_end().to_owned();
        rows.into_iter().map(|back| format!("        {back}")).chain([front]).collect()
    }

    fn total_in_words(&self, seat: u8) -> String {
        let is_out = self.format().knocked_out(self.turn()).contains(seat);
        grouped(self.totals()[usize::from(seat)]) + if is_out { " and out" } else { "" }
    }

    fn status(&self) -> String {
        let winners: Vec<_> = self.winners().iter().map(u8::to_string).collect();
        let is_alone = self.format().players() == 1;
        match (self.faces(), &winners[..]) {
            _ if self.is_over() && is_alone => format!("Final score: {}", grouped(self.totals()[0])),
            (_, [winner]) => format!("Seat {winner} wins"),
            (_, [others @ .., last]) => format!("A draw between seats {} and {last}", others.join(", ")),
            (None, []) if is_alone => "To roll".to_owned(),
            (None, []) => format!("Seat {} to roll", self.player()),
            (Some(faces), []) => {
                let total = if faces.dice() > 1 { format!(" = {}", faces.total()) } else { String::new() };
                let who = if is_alone { "Rolled".to_owned() } else { format!("Seat {} rolled", self.player()) };
                format!("{who} {faces}{total}")
            }
        }
    }
}

impl Game {
    /// As [`Position::render`] and, in rounds, the score sheet under it. It does not show the seed.
    pub fn render(&self) -> String {
        if !self.format().keeps_totals() || self.sheet().iter().all(Vec::is_empty) {
            return self.position().render();
        }
        let seats = (0..self.format().players()).map(|seat| format!("Seat {seat}"));
        let mut rows = vec![std::iter::once("Round".to_owned()).chain(seats).collect()];
        rows.extend(self.sheet_rows());
        let widths: Vec<_> =
            (0..rows[0].len()).map(|at| rows.iter().map(|row| row[at].len()).max().unwrap_or(0)).collect();
        let line = |row: &Vec<String>| {
            let figures = row.iter().zip(&widths).skip(1).map(|(cell, width)| format!("   {cell:>width$}"));
            format!("\n{:1$}", row[0], widths[0]) + &figures.collect::<String>()
        };
        self.position().render() + "\n" + &rows.iter().map(line).collect::<String>()
    }

    /// The cells of the score sheet, each row with its label first: the totals at the start unless all are 0, each
    /// round with a dash for a turn that it has not had, and the totals.
    #[doc(hidden)]
    pub fn sheet_rows(&self) -> Vec<Vec<String>> {
        let (start, sheet) = (self.start(), self.sheet());
        let row = |label: String, cell: &dyn Fn(u8) -> String| {
            std::iter::once(label).chain((0..self.format().players()).map(cell)).collect::<Vec<_>>()
        };
        // A seat that had played before the start has its first turn in the round after.
        let first_row = |seat: u8| usize::from(self.format().has_played(start.turn(), seat));
        let rounds =
            (0..).zip(&sheet).filter(|(_, turns)| !turns.is_empty()).map(|(seat, it)| first_row(seat) + it.len());
        let of_round = |at: usize| {
            let score = |seat| sheet[usize::from(seat)].get(at.checked_sub(first_row(seat))?).copied();
            row((start.round() as usize + at).to_string(), &|seat| score(seat).map_or_else(|| "-".to_owned(), grouped))
        };
        let has_start = start.scores().iter().any(|&total| total > 0);
        let at_start = has_start.then(|| row("Start".to_owned(), &|seat| start.total_in_words(seat)));
        let totals = row("Total".to_owned(), &|seat| self.total_in_words(seat));
        at_start.into_iter().chain((0..rounds.max().unwrap_or(0)).map(of_round)).chain([totals]).collect()
    }
}

/// With a comma between thousands.
fn grouped(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

//! Solo turns at the speed of one table look-up a roll.

use std::ops::Range;

use crate::action::Action;
use crate::dice::Faces;
use crate::error::Result;
use crate::format::Format;
use crate::position::Position;
use crate::rules::Rules;
use crate::strategy::Strategy;
use crate::stream::Stream;
use crate::tiles::Tiles;

const MOST_ENTRIES: usize = 1 << 22;
const MOST_TILES: usize = 20;
/// Games that advance side by side, so that no branch depends on the dice.
const BATCH: usize = 512;
/// Marks an entry that holds the number of the final box, in place of the start of the next row.
const ENDED: u32 = 1 << 31;

/// Where a strategy that never draws goes from each box that it reaches, on each roll of all the dice.
///
/// A single die is the first of them, so the table needs no word on how many are rolled.
pub(super) struct TurnTable {
    cells: usize,
    boxes: Vec<Tiles>,
    next: Vec<u32>,
}

impl TurnTable {
    /// None if the strategy draws, or if the table would take more than `budget` entries.
    pub fn new(strategy: &dyn Strategy, rules: Rules, budget: u64) -> Result<Option<Self>> {
        if rules.tiles().len() > MOST_TILES {
            return Ok(None);
        }
        let rolls: Vec<_> = Faces::every(rules.dice(), rules.sides()).collect();
        let mut table = Self { cells: rolls.len(), boxes: vec![rules.tiles()], next: Vec::new() };
        let mut numbers = vec![0; rules.box_count()];
        let mut row = 0;
        while let Some(&open) = table.boxes.get(row) {
            if table.boxes.len() * rolls.len() > budget.min(MOST_ENTRIES as u64) as usize {
                return Ok(None);
            }
            let position = Position::start(rules, Format::SOLO).with_open(open);
            let dice = match open.is_empty() {
                true => 1,
                false => match *position.ask(strategy)?.actions() {
                    [(Action::Roll(dice), _)] => dice,
                    _ => return Ok(None),
                },
            };
            for &faces in &rolls {
                let rolled = position.after_roll(faces.first(dice));
                if rolled.is_over() {
                    table.next.push(ENDED | row as u32);
                    continue;
                }
                let [(Action::Shut(tiles), _)] = *rolled.ask(strategy)?.actions() else { return Ok(None) };
                let number = &mut numbers[open.without(tiles).index_in(rules.tiles())];
                if *number == 0 {
                    *number = table.boxes.len() as u32;
                    table.boxes.push(open.without(tiles));
                }
                table.next.push(if tiles == open { ENDED | *number } else { *number * rolls.len() as u32 });
            }
            row += 1;
        }
        Ok(Some(table))
    }

    /// Each final box with the number of these games that end there.
    pub fn play(&self, seed: u64, games: Range<u64>) -> impl Iterator<Item = (Tiles, u64)> {
        let (dice, mut counts) = (Stream::dice(seed), vec![0; self.boxes.len()]);
        let [mut streams, mut kept_streams] = [&mut [dice; BATCH], &mut [dice; BATCH]];
        let [mut rows, mut kept_rows, ends] = [&mut [0; BATCH], &mut [0; BATCH], &mut [0; BATCH]];
        for first in games.clone().step_by(BATCH) {
            let size = (games.end - first).min(BATCH as u64) as usize;
            streams.iter_mut().zip(first..).for_each(|(stream, game)| *stream = dice.branch(game));
            rows.fill(0);
            let (mut live, mut roll) = (size, 0);
            while live > 0 {
                // Two passes: in one, each look-up would wait for the stores of the games before it.
                for (row, stream) in rows[..live].iter_mut().zip(streams.iter()) {
                    *row = self.next[*row as usize + stream.below(roll, self.cells)];
                }
                let (mut kept, done) = (0, size - live);
                for at in 0..live {
                    // Written to both lists; only the one that it belongs in moves on.
                    let (stream, next) = (streams[at], rows[at]);
                    (kept_streams[kept % BATCH], kept_rows[kept % BATCH]) = (stream, next);
                    ends[(done + at - kept) % BATCH] = next;
                    kept += usize::from(next < ENDED);
                }
                (streams, kept_streams, rows, kept_rows) = (kept_streams, streams, kept_rows, rows);
                (live, roll) = (kept, roll + 1);
            }
            ends[..size].iter().for_each(|end| counts[(end - ENDED) as usize] += 1);
        }
        self.boxes.iter().copied().zip(counts).filter(|&(_, count)| count > 0)
    }
}

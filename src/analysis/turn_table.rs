//! Solo turns at the speed of one table look-up a roll.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use crate::action::Action;
use crate::dice::Faces;
use crate::error::Result;
use crate::format::Format;
use crate::position::Position;
use crate::rules::Rules;
use crate::strategy::Strategy;
use crate::stream::Stream;
use crate::tiles::Tiles;

const MOST_ENTRIES: u64 = 1 << 22;
const MOST_TILES: usize = 20;
/// Games that advance side by side, so that no branch depends on the dice.
const BATCH: usize = 512;
/// Marks the number of a box that the turn ends with. With entries this narrow, the classic game's fit in cache.
const ENDED: u16 = 1 << 15;

/// Where a strategy that never draws goes from each box that it reaches, on each roll of all the dice.
///
/// A single die is the first of them, so the table needs no word on how many are rolled.
pub(super) struct TurnTable {
    cells: u32,
    boxes: Vec<Tiles>,
    next: Vec<u16>,
}

impl TurnTable {
    /// None if the strategy draws, or if the table would take more than `budget` entries.
    pub fn new(strategy: &dyn Strategy, rules: Rules, budget: u64) -> Result<Option<Self>> {
        if rules.tiles().len() > MOST_TILES {
            return Ok(None);
        }
        let rolls: Vec<_> = Faces::every(rules.dice(), rules.sides()).collect();
        let mut table = Self { cells: rolls.len() as u32, boxes: vec![rules.tiles()], next: Vec::new() };
        let mut numbers = vec![0; rules.box_count()];
        let mut row = 0;
        while let Some(&open) = table.boxes.get(row) {
            let entries = table.boxes.len() * rolls.len();
            if entries as u64 > budget.min(MOST_ENTRIES) || table.boxes.len() + rolls.len() > ENDED.into() {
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
                    table.next.push(ENDED | row as u16);
                    continue;
                }
                let [(Action::Shut(tiles), _)] = *rolled.ask(strategy)?.actions() else { return Ok(None) };
                let number = &mut numbers[open.without(tiles).index_in(rules.tiles())];
                if *number == 0 {
                    *number = table.boxes.len() as u16;
                    table.boxes.push(open.without(tiles));
                }
                table.next.push(if tiles == open { ENDED | *number } else { *number });
            }
            row += 1;
        }
        Ok(Some(table))
    }

    /// Each final box with the number of these games that end there.
    pub fn play(&self, level: Level, seed: u64, games: Range<u64>) -> impl Iterator<Item = (Tiles, u64)> {
        let mut counts = vec![0; self.boxes.len()];
        dispatch!(level, _simd => self.count_ends(Stream::dice(seed), games, &mut counts));
        self.boxes.iter().copied().zip(counts).filter(|&(_, count)| count > 0)
    }

    /// The dice have loops of their own, which become vector code.
    #[inline(always)]
    fn count_ends(&self, dice: Stream, games: Range<u64>, counts: &mut [u64]) {
        let (mut streams, mut boxes, mut places) = ([dice; BATCH], [0; BATCH], [0; BATCH]);
        for first in games.clone().step_by(BATCH) {
            for (game, stream) in streams.iter_mut().enumerate() {
                *stream = dice.branch(first + game as u64);
            }
            boxes.fill(0);
            let (mut live, mut roll) = ((games.end - first).min(BATCH as u64) as usize, 0);
            while live > 0 {
                for ((place, &number), stream) in places[..live].iter_mut().zip(&boxes).zip(&streams) {
                    *place = u32::from(number) * self.cells + stream.below_in_lanes(roll, self.cells);
                }
                // From the last, so that a game which takes the place of one that ends has had its roll.
                for group in (0..live.div_ceil(64)).rev() {
                    let (start, mut ended) = (group * 64, 0u64);
                    for (number, &place) in boxes[start..].iter_mut().zip(&places[start..live.min(start + 64)]) {
                        *number = self.next[place as usize];
                        ended = ended << 1 | u64::from(*number / ENDED);
                    }
                    let last = live.min(start + 64) - 1;
                    while ended != 0 {
                        let at = (last - ended.trailing_zeros() as usize) % BATCH;
                        counts[usize::from(boxes[at] % ENDED)] += 1;
                        live -= 1;
                        (streams[at], boxes[at]) = (streams[live % BATCH], boxes[live % BATCH]);
                        ended &= ended - 1;
                    }
                }
                roll += 1;
            }
        }
    }
}

//! The options that are tables: answers, points and a handicap.

use std::collections::BTreeMap;
use std::mem::MaybeUninit;

use shutthebox::{Answer, Tiles};

use crate::boundary::{Buffer, guard, invalid, list, need};
use crate::format::shutbox_format;
use crate::format_options::shutbox_format_options;
use crate::rules::shutbox_rules;
use crate::rules_options::shutbox_rules_options;
use crate::status::shutbox_status;
use crate::values::{shutbox_faces, shutbox_tiles};

/// One way to answer a roll: a `total` or `tiles`, with the other 0. A roll that always blocks has one with both 0.
#[repr(C)]
pub struct shutbox_answer {
    /// In any order.
    pub roll: shutbox_faces,
    /// Any open tiles that add up to this.
    pub total: i64,
    /// Exactly these tiles.
    pub tiles: shutbox_tiles,
}

/// Replaces the table of answers. A roll that has none in the list keeps those of `SHUTBOX_RULE_MOVES`. The table is
/// checked when the rules are made.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_rules_options_set_answers(
    options: Option<&mut shutbox_rules_options>,
    answers: *const shutbox_answer,
    length: usize,
) -> shutbox_status {
    guard(|| {
        need!(options);
        let mut table = BTreeMap::<Vec<u8>, Vec<Answer>>::new();
        for (at, given) in unsafe { list(answers, length, "answers") }?.iter().enumerate() {
            let mut faces: Vec<_> = given.roll.numbers().collect();
            faces.sort_unstable();
            table.entry(faces).or_default().extend(match (given.total, given.tiles) {
                (0, 0) => None,
                (total, 0) => Some(Answer::Total(total)),
                (0, tiles) => Some(Answer::Tiles(Tiles::from_bits(tiles)?.iter().map(i64::from).collect())),
                _ => return Err(invalid(format!("answer {at} has both a total and tiles; make it two"))),
            });
        }
        options.0 = options.0.clone().answers(table);
        Ok(())
    })
}

/// Lists the table of answers, roll by roll.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_rules_answers(
    rules: Option<&shutbox_rules>,
    answers: *mut shutbox_answer,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(answers, capacity, count) }.fill_from(rules, |rules| {
        let mut all = Vec::new();
        for (faces, of_roll) in rules.0.answers() {
            let blocks = of_roll.is_empty().then_some(Answer::Total(0));
            for answer in of_roll.into_iter().chain(blocks) {
                all.push(match answer {
                    Answer::Total(total) => shutbox_answer { roll: faces.into(), total, tiles: 0 },
                    Answer::Tiles(tiles) => {
                        shutbox_answer { roll: faces.into(), total: 0, tiles: Tiles::new(tiles)?.to_bits() }
                    }
                });
            }
        }
        Ok(all)
    })
}

/// What an open tile costs in place of its number.
#[repr(C)]
pub struct shutbox_tile_points {
    pub tile: i32,
    pub points: i32,
}

/// Replaces the points. A tile that is not in the list costs its number. They are checked when the rules are made.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_rules_options_set_points(
    options: Option<&mut shutbox_rules_options>,
    points: *const shutbox_tile_points,
    length: usize,
) -> shutbox_status {
    guard(|| {
        need!(options);
        let points = unsafe { list(points, length, "points") }?.iter().map(|it| (it.tile, it.points));
        options.0 = options.0.clone().points(points);
        Ok(())
    })
}

/// Lists the tiles that do not cost their number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_rules_points(
    rules: Option<&shutbox_rules>,
    points: *mut shutbox_tile_points,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    let entry = |(tile, points): (u8, u32)| shutbox_tile_points { tile: tile.into(), points: points.cast_signed() };
    unsafe { Buffer::new(points, capacity, count) }
        .fill_from(rules, |rules| Ok(rules.0.points().into_iter().map(entry)))
}

/// Gives each seat its total at the start. They are checked when the format is made.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_format_options_set_handicap(
    options: Option<&mut shutbox_format_options>,
    totals: *const i32,
    seats: usize,
) -> shutbox_status {
    guard(|| {
        need!(options);
        options.0 = options.0.clone().handicap(unsafe { list(totals, seats, "totals") }?.iter().copied());
        Ok(())
    })
}

/// Lists each seat's total at the start, or none if all start from 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_format_handicap(
    format: Option<&shutbox_format>,
    totals: *mut i32,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(totals, capacity, count) }
        .fill_from(format, |format| Ok(format.0.handicap().iter().map(|total| total.cast_signed())))
}

//! Every standing of a game, numbered, and the backward pass that gives each a value from those after it.

use std::ops::Range;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::lanes::LANES;
use crate::base::error::ErrorCode::InvalidPosition;
use crate::base::error::{Error, Result};
use crate::base::memory;
use crate::base::work::Work;
use crate::game::format::Format;
use crate::game::format::standing::{Detail, Seating, Standing};
use crate::game::format::turn::{Seats, Turn};
use crate::game::position::Position;

/// Below this many boxes times standings in a turn, starting threads costs more than they save.
const LEAST_WORK_TO_SHARE: usize = 1 << 17;
/// What comes round again with less than this chance is lost in rounding.
const NEGLIGIBLE: f64 = 1e-18;

/// In the order of play: a turn leads to later standings only, unless its score of 0 [repeats a
/// round](Format::may_repeat_a_round).
pub(crate) struct Standings {
    start: Position,
    detail: Detail,
    /// Every score that a box can have, rising.
    scores: Vec<u64>,
    listed: IndexSet<Standing, FxBuildHasher>,
}

/// Where a standing is listed.
#[derive(Clone, Copy)]
pub(crate) struct Found {
    pub number: usize,
    pub seating: Seating,
}

/// What the end of a turn leads to.
#[derive(Clone, Copy)]
#[repr(u64)] // With a narrow tag it is copied in odd pieces, which stall the solver.
pub(crate) enum After {
    /// With these winners.
    Over(Seats),
    Next(Found),
}

/// Writes the values of up to eight standings with the same turn, given those so far. Values go by standing and seat.
pub(crate) type SolveSome<'a, V> = dyn Fn(Range<usize>, &[V], &mut [V]) -> Result<()> + Sync + 'a;

impl Standings {
    /// What a standing takes in the list: itself, its hash and its slot.
    pub const BYTES_EACH: usize = size_of::<Standing>() + 3 * size_of::<usize>();

    /// Lists every standing, also those after a shut box, since a caller may set one up. Check their number first.
    pub fn new(start: Position, detail: Detail, work: &mut Work<'_>) -> Result<Self> {
        let (format, scores) = (start.format(), start.rules().scores());
        let (most, mut listed) =
            (format.count_standings(detail, format.seats(), &scores) as usize, IndexSet::default());
        listed.try_reserve_exact(most).map_err(|_| memory::lack_of((most * Self::BYTES_EACH) as u64))?;
        let mut first = start.standing();
        format.store_as(detail, &mut first);
        listed.insert(first);
        let mut done = 0;
        while done < listed.len() {
            for &score in &scores {
                let mut next = listed[done];
                end_turn(format, &mut next, score, false);
                if !next.turn.is_over {
                    format.store_as(detail, &mut next);
                    // Most are listed already, and `insert` would copy them first.
                    if !listed.contains(&next) {
                        listed.insert(next);
                    }
                }
            }
            done += 1;
            work.report_now_and_then(done, most)?;
        }
        listed.sort_unstable_by_key(|it| (level(format, it), place_in_cycle(format, it), it.totals, it.turn.skipped.0));
        Ok(Self { start, detail, scores, listed })
    }

    pub fn len(&self) -> usize {
        self.listed.len()
    }

    pub fn scores(&self) -> &[u64] {
        &self.scores
    }

    pub fn mover(&self, number: usize) -> u8 {
        self.listed[number].turn.player
    }

    /// The position at the start of the turn.
    pub fn position(&self, number: usize) -> Position {
        let Standing { turn, totals } = self.listed[number];
        let highest = totals.into_iter().fold(0, u64::max);
        let round = self.start.format().round_with_room_for(turn.round, highest, self.start.rules().worst_score());
        self.start.with_turn(Turn { round, ..turn }, totals)
    }

    /// The standing that the present turn of a position has started from.
    #[inline]
    pub fn find(&self, position: &Position) -> Result<Found> {
        self.look_up(&mut position.standing()).ok_or_else(|| not_listed(position.scores()))
    }

    /// Turns a standing into the one that is stored for it, and finds that.
    #[inline]
    fn look_up(&self, standing: &mut Standing) -> Option<Found> {
        let seating = self.start.format().store_as(self.detail, standing);
        self.listed.get_index_of(standing).map(|number| Found { number, seating })
    }

    /// What a turn from a standing leads to, if it has this score.
    #[inline]
    pub fn after(&self, number: usize, score: u64) -> Result<After> {
        let (format, shut, mut next) = (self.start.format(), score == 0, self.listed[number]);
        end_turn(format, &mut next, score, shut);
        match next.turn.is_over {
            true => Ok(After::Over(format.winners(next.turn, shut, &next.totals))),
            false => self
                .look_up(&mut next)
                .map(After::Next)
                .ok_or_else(|| not_listed(&next.totals[..format.players().into()])),
        }
    }

    /// The value of each standing for each seat, from the last to the first. `is_shared` tells whether a mover's turns may
    /// be solved on several threads.
    ///
    /// Standings that can come round again are solved over and over, until nothing changes or the chance to come round so
    /// often is negligible. No turn scores 0 with more than the `chance_of_zero`.
    pub fn solve<V: Copy + Default + PartialEq + Send + Sync>(
        &self,
        chance_of_zero: f64,
        is_shared: &dyn Fn(u8) -> bool,
        solve_some: &SolveSome<'_, V>,
        work: &mut Work<'_>,
    ) -> Result<Vec<V>> {
        let (format, players) = (self.start.format(), usize::from(self.start.format().players()));
        let mut values = memory::filled(V::default(), self.len() * players)?;
        for level in self.runs(0..self.len(), |it| level(format, it)) {
            let (mut chance_to_repeat, mut has_changed) = (1.0, true);
            while has_changed && chance_to_repeat > NEGLIGIBLE {
                has_changed = false;
                for turn in self.runs(level.clone(), |it| place_in_cycle(format, it)) {
                    // Only the first pass moves the progress on.
                    let done = |left: usize| {
                        1.0 - if chance_to_repeat < 1.0 { level.start } else { left } as f64 / self.len() as f64
                    };
                    let in_parallel = turn.len() * self.start.rules().box_count() >= LEAST_WORK_TO_SHARE
                        && is_shared(self.mover(turn.start));
                    let mut solved = memory::filled(V::default(), turn.len() * players)?;
                    let mut jobs = turn.clone().step_by(LANES).zip(solved.chunks_mut(LANES * players));
                    work.stage(done(turn.end), done(turn.start), |work| {
                        work.for_each(in_parallel, &mut jobs, &|(first, solved)| {
                            solve_some(first..first + solved.len() / players, &values, solved)
                        })
                    })?;
                    let held = &mut values[turn.start * players..turn.end * players];
                    has_changed |= *held != solved;
                    held.copy_from_slice(&solved);
                }
                // A round has at least two turns.
                chance_to_repeat *= if format.may_repeat_a_round() { chance_of_zero * chance_of_zero } else { 0.0 };
            }
        }
        Ok(values)
    }

    /// Cuts some standings into runs with the same `key`, and yields those from the last to the first.
    fn runs<K: PartialEq>(
        &self,
        mut left: Range<usize>,
        key: impl Fn(&Standing) -> K,
    ) -> impl Iterator<Item = Range<usize>> {
        std::iter::from_fn(move || {
            let last = key(&self.listed[left.clone().next_back()?]);
            let start =
                left.clone().rfind(|&number| key(&self.listed[number]) != last).map_or(left.start, |before| before + 1);
            Some(start..std::mem::replace(&mut left.end, start))
        })
    }
}

/// It works in place, since a copy of totals that have just changed has to wait for them.
#[inline]
fn end_turn(format: Format, Standing { turn, totals }: &mut Standing, score: u64, shut: bool) {
    totals[usize::from(turn.player)] += score;
    *turn = format.after_turn(*turn, shut, totals);
}

#[cold]
fn not_listed(scores: &[u64]) -> Error {
    Error::formatted(InvalidPosition, format_args!("no turns under these rules add up to the scores {scores:?}"))
}

/// Play never goes down a level, and stays on one only through a score of 0 in a game with no count of rounds.
fn level(format: Format, standing: &Standing) -> (u32, u64) {
    if format.count().is_some() {
        let (round, place) = place_in_cycle(format, standing);
        return (round, place.into());
    }
    let out = format.knocked_out(standing.turn);
    (out.len(), format.seats().without(out).iter().map(|seat| standing.totals[usize::from(seat)]).sum())
}

/// The round, and the place of the mover in it. Standings of one level that agree in this are solved together.
fn place_in_cycle(format: Format, Standing { turn, .. }: &Standing) -> (u32, u8) {
    (turn.round, format.place_in_round(turn.round, turn.player))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rules;

    #[test]
    fn the_count_is_never_too_low_and_a_turn_that_scores_leads_to_a_later_standing() {
        let options = (0..32).map(|bits: u8| std::array::from_fn::<_, 5, _>(|bit| bits >> bit & 1 == 1));
        for (tiles, [has_count, has_limit, knockout, rotate, is_of_three]) in
            options.flat_map(|it| [([1, 2], it), ([7, 9], it)])
        {
            let format = Format::ROUNDS.to_builder().count(has_count.then_some(3)).limit(has_limit.then_some(17));
            let Ok(format) = format.knockout(knockout).rotate(rotate).players(2 + u8::from(is_of_three)).build() else {
                continue;
            };
            let start = Position::start(Rules::builder().tiles(tiles).build().unwrap(), format);
            for detail in [Detail::Result, Detail::Leads, Detail::Totals] {
                let standings = Standings::new(start, detail, &mut Work::new()).unwrap();
                assert!(
                    standings.len() as f64 <= format.count_standings(detail, format.seats(), standings.scores()),
                    "{format}"
                );
                for (number, &score) in
                    (0..standings.len()).flat_map(|it| standings.scores()[1..].iter().map(move |score| (it, score)))
                {
                    assert!(
                        !matches!(standings.after(number, score).unwrap(), After::Next(next) if next.number <= number)
                    );
                }
            }
        }
    }
}

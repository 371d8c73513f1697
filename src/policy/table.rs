//! The one table of a strategy's answers, for one situation: an entry for each box and phase.

use std::hint::select_unpredictable;

use super::answer::Draw;
use crate::base::error::{Result, refuse};
use crate::base::memory;
use crate::game::stream::TICKETS;
use crate::model::phase::PhaseNumber;
use crate::model::{Model, SHUT};

/// A ticket times a number of options must fit in 64 bits.
const MOST_EVEN_OPTIONS: usize = (u64::MAX / TICKETS) as usize;
/// A scaled ticket that is this far from the border between two options is beyond the rounding of a [`Draw`].
const ROUNDING: u64 = 1 << 24;

/// An answer. Before the roll its value is a number of dice. After the roll it is the next box or, if the roll blocks,
/// the box itself.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Entry(pub u32);

impl Entry {
    const ENDS_TURN: u32 = 1 << 31;
    /// The value is not an answer, but the place of several among the table's `mixed`.
    const MIXED: u32 = 1 << 30;

    pub const fn new(value: usize, ends_turn: bool) -> Self {
        Self(value as u32 | if ends_turn { Self::ENDS_TURN } else { 0 })
    }

    #[inline]
    pub const fn value(self) -> usize {
        (self.0 % Self::MIXED) as usize
    }

    pub const fn ends_turn(self) -> bool {
        self.0 & Self::ENDS_TURN != 0
    }

    pub const fn is_mixed(self) -> bool {
        self.0 & Self::MIXED != 0
    }
}

/// One of the answers that a strategy draws from.
#[derive(Clone, Copy, Debug)]
struct Weighted {
    entry: Entry,
    probability: f64,
    /// How many answers the draw has.
    count: u32,
}

/// Most entries are one answer. Where the strategy plays at random, the entry points to the answers that it draws from.
#[derive(Clone, Debug)]
pub struct Table {
    phases: usize,
    entries: Vec<Entry>,
    /// The answers of each draw, side by side. The first is a blank, so that a plain entry can be drawn from too.
    mixed: Vec<Weighted>,
    /// Whether the answers of every draw are equally likely.
    draws_evenly: bool,
}

impl Table {
    /// A table in which every roll blocks, until its answer is [`set`](Self::set).
    pub(crate) fn new(model: &Model) -> Result<Self> {
        let phases = model.phase_count();
        let mut entries = memory::with_room(model.box_count() as u64 * phases as u64)?;
        for open in 0..model.box_count() {
            entries.push(Entry::new(model.forced_dice(open).into(), false));
            entries.extend(std::iter::repeat_n(Entry::new(open, true), phases - 1));
        }
        let blank = Weighted { entry: Entry::default(), probability: 1.0, count: 1 };
        Ok(Self { phases, entries, mixed: vec![blank], draws_evenly: true })
    }

    /// Enters the values of some answers, each with its probability.
    pub(crate) fn set(
        &mut self,
        open: usize,
        phase: PhaseNumber,
        answers: impl ExactSizeIterator<Item = (usize, f64)>,
    ) -> Result<()> {
        let (count, first) = (answers.len(), self.mixed.len());
        let slot = &mut self.entries[open * self.phases + phase.index()];
        let mut answers = answers.map(|(value, probability)| (Entry::new(value, value == SHUT), probability));
        if count == 1 {
            *slot = answers.next().map_or(*slot, |(entry, _)| entry);
            return Ok(());
        }
        if first >= Entry::MIXED as usize {
            refuse!(TooLarge, "the strategy draws from more answers than a table holds; use a smaller game");
        }
        memory::reserve(&mut self.mixed, count)?;
        self.mixed.extend(answers.map(|(entry, probability)| Weighted { entry, probability, count: count as u32 }));
        *slot = Entry(Entry::MIXED | first as u32);
        let is_even = self.mixed[first..].iter().all(|it| it.probability == 1.0 / count as f64);
        self.draws_evenly &= is_even && count <= MOST_EVEN_OPTIONS;
        Ok(())
    }

    /// Whether the strategy ever plays at random.
    pub(crate) fn draws(&self) -> bool {
        self.mixed.len() > 1
    }

    #[inline]
    pub(crate) fn get(&self, open: usize, phase: PhaseNumber) -> Entry {
        self.entries[open * self.phases + phase.index()]
    }

    /// Tells `take` the value of each answer, and its probability.
    #[inline]
    pub(crate) fn each(&self, open: usize, phase: PhaseNumber, mut take: impl FnMut(usize, f64)) {
        match self.get(open, phase) {
            entry if entry.is_mixed() => {
                self.answers(entry.value()).iter().for_each(|it| take(it.entry.value(), it.probability))
            }
            entry => take(entry.value(), 1.0),
        }
    }

    /// The answer that a ticket picks, as a [`Draw`] would. Even draws need no branch on the ticket.
    #[inline]
    pub(crate) fn draw(&self, entry: Entry, ticket: u64) -> Entry {
        let first = select_unpredictable(entry.is_mixed(), entry.value(), 0);
        let scaled = ticket.wrapping_mul(self.mixed[first].count.into());
        let drawn = match self.draws_evenly && scaled.wrapping_add(ROUNDING) % TICKETS > 2 * ROUNDING {
            true => self.mixed[first + (scaled / TICKETS) as usize].entry,
            false => self.draw_one_by_one(first, ticket),
        };
        select_unpredictable(entry.is_mixed(), drawn, entry)
    }

    fn draw_one_by_one(&self, first: usize, ticket: u64) -> Entry {
        let mut draw = Draw::new(ticket, Entry::default());
        self.answers(first).iter().for_each(|it| draw.offer(it.entry, it.probability));
        draw.drawn
    }

    fn answers(&self, first: usize) -> &[Weighted] {
        &self.mixed[first..][..self.mixed[first].count as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rules;

    #[test]
    fn an_even_draw_picks_as_the_subtractions_do_on_both_sides_of_every_border() {
        let (mut table, phase) = (Table::new(&Model::new(Rules::default())).unwrap(), PhaseNumber::rolled(0));
        for count in 2..180 {
            table.set(511, phase, (0..count).map(|next| (next, 1.0 / count as f64))).unwrap();
            let (entry, margin) = (table.get(511, phase), ROUNDING / count as u64);
            for border in (1..count as u64).map(|place| place * TICKETS / count as u64) {
                for ticket in [border - margin - 2, border - 1, border, border + 1, border + margin + 2] {
                    assert_eq!(table.draw(entry, ticket).value(), table.draw_one_by_one(entry.value(), ticket).value());
                }
            }
        }
        assert!(table.draws_evenly);
    }
}

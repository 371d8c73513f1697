//! The totals that the players can have at the start of each turn, at the pace of whole turns.

mod list;
mod plays;

use list::List;
pub(crate) use plays::Plays;

use crate::error::{Result, refuse};
use crate::flow::{Detail, Flow, Seating, Seats, Totals, Turn, for_each_flow};
use crate::format::Format;
use crate::position::Position;
use crate::rules::Rules;
use crate::work::Work;

const STANDINGS_A_REPORT: usize = 256;

/// Each stands for all that the flow holds [alike](Flow::make_alike).
pub(crate) struct Standings {
    start: Position,
    detail: Detail,
    /// For each turn: rows of each seat's total and, in a knockout, who is out.
    lists: Vec<List>,
}

/// Where a standing is listed.
#[derive(Clone, Copy)]
pub(crate) struct Found {
    pub turn: usize,
    pub place: usize,
    pub seating: Seating,
}

/// What the end of a turn leads to.
#[derive(Clone, Copy)]
pub(crate) enum After {
    /// With these winners.
    Over(Seats),
    Next(Found),
}

type Row = [u64; Format::MAX_PLAYERS as usize + 1];

fn turn_count(format: Format) -> usize {
    usize::from(format.players()) * usize::from(format.flow().rounds())
}

#[inline(always)]
fn width(flow: Flow) -> usize {
    usize::from(flow.players()) + usize::from(flow.options().knockout)
}

/// Whether scores are small enough to list every number up to the worst, and not only those that occur.
fn is_dense(rules: &Rules) -> bool {
    // No other scoring goes beyond 300 in one row, and two rows do not take `digits`.
    rules.back_row().is_some() || rules.worst_score() <= 300
}

impl Standings {
    /// How many standings the turns of `seat`, or of all, can start from at most. It costs nothing to ask.
    pub fn estimate(rules: &Rules, format: Format, detail: Detail, seat: Option<u8>) -> f64 {
        let (flow, sparse_sums) = (format.flow(), |turns: u8| (rules.box_count() as f64).powi(turns.into()));
        let sums = (!is_dense(rules)).then_some(&sparse_sums as &dyn Fn(u8) -> f64);
        let turns = (0..turn_count(format)).map(|number| flow.nth_turn(number));
        let of_seat = turns.filter(|turn| seat.is_none_or(|seat| turn.player == seat));
        of_seat.map(|turn| flow.count_alike(detail, turn, rules.worst_score(), sums)).sum()
    }

    /// What a standing takes, with room to grow.
    pub fn bytes_each(format: Format) -> f64 {
        (width(format.flow()) * size_of::<u64>() + 4 * size_of::<u32>()) as f64
    }

    /// All that can be set up, which is as if a shut box never ended the game. Check the [`estimate`](Self::estimate) first.
    pub fn new(rules: Rules, format: Format, detail: Detail, work: &mut Work<'_>) -> Result<Self> {
        let (flow, turns) = (format.flow(), turn_count(format));
        let scores = if is_dense(&rules) { (0..=rules.worst_score()).collect() } else { rules.scores() };
        let mut lists: Vec<_> = (0..turns).map(|_| List::new(width(flow))).collect();
        lists[0].insert(&Row::default()[..width(flow)])?;
        for number in 0..turns {
            lists[number].sort()?;
            for place in 0..if number + 1 < turns { lists[number].len() } else { 0 } {
                let (turn, totals) = read_row(flow, number, lists[number].row(place));
                for_each_flow!(flow => for &score in &scores {
                    let (next, totals) = after_turn(flow, turn, totals, score, false);
                    if !next.is_over() {
                        lists[flow.turn_number(next)].insert(&to_row(flow, detail, next, totals).0[..width(flow)])?;
                    }
                });
                if place % STANDINGS_A_REPORT == STANDINGS_A_REPORT - 1 {
                    work.report((number as f64 + place as f64 / lists[number].len() as f64) / turns as f64)?;
                }
            }
        }
        Ok(Self { start: Position::start(rules, format), detail, lists })
    }

    pub fn turns(&self) -> usize {
        self.lists.len()
    }

    /// The seat whose turn has this number.
    pub fn mover(&self, turn: usize) -> u8 {
        self.start.flow().nth_turn(turn).player
    }

    pub fn count(&self, turn: usize) -> usize {
        self.lists[turn].len()
    }

    pub fn count_before(&self, turn: usize) -> usize {
        (0..turn).map(|turn| self.count(turn)).sum()
    }

    /// A later turn that has the same standings, and whose next turns have the same as this one's. If
    /// those are also `worth_the_same`, then so are these two. With a limit, rounds far from the last come to that.
    pub fn twin(&self, turn: usize, worth_the_same: impl Fn(usize, usize) -> bool) -> Option<usize> {
        let flow = self.start.flow();
        // In a knockout with rotating seats, the next turn may be nearly two rounds away.
        let (period, reach) = (flow.period(), 2 * usize::from(flow.players()));
        let have_same_rows = |turn: usize| self.lists[turn].has_rows_of(&self.lists[turn + period]);
        let is_twin = turn + period + reach < self.turns() - usize::from(flow.players())
            && (turn + 1..=turn + reach).all(|next| worth_the_same(next, next + period))
            && (turn..=turn + reach).all(have_same_rows);
        is_twin.then_some(turn + period)
    }

    /// The part of all standings that come before `turn`.
    pub fn share_before(&self, turn: usize) -> f64 {
        self.count_before(turn) as f64 / self.count_before(self.turns()) as f64
    }

    /// The position at the start of `turn` with the standing at `place`.
    #[inline]
    pub fn position(&self, turn: usize, place: usize) -> Position {
        let (turn, totals) = read_row(self.start.flow(), turn, self.lists[turn].row(place));
        self.start.with_turn(turn, &totals)
    }

    /// The standing that a turn starts from with these totals.
    #[inline]
    pub fn find(&self, turn: Turn, totals: &[u64]) -> Result<Found> {
        let (flow, mut all) = (self.start.flow(), Totals::default());
        all.iter_mut().zip(totals).for_each(|(slot, &total)| *slot = total);
        for_each_flow!(flow => self.find_in(flow, turn, all))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn find_in(&self, flow: Flow, turn: Turn, totals: Totals) -> Result<Found> {
        let (number, (row, seating)) = (flow.turn_number(turn), to_row(flow, self.detail, turn, totals));
        match self.lists[number].find(&row[..width(flow)]) {
            Ok(place) => Ok(Found { turn: number, place, seating }),
            Err(_) => refuse_totals(totals, flow.players()),
        }
    }

    /// Appends to `afters` what each of these `scores` leads to, for a turn from a standing.
    pub fn after_each(&self, turn: usize, place: usize, scores: &[u64], afters: &mut Vec<After>) -> Result<()> {
        let flow = self.start.flow();
        let (turn, totals) = read_row(flow, turn, self.lists[turn].row(place));
        for_each_flow!(flow => for &score in scores {
            let (next, totals) = after_turn(flow, turn, totals, score, score == 0);
            afters.push(match next.is_over() {
                true => After::Over(flow.winners(next, score == 0, |seat| totals[usize::from(seat)])),
                false => After::Next(self.find_in(flow, next, totals)?),
            });
        });
        Ok(())
    }
}

#[cold]
fn refuse_totals(totals: Totals, players: u8) -> Result<Found> {
    refuse!(InvalidPosition, "no turns under these rules add up to the scores {:?}", &totals[..players.into()])
}

#[inline(always)]
fn after_turn(flow: Flow, turn: Turn, mut totals: Totals, score: u64, shut: bool) -> (Turn, Totals) {
    totals[usize::from(turn.player) % totals.len()] += score;
    (flow.after_turn(turn, shut, |seat| totals[usize::from(seat) % totals.len()]), totals)
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn to_row(flow: Flow, detail: Detail, turn: Turn, mut totals: Totals) -> (Row, Seating) {
    let (seating, players, mut row) =
        (flow.make_alike(detail, turn, &mut totals), usize::from(flow.players()), Row::default());
    row[..totals.len()].copy_from_slice(&totals);
    row[players] = flow.knocked_out(turn).0.into();
    (row, seating)
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn read_row(flow: Flow, number: usize, row: &[u64]) -> (Turn, Totals) {
    let (players, mut totals) = (usize::from(flow.players()), Totals::default());
    totals.iter_mut().zip(&row[..players]).for_each(|(slot, &total)| *slot = total);
    (flow.nth_turn(number).with_skipped(Seats(row.get(players).map_or(0, |&out| out as u8))), totals)
}

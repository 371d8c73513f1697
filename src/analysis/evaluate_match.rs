//! The exact result of a match between strategies.

use super::evaluate_duel::{Count, roll_by_roll, separate_turns};
use crate::batched::with_tables;
use crate::error::{Result, refuse};
use crate::estimate::Estimate;
use crate::flow::{Detail, Pace, Seats};
use crate::format::Format;
use crate::forward::{TurnEnd, turn_ends};
use crate::graph::Graph;
use crate::memory;
use crate::position::Position;
use crate::rules::Rules;
use crate::standings::{After, Standings};
use crate::strategy::{Sight, Strategy, check_one_for_each_seat, detail_of};
use crate::work::Work;

const SEATS: usize = Format::MAX_PLAYERS as usize;

/// How a match ends, without sampling.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MatchEvaluation {
    /// The chance that seat 0 wins alone.
    pub win: f64,
    /// The chance that it shares the win.
    pub draw: f64,
    /// The chance that it loses.
    pub loss: f64,
    shares: [f64; SEATS],
    players: u8,
}

impl MatchEvaluation {
    /// The share of seat 0.
    pub fn equity(&self) -> f64 {
        self.shares[0]
    }

    /// Each seat's chance to win, a win among k counting 1/k. They add up to 1.
    pub fn shares(&self) -> &[f64] {
        &self.shares[..self.players.into()]
    }

    /// The chance that `seat` wins alone, less the chance that it loses.
    pub(crate) fn return_of(&self, seat: u8) -> f64 {
        2.0 * self.shares[usize::from(seat)] - 1.0
    }

    fn count(&mut self, winners: Seats, chance: f64) {
        (0..self.players).for_each(|seat| self.count_seat(seat.into(), winners.contains(seat), winners.len(), chance));
    }

    #[inline]
    fn count_seat(&mut self, seat: usize, has_won: bool, winners: u32, chance: f64) {
        match (seat, has_won, winners) {
            (1.., ..) => {}
            (0, true, 1) => self.win += chance,
            (0, true, _) => self.draw += chance,
            (0, false, _) => self.loss += chance,
        }
        if has_won {
            self.shares[seat] += chance / f64::from(winners);
        }
    }
}

/// Follows strategies, one for each seat, through every way that a match can go.
///
/// # Errors
/// As [`Position::ask`]; [`InvalidFormat`](crate::ErrorCode::InvalidFormat) for a single player;
/// [`TooLarge`](crate::ErrorCode::TooLarge), at once, beyond the limits that docs/solvers.md gives.
pub fn evaluate_match(
    strategies: &[&dyn Strategy],
    rules: Rules,
    format: Format,
    work: &mut Work<'_>,
) -> Result<MatchEvaluation> {
    let players = format.players();
    if players == 1 {
        refuse!(InvalidFormat, "a match is evaluated for two players or more, not 1; a simulation covers any game");
    }
    check_one_for_each_seat(strategies, players)?;
    let mut result = MatchEvaluation { players, ..MatchEvaluation::default() };
    Estimate::of_match_evaluation(&rules, format, strategies)?.run(strategies, work, |work| {
        let (graph, start) = (Graph::new(rules), Position::start(rules, format));
        with_tables(strategies, &start, work, |seats, work| match (format.flow().pace(), seats) {
            (Pace::RollByRoll, &[first, second]) => {
                let count: &mut Count<'_> = &mut |winners, chance| result.count(winners, chance);
                if seats.iter().any(|it| it.sight() > Sight::OwnBox) {
                    return roll_by_roll(&graph, &start, [first, second], count, work);
                }
                let ends = usual_ends(&graph, &start, seats, work)?;
                separate_turns(&start, [0, 1].map(|seat| ends[seat].as_deref().unwrap_or_default()), count);
                Ok(())
            }
            // In a larger duel, the estimate has made sure that no player looks at another.
            (Pace::RollByRoll | Pace::WholeTurns, _) => whole_turns(&graph, &start, seats, &mut result, work),
        })
    })?;
    Ok(result)
}

/// How the turns of each player end, if it sees its own box only and so ends them all alike.
fn usual_ends(
    graph: &Graph,
    start: &Position,
    seats: &[&dyn Strategy],
    work: &mut Work<'_>,
) -> Result<Vec<Option<Vec<TurnEnd>>>> {
    let mut ends = Vec::new();
    for (seat, &strategy) in seats.iter().enumerate() {
        let [from, to] = [seat, seat + 1].map(|done| done as f64 / seats.len() as f64);
        let is_blind = strategy.sight() == Sight::OwnBox;
        ends.push(is_blind.then(|| work.stage(from, to, |work| turn_ends(graph, strategy, start, work))).transpose()?);
    }
    Ok(ends)
}

/// Carries the chance of each standing from turn to turn.
///
/// Where one seat may stand for another, a standing has a square of chances in place of one: that it is reached with
/// each of its seats standing for each real one.
fn whole_turns(
    graph: &Graph,
    start: &Position,
    seats: &[&dyn Strategy],
    result: &mut MatchEvaluation,
    work: &mut Work<'_>,
) -> Result<()> {
    let (format, detail) =
        (start.format().in_whole_turns(), seats.iter().map(|it| detail_of(*it)).fold(Detail::Result, Detail::max));
    let part_usual = if seats.iter().all(|it| it.sight() == Sight::OwnBox) { 0.5 } else { 0.01 };
    let usual_ends = work.stage(0.0, part_usual, |work| usual_ends(graph, start, seats, work))?;
    let listed = part_usual + 0.1;
    let standings = work.stage(part_usual, listed, |work| Standings::new(*start.rules(), format, detail, work))?;
    let side = if format.flow().reseats(detail) { seats.len() } else { 1 };
    let mut chances = (0..standings.turns())
        .map(|turn| memory::zeroed(standings.count(turn) * side * side))
        .collect::<Result<Vec<Vec<f64>>>>()?;
    chances[0].iter_mut().step_by(side + 1).for_each(|chance| *chance = 1.0);
    let (mut scores, mut afters) = (Vec::new(), Vec::new());
    for turn in 0..standings.turns() {
        let [from, to] = [turn, turn + 1].map(|turn| listed + (1.0 - listed) * standings.share_before(turn));
        let (mover, of_turn) = (usize::from(standings.mover(turn)), std::mem::take(&mut chances[turn]));
        for (place, square) in
            of_turn.chunks(side * side).enumerate().filter(|(_, it)| it[..side].iter().any(|&it| it > 0.0))
        {
            let ends = match &usual_ends[mover] {
                Some(ends) => ends,
                None => &turn_ends(graph, seats[mover], &standings.position(turn, place), &mut Work::new())?,
            };
            scores.clear();
            scores.extend(ends.iter().map(|end| end.score));
            standings.after_each(turn, place, &scores, &mut afters)?;
            for (end, after) in ends.iter().zip(afters.drain(..)) {
                match after {
                    After::Over(winners) if side == 1 => result.count(winners, square[0] * end.chance),
                    After::Next(next) if side == 1 => chances[next.turn][next.place] += square[0] * end.chance,
                    After::Over(winners) => (0..).zip(square.chunks(side)).for_each(|(seat, by_real_seat)| {
                        let (has_won, count) = (winners.contains(seat), winners.len());
                        by_real_seat
                            .iter()
                            .enumerate()
                            .for_each(|(real, it)| result.count_seat(real, has_won, count, it * end.chance));
                    }),
                    After::Next(next) => {
                        next.seating.iter().zip(square.chunks(side)).for_each(|(&seat, by_real_seat)| {
                            let row = &mut chances[next.turn][(next.place * side + usize::from(seat)) * side..];
                            row.iter_mut().zip(by_real_seat).for_each(|(sum, it)| *sum += it * end.chance);
                        })
                    }
                }
            }
            work.report(from + (to - from) * place as f64 / standings.count(turn) as f64)?;
        }
    }
    work.report(1.0)
}

//! The exact result of a match between two strategies.

use super::evaluate_duel::{Count, roll_by_roll, separate_turns};
use crate::batched::with_tables;
use crate::error::{Result, refuse};
use crate::estimate::Estimate;
use crate::flow::{Pace, Seats};
use crate::format::Format;
use crate::forward::{TurnEnd, turn_ends};
use crate::graph::Graph;
use crate::position::Position;
use crate::rules::Rules;
use crate::standings::Standings;
use crate::strategy::{Sight, Strategy, check_one_for_each_seat};
use crate::work::Work;

/// How a match ends for seat 0, without sampling.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MatchEvaluation {
    /// The chance to win alone.
    pub win: f64,
    /// The chance to share the win.
    pub draw: f64,
    /// The chance to lose.
    pub loss: f64,
}

impl MatchEvaluation {
    /// The chance to win plus half the chance to draw.
    pub fn equity(&self) -> f64 {
        self.win + self.draw / 2.0
    }

    fn count(&mut self, winners: Seats, chance: f64) {
        match (winners.contains(0), winners.contains(1)) {
            (true, false) => self.win += chance,
            (true, true) => self.draw += chance,
            (false, _) => self.loss += chance,
        }
    }
}

/// Follows two strategies, one for each seat, through every way that a match can go.
///
/// # Errors
/// As [`Position::ask`]; [`InvalidFormat`](crate::ErrorCode::InvalidFormat) unless there are two players;
/// [`TooLarge`](crate::ErrorCode::TooLarge), at once, beyond the limits that docs/solvers.md gives.
pub fn evaluate_match(
    strategies: &[&dyn Strategy],
    rules: Rules,
    format: Format,
    work: &mut Work<'_>,
) -> Result<MatchEvaluation> {
    if format.players() != 2 {
        let players = format.players();
        refuse!(InvalidFormat, "a match is evaluated for two players, not {players}; a simulation covers any game");
    }
    check_one_for_each_seat(strategies, 2)?;
    let (seats, mut result) = ([strategies[0], strategies[1]], MatchEvaluation::default());
    Estimate::of_match_evaluation(&rules, format, seats)?.run(strategies, work, |work| {
        let (graph, start) = (Graph::new(rules), Position::start(rules, format));
        let count: &mut Count<'_> = &mut |winners, chance| result.count(winners, chance);
        with_tables(seats, &start, work, |seats, work| match format.flow().pace() {
            Pace::WholeTurns => whole_turns(&graph, &start, seats, count, work),
            Pace::RollByRoll if seats.iter().all(|it| it.sight() == Sight::OwnBox) => {
                let [first, second] = usual_ends(&graph, &start, seats, work)?.map(Option::unwrap_or_default);
                separate_turns(&start, [&first, &second], count);
                Ok(())
            }
            Pace::RollByRoll => roll_by_roll(&graph, &start, seats, count, work),
        })
    })?;
    Ok(result)
}

/// How the turns of each player end, if it sees its own box only and so ends them all alike.
fn usual_ends(
    graph: &Graph,
    start: &Position,
    seats: [&dyn Strategy; 2],
    work: &mut Work<'_>,
) -> Result<[Option<Vec<TurnEnd>>; 2]> {
    let mut ends_of = |strategy: &dyn Strategy, from, to| {
        (strategy.sight() == Sight::OwnBox)
            .then(|| work.stage(from, to, |work| turn_ends(graph, strategy, start, work)))
            .transpose()
    };
    Ok([ends_of(seats[0], 0.0, 0.5)?, ends_of(seats[1], 0.5, 1.0)?])
}

/// Carries the chance of each standing from turn to turn.
fn whole_turns(
    graph: &Graph,
    start: &Position,
    seats: [&dyn Strategy; 2],
    count: &mut Count<'_>,
    work: &mut Work<'_>,
) -> Result<()> {
    let sight = seats[0].sight().max(seats[1].sight());
    let part_usual = if sight == Sight::OwnBox { 0.5 } else { 0.01 };
    let usual_ends = work.stage(0.0, part_usual, |work| usual_ends(graph, start, seats, work))?;
    let standings = Standings::new(*start.rules(), start.format(), sight < Sight::Everything);
    let mut chances = vec![1.0];
    for turn in 0..standings.turns() {
        let mut next_chances = vec![0.0; if turn + 1 < standings.turns() { standings.count(turn + 1) } else { 0 }];
        let [from, to] = [turn, turn + 1].map(|turn| part_usual + (1.0 - part_usual) * standings.share_before(turn));
        let mover = usize::from(standings.mover(turn));
        for (place, &chance) in chances.iter().enumerate().filter(|&(_, &chance)| chance > 0.0) {
            let start = standings.position(turn, place);
            let ends = match &usual_ends[mover] {
                Some(ends) => ends,
                None => &turn_ends(graph, seats[mover], &start, &mut Work::new())?,
            };
            for end in ends {
                match start.with_open(end.open).after_turn() {
                    next if next.is_over() => count(next.winning_seats(), chance * end.chance),
                    next => next_chances[standings.find(next.turn(), next.scores())?.1] += chance * end.chance,
                }
            }
            work.report(from + (to - from) * place as f64 / chances.len() as f64)?;
        }
        chances = next_chances;
    }
    work.report(1.0)
}

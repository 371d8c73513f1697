//! The exact result of a match between two strategies.

use crate::error::{Result, refuse};
use crate::format::{Format, FormatKind};
use crate::position::Position;
use crate::rules::{Odds, Rules};
use crate::solver::{Follower, MOST_DUEL_TILES, Standings, TurnEnd, positions_put_to, unwatched};
use crate::strategy::{Sight, Strategy, check_one_for_each_seat, check_workload};
use crate::work::Work;

const WAY_OUT: &str = "a simulation covers any game";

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

    fn count(&mut self, end: &Position, probability: f64) {
        match end.final_equity(0) {
            1.0 => self.win += probability,
            0.0 => self.loss += probability,
            _ => self.draw += probability,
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
        refuse!(InvalidFormat, "a match is evaluated for two players, not {}; {WAY_OUT}", format.players());
    }
    check_one_for_each_seat(strategies, 2)?;
    let sight = strategies[0].sight().max(strategies[1].sight());
    let (by_lead, tiles) = (sight < Sight::Everything, rules.tiles().len());
    for (seat, &strategy) in (0..).zip(strategies) {
        check_workload(strategy, positions_put_to(strategy, rules, format, by_lead, seat))?;
    }
    if format.kind() == FormatKind::Rounds {
        Standings::check_size(&rules, format, by_lead, WAY_OUT)?;
    } else if sight > Sight::OwnBox && tiles > MOST_DUEL_TILES {
        refuse!(
            TooLarge,
            "a duel where a player looks at both boxes is evaluated up to {MOST_DUEL_TILES} tiles; {WAY_OUT}"
        );
    }

    let (odds, start) = (Odds::new(rules), Position::start(rules, format));
    let followers = [0, 1].map(|seat| Follower { strategy: strategies[seat], odds: &odds });
    // A player who sees its own box only ends every turn alike.
    let mut usual_ends = [None, None];
    for (seat, follower) in followers.iter().enumerate().filter(|(_, it)| it.strategy.sight() == Sight::OwnBox) {
        let from = 0.25 * seat as f64;
        usual_ends[seat] =
            Some(work.stage(from, from + 0.25, |work| follower.turn_ends(&start, &mut unwatched, work))?);
    }
    work.stage(0.5, 1.0, |work| match (format.kind(), &usual_ends) {
        (FormatKind::Duel, [Some(first), Some(second)]) => {
            work.report(1.0).map(|()| separate_turns(&start, first, second))
        }
        (FormatKind::Duel, _) => duel(&start, followers, work),
        _ => rounds(&Standings::new(rules, format, by_lead), followers, &usual_ends, work),
    })
}

fn rounds(
    standings: &Standings,
    followers: [Follower<'_>; 2],
    usual_ends: &[Option<Vec<TurnEnd>>; 2],
    work: &mut Work<'_>,
) -> Result<MatchEvaluation> {
    let (mut result, mut reach) = (MatchEvaluation::default(), vec![1.0]);
    for turn in 0..standings.turns() {
        let mut next_reach = vec![0.0; if turn + 1 < standings.turns() { standings.count(turn + 1) } else { 0 }];
        let [from, to] = [turn, turn + 1].map(|turn| standings.share_before(turn));
        for (place, &probability) in reach.iter().enumerate().filter(|&(_, &probability)| probability > 0.0) {
            let start = standings.position(turn, place);
            let ends = match &usual_ends[turn % 2] {
                Some(ends) => ends,
                None => &followers[turn % 2].plain_turn_ends(&start)?,
            };
            for end in ends {
                match start.with_open(end.open).after_turn() {
                    next if next.is_over() => result.count(&next, probability * end.probability),
                    next => next_reach[standings.find(&next)?.1] += probability * end.probability,
                }
            }
            work.report(from + (to - from) * place as f64 / reach.len() as f64)?;
        }
        reach = next_reach;
    }
    work.report(1.0).map(|()| result)
}

/// A duel where neither player looks at the other.
fn separate_turns(start: &Position, first: &[TurnEnd], second: &[TurnEnd]) -> MatchEvaluation {
    let mut result = MatchEvaluation::default();
    for first in first {
        let halfway = start.with_open(first.open).after_turn();
        second
            .iter()
            .for_each(|it| result.count(&halfway.with_open(it.open).after_turn(), first.probability * it.probability));
    }
    result
}

fn duel(start: &Position, followers: [Follower<'_>; 2], work: &mut Work<'_>) -> Result<MatchEvaluation> {
    let (all, count) = (start.rules().tiles(), start.rules().box_count());
    // By the box of seat 0, that of seat 1, and the stage: who is to roll, plus 2 if the other is finished.
    // A row is made when play first gets there and dropped once it is done.
    let mut reach: Vec<Vec<[f64; 4]>> = vec![Vec::new(); count];
    let add = |reach: &mut Vec<Vec<[f64; 4]>>, position: &Position, probability: f64| {
        let [first, second] = [0, 1].map(|seat| position.box_of(seat).index_in(all));
        let stage = position.player() + 2 * position.turns_ended(1 - position.player());
        reach[first].resize(count, [0.0; 4]);
        reach[first][second][usize::from(stage)] += probability;
    };
    add(&mut reach, start, 1.0);
    let mut result = MatchEvaluation::default();
    for first in (0..count).rev() {
        for (second, stage) in (0..reach[first].len()).rev().flat_map(|second| (0..4).map(move |stage| (second, stage)))
        {
            let (probability, mover) = (reach[first][second][stage], stage % 2);
            if probability > 0.0 {
                let boxes = [first, second].map(|index| all.subset(index));
                let position = start.in_duel(mover as u8, boxes[mover], boxes[1 - mover], stage >= 2);
                followers[mover].branches(&position, probability, &mut unwatched, &mut |branch| match branch.next {
                    next if next.is_over() => result.count(&next, branch.probability),
                    next => add(&mut reach, &next, branch.probability),
                })?;
            }
        }
        reach[first] = Vec::new();
        work.report(1.0 - first as f64 / count as f64)?;
    }
    Ok(result)
}

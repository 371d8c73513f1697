//! The exact result of a match between strategies.

use std::sync::Arc;

use super::evaluate_duel::follow_duel;
use crate::base::error::{Result, refuse};
use crate::base::estimate::Estimate;
use crate::base::work::Work;
use crate::game::format::Format;
use crate::game::format::order::Pace;
use crate::game::format::standing::Detail;
use crate::game::format::turn::{MOST_SEATS, Seats};
use crate::game::position::Position;
use crate::game::rules::Rules;
use crate::model::Model;
use crate::policy::plan::Plan;
use crate::policy::strategy::{Sight, Strategy, check_one_for_each_seat, detail_of, run_prepared};
use crate::solve::known::with_tables;
use crate::solve::standings::{After, Found, Standings};

/// The parts of the progress by which the turns that always end alike are followed, and the standings listed.
const PART_FOLLOWED: f64 = 0.3;
const PART_LISTED: f64 = 0.4;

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
    shares: [f64; MOST_SEATS],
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
}

/// How a match ends for one seat.
#[derive(Clone, Copy, Default, PartialEq)]
struct Prospect {
    win: f64,
    draw: f64,
    loss: f64,
    share: f64,
}

impl Prospect {
    fn of(seat: u8, winners: Seats) -> Self {
        let (has_won, is_alone) = (winners.contains(seat), winners.len() == 1);
        let (win, draw) = (f64::from(has_won && is_alone), f64::from(has_won && !is_alone));
        Self { win, draw, loss: f64::from(!has_won), share: winners.share_of(seat) }
    }

    fn add(&mut self, chance: f64, Self { win, draw, loss, share }: Self) {
        self.win += chance * win;
        self.draw += chance * draw;
        self.loss += chance * loss;
        self.share += chance * share;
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
    let by_seat = run_prepared(Estimate::of_match_evaluation(&rules, format, strategies)?, strategies, work, |work| {
        // A player who sees more than its own box is followed through each box many times.
        let passes = if strategies.iter().any(|it| it.sight() > Sight::OwnBox) { f64::INFINITY } else { 0.0 };
        let (model, start) = (Arc::new(Model::new(rules).tabulated(passes)?), Position::start(rules, format));
        with_tables(&model, &start, strategies, work, |seats, work| match (format.pace(), seats) {
            (Pace::RollByRoll, &[first, second]) if seats.iter().any(|it| it.sight() > Sight::OwnBox) => {
                let mut by_seat = vec![Prospect::default(); 2];
                let mut count = |winners, chance| {
                    (0..).zip(&mut by_seat).for_each(|(seat, it)| it.add(chance, Prospect::of(seat, winners)))
                };
                follow_duel(&model, &start, [first, second], &mut count, work).map(|()| by_seat)
            }
            // In any other duel no player looks at another, so their turns might as well come one after the other.
            _ => in_whole_turns(&model, &start, seats, work),
        })
    })?;
    let (Prospect { win, draw, loss, .. }, mut shares) = (by_seat[0], [0.0; _]);
    shares.iter_mut().zip(by_seat).for_each(|(share, prospect)| *share = prospect.share);
    Ok(MatchEvaluation { win, draw, loss, shares, players })
}

/// Each seat's prospect at the start, from a backward pass over the standings.
fn in_whole_turns(
    model: &Model,
    start: &Position,
    seats: &[&dyn Strategy],
    work: &mut Work<'_>,
) -> Result<Vec<Prospect>> {
    // A player who sees its own box only ends all of its turns alike.
    let mut usual_ends = Vec::new();
    for (seat, &strategy) in seats.iter().enumerate() {
        let follow = |work: &mut Work<'_>| {
            work.part(seat, seats.len(), |work| Plan::new(model, strategy, *start)?.turn_ends(work))
        };
        usual_ends
            .push((strategy.sight() == Sight::OwnBox).then(|| work.stage(0.0, PART_FOLLOWED, follow)).transpose()?);
    }
    let detail = seats.iter().map(|it| detail_of(*it)).fold(Detail::Result, Detail::max);
    let first = Position::start(*start.rules(), start.format().in_whole_turns());
    let standings = work.stage(PART_FOLLOWED, PART_LISTED, |work| Standings::new(first, detail, work))?;
    let solve_some = |some: std::ops::Range<usize>, later: &[Prospect], solved: &mut [Prospect]| {
        for (number, prospects) in some.zip(solved.chunks_mut(seats.len())) {
            let mover = usize::from(standings.mover(number));
            let ends = match &usual_ends[mover] {
                Some(ends) => ends,
                None => &Plan::new(model, seats[mover], standings.position(number))?.turn_ends(&mut Work::new())?,
            };
            for end in ends {
                let after = standings.after(number, end.score)?;
                for (seat, prospect) in prospects.iter_mut().enumerate() {
                    let then = match after {
                        After::Over(winners) => Prospect::of(seat as u8, winners),
                        After::Next(Found { number, seating }) => {
                            later[number * seats.len() + usize::from(seating[seat])]
                        }
                    };
                    prospect.add(end.chance, then);
                }
            }
        }
        Ok(())
    };
    let is_shared = |mover: u8| usual_ends[usize::from(mover)].is_some() || !seats[usize::from(mover)].is_callback();
    // With no choices to make, each pass can only raise the prospects, so they settle with no bound on a score of 0.
    let mut prospects = work.stage(PART_LISTED, 1.0, |work| standings.solve(1.0, &is_shared, &solve_some, work))?;
    prospects.truncate(seats.len());
    Ok(prospects)
}

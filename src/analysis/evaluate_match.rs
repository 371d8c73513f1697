//! The exact result of a match between strategies.

use std::ops::Range;
use std::sync::Arc;

use super::evaluate_duel::follow_duel;
use super::outlook::{Outlook, Precision, SeatsTurns};
use super::prospect::Prospect;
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
use crate::policy::forward::TurnEnd;
use crate::policy::plan::Plan;
use crate::policy::strategy::{Sight, Strategy, check_one_for_each_seat, detail_of, run_prepared};
use crate::solve::known::with_tables;
use crate::solve::standings::{After, Found, Standings};
use crate::solve::turn::highest_chance_of_zero;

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

/// Follows strategies, one for each seat, through every way that a match can go.
///
/// # Errors
/// As [`Position::ask`]; [`InvalidFormat`](crate::ErrorCode::InvalidFormat) for a single player;
/// [`TooLarge`](crate::ErrorCode::TooLarge) beyond the limits that docs/solvers.md gives.
pub fn evaluate_match(
    strategies: &[&dyn Strategy],
    rules: Rules,
    format: Format,
    work: &mut Work<'_>,
) -> Result<MatchEvaluation> {
    evaluate_match_from(strategies, &Position::start(rules, format), work)
}

/// As [`evaluate_match`], for the rest of a match from any position.
pub fn evaluate_match_from(
    strategies: &[&dyn Strategy],
    position: &Position,
    work: &mut Work<'_>,
) -> Result<MatchEvaluation> {
    let (rules, format, players) = (*position.rules(), position.format(), position.format().players());
    if players == 1 {
        refuse!(InvalidFormat, "a match is evaluated for two players or more, not 1; a simulation covers any game");
    }
    check_one_for_each_seat(strategies, players)?;
    format.check_ends(&rules)?;
    let all_play_own_box = strategies.iter().all(|it| it.sight() == Sight::OwnBox);
    let prospects =
        run_prepared(Estimate::of_match_evaluation(&rules, format, strategies)?, strategies, work, |work| {
            // A player who sees more than its own box is followed through each box many times.
            let model = Arc::new(Model::new(rules).tabulated(if all_play_own_box { 0.0 } else { f64::INFINITY })?);
            with_tables(&model, &Position::start(rules, format), strategies, work, |seats, work| match format.pace() {
                _ if position.is_over() => {
                    work.report(1.0).map(|()| prospects_at_end(format, position.winning_seats()))
                }
                _ if all_play_own_box => by_outlook(&model, position, seats, work),
                Pace::WholeTurns => by_standings(&model, position, seats, work),
                Pace::RollByRoll => by_pairs_of_boxes(&model, position, [seats[0], seats[1]], work),
            })
        })?;
    let (Prospect { win, draw, .. }, mut shares) = (prospects[0], [0.0; _]);
    shares.iter_mut().zip(prospects).for_each(|(share, prospect)| *share = prospect.share);
    Ok(MatchEvaluation { win, draw, loss: (1.0 - win - draw).max(0.0), shares, players })
}

fn prospects_at_end(format: Format, winners: Seats) -> Vec<Prospect> {
    format.seats().iter().map(|seat| Prospect::of(seat, winners)).collect()
}

/// By seat: how a whole turn ends, if the player sees its own box only and so ends them all alike.
fn usual_ends(
    model: &Model,
    format: Format,
    seats: &[&dyn Strategy],
    work: &mut Work<'_>,
) -> Result<Vec<Option<Vec<TurnEnd>>>> {
    let (start, mut ends) = (Position::start(*model.rules(), format), Vec::<Option<Vec<TurnEnd>>>::new());
    for (seat, &strategy) in seats.iter().enumerate() {
        let follow = || work.part(seat, seats.len(), |work| Plan::new(model, strategy, start)?.turn_ends(work));
        ends.push(match seats[..seat].iter().position(|&earlier| std::ptr::eq(earlier, strategy)) {
            Some(earlier) => ends[earlier].clone(),
            None => (strategy.sight() == Sight::OwnBox).then(follow).transpose()?,
        });
    }
    Ok(ends)
}

/// Where every player sees its own box only, so that the seats can be followed one by one.
fn by_outlook(
    model: &Model,
    position: &Position,
    seats: &[&dyn Strategy],
    work: &mut Work<'_>,
) -> Result<Vec<Prospect>> {
    let (format, start) = (position.format(), Position::start(*model.rules(), position.format()));
    let later: Vec<_> =
        work.stage(0.0, 0.9, |work| usual_ends(model, format, seats, work))?.into_iter().flatten().collect();
    let present_ends = |(seat, &strategy): (u8, &&dyn Strategy)| {
        let own =
            start.with_open(position.box_of(seat)).with_faces(position.faces().filter(|_| seat == position.player()));
        match own == start || format.has_played(position.turn(), seat) {
            true => Ok(later[usize::from(seat)].clone()),
            false => Plan::new(model, strategy, own)?.turn_ends(&mut Work::new()),
        }
    };
    let present = (0..).zip(seats).map(present_ends).collect::<Result<Vec<_>>>()?;
    let turns: Vec<_> = present.iter().zip(&later).map(|(present, later)| SeatsTurns { present, later }).collect();
    let outlook = Outlook::new(format, position.standing(), &turns, Precision::EXACT);
    outlook.check_size()?;
    let prospects = outlook.prospects()?;
    work.report(1.0).map(|()| prospects)
}

/// In whole turns, where some player sees the standing: a backward pass over all of them.
fn by_standings(
    model: &Model,
    position: &Position,
    seats: &[&dyn Strategy],
    work: &mut Work<'_>,
) -> Result<Vec<Prospect>> {
    let usual_ends = work.stage(0.0, PART_FOLLOWED, |work| usual_ends(model, position.format(), seats, work))?;
    let detail = seats.iter().map(|it| detail_of(*it)).fold(Detail::Result, Detail::max);
    let start = Position::start(*model.rules(), position.format());
    let standings = work.stage(PART_FOLLOWED, PART_LISTED, |work| Standings::new(start, detail, work))?;
    let present = standings.find(position)?;
    let turn_ends = |at: Position| Plan::new(model, seats[usize::from(at.player())], at)?.turn_ends(&mut Work::new());
    let add_up = |number: usize, ends: &[TurnEnd], later: &[Prospect], prospects: &mut [Prospect]| {
        for end in ends {
            let after = standings.after(number, end.score)?;
            for (seat, prospect) in prospects.iter_mut().enumerate() {
                let then = match after {
                    After::Over(winners) => Prospect::of(seat as u8, winners),
                    After::Next(Found { number, seating }) => later[number * seats.len() + usize::from(seating[seat])],
                };
                prospect.add(end.chance, then);
            }
        }
        Ok(())
    };
    let solve_some = |some: Range<usize>, later: &[Prospect], solved: &mut [Prospect]| {
        some.zip(solved.chunks_mut(seats.len())).try_for_each(|(number, prospects)| {
            match &usual_ends[usize::from(standings.mover(number))] {
                Some(ends) => add_up(number, ends, later, prospects),
                None => add_up(number, &turn_ends(standings.position(number))?, later, prospects),
            }
        })
    };
    let is_shared = |mover: u8| usual_ends[usize::from(mover)].is_some() || !seats[usize::from(mover)].is_callback();
    let chance_of_zero = highest_chance_of_zero(*model.rules(), position.format())?;
    let all = work.stage(PART_LISTED, 1.0, |work| standings.solve(chance_of_zero, &is_shared, &solve_some, work))?;
    let mut as_stored = vec![Prospect::default(); seats.len()];
    add_up(present.number, &turn_ends(*position)?, &all, &mut as_stored)?;
    Ok(present.seating[..seats.len()].iter().map(|&stored| as_stored[usize::from(stored)]).collect())
}

/// In a duel of two, where some player sees both boxes.
fn by_pairs_of_boxes(
    model: &Model,
    position: &Position,
    seats: [&dyn Strategy; 2],
    work: &mut Work<'_>,
) -> Result<Vec<Prospect>> {
    let mut prospects = vec![Prospect::default(); 2];
    let mut count =
        |winners, chance| (0..).zip(&mut prospects).for_each(|(seat, it)| it.add(chance, Prospect::of(seat, winners)));
    follow_duel(model, position, seats, &mut count, work).map(|()| prospects)
}

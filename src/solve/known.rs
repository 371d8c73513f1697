//! Known strategies in exact analysis. A caller's own is asked beforehand where that can be done, and its table is
//! followed in its place: on every core, and without a change if the caller's function changes later.

use std::sync::Arc;

use super::standings::Standings;
use crate::base::error::Result;
use crate::base::estimate::Estimate;
use crate::base::memory;
use crate::base::work::Work;
use crate::game::format::order::Pace;
use crate::game::format::standing::Detail;
use crate::game::format::turn::Seats;
use crate::game::position::Position;
use crate::model::state::State;
use crate::model::{Model, SHUT};
use crate::policy::answer::Policy;
use crate::policy::strategy::{Batched, Strategy, batched};
use crate::policy::tabulated::Tabulated;

/// The part of an exact analysis that goes to asking an agent.
const PART_ASKING: f64 = 0.7;

/// The part of the progress that goes to asking these strategies.
pub(crate) fn part_asking(strategies: &[&dyn Strategy]) -> f64 {
    if strategies.iter().any(|&it| batched(it).is_some()) { PART_ASKING } else { 0.0 }
}

/// The table of an agent in these `seats`, or of a caller's function that sees its own box only; none for any other strategy.
fn tabulate_callers(
    model: &Arc<Model>,
    start: &Position,
    strategy: &dyn Strategy,
    seats: Seats,
    work: &mut Work<'_>,
) -> Result<Option<Tabulated>> {
    let Some(agent) = batched(strategy) else {
        return Tabulated::suits(*model.rules(), strategy)
            .then(|| Tabulated::new(*model.rules(), strategy))
            .transpose();
    };
    let table = Tabulated::asked(
        model,
        start,
        &situations(model, start, seats)?,
        &mut |states, _| answer_all(agent, model, start, states),
        work,
    )?;
    Ok(Some(table.in_place_of(strategy)))
}

/// As [`tabulate_callers`], for a strategy that is kept: its table, or else itself. An agent's limits are checked first.
pub(crate) fn held(
    model: &Arc<Model>,
    start: &Position,
    strategy: Arc<dyn Strategy>,
    seats: Seats,
    work: &mut Work<'_>,
) -> Result<Arc<dyn Strategy>> {
    if batched(&*strategy).is_some() {
        let of_seat = |seat| Estimate::of_following(&*strategy, start.rules(), start.format(), Detail::Leads, seat);
        seats.iter().try_fold(Estimate::NOTHING, |all, seat| of_seat(seat).map(|it| all + it))?.check_memory()?;
    }
    Ok(tabulate_callers(model, start, &*strategy, seats, work)?.map_or(strategy, |table| Arc::new(table)))
}

/// Every situation that an agent in one of these `seats` tells apart, whether or not play leads there. A duel is of two.
pub(crate) fn situations(model: &Model, start: &Position, seats: Seats) -> Result<Vec<Position>> {
    let (format, mut situations) = (start.format(), Vec::new());
    match format.pace() {
        _ if format.players() == 1 => situations.push(*start),
        Pace::WholeTurns => {
            let standings = Standings::new(*start, Detail::Leads, &mut Work::new())?;
            let of_seats = (0..standings.len()).filter(|&standing| seats.contains(standings.mover(standing)));
            memory::reserve(&mut situations, of_seats.clone().count())?;
            situations.extend(of_seats.map(|standing| standings.position(standing)));
        }
        Pace::RollByRoll => {
            for (seat, rivals_box) in seats.iter().flat_map(|seat| (0..model.box_count()).map(move |open| (seat, open)))
            {
                situations.push(start.facing(seat, model.tiles(rivals_box), true));
                situations.extend((rivals_box != SHUT).then(|| start.facing(seat, model.tiles(rivals_box), false)));
            }
        }
    }
    Ok(situations)
}

/// Runs an exact `analysis` of games from `start`, with a table in each seat whose strategy is to have one.
pub(crate) fn with_tables<T>(
    model: &Arc<Model>,
    start: &Position,
    seats: &[&dyn Strategy],
    work: &mut Work<'_>,
    analysis: impl FnOnce(&[&dyn Strategy], &mut Work<'_>) -> Result<T>,
) -> Result<T> {
    let asked = part_asking(seats);
    let tables = work.stage(0.0, asked, |work| {
        let tabulate = |(seat, &strategy): (usize, &&dyn Strategy)| {
            work.part(seat, seats.len(), |work| tabulate_callers(model, start, strategy, Seats::only(seat as u8), work))
        };
        seats.iter().enumerate().map(tabulate).collect::<Result<Vec<_>>>()
    })?;
    let seats: Vec<_> =
        seats.iter().zip(&tables).map(|(&strategy, table)| table.as_ref().map_or(strategy, |it| it)).collect();
    work.stage(asked, 1.0, |work| analysis(&seats, work))
}

/// Asks an agent about those of the `states` that have a choice, and fills in the only move of the others.
fn answer_all(agent: &dyn Batched, model: &Arc<Model>, start: &Position, states: &[&State]) -> Result<Vec<Policy>> {
    let has_choice = |state: &&State| state.legal(model).len() > 1;
    let with_choice: Vec<_> = states.iter().copied().filter(has_choice).collect();
    let answers = (!with_choice.is_empty()).then(|| agent.answer(model, start, &with_choice)).transpose()?;
    let mut answers = answers.into_iter().flatten();
    let only_move = |state: &State| model.action(state.legal(model).nth(0)).map(Policy::from);
    Ok(states.iter().filter_map(|state| if has_choice(state) { answers.next() } else { only_move(state) }).collect())
}

//! What an agent observes. `vector.rs` and `index.rs` write that in its two forms, and read it back.

use super::task::Task;
use crate::base::error::{Result, refuse};
use crate::game::format::Format;
use crate::game::format::order::Pace;
use crate::game::format::turn::{MOST_SEATS, Seats, Turn};
use crate::game::position::Position;
use crate::model::Model;
use crate::model::phase::PhaseNumber;
use crate::model::state::State;

pub(super) const MOST_RIVALS: usize = MOST_SEATS - 1;

/// What an agent was shown, in either form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Observation<'a> {
    /// As from [`Task::index`].
    Index(i64),
    /// As from [`Task::vector`].
    Vector(&'a [i8]),
}

/// All that bears on an agent's future rewards. What is not [`Shown`] is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Observed {
    pub seat: u8,
    /// The number of the agent's box.
    pub open: usize,
    /// A place in [`Layout::phases`].
    pub phase: usize,
    /// Counted from 0, among those that play tells apart.
    pub round: u32,
    /// For each rival, from the next seat on: the number of its box, or by how much its total is above the agent's.
    pub rivals: [i64; MOST_RIVALS],
    /// The agent's own.
    pub total: u64,
    /// A bit for each rival that the dice pass over, since it is finished or knocked out.
    pub skipped: u8,
}

/// Which parts the observations of a format have.
#[derive(Clone, Copy)]
pub(super) struct Shown {
    pub rivals: usize,
    /// Whether each rival has a box in play. If not, rounds and leads are shown.
    pub boxes: bool,
    /// How many rounds are told apart; 0 if none is shown.
    pub rounds: u32,
    pub own_total: bool,
    pub knocked_out: bool,
}

impl Shown {
    #[inline(always)]
    pub fn of(format: Format) -> Self {
        let (rivals, boxes) = (usize::from(format.players()) - 1, format.pace() == Pace::RollByRoll);
        let rounds = if boxes || rivals == 0 { 0 } else { format.distinct_rounds() };
        Self { rivals, boxes, rounds, own_total: format.limit().is_some(), knocked_out: format.knockout() }
    }
}

/// The values that the parts of an observation can have.
#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub highest_total: u64,
    /// The phases that an agent tells apart: before the roll, each roll, over, and in a match also won and lost. Where
    /// only its total matters, a roll is at that place, and a total that no roll has is none.
    pub phases: Vec<Option<PhaseNumber>>,
    /// By the model's number of a phase: its place among those.
    places: Vec<usize>,
}

impl Layout {
    pub fn new(model: &Model, format: Format) -> Self {
        let (rules, outcomes, rivals) = (model.rules(), model.odds().all(), usize::from(format.players()) - 1);
        let place_of = |outcome: usize| if rules.faces_matter() { outcome + 1 } else { outcomes[outcome].total.into() };
        let (mut phases, mut places) = (vec![None; place_of(outcomes.len() - 1) + 1], vec![0; model.phase_count()]);
        phases[0] = Some(PhaseNumber::BEFORE_ROLL);
        for (outcome, phase) in (0..outcomes.len()).map(|outcome| (outcome, PhaseNumber::rolled(outcome))) {
            (phases[place_of(outcome)], places[phase.index()]) = (Some(phase), place_of(outcome));
        }
        places[PhaseNumber::OVER.index()] = phases.len();
        phases.extend(std::iter::repeat_n(Some(PhaseNumber::OVER), if rivals == 0 { 1 } else { 3 }));
        let highest_first = format.first_totals().into_iter().fold(0, u64::max);
        Self {
            highest_total: format.highest_total(highest_first, format.most_rounds(), rules.worst_score()),
            phases,
            places,
        }
    }

    #[inline]
    pub fn place_of(&self, phase: PhaseNumber) -> usize {
        self.places[phase.index()]
    }

    /// The place of the phase in which a game has ended for `seat`. A win that is shared is neither won nor lost.
    #[inline]
    fn place_of_end(&self, seat: u8, winners: Seats) -> usize {
        let (has_won, has_lost) = (winners == Seats::only(seat), winners != Seats::NONE && !winners.contains(seat));
        self.place_of(PhaseNumber::OVER) + usize::from(has_won) + 2 * usize::from(has_lost)
    }

    pub fn is_over(&self, observed: &Observed) -> bool {
        observed.phase >= self.place_of(PhaseNumber::OVER)
    }

    /// The agent's share of a match that is over; none if it shares the win with some of several rivals.
    pub fn final_share(&self, format: Format, observed: &Observed) -> Option<f64> {
        match observed.phase - self.place_of(PhaseNumber::OVER) {
            0 => (format.players() < 3).then_some(0.5),
            won_or_lost => Some(f64::from(won_or_lost == 1)),
        }
    }
}

impl Task {
    /// What `seat` observes of a state. It sees a roll only if that is its own to answer.
    pub(super) fn observe(&self, seat: u8, state: &State) -> Observed {
        self.observe_in(self.format(), seat, state)
    }

    /// As [`observe`](Self::observe), for [`Format::specialise`].
    #[inline(always)]
    pub(super) fn observe_in(&self, format: Format, seat: u8, state: &State) -> Observed {
        let (layout, shown, turn) = (&self.layout, Shown::of(format), state.turn);
        // In a solo game, the seats are then known to the compiler too.
        let (seat, turn) = if shown.rivals == 0 { (0, Turn { player: 0, ..turn }) } else { (seat, turn) };
        let phase = match state.phase {
            PhaseNumber::OVER if shown.rivals > 0 => layout.place_of_end(seat, state.winners(format)),
            phase if seat == turn.player => layout.place_of(phase),
            _ => layout.place_of(PhaseNumber::BEFORE_ROLL),
        };
        let open = if seat == turn.player { state.open as usize } else { state.box_of(&self.model, format, seat) };
        let mut observed = Observed { seat, open, phase, ..Observed::default() };
        let own_total = state.totals[usize::from(seat)];
        for (at, rival) in format.rivals_of(seat).enumerate() {
            observed.rivals[at] = match shown.boxes {
                true => state.box_of(&self.model, format, rival) as i64,
                false => state.totals[usize::from(rival)] as i64 - own_total as i64,
            };
            observed.skipped |= u8::from(turn.skipped.contains(rival)) << at;
        }
        if shown.rounds > 0 {
            observed.round = format.first_like_round(turn.round) - 1;
            observed.total = if shown.own_total { own_total } else { 0 };
        }
        observed
    }

    pub(super) fn observe_position(&self, seat: u8, position: &Position) -> Result<Observed> {
        self.check(position).map(|()| self.observe(seat, &State::of(&self.model, position)))
    }

    pub(super) fn read(&self, observation: Observation<'_>) -> Result<Observed> {
        match self.read_any_seat(observation)? {
            observed if observed.seat == self.seat => Ok(observed),
            Observed { seat, .. } => {
                refuse!(InvalidArgument, "this is no observation of the task: it is of seat {seat}, not {}", self.seat)
            }
        }
    }

    /// A vector tells its seat. An index is taken to be of the task's.
    pub(super) fn read_any_seat(&self, observation: Observation<'_>) -> Result<Observed> {
        match observation {
            Observation::Index(state) => self.read_index(state),
            Observation::Vector(vector) => self.read_vector(vector),
        }
    }
}

//! What an agent observes.

use std::hint::select_unpredictable;

use super::task::Task;
use crate::batched::Question;
use crate::error::{Result, refuse};
use crate::flow::{Flow, Seats, Turn, round_the_table};
use crate::format::Format;
use crate::graph::{Graph, Stage};
use crate::position::Position;

pub(super) const MOST_RIVALS: usize = Format::MAX_PLAYERS as usize - 1;

/// What an agent was shown, in either form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Observation<'a> {
    /// As from [`Task::index`].
    Index(i64),
    /// As from [`Task::vector`].
    Vector(&'a [i8]),
}

/// All that bears on an agent's future rewards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct View {
    pub seat: u8,
    /// The number of the agent's box.
    pub open: usize,
    /// The number of its [`Moment`].
    pub moment: usize,
    pub rivals: Rivals,
}

/// What an agent sees of the other players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Rivals {
    None,
    /// By how many points the agent is ahead of each other seat, starting with the next.
    Leads {
        round: u8,
        leads: [i64; MOST_RIVALS],
        /// The agent's own in a game to a limit, and else 0.
        total: u64,
        /// A bit for each of those seats that is knocked out.
        out: u8,
    },
    /// Those of each other seat, starting with the next, and a bit for each that is finished.
    Boxes {
        opens: [u32; MOST_RIVALS],
        finished: u8,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Moment {
    BeforeRoll,
    /// With an outcome that the agent cannot tell from the one that it is to answer.
    Rolled(usize),
    Over(Ending),
}

/// How a game has ended for the agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    /// A win that is shared, or the end of a solo game.
    Neither,
    Won,
    Lost,
}

impl Ending {
    #[inline(always)]
    pub fn of(seat: u8, winners: Seats) -> Self {
        let has_lost = (winners != Seats::NONE) & !winners.contains(seat);
        select_unpredictable(
            has_lost,
            Self::Lost,
            select_unpredictable(winners == Seats::only(seat), Self::Won, Self::Neither),
        )
    }
}

/// The moments that an agent tells apart, by number: before the roll, then each roll, then each ending.
#[derive(Clone, Debug)]
pub(super) struct Moments {
    /// None for a total that no roll has.
    pub all: Vec<Option<Moment>>,
    /// By stage. For a game that is over, that of the first ending.
    numbers: [u8; 256],
}

impl Moments {
    pub fn new(graph: &Graph, players: u8) -> Self {
        let (rules, outcomes) = (graph.rules(), graph.odds().all());
        // Where only the total matters, one die and all the dice share its number.
        let number_of =
            |outcome: usize| if rules.faces_matter() { outcome + 1 } else { outcomes[outcome].total.into() };
        let (mut all, mut numbers) = (vec![None; number_of(outcomes.len() - 1) + 1], [0; _]);
        all[0] = Some(Moment::BeforeRoll);
        for outcome in 0..outcomes.len() {
            all[number_of(outcome)] = Some(Moment::Rolled(outcome));
            numbers[Stage::rolled(outcome).index()] = number_of(outcome) as u8;
        }
        numbers[Stage::OVER.index()] = all.len() as u8;
        let endings = if players == 1 { &[Ending::Neither][..] } else { &[Ending::Neither, Ending::Won, Ending::Lost] };
        all.extend(endings.iter().map(|&ending| Some(Moment::Over(ending))));
        Self { all, numbers }
    }

    #[inline]
    pub fn number(&self, stage: Stage) -> usize {
        self.numbers[stage.index()].into()
    }
}

/// How a game stands for the agent.
#[derive(Clone, Copy)]
pub(super) struct Scene {
    pub seat: u8,
    pub turn: Turn,
    /// The number of the agent's box.
    pub open: usize,
    /// Undecided while another seat is to move.
    pub stage: Stage,
    /// Neither won nor lost until the game is over.
    pub ending: Ending,
}

impl Task {
    /// What the agent observes of `position`. It sees a roll only if that is its own to answer.
    pub(super) fn view(&self, position: &Position) -> Result<View> {
        self.check(position).map(|()| self.view_from(self.seat, position))
    }

    pub(super) fn view_from(&self, seat: u8, position: &Position) -> View {
        let stage =
            if position.is_over() || position.player() == seat { self.stage(position) } else { Stage::UNDECIDED };
        let (turn, ending) = (position.turn(), Ending::of(seat, position.winning_seats()));
        let (total_of, box_of) =
            (|seat: u8| position.scores()[usize::from(seat)], |seat| self.graph.number(position.box_of(seat)));
        self.see(position.flow(), Scene { seat, turn, open: box_of(seat), stage, ending }, total_of, box_of)
    }

    /// What the mover observes.
    #[inline(always)]
    pub(super) fn view_of(&self, flow: Flow, question: &Question) -> View {
        let &Question { turn, open, stage, ref boxes, ref totals } = question;
        let scene = Scene { seat: turn.player, turn, open: open as usize, stage, ending: Ending::Neither };
        self.see(flow, scene, |seat| totals[usize::from(seat % 8)], |seat| boxes[usize::from(seat % 8)] as usize)
    }

    fn stage(&self, position: &Position) -> Stage {
        match position.faces() {
            Some(faces) => Stage::rolled(self.graph.odds().place(faces)),
            None if position.is_over() => Stage::OVER,
            None => Stage::UNDECIDED,
        }
    }

    /// `total_of` gives the total of a seat, and `box_of` the number of its box.
    #[inline(always)]
    pub(super) fn see(
        &self,
        flow: Flow,
        scene: Scene,
        total_of: impl Fn(u8) -> u64,
        box_of: impl Fn(u8) -> usize,
    ) -> View {
        let Scene { seat, turn, open, stage, ending } = scene;
        let rivals = match flow {
            Flow::Solo => Rivals::None,
            Flow::Rounds(rounds) => {
                let (mut leads, mut out) = ([0; _], 0);
                for (at, rival) in rivals_of(seat, rounds.players).enumerate() {
                    leads[at] = total_of(rival) as i64 - total_of(seat) as i64;
                    out |= u8::from(flow.knocked_out(turn).contains(rival)) << at;
                }
                Rivals::Leads { round: turn.round(), leads, total: rounds.limit.map_or(0, |_| total_of(seat)), out }
            }
            Flow::Duel { players } => {
                let (mut opens, mut finished) = ([0; _], 0);
                for (at, rival) in rivals_of(seat, players).enumerate() {
                    opens[at] = box_of(rival) as u32;
                    finished |= u8::from(flow.has_played(turn, rival)) << at;
                }
                Rivals::Boxes { opens, finished }
            }
        };
        let moment = self.moments.number(stage) + ending as usize;
        View { seat, open, moment, rivals }
    }

    pub(super) fn read(&self, observation: Observation<'_>) -> Result<View> {
        match self.read_any_seat(observation)? {
            view if view.seat == self.seat => Ok(view),
            View { seat, .. } => {
                refuse!(InvalidArgument, "this is no observation of the task: it is of seat {seat}, not {}", self.seat)
            }
        }
    }

    /// A vector tells its seat. An index is taken to be of the task's.
    pub(super) fn read_any_seat(&self, observation: Observation<'_>) -> Result<View> {
        match observation {
            Observation::Index(state) => self.view_of_index(state),
            Observation::Vector(vector) => self.view_of_vector(vector),
        }
    }

    pub(super) fn moment(&self, view: &View) -> Moment {
        self.moments.all[view.moment].expect("a view has a moment that is in use")
    }

    pub(super) fn longest_lead(&self) -> u64 {
        self.format().flow().highest_total(self.format().flow().rounds(), self.rules().worst_score())
    }
}

/// The other seats, starting with the next.
#[inline(always)]
pub(super) fn rivals_of(seat: u8, players: u8) -> impl Iterator<Item = u8> {
    (1..players).map(move |ahead| round_the_table(seat + ahead, players))
}

//! The states in which an agent can have to decide: a situation, a box and a stage.

use super::task::Task;
use crate::batched::Coverage;
use crate::error::Result;
use crate::flow::{Detail, Pace};
use crate::graph::{Graph, SHUT, Stage};
use crate::memory;
use crate::position::Position;
use crate::standings::{After, Standings};
use crate::work::Work;

const BOXES_A_REPORT: usize = 1 << 12;

/// Some numbers of moves in a turn: bit n stands for n moves.
pub(super) type MoveCounts = u32;
const ANY_MOVES: MoveCounts = MoveCounts::MAX;

/// All of a position but the mover's box and roll.
pub(super) struct Situation {
    /// With the mover about to roll.
    pub position: Position,
    /// How many moves the mover can have made in this turn.
    pub moves: MoveCounts,
}

pub(super) struct Reach {
    coverage: Coverage,
    /// By box: how many moves lead there.
    moves: Vec<MoveCounts>,
}

impl Reach {
    pub fn new(graph: &Graph, coverage: Coverage, work: &mut Work<'_>) -> Result<Self> {
        if coverage == Coverage::Every {
            return Ok(Self { coverage, moves: memory::filled(ANY_MOVES, graph.len())? });
        }
        let mut moves: Vec<MoveCounts> = memory::zeroed(graph.len())?;
        moves[graph.full()] = 1;
        for open in (SHUT + 1..graph.len()).rev() {
            if let one_more @ 1.. = moves[open] << 1 {
                graph.next_boxes(open).for_each(|next| moves[next] |= one_more);
            }
            if open % BOXES_A_REPORT == 0 {
                work.report(1.0 - open as f64 / graph.len() as f64)?;
            }
        }
        Ok(Self { coverage, moves })
    }

    pub fn leads_to(&self, open: usize, moves: MoveCounts) -> bool {
        self.moves[open] & moves != 0
    }

    /// Each box with tiles open that so many moves lead to, from the full one down.
    pub fn boxes(&self, moves: MoveCounts) -> impl Iterator<Item = usize> {
        (SHUT + 1..self.moves.len()).rev().filter(move |&open| self.leads_to(open, moves))
    }

    pub fn boxes_in_play(&self) -> impl Iterator<Item = usize> {
        self.boxes(ANY_MOVES)
    }

    /// Those of every seat, in a game from `start`. A duel is of two.
    pub fn situations(&self, graph: &Graph, start: &Position, work: &mut Work<'_>) -> Result<Vec<Situation>> {
        Ok(match start.flow().pace() {
            _ if start.format().players() == 1 => vec![Situation { position: *start, moves: ANY_MOVES }],
            Pace::WholeTurns => self.standings(graph, start, work)?,
            Pace::RollByRoll => (0..2).flat_map(|seat| self.facings(graph, start, seat)).collect(),
        })
    }

    /// Whether a turn can end with this box.
    fn can_end(&self, graph: &Graph, open: usize) -> bool {
        let mut outcomes = graph.dice(open).iter().flat_map(|&dice| graph.odds().range(dice));
        self.leads_to(open, ANY_MOVES) && (open == SHUT || outcomes.any(|outcome| graph.is_blocked(open, outcome)))
    }

    fn standings(&self, graph: &Graph, start: &Position, work: &mut Work<'_>) -> Result<Vec<Situation>> {
        let standings = Standings::new(*start.rules(), start.format(), Detail::Leads, work)?;
        let ends = (0..graph.len()).filter(|&open| self.can_end(graph, open));
        let (mut scores, mut afters) = (ends.map(|open| graph.score(open)).collect::<Vec<_>>(), Vec::new());
        scores.sort_unstable();
        scores.dedup();
        let is_listed = self.coverage != Coverage::Played;
        let mut occurs: Vec<_> =
            (0..standings.turns()).map(|it| vec![is_listed || it == 0; standings.count(it)]).collect();
        let mut situations = Vec::new();
        for turn in 0..standings.turns() {
            for (place, _) in std::mem::take(&mut occurs[turn]).into_iter().enumerate().filter(|&(_, occurs)| occurs) {
                situations.push(Situation { position: standings.position(turn, place), moves: ANY_MOVES });
                standings.after_each(turn, place, &scores, &mut afters)?;
                for after in afters.drain(..) {
                    if let After::Next(next) = after {
                        occurs[next.turn][next.place] = true;
                    }
                }
            }
        }
        Ok(situations)
    }

    /// While both are in play the seats roll in turn, so the rival's box tells how many moves the mover has made.
    fn facings(&self, graph: &Graph, start: &Position, seat: u8) -> Vec<Situation> {
        let in_play = self.boxes_in_play().map(|other| (other, false));
        let finished = self.boxes_in_play().chain([SHUT]).map(|other| (other, true));
        let situation = |(other, is_finished): (usize, bool)| {
            let rivals_rolls = self.moves[other] << u8::from(is_finished && other != SHUT);
            let moves = match is_finished {
                _ if self.coverage != Coverage::Played => ANY_MOVES,
                false => rivals_rolls >> seat,
                true if self.can_end(graph, other) => ANY_MOVES << (rivals_rolls.trailing_zeros() - u32::from(seat)),
                true => return None,
            };
            Some(Situation { position: start.facing(seat, graph.tiles(other), is_finished), moves })
        };
        in_play.chain(finished).filter_map(situation).collect()
    }
}

impl Task {
    /// Each stage with a decision in a box. Of the rolls that an agent cannot tell apart, only the first is listed.
    pub(super) fn stages(&self, graph: &Graph, open: usize) -> impl Iterator<Item = Stage> {
        let (dice, mut seen) = (graph.dice(open), [false; 256]);
        let outcomes = dice.iter().flat_map(|&dice| graph.odds().range(dice));
        let rolls = outcomes.filter(move |&outcome| !graph.is_blocked(open, outcome)).map(Stage::rolled);
        let distinct = rolls.filter(move |&stage| !std::mem::replace(&mut seen[self.moments.number(stage)], true));
        (dice.len() > 1).then_some(Stage::UNDECIDED).into_iter().chain(distinct)
    }
}

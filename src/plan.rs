//! A strategy's answers over the graph, in one situation: all but the mover's box and roll stays as it is.

use crate::action::Action;
use crate::batched::ask_within_play;
use crate::costs::{Costs, cheapest_move};
use crate::error::Result;
use crate::graph::{Answered, Graph, LegalMoves, Move, Stage};
use crate::policies::Policies;
use crate::position::Position;
use crate::rules::Outcome;
use crate::strategy::{Policy, Sealed, Strategy};
use crate::work::HAS_EVERY_SHORTCUT;

/// How a strategy chooses among the moves of the graph. Each way gives what its `policy` would.
pub enum Method<'a> {
    /// By being asked about a position.
    Ask,
    /// Any move, equally likely.
    Uniform,
    /// The first in canonical order.
    First,
    /// As a table has it for the turn with this number.
    Listed(&'a Policies, usize),
    /// The first of those that lead to the cheapest box.
    Cheapest(Costs<'a>),
}

impl<'a> Method<'a> {
    #[inline]
    pub(crate) fn of(strategy: &'a dyn Strategy, situation: &Position) -> Result<Self> {
        strategy.built_in(Sealed).map_or(Ok(Self::Ask), |built_in| built_in.method(situation))
    }
}

/// An action on the way.
#[derive(Clone, Copy)]
pub(crate) struct Branch {
    pub open: usize,
    pub stage: Stage,
    pub action: Action,
    /// The box afterwards.
    pub next: usize,
    /// The chance that play gets here and does this.
    pub chance: f64,
}

pub(crate) struct Plan<'a> {
    pub graph: &'a Graph,
    strategy: &'a dyn Strategy,
    situation: &'a Position,
    method: Method<'a>,
}

impl<'a> Plan<'a> {
    #[inline]
    pub fn new(graph: &'a Graph, strategy: &'a dyn Strategy, situation: &'a Position) -> Result<Self> {
        Ok(Self { graph, strategy, situation, method: Method::of(strategy, situation)? })
    }

    /// How many dice it rolls with this box.
    #[inline]
    pub fn dice(&self, open: usize) -> Result<Policy> {
        match (self.graph.dice(open), &self.method) {
            (&[only], _) => Ok(Action::Roll(only).into()),
            (_, &Method::Listed(table, turn)) => Ok(Policy::listed(table.get(turn, open, None))),
            _ => ask_within_play(self.strategy, &self.position(open, Stage::UNDECIDED)),
        }
    }

    /// Follows a roll of these `dice` that comes with some `chance`. It tells `take` each answer to each outcome, and adds
    /// the chance of a block to `blocked`.
    #[inline(always)]
    pub fn each_answer(
        &self,
        open: usize,
        dice: u8,
        chance: f64,
        blocked: &mut f64,
        mut take: impl FnMut(Branch) -> Result<()>,
    ) -> Result<()> {
        let (graph, odds) = (self.graph, self.graph.odds());
        let branch =
            |outcome, action, next, chance| Branch { open, stage: Stage::rolled(outcome), action, next, chance };
        let shut = |outcome, it: Move, chance| branch(outcome, Action::Shut(it.tiles), it.after(open), chance);
        if let Method::Listed(table, turn) = self.method {
            for (outcome, Outcome { probability, .. }) in odds.range(dice).zip(odds.of(dice)) {
                let (chance, moves) = (chance * probability, table.moves(turn, open, outcome));
                *blocked += chance * f64::from(moves.len() == 0);
                for (action, next, share) in moves {
                    take(branch(outcome, action, next, chance * share))?;
                }
            }
            return Ok(());
        }
        let room = &mut Answered::new();
        let answered = graph.answered(open, dice, chance, blocked, room);
        match &self.method {
            Method::Uniform => {
                for (outcome, chance, moves) in answered {
                    let chance = chance * (1.0 / moves.len() as f64);
                    for it in moves {
                        take(shut(outcome, it, chance))?;
                    }
                }
            }
            Method::Cheapest(costs) if HAS_EVERY_SHORTCUT => match costs.in_order() {
                Some(costs) => {
                    for (outcome, chance, moves) in answered {
                        take(shut(outcome, cheapest_move(open, moves, |next| costs[next]), chance))?;
                    }
                }
                None => {
                    let cost = costs.reader();
                    for (outcome, chance, moves) in answered {
                        take(shut(outcome, cheapest_move(open, moves, cost), chance))?;
                    }
                }
            },
            _ => {
                for (outcome, chance, moves) in answered {
                    if let Some(sure) = self.sure_move(open, moves) {
                        take(shut(outcome, sure, chance))?;
                        continue;
                    }
                    for &(action, share) in self.decide(open, Stage::rolled(outcome))?.actions() {
                        take(branch(outcome, action, graph.after(open, action.tiles()), chance * share))?;
                    }
                }
            }
        }
        Ok(())
    }

    /// The one of these moves that it takes, if there is one and that is known with no question and no draw.
    #[inline(always)]
    pub fn sure_move(&self, open: usize, mut moves: LegalMoves<'_>) -> Option<Move> {
        match &self.method {
            Method::Ask | Method::Listed(..) => None,
            Method::Uniform if moves.has_choice() => None,
            Method::Cheapest(costs) if moves.has_choice() => Some(cheapest_move(open, moves, costs.reader())),
            Method::First | Method::Uniform | Method::Cheapest(_) => moves.next(),
        }
    }

    /// What it chooses its moves by, if that is a table of costs.
    #[inline(always)]
    pub const fn costs(&self) -> Option<&Costs<'a>> {
        if let Method::Cheapest(costs) = &self.method { Some(costs) } else { None }
    }

    /// What it does in the situation itself, which is at this box and stage. If it is asked, it sees the very faces.
    pub fn here(&self, open: usize, stage: Stage) -> Result<Policy> {
        if self.asks() { ask_within_play(self.strategy, self.situation) } else { self.decide(open, stage) }
    }

    /// What it does with this box, before the roll or after an outcome that has an answer.
    #[inline]
    pub fn decide(&self, open: usize, stage: Stage) -> Result<Policy> {
        let Some(outcome) = stage.outcome() else { return self.dice(open) };
        let moves = self.graph.moves(open, outcome);
        Ok(match (self.sure_move(open, moves.clone()), &self.method) {
            (Some(sure), _) => Action::Shut(sure.tiles).into(),
            (None, Method::Uniform) => Policy::uniform(moves.map(|it| Action::Shut(it.tiles))),
            (None, &Method::Listed(table, turn)) => Policy::listed(table.get(turn, open, Some(outcome))),
            (None, _) => ask_within_play(self.strategy, &self.position(open, stage))?,
        })
    }

    /// Whether the strategy sees positions, and so could tell the faces of an outcome apart.
    #[inline]
    pub const fn asks(&self) -> bool {
        matches!(self.method, Method::Ask)
    }

    pub fn position(&self, open: usize, stage: Stage) -> Position {
        self.situation.at(self.graph, open, stage)
    }
}

//! The expert's view of a match that is not solved. The payoff of each final box is the mover's share if all later play
//! is the hard bot's, and one turn is solved for that payoff. In a duel the rivals' boxes change, so the turn is solved
//! again at each roll.

use std::sync::Arc;

use quick_cache::UnitWeighter;
use quick_cache::sync::{Cache, DefaultLifecycle};
use rustc_hash::FxBuildHasher;

use super::outlook::{Outlook, Precision, SeatsTurns};
use super::spread::Grid;
use crate::base::error::Result;
use crate::base::estimate::Estimate;
use crate::base::work::Work;
use crate::game::format::Format;
use crate::game::format::standing::{Detail, Standing};
use crate::game::position::Position;
use crate::game::rules::Outcome;
use crate::game::tiles::Tiles;
use crate::model::Model;
use crate::model::state::State;
use crate::policy::forward::TurnEnd;
use crate::policy::objective::Objective;
use crate::policy::plan::Plan;
use crate::solve::turn::Solver;

/// Up to this worst score, all totals are few enough to list.
const MOST_SCORE_LISTED: u64 = 1 << 10;
/// With higher scores, as under digits, they are listed as long as there are no more than this, and else rounded.
const MOST_TOTALS_LISTED: f64 = (1 << 14) as f64;
const ROUNDED_TOTALS: Grid = Grid { bits: 6 };
const ROUNDED_SCORES: Grid = Grid { bits: 5 };
/// The expert looks as many rounds ahead as matter by this chance, but for no more than some 20 ms.
const NEGLIGIBLE: f64 = 1e-9;
const MOST_SUMS: usize = 1 << 23;
/// Shares are rounded to a multiple of this, so that in a match that is decided all choices tie, whatever the rounding before.
const SHARE_STEP: f64 = 1.0 / (1u64 << 40) as f64;
const CACHE_BYTES: usize = 64 << 20;

pub(super) struct Expert {
    model: Arc<Model>,
    format: Format,
    hard: Solver,
    /// How the hard bot's turns end, exactly and with rounded scores.
    usual_ends: Arc<[TurnEnd]>,
    rounded_ends: Vec<TurnEnd>,
    /// Every score that a box can have, each as if it were certain.
    any_end: Vec<TurnEnd>,
    turns: Cache<Standing, SolvedTurn, UnitWeighter, FxBuildHasher>,
}

/// One turn, solved for the mover's share.
#[derive(Clone)]
pub(super) struct SolvedTurn {
    /// Its payoff is the share, negated.
    pub solver: Solver,
    /// How far the end of a usual turn moves the share, on average.
    pub stake: f64,
}

impl Expert {
    pub fn new(model: Arc<Model>, format: Format, hard: Solver) -> Result<Self> {
        let rules = *model.rules();
        let usual_ends = ends_of_hard(&model, &hard, rules.tiles())?;
        let rounded = ROUNDED_SCORES.add(&[(0, 1.0)], &usual_ends)?;
        let rounded_ends = rounded.into_iter().map(|(score, chance)| TurnEnd { score, chance }).collect();
        let any_end = rules.scores().into_iter().map(|score| TurnEnd { score, chance: 1.0 }).collect();
        // A solved turn has a payoff and a value for each box, its odds, and a little more.
        let bytes_a_turn = 2 * size_of::<f64>() * model.box_count() + size_of::<Outcome>() * model.phase_count() + 512;
        let most_turns = (CACHE_BYTES / bytes_a_turn).max(1);
        let turns = Cache::with(
            most_turns.min(1 << 10),
            most_turns as u64,
            UnitWeighter,
            FxBuildHasher,
            DefaultLifecycle::default(),
        );
        Ok(Self { model, format, hard, usual_ends: usual_ends.into(), rounded_ends, any_end, turns })
    }

    /// The mover's turn in a position that is not over.
    pub fn turn(&self, position: &Position) -> Result<SolvedTurn> {
        let key = State::of(&self.model, position).situation(self.format, Detail::Result);
        if let Some(solved) = self.turns.get(&key) {
            return Ok(solved);
        }
        // In rounds, many standings share a key, so the turn is solved for the key, whichever of them comes first.
        let standing = if self.format.keeps_totals() { key } else { position.standing() };
        let shares = self.with_outlook(position, standing, &self.any_end, |outlook| outlook.movers_shares())?;
        let rounded = |share: f64| (share.min(1.0) / SHARE_STEP).round() * SHARE_STEP;
        let solved = self.solve(shares.into_iter().map(rounded).collect())?;
        self.turns.insert(key, solved.clone());
        Ok(solved)
    }

    /// Each seat's share in a position that is not over, if the mover's turn has these `ends` and all later play is hard's.
    pub fn shares(&self, position: &Position, ends: &[TurnEnd]) -> Result<Vec<f64>> {
        let standing = position.standing();
        let prospects = self.with_outlook(position, standing, ends, |outlook| outlook.prospects())?;
        let sum: f64 = prospects.iter().map(|prospect| prospect.share).sum();
        Ok(prospects.iter().map(|prospect| prospect.share / sum).collect())
    }

    /// `shares` has the mover's share for each score of `any_end`.
    fn solve(&self, shares: Vec<f64>) -> Result<SolvedTurn> {
        let share_with = |score| shares[self.any_end.partition_point(|end| end.score < score)];
        Estimate::of_payoff_solver(self.model.rules()).check_memory()?;
        let payoffs = (0..self.model.box_count()).map(|open| -share_with(self.model.score(open))).collect();
        let solver = Solver::with(*self.model.rules(), Objective::Payoff(payoffs), &mut Work::new())?;
        Ok(SolvedTurn { solver, stake: mean_deviation(&self.usual_ends, share_with) })
    }

    fn with_outlook<T>(
        &self,
        position: &Position,
        standing: Standing,
        movers_ends: &[TurnEnd],
        look: impl FnOnce(&Outlook<'_>) -> Result<T>,
    ) -> Result<T> {
        let later_rounds = self.format.most_rounds() - standing.turn.round;
        let totals = (0..later_rounds.min(64))
            .fold(self.any_end.len() as f64, |totals, _| totals * self.usual_ends.len() as f64);
        let can_list_totals = self.model.rules().worst_score() <= MOST_SCORE_LISTED || totals <= MOST_TOTALS_LISTED;
        let (grid, later) =
            if can_list_totals { (Grid::EXACT, &*self.usual_ends) } else { (ROUNDED_TOTALS, &*self.rounded_ends) };
        let present_ends = |seat: u8| match position.box_of(seat) {
            _ if seat == position.player() => Ok(movers_ends.into()),
            open if open == self.model.rules().tiles() || self.format.has_played(standing.turn, seat) => {
                Ok(Arc::clone(&self.usual_ends))
            }
            open => ends_of_hard(&self.model, &self.hard, open).map(Arc::from),
        };
        let present = (0..self.format.players()).map(present_ends).collect::<Result<Vec<Arc<[TurnEnd]>>>>()?;
        let seats: Vec<_> = present.iter().map(|present| SeatsTurns { present, later }).collect();
        let precision = Precision { grid, negligible: NEGLIGIBLE, most_sums: MOST_SUMS };
        look(&Outlook::new(self.format, standing, &seats, precision))
    }
}

/// How the `hard` bot's turn ends from these `open` tiles, before a roll.
pub(super) fn ends_of_hard(model: &Model, hard: &Solver, open: Tiles) -> Result<Vec<TurnEnd>> {
    let alone = Position::start(*model.rules(), Format::SOLO).with_open(open);
    Plan::new(model, hard, alone)?.turn_ends(&mut Work::new())
}

/// How far the `value` of a turn's score is from its mean, on average.
pub(super) fn mean_deviation(ends: &[TurnEnd], value: impl Fn(u64) -> f64) -> f64 {
    let mean: f64 = ends.iter().map(|end| end.chance * value(end.score)).sum();
    ends.iter().map(|end| end.chance * (value(end.score) - mean).abs()).sum()
}

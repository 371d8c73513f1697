//! Best play for a single turn.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::exact::{Fraction, exact_value};
use super::sweep::Swept;
use crate::base::error::{Error, Result};
use crate::base::work::Work;
use crate::game::action::Action;
use crate::game::dice::{Faces, Throw};
use crate::game::format::Format;
use crate::game::position::Position;
use crate::game::rules::{Odds, Rules};
use crate::game::stream::Stream;
use crate::game::tiles::Tiles;
use crate::policy::answer::Policy;
use crate::policy::choice::{Choice, first_best, rank};
use crate::policy::costs::{Costs, Store};
use crate::policy::objective::Objective;
use crate::policy::plan::Method;
use crate::policy::strategy::{BuiltIn, Sealed, Sight, Strategy};

/// Exact best play for one turn, from every box: which tiles to shut and how many dice to roll.
///
/// It is immutable, cheap to clone and can be shared between threads. It holds 8 bytes for each box.
///
/// ```
/// use shutthebox::{Action, Rules, Solver, Tiles};
///
/// let rules = Rules::default();
/// let solver = Solver::new(rules)?;
/// assert_eq!(solver.exact_value(rules.tiles())?.to_string(), "431363714383/39182082048");
/// let ranked = solver.rank_moves(Tiles::new([1, 2, 3, 5, 8])?, 8)?;
/// assert_eq!(ranked[0].action, Action::Shut(Tiles::new([8])?));
/// # Ok::<(), shutthebox::Error>(())
/// ```
#[derive(Clone)]
pub struct Solver {
    rules: Rules,
    objective: Objective,
    solved: Arc<Solved>,
}

struct Solved {
    odds: Odds,
    costs: Swept,
}

impl AsRef<[f64]> for Solved {
    fn as_ref(&self) -> &[f64] {
        self.costs.rows.as_ref()
    }
}

impl Solver {
    /// Solves for the lowest expected score.
    ///
    /// # Errors
    /// [`ErrorCode::TooLarge`](crate::ErrorCode::TooLarge) if there is no memory for the table.
    pub fn new(rules: Rules) -> Result<Self> {
        Self::with(rules, Objective::Score, &mut Work::new())
    }

    /// Solves for any objective, with a say in threads and progress.
    ///
    /// # Errors
    /// As [`new`](Self::new); [`InvalidArgument`](crate::ErrorCode::InvalidArgument) for a payoff that is not finite;
    /// [`Cancelled`](crate::ErrorCode::Cancelled).
    pub fn with(rules: Rules, objective: Objective, work: &mut Work<'_>) -> Result<Self> {
        objective.check(&rules)?;
        let odds = Odds::new(rules);
        let costs = Swept::solve(&rules, &odds, &|open| objective.final_cost(&rules, open), work)?;
        Ok(Self { rules, objective, solved: Arc::new(Solved { odds, costs }) })
    }

    /// The rules that were solved.
    pub const fn rules(&self) -> &Rules {
        &self.rules
    }

    /// What they were solved for.
    pub const fn objective(&self) -> &Objective {
        &self.objective
    }

    /// The value of a box before the roll.
    ///
    /// # Errors
    /// [`ErrorCode::InvalidTiles`](crate::ErrorCode::InvalidTiles) if a tile is not in the box.
    pub fn value(&self, open: Tiles) -> Result<f64> {
        self.rules.check_box(open).map(|()| self.before_roll(open))
    }

    /// The value of every box, in the order of [`Rules::index`].
    pub fn values(&self) -> impl ExactSizeIterator<Item = f64> {
        Values { solver: self, boxes: 0..self.rules.box_count() }
    }

    /// The value of a box as a fraction, worked out anew in whole numbers. A payoff counts as the float that it is.
    ///
    /// # Errors
    /// As [`value`](Self::value); [`ErrorCode::TooLarge`](crate::ErrorCode::TooLarge) above 16 open tiles in one row, or 10 columns.
    pub fn exact_value(&self, open: Tiles) -> Result<Fraction> {
        self.rules.check_box(open)?;
        exact_value(&self.rules, self.odds(), &self.objective, open)
    }

    /// Every answer to a roll, best first. None means blocked.
    ///
    /// # Errors
    /// As [`Rules::legal_moves`].
    pub fn rank_moves(&self, open: Tiles, roll: impl Into<Throw>) -> Result<Vec<Choice>> {
        let moves = self.rules.legal_moves(open, roll)?;
        Ok(rank(self.value_moves(open, &moves), self.objective.maximises()))
    }

    /// Every allowed number of dice, best first.
    ///
    /// # Errors
    /// As [`value`](Self::value).
    pub fn rank_dice(&self, open: Tiles) -> Result<Vec<Choice>> {
        Ok(rank(self.value_dice(open, self.rules.dice_options(open)?)?, self.objective.maximises()))
    }

    /// Ranks the decision that a position or a game is at, for the mover's turn alone. None once the game is over.
    ///
    /// # Errors
    /// [`ErrorCode::InvalidPosition`](crate::ErrorCode::InvalidPosition) if it is played by other rules.
    pub fn hint(&self, position: &Position) -> Result<Vec<Choice>> {
        Ok(rank(self.value_actions(position)?, self.objective.maximises()))
    }

    pub(crate) fn costs(&self) -> Costs<'_> {
        self.solved.costs.costs()
    }

    pub(crate) fn into_costs(self) -> Costs<'static> {
        let spacing = self.solved.costs.spacing;
        Costs::new(Store::Shared(self.solved), spacing)
    }

    pub(super) fn odds(&self) -> &Odds {
        &self.solved.odds
    }

    #[inline]
    pub(crate) fn before_roll(&self, open: Tiles) -> f64 {
        self.value_of_box(self.rules.index_of(open))
    }

    /// The value before the roll, by the box's number.
    #[inline]
    fn value_of_box(&self, open: usize) -> f64 {
        self.objective.value(self.solved.costs.get(open))
    }

    pub(crate) fn after_roll(&self, open: Tiles, faces: Faces) -> f64 {
        let cost = |tiles| self.solved.costs.get(self.rules.index_of(open.without(tiles)));
        let best = self.rules.each_legal_move(open, faces).map(cost).reduce(f64::min);
        self.objective.value(best.unwrap_or_else(|| self.objective.final_cost(&self.rules, open)))
    }

    /// The value of the mover's turn in a position.
    pub(crate) fn value_of(&self, position: &Position) -> f64 {
        position.faces().map_or(self.before_roll(position.open()), |faces| self.after_roll(position.open(), faces))
    }

    pub(crate) fn value_actions(&self, position: &Position) -> Result<Vec<(Action, f64)>> {
        position.check_made_for("solver", &self.rules, None)?;
        match position.faces() {
            Some(_) => Ok(self.value_moves(position.open(), &position.legal_moves())),
            None => self.value_dice(position.open(), position.dice_options()),
        }
    }

    fn value_moves(&self, open: Tiles, moves: &[Tiles]) -> Vec<(Action, f64)> {
        moves.iter().map(|&tiles| (Action::Shut(tiles), self.before_roll(open.without(tiles)))).collect()
    }

    fn value_dice(&self, open: Tiles, options: &[u8]) -> Result<Vec<(Action, f64)>> {
        let mean = |dice| self.odds().mean(dice, |_, faces| Ok::<_, Error>(self.after_roll(open, faces)));
        options.iter().map(|&dice| Ok((Action::Roll(dice), mean(dice)?))).collect()
    }
}

/// An iterator of its own, so that skipping values does not read them.
struct Values<'a> {
    solver: &'a Solver,
    boxes: Range<usize>,
}

impl Iterator for Values<'_> {
    type Item = f64;

    fn next(&mut self) -> Option<f64> {
        self.boxes.next().map(|open| self.solver.value_of_box(open))
    }

    fn nth(&mut self, skipped: usize) -> Option<f64> {
        self.boxes.nth(skipped).map(|open| self.solver.value_of_box(open))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.boxes.size_hint()
    }
}

impl ExactSizeIterator for Values<'_> {}

/// Plays the first of the best choices.
impl Strategy for Solver {
    fn policy(&self, position: &Position) -> Result<Policy> {
        position.check_made_for("solver", &self.rules, None)?;
        Ok(match position.only_action()? {
            Some(only) => only.into(),
            None => first_best(self.value_actions(position)?.iter().copied(), self.objective.maximises()).into(),
        })
    }

    fn name(&self) -> String {
        match &self.objective {
            Objective::Score => "hard".to_owned(),
            Objective::Shut => "solver for shut".to_owned(),
            Objective::Target(target) => format!("solver for target {target}"),
            Objective::Payoff(payoffs) => {
                let digest = payoffs.iter().fold(Stream(0), |digest, payoff| digest.branch(payoff.to_bits()));
                format!("solver for payoff {:016x}", digest.0)
            }
        }
    }

    fn objective(&self) -> Option<&Objective> {
        Some(&self.objective)
    }

    fn sight(&self) -> Sight {
        Sight::OwnBox
    }

    fn is_callback(&self) -> bool {
        false
    }

    fn built_in(&self, _: Sealed) -> Option<&dyn BuiltIn> {
        Some(self)
    }
}

impl BuiltIn for Solver {
    fn method(&self, situation: &Position) -> Result<Method<'_>> {
        situation.check_made_for("solver", &self.rules, None).map(|()| Method::Cheapest(self.costs()))
    }

    fn best_for(&self) -> Option<&Objective> {
        Some(&self.objective)
    }
}

/// Solvers are equal if they answer the same question.
impl PartialEq for Solver {
    fn eq(&self, other: &Self) -> bool {
        (self.rules, &self.objective) == (other.rules, &other.objective)
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("rules", &self.rules).field("objective", &self.objective.name()).finish()
    }
}

/// The highest chance that a turn scores 0, where that can make a round come again; else 0.
pub(crate) fn highest_chance_of_zero(rules: Rules, format: Format) -> Result<f64> {
    match format.may_repeat_a_round() {
        true => Ok(Solver::with(rules, Objective::Shut, &mut Work::new())?.before_roll(rules.tiles())),
        false => Ok(0.0),
    }
}

//! Advice for any game, at once.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use super::expert::Expert;
use crate::base::error::{Result, refuse};
use crate::base::estimate::Estimate;
use crate::base::work::Work;
use crate::game::format::Format;
use crate::game::position::Position;
use crate::game::rules::Rules;
use crate::model::Model;
use crate::policy::answer::Policy;
use crate::policy::choice::{Choice, rank};
use crate::policy::objective::Objective;
use crate::policy::plan::{Method, Plan};
use crate::policy::strategy::{BuiltIn, Sealed, Sight, Strategy};
use crate::solve::matches::MatchSolver;
use crate::solve::turn::Solver;

/// An advisor is exact if that takes no more than so many times the work of five classic rounds, and so much memory.
const MOST_TIMES_CLASSIC_WORK: f64 = 8.0;
const MOST_BYTES: f64 = (16 << 20) as f64;
/// In a match, the part of the progress that goes to solving the hard bot.
const PART_HARD: f64 = 0.1;

/// Shares, hints and explanations for any rules and format. It also judges a [`review`](crate::review).
///
/// It is [exact](Self::is_exact) where the match is cheap to solve, and else looks one turn ahead. In a game for one it
/// advises for the lowest expected score. It is immutable, cheap to clone and can be shared between threads. As a
/// strategy it plays the first choice of its hint, as the [expert](crate::Level::Expert) does.
///
/// ```
/// use shutthebox::{Advisor, Faces, Format, Position, Rules, Tiles};
///
/// let (rules, format) = (Rules::default(), Format::rounds(5, 4, true)?);
/// let last_turn = Position::builder(rules, format).round(5).player(3).scores([50, 60, 60, 45]);
/// let position = last_turn.open(Tiles::new([1, 3, 5, 6, 8])?).faces(Faces::new([5, 6])?).build()?;
/// assert_eq!(Advisor::new(rules, format)?.hint(&position)?[0].action.to_string(), "shut 5+6");
/// # Ok::<(), shutthebox::Error>(())
/// ```
#[derive(Clone)]
pub struct Advisor {
    format: Format,
    pub(super) model: Arc<Model>,
    /// It orders the choices that tie.
    pub(super) hard: Solver,
    basis: Basis,
}

/// Where the values come from.
#[derive(Clone)]
enum Basis {
    /// A single player's lowest expected score.
    Score,
    /// The solved match. The expert only tells what is at stake in a turn.
    Perfect(Box<MatchSolver>, Arc<Expert>),
    Expert(Arc<Expert>),
}

impl Advisor {
    /// An advisor for games by these rules in this format.
    ///
    /// # Errors
    /// [`InvalidFormat`](crate::ErrorCode::InvalidFormat) for a game that need never end;
    /// [`TooLarge`](crate::ErrorCode::TooLarge) if there is no memory to solve one turn.
    pub fn new(rules: Rules, format: Format) -> Result<Self> {
        Self::with(rules, format, &mut Work::new())
    }

    /// As [`new`](Self::new), with a say in threads and progress.
    pub fn with(rules: Rules, format: Format, work: &mut Work<'_>) -> Result<Self> {
        format.check_ends(&rules)?;
        let (model, is_alone) = (Arc::new(Model::new(rules)), format.players() == 1);
        let part_hard = if is_alone { 1.0 } else { PART_HARD };
        let hard = work.stage(0.0, part_hard, |work| Solver::with(rules, Objective::Score, work))?;
        if is_alone {
            return Ok(Self { format, model, hard, basis: Basis::Score });
        }
        let expert = Arc::new(Expert::new(Arc::clone(&model), format, hard.clone())?);
        let basis = if Self::is_exact_for(rules, format) {
            let solver = work.stage(part_hard, 1.0, |work| MatchSolver::with(rules, format, work))?;
            Basis::Perfect(Box::new(solver), expert)
        } else {
            work.report(1.0)?;
            Basis::Expert(expert)
        };
        Ok(Self { format, model, hard, basis })
    }

    /// As [`new`](Self::new), but hands out the same advisor again for as long as it is asked about the same game. The
    /// last one stays in memory.
    pub fn shared(rules: Rules, format: Format) -> Result<Self> {
        static LAST: Mutex<Option<Advisor>> = Mutex::new(None);
        let last = || LAST.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = last().clone().filter(|it| (it.rules(), it.format) == (&rules, format)) {
            return Ok(known);
        }
        Self::new(rules, format).inspect(|made| *last() = Some(made.clone()))
    }

    /// Whether an advisor for this game [is exact](Self::is_exact). It costs nothing to ask.
    pub fn is_exact_for(rules: Rules, format: Format) -> bool {
        let cost = Estimate::of_match_solver(&rules, format).ok();
        let classic = Estimate::of_match_solver(&Rules::default(), Format::ROUNDS).map_or(0.0, |it| it.seconds);
        format.players() == 1
            || cost.is_some_and(|it| it.seconds <= MOST_TIMES_CLASSIC_WORK * classic && it.bytes <= MOST_BYTES)
    }

    /// The rules that it advises on.
    pub const fn rules(&self) -> &Rules {
        self.hard.rules()
    }

    /// The format that it advises on.
    pub const fn format(&self) -> Format {
        self.format
    }

    /// Whether its values are those of perfect play. If not, they hold if the mover plays this turn as advised, and all
    /// later play is the hard bot's.
    pub const fn is_exact(&self) -> bool {
        !matches!(self.basis, Basis::Expert(_))
    }

    /// The share of each seat in a position or a game. They add up to 1.
    ///
    /// # Errors
    /// [`InvalidFormat`](crate::ErrorCode::InvalidFormat) for a single player, and as [`MatchSolver::shares`].
    pub fn shares(&self, position: &Position) -> Result<Vec<f64>> {
        self.check_position(position)?;
        match &self.basis {
            Basis::Score => {
                refuse!(InvalidFormat, "a single player has no share of a win; a hint gives the expected scores")
            }
            Basis::Perfect(solver, _) => solver.shares(position),
            Basis::Expert(_) if position.is_over() => {
                Ok(self.format.seats().iter().map(|seat| position.winning_seats().share_of(seat)).collect())
            }
            Basis::Expert(expert) => {
                let advised_ends = Plan::new(&self.model, self, *position)?.turn_ends(&mut Work::new())?;
                expert.shares(position, &advised_ends)
            }
        }
    }

    /// Ranks the decision that a position or a game is at: by the mover's share or, for a single player, by the expected
    /// score. Of choices that tie, the one with the better expected score comes first. None once the game is over.
    ///
    /// # Errors
    /// [`InvalidPosition`](crate::ErrorCode::InvalidPosition) if it has other rules or another format.
    pub fn hint(&self, position: &Position) -> Result<Vec<Choice>> {
        self.check_position(position)?;
        let by_score = self.hard.hint(position)?;
        let mut valued = match &self.basis {
            _ if position.is_over() => return Ok(by_score),
            Basis::Score => return Ok(by_score),
            Basis::Perfect(solver, _) => solver.value_actions(position.player(), position)?,
            Basis::Expert(expert) => {
                let costs = expert.turn(position)?.solver.value_actions(position)?;
                // A cost is a negated share. Plain `-cost` would give a lost match the share -0.
                costs.into_iter().map(|(action, cost)| (action, 0.0 - cost)).collect()
            }
        };
        // Ranking keeps the order of choices that tie.
        valued.sort_by_key(|&(action, _)| by_score.iter().position(|choice| choice.action == action));
        Ok(rank(valued, true))
    }

    /// How far the end of a turn usually moves the mover's share, in the expert's view.
    pub(super) fn stake(&self, position: &Position) -> Result<Option<f64>> {
        match &self.basis {
            Basis::Score => Ok(None),
            Basis::Perfect(_, expert) | Basis::Expert(expert) => expert.turn(position).map(|turn| Some(turn.stake)),
        }
    }

    fn check_position(&self, position: &Position) -> Result<()> {
        position.check_made_for("advisor", self.rules(), Some(self.format))
    }
}

impl Position {
    /// The [hint](Advisor::hint) of the [shared](Advisor::shared) advisor for this game.
    pub fn hint(&self) -> Result<Vec<Choice>> {
        Advisor::shared(*self.rules(), self.format())?.hint(self)
    }
}

impl Strategy for Advisor {
    fn policy(&self, position: &Position) -> Result<Policy> {
        self.check_position(position)?;
        match position.only_action()? {
            Some(only) => Ok(only.into()),
            None => Ok(self.hint(position)?[0].action.into()),
        }
    }

    fn name(&self) -> String {
        "advisor".to_owned()
    }

    fn sight(&self) -> Sight {
        if self.format.players() == 1 { Sight::OwnBox } else { Sight::Standing }
    }

    fn is_callback(&self) -> bool {
        false
    }

    fn built_in(&self, _: Sealed) -> Option<&dyn BuiltIn> {
        Some(self)
    }
}

impl BuiltIn for Advisor {
    fn method(&self, situation: &Position) -> Result<Method<'_>> {
        self.check_position(situation)?;
        let shares = match &self.basis {
            Basis::Score => None,
            Basis::Perfect(solver, _) => solver.costs(situation)?,
            Basis::Expert(expert) => Some(expert.turn(situation)?.solver.into_costs()),
        };
        Ok(shares.map_or(Method::Cheapest(self.hard.costs()), |shares| Method::CheapestThen(shares, self.hard.costs())))
    }

    fn goes_by_result(&self) -> bool {
        true
    }
}

impl fmt::Debug for Advisor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut advisor = f.debug_struct("Advisor");
        advisor.field("rules", self.rules()).field("format", &self.format).field("is_exact", &self.is_exact()).finish()
    }
}

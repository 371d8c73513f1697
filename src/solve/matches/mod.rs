//! Best play in a match.

mod best_turn;
mod boxes;
pub(crate) mod duel;
mod rounds;

use std::fmt;
use std::sync::Arc;

use boxes::Boxes;
use duel::Duel;
use rounds::Rounds;

use super::known::{held, part_asking};
use super::scalar::mean_after_roll;
use crate::base::error::{ErrorCode, Result};
use crate::base::estimate::Estimate;
use crate::base::work::Work;
use crate::game::action::Action;
use crate::game::format::Format;
use crate::game::format::order::Pace;
use crate::game::format::standing::Detail;
use crate::game::format::turn::Seats;
use crate::game::position::Position;
use crate::game::rules::Rules;
use crate::model::Model;
use crate::policy::answer::Policy;
use crate::policy::choice::{Choice, first_best, rank};
use crate::policy::costs::Costs;
use crate::policy::plan::Method;
use crate::policy::strategy::{BuiltIn, Sealed, Sight, Strategy, detail_of, run_prepared};

/// Exact shares and ranked choices at any point of a match. A seat's *share* is its chance to win, a win among k counting
/// 1/k. Each seat plays for its own share.
///
/// It is immutable, cheap to clone and can be shared between threads.
///
/// ```
/// use shutthebox::{Format, MatchSolver, Position, Rules};
///
/// let (rules, format) = (Rules::default(), Format::ROUNDS);
/// let solver = MatchSolver::new(rules, format)?;
/// let six_behind = Position::builder(rules, format).round(4).scores([36, 30]).build()?;
/// assert!(solver.value(&six_behind)? < 0.5);
/// # Ok::<(), shutthebox::Error>(())
/// ```
#[derive(Clone)]
pub struct MatchSolver {
    start: Position,
    opponent: Option<Opponent>,
    solved: Arc<Solved>,
}

enum Solved {
    Rounds(Rounds),
    Duel(Duel),
}

/// A known strategy in every seat but the one that replies to it.
#[derive(Clone)]
struct Opponent {
    strategy: Arc<dyn Strategy>,
    replier: u8,
}

impl Opponent {
    fn detail(opponent: Option<&Self>) -> Detail {
        opponent.map_or(Detail::Result, |opponent| detail_of(&*opponent.strategy))
    }
}

impl MatchSolver {
    /// Whether [`new`](Self::new) can solve this game. It costs nothing to ask.
    pub fn supports(rules: Rules, format: Format) -> bool {
        Self::check(rules, format).is_ok()
    }

    /// As [`supports`](Self::supports), with the reason for a refusal.
    pub fn check(rules: Rules, format: Format) -> Result<()> {
        Estimate::of_match_solver(&rules, format).map(drop)
    }

    /// Solves for perfect play in every seat.
    ///
    /// # Errors
    /// [`InvalidFormat`](ErrorCode::InvalidFormat) for a single player or a duel of more than two, and [`TooLarge`](ErrorCode::TooLarge),
    /// at once, beyond the limits that docs/solvers.md gives.
    pub fn new(rules: Rules, format: Format) -> Result<Self> {
        Self::with(rules, format, &mut Work::new())
    }

    /// As [`new`](Self::new), with a say in threads and progress.
    pub fn with(rules: Rules, format: Format, work: &mut Work<'_>) -> Result<Self> {
        Estimate::of_match_solver(&rules, format)?.check_memory()?;
        // With three or more, the forward pass follows each turn too, for which a table of the legal moves pays.
        let model = Model::new(rules).tabulated(if format.players() > 2 { f64::INFINITY } else { 0.0 })?;
        Self::solve(Arc::new(model), format, None, work)
    }

    /// Solves for the best reply, from `seat`, to a known `opponent` in every other seat.
    ///
    /// # Errors
    /// As [`new`](Self::new) and as [`Position::ask`].
    pub fn best_reply(
        rules: Rules,
        format: Format,
        opponent: Arc<dyn Strategy>,
        seat: impl Into<i64>,
        work: &mut Work<'_>,
    ) -> Result<Self> {
        Estimate::check_best_reply(&rules, format)?;
        let replier = format.check_seat(seat.into(), ErrorCode::InvalidArgument)?;
        let estimate = Estimate::of_best_reply(&rules, format, &*opponent, replier)?;
        run_prepared(estimate, &[&*opponent], work, |work| {
            let (model, start) =
                (Arc::new(Model::new(rules).tabulated(f64::INFINITY)?), Position::start(rules, format));
            let (rivals, asked) = (format.seats().without(Seats::only(replier)), part_asking(&[&*opponent]));
            let strategy = work.stage(0.0, asked, |work| held(&model, &start, Arc::clone(&opponent), rivals, work))?;
            work.stage(asked, 1.0, |work| Self::solve(model, format, Some(Opponent { strategy, replier }), work))
        })
    }

    fn solve(model: Arc<Model>, format: Format, opponent: Option<Opponent>, work: &mut Work<'_>) -> Result<Self> {
        let (start, boxes) = (Position::start(*model.rules(), format), Boxes::new(model, work.instructions()));
        let solved = match format.pace() {
            Pace::RollByRoll => Solved::Duel(Duel::solve(boxes, format, opponent.clone(), work)?),
            Pace::WholeTurns => Solved::Rounds(Rounds::solve(boxes, format, opponent.clone(), work)?),
        };
        Ok(Self { start, opponent, solved: Arc::new(solved) })
    }

    /// The rules that were solved.
    pub const fn rules(&self) -> &Rules {
        self.start.rules()
    }

    /// The format that was solved.
    pub const fn format(&self) -> Format {
        self.start.format()
    }

    /// The seat that replies to a known opponent, or none if all play perfectly.
    pub fn seat(&self) -> Option<u8> {
        self.opponent.as_ref().map(|opponent| opponent.replier)
    }

    /// The share of the seat that replies to a known opponent, or else of seat 0, in a position or a game.
    ///
    /// # Errors
    /// [`InvalidPosition`](ErrorCode::InvalidPosition) if it has other rules or another format, or totals that no turns add up to.
    pub fn value(&self, position: &Position) -> Result<f64> {
        self.check_position(position)?;
        self.value_for(self.seat().unwrap_or(0), position)
    }

    /// The share of each seat in a position or a game. They add up to 1.
    ///
    /// # Errors
    /// As [`value`](Self::value).
    pub fn shares(&self, position: &Position) -> Result<Vec<f64>> {
        self.check_position(position)?;
        (0..self.format().players()).map(|seat| self.value_for(seat, position)).collect()
    }

    /// Ranks the decision that a position or a game is at, by the mover's share. None once the game is over.
    ///
    /// # Errors
    /// As [`value`](Self::value).
    pub fn hint(&self, position: &Position) -> Result<Vec<Choice>> {
        self.check_position(position)?;
        Ok(rank(self.value_actions(position.player(), position)?, true))
    }

    pub(crate) fn check_position(&self, position: &Position) -> Result<()> {
        position.check_made_for("match solver", self.rules(), Some(self.format()))
    }

    /// The share of `seat`: from the tables where they have the position, and else by looking one action ahead.
    pub(crate) fn value_for(&self, seat: u8, position: &Position) -> Result<f64> {
        if position.is_over() {
            return Ok(position.winning_seats().share_of(seat));
        }
        // A best reply of two is solved for the replier only.
        if self.format().players() == 2 && self.seat() == Some(1 - seat) {
            return Ok(1.0 - self.value_for(1 - seat, position)?);
        }
        let in_table = match (position.faces(), &*self.solved) {
            (None, Solved::Rounds(rounds)) => Some(rounds.before_roll(seat, position)?),
            (None, Solved::Duel(duel)) => duel.before_roll(seat, position),
            (Some(_), _) => None,
        };
        in_table.map_or_else(|| self.after_decision(seat, position), Ok)
    }

    /// The share of `seat` once the mover has decided: as the known opponent does, or else for its own share.
    fn after_decision(&self, seat: u8, position: &Position) -> Result<f64> {
        if let Some(opponent) = self.opponent.as_ref().filter(|opponent| opponent.replier != position.player()) {
            let policy = position.ask_for_good(&*opponent.strategy)?;
            return policy.actions().iter().map(|&(it, chance)| Ok(chance * self.after(seat, position, it)?)).sum();
        }
        if self.format().players() > 2 && position.player() != seat {
            return self.after(seat, position, self.best_action(position)?);
        }
        // Of two players, what is best for one is worst for the other.
        let better = if position.player() == seat { f64::max } else { f64::min };
        let mut values = position.each_action().map(|action| self.after(seat, position, action));
        let first = values.next().unwrap_or(Ok(0.0))?;
        values.try_fold(first, |best, value| Ok(better(best, value?)))
    }

    /// The share of `seat` after an action. After a roll, that is the mean over all that the dice can show.
    fn after(&self, seat: u8, position: &Position, action: Action) -> Result<f64> {
        let (Solved::Rounds(Rounds { boxes, .. }) | Solved::Duel(Duel { boxes, .. })) = &*self.solved;
        let dice = match action {
            Action::Roll(dice) => dice,
            Action::Shut(tiles) => return self.value_for(seat, &position.after_shut(tiles)),
        };
        let Some(costs) = (seat == position.player()).then(|| self.costs(position)).transpose()?.flatten() else {
            return boxes.model.odds().mean(dice, |_, faces| self.value_for(seat, &position.after_roll(faces)));
        };
        let (open, if_blocked) = (boxes.model.number(position.open()), self.value_for(seat, &position.after_turn())?);
        Ok(mean_after_roll(&boxes.model, open, dice, costs.reader(), -if_blocked).abs())
    }

    /// What each box that a move leads to costs the mover. The tables of a best reply hold the replier's side only.
    #[inline]
    pub(crate) fn costs(&self, situation: &Position) -> Result<Option<Costs<'_>>> {
        Ok(match &*self.solved {
            _ if self.seat().is_some_and(|replier| replier != situation.player()) => None,
            Solved::Rounds(rounds) => Some(rounds.costs(situation)?),
            Solved::Duel(duel) => Some(duel.costs(situation)),
        })
    }

    fn best_action(&self, position: &Position) -> Result<Action> {
        match position.only_action()? {
            Some(only) => Ok(only),
            None => Ok(first_best(self.value_actions(position.player(), position)?.iter().copied(), true)),
        }
    }

    pub(crate) fn value_actions(&self, seat: u8, position: &Position) -> Result<Vec<(Action, f64)>> {
        position.each_action().map(|action| Ok((action, self.after(seat, position, action)?))).collect()
    }
}

/// Plays the first of the best choices.
impl Strategy for MatchSolver {
    fn policy(&self, position: &Position) -> Result<Policy> {
        self.check_position(position)?;
        self.best_action(position).map(Policy::from)
    }

    fn name(&self) -> String {
        self.opponent.as_ref().map_or("perfect".to_owned(), |it| format!("best reply to {}", it.strategy.name()))
    }

    fn sight(&self) -> Sight {
        if Opponent::detail(self.opponent.as_ref()) < Detail::Totals { Sight::Standing } else { Sight::Everything }
    }

    fn is_callback(&self) -> bool {
        self.opponent.as_ref().is_some_and(|opponent| opponent.strategy.is_callback())
    }

    fn built_in(&self, _: Sealed) -> Option<&dyn BuiltIn> {
        Some(self)
    }
}

impl BuiltIn for MatchSolver {
    fn method(&self, situation: &Position) -> Result<Method<'_>> {
        self.check_position(situation)?;
        Ok(self.costs(situation)?.map_or(Method::Ask, Method::Cheapest))
    }

    fn goes_by_result(&self) -> bool {
        Opponent::detail(self.opponent.as_ref()) == Detail::Result
    }
}

impl fmt::Debug for MatchSolver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut solver = f.debug_struct("MatchSolver");
        solver.field("rules", self.rules()).field("format", &self.format()).field("seat", &self.seat()).finish()
    }
}

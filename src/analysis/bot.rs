//! The six bots.

use std::sync::{Arc, OnceLock};

use super::advisor::Advisor;
use super::skill::Fallible;
use crate::base::error::{Result, refuse};
use crate::base::estimate::Estimate;
use crate::base::names::named_enum;
use crate::base::work::Work;
use crate::game::action::Action;
use crate::game::format::Format;
use crate::game::game::Game;
use crate::game::position::Position;
use crate::game::rules::{Outcome, Rules};
use crate::model::phase::PhaseNumber;
use crate::model::{Model, SHUT};
use crate::policy::answer::Policy;
use crate::policy::choice::first_best;
use crate::policy::costs::{Costs, Spacing, Store};
use crate::policy::objective::Objective;
use crate::policy::plan::Method;
use crate::policy::strategy::{BuiltIn, Sealed, Sight, Strategy};
use crate::solve::matches::MatchSolver;
use crate::solve::turn::Solver;

/// To the medium bot, shutting the box beats any chance.
const SAFETY_OF_SHUT_BOX: f64 = 2.0;

/// Listing more would hold up a short call.
const MOST_SAFETIES_LISTED: usize = 1 << 15;

named_enum! {
    /// How well a [`Bot`] plays.
    pub enum Level parse("bot", InvalidArgument) {
        /// Any legal action, equally likely.
        Easy = "easy",
        /// The first action in canonical order.
        Greedy = "greedy",
        /// The best chance that the next roll has an answer; shutting the box beats all.
        Medium = "medium",
        /// The lowest expected score for the turn.
        Hard = "hard",
        /// The highest share against perfect rivals. Alone, as `Hard`; refused for a duel of three or more.
        Perfect = "perfect",
        /// The first choice of the [`Advisor`], in any game: as good as `Perfect`, or within a hair of it. Alone, as `Hard`.
        Expert = "expert",
    }
}

/// A computer player. It solves its rules once, when it is made; it is then immutable and cheap to clone.
///
/// ```
/// use shutthebox::{Bot, Format, Game, Level, Rules};
///
/// let (rules, format) = (Rules::default(), Format::ROUNDS);
/// let (perfect, easy) = (Bot::new(Level::Perfect, rules, format)?, Bot::new(Level::Easy, rules, format)?);
/// let mut game = Game::new(rules, format, 7);
/// game.play(&[&perfect, &easy])?;
/// assert!(game.is_over());
/// # Ok::<(), shutthebox::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Bot {
    level: Level,
    rules: Rules,
    format: Format,
    seed: Option<u64>,
    skill: f64,
    /// Empty until the bot is solved.
    brain: Arc<OnceLock<Brain>>,
}

#[derive(Debug)]
enum Brain {
    Random,
    First,
    /// With the cost of each box, listed when a plan first needs it.
    NextRoll(Box<Model>, OnceLock<Vec<f64>>),
    Turn(Solver),
    Match(MatchSolver),
    Expert(Fallible),
}

impl Bot {
    /// A bot for games by `rules`. Only [`Level::Perfect`] and [`Level::Expert`] are bound to `format` too.
    ///
    /// # Errors
    /// For `Perfect`, as [`MatchSolver::new`]: it never plays as something weaker.
    pub fn new(level: Level, rules: Rules, format: Format) -> Result<Self> {
        Self::with(level, rules, format, &mut Work::new())
    }

    /// As [`new`](Self::new), with a say in threads and progress.
    pub fn with(level: Level, rules: Rules, format: Format, work: &mut Work<'_>) -> Result<Self> {
        let bot = Self::deferred(level, rules, format)?;
        bot.prepare(work).map(|()| bot)
    }

    /// As [`new`](Self::new), but the first call that it plays in solves it: once that call has passed its own checks,
    /// with that call's threads, and as a part of its progress.
    pub fn deferred(level: Level, rules: Rules, format: Format) -> Result<Self> {
        let bot = Self { level, rules, format, seed: None, skill: 1.0, brain: Arc::default() };
        bot.estimate().map(|_| bot)
    }

    const fn is_bound_to_format(&self) -> bool {
        matches!(self.level, Level::Perfect | Level::Expert)
    }

    const fn plays_the_match(&self) -> bool {
        self.is_bound_to_format() && self.format.players() > 1
    }

    fn estimate(&self) -> Result<Estimate> {
        match self.level {
            Level::Easy | Level::Greedy | Level::Medium => Ok(Estimate::NOTHING),
            Level::Perfect if self.plays_the_match() => Estimate::of_match_solver(&self.rules, self.format),
            Level::Hard | Level::Perfect => Ok(Estimate::of_solver(&self.rules)),
            Level::Expert => self.format.check_ends(&self.rules).map(|()| Estimate::of_solver(&self.rules)),
        }
    }

    fn solve(&self, work: &mut Work<'_>) -> Result<&Brain> {
        let brain = match self.level {
            Level::Easy => Brain::Random,
            Level::Greedy => Brain::First,
            Level::Medium => Brain::NextRoll(Model::new(self.rules).into(), OnceLock::new()),
            Level::Perfect if self.plays_the_match() => Brain::Match(MatchSolver::with(self.rules, self.format, work)?),
            Level::Expert => Brain::Expert(Fallible::new(Advisor::with(self.rules, self.format, work)?)),
            Level::Hard | Level::Perfect => Brain::Turn(Solver::with(self.rules, Objective::Score, work)?),
        };
        Ok(self.brain.get_or_init(|| brain))
    }

    /// How it decides in `position`, unless that is of a game which it was not made for.
    #[inline]
    fn brain_for(&self, position: &Position) -> Result<&Brain> {
        position.check_made_for("bot", &self.rules, self.is_bound_to_format().then_some(self.format))?;
        self.brain.get().map_or_else(|| self.solve(&mut Work::new()), Ok)
    }

    /// The same bot, with draws that depend on `seed` as well as on the seed of the game that it plays.
    #[must_use]
    pub fn seeded(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// The same expert, with a `skill` from 0, where it plays as the easy bot, to 1, its best. In between it errs at random,
    /// and the more a choice loses, the less often.
    ///
    /// # Errors
    /// [`InvalidArgument`](crate::ErrorCode::InvalidArgument) for a skill out of range, or for any other bot.
    pub fn with_skill(self, skill: f64) -> Result<Self> {
        if self.level != Level::Expert {
            refuse!(InvalidArgument, "only the expert has a skill, and not the {} bot", self.level);
        }
        if !(0.0..=1.0).contains(&skill) {
            refuse!(InvalidArgument, "the skill must be from 0 to 1, not {skill}");
        }
        // A skill of -0 is in range, and would show in the name.
        Ok(Self { skill: skill.abs(), ..self })
    }

    /// The skill of an expert; none for the other bots.
    pub fn skill(&self) -> Option<f64> {
        (self.level == Level::Expert).then_some(self.skill)
    }

    /// How well it plays.
    pub const fn level(&self) -> Level {
        self.level
    }

    /// The rules that it plays by.
    pub const fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The format that it was made for.
    pub const fn format(&self) -> Format {
        self.format
    }

    /// The action that it takes now.
    ///
    /// # Errors
    /// [`WrongPhase`](crate::ErrorCode::WrongPhase) once the game is over, and
    /// [`InvalidPosition`](crate::ErrorCode::InvalidPosition) for a game that it was not made for.
    pub fn choose(&self, game: &Game) -> Result<Action> {
        game.choose(self)
    }

    /// Chooses one action and applies it.
    ///
    /// # Errors
    /// As [`choose`](Self::choose).
    pub fn play(&self, game: &mut Game) -> Result<Action> {
        let action = self.choose(game)?;
        game.apply(action).map(|_| action)
    }
}

#[inline]
fn chance_of_an_answer(model: &Model, open: usize, dice: u8) -> f64 {
    let odds = model.odds();
    let ways_answered = |(outcome, roll): (usize, &Outcome)| {
        roll.ways * u32::from(!model.is_blocked(open, PhaseNumber::rolled(outcome)))
    };
    f64::from(odds.range(dice).zip(odds.of(dice)).map(ways_answered).sum::<u32>()) / f64::from(odds.cells(dice))
}

/// The chance that the roll after this action has an answer.
fn safety(model: &Model, open: usize, action: Action) -> f64 {
    match action {
        Action::Roll(dice) => chance_of_an_answer(model, open, dice),
        Action::Shut(tiles) => safety_of_box(model, open - model.number(tiles)),
    }
}

fn safety_of_box(model: &Model, open: usize) -> f64 {
    match open {
        SHUT => SAFETY_OF_SHUT_BOX,
        _ => model.dice(open).iter().map(|&dice| chance_of_an_answer(model, open, dice)).fold(0.0, f64::max),
    }
}

impl Strategy for Bot {
    fn policy(&self, position: &Position) -> Result<Policy> {
        let brain = self.brain_for(position)?;
        if let Some(only) = position.only_action()? {
            return Ok(only.into());
        }
        match brain {
            Brain::Random => Ok(Policy::uniform(position.actions().into_iter())),
            Brain::First => Ok(position.actions()[0].into()),
            Brain::NextRoll(model, _) => {
                let open = model.number(position.open());
                let rated: Vec<_> = position.actions().into_iter().map(|it| (it, safety(model, open, it))).collect();
                Ok(first_best(rated.iter().copied(), true).into())
            }
            Brain::Turn(solver) => solver.policy(position),
            Brain::Match(solver) => solver.policy(position),
            Brain::Expert(_) if self.skill == 0.0 => Ok(Policy::uniform(position.actions().into_iter())),
            Brain::Expert(expert) if self.skill < 1.0 => expert.policy(position, self.skill),
            Brain::Expert(expert) => expert.advisor.policy(position),
        }
    }

    fn name(&self) -> String {
        match (self.level, self.seed) {
            (Level::Easy, Some(seed)) => format!("easy with seed {seed}"),
            (Level::Expert, Some(seed)) if self.skill < 1.0 => {
                format!("expert with skill {} and seed {seed}", self.skill)
            }
            (Level::Expert, None) if self.skill < 1.0 => format!("expert with skill {}", self.skill),
            (Level::Perfect | Level::Expert, _) if !self.plays_the_match() => Level::Hard.to_string(),
            (level, _) => level.to_string(),
        }
    }

    fn sight(&self) -> Sight {
        if self.plays_the_match() { Sight::Standing } else { Sight::OwnBox }
    }

    fn is_callback(&self) -> bool {
        false
    }

    fn built_in(&self, _: Sealed) -> Option<&dyn BuiltIn> {
        Some(self)
    }

    fn seed(&self) -> Option<u64> {
        self.seed
    }
}

impl BuiltIn for Bot {
    fn method(&self, situation: &Position) -> Result<Method<'_>> {
        match self.brain_for(situation)? {
            Brain::Random => Ok(Method::Uniform),
            Brain::First => Ok(Method::First),
            Brain::NextRoll(model, _) if model.box_count() > MOST_SAFETIES_LISTED => Ok(Method::Ask),
            Brain::NextRoll(model, costs) => {
                let costs =
                    costs.get_or_init(|| (0..model.box_count()).map(|open| -safety_of_box(model, open)).collect());
                Ok(Method::Cheapest(Costs::new(Store::Borrowed(costs), Spacing::by_box(0, 1))))
            }
            Brain::Turn(solver) => solver.method(situation),
            Brain::Match(solver) => solver.method(situation),
            Brain::Expert(_) if self.skill < 1.0 => Ok(Method::Ask),
            Brain::Expert(expert) => expert.advisor.method(situation),
        }
    }

    fn goes_by_result(&self) -> bool {
        true
    }

    fn best_for(&self) -> Option<&Objective> {
        let is_solved = matches!(self.level, Level::Hard | Level::Perfect | Level::Expert) && self.skill == 1.0;
        (is_solved && !self.plays_the_match()).then_some(&Objective::Score)
    }

    fn preparation(&self) -> Estimate {
        self.estimate().ok().filter(|_| self.brain.get().is_none()).unwrap_or(Estimate::NOTHING)
    }

    fn prepare(&self, work: &mut Work<'_>) -> Result<()> {
        self.solve(work).map(drop)
    }
}

/// Bots are equal if they were made alike.
impl PartialEq for Bot {
    fn eq(&self, other: &Self) -> bool {
        (self.level, self.rules, self.format, self.seed, self.skill)
            == (other.level, other.rules, other.format, other.seed, other.skill)
    }
}

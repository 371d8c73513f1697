//! The five bots.

use crate::action::Action;
use crate::error::Result;
use crate::format::Format;
use crate::game::Game;
use crate::names::named_enum;
use crate::position::Position;
use crate::rules::{Odds, Rules};
use crate::solver::{MatchSolver, Objective, Solver, first_best};
use crate::strategy::{Policy, Sealed, Sight, Strategy};
use crate::tiles::Tiles;
use crate::work::Work;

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
        /// The highest equity against a perfect opponent. Alone, as `Hard`; refused for three or more players.
        Perfect = "perfect",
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
    brain: Brain,
}

#[derive(Clone, Debug)]
enum Brain {
    Random,
    First,
    NextRoll(Odds),
    Turn(Solver),
    Match(MatchSolver),
}

impl Bot {
    /// A bot for games by `rules`. Only [`Level::Perfect`] is bound to `format` too.
    ///
    /// # Errors
    /// For `Perfect`, as [`MatchSolver::new`]: it never plays as something weaker.
    pub fn new(level: Level, rules: Rules, format: Format) -> Result<Self> {
        Self::with(level, rules, format, &mut Work::new())
    }

    /// As [`new`](Self::new), with a say in threads and progress.
    pub fn with(level: Level, rules: Rules, format: Format, work: &mut Work<'_>) -> Result<Self> {
        let brain = match level {
            Level::Easy => Brain::Random,
            Level::Greedy => Brain::First,
            Level::Medium => Brain::NextRoll(Odds::new(rules)),
            Level::Perfect if format.players() > 1 => Brain::Match(MatchSolver::with(rules, format, work)?),
            Level::Hard | Level::Perfect => Brain::Turn(Solver::with(rules, Objective::Score, work)?),
        };
        Ok(Self { level, rules, format, seed: None, brain })
    }

    /// The same bot, drawing from `seed` and not from the seed of the game that it plays.
    #[must_use]
    pub fn seeded(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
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

    fn chance_of_an_answer(&self, odds: &Odds, open: Tiles, dice: u8) -> f64 {
        let answered = odds.of(dice).iter().filter(|outcome| !self.rules.is_blocked(open, outcome.faces));
        f64::from(answered.map(|outcome| outcome.ways).sum::<u32>()) / f64::from(odds.cells(dice))
    }

    fn safety(&self, odds: &Odds, open: Tiles, action: Action) -> f64 {
        match action {
            Action::Roll(dice) => self.chance_of_an_answer(odds, open, dice),
            Action::Shut(tiles) if tiles == open => 2.0,
            Action::Shut(tiles) => {
                let left = open.without(tiles);
                self.rules
                    .dice_for(left)
                    .iter()
                    .map(|&dice| self.chance_of_an_answer(odds, left, dice))
                    .fold(0.0, f64::max)
            }
        }
    }
}

impl Strategy for Bot {
    fn policy(&self, position: &Position) -> Result<Policy> {
        position.check_made_for("bot", &self.rules, (self.level == Level::Perfect).then_some(self.format))?;
        if let Some(only) = position.only_action()? {
            return Ok(only.into());
        }
        match &self.brain {
            Brain::Random => Ok(Policy::uniform(&position.actions())),
            Brain::First => Ok(position.actions()[0].into()),
            Brain::NextRoll(odds) => {
                let rated =
                    position.actions().into_iter().map(|action| (action, self.safety(odds, position.open(), action)));
                Ok(first_best(&rated.collect::<Vec<_>>(), true).into())
            }
            Brain::Turn(solver) => solver.policy(position),
            Brain::Match(solver) => solver.policy(position),
        }
    }

    fn sight(&self) -> Sight {
        if let Brain::Match(solver) = &self.brain { solver.sight() } else { Sight::OwnBox }
    }

    fn is_callback(&self) -> bool {
        false
    }

    fn is_built_in(&self, _: Sealed) -> bool {
        true
    }

    fn seed(&self) -> Option<u64> {
        self.seed
    }
}

/// Bots are equal if they were made alike.
impl PartialEq for Bot {
    fn eq(&self, other: &Self) -> bool {
        (self.level, self.rules, self.format, self.seed) == (other.level, other.rules, other.format, other.seed)
    }
}

//! Splitting the result of a played game into luck and mistakes.

use super::advisor::Advisor;
use super::severity::Severity;
use crate::base::error::{Result, refuse};
use crate::base::watch;
use crate::game::action::Action;
use crate::game::dice::Faces;
use crate::game::event::EventKind;
use crate::game::game::Game;
use crate::game::position::Position;
use crate::policy::choice::Choice;
use crate::solve::matches::MatchSolver;
use crate::solve::turn::Solver;

/// What a game is reviewed by. A reference to an advisor or to either solver converts into it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Judge<'a> {
    /// Each turn on its own, in the solver's objective.
    Turn(&'a Solver),
    /// The match, in shares.
    Match(&'a MatchSolver),
    /// The match in shares or, for a single player, each turn in score. [`Advisor::shared`] is the usual judge.
    Advisor(&'a Advisor),
}

impl<'a> From<&'a Advisor> for Judge<'a> {
    fn from(advisor: &'a Advisor) -> Self {
        Self::Advisor(advisor)
    }
}

impl<'a> From<&'a Solver> for Judge<'a> {
    fn from(solver: &'a Solver) -> Self {
        Self::Turn(solver)
    }
}

impl<'a> From<&'a MatchSolver> for Judge<'a> {
    fn from(solver: &'a MatchSolver) -> Self {
        Self::Match(solver)
    }
}

/// A game, step by step and player by player. Luck is positive when it helps, and a loss is never negative.
///
/// In score, `result = start - luck + loss`, and for a chance `result = start + luck - loss`. In a match of two,
/// `result = start + luck - loss - rival.luck + rival.loss`. With more players, the rivals' steps move a seat's `result`
/// too, by amounts that the review does not list.
/// With an advisor that is not exact, these sums hold only roughly.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Review {
    /// `equity` for a match of two and `share` for a larger one, or the [name](crate::Objective::name) of the solver's objective.
    pub unit: &'static str,
    /// Whether the values are those of best play. If not, they are the expert's.
    pub exact: bool,
    /// Every roll and move.
    pub steps: Vec<ReviewStep>,
    /// The totals of each seat.
    pub players: Vec<PlayerReview>,
}

impl Review {
    /// The steps where the player had a choice.
    pub fn decisions(&self) -> impl Iterator<Item = &ReviewStep> {
        self.steps.iter().filter(|step| step.had_choice)
    }

    /// The steps that rolled dice.
    pub fn rolls(&self) -> impl Iterator<Item = &ReviewStep> {
        self.steps.iter().filter(|step| step.faces.is_some())
    }
}

/// One roll or move of a [`Review`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ReviewStep {
    /// The position before it, which tells the player and the round.
    pub position: Position,
    /// Whether more than one action was legal.
    pub had_choice: bool,
    /// What the player chose.
    pub action: Action,
    /// The first of the best choices.
    pub best: Action,
    /// What the choice cost.
    pub loss: f64,
    /// How bad that is.
    pub severity: Severity,
    /// What the dice showed, if it was a roll.
    pub faces: Option<Faces>,
    /// How much better than the average that roll was for the player; 0 for a move.
    pub luck: f64,
    /// Afterwards: the value of the player's turn, or in equity that of seat 0.
    pub value: f64,
}

/// One seat's totals in a [`Review`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PlayerReview {
    /// What best play could expect: from the turns that the player began, or from the match.
    pub start: f64,
    /// The luck of the player's rolls.
    pub luck: f64,
    /// The losses of the player's choices.
    pub loss: f64,
    /// What came of it; for what is unfinished, what best play can still expect.
    pub result: f64,
}

impl Judge<'_> {
    fn hint(self, position: &Position) -> Result<Vec<Choice>> {
        match self {
            Self::Turn(solver) => solver.hint(position),
            Self::Match(solver) => solver.hint(position),
            Self::Advisor(advisor) => advisor.hint(position),
        }
    }

    /// None for a judge of single turns.
    fn shares(self, position: &Position) -> Result<Option<Vec<f64>>> {
        match self {
            Self::Turn(_) => Ok(None),
            Self::Match(solver) => solver.shares(position).map(Some),
            Self::Advisor(advisor) => advisor.shares(position).map(Some),
        }
    }
}

/// Reviews a game, finished or not.
///
/// # Errors
/// [`InvalidPosition`](crate::ErrorCode::InvalidPosition) if the judge was made for another game, and
/// [`InvalidArgument`](crate::ErrorCode::InvalidArgument) if it is the best reply to a known opponent.
pub fn review<'a>(game: &Game, judge: impl Into<Judge<'a>>) -> Result<Review> {
    let (judge, seats) = (judge.into(), usize::from(game.format().players()));
    // This refuses a judge of another game, also where no step has been played.
    judge.hint(game.start())?;
    let judge = match judge {
        Judge::Advisor(advisor) if seats == 1 => Judge::Turn(&advisor.hard),
        Judge::Match(solver) if solver.seat().is_some() => {
            refuse!(InvalidArgument, "a review judges every player, so it needs a match solver without an opponent")
        }
        judge => judge,
    };
    let (mut position, mut steps) = (*game.start(), Vec::new());
    for event in game.history() {
        watch::check()?;
        let (action, faces, next) = match event.kind {
            EventKind::Roll { roll, .. } => {
                (Action::Roll(roll.faces.dice()), Some(roll.faces), position.roll(roll.faces)?)
            }
            EventKind::Shut { tiles } => (Action::Shut(tiles), None, position.shut(tiles)?),
            EventKind::TurnEnd { .. } => continue,
        };
        steps.push(judge_step(judge, position, action, faces, &next)?);
        position = next;
    }
    let mut players = vec![PlayerReview::default(); seats];
    for step in &steps {
        players[usize::from(step.position.player())].luck += step.luck;
        players[usize::from(step.position.player())].loss += step.loss;
    }
    let unit = if let Judge::Turn(solver) = judge {
        add_up_turns(solver, &steps, &mut players);
        solver.objective().name()
    } else {
        let shares = judge.shares(game.start())?.into_iter().flatten().zip(judge.shares(game)?.into_iter().flatten());
        players.iter_mut().zip(shares).for_each(|(player, shares)| (player.start, player.result) = shares);
        if seats == 2 { "equity" } else { "share" }
    };
    let exact = match judge {
        Judge::Advisor(advisor) => advisor.is_exact(),
        Judge::Turn(_) | Judge::Match(_) => true,
    };
    Ok(Review { unit, exact, steps, players })
}

/// `faces` are those that the action has rolled, and `next` is the position after both.
fn judge_step(
    judge: Judge<'_>,
    position: Position,
    action: Action,
    faces: Option<Faces>,
    next: &Position,
) -> Result<ReviewStep> {
    let ranked = judge.hint(&position)?;
    let Choice { value: expected, loss, .. } =
        *ranked.iter().find(|choice| choice.action == action).unwrap_or(&ranked[0]);
    let (value, gain, severity) = if let Judge::Turn(solver) = judge {
        let value = faces.map_or(expected, |faces| solver.after_roll(position.open(), faces));
        let gain = if solver.objective().maximises() { value - expected } else { expected - value };
        (value, gain, Severity::in_turn(loss, solver))
    } else {
        let shares = judge.shares(next)?.unwrap_or_default();
        (shares[0], shares[usize::from(position.player())] - expected, Severity::in_match(loss))
    };
    let (had_choice, luck) = (ranked.len() > 1, if faces.is_some() { gain } else { 0.0 });
    Ok(ReviewStep { position, had_choice, action, best: ranked[0].action, loss, severity, faces, luck, value })
}

/// Gives each player the value of its turns as they began, and as they last stood.
fn add_up_turns(solver: &Solver, steps: &[ReviewStep], players: &mut [PlayerReview]) {
    for (seat, player) in (0..).zip(players) {
        let own: Vec<_> = steps.iter().filter(|step| step.position.player() == seat).collect();
        for turn in own.chunk_by(|one, next| one.position.round() == next.position.round()) {
            player.start += solver.value_of(&turn[0].position);
            player.result += turn[turn.len() - 1].value;
        }
    }
}

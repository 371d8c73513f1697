//! Splitting the result of a played game into luck and mistakes.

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

/// What a game is reviewed by. A reference to either solver converts into it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Judge<'a> {
    /// Each turn on its own, in the solver's objective.
    Turn(&'a Solver),
    /// The match, in equity.
    Match(&'a MatchSolver),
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
/// In score, `result = start - luck + loss`, and for a chance `result = start + luck - loss`. In equity the other
/// player's luck and loss count too, with the opposite sign. Among more, `result` also has what the rivals' steps did.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Review {
    /// `equity` for a match of two and `share` for a larger one, or the [name](crate::Objective::name) of the solver's objective.
    pub unit: &'static str,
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
        }
    }
}

/// Reviews a game, finished or not.
///
/// # Errors
/// [`InvalidPosition`](crate::ErrorCode::InvalidPosition) if the solver was made for another game, and
/// [`InvalidArgument`](crate::ErrorCode::InvalidArgument) if it is the best reply to a known opponent.
pub fn review<'a>(game: &Game, judge: impl Into<Judge<'a>>) -> Result<Review> {
    let (judge, mut position) = (judge.into(), Position::start(*game.rules(), game.format()));
    judge.hint(&position)?;
    let mut players = vec![PlayerReview::default(); game.format().players().into()];
    let (unit, maximises) = match judge {
        Judge::Turn(solver) => (solver.objective().name(), solver.objective().maximises()),
        Judge::Match(solver) if solver.seat().is_some() => {
            refuse!(InvalidArgument, "a review judges every player, so it needs a match solver without an opponent")
        }
        Judge::Match(solver) => {
            for (seat, player) in (0..).zip(&mut players) {
                (player.start, player.result) = (solver.value_for(seat, &position)?, solver.value_for(seat, game)?);
            }
            (if players.len() == 2 { "equity" } else { "share" }, true)
        }
    };
    // The value of each turn that was begun, as it last stood.
    let mut turns = vec![Vec::new(); players.len()];
    let mut steps = Vec::new();
    for event in game.history() {
        watch::check()?;
        let (action, faces, next) = match event.kind {
            EventKind::Roll { roll, .. } => {
                (Action::Roll(roll.faces.dice()), Some(roll.faces), position.roll(roll.faces)?)
            }
            EventKind::Shut { tiles } => (Action::Shut(tiles), None, position.shut(tiles)?),
            EventKind::TurnEnd { .. } => continue,
        };
        let (ranked, seat) = (judge.hint(&position)?, usize::from(event.player));
        let chosen = ranked.iter().find(|choice| choice.action == action).unwrap_or(&ranked[0]);
        let (for_mover, value) = match judge {
            Judge::Match(solver) => (solver.value_for(event.player, &next)?, solver.value_for(0, &next)?),
            Judge::Turn(solver) => {
                let value = faces.map_or(chosen.value, |faces| solver.after_roll(event.open, faces));
                turns[seat].resize(event.round as usize, 0.0);
                turns[seat][event.round as usize - 1] = value;
                (value, value)
            }
        };
        let luck = if maximises { for_mover - chosen.value } else { chosen.value - for_mover };
        players[seat].luck += luck;
        players[seat].loss += chosen.loss;
        let (had_choice, best) = (ranked.len() > 1, ranked[0].action);
        steps.push(ReviewStep { position, had_choice, action, best, loss: chosen.loss, faces, luck, value });
        position = next;
    }
    if let Judge::Turn(solver) = judge {
        for (player, turns) in players.iter_mut().zip(turns) {
            player.start = turns.len() as f64 * solver.before_roll(game.rules().tiles());
            player.result = turns.iter().fold(0.0, |sum, value| sum + value);
        }
    }
    Ok(Review { unit, steps, players })
}

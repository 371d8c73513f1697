//! The review of a game.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use shutthebox::{Advisor, Review, to_data};

use crate::advisor::shutbox_advisor;
use crate::boundary::{Buffer, c_text, clone, get, give, guard, need};
use crate::game::shutbox_game;
use crate::match_solver::shutbox_match_solver;
use crate::position::shutbox_position;
use crate::solver::shutbox_solver;
use crate::status::shutbox_status;
use crate::values::{shutbox_action, shutbox_faces};

/// A game split into luck, which is positive when it helps, and losses, which are never negative. Immutable: threads
/// may share it.
#[derive(Clone)]
pub struct shutbox_review(Review);

/// Makes a copy, to be freed on its own.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_review_clone(
    original: Option<&shutbox_review>,
    copy: Option<&mut MaybeUninit<*mut shutbox_review>>,
) -> shutbox_status {
    clone(original, copy)
}

/// Frees the review. NULL is fine.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_review_free(review: Option<Box<shutbox_review>>) {
    drop(review);
}

/// Reviews each turn in the objective of `solver`. If that is NULL, the judge is the advisor of
/// `shutbox_position_hint`, as in `shutbox_review_new_by_advisor`.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_review_new(
    game: Option<&shutbox_game>,
    solver: Option<&shutbox_solver>,
    review: Option<&mut MaybeUninit<*mut shutbox_review>>,
) -> shutbox_status {
    guard(|| {
        need!(game, review);
        let found = match solver {
            Some(solver) => shutthebox::review(&game.0, &solver.0),
            None => shutthebox::review(&game.0, &Advisor::shared(*game.0.rules(), game.0.format())?),
        };
        give(review, shutbox_review(found?))
    })
}

/// Reviews a solo game in score, a match of two in equity, and a larger one in shares.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_review_new_by_advisor(
    game: Option<&shutbox_game>,
    advisor: Option<&shutbox_advisor>,
    review: Option<&mut MaybeUninit<*mut shutbox_review>>,
) -> shutbox_status {
    guard(|| {
        need!(game, advisor, review);
        give(review, shutbox_review(shutthebox::review(&game.0, &advisor.0)?))
    })
}

/// Reviews a match in equity or, with three or more players, in shares.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_review_new_in_equity(
    game: Option<&shutbox_game>,
    solver: Option<&shutbox_match_solver>,
    review: Option<&mut MaybeUninit<*mut shutbox_review>>,
) -> shutbox_status {
    guard(|| {
        need!(game, solver, review);
        give(review, shutbox_review(shutthebox::review(&game.0, &solver.0)?))
    })
}

/// Writes what the review counts in: "equity", "share", or the solver's objective, such as "score".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_review_unit(
    review: Option<&shutbox_review>,
    unit: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(unit, capacity, count) }.fill_from(review, |it| Ok(c_text(it.0.unit)))
}

/// Whether the values are those of best play. If not, they are the expert's, and the totals add up only roughly.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_review_exact(
    review: Option<&shutbox_review>,
    exact: Option<&mut MaybeUninit<bool>>,
) -> shutbox_status {
    get(review, exact, |it| Ok(it.0.exact))
}

/// One roll or move of a review.
#[repr(C)]
pub struct shutbox_review_step {
    /// The position before it. It is lent by the review.
    pub position: *const shutbox_position,
    pub player: i32,
    pub round: i32,
    /// Whether more than one action was legal.
    pub had_choice: bool,
    /// What the dice showed, if it was a roll.
    pub faces: shutbox_faces,
    pub action: shutbox_action,
    pub best: shutbox_action,
    pub loss: f64,
    /// How much better than the average the roll was for the player; 0 for a move.
    pub luck: f64,
    /// Afterwards: the value of the player's turn, or in equity and shares that of seat 0.
    pub value: f64,
    /// How bad the loss is: a `shutbox_severity`.
    pub severity: i32,
}

/// Lists every roll and move.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_review_steps(
    review: Option<&shutbox_review>,
    steps: *mut shutbox_review_step,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(steps, capacity, count) }.fill_from(review, |it| {
        Ok(it.0.steps.iter().map(|it| shutbox_review_step {
            position: shutbox_position::borrowed(&it.position),
            player: it.position.player().into(),
            round: it.position.round().cast_signed(),
            had_choice: it.had_choice,
            faces: it.faces.map(Into::into).unwrap_or_default(),
            action: it.action.into(),
            best: it.best.into(),
            loss: it.loss,
            luck: it.luck,
            value: it.value,
            severity: it.severity as i32,
        }))
    })
}

/// One seat's totals. In score, result = start - luck + loss. In equity, result = start + luck - loss, less the other
/// seat's luck and plus its loss. In shares, the rest is what the rivals' rolls and moves gave or took.
#[repr(C)]
pub struct shutbox_player_review {
    pub start: f64,
    pub luck: f64,
    pub loss: f64,
    pub result: f64,
}

/// Lists the totals of each seat.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_review_players(
    review: Option<&shutbox_review>,
    players: *mut shutbox_player_review,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(players, capacity, count) }.fill_from(review, |it| {
        Ok(it.0.players.iter().map(|it| shutbox_player_review {
            start: it.start,
            luck: it.luck,
            loss: it.loss,
            result: it.result,
        }))
    })
}

/// Writes the review as JSON.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shutbox_review_to_json(
    review: Option<&shutbox_review>,
    json: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> shutbox_status {
    unsafe { Buffer::new(json, capacity, count) }.fill_from(review, |it| Ok(c_text(&to_data(&it.0))))
}

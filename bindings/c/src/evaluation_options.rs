//! What an evaluation judges by, and how much it tells.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use shutthebox::{EvaluationOptions, Objective, Rules};

use crate::boundary::{Result, clone, give, guard, need};
use crate::position::shutbox_position;
use crate::solver::{plain_objective, shutbox_payoff, tabulate};
use crate::status::shutbox_status;

/// The options of `shutbox_evaluate`. Of an objective, a target and a payoff, the last one set counts. Threads may
/// read it together; one that changes it must be alone.
#[derive(Clone)]
pub struct shutbox_evaluation_options {
    options: EvaluationOptions,
    /// A payoff with its `user`. It becomes an objective once the rules are known.
    payoff: Option<(shutbox_payoff, *mut c_void)>,
}

impl shutbox_evaluation_options {
    pub(crate) fn for_rules(&self, rules: &Rules) -> Result<EvaluationOptions> {
        let Some((payoff, user)) = self.payoff else { return Ok(self.options.clone()) };
        Ok(self.options.clone().objective(tabulate(rules, payoff, user)?))
    }

    fn judge_by(&mut self, objective: Objective) {
        (self.options.objective, self.payoff) = (Some(objective), None);
    }
}

/// Makes a copy, to be freed on its own.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_evaluation_options_clone(
    original: Option<&shutbox_evaluation_options>,
    copy: Option<&mut MaybeUninit<*mut shutbox_evaluation_options>>,
) -> shutbox_status {
    clone(original, copy)
}

/// Frees the evaluation options. NULL is fine.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_evaluation_options_free(options: Option<Box<shutbox_evaluation_options>>) {
    drop(options);
}

/// Makes the default options: ten mistakes and no reach. A solver is judged by its own objective, and all else
/// by score.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_evaluation_options_new(
    options: Option<&mut MaybeUninit<*mut shutbox_evaluation_options>>,
) -> shutbox_status {
    guard(|| {
        need!(options);
        give(options, shutbox_evaluation_options { options: EvaluationOptions::default(), payoff: None })
    })
}

fn change(
    options: Option<&mut shutbox_evaluation_options>,
    set: impl FnOnce(&mut shutbox_evaluation_options),
) -> shutbox_status {
    guard(|| {
        need!(options);
        set(options);
        Ok(())
    })
}

/// Judges by `SHUTBOX_OBJECTIVE_SCORE` or `SHUTBOX_OBJECTIVE_SHUT`.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_evaluation_options_set_objective(
    options: Option<&mut shutbox_evaluation_options>,
    objective: i32,
) -> shutbox_status {
    let way_out = |what: &str| format!("shutbox_evaluation_options_set_{what}, or EvaluationOptions::{what}");
    guard(|| {
        need!(options);
        options.judge_by(plain_objective(objective, way_out)?);
        Ok(())
    })
}

/// Judges by the chance of a score of `target` or less.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_evaluation_options_set_target(
    options: Option<&mut shutbox_evaluation_options>,
    target: u64,
) -> shutbox_status {
    change(options, |it| it.judge_by(Objective::Target(target)))
}

/// Judges by the expected `payoff`, which each evaluation calls once for each box. `user` must outlive the options.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_evaluation_options_set_payoff(
    options: Option<&mut shutbox_evaluation_options>,
    payoff: shutbox_payoff,
    user: *mut c_void,
) -> shutbox_status {
    guard(|| {
        need!(options, payoff);
        options.payoff = Some((Some(payoff), user));
        Ok(())
    })
}

/// Follows the rest of the mover's turn from `position`, which may be in any format but must have the rules of the
/// evaluation.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_evaluation_options_set_position(
    options: Option<&mut shutbox_evaluation_options>,
    position: Option<&shutbox_position>,
) -> shutbox_status {
    guard(|| {
        need!(options, position);
        options.options.position = Some(position.0);
        Ok(())
    })
}

/// Lists at most this many mistakes.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_evaluation_options_set_mistakes(
    options: Option<&mut shutbox_evaluation_options>,
    mistakes: usize,
) -> shutbox_status {
    change(options, |it| it.options.mistakes = mistakes)
}

/// Gives the chance to reach each box, or not.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_evaluation_options_set_reach(
    options: Option<&mut shutbox_evaluation_options>,
    reach: bool,
) -> shutbox_status {
    change(options, |it| it.options.reach = reach)
}

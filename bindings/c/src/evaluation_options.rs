//! What an evaluation judges by, and how much it tells.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use shutthebox::{EvaluationOptions, Objective, Rules};

use crate::boundary::{Result, clone, give, guard, invalid, need};
use crate::rules::shutbox_rules;
use crate::solver::{plain_objective, shutbox_payoff, tabulate};
use crate::status::shutbox_status;

/// The options of `shutbox_evaluate_with`. Of an objective, a target and a payoff, the last one set counts. Threads may
/// read it together; one that changes it must be alone.
#[derive(Clone)]
pub struct shutbox_evaluation_options {
    options: EvaluationOptions,
    /// The rules whose boxes the payoff was asked about.
    paid_for: Option<Rules>,
}

impl shutbox_evaluation_options {
    pub(crate) fn for_rules(&self, rules: &Rules) -> Result<&EvaluationOptions> {
        if matches!(self.options.objective, Objective::Payoff(_)) && self.paid_for != Some(*rules) {
            return Err(invalid("the payoff of these options was set for other rules".into()));
        }
        Ok(&self.options)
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

/// Makes the default options: by score, with ten mistakes and no reach.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_evaluation_options_new(
    options: Option<&mut MaybeUninit<*mut shutbox_evaluation_options>>,
) -> shutbox_status {
    guard(|| {
        need!(options);
        give(options, shutbox_evaluation_options { options: EvaluationOptions::default(), paid_for: None })
    })
}

fn change(
    options: Option<&mut shutbox_evaluation_options>,
    changed: impl FnOnce(EvaluationOptions) -> Result<EvaluationOptions>,
) -> shutbox_status {
    guard(|| {
        need!(options);
        options.options = changed(options.options.clone())?;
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
    change(options, |it| Ok(it.objective(plain_objective(objective, way_out)?)))
}

/// Judges by the chance of a score of `target` or less.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_evaluation_options_set_target(
    options: Option<&mut shutbox_evaluation_options>,
    target: u64,
) -> shutbox_status {
    change(options, |it| Ok(it.objective(Objective::Target(target))))
}

/// Judges by the expected `payoff`, which is called once for each box of `rules` before this returns. The options then
/// refuse other rules.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_evaluation_options_set_payoff(
    options: Option<&mut shutbox_evaluation_options>,
    rules: Option<&shutbox_rules>,
    payoff: shutbox_payoff,
    user: *mut c_void,
) -> shutbox_status {
    guard(|| {
        need!(options, rules);
        options.options.objective = tabulate(&rules.0, payoff, user)?;
        options.paid_for = Some(rules.0);
        Ok(())
    })
}

/// Lists at most this many mistakes.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_evaluation_options_set_mistakes(
    options: Option<&mut shutbox_evaluation_options>,
    mistakes: usize,
) -> shutbox_status {
    change(options, |it| Ok(it.mistakes(mistakes)))
}

/// Gives the chance to reach each box, or not.
#[unsafe(no_mangle)]
pub extern "C" fn shutbox_evaluation_options_set_reach(
    options: Option<&mut shutbox_evaluation_options>,
    reach: bool,
) -> shutbox_status {
    change(options, |it| Ok(it.reach(reach)))
}

//! The `objective`, `target` and `payoff` arguments.

use std::sync::Arc;

use shutthebox::{ErrorCode, Estimate, Objective, Rules, with_room};

use crate::error::Result;
use crate::read::{self, Any};
use crate::run::Run;
use crate::write;

/// None if the caller gave none of the three.
pub fn read(
    rules: &Rules,
    objective: Option<&Any<'_>>,
    target: Option<&Any<'_>>,
    payoff: Option<&Any<'_>>,
) -> Result<Option<Objective>> {
    if objective.or(target).or(payoff).is_none() {
        return Ok(None);
    }
    let name = read::optional(objective, |name| read::text(name, "objective", ErrorCode::InvalidArgument))?;
    let target = read::optional(target, |target| read::unsigned(target, "the target"))?;
    let with_payoffs = |payoffs| Objective::from_options(name.as_deref(), target, payoffs);
    // Options that disagree are refused before the payoff is asked about every box.
    with_payoffs(payoff.map(|_| [].into()))?;
    Ok(Some(with_payoffs(read::optional(payoff, |payoff| tabulate(rules, payoff))?)?))
}

fn tabulate(rules: &Rules, payoff: &Any<'_>) -> Result<Arc<[f64]>> {
    let payoff = read::callable(payoff, "payoff")?;
    let ask = |open| {
        payoff.py().check_signals()?;
        read::float(&payoff.run((write::tiles(open),))?, "a payoff")
    };
    Estimate::of_payoff_solver(rules).check_memory()?;
    let mut payoffs = with_room(rules.box_count() as u64)?;
    rules.boxes().try_for_each(|open| ask(open).map(|payoff| payoffs.push(payoff)))?;
    Ok(payoffs.into())
}

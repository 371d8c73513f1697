//! Noticing a strategy that gives one position different answers.

use std::ops::Deref;

use crate::error::{Error, ErrorCode, Result};
use crate::position::Position;
use crate::reason::Reason;
use crate::strategy::{Policy, Sight, Strategy};

/// Asks a strategy twice about each choice, and fails if the answers differ.
pub(crate) struct AskedTwice<S>(pub S);

impl<'a, S: Deref<Target = dyn Strategy + 'a> + Send + Sync> Strategy for AskedTwice<S> {
    fn policy(&self, position: &Position) -> Result<Policy> {
        let first = self.0.policy(position)?;
        if position.only_action()?.is_none()
            && first.check(position).is_ok()
            && !first.agrees_with(&self.0.policy(position)?)
        {
            return Err(unsteady());
        }
        Ok(first)
    }

    fn name(&self) -> String {
        self.0.name()
    }

    fn sight(&self) -> Sight {
        self.0.sight()
    }

    fn is_callback(&self) -> bool {
        self.0.is_callback()
    }
}

pub(crate) fn unsteady() -> Error {
    let message = "it gave two different answers to one position, so it cannot be analysed exactly; \
                   to play at random, return the probabilities and let the library draw, or simulate";
    Error::new(ErrorCode::StrategyFailed, message).because(Reason::Unsteady, &[])
}

//! What both kinds of simulation hold.

use shutthebox::EachGame;

use crate::boundary::Result;

/// The tally of some games and, if they were kept, the end of each. Else both lists are empty.
#[derive(Clone)]
pub(crate) struct Run<T> {
    pub tally: T,
    pub scores: Vec<u64>,
    pub winners: Vec<bool>,
}

impl<T> Run<T> {
    pub fn of(tally: T) -> Self {
        Self { tally, scores: Vec::new(), winners: Vec::new() }
    }

    pub fn kept((tally, each): (T, EachGame)) -> Self {
        Self { tally, scores: each.scores, winners: each.winners }
    }

    /// A sum holds the ends of all its games, or of none.
    pub fn add(&mut self, other: &Self, add_tally: fn(&mut T, &T) -> shutthebox::Result<()>) -> Result {
        add_tally(&mut self.tally, &other.tally)?;
        if self.scores.is_empty() || other.scores.is_empty() {
            (self.scores, self.winners) = Default::default();
        } else {
            self.scores.extend(&other.scores);
            self.winners.extend(&other.winners);
        }
        Ok(())
    }
}

/// A run equals what its JSON gives, which has no ends of games.
impl<T: PartialEq> PartialEq for Run<T> {
    fn eq(&self, other: &Self) -> bool {
        self.tally == other.tally
    }
}

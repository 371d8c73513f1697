//! How a match ends for one seat.

use crate::game::format::turn::Seats;

/// The chances that a seat wins alone and that it shares the win, and its share. It loses with the chance that is left.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Prospect {
    pub win: f64,
    pub draw: f64,
    pub share: f64,
}

impl Prospect {
    pub const WIN: Self = Self { win: 1.0, draw: 0.0, share: 1.0 };

    /// In a match that is over.
    pub fn of(seat: u8, winners: Seats) -> Self {
        let (has_won, is_alone) = (winners.contains(seat), winners.len() == 1);
        Self {
            win: f64::from(has_won && is_alone),
            draw: f64::from(has_won && !is_alone),
            share: winners.share_of(seat),
        }
    }

    /// From the chances to win together with no rival, with one, with two and so on.
    pub fn of_ties(chances: &[f64]) -> Self {
        let share = chances.iter().zip(1u8..).fold(0.0, |share, (chance, winners)| share + chance / f64::from(winners));
        Self { win: chances[0], draw: chances[1..].iter().fold(0.0, |draw, chance| draw + chance), share }
    }

    /// Takes in a prospect that comes about with some `chance`.
    pub fn add(&mut self, chance: f64, Self { win, draw, share }: Self) {
        self.win += chance * win;
        self.draw += chance * draw;
        self.share += chance * share;
    }
}

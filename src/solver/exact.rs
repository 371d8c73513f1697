//! The value of a box as a fraction.

use std::fmt;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::float::FloatCore;

use crate::error::{Result, refuse};
use crate::rules::{Odds, Rules};
use crate::tiles::Tiles;

/// The most open tiles whose value is given as a fraction.
const MOST_TILES: usize = 16;

/// An exact value, in lowest terms. It displays as `numerator/denominator`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fraction {
    numerator: BigInt,
    denominator: BigInt,
}

impl Fraction {
    /// The numerator in decimal digits, with a minus sign if the value is negative.
    pub fn numerator(&self) -> String {
        self.numerator.to_string()
    }

    /// The denominator in decimal digits.
    pub fn denominator(&self) -> String {
        self.denominator.to_string()
    }

    pub(super) fn negated(self) -> Self {
        Self { numerator: -self.numerator, ..self }
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.numerator, self.denominator)
    }
}

/// A float as an odd number, or zero, times a power of two.
fn dyadic(value: f64) -> (i64, i32) {
    let (mantissa, exponent, sign) = value.integer_decode();
    let zeros = mantissa.trailing_zeros();
    if mantissa == 0 {
        (0, 0)
    } else {
        ((mantissa >> zeros) as i64 * i64::from(sign), i32::from(exponent) + zeros as i32)
    }
}

/// The lowest expected cost from `start`. Every choice is made by exact comparison: no float is trusted.
pub(super) fn exact_cost(
    rules: &Rules,
    odds: &Odds,
    start: Tiles,
    final_cost: &dyn Fn(Tiles) -> f64,
) -> Result<Fraction> {
    if start.len() > MOST_TILES {
        refuse!(TooLarge, "fractions cover {MOST_TILES} open tiles, not {}; use the float value", start.len());
    }
    let count = 1 << start.len();
    let boxes = || (0..count).map(|index| start.subset(index));
    // A turn has at most one roll for each tile, so with this denominator every cost is a whole number.
    let halvings = boxes().map(|open| -dyadic(final_cost(open)).1).fold(0, i32::max);
    let rolls = BigInt::from(odds.cells(rules.dice())).pow(start.len() as u32);

    let mut costs: Vec<BigInt> = Vec::with_capacity(count);
    for open in boxes() {
        let (odd, exponent) = dyadic(final_cost(open));
        let blocked = (&rolls * odd) << (exponent + halvings);
        let expected = rules.dice_options(open)?.iter().map(|&dice| {
            let weighted = odds.of(dice).iter().map(|outcome| {
                let after = rules.answers(open, outcome.faces).map(|tiles| &costs[open.without(tiles).index_in(start)]);
                after.min().unwrap_or(&blocked) * outcome.ways
            });
            weighted.sum::<BigInt>() / odds.cells(dice)
        });
        costs.push(expected.min().unwrap_or(blocked));
    }
    let (numerator, denominator) = (&costs[count - 1], rolls << halvings);
    let common = numerator.gcd(&denominator);
    Ok(Fraction { numerator: numerator / &common, denominator: denominator / common })
}

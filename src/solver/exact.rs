//! The value of a box as a fraction.

use std::fmt;

use super::objective::Objective;
use super::wide::Wide;
use crate::error::{Result, refuse};
use crate::rules::{Odds, Rules};
use crate::tiles::Tiles;
use crate::watch;

/// The most boxes that the value of one may depend on, to be given as a fraction.
const MOST_BOXES: usize = 1 << 16;
const BOXES_A_CHECK: usize = 16;

/// An exact value, in lowest terms. It displays as `numerator/denominator`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fraction {
    numerator: String,
    denominator: String,
}

impl Fraction {
    /// The numerator in decimal digits, with a minus sign if the value is negative.
    pub fn numerator(&self) -> String {
        self.numerator.clone()
    }

    /// The denominator in decimal digits.
    pub fn denominator(&self) -> String {
        self.denominator.clone()
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.numerator, self.denominator)
    }
}

/// A finite float as an odd number, or zero, times a power of two.
fn dyadic(value: f64) -> (i64, i32) {
    const STORED_BITS: u32 = f64::MANTISSA_DIGITS - 1;
    /// The power of two of the smallest float.
    const LOWEST_EXPONENT: i32 = f64::MIN_EXP - f64::MANTISSA_DIGITS as i32;
    let bits = value.abs().to_bits();
    // All floats but the very smallest have a leading 1 that is not stored.
    let (mantissa, exponent) = match (bits & ((1 << STORED_BITS) - 1), (bits >> STORED_BITS) as i32) {
        (0, 0) => return (0, 0),
        (stored, 0) => (stored, LOWEST_EXPONENT),
        (stored, biased) => (stored | 1 << STORED_BITS, LOWEST_EXPONENT + biased - 1),
    };
    let odd = (mantissa >> mantissa.trailing_zeros()) as i64;
    (if value < 0.0 { -odd } else { odd }, exponent + mantissa.trailing_zeros() as i32)
}

/// The best expected value from `start`. Every choice is made by exact comparison: no float is trusted.
pub(super) fn exact_value(rules: &Rules, odds: &Odds, objective: &Objective, start: Tiles) -> Result<Fraction> {
    // A move leads to a lower subset.
    let subsets = std::iter::successors(Some(Tiles::NONE), |it| {
        (*it != start).then(|| Tiles(it.0.wrapping_sub(start.0) & start.0))
    });
    let listed: Vec<_> = subsets.filter(|&open| rules.is_box(open)).take(MOST_BOXES + 1).collect();
    if listed.len() > MOST_BOXES {
        let tiles = start.len();
        refuse!(
            TooLarge,
            "fractions cover 16 open tiles, or 10 columns of two, not {tiles} tiles; use the float value"
        );
    }
    let (count, boxes) = (listed.len(), || listed.iter().copied());
    let place = |open: Tiles| match count == 1 << start.len() {
        true => open.index_in(start),
        false => listed.partition_point(|earlier| earlier.0 < open.0),
    };
    let final_cost = |open| dyadic(objective.final_cost(rules, open));
    let exponents = boxes().map(|open| final_cost(open).1);
    let (lowest, highest) = exponents.fold((0, 0), |(lowest, highest), it| (it.min(lowest), it.max(highest)));

    // A turn has at most one roll for each tile, so over a denominator of cells^tiles / 2^lowest every cost is a whole
    // number. None is larger than a final cost, and the sum over a roll is at most `cells` times that.
    let cells = odds.cells(rules.dice());
    let bits = f64::MANTISSA_DIGITS + highest.abs_diff(lowest) + (start.len() as u32 + 1) * (cells.ilog2() + 1);
    let over_denominator = |(odd, exponent): (i64, i32)| {
        let mut whole = Wide::new(odd, bits);
        (0..start.len()).for_each(|_| whole.multiply(cells));
        whole.shift_left(exponent.abs_diff(lowest));
        whole
    };

    let mut costs: Vec<Wide> = Vec::with_capacity(count);
    for open in boxes() {
        watch::check_every(BOXES_A_CHECK, costs.len())?;
        let blocked = over_denominator(final_cost(open));
        let expected = rules.dice_options(open)?.iter().map(|&dice| {
            let mut sum = Wide::new(0, bits);
            for outcome in odds.of(dice) {
                let after = rules.answers(open, outcome.faces).map(|tiles| &costs[place(open.without(tiles))]);
                sum.add_product(after.min().unwrap_or(&blocked), outcome.ways);
            }
            sum.divide(odds.cells(dice));
            sum
        });
        costs.push(expected.min().unwrap_or(blocked));
    }
    let mut numerator = costs.swap_remove(count - 1);
    if objective.maximises() {
        numerator.negate();
    }
    Ok(in_lowest_terms(numerator, over_denominator((1, 0)), rules.sides()))
}

/// The denominator's only prime factors are 2 and those of the number of `sides`.
fn in_lowest_terms(mut numerator: Wide, mut denominator: Wide, sides: u8) -> Fraction {
    for factor in 2..=u32::from(sides).max(2) {
        while denominator.is_multiple_of(factor) && numerator.is_multiple_of(factor) {
            numerator.divide(factor);
            denominator.divide(factor);
        }
    }
    Fraction { numerator: numerator.to_string(), denominator: denominator.to_string() }
}

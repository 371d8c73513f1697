//! The exact backward step: the value of a box as a fraction.

use std::fmt;

use num_bigint::{BigInt, Sign};
use num_integer::Integer;

use crate::base::error::{Result, refuse};
use crate::base::estimate::Estimate;
use crate::base::{memory, watch};
use crate::game::rules::{Odds, Outcome, Rules};
use crate::game::tiles::Tiles;
use crate::policy::objective::Objective;

/// The most boxes that the value of one may depend on, to be given as a fraction.
const MOST_BOXES: usize = 1 << 16;
const BOXES_A_CHECK: usize = 16;
/// Room for the few big integers that exist at once, each of which may get a page of its own.
const BYTES_TO_WORK_IN: usize = 1 << 20;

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
    let mut listed = memory::with_room((1 << start.len()).min(MOST_BOXES as u64 + 1))?;
    listed.extend(subsets.filter(|&open| rules.is_box(open)).take(MOST_BOXES + 1));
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
        false => listed.partition_point(|earlier: &Tiles| earlier.0 < open.0),
    };
    let final_cost = |open| dyadic(objective.final_cost(rules, open));
    let exponents = boxes().map(|open| final_cost(open).1);
    let (lowest, highest) = exponents.fold((0, 0), |(lowest, highest), it| (it.min(lowest), it.max(highest)));

    // A turn has at most one roll for each tile, so over a denominator of cells^tiles / 2^lowest every cost is a whole
    // number. None is larger than a final cost, and the sum over a roll is at most `cells` times that.
    let scale = BigInt::from(odds.cells(rules.dice())).pow(start.len() as u32);
    let over_denominator = |(odd, exponent): (i64, i32)| (&scale * odd) << exponent.abs_diff(lowest);
    let bits = scale.bits() as usize + (f64::MANTISSA_DIGITS + highest.abs_diff(lowest)) as usize;

    // A big integer ends the process if it gets no memory, so the costs are kept as digits in one list. With the offset
    // all are positive and equally long, and so compare as their digits do.
    let width = bits / 8 + 2;
    let offset = BigInt::from(1) << (8 * width - 4);
    let read = |digits: &[u8]| BigInt::from_bytes_be(Sign::Plus, digits);
    Estimate::of_list(1, count * width + BYTES_TO_WORK_IN).check_memory()?;
    let mut costs: Vec<u8> = memory::with_room((count * width) as u64)?;
    for (done, open) in boxes().enumerate() {
        watch::check_every(BOXES_A_CHECK, done)?;
        let blocked = over_denominator(final_cost(open)) + &offset;
        let weighted = |outcome: &Outcome| {
            let after = rules.each_legal_move(open, outcome.faces).map(|tiles| place(open.without(tiles)));
            let best = after.map(|next| &costs[next * width..][..width]).min();
            best.map_or_else(|| &blocked * outcome.ways, |digits| read(digits) * outcome.ways)
        };
        let mean = |&dice: &u8| odds.of(dice).iter().map(weighted).sum::<BigInt>() / odds.cells(dice);
        let cost = rules.dice_options(open)?.iter().map(mean).min().unwrap_or(blocked);
        costs.extend(cost.to_bytes_be().1);
    }
    let (cost, denominator) = (read(&costs[(count - 1) * width..]) - offset, over_denominator((1, 0)));
    let (common, numerator) = (cost.gcd(&denominator), if objective.maximises() { -cost } else { cost });
    Ok(Fraction { numerator: (numerator / &common).to_string(), denominator: (denominator / common).to_string() })
}

//! The rules and the solver, written the obvious way and without asking the library anything.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use num_traits::{FromPrimitive, Num};
use shutthebox::Rules;

#[derive(Clone, Debug, serde::Serialize)]
pub struct NaiveRules {
    pub tiles: Vec<u8>,
    pub scoring: &'static str,
    pub one_die: &'static str,
    pub one_die_forced: bool,
    pub dice: u8,
    pub sides: u8,
    pub moves: &'static str,
    pub max_tiles: Option<usize>,
    pub losing_totals: Vec<u8>,
}

pub fn sum(numbers: &[u8]) -> u32 {
    numbers.iter().copied().map(u32::from).sum()
}

/// Every subset; bit i of its place stands for `tiles[i]`.
pub fn subsets(tiles: &[u8]) -> Vec<Vec<u8>> {
    let subset = |bits: usize| (0..tiles.len()).filter(|at| bits >> at & 1 == 1).map(|at| tiles[at]).collect();
    (0..1 << tiles.len()).map(subset).collect()
}

impl NaiveRules {
    /// The same rules in the library.
    pub fn build(&self) -> Rules {
        super::rules(&serde_json::to_string(self).unwrap())
    }

    pub fn score(&self, open: &[u8]) -> u64 {
        match self.scoring {
            "sum" => sum(open).into(),
            "count" => open.len() as u64,
            _ => open.iter().fold("0".to_owned(), |text, tile| format!("{text}{tile}")).parse().unwrap(),
        }
    }

    pub fn dice_options(&self, open: &[u8]) -> Vec<u8> {
        let one_allowed = match self.one_die {
            "high_shut" => open.iter().all(|&tile| tile <= self.sides),
            "low_total" => sum(open) <= self.sides.into(),
            _ => false,
        };
        if open.is_empty() {
            vec![]
        } else if !one_allowed || self.dice == 1 {
            vec![self.dice]
        } else if self.one_die_forced {
            vec![1]
        } else {
            vec![1, self.dice]
        }
    }

    /// Every equally likely roll.
    pub fn rolls(&self, dice: u8) -> Vec<Vec<u8>> {
        (0..dice).fold(vec![vec![]], |rolls, _| {
            rolls.iter().flat_map(|roll| (1..=self.sides).map(move |face| [&roll[..], &[face]].concat())).collect()
        })
    }

    pub fn answers(&self, shut: &[u8], roll: &[u8]) -> bool {
        let fits = match self.moves {
            "sum" => sum(shut) == sum(roll),
            _ => shut.len() == 1 && (roll.contains(&shut[0]) || sum(shut) == sum(roll)),
        };
        fits && self.max_tiles.is_none_or(|most| shut.len() <= most) && !self.losing_totals.contains(&(sum(roll) as u8))
    }

    /// Tries every subset, and sorts the legal ones into canonical order.
    pub fn legal_moves(&self, open: &[u8], roll: &[u8]) -> Vec<Vec<u8>> {
        let mut moves: Vec<_> = subsets(open).into_iter().filter(|shut| self.answers(shut, roll)).collect();
        moves.sort_by_key(|shut| (shut.len(), shut.iter().rev().copied().map(Reverse).collect::<Vec<_>>()));
        moves
    }

    /// The best expected payoff from every box, in floats or fractions. Both lists are in the order of [`subsets`].
    pub fn solve<T: Num + FromPrimitive + PartialOrd + Clone>(&self, payoffs: &[T], maximise: bool) -> Vec<T> {
        let boxes = subsets(&self.tiles);
        let small: Vec<usize> = (0..boxes.len()).filter(|&at| sum(&boxes[at]) <= 24).collect();
        // For each number of dice: the answers in a full box, and how many rolls have just these.
        let answers_by_dice = BTreeMap::from([1, self.dice].map(|dice| {
            let mut ways = BTreeMap::<Vec<usize>, u32>::new();
            for roll in self.rolls(dice) {
                let answers = small.iter().copied().filter(|&at| self.answers(&boxes[at], &roll));
                *ways.entry(answers.collect()).or_default() += 1;
            }
            (dice, ways)
        }));
        let better = |a: T, b: T| if (b > a) == maximise { b } else { a };
        let mut values: Vec<T> = Vec::new();
        for (at, open) in boxes.iter().enumerate() {
            let means = self.dice_options(open).into_iter().map(|dice| {
                let total = answers_by_dice[&dice].iter().fold(T::zero(), |total, (moves, &ways)| {
                    let after = moves.iter().filter(|&&shut| shut & at == shut).map(|shut| values[at ^ shut].clone());
                    total + after.reduce(better).unwrap_or_else(|| payoffs[at].clone()) * T::from_u32(ways).unwrap()
                });
                total / T::from_u32(u32::from(self.sides).pow(dice.into())).unwrap()
            });
            values.push(means.reduce(better).unwrap_or_else(|| payoffs[at].clone()));
        }
        values
    }
}

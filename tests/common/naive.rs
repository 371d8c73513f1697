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

/// The classic rules.
impl Default for NaiveRules {
    fn default() -> Self {
        Self {
            tiles: (1..=9).collect(),
            scoring: "sum",
            one_die: "high_shut",
            one_die_forced: false,
            dice: 2,
            sides: 6,
            moves: "sum",
            max_tiles: None,
            losing_totals: vec![],
        }
    }
}

pub fn sum(numbers: &[u8]) -> u32 {
    numbers.iter().copied().map(u32::from).sum()
}

/// Every subset; bit i of its place stands for `tiles[i]`.
pub fn subsets(tiles: &[u8]) -> Vec<Vec<u8>> {
    let subset = |bits: usize| (0..tiles.len()).filter(|at| bits >> at & 1 == 1).map(|at| tiles[at]).collect();
    (0..1 << tiles.len()).map(subset).collect()
}

/// Visits `chosen` with each subset of `tiles` that adds at most `room` to it. The tiles must rise.
fn visit_subsets(tiles: &[u8], room: u8, chosen: &mut Vec<u8>, visit: &mut impl FnMut(&[u8])) {
    for (at, &tile) in tiles.iter().enumerate().take_while(|&(_, &tile)| tile <= room) {
        chosen.push(tile);
        visit(chosen);
        visit_subsets(&tiles[at + 1..], room - tile, chosen, visit);
        chosen.pop();
    }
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

    /// One roll for each that the rules can tell apart, with the number of rolls that it stands for.
    pub fn outcomes(&self, dice: u8) -> Vec<(Vec<u8>, u32)> {
        let mut outcomes = BTreeMap::new();
        for mut roll in self.rolls(dice) {
            roll.sort();
            let told_by = if self.moves == "sum" { vec![sum(&roll) as u8] } else { roll.clone() };
            outcomes.entry(told_by).or_insert((roll, 0)).1 += 1;
        }
        outcomes.into_values().collect()
    }

    fn answers(&self, shut: &[u8], roll: &[u8]) -> bool {
        let fits = match self.moves {
            "sum" => sum(shut) == sum(roll),
            _ => shut.len() == 1 && (roll.contains(&shut[0]) || sum(shut) == sum(roll)),
        };
        fits && self.max_tiles.is_none_or(|most| shut.len() <= most) && !self.losing_totals.contains(&(sum(roll) as u8))
    }

    /// The one place that says which moves a box has. It tries every subset that adds up to no more than the roll.
    fn visit_moves(&self, open: &[u8], roll: &[u8], mut visit: impl FnMut(&[u8])) {
        visit_subsets(open, sum(roll) as u8, &mut Vec::with_capacity(open.len()), &mut |shut| {
            if self.answers(shut, roll) {
                visit(shut);
            }
        });
    }

    pub fn is_blocked(&self, open: &[u8], roll: &[u8]) -> bool {
        let mut is_blocked = true;
        self.visit_moves(open, roll, |_| is_blocked = false);
        is_blocked
    }

    /// In canonical order.
    pub fn legal_moves(&self, open: &[u8], roll: &[u8]) -> Vec<Vec<u8>> {
        let mut moves = Vec::new();
        self.visit_moves(open, roll, |shut| moves.push(shut.to_vec()));
        moves.sort_by_key(|shut| (shut.len(), shut.iter().rev().copied().map(Reverse).collect::<Vec<_>>()));
        moves
    }

    /// The best expected payoff from every box, in floats or fractions. Both lists are in the order of [`subsets`].
    pub fn solve<T: Num + FromPrimitive + PartialOrd + Clone>(&self, payoffs: &[T], maximise: bool) -> Vec<T> {
        let outcomes = BTreeMap::from([1, self.dice].map(|dice| (dice, self.outcomes(dice))));
        let mut bit_of = [0; 25];
        self.tiles.iter().enumerate().for_each(|(at, &tile)| bit_of[usize::from(tile)] = 1 << at);
        let place_of = |tiles: &[u8]| tiles.iter().map(|&tile| bit_of[usize::from(tile)]).sum::<usize>();
        let better = |a: T, b: T| if (b > a) == maximise { b } else { a };
        let mut values: Vec<T> = Vec::new();
        for (at, open) in subsets(&self.tiles).iter().enumerate() {
            let means = self.dice_options(open).into_iter().map(|dice| {
                let total = outcomes[&dice].iter().fold(T::zero(), |total, (roll, ways)| {
                    let mut best: Option<&T> = None;
                    self.visit_moves(open, roll, |shut| {
                        let after = &values[at - place_of(shut)];
                        best = best.filter(|&best| (after > best) != maximise).or(Some(after));
                    });
                    total + best.unwrap_or(&payoffs[at]).clone() * T::from_u32(*ways).unwrap()
                });
                total / T::from_u32(u32::from(self.sides).pow(dice.into())).unwrap()
            });
            values.push(means.reduce(better).unwrap_or_else(|| payoffs[at].clone()));
        }
        values
    }
}

//! The rules and the solver, written the obvious way and without asking the library anything.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use num_traits::{FromPrimitive, Num};
use shutthebox::Rules;

/// An option that this model does not know is refused, so that no test passes it over.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct NaiveRules {
    /// Of both rows.
    pub tiles: Vec<u8>,
    pub scoring: String,
    pub one_die: String,
    pub one_die_forced: bool,
    pub dice: u8,
    pub sides: u8,
    pub moves: String,
    pub max_tiles: Option<usize>,
    pub losing_totals: Vec<u8>,
    pub one_die_after: Vec<u8>,
    pub back_row: Option<String>,
    pub front_weight: u8,
    pub one_die_limit: Option<u32>,
    pub first_tile: Option<u8>,
    /// By the rising faces, as in "2+5".
    pub answers: Option<BTreeMap<String, Vec<NaiveAnswer>>>,
    pub points: Option<BTreeMap<u8, u64>>,
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
#[serde(untagged)]
pub enum NaiveAnswer {
    Total(u32),
    /// Rising.
    Tiles(Vec<u8>),
}

/// The classic rules.
impl Default for NaiveRules {
    fn default() -> Self {
        Self {
            tiles: (1..=9).collect(),
            scoring: "sum".into(),
            one_die: "high_shut".into(),
            one_die_forced: false,
            dice: 2,
            sides: 6,
            moves: "sum".into(),
            max_tiles: None,
            losing_totals: vec![],
            one_die_after: vec![],
            back_row: None,
            front_weight: 1,
            one_die_limit: None,
            first_tile: None,
            answers: None,
            points: None,
        }
    }
}

pub fn sum(numbers: &[u8]) -> u32 {
    numbers.iter().copied().map(u32::from).sum()
}

/// How a table of answers names a roll.
pub fn key_of(roll: &[u8]) -> String {
    roll.iter().map(u8::to_string).collect::<Vec<_>>().join("+")
}

pub fn without(open: &[u8], shut: &[u8]) -> Vec<u8> {
    open.iter().copied().filter(|tile| !shut.contains(tile)).collect()
}

/// Every subset; bit i of its place stands for `tiles[i]`.
pub fn subsets(tiles: &[u8]) -> Vec<Vec<u8>> {
    let subset = |bits: usize| (0..tiles.len()).filter(|at| bits >> at & 1 == 1).map(|at| tiles[at]).collect();
    (0..1 << tiles.len()).map(subset).collect()
}

impl NaiveRules {
    /// The tiles must be a list. The back row may be left out.
    pub fn from_json(json: serde_json::Value) -> Self {
        let mut rules: Self = serde_json::from_value(json).unwrap();
        if rules.back_row.is_some() && rules.tiles.iter().all(|&tile| tile <= 12) {
            rules.tiles.extend(rules.tiles.clone().iter().map(|tile| 12 + tile));
        }
        rules
    }

    /// The same rules as the library's.
    pub fn of(rules: Rules) -> Self {
        Self::from_json(rules.to_json().parse().unwrap())
    }

    /// The same rules in the library.
    pub fn build(&self) -> Rules {
        Rules::from_json(&serde_json::to_string(self).unwrap()).unwrap()
    }

    fn is_back(&self, tile: u8) -> bool {
        self.back_row.is_some() && tile > 12
    }

    pub fn number(&self, tile: u8) -> u8 {
        if self.is_back(tile) { tile - 12 } else { tile }
    }

    fn total(&self, tiles: &[u8]) -> u32 {
        tiles.iter().map(|&tile| u32::from(self.number(tile))).sum()
    }

    /// The tile that stands in front of this one, if any does.
    fn cover(&self, tile: u8) -> Option<u8> {
        let (is_reversed, columns) = (self.back_row.as_deref() == Some("reversed"), self.tiles.len() as u8 / 2);
        self.is_back(tile).then(|| if is_reversed { columns + 1 - self.number(tile) } else { self.number(tile) })
    }

    pub fn in_view(&self, open: &[u8]) -> Vec<u8> {
        open.iter().copied().filter(|&tile| self.cover(tile).is_none_or(|cover| !open.contains(&cover))).collect()
    }

    /// Whether no tile is shut behind an open one.
    pub fn is_box(&self, open: &[u8]) -> bool {
        self.tiles.iter().all(|tile| open.contains(tile) || self.cover(*tile).is_none_or(|it| !open.contains(&it)))
    }

    /// Every box, in the order of the library's tables. Each comes after all that it can lead to.
    pub fn boxes(&self) -> Vec<Vec<u8>> {
        let mut boxes = vec![vec![]];
        for &front in self.tiles.iter().filter(|&&tile| !self.is_back(tile)) {
            let columns = match self.tiles.iter().find(|&&tile| self.cover(tile) == Some(front)) {
                Some(&back) => vec![vec![], vec![back], vec![front, back]],
                None => vec![vec![], vec![front]],
            };
            boxes = columns.iter().flat_map(|column| boxes.iter().map(move |it| [&it[..], column].concat())).collect();
        }
        boxes.iter_mut().for_each(|open| open.sort());
        boxes
    }

    pub fn score(&self, open: &[u8]) -> u64 {
        let weight = |tile| u64::from(if self.is_back(tile) { 1 } else { self.front_weight });
        let cost =
            |tile| self.points.as_ref().and_then(|it| it.get(&tile).copied()).unwrap_or(self.number(tile).into());
        match &*self.scoring {
            "sum" => open.iter().map(|&tile| weight(tile) * cost(tile)).sum(),
            "count" => open.iter().copied().map(weight).sum(),
            "digits" => open.iter().fold("0".to_owned(), |text, tile| format!("{text}{tile}")).parse().unwrap(),
            other => panic!("unknown scoring {other}"),
        }
    }

    pub fn dice_options(&self, open: &[u8]) -> Vec<u8> {
        let one_allowed = match &*self.one_die {
            "never" => false,
            "high_shut" if self.one_die_after.is_empty() => {
                self.in_view(open).iter().all(|&tile| self.number(tile) <= self.sides)
            }
            "high_shut" => self.one_die_after.iter().all(|tile| !open.contains(tile)),
            "low_total" => self.total(&self.in_view(open)) <= self.one_die_limit.unwrap_or(self.sides.into()),
            other => panic!("unknown one-die rule {other}"),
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

    pub fn faces_matter(&self) -> bool {
        self.moves != "sum" || self.answers.is_some()
    }

    /// One roll for each that the rules can tell apart, with the number of rolls that it stands for.
    pub fn outcomes(&self, dice: u8) -> Vec<(Vec<u8>, u32)> {
        let mut outcomes = BTreeMap::new();
        for mut roll in self.rolls(dice) {
            roll.sort();
            let told_by = if self.faces_matter() { roll.clone() } else { vec![sum(&roll) as u8] };
            outcomes.entry(told_by).or_insert((roll, 0)).1 += 1;
        }
        outcomes.into_values().collect()
    }

    /// The same rolls, each with its probability.
    pub fn chances(&self, dice: u8) -> Vec<(Vec<u8>, f64)> {
        let rolls = f64::from(self.sides).powi(dice.into());
        self.outcomes(dice).into_iter().map(|(roll, ways)| (roll, f64::from(ways) / rolls)).collect()
    }

    /// None for a roll that the table leaves out.
    fn own_answers(&self, roll: &[u8]) -> Option<&[NaiveAnswer]> {
        let (table, mut rising) = (self.answers.as_ref()?, roll.to_vec());
        rising.sort_unstable();
        table.get(&key_of(&rising)).map(Vec::as_slice)
    }

    fn answers(&self, open: &[u8], shut: &[u8], roll: &[u8], own: Option<&[NaiveAnswer]>) -> bool {
        let is_meant_by = |answer: &NaiveAnswer| match answer {
            NaiveAnswer::Total(total) => sum(shut) == *total,
            NaiveAnswer::Tiles(tiles) => shut == tiles,
        };
        let is_one_for_each_die = || shut.len() == roll.len() && shut.iter().all(|tile| roll.contains(tile));
        let fits = match &*self.moves {
            _ if own.is_some() => own.unwrap().iter().any(is_meant_by),
            "sum" => self.total(shut) == sum(roll),
            "face_or_sum" => shut.len() == 1 && (roll.contains(&shut[0]) || sum(shut) == sum(roll)),
            "faces_or_total" => (shut.len() == 1 && sum(shut) == sum(roll)) || is_one_for_each_die(),
            other => panic!("unknown moves rule {other}"),
        };
        let is_reached = |&tile: &u8| self.cover(tile).is_none_or(|it| !open.contains(&it) || shut.contains(&it));
        fits && shut.iter().all(is_reached)
            && self.first_tile.is_none_or(|tile| open.len() < self.tiles.len() || shut.contains(&tile))
            && self.max_tiles.is_none_or(|most| shut.len() <= most)
            && !self.losing_totals.contains(&(sum(roll) as u8))
    }

    /// Visits `chosen` with each subset of `tiles` whose numbers add at most `room` to it.
    fn visit_subsets(&self, tiles: &[u8], room: u8, chosen: &mut Vec<u8>, visit: &mut impl FnMut(&[u8])) {
        for (at, &tile) in tiles.iter().enumerate().filter(|&(_, &tile)| self.number(tile) <= room) {
            chosen.push(tile);
            visit(chosen);
            self.visit_subsets(&tiles[at + 1..], room - self.number(tile), chosen, visit);
            chosen.pop();
        }
    }

    /// The one place that says which moves a box has. It tries every subset that adds up to no more than a move can.
    fn visit_moves(&self, open: &[u8], roll: &[u8], mut visit: impl FnMut(&[u8])) {
        let own = self.own_answers(roll);
        let total_of = |answer: &NaiveAnswer| match answer {
            NaiveAnswer::Total(total) => *total,
            NaiveAnswer::Tiles(tiles) => sum(tiles),
        };
        let most = own.map_or(sum(roll), |own| own.iter().map(total_of).max().unwrap_or(0));
        self.visit_subsets(open, most as u8, &mut Vec::with_capacity(open.len()), &mut |shut| {
            if self.answers(open, shut, roll, own) {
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

    /// Whether some play shuts these tiles whatever the dice show.
    pub fn is_sure_to_shut(&self, open: &[u8]) -> bool {
        let has_sure_answer =
            |roll: &[u8]| self.legal_moves(open, roll).iter().any(|it| self.is_sure_to_shut(&without(open, it)));
        let is_sure_with = |dice| self.outcomes(dice).iter().all(|(roll, _)| has_sure_answer(roll));
        open.is_empty() || self.dice_options(open).into_iter().any(is_sure_with)
    }

    /// The best expected payoff from every box, in floats or fractions. Both lists are in the order of [`boxes`](Self::boxes).
    pub fn solve<T: Num + FromPrimitive + PartialOrd + Clone>(&self, payoffs: &[T], maximise: bool) -> Vec<T> {
        let outcomes = BTreeMap::from([1, self.dice].map(|dice| (dice, self.outcomes(dice))));
        let (boxes, bits) = (self.boxes(), |tiles: &[u8]| tiles.iter().map(|&tile| 1 << tile).sum::<u32>());
        let places: HashMap<u32, usize> = boxes.iter().map(|open| bits(open)).zip(0..).collect();
        let better = |a: T, b: T| if (b > a) == maximise { b } else { a };
        let mut values: Vec<T> = Vec::new();
        for (at, open) in boxes.iter().enumerate() {
            let means = self.dice_options(open).into_iter().map(|dice| {
                let total = outcomes[&dice].iter().fold(T::zero(), |total, (roll, ways)| {
                    let mut best: Option<&T> = None;
                    self.visit_moves(open, roll, |shut| {
                        let after = &values[places[&(bits(open) - bits(shut))]];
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

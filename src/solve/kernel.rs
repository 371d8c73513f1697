//! The vector backward step: the expected cost of a box, from the costs of the boxes after each move.
//!
//! It minimises, in eight lanes at once. What a lane stands for is up to the caller: another box, or another payoff.

use std::ops::Range;

use fearless_simd::f64x8;
use fearless_simd::prelude::*;

use super::lanes::{Lanes, lanes, load, max, min};
use crate::game::action::Action;
use crate::game::rules::{Odds, Rules};
use crate::model::Model;
use crate::model::phase::PhaseNumber;

/// The cost of a move that does not exist.
pub(super) const NO_MOVE: f64 = f64::INFINITY;

/// A move that the rules have, as an answer to one outcome.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    /// Its place in [`Odds::all`].
    pub outcome: u16,
    /// Its place among the moves that may answer the outcome.
    pub place: u16,
    /// How much it lowers a box's index. With one row, these are the bits that it clears.
    pub tiles: u32,
}

impl Edge {
    /// Every edge of `rules`. Neighbours answer different outcomes, so that they do not wait for each other.
    pub fn all(rules: &Rules, odds: &Odds) -> Vec<Self> {
        let mut answers: Vec<_> = odds.all().iter().map(|outcome| rules.all_moves(outcome.faces)).collect();
        let mut edges = Vec::new();
        for place in 0.. {
            let before = edges.len();
            for (outcome, answers) in (0..).zip(&mut answers) {
                edges.extend(answers.next().map(|tiles| Self { outcome, place, tiles: rules.index_of(tiles) as u32 }));
            }
            if edges.len() == before {
                break;
            }
        }
        edges
    }
}

/// Edges, with a bit set for each row of those that are legal there.
#[derive(Debug)]
pub(super) struct Edges {
    groups: Vec<[Edge; 64]>,
    legal: Vec<u64>,
}

impl Edges {
    /// Only the lowest `row_bits` of each edge are held against the row.
    pub fn new(edges: &[Edge], row_bits: usize) -> Self {
        let (words, last) = (edges.len().div_ceil(64), (1 << row_bits) - 1);
        let mut groups = vec![NO_EDGES; words];
        let (mut legal, mut users) = (vec![0; words << row_bits], vec![0; words * row_bits]);
        for (at, &edge) in edges.iter().enumerate() {
            groups[at / 64][at % 64] = edge;
            legal[last * words + at / 64] |= 1 << (at % 64);
            (0..row_bits).for_each(|bit| users[bit * words + at / 64] |= u64::from(edge.tiles >> bit & 1) << (at % 64));
        }
        for row in (0..last).rev() {
            let shut = row.trailing_ones() as usize;
            for word in 0..words {
                legal[row * words + word] = legal[(row | 1 << shut) * words + word] & !users[shut * words + word];
            }
        }
        Self { groups, legal }
    }

    /// With a row for each box of a model. It leaves out the rolls of dice that the box may not throw.
    pub fn of_boxes(model: &Model) -> Self {
        let all = Edge::all(model.rules(), model.odds());
        let (words, moves, outcomes) = (all.len().div_ceil(64), model.move_count(), model.odds().all());
        // By outcome and the number of a move: the place of that edge.
        let mut places = vec![0; outcomes.len() * moves];
        for (place, edge) in all.iter().enumerate() {
            let tiles = model.rules().all_moves(outcomes[usize::from(edge.outcome)].faces).nth(edge.place.into());
            let number = tiles.and_then(|tiles| model.action_number(Action::Shut(tiles))).unwrap_or_default();
            places[usize::from(edge.outcome) * moves + number] = place;
        }
        let mut legal = vec![0; model.box_count() * words];
        for (open, outcome) in (0..model.box_count()).flat_map(|open| model.outcomes(open).map(move |it| (open, it))) {
            for place in model.legal(open, PhaseNumber::rolled(outcome)).iter().map(|it| places[outcome * moves + it]) {
                legal[open * words + place / 64] |= 1 << (place % 64);
            }
        }
        Self { legal, ..Self::new(&all, 0) }
    }

    /// One bit for each edge, set if it passes `test`.
    pub fn select(&self, test: impl Fn(Edge) -> bool) -> Vec<u64> {
        let word = |group: &[Edge; 64]| group.iter().rfold(0, |word, &edge| word << 1 | u64::from(test(edge)));
        self.groups.iter().map(word).collect()
    }

    /// The edges that are legal in `row` and, if there is a selection, selected.
    #[inline(always)]
    pub fn legal<'a>(&'a self, row: usize, selection: Option<&'a [u64]>) -> LegalEdges<'a> {
        let words = self.groups.len();
        LegalEdges {
            groups: &self.groups,
            words: &self.legal.as_slice()[row * words..][..words],
            selection,
            word: 0,
            group: &NO_EDGES,
            left: 0,
        }
    }
}

static NO_EDGES: [Edge; 64] = [Edge { outcome: 0, place: 0, tiles: 0 }; 64];

/// An iterator of its own, since adapters with closures are not always inlined into vector code.
pub(super) struct LegalEdges<'a> {
    groups: &'a [[Edge; 64]],
    words: &'a [u64],
    selection: Option<&'a [u64]>,
    word: usize,
    group: &'a [Edge; 64],
    left: u64,
}

impl Iterator for LegalEdges<'_> {
    type Item = Edge;

    #[inline(always)]
    fn next(&mut self) -> Option<Edge> {
        while self.left == 0 {
            self.group = self.groups.get(self.word)?;
            self.left = self.words[self.word] & self.selection.map_or(!0, |selection| selection[self.word]);
            self.word += 1;
        }
        let edge = self.group[self.left.trailing_zeros() as usize % 64];
        self.left &= self.left - 1;
        Some(edge)
    }
}

/// Which dice each lane may roll, where some lane may roll a single die. A choice that is barred costs `NO_MOVE`.
#[derive(Clone, Copy)]
pub(super) struct DiceChoice {
    one: Lanes,
    all: Lanes,
}

impl DiceChoice {
    /// `options` gives each lane's numbers of dice, fewer first. The first lane must be the first to be allowed one die.
    #[inline(always)]
    pub fn new(rules: &Rules, options: impl Fn(usize) -> &'static [u8]) -> Option<Self> {
        if options(0)[0] == rules.dice() {
            return None;
        }
        let bar_unless = |is_allowed| if is_allowed { -NO_MOVE } else { NO_MOVE };
        Some(Self {
            one: lanes(|lane| bar_unless(options(lane).first() == Some(&1))),
            all: lanes(|lane| bar_unless(options(lane).last() == Some(&rules.dice()))),
        })
    }
}

/// The best answer so far to each outcome of one row.
pub(super) struct Kernel<S: Simd> {
    simd: S,
    best: Box<[f64x8<S>]>,
    ways: Box<[f64]>,
    first_of_all_dice: usize,
    cells_of_one: f64,
    cells_of_all: f64,
}

/// The weighted costs of the outcomes of all dice before `next`, added up.
#[derive(Clone, Copy)]
pub(super) struct Head<S: Simd> {
    sum: f64x8<S>,
    next: usize,
}

impl<S: Simd> Kernel<S> {
    #[inline(always)]
    pub fn new(simd: S, rules: &Rules, odds: &Odds) -> Self {
        Self {
            simd,
            best: vec![f64x8::splat(simd, NO_MOVE); odds.all().len()].into(),
            ways: odds.all().iter().map(|outcome| outcome.ways.into()).collect(),
            first_of_all_dice: odds.range(rules.dice()).start,
            cells_of_one: odds.cells(1).into(),
            cells_of_all: odds.cells(rules.dice()).into(),
        }
    }

    /// Starts on a new row.
    #[inline(always)]
    pub fn clear(&mut self) {
        for best in &mut self.best {
            *best = f64x8::splat(self.simd, NO_MOVE);
        }
    }

    /// Notes that `edge` leads to boxes that cost `after`.
    #[inline(always)]
    pub fn offer(&mut self, edge: Edge, after: f64x8<S>) {
        let best = &mut self.best[edge.outcome as usize];
        *best = min(*best, after);
    }

    /// Offers each edge that is legal in a box, with the cost of the box that it leads to. Going through
    /// [`Edges::legal`] would do the same, but holds more than a sweep has registers for.
    #[inline(always)]
    pub fn offer_all(&mut self, edges: &Edges, open: usize, costs: &[Lanes]) {
        let (simd, best, words) = (self.simd, &mut *self.best, edges.groups.len());
        for (group, &(mut left)) in edges.groups.iter().zip(&edges.legal[open * words..][..words]) {
            while left != 0 {
                let edge = &group[left.trailing_zeros() as usize % 64];
                let best = &mut best[usize::from(edge.outcome)];
                *best = min(*best, load(simd, &costs[open - edge.tiles as usize]));
                left &= left - 1;
            }
        }
    }

    /// Adds up the outcomes before `next`, which need no more offers, so that [`expect`](Self::expect) can be repeated
    /// cheaply.
    #[inline(always)]
    pub fn head(&self, next: usize, blocked: f64x8<S>) -> Head<S> {
        let next = next.max(self.first_of_all_dice);
        Head { sum: self.add(f64x8::splat(self.simd, 0.0), self.first_of_all_dice..next, blocked), next }
    }

    /// The expected cost before the roll, with the better number of dice. An outcome without an answer costs `blocked`.
    #[inline(always)]
    pub fn expect(&self, head: Head<S>, blocked: f64x8<S>, choice: Option<&DiceChoice>) -> f64x8<S> {
        let all = self.add(head.sum, head.next..self.best.len(), blocked) / self.cells_of_all;
        let Some(choice) = choice else { return all };
        let one = self.add(f64x8::splat(self.simd, 0.0), 0..self.first_of_all_dice, blocked) / self.cells_of_one;
        min(max(one, load(self.simd, &choice.one)), max(all, load(self.simd, &choice.all)))
    }

    #[inline(always)]
    fn add(&self, mut sum: f64x8<S>, outcomes: Range<usize>, blocked: f64x8<S>) -> f64x8<S> {
        for (&best, &ways) in self.best[outcomes.clone()].iter().zip(&self.ways[outcomes]) {
            sum += best.simd_eq(NO_MOVE).select(blocked, best) * ways;
        }
        sum
    }
}

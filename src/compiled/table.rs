//! Where a strategy goes from each box that it reaches, at the speed of one look-up a roll.
//!
//! The table is a list of nodes. Each starts with the number of its box, and goes on with links:
//!
//! ```text
//! rolls so many dice:        | box | link after outcome 0 | link after outcome 1 | ...
//! draws its number of dice:  | box | link to a draw among such nodes |
//! ```

use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::Arc;

use super::flat::{Flat, Next};
use crate::action::Action;
use crate::error::Result;
use crate::graph::{Graph, SHUT, Stage};
use crate::memory;
use crate::plan::Plan;
use crate::strategy::Policy;
use crate::stream::Stream;
use crate::work::Work;

/// Keeps a table within 64 MiB.
pub(super) const MOST_ANSWERS: usize = 1 << 22;
const MOST_BOXES: usize = 1 << 20;
const OPTIONS_A_DRAW: usize = 4;

/// Where play goes on: flags in the highest four bits, and below them the place of a node, unless a flag says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Link(pub u32);

impl Link {
    /// The turn has ended, and the rest is the number of its last box.
    const ENDED: u32 = 1 << 31;
    /// The rest is the place of a draw.
    const DRAW: u32 = 1 << 30;
    /// The node draws its number of dice.
    const DRAWS_DICE: u32 = 1 << 29;
    /// The node rolls one die and not all.
    const ONE_DIE: u32 = 1 << 28;
    /// No node starts here.
    const NONE: Self = Self(0);

    #[inline]
    const fn has(self, flag: u32) -> bool {
        self.0 & flag != 0
    }

    #[inline]
    pub const fn has_ended(self) -> bool {
        self.has(Self::ENDED)
    }

    #[inline]
    pub const fn rest(self) -> usize {
        (self.0 % Self::ONE_DIE) as usize
    }
}

/// Up to four options of a mixed policy. Any more are in the next draw.
#[derive(Clone, Copy)]
struct Draw {
    /// The lowest ticket that picks a later option.
    thresholds: [u64; OPTIONS_A_DRAW],
    links: [Link; OPTIONS_A_DRAW],
}

/// For each *cell*, or equally likely roll of all the dice: how far into a node its link is, if all the dice are rolled
/// and if only the first is.
pub(super) type LinkOffsets = Arc<[[u8; 2]]>;

pub(super) fn link_offsets(graph: &Graph) -> LinkOffsets {
    let [all, first] = [graph.rules().dice(), graph.rules().fewest_dice()].map(|it| graph.odds().places_by_cell(it));
    all.zip(first).map(|(all, first)| [1 + all, 1 + first]).collect()
}

pub(crate) struct TurnTable {
    nodes: Vec<u32>,
    /// The first is a blank, for links that are no draw.
    draws: Vec<Draw>,
    offsets: LinkOffsets,
    flat: Option<Flat>,
    full_box: Link,
    /// By box.
    starts: Vec<u32>,
}

impl TurnTable {
    /// A table of all that play leads to from the full box and those in `also_from`; none if that takes more than `most_answers`.
    pub(super) fn new(
        plan: &Plan<'_>,
        offsets: LinkOffsets,
        also_from: Range<usize>,
        most_answers: usize,
        work: &mut Work<'_>,
    ) -> Result<Option<Self>> {
        let (graph, most_answers) = (plan.graph, most_answers.min(MOST_ANSWERS));
        if graph.len() > MOST_BOXES {
            return Ok(None);
        }
        let blank = Draw { thresholds: [u64::MAX; _], links: [Link::NONE; _] };
        let starts = memory::zeroed(graph.len())?;
        let table = Self { nodes: vec![0], draws: vec![blank], offsets, flat: None, full_box: Link::NONE, starts };
        let mut builder = Builder { plan, table, unfilled: Vec::new(), answers: 0 };
        builder.table.full_box = builder.link_to(graph.full())?;
        also_from.rev().try_for_each(|open| builder.link_to(open).map(drop))?;
        let mut filled = 0;
        while let Some(&(node, dice)) = builder.unfilled.get(filled) {
            let answers = builder.answers;
            if answers > most_answers {
                return Ok(None);
            }
            builder.fill(node, dice)?;
            filled += 1;
            if filled % 256 == 0 {
                work.report(answers as f64 / most_answers as f64)?;
            }
        }
        Ok(Some(builder.table))
    }

    /// The same table with its flat form too, if it has one.
    pub(super) fn flattened(self) -> Result<Self> {
        Ok(Self { flat: Flat::new(&self, self.starts.len())?, ..self })
    }

    #[inline]
    pub const fn flat(&self) -> Option<&Flat> {
        self.flat.as_ref()
    }

    pub(super) fn into_flat(self) -> Result<Option<Flat>> {
        Flat::new(&self, self.starts.len())
    }

    /// The same table with no way in but the full box, and no memory to spare.
    pub(super) fn for_whole_turns(mut self) -> Self {
        self.nodes.shrink_to_fit();
        Self { starts: Vec::new(), ..self }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..]) + size_of_val(&self.draws[..])
    }

    /// Whether the strategy ever draws. If not, [`follow`](Self::follow) needs no stream.
    #[inline]
    pub fn draws(&self) -> bool {
        self.draws.len() > 1
    }

    /// How many equally likely rolls all the dice have.
    #[inline]
    pub fn cells(&self) -> usize {
        self.offsets.len()
    }

    #[inline]
    pub const fn full_box(&self) -> Link {
        self.full_box
    }

    /// The link to a box, if the strategy itself leads there.
    #[inline]
    pub fn start(&self, open: usize) -> Option<Link> {
        Some(Link(self.starts[open])).filter(|&link| link != Link::NONE)
    }

    #[inline(always)]
    pub fn next(&self, link: Link) -> Next {
        let node = select_unpredictable(link.has_ended(), 0, link.rest());
        Next::new(select_unpredictable(link.has_ended(), link.rest() as u32, self.nodes[node]), link.has_ended())
    }

    /// One roll from any box; none if the strategy itself never leads there.
    #[inline(always)]
    pub fn step(&self, open: u32, cell: usize, draws: Option<Stream>) -> Option<Next> {
        Some(self.next(self.follow(self.start(open as usize)?, cell, draws)))
    }

    /// Rolls the `cell` and answers it. The first word of `draws` picks the dice, and the second the move.
    #[inline(always)]
    pub fn follow(&self, link: Link, cell: usize, draws: Option<Stream>) -> Link {
        match draws {
            Some(draws) => self.follow_drawing(link, cell, || draws.ticket(0), draws.ticket(1)),
            None => self.roll(link, cell),
        }
    }

    /// As [`follow`](Self::follow), given the tickets for the dice and for the move.
    #[inline(always)]
    pub fn follow_drawing(&self, mut link: Link, cell: usize, for_dice: impl FnOnce() -> u64, for_move: u64) -> Link {
        if link.has(Link::DRAWS_DICE) {
            link = self.draw(Link(self.nodes[link.rest() + 1]), for_dice());
        }
        self.draw(self.roll(link, cell), for_move)
    }

    #[inline(always)]
    fn roll(&self, link: Link, cell: usize) -> Link {
        let offset = self.offsets[cell][usize::from(link.has(Link::ONE_DIE))];
        Link(self.nodes[link.rest() + usize::from(offset)])
    }

    /// Picks as [`Policy::draw`] does, but with no branch before the fifth option.
    #[inline(always)]
    fn draw(&self, link: Link, ticket: u64) -> Link {
        let mut place = select_unpredictable(link.has(Link::DRAW), link.rest(), 0);
        loop {
            let Draw { thresholds, links } = &self.draws[place];
            let passed: usize = thresholds.iter().map(|&threshold| usize::from(ticket >= threshold)).sum();
            match links.get(passed) {
                Some(&drawn) => return select_unpredictable(link.has(Link::DRAW), drawn, link),
                None => place += 1,
            }
        }
    }
}

struct Builder<'a> {
    plan: &'a Plan<'a>,
    table: TurnTable,
    /// Each node that rolls, with its number of dice, in the order that they are filled.
    unfilled: Vec<(usize, u8)>,
    /// How many actions the nodes so far stand for.
    answers: usize,
}

impl Builder<'_> {
    #[inline]
    fn link_to(&mut self, open: usize) -> Result<Link> {
        match self.table.start(open) {
            _ if open == SHUT => Ok(Link(Link::ENDED)),
            None => self.add_box(open),
            Some(known) => Ok(known),
        }
    }

    fn add_box(&mut self, open: usize) -> Result<Link> {
        let mut link = self.decide(&self.plan.dice(open)?, &mut |it, roll| it.add_node(open, roll.dice()))?;
        if link.has(Link::DRAW) {
            let node = self.table.nodes.len() as u32;
            memory::reserve(&mut self.table.nodes, 2)?;
            self.table.nodes.extend([open as u32, link.0]);
            link = Link(Link::DRAWS_DICE | node);
        }
        self.table.starts[open] = link.0;
        Ok(link)
    }

    /// A node whose every outcome blocks, until it is filled.
    fn add_node(&mut self, open: usize, dice: u8) -> Result<Link> {
        let (graph, node) = (self.plan.graph, self.table.nodes.len());
        let is_one_die = dice < graph.rules().dice();
        let width = graph.odds().range(dice).len();
        memory::reserve(&mut self.table.nodes, 1 + width).and(memory::reserve(&mut self.unfilled, 1))?;
        self.table.nodes.push(open as u32);
        self.table.nodes.resize(node + 1 + width, Link::ENDED | open as u32);
        self.unfilled.push((node, dice));
        self.answers += width;
        Ok(Link(node as u32 | if is_one_die { Link::ONE_DIE } else { 0 }))
    }

    fn fill(&mut self, node: usize, dice: u8) -> Result<()> {
        let (graph, open) = (self.plan.graph, self.table.nodes[node] as usize);
        for (offset, outcome) in (1..).zip(graph.odds().range(dice)) {
            let moves = graph.moves(open, outcome);
            let link = match self.plan.sure_move(open, moves.clone()) {
                Some(sure) => self.link_to(sure.after(open))?,
                None if moves.is_empty() => continue,
                None => {
                    let policy = self.plan.decide(open, Stage::rolled(outcome))?;
                    self.decide(&policy, &mut |it, shut| it.link_to(graph.after(open, shut.tiles())))?
                }
            };
            self.table.nodes[node + offset] = link.0;
        }
        Ok(())
    }

    /// The link for a policy, given that for each of its actions.
    fn decide(&mut self, policy: &Policy, link_for: &mut dyn FnMut(&mut Self, Action) -> Result<Link>) -> Result<Link> {
        let options = match *policy.actions() {
            [(only, _)] => return link_for(self, only),
            ref options => options,
        };
        let (first, blank) = (self.table.draws.len(), self.table.draws[0]);
        let draws = options.len().div_ceil(OPTIONS_A_DRAW);
        memory::reserve(&mut self.table.draws, draws)?;
        self.table.draws.resize(first + draws, blank);
        self.answers += draws * OPTIONS_A_DRAW;
        for (at, (&(action, _), threshold)) in options.iter().zip(policy.thresholds()).enumerate() {
            let link = link_for(self, action)?;
            let draw = &mut self.table.draws[first + at / OPTIONS_A_DRAW];
            draw.links[at % OPTIONS_A_DRAW] = link;
            draw.thresholds[at % OPTIONS_A_DRAW] = threshold;
        }
        Ok(Link(Link::DRAW | first as u32))
    }
}

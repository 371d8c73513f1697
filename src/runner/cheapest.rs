//! Moves by a match solver's costs. Its tables are far larger than the cache, so games wait for them side by side.

use std::hint::black_box;
use std::ops::Range;

use arrayvec::ArrayVec;

use super::loops::{READING_TOGETHER, apply};
use super::{Games, Queue, Queues, Slot};
use crate::choice::first_cheapest;
use crate::costs::Floor;
use crate::error::Result;
use crate::flow::Pace;
use crate::graph::{Effect, Graph, LegalMoves, Menus, Move, SHUT, with_menus};
use crate::plan::{Method, Plan};
use crate::strategy::{Sight, Strategy, detail_of};
use crate::watch;
use crate::work::HAS_EVERY_SHORTCUT;

/// Each turn may hold a table of its own, so those that go on together have no more boxes than this between them.
const MOST_BOXES_HELD: usize = 1 << 19;

type Together<T> = ArrayVec<T, READING_TOGETHER>;

/// Whether this is the way to play a strategy that has no table of its own.
#[inline(always)]
pub(crate) fn may_read_costs(strategy: &dyn Strategy) -> bool {
    HAS_EVERY_SHORTCUT && strategy.sight() == Sight::Standing && !strategy.is_callback()
}

/// Decides in each `waiting` game for which the strategy has costs. The others are left to be asked.
pub(super) fn play(
    graph: &Graph,
    strategy: &dyn Strategy,
    waiting: &mut Queue,
    games: &mut Games,
    queues: &mut Queues,
) -> Result<()> {
    match games.start.flow().pace() {
        Pace::RollByRoll => waiting
            .as_slice()
            .chunks(READING_TOGETHER)
            .try_for_each(|it| answer_rolls(graph, strategy, it, games, queues)),
        Pace::WholeTurns => {
            waiting.sort_by_key(|game| games.standing_in_brief(graph, game));
            let mut left = waiting.as_slice();
            while !left.is_empty() {
                let played = with_menus!(graph, menus => play_turns(graph, menus, strategy, left, games, queues))?;
                left = &left[played..];
            }
            Ok(())
        }
    }
}

#[inline(never)]
fn answer_rolls(
    graph: &Graph,
    strategy: &dyn Strategy,
    waiting: &[u32],
    games: &mut Games,
    queues: &mut Queues,
) -> Result<()> {
    let (mut position, flow, mut choices) = (games.start, games.start.flow(), Together::new());
    for game in waiting.iter().map(|&game| game as usize) {
        let (open, stage) = (games.slots[game].open as usize, games.slots[game].stage);
        let Some(mut moves) = stage.outcome().map(|outcome| graph.moves(open, outcome)) else {
            queues.to_ask.push(game);
            continue;
        };
        if !moves.has_choice() {
            apply(flow, game, moves.next().map_or(graph.effect(None), Move::effect), games, queues);
            continue;
        }
        games.write_position(graph, game, &mut position);
        match Method::of(strategy, &position)? {
            Method::Cheapest(costs) => choices.push((game, open, moves, costs)),
            _ => queues.to_ask.push(game),
        }
    }
    let (mut offers, mut spans) = (Offers::new(), Together::new());
    for (_, open, moves, costs) in &choices {
        spans.push(offers.add(costs.cells(), *open, moves.clone()));
    }
    offers.fetch();
    for ((game, .., costs), span) in choices.iter().zip(spans) {
        apply(flow, *game, offers.cheapest(span, costs.floor), games, queues);
    }
    Ok(())
}

/// The moves of many games, each with where the cost of its next box is.
struct Offers<'a>(Vec<(&'a f64, Effect)>);

impl<'a> Offers<'a> {
    fn new() -> Self {
        Self(Vec::with_capacity(READING_TOGETHER))
    }

    /// Tells where it has put them.
    #[inline(always)]
    fn add(&mut self, cell_of: impl Fn(usize) -> &'a f64, open: usize, moves: LegalMoves<'_>) -> Range<usize> {
        let first = self.0.len();
        moves.for_each(
            #[inline(always)]
            |it| self.0.push((cell_of(it.after(open)), it.effect())),
        );
        first..self.0.len()
    }

    /// Brings all the costs into the cache. The loop does nothing else, so its misses overlap.
    fn fetch(&self) {
        black_box(self.0.iter().fold(0, |all, (cost, _)| all | cost.to_bits()));
    }

    #[inline(always)]
    fn cheapest(&self, span: Range<usize>, floor: Floor) -> Effect {
        first_cheapest(self.0[span].iter(), |&(&cost, _)| floor.raise(cost)).1
    }
}

struct TurnUnderWay<'a, C> {
    game: usize,
    plan: &'a Plan<'a>,
    cell_of: C,
    floor: Floor,
    /// The answers to its roll, among the offers.
    answers: Range<usize>,
}

/// Plays the turn to its end in the first few games, and tells how many they are. Neighbours in the same standing share
/// a plan, and keep it to the end, since its table may have taken long to solve.
#[inline(never)]
fn play_turns(
    graph: &Graph,
    menus: impl Menus,
    strategy: &dyn Strategy,
    waiting: &[u32],
    games: &mut Games,
    queues: &mut Queues,
) -> Result<usize> {
    watch::check()?;
    let (most_plans, detail) = ((MOST_BOXES_HELD / graph.len()).max(1), detail_of(strategy));
    let (mut situations, mut plans, mut planned) = (Together::new(), Together::new(), Together::new());
    let (mut situation, mut last_standing) = (games.start, None);
    for game in waiting.iter().take(READING_TOGETHER).map(|&game| game as usize) {
        let standing = Some(games.standing(graph, game, detail));
        if standing != last_standing {
            if situations.len() == most_plans {
                break;
            }
            games.write_position(graph, game, &mut situation);
            situations.push(situation);
            last_standing = standing;
        }
        planned.push((game, situations.len() - 1));
    }
    for situation in &situations {
        plans.push(Plan::new(graph, strategy, situation)?);
    }
    let (mut turns, mut offers) = (Together::new(), Offers::new());
    for (game, plan) in planned.iter().map(|&(game, place)| (game, &plans[place])) {
        let (open, stage) = (games.slots[game].open as usize, games.slots[game].stage);
        let (Some(costs), Some(outcome)) = (plan.costs(), stage.outcome()) else {
            queues.to_ask.push(game);
            continue;
        };
        let answers = offers.add(costs.cells(), open, graph.moves(open, outcome));
        turns.push(TurnUnderWay { game, plan, cell_of: costs.cells(), floor: costs.floor, answers });
    }
    while !turns.is_empty() {
        offers.fetch();
        for TurnUnderWay { game, floor, answers, .. } in &turns {
            games.slots[*game].take(offers.cheapest(answers.clone(), *floor));
        }
        offers.0.clear();
        for at in (0..turns.len()).rev() {
            let TurnUnderWay { game, plan, cell_of, answers, .. } = &mut turns[at];
            let slot = &mut games.slots[*game];
            let open = slot.open as usize;
            *answers = match open {
                SHUT => 0..0,
                _ => offers.add(*cell_of, open, graph.moves(open, roll(graph, menus, plan, slot)?)),
            };
            if answers.start == answers.end {
                queues.stopped.push(turns.swap_remove(at).game);
            }
        }
    }
    Ok(planned.len())
}

/// Rolls the dice that the plan chooses, and tells the outcome. A plan with costs never draws.
#[inline(always)]
fn roll(graph: &Graph, menus: impl Menus, plan: &Plan<'_>, slot: &mut Slot) -> Result<usize> {
    loop {
        slot.throw(menus, slot.next_cell(menus));
        if let Some(outcome) = slot.stage.outcome() {
            return Ok(outcome);
        }
        slot.take(graph.effect(Some(plan.dice(slot.open as usize)?.actions()[0].0)));
    }
}

//! Decisions that no table has.

use super::{Games, Queue, Queues, Runner, Slot, cheapest, loops};
use crate::batched::{Batched, Replies, batched};
use crate::error::Result;
use crate::flow::{Flow, Pace, for_each_flow};
use crate::graph::{Graph, Menus, with_menus};
use crate::plan::Plan;
use crate::strategy::Strategy;
use crate::watch;

const GAMES_A_CHECK: usize = 64;

impl Runner {
    /// Rolls wherever a strategy has no table, and then lets it decide in each game that waits.
    pub(super) fn ask(&mut self, strategy: &dyn Strategy) -> Result<()> {
        let Self { graph, games, moving: waiting, queues, .. } = self;
        for game in queues.to_ask.drain() {
            let blocked = with_menus!(graph, menus => games.slots[game].roll(menus));
            queues.stopped.push_if(game, blocked);
            waiting.push_if(game, !blocked);
        }
        self.decide(strategy)
    }

    /// Lets a strategy decide in each moving game, all of which wait for that.
    pub(super) fn decide(&mut self, strategy: &dyn Strategy) -> Result<()> {
        let Self { graph, games, moving: waiting, queues, .. } = self;
        if let Some(batched) = batched(strategy) {
            return with_menus!(graph, menus => ask_at_once(graph, menus, batched, waiting, games, queues));
        }
        let (mut position, flow, own_seed) = (games.start, games.start.flow(), strategy.seed());
        if cheapest::may_read_costs(strategy) {
            cheapest::play(graph, strategy, waiting, games, queues)?;
            waiting.clear();
            std::mem::swap(waiting, &mut queues.to_ask);
        }
        for (done, game) in waiting.drain().enumerate() {
            watch::check_every(GAMES_A_CHECK, done)?;
            games.write_position(graph, game, &mut position);
            let plan = Plan::new(graph, strategy, &position)?;
            let mut policy = plan.here(games.slots[game].open as usize, games.slots[game].stage)?;
            loop {
                let effect = graph.effect(Some(policy.draw(|| games.draws_to_come(game, own_seed).ticket(0))));
                // A plan may hold a table that took long to solve, so it plays on while the situation stays the same.
                if plan.asks() || flow.pace() == Pace::RollByRoll {
                    break loops::apply(flow, game, effect, games, queues);
                }
                let slot = &mut games.slots[game];
                if slot.take(effect) || with_menus!(graph, menus => slot.roll(menus)) {
                    break queues.stopped.push(game);
                }
                policy = plan.decide(slot.open as usize, slot.stage)?;
            }
        }
        Ok(())
    }
}

/// Takes each move that is forced, and puts the other decisions to the strategy in one call.
#[inline(never)]
fn ask_at_once(
    graph: &Graph,
    menus: impl Menus,
    strategy: &dyn Batched,
    waiting: &mut Queue,
    games: &mut Games,
    queues: &mut Queues,
) -> Result<()> {
    let (flow, mut forced) = (games.start.flow(), std::mem::take(&mut queues.to_ask));
    let take = |flow, game: usize, number: i64, games: &mut Games, queues: &mut Queues| {
        let effect = menus.order(games.slots[game].menu, number).expect("a reply is legal");
        loops::apply(flow, game, effect, games, queues);
    };
    waiting.split_off(&mut forced, |game| menus.count(games.slots[game].menu) == 1);
    for game in forced.drain() {
        let Slot { menu, .. } = games.slots[game];
        take(flow, game, menus.pick(menu, |_| 0) as i64, games, queues);
    }
    queues.to_ask = forced;
    if waiting.is_empty() {
        return Ok(());
    }
    let questions: Vec<_> =
        for_each_flow!(flow => waiting.iter().map(|game| games.question(graph, flow, game)).collect());
    match strategy.answer(graph, &games.start, &questions)? {
        Replies::Sure(numbers) => {
            waiting.drain().zip(numbers).for_each(|(game, number)| take(flow, game, number, games, queues));
        }
        Replies::Mixed(policies) => {
            for (game, policy) in waiting.drain().zip(policies) {
                let action = policy.draw(|| games.draws_to_come(game, None).ticket(0));
                loops::apply(flow, game, graph.effect(Some(action)), games, queues);
            }
        }
    }
    Ok(())
}

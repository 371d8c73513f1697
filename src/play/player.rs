//! A strategy in a seat of the stepper.

use super::from_table::play_from_table;
use super::queues::Queues;
use super::running::Running;
use super::stepper::Setting;
use crate::base::error::Result;
use crate::base::watch;
use crate::base::work::Work;
use crate::game::format::Format;
use crate::game::position::Position;
use crate::model::phase::PhaseNumber;
use crate::model::state::State;
use crate::model::{ANY_DICE, Model};
use crate::policy::answer::Draw;
use crate::policy::plan::Plan;
use crate::policy::strategy::{Sight, Strategy, batched, is_callers};
use crate::policy::table::Table;

/// Keeps a table that never draws within 16 MiB.
const MOST_ENTRIES: f64 = (1 << 22) as f64;
const GAMES_A_CHECK: usize = 64;

#[derive(Clone, Copy)]
pub(crate) struct Player<'a> {
    pub strategy: &'a dyn Strategy,
    /// All of its answers, if it has such a [table](table_for).
    pub table: Option<&'a Table>,
}

/// The table of a strategy that sees its own box only, if one pays within so many `rolls`. It changes no result.
/// A caller's strategy gets none, since its answers may change.
pub(crate) fn table_for(
    model: &Model,
    start: &Position,
    strategy: &dyn Strategy,
    rolls: f64,
    work: &mut Work<'_>,
) -> Result<Option<Table>> {
    let pays = model.odds().positions_in_a_turn() <= rolls.min(MOST_ENTRIES);
    let is_steady = strategy.sight() == Sight::OwnBox && !is_callers(strategy);
    (pays && is_steady).then(|| Plan::new(model, strategy, *start)?.tabulate(work)).transpose()
}

impl Player<'_> {
    /// Plays on in each of the `moving` games, at least by one roll or move, and at most until the dice pass.
    pub(super) fn play(
        &self,
        setting: &Setting,
        games: &mut [Running],
        moving: &[u32],
        queues: &mut Queues,
    ) -> Result<()> {
        // A table plays from before a roll. Games that start after one are all there in their first pass.
        let roll_waits = games[moving[0] as usize].state.phase != PhaseNumber::BEFORE_ROLL;
        match self.table.filter(|_| !roll_waits) {
            Some(table) => {
                play_from_table(setting, table, self.strategy.seed(), games, moving, queues);
                return Ok(());
            }
            None if is_callers(self.strategy) => self.ask(setting, games, moving)?,
            None => self.follow_plans(setting, games, moving)?,
        }
        moving.iter().for_each(|&place| queues.push(place, games[place as usize].state.turn));
        Ok(())
    }

    fn follow_plans(&self, setting: &Setting, games: &mut [Running], moving: &[u32]) -> Result<()> {
        let (model, format, strategy, own_seed) =
            (&*setting.model, setting.start.format(), self.strategy, self.strategy.seed());
        let usual_plan =
            (strategy.sight() == Sight::OwnBox).then(|| Plan::new(model, strategy, setting.start)).transpose()?;
        for (done, &game) in moving.iter().enumerate() {
            watch::check_every(GAMES_A_CHECK, done)?;
            let game = &mut games[game as usize];
            match &usual_plan {
                Some(plan) => follow(plan, format, own_seed, game),
                None => follow(
                    &Plan::new(model, strategy, game.state.position(model, &setting.start))?,
                    format,
                    own_seed,
                    game,
                ),
            }?;
        }
        Ok(())
    }

    /// Rolls where that is due, and puts one decision of each game to a caller's strategy.
    fn ask(&self, Setting { model, start, .. }: &Setting, games: &mut [Running], moving: &[u32]) -> Result<()> {
        let mut deciding: Vec<_> = moving.iter().map(|&game| game as usize).collect();
        deciding.retain(|&game| {
            let State { open, phase, .. } = games[game].state;
            phase != PhaseNumber::BEFORE_ROLL
                || games[game].roll(model, start.format(), model.forced_dice(open as usize))
        });
        let policies = match batched(self.strategy) {
            Some(agent) => agent.answer(start, &deciding.iter().map(|&game| games[game].state).collect::<Vec<_>>()),
            None => deciding.iter().map(|&game| games[game].position(model, start).ask(self.strategy)).collect(),
        }?;
        for (game, policy) in deciding.into_iter().zip(policies) {
            let action = match policy.actions() {
                &[(only, _)] => only,
                _ => policy.draw(games[game].draws(self.strategy.seed()).ticket(0)),
            };
            games[game].apply(model, start.format(), action);
        }
        Ok(())
    }
}

/// Plays by a plan for as long as its situation lasts: until the turn ends or the dice pass.
#[inline]
fn follow(plan: &Plan<'_>, format: Format, own_seed: Option<u64>, game: &mut Running) -> Result<()> {
    let (model, turn, may_draw) = (plan.model, game.state.turn, plan.may_draw());
    let ticket = |game: &Running| if may_draw { game.draws(own_seed).ticket(0) } else { 0 };
    while game.state.turn == turn {
        let open = game.state.open as usize;
        if game.state.phase == PhaseNumber::BEFORE_ROLL {
            let mut dice = Draw::new(ticket(game), ANY_DICE);
            plan.dice(open, |count, probability| dice.offer(count, probability))?;
            game.roll(model, format, dice.drawn);
        }
        if let Some(outcome) = game.state.phase.outcome() {
            let mut next = Draw::new(ticket(game), open);
            plan.moves(open, outcome, |option, probability| next.offer(option, probability))?;
            game.move_to(model, format, next.drawn);
        }
    }
    Ok(())
}

//! A strategy in a seat of the stepper.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use super::from_table::{Group, Turns};
use super::queues::{Queues, SIDE_BY_SIDE};
use super::running::Running;
use super::setting::Setting;
use super::tables::{BySituation, Tables};
use crate::base::error::Result;
use crate::base::watch;
use crate::game::format::Format;
use crate::model::ANY_DICE;
use crate::model::phase::PhaseNumber;
use crate::policy::answer::Draw;
use crate::policy::plan::Plan;
use crate::policy::strategy::{Sight, Strategy, batched, is_callers};

const GAMES_A_CHECK: usize = 64;

/// What plays for a seat: from its tables where it has one, else by a plan or, if it is the caller's, by being asked.
#[derive(Clone, Copy)]
pub(crate) struct Player<'a> {
    pub strategy: &'a dyn Strategy,
    pub tables: Option<&'a Tables>,
}

impl Player<'_> {
    /// Plays on in each of the `moving` games, at least by one roll or move, and at most until the dice pass.
    pub(super) fn play(
        &self,
        setting: &Setting,
        turns: &mut Turns,
        games: &mut [Running],
        moving: &[u32],
        queues: &mut Queues,
    ) -> Result<()> {
        // A table plays from before a roll. Games that start after one come in the same pass, so one tells for all.
        let roll_waits = games[moving[0] as usize].state.phase != PhaseNumber::BEFORE_ROLL;
        let without_table = match self.tables.filter(|_| !roll_waits) {
            None => moving,
            Some(Tables::BySituation(tables)) => &self.play_by_situation(setting, tables, turns, games, moving, queues),
            Some(Tables::One(table)) => {
                for moving in moving.chunks(SIDE_BY_SIDE) {
                    let group =
                        Group { moving, table_of: |_| table, draws: table.draws(), own_seed: self.strategy.seed() };
                    turns.play(setting, group, games, queues);
                }
                return Ok(());
            }
        };
        match is_callers(self.strategy) {
            true => self.ask(setting, games, without_table)?,
            false => self.follow_plans(setting, games, without_table)?,
        }
        without_table.iter().for_each(|&place| queues.push(place, &games[place as usize].state.turn));
        Ok(())
    }

    /// Plays on in the games whose situation has a table, and returns the others.
    fn play_by_situation(
        &self,
        setting: &Setting,
        tables: &BySituation,
        turns: &mut Turns,
        games: &mut [Running],
        moving: &[u32],
        queues: &mut Queues,
    ) -> Vec<u32> {
        let mut without_table = Vec::new();
        tables.read(|known| {
            for moving in moving.chunks(SIDE_BY_SIDE) {
                let (mut found, mut with_table) =
                    (ArrayVec::<_, SIDE_BY_SIDE>::new(), ArrayVec::<_, SIDE_BY_SIDE>::new());
                for &place in moving {
                    match known.table_for(&games[place as usize]) {
                        Some(table) => {
                            found.push(table);
                            with_table.push(place);
                        }
                        None => without_table.push(place),
                    }
                }
                turns.play(
                    setting,
                    Group { moving: &with_table, table_of: |at| found[at], draws: false, own_seed: None },
                    games,
                    queues,
                );
            }
        });
        without_table
    }

    /// Plays each game by the plan for its situation. Where tables go by situation, that plan may become one.
    fn follow_plans(&self, setting: &Setting, games: &mut [Running], moving: &[u32]) -> Result<()> {
        let (model, format, strategy, own_seed) =
            (&*setting.model, setting.start.format(), self.strategy, self.strategy.seed());
        let usual_plan =
            (strategy.sight() == Sight::OwnBox).then(|| Plan::new(model, strategy, setting.start)).transpose()?;
        for (done, &game) in moving.iter().enumerate() {
            watch::check_every(GAMES_A_CHECK, done)?;
            let game = &mut games[game as usize];
            let plan = match &usual_plan {
                Some(plan) => plan,
                None => &Plan::new(model, strategy, game.state.position(model, &setting.start))?,
            };
            if let Some(Tables::BySituation(tables)) = self.tables {
                tables.learn(plan, game)?;
            }
            follow(plan, format, own_seed, game)?;
        }
        Ok(())
    }

    /// Rolls where that is due, and puts one decision of each game to a caller's strategy.
    fn ask(&self, Setting { model, start, .. }: &Setting, games: &mut [Running], moving: &[u32]) -> Result<()> {
        let (agent, format) = (batched(self.strategy), start.format());
        // An agent is asked only where there is a choice.
        let fewest_asked = if agent.is_some() { 2 } else { 1 };
        // The games are sorted first, since a branch on each roll would be as random as the dice.
        let mut sorted = [(); 3].map(|()| Vec::with_capacity(moving.len()));
        for place in moving.iter().map(|&place| place as usize) {
            let game = &mut games[place];
            if game.state.phase == PhaseNumber::BEFORE_ROLL {
                game.throw(model, model.forced_dice(game.state.open as usize));
            }
            let choices = game.state.legal(model).len() as usize;
            sorted[select_unpredictable(choices < fewest_asked, choices, 2)].push(place);
        }
        let [blocked, forced, deciding] = sorted;
        blocked.into_iter().for_each(|place| games[place].state.end_turn(model, format));
        for place in forced {
            let game = &mut games[place];
            game.move_to(model, format, model.after(game.state.open as usize, game.state.legal(model).nth(0)));
        }
        let policies = match agent {
            _ if deciding.is_empty() => return Ok(()),
            Some(agent) => agent.answer(model, start, &deciding.iter().map(|&it| &games[it].state).collect::<Vec<_>>()),
            None => deciding.iter().map(|&game| games[game].position(model, start).ask(self.strategy)).collect(),
        }?;
        for (game, policy) in deciding.into_iter().zip(policies) {
            let action = match policy.actions() {
                &[(only, _)] => only,
                _ => policy.draw(games[game].draws(self.strategy.seed()).ticket(0)),
            };
            games[game].apply(model, format, action);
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

//! Bots and a caller's strategies, and letting them play.

use std::sync::Arc;

use shutthebox::{Bot, Error, ErrorCode, Policy, Position, Sight, Strategy, Tabulated};
use wasm_bindgen::prelude::*;

use crate::game::events_and_state;
use crate::handles::{Held, hold, strategy, with_seats};
use crate::host::{Result, call_back, work};
use crate::wire::{Reader, each, pack};

struct Callback {
    function: u32,
    sight: Sight,
}

impl Strategy for Callback {
    fn policy(&self, position: &Position) -> shutthebox::Result<Policy> {
        let answer = call_back(self.function, &pack(&[position]));
        read_policy(&answer.ok_or_else(|| Error::new(ErrorCode::StrategyFailed, "it threw"))?)
    }

    fn sight(&self) -> Sight {
        self.sight
    }
}

fn read_policy(answer: &[f64]) -> shutthebox::Result<Policy> {
    let mut answer = Reader(answer);
    let weighted = (0..answer.int()).map(|_| Ok((answer.action()?, answer.float())));
    Policy::mixed(weighted.collect::<shutthebox::Result<Vec<_>>>()?)
}

/// Lets JavaScript refuse an answer while it still has the position to put on the error.
#[wasm_bindgen(js_name = checkPolicy)]
pub fn check_policy(position: &[f64], answer: &[f64]) -> Result<()> {
    Ok(read_policy(answer)?.check(&Reader(position).position()?)?)
}

/// A strategy that asks `function`. Given `rules`, it is asked now and its answers kept, if they fit in a table.
#[wasm_bindgen(js_name = strategyNew)]
pub fn strategy_new(function: u32, own_box: bool, rules: Option<Vec<f64>>) -> Result<u32> {
    let callback = Callback { function, sight: if own_box { Sight::OwnBox } else { Sight::Everything } };
    let rules = rules.map(|rules| Reader(&rules).rules()).transpose()?;
    Ok(hold(Held::Strategy(match rules.filter(|&rules| Tabulated::supports(rules)) {
        Some(rules) => Arc::new(Tabulated::new(rules, &callback)?),
        None => Arc::new(callback),
    })))
}

#[wasm_bindgen(js_name = botNew)]
pub fn bot_new(level: &str, rules: &[f64], format: &[f64], seed: Option<u64>, progress: u32) -> Result<u32> {
    let bot = Bot::with(level.parse()?, Reader(rules).rules()?, Reader(format).format()?, &mut work(progress))?;
    Ok(hold(Held::Strategy(Arc::new(seed.into_iter().fold(bot, Bot::seeded)))))
}

/// A bot that is solved by the call that it plays in.
#[wasm_bindgen(js_name = botDeferred)]
pub fn bot_deferred(level: &str, rules: &[f64], format: &[f64]) -> Result<u32> {
    Ok(hold(Held::Strategy(Arc::new(Bot::deferred(level.parse()?, Reader(rules).rules()?, Reader(format).format()?)?))))
}

#[wasm_bindgen]
pub fn choose(player: u32, state: &[f64]) -> Result {
    Ok(pack(&[&Reader(state).state()?.choose(&*strategy(player)?)?]))
}

#[wasm_bindgen]
pub fn policy(player: u32, position: &[f64]) -> Result {
    let policy = Reader(position).position()?.ask(&*strategy(player)?)?;
    Ok(each(policy.actions(), |(action, probability)| pack(&[action, probability])).0)
}

#[wasm_bindgen]
pub fn play(players: &[u32], state: &[f64]) -> Result {
    let mut game = Reader(state).state()?;
    with_seats(players, |seats| game.play(seats))?;
    Ok(events_and_state(&game))
}

//! All that can play: solvers, bots and a caller's functions.

use std::sync::Arc;

use shutthebox::{
    Action, Advisor, Bot, Error, ErrorCode, Format, Level, MatchSolver, Policy, Position, Rules, Sight, Solver,
    Strategy, Throw, to_data,
};
use wasm_bindgen::prelude::*;

use crate::boundary::{Progress, Result, work, write};
use crate::position::read_position;

/// A call takes a clone and uses it up, so a callback may dispose of the original meanwhile.
#[wasm_bindgen]
#[derive(Clone)]
pub struct Player(pub(crate) Held);

#[derive(Clone)]
pub enum Held {
    Solver(Arc<Solver>),
    Match(Arc<MatchSolver>),
    Advisor(Arc<Advisor>),
    Other(Arc<dyn Strategy>),
}

impl Player {
    pub fn strategy(&self) -> &dyn Strategy {
        match &self.0 {
            Held::Solver(solver) => &**solver,
            Held::Match(solver) => &**solver,
            Held::Advisor(advisor) => &**advisor,
            Held::Other(strategy) => &**strategy,
        }
    }

    pub fn into_strategy(self) -> Arc<dyn Strategy> {
        match self.0 {
            Held::Solver(solver) => solver,
            Held::Match(solver) => solver,
            Held::Advisor(advisor) => advisor,
            Held::Other(strategy) => strategy,
        }
    }

    pub fn solver(&self) -> shutthebox::Result<&Solver> {
        if let Held::Solver(solver) = &self.0 { Ok(solver) } else { Err(wrong_kind()) }
    }

    pub fn match_solver(&self) -> shutthebox::Result<&MatchSolver> {
        if let Held::Match(solver) = &self.0 { Ok(solver) } else { Err(wrong_kind()) }
    }

    pub fn advisor(&self) -> shutthebox::Result<&Advisor> {
        if let Held::Advisor(advisor) = &self.0 { Ok(advisor) } else { Err(wrong_kind()) }
    }
}

fn wrong_kind() -> Error {
    Error::new(ErrorCode::InvalidArgument, "this call needs another kind of solver")
}

pub fn strategies(players: &[Player]) -> Vec<&dyn Strategy> {
    players.iter().map(Player::strategy).collect()
}

#[wasm_bindgen]
pub fn player_clone(player: &Player) -> Player {
    player.clone()
}

#[wasm_bindgen]
pub fn player_policy(position: &str, player: Player) -> Result {
    write(read_position(position)?.ask(player.strategy())?.actions())
}

#[wasm_bindgen]
pub fn bot_level(name: &str) -> Result {
    Ok(name.parse::<Level>()?.to_string())
}

#[wasm_bindgen]
pub fn bot_new(
    level: &str,
    rules: &str,
    format: &str,
    seed: Option<u64>,
    skill: Option<f64>,
    progress: Option<Progress>,
) -> Result<Player> {
    let (level, rules, format) = (level.parse()?, Rules::from_json(rules)?, Format::from_json(format)?);
    let skilled = |bot| skill.into_iter().try_fold(bot, Bot::with_skill);
    // A wrong skill is refused before anything is solved.
    skilled(Bot::deferred(level, rules, format)?)?;
    let bot = skilled(Bot::with(level, rules, format, &mut work(progress))?)?;
    Ok(Player(Held::Other(Arc::new(seed.into_iter().fold(bot, Bot::seeded)))))
}

/// A bot that is solved by the call that it plays in.
#[wasm_bindgen]
pub fn bot_deferred(level: &str, rules: &str, format: &str) -> Result<Player> {
    let bot = Bot::deferred(level.parse()?, Rules::from_json(rules)?, Format::from_json(format)?)?;
    Ok(Player(Held::Other(Arc::new(bot))))
}

#[wasm_bindgen]
extern "C" {
    /// A caller's function. ts/players.ts makes it.
    pub type Asker;

    /// Each action's JSON with its probability, or nothing if the function threw.
    #[wasm_bindgen(method)]
    fn ask(this: &Asker, question: &str) -> Option<String>;

    #[wasm_bindgen(method, js_name = failedAt)]
    fn failed_at(this: &Asker, position: &str);
}

struct Callback {
    asker: Asker,
    name: String,
    sight: Sight,
}

impl Callback {
    /// A strategy that sees its own box is told the open tiles, the roll as the rules see it, and its choices.
    fn question(&self, position: &Position) -> String {
        if self.sight != Sight::OwnBox {
            return position.to_json();
        }
        match position.faces().map(|faces| position.rules().throw_of(faces)) {
            Some(Throw::Total(total)) => to_data(&(position.open(), total, &*position.legal_moves())),
            Some(Throw::Faces(faces)) => to_data(&(position.open(), faces, &*position.legal_moves())),
            _ => to_data(&(position.open(), (), position.dice_options())),
        }
    }

    fn checked_answer(&self, position: &Position) -> shutthebox::Result<Policy> {
        let answer = self.asker.ask(&self.question(position));
        // JSON has null for a probability that is not finite.
        let weighted: Option<Vec<(String, Option<f64>)>> = answer.and_then(|json| serde_json::from_str(&json).ok());
        let mut actions = Vec::new();
        for (action, probability) in weighted.ok_or_else(|| Error::new(ErrorCode::StrategyFailed, "it threw"))? {
            actions.push((Action::from_json(&action)?, probability.unwrap_or(f64::NAN)));
        }
        Policy::mixed(actions).and_then(|policy| policy.check(position).map(|()| policy))
    }
}

impl Strategy for Callback {
    fn policy(&self, position: &Position) -> shutthebox::Result<Policy> {
        self.checked_answer(position).inspect_err(|_| self.asker.failed_at(&position.to_json()))
    }

    fn sight(&self) -> Sight {
        self.sight
    }

    fn name(&self) -> String {
        self.name.clone()
    }
}

#[wasm_bindgen]
pub fn strategy_new(asker: Asker, name: String, sees_own_box: bool) -> Player {
    let sight = if sees_own_box { Sight::OwnBox } else { Sight::Everything };
    Player(Held::Other(Arc::new(Callback { asker, name, sight })))
}

//! A caller's strategy, asked about everything once and for all: a [`Table`] for each situation.

use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::answer::Policy;
use super::objective::Objective;
use super::plan::Method;
use super::strategy::{BuiltIn, Sealed, Sight, Strategy};
use super::table::Table;
use crate::base::error::{Result, refuse};
use crate::base::work::Work;
use crate::game::action::Action;
use crate::game::format::Format;
use crate::game::format::standing::{Detail, Standing};
use crate::game::position::Position;
use crate::game::rules::{Odds, Rules};
use crate::model::state::State;
use crate::model::{Model, SHUT};

const MOST_ENTRIES: usize = 1 << 20;
/// So many states are put to a strategy in one call.
const BATCH: usize = 4096;

/// Gives a legal policy for each of some states.
pub(crate) type AskAll<'a> = dyn FnMut(&[&State]) -> Result<Vec<Policy>> + 'a;
/// As [`AskAll`], with a flag that is set when the same states are asked about for the second time.
type AskOrRepeat<'a> = dyn FnMut(&[&State], bool) -> Result<Vec<Policy>> + 'a;

/// The answers that a strategy gave when it was asked about every box and roll. It then runs as fast as a bot.
#[derive(Clone)]
pub struct Tabulated {
    model: Arc<Model>,
    /// None if the strategy sees its own box only, and so plays in any format.
    format: Option<Format>,
    name: String,
    seed: Option<u64>,
    objective: Option<Objective>,
    tables: FxHashMap<Standing, Table>,
    /// How many states the strategy was asked about.
    pub(crate) states: u64,
}

impl Tabulated {
    /// Whether the table for `rules` is small enough: up to 15 tiles with two dice.
    pub fn supports(rules: Rules) -> bool {
        Odds::new(rules).positions_in_a_turn() <= MOST_ENTRIES as f64
    }

    /// Asks `strategy` twice about every position of a solo game.
    ///
    /// # Errors
    /// As [`Position::ask`]; [`StrategyFailed`](crate::ErrorCode::StrategyFailed) if it answers differently;
    /// [`TooLarge`](crate::ErrorCode::TooLarge) unless [`supports`](Self::supports).
    pub fn new(rules: Rules, strategy: &dyn Strategy) -> Result<Self> {
        if !Self::supports(rules) {
            refuse!(
                TooLarge,
                "a table holds {MOST_ENTRIES} positions, and these rules have more; use the strategy itself"
            );
        }
        let (model, start) = (Arc::new(Model::new(rules)), Position::start(rules, Format::SOLO));
        let ask = &mut |states: &[&State], is_repeat: bool| {
            let positions = states.iter().map(|state| state.position(&model, &start));
            positions.map(|it| if is_repeat { it.with_like_roll() } else { it }.ask(strategy)).collect()
        };
        Ok(Self::asked(&model, &start, &[start], ask, &mut Work::new())?.in_place_of(strategy))
    }

    /// Whether a strategy is a caller's function that sees only its own box, and so needs just one table.
    pub(crate) fn suits(rules: Rules, strategy: &dyn Strategy) -> bool {
        strategy.built_in(Sealed).is_none() && strategy.sight() == Sight::OwnBox && Self::supports(rules)
    }

    /// Asks twice about every decision in these `situations` of a game from `start`. `ask` is told which is the repeat.
    pub(crate) fn asked(
        model: &Arc<Model>,
        start: &Position,
        situations: &[Position],
        ask: &mut AskOrRepeat<'_>,
        work: &mut Work<'_>,
    ) -> Result<Self> {
        let states_of = |(place, situation)| decisions(model, situation).map(move |state| (place, state));
        let mut questions = situations.iter().enumerate().flat_map(states_of).peekable();
        let mut tables = situations.iter().map(|_| Table::new(model)).collect::<Result<Vec<_>>>()?;
        let mut asked = 0;
        while let Some(&(place, State { open, .. })) = questions.peek() {
            work.report((place as f64 + 1.0 - (open + 1) as f64 / model.box_count() as f64) / situations.len() as f64)?;
            let (places, states): (Vec<_>, Vec<_>) = questions.by_ref().take(BATCH).unzip();
            let states: Vec<_> = states.iter().collect();
            let (policies, again) = (ask(&states, false)?, ask(&states, true)?);
            for (((place, state), policy), again) in places.into_iter().zip(&states).zip(policies).zip(again) {
                if policy != again {
                    state.position(model, start).check_same_answer(&policy, &again)?;
                }
                let open = state.open as usize;
                let answers = policy.actions().iter().map(|&(action, probability)| match action {
                    Action::Roll(dice) => (dice.into(), probability),
                    Action::Shut(tiles) => (open - model.number(tiles), probability),
                });
                tables[place].set(open, state.phase, answers)?;
            }
            asked += states.len() as u64;
        }
        work.report(1.0)?;
        let format = Some(start.format()).filter(|format| format.players() > 1);
        let tables = situations.iter().map(|situation| key(model, format, situation)).zip(tables).collect();
        Ok(Self {
            model: Arc::clone(model),
            format,
            name: String::new(),
            seed: None,
            objective: None,
            tables,
            states: asked,
        })
    }

    /// The same answers, with the name, the seed and the objective of the `strategy` that gave them.
    pub(crate) fn in_place_of(self, strategy: &dyn Strategy) -> Self {
        Self { name: strategy.name(), seed: strategy.seed(), objective: strategy.objective().cloned(), ..self }
    }

    fn table(&self, situation: &Position) -> Result<&Table> {
        situation.check_made_for("table", self.model.rules(), self.format)?;
        match self.tables.get(&key(&self.model, self.format, situation)) {
            Some(table) => Ok(table),
            None => {
                refuse!(InvalidPosition, "no turns under these rules add up to the scores {:?}", situation.scores())
            }
        }
    }
}

/// Every state with a decision in one situation, from the full box down.
fn decisions(model: &Model, situation: &Position) -> impl Iterator<Item = State> {
    let mut state = State::of(model, situation);
    let of_box = |open| model.decisions(open).map(move |phase| (open as u32, phase));
    (SHUT + 1..model.box_count()).rev().flat_map(of_box).map(move |decision| {
        (state.open, state.phase) = decision;
        state
    })
}

/// What an agent sees of a situation: the standing or, where each seat has a box in play, the rivals' boxes.
fn key(model: &Model, format: Option<Format>, situation: &Position) -> Standing {
    format.map_or(Standing::FIRST, |format| State::of(model, situation).situation(format, Detail::Leads))
}

impl Strategy for Tabulated {
    fn policy(&self, position: &Position) -> Result<Policy> {
        position.check_not_over()?;
        let (State { open, phase, .. }, mut actions) = (State::of(&self.model, position), Vec::new());
        self.table(position)?.each(open as usize, phase, |answer, probability| {
            actions.push((self.model.answer(open as usize, phase, answer), probability));
        });
        Ok(Policy::listed(&actions))
    }

    fn name(&self) -> String {
        self.name.clone()
    }

    fn sight(&self) -> Sight {
        self.format.map_or(Sight::OwnBox, Sight::of_agent)
    }

    fn is_callback(&self) -> bool {
        false
    }

    fn objective(&self) -> Option<&Objective> {
        self.objective.as_ref()
    }

    fn seed(&self) -> Option<u64> {
        self.seed
    }

    fn built_in(&self, _: Sealed) -> Option<&dyn BuiltIn> {
        Some(self)
    }
}

impl BuiltIn for Tabulated {
    fn method(&self, situation: &Position) -> Result<Method<'_>> {
        self.table(situation).map(Method::Listed)
    }
}

impl fmt::Debug for Tabulated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tabulated").field("rules", self.model.rules()).field("name", &self.name).finish_non_exhaustive()
    }
}

//! A function of observations and masks, as a strategy.

use std::fmt;
use std::sync::Arc;

use super::answers::Answers;
use super::grade::{Grade, grade_by};
use super::task::Task;
use crate::base::error::Result;
use crate::base::memory;
use crate::base::work::{Instructions, Work};
use crate::game::format::Format;
use crate::game::position::Position;
use crate::game::rules::Rules;
use crate::model::Model;
use crate::model::state::State;
use crate::policy::answer::Policy;
use crate::policy::objective::Objective;
use crate::policy::strategy::{Batched, BuiltIn, Sealed, Sight, Strategy};

type Function<T> = Box<dyn Fn(usize, Vec<T>, Vec<i8>) -> Result<Answers> + Send + Sync>;

/// A function from a batch of observations and their masks to [`Answers`], as a strategy for any seat.
///
/// It sees what the mover's [`Task`] shows. It is called on the calling thread, for many states at once, and only where
/// there is a choice. Exact analysis asks it twice about every state of the task, and refuses it if the answers differ.
///
/// ```
/// use shutthebox::rl::{AgentStrategy, Answers};
/// use shutthebox::{Format, Rules, Work, evaluate_match};
///
/// let (rules, format) = (Rules::builder().tile_count(5).build()?, Format::DUEL);
/// let first = AgentStrategy::on_vectors(rules, format, |count, _vectors, masks| {
///     let first_legal = |mask: &[i8]| mask.iter().take_while(|&&it| it == 0).count() as i64;
///     Ok(Answers::Actions(masks.chunks(masks.len() / count).map(first_legal).collect()))
/// })?;
/// assert!((evaluate_match(&[&first, &first], rules, format, &mut Work::new())?.equity() - 0.5).abs() < 1e-12);
/// # Ok::<(), shutthebox::Error>(())
/// ```
pub struct AgentStrategy {
    task: Task,
    format: Format,
    function: AgentFn,
    name: String,
    objective: Option<Objective>,
}

enum AgentFn {
    OfVectors(Function<i8>),
    OfIndices(Function<i64>),
}

impl AgentStrategy {
    /// An agent that is given the number of states, and for each a row of its vector and a row of its mask.
    pub fn on_vectors(
        rules: Rules,
        format: Format,
        function: impl Fn(usize, Vec<i8>, Vec<i8>) -> Result<Answers> + Send + Sync + 'static,
    ) -> Result<Self> {
        Self::new(rules, format, AgentFn::OfVectors(Box::new(function)))
    }

    /// An agent that is given the number of states, the index of each, which does not tell the seat, and their masks.
    ///
    /// # Errors
    /// As [`Task::num_states`].
    pub fn on_indices(
        rules: Rules,
        format: Format,
        function: impl Fn(usize, Vec<i64>, Vec<i8>) -> Result<Answers> + Send + Sync + 'static,
    ) -> Result<Self> {
        let agent = Self::new(rules, format, AgentFn::OfIndices(Box::new(function)))?;
        agent.task.num_states().map(|_| agent)
    }

    fn new(rules: Rules, format: Format, function: AgentFn) -> Result<Self> {
        // A single player's rounds are separate turns.
        let task = Task::new(rules, if format.players() == 1 { Format::SOLO } else { format }, 0, None)?;
        Ok(Self { task, format, function, name: "agent".to_owned(), objective: None })
    }

    /// The same agent, under the [name](Strategy::name) that simulations are to call it.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// The same agent, with the [objective](Strategy::objective) that evaluations are to judge it by.
    #[must_use]
    pub fn judged_by(self, objective: Objective) -> Self {
        Self { objective: Some(objective), ..self }
    }

    /// As [`rl::evaluate`](super::evaluate).
    pub fn grade(&self, task: &Task, opponent: Option<Arc<dyn Strategy>>, work: &mut Work<'_>) -> Result<Grade> {
        self.check(&task.start)?;
        grade_by(task, opponent, &mut |states| self.ask(task, &task.start, states), work)
    }

    fn check(&self, position: &Position) -> Result<()> {
        position.check_made_for("agent", self.task.rules(), Some(self.format))
    }

    /// Calls the function about each of some `states` of games from `start`, which are in the numbers of `task`.
    fn ask(&self, task: &Task, start: &Position, states: &[&State]) -> Result<Vec<Policy>> {
        let (instructions, mut masks) = (Instructions::new(), memory::zeroed(states.len() * task.num_actions())?);
        let menus: Vec<_> = states.iter().map(|state| state.menu(&task.model)).collect();
        task.write_masks(instructions, states, &menus, &mut masks);
        let answers = match &self.function {
            AgentFn::OfVectors(function) => {
                let mut vectors = memory::zeroed(states.len() * task.observation_size())?;
                task.write_vectors(instructions, states, None, &mut vectors);
                function(states.len(), vectors, masks)
            }
            AgentFn::OfIndices(function) => {
                let index_of = |state: &&State| task.index_of(&task.observe(state.turn.player, state));
                function(states.len(), states.iter().map(index_of).collect(), masks)
            }
        };
        task.policies(start, states, answers?)
    }
}

impl Batched for AgentStrategy {
    #[expect(private_interfaces, reason = "the trait is sealed")]
    fn answer(&self, model: &Arc<Model>, start: &Position, states: &[&State]) -> Result<Vec<Policy>> {
        self.check(start)?;
        // The caller's model may have a table of legal actions.
        self.ask(&Task { model: Arc::clone(model), ..self.task.clone() }, start, states)
    }
}

impl BuiltIn for AgentStrategy {
    fn batched(&self) -> Option<&dyn Batched> {
        Some(self)
    }
}

impl Strategy for AgentStrategy {
    fn policy(&self, position: &Position) -> Result<Policy> {
        self.check(position)?;
        match position.only_action()? {
            Some(only) => Ok(only.into()),
            None => Ok(self.ask(&self.task, position, &[&State::of(&self.task.model, position)])?.remove(0)),
        }
    }

    fn name(&self) -> String {
        self.name.clone()
    }

    fn objective(&self) -> Option<&Objective> {
        self.objective.as_ref()
    }

    fn sight(&self) -> Sight {
        Sight::of_agent(self.format)
    }

    fn built_in(&self, _: Sealed) -> Option<&dyn BuiltIn> {
        Some(self)
    }
}

impl fmt::Debug for AgentStrategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut agent = f.debug_struct("AgentStrategy");
        agent.field("rules", self.task.rules()).field("format", &self.format).finish_non_exhaustive()
    }
}

//! A function of observations and masks, as a strategy.

use std::fmt;
use std::sync::Arc;

use super::answer_table::{AnswerTable, Exam};
use super::answers::Answers;
use super::bits::{self, Source};
use super::grade::{Grade, grade_by};
use super::task::Task;
use crate::batched::{Batched, Coverage, InBatches, Question, Replies};
use crate::error::Result;
use crate::flow::{Flow, Seats, for_each_flow};
use crate::format::Format;
use crate::graph::{Graph, Menus, with_menus};
use crate::memory;
use crate::position::Position;
use crate::rules::Rules;
use crate::strategy::{Policy, Sealed, Sight, Strategy};
use crate::work::{Instructions, Work};

type Function<T> = Box<dyn Fn(usize, Vec<T>, Vec<i8>) -> Result<Answers> + Send + Sync>;

/// A function from a batch of observations and their masks to [`Answers`], as a strategy for any seat.
///
/// It sees what the mover's [`Task`] shows. It is called on the calling thread, for many states at once, and only where
/// there is a choice. Exact analysis asks it once about each state that play can lead to.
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
        Ok(Self { task, format, function, name: "agent".to_owned() })
    }

    /// The same agent, under the [name](Strategy::name) that simulations are to call it.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// As [`rl::evaluate`](super::evaluate).
    pub fn grade(&self, task: &Task, opponent: Option<Arc<dyn Strategy>>, work: &mut Work<'_>) -> Result<Grade> {
        self.check(&task.start)?;
        grade_by(task, opponent, &mut |graph, questions| self.answer(graph, &task.start, questions), work)
    }

    fn check(&self, position: &Position) -> Result<()> {
        position.check_made_for("agent", self.task.rules(), Some(self.format))
    }

    fn call(&self, graph: &Graph, questions: &[Question]) -> Result<Answers> {
        let (task, flow, instructions) = (&self.task, self.task.format().flow(), Instructions::new());
        let mut masks = memory::zeroed(questions.len() * task.num_actions())?;
        with_menus!(graph, menus => bits::write(instructions, Masks { menus, questions }, task.num_actions(), &mut masks));
        match &self.function {
            AgentFn::OfVectors(function) => {
                let mut vectors = memory::zeroed(questions.len() * task.observation_size())?;
                task.write_vectors(instructions, &mut vectors, |first, packed| {
                    for_each_flow!(flow => {
                        task.layout.pack(flow, &task.patterns, packed, #[inline(always)] |at| task.view_of(flow, &questions[first + at]))
                    })
                });
                function(questions.len(), vectors, masks)
            }
            AgentFn::OfIndices(function) => function(
                questions.len(),
                questions.iter().map(|it| task.index_of(&task.view_of(flow, it))).collect(),
                masks,
            ),
        }
    }
}

#[derive(Clone, Copy)]
struct Masks<'a, M> {
    menus: M,
    questions: &'a [Question],
}

impl<M: Menus> Source for Masks<'_, M> {
    #[inline(always)]
    fn bits<'a>(&'a self, row: usize, scratch: &'a mut [u32]) -> &'a [u32] {
        let Question { open, stage, .. } = self.questions[row];
        self.menus.bits(self.menus.menu(open as usize, stage), scratch)
    }
}

impl Batched for AgentStrategy {
    fn answer(&self, graph: &Graph, start: &Position, questions: &[Question]) -> Result<Replies> {
        self.check(start)?;
        self.task.replies(graph, questions, self.call(graph, questions)?, &|it| it.position(graph, *start))
    }

    fn tabulate(
        &self,
        start: &Position,
        seats: Seats,
        coverage: Coverage,
        work: &mut Work<'_>,
    ) -> Result<Arc<dyn Strategy>> {
        self.check(start)?;
        let (exam, ask) = (Exam { seats, coverage, has_forced_moves: false }, &mut |graph: &_, questions: &_| {
            self.answer(graph, start, questions)
        });
        Ok(Arc::new(AnswerTable::new(&self.task, exam, ask, work)?))
    }
}

impl Strategy for AgentStrategy {
    fn policy(&self, position: &Position) -> Result<Policy> {
        self.check(position)?;
        if let Some(only) = position.only_action()? {
            return Ok(only.into());
        }
        let graph = &self.task.graph;
        match self.answer(graph, position, &[Question::at(graph, position)])? {
            Replies::Sure(numbers) => Ok(graph.action(numbers[0] as usize).expect("pass is not legal").into()),
            Replies::Mixed(mut policies) => Ok(policies.remove(0)),
        }
    }

    fn name(&self) -> String {
        self.name.clone()
    }

    fn sight(&self) -> Sight {
        self.task.sight()
    }

    fn in_batches(&self, _: Sealed) -> Option<InBatches<'_>> {
        Some(InBatches(self))
    }
}

impl fmt::Debug for AgentStrategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut agent = f.debug_struct("AgentStrategy");
        agent.field("rules", self.task.rules()).field("format", &self.format).finish_non_exhaustive()
    }
}

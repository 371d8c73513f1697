//! An agent's answers as a table, which exact analysis follows as fast as it does a bot.

use std::collections::HashMap;

use super::reach::{MoveCounts, Reach, Situation};
use super::task::Task;
use super::view::Rivals;
use crate::batched::{Coverage, Question, Replies};
use crate::error::Result;
use crate::flow::Seats;
use crate::graph::{Graph, Menus, Stage, with_menus};
use crate::plan::Method;
use crate::policies::{Policies, PolicyId};
use crate::position::Position;
use crate::strategy::{BuiltIn, Policy, Sealed, Sight, Strategy};
use crate::work::Work;

const BATCH: usize = 4096;
/// The part of the progress that goes to finding the boxes that play leads to.
const PART_REACHING: f64 = 0.05;

pub(super) type Ask<'a> = dyn FnMut(&Graph, &[Question]) -> Result<Replies> + 'a;

/// What an agent is asked about.
pub(super) struct Exam {
    pub seats: Seats,
    pub coverage: Coverage,
    /// Whether that takes in the rolls with a single answer.
    pub has_forced_moves: bool,
}

/// Outside its coverage it has no actions. No value inside depends on that, since play never leaves the coverage.
pub(super) struct AnswerTable {
    task: Task,
    reach: Reach,
    /// By what the mover sees of each situation, in any seat.
    turns: HashMap<(u8, Rivals), TurnEntry>,
    policies: Policies,
    /// How many states the agent was asked about.
    pub states: u64,
}

struct TurnEntry {
    /// Its number in `policies`, or [`UNASKED`].
    number: usize,
    moves: MoveCounts,
}

/// The turn that stands for all of which nothing was asked.
const UNASKED: usize = 0;

impl AnswerTable {
    pub fn new(task: &Task, exam: Exam, ask: &mut Ask<'_>, work: &mut Work<'_>) -> Result<Self> {
        let reach = work.stage(0.0, PART_REACHING, |work| Reach::new(&task.graph, exam.coverage, work))?;
        let (mut asked, mut turns) = (Vec::new(), HashMap::new());
        for situation in
            work.stage(PART_REACHING, PART_REACHING, |work| reach.situations(&task.graph, &task.start, work))?
        {
            let is_asked = exam.seats.contains(situation.position.player());
            let number = if is_asked { asked.len() + 1 } else { UNASKED };
            turns.insert(key(task, &situation.position), TurnEntry { number, moves: situation.moves });
            asked.extend(is_asked.then_some(situation));
        }
        let dense = task.graph.tabulated(asked.len() as f64 * task.graph.odds().positions_in_a_turn())?;
        let mut filler = Filler::new(task, dense.as_ref().unwrap_or(&task.graph), asked.len() + 1, ask)?;
        work.stage(PART_REACHING, 1.0, |work| filler.fill(&reach, &asked, exam.has_forced_moves, work))?;
        Ok(Self { task: task.clone(), reach, turns, policies: filler.policies, states: filler.states })
    }

    fn turn_number(&self, situation: &Position) -> usize {
        self.turns.get(&key(&self.task, situation)).map_or(UNASKED, |it| it.number)
    }
}

fn key(task: &Task, position: &Position) -> (u8, Rivals) {
    let view = task.view_of(task.format().flow(), &Question::at(&task.graph, position));
    (view.seat, view.rivals)
}

/// Collects questions, and enters the replies.
struct Filler<'a, 'ask> {
    graph: &'a Graph,
    ask: &'a mut Ask<'ask>,
    policies: Policies,
    /// By action: the policy that always takes it.
    always: Vec<PolicyId>,
    /// By outcome: the last of those that an agent cannot tell from it. There are two at most, for one die and for all.
    twins: Vec<usize>,
    task: &'a Task,
    questions: Vec<Question>,
    /// The number of each question's turn.
    turns: Vec<usize>,
    states: u64,
}

impl<'a, 'ask> Filler<'a, 'ask> {
    fn new(task: &'a Task, graph: &'a Graph, turns: usize, ask: &'a mut Ask<'ask>) -> Result<Self> {
        let (mut policies, outcomes) = (Policies::new(graph.odds(), graph.len(), turns)?, 0..graph.odds().all().len());
        let actions = (0..graph.action_count()).filter_map(|number| graph.action(number));
        let always = actions.map(|action| policies.add(graph.rules(), &[(action, 1.0)])).collect::<Result<_>>()?;
        let moment = |outcome| task.moments.number(Stage::rolled(outcome));
        let twin = |outcome| outcomes.clone().rfind(|&it| moment(it) == moment(outcome)).unwrap_or(outcome);
        let twins = outcomes.clone().map(twin).collect();
        Ok(Self { graph, ask, policies, always, twins, task, questions: Vec::new(), turns: Vec::new(), states: 0 })
    }

    fn fill(&mut self, reach: &Reach, asked: &[Situation], has_forced_moves: bool, work: &mut Work<'_>) -> Result<()> {
        let (task, graph) = (self.task, self.graph);
        for (done, situation) in asked.iter().enumerate() {
            let (turn, first) = (done + 1, Question::at(graph, &situation.position));
            for open in reach.boxes(situation.moves) {
                for stage in task.stages(graph, open) {
                    match only_action(graph, open, stage).filter(|_| !has_forced_moves) {
                        Some(only) => self.enter(turn, open, stage, self.always[only]),
                        None => {
                            self.questions.push(Question { open: open as u32, stage, ..first });
                            self.turns.push(turn);
                        }
                    }
                    if self.questions.len() == BATCH {
                        self.ask()?;
                        work.report((turn as f64 - open as f64 / graph.len() as f64) / asked.len() as f64)?;
                    }
                }
            }
        }
        if !self.questions.is_empty() {
            self.ask()?;
        }
        work.report(1.0)
    }

    fn ask(&mut self) -> Result<()> {
        let replies = (self.ask)(self.graph, &self.questions)?;
        let agrees = match (&replies, (self.ask)(self.graph, &self.questions)?) {
            (Replies::Sure(first), Replies::Sure(second)) => *first == second,
            (Replies::Mixed(first), Replies::Mixed(second)) => {
                first.iter().zip(&second).all(|(one, other)| one.agrees_with(other))
            }
            _ => false,
        };
        if !agrees {
            return Err(
                crate::steady::unsteady().within(crate::ErrorCode::StrategyFailed, format_args!("the agent failed"))
            );
        }
        for at in 0..self.questions.len() {
            let policy = match &replies {
                Replies::Sure(numbers) => self.always[numbers[at] as usize],
                Replies::Mixed(policies) => self.policies.add(self.graph.rules(), policies[at].actions())?,
            };
            self.enter(self.turns[at], self.questions[at].open as usize, self.questions[at].stage, policy);
        }
        self.states += self.questions.len() as u64;
        self.questions.clear();
        self.turns.clear();
        Ok(())
    }

    #[inline]
    fn enter(&mut self, turn: usize, open: usize, stage: Stage, policy: PolicyId) {
        self.policies.set(turn, open, stage.outcome(), policy);
        self.policies.set(turn, open, stage.outcome().map(|outcome| self.twins[outcome]), policy);
    }
}

#[inline]
fn only_action(graph: &Graph, open: usize, stage: Stage) -> Option<usize> {
    with_menus!(graph, menus => {
        let menu = menus.menu(open, stage);
        (menus.count(menu) == 1).then(|| menus.pick(menu, |_| 0))
    })
}

impl Strategy for AnswerTable {
    fn policy(&self, position: &Position) -> Result<Policy> {
        if let Some(only) = position.only_action()? {
            return Ok(only.into());
        }
        let Question { open, stage, .. } = Question::at(&self.task.graph, position);
        Ok(Policy::listed(self.policies.get(self.turn_number(position), open as usize, stage.outcome())))
    }

    fn name(&self) -> String {
        "agent".to_owned()
    }

    fn sight(&self) -> Sight {
        self.task.sight()
    }

    fn is_callback(&self) -> bool {
        false
    }

    fn built_in(&self, _: Sealed) -> Option<&dyn BuiltIn> {
        Some(self)
    }
}

impl BuiltIn for AnswerTable {
    fn method(&self, situation: &Position) -> Result<Method<'_>> {
        Ok(Method::Listed(&self.policies, self.turn_number(situation)))
    }

    fn covers(&self, position: &Position) -> bool {
        let leads_here = |it: &TurnEntry| self.reach.leads_to(self.task.graph.number(position.open()), it.moves);
        position.is_over() || self.turns.get(&key(&self.task, position)).is_some_and(leads_here)
    }
}

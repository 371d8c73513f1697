//! A hint with its reasons, as figures and in a sentence.

use rustc_hash::FxHashMap;

use super::advisor::Advisor;
use super::severity::Severity;
use crate::base::error::Result;
use crate::base::{memory, watch};
use crate::game::action::Action;
use crate::game::position::Position;
use crate::game::rules::Rules;
use crate::model::{ANY_DICE, SHUT};
use crate::policy::choice::Choice;
use crate::policy::plan::Plan;

/// A choice of a hint, and what follows from it if the mover plays the rest of its turn as advised. In a duel, that is
/// with the rivals' boxes as they stand.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Advice {
    /// What to do.
    pub action: Action,
    /// The mover's share afterwards or, for a single player, the expected score.
    pub value: f64,
    /// How much worse that is than the best choice.
    pub loss: f64,
    /// Whether it is the best choice, or ties with it.
    pub best: bool,
    /// How bad that loss is.
    pub severity: Severity,
    /// The chance that the mover's next roll has no answer.
    pub block_probability: f64,
    /// The chance that this turn shuts the box.
    pub shut_probability: f64,
    /// The mean score of this turn.
    pub expected_score: f64,
    /// Why the first choice is better than this one or, for the first, than the next. The wording may change.
    pub sentence: String,
}

/// How a turn goes from before a roll.
#[derive(Clone, Copy, Default)]
struct Sequel {
    block: f64,
    shut: f64,
    score: f64,
}

impl Advisor {
    /// The choices of the [`hint`](Self::hint), each with the figures that tell why it is good or bad.
    ///
    /// # Errors
    /// As `hint`.
    pub fn explain(&self, position: &Position) -> Result<Vec<Advice>> {
        let choices = self.hint(position)?;
        if choices.is_empty() {
            return Ok(Vec::new());
        }
        let (is_match, open) = (self.format().players() > 1, self.model.number(position.open()));
        let mut sequels = Sequels { plan: Plan::new(&self.model, self, *position)?, known: FxHashMap::default() };
        let advise = |Choice { action, value, loss, best }| {
            let Sequel { block, shut, score } = match action {
                Action::Roll(dice) => sequels.after_roll(open, dice),
                Action::Shut(tiles) => sequels.of_box(open - self.model.number(tiles)),
            }?;
            let severity = if is_match { Severity::in_match(loss) } else { Severity::in_turn(loss, &self.hard) };
            Ok(Advice {
                action,
                value,
                loss,
                best,
                severity,
                block_probability: block.min(1.0),
                shut_probability: shut.min(1.0),
                expected_score: score,
                sentence: String::new(),
            })
        };
        let mut advice = choices.into_iter().map(advise).collect::<Result<Vec<_>>>()?;
        for place in 0..advice.len() {
            // The first choice is held against the second, and every other against the first.
            let other = if place == 0 { advice.get(1) } else { advice.get(place) };
            advice[place].sentence = sentence(self.rules(), is_match, &advice[0], other);
        }
        Ok(advice)
    }
}

/// Follows a plan from any box, and each box once.
struct Sequels<'a> {
    plan: Plan<'a>,
    known: FxHashMap<usize, Sequel>,
}

impl Sequels<'_> {
    fn of_box(&mut self, open: usize) -> Result<Sequel> {
        if open == SHUT {
            return Ok(Sequel { shut: 1.0, ..Sequel::default() });
        }
        if let Some(&known) = self.known.get(&open) {
            return Ok(known);
        }
        watch::check()?;
        // An advisor never draws, so it has one answer.
        let mut dice = ANY_DICE;
        self.plan.dice(open, |chosen, _| dice = chosen)?;
        let sequel = self.after_roll(open, dice)?;
        self.known
            .try_reserve(1)
            .map_err(|_| memory::lack_of(size_of::<Sequel>() as u64 * 4 * self.known.len() as u64))?;
        self.known.insert(open, sequel);
        Ok(sequel)
    }

    fn after_roll(&mut self, open: usize, dice: u8) -> Result<Sequel> {
        let (model, mut sum) = (self.plan.model, Sequel::default());
        for (outcome, roll) in model.odds().range(dice).zip(model.odds().of(dice)) {
            let (mut next, ways) = (open, f64::from(roll.ways));
            self.plan.moves(open, outcome, |chosen, _| next = chosen)?;
            let then = if next == open {
                Sequel { score: model.score(open) as f64, ..Sequel::default() }
            } else {
                self.of_box(next)?
            };
            sum.block += ways * f64::from(next == open);
            sum.shut += ways * then.shut;
            sum.score += ways * then.score;
        }
        let cells = f64::from(model.odds().cells(dice));
        Ok(Sequel { block: sum.block / cells, shut: sum.shut / cells, score: sum.score / cells })
    }
}

/// Compares the `first` choice with an `other`, if there is one. A reason is given only where the figures show it.
fn sentence(rules: &Rules, is_match: bool, first: &Advice, other: Option<&Advice>) -> String {
    let Some(other) = other else { return format!("The only choice is to {}.", rules.describe_action(first.action)) };
    let (better, worse) = (rules.describe_action(first.action), rules.describe_action(other.action));
    let percent = |chance: f64| format!("{:.1}%", 100.0 * chance);
    let points = |score: f64| format!("{score:.2}");
    let edge = |is_better: bool, words: &str, [own, others]: [String; 2]| {
        (is_better && own != others).then(|| format!("{words} ({own} against {others})"))
    };
    let [blocks, shuts, scores] = [
        edge(
            first.block_probability < other.block_probability,
            "the next roll blocks less often",
            [first, other].map(|it| percent(it.block_probability)),
        ),
        edge(
            first.shut_probability > other.shut_probability,
            "the box is shut more often",
            [first, other].map(|it| percent(it.shut_probability)),
        ),
        edge(
            first.expected_score < other.expected_score,
            "the expected score is lower",
            [first, other].map(|it| points(it.expected_score)),
        ),
    ];
    if other.best {
        let measure = if is_match { "chance to win" } else { "expected score" };
        let why_first = scores.map_or_else(String::new, |scores| format!(", but with the first {scores}"));
        return format!("To {better} and to {worse} give the same {measure}{why_first}.");
    }
    let (gain, reason) = match is_match {
        true => {
            let wins = edge(true, "the chance to win is higher", [first, other].map(|it| percent(it.value)));
            let reason = scores
                .or(shuts)
                .or(blocks)
                .unwrap_or_else(|| "the scores that it leads to suit the standings better".to_owned());
            (wins.unwrap_or_else(|| "the chance to win is a little higher".to_owned()), Some(reason))
        }
        false => (scores.unwrap_or_else(|| "the expected score is a little lower".to_owned()), blocks.or(shuts)),
    };
    format!(
        "It is better to {better} than to {worse}: {gain}{}.",
        reason.map_or_else(String::new, |it| format!(", and {it}"))
    )
}

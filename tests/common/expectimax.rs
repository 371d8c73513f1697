//! Plain recursion over positions, and strategies to try it with.

use std::collections::{BTreeMap, HashMap};
use std::ops::ControlFlow;

use shutthebox::{Action, Bot, Format, FormatKind, Level, Policy, Position, Result, Rules, Sight, Strategy};

use super::random::Random;

pub const LEVELS: [Level; 5] = [Level::Easy, Level::Greedy, Level::Medium, Level::Hard, Level::Perfect];

pub fn bot(level: Level, rules: Rules, format: Format) -> Bot {
    Bot::new(level, rules, format).unwrap()
}

/// A progress callback for work that must be refused before it starts.
pub fn never_starts(done: f64) -> ControlFlow<()> {
    panic!("the work started and got to {done}")
}

/// Every position that `action` can lead to, with its probability.
pub fn successors(position: &Position, action: Action) -> Vec<(Position, f64)> {
    match action {
        Action::Shut(tiles) => vec![(position.shut(tiles).unwrap(), 1.0)],
        Action::Roll(dice) => {
            let outcomes = position.rules().rolls(dice).unwrap();
            outcomes.iter().map(|outcome| (position.roll(outcome.faces).unwrap(), outcome.probability)).collect()
        }
        other => panic!("unexpected {other:?}"),
    }
}

/// The equity of seat 0. A seat without a strategy plays as well as it can.
pub struct Expectimax<'a> {
    seats: [Option<&'a dyn Strategy>; 2],
    draw_worth: f64,
    known: HashMap<Position, f64>,
}

impl<'a> Expectimax<'a> {
    pub fn new(seats: [Option<&'a dyn Strategy>; 2], draw_worth: f64) -> Self {
        Self { seats, draw_worth, known: HashMap::new() }
    }

    pub fn value(&mut self, position: &Position) -> f64 {
        if position.is_over() {
            return match position.winners()[..] {
                [0] => 1.0,
                [1] => 0.0,
                _ => self.draw_worth,
            };
        }
        if let Some(&value) = self.known.get(position) {
            return value;
        }
        let value = match self.seats[usize::from(position.player())] {
            Some(strategy) => {
                let policy = strategy.policy(position).unwrap();
                policy.actions().iter().map(|&(action, share)| share * self.after(position, action)).sum()
            }
            None => {
                let values = position.actions().into_iter().map(|action| self.after(position, action));
                values.reduce(if position.player() == 0 { f64::max } else { f64::min }).unwrap()
            }
        };
        self.known.insert(*position, value);
        value
    }

    pub fn after(&mut self, position: &Position, action: Action) -> f64 {
        successors(position, action).iter().map(|(next, probability)| probability * self.value(next)).sum()
    }
}

type Scores = BTreeMap<u64, f64>;

/// The probability of each final score of a solo game.
pub fn final_scores(strategy: &dyn Strategy, position: &Position, known: &mut HashMap<Position, Scores>) -> Scores {
    if position.is_over() {
        return BTreeMap::from([(position.scores()[0], 1.0)]);
    }
    if let Some(scores) = known.get(position) {
        return scores.clone();
    }
    let mut scores = Scores::new();
    for &(action, share) in strategy.policy(position).unwrap().actions() {
        for (next, probability) in successors(position, action) {
            for (score, from_there) in final_scores(strategy, &next, known) {
                *scores.entry(score).or_default() += share * probability * from_there;
            }
        }
    }
    known.insert(*position, scores.clone());
    scores
}

/// An arbitrary strategy that depends on everything that its sight allows.
#[derive(Clone, Copy, Debug)]
pub struct Quirky {
    pub sight: Sight,
    pub mixed: bool,
}

impl Quirky {
    pub fn all() -> Vec<Self> {
        let sights = [Sight::OwnBox, Sight::Standing, Sight::Everything];
        sights.into_iter().flat_map(|sight| [false, true].map(|mixed| Self { sight, mixed })).collect()
    }

    fn seen(self, position: &Position) -> Vec<u64> {
        let mut seen = vec![position.open().sum().into(), position.faces().map_or(0, |faces| faces.total().into())];
        if self.sight > Sight::OwnBox && position.format().players() == 2 {
            let (scores, other) = (position.scores(), usize::from(1 - position.player()));
            let other_box = position.rules().index(position.boxes()[other]).unwrap() as u64;
            seen.extend([position.round().into(), scores[0].wrapping_sub(scores[1])]);
            if self.sight == Sight::Everything {
                seen.extend([scores[0], other_box]);
            } else if position.format().kind() == FormatKind::Duel && !position.finished()[other] {
                seen.push(other_box);
            }
        }
        seen
    }
}

impl Strategy for Quirky {
    fn policy(&self, position: &Position) -> Result<Policy> {
        let mut random = Random(self.seen(position).iter().fold(0, |hash, seen| Random(hash ^ seen).word()));
        let [first, second] = [(); 2].map(|()| random.pick(&position.actions()));
        if self.mixed { Policy::mixed([(first, 0.25), (second, 0.75)]) } else { Ok(first.into()) }
    }

    fn sight(&self) -> Sight {
        self.sight
    }
}

/// A match that plain recursion can solve, with 1 to 5 tiles.
pub fn tiny_match(random: &mut Random) -> (Rules, Format) {
    let count = random.pick(&[0, 0, 1, 2, 2, 3]);
    let format = if count == 0 { Format::DUEL } else { Format::rounds(count, 2, random.one_in(2)).unwrap() };
    let mut naive = random.rules(1..=[5, 5, 4, 3][count as usize]);
    if naive.scoring == "digits" && count > 1 {
        naive.tiles.truncate(5 - count as usize);
    }
    // Small dice, so that small boxes are not blocked at once.
    (naive.dice, naive.sides) = (random.within(1..=2), random.within(2..=6));
    naive.losing_totals.retain(|&total| total <= naive.dice * naive.sides);
    (naive.build(), format)
}

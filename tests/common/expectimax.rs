//! Plain recursion over the states of the naive game, and strategies to try it with.

use std::collections::{BTreeMap, HashMap};
use std::ops::ControlFlow;

use shutthebox::{Action, Bot, Format, FormatKind, Level, Policy, Position, Result, Rules, Sight, Strategy};

use super::naive_game::{NaiveFormat, NaiveGame, State};
use super::random::Random;

pub const LEVELS: [Level; 5] = [Level::Easy, Level::Greedy, Level::Medium, Level::Hard, Level::Perfect];

pub fn bot(level: Level, rules: Rules, format: Format) -> Bot {
    Bot::new(level, rules, format).unwrap()
}

/// A progress callback for work that must be refused before it starts.
pub fn never_starts(done: f64) -> ControlFlow<()> {
    panic!("the work started and got to {done}")
}

/// A naive game, with its odds worked out once.
struct Tree<'a> {
    game: &'a NaiveGame,
    outcomes: BTreeMap<u8, Vec<(Vec<u8>, u32)>>,
}

impl<'a> Tree<'a> {
    fn new(game: &'a NaiveGame) -> Self {
        Self { game, outcomes: [1, game.rules.dice].map(|dice| (dice, game.rules.outcomes(dice))).into() }
    }

    /// Every state that `action` can lead to, with its probability.
    fn successors(&self, state: &State, action: Action) -> Vec<(State, f64)> {
        match action {
            Action::Shut(tiles) => vec![(self.game.after_move(state, &tiles.iter().collect::<Vec<_>>()), 1.0)],
            Action::Roll(dice) => {
                let rolls = f64::from(self.game.rules.sides).powi(dice.into());
                let outcomes = self.outcomes[&dice].iter();
                outcomes.map(|(roll, ways)| (self.game.after_roll(state, roll), f64::from(*ways) / rolls)).collect()
            }
            other => panic!("unexpected {other:?}"),
        }
    }
}

/// The chances that seat 0 wins and that it draws.
#[derive(Clone, Copy, Debug, Default)]
pub struct Chances {
    pub win: f64,
    pub draw: f64,
}

impl Chances {
    pub fn equity(self) -> f64 {
        self.win + self.draw / 2.0
    }

    fn mean(weighted: impl Iterator<Item = (Self, f64)>) -> Self {
        weighted.fold(Self::default(), |sum, (chances, weight)| Self {
            win: sum.win + weight * chances.win,
            draw: sum.draw + weight * chances.draw,
        })
    }
}

/// How a match of two ends. A seat without a strategy plays for the best equity.
pub struct Expectimax<'a> {
    tree: Tree<'a>,
    seats: [Option<&'a dyn Strategy>; 2],
    known: HashMap<State, Chances>,
}

impl<'a> Expectimax<'a> {
    pub fn new(game: &'a NaiveGame, seats: [Option<&'a dyn Strategy>; 2]) -> Self {
        Self { tree: Tree::new(game), seats, known: HashMap::new() }
    }

    pub fn at(&mut self, state: &State) -> Chances {
        if state.is_over() {
            return Chances { win: f64::from(state.winners == [0]), draw: f64::from(state.winners == [0, 1]) };
        }
        if let Some(&chances) = self.known.get(state) {
            return chances;
        }
        let game = self.tree.game;
        let chances = match self.seats[state.mover] {
            Some(strategy) => {
                let policy = strategy.policy(&game.position(state)).unwrap();
                Chances::mean(policy.actions().iter().map(|&(action, share)| (self.after(state, action), share)))
            }
            None => {
                let choices = game.actions(state).into_iter().map(|action| self.after(state, action));
                let by_equity = |a: &Chances, b: &Chances| a.equity().total_cmp(&b.equity());
                if state.mover == 0 { choices.max_by(by_equity) } else { choices.min_by(by_equity) }.unwrap()
            }
        };
        self.known.insert(state.clone(), chances);
        chances
    }

    pub fn after(&mut self, state: &State, action: Action) -> Chances {
        let successors = self.tree.successors(state, action);
        Chances::mean(successors.iter().map(|(next, probability)| (self.at(next), *probability)))
    }
}

type Scores = BTreeMap<u64, f64>;

/// The probability of each final score of a solo game.
pub fn final_scores(game: &NaiveGame, strategy: &dyn Strategy) -> Scores {
    scores_from(&game.start(), &Tree::new(game), strategy, &mut HashMap::new())
}

fn scores_from(state: &State, tree: &Tree<'_>, strategy: &dyn Strategy, known: &mut HashMap<State, Scores>) -> Scores {
    if state.is_over() {
        return BTreeMap::from([(state.seats[0].total, 1.0)]);
    }
    if let Some(scores) = known.get(state) {
        return scores.clone();
    }
    let mut scores = Scores::new();
    for &(action, share) in strategy.policy(&tree.game.position(state)).unwrap().actions() {
        for (next, probability) in tree.successors(state, action) {
            for (score, from_there) in scores_from(&next, tree, strategy, known) {
                *scores.entry(score).or_default() += share * probability * from_there;
            }
        }
    }
    known.insert(state.clone(), scores.clone());
    scores
}

/// What happens in a solo game, with each box by its index.
pub struct Walk {
    /// The chance to get to each box.
    pub reach: Vec<f64>,
    /// The chance to end with each box.
    pub ends: Vec<f64>,
    pub rolls: f64,
}

/// Goes down every path of a solo game, one by one.
pub fn walk(game: &NaiveGame, strategy: &dyn Strategy) -> Walk {
    let zeros = vec![0.0; game.built.0.box_count()];
    let (tree, mut walk) = (Tree::new(game), Walk { reach: zeros.clone(), ends: zeros, rolls: 0.0 });
    let index = |state: &State| game.built.0.index(game.position(state).open()).unwrap();
    walk.reach[index(&game.start())] = 1.0;
    let mut paths = vec![(game.start(), 1.0)];
    while let Some((state, chance)) = paths.pop() {
        if state.is_over() {
            walk.ends[index(&state)] += chance;
            continue;
        }
        for &(action, share) in strategy.policy(&game.position(&state)).unwrap().actions() {
            for (next, probability) in tree.successors(&state, action) {
                let chance = chance * share * probability;
                *if let Action::Roll(_) = action { &mut walk.rolls } else { &mut walk.reach[index(&next)] } += chance;
                paths.push((next, chance));
            }
        }
    }
    walk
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
pub fn tiny_match(random: &mut Random) -> NaiveGame {
    let count = random.pick(&[0, 0, 1, 2, 2, 3]);
    let format = if count == 0 {
        NaiveFormat::Duel
    } else {
        NaiveFormat::Rounds { count, players: 2, shut_wins: random.one_in(2) }
    };
    let mut rules = random.tiny_rules([5, 5, 4, 3][count as usize]);
    if rules.scoring == "digits" && count > 1 {
        rules.tiles.truncate(5 - count as usize);
    }
    NaiveGame::new(rules, format)
}

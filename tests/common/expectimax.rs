//! Plain recursion over the states of the naive game, and strategies to try it with.

use std::collections::{BTreeMap, HashMap};
use std::ops::ControlFlow;

use serde_json::json;
use shutthebox::{Action, Bot, Estimate, Format, FormatKind, Level, Policy, Position, Result, Rules, Sight, Strategy};

use super::naive::NaiveRules;
use super::naive_game::{NaiveFormat, NaiveGame, State};
use super::random::Random;

pub const LEVELS: [Level; 5] = [Level::Easy, Level::Greedy, Level::Medium, Level::Hard, Level::Perfect];

pub fn bot(level: Level, rules: Rules, format: Format) -> Bot {
    Bot::new(level, rules, format).unwrap()
}

/// Any bot that plays this game. `perfect` is left out where it would take long to solve.
pub fn any_bot(rules: Rules, format: Format, random: &mut Random) -> Bot {
    let is_quick = Estimate::of_match_solver(&rules, format).is_ok_and(|cost| cost.seconds < 0.02);
    bot(if is_quick && random.one_in(3) { Level::Perfect } else { random.pick(&LEVELS[..4]) }, rules, format)
}

/// A progress callback for work that must be refused before it starts.
pub fn never_starts(done: f64) -> ControlFlow<()> {
    panic!("the work started and got to {done}")
}

/// A naive game, with its odds worked out once.
struct Tree<'a> {
    game: &'a NaiveGame,
    outcomes: BTreeMap<u8, Vec<(Vec<u8>, f64)>>,
}

impl<'a> Tree<'a> {
    fn new(game: &'a NaiveGame) -> Self {
        Self { game, outcomes: [1, game.rules.dice].map(|dice| (dice, game.rules.chances(dice))).into() }
    }

    /// Every state that `action` can lead to, with its probability.
    fn successors(&self, state: &State, action: Action) -> Vec<(State, f64)> {
        match action {
            Action::Shut(tiles) => vec![(self.game.after_move(state, &tiles.iter().collect::<Vec<_>>()), 1.0)],
            Action::Roll(dice) => {
                self.outcomes[&dice].iter().map(|(roll, chance)| (self.game.after_roll(state, roll), *chance)).collect()
            }
            other => panic!("unexpected {other:?}"),
        }
    }
}

/// The chances that seat 0 wins alone and with others, and each seat's share.
#[derive(Clone, Copy, Debug, Default)]
pub struct Chances {
    pub win: f64,
    pub draw: f64,
    pub shares: [f64; 8],
}

impl Chances {
    fn of_winners(winners: &[u8]) -> Self {
        let shares = std::array::from_fn(|seat| f64::from(winners.contains(&(seat as u8))) / winners.len() as f64);
        Self { win: f64::from(winners == [0]), draw: f64::from(winners.len() > 1 && winners[0] == 0), shares }
    }

    fn mean(weighted: impl Iterator<Item = (Self, f64)>) -> Self {
        weighted.fold(Self::default(), |sum, (chances, weight)| Self {
            win: sum.win + weight * chances.win,
            draw: sum.draw + weight * chances.draw,
            shares: std::array::from_fn(|seat| sum.shares[seat] + weight * chances.shares[seat]),
        })
    }
}

/// A game with no count can go on for ever, so recursion stops after so many turns and counts the rest as nobody's
/// win. That the shares still add up to 1 shows that the rest is below rounding.
const MOST_TURNS_FOLLOWED: usize = 64;

/// How a match ends. A seat without a strategy plays for its own share, and takes the first of equal choices.
pub struct Expectimax<'a> {
    tree: Tree<'a>,
    seats: Vec<Option<&'a dyn Strategy>>,
    known: HashMap<State, Chances>,
}

impl<'a> Expectimax<'a> {
    pub fn new(game: &'a NaiveGame, seats: Vec<Option<&'a dyn Strategy>>) -> Self {
        Self { tree: Tree::new(game), seats, known: HashMap::new() }
    }

    pub fn at(&mut self, state: &State) -> Chances {
        if state.is_over() {
            return Chances::of_winners(&state.winners);
        }
        if state.round as usize * state.seats.len() > MOST_TURNS_FOLLOWED {
            return Chances::default();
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
                let choices: Vec<_> = game.actions(state).into_iter().map(|action| self.after(state, action)).collect();
                let best = choices.iter().map(|it| it.shares[state.mover]).fold(0.0, f64::max);
                choices.into_iter().find(|it| it.shares[state.mover] >= best * (1.0 - 1e-14)).unwrap()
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
    final_scores_from(game, &game.start(), strategy)
}

pub fn final_scores_from(game: &NaiveGame, state: &State, strategy: &dyn Strategy) -> Scores {
    scores_from(state, &Tree::new(game), strategy, &mut HashMap::new())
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
        let (scores, format) = (position.scores(), position.format());
        // With no count, a standing does not tell the round.
        let round = if self.sight == Sight::Everything || format.count().is_some() { position.round() } else { 0 };
        let rivals =
            (0..scores.len()).filter(|&seat| self.sight > Sight::OwnBox && seat != usize::from(position.player()));
        for rival in rivals {
            let (its_box, lead) =
                (position.boxes()[rival], scores[usize::from(position.player())].wrapping_sub(scores[rival]));
            seen.extend([round.into(), lead, position.knocked_out()[rival].into()]);
            if self.sight == Sight::Everything || format.limit().is_some() {
                seen.push(scores[rival]);
            }
            if self.sight == Sight::Everything || (format.kind() == FormatKind::Duel && !position.finished()[rival]) {
                seen.push(position.rules().index(its_box).unwrap() as u64);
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

/// A match that plain recursion can solve: the more turns it has, the fewer tiles.
pub fn tiny_match(random: &mut Random) -> NaiveGame {
    let (count, players) =
        random.pick(&[(0, 2), (0, 2), (0, 2), (1, 2), (2, 2), (2, 2), (3, 2), (1, 3), (1, 5), (2, 3), (3, 3)]);
    let format = match count {
        0 => NaiveFormat::DUEL,
        _ => serde_json::from_value(random.format_with(json!({"kind": "rounds", "count": count, "players": players})))
            .unwrap(),
    };
    let (most_tiles, most_with_digits) = match count * players {
        0..=2 => (5, 5),
        3 | 4 => (4, 3),
        5 | 6 => (3, 2),
        _ => (2, 1),
    };
    let fits = |rules: &NaiveRules| rules.scoring != "digits" || rules.tiles.len() <= most_with_digits;
    NaiveGame::new(std::iter::repeat_with(|| random.tiny_rules(most_tiles)).find(fits).unwrap(), format)
}

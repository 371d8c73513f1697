//! The boxes of a turn, numbered: each one's dice, outcomes, moves, next boxes and score.
//!
//! The shut box is 0 and the full one is last. A move leads to a lower number, so a pass in falling order meets every
//! box after all that lead to it.

mod columns;
mod computed;
mod dense;
mod known_dice;
mod legal;
mod masks;
mod menu;

use std::collections::BinaryHeap;
use std::hint::select_unpredictable;
use std::ops::Range;

use arrayvec::ArrayVec;
pub(crate) use columns::Blocks;
use columns::Columns;
use computed::Computed;
use dense::Dense;
use known_dice::KnownDice;
use legal::Legal;
pub(crate) use legal::LegalMoves;
use masks::Masks;
use menu::Thrown;
pub(crate) use menu::{AnyMenus, Effect, Menu, Menus, Stage, with_menus};

use crate::rules::{Odds, Rules};
use crate::tiles::Tiles;
use crate::work::HAS_EVERY_SHORTCUT;

/// The number of the shut box.
pub(crate) const SHUT: usize = 0;
/// A graph is made for so many rolls, unless its job knows better. More would hold up a short call.
const USUAL_ROLLS: f64 = 4096.0;
/// For fewer rolls, asking the rules is quicker than making masks.
const LEAST_ROLLS_FOR_MASKS: f64 = 64.0;
/// Beyond this, looking a score up is no quicker than working it out.
const MOST_SCORES_LISTED: f64 = 65536.0;

/// Four dice with six sides fall in so many ways, if their order does not count.
const MOST_OUTCOMES: usize = 126;

/// Room for [`Graph::answered`], which starts empty.
pub(crate) type Answered = ArrayVec<Legal, MOST_OUTCOMES>;

/// A move that the rules have.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Move {
    pub tiles: Tiles,
    /// Its place among all moves, in canonical order.
    pub number: u16,
    /// How much it lowers the number of a box. With one row, these are the bits that it clears.
    drop: u32,
}

impl Move {
    /// The box that it leads to from `open`.
    #[inline]
    pub fn after(self, open: usize) -> usize {
        open - self.drop as usize
    }

    /// How much it lowers the number of any box.
    #[inline]
    pub const fn drop(self) -> usize {
        self.drop as usize
    }
}

/// An outcome is named by its place in [`Odds::all`].
#[derive(Clone, Debug)]
pub(crate) struct Graph {
    rules: Rules,
    odds: Odds,
    full: usize,
    /// Every move, in canonical order.
    moves: Vec<Tiles>,
    /// For each outcome, the moves that answer it in some box. [`Legal`] has room for them.
    candidates: Vec<Vec<Move>>,
    /// By box, or empty.
    scores: Vec<u64>,
    thrown: Vec<Thrown>,
    /// Where the rules are slow to tell.
    dice_known: Option<KnownDice>,
    form: Form,
}

/// How the graph tells which candidates are legal in a box.
#[derive(Clone, Debug)]
enum Form {
    /// From bit masks, which take microseconds to make for any number of tiles.
    Computed(Masks),
    /// Likewise, for rules that [go by column](Rules::goes_by_column).
    ByColumn(Columns),
    /// By asking the rules each time, which serves for any rules.
    Asked,
    /// From a table, filled box by box from one of the other forms.
    Dense(Dense),
}

impl Graph {
    pub fn new(rules: Rules) -> Self {
        Self::for_rolls(rules, USUAL_ROLLS)
    }

    /// With the masks and the list of scores if they pay within so many `rolls`.
    pub fn for_rolls(rules: Rules, rolls: f64) -> Self {
        let odds = Odds::new(rules);
        let answers = || odds.all().iter().map(|outcome| rules.all_moves(outcome.faces));
        // A heap sorts these few as fast as a slice does, in far less WebAssembly.
        let mut keys = answers().flatten().map(Tiles::sort_key).collect::<BinaryHeap<_>>().into_sorted_vec();
        keys.dedup();
        let moves = keys.iter().map(|&key| Tiles::from_sort_key(key)).collect();
        let numbered = |tiles: Tiles| Move {
            tiles,
            number: keys.binary_search(&tiles.sort_key()).unwrap_or_default() as u16,
            drop: rules.index_of(tiles) as u32,
        };
        let candidates: Vec<_> = answers().map(|answers| answers.map(numbered).collect()).collect();
        let listed = if rules.box_count() as f64 <= rolls.min(MOST_SCORES_LISTED) { rules.box_count() } else { 0 };
        let scores = rules.boxes().take(listed).map(|open| rules.score_of(open)).collect();
        let dice_known =
            if HAS_EVERY_SHORTCUT && !rules.is_plain() { Some(KnownDice::new(rules.box_count())) } else { None };
        let (full, thrown) = (rules.box_count() - 1, Thrown::by_cell(&rules, &odds));
        let mut graph = Self { rules, odds, full, moves, candidates, scores, thrown, dice_known, form: Form::Asked };
        if HAS_EVERY_SHORTCUT && rolls < LEAST_ROLLS_FOR_MASKS {
            return graph;
        }
        if rules.is_plain() {
            graph.form = Form::Computed(Masks::new(&graph));
        } else if HAS_EVERY_SHORTCUT && rules.goes_by_column() {
            graph.form = Form::ByColumn(Columns::new(&graph));
        }
        graph
    }

    pub const fn rules(&self) -> &Rules {
        &self.rules
    }

    pub const fn odds(&self) -> &Odds {
        &self.odds
    }

    /// How many boxes there are.
    #[inline]
    pub const fn len(&self) -> usize {
        self.full + 1
    }

    #[inline]
    pub const fn full(&self) -> usize {
        self.full
    }

    #[inline]
    pub fn tiles(&self, open: usize) -> Tiles {
        self.rules.nth_box(open)
    }

    /// The inverse of [`tiles`](Self::tiles).
    #[inline]
    pub fn number(&self, open: Tiles) -> usize {
        self.rules.index_of(open)
    }

    /// The box that shutting `tiles` leads to.
    #[inline]
    pub fn after(&self, open: usize, tiles: Tiles) -> usize {
        open - self.number(tiles)
    }

    #[inline]
    pub fn score(&self, open: usize) -> u64 {
        self.scores.get(open).copied().unwrap_or_else(|| self.unlisted_score(open))
    }

    #[cold]
    #[inline(never)]
    fn unlisted_score(&self, open: usize) -> u64 {
        self.rules.score_of(self.tiles(open))
    }

    /// The numbers of dice that may be rolled, fewer first.
    #[inline]
    pub fn dice(&self, open: usize) -> &'static [u8] {
        let by_rules = || self.rules.dice_for(self.tiles(open));
        match &self.dice_known {
            Some(known) if HAS_EVERY_SHORTCUT => known.get_or(open, self.rules.dice(), by_rules),
            _ => by_rules(),
        }
    }

    /// The legal answers to an outcome, in canonical order.
    #[inline(always)]
    pub fn moves(&self, open: usize, outcome: usize) -> LegalMoves<'_> {
        LegalMoves::new(&self.candidates[outcome], self.legal(open, outcome))
    }

    /// Each outcome of a roll of these dice that has answers, with its chance and those, if the roll comes with some
    /// `chance`. The chances of the others are added to `blocked`.
    #[inline(always)]
    pub fn answered<'a>(
        &'a self,
        open: usize,
        dice: u8,
        chance: f64,
        blocked: &'a mut f64,
        room: &'a mut Answered,
    ) -> impl Iterator<Item = (usize, f64, LegalMoves<'a>)> {
        let Range { start, end } = self.odds.range(dice);
        // Found first, so that the branches on the moves do not wait for the masks.
        if HAS_EVERY_SHORTCUT {
            self.each_legal(open, start..end, |legal| room.push(legal));
        }
        let (mut outcomes, found) = (start..end, room.as_slice());
        let (odds, candidates) = (&self.odds.all()[..end], &self.candidates[..end]);
        std::iter::from_fn(
            #[inline(always)]
            move || loop {
                let outcome = outcomes.next()?;
                let legal = if HAS_EVERY_SHORTCUT { found[outcome - start] } else { self.legal(open, outcome) };
                let chance = chance * odds[outcome].probability;
                if !legal.is_none() {
                    return Some((outcome, chance, LegalMoves::new(&candidates[outcome], legal)));
                }
                *blocked += chance;
            },
        )
    }

    /// In how many of the equally likely rolls of these dice there is an answer.
    pub fn ways_answered(&self, open: usize, dice: u8) -> u32 {
        if !HAS_EVERY_SHORTCUT {
            return self
                .odds
                .range(dice)
                .filter(|&it| !self.is_blocked(open, it))
                .map(|it| self.odds.all()[it].ways)
                .sum();
        }
        let (mut ways, mut outcomes) = (0, self.odds.of(dice).iter());
        self.each_legal(open, self.odds.range(dice), |legal| {
            ways += select_unpredictable(legal.is_none(), 0, outcomes.next().map_or(0, |it| it.ways));
        });
        ways
    }

    /// Tells `take` what is legal for each of some outcomes, in turn.
    #[inline(always)]
    fn each_legal(&self, open: usize, outcomes: Range<usize>, mut take: impl FnMut(Legal)) {
        match &self.form {
            Form::Asked => outcomes.for_each(|outcome| take(self.ask_rules(open, outcome))),
            Form::Computed(masks) => masks.each_legal(open, outcomes, take),
            Form::ByColumn(_) | Form::Dense(_) if !HAS_EVERY_SHORTCUT => unreachable!(),
            Form::ByColumn(columns) => columns.each_legal(open, outcomes, take),
            Form::Dense(dense) => outcomes.for_each(|outcome| take(dense.legal(open, outcome))),
        }
    }

    /// The boxes in blocks, if the rules go by column and there are several.
    pub fn blocks(&self) -> Option<Blocks<'_>> {
        match &self.form {
            Form::ByColumn(columns) if HAS_EVERY_SHORTCUT && self.len() > Blocks::SIZE => {
                Some(Blocks { candidates: &self.candidates, columns })
            }
            _ => None,
        }
    }

    #[inline]
    pub fn is_blocked(&self, open: usize, outcome: usize) -> bool {
        self.moves(open, outcome).is_empty()
    }

    /// Every box that some roll and move lead to, some of them more than once.
    pub fn next_boxes(&self, open: usize) -> impl Iterator<Item = usize> {
        let outcomes = self.dice(open).iter().flat_map(|&dice| self.odds.range(dice));
        outcomes.flat_map(move |outcome| self.moves(open, outcome)).map(move |it| it.after(open))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn legal(&self, open: usize, outcome: usize) -> Legal {
        let mut found = Legal::NONE;
        self.each_legal(open, outcome..outcome + 1, |legal| found = legal);
        found
    }

    /// Both lists are in canonical order.
    #[inline(never)]
    fn ask_rules(&self, open: usize, outcome: usize) -> Legal {
        let mut candidates = self.candidates[outcome].iter().enumerate();
        let answers = self.rules.answers(self.tiles(open), self.odds.all()[outcome].faces);
        let mut legal = Legal::NONE;
        answers
            .filter_map(|tiles| candidates.find(|(_, it)| it.tiles == tiles))
            .for_each(|(place, _)| legal.insert(place));
        legal
    }

    /// The boxes in groups with the same score.
    pub fn by_score(&self) -> ByScore {
        let scores = self.rules.scores();
        let rank_of = |open| scores.partition_point(|&lower| lower < self.score(open));
        let ranks: Vec<_> = (0..self.len()).map(rank_of).collect();
        let mut examples = vec![SHUT; scores.len()];
        ranks.iter().enumerate().for_each(|(open, &rank)| examples[rank] = open);
        ByScore { ranks, examples }
    }
}

pub(crate) struct ByScore {
    /// For each box, how many scores are lower than its own.
    pub ranks: Vec<usize>,
    /// For each rank, one box that has it.
    pub examples: Vec<usize>,
}

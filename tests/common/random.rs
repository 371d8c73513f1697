//! Seeded random rules, formats and play.

use std::ops::RangeInclusive;

use shutthebox::{Action, Faces, Format, Game};

use super::naive::NaiveRules;
use super::naive_game::{NaiveFormat, NaiveGame, State};

/// SplitMix64, stepped one output at a time. The dice tests use it as an independent reference.
pub struct Random(pub u64);

impl Random {
    pub fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = [(30, 0xbf58_476d_1ce4_e5b9), (27, 0x94d0_49bb_1331_11eb), (31, 1)];
        mixed.iter().fold(self.0, |word, &(shift, factor)| (word ^ (word >> shift)).wrapping_mul(factor))
    }

    pub fn within(&mut self, range: RangeInclusive<u8>) -> u8 {
        range.start() + (self.word() % range.len() as u64) as u8
    }

    pub fn one_in(&mut self, times: u8) -> bool {
        self.within(1..=times) == 1
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.word() as usize % items.len()]
    }

    /// `count` different numbers up to `highest`, rising.
    pub fn distinct(&mut self, count: u8, highest: u8) -> Vec<u8> {
        let mut numbers: Vec<u8> = (1..=highest).collect();
        while numbers.len() > count.into() {
            numbers.remove(self.word() as usize % numbers.len());
        }
        numbers
    }

    pub fn subset(&mut self, tiles: &[u8]) -> Vec<u8> {
        tiles.iter().copied().filter(|_| !self.one_in(3)).collect()
    }

    pub fn roll(&mut self, dice: u8, sides: u8) -> Vec<u8> {
        (0..dice).map(|_| self.within(1..=sides)).collect()
    }

    /// Rules that vary in every field, with a number of tiles in `tile_counts`.
    pub fn rules(&mut self, tile_counts: RangeInclusive<u8>) -> NaiveRules {
        let count = self.within(tile_counts);
        let highest = self.pick(&[count, count, (count + 3).min(24), 24]);
        let tiles = self.distinct(count, highest);
        let scorings = if tiles.iter().all(|&tile| tile <= 12) { 3 } else { 2 };
        let dice = self.within(1..=4);
        let sides = if self.one_in(3) { 6 } else { self.within(2..=24 / dice) };
        let losing = self.pick(&[0, 0, 0, 1, 3]);
        NaiveRules {
            tiles,
            scoring: self.pick(&["sum", "count", "digits"][..scorings]),
            one_die: self.pick(&["never", "high_shut", "low_total"]),
            one_die_forced: self.one_in(3),
            dice,
            sides,
            moves: self.pick(&["sum", "sum", "sum", "face_or_sum"]),
            max_tiles: self.one_in(3).then(|| self.within(1..=4).into()),
            losing_totals: self.distinct(losing, dice * sides),
        }
    }

    /// Rules with small dice, so that a small box is not blocked at once.
    pub fn tiny_rules(&mut self, most_tiles: u8) -> NaiveRules {
        let mut naive = self.rules(1..=most_tiles);
        (naive.dice, naive.sides) = (self.within(1..=2), self.within(2..=6));
        naive.losing_totals.retain(|&total| total <= naive.dice * naive.sides);
        naive
    }

    pub fn naive_format(&mut self, most_rounds: u8, most_players: u8) -> NaiveFormat {
        let (count, players) = (self.within(1..=most_rounds), self.within(1..=most_players));
        let rounds = NaiveFormat::Rounds { count, players, shut_wins: self.one_in(2) };
        self.pick(&[NaiveFormat::Solo, NaiveFormat::Duel, rounds])
    }

    pub fn format(&mut self) -> Format {
        self.naive_format(3, 4).build()
    }

    /// Every state of a game of random actions, the start and the end included.
    pub fn states(&mut self, game: &NaiveGame) -> Vec<State> {
        let step = |state: &State| {
            (!state.is_over()).then(|| match self.pick(&game.actions(state)) {
                Action::Roll(dice) => game.after_roll(state, &self.roll(dice, game.rules.sides)),
                action => game.after_move(state, &action.tiles().iter().collect::<Vec<_>>()),
            })
        };
        std::iter::successors(Some(game.start()), step).collect()
    }

    /// Plays any legal action, now and then with supplied dice.
    pub fn step(&mut self, game: &mut Game) {
        match self.pick(&game.actions()) {
            Action::Roll(dice) if self.one_in(4) => {
                game.roll_faces(Faces::new(self.roll(dice, game.rules().sides())).unwrap()).unwrap();
            }
            action => {
                game.apply(action).unwrap();
            }
        }
    }
}

/// Calls `check` at every point of `games` random games, the start and the end included.
pub fn at_every_step(games: u64, mut check: impl FnMut(&NaiveRules, &Game, &mut Random)) {
    for seed in 0..games {
        let mut random = Random(seed);
        let naive = random.rules(1..=10);
        let mut game = Game::with_index(naive.build(), random.format(), random.word(), random.word() >> 11).unwrap();
        check(&naive, &game, &mut random);
        while !game.is_over() {
            random.step(&mut game);
            check(&naive, &game, &mut random);
        }
    }
}

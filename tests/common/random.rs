//! Seeded random rules, formats and play.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use serde_json::{Value, json};
use shutthebox::options::{Kind, Row};
use shutthebox::{Action, Faces, Format, FormatKind, Game, Rules};

use super::naive::{NaiveRules, key_of};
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

    /// Some open tiles that these rules can have.
    pub fn open(&mut self, rules: &NaiveRules) -> Vec<u8> {
        let mut open = rules.tiles.clone();
        for tile in &rules.tiles {
            let without: Vec<u8> = open.iter().copied().filter(|it| it != tile).collect();
            if self.one_in(3) && rules.is_box(&without) {
                open = without;
            }
        }
        open
    }

    pub fn roll(&mut self, dice: u8, sides: u8) -> Vec<u8> {
        (0..dice).map(|_| self.within(1..=sides)).collect()
    }

    /// A value of an option's type. Numbers are mostly small, and flags are off until they are drawn.
    fn value(&mut self, row: &Row, given: &Value) -> Value {
        let highest = self.pick(&[4, 6, 12, 24]);
        match row.kind {
            Kind::Flag => json!(true),
            Kind::Number => json!(self.within(1..=highest)),
            Kind::Name(names) => json!(self.pick(names.all)),
            Kind::Numbers | Kind::Tiles => {
                let count = self.pick(&[1, 1, 3]);
                json!(self.distinct(count, highest))
            }
            Kind::BySeat => (0..given["players"].as_u64().unwrap_or(2)).map(|_| self.within(0..=highest / 2)).collect(),
            Kind::Points => {
                let tiles = NaiveRules::from_json(given.clone()).tiles;
                (0..3).map(|_| (self.pick(&tiles).to_string(), self.within(1..=highest))).collect()
            }
            Kind::Answers => self.answers(&NaiveRules::from_json(given.clone())),
        }
    }

    /// A table for a few rolls or for most, with totals, lists, tiles that the box lacks, and rolls that block.
    fn answers(&mut self, rules: &NaiveRules) -> Value {
        let answer = |random: &mut Self| match random.within(1..=3) {
            1 => json!(random.within(0..=16)),
            2 => json!(BTreeSet::from_iter((0..random.within(1..=3)).map(|_| random.pick(&rules.tiles)))),
            _ => json!([random.within(1..=12)]),
        };
        let entry = |random: &mut Self| {
            let dice = random.pick(&[1, rules.dice, rules.dice]);
            let mut roll = random.roll(dice, rules.sides);
            roll.sort_unstable();
            (key_of(&roll), (0..random.within(0..=4)).map(|_| answer(random)).collect::<Value>())
        };
        (0..self.pick(&[2, 8, 40])).map(|_| entry(self)).collect()
    }

    /// Adds options from a table to those that are `given`, each as far as `fit` can make it go with the others.
    fn options(&mut self, rows: &[Row], mut given: Value, fit: impl Fn(Value) -> Option<Value>) -> Value {
        let mut chosen: Vec<&Row> = rows.iter().filter(|row| given.get(row.name).is_none() && self.one_in(2)).collect();
        // An option may need another, or rule it out, so each is tried several times, in no order.
        for _ in 0..4 * chosen.len() {
            let Some(place) = self.word().checked_rem(chosen.len() as u64) else { break };
            let (row, mut tried) = (chosen[place as usize], given.clone());
            tried[row.name] = self.value(row, &given);
            if let Some(fitted) = fit(tried) {
                given = fitted;
                chosen.remove(place as usize);
            }
        }
        given
    }

    /// Any rules that have these options, with no more boxes than a number of tiles in `tile_counts` gives in one row.
    pub fn rules_with(&mut self, tile_counts: RangeInclusive<u8>, mut given: Value) -> Value {
        let count = self.within(tile_counts);
        let highest = self.pick(&[count, count, count, (count + 3).min(24), 24]);
        given["tiles"] = json!(self.distinct(count, highest));
        self.options(Rules::OPTIONS, given, |mut tried| {
            while Rules::from_json(&tried.to_string()).ok()?.box_count() > 1 << count {
                tried["tiles"].as_array_mut()?.pop();
            }
            Some(tried)
        })
    }

    pub fn rules(&mut self, tile_counts: RangeInclusive<u8>) -> Rules {
        super::rules(&self.rules_with(tile_counts, json!({})).to_string())
    }

    pub fn naive_rules(&mut self, tile_counts: RangeInclusive<u8>) -> NaiveRules {
        NaiveRules::from_json(self.rules_with(tile_counts, json!({})))
    }

    /// Rules with small dice, so that a small box is not blocked at once.
    pub fn tiny_rules(&mut self, most_tiles: u8) -> NaiveRules {
        let dice = json!({"dice": self.within(1..=2), "sides": self.within(2..=6)});
        NaiveRules::from_json(self.rules_with(1..=most_tiles, dice))
    }

    /// Any format that has these options.
    pub fn format_with(&mut self, mut given: Value) -> Value {
        let kind: FormatKind = given["kind"].as_str().unwrap().parse().unwrap();
        let rows: Vec<Row> = Format::OPTIONS.iter().copied().filter(|row| kind.has_option(row)).collect();
        if kind == FormatKind::Rounds {
            given["shut_wins"] = json!(self.one_in(2));
        }
        self.options(&rows, given, |tried| serde_json::from_value::<Format>(tried.clone()).is_ok().then_some(tried))
    }

    fn any_format(&mut self, rules: Rules, most_rounds: u8, most_players: u8) -> NaiveFormat {
        let given = match self.pick(&[FormatKind::Solo, FormatKind::Duel, FormatKind::Rounds, FormatKind::Rounds]) {
            FormatKind::Rounds if self.one_in(4) => {
                // Up to three times the worst score, but low enough for a game to be short.
                let limit = (rules.worst_score().min(20) * u64::from(self.within(1..=12))).div_ceil(4);
                json!({"kind": "rounds", "count": null, "players": self.within(1..=most_players), "limit": limit})
            }
            FormatKind::Rounds => {
                json!({"kind": "rounds", "count": self.within(1..=most_rounds), "players": self.within(1..=most_players)})
            }
            FormatKind::Duel if self.one_in(2) => json!({"kind": "duel", "players": 2}),
            FormatKind::Duel => json!({"kind": "duel", "players": self.within(2..=most_players)}),
            other => json!({"kind": other}),
        };
        serde_json::from_value(self.format_with(given)).unwrap()
    }

    /// Any format whose games are sure to end under these rules.
    pub fn naive_format(&mut self, rules: &NaiveRules, most_rounds: u8, most_players: u8) -> NaiveFormat {
        let mut formats = std::iter::repeat_with(|| self.any_format(rules.build(), most_rounds, most_players));
        formats.find(|format| !format.is_endless_under(rules)).unwrap()
    }

    pub fn format(&mut self, rules: Rules) -> Format {
        self.naive_format(&NaiveRules::of(rules), 3, 4).build()
    }

    pub fn match_format(&mut self, rules: Rules) -> Format {
        std::iter::repeat_with(|| self.format(rules)).find(|format| format.players() > 1).unwrap()
    }

    /// Rules of up to six tiles with small dice, and a format for two to four players.
    pub fn small_match(&mut self) -> (Rules, Format) {
        let rules = self.tiny_rules(6).build();
        (rules, self.match_format(rules))
    }

    /// Any game of up to eight players and five rounds.
    pub fn naive_game(&mut self, most_tiles: u8) -> NaiveGame {
        let rules = if self.one_in(2) { self.tiny_rules(most_tiles) } else { self.naive_rules(1..=most_tiles) };
        let format = self.naive_format(&rules, 5, 8);
        NaiveGame::new(rules, format)
    }

    /// One state of a game of random actions.
    pub fn state(&mut self, game: &NaiveGame) -> State {
        let mut states = self.states(game);
        states.swap_remove(self.word() as usize % states.len())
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
        let naive = random.naive_rules(1..=10);
        let rules = naive.build();
        let mut game = Game::with_index(rules, random.format(rules), random.word(), random.word() >> 11).unwrap();
        check(&naive, &game, &mut random);
        while !game.is_over() {
            random.step(&mut game);
            check(&naive, &game, &mut random);
        }
    }
}

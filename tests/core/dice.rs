//! The seeded dice, which can never change: their definition, golden rolls and quality.

use shutthebox::{Format, Game, Rules};

use crate::common::random::Random;

/// The first rolls of a game whose every roll blocks, and so starts the next turn.
fn rolls(seed: u64, index: u64, dice: u8, sides: u8, count: usize) -> Vec<Vec<u8>> {
    let rules = Rules::builder().tiles([24]).dice(dice).sides(sides).losing_totals(1..=dice * sides).build().unwrap();
    let mut game = Game::with_index(rules, Format::rounds(50, 8, false).unwrap(), seed, index).unwrap();
    (0..count).map(|_| game.roll().unwrap().faces.to_vec()).collect()
}

#[test]
fn golden_rolls() {
    for (seed, index, expected) in [
        (0, 0, [[1, 5], [6, 5], [2, 5], [6, 3], [4, 6]]),
        (7, 0, [[4, 4], [3, 3], [6, 6], [1, 4], [4, 1]]),
        (7, 1, [[2, 1], [1, 2], [2, 3], [2, 6], [4, 4]]),
        (8, 0, [[5, 4], [3, 3], [2, 6], [1, 3], [6, 2]]),
        (u64::MAX, Game::MAX_INDEX, [[1, 1], [4, 6], [6, 5], [6, 2], [2, 1]]),
    ] {
        assert_eq!(rolls(seed, index, 2, 6, 5), expected, "seed {seed}, game {index}");
    }
}

#[test]
fn rolls_follow_their_definition() {
    assert_eq!(Random(0).word(), 0xe220_a839_7b1d_cdaf, "the first output of SplitMix64");
    let output = |state, number| {
        let mut generator = Random(state);
        (0..=number).map(|_| generator.word()).last().unwrap()
    };
    let mut random = Random(1);
    for _ in 0..300 {
        let (seed, index, dice) = (random.word(), random.word() % 1000, random.within(1..=4));
        let sides = random.within(2..=24 / dice);
        for (number, found) in (0..).zip(rolls(seed, index, dice, sides, 30)) {
            let (word, base) = (output(output(output(seed, 0), index), number), u128::from(sides));
            let digit = |place: u8| ((u128::from(word) * base.pow(place.into())) >> 64) % base;
            assert_eq!(found, (1..=dice).map(|place| digit(place) as u8 + 1).collect::<Vec<_>>());
        }
    }
}

/// A two-sided chi-square test that every combination of faces is equally likely: fair, and independent.
#[track_caller]
fn assert_uniform(sides: u8, samples: impl Iterator<Item = Vec<u8>>) {
    let samples: Vec<_> = samples.collect();
    let mut counts = vec![0.0; usize::from(sides).pow(samples[0].len() as u32)];
    for faces in &samples {
        counts[faces.iter().fold(0, |cell, &face| cell * usize::from(sides) + usize::from(face - 1))] += 1.0;
    }
    let (expected, freedom) = (samples.len() as f64 / counts.len() as f64, counts.len() as f64 - 1.0);
    let chi_square: f64 = counts.iter().map(|count| (count - expected).powi(2) / expected).sum();
    // By the Wilson-Hilferty approximation, the cube root is close to normal.
    let variance = 2.0 / (9.0 * freedom);
    let deviations = ((chi_square / freedom).cbrt() - 1.0 + variance) / variance.sqrt();
    assert!(deviations.abs() < 4.0, "chi-square {chi_square} with {freedom} degrees of freedom");
}

#[test]
fn faces_are_uniform() {
    for (dice, sides) in [(1, 6), (2, 6), (4, 6), (3, 7), (2, 11), (1, 20), (4, 2)] {
        assert_uniform(sides, (0..500).flat_map(|index| rolls(1, index, dice, sides, 200)));
    }
}

fn assert_independent(pair: impl Fn(u64) -> [(u64, u64, usize); 2]) {
    let roll = |(seed, index, number): (u64, u64, usize)| rolls(seed, index, 2, 6, number + 1).swap_remove(number);
    assert_uniform(6, (0..50_000).map(|sample| pair(sample).map(roll).concat()));
}

#[test]
fn neighbouring_seeds_are_independent() {
    for gap in [1, 1 << 32, 1 << 63, 0x9e37_79b9_7f4a_7c15] {
        assert_independent(|n| [(2 * n, 0, 0), (2 * n + gap, 0, 0)]);
    }
}

#[test]
fn neighbouring_games_are_independent() {
    for gap in [1, 1 << 32] {
        assert_independent(|n| [(0, 2 * n, 0), (0, 2 * n + gap, 0)]);
    }
}

#[test]
fn neighbouring_rolls_are_independent() {
    for gap in [1, 2, 7] {
        assert_independent(|n| [(0, n, 0), (0, n, gap)]);
    }
}

#[test]
fn seed_game_and_roll_cannot_stand_in_for_each_other() {
    assert_independent(|n| [(2 * n, 1, 0), (2 * n + 1, 0, 0)]);
    assert_independent(|n| [(0, 2 * n, 1), (0, 2 * n + 1, 0)]);
    assert_independent(|n| [(2 * n, 0, 1), (2 * n + 1, 0, 0)]);
    assert_independent(|n| [(n + 1, 0, 0), (0, n + 1, 0)]);
}

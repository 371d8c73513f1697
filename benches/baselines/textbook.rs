//! The plain algorithms that the library's speed is measured against. Dice have six sides; one die is never allowed.
//!
//! It takes a job, as [`JOBS`] lists them, and prints the answer and the seconds for one run.

use std::hint::black_box;
use std::time::{Duration, Instant};

const JOBS: &str =
    "solve TILES DICE | evaluate TILES DICE | duel TILES | simulate GAMES | random GAMES | matches GAMES";

/// One total of the dice. Sets of tiles are bit masks, with tile 1 lowest.
struct Total {
    chance: f64,
    answers: Vec<usize>,
}

impl Total {
    fn legal(&self, open: usize) -> impl Iterator<Item = usize> + '_ {
        self.answers.iter().copied().filter(move |&answer| answer & open == answer)
    }

    fn cheapest(&self, open: usize, costs: &[f64]) -> Option<usize> {
        self.legal(open).reduce(|best, next| if costs[open ^ next] < costs[open ^ best] { next } else { best })
    }
}

/// SplitMix64.
struct Generator(u64);

impl Generator {
    fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    }

    /// The place of two dice among their eleven totals.
    fn roll(&mut self) -> usize {
        let bits = self.bits();
        scaled(bits as u32, 6) + scaled((bits >> 32) as u32, 6)
    }

    fn below(&mut self, limit: usize) -> usize {
        scaled((self.bits() >> 32) as u32, limit)
    }
}

fn scaled(fraction: u32, limit: usize) -> usize {
    ((u64::from(fraction) * limit as u64) >> 32) as usize
}

fn pips(open: usize) -> usize {
    let (mut rest, mut pips) = (open, 0);
    while rest > 0 {
        pips += 1 + rest.trailing_zeros() as usize;
        rest &= rest - 1;
    }
    pips
}

fn totals(tiles: usize, dice: usize) -> Vec<Total> {
    let most = 6 * dice;
    let mut totals: Vec<Total> = (0..=most).map(|_| Total { chance: 0.0, answers: Vec::new() }).collect();
    totals[0] = Total { chance: 1.0, answers: vec![0] };
    for _ in 0..dice {
        for total in (0..=most).rev() {
            totals[total].chance = totals[total.saturating_sub(6)..total].iter().map(|less| less.chance / 6.0).sum();
        }
    }
    for tile in 1..=tiles {
        for total in (tile..=most).rev() {
            let (lower, rest) = totals.split_at_mut(total);
            rest[0].answers.extend(lower[total - tile].answers.iter().map(|others| others | 1 << (tile - 1)));
        }
    }
    totals.split_off(dice)
}

/// The lowest expected cost of each box, where shutting a tile never raises the cost.
fn lowest_costs(tiles: usize, totals: &[Total], cost: impl Fn(usize) -> f64) -> Vec<f64> {
    let mut costs = vec![cost(0); 1 << tiles];
    for open in 1..1 << tiles {
        let stuck = cost(open);
        let mut expected = 0.0;
        for total in totals {
            let mut lowest = stuck;
            for &answer in &total.answers {
                if answer & open == answer && costs[open ^ answer] < lowest {
                    lowest = costs[open ^ answer];
                }
            }
            expected += total.chance * lowest;
        }
        costs[open] = expected;
    }
    costs
}

fn solve(tiles: usize, dice: usize) -> f64 {
    lowest_costs(tiles, &totals(tiles, dice), |open| pips(open) as f64)[(1 << tiles) - 1]
}

/// The mean score of best play again, from the chance that it meets each box.
fn evaluate(tiles: usize, dice: usize) -> f64 {
    let totals = totals(tiles, dice);
    let costs = lowest_costs(tiles, &totals, |open| pips(open) as f64);
    let mut met = vec![0.0; costs.len()];
    met[costs.len() - 1] = 1.0;
    let mut expected = 0.0;
    for open in (1..costs.len()).rev() {
        let chance = met[open];
        if chance == 0.0 {
            continue;
        }
        for total in &totals {
            if let Some(answer) = total.cheapest(open, &costs) {
                met[open ^ answer] += chance * total.chance;
            } else {
                expected += chance * total.chance * pips(open) as f64;
            }
        }
    }
    expected
}

/// Seat 0's equity in a duel that is scored by counting tiles.
fn duel(tiles: usize) -> f64 {
    let (totals, boxes) = (totals(tiles, 2), 1usize << tiles);
    let waiting_with = |count: u32| {
        lowest_costs(tiles, &totals, |other| 0.5 + 0.5 * (other.count_ones() as i32 - count as i32).signum() as f64)
    };
    let once_finished: Vec<Vec<f64>> = (0..=tiles as u32).map(waiting_with).collect();
    let mut equities = vec![0.0; boxes * boxes];
    let mut settle = |own: usize, other: usize| {
        let stuck = once_finished[own.count_ones() as usize][other];
        let replies = &equities[other * boxes..][..boxes];
        let mut expected = 0.0;
        for total in &totals {
            let mut highest = stuck;
            for &answer in &total.answers {
                if answer & own == answer {
                    highest = highest.max(1.0 - replies[own ^ answer]);
                }
            }
            expected += total.chance * highest;
        }
        equities[own * boxes + other] = expected;
    };
    for high in 0..boxes {
        for low in 0..=high {
            settle(low, high);
            settle(high, low);
        }
    }
    equities[boxes * boxes - 1]
}

/// The best answer to each roll in each box of nine tiles, or 0 where there is none.
fn best_answers() -> Vec<[u16; 11]> {
    let totals = totals(9, 2);
    let costs = lowest_costs(9, &totals, |open| pips(open) as f64);
    (0..512).map(|open| std::array::from_fn(|roll| totals[roll].cheapest(open, &costs).unwrap_or(0) as u16)).collect()
}

/// The box that one turn leaves.
fn play_turn(answers: &[[u16; 11]], generator: &mut Generator) -> usize {
    let mut open = 511;
    while let answer @ 1.. = answers[open][generator.roll()] {
        open ^= usize::from(answer);
    }
    open
}

/// The mean score of best play on nine tiles.
fn simulate(games: usize) -> f64 {
    let (answers, mut generator) = (best_answers(), Generator(1));
    let mut endings = [0usize; 512];
    for _ in 0..games {
        endings[play_turn(&answers, &mut generator)] += 1;
    }
    (0..512).map(|open| endings[open] * pips(open)).sum::<usize>() as f64 / games as f64
}

/// The mean score on nine tiles when every legal answer is as likely as another.
fn random(games: usize) -> f64 {
    let totals = totals(9, 2);
    let choices: Vec<[Vec<usize>; 11]> =
        (0..512).map(|open| std::array::from_fn(|roll| totals[roll].legal(open).collect())).collect();
    let (mut generator, mut points) = (Generator(1), 0);
    for _ in 0..games {
        let mut open = 511;
        while let legal @ [_, ..] = &choices[open][generator.roll()][..] {
            open ^= legal[generator.below(legal.len())];
        }
        points += pips(open);
    }
    points as f64 / games as f64
}

/// Seat 0's equity when both seats play five best turns on nine tiles, and the first to shut the box wins outright.
fn matches(games: usize) -> f64 {
    let (answers, mut generator) = (best_answers(), Generator(1));
    let scores: [i64; 512] = std::array::from_fn(|open| pips(open) as i64);
    // 1 if seat 0 wins, and -1 if it loses.
    let mut play_match = || {
        let mut lead = 0;
        for _ in 0..5 {
            for gain_per_point in [-1, 1] {
                match play_turn(&answers, &mut generator) {
                    0 => return -gain_per_point,
                    open => lead += gain_per_point * scores[open],
                }
            }
        }
        i64::signum(lead)
    };
    let wins_less_losses: i64 = (0..games).map(|_| play_match()).sum();
    0.5 + 0.5 * wins_less_losses as f64 / games as f64
}

fn main() {
    let mut arguments = std::env::args().skip(1);
    let job = arguments.next().unwrap_or_default();
    let sizes: Vec<usize> = arguments.map(|size| size.parse().expect("sizes are whole numbers")).collect();
    let started = Instant::now();
    for runs in 1u32.. {
        let answer = black_box(match (job.as_str(), black_box(&sizes[..])) {
            ("solve", &[tiles, dice]) => solve(tiles, dice),
            ("evaluate", &[tiles, dice]) => evaluate(tiles, dice),
            ("duel", &[tiles]) => duel(tiles),
            ("simulate", &[games]) => simulate(games),
            ("random", &[games]) => random(games),
            ("matches", &[games]) => matches(games),
            _ => {
                eprintln!("usage: textbook {JOBS}");
                std::process::exit(2);
            }
        });
        if started.elapsed() >= Duration::from_millis(300) {
            return println!("{answer} {}", started.elapsed().as_secs_f64() / f64::from(runs));
        }
    }
}

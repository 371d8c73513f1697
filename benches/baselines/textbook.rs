//! The plain algorithms that the library's speed is measured against. Dice have six sides; one die is never allowed.
//!
//! Usage: `textbook solve TILES DICE | duel TILES | simulate GAMES`. Prints the answer and the seconds for one run.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// One total of the dice. Sets of tiles are bit masks, with tile 1 lowest.
struct Total {
    chance: f64,
    answers: Vec<usize>,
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

/// The mean score of best play on nine tiles, with a table of moves and SplitMix64 for dice.
fn simulate(games: usize) -> f64 {
    let totals = totals(9, 2);
    let costs = lowest_costs(9, &totals, |open| pips(open) as f64);
    let policy: Vec<[u16; 11]> = (0..512)
        .map(|open| {
            std::array::from_fn(|roll| {
                let legal = totals[roll].answers.iter().copied().filter(|&answer| answer & open == answer);
                legal.min_by(|a, b| costs[open ^ a].total_cmp(&costs[open ^ b])).unwrap_or(0) as u16
            })
        })
        .collect();
    let mut counter = 1u64;
    let mut roll = || {
        counter = counter.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = (counter ^ (counter >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^= bits >> 31;
        let die = |half: u32| ((u64::from(half) * 6) >> 32) as usize;
        die(bits as u32) + die((bits >> 32) as u32)
    };
    let mut endings = [0usize; 512];
    for _ in 0..games {
        let mut open = 511;
        while let answer @ 1.. = policy[open][roll()] {
            open ^= usize::from(answer);
        }
        endings[open] += 1;
    }
    (0..512).map(|open| endings[open] * pips(open)).sum::<usize>() as f64 / games as f64
}

fn main() {
    let mut arguments = std::env::args().skip(1);
    let job = arguments.next().unwrap_or_default();
    let sizes: Vec<usize> = arguments.map(|size| size.parse().expect("sizes are whole numbers")).collect();
    let started = Instant::now();
    for runs in 1u32.. {
        let answer = black_box(match (job.as_str(), black_box(&sizes[..])) {
            ("solve", &[tiles, dice]) => solve(tiles, dice),
            ("duel", &[tiles]) => duel(tiles),
            ("simulate", &[games]) => simulate(games),
            _ => {
                eprintln!("usage: textbook solve TILES DICE | duel TILES | simulate GAMES");
                std::process::exit(2);
            }
        });
        if started.elapsed() >= Duration::from_millis(300) {
            return println!("{answer} {}", started.elapsed().as_secs_f64() / f64::from(runs));
        }
    }
}

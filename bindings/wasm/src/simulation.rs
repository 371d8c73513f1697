//! Simulation, and the sums of its results.

use shutthebox::{MatchSimulation, Simulation};
use wasm_bindgen::prelude::*;

use crate::handles::{strategy, with_seats};
use crate::host::{Result, work};
use crate::wire::{Reader, each, pack};

impl Reader<'_> {
    fn counts(&mut self) -> Vec<u64> {
        self.list().iter().map(|&count| count as u64).collect()
    }

    fn simulation(&mut self) -> Result<Simulation> {
        let (rules, seed, pairs) = (self.rules()?, self.optional(Self::wide), self.counts());
        Ok(Simulation::new(rules, seed, pairs.as_chunks().0.iter().map(|&[score, games]| (score, games)))?)
    }

    fn match_simulation(&mut self) -> Result<MatchSimulation> {
        let (rules, seed, format) = (self.rules()?, self.optional(Self::wide), self.format()?);
        let it = MatchSimulation::new(rules, format, seed, self.float() as u64, &self.counts(), &self.counts())?;
        Ok(if self.flag() { it.with_parts_drawn(&self.counts())? } else { it })
    }
}

fn write(it: &Simulation) -> Vec<f64> {
    let histogram = each(it.histogram(), |(score, games)| pack(&[score, games]));
    pack(&[&it.games(), &it.mean(), &it.standard_error(), &it.shut_rate(), &histogram, &it.seed().is_some()])
}

fn write_match(it: &MatchSimulation) -> Vec<f64> {
    pack(&[
        &it.games(),
        &it.wins(),
        &it.draws(),
        &it.equity(),
        &it.standard_error(),
        &it.shares(),
        &it.parts_drawn().unwrap_or_default(),
        &it.seed().is_some(),
    ])
}

#[wasm_bindgen]
pub fn simulate(player: u32, rules: &[f64], seed: u64, start: u64, games: u64, progress: u32) -> Result {
    let (rules, games) = (Reader(rules).rules()?, start..start.saturating_add(games));
    Ok(write(&shutthebox::simulate(&*strategy(player)?, rules, seed, games, &mut work(progress))?))
}

#[wasm_bindgen(js_name = simulateMatch)]
pub fn simulate_match(
    players: &[u32],
    rules: &[f64],
    format: &[f64],
    seed: u64,
    start: u64,
    games: u64,
    progress: u32,
) -> Result {
    let (rules, format, games) = (Reader(rules).rules()?, Reader(format).format()?, start..start.saturating_add(games));
    let found = with_seats(players, |seats| {
        shutthebox::simulate_match(seats, rules, format, seed, games, &mut work(progress))
    })?;
    Ok(write_match(&found))
}

#[wasm_bindgen(js_name = addSimulations)]
pub fn add_simulations(one: &[f64], other: &[f64]) -> Result {
    let mut sum = Reader(one).simulation()?;
    sum.add(&Reader(other).simulation()?)?;
    Ok(write(&sum))
}

#[wasm_bindgen(js_name = addMatchSimulations)]
pub fn add_match_simulations(one: &[f64], other: &[f64]) -> Result {
    let mut sum = Reader(one).match_simulation()?;
    sum.add(&Reader(other).match_simulation()?)?;
    Ok(write_match(&sum))
}

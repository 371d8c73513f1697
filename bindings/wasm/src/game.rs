//! Games. JavaScript keeps a game's history, so a step takes only its parts, and takes the same time in any game.

use serde::{Deserialize, Serialize};
use shutthebox::{Action, Event, Faces, Format, Game, Meta, Parts, Position, Roll, Rules, Tiles};
use wasm_bindgen::prelude::*;

use crate::boundary::{Result, faces, read, write};
use crate::players::{Player, strategies};
use crate::position::{read_position, write_position};

/// A game that goes on as the real one would, but knows nothing of its past.
fn resume(position: &str, parts: &str) -> Result<Game> {
    Ok(Game::from_parts(read_position(position)?, read(parts)?)?)
}

/// Where a step has led. ts/game.ts reads it from one line, and the position from the next.
#[derive(Serialize)]
struct Step<'a> {
    parts: Parts,
    /// Since the game was resumed, or all of them if it was loaded.
    events: &'a [Event],
    can_undo: bool,
    meta: &'a Meta,
    roll: Option<Roll>,
    /// Only a whole game knows it.
    start: Option<&'a Position>,
}

fn write_step(game: &Game, roll: Option<Roll>, start: Option<&Position>) -> Result {
    let (parts, events, can_undo, meta) = (game.parts(), game.history(), game.can_undo(), game.meta());
    Ok(write(&Step { parts, events, can_undo, meta, roll, start })? + "\n" + &write_position(*game.position()))
}

fn write_whole(game: &Game) -> Result {
    write_step(game, None, Some(game.start()))
}

fn step(mut game: Game, act: impl FnOnce(&mut Game) -> shutthebox::Result<Option<Roll>>) -> Result {
    let roll = act(&mut game)?;
    write_step(&game, roll, None)
}

#[wasm_bindgen]
pub fn game_new(rules: &str, format: &str, seed: u64, index: u64) -> Result {
    write_whole(&Game::with_index(Rules::from_json(rules)?, Format::from_json(format)?, seed, index)?)
}

#[wasm_bindgen]
pub fn game_from_position(position: &str, seed: u64, index: u64) -> Result {
    write_whole(&Game::from_position(read_position(position)?, seed, index)?)
}

#[wasm_bindgen]
pub fn game_roll(position: &str, parts: &str) -> Result {
    step(resume(position, parts)?, |game| game.roll().map(Some))
}

#[wasm_bindgen]
pub fn game_roll_dice(position: &str, parts: &str, dice: f64) -> Result {
    step(resume(position, parts)?, |game| game.roll_dice(dice as i64).map(Some))
}

#[wasm_bindgen]
pub fn game_roll_faces(position: &str, parts: &str, shown: &[f64]) -> Result {
    step(resume(position, parts)?, |game| game.roll_faces(faces(shown)?).map(Some))
}

#[wasm_bindgen]
pub fn game_apply(position: &str, parts: &str, action: &str) -> Result {
    step(resume(position, parts)?, |game| game.apply(Action::from_json(action)?))
}

#[wasm_bindgen]
pub fn game_play(position: &str, parts: &str, players: Vec<Player>) -> Result {
    step(resume(position, parts)?, |game| game.play(&strategies(&players)).map(|()| None))
}

#[wasm_bindgen]
pub fn game_choose(position: &str, parts: &str, player: Player) -> Result {
    write(&resume(position, parts)?.choose(player.strategy())?)
}

#[wasm_bindgen]
pub fn game_from_json(save: &str) -> Result {
    write_whole(&Game::from_json(save)?)
}

#[wasm_bindgen]
pub fn game_undo(save: &str) -> Result {
    step(Game::from_json(save)?, |game| game.undo().map(|()| None))
}

#[wasm_bindgen]
pub fn game_reseeded(save: &str, seed: u64) -> Result {
    write_whole(&Game::from_json(save)?.reseeded(seed))
}

#[wasm_bindgen]
pub fn game_render(save: &str) -> Result {
    Ok(Game::from_json(save)?.render())
}

#[wasm_bindgen]
pub fn game_equal(one: &str, other: &str) -> Result<bool> {
    Ok(Game::from_json(one)? == Game::from_json(other)?)
}

fn read_meta(entries: &str) -> Result<Meta> {
    let mut meta = Meta::default();
    read::<Vec<(String, String)>>(entries)?.iter().try_for_each(|(key, value)| meta.set(key, value))?;
    Ok(meta)
}

#[wasm_bindgen]
pub fn check_meta(entries: &str) -> Result<()> {
    read_meta(entries).map(drop)
}

/// What it takes of an event to play it again.
#[derive(Deserialize)]
struct Played {
    faces: Option<Faces>,
    supplied: Option<bool>,
    tiles: Option<Tiles>,
}

/// Plays the events again from the start, to have the whole game.
#[wasm_bindgen]
pub fn game_to_json(start: &str, position: &str, parts: &str, events: &str, meta: &str) -> Result {
    let now = resume(position, parts)?;
    let mut game = Game::from_position(read_position(start)?, now.seed(), now.index())?;
    for event in read::<Vec<Played>>(events)? {
        match event {
            Played { faces: Some(faces), supplied: Some(true), .. } => _ = game.roll_faces(faces)?,
            Played { faces: Some(faces), .. } => _ = game.roll_dice(faces.dice())?,
            Played { tiles: Some(tiles), .. } => game.shut(tiles)?,
            _ => {}
        }
    }
    *game.meta_mut() = read_meta(meta)?;
    Ok(game.to_json())
}

//! Games. A step takes a game's state without its history, and returns the new events and the new state.

use shutthebox::{Event, EventKind, Game, Meta, Parts, Position};
use wasm_bindgen::prelude::*;

use crate::host::Result;
use crate::wire::{Reader, Write, pack};

impl Reader<'_> {
    /// A game that goes on as the real one would, but knows nothing of its past.
    pub fn state(&mut self) -> shutthebox::Result<Game> {
        let (position, seed, index) = (self.position()?, self.wide(), self.float() as u64);
        let (before_move, rolls, moves) =
            (self.optional(Self::position).transpose()?, self.float() as u32, self.float() as u32);
        Ok(Game::from_parts(Parts { position, seed, index, rolls, moves, before_move }))
    }
}

/// The whole game, for the few calls that read its history. Each step is supplied faces, or else an action.
pub fn replay(state: &[f64], steps: &[f64]) -> shutthebox::Result<Game> {
    let (now, mut steps) = (Reader(state).state()?, Reader(steps));
    let mut game = Game::with_index(*now.rules(), now.format(), now.seed(), now.index())?;
    while !steps.0.is_empty() {
        if steps.flag() { game.roll_faces(steps.faces()?).map(drop) } else { game.apply(steps.action()?).map(drop) }?;
    }
    Ok(game)
}

impl Write for Event {
    fn write(&self, out: &mut Vec<f64>) {
        out.extend(pack(&[&self.player, &self.round, &self.open]));
        out.extend(match self.kind {
            EventKind::Roll { roll, supplied, .. } => {
                pack(&[&0u8, &Some(roll.faces), &roll.total, &roll.blocked, &supplied])
            }
            EventKind::Shut { tiles, .. } => pack(&[&1u8, &tiles]),
            EventKind::TurnEnd { score, .. } => pack(&[&2u8, &score]),
            _ => vec![f64::NAN],
        });
    }
}

pub fn events_and_state(game: &Game) -> Vec<f64> {
    let Parts { position, seed, index, rolls, moves, before_move } = game.parts();
    let before_move: &[Position] = before_move.as_slice();
    pack(&[&game.history(), &position, &(seed >> 32), &(seed as u32), &index, &before_move, &rolls, &moves])
}

fn step<T>(state: &[f64], step: impl FnOnce(&mut Game) -> shutthebox::Result<T>) -> Result {
    let mut game = Reader(state).state()?;
    step(&mut game)?;
    Ok(events_and_state(&game))
}

#[wasm_bindgen(js_name = gameNew)]
pub fn game_new(rules: &[f64], format: &[f64], seed: u64, index: u64) -> Result {
    Ok(events_and_state(&Game::with_index(Reader(rules).rules()?, Reader(format).format()?, seed, index)?))
}

#[wasm_bindgen(js_name = gameRoll)]
pub fn game_roll(state: &[f64], dice: Option<f64>) -> Result {
    step(state, |game| if let Some(dice) = dice { game.roll_dice(dice as i64) } else { game.roll() })
}

#[wasm_bindgen(js_name = gameRollFaces)]
pub fn game_roll_faces(state: &[f64], faces: &[f64]) -> Result {
    step(state, |game| game.roll_faces(Reader(faces).faces()?))
}

#[wasm_bindgen(js_name = gameApply)]
pub fn game_apply(state: &[f64], action: &[f64]) -> Result {
    step(state, |game| game.apply(Reader(action).action()?))
}

/// The caller drops the last event of its history, as the core does.
#[wasm_bindgen(js_name = gameUndo)]
pub fn game_undo(state: &[f64]) -> Result {
    step(state, Game::undo)
}

#[wasm_bindgen(js_name = gameReseeded)]
pub fn game_reseeded(state: &[f64], steps: &[f64], seed: u64) -> Result {
    Ok(events_and_state(&replay(state, steps)?.reseeded(seed)))
}

/// Keys and values in turn.
fn read_meta(entries: &[String]) -> shutthebox::Result<Meta> {
    let mut meta = Meta::default();
    entries.as_chunks().0.iter().try_for_each(|[key, value]| meta.set(key, value)).map(|()| meta)
}

#[wasm_bindgen(js_name = checkMeta)]
pub fn check_meta(entries: Vec<String>) -> Result<()> {
    Ok(read_meta(&entries).map(drop)?)
}

#[wasm_bindgen(js_name = gameToJson)]
pub fn game_to_json(state: &[f64], steps: &[f64], meta: Vec<String>) -> Result<String> {
    let mut game = replay(state, steps)?;
    *game.meta_mut() = read_meta(&meta)?;
    Ok(game.to_json())
}

/// The caller takes meta from the text, which this has found valid.
#[wasm_bindgen(js_name = gameFromJson)]
pub fn game_from_json(text: &str) -> Result {
    Ok(events_and_state(&Game::from_json(text)?))
}

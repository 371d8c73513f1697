//! What the tests share: seeded random rules and games, the rules and formats written again, the known figures.

pub mod expectimax;
pub mod figures;
pub mod naive;
pub mod naive_game;
pub mod random;

use shutthebox::{ErrorCode, Faces, Format, Game, Rules, Strategy, Tiles};

pub fn tiles(tiles: &[u8]) -> Tiles {
    Tiles::new(tiles.iter().copied()).unwrap()
}

pub fn faces(faces: &[u8]) -> Faces {
    Faces::new(faces.iter().copied()).unwrap()
}

pub fn rules(json: &str) -> Rules {
    Rules::from_json(json).unwrap()
}

/// Rounds with these options, as in `json!({"limit": 45})`.
pub fn rounds_with(mut options: serde_json::Value) -> Format {
    options["kind"] = "rounds".into();
    Format::from_json(&options.to_string()).unwrap()
}

/// One game of a seed, played to its end.
pub fn replayed(seats: &[&dyn Strategy], rules: Rules, format: Format, seed: u64, index: u64) -> Game {
    let mut game = Game::with_index(rules, format, seed, index).unwrap();
    game.play(seats).unwrap();
    game
}

/// Asserts a refusal with this code, whose message names `cause`.
#[track_caller]
pub fn assert_refused<T: std::fmt::Debug>(result: shutthebox::Result<T>, code: ErrorCode, cause: &str) {
    let error = result.expect_err(cause);
    assert_eq!(error.code(), code, "{error}");
    assert!(error.message().contains(cause), "{:?} does not name {cause:?}", error.message());
}

#[track_caller]
pub fn assert_close(found: f64, expected: f64, tolerance: f64, context: &impl std::fmt::Debug) {
    assert!((found - expected).abs() <= tolerance, "found {found}, expected {expected}: {context:?}");
}

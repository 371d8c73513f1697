//! Any text is refused with a short, printable message, or loads into something that saves and loads back the same.
#![no_main]

use std::fmt::Debug;

use shutthebox::{Action, Format, Game, MatchSimulation, Position, Records, Result, Rules, Simulation, to_data};

fn check<T: PartialEq + Debug>(text: &str, load: fn(&str) -> Result<T>, save: fn(&T) -> String) {
    match load(text) {
        Ok(loaded) => assert_eq!(load(&save(&loaded)), Ok(loaded)),
        Err(error) => {
            let message = error.message();
            assert!(message.chars().count() < 500 && !message.contains(char::is_control), "{message:?}");
        }
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    check(text, Game::from_json, Game::to_json);
    check(text, Records::from_json, Records::to_json);
    check(text, Rules::from_json, Rules::to_json);
    check(text, Format::from_json, to_data);
    check(text, Position::from_json, Position::to_json);
    check(text, Action::from_json, to_data);
    check(text, Simulation::from_json, to_data);
    check(text, MatchSimulation::from_json, to_data);
});

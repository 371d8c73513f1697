//! Playing: steps, refusals, undo, copies and notes.

use shutthebox::ErrorCode::*;
use shutthebox::{Action, EventKind, Format, Game, Meta, Phase, Roll, Rules};

use crate::common::naive::subsets;
use crate::common::random::at_every_step;
use crate::common::{assert_refused, faces, rules, tiles};

/// Every roll of the history, and whether it was supplied.
fn rolls(game: &Game) -> Vec<(Roll, bool)> {
    let roll = |kind| if let EventKind::Roll { roll, supplied, .. } = kind { Some((roll, supplied)) } else { None };
    game.history().iter().filter_map(|event| roll(event.kind)).collect()
}

pub fn played_out(mut game: Game) -> Game {
    while let Some(&action) = game.actions().first() {
        game.apply(action).unwrap();
    }
    game
}

#[test]
fn only_legal_actions_pass_and_a_refusal_changes_nothing() {
    at_every_step(200, |naive, game, random| {
        let open: Vec<u8> = game.open().iter().collect();
        let moves = game.faces().map_or(vec![], |roll| naive.legal_moves(&open, &roll));
        let dice = if game.phase() == Phase::Roll { naive.dice_options(&open) } else { vec![] };
        assert_eq!(game.is_over(), moves.is_empty() && dice.is_empty());
        let attempt = |legal: bool, call: &dyn Fn(&mut Game) -> bool| {
            let mut copy = game.clone();
            assert_eq!((call(&mut copy), copy != *game), (legal, legal), "{game:?}");
        };
        for shut in subsets(&naive.tiles).into_iter().chain([random.distinct(2, 24)]) {
            attempt(moves.contains(&shut), &|game| game.shut(tiles(&shut)).is_ok());
        }
        for count in 0..=5 {
            attempt(dice.contains(&count), &|game| game.apply(Action::Roll(count)).is_ok());
        }
        for count in 1..=4 {
            let roll = random.roll(count, (naive.sides + 1).min(24));
            let legal = dice.contains(&count) && roll.iter().all(|&face| face <= naive.sides);
            attempt(legal, &|game| game.roll_faces(faces(&roll)).is_ok());
        }
        attempt(!dice.is_empty(), &|game| game.roll().is_ok());
        attempt(game.can_undo(), &|game| game.undo().is_ok());
    });
}

#[test]
fn the_history_agrees_with_the_naive_rules_and_the_scores() {
    at_every_step(300, |naive, game, _| {
        for event in game.history() {
            let open: Vec<u8> = event.open.iter().collect();
            match event.kind {
                EventKind::Roll { roll, .. } => {
                    assert_eq!(roll.blocked, naive.legal_moves(&open, &roll.faces).is_empty())
                }
                EventKind::Shut { tiles, .. } => assert_eq!(event.open.without(tiles), event.open),
                EventKind::TurnEnd { score, .. } => assert_eq!(score, naive.score(&open)),
                other => panic!("unexpected {other:?}"),
            }
        }
        let from_start = game.sheet().into_iter().zip(game.start().scores().to_vec());
        let totals: Vec<u64> = from_start.map(|(turns, handicap)| handicap + turns.iter().sum::<u64>()).collect();
        assert_eq!(totals, game.scores());
    });
}

#[test]
fn refusals_name_the_cause() {
    let mut game = Game::new(Rules::default(), Format::SOLO, 1);
    assert_refused(game.shut(tiles(&[3])), WrongPhase, "roll first");
    assert_refused(game.undo(), WrongPhase, "nothing to undo");
    assert_refused(game.roll_dice(1), InvalidRoll, "above 6");
    assert_refused(game.roll_dice(258), InvalidRoll, "258");
    assert_refused(game.roll_faces(faces(&[7, 1])), InvalidRoll, "7");
    game.roll_faces(faces(&[4, 5])).unwrap();
    assert_refused(game.roll(), WrongPhase, "answered first");
    assert_refused(game.shut(tiles(&[3, 5])), IllegalMove, "tiles 3+5 add up to 8, but the roll is 9");
    assert_refused(game.shut(tiles(&[10])), InvalidTiles, "10");
    game.shut(tiles(&[9])).unwrap();
    game.roll_faces(faces(&[4, 5])).unwrap();
    assert_refused(game.shut(tiles(&[9])), IllegalMove, "shut");
    assert_refused(played_out(game).roll(), WrongPhase, "over");
    assert_refused(Game::with_index(Rules::default(), Format::SOLO, 1, 1 << 53), InvalidArgument, "index");
}

#[test]
fn undo_restores_the_game_and_its_dice_until_the_next_roll() {
    at_every_step(300, |_, game, _| {
        for &shut in game.legal_moves().iter() {
            let mut moved = game.clone();
            moved.shut(shut).unwrap();
            assert_eq!(moved.can_undo(), shut != game.open());
            if moved.can_undo() {
                let mut rolled = moved.clone();
                rolled.roll().unwrap();
                assert!(!rolled.can_undo());
                moved.undo().unwrap();
                assert_eq!(moved, *game);
                assert!(!moved.can_undo());
            }
        }
    });
}

#[test]
fn supplied_dice_are_marked_and_use_up_one_roll() {
    let start = Game::new(rules(r#"{"tiles": [24]}"#), Format::rounds(9, 1, false).unwrap(), 3);
    let mut supplied = start.clone();
    supplied.roll_faces(faces(&[6, 1])).unwrap();
    let (supplied, seeded) = (rolls(&played_out(supplied)), rolls(&played_out(start)));
    assert_eq!((supplied[0].0.faces, supplied[0].1), (faces(&[6, 1]), true));
    assert_eq!(supplied[1..], seeded[1..]);
    assert!(seeded.iter().all(|&(_, supplied)| !supplied));
}

#[test]
fn a_reseeded_copy_keeps_the_past_and_rolls_the_new_seed() {
    let start = |seed| Game::new(rules(r#"{"tiles": [24]}"#), Format::rounds(9, 1, false).unwrap(), seed);
    let mut game = start(7);
    let first = game.roll().unwrap();
    assert_eq!(game.reseeded(7), game);
    assert_eq!((game.reseeded(8).position(), game.reseeded(8).seed()), (game.position(), 8));
    let copy = rolls(&played_out(game.reseeded(8)));
    assert_eq!(copy[0], (first, true));
    assert_eq!(copy[1..], rolls(&played_out(start(8)))[1..]);
    assert_ne!(copy[1..], rolls(&played_out(game))[1..]);
}

#[test]
fn meta_holds_up_to_its_limits() {
    let mut meta = Meta::default();
    (0..64).for_each(|key| meta.set(&key.to_string(), "x").unwrap());
    let full = meta.clone();
    assert_refused(meta.set("more", ""), TooLarge, "64");
    assert_refused(meta.set("0", &"x".repeat(16384)), TooLarge, "16384");
    assert_refused(meta.set("0", "x\0y"), InvalidArgument, "NUL");
    assert_refused(meta.set("0\0", ""), InvalidArgument, "NUL");
    assert_eq!(meta, full);
    meta.set("0", "y").unwrap();
    assert_eq!((meta.remove("0").as_deref(), meta.get("0")), (Some("y"), None));

    let mut meta = Meta::default();
    meta.set("ab", &"é".repeat(8191)).unwrap();
    meta.set("ab", &"x".repeat(16382)).unwrap();
    assert_refused(meta.set("ab", &"é".repeat(8192)), TooLarge, "bytes");
    assert_refused(meta.set("c", ""), TooLarge, "bytes");
}

#[test]
fn debug_output_does_not_depend_on_the_seed() {
    let shown = |seed| {
        let mut game = Game::new(Rules::default(), Format::ROUNDS, seed);
        game.roll_faces(faces(&[4, 5])).unwrap();
        format!("{game:?} {game:#?}")
    };
    assert_eq!(shown(1), shown(987_654_321));
    assert!(shown(1).contains("position") && shown(1).contains("history"));
}

//! Setting positions up, and how turns follow each other.

use shutthebox::ErrorCode::*;
use shutthebox::{Format, Position, Rules};

use crate::common::random::at_every_step;
use crate::common::{assert_refused, faces, rules, tiles};

#[test]
fn every_position_in_play_can_be_built_from_its_fields() {
    at_every_step(500, |_, game, _| {
        let builder = Position::builder(*game.rules(), game.format())
            .player(game.player())
            .round(game.round())
            .boxes(game.boxes())
            .scores(game.scores().iter().map(|&score| score as i64))
            .finished(game.finished())
            .knocked_out(game.knocked_out());
        let builder = game.faces().into_iter().fold(builder, |builder, faces| builder.faces(faces));
        assert_eq!(builder.build(), Ok(*game.position()));
    });
}

#[test]
fn contradictions_are_refused() {
    let rounds = || Position::builder(Rules::default(), Format::ROUNDS);
    let (full, few) = (Rules::default().tiles(), tiles(&[1, 2]));
    let to_100 = Format::ROUNDS.to_builder().players(3).limit(Some(100)).knockout(true).build().unwrap();
    let knockout = || Position::builder(Rules::default(), to_100);
    for (builder, code, cause) in [
        (rounds().player(2), InvalidPosition, "seat"),
        (rounds().round(0), InvalidPosition, "round"),
        (rounds().round(6), InvalidPosition, "round"),
        (rounds().scores([1]), InvalidPosition, "2 seats"),
        (rounds().scores([1, 0]), InvalidPosition, "score"),
        (rounds().round(2).scores([46, 0]), InvalidPosition, "46"),
        (rounds().round(2).scores([-1, 0]), InvalidPosition, "-1"),
        (knockout().round(2).scores([0, 0, 100]), InvalidPosition, "seat 2 cannot have reached the limit of 100"),
        (rounds().boxes([full, few]), InvalidPosition, "full"),
        (rounds().boxes([full, full]).open(few), InvalidPosition, "disagree"),
        (rounds().finished([false, true]), InvalidPosition, "finished"),
        (rounds().open(few).faces(faces(&[6, 6])), InvalidPosition, "no answer"),
        (rounds().open(tiles(&[10])), InvalidTiles, "10"),
        (rounds().faces(faces(&[3])), InvalidRoll, "one die"),
    ] {
        assert_refused(builder.build(), code, cause);
    }
}

/// Plays on tiles 1 to 3 with one die: each face shuts the tile that it shows, or blocks.
fn play(format: Format, rolls: &[u8]) -> Position {
    rolls.iter().fold(Position::start(rules(r#"{"tiles": 3, "dice": 1, "max_tiles": 1}"#), format), |at, &face| {
        let rolled = at.roll(faces(&[face])).unwrap();
        if rolled.faces().is_some() { rolled.shut(tiles(&[face])).unwrap() } else { rolled }
    })
}

#[test]
fn each_format_ends_with_the_right_scores_and_winners() {
    let rounds = |count, players, shut_wins| Format::rounds(count, players, shut_wins).unwrap();
    let check = |format, rolls: &[u8], scores: &[u64], winners: &[u8]| {
        let end = play(format, rolls);
        assert_eq!((end.is_over(), end.scores(), &end.winners()[..]), (true, scores, winners), "{rolls:?}");
    };
    check(Format::SOLO, &[1, 6], &[5], &[]);
    check(rounds(2, 2, true), &[3, 6, 6, 6, 1, 6], &[9, 11], &[0]);
    check(rounds(1, 3, true), &[3, 6, 6, 3, 6], &[3, 6, 3], &[0, 2]);
    check(rounds(5, 2, true), &[1, 2, 3], &[0, 0], &[0]);
    check(rounds(1, 2, false), &[1, 2, 3, 1, 2, 3], &[0, 0], &[0, 1]);
    check(rounds(2, 1, true), &[1, 2, 3, 6], &[6], &[]);
    check(Format::DUEL, &[3, 1, 6, 3, 6], &[3, 2], &[1]);
    check(Format::DUEL, &[1, 1, 2, 2, 3, 3], &[0, 0], &[0, 1]);
}

//! Games and positions against the naive formats, at every step.

use shutthebox::{Action, Game, Phase, Position};

use crate::common::faces;
use crate::common::naive_game::{NaiveFormat, NaiveGame, Rounds, State};
use crate::common::random::Random;

fn assert_same(position: &Position, naive: &NaiveGame, state: &State) {
    let (seats, context) = (&state.seats, (naive, state, position));
    let phase = if state.is_over() { Phase::Over } else { state.roll.as_ref().map_or(Phase::Roll, |_| Phase::Shut) };
    assert_eq!((position.phase(), position.is_over()), (phase, state.is_over()), "{context:?}");
    assert_eq!((position.player().into(), position.round()), (state.mover, state.round), "{context:?}");
    assert_eq!(position.faces().map(|faces| faces.to_vec()), state.roll, "{context:?}");
    assert!(position.open().iter().eq(state.open().iter().copied()), "{context:?}");
    let boxes: Vec<Vec<u8>> = position.boxes().iter().map(|open| open.iter().collect()).collect();
    assert!(boxes.iter().eq(seats.iter().map(|seat| &seat.open)), "{context:?}");
    assert!(position.scores().iter().eq(seats.iter().map(|seat| &seat.total)), "{context:?}");
    assert!(position.finished().into_iter().eq(seats.iter().map(|seat| seat.finished)), "{context:?}");
    assert!(position.knocked_out().into_iter().eq(seats.iter().map(|seat| seat.knocked_out)), "{context:?}");
    assert_eq!(position.winners(), state.winners, "{context:?}");
    assert_eq!(position.actions(), naive.actions(state), "{context:?}");
    assert_eq!(*position, naive.position(state), "{context:?}");
}

/// Plays a game, a bare position and the naive game side by side, and returns the end.
fn play_side_by_side(naive: &NaiveGame, random: &mut Random) -> State {
    let (rules, format) = naive.built;
    let (mut game, mut position) = (Game::new(rules, format, random.word()), Position::start(rules, format));
    let mut state = naive.start();
    loop {
        assert_same(&position, naive, &state);
        assert_eq!(*game.position(), position);
        if state.is_over() {
            return state;
        }
        match random.pick(&naive.actions(&state)) {
            Action::Roll(dice) => {
                let supplied = random.one_in(4).then(|| faces(&random.roll(dice, naive.rules.sides)));
                let roll = match supplied {
                    Some(faces) => game.roll_faces(faces).unwrap(),
                    None => game.roll_dice(dice).unwrap(),
                };
                assert_eq!(roll.blocked, naive.rules.is_blocked(state.open(), &roll.faces));
                (position, state) = (position.roll(roll.faces).unwrap(), naive.after_roll(&state, &roll.faces));
            }
            action => {
                game.shut(action.tiles()).unwrap();
                position = position.shut(action.tiles()).unwrap();
                state = naive.after_move(&state, &action.tiles().iter().collect::<Vec<_>>());
            }
        }
    }
}

#[test]
fn every_step_agrees_with_the_naive_formats() {
    let (mut shut_wins, mut shared_wins, mut duels_both_shut, mut knockouts, mut long_games) = (0, 0, 0, 0, 0);
    for seed in 0..4000 {
        let mut random = Random(seed);
        // Tiny boxes are often shut, and often tie.
        let rules = if random.one_in(2) { random.tiny_rules(4) } else { random.naive_rules(1..=10) };
        let format = random.naive_format(&rules, 6, 8);
        let naive = NaiveGame::new(rules, format);
        let end = play_side_by_side(&naive, &mut random);
        let can_win_at_once = matches!(naive.format, NaiveFormat::Rounds(Rounds { shut_wins: true, players: 2.., .. }));
        shut_wins += u32::from(can_win_at_once && end.open().is_empty());
        shared_wins += u32::from(end.winners.len() > 1 && end.winners.len() < end.seats.len());
        duels_both_shut += u32::from(naive.format == NaiveFormat::DUEL && end.seats.iter().all(|it| it.total == 0));
        knockouts += u32::from(end.seats.iter().any(|seat| seat.knocked_out));
        long_games += u32::from(naive.built.1.count().is_none() && end.round > 5);
    }
    let rare = [shut_wins, shared_wins, duels_both_shut, knockouts, long_games];
    assert!(rare.iter().all(|&times| times >= 10), "{rare:?}");
}

//! Simulations that keep the result of each game.

use shutthebox::ErrorCode::TooLarge;
use shutthebox::{Format, Level, Position, Rules, Strategy, Work, simulate_each, simulate_match, simulate_match_each};

use crate::common::expectimax::bot;
use crate::common::random::Random;
use crate::common::{assert_close, assert_refused, replayed};

#[test]
fn a_kept_solo_game_is_that_game_played_alone() {
    for mut random in (0..30).map(Random) {
        // The long runs pay for a table, and the short ones do not.
        let (rules, games) = (random.rules(1..=7), if random.one_in(2) { 5..9 } else { 1000..4001 });
        let player = bot(random.pick(&[Level::Easy, Level::Hard]), rules, Format::SOLO);
        let start = Position::start(rules, Format::SOLO);
        let (run, each) = simulate_each(&player, &start, 7, games.clone(), &mut Work::new()).unwrap();
        let expected = games.map(|index| replayed(&[&player], rules, Format::SOLO, 7, index).scores()[0]);
        assert!(each.scores.iter().copied().eq(expected), "{rules:?}");
        let mean = each.scores.iter().sum::<u64>() as f64 / each.scores.len() as f64;
        assert_close(run.mean(), mean, 1e-12 * mean, &rules);
    }
}

#[test]
fn a_kept_match_is_that_match_played_alone_and_gives_each_seats_standard_error() {
    for mut random in (0..30).map(Random) {
        let (rules, format) = random.small_match();
        let bots = [Level::Easy, Level::Hard].map(|level| bot(level, rules, format));
        let seats: Vec<&dyn Strategy> =
            (0..format.players()).map(|_| random.pick(&[&bots[0], &bots[1]]) as _).collect();
        let (start, work) = (Position::start(rules, format), &mut Work::new());
        let (run, each) = simulate_match_each(&seats, &start, 3, 10..610, work).unwrap();
        assert_eq!(run, simulate_match(&seats, rules, format, 3, 10..610, work).unwrap());

        let games: Vec<_> = (10..610).map(|index| replayed(&seats, rules, format, 3, index)).collect();
        for (seat, found) in (0..).zip(run.standard_errors()) {
            let at_seat = |game: usize| game * seats.len() + usize::from(seat);
            let mut shares = Vec::new();
            for (at, game) in games.iter().enumerate() {
                let has_won = game.winners().contains(&seat);
                assert_eq!(
                    (each.scores[at_seat(at)], each.winners[at_seat(at)]),
                    (game.scores()[usize::from(seat)], has_won)
                );
                shares.push(f64::from(has_won) / game.winners().len() as f64);
            }
            let mean = shares.iter().sum::<f64>() / 600.0;
            let variance = shares.iter().map(|share| (share - mean).powi(2)).sum::<f64>() / 599.0;
            assert_close(found * found, variance / 600.0, 1e-15, &format);
        }
    }
}

#[test]
fn too_many_games_to_keep_are_refused() {
    let (hard, start) =
        (bot(Level::Hard, Rules::default(), Format::DUEL), Position::start(Rules::default(), Format::DUEL));
    let kept = simulate_match_each(&[&hard, &hard], &start, 0, 0..50_000_001, &mut Work::new());
    assert_refused(kept, TooLarge, "up to 50000000");
}

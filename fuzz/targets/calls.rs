//! Under any rules, any calls leave a game that agrees with the naive rules, saves and loads. A refused one changes nothing.
#![no_main]

#[path = "../../tests/common/naive.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod naive;

use libfuzzer_sys::arbitrary::{self, Unstructured};
use shutthebox::options::{Kind, Row, Value};
use shutthebox::{Action, Advisor, Answer, Bot, Faces, Format, FormatKind, Game, Level, Position, Rules, Tiles};

use crate::naive::NaiveRules;

/// Larger boxes would slow the search down.
const MOST_BOXES_ADVISED: usize = 1 << 7;

fn small(input: &mut Unstructured<'_>, most: i64) -> arbitrary::Result<i64> {
    input.int_in_range(0..=most)
}

fn any_list<T>(
    input: &mut Unstructured<'_>,
    longest: usize,
    item: fn(&mut Unstructured<'_>) -> arbitrary::Result<T>,
) -> arbitrary::Result<Vec<T>> {
    (0..input.int_in_range(0..=longest)?).map(|_| item(input)).collect()
}

fn any_answer(input: &mut Unstructured<'_>) -> arbitrary::Result<Answer> {
    match input.arbitrary()? {
        true => small(input, 40).map(Answer::Total),
        false => any_list(input, 4, |input| small(input, 13)).map(Answer::Tiles),
    }
}

/// For some rows of a table, the place and any value of the type.
fn any_options(rows: &[Row], input: &mut Unstructured<'_>) -> arbitrary::Result<Vec<(usize, Value)>> {
    let mut options = Vec::new();
    for _ in 0..input.int_in_range(0..=rows.len())? {
        let place = input.choose_index(rows.len())?;
        let value = match rows[place].kind {
            Kind::Flag => Value::Flag(input.arbitrary()?),
            Kind::Name(names) => Value::Name(input.choose_index(names.all.len())?),
            Kind::Number => Value::Number(input.int_in_range(0..=63)?),
            Kind::Tiles if input.arbitrary()? => Value::Number(input.int_in_range(0..=25)?),
            Kind::Tiles | Kind::Numbers => {
                let bits: u32 = input.arbitrary()?;
                Value::Numbers((1..=24).filter(|number| bits >> number & 1 == 1).collect())
            }
            Kind::BySeat => Value::Numbers(any_list(input, 8, |input| input.int_in_range(-1..=40))?),
            Kind::Points => Value::Points(any_list(input, 4, |input| Ok((small(input, 24)?, small(input, 200)?)))?),
            Kind::Answers => Value::Answers(any_list(input, 12, |input| {
                Ok((any_list(input, 4, |input| small(input, 6))?, any_list(input, 4, any_answer)?))
            })?),
        };
        options.push((place, value));
    }
    Ok(options)
}

fn any_game(input: &mut Unstructured<'_>) -> arbitrary::Result<shutthebox::Result<Game>> {
    let (mut rules, mut format) = (Rules::builder(), Format::from(*input.choose(FormatKind::ALL)?).to_builder());
    for (place, value) in any_options(Rules::OPTIONS, input)? {
        rules = rules.set(place, value);
    }
    for (place, value) in any_options(Format::OPTIONS, input)? {
        format = format.set(place, value);
    }
    let (seed, index) = input.arbitrary()?;
    Ok(rules.build().and_then(|rules| Game::with_index(rules, format.build()?, seed, index)))
}

/// It answers in every position of play.
fn ask_the_advisor(game: &Game) {
    let advisor = Advisor::shared(*game.rules(), game.format()).expect("every game has an advisor");
    let advice = advisor.explain(game).expect("every position has advice");
    assert_eq!(advice.len(), game.actions().len());
    assert!(advice.iter().all(|it| it.value.is_finite() && it.loss >= 0.0 && it.expected_score.is_finite()));
    if game.format().players() > 1 {
        let shares = advisor.shares(game).expect("every match has shares");
        assert!((shares.iter().sum::<f64>() - 1.0).abs() < 1e-9, "{shares:?}");
    }
}

/// The rules, written again for the tests, must allow the same actions and give the same score.
fn compare_with(naive: &NaiveRules, game: &Game) {
    let open: Vec<u8> = game.open().iter().collect();
    let expected: Vec<_> = match game.faces() {
        _ if game.is_over() => Vec::new(),
        None => naive.dice_options(&open).into_iter().map(Action::Roll).collect(),
        Some(faces) => {
            naive.legal_moves(&open, &faces).into_iter().map(|it| Action::Shut(Tiles::new(it).unwrap())).collect()
        }
    };
    assert_eq!((&game.actions()[..], game.rules().score(game.open())), (&expected[..], Ok(naive.score(&open))));
}

fn any_call(game: &mut Game, input: &mut Unstructured<'_>) -> arbitrary::Result<shutthebox::Result<()>> {
    Ok(match input.int_in_range(0..=12)? {
        0 => game.roll().map(drop),
        1 => game.roll_dice(input.arbitrary::<i8>()?).map(drop),
        2 => Faces::new(input.arbitrary::<Vec<i8>>()?).and_then(|faces| game.roll_faces(faces)).map(drop),
        3 => Tiles::from_bits(input.arbitrary()?).and_then(|tiles| game.shut(tiles)),
        4 => game.undo(),
        5 => game.meta_mut().set(input.arbitrary()?, input.arbitrary()?),
        6 => {
            *game = game.reseeded(input.arbitrary()?);
            Ok(())
        }
        7 => Bot::new(*input.choose(&Level::ALL[..3])?, *game.rules(), game.format())
            .and_then(|it| it.play(game))
            .map(drop),
        8 => {
            *game = Game::from_position(*game.position(), game.seed(), game.index()).expect("any position is a start");
            Ok(())
        }
        9 if game.rules().box_count() <= MOST_BOXES_ADVISED => {
            ask_the_advisor(game);
            Ok(())
        }
        _ => {
            game.apply(*input.choose(&game.actions())?).expect("a listed action is legal");
            Ok(())
        }
    })
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut input = Unstructured::new(bytes);
    let Ok(Ok(mut game)) = any_game(&mut input) else { return };
    let naive = NaiveRules::of(*game.rules());
    while !input.is_empty() {
        let before = game.clone();
        if !matches!(any_call(&mut game, &mut input), Ok(Ok(()))) {
            assert_eq!(game, before);
        }
        assert_eq!(game.actions().is_empty(), game.is_over());
        compare_with(&naive, &game);
        assert_eq!(Position::from_json(&game.position().to_json()).as_ref(), Ok(game.position()));
    }
    assert_eq!(Game::from_json(&game.to_json()), Ok(game));
});

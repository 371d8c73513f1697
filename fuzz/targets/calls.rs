//! Under any rules, any calls leave a game that saves and loads, and a refused one changes nothing.
#![no_main]

use libfuzzer_sys::arbitrary::{self, Unstructured};
use shutthebox::{Bot, Faces, Format, FormatKind, Game, Level, MoveRule, OneDie, Position, Rules, Scoring, Tiles};

fn any_game(input: &mut Unstructured<'_>) -> arbitrary::Result<shutthebox::Result<Game>> {
    let mut small = |most| input.int_in_range(0..=most);
    let (dice, sides, max_tiles, count, players) = (small(5)?, small(25)?, small(4)?, small(51)?, small(9)?);
    let rules = Rules::builder()
        .tiles(input.arbitrary::<u32>().map(|bits| (1..=24).filter(move |tile| bits >> tile & 1 == 1))?)
        .scoring(*input.choose(Scoring::ALL)?)
        .one_die(*input.choose(OneDie::ALL)?)
        .one_die_forced(input.arbitrary()?)
        .dice(dice)
        .sides(sides)
        .moves(*input.choose(MoveRule::ALL)?)
        .max_tiles((max_tiles > 0).then_some(max_tiles))
        .losing_totals(input.arbitrary::<Option<u8>>()?);
    let format = match *input.choose(FormatKind::ALL)? {
        FormatKind::Rounds => Format::rounds(count, players, input.arbitrary()?),
        kind => Ok(kind.into()),
    };
    let (seed, index) = input.arbitrary()?;
    Ok(rules.build().and_then(|rules| Game::with_index(rules, format?, seed, index)))
}

fn any_call(game: &mut Game, input: &mut Unstructured<'_>) -> arbitrary::Result<shutthebox::Result<()>> {
    Ok(match input.int_in_range(0..=9)? {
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
        _ => {
            game.apply(*input.choose(&game.actions())?).expect("a listed action is legal");
            Ok(())
        }
    })
}

fn rebuilt(at: &Position) -> shutthebox::Result<Position> {
    let scores = at.scores().iter().map(|&score| score as i64);
    let position = Position::builder(*at.rules(), at.format()).player(at.player()).round(at.round());
    let position = position.boxes(at.boxes()).scores(scores).finished(at.finished());
    at.faces().into_iter().fold(position, |position, faces| position.faces(faces)).build()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut input = Unstructured::new(bytes);
    let Ok(Ok(mut game)) = any_game(&mut input) else { return };
    while !input.is_empty() {
        let before = game.clone();
        if !matches!(any_call(&mut game, &mut input), Ok(Ok(()))) {
            assert_eq!(game, before);
        }
        assert_eq!(game.actions().is_empty(), game.is_over());
        assert_eq!(rebuilt(&game).as_ref(), Ok(game.position()));
    }
    assert_eq!(Game::from_json(&game.to_json()), Ok(game));
});

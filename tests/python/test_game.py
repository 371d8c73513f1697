import itertools
import json

import numpy as np
import pytest

import shutthebox as stb


def test_a_turn_with_real_dice():
    game = stb.Game(seed=1)
    assert game.roll(faces=(3, 4)) == stb.Roll((3, 4), 7, False)
    assert game.legal_moves() == [(7,), (1, 6), (2, 5), (3, 4), (1, 2, 4)]
    game.shut([1, 2, 4])
    game.undo()
    assert (game.phase, game.faces, len(game.history), game.can_undo) == ("shut", (3, 4), 1, False)
    game.shut([5, 2])
    assert game.roll(faces=(1, 1)).blocked
    left = (1, 3, 4, 6, 7, 8, 9)
    assert (game.is_over, game.scores, game.sheet, game.winners) == (True, (38,), ((38,),), ())
    shut, roll, end = game.history[1:]
    assert (type(shut), type(roll), type(end)) == (stb.ShutEvent, stb.RollEvent, stb.TurnEndEvent)
    assert {(event.player, event.round, event.open) for event in (shut, roll, end)} == {(0, 1, left)}
    assert (shut.tiles, end.score) == ((2, 5), 38)
    assert (roll.faces, roll.total, roll.blocked, roll.supplied, roll.tiles) == ((1, 1), 2, True, True, None)


def test_a_drawn_seed_is_reported_and_replays():
    game = stb.Game()
    assert game.seed != stb.Game().seed
    assert game.roll() == stb.Game(seed=game.seed).roll()


def test_a_copy_with_a_new_seed_still_saves():
    game = stb.Game(seed=7)
    game.roll()
    fresh = game.copy(seed=8)
    assert (fresh.seed, fresh.position) == (8, game.position)
    assert stb.Game.from_json(fresh.to_json()) == fresh


def test_meta_writes_through_and_is_limited():
    game = stb.Game(meta={"a": "1", "b": "2"})
    game.meta["c"] = "3"
    del game.meta["a"]
    with pytest.raises(stb.TooLargeError):
        game.meta["d"] = "x" * 20_000
    assert game.meta == json.loads(game.to_json())["meta"] == {"b": "2", "c": "3"}


BAD_NUMBERS = [0, 25, -1, 2**70, -(10**5000)]
NOT_INTEGERS = [2.5, 2.0, True, np.True_, "2", None]


@pytest.mark.parametrize("option", ["tiles", "dice", "sides", "max_tiles"])
def test_bad_rules(option):
    for number in BAD_NUMBERS:
        with pytest.raises(stb.InvalidRulesError, match=option):
            stb.Rules(**{option: number})
    for value in NOT_INTEGERS[:-1]:
        with pytest.raises(TypeError, match=option):
            stb.Rules(**{option: value})


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda number: stb.Rules([1, number]), stb.InvalidRulesError),
        (lambda number: stb.Rules(losing_totals=[number]), stb.InvalidRulesError),
        (lambda number: stb.Rules().score([1, number]), stb.InvalidTilesError),
        (lambda number: stb.Solver().value([number]), stb.InvalidTilesError),
        (lambda number: stb.Rules().legal_moves([1], number), stb.InvalidRollError),
        (lambda number: stb.Game().roll(faces=[1, number]), stb.InvalidRollError),
        (lambda number: stb.Action.roll(number), stb.InvalidRollError),
    ],
)
def test_bad_numbers(call, error):
    for number in BAD_NUMBERS:
        with pytest.raises(error):
            call(number)
    for value in NOT_INTEGERS:
        with pytest.raises(TypeError):
            call(value)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda game: game.shut([3, 5]), stb.IllegalMoveError, "tiles 3\\+5 add up to 8, but the roll is 9"),
        (lambda game: game.shut([2, 7]), stb.IllegalMoveError, "tile 2 is already shut"),
        (lambda game: game.shut([]), stb.IllegalMoveError, "at least one tile"),
        (lambda game: game.shut([3, 3, 3]), stb.InvalidTilesError, "twice"),
        (lambda game: game.shut(itertools.repeat(1)), stb.InvalidTilesError, "twice"),
        (lambda game: game.shut([10]), stb.InvalidTilesError, "not in this box"),
        (lambda game: game.shut("9"), TypeError, "iterable"),
        (lambda game: game.shut(9.0), TypeError, "a tile must be an integer"),
        (lambda game: game.shut(4, [5]), TypeError, "a tile must be an integer"),
        (lambda game: game.shut(8), stb.IllegalMoveError, "tile 8 does not match"),
        (lambda game: game.shut(stb.Action.roll(2)), stb.InvalidArgumentError, "roll 2 dice; apply takes any"),
        (lambda game: game.roll(game.hint()[0]), stb.InvalidArgumentError, "shut 9; apply takes any"),
        (lambda game: game.apply([9], faces=(4, 5)), stb.InvalidArgumentError, "faces go with a roll"),
        (lambda game: game.roll(), stb.WrongPhaseError, "must be answered"),
        (lambda game: game.undo(), stb.WrongPhaseError, "nothing to undo"),
        (lambda game: game.copy(seed=-1), stb.InvalidArgumentError, "seed"),
        (lambda game: game.from_json("\ud800"), stb.InvalidSaveError, "Unicode"),
    ],
)
def test_a_refused_call_names_the_cause_and_changes_nothing(call, error, message):
    game = stb.Game(seed=1)
    game.roll(faces=(1, 1))
    game.shut([2])
    game.roll(faces=(4, 5))
    before = game.copy()
    with pytest.raises(error, match=message):
        call(game)
    assert game == before


def test_errors_are_value_errors_with_a_code():
    with pytest.raises(ValueError, match="choose from sum, count, digits") as caught:
        stb.Rules(scoring="points")
    assert caught.value.code == "invalid_rules"
    with pytest.raises(TypeError, match="tils"):
        stb.Rules(tils=9)

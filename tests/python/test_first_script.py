"""What a new user types first works, wherever it can mean one thing only."""

import pickle

import numpy as np
import pytest

import shutthebox as stb

START = stb.Position()
ROLLED = START.roll([3, 5])


def game_at(position):
    return stb.Game.from_position(position, seed=7)


@pytest.mark.parametrize(
    ("arguments", "tiles"),
    [
        ((8,), {8}),
        ((np.int64(8),), {8}),
        ((3, 5), {3, 5}),
        ((5, 2, 1), {1, 2, 5}),
        (([3, 5],), {3, 5}),
        ((np.array([3, 5]),), {3, 5}),
        ((stb.Action.shut([1, 7]),), {1, 7}),
        (({"kind": "shut", "tiles": [2, 6]},), {2, 6}),
        ((ROLLED.hint()[0],), {8}),
        ((stb.Advisor().explain(ROLLED)[0],), {8}),
    ],
)
def test_every_way_to_shut(arguments, tiles):
    game = game_at(ROLLED)
    game.shut(*arguments)
    assert set(game.open) == set(range(1, 10)) - tiles
    assert ROLLED.shut(*arguments) == game.position
    assert set(stb.Action.shut(*arguments).tiles) == tiles


@pytest.mark.parametrize(
    "arguments", [((3, 4),), ([3, 4],), (3, 4), (np.array([3, 4]),), (stb.Game().roll(faces=(3, 4)),)]
)
def test_every_way_to_give_faces(arguments):
    game = game_at(START)
    assert game.roll(*arguments).faces == START.roll(*arguments).faces == (3, 4)
    assert game.history[0].supplied


def test_an_outcome_is_a_roll():
    assert [sum(START.roll(outcome).faces) for outcome in START.rules.rolls()] == list(range(2, 13))


def test_one_number_is_still_a_number_of_dice():
    low = stb.Position(open=[1, 2, 3, 4, 5, 6])
    for dice in (1, stb.Action.roll(1), next(it for it in low.hint() if it.action.dice == 1)):
        game = game_at(low)
        assert len(game.roll(dice).faces) == 1
        assert not game.history[0].supplied
    with pytest.raises(TypeError, match="faces"):
        low.roll(1)
    with pytest.raises(TypeError, match="not both"):
        game_at(low).roll((1, 2), faces=(1, 2))


def test_hints_play_a_whole_game_and_a_position_follows():
    game = stb.Game(None, stb.Format.rounds(2), seed=3)
    position = game.position
    while not game.is_over:
        choice = game.hint()[0]
        roll = game.apply(choice)
        position = position.apply(choice, roll and roll.faces)
        assert position == game.position
    assert game == stb.play(stb.Game(None, game.format, seed=3), lambda position: position.hint()[0])


def test_a_roll_that_is_applied_needs_its_faces():
    two_dice = stb.Action.roll(2)
    with pytest.raises(stb.InvalidArgumentError, match="give the faces"):
        START.apply(two_dice)
    game = game_at(stb.Position(open=[1, 2]))
    for at in (game, game.position):
        with pytest.raises(stb.InvalidRollError, match="roll 2 dice"):
            at.apply(two_dice, faces=[1])
    assert game.apply(two_dice, faces=[1, 2]).faces == (1, 2)


@pytest.mark.parametrize(("rules", "different"), [("classic", 11), ("jackpot", 21), ("arithmetic", 21)])
def test_a_search_has_one_entry_for_each_outcome(rules, different):
    start = stb.Position(stb.Rules.preset(rules, tiles=12))
    assert len({start.roll(one, other) for one in range(1, 7) for other in range(1, 7)}) == different
    assert start.roll(2, 6) == start.roll(6, 2)
    assert pickle.loads(pickle.dumps(start.roll(6, 2))).faces == (6, 2)


def test_printing_draws():
    game = stb.Game(None, stb.Format.rounds(2), seed=987654321)
    for faces, tiles in [((1, 1), [2]), ((1, 1), None), ((4, 4), [3, 5]), ((3, 4), None)]:
        game.roll(faces)
        if tiles:
            game.shut(tiles)
    position = "Round 1 of 2. Totals: 43; 0\n[1][2] . [4] . [6][7][8][9]\nSeat 1 rolled 3+4 = 7"
    sheet = "Round   Seat 0   Seat 1\n1           43        -\nTotal       43        0"
    assert str(game.position) == game.position.render() == position
    assert str(game) == game.render() == f"{position}\n\n{sheet}"
    assert "\n" not in repr(game)
    assert (stb.Rules(3).render(), stb.Rules(3).render([2])) == ("[1][2][3]", " . [2] .")


def test_a_hint_prints_as_rows_and_is_a_list():
    position = stb.Position(open=[1, 2, 3, 5, 8], faces=(4, 4))
    rows = ["shut 8: 2.6527, best", "shut 3+5: 6.8998, loses 4.2471", "shut 1+2+5: 8.9799, loses 6.3272"]
    for hint in (position.hint(), stb.Solver().hint(position), stb.Solver().rank_moves(position.open, 8)):
        assert str(hint).splitlines() == repr(hint).splitlines() == list(map(str, hint)) == rows
        assert hint == list(hint) == pickle.loads(pickle.dumps(hint))
    explained = stb.Advisor().explain(position)
    assert str(explained).splitlines() == [f"{row}. {it.sentence}" for row, it in zip(rows, explained, strict=True)]
    assert str(stb.Solver().rank_moves([9], 8)) == "[]"


@pytest.mark.parametrize("flag", [True, np.True_])
@pytest.mark.parametrize(
    "call",
    [
        lambda it: START.roll(1, 2).shut(it, 2),
        lambda it: game_at(START).roll(it),
        lambda it: game_at(START).apply(it),
        lambda it: stb.Game(seed=it),
        lambda it: stb.Rules(dice=it),
        lambda it: stb.Rules(points={9: it}),
        lambda it: stb.Rules(answers={(1, 1): [it]}),
        lambda it: stb.Format.rounds(handicap=[it, 0]),
    ],
)
def test_a_boolean_is_no_number(call, flag):
    with pytest.raises(TypeError, match="not bool"):
        call(flag)

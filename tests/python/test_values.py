"""Every class behaves as a Python value should: repr, equality, hash, pickle, copy and docstrings."""

import copy
import pickle
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest

import shutthebox as stb

ODD_RULES = stb.Rules(
    [2, 3, 5, 11],
    scoring="digits",
    one_die="low_total",
    one_die_forced=True,
    dice=3,
    sides=4,
    max_tiles=2,
    losing_totals=[7],
)
ERRORS = [value for value in vars(stb).values() if isinstance(value, type) and issubclass(value, Exception)]


def finished_game(format="solo"):
    game = stb.Game("classic", format, seed=7, meta={"who": "é"})
    while not game.is_over:
        game.apply(game.actions()[0])
    return game


RECORDS = stb.Records()
RECORDS.add(finished_game())
REBUILT_BY_REPR = [
    stb.Rules(),
    stb.Rules(12),
    ODD_RULES,
    stb.Rules.preset("jackpot"),
    stb.Rules.preset("double_shutter"),
    stb.Rules(10, one_die_after=[7, 8, 9], moves="faces_or_total"),
    stb.Format.duel(players=4),
    stb.Format.rounds(50, players=4, limit=45, knockout=True),
    stb.Position(
        None,
        stb.Format.rounds(9, 3, limit=9, knockout=True),
        round=2,
        player=1,
        scores=[20, 1, 2],
        knocked_out=[True, False, False],
    ),
    stb.Format.rounds(limit=100),
    stb.Format.rounds(5, limit=100),
    stb.Format.solo(),
    stb.Format.duel(),
    stb.Format.rounds(3, players=4, shut_wins=False),
    stb.Action.roll(1),
    stb.Action.shut([5, 3]),
    stb.Position(),
    stb.Position("classic", "rounds", round=4, player=1, scores=[36, 30], open=[1, 2, 4], faces=[3]),
    stb.Position("classic", "duel", boxes=[[1, 2], [9]], finished=[False, True]),
    *(finished_game(format).position for format in stb.FORMATS),
    stb.Solver(),
    stb.Solver("odds", "shut"),
    stb.Solver(target=9),
    stb.MatchSolver("odds"),
    stb.MatchSolver("odds", "duel", opponent="greedy", seat=1),
    stb.Bot("perfect", "odds", "duel"),
    stb.Bot("expert", "odds", "duel"),
    stb.Bot("expert", "odds", "duel", skill=0.5),
    stb.Advisor("odds", "duel"),
    *stb.Advisor().explain(stb.Position()),
    stb.evaluate_match("easy", "odds"),
    stb.Rules().rolls()[3],
    stb.Solver().rank_moves([1, 2, 3], 3)[0],
    stb.Game(seed=1).roll(),
    *(kind("why") for kind in ERRORS),
]
IMMUTABLE = [
    *REBUILT_BY_REPR,
    stb.Solver(payoff=len),
    stb.Bot("easy", seed=3),
    stb.simulate_match("easy", games=10, seed=1),
    stb.simulate_match("easy", games=1, seed=1),
    stb.Strategy(max, min),
    stb.evaluate("easy"),
    stb.simulate("easy", games=1),
    stb.review(finished_game()),
    *RECORDS,
    *finished_game().history[-3:],
]


@pytest.mark.parametrize("value", [*REBUILT_BY_REPR, RECORDS], ids=repr)
def test_a_repr_rebuilds_the_value(value):
    assert eval(repr(value), vars(stb).copy()) == value


@pytest.mark.parametrize("value", [*IMMUTABLE, RECORDS, finished_game("rounds")], ids=repr)
def test_pickles_and_copies_are_equal(value):
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        assert pickle.loads(pickle.dumps(value, protocol)) == value
    assert copy.deepcopy(value) == copy.copy(value) == value


def test_different_values_differ_and_equal_ones_hash_alike():
    assert len({*IMMUTABLE, *pickle.loads(pickle.dumps(IMMUTABLE))}) == len(IMMUTABLE)
    assert hash(stb.Rules(9)) == hash(stb.Rules(range(9, 0, -1)))
    with pytest.raises(TypeError):
        hash(stb.Game())


def test_a_copied_game_is_independent_and_has_the_same_dice():
    game = stb.Game(seed=5)
    twin = copy.deepcopy(game)
    roll = game.roll()
    assert twin.history == ()
    assert twin.roll() == roll


def test_everything_public_has_a_docstring():
    for name in stb.__all__:
        value = getattr(stb, name)
        if callable(value):
            assert value.__doc__, name
        if isinstance(value, type) and value.__module__ == "shutthebox":
            assert [member for member in vars(value) if member[0] != "_" and not getattr(value, member).__doc__] == []


def test_import_loads_nothing_outside_the_standard_library():
    code = "import sys; old = set(sys.modules); import shutthebox; print(*set(sys.modules) - old)"
    loaded = {name.split(".")[0] for name in subprocess.check_output([sys.executable, "-c", code], text=True).split()}
    assert loaded - sys.stdlib_module_names == {"shutthebox"}
    assert not loaded & {"argparse", "decimal", "json"}


@pytest.mark.parametrize(
    "make",
    [set, iter, np.array, lambda tiles: np.array(tiles, np.uint8), lambda tiles: map(np.int16, tiles), dict.fromkeys],
)
def test_any_iterable_of_integers_is_tiles(make):
    assert stb.Rules(make([1, 2, 3, 5])).legal_moves(make([5, 3, 2, 1]), np.int64(5)) == [(5,), (2, 3)]


def test_the_picture_shows_open_tiles_and_pips():
    svg = ElementTree.fromstring(stb.Position(open=[1, 2, 8], faces=[3, 5])._repr_svg_())
    assert [text.text for text in svg.findall("{*}text")] == ["1", "2", "8"]
    assert len(svg.findall("{*}circle")) == 8
    duel = ElementTree.fromstring(stb.Game("odds", "duel")._repr_svg_())
    assert [text.text for text in duel.findall("{*}text")].count("9") == 2


def test_no_text_of_a_save_reaches_the_picture():
    marked = stb.Game("classic", "duel", seed=1, meta={"seat0": "</title><b>&", "<i>": "person:Red"})
    assert stb.Game.from_json(marked.to_json())._repr_svg_() == stb.Game("classic", "duel", seed=1)._repr_svg_()


@pytest.mark.parametrize(("kind", "shown"), [("solo", "Format.solo()"), ("duel", "Format.duel()")])
def test_a_format_that_restates_its_one_round_is_shown_as_a_call_that_works(kind, shown):
    assert repr(stb.Position(format={"kind": kind, "count": 1}).format) == shown

"""Evaluation by any objective, and a solver's table."""

import _thread
import csv
import io
import pickle
import threading
from array import array

import pandas
import polars
import pytest

import shutthebox as stb
from shutthebox.cli import main

TINY = stb.Rules(2, dice=1, sides=3)


def test_a_box_worked_by_hand():
    # Each roll of 1, 2 or 3 has one answer. With one tile left, one roll in three shuts it.
    found = stb.evaluate("greedy", TINY, target=1, reach=True)
    assert (found.objective, found.regret, found.mistakes) == ("target", 0, ())
    assert (found.value, found.expected_rolls) == pytest.approx((7 / 9, 5 / 3))
    assert list(found.reach) == pytest.approx([5 / 9, 1 / 3, 1 / 3, 1])


@pytest.mark.parametrize(
    "aim", [{"objective": "shut"}, {"target": 9}, {"payoff": lambda open: sum(open) ** 2}], ids=lambda aim: min(aim)
)
def test_the_best_player_for_an_aim_makes_no_mistake_by_it(aim):
    solver = stb.Solver(**aim)
    by_score, best, hard = stb.evaluate(solver, objective="score"), stb.evaluate(solver), stb.evaluate("hard", **aim)
    assert stb.evaluate(solver, **aim) == best
    assert (by_score.objective, by_score.value, by_score.reach) == ("score", by_score.expected_score, None)
    assert len(by_score.mistakes) == 10
    assert (best.objective, best.regret, best.mistakes) == (solver.objective, 0, ())
    assert best.value == pytest.approx(solver.value(), rel=1e-12)
    assert 0 < hard.regret == pytest.approx(abs(hard.value - best.value), rel=1e-9)


def test_as_many_mistakes_as_asked_for():
    every = stb.evaluate("easy", mistakes=2**64 - 1)
    assert sum(it.probability * it.loss for it in every.mistakes) == pytest.approx(every.regret, rel=1e-12)
    for most in (0, 1, 100):
        found = stb.evaluate("easy", mistakes=most)
        assert (found.mistakes, len(found.mistakes), found.regret) == (every.mistakes[:most], most, every.regret)


def test_reach_is_a_table_that_pickles():
    rules = stb.Rules(17)
    found = stb.evaluate("greedy", rules, reach=True)
    assert (type(found.reach), found.reach.typecode, len(found.reach)) == (array, "d", rules.box_count)
    assert (found.reach[rules.index([])], found.reach[rules.index(rules.tiles)]) == (found.shut_probability, 1)
    assert found.reach[rules.index(range(2, 18))] == 0
    assert found.reach[rules.index(set(rules.tiles) - {7})] == pytest.approx(1 / 6)
    copy = pickle.loads(pickle.dumps(found))
    assert (copy, hash(copy), copy.reach, copy.value) == (found, hash(found), found.reach, found.value)


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"mistakes": -1}, stb.InvalidArgumentError, "number of mistakes cannot be -1"),
        ({"mistakes": True}, TypeError, "number of mistakes must be an integer"),
        ({"reach": 1}, TypeError, "reach must be True or False"),
        ({"objective": "win"}, stb.InvalidArgumentError, "unknown objective"),
        ({"objective": "target"}, stb.InvalidArgumentError, "give the target"),
        ({"objective": "shut", "target": 9}, stb.InvalidArgumentError, "only one of"),
        ({"payoff": lambda open: float("nan")}, stb.InvalidArgumentError, "is NaN"),
    ],
)
def test_bad_options(options, error, words):
    with pytest.raises(error, match=words):
        stb.evaluate("hard", **options)


def test_a_table_worked_by_hand():
    table = stb.Solver(TINY).table()
    assert list(table) == ["open", "roll", "action", "value"]
    assert table["open"] == ["1"] * 4 + ["2"] * 4 + ["1 2"] * 4
    assert table["roll"] == [None, 1, 2, 3] * 3
    assert table["action"][4:] == [
        *("roll 1 die", "blocked", "shut 2", "blocked"),
        *("roll 1 die", "shut 1", "shut 2", "shut 1+2"),
    ]
    assert table["value"] == pytest.approx([2 / 3, 0, None, None, 4 / 3, None, 0, None, 2 / 3, 4 / 3, 2 / 3, 0])


@pytest.mark.parametrize(("moves", "roll_type"), [("sum", polars.Int64), ("face_or_sum", polars.String)])
def test_the_table_is_the_commands_and_goes_into_data_frames(moves, roll_type, capsys):
    table = stb.Solver(stb.Rules(11, moves=moves), "shut").table()
    main(["table", "--tiles", "11", "--moves", moves, "--objective", "shut"])
    header, *rows = csv.reader(io.StringIO(capsys.readouterr().out))
    assert header == list(table)
    assert rows == [["" if cell is None else str(cell) for cell in row] for row in zip(*table.values(), strict=True)]

    frame = polars.DataFrame(table)
    assert frame.dtypes == [polars.String, roll_type, polars.String, polars.Float64]
    assert frame.to_dict(as_series=False) == table
    frame = pandas.DataFrame(table)
    assert frame.shape == (len(rows), 4)
    assert list(frame["value"].isna()) == [action == "blocked" for action in table["action"]]


def test_a_long_table_can_be_interrupted():
    # The timer can only fire if the call has let go of the GIL, and the append only happens if the call went on.
    solver, tables = stb.Solver(stb.Rules(19)), []
    threading.Timer(0.05, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        tables.extend(map(stb.Solver.table, [solver]))
    assert tables == []

import _thread
import json
import math
import threading
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import shutthebox as stb

FIGURES = json.loads((Path(__file__).parents[1] / "figures.json").read_text())


@pytest.mark.parametrize("figure", FIGURES["best_turn"], ids=lambda figure: str(figure["rules"]))
def test_known_fractions(figure):
    rules = stb.Rules(**figure["rules"])
    for objective, key in [("score", "expected_score"), ("shut", "shut_probability")]:
        solver = stb.Solver(rules, objective)
        assert solver.exact_value() == Fraction(figure[key])
        assert solver.value() == pytest.approx(Fraction(figure[key]), rel=1e-14)


def test_a_payoff_can_say_what_a_target_says():
    by_payoff = stb.Solver(payoff=lambda open: -(sum(open) <= 9))
    assert -by_payoff.exact_value() == stb.Solver(target=9).exact_value() == Fraction(1538139643, 3265173504)


@pytest.mark.parametrize("options", [{"objective": "shut"}, {"target": 9}])
def test_a_payoff_is_not_asked_if_the_options_disagree(options):
    with pytest.raises(stb.InvalidArgumentError, match="only one of"):
        stb.Solver(payoff=lambda open: pytest.fail(f"asked about {open}"), **options)


@pytest.mark.parametrize("payoff", [math.nan, math.inf, 10**400])
def test_a_payoff_must_be_finite(payoff):
    with pytest.raises(stb.InvalidArgumentError, match="open tiles 1, 2 "):
        stb.Solver(payoff=lambda open: payoff if open == (1, 2) else 0)


def test_bad_objectives():
    with pytest.raises(TypeError, match="a payoff must be a number"):
        stb.Solver(payoff=str)
    with pytest.raises(ZeroDivisionError):
        stb.Solver(payoff=lambda open: 1 / len(open))
    with pytest.raises(stb.InvalidArgumentError, match="only one"):
        stb.Solver(objective="shut", target=3)


def test_values_is_a_read_only_table():
    solver = stb.Solver("odds")
    table = np.asarray(solver.values())
    assert not table.flags.writeable
    assert [table[solver.rules.index(open)] for open in solver.rules.boxes()] == [
        solver.value(open) for open in solver.rules.boxes()
    ]


def test_a_hint_ranks_the_decision_at_hand():
    solver = stb.Solver()
    position = stb.Position(open=[1, 2])
    assert solver.hint(position) == solver.rank_dice([1, 2])
    one, two = solver.hint(position)
    assert (one.action.dice, one.best, two.best, two.loss) == (1, True, False, two.value - one.value)
    assert solver.hint(position.roll([3])) == [stb.Choice(stb.Action.shut([1, 2]), 0.0, 0.0, True)]
    with pytest.raises(stb.InvalidPositionError, match="other rules"):
        solver.hint(stb.Game("odds"))


def test_progress_rises_to_one_and_can_cancel():
    seen = []
    stb.Solver("twenty", progress=seen.append)
    assert len(seen) > 10
    assert seen == sorted(seen)
    assert seen[-1] == 1
    with pytest.raises(stb.CancelledError):
        stb.Solver("twenty", progress=lambda done: False)
    with pytest.raises(ZeroDivisionError):
        stb.Solver("twenty", progress=lambda done: 1 / 0)


def test_another_thread_runs_during_a_solve_and_can_interrupt_it():
    # The timer can only fire if the solve has let go of the GIL, and the append only happens if the solve went on.
    solved = []
    threading.Timer(0.05, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        solved.extend(map(stb.Solver, ["three_hundred"] * 3))
    assert solved == []

"""`rl.tables`, against the rules themselves and the solver."""

import numpy as np
import pytest

import shutthebox as stb
from shutthebox import rl

RULES = [
    stb.Rules(6),
    stb.Rules(5, dice=1, sides=8),
    stb.Rules([2, 3, 7, 9], dice=3, sides=3, one_die="low_total", one_die_forced=True, scoring="digits"),
    stb.Rules(6, moves="faces_or_total", losing_totals=[7], scoring="count"),
    stb.Rules(6, first_tile=2, max_tiles=2, one_die="never"),
    stb.Rules(4, back_row="reversed", front_weight=2),
    stb.Rules(6, answers={(1, 1): [2, [6]], (5, 6): []}, points={6: 20}),
]


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_every_entry_is_what_the_rules_say(rules):
    tables, task = rl.tables(rules), rl.Task(rules)
    moves = [task.to_action(number).tiles for number in range(task.num_actions - 3)]
    assert tables.legal.shape == (rules.box_count, len(tables.rolls), len(moves))
    for open in rules.boxes():
        box, next_boxes = rules.index(open), [rules.index(open)] * len(moves)
        assert tables.score[box] == rules.score(open)
        assert [(1, rules.dice)[it] for it in tables.dice_allowed[box].nonzero()[0]] == list(rules.dice_options(open))
        for number, roll in enumerate(tables.rolls):
            legal = tables.legal[box, number].nonzero()[0]
            assert [moves[it] for it in legal] == list(rules.legal_moves(open, roll.faces))
            for move in legal:
                next_boxes[move] = rules.index(set(open) - set(moves[move]))
            if legal.size and len(roll.faces) in rules.dice_options(open):
                vector = task.vector(stb.Position(rules, open=open, faces=roll.faces))
                assert vector.tolist() == [*tables.box_vector[box], *tables.roll_vector[number], 0]
        assert tables.next_box[box].tolist() == next_boxes


@pytest.mark.parametrize("rules", [*RULES, "classic", "arithmetic", "double_shutter", stb.Rules(14)], ids=str)
def test_a_sweep_over_the_tables_finds_the_solvers_value(rules):
    tables = rl.tables(rules)
    value = tables.score.astype(float)
    for box in range(1, len(value)):
        best = np.where(tables.legal[box], value[tables.next_box[box]], np.inf).min(axis=1)
        by_dice = tables.roll_probability @ np.where(np.isinf(best), tables.score[box], best)
        value[box] = by_dice[tables.dice_allowed[box]].min()
    assert value[-1] == pytest.approx(stb.Solver(rules).value(), rel=1e-12)


def test_the_arrays_are_the_callers_own():
    tables = rl.tables()
    tables.legal[:] = False
    assert rl.tables().legal.any()
    assert (tables.next_box.dtype, tables.score.dtype, tables.legal.flags.c_contiguous) == (np.int32, np.int64, True)


@pytest.mark.parametrize("rules", [stb.Rules(20), "three_hundred"], ids=str)
def test_tables_above_the_limit_are_refused(rules):
    with pytest.raises(stb.TooLargeError, match="above the limit of 1024"):
        rl.tables(rules)

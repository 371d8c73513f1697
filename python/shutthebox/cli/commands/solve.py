"""Solve a turn: the best expected score, the best chance to shut the box and the best opening moves."""

import argparse
from dataclasses import dataclass
from fractions import Fraction

import shutthebox as stb
from shutthebox.cli.data import Data, print_json, question_data
from shutthebox.cli.goal import SCORE, SHUT, Goal, add_goal_options, goal_from
from shutthebox.cli.layout import Row, print_fields, print_heading, print_table
from shutthebox.cli.options import add_rule_options, add_run_options, rules_from, threads_from
from shutthebox.cli.rolls import roll_of, roll_text
from shutthebox.cli.terminal import DIM
from shutthebox.cli.text import rule_fields

SUMMARY = "the best expected score, chance to shut the box and opening moves"

# Fractions are worked out in big integers; for larger boxes they are too slow to add unasked.
_MOST_BOXES_WITH_FRACTIONS = 2**12
_JSON_FIELDS = {"score": "expected_score", "shut": "shut_probability", "target": "target_probability"}


@dataclass(frozen=True)
class _Solution:
    """What is kept of a solver. Its table, which can be large, is freed before the next goal is solved."""

    value: float
    exact: Fraction | None
    dice: list[stb.Choice]
    openings: list[tuple[stb.Outcome, list[stb.Choice]]]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_run_options(parser)
    add_goal_options(parser)
    add_rule_options(parser)


def run(arguments: argparse.Namespace) -> None:
    rules, goal, threads = rules_from(arguments), goal_from(arguments), threads_from(arguments)
    # The goal that was asked for goes first, so that a bad target is refused at once.
    solutions = {each: _solve(rules, each, threads) for each in dict.fromkeys([goal, SCORE, SHUT])}
    if arguments.json:
        print_json(_data(rules, goal, solutions))
        return
    print_fields(rule_fields(rules))
    _print_values(solutions)
    _print_openings(rules, goal, solutions[goal])


def _solve(rules: stb.Rules, goal: Goal, threads: int | None) -> _Solution:
    solver = goal.solve(rules, threads)
    dice = solver.rank_dice(rules.tiles)
    return _Solution(
        value=solver.value(),
        exact=solver.exact_value() if rules.box_count <= _MOST_BOXES_WITH_FRACTIONS else None,
        dice=dice,
        openings=[(roll, solver.rank_moves(rules.tiles, roll.faces)) for roll in rules.rolls(dice[0].action.dice)],
    )


def _data(rules: stb.Rules, goal: Goal, solutions: dict[Goal, _Solution]) -> Data:
    data = question_data(rules, goal)
    for each, solution in solutions.items():
        field = _JSON_FIELDS[each.objective]
        data |= {field: solution.value, f"{field}_exact": None if solution.exact is None else str(solution.exact)}
    data["opening_dice"] = solutions[goal].dice[0].action.dice
    data["openings"] = [
        {
            "roll": roll_of(rules, outcome),
            "probability": outcome.probability,
            "choices": stb.to_data(choices),
        }
        for outcome, choices in solutions[goal].openings
    ]
    return data


def _print_values(solutions: dict[Goal, _Solution]) -> None:
    print_heading("Best play, for each aim on its own")
    rows = [
        Row([goal.aim.capitalize(), goal.show(solution.value), "" if solution.exact is None else f"= {solution.exact}"])
        for goal, solution in solutions.items()
    ]
    print_table(rows, "<><")


def _print_openings(rules: stb.Rules, goal: Goal, solution: _Solution) -> None:
    dice = f": {solution.dice[0].action}" if len(solution.dice) > 1 else ""
    print_heading(f"Opening moves for the {goal.aim}{dice}")
    rows = []
    for outcome, choices in solution.openings:
        roll = [roll_text(roll_of(rules, outcome)), f"{outcome.probability:.2%}"]
        if not choices:
            rows.append(Row([*roll, "blocked", ""], DIM))
            continue
        ties = sum(choice.best for choice in choices) - 1
        move = rules.describe_action(choices[0].action) + (f" (or {ties} more)" if ties else "")
        rows.append(Row([*roll, move, goal.show(choices[0].value)]))
    print_table(rows, ">><>", ["Roll", "Odds", "Best move", goal.measure.capitalize()])

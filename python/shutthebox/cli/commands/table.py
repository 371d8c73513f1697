"""Print the whole strategy as CSV: for every box, how many dice to roll and the best answer to every roll."""

import argparse
import csv
import functools
import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import shutthebox as stb
from shutthebox.cli.data import action_data
from shutthebox.cli.goal import add_goal_options, goal_from
from shutthebox.cli.options import add_rule_options, add_run_options, rules_from, threads_from
from shutthebox.cli.progress import ProgressBar
from shutthebox.cli.reading import Roll
from shutthebox.cli.rolls import distinct_rolls, roll_text
from shutthebox.cli.text import joined

SUMMARY = "the whole strategy as CSV"


class _Box(NamedTuple):
    """A box with its best choice before the roll (None) and after each roll. A blocked roll has no choice."""

    open_tiles: Sequence[int]
    decisions: list[tuple[Roll | None, stb.Choice | None]]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_run_options(parser)
    add_goal_options(parser)
    add_rule_options(parser)


def run(arguments: argparse.Namespace) -> None:
    rules = rules_from(arguments)
    solver = goal_from(arguments).solve(rules, threads_from(arguments))
    write = _write_json if arguments.json else _write_csv
    # On a terminal, rows and a bar would overwrite each other.
    with ProgressBar("Writing the table", enabled=not sys.stdout.isatty()) as bar:
        write(_boxes(rules, solver, bar))


def _boxes(rules: stb.Rules, solver: stb.Solver, bar: ProgressBar) -> Iterator[_Box]:
    rolls_for = functools.cache(functools.partial(distinct_rolls, rules))
    for index, open_tiles in enumerate(rules.boxes()):
        if not open_tiles:
            continue
        box = _Box(open_tiles, [(None, solver.rank_dice(open_tiles)[0])])
        for roll in rolls_for(tuple(rules.dice_options(open_tiles))):
            box.decisions.append((roll, next(iter(solver.rank_moves(open_tiles, roll)), None)))
        yield box
        bar.update(index / rules.box_count)


def _write_csv(boxes: Iterable[_Box]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(["open", "roll", "action", "value"])
    for box in boxes:
        open_tiles = joined(box.open_tiles, " ")
        for roll, choice in box.decisions:
            advice = ("blocked", "") if choice is None else (choice.action, choice.value)
            writer.writerow([open_tiles, "" if roll is None else roll_text(roll), *advice])


def _write_json(boxes: Iterable[_Box]) -> None:
    before_row = "[\n"
    for box in boxes:
        for roll, choice in box.decisions:
            action, value = (None, None) if choice is None else (action_data(choice.action), choice.value)
            row = {"open": box.open_tiles, "roll": roll, "action": action, "value": value}
            sys.stdout.write(before_row + json.dumps(row))
            before_row = ",\n"
    sys.stdout.write("\n]\n")

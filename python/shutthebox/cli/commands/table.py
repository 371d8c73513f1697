"""Print the whole strategy as CSV: for every box, how many dice to roll and the best answer to every roll."""

import argparse
import csv
import functools
import json
import sys
from collections.abc import Iterable, Iterator

import shutthebox as stb
from shutthebox.cli.goal import add_goal_options, goal_from
from shutthebox.cli.options import add_rule_options, add_run_options, rules_from, threads_from
from shutthebox.cli.progress import ProgressBar

SUMMARY = "the whole strategy as CSV"

_BOXES_AT_ONCE = 256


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
        write(solver, _parts(rules, bar))


def _parts(rules: stb.Rules, bar: ProgressBar) -> Iterator[range]:
    """The indices of the boxes, a few at a time, so that the table need not fit in memory."""
    for start in range(0, rules.box_count, _BOXES_AT_ONCE):
        bar.update(start / rules.box_count)
        yield range(start, start + _BOXES_AT_ONCE)


def _write_csv(solver: stb.Solver, parts: Iterable[range]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    for boxes in parts:
        columns = solver._table_columns(boxes.start, boxes.stop)
        if boxes.start == 0:
            writer.writerow(columns)
        writer.writerows(zip(*columns.values(), strict=True))


def _write_json(solver: stb.Solver, parts: Iterable[range]) -> None:
    before_row, data_of = "[\n", functools.cache(stb.to_data)
    for boxes in parts:
        for open_tiles, roll, action, value in solver._table_rows(boxes.start, boxes.stop):
            sys.stdout.write(
                before_row + json.dumps({"open": open_tiles, "roll": roll, "action": data_of(action), "value": value})
            )
            before_row = ",\n"
    sys.stdout.write("\n]\n")

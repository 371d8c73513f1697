"""Prints sentences, headings and tables to fit the terminal."""

import itertools
import sys
import textwrap
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TextIO

from shutthebox import Advice, Choice, Rules
from shutthebox.cli.terminal import BOLD, DIM, GOOD, line_width, styled

_INDENT = "  "
_GAP = "   "
_NARROWEST_TEXT = 16


class Row(NamedTuple):
    """A line of a table."""

    cells: Sequence[str]
    style: str | None = None


def hanging(text: str, indent: int) -> str:
    """`text` with its further lines under the first, which starts at the column `indent`."""
    return text.replace("\n", "\n" + " " * indent)


def wrapped(text: str, taken: int = 0, stream: TextIO | None = None) -> str:
    """`text` broken between words, to fit what is left of a terminal's line once so many columns are `taken`."""
    width = max(line_width(stream or sys.stdout) - taken, _NARROWEST_TEXT)
    return "\n".join(
        textwrap.fill(line, width, break_long_words=False, break_on_hyphens=False) if len(line) > width else line
        for line in text.split("\n")
    )


def say(text: str, stream: TextIO | None = None) -> None:
    """Prints sentences."""
    print(wrapped(text, 0, stream), file=stream)


def say_indented(text: str) -> None:
    """Prints sentences under a table."""
    print(_INDENT + hanging(wrapped(text, len(_INDENT)), len(_INDENT)))


def say_command(text: str, command: str) -> None:
    """Prints `text` and a command to paste, which is never broken."""
    print(text, command, sep=" " if len(text) + len(command) < line_width(sys.stdout) else "\n" + _INDENT)


def print_heading(text: str) -> None:
    """Starts a section."""
    print()
    print(styled(wrapped(text), BOLD))


def print_fields(fields: Sequence[tuple[str, str]]) -> None:
    """Prints labelled lines, the labels in a column."""
    width = max(len(label) for label, _ in fields)
    for label, text in fields:
        print(f"{styled(label.ljust(width), BOLD)}  {hanging(wrapped(text, width + 2), width + 2)}")


def print_table(rows: Sequence[Row], align: str, header: Sequence[str] | None = None) -> None:
    """Prints columns, each aligned as its character of `align` says: `<` or `>`.

    Columns of figures that a terminal has no room for go on in another table, which repeats the first column.
    """
    rows = [Row(header, DIM), *rows] if header else rows
    widths = [max(map(len, column)) for column in zip(*(row.cells for row in rows), strict=True)]
    last_wraps = align[-1] == "<"
    least_widths = [*widths[:-1], min(widths[-1], _NARROWEST_TEXT)] if last_wraps else widths
    starts = list(itertools.accumulate((width + len(_GAP) for width in widths[:-1]), initial=len(_INDENT)))
    ends = [start + width for start, width in zip(starts, least_widths, strict=True)]
    fitting = max(2, sum(end <= line_width(sys.stdout) for end in ends))
    if fitting < len(widths):
        print_table([Row(row.cells[:fitting], row.style) for row in rows], align[:fitting])
        print()
        print_table([Row([row.cells[0], *row.cells[fitting:]], row.style) for row in rows], align[0] + align[fitting:])
        return
    for row in rows:
        cells = [f"{cell:{side}{width}}" for cell, side, width in zip(row.cells, align, widths, strict=True)]
        if last_wraps:
            cells[-1] = hanging(wrapped(row.cells[-1], starts[-1]), starts[-1])
        print(_INDENT + styled(_GAP.join(cells).rstrip(), row.style))


def print_ranking(
    rules: Rules, choices: Iterable[Choice | Advice], show: Callable[[float], str], whose: str, measure: str
) -> None:
    """Prints each choice with its value and loss, as `show` writes them, under the headings `whose` and `measure`."""
    rows = [
        Row(
            [rules.describe_action(it.action), show(it.value), "best" if it.best else show(it.loss)],
            GOOD if it.best else None,
        )
        for it in choices
    ]
    print_table(rows, "<>>", [whose, measure, "Loss"])

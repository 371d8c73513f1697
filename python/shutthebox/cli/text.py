"""Numbers, tiles, rules and tables, written for people. All of it is ASCII, which every terminal can show."""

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


def number(value: float) -> str:
    """Four decimals, or more where those would hide a small value."""
    if 0 < abs(value) < 0.001:
        return f"{value:.2e}"
    return f"{value:,.4f}" if abs(value) < 1e9 else f"{value:,.0f}"


def percent(chance: float) -> str:
    """A chance, never rounded to a certainty that it is not."""
    shown = number(100 * chance)
    return ">99.9999%" if chance < 1 and shown == "100.0000" else shown + "%"


def counted(count: int, noun: str) -> str:
    """`1 game` or `2,000 games`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def dice_text(*counts: int) -> str:
    """`1 die`, or `1 die or 2 dice`."""
    return " or ".join("1 die" if count == 1 else f"{count} dice" for count in counts)


def joined(numbers: Iterable[int], separator: str) -> str:
    """`3+5` or `3, 5`."""
    return separator.join(map(str, numbers))


def tile_ranges(tiles: Sequence[int]) -> str:
    """Rising tiles as they could be typed: `1-3, 5, 8`."""
    parts = []
    for _, pairs in itertools.groupby(enumerate(tiles), lambda pair: pair[1] - pair[0]):
        run = [tile for _, tile in pairs]
        parts.append(f"{run[0]}-{run[-1]}" if len(run) > 2 else joined(run, ", "))
    return ", ".join(parts)


def open_text(rules: Rules, tiles: Sequence[int]) -> str:
    """Rising tiles as they could be typed, without spaces: `1-3,5,b1-9`."""
    front = [tile for tile in tiles if rules.number(tile) == tile]
    back = [rules.number(tile) for tile in tiles if tile not in front]
    runs = [*tile_ranges(front).split(", "), *(f"b{run}" for run in tile_ranges(back).split(", ") if run)]
    return ",".join(filter(None, runs))


def move_text(rules: Rules, tiles: Sequence[int]) -> str:
    """`3+5` or `1+back 7`."""
    return rules.describe_action(tiles).removeprefix("shut ")


def rule_fields(rules: Rules) -> list[tuple[str, str]]:
    """Every rule in words, as labelled lines."""
    lines = (line.removesuffix(".").partition(": ") for line in rules.describe().splitlines())
    return [(label, text) for label, _, text in lines]


def hanging(text: str, indent: int) -> str:
    """`text` with its further lines under the first, which starts at that column."""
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

    Columns of figures that a terminal has no room for go on in another table, which repeats the first.
    """
    rows = [Row(header, DIM), *rows] if header else rows
    widths = [max(map(len, column)) for column in zip(*(row.cells for row in rows), strict=True)]
    ends = list(itertools.accumulate((len(_GAP) + width for width in widths), initial=len(_INDENT) - len(_GAP)))[1:]
    least_ends = [*ends[:-1], ends[-1] - (max(widths[-1] - _NARROWEST_TEXT, 0) if align[-1] == "<" else 0)]
    fitting = max(2, sum(end <= line_width(sys.stdout) for end in least_ends))
    if fitting < len(widths):
        print_table([Row(row.cells[:fitting], row.style) for row in rows], align[:fitting])
        print()
        print_table([Row([row.cells[0], *row.cells[fitting:]], row.style) for row in rows], align[0] + align[fitting:])
        return
    for row in rows:
        cells = [f"{cell:{side}{width}}" for cell, side, width in zip(row.cells, align, widths, strict=True)]
        if align[-1] == "<":
            taken = ends[-1] - widths[-1]
            cells[-1] = hanging(wrapped(row.cells[-1], taken), taken)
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

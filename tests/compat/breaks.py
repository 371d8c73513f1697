"""Reads breaks.txt, and holds each of its entries to the released manual and to the changelog."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from manual import Program

_ENTRY = re.compile(r"(\S+):(\d+(?:-\d+)?(?:,\d+(?:-\d+)?)*) \| (\S.*)")
# Fewer could be found in an entry about something else.
_FEWEST_CITED_CHARACTERS = 20


class BadEntryError(Exception):
    """An entry that excuses nothing."""


@dataclass(frozen=True)
class Break:
    program: Program
    lines: frozenset[int]

    def __str__(self) -> str:
        return f"{self.program}-lines-from-{min(self.lines)}"


def read_breaks(listing: str, programs: Sequence[Program], changelog: str) -> list[Break]:
    """Only the changelog's first section counts, since the others are of breaks that have been released."""
    unreleased = " ".join(changelog.split("\n## ")[1].split())
    entries = (line for line in listing.splitlines() if line and not line.startswith("#"))
    return [_read_entry(entry, programs, unreleased) for entry in entries]


def _read_entry(entry: str, programs: Sequence[Program], unreleased: str) -> Break:
    if not (parts := _ENTRY.fullmatch(entry)):
        raise BadEntryError(f"expected PAGE:LINES | words of the changelog, not: {entry}")
    page, spans, words = parts.groups()
    if len(words) < _FEWEST_CITED_CHARACTERS or words not in unreleased:
        raise BadEntryError(f"cite {_FEWEST_CITED_CHARACTERS} or more characters of CHANGELOG.md, as they are: {entry}")
    ends = [[int(end) for end in span.split("-")] for span in spans.split(",")]
    lines = frozenset(line for span in ends for line in range(span[0], span[-1] + 1))
    for program in programs:
        if program.page == page and lines and lines <= program.lines:
            return Break(program, lines)
    raise BadEntryError(f"these are not lines of one program of the released manual: {entry}")


def what_must_run(program: Program, breaks: Sequence[Break]) -> Program:
    """The program without its lines that are listed."""
    return program.without(frozenset(line for it in breaks if it.program == program for line in it.lines))

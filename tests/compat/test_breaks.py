"""An entry of breaks.txt excuses its own lines, and only if the changelog has its words."""

import pytest

from breaks import BadEntryError, read_breaks, what_must_run
from manual import Program

PROGRAMS = [Program("a.md", "python", frozenset({3, 4, 5, 9})), Program("b.md", "python", frozenset({3, 4}))]
CHANGELOG = "# Changelog\n\n## 2\n\n- `undo` is now\n  called `take_back`.\n\n## 1\n\n- `roll` is now called `throw`.\n"
CITED = "`undo` is now called `take_back`"


def test_just_the_listed_lines_are_left_out():
    breaks = read_breaks(f"# A comment\na.md:3-4,9 | {CITED}\n", PROGRAMS, CHANGELOG)
    assert [what_must_run(program, breaks).lines for program in PROGRAMS] == [{5}, {3, 4}]


@pytest.mark.parametrize(
    ("entry", "complaint"),
    [
        ("a.md:3", "expected"),
        ("a.md:3 | `undo` is now called `revert`", "CHANGELOG"),
        ("a.md:3 | `roll` is now called `throw`", "CHANGELOG"),
        ("a.md:3 | is now", "CHANGELOG"),
        (f"a.md:5-6 | {CITED}", "not lines of one program"),
        (f"a.md:5-3 | {CITED}", "not lines of one program"),
        (f"c.md:3 | {CITED}", "not lines of one program"),
    ],
)
def test_an_entry_that_does_not_fit_fails(entry, complaint):
    with pytest.raises(BadEntryError, match=complaint):
        read_breaks(entry, PROGRAMS, CHANGELOG)

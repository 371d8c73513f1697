"""The commands of the released manual still show what it shows. Their wording may change, and they may show more."""

import json
import re
import shlex
import subprocess
import sys

import pytest

from adapt import RELEASED

MANUAL = (RELEASED / "docs" / "cli.md").read_text(encoding="utf-8")
EXAMPLES = dict(re.findall(r"```console\n\$ shutthebox (.*?)\n(.*?)```", MANUAL, re.DOTALL))
FIGURE = re.compile(r"\d+(?:[.,/+]\d+)+")


def as_far_as(shown, found):
    """`found` without the fields that `shown` does not have."""
    if isinstance(shown, dict):
        return {name: as_far_as(value, found[name]) for name, value in shown.items()}
    if isinstance(shown, list):
        return [as_far_as(*pair) for pair in zip(shown, found, strict=True)]
    return found


def test_no_example_is_missed():
    assert len(EXAMPLES) == MANUAL.count("```console") > 0


@pytest.mark.parametrize(("line", "shown"), EXAMPLES.items(), ids=list(EXAMPLES))
def test_a_command_shows_the_same(line, shown):
    words = shlex.split(line)
    done = subprocess.run([sys.executable, "-m", "shutthebox", *words], capture_output=True, text=True, timeout=120)
    is_refused = shown.startswith("shutthebox: ")
    assert done.returncode == (2 if is_refused else 0), done.stderr
    if "--json" in words:
        assert as_far_as(json.loads(shown), json.loads(done.stdout)) == json.loads(shown)
    elif words[0] == "table":
        assert done.stdout == shown
    elif not is_refused:
        figures, printed = FIGURE.findall(shown), iter(FIGURE.findall(done.stdout))
        assert figures
        assert [figure for figure in figures if figure in printed] == figures, done.stdout

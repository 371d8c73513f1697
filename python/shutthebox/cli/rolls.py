"""Rolls as a player names them."""

import shutthebox as stb
from shutthebox.cli.reading import Roll
from shutthebox.cli.text import joined


def roll_of(rules: stb.Rules, outcome: stb.Outcome) -> Roll:
    """An outcome as a player names it: by its total, unless the faces matter."""
    return tuple(outcome.faces) if rules.faces_matter else outcome.total


def roll_text(roll: Roll) -> str:
    """`8` or `3+5`."""
    return str(roll) if isinstance(roll, int) else joined(roll, "+")

"""The costliest mistakes of the people in several reviewed games."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import shutthebox as stb
from shutthebox.cli.data import Data
from shutthebox.cli.files import path_text
from shutthebox.cli.layout import Row, print_heading, print_table
from shutthebox.cli.rolls import roll_text
from shutthebox.cli.seats import seats_of
from shutthebox.cli.text import in_unit, open_text


class Reviewed(NamedTuple):
    """A saved game and its review."""

    path: Path
    game: stb.Game
    review: stb.Review


class _Mistake(NamedTuple):
    source: Reviewed
    step: stb.ReviewStep


def _costliest(games: Sequence[Reviewed], most: int) -> dict[str, list[_Mistake]]:
    """The mistakes for each unit, since points of score and shares of a win cannot be ranked together."""
    by_unit: dict[str, list[_Mistake]] = {}
    for source in games:
        seats = seats_of(source.game)
        found = by_unit.setdefault("score" if source.review.unit == "score" else "share", [])
        found += [_Mistake(source, step) for step in source.review.steps if step.loss and not seats[step.player].bot]
    return {unit: sorted(found, key=lambda it: -it.step.loss)[:most] for unit, found in by_unit.items()}


def mistakes_data(games: Sequence[Reviewed], most: int) -> list[Data]:
    """Each mistake as a step of its review, with its file and unit."""
    return [
        {"file": str(source.path), "unit": unit} | stb.to_data(step)
        for unit, found in _costliest(games, most).items()
        for source, step in found
    ]


def print_mistakes(games: Sequence[Reviewed], most: int) -> None:
    """Prints a table for each unit."""
    for unit, found in _costliest(games, most).items():
        if not found:
            print_heading(f"No person made a mistake in {unit}.")
            continue
        print_heading(f"The costliest mistakes by people, in {unit}")
        header = ["File", "Round", "Player", "Open", "Roll", "Play", "Loss", "Grade", "Better"]
        print_table([_row(mistake) for mistake in found], "<><<><><<", header)


def _row(mistake: _Mistake) -> Row:
    (path, game, review), step = mistake
    rules = game.rules
    answered = step.position.faces
    return Row(
        [
            path_text(path),
            str(step.round),
            seats_of(game)[step.player].label,
            open_text(rules, step.position.open),
            roll_text(answered if rules.faces_matter else step.roll) if answered else "",
            rules.describe_action(step.action),
            in_unit(step.loss, review),
            step.severity,
            rules.describe_action(step.best),
        ]
    )

"""Checks the arguments of `widget` in the kernel, where an error shows under the cell. The browser would hide it."""

import re
from collections.abc import Mapping, Sequence
from importlib.resources import files
from operator import index
from typing import Any

from shutthebox._native import Bot
from shutthebox.errors import InvalidArgumentError

BOARD_JS = files("shutthebox").joinpath("board.js").read_text("utf-8")


def strategies_by_seat(players: int, against: Any, seat: int) -> list[Any]:
    """The strategy of each seat, or None for a person."""
    if not 0 <= index(seat) < players:
        raise InvalidArgumentError(f"the seat must be from 0 to {players - 1}, not {seat}")
    if against is not None and players == 1:
        raise InvalidArgumentError("this game has no seat for an opponent; give it a format such as 'rounds' or 'duel'")
    rivals = list(against) if isinstance(against, list | tuple) else [against] * (players - 1)
    if len(rivals) != players - 1:
        raise InvalidArgumentError(f"against needs an entry for each other seat: {players - 1}, not {len(rivals)}")
    return [*rivals[:seat], None, *rivals[seat:]]


def names_by_seat(given: Sequence[str] | None, strategies: list[Any]) -> list[str]:
    """The name of each seat. The board itself names a seat whose name is empty."""
    if given is None:
        return _default_names(strategies)
    if isinstance(given, str) or not all(isinstance(name, str) for name in given):
        raise TypeError("names must be a list of strings")
    if len(given) != len(strategies):
        raise InvalidArgumentError(f"names needs one for each seat: {len(strategies)}, not {len(given)}")
    return list(given)


def _default_names(strategies: list[Any]) -> list[str]:
    """A bot is named after its level, and bots of the same level also get the numbers of their seats."""
    levels = [it.level if isinstance(it, Bot) else it if isinstance(it, str) else "" for it in strategies]
    names = []
    for seat, level in enumerate(levels):
        number = f" {seat + 1}" if levels.count(level) > 1 else ""
        names.append(f"{level.capitalize()} bot{number}" if level else "")
    return names


def checked_words(given: Mapping[str, str] | None) -> dict[str, str]:
    """Replacements for the board's texts."""
    if given is None:
        return {}
    if not (isinstance(given, Mapping) and all(isinstance(it, str) for it in given.values())):
        raise TypeError("words must be a dict of strings")
    known = _word_keys()
    for key in given:
        if key not in known:
            raise InvalidArgumentError(f"words has no {key!r}; it has {', '.join(known)}")
    return dict(given)


def _word_keys() -> list[str]:
    """The keys of `WORDS`, read from board.js so that there is only one list. Each starts a line, as in `  roll:`."""
    table = BOARD_JS.partition("export const WORDS = {")[2].partition("\n};")[0]
    return re.findall(r"^  (\w+):", table, re.MULTILINE)

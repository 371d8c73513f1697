"""Who sits where: as typed, and as noted in a save."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import shutthebox as stb
from shutthebox.cli.progress import ProgressBar
from shutthebox.cli.reading import InputError, quoted
from shutthebox.cli.terminal import printable

BOT_NAMES = f"{', '.join(stb.BOTS)}, or expert@0.6 for a skill from 0 to 1"

_LONGEST_LABEL = 32
_BOT = re.compile(rf"({'|'.join(stb.BOTS)})(?:@(-?[0-9]*\.?[0-9]+))?")


class Seat(NamedTuple):
    """A player: the name as given, the label that a terminal shows, and any bot's name, such as `expert@0.6`."""

    name: str
    label: str
    bot: str | None


def read_names(words: Sequence[str]) -> list[str]:
    """Names that are separate words, or have commas between them."""
    names = [name.strip() for word in words for name in word.split(",") if name.strip()]
    if any(re.search("@[0-9]+,[0-9]", word) for word in words):
        raise InputError("write a skill with a point, as in expert@0.6; a comma parts two names")
    if words and not names:
        raise InputError(f"there is no name in {quoted(' '.join(words))}")
    for name in names:
        if any(unicodedata.category(char) in ("Cc", "Cs") for char in name):
            raise InputError(f"the name {quoted(name)} has a control character, or bytes that are not text")
    return names


def read_bots(words: Sequence[str]) -> list[str]:
    """Names of bots, in any letter case. A name is a level with any skill, as in `expert@0.6`."""
    names = read_names(words)
    for name in names:
        if not _BOT.fullmatch(name.lower()):
            raise InputError(f"unknown bot {quoted(name)}; choose from {BOT_NAMES}")
    return [name.lower() for name in names]


def make_bots(names: Sequence[str], rules: stb.Rules, format: stb.Format, threads: int | None) -> dict[str, stb.Bot]:
    """One bot for each distinct name, in the order of the names."""
    bots = {}
    # Only `perfect` may be refused for its size, and that should not wait for the other solves.
    for name in sorted(set(names), key=lambda name: (name != "perfect", name)):
        level, _, typed_skill = name.partition("@")
        skill = float(typed_skill) if typed_skill else None
        with ProgressBar(f"Preparing the {level} bot") as bar:
            bots[name] = stb.Bot(level, rules, format, skill=skill, threads=threads, progress=bar.update)
    return {name: bots[name] for name in names}


def note_seats(game: stb.Game, names: Sequence[str]) -> None:
    """Notes in the game who plays: a bot for the name of a bot, or else a person."""
    for seat, name in enumerate(names):
        is_bot = _BOT.fullmatch(name.lower())
        game.meta[f"seat{seat}"] = f"bot:{name.lower()}" if is_bot else f"person:{name}"


def seats_of(game: stb.Game) -> list[Seat]:
    """The seats that a game notes. Any other seat is a person's, and namesakes get their seat's number."""
    seats = [_noted_seat(game, at) for at in range(game.format.players)]
    labels = [seat.label for seat in seats]
    return [
        Seat(f"{seat.name} #{at + 1}", f"{seat.label} #{at + 1}", seat.bot) if labels.count(seat.label) > 1 else seat
        for at, seat in enumerate(seats)
    ]


def _noted_seat(game: stb.Game, at: int) -> Seat:
    kind, _, name = game.meta.get(f"seat{at}", "").partition(":")
    name = name.strip() or f"Player {at + 1}"
    label = printable(name if len(name) <= _LONGEST_LABEL else f"{name[:_LONGEST_LABEL]}...")
    return Seat(name, label, name if kind == "bot" and _BOT.fullmatch(name) else None)

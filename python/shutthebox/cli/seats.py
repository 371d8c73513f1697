"""Who sits where, and in which format: as typed, and as noted in a save."""

import argparse
from collections.abc import Sequence
from typing import NamedTuple

import shutthebox as stb
from shutthebox.cli.progress import ProgressBar
from shutthebox.cli.reading import InputError, quoted, read_number
from shutthebox.cli.terminal import printable
from shutthebox.cli.text import counted

_LONGEST_NAME = 20


class Seat(NamedTuple):
    """A player: a name that is safe to print, and for a bot its level."""

    name: str
    bot: str | None = None


def read_names(words: Sequence[str]) -> list[str]:
    """Names that are separate words, or have commas between them."""
    return [name.strip() for word in words for name in word.split(",") if name.strip()]


def read_bots(words: Sequence[str]) -> list[str]:
    """Levels of bots, in any letter case."""
    names = read_names(words)
    for name in names:
        if name.lower() not in stb.BOTS:
            raise InputError(f"unknown bot {quoted(name)}; choose from {', '.join(stb.BOTS)}")
    return [name.lower() for name in names]


def make_bots(levels: Sequence[str], rules: stb.Rules, format: stb.Format, threads: int | None) -> dict[str, stb.Bot]:
    """One bot of each level. The strongest comes first, as it is the one that may be refused."""
    bots = {}
    for level in sorted(set(levels), key=stb.BOTS.index, reverse=True):
        with ProgressBar(f"Preparing the {level} bot") as bar:
            bots[level] = stb.Bot(level, rules, format, threads=threads, progress=bar.update)
    return bots


def note_seats(game: stb.Game, names: Sequence[str]) -> None:
    """Notes in the game who plays: a bot for the name of a level, or else a person."""
    for seat, name in enumerate(names):
        is_bot = name.lower() in stb.BOTS
        game.meta[f"seat{seat}"] = f"bot:{name.lower()}" if is_bot else f"person:{printable(name)[:_LONGEST_NAME]}"


def seats_of(game: stb.Game) -> list[Seat]:
    """The seats that a game notes. Any other seat is a person's, and namesakes get their seat's number."""
    seats = []
    for at in range(game.format.players):
        kind, _, name = game.meta.get(f"seat{at}", "").partition(":")
        if kind == "bot" and name in stb.BOTS:
            seats.append(Seat(name, name))
        else:
            seats.append(Seat(printable(name).strip()[:_LONGEST_NAME] or f"Player {at + 1}"))
    names = [seat.name for seat in seats]
    return [
        Seat(f"{seat.name} #{at + 1}", seat.bot) if names.count(seat.name) > 1 else seat
        for at, seat in enumerate(seats)
    ]


def add_format_options(parser: argparse.ArgumentParser) -> None:
    """Adds `--format`, `--rounds` and `--shut-wins`."""
    group = parser.add_argument_group("format")
    group.add_argument("--format", metavar="NAME", help=", ".join(stb.FORMATS))
    group.add_argument("--rounds", metavar="N", help=f"play this many rounds (default: {stb.Format.rounds().count})")
    group.add_argument(
        "--shut-wins", action=argparse.BooleanOptionalAction, help="in rounds, a shut box wins at once (default: yes)"
    )


def format_from(arguments: argparse.Namespace, players: int | None) -> stb.Format:
    """The format that the options describe, for that many players or else for its usual number."""
    has_rounds = arguments.rounds is not None or arguments.shut_wins is not None
    usual = "rounds" if has_rounds or (players or 1) > 1 else "solo"
    format = stb.Position(None, usual if arguments.format is None else arguments.format).format
    if format.kind == "rounds":
        count = format.count if arguments.rounds is None else read_number(arguments.rounds, "--rounds")
        return stb.Format.rounds(count, players or format.players, arguments.shut_wins is not False)
    if has_rounds:
        raise InputError(f"--rounds and --shut-wins belong to the rounds format, not to {format.kind}")
    if players not in (None, format.players):
        raise InputError(f"{format.kind} takes {counted(format.players, 'player')}, not {players}; try --format rounds")
    return format


def format_text(format: stb.Format) -> str:
    """A format in words."""
    if format.kind == "solo":
        return "one turn"
    if format.kind == "duel":
        return "a duel: a box each, and the dice pass after every move"
    at_once = "; a shut box wins at once" if format.shut_wins and format.players > 1 else ""
    return counted(format.count, "round") + at_once

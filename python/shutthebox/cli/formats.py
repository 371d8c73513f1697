"""Formats: as options on the command line, and in words."""

import argparse

import shutthebox as stb
from shutthebox.cli.reading import InputError, read_number
from shutthebox.cli.text import counted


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
